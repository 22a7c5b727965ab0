/* Generated families against references in higher precision: error <= 20 u max(1, cond). */
#include "tests/support/exponential.h"
#include "tests/support/families.h"
#include "tests/support/reference.h"

static void check_matrix(matexa_type type, struct matrix a)
{
    const struct outcome outcome = exponentiate(type, 1, a);
    check_exponential(type, a, outcome.e, outcome.status);
    outcome_free(outcome);
    matrix_free(a);
}

static void check_member(enum family family, matexa_type type, int64_t n, double norm)
{
    if (case_is_dropped())
        return;
    describe_case("%s, %c, n=%ld, norm %.3g", family_name(family), type_letter(type), (long)n,
                  norm);
    check_matrix(type, generate(family, type, n, norm));
}

/* Beyond this norm a member is too ill-conditioned for the bound to say anything. */
static double largest_norm(enum family family)
{
    if (family == NONNORMAL)
        return 100;
    return family == MARKOV || family == SKEW || family == HEAT || family == STIFF_TRIANGULAR ? 1e9
                                                                                              : 2e3;
}

static double log_uniform(double low, double high)
{
    return exp(random_uniform(log(low), log(high)));
}

static void small_members()
{
    for (enum family family = 0; family < FAMILY_COUNT; family++)
        FOR_EACH_TYPE (type)
            for (int trial = 0; trial < 40; trial++)
                check_member(family, type, 1 + trial % 10,
                             log_uniform(trial < 10 ? 1e-4 : 0.5, largest_norm(family)));
}

static void members_of_tiny_norm()
{
    for (enum family family = 0; family < FAMILY_COUNT; family++)
        FOR_EACH_TYPE (type)
            for (int exponent = is_single(type) ? -44 : -320; exponent < -3;
                 exponent = exponent * 2 / 3)
                check_member(family, type, random_between(1, 18), pow(10, exponent));
}

static void members_of_middle_size()
{
    static const int64_t sizes[] = {13, 20, 29, 37};
    for (enum family family = 0; family < FAMILY_COUNT; family++)
        FOR_EACH_TYPE (type)
            for (int s = 0; s < COUNT(sizes) - is_complex(type); s++)
                check_member(family, type, sizes[s], log_uniform(1, largest_norm(family)));
}

/* As a block, a small matrix reaches the larger kernels and the general path at little cost. */
static void members_as_blocks()
{
    static const int64_t sizes[] = {45, 64, 90, 128, GENERAL_SIZE, GENERAL_SIZE};
    for (enum family family = 0; family < FAMILY_COUNT; family++) {
        FOR_EACH_TYPE (type) {
            for (int s = 0; s < COUNT(sizes); s++) {
                if (case_is_dropped())
                    continue;
                const int64_t n = random_between(2, 9);
                const double norm = log_uniform(0.1, largest_norm(family));
                describe_case("%s, %c, n=%ld in %ld, norm %.3g", family_name(family),
                              type_letter(type), (long)n, (long)sizes[s], norm);
                const struct matrix a = generate(family, type, n, norm);
                const struct outcome outcome = exponentiate_as_block(type, a, sizes[s], s % 2);
                check_exponential(type, a, outcome.e, outcome.status);
                outcome_free(outcome);
                matrix_free(a);
            }
        }
    }
}

static struct matrix scaled(matexa_type type, struct matrix a, double factor)
{
    const struct matrix result = matrix_clone(a);
    matrix_scale(type, result, factor);
    return result;
}

static int plan_for(matexa_type type, struct matrix a, double factor)
{
    const struct matrix input = scaled(type, a, factor);
    matrix_free(exponential(type, 1, input));
    matrix_free(input);
    const matexa_report report = last_report();
    return (report.squarings * 32 + report.scheme) * 2 + report.promoted;
}

static void check_scaled(matexa_type type, struct matrix a, double factor)
{
    const struct matrix input = scaled(type, a, factor), e = exponential(type, 1, input);
    if (a.rows < 20)
        check_exponential(type, input, e, MATEXA_OK);
    else
        check_action(type, input, e);
    matrix_free(e);
    matrix_free(input);
}

/* Finds by bisection each norm at which the reported plan changes, and checks both sides. */
static void check_thresholds(enum family family, matexa_type type, int64_t n, double top)
{
    const struct matrix a = generate(family, type, n, 1);
    int found = 0;
    for (double low = 1e-10; plan_for(type, a, low) != plan_for(type, a, top); found++) {
        const int plan = plan_for(type, a, low);
        double high = top;
        while (high > 1.004 * low) {
            const double middle = sqrt(low * high);
            *(plan_for(type, a, middle) == plan ? &low : &high) = middle;
        }
        describe_case("%s, %c, n=%ld, norm %.4g", family_name(family), type_letter(type), (long)n,
                      low);
        check_scaled(type, a, low);
        check_scaled(type, a, high);
        low = high;
    }
    CHECK_THAT(found >= 3, "%s: only %d changes of plan", family_name(family), found);
    matrix_free(a);
}

static void both_sides_of_every_threshold()
{
    static const enum family families[] = {HERMITIAN, SKEW, RANK_ONE};
    FOR_EACH_TYPE (type) {
        for (int f = 0; f < COUNT(families); f++)
            for (int64_t n = 3; n <= 48; n *= 4)
                if (!case_is_dropped())
                    check_thresholds(families[f], type, n,
                                     families[f] == SKEW && n < 20 ? 2e3 : 25);
        if (!case_is_dropped())
            check_thresholds(is_complex(type) ? SKEW : HERMITIAN, type, GENERAL_SIZE, 10);
    }
}

/* Multiples of the identity near the edges of each type's range, and near 1/2. */
static void shifted_members()
{
    static const double shifts[] = {0.45, 0.55, 20, 80, 84, 86, 100, 690, 699, 701, 740, 1e4};
    FOR_EACH_TYPE (type) {
        for (int trial = 0; trial < 12 * COUNT(shifts); trial++) {
            if (case_is_dropped())
                continue;
            const double complex directions[] = {1, -1, is_complex(type) ? I : -1};
            const double complex shift = shifts[trial / 12] * directions[trial % 3];
            const int64_t n = random_between(2, 9);
            const double norm = log_uniform(1e-3, 1) * cabs(shift);
            const enum family family = trial % 2 ? GAUSSIAN : UPPER;
            describe_case("%s, %c, n=%ld, norm %.3g, shift %g%+gi", family_name(family),
                          type_letter(type), (long)n, norm, creal(shift), cimag(shift));
            const struct matrix a = generate(family, type, n, norm);
            for (int64_t i = 0; i < n; i++)
                *at(a, i, i) = round_to(type, *at(a, i, i) + shift);
            check_matrix(type, a);
        }
    }
}

/* exp(D A / D) = D exp(A) / D exactly, so no digit need be lost however large the norm is. */
static void check_graded(matexa_type type, int64_t n, int bits)
{
    describe_case("%c, n=%ld, graded over 2^%d", type_letter(type), (long)n, bits);
    const struct matrix a = generate(GAUSSIAN, type, n, 3), want = reference_exponential(a);
    for (int64_t j = 0; j < n; j++) {
        for (int64_t i = 0; i < n; i++) {
            const double factor = ldexp(1, (int)(bits * j / (n - 1) - bits * i / (n - 1)));
            *at(a, i, j) = round_to(type, *at(a, i, j) * factor);
            *at(want, i, j) *= factor;
        }
    }
    const struct outcome outcome =
        n % 2 ? exponentiate_as_block(type, a, GENERAL_SIZE, 1) : exponentiate(type, 1, a);
    if (CHECK_OK(outcome.status))
        CHECK_AT_MOST(relative_error(type, outcome.e, want), is_single(type) ? 1e-4 : 1e-12);
    outcome_free(outcome);
    matrix_free(want);
    matrix_free(a);
}

static void graded_members_up_to_the_end_of_the_range()
{
    static const int64_t sizes[] = {2, 4, 5, 12, 34};
    FOR_EACH_TYPE (type)
        for (int s = 0; s < COUNT(sizes); s++)
            for (int bits = is_single(type) ? 100 : 996; bits > 20; bits = bits * 3 / 5)
                if (!case_is_dropped())
                    check_graded(type, sizes[s], bits);
}

/* The contract is the exponential of tA rounded to the type; t undoes an extreme scale of A. */
static void factor_t_is_applied()
{
    for (int trial = 0; trial < 240; trial++) {
        if (case_is_dropped())
            continue;
        const matexa_type type = (matexa_type)(trial % 4);
        const enum family family = (enum family)random_between(0, HEAT);
        const int64_t n =
            trial % 15 ? random_between(1, 40) : random_between(41, GENERAL_SIZE + 20);
        const double scale = pow(is_single(type) ? 1e30 : 1e290, (double)random_between(-1, 1));
        const double complex t = round_to(type, random_value(type) / scale);
        describe_case("%s, %c, n=%ld, t=%g%+gi", family_name(family), type_letter(type), (long)n,
                      creal(t), cimag(t));
        const struct matrix a = generate(family, type, n, 2 * scale), e = exponential(type, t, a);
        matrix_scale(type, a, t);
        check_action(type, a, e);
        matrix_free(e);
        matrix_free(a);
    }
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(small_members),
        TEST(members_of_tiny_norm),
        TEST(members_of_middle_size),
        TEST(members_as_blocks),
        TEST(both_sides_of_every_threshold),
        TEST(shifted_members),
        TEST(graded_members_up_to_the_end_of_the_range),
        TEST(factor_t_is_applied),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
