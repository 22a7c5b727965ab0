/* The phi functions: against the first row of a block exponential in long double, and by their
 * recurrence. */
#include "tests/support/cases.h"
#include "tests/support/companions.h"
#include "tests/support/families.h"

#include <string.h>

static struct matrix functions_of(struct outcome outcome, int64_t matrix, int p)
{
    struct matrix functions = matrix_member(outcome.e, matrix * (p + 1));
    functions.batch = p + 1;
    return functions;
}

static void check_phi(matexa_type type, int p, struct matrix a, int64_t copies)
{
    const struct matrix batch = repeated(a, copies);
    const struct outcome outcome = phi_functions(type, p, 1, batch);
    check_blocks(type, phi_block(a, p), 0, functions_of(outcome, copies - 1, p), outcome.status);
    outcome_free(outcome);
    matrix_free(batch);
}

static void known_cases_match_their_block_exponentials()
{
    int count = 0;
    const struct known_case *cases = known_cases(&count);
    for (const struct known_case *known = cases; known < cases + count; known++) {
        for (int single = 0; single < 2; single++) {
            const matexa_type type = case_type(known, single);
            if (!case_fits_type(known, type) || case_is_dropped())
                continue;
            describe_case("%s, %c", known->name, type_letter(type));
            const int p = known->a.rows <= 12 ? 3 : 1;
            const struct matrix a = matrix_clone(known->a), want = case_reference(known, type);
            matrix_scale(type, a, 1);
            const struct outcome outcome = phi_functions(type, p, 1, a);
            CHECK_OK(outcome.status);
            CHECK(matrix_is_finite(outcome.e));
            CHECK_AT_MOST(relative_error(type, matrix_member(outcome.e, 0), want),
                          2.5 * case_bound(known, type));
            /* Past this condition the reference itself has no digit. */
            if (known->cond < 1e17)
                check_blocks(type, phi_block(a, p), 0, outcome.e, outcome.status);
            outcome_free(outcome);
            matrix_free(want);
            matrix_free(a);
        }
    }
}

static void families_at_every_norm()
{
    for (int round = 0; round < sized(500, 40); round++) {
        const matexa_type type = (matexa_type)(round % 4);
        const enum family family = (enum family)random_between(0, FAMILY_COUNT - 1);
        const int64_t n = random_between(1, round % 9 ? 5 : 13);
        const int p = (int)random_between(0, n > 5 ? 2 : 5);
        const double norm = pow(10, round % 5 ? random_uniform(-1, 1.6) : random_uniform(-12, -1));
        describe_case("%s, %c, n=%ld, p=%d, norm %.3g", family_name(family), type_letter(type),
                      (long)n, p, norm);
        const struct matrix a = generate(family, type, n, norm);
        check_phi(type, p, a, random_bits() % 2 ? COPIES : 1);
        matrix_free(a);
    }
}

/* The series of a scalar, which cancels little up to |x| = k + 2. */
static double series(int k, double x)
{
    long double term = 1 / tgammal(k + 1), sum = 0;
    for (int j = 1; j < 300; j++) {
        sum += term;
        term *= x / (long double)(j + k);
    }
    return (double)sum;
}

/* Eigenvalues right at the measure are the worst case of the rule. */
static void every_order_has_full_relative_accuracy()
{
    for (int p = 1; p <= 32; p++) {
        for (int single = 0; single < 2; single++) {
            if (case_is_dropped())
                continue;
            const matexa_type type = single ? MATEXA_S : MATEXA_D;
            const struct matrix a = matrix_zeros(1, 1, sized(120, 6));
            for (int64_t b = 0; b < a.batch; b++)
                a.values[b] = round_to(type, 12 * (double)b / (double)a.batch - 3);
            const struct outcome outcome = phi_functions(type, p, 1, a);
            CHECK_OK(outcome.status);
            for (int64_t i = 0; i < outcome.e.batch; i++) {
                const double x = creal(a.values[i / (p + 1)]), want = series((int)(i % (p + 1)), x);
                describe_case("%c, p=%d, k=%d, x=%g", type_letter(type), p, (int)(i % (p + 1)), x);
                CHECK_AT_MOST(cabs(outcome.e.values[i] - want),
                              50 * unit_roundoff(type) * fmax(1, fabs(x)) * want);
            }
            outcome_free(outcome);
            matrix_free(a);
        }
    }
}

/* phi_k(x) tends to 1 / ((k - 1)! |x|) as x falls, and phi_k(0) is 1 / k!. */
static void singular_and_very_stiff()
{
    for (int exponent = 20; exponent <= 300; exponent += 70) {
        describe_case("-1e%d", exponent);
        const struct matrix a = matrix_zeros(2, 2, 1);
        const double rate = pow(10, exponent), bound = 50 * unit_roundoff(MATEXA_D);
        *at(a, 0, 0) = -rate;
        *at(a, 1, 0) = rate;
        const struct outcome outcome = phi_functions(MATEXA_D, 3, 1, a);
        CHECK_OK(outcome.status);
        for (int k = 1; k <= 3; k++) {
            const struct matrix phi = matrix_member(outcome.e, k);
            CHECK_AT_MOST(cabs(*at(phi, 0, 0) * rate * tgamma(k) - 1), bound);
            CHECK_AT_MOST(cabs(*at(phi, 1, 0) * tgamma(k + 1) - 1), bound);
            CHECK_AT_MOST(cabs(*at(phi, 1, 1) * tgamma(k + 1) - 1), bound);
            CHECK(*at(phi, 0, 1) == 0);
        }
        outcome_free(outcome);
        matrix_free(a);
    }
}

/* phi_(k-1)(X) = X phi_k(X) + I / (k - 1)!, and phi_0 is the exponential. */
static void large_matrices_satisfy_the_recurrence()
{
    static const enum family families[] = {GAUSSIAN, HERMITIAN, LOWER, SKEW, MARKOV, GAUSSIAN};
    for (int round = 0; round < sized(COUNT(families), 2); round++) {
        const matexa_type type = (matexa_type)(round % 4);
        const int64_t n = sized(round == 5 ? 270 : 65 + 20 * round, 30);
        const double complex t = is_complex(type) ? 0.5 * I : 0.5;
        describe_case("%s, %c, n=%ld", family_name(families[round]), type_letter(type), (long)n);
        const struct matrix a = generate(families[round], type, n, 12);
        const struct outcome outcome = phi_functions(type, 3, t, a);
        const struct matrix e = exponential(MATEXA_Z, t, a), want = matrix_zeros(n, n, 1);
        const double bound = 50 * unit_roundoff(type) * 6;
        CHECK_OK(outcome.status);
        CHECK_AT_MOST(relative_error(type, matrix_member(outcome.e, 0), e), bound);
        for (int k = 1; k <= 3; k++) {
            const struct matrix phi = matrix_member(outcome.e, k);
            matrix_fill(want, 0);
            for (int64_t j = 0; j < n; j++) {
                for (int64_t m = 0; m < n; m++)
                    for (int64_t i = 0; i < n; i++)
                        *at(want, i, j) += *at(a, i, m) * (t * *at(phi, m, j));
                *at(want, j, j) += 1 / tgamma(k);
            }
            CHECK_AT_MOST(relative_error(type, matrix_member(outcome.e, k - 1), want), bound);
        }
        outcome_free(outcome);
        matrix_free(want);
        matrix_free(e);
        matrix_free(a);
    }
}

static void each_matrix_has_its_own_status()
{
    FOR_EACH_TYPE (type) {
        for (int64_t n = 3; n < 16; n += 10) {
            describe_case("%c, n=%ld", type_letter(type), (long)n);
            const struct matrix a = generate_mixed_batch(type, n, 5, 0.1, 20);
            *at(matrix_member(a, 1), 2, 1) = NAN;
            *at(matrix_member(a, 3), 0, 0) = 1000;
            const struct outcome outcome = phi_functions(type, 2, 1, a);
            CHECK_STATUS(outcome.status, MATEXA_NONFINITE);
            CHECK(outcome.statuses[1] == MATEXA_NONFINITE &&
                  outcome.statuses[3] == MATEXA_OVERFLOW);
            CHECK(matrix_is_all_nan(functions_of(outcome, 1, 2)));
            for (int64_t b = 0; b < a.batch; b += 2)
                check_blocks(type, phi_block(matrix_member(a, b), 2), 0,
                             functions_of(outcome, b, 2), outcome.statuses[b]);
            outcome_free(outcome);
            matrix_free(a);
        }
    }
}

static void bad_arguments_are_named()
{
    double x[16] = {};
    const matexa_scalar one = matexa_real(1);
    matexa_view a = matexa_batch(MATEXA_D, x, 2, 2, 1),
                phi = matexa_batch(MATEXA_D, x + 4, 2, 2, 3);
    CHECK_STATUS(matexa_phi(ctx, -1, one, &a, &phi, nullptr), MATEXA_EINVAL);
    CHECK_STATUS(matexa_phi(ctx, 33, one, &a, &phi, nullptr), MATEXA_ELIMIT);
    CHECK(strstr(matexa_last_error(ctx), "the limit is 32"));
    CHECK_STATUS(matexa_phi(ctx, 1, one, &a, &phi, nullptr), MATEXA_EINVAL);
    CHECK(strstr(matexa_last_error(ctx), "phi.batch is 3"));
    CHECK_STATUS(matexa_phi(ctx, 0, one, &a, &a, nullptr), MATEXA_EINVAL);
    CHECK(strstr(matexa_last_error(ctx), "phi overlaps a"));
    CHECK_OK(matexa_phi(ctx, 2, one, &a, &phi, nullptr));
    CHECK(x[4] == 1 && x[8] == 1 && x[9] == 0 && fabs(x[12] - 0.5) <= 2e-16);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(known_cases_match_their_block_exponentials),
        TEST(families_at_every_norm),
        TEST(every_order_has_full_relative_accuracy),
        TEST(singular_and_very_stiff),
        TEST(large_matrices_satisfy_the_recurrence),
        TEST(each_matrix_has_its_own_status),
        TEST(bad_arguments_are_named),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
