/* The faster routes to a product are as good as the ordinary one, or step aside. A sample of each
 * result's elements is compared with sums in long double. */
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/buffer.h"
#include "tests/support/naive.h"

enum {
    SAMPLES = 600
};

enum data {
    SIGNED,
    POSITIVE,
    GRADED_LINES, /* Rows of A and columns of B have scales of their own. */
    GRADED_DEPTH, /* A D and B / D. */
    TRIANGULAR,
    STIFF,
    SUBNORMAL,
    NEARLY_REAL,
    DATA_COUNT
};

static const char *const data_names[] = {"signed",     "positive", "graded lines", "graded depth",
                                         "triangular", "stiff",    "subnormal",    "nearly real"};

struct errors {
    double normwise[2];   /* Of real and of imaginary parts. */
    double componentwise; /* The largest, in units of k u |A||B|. */
};

/* The least order that takes the faster route on an H100, made ragged. */
static int64_t order_for(matexa_type type)
{
    return type == MATEXA_S ? 891 : type == MATEXA_C ? 631 : 2307;
}

static double complex noise()
{
    const double re = random_uniform(-1, 1);
    return re + random_uniform(-1, 1) * I;
}

static double scale_of(int64_t index, int range)
{
    return ldexp(1, (int)(index * 7919 % (2 * range + 1)) - range);
}

/* An element in a given line (a row of A or a column of B) and at a given depth. */
static double complex shaped(enum data data, matexa_type type, bool left, int64_t line,
                             int64_t depth, double complex x)
{
    switch (data) {
    case POSITIVE:
        return fabs(creal(x)) + fabs(cimag(x)) * I;
    case GRADED_LINES:
        return x * scale_of(line, 45);
    case GRADED_DEPTH:
        return left ? x * scale_of(depth, 12) : x / scale_of(depth, 12);
    case TRIANGULAR:
        return (left ? depth >= line : depth <= line) ? x : 0;
    case STIFF:
        return x * exp(-0.1 * (double)llabs(line - depth));
    case SUBNORMAL:
        return left ? x * smallest_normal(type) / 64 : x * 0x1p100;
    case NEARLY_REAL:
        return creal(x) + cimag(x) * 0x1p-30 * I;
    default:
        return x;
    }
}

static struct operands operands_of(enum data data, matexa_type type, int64_t m, int64_t n,
                                   int64_t k)
{
    describe_case("%c, %ld by %ld by %ld, %s", type_letter(type), (long)m, (long)n, (long)k,
                  data_names[data]);
    struct operands o = {
        type, 1, 0, matrix_zeros(m, k, 1), matrix_zeros(k, n, 1), {m, n, 1, nullptr}};
    for (int64_t l = 0; l < k; l++)
        for (int64_t i = 0; i < m; i++)
            *at(o.a, i, l) = round_to(type, shaped(data, type, true, i, l, noise()));
    for (int64_t j = 0; j < n; j++)
        for (int64_t l = 0; l < k; l++)
            *at(o.b, l, j) = round_to(type, shaped(data, type, false, j, l, noise()));
    return o;
}

static void allow_faster_products(bool allowed)
{
    matexa_options options = current_options();
    options.ordinary_products = !allowed;
    CHECK_OK(matexa_set_options(ctx, &options));
}

static struct matrix multiply(struct operands o)
{
    const struct buffer a = buffer_from(o.a, o.type, PACKED, MATEXA_ALLOC_DEVICE);
    const struct buffer b = buffer_from(o.b, o.type, PACKED, MATEXA_ALLOC_DEVICE);
    struct buffer c = buffer_like(o.c, o.type, PACKED, MATEXA_ALLOC_DEVICE);
    CHECK_OK(matexa_gemm(ctx, matexa_real(1), &a.view, &b.view, matexa_real(0), &c.view));
    buffer_free(a);
    buffer_free(b);
    return buffer_take(c);
}

/* Prime strides spread the samples over all tiles. The first is the last element. */
static void place_sample(struct matrix c, int sample, int64_t *i, int64_t *j)
{
    *i = c.rows - 1 - (int64_t)sample * 104729 % c.rows;
    *j = c.cols - 1 - ((int64_t)sample * 7919 + sample / c.rows) % c.cols;
}

static struct errors measure(struct operands o, struct matrix got)
{
    struct errors errors = {{0, 0}, 0};
    long double wrong[2] = {0, 0}, right[2] = {0, 0};
    const long double k_u = (long double)o.a.cols * unit_roundoff(o.type);
    for (int sample = 0; sample < SAMPLES; sample++) {
        int64_t i = 0, j = 0;
        place_sample(got, sample, &i, &j);
        long double sum[2] = {0, 0}, bound[2] = {0, 0};
        for (int64_t l = 0; l < o.a.cols; l++) {
            const long double ar = creal(*at(o.a, i, l)), ai = cimag(*at(o.a, i, l));
            const long double br = creal(*at(o.b, l, j)), bi = cimag(*at(o.b, l, j));
            sum[0] += ar * br - ai * bi;
            sum[1] += ar * bi + ai * br;
            bound[0] += fabsl(ar * br) + fabsl(ai * bi);
            bound[1] += fabsl(ar * bi) + fabsl(ai * br);
        }
        for (int part = 0; part < 2; part++) {
            const long double error = (part ? cimag : creal)(*at(got, i, j)) - sum[part];
            const double ratio =
                (double)(fabsl(error) / (k_u * (bound[part] + smallest_normal(o.type))));
            if (ratio > errors.componentwise || isnan(ratio))
                errors.componentwise = ratio;
            wrong[part] += error * error;
            right[part] += sum[part] * sum[part];
        }
    }
    for (int part = 0; part < 2; part++)
        errors.normwise[part] = (double)sqrtl(wrong[part] / (right[part] + LDBL_MIN));
    return errors;
}

static bool took_faster_route()
{
    return strcmp(last_report().route, "cuBLAS") != 0;
}

static bool device_has_faster_routes()
{
    char text[256];
    CHECK_OK(matexa_describe(MATEXA_CUDA, text, sizeof text));
    return strstr(text, "compute capability 9.0");
}

static void compare_routes(enum data data, matexa_type type, int64_t m, int64_t n, int64_t k)
{
    const struct operands o = operands_of(data, type, m, n, k);
    const struct matrix faster = multiply(o);
    const struct errors errors = measure(o, faster);
    CHECK_AT_MOST(errors.componentwise, 4);
    if (data == SIGNED || data == GRADED_LINES)
        CHECK(took_faster_route() == device_has_faster_routes());

    if (took_faster_route()) {
        allow_faster_products(false);
        const struct matrix ordinary = multiply(o);
        CHECK(!took_faster_route());
        allow_faster_products(true);
        const struct errors base = measure(o, ordinary);
        for (int part = 0; part < 2; part++)
            CHECK_AT_MOST(errors.normwise[part], 2 * base.normwise[part]);
        matrix_free(ordinary);
    }
    matrix_free(faster);
    operands_free(o);
}

static void compare_on_all_data(matexa_type type)
{
    const int64_t n = order_for(type);
    for (enum data data = SIGNED; data < DATA_COUNT; data++)
        if ((is_complex(type) || data != NEARLY_REAL) && (data == SIGNED || !case_is_dropped()))
            compare_routes(data, type, n, n + 1, n + 2);
}

static void single_is_as_good_as_ordinary()
{
    compare_on_all_data(MATEXA_S);
    compare_on_all_data(MATEXA_C);
}

static void complex_double_is_as_good_as_ordinary()
{
    compare_on_all_data(MATEXA_Z);
}

/* Rounding toward zero would show in long sums of positive terms. */
static void long_sums_have_no_bias()
{
    if (!case_is_dropped())
        compare_routes(POSITIVE, MATEXA_S, 1024, 1024, 4096);
}

/* 133 tiles leave a few past whole waves, on an H100 and on the simulator. */
static void last_tiles_are_summed_in_pieces()
{
    compare_routes(SIGNED, MATEXA_S, 2429, 891, 600);
    if (!case_is_dropped())
        compare_routes(GRADED_LINES, MATEXA_C, 1213, 891, 300);
}

static void nan_and_inf_spoil_only_their_lines()
{
    FOR_EACH_TYPE (type) {
        if (type == MATEXA_D || case_is_dropped())
            continue;
        const int64_t n = order_for(type);
        const struct operands o = operands_of(SIGNED, type, n, n, n);
        *at(o.a, 130, 7) = NAN;
        *at(o.b, 9, n - 1) = INFINITY;
        const struct matrix got = multiply(o);
        int64_t misplaced = 0;
        for (int64_t j = 0; j < n; j++)
            for (int64_t i = 0; i < n; i++)
                misplaced += isfinite(creal(*at(got, i, j)) + cimag(*at(got, i, j))) ==
                             (i == 130 || j == n - 1);
        CHECK(misplaced == 0);
        CHECK(is_complex(type) || isinf(creal(*at(got, 0, n - 1))));
        matrix_free(got);
        operands_free(o);
    }
}

static void check_some_columns(struct operands o, struct matrix got)
{
    for (int64_t b = 0; b < got.batch; b++) {
        for (int64_t j = got.cols - 1; j >= 0; j -= got.cols / 2) {
            const struct operands column = {o.type,
                                            o.alpha,
                                            o.beta,
                                            matrix_member(o.a, b),
                                            matrix_block(matrix_member(o.b, b), 0, j, o.b.rows, 1),
                                            matrix_block(matrix_member(o.c, b), 0, j, got.rows, 1)};
            const struct matrix part = matrix_block(matrix_member(got, b), 0, j, got.rows, 1);
            check_gemm(column, part);
            matrix_free(part);
            matrix_free(column.b);
            matrix_free(column.c);
        }
    }
}

static void any_views_factors_and_batches()
{
    FOR_EACH_TYPE (type) {
        for (int round = 0; round < (is_single(type) ? 4 : 1); round++) {
            if (type == MATEXA_D || (round > 0 && case_is_dropped()))
                continue;
            const int64_t n = order_for(type), batch = is_single(type) && round % 4 == 3 ? 2 : 1;
            const struct operands o = {type,
                                       random_value(type),
                                       random_value(type),
                                       matrix_random(type, n + 9, n, 1),
                                       matrix_random(type, n, n + 70, batch),
                                       matrix_random(type, n + 9, n + 70, batch)};
            const struct matrix conjugates = matrix_transpose(o.a, true);
            const enum layout layouts[] = {random_layout(), random_layout(), random_layout()};
            describe_case("%c, adjoint of %s times %s into %s", type_letter(type),
                          layout_name(layouts[0]), layout_name(layouts[1]),
                          layout_name(layouts[2]));
            const struct buffer a = buffer_from(conjugates, type, layouts[0], MATEXA_ALLOC_DEVICE);
            const struct buffer b = buffer_from(o.b, type, layouts[1], MATEXA_ALLOC_DEVICE);
            struct buffer c = buffer_from(o.c, type, layouts[2], MATEXA_ALLOC_DEVICE);
            matexa_view adjoint = matexa_transposed(a.view);
            adjoint.conjugate = 1;
            CHECK_OK(matexa_gemm(ctx, scalar_of(o.alpha), &adjoint, &b.view, scalar_of(o.beta),
                                 &c.view));
            CHECK(took_faster_route() == device_has_faster_routes());
            const struct matrix got = buffer_take(c);
            check_some_columns(o, got);
            matrix_free(got);
            matrix_free(conjugates);
            buffer_free(a);
            buffer_free(b);
            operands_free(o);
        }
    }
}

static void too_little_workspace_is_reported()
{
    const int64_t n = order_for(MATEXA_S);
    const struct operands o = operands_of(SIGNED, MATEXA_S, n, n, n);
    matexa_options options = current_options();
    options.workspace_bytes = 1024;
    options.workspace = memory_allocate(MATEXA_ALLOC_DEVICE, options.workspace_bytes);
    CHECK_OK(matexa_set_options(ctx, &options));
    const struct matrix got = multiply(o);
    CHECK(!took_faster_route());
    CHECK((last_report().fallback != nullptr) == device_has_faster_routes());
    CHECK_AT_MOST(measure(o, got).componentwise, 1);
    memory_free(MATEXA_ALLOC_DEVICE, options.workspace);
    matrix_free(got);
    operands_free(o);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(single_is_as_good_as_ordinary),   TEST(complex_double_is_as_good_as_ordinary),
        TEST(long_sums_have_no_bias),          TEST(nan_and_inf_spoil_only_their_lines),
        TEST(any_views_factors_and_batches),   TEST(too_little_workspace_is_reported),
        TEST(last_tiles_are_summed_in_pieces),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
