/* Exact structure of the result. Every promise is about tA, never about A alone. */
#include "tests/support/exponential.h"
#include "tests/support/reference.h"
#include "tests/support/structure.h"

/* One size for each kernel. */
static const int64_t sizes[] = {1, 2, 3, 4, 7, 13, 24, 31, 45, 64, 90, 125, GENERAL_SIZE};

static void for_each_size_and_type(void (*check)(matexa_type type, int64_t n))
{
    FOR_EACH_TYPE (type) {
        for (int s = 0; s < COUNT(sizes); s++) {
            describe_case("%c, n=%ld", type_letter(type), (long)sizes[s]);
            if (!case_is_dropped())
                check(type, sizes[s]);
        }
    }
}

static void check_identity(matexa_type type, int64_t n)
{
    const struct matrix a = matrix_random(type, n, n, 1), identity = matrix_identity(n);
    const struct matrix at_time_zero = exponential(type, 0, a);
    matrix_fill(a, 0);
    const struct matrix of_zero = exponential(type, random_value(type), a);
    CHECK(matrix_equal(at_time_zero, identity));
    CHECK(matrix_equal(of_zero, identity));
    matrix_free(of_zero);
    matrix_free(at_time_zero);
    matrix_free(identity);
    matrix_free(a);
}

static void zero_gives_the_identity()
{
    for_each_size_and_type(check_identity);
}

/* Each diagonal entry is accurate relative to itself, however small. */
static void check_diagonal(matexa_type type, int64_t n)
{
    const struct matrix a = matrix_zeros(n, n, 1);
    for (int64_t i = 0; i < n; i++)
        *at(a, i, i) = round_to(type, random_uniform(-40, 40) + 100 * I * random_normal());
    const struct matrix e = exponential(type, -2, a);
    check_structure(UPPER, type, e);
    check_structure(LOWER, type, e);
    for (int64_t i = 0; i < n; i++) {
        const long double complex want = cexpl(-2 * *at(a, i, i));
        CHECK_AT_MOST((double)cabsl(*at(e, i, i) / want - 1), 8 * unit_roundoff(type));
    }
    matrix_free(e);
    matrix_free(a);
}

static void diagonal_gives_scalar_exponentials()
{
    for_each_size_and_type(check_diagonal);
}

/* With t = +-i, a Hermitian tA comes from a skew-Hermitian A and the other way round; with t = -1,
 * a rate matrix comes from one with negative rates. */
static void check_families(matexa_type type, int64_t n)
{
    static const enum family families[] = {HERMITIAN,   SKEW,   UPPER, LOWER,
                                           BLOCK_UPPER, MARKOV, HEAT};
    static const double norms[] = {1e-3, 0.9, 12, 3};
    const double complex factors[] = {1, -1, I, -I};
    for (int f = 0; f < COUNT(families); f++) {
        const int64_t first = random_between(0, 3);
        for (int k = 0; k < (n < 50 ? 4 : 2); k++)
            check_structured(families[f], type, n, norms[(first + k) % 4],
                             factors[is_complex(type) ? (k + 2) % 4 : k % 2]);
    }
}

static void structure_of_ta_is_kept()
{
    for_each_size_and_type(check_families);
}

static void check_near_misses(matexa_type type, int64_t n)
{
    for (enum family family = MARKOV; family <= BLOCK_UPPER; family++)
        check_nearly_structured(family, type, n);
}

static void nearly_structured_is_not_structured()
{
    for_each_size_and_type(check_near_misses);
}

/* A has a structure that tA lacks. A real symmetric A times -i is symmetric but not Hermitian. */
static void check_lost_structure(matexa_type type, int64_t n)
{
    const double complex t = is_complex(type) ? -I : -1;
    const struct matrix inputs[] = {generate(MARKOV, type, n, 2), generate(HEAT, type, n, 2),
                                    generate(HERMITIAN, type, n, 2)};
    for (int k = 0; k < COUNT(inputs); k++) {
        const struct matrix e = exponential(type, t, inputs[k]);
        matrix_scale(type, inputs[k], t);
        check_action(type, inputs[k], e);
        matrix_free(e);
        matrix_free(inputs[k]);
    }
}

static void structure_of_a_alone_is_ignored()
{
    for_each_size_and_type(check_lost_structure);
}

static void check_hard_families(matexa_type type, int64_t n)
{
    static const enum family families[] = {STIFF_TRIANGULAR, MARKOV, HEAT};
    for (int f = 0; f < COUNT(families); f++) {
        describe_case("%s, %c, n=%ld", family_name(families[f]), type_letter(type), (long)n);
        const struct matrix a = generate(families[f], type, n, 3e4), e = exponential(type, 1, a);
        check_structure(families[f], type, e);
        matrix_free(e);
        matrix_free(a);
    }
}

static void structure_survives_many_squarings()
{
    for_each_size_and_type(check_hard_families);
}

/* Distant states are reached with probabilities far below the polynomial's truncation error. */
static void check_birth_death(matexa_type type, int64_t n, double t)
{
    describe_case("%c, n=%ld, t=%g", type_letter(type), (long)n, t);
    const struct matrix a = matrix_zeros(n, n, 1);
    for (int64_t i = 0; i + 1 < n; i++) {
        *at(a, i, i) -= *at(a, i, i + 1) = 1;
        *at(a, i + 1, i + 1) -= *at(a, i + 1, i) = 1.5;
    }
    const struct matrix e = exponential(type, t, a);
    check_structure(MARKOV, type, e);
    matrix_scale(type, a, t);
    check_action(type, a, e);
    matrix_free(e);
    matrix_free(a);
}

static void birth_death_chain_has_no_negative_probability()
{
    static const int64_t lengths[] = {24, 60, 100, GENERAL_SIZE};
    for (matexa_type type = MATEXA_S; type <= MATEXA_D; type++)
        for (int s = 0; s < COUNT(lengths); s++)
            for (int k = -8; k <= 8; k++)
                if (!case_is_dropped())
                    check_birth_death(type, lengths[s], creal(round_to(type, exp2(k / 2.0))));
}

/* A permutation hides the triangle, but the entries that no path reaches are still zero. */
static void check_unreachable(matexa_type type, int64_t n)
{
    const struct matrix a = matrix_random(type, n, n, 1);
    for (int64_t j = 0; j < n; j++)
        for (int64_t i = 0; i < n; i++)
            *at(a, i, j) *= i % 3 <= j % 3;
    const struct matrix e = exponential(type, 1, a);
    int64_t filled = 0;
    for (int64_t j = 0; j < n; j++)
        for (int64_t i = 0; i < n; i++)
            filled += i % 3 > j % 3 && *at(e, i, j) != 0;
    CHECK_THAT(filled == 0, "%ld zeros were filled", (long)filled);
    matrix_free(e);
    matrix_free(a);
}

static void unreachable_entries_stay_zero()
{
    for_each_size_and_type(check_unreachable);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(zero_gives_the_identity),
        TEST(diagonal_gives_scalar_exponentials),
        TEST(structure_of_ta_is_kept),
        TEST(nearly_structured_is_not_structured),
        TEST(structure_of_a_alone_is_ignored),
        TEST(structure_survives_many_squarings),
        TEST(birth_death_chain_has_no_negative_probability),
        TEST(unreachable_entries_stay_zero),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
