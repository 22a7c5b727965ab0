/* copy and norm against their definitions. */
#include <float.h>
#include <stdlib.h>

#include "tests/support/buffer.h"

/* Now and then a shape large enough to be shared among threads. */
static struct matrix random_batch(matexa_type type, int trial)
{
    const int64_t top = trial % 41 == 0 ? sized(500, 80) : trial % 3 ? 5 : 70;
    const int64_t rows = random_between(0, top), cols = random_between(0, top);
    const struct matrix m = matrix_random(type, rows, cols, random_between(1, 1 + 200 / top));
    describe_case("%c, %ld x %ld, batch %ld", type_letter(type), (long)rows, (long)cols,
                  (long)m.batch);
    return m;
}

static void copy_between_layouts_and_types()
{
    for (int trial = 0; trial < 480; trial++) {
        const matexa_type from = (matexa_type)(trial % 4), to = (matexa_type)(trial / 4 % 4);
        if ((is_complex(from) && !is_complex(to)) || case_is_dropped())
            continue;
        const struct matrix m = random_batch(from, trial);
        const struct buffer a = random_input(m, from, native_memory());
        struct buffer b = buffer_like(m, to, random_layout(), native_memory());
        CHECK_OK(matexa_copy(ctx, &a.view, &b.view));

        const struct matrix got = buffer_take(b);
        matrix_scale(to, m, 1);
        CHECK_THAT(matrix_equal(got, m), "the copy to %c differs", type_letter(to));
        matrix_free(got);
        matrix_free(m);
        buffer_free(a);
    }
}

static void copy_repeats_one_matrix_over_a_batch()
{
    const struct matrix m = matrix_random(MATEXA_Z, 3, 4, 1);
    const struct buffer a = random_input(m, MATEXA_Z, native_memory());
    struct buffer b =
        buffer_like((struct matrix){3, 4, 9, nullptr}, MATEXA_Z, PADDED, native_memory());
    CHECK_OK(matexa_copy(ctx, &a.view, &b.view));
    const struct matrix got = buffer_take(b);
    CHECK(relative_error(MATEXA_Z, got, m) == 0);
    matrix_free(got);
    matrix_free(m);
    buffer_free(a);
}

static double naive_norm(matexa_norm_kind kind, struct matrix m)
{
    const bool by_rows = kind == MATEXA_NORM_INF;
    long double largest_sum = 0, largest = 0, squares = 0;
    for (int64_t line = 0; line < (by_rows ? m.rows : m.cols); line++) {
        long double sum = 0;
        for (int64_t k = 0; k < (by_rows ? m.cols : m.rows); k++) {
            const double complex value = by_rows ? *at(m, line, k) : *at(m, k, line);
            const long double re = creal(value), im = cimag(value), size = sqrtl(re * re + im * im);
            sum += size;
            squares += size * size;
            largest = size > largest ? size : largest;
        }
        largest_sum = fmaxl(largest_sum, sum);
    }
    if (isnan(squares))
        return NAN;
    return (double)(kind == MATEXA_NORM_MAX         ? largest
                    : kind == MATEXA_NORM_FROBENIUS ? sqrtl(squares)
                                                    : largest_sum);
}

static void check_norms(matexa_type type, struct matrix m)
{
    const struct buffer a = random_input(m, type, native_memory());
    const size_t bytes = (size_t)m.batch * sizeof(double);
    const matexa_allocation memory = random_between(0, 1) ? native_memory() : MATEXA_ALLOC_HOST;
    double *norms = memory_allocate(memory, bytes), *got = allocate_zeros(m.batch, sizeof *got);
    const double tolerance = (double)(m.rows + m.cols + 2) * unit_roundoff(type);

    for (matexa_norm_kind kind = MATEXA_NORM_ONE; kind <= MATEXA_NORM_MAX; kind++) {
        CHECK_OK(matexa_norm(ctx, kind, &a.view, norms));
        memory_copy(memory, got, norms, bytes);
        for (int64_t b = 0; b < m.batch; b++) {
            const double want = naive_norm(kind, matrix_member(m, b));
            const double bound = tolerance * fmax(want, DBL_MIN);
            CHECK_THAT(isnan(want)   ? isnan(got[b])
                       : isinf(want) ? got[b] == want
                                     : fabs(got[b] - want) <= bound,
                       "norm %d of matrix %ld is %.17g, not %.17g", kind, (long)b, got[b], want);
        }
    }
    free(got);
    memory_free(memory, norms);
    buffer_free(a);
    matrix_free(m);
}

static void norms_of_random_views()
{
    for (int trial = 0; trial < 200; trial++)
        if (!case_is_dropped())
            check_norms((matexa_type)(trial % 4), random_batch((matexa_type)(trial % 4), trial));
}

static void norms_of_tall_matrices()
{
    FOR_EACH_TYPE (type) {
        describe_case("%c", type_letter(type));
        check_norms(type, matrix_random(type, sized(9001, 301), 19, 1));
    }
}

static void norms_across_the_whole_range()
{
    static const double scales[][6] = {{1e-320, 1e-300, 1e-160, 1e160, 1e300, 3e307},
                                       {1e-43, 1e-36, 1e-23, 1e20, 1e30, 5e37}};
    FOR_EACH_TYPE (type) {
        for (int64_t n = 1; n <= 81; n *= 3) {
            describe_case("%c, n=%ld", type_letter(type), (long)n);
            const struct matrix m = matrix_random(type, n, n, COUNT(scales[0]));
            for (int b = 0; b < m.batch; b++)
                matrix_scale(type, matrix_member(m, b), scales[is_single(type)][b]);
            check_norms(type, m);
        }
    }
}

static void norms_notice_one_nan_or_inf()
{
    for (int trial = 0; trial < 40; trial++) {
        const matexa_type type = (matexa_type)(trial % 4);
        const int64_t n = random_between(1, trial < 16 ? 4 : 70);
        if (case_is_dropped())
            continue;
        describe_case("%c, n=%ld", type_letter(type), (long)n);
        const struct matrix m = matrix_random(type, n, n, 4);
        matrix_member(m, 1).values[random_between(0, n * n - 1)] =
            is_complex(type) && trial & 4 ? __builtin_complex(1.0, (double)NAN) : NAN;
        matrix_member(m, 2).values[random_between(0, n * n - 1)] = -INFINITY;
        check_norms(type, m);
    }
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(copy_between_layouts_and_types), TEST(copy_repeats_one_matrix_over_a_batch),
        TEST(norms_of_random_views),          TEST(norms_across_the_whole_range),
        TEST(norms_of_tall_matrices),         TEST(norms_notice_one_nan_or_inf),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
