/* Each kernel of the exponential and of the large products, on as little work as reaches it on an
 * H100, for tools that slow a kernel a thousandfold. Other programs test accuracy. */
#include <stdlib.h>

#include "tests/support/buffer.h"
#include "tests/support/companions.h"
#include "tests/support/families.h"
#include "tests/support/naive.h"
#include "tests/support/reference.h"

static void check_expm(enum family family, matexa_type type, int64_t n, int64_t batch, double norm)
{
    describe_case("%s, %c, n=%ld, batch %ld", family_name(family), type_letter(type), (long)n,
                  (long)batch);
    const struct matrix one = generate(family, type, n, norm), a = repeated(one, batch);
    struct buffer x = buffer_from(a, type, PACKED, MATEXA_ALLOC_DEVICE);
    CHECK_OK(matexa_expm(ctx, matexa_real(1), &x.view, &x.view, nullptr));
    CHECK_OK(matexa_synchronize(ctx));
    const struct matrix e = buffer_take(x);
    check_action(type, one, matrix_member(e, batch - 1));
    matrix_free(e);
    matrix_free(a);
    matrix_free(one);
}

/* L(A, I) is exp(A), and so is phi_0(A). */
static void check_companions(matexa_type type, int64_t n, int64_t batch, double norm)
{
    describe_case("companions, %c, n=%ld", type_letter(type), (long)n);
    const struct matrix one = generate(GAUSSIAN, type, n, norm), a = repeated(one, batch);
    const struct matrix identity = matrix_identity(n);
    const struct outcome outcomes[] = {
        differentiate(type, MATEXA_FORWARD, 1, a, identity, 1, nullptr),
        phi_functions(type, 1, 1, a)};
    for (int i = 0; i < COUNT(outcomes); i++) {
        if (CHECK_OK(outcomes[i].status))
            check_action(type, one, matrix_member(outcomes[i].e, 0));
        outcome_free(outcomes[i]);
    }
    matrix_free(identity);
    matrix_free(one);
    matrix_free(a);
}

/* So small a direction is rescaled. */
static void check_tiny_direction(matexa_type type)
{
    describe_case("tiny direction, %c", type_letter(type));
    const double size = is_single(type) ? 0x1p-100 : 0x1p-900;
    const struct matrix a = generate(GAUSSIAN, type, GENERAL_SIZE, 0.1);
    const struct matrix d = matrix_identity(GENERAL_SIZE);
    matrix_scale(type, d, size);
    const struct outcome outcome = differentiate(type, MATEXA_FORWARD, 1, a, d, 1, nullptr);
    matrix_scale(type, outcome.e, 1 / size);
    if (CHECK_OK(outcome.status))
        check_action(type, a, outcome.e);
    outcome_free(outcome);
    matrix_free(d);
    matrix_free(a);
}

/* The review, split products and, in single precision, promotion. */
static void check_hard_and_bad_matrices(matexa_type type, int64_t n)
{
    describe_case("hard and bad, %c, n=%ld", type_letter(type), (long)n);
    const struct matrix a = matrix_zeros(n, n, 2);
    *at(a, 0, 0) = *at(a, 1, 0) = 4097.125;
    *at(a, 0, 1) = *at(a, 1, 1) = -4097.125;
    *at(matrix_member(a, 1), 0, 0) = NAN;
    const struct outcome outcome = exponentiate(type, 1, a);
    CHECK(outcome.statuses[0] == MATEXA_OK && outcome.statuses[1] == MATEXA_NONFINITE);
    CHECK_AT_MOST(cabs(*at(outcome.e, 0, 0) - 4098.125), 1);
    outcome_free(outcome);
    matrix_free(a);
}

static void check_fused(matexa_type type)
{
    static const int64_t sizes[] = {1, 2, 3, 4, 7, 15, 31, 47, 63, 95, 127};
    /* Calls that wait leave the largest fused kernel unused. */
    matexa_options options = current_options();
    options.use_stream = 1;
    CHECK_OK(matexa_set_options(ctx, &options));
    for (int s = 0; s < COUNT(sizes) && sizes[s] < (is_complex(type) ? 64 : 128); s++) {
        check_expm(GAUSSIAN, type, sizes[s], 1 + 40 / sizes[s], 4);
        if (sizes[s] < 64)
            check_companions(type, sizes[s], 2, 2);
        if (sizes[s] > 1 && sizes[s] < 32)
            check_hard_and_bad_matrices(type, sizes[s]);
    }
}

static void check_structures(matexa_type type)
{
    check_expm(GAUSSIAN, type, GENERAL_SIZE, 1, 4);
    check_expm(HERMITIAN, type, GENERAL_SIZE, 1, 0.1);
    check_expm(UPPER, type, GENERAL_SIZE, 1, 0.1);
    check_hard_and_bad_matrices(type, GENERAL_SIZE);
}

static void check_riders(matexa_type type)
{
    check_companions(type, GENERAL_SIZE, 1, 2);
    check_tiny_direction(type);
}

/* The batch decides the shape of the tiles. A tiny norm needs few products. */
static void check_shapes(matexa_type type)
{
    for (int64_t batch = 7; batch <= sized(is_complex(type) ? 7 : 14, 0); batch += 7) {
        check_expm(GAUSSIAN, type, 190, batch, 1e-4);
        check_companions(type, 190, batch, 1e-7);
    }
}

static void check_ordinary(matexa_type type)
{
    matexa_options options = current_options();
    options.ordinary_products = options.keep_single = 1;
    CHECK_OK(matexa_set_options(ctx, &options));
    check_companions(type, GENERAL_SIZE, 1, 0.1);
    check_expm(SKEW, type, GENERAL_SIZE, 1, 200);
    check_expm(GAUSSIAN, type, sized(513, GENERAL_SIZE), 1, 4);
    check_companions(type, sized(513, GENERAL_SIZE), 1, 1e-7);
}

/* The counts make sharing pay. The last times need a squaring, and an exponential of their own. */
static void check_series(matexa_type type)
{
    static const int64_t shapes[][2] = {{16, 17000}, {17, 2200}, {49, 270}};
    for (int64_t i = sized(0, 2); i < COUNT(shapes); i++) {
        const int64_t n = shapes[i][0], count = shapes[i][1];
        const double complex t = is_complex(type) && i == 1 ? I : 1;
        describe_case("times, %c, n=%ld", type_letter(type), (long)n);
        const struct matrix one = generate(t == 1 ? SKEW : HERMITIAN, type, n, 1);
        double *times = allocate_zeros(count, sizeof *times);
        times[0] = 1;
        times[count - 2] = 6;
        times[count - 1] = 200;
        const struct buffer a = buffer_from(one, type, PACKED, MATEXA_ALLOC_DEVICE);
        struct buffer e =
            buffer_like((struct matrix){n, n, count, nullptr}, type, PACKED, MATEXA_ALLOC_DEVICE);
        CHECK_OK(matexa_expm_times(ctx, scalar_of(t), count, times, &a.view, &e.view, nullptr));
        const struct matrix got = buffer_take(e);
        matrix_scale(type, one, t);
        check_action(type, one, matrix_member(got, 0));
        matrix_free(got);
        buffer_free(a);
        free(times);
        matrix_free(one);
    }
}

static void check_product(matexa_type type, int64_t m, int64_t n, int64_t k, enum layout layout)
{
    describe_case("%c, %ld by %ld by %ld", type_letter(type), (long)m, (long)n, (long)k);
    const struct operands o = {
        type, 1, 0, matrix_random(type, m, k, 1), matrix_random(type, k, n, 1), {m, n, 1, nullptr}};
    const struct buffer a = buffer_from(o.a, type, layout, MATEXA_ALLOC_DEVICE);
    const struct buffer b = buffer_from(o.b, type, layout, MATEXA_ALLOC_DEVICE);
    struct buffer c = buffer_like(o.c, type, PACKED, MATEXA_ALLOC_DEVICE);
    CHECK_OK(matexa_gemm(ctx, matexa_real(1), &a.view, &b.view, matexa_real(0), &c.view));
    struct matrix first_column = buffer_take(c);
    first_column.cols = 1;
    check_gemm(o, first_column);
    matrix_free(first_column);
    buffer_free(a);
    buffer_free(b);
    operands_free(o);
}

/* Each test can have a process of its own, which spreads the tool's work over the cores. */
#define FOR_ONE_TYPE(part, letter, type)                                                           \
    static void part##_##letter()                                                                  \
    {                                                                                              \
        if (!case_is_dropped())                                                                    \
            check_##part(type);                                                                    \
    }
#define FOR_ALL_TYPES(part)                                                                        \
    FOR_ONE_TYPE(part, s, MATEXA_S)                                                                \
    FOR_ONE_TYPE(part, d, MATEXA_D)                                                                \
    FOR_ONE_TYPE(part, c, MATEXA_C)                                                                \
    FOR_ONE_TYPE(part, z, MATEXA_Z)

FOR_ALL_TYPES(fused)
FOR_ALL_TYPES(structures)
FOR_ALL_TYPES(riders)
FOR_ALL_TYPES(shapes)
FOR_ALL_TYPES(ordinary)
FOR_ALL_TYPES(series)

static void widest_tiles()
{
    check_expm(GAUSSIAN, MATEXA_D, sized(638, GENERAL_SIZE), 2, 1e-7);
}

static void split_product_s()
{
    check_product(MATEXA_S, sized(2305, 30), sized(769, 30), sized(513, 30), PACKED);
}

static void split_product_c()
{
    check_product(MATEXA_C, sized(769, 30), sized(513, 30), sized(257, 30), ROW_MAJOR);
}

static void three_real_products()
{
    check_product(MATEXA_Z, sized(2305, 30), sized(2305, 30), sized(2305, 30), PACKED);
}

static void products_without_workspace()
{
    matexa_options options = current_options();
    options.workspace_bytes = 256;
    options.workspace = memory_allocate(MATEXA_ALLOC_DEVICE, options.workspace_bytes);
    CHECK_OK(matexa_set_options(ctx, &options));
    FOR_EACH_TYPE (type)
        check_product(type, 131, 70, 40, STRIDED);
    memory_free(MATEXA_ALLOC_DEVICE, options.workspace);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(shapes_s),
        TEST(shapes_d),
        TEST(shapes_c),
        TEST(shapes_z),
        TEST(ordinary_s),
        TEST(ordinary_d),
        TEST(ordinary_c),
        TEST(ordinary_z),
        TEST(riders_s),
        TEST(riders_d),
        TEST(riders_c),
        TEST(riders_z),
        TEST(structures_s),
        TEST(structures_d),
        TEST(structures_c),
        TEST(structures_z),
        TEST(series_s),
        TEST(series_d),
        TEST(series_c),
        TEST(series_z),
        TEST(three_real_products),
        TEST(split_product_s),
        TEST(split_product_c),
        TEST(widest_tiles),
        TEST(fused_s),
        TEST(fused_d),
        TEST(fused_c),
        TEST(fused_z),
        TEST(products_without_workspace),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
