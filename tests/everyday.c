/* Fill, identity, random matrices, elementwise operations, trace, and products of vectors. */
#include "tests/support/buffer.h"
#include <float.h>
#include <stdlib.h>
#include <string.h>

enum operation {
    FILL,
    IDENTITY,
    DIVIDE,
    HADAMARD,
    SUBTRACT,
    SCALE,
    OPERATION_COUNT
};

static matexa_allocation some_memory()
{
    return random_between(0, 3) ? native_memory() : MATEXA_ALLOC_HOST;
}

static struct buffer some_buffer(struct matrix m, matexa_type type)
{
    return buffer_from(m, type, random_layout(), some_memory());
}

static matexa_status apply(enum operation operation, matexa_scalar s, const matexa_view *a,
                           const matexa_view *b, matexa_view *c)
{
    switch (operation) {
    case FILL:
        return matexa_fill(ctx, s, c);
    case IDENTITY:
        return matexa_identity(ctx, c);
    case DIVIDE:
        return matexa_divide(ctx, a, s, c);
    case HADAMARD:
        return matexa_hadamard(ctx, a, b, c);
    case SUBTRACT:
        return matexa_subtract(ctx, a, b, c);
    default:
        return matexa_scale(ctx, s, a, c);
    }
}

static void check_elementwise(enum operation operation, matexa_type type, int64_t rows,
                              int64_t cols, int64_t batch, bool packed)
{
    describe_case("operation %d, %c, %d by %d, batch %d", operation, type_letter(type), (int)rows,
                  (int)cols, (int)batch);
    const struct matrix a = matrix_random(type, rows, cols, batch);
    const struct matrix b = matrix_random(type, rows, cols, random_between(0, 1) ? batch : 1);
    const double complex s = random_between(0, 1) ? random_value(type) : 3;
    const bool in_place = !packed && random_between(0, 2) == 0;
    const enum layout layout = packed ? PACKED : random_layout();
    struct buffer x = buffer_from(a, type, layout, some_memory());
    struct buffer y = packed ? buffer_from(b, type, PACKED, native_memory()) : some_buffer(b, type);
    struct buffer z =
        in_place ? x : buffer_like(a, type, packed ? PACKED : random_layout(), some_memory());
    conjugate_some(&y, b);
    if (!in_place)
        conjugate_some(&x, a);
    CHECK_OK(apply(operation, scalar_of(s), &x.view, &y.view, &z.view));

    const struct matrix got = buffer_take(z);
    const bool rounds_once = !is_complex(type) || (operation != HADAMARD && cimag(s) == 0);
    int64_t wrong = 0;
    for (int64_t k = 0; k < matrix_elements(a); k++) {
        const double complex u = a.values[k], v = b.values[k % matrix_elements(b)];
        const double complex quotient = cimag(s) == 0 ? u / creal(s) : u / s;
        const double complex wants[] = {s,    k % rows == k / rows % cols, quotient, u * v, u - v,
                                        s * u};
        const double complex want = round_to(type, wants[operation]);
        wrong += !(cabs(got.values[k] - want) <=
                   (rounds_once ? 0 : 8) * unit_roundoff(type) * cabs(want));
    }
    CHECK_THAT(wrong == 0, "%d elements are wrong", (int)wrong);
    if (!in_place)
        buffer_free(x);
    buffer_free(y);
    matrix_free(a);
    matrix_free(b);
    matrix_free(got);
}

static void test_elementwise_operations()
{
    FOR_EACH_TYPE (type)
        for (enum operation operation = FILL; operation < OPERATION_COUNT; operation++)
            for (int round = 0; round < sized(20, 6); round++) {
                const int64_t most = round % 3 ? 5 : 90;
                check_elementwise(operation, type, random_between(1, most), random_between(1, most),
                                  random_between(1, 4), round < 2);
            }
}

static void test_long_batches_of_tiny_matrices()
{
    FOR_EACH_TYPE (type)
        for (enum operation operation = FILL; operation < OPERATION_COUNT; operation++)
            for (int round = 0; round < sized(6, 2); round++)
                check_elementwise(operation, type, random_between(1, 5), random_between(1, 5),
                                  random_between(14, 150), round == 0);
}

static void test_outputs_larger_than_the_cache()
{
    check_elementwise(HADAMARD, MATEXA_Z, sized(1001, 51), 701, 1, true);
    check_elementwise(SUBTRACT, MATEXA_Z, sized(1001, 5), 701, 1, true);
}

static void test_division_keeps_its_range()
{
    const double complex huge = DBL_MAX + DBL_MAX * I, tiny = 0x1p-1070 * I;
    const double complex cases[][3] = {{huge, huge, 1},
                                       {tiny, 0x1p-1072, 4 * I},
                                       {1, 0, INFINITY},
                                       {0x1.5p1023 * (1 + I), 0.875 * (1 + I), 0x1.8p1023}};
    for (int i = 0; i < COUNT(cases); i++) {
        double complex value = cases[i][0];
        matexa_view view = matexa_matrix(MATEXA_Z, &value, 1, 1, 1);
        CHECK_OK(matexa_divide(ctx, &view, scalar_of(cases[i][1]), &view));
        CHECK(i == 2 ? creal(value) == INFINITY : value == cases[i][2]);
    }
}

static struct matrix drawn(matexa_context *context, matexa_distribution distribution, uint64_t seed,
                           matexa_type type, struct matrix shape)
{
    struct buffer buffer = buffer_like(shape, type, context == ctx ? random_layout() : PACKED,
                                       context == ctx ? some_memory() : MATEXA_ALLOC_HOST);
    CHECK_OK(matexa_random(context, distribution, seed, &buffer.view));
    return buffer_take(buffer);
}

static void test_random_bits_are_the_cpus_in_any_layout()
{
    matexa_context *cpu = nullptr;
    CHECK_OK(matexa_create(&cpu, MATEXA_CPU));
    FOR_EACH_TYPE (type)
        for (int round = 0; round < 12; round++) {
            const struct matrix shape = {random_between(1, round < 8 ? 70 : 5),
                                         round < 4 ? 1 : random_between(1, 40),
                                         round < 4 ? 1 : 3 + round / 8 * 20, nullptr};
            const uint64_t seed = random_bits();
            const struct matrix got = drawn(ctx, round % 2, seed, type, shape);
            const struct matrix want = drawn(cpu, round % 2, seed, type, shape);
            const struct matrix other = drawn(cpu, round % 2, seed + 1, type, shape);
            CHECK(matrix_equal(got, want) && !matrix_equal(got, other));
            matrix_free(got);
            matrix_free(want);
            matrix_free(other);
        }
    matexa_destroy(cpu);
}

/* Past 32 MiB a contiguous output takes another way to memory than every second element does. */
static void test_large_random_matrices_keep_their_bits()
{
    const int64_t count = sized(8400003, 5003);
    float *dense = allocate_zeros(count + 1, sizeof *dense);
    float *spaced = allocate_zeros(2 * count, sizeof *spaced);
    matexa_view views[] = {matexa_matrix(MATEXA_S, dense + 1, 1, count, 1),
                           matexa_matrix(MATEXA_S, spaced, 1, count, 2)};
    for (matexa_distribution kind = MATEXA_UNIFORM; kind <= MATEXA_NORMAL; kind++) {
        CHECK_OK(matexa_random(ctx, kind, 7, &views[0]));
        CHECK_OK(matexa_random(ctx, kind, 7, &views[1]));
        int64_t wrong = dense[0] != 0;
        for (int64_t i = 0; i < count; i++)
            wrong += dense[i + 1] != spaced[2 * i];
        CHECK_THAT(wrong == 0, "%d elements differ", (int)wrong);
    }
    free(dense);
    free(spaced);
}

static void test_long_runs_of_normals_are_the_cpus()
{
    matexa_context *cpu = nullptr;
    CHECK_OK(matexa_create(&cpu, MATEXA_CPU));
    FOR_EACH_TYPE (type) {
        const struct matrix shape = {4201, 1, 1, nullptr};
        struct buffer buffer = buffer_like(shape, type, PACKED, native_memory());
        CHECK_OK(matexa_random(ctx, MATEXA_NORMAL, 5, &buffer.view));
        const struct matrix got = buffer_take(buffer),
                            want = drawn(cpu, MATEXA_NORMAL, 5, type, shape);
        CHECK(matrix_equal(got, want));
        matrix_free(got);
        matrix_free(want);
    }
    matexa_destroy(cpu);
}

static void test_random_distributions()
{
    enum {
        DRAWS = 20000,
        BINS = 10
    };
    const struct matrix uniform =
        drawn(ctx, MATEXA_UNIFORM, 0, MATEXA_Z, (struct matrix){DRAWS, 1, 1, nullptr});
    const struct matrix normal = drawn(ctx, MATEXA_NORMAL, 0, MATEXA_Z, uniform);
    /* SplitMix64's first output from the state 0. */
    CHECK(creal(uniform.values[0]) == 0x0.e220a8397b1dcp0);
    int counts[BINS * BINS] = {};
    for (int i = 0; i < DRAWS; i++) {
        const double u = creal(uniform.values[i]), v = cimag(uniform.values[i]);
        const double x = creal(normal.values[i]), y = cimag(normal.values[i]);
        const double radius = sqrt(-2 * log(1 - u)), angle = M_PI_2 * fabs(v - 0.5);
        const double near = fmin(fabs(x), fabs(y)), far = fmax(fabs(x), fabs(y));
        CHECK(u >= 0 && u < 1);
        CHECK_AT_MOST(fabs(near - radius * sin(angle)), 8 * DBL_EPSILON * near);
        CHECK_AT_MOST(fabs(far - radius * cos(angle)), 8 * DBL_EPSILON * far);
        counts[BINS * (int)(BINS * erfc(x / M_SQRT2) / 2) + (int)(BINS * erfc(y / M_SQRT2) / 2)]++;
    }
    /* The two numbers of a pair are normal and independent. */
    const double expected = (double)DRAWS / (BINS * BINS);
    for (int bin = 0; bin < COUNT(counts); bin++)
        CHECK_AT_MOST(fabs(counts[bin] - expected), 4 * sqrt(expected));
    matrix_free(uniform);
    matrix_free(normal);
}

static void check_result(matexa_type type, struct buffer result, struct matrix want, double size)
{
    const struct matrix got = buffer_take(result);
    for (int64_t i = 0; i < matrix_elements(want); i++)
        CHECK_AT_MOST(cabs(got.values[i] - want.values[i]), 32 * unit_roundoff(type) * size);
    matrix_free(got);
    matrix_free(want);
}

static void test_trace()
{
    static const int64_t sizes[][2] = {{0, 2}, {1, 1}, {1, 9000}, {3, 1500}, {33, 5}, {270, 1}};
    FOR_EACH_TYPE (type)
        for (int i = 0; i < COUNT(sizes); i++) {
            const int64_t n = sizes[i][0], batch = sizes[i][1];
            describe_case("%c, n = %d", type_letter(type), (int)n);
            const struct matrix a = matrix_random(type, n, n, batch),
                                want = matrix_zeros(1, 1, batch);
            struct buffer x = some_buffer(a, type);
            struct buffer result = buffer_like(want, type, random_layout(), some_memory());
            conjugate_some(&x, a);
            CHECK_OK(matexa_trace(ctx, &x.view, &result.view));
            for (int64_t k = 0; k < n * batch; k++)
                want.values[k / n] += *at(matrix_member(a, k / n), k % n, k % n);
            check_result(type, result, want, (double)n);
            buffer_free(x);
            matrix_free(a);
        }
}

static void test_dot_and_outer_products()
{
    FOR_EACH_TYPE (type)
        for (int round = 0; round < 6; round++) {
            const int64_t n = round % 5 ? random_between(1, 100) : 260, batch = 1 + round % 3;
            const struct matrix a =
                matrix_random(type, round % 2 ? n : 1, round % 2 ? 1 : n, batch);
            const struct matrix b =
                matrix_random(type, round < 3 ? n : 1, round < 3 ? 1 : n, batch);
            const struct matrix dots = matrix_zeros(1, 1, batch),
                                outers = matrix_zeros(n, n, batch);
            struct buffer x = some_buffer(a, type), y = some_buffer(b, type);
            struct buffer dot = buffer_like(dots, type, PACKED, some_memory());
            struct buffer outer = buffer_like(outers, type, random_layout(), some_memory());
            conjugate_some(&x, a);
            CHECK_OK(matexa_dot(ctx, &x.view, &y.view, &dot.view));
            CHECK_OK(matexa_outer(ctx, &x.view, &y.view, &outer.view));
            for (int64_t k = 0; k < n * batch; k++) {
                dots.values[k / n] += a.values[k] * b.values[k];
                for (int64_t i = 0; i < n; i++)
                    outers.values[k * n + i] = a.values[k / n * n + i] * b.values[k];
            }
            check_result(type, dot, dots, (double)n);
            check_result(type, outer, outers, 4);
            buffer_free(x);
            buffer_free(y);
            matrix_free(a);
            matrix_free(b);
        }
}

/* A batch that outgrows the caches is written in another order. */
static void test_many_outer_products()
{
    const int64_t n = 67, batch = sized(180, 2);
    const struct matrix a = matrix_random(MATEXA_Z, n, 1, batch);
    const struct matrix b = matrix_random(MATEXA_Z, n, 1, batch);
    const struct matrix outers = matrix_zeros(n, n, batch);
    struct buffer x = some_buffer(a, MATEXA_Z), y = some_buffer(b, MATEXA_Z);
    struct buffer outer = buffer_like(outers, MATEXA_Z, random_layout(), some_memory());
    CHECK_OK(matexa_outer(ctx, &x.view, &y.view, &outer.view));
    for (int64_t k = 0; k < n * batch; k++)
        for (int64_t i = 0; i < n; i++)
            outers.values[k * n + i] = a.values[k / n * n + i] * b.values[k];
    check_result(MATEXA_Z, outer, outers, 4);
    buffer_free(x);
    buffer_free(y);
    matrix_free(a);
    matrix_free(b);
}

static void test_long_dot_product()
{
    enum {
        LENGTH = 20001
    };
    static double a[LENGTH], b[2 * LENGTH];
    for (int64_t i = 0; i < LENGTH; i++) {
        a[i] = (double)i;
        b[2 * i] = 2;
    }
    double sum = NAN;
    const matexa_view column = matexa_matrix(MATEXA_D, a, LENGTH, 1, LENGTH);
    const matexa_view row = matexa_matrix(MATEXA_D, b, 1, LENGTH, 2);
    matexa_view result = matexa_matrix(MATEXA_D, &sum, 1, 1, 1);
    CHECK_OK(matexa_dot(ctx, &column, &row, &result));
    CHECK(sum == (double)LENGTH * (LENGTH - 1));
}

static void refused(matexa_status status, const char *words)
{
    CHECK_THAT(status == MATEXA_EINVAL && strstr(matexa_last_error(ctx), words), "got \"%s\"",
               matexa_last_error(ctx));
}

static void test_bad_arguments()
{
    double data[16] = {};
    matexa_view wide = matexa_matrix(MATEXA_D, data, 2, 3, 2);
    matexa_view shifted = matexa_matrix(MATEXA_D, data + 1, 2, 3, 2);
    matexa_view scalar = matexa_matrix(MATEXA_D, data + 15, 1, 1, 1);
    matexa_view empty = matexa_matrix(MATEXA_D, nullptr, 0, 3, 1);
    refused(matexa_fill(ctx, matexa_complex(1, 1), &wide), "value");
    refused(matexa_identity(ctx, nullptr), "c is NULL");
    refused(matexa_random(ctx, (matexa_distribution)2, 0, &wide), "distribution");
    refused(matexa_divide(ctx, &wide, matexa_real(2), &shifted), "overlaps");
    refused(matexa_hadamard(ctx, &wide, &scalar, &wide), "b is 1 by 1");
    refused(matexa_trace(ctx, &wide, &scalar), "a is 2 by 3");
    refused(matexa_trace(ctx, &scalar, &wide), "must be 1 by 1");
    refused(matexa_trace(ctx, &wide, &scalar), "must be square");
    refused(matexa_gemm(ctx, matexa_real(1), &wide, &wide, matexa_real(0), &wide),
            "rows, but a has");
    refused(matexa_dot(ctx, &wide, &wide, &scalar), "must be a vector");
    CHECK_OK(matexa_identity(ctx, &empty));
    for (int i = 0; i < COUNT(data); i++)
        CHECK(data[i] == 0);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(test_elementwise_operations),
        TEST(test_long_batches_of_tiny_matrices),
        TEST(test_outputs_larger_than_the_cache),
        TEST(test_division_keeps_its_range),
        TEST(test_random_bits_are_the_cpus_in_any_layout),
        TEST(test_large_random_matrices_keep_their_bits),
        TEST(test_long_runs_of_normals_are_the_cpus),
        TEST(test_random_distributions),
        TEST(test_trace),
        TEST(test_dot_and_outer_products),
        TEST(test_many_outer_products),
        TEST(test_long_dot_product),
        TEST(test_bad_arguments),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
