/* add against naive loops. */
#include "tests/support/buffer.h"
#include "tests/support/naive.h"

/* An operand whose factor is 0 holds NaN. */
static struct operands random_operands(matexa_type type, int64_t m, int64_t n, int64_t batch)
{
    struct operands o = {.type = type, .c = {m, n, batch, nullptr}};
    o.alpha = random_factor(type);
    o.beta = random_factor(type);
    o.a = matrix_random(type, m, n, batch);
    o.b = matrix_random(type, m, n, random_between(0, 4) ? batch : 1);
    if (o.alpha == 0)
        matrix_fill(o.a, NAN);
    if (o.beta == 0)
        matrix_fill(o.b, NAN);
    describe_case("%c, m=%ld n=%ld batch=%ld (B %ld), alpha=%g beta=%g", type_letter(type), (long)m,
                  (long)n, (long)batch, (long)o.b.batch, creal(o.alpha), creal(o.beta));
    return o;
}

static matexa_status call_shorthand(struct operands o, char transa, char transb, matexa_view a,
                                    matexa_view b, matexa_view c)
{
    const float complex alpha = (float complex)o.alpha, beta = (float complex)o.beta;
    switch (o.type) {
    case MATEXA_S:
        return matexa_sadd(ctx, transa, transb, c.rows, c.cols, crealf(alpha), a.data, a.col_stride,
                           crealf(beta), b.data, b.col_stride, c.data, c.col_stride);
    case MATEXA_D:
        return matexa_dadd(ctx, transa, transb, c.rows, c.cols, creal(o.alpha), a.data,
                           a.col_stride, creal(o.beta), b.data, b.col_stride, c.data, c.col_stride);
    case MATEXA_C:
        return matexa_cadd(ctx, transa, transb, c.rows, c.cols, &alpha, a.data, a.col_stride, &beta,
                           b.data, b.col_stride, c.data, c.col_stride);
    default:
        return matexa_zadd(ctx, transa, transb, c.rows, c.cols, &o.alpha, a.data, a.col_stride,
                           &o.beta, b.data, b.col_stride, c.data, c.col_stride);
    }
}

static void check_output(struct operands o, struct buffer c)
{
    const struct matrix got = buffer_take(c);
    check_add(o, got);
    matrix_free(got);
    operands_free(o);
}

static struct buffer add_random_views(struct operands o)
{
    const struct buffer a = random_input(o.a, o.type, native_memory());
    const struct buffer b = random_input(o.b, o.type, native_memory());
    struct buffer c = buffer_like(o.c, o.type, random_layout(), native_memory());
    CHECK_OK(matexa_add(ctx, scalar_of(o.alpha), &a.view, scalar_of(o.beta), &b.view, &c.view));
    buffer_free(a);
    buffer_free(b);
    return c;
}

static void shorthands_with_every_transpose()
{
    static const int64_t shapes[][2] = {{1, 1}, {3, 5}, {67, 33}, {0, 3}, {3, 0}};
    for (int trial = 0; trial < 4 * 36 * COUNT(shapes); trial++) {
        if (case_is_dropped())
            continue;
        const char transa = "NTCntc"[trial / 4 % 6], transb = "NTCntc"[trial / 24 % 6];
        const int64_t *shape = shapes[trial / 144];
        const struct operands o = random_operands((matexa_type)(trial % 4), shape[0], shape[1], 1);
        const struct buffer a = blas_input(o.a, transa, o.type, native_memory());
        const struct buffer b = blas_input(o.b, transb, o.type, native_memory());
        const struct buffer c = buffer_like(o.c, o.type, PADDED, native_memory());
        CHECK_OK(call_shorthand(o, transa, transb, a.view, b.view, c.view));
        check_output(o, c);
        buffer_free(a);
        buffer_free(b);
    }
}

static void random_views_and_batches()
{
    for (int trial = 0; trial < 600; trial++) {
        const int64_t top = trial % 75 == 0 ? sized(600, 90) : trial % 3 ? 6 : 70;
        const int64_t m = random_between(1, top), n = random_between(1, top);
        const int64_t batch = random_between(top < 10 ? 0 : 1, 1 + 200 / top);
        if (case_is_dropped())
            continue;
        const struct operands o = random_operands((matexa_type)(trial % 4), m, n, batch);
        check_output(o, add_random_views(o));
    }
}

static void batches_around_the_grid_limit()
{
    for (int64_t batch = 65535; batch <= 65537; batch++) {
        if (case_is_dropped())
            continue;
        const struct operands o = random_operands((matexa_type)(batch % 4), 2, 2, batch);
        check_output(o, add_random_views(o));
    }
}

static void output_may_be_either_input()
{
    for (int trial = 0; trial < 96; trial++) {
        if (case_is_dropped())
            continue;
        const int64_t m = random_between(1, 70), n = random_between(1, 70);
        const struct operands o = random_operands((matexa_type)(trial % 4), m, n, 3);
        const struct buffer other = random_input(o.b, o.type, native_memory());
        struct buffer c = buffer_from(o.a, o.type, random_layout(), native_memory());
        const matexa_scalar alpha = scalar_of(o.alpha), beta = scalar_of(o.beta);
        CHECK_OK(trial / 4 % 2 ? matexa_add(ctx, alpha, &c.view, beta, &other.view, &c.view)
                               : matexa_add(ctx, beta, &other.view, alpha, &c.view, &c.view));
        check_output(o, c);
        buffer_free(other);
    }
}

static double complex awkward_value(matexa_type type)
{
    const double tiny = smallest_normal(type);
    const double values[] = {0,    -0.0,     INFINITY,        NAN,
                             tiny, tiny / 8, random_normal(), 0x1p-20 * random_normal()};
    const double re = values[random_between(0, COUNT(values) - 1)];
    return round_to(type, __builtin_complex(re, values[random_between(0, COUNT(values) - 1)]));
}

static bool same_bits(double got, double want)
{
    return isnan(want) ? isnan(got) : got == want && !signbit(got) == !signbit(want);
}

/* A complex product with 1 + 0i would turn Inf into NaN, and lose the sign of zero. */
static void unit_factors_are_bit_exact()
{
    for (int trial = 0; trial < 64; trial++) {
        if (case_is_dropped())
            continue;
        const matexa_type type = (matexa_type)(trial % 4);
        const double alpha = trial & 4 ? -1 : 1, beta = trial & 8 ? -1 : 1;
        describe_case("%c, alpha=%g beta=%g", type_letter(type), alpha, beta);
        const struct operands o = {type,
                                   alpha,
                                   beta,
                                   matrix_zeros(37, 41, 1),
                                   matrix_zeros(37, 41, 1),
                                   matrix_zeros(37, 41, 1)};
        for (int64_t k = 0; k < matrix_elements(o.c); k++) {
            o.a.values[k] = awkward_value(type);
            o.b.values[k] = awkward_value(type);
            o.c.values[k] = round_to(type, alpha * o.a.values[k] + beta * o.b.values[k]);
        }
        const struct matrix got = buffer_take(add_random_views(o));
        int64_t wrong = 0;
        for (int64_t k = 0; k < matrix_elements(got); k++)
            wrong += !same_bits(creal(got.values[k]), creal(o.c.values[k])) ||
                     !same_bits(cimag(got.values[k]), cimag(o.c.values[k]));
        CHECK_THAT(wrong == 0, "%ld elements differ from the rounded sum", (long)wrong);
        matrix_free(got);
        operands_free(o);
    }
}

/* Zero strides make one column and one row stand for whole matrices. */
static void inputs_with_zero_strides()
{
    FOR_EACH_TYPE (type) {
        describe_case("%c", type_letter(type));
        const int64_t m = 35, n = 19;
        const struct operands o = {type,
                                   2,
                                   -3,
                                   matrix_random(type, m, n, 1),
                                   matrix_random(type, m, n, 1),
                                   {m, n, 1, nullptr}};
        struct buffer a = buffer_from(o.a, type, PACKED, native_memory());
        struct buffer b = buffer_from(o.b, type, PACKED, native_memory());
        struct buffer c = buffer_like(o.c, type, PACKED, native_memory());
        a.view.col_stride = b.view.row_stride = 0;
        for (int64_t k = 0; k < m * n; k++) {
            o.a.values[k] = *at(o.a, k % m, 0);
            o.b.values[k] = *at(o.b, 0, k / m);
        }
        CHECK_OK(matexa_add(ctx, matexa_real(2), &a.view, matexa_real(-3), &b.view, &c.view));
        check_output(o, c);
        buffer_free(a);
        buffer_free(b);
    }
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(shorthands_with_every_transpose), TEST(random_views_and_batches),
        TEST(batches_around_the_grid_limit),   TEST(output_may_be_either_input),
        TEST(unit_factors_are_bit_exact),      TEST(inputs_with_zero_strides),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
