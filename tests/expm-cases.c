/* The certified cases: alone, in a batch of mixed norms, and as a block of a larger matrix. */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/cases.h"
#include "tests/support/exponential.h"
#include "tests/support/reference.h"

/* Returns the outcome for the case's own matrix. */
typedef struct outcome (*placement)(matexa_type type, struct matrix a);

static struct outcome alone(matexa_type type, struct matrix a)
{
    return exponentiate(type, 1, a);
}

/* The neighbours range from tiny to overflowing, and one holds NaN. */
static struct outcome in_mixed_batch(matexa_type type, struct matrix a)
{
    static const double norms[] = {1e-20, 1e-3, 30, 0, 1, NAN, 1e4, 0.1, 5};
    const int64_t n = a.rows, place = random_between(0, COUNT(norms) - 1);
    const struct matrix batch = matrix_random(type, n, n, COUNT(norms));
    for (int b = 0; b < COUNT(norms); b++)
        matrix_scale(type, matrix_member(batch, b), norms[b] / sqrt((double)n));
    matrix_set_block(matrix_member(batch, place), 0, 0, a);

    struct outcome outcome = exponentiate(type, 1, batch);
    const struct matrix all = outcome.e;
    outcome.e = matrix_clone(matrix_member(all, place));
    outcome.status = (matexa_status)outcome.statuses[place];
    matrix_free(all);
    matrix_free(batch);
    return outcome;
}

static struct outcome beside_dense_block(matexa_type type, struct matrix a)
{
    return exponentiate_as_block(type, a, GENERAL_SIZE, 1);
}

static struct outcome beside_zero_block(matexa_type type, struct matrix a)
{
    return exponentiate_as_block(type, a, GENERAL_SIZE, 0);
}

static double checked_error(placement place, const struct known_case *known, matexa_type type)
{
    describe_case("%s, %c, n=%ld", known->name, type_letter(type), (long)known->a.rows);
    const struct outcome outcome = place(type, known->a);
    const struct matrix reference = case_reference(known, type);
    const double error = relative_error(type, outcome.e, reference);
    if (CHECK_OK(outcome.status))
        CHECK_AT_MOST(error, case_bound(known, type));
    matrix_free(reference);
    outcome_free(outcome);
    return error;
}

static void check_against_scipy(double *ratios, int count)
{
    describe_case("all cases in double");
    int ten_times_worse = 0;
    for (int i = 0; i < count; i++)
        ten_times_worse += ratios[i] > 10;
    const double median_ratio = median(ratios, count);
    printf("     error over SciPy's: median %.3f, %d of %d above 10\n", median_ratio,
           ten_times_worse, count);
    CHECK_AT_MOST(median_ratio, 0.5);
    CHECK_AT_MOST(ten_times_worse, 4);
}

static void check_cases(placement place)
{
    int count = 0, measured = 0;
    const struct known_case *cases = known_cases(&count);
    CHECK(count >= 97);
    double *ratios = allocate_zeros(count, sizeof *ratios);
    for (int i = 0; i < count; i++) {
        FOR_EACH_TYPE (type) {
            if (!case_fits_type(&cases[i], type) || case_is_dropped())
                continue;
            const double error = checked_error(place, &cases[i], type);
            if (type == case_type(&cases[i], false))
                ratios[measured++] = ratio_to_scipy(&cases[i], type, error);
        }
    }
    if (measured == count)
        check_against_scipy(ratios, count);
    free(ratios);
}

static void cases_alone()
{
    check_cases(alone);
}

static void cases_in_mixed_batch()
{
    check_cases(in_mixed_batch);
}

static void cases_beside_dense_block()
{
    check_cases(beside_dense_block);
}

static void cases_beside_zero_block()
{
    check_cases(beside_zero_block);
}

/* Another order of the rows and columns changes every rounding, and hides a triangle. */
static struct outcome reordered(matexa_type type, struct matrix a)
{
    const int64_t n = a.rows;
    int64_t *place = allocate_zeros(n, sizeof *place);
    for (int64_t i = 0; i < n; i++) {
        const int64_t other = random_between(0, i);
        place[i] = place[other];
        place[other] = i;
    }
    const struct matrix moved = matrix_zeros(n, n, 1);
    for (int64_t k = 0; k < n * n; k++)
        *at(moved, place[k / n], place[k % n]) = a.values[k];
    const struct outcome outcome = exponentiate(type, 1, moved);
    for (int64_t k = 0; k < n * n; k++)
        moved.values[k] = *at(outcome.e, place[k / n], place[k % n]);
    matrix_set_block(outcome.e, 0, 0, moved);
    matrix_free(moved);
    free(place);
    return outcome;
}

static struct outcome in_fused_size(matexa_type type, struct matrix a)
{
    return exponentiate_as_block(type, a, a.rows + random_between(1, 50), 1);
}

static void cases_reordered_and_in_other_kernels()
{
    int count = 0;
    const struct known_case *cases = known_cases(&count);
    for (int i = 0; i < count; i++) {
        FOR_EACH_TYPE (type) {
            if (!case_fits_type(&cases[i], type) || case_is_dropped())
                continue;
            checked_error(reordered, &cases[i], type);
            checked_error(in_fused_size, &cases[i], type);
        }
    }
}

/* A large neighbour must not hide that a small block is too hard for single precision. */
static void scaled_cases_keep_four_digits_in_single()
{
    static const double factors[] = {0.3, 0.47, 0.7, 2};
    int count = 0;
    const struct known_case *cases = known_cases(&count);
    for (int trial = 0; trial < count * COUNT(factors); trial++) {
        const struct known_case *known = &cases[trial / COUNT(factors)];
        const matexa_type type = case_type(known, true);
        const double factor = factors[trial % COUNT(factors)];
        if (!case_fits_type(known, type) || known->a.rows > 10 || known->cond < 100 ||
            known->cond > 1e8 || case_is_dropped())
            continue;
        describe_case("%s times %g, %c", known->name, factor, type_letter(type));
        const struct matrix a = matrix_clone(known->a);
        matrix_scale(type, a, factor);
        const struct matrix want = reference_exponential(a);
        const struct outcome outcome =
            (trial % 2 ? beside_dense_block : beside_zero_block)(type, a);
        if (matrix_norm(want) < FLT_MAX && CHECK_OK(outcome.status))
            CHECK_AT_MOST(relative_error(type, outcome.e, want), case_bound(known, type));
        outcome_free(outcome);
        matrix_free(want);
        matrix_free(a);
    }
}

/* Plain squarings leave these with no correct digit, and little sign of it. */
static void treacherous_cases_are_right_or_refused()
{
    static const char *const names[] = {"edge_log_triangular14_c", "edge_rotated_bidiagonal14_c",
                                        "edge_rotated_jordan4"};
    static const placement placements[] = {alone, reordered, in_fused_size, beside_dense_block};
    for (int i = 0; i < COUNT(names); i++) {
        const struct matrix a = read_case_file(names[i], ".mtx");
        const struct matrix want = read_case_file(names[i], ".exp.mtx");
        const matexa_type type = cimag(*at(a, 0, 1)) == 0 ? MATEXA_D : MATEXA_Z;
        for (int p = 0; p < COUNT(placements); p++) {
            describe_case("%s, placement %d", names[i], p);
            const struct outcome outcome = placements[p](type, a);
            if (outcome.status != MATEXA_INACCURATE && CHECK_OK(outcome.status))
                CHECK_AT_MOST(relative_error(type, outcome.e, want), 0.1);
            outcome_free(outcome);
        }
        matrix_free(want);
        matrix_free(a);
    }
}

static void cases_without_finite_result()
{
    static const struct {
        const char *name;
        matexa_type first_type;
        matexa_status status;
    } cases[] = {
        {"bug_staticarrays875_inf", MATEXA_S, MATEXA_NONFINITE},
        {"bug_staticarrays875_nan", MATEXA_S, MATEXA_NONFINITE},
        {"edge_nan_imaginary_c", MATEXA_C, MATEXA_NONFINITE},
        {"edge_overflow_c", MATEXA_C, MATEXA_OVERFLOW},
    };
    static const placement placements[] = {alone, in_mixed_batch, beside_dense_block};
    for (int i = 0; i < COUNT(cases); i++) {
        const struct matrix a = read_case_file(cases[i].name, ".mtx");
        for (matexa_type type = cases[i].first_type; type <= MATEXA_Z; type++) {
            for (int p = 0; p < COUNT(placements); p++) {
                describe_case("%s, %c, placement %d", cases[i].name, type_letter(type), p);
                const struct outcome outcome = placements[p](type, a);
                CHECK_STATUS(outcome.status, cases[i].status);
                outcome_free(outcome);
            }
        }
        matrix_free(a);
    }
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(cases_alone),
        TEST(cases_in_mixed_batch),
        TEST(cases_beside_dense_block),
        TEST(cases_beside_zero_block),
        TEST(cases_reordered_and_in_other_kernels),
        TEST(scaled_cases_keep_four_digits_in_single),
        TEST(treacherous_cases_are_right_or_refused),
        TEST(cases_without_finite_result),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
