/* The derivative: against the corner of exp([A D; 0 A]) in long double, and by identities. */
#include "tests/support/cases.h"
#include "tests/support/companions.h"
#include "tests/support/families.h"
#include "tests/support/reference.h"

#include <stdlib.h>
#include <string.h>

static struct matrix direction_for(matexa_type type, int64_t n, int64_t count)
{
    const struct matrix d = matrix_random(type, n, n, count);
    matrix_scale(type, d, 1.0 / (double)n);
    return d;
}

static void check_derivative(matexa_type type, struct matrix a, int64_t copies)
{
    const struct matrix d = direction_for(type, a.rows, 1), batch = repeated(a, copies);
    const struct outcome outcome = differentiate(type, MATEXA_FORWARD, 1, batch, d, 1, nullptr);
    check_blocks(type, derivative_block(a, d), 1, matrix_member(outcome.e, copies - 1),
                 outcome.status);
    outcome_free(outcome);
    matrix_free(batch);
    matrix_free(d);
}

static struct matrix product(struct matrix a, struct matrix b)
{
    const struct matrix c = matrix_zeros(a.rows, b.cols, 1);
    for (int64_t j = 0; j < b.cols; j++)
        for (int64_t k = 0; k < a.cols; k++)
            for (int64_t i = 0; i < a.rows; i++)
                *at(c, i, j) += *at(a, i, k) * *at(b, k, j);
    return c;
}

/* L(A, I) = exp(A) checks every case against its certified reference. */
static void known_cases_match_their_references()
{
    int count = 0;
    const struct known_case *cases = known_cases(&count);
    for (const struct known_case *known = cases; known < cases + count; known++) {
        FOR_EACH_TYPE (type) {
            if (!case_fits_type(known, type) || case_is_dropped())
                continue;
            describe_case("%s, %c", known->name, type_letter(type));
            struct matrix e;
            const struct matrix unit = matrix_identity(known->a.rows);
            const struct matrix want = case_reference(known, type);
            const struct outcome outcome =
                differentiate(type, MATEXA_FORWARD, 1, known->a, unit, 1, &e);
            CHECK_OK(outcome.status);
            CHECK_AT_MOST(relative_error(type, e, want), case_bound(known, type));
            CHECK_AT_MOST(relative_error(type, outcome.e, want), 2.5 * case_bound(known, type));
            outcome_free(outcome);
            matrix_free(e);
            matrix_free(want);
            matrix_free(unit);
        }
    }
}

static void known_cases_in_random_directions()
{
    int count = 0;
    const struct known_case *cases = known_cases(&count);
    for (const struct known_case *known = cases; known < cases + count; known++) {
        for (int single = 0; single < 2; single++) {
            const matexa_type type = case_type(known, single);
            /* Past this condition the reference itself has no digit. */
            if (!case_fits_type(known, type) || !(known->cond < 1e17) || case_is_dropped())
                continue;
            describe_case("%s, %c", known->name, type_letter(type));
            const struct matrix a = matrix_clone(known->a);
            matrix_scale(type, a, 1);
            check_derivative(type, a, a.rows <= 12 && random_bits() % 2 ? COPIES : 1);
            matrix_free(a);
        }
    }
}

static void families_at_every_norm()
{
    for (int round = 0; round < sized(900, 60); round++) {
        const matexa_type type = (matexa_type)(round % 4);
        const enum family family = (enum family)random_between(0, FAMILY_COUNT - 1);
        const int64_t n = random_between(1, round % 8 ? 6 : 14);
        const double norm = pow(10, round % 3 ? random_uniform(-2, 1.6) : random_uniform(-12, -2));
        describe_case("%s, %c, n=%ld, norm %.3g", family_name(family), type_letter(type), (long)n,
                      norm);
        const struct matrix a = generate(family, type, n, norm);
        check_derivative(type, a, random_bits() % 2 ? COPIES : 1);
        matrix_free(a);
    }
}

/* With A^k = 0 a low order gives exp(A) exactly, but the derivative has terms up to A^(k-1) D
 * A^(k-1). The largest are nearly nilpotent, so that the probe sees small but nonzero powers. */
static void nilpotent_matrices_need_their_high_terms()
{
    static const int64_t shapes[][2] = {{2, 2}, {4, 2}, {3, 3}, {9, 5}, {20, 9}, {64, 14}};
    for (int shape = 0; shape < COUNT(shapes); shape++) {
        const int64_t n = shapes[shape][0], index = shapes[shape][1];
        for (int exponent = n < 64 ? -30 : 3; exponent <= 3; exponent += 3) {
            FOR_EACH_TYPE (type) {
                if (case_is_dropped() || (n == 64 && is_complex(type)))
                    continue;
                describe_case("%c, n=%ld, entries 2^%d", type_letter(type), (long)n, exponent);
                const struct matrix a = matrix_zeros(n, n, 1);
                for (int64_t i = 0; i < n; i++) {
                    *at(a, i, i) = n == 64 ? ldexp((double)(i % 3), -20) : 0;
                    if ((i + 1) % index && i + 1 < n)
                        *at(a, i, i + 1) = -ldexp(1, exponent);
                }
                check_derivative(type, a, n <= 9 && exponent % 2 ? COPIES : 1);
                matrix_free(a);
            }
        }
    }
}

/* For diagonal A, entry (i, j) is d_ij times the divided difference of exp. */
static void diagonal_matrices_of_any_norm()
{
    static const double values[] = {0, -1, -1e5, -1e30, -1e150, -1e300};
    for (int64_t n = 1; n <= COUNT(values); n++) {
        describe_case("n=%ld", (long)n);
        const struct matrix a = matrix_zeros(n, n, 1), d = direction_for(MATEXA_D, n, 1);
        for (int64_t i = 0; i < n; i++)
            *at(a, i, i) = values[i];
        const struct outcome outcome = differentiate(MATEXA_D, MATEXA_FORWARD, 1, a, d, 1, nullptr);
        CHECK_OK(outcome.status);
        for (int64_t k = 0; k < n * n; k++) {
            const double x = values[k % n], y = values[k / n];
            const double want =
                creal(d.values[k]) * (x == y ? exp(x) : (exp(x) - exp(y)) / (x - y));
            CHECK_AT_MOST(cabs(outcome.e.values[k] - want),
                          50 * unit_roundoff(MATEXA_D) * fabs(want) + smallest_normal(MATEXA_D));
        }
        outcome_free(outcome);
        matrix_free(a);
        matrix_free(d);
    }
}

/* Differentiating A exp(A) = exp(A) A gives L(A, A D - D A) = exp(A) D - D exp(A). */
static void large_matrices_satisfy_the_commutator_identity()
{
    static const enum family families[] = {GAUSSIAN, HERMITIAN, UPPER, SKEW, MARKOV, HEAT};
    for (int round = 0; round < sized(COUNT(families) + 2, 2); round++) {
        const matexa_type type = (matexa_type)((round + 1) % 4);
        const int64_t n = round < COUNT(families) ? sized(70 + 21 * round, 30) : 280 - 15 * round;
        const enum family family = families[round % COUNT(families)];
        describe_case("%s, %c, n=%ld", family_name(family), type_letter(type), (long)n);
        const struct matrix a = generate(family, type, n, 6), d = direction_for(type, n, 1);
        const struct matrix e = exponential(MATEXA_Z, 1, a);
        const struct matrix commutator = product(a, d), da = product(d, a);
        const struct matrix want = product(e, d), de = product(d, e);
        for (int64_t k = 0; k < n * n; k++) {
            commutator.values[k] -= da.values[k];
            want.values[k] -= de.values[k];
        }
        const struct outcome outcome =
            differentiate(type, MATEXA_FORWARD, 1, a, commutator, 1, nullptr);
        CHECK_OK(outcome.status);
        CHECK_AT_MOST(relative_error(type, outcome.e, want), 50 * unit_roundoff(type) * 6);
        outcome_free(outcome);
        const struct matrix all[] = {a, d, e, commutator, da, want, de};
        for (int i = 0; i < COUNT(all); i++)
            matrix_free(all[i]);
    }
}

/* The block of the forward derivative, or of its adjoint, for a factor t. */
static struct matrix block_for(matexa_type type, matexa_derivative kind, double complex t,
                               struct matrix a, struct matrix d)
{
    const struct matrix x = kind == MATEXA_ADJOINT ? matrix_transpose(a, true) : matrix_clone(a);
    const struct matrix block = derivative_block(x, d);
    matrix_scale(type, block, kind == MATEXA_ADJOINT ? conj(t) : t);
    matrix_free(x);
    return block;
}

static void batches_directions_adjoints_and_layouts()
{
    for (int round = 0; round < sized(160, 16); round++) {
        const matexa_type type = (matexa_type)(round % 4);
        const matexa_derivative kind = (matexa_derivative)(round / 4 % 2);
        const int64_t n = random_between(1, round % 5 ? 5 : 13), batch = random_between(1, 40);
        const int64_t count = random_between(1, round % 3 ? 2 : 19);
        const int64_t distinct = (const int64_t[]){1, count, count * batch}[random_between(0, 2)];
        const double complex t = round % 7 ? random_value(type) : 1;
        describe_case("%c, kind %d, n=%ld, batch %ld, %ld directions of %ld", type_letter(type),
                      kind, (long)n, (long)batch, (long)count, (long)distinct);
        const struct matrix a = generate_mixed_batch(type, n, batch, 1e-4, 8);
        const struct matrix d = direction_for(type, n, distinct);
        struct matrix e;
        const struct outcome outcome = differentiate(type, kind, t, a, d, count, &e);
        for (int sample = 0; sample < 4; sample++) {
            const int64_t i = sample ? random_between(0, batch * count - 1) : batch * count - 1;
            const struct matrix x = matrix_clone(matrix_member(a, i / count));
            check_blocks(type, block_for(type, kind, t, x, matrix_member(d, i % distinct)), 1,
                         matrix_member(outcome.e, i), outcome.statuses[i / count]);
            matrix_scale(type, x, t);
            check_exponential(type, x, matrix_member(e, i / count), outcome.status);
            matrix_free(x);
        }
        outcome_free(outcome);
        matrix_free(a);
        matrix_free(d);
        matrix_free(e);
    }
}

/* exp(A) is tiny where the direction is huge, and the reverse, so no other scale would do. */
static void linear_at_any_scale()
{
    FOR_EACH_TYPE (type) {
        const int range = is_single(type) ? 120 : 1000;
        for (int exponent = -range; exponent <= range; exponent += range / 4) {
            const int64_t n = random_between(2, 9);
            describe_case("%c, n=%ld, 2^%d", type_letter(type), (long)n, exponent);
            const struct matrix a = generate(SKEW, type, n, 3), d = direction_for(type, n, 1);
            const struct matrix scaled = matrix_clone(d), shifted = repeated(a, COPIES);
            const double shift = -exponent * 0.625;
            matrix_scale(type, scaled, ldexp(1, exponent));
            for (int64_t i = 0; i < n * COPIES; i++)
                *at(matrix_member(shifted, i / n), i % n, i % n) += shift;
            const struct outcome plain = differentiate(type, MATEXA_FORWARD, 1, a, d, 1, nullptr);
            const struct outcome far =
                differentiate(type, MATEXA_FORWARD, 1, shifted, scaled, 1, nullptr);
            CHECK_OK(far.status);
            matrix_scale(type, plain.e, ldexp(exp(shift), exponent));
            CHECK_AT_MOST(relative_error(type, matrix_member(far.e, COPIES - 1), plain.e),
                          50 * unit_roundoff(type) * (1 + fabs(shift)));
            outcome_free(plain);
            outcome_free(far);
            const struct matrix all[] = {a, d, scaled, shifted};
            for (int i = 0; i < COUNT(all); i++)
                matrix_free(all[i]);
        }
    }
}

static void a_huge_direction_outlives_an_exponential_that_underflows()
{
    const double a[] = {-900, 1, -1, -900}, d[] = {1e300, 0, 0, 1e300};
    double l[4] = {};
    const matexa_view av = matexa_matrix(MATEXA_D, a, 2, 2, 2),
                      dv = matexa_matrix(MATEXA_D, d, 2, 2, 2);
    matexa_view lv = matexa_matrix(MATEXA_D, l, 2, 2, 2);
    CHECK_OK(
        matexa_expm_frechet(ctx, MATEXA_FORWARD, matexa_real(1), &av, &dv, nullptr, &lv, nullptr));
    const double size = exp(-450) * 1e300 * exp(-450), bound = 50 * 900 * unit_roundoff(MATEXA_D);
    CHECK_AT_MOST(fabs(l[0] / size - cos(1)), bound);
    CHECK_AT_MOST(fabs(l[1] / size - sin(1)), bound);
}

static void each_matrix_has_its_own_status()
{
    static const int32_t expected[] = {MATEXA_NONFINITE, MATEXA_NONFINITE, MATEXA_OVERFLOW,
                                       MATEXA_OVERFLOW};
    const int64_t count = 11;
    FOR_EACH_TYPE (type) {
        for (int64_t n = 3; n < 30; n += 14) {
            describe_case("%c, n=%ld", type_letter(type), (long)n);
            const struct matrix a = generate_mixed_batch(type, n, 9, 0.1, 2);
            const struct matrix d = direction_for(type, n, 9 * count);
            const struct outcome sound =
                differentiate(type, MATEXA_FORWARD, 1, a, d, count, nullptr);
            *at(matrix_member(d, 2 * count - 2), 1, 2) = INFINITY;
            *at(matrix_member(a, 2), 2, 1) = NAN;
            *at(matrix_member(a, 3), 0, 0) = 1000;
            *at(matrix_member(a, 4), 0, 0) = 30;
            *at(matrix_member(d, 4 * count), 0, 0) = is_single(type) ? 1e30 : 1e300;
            struct matrix e;
            const struct outcome outcome = differentiate(type, MATEXA_FORWARD, 1, a, d, count, &e);
            CHECK_STATUS(outcome.status, MATEXA_NONFINITE);
            CHECK(strstr(matexa_last_error(ctx), "Matrix 1 of argument a has a direction in d"));
            for (int64_t b = 0; b < a.batch; b++)
                CHECK(outcome.statuses[b] == (b >= 1 && b <= 4 ? expected[b - 1] : MATEXA_OK));
            for (int64_t i = 0; i < d.batch; i++) {
                const struct matrix l = matrix_member(outcome.e, i);
                if (i == 2 * count - 2 || i / count == 2)
                    CHECK(matrix_is_all_nan(l));
                else if (i / count != 3 && i / count != 4)
                    CHECK_AT_MOST(relative_error(type, l, matrix_member(sound.e, i)),
                                  8 * unit_roundoff(type));
            }
            CHECK(matrix_is_finite(matrix_member(e, 1)) && matrix_is_finite(matrix_member(e, 4)));
            CHECK(!matrix_is_finite(matrix_member(outcome.e, 4 * count)));
            outcome_free(sound);
            outcome_free(outcome);
            matrix_free(a);
            matrix_free(d);
            matrix_free(e);
        }
    }
}

static void check_refusal(const matexa_view *a, const matexa_view *d, matexa_view *e,
                          matexa_view *l, const char *words)
{
    CHECK_STATUS(matexa_expm_frechet(ctx, MATEXA_FORWARD, matexa_real(1), a, d, e, l, nullptr),
                 MATEXA_EINVAL);
    CHECK_THAT(strstr(matexa_last_error(ctx), words), "the error is: %s", matexa_last_error(ctx));
}

static void bad_arguments_are_named_and_empty_ones_pass()
{
    double x[64] = {};
    matexa_view a = matexa_batch(MATEXA_D, x, 2, 2, 2), e = matexa_batch(MATEXA_D, x + 8, 2, 2, 2);
    matexa_view d = matexa_batch(MATEXA_D, x + 16, 2, 2, 3),
                l = matexa_batch(MATEXA_D, x + 32, 2, 2, 4);
    check_refusal(&a, &d, &e, &l, "d.batch is 3");
    l.batch = 3;
    check_refusal(&a, &d, &e, &l, "multiple of a.batch");
    l.batch = 6;
    check_refusal(&a, &d, &a, &l, "e overlaps a");
    check_refusal(&a, &l, &e, &l, "l overlaps d");
    check_refusal(&a, &d, &d, &l, "e.batch is 3");
    check_refusal(&a, nullptr, &e, &l, "d is NULL");
    d.type = MATEXA_S;
    check_refusal(&a, &d, &e, &l, "d.type");
    d.type = MATEXA_D;
    d.batch = l.batch = 0;
    CHECK_OK(matexa_expm_frechet(ctx, MATEXA_ADJOINT, matexa_real(1), &a, &d, &e, &l, nullptr));
    CHECK(x[8] == 1 && x[9] == 0 && x[15] == 1);
    a.batch = e.batch = 0;
    CHECK_OK(matexa_expm_frechet(ctx, MATEXA_FORWARD, matexa_real(1), &a, &d, &e, &l, nullptr));
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(known_cases_match_their_references),
        TEST(known_cases_in_random_directions),
        TEST(families_at_every_norm),
        TEST(nilpotent_matrices_need_their_high_terms),
        TEST(diagonal_matrices_of_any_norm),
        TEST(large_matrices_satisfy_the_commutator_identity),
        TEST(batches_directions_adjoints_and_layouts),
        TEST(linear_at_any_scale),
        TEST(a_huge_direction_outlives_an_exponential_that_underflows),
        TEST(each_matrix_has_its_own_status),
        TEST(bad_arguments_are_named_and_empty_ones_pass),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
