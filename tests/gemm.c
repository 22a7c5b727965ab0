/* gemm against naive loops. */
#include "tests/support/buffer.h"
#include "tests/support/naive.h"

static const double complex complex_nan = __builtin_complex((double)NAN, (double)NAN);

/* What BLAS's rules leave unread holds NaN. */
static struct operands random_operands(matexa_type type, int64_t m, int64_t n, int64_t k,
                                       int64_t batch)
{
    struct operands o = {.type = type};
    o.alpha = random_factor(type);
    o.beta = random_factor(type);
    o.a = matrix_random(type, m, k, random_between(0, 4) ? batch : 1);
    o.b = matrix_random(type, k, n, random_between(0, 4) ? batch : 1);
    o.c = matrix_random(type, m, n, batch);
    if (o.alpha == 0) {
        matrix_fill(o.a, complex_nan);
        matrix_fill(o.b, complex_nan);
    }
    if (o.beta == 0)
        matrix_fill(o.c, complex_nan);
    describe_case("%c, m=%ld n=%ld k=%ld batch=%ld (A %ld, B %ld), alpha=%g beta=%g",
                  type_letter(type), (long)m, (long)n, (long)k, (long)batch, (long)o.a.batch,
                  (long)o.b.batch, creal(o.alpha), creal(o.beta));
    return o;
}

static matexa_status call_shorthand(struct operands o, char transa, char transb, matexa_view a,
                                    matexa_view b, matexa_view c)
{
    const int64_t m = c.rows, n = c.cols, k = o.a.cols;
    const float complex alpha = (float complex)o.alpha, beta = (float complex)o.beta;
    switch (o.type) {
    case MATEXA_S:
        return matexa_sgemm(ctx, transa, transb, m, n, k, crealf(alpha), a.data, a.col_stride,
                            b.data, b.col_stride, crealf(beta), c.data, c.col_stride);
    case MATEXA_D:
        return matexa_dgemm(ctx, transa, transb, m, n, k, creal(o.alpha), a.data, a.col_stride,
                            b.data, b.col_stride, creal(o.beta), c.data, c.col_stride);
    case MATEXA_C:
        return matexa_cgemm(ctx, transa, transb, m, n, k, &alpha, a.data, a.col_stride, b.data,
                            b.col_stride, &beta, c.data, c.col_stride);
    default:
        return matexa_zgemm(ctx, transa, transb, m, n, k, &o.alpha, a.data, a.col_stride, b.data,
                            b.col_stride, &o.beta, c.data, c.col_stride);
    }
}

/* Checks the result, and frees everything. */
static void finish(struct operands o, struct buffer a, struct buffer b, struct buffer c)
{
    const struct matrix got = buffer_take(c);
    CHECK_THAT(check_gemm(o, got), "strides A %ld,%ld%s B %ld,%ld%s C %ld,%ld",
               (long)a.view.row_stride, (long)a.view.col_stride, a.view.conjugate ? " conj" : "",
               (long)b.view.row_stride, (long)b.view.col_stride, b.view.conjugate ? " conj" : "",
               (long)c.view.row_stride, (long)c.view.col_stride);
    matrix_free(got);
    buffer_free(a);
    buffer_free(b);
    operands_free(o);
}

static void check_shorthand(struct operands o, char transa, char transb, matexa_allocation memory)
{
    const struct buffer a = blas_input(o.a, transa, o.type, memory);
    const struct buffer b = blas_input(o.b, transb, o.type, memory);
    const struct buffer c = buffer_from(o.c, o.type, PADDED, memory);
    CHECK_OK(call_shorthand(o, transa, transb, a.view, b.view, c.view));
    finish(o, a, b, c);
}

static void check_views(struct operands o, bool packed)
{
    const matexa_allocation memory = native_memory();
    const struct buffer a =
        packed ? buffer_from(o.a, o.type, PACKED, memory) : random_input(o.a, o.type, memory);
    const struct buffer b =
        packed ? buffer_from(o.b, o.type, PACKED, memory) : random_input(o.b, o.type, memory);
    struct buffer c = buffer_from(o.c, o.type, packed ? PACKED : random_layout(), memory);
    CHECK_OK(matexa_gemm(ctx, scalar_of(o.alpha), &a.view, &b.view, scalar_of(o.beta), &c.view));
    finish(o, a, b, c);
}

static void shorthands_with_every_transpose()
{
    static const int64_t shapes[][3] = {{1, 1, 1}, {3, 5, 4}, {17, 9, 33}, {0, 3, 2},
                                        {3, 0, 2}, {3, 2, 0}, {1, 40, 7}};
    FOR_EACH_TYPE (type)
        for (int s = 0; s < COUNT(shapes); s++)
            for (int ops = 0; ops < 36; ops++)
                if (!case_is_dropped())
                    check_shorthand(
                        random_operands(type, shapes[s][0], shapes[s][1], shapes[s][2], 1),
                        "NTCntc"[ops / 6], "NTCntc"[ops % 6], native_memory());
}

static void random_views_and_batches()
{
    static const int64_t largest[] = {2, 4, 4, 8, 8, 18, 18, 40};
    for (int trial = 0; trial < 800; trial++) {
        const int64_t top = largest[trial / 4 % COUNT(largest)];
        const int64_t m = random_between(1, top), n = random_between(1, top);
        const int64_t k = random_between(0, top), batch = random_between(0, 160 / top);
        if (!case_is_dropped())
            check_views(random_operands((matexa_type)(trial % 4), m, n, k, batch), false);
    }
}

/* Each depth has a kernel of its own, and a single matrix passes other checks than a batch. */
static void single_products_of_every_tiny_shape()
{
    FOR_EACH_TYPE (type)
        for (int64_t m = 1; m <= 17; m++)
            for (int64_t k = 1; k <= 13; k++)
                if (!case_is_dropped())
                    check_views(random_operands(type, m, random_between(1, 9), k, 1), (m + k) % 2);
}

/* For C = A B. */
static struct operands plain_operands(matexa_type type, int64_t m, int64_t n, int64_t k,
                                      int64_t batch)
{
    describe_case("%c, m=%ld n=%ld k=%ld", type_letter(type), (long)m, (long)n, (long)k);
    struct operands o = {.type = type, .alpha = 1};
    o.a = matrix_random(type, m, k, batch);
    o.b = matrix_random(type, k, n, batch);
    o.c = matrix_random(type, m, n, batch);
    return o;
}

static void outputs_larger_than_the_cache()
{
    check_views(plain_operands(MATEXA_Z, 7, 5, 2, sized(61001, 101)), true);
    check_shorthand(plain_operands(MATEXA_S, sized(2901, 51), sized(1001, 31), 1, 1), 'N', 'T',
                    native_memory());
}

static void square_batches_of_every_small_size()
{
    FOR_EACH_TYPE (type)
        for (int64_t n = 1; n <= 34; n++)
            for (int repeat = 0; repeat < 2; repeat++)
                if (!case_is_dropped())
                    check_views(random_operands(type, n, n, n, 2 + 3000 / (n * n)), true);
}

static void batches_around_the_grid_limit()
{
    for (int64_t batch = 65535; batch <= 65537; batch++)
        if (!case_is_dropped())
            check_views(random_operands((matexa_type)(batch % 4), 2, 2, 2, batch), true);
}

static void larger_shapes()
{
    static const int64_t shapes[][3] = {{130, 97, 110}, {1, 300, 200}, {300, 2, 200}, {5, 3, 4000}};
    FOR_EACH_TYPE (type)
        for (int s = 0; s < COUNT(shapes); s++)
            if (!case_is_dropped())
                check_views(random_operands(type, shapes[s][0], shapes[s][1], shapes[s][2], 2),
                            false);
}

static void long_rows_by_long_columns()
{
    const int64_t shapes[][2] = {{1024, 3}, {4099, 1}, {20001, 2}, {1030, sized(1100, 4)}};
    FOR_EACH_TYPE (type)
        for (int s = 0; s < COUNT(shapes); s++)
            if (s == 2 || !case_is_dropped())
                check_views(random_operands(type, 1, 1, shapes[s][0], shapes[s][1]), false);
}

static void batches_of_rows_by_one_column()
{
    const matexa_allocation memory = native_memory();
    FOR_EACH_TYPE (type) {
        for (int64_t k = 1; k <= 100; k++) {
            if (case_is_dropped())
                continue;
            const struct operands o =
                random_operands(type, k % 3 ? random_between(2, 9) : 1, 1, k, 3);
            struct buffer a = buffer_from(o.a, type, ROW_MAJOR, memory);
            struct buffer b = buffer_from(o.b, type, PADDED, memory);
            struct buffer c = buffer_from(o.c, type, PACKED, memory);
            conjugate_some(&a, o.a);
            conjugate_some(&b, o.b);
            CHECK_OK(
                matexa_gemm(ctx, scalar_of(o.alpha), &a.view, &b.view, scalar_of(o.beta), &c.view));
            finish(o, a, b, c);
        }
    }
}

static void one_operand_serves_a_batch()
{
    FOR_EACH_TYPE (type) {
        for (int side = 0; side < 2; side++) {
            const int64_t batch = type == MATEXA_D && side ? sized(65537, 3) : 3;
            const struct operands o = plain_operands(type, 2, side + 1, 29, batch);
            const struct matrix shared = side ? o.b : o.a;
            for (int64_t i = shared.rows * shared.cols; i < matrix_elements(shared); i++)
                shared.values[i] = shared.values[i % (shared.rows * shared.cols)];
            struct buffer a = buffer_from(o.a, type, PADDED, native_memory());
            struct buffer b = buffer_from(o.b, type, PACKED, native_memory());
            struct buffer c = buffer_like(o.c, type, PADDED, native_memory());
            (side ? &b : &a)->view.batch_stride = 0;
            CHECK_OK(matexa_gemm(ctx, matexa_real(1), &a.view, &b.view, matexa_real(0), &c.view));
            finish(o, a, b, c);
        }
    }
}

/* OpenBLAS's own kernel for small matrices reads A even when alpha is 0. */
static void zero_factors_hide_nan()
{
    FOR_EACH_TYPE (type) {
        for (int64_t n = 4; n <= 64; n *= 4) {
            struct operands o = random_operands(type, n, n, n, 1);
            o.alpha = o.beta = 0;
            matrix_fill(o.a, complex_nan);
            matrix_fill(o.c, complex_nan);
            check_views(o, true);
        }
    }
}

static void sgemm_from_host_arrays()
{
    const int64_t n = sized(200, 40);
    describe_case("n=%ld", (long)n);
    struct operands o = {.type = MATEXA_S, .alpha = 1.5, .beta = -0.75};
    o.a = matrix_random(MATEXA_S, n, n, 1);
    o.b = matrix_random(MATEXA_S, n, n, 1);
    o.c = matrix_random(MATEXA_S, n, n, 1);
    check_shorthand(o, 'N', 'N', MATEXA_ALLOC_HOST);
}

/* Slices of the cube 1..8 along each axis; the product goes into a slice of a second cube. */
static void dgemm_on_slices_of_a_cube()
{
    static const struct {
        int64_t slice_stride, row_stride, col_stride;
        double want[8];
    } slices[] = {
        {4, 1, 2, {0, 0, 0, 0, 23, 34, 31, 46}},
        {2, 1, 4, {0, 0, 23, 30, 0, 0, 47, 62}},
        {1, 2, 4, {0, 22, 0, 34, 0, 46, 0, 74}},
    };
    double complex values[] = {1, 2, 3, 4, 5, 6, 7, 8}, zeros[8] = {};
    for (int s = 0; s < COUNT(slices); s++) {
        const struct buffer cube =
            buffer_from((struct matrix){2, 2, 2, values}, MATEXA_D, PACKED, native_memory());
        const struct buffer result =
            buffer_from((struct matrix){2, 2, 2, zeros}, MATEXA_D, PACKED, native_memory());
        matexa_view first = matexa_matrix(MATEXA_D, cube.view.data, 2, 2, slices[s].col_stride);
        first.row_stride = slices[s].row_stride;
        matexa_view second = first, c = first;
        second.data = (double *)cube.view.data + slices[s].slice_stride;
        c.data = (double *)result.view.data + slices[s].slice_stride;

        CHECK_OK(matexa_gemm(ctx, matexa_real(1), &first, &second, matexa_real(0), &c));
        const struct matrix got = buffer_take(result);
        for (int k = 0; k < 8; k++)
            CHECK_THAT(got.values[k] == slices[s].want[k], "slice %d: element %d is %g", s, k,
                       creal(got.values[k]));
        matrix_free(got);
        buffer_free(cube);
    }
}

/* The three blocks interleave in memory, yet share no element. */
static void disjoint_blocks_of_one_array()
{
    const int64_t n = 5;
    const struct matrix whole = matrix_random(MATEXA_D, 3 * n, n, 1);
    const struct buffer array = buffer_from(whole, MATEXA_D, PACKED, native_memory());
    double *data = array.view.data;
    CHECK_OK(matexa_dgemm(ctx, 'N', 'N', n, n, n, 1, data, 3 * n, data + 2 * n, 3 * n, 2, data + n,
                          3 * n));

    const struct matrix after = buffer_take(array), got = matrix_block(after, n, 0, n, n);
    const struct operands o = {MATEXA_D,
                               1,
                               2,
                               matrix_block(whole, 0, 0, n, n),
                               matrix_block(whole, 2 * n, 0, n, n),
                               matrix_block(whole, n, 0, n, n)};
    check_gemm(o, got);
    matrix_set_block(whole, n, 0, got);
    CHECK(matrix_equal(whole, after));
    operands_free(o);
    matrix_free(got);
    matrix_free(after);
    matrix_free(whole);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(shorthands_with_every_transpose),
        TEST(random_views_and_batches),
        TEST(single_products_of_every_tiny_shape),
        TEST(outputs_larger_than_the_cache),
        TEST(square_batches_of_every_small_size),
        TEST(batches_around_the_grid_limit),
        TEST(larger_shapes),
        TEST(long_rows_by_long_columns),
        TEST(batches_of_rows_by_one_column),
        TEST(one_operand_serves_a_batch),
        TEST(zero_factors_hide_nan),
        TEST(sgemm_from_host_arrays),
        TEST(dgemm_on_slices_of_a_cube),
        TEST(disjoint_blocks_of_one_array),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
