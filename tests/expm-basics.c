/* Closed forms, a Pade approximant, the shorthands, the report and the workspace. */
#include <stdlib.h>

#include "tests/support/exponential.h"
#include "tests/support/families.h"
#include "tests/support/pade.h"
#include "tests/support/reference.h"

static matexa_status call_shorthand(matexa_view a, matexa_view e)
{
    switch (a.type) {
    case MATEXA_S:
        return matexa_sexpm(ctx, a.rows, a.data, a.col_stride, e.data, e.col_stride);
    case MATEXA_D:
        return matexa_dexpm(ctx, a.rows, a.data, a.col_stride, e.data, e.col_stride);
    case MATEXA_C:
        return matexa_cexpm(ctx, a.rows, a.data, a.col_stride, e.data, e.col_stride);
    default:
        return matexa_zexpm(ctx, a.rows, a.data, a.col_stride, e.data, e.col_stride);
    }
}

/* Calls the shorthand, apart and in place, and frees both matrices. */
static void check_shorthand(const char *name, matexa_type type, struct matrix a, struct matrix want,
                            double bound)
{
    describe_case("%s, %c, n=%ld", name, type_letter(type), (long)a.rows);
    const struct buffer input = buffer_from(a, type, PADDED, native_memory());
    const struct buffer outputs[] = {buffer_like(a, type, PACKED, native_memory()), input};
    for (int k = 0; k < COUNT(outputs); k++) {
        CHECK_OK(call_shorthand(input.view, outputs[k].view));
        const struct matrix got = buffer_take(outputs[k]);
        CHECK_AT_MOST(relative_error(type, got, want), bound);
        matrix_free(got);
    }
    matrix_free(a);
    matrix_free(want);
}

static void skew_matrix_rotates()
{
    FOR_EACH_TYPE (type) {
        double complex a[] = {0, 0.75, -0.75, 0};
        double complex want[] = {cos(0.75), sin(0.75), -sin(0.75), cos(0.75)};
        check_shorthand("rotation", type, matrix_clone((struct matrix){2, 2, 1, a}),
                        matrix_clone((struct matrix){2, 2, 1, want}), 8 * unit_roundoff(type));
    }
}

static void subdiagonal_of_integers_gives_pascals_triangle()
{
    FOR_EACH_TYPE (type) {
        for (int64_t n = 3; n <= 48; n *= 2) {
            const struct matrix a = matrix_zeros(n, n, 1), want = matrix_identity(n);
            for (int64_t i = 1; i < n; i++) {
                *at(a, i, i - 1) = (double)i;
                for (int64_t j = 0; j < i; j++)
                    *at(want, i, j) = *at(want, i - 1, j) + (j ? *at(want, i - 1, j - 1) : 0);
            }
            check_shorthand("Pascal", type, a, want, 20 * (double)n * unit_roundoff(type));
        }
    }
}

/* A^2 = zA for A = (z / n) times all ones, so exp(A) = I + A (exp(z) - 1) / z. */
static void rank_one_matrix()
{
    FOR_EACH_TYPE (type) {
        for (int64_t n = 1; n <= sized(256, 64); n *= 4) {
            const double complex z = round_to(type, 3 - 4 * I);
            const struct matrix a = matrix_zeros(n, n, 1), want = matrix_zeros(n, n, 1);
            matrix_fill(a, z / (double)n);
            matrix_fill(want, (cexp(z) - 1) / (double)n);
            for (int64_t i = 0; i < n; i++)
                *at(want, i, i) += 1;
            check_shorthand("rank one", type, a, want, 20 * cabs(z) * unit_roundoff(type));
        }
    }
}

/* The approximant's own error grows with its squarings, and so with the 1-norm. */
static void agrees_with_pade()
{
    static const int64_t sizes[] = {5, 30, 100, 170};
    FOR_EACH_TYPE (type) {
        for (int s = 0; s < COUNT(sizes); s++) {
            if (case_is_dropped())
                continue;
            const struct matrix a = generate(GAUSSIAN, type, sizes[s], 4);
            const double bound = 20 * (double)matrix_norm(a) * unit_roundoff(type);
            check_shorthand("Gaussian", type, a, pade_exponential(a), bound);
        }
    }
}

static void report_tells_what_ran()
{
    for (int64_t n = 4; n <= GENERAL_SIZE; n += GENERAL_SIZE - 4) {
        describe_case("n=%ld", (long)n);
        const struct matrix a = generate(SKEW, MATEXA_D, n, 1);
        matrix_free(exponential(MATEXA_D, 1e-12, a));
        matexa_report report = last_report();
        CHECK(report.backend == test_backend && report.route != nullptr);
        CHECK(report.scheme == 2 && report.squarings == 0 && report.products == 1);

        matrix_free(exponential(MATEXA_D, 1000, a));
        report = last_report();
        CHECK(report.scheme == 21 && report.squarings >= 7 && report.squarings <= 12);
        CHECK(report.products == 5 + report.squarings && report.promoted == 0);
        matrix_free(a);
    }
}

static struct matrix step_matrix(int64_t n)
{
    const struct matrix a = matrix_zeros(n, n, 1);
    for (int64_t j = 0; j < n; j++)
        for (int64_t i = 0; i < n; i++)
            *at(a, i, j) = i >= j ? -1 : -2;
    return a;
}

static bool is_promoted(matexa_type type, struct matrix a)
{
    matrix_free(exponential(type, 1, a));
    matrix_free(a);
    return last_report().promoted != 0;
}

/* Signs of nonnormality also arise by chance, so a small share may be promoted. */
static void ordinary_matrices_stay_in_single()
{
    static const int64_t sizes[] = {3, 4, 8, 16, 30, 64, GENERAL_SIZE};
    for (enum family family = GAUSSIAN; family <= HERMITIAN; family++) {
        for (int s = 0; s < COUNT(sizes); s++) {
            if (case_is_dropped())
                continue;
            describe_case("%s, n=%ld", family_name(family), (long)sizes[s]);
            const int trials = sizes[s] < 20 ? 60 : 6;
            int promoted = 0;
            for (int trial = 0; trial < trials; trial++) {
                const matexa_type type = trial % 2 ? MATEXA_C : MATEXA_S;
                const double norm = trial % 3 == 0 ? 1 : trial % 3 == 1 ? 4 : 20;
                promoted += is_promoted(type, generate(family, type, sizes[s], norm));
            }
            CHECK_AT_MOST(promoted, 0.05 * trials);
        }
    }
    describe_case("Step");
    CHECK(!is_promoted(MATEXA_S, step_matrix(40)));
}

static void promotion_can_be_turned_off()
{
    static const int64_t sizes[] = {3, 20, 64, GENERAL_SIZE};
    for (int trial = 0; trial < 4 * COUNT(sizes); trial++) {
        const matexa_type type = trial & 1 ? MATEXA_C : MATEXA_S;
        matexa_options options = current_options();
        options.keep_single = trial / 2 % 2;
        if (case_is_dropped())
            continue;
        CHECK_OK(matexa_set_options(ctx, &options));
        describe_case("%c, n=%ld, keep_single=%d", type_letter(type), (long)sizes[trial / 4],
                      options.keep_single);
        const struct matrix a = generate(SKEW, type, sizes[trial / 4], 1);
        matrix_free(exponential(type, 1, a));
        CHECK(last_report().promoted == 0);

        const struct matrix e = exponential(type, 2048, a);
        CHECK(last_report().promoted == !options.keep_single);
        matrix_scale(type, a, 2048);
        const struct matrix want = pade_exponential(a);
        CHECK_AT_MOST(relative_error(type, e, want),
                      20 * unit_roundoff(type) * (options.keep_single ? 2048 : 1));
        matrix_free(want);
        matrix_free(e);
        matrix_free(a);
    }
}

static size_t queried_workspace(matexa_type type, int64_t n, int64_t batch)
{
    /* The query reads no data, so one element can stand for all. */
    void *element = memory_allocate(native_memory(), 16);
    const matexa_view view = matexa_batch(type, element, n, n, batch);
    size_t bytes = SIZE_MAX;
    CHECK_OK(matexa_expm_workspace(ctx, &view, &view, &bytes));
    memory_free(native_memory(), element);
    return bytes;
}

static void workspace_is_at_most_seven_matrices()
{
    for (int trial = 0; trial < 24; trial++) {
        const matexa_type type = (matexa_type)(trial % 4);
        const int64_t n = 512 << 2 * (trial / 8);
        matexa_options options = current_options();
        options.ordinary_products = 1;
        options.keep_single = trial / 4 % 2;
        CHECK_OK(matexa_set_options(ctx, &options));
        describe_case("%c, n=%ld, keep_single=%d", type_letter(type), (long)n, options.keep_single);
        const size_t element = type_bytes(type) * (is_single(type) && !options.keep_single ? 2 : 1);
        CHECK_AT_MOST((double)queried_workspace(type, n, 1) / (double)((size_t)(n * n) * element),
                      7);
    }
}

static void workspace_does_not_grow_with_the_batch()
{
    FOR_EACH_TYPE (type) {
        for (int64_t n = 4; n <= 256; n *= 4) {
            describe_case("%c, n=%ld", type_letter(type), (long)n);
            CHECK(queried_workspace(type, n, 4000000) == queried_workspace(type, n, 1000000));
        }
    }
}

static void *refuse(void *calls, matexa_memory memory, [[maybe_unused]] size_t bytes)
{
    *(int *)calls += memory == (test_backend == MATEXA_CUDA ? MATEXA_DEVICE : MATEXA_HOST);
    return nullptr;
}

static void release_nothing([[maybe_unused]] void *calls, [[maybe_unused]] matexa_memory memory,
                            [[maybe_unused]] void *block)
{
}

/* Runs in exactly the queried bytes, which begin as NaN, and with no other source of memory. */
static struct outcome exponentiate_in_queried_workspace(matexa_type type, struct matrix a,
                                                        size_t divisor)
{
    const matexa_options defaults = current_options();
    matexa_options options = defaults;
    int allocations = 0;
    options.workspace_bytes = queried_workspace(type, a.rows, a.batch) / divisor;
    const struct matrix shape = {(int64_t)(options.workspace_bytes + 3) / 4, 1, 1, nullptr};
    const struct buffer workspace = buffer_like(shape, MATEXA_S, PACKED, native_memory());
    options.workspace = workspace.view.data;
    options.allocator = (matexa_allocator){refuse, release_nothing, &allocations};
    CHECK_OK(matexa_set_options(ctx, &options));

    const struct buffer input = buffer_from(a, type, PACKED, native_memory());
    struct buffer output = buffer_like(a, type, PACKED, native_memory());
    struct outcome outcome = {matexa_expm(ctx, matexa_real(1), &input.view, &output.view, nullptr),
                              nullptr, buffer_take(output)};
    CHECK(allocations == 0);
    buffer_free(input);
    matrix_free(buffer_take(workspace));
    CHECK_OK(matexa_set_options(ctx, &defaults));
    return outcome;
}

/* The batch ends with a matrix that single precision computes in double. */
static void queried_workspace_suffices()
{
    static const int64_t shapes[][2] = {{4, 100}, {40, 9}, {100, 1}, {150, 1}, {GENERAL_SIZE, 5}};
    FOR_EACH_TYPE (type) {
        for (int s = 0; s < COUNT(shapes); s++) {
            if (case_is_dropped())
                continue;
            describe_case("%c, n=%ld, batch %ld", type_letter(type), (long)shapes[s][0],
                          (long)shapes[s][1]);
            const struct matrix a = generate_mixed_batch(type, shapes[s][0], shapes[s][1], 1, 4);
            const struct matrix hard = generate(SKEW, type, a.rows, 3000);
            matrix_set_block(matrix_member(a, a.batch - 1), 0, 0, hard);
            const struct matrix want = exponential(type, 1, a);
            const bool was_fused = took_route("fused");
            const struct outcome outcome = exponentiate_in_queried_workspace(type, a, 1);
            /* Some sizes leave the fused kernel only if they may allocate. */
            if (CHECK_OK(outcome.status) && took_route("fused") == was_fused)
                CHECK(matrix_equal(outcome.e, want));
            else
                check_exponential(type, a, outcome.e, outcome.status);
            outcome_free(outcome);
            matrix_free(want);
            matrix_free(hard);
            matrix_free(a);
        }
    }
}

static void too_small_a_workspace_is_refused()
{
    const struct matrix a = generate(GAUSSIAN, MATEXA_D, 200, 4);
    const struct outcome outcome = exponentiate_in_queried_workspace(MATEXA_D, a, 16);
    CHECK_STATUS(outcome.status, MATEXA_ENOMEM);
    outcome_free(outcome);
    matrix_free(a);
}

/* The Step matrix is -(I + S + ... + S^(n-1)), where S shifts down and doubles what wraps around.
 * So S^n = 2, and the eigenvalues are 1 / (1 - x) over the n-th roots x of 2. The exponential is a
 * polynomial in S too, and a Fourier sum gives its first column. */
static struct matrix step_exponential(int64_t n)
{
    const long double complex turn = 2 * acosl(-1) * I / n;
    long double complex *column = allocate_zeros(n, sizeof *column);
    for (int64_t k = 0; k < n; k++) {
        const long double complex root = cexpl(logl(2) / n + turn * k), inverse = 1 / root;
        long double complex term = cexpl(1 / (1 - root)) / n;
        for (int64_t i = 0; i < n; i++, term *= inverse)
            column[i] += term;
    }
    const struct matrix e = matrix_zeros(n, n, 1);
    for (int64_t j = 0; j < n; j++)
        for (int64_t i = 0; i < n; i++)
            *at(e, i, j) = (double)creall(i >= j ? column[i - j] : 2 * column[n + i - j]);
    free(column);
    return e;
}

/* Its cond is about 1.6 sqrt(n). */
static void step_matrix_in_queried_workspace()
{
    const int64_t n = sized(1024, 160);
    const struct matrix a = step_matrix(n);
    const struct outcome outcome = exponentiate_in_queried_workspace(MATEXA_D, a, 1);

    const struct matrix want = step_exponential(n);
    if (CHECK_OK(outcome.status))
        CHECK_AT_MOST(relative_error(MATEXA_D, outcome.e, want),
                      20 * 0x1p-53 * 1.6 * sqrt((double)n));
    matrix_free(want);
    outcome_free(outcome);
    matrix_free(a);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(skew_matrix_rotates),
        TEST(subdiagonal_of_integers_gives_pascals_triangle),
        TEST(rank_one_matrix),
        TEST(agrees_with_pade),
        TEST(report_tells_what_ran),
        TEST(ordinary_matrices_stay_in_single),
        TEST(promotion_can_be_turned_off),
        TEST(workspace_is_at_most_seven_matrices),
        TEST(workspace_does_not_grow_with_the_batch),
        TEST(queried_workspace_suffices),
        TEST(too_small_a_workspace_is_refused),
        TEST(step_matrix_in_queried_workspace),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
