/* The distributed exponential on every kind of grid and descriptor, and with each option. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "tests/mpi/world.h"
#include "tests/support/exponential.h"
#include "tests/support/reference.h"
#include "tests/support/structure.h"

static void check_against_serial(matexa_type type, enum family family, int64_t n, struct deal of_a,
                                 const struct deal *of_e)
{
    describe_case("%s, %c, n=%ld, grid %dx%d, blocks %dx%d from (%d, %d)", family_name(family),
                  type_letter(type), (long)n, of_a.grid->rows, of_a.grid->cols, of_a.mb, of_a.nb,
                  of_a.rsrc, of_a.csrc);
    const struct matrix a = generate(family, type, n, exp(random_uniform(-12, 3)));
    const struct matrix serial = exponential(type, 1, a);
    const matexa_report expected = last_report();
    struct matrix e;
    poison_workspace();
    CHECK_OK(distributed_expm(type, 1, a, of_a, of_e, &e));
    /* A serial scalar takes no polynomial. */
    if (of_a.grid->context != OUTSIDE_GRID && n > 1) {
        const matexa_report report = last_report();
        CHECK(strcmp(report.route, "ScaLAPACK") == 0);
        CHECK(report.scheme == expected.scheme && report.squarings == expected.squarings);
        CHECK(report.products == expected.products && report.promoted == expected.promoted);
    }
    /* Each is within 20 u cond of the truth, and these families' cond is about their norm. */
    CHECK_AT_MOST(relative_error(type, e, serial),
                  40 * unit_roundoff(type) * fmax(1, (double)matrix_norm(a)));
    check_structure(family, type, e);
    check_action(type, a, e);
    matrix_free(e);
    matrix_free(serial);
    matrix_free(a);
}

static void any_layout_matches_the_serial_library()
{
    static const enum family families[] = {GAUSSIAN, HERMITIAN, SKEW, UPPER, LOWER, DECAYING, HEAT};
    static const int sizes[] = {1, 2, 3, 7, 20, 33, 70};
    for (int g = 0; g < grid_count; g++) {
        FOR_EACH_TYPE (type) {
            for (int i = 0; i < COUNT(sizes); i++) {
                const struct deal of_a = next_deal(&grids[g], sizes[i]);
                const struct deal of_e = next_deal(&grids[g], sizes[i]);
                const struct deal *const outputs[] = {nullptr, &of_a, &of_e, &of_e};
                const enum family family = families[random_between(0, COUNT(families) - 1)];
                check_against_serial(type, family, sizes[i], of_a, outputs[random_between(0, 3)]);
            }
        }
    }
}

static void one_block_may_hold_everything()
{
    for (int g = 0; g < grid_count; g++) {
        const struct deal whole = {&grids[g], INT_MAX, INT_MAX, grids[g].rows - 1, 0, 0};
        const struct deal cyclic = {&grids[g], 1, 1, 0, grids[g].cols - 1, 0};
        check_against_serial(MATEXA_Z, HERMITIAN, 9, whole, &cyclic);
        check_against_serial(MATEXA_S, GAUSSIAN, 9, cyclic, &whole);
    }
}

static matexa_status call_shorthand(matexa_type type, const struct part *a, const struct part *e)
{
    switch (type) {
    case MATEXA_S:
        return matexa_psexpm(nullptr, a->data, a->desc, e->data, e->desc);
    case MATEXA_D:
        return matexa_pdexpm(nullptr, a->data, a->desc, e->data, e->desc);
    case MATEXA_C:
        return matexa_pcexpm(nullptr, a->data, a->desc, e->data, e->desc);
    default:
        return matexa_pzexpm(nullptr, a->data, a->desc, e->data, e->desc);
    }
}

static void shorthands_need_no_context()
{
    const struct test_grid *grid = &grids[full_grid_count / 2];
    FOR_EACH_TYPE (type) {
        for (int n = 0; n <= 10; n += 10) {
            describe_case("%c, n=%d", type_letter(type), n);
            const struct matrix a = matrix_random(type, n, n, 1);
            const struct part input = scatter(type, a, next_deal(grid, n));
            const struct part output = blank_part(type, a, next_deal(grid, n));
            CHECK_OK(agreed(nullptr, grid, call_shorthand(type, &input, &output)));
            matexa_report report = {.size = sizeof report};
            CHECK_OK(matexa_get_report(nullptr, &report));
            CHECK(n == 0 ? report.products == -1 : report.products >= 4);
            const struct matrix e = gather(output);
            if (n > 0)
                check_exponential(type, a, e, MATEXA_OK);
            check_intact(input, a);
            matrix_free(e);
            matrix_free(a);
        }
    }
}

/* The review of this matrix loads A again, after a result has been computed. */
static void overlap_on_one_rank_keeps_a_for_all()
{
    const int n = 12;
    const struct deal deal = {&grids[full_grid_count / 2], 2, 2, 0, 0, 0};
    const struct matrix a = generate(SKEW, MATEXA_D, n, 1e11);
    struct matrix apart;
    CHECK_OK(distributed_expm(MATEXA_D, 1, a, deal, &deal, &apart));

    const struct part input = scatter(MATEXA_D, a, deal);
    const struct part output = blank_part(MATEXA_D, a, deal);
    const size_t bytes = (size_t)input.rows * (size_t)input.cols * sizeof(double);
    double *shared = allocate_zeros(n * n + 1, sizeof(double));
    memcpy(shared, input.data, bytes);
    double *target = world_rank == 0 ? shared + 1 : output.data;
    CHECK_OK(agreed(ctx, deal.grid, matexa_pdexpm(ctx, shared, input.desc, target, output.desc)));
    memmove(output.data, target, bytes);
    const struct matrix e = gather(output);
    CHECK(matrix_equal(e, apart));
    free(shared);
    free(input.data);
    matrix_free(e);
    matrix_free(apart);
    matrix_free(a);
}

static int products_with(matexa_options options, matexa_type type, struct matrix a, double bound)
{
    struct matrix e;
    const struct matrix want = reference_exponential(a);
    CHECK_OK(matexa_set_options(ctx, &options));
    CHECK_OK(distributed_expm(type, 1, a, next_deal(&grids[0], a.rows), nullptr, &e));
    CHECK_AT_MOST(relative_error(type, e, want), bound);
    matrix_free(want);
    matrix_free(e);
    return last_report().products;
}

static void tolerance_saves_products()
{
    const struct matrix a = generate(GAUSSIAN, MATEXA_D, 20, 4);
    matexa_options options = current_options();
    const int full = products_with(options, MATEXA_D, a, 1e-14);
    options.tolerance = 1e-5;
    CHECK(products_with(options, MATEXA_D, a, 1e-5) < full);
    matrix_free(a);
}

static void hard_single_is_promoted_unless_kept()
{
    const struct matrix a = generate(SKEW, MATEXA_C, 20, 1000);
    matexa_options options = current_options();
    products_with(options, MATEXA_C, a, unit_roundoff(MATEXA_C));
    CHECK(last_report().promoted == 1);
    options.keep_single = 1;
    products_with(options, MATEXA_C, a, 20 * 1000 * unit_roundoff(MATEXA_C));
    CHECK(last_report().promoted == 0);
    matrix_free(a);
}

static void workspace_is_six_shares_and_is_kept()
{
    const int n = 240;
    const struct deal deal = {&grids[full_grid_count / 2], 8, 8, 0, 0, 0};
    const struct matrix a = generate(HERMITIAN, MATEXA_Z, n, 4);
    const size_t share = (size_t)n * n * type_bytes(MATEXA_Z) / (size_t)world_size;
    struct ration ration = {.most_bytes = SIZE_MAX};
    ration_workspace(&ration);
    struct matrix e, again;
    CHECK_OK(distributed_expm(MATEXA_Z, 1, a, deal, &deal, &e));
    CHECK(ration.allocations == 1);
    /* The rest is vectors. */
    CHECK_AT_MOST((double)ration.largest, 6 * (double)share + 200.0 * n + 4096);

    matexa_options options = current_options();
    CHECK_OK(distributed_expm(MATEXA_Z, 1, a, deal, nullptr, &again));
    CHECK(ration.allocations == 1 && matrix_equal(e, again));
    matrix_free(again);

    options.workspace_bytes = ration.largest;
    options.workspace = allocate_zeros((int64_t)ration.largest, 1);
    CHECK_OK(matexa_set_options(ctx, &options));
    CHECK_OK(matexa_release_workspace(ctx));
    CHECK_OK(distributed_expm(MATEXA_Z, 1, a, deal, nullptr, &again));
    CHECK(ration.allocations == 1 && matrix_equal(e, again));
    free(options.workspace);
    matrix_free(again);
    matrix_free(e);
    matrix_free(a);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(any_layout_matches_the_serial_library),
        TEST(one_block_may_hold_everything),
        TEST(shorthands_need_no_context),
        TEST(overlap_on_one_rank_keeps_a_for_all),
        TEST(tolerance_saves_products),
        TEST(hard_single_is_promoted_unless_kept),
        TEST(workspace_is_six_shares_and_is_kept),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
