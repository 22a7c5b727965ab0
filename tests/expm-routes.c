/* Sizes at which products take their structured and faster routes. */
#include "tests/support/cases.h"
#include "tests/support/exponential.h"
#include "tests/support/reference.h"
#include "tests/support/structure.h"

/* No multiple of a tile. */
static int64_t routed_size()
{
    return sized(test_backend == MATEXA_CUDA ? 1061 : 397, 261);
}

static void structure_is_kept()
{
    static const enum family families[] = {GAUSSIAN, HERMITIAN, SKEW, UPPER, LOWER, BLOCK_UPPER};
    FOR_EACH_TYPE (type)
        for (int f = 0; f < COUNT(families); f++)
            if (!case_is_dropped())
                check_structured(families[f], type, routed_size(), 4, is_complex(type) ? -I : -1);
}

/* On an H100, half of these products is a few tiles more than whole waves. */
static void hermitian_products_with_a_short_last_wave()
{
    const int64_t n = test_backend == MATEXA_CUDA ? sized(2045, 770) : routed_size();
    if (sized(1, 0))
        check_structured(HERMITIAN, MATEXA_S, n, 4, 1);
    if (!case_is_dropped())
        check_structured(HERMITIAN, MATEXA_C, n, 4, 1);
}

static void nearly_structured_is_not_structured()
{
    for (enum family family = SKEW; family <= BLOCK_UPPER; family++)
        if (!case_is_dropped())
            check_nearly_structured(family, (matexa_type)(family % 4), routed_size());
}

static void rates_give_no_negative_entry()
{
    if (!case_is_dropped())
        check_structured(HEAT, MATEXA_S, routed_size(), 4, 1);
    if (!case_is_dropped())
        check_structured(MARKOV, MATEXA_D, routed_size(), 2, -1);
}

static void ordinary_products_can_be_forced()
{
    matexa_options options = current_options();
    options.ordinary_products = 1;
    CHECK_OK(matexa_set_options(ctx, &options));
    FOR_EACH_TYPE (type)
        if (type != MATEXA_D && !case_is_dropped())
            check_structured(GAUSSIAN, type, routed_size(), 2, 1);
}

/* The blocks of one large diagonal matrix: each case is a stiff or badly scaled neighbour of the
 * others. Those of cond up to 1e3 form one matrix, and those up to 1e16 another. */
static void check_cases_together(matexa_type type, double largest_cond)
{
    int count = 0;
    const struct known_case *cases = known_cases(&count);
    const int64_t n = routed_size();
    const struct matrix a = matrix_zeros(n, n, 1);
    int64_t starts[MOST_CASES], used = 0;
    for (int i = 0; i < count; i++) {
        const struct known_case *known = &cases[i];
        const bool wanted = case_fits_type(known, type) && known->cond <= largest_cond &&
                            (known->cond > 1e3 || largest_cond <= 1e3) && used + known->a.rows <= n;
        starts[i] = wanted ? used : -1;
        if (wanted) {
            matrix_set_block(a, used, used, known->a);
            used += known->a.rows;
        }
    }

    describe_case("%c, n=%ld, cases up to cond %g", type_letter(type), (long)n, largest_cond);
    const struct matrix e = exponential(type, 1, a);
    for (int i = 0; i < count; i++) {
        if (starts[i] < 0)
            continue;
        describe_case("%s, %c, among others in n=%ld", cases[i].name, type_letter(type), (long)n);
        const struct matrix want = case_reference(&cases[i], type);
        const struct matrix got = matrix_block(e, starts[i], starts[i], want.rows, want.rows);
        CHECK_AT_MOST(relative_error(type, got, want), case_bound(&cases[i], type));
        matrix_free(got);
        matrix_free(want);
    }
    matrix_free(e);
    matrix_free(a);
}

static void cases_as_blocks_of_one_matrix()
{
    FOR_EACH_TYPE (type) {
        if (!case_is_dropped())
            check_cases_together(type, 1e3);
        if (!case_is_dropped())
            check_cases_together(type, 1e16);
    }
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(structure_is_kept),
        TEST(hermitian_products_with_a_short_last_wave),
        TEST(nearly_structured_is_not_structured),
        TEST(rates_give_no_negative_entry),
        TEST(ordinary_products_can_be_forced),
        TEST(cases_as_blocks_of_one_matrix),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
