/* The distributed exp(tA) B, on both of its routes. */
#include <stdlib.h>
#include <string.h>

#include "tests/mpi/world.h"
#include "tests/support/cases.h"
#include "tests/support/exponential.h"
#include "tests/support/families.h"

enum {
    /* With a few columns and a modest norm, steps cost less than the exponential from here on. */
    STEPPING_ORDER = 280
};

static const char STEPS[] = "Taylor steps on ScaLAPACK";
static const char PRODUCT[] = "exponential and product on ScaLAPACK";

static struct matrix product_of(struct matrix a, struct matrix b)
{
    const struct matrix c = matrix_zeros(a.rows, b.cols, 1);
    for (int64_t j = 0; j < b.cols; j++) {
        for (int64_t i = 0; i < a.rows; i++) {
            long double complex sum = 0;
            for (int64_t k = 0; k < a.cols; k++)
                sum += (long double complex) * at(a, i, k) * *at(b, k, j);
            *at(c, i, j) = (double complex)sum;
        }
    }
    return c;
}

static matexa_status call_typed(double complex t, const struct part *a, const struct part *b,
                                const struct part *x)
{
    const float complex single = (float complex)t;
    switch (a->type) {
    case MATEXA_S:
        return matexa_psexpm_multiply(ctx, crealf(single), a->data, a->desc, b->data, b->desc,
                                      x->data, x->desc);
    case MATEXA_D:
        return matexa_pdexpm_multiply(ctx, creal(t), a->data, a->desc, b->data, b->desc, x->data,
                                      x->desc);
    case MATEXA_C:
        return matexa_pcexpm_multiply(ctx, &single, a->data, a->desc, b->data, b->desc, x->data,
                                      x->desc);
    default:
        return matexa_pzexpm_multiply(ctx, &t, a->data, a->desc, b->data, b->desc, x->data,
                                      x->desc);
    }
}

/* Each call takes another grid and other layouts, and every third replaces B. */
static matexa_status act(matexa_type type, double complex t, struct matrix a, struct matrix b,
                         const char *route, struct matrix *x)
{
    static int turn;
    const struct test_grid *grid = &grids[++turn % grid_count];
    const bool in_place = turn / grid_count % 3 == 0;
    const struct part of_a = scatter(type, a, next_deal(grid, a.rows));
    const struct part of_b = scatter(type, b, next_deal(grid, b.rows));
    const struct part of_x = in_place ? of_b : blank_part(type, b, next_deal(grid, b.rows));
    const matexa_status status = agreed(ctx, grid, call_typed(t, &of_a, &of_b, &of_x));
    if (route && grid->context != OUTSIDE_GRID)
        CHECK_THAT(strcmp(last_report().route, route) == 0, "the route is not '%s'", route);
    check_intact(of_a, a);
    if (!in_place)
        check_intact(of_b, b);
    *x = gather(of_x);
    return status;
}

/* For a nearly normal A, whose exponential's cond is about the norm of tA. Frees A. */
static void check_against_serial(matexa_type type, double complex t, struct matrix a, double norm,
                                 int64_t cols, const char *route)
{
    const struct matrix b = matrix_random(type, a.rows, cols, 1);
    const struct matrix e = exponential(is_complex(type) ? MATEXA_Z : MATEXA_D, t, a);
    const struct matrix want = product_of(e, b);
    struct matrix x;
    CHECK_OK(act(type, t, a, b, route, &x));
    CHECK_AT_MOST(relative_error(type, x, want), 20 * unit_roundoff(type) * fmax(1, norm));
    matrix_free(x);
    matrix_free(want);
    matrix_free(e);
    matrix_free(b);
    matrix_free(a);
}

static void few_columns_take_steps()
{
    static const enum family families[] = {GAUSSIAN, DECAYING, SKEW, HERMITIAN};
    for (int g = 0; g < grid_count; g++) {
        FOR_EACH_TYPE (type) {
            const enum family family = families[(g + type) % COUNT(families)];
            const int64_t cols = 1 + (g + type) % 3;
            describe_case("%s, %c, %ld columns", family_name(family), type_letter(type),
                          (long)cols);
            poison_workspace();
            check_against_serial(type, is_complex(type) ? -0.5 * I : -0.5,
                                 generate(family, type, STEPPING_ORDER, 4), 2, cols, STEPS);
        }
    }
}

static void many_columns_or_a_large_norm_take_the_exponential()
{
    for (int g = 0; g < grid_count; g++) {
        FOR_EACH_TYPE (type) {
            const int64_t n = random_between(1, 40), cols = random_between(1, 60);
            describe_case("%c, n=%ld, %ld columns", type_letter(type), (long)n, (long)cols);
            poison_workspace();
            check_against_serial(type, 2, generate(GAUSSIAN, type, n, 2), 4, cols, PRODUCT);
        }
    }
    describe_case("a large norm");
    check_against_serial(MATEXA_S, 1, generate(SKEW, MATEXA_S, STEPPING_ORDER, 500), 1, 2, PRODUCT);
}

/* The large column does not move, so alone it would end the series at once. */
static void small_column_keeps_its_digits()
{
    const int n = STEPPING_ORDER;
    const struct matrix a = matrix_zeros(n, n, 1), b = matrix_zeros(n, 3, 1);
    *at(a, n - 1, 1) = 2;
    *at(a, 1, n - 1) = -2;
    *at(b, 0, 0) = 1e100;
    *at(b, 1, 2) = 1e-100;
    struct matrix x;
    CHECK_OK(act(MATEXA_D, 1, a, b, STEPS, &x));
    CHECK_AT_MOST(cabs(*at(x, 0, 0) / 1e100 - 1), 40 * unit_roundoff(MATEXA_D));
    CHECK_AT_MOST(cabs(*at(x, n - 1, 2) / 1e-100 - sin(2)), 40 * unit_roundoff(MATEXA_D));
    CHECK(*at(x, 1, 1) == 0);
    matrix_free(x);
    matrix_free(b);
    matrix_free(a);
}

static void shared_cases_times_the_identity()
{
    int count = 0;
    const struct known_case *cases = known_cases(&count);
    for (int i = 0; i < count; i++) {
        const matexa_type type = case_type(&cases[i], i % 2);
        if (!case_fits_type(&cases[i], type) || case_is_dropped())
            continue;
        describe_case("%s, %c", cases[i].name, type_letter(type));
        const struct matrix identity = matrix_identity(cases[i].a.rows);
        const struct matrix want = case_reference(&cases[i], type);
        struct matrix x;
        CHECK_OK(act(type, 1, cases[i].a, identity, PRODUCT, &x));
        CHECK_AT_MOST(relative_error(type, x, want), case_bound(&cases[i], type));
        matrix_free(x);
        matrix_free(want);
        matrix_free(identity);
    }
}

/* A is a rotation's generator plus growth times I, so X is e^growth size (cos 1, sin 1, 0, ...). */
static matexa_status rotate(int64_t n, double growth, double size)
{
    describe_case("n=%ld, growth %g, size %g", (long)n, growth, size);
    const struct matrix a = matrix_identity(n), b = matrix_zeros(n, 1, 1);
    matrix_scale(MATEXA_D, a, growth);
    *at(a, 1, 0) = 1;
    *at(a, 0, 1) = -1;
    *at(b, 0, 0) = size;
    struct matrix x;
    const matexa_status status = act(MATEXA_D, 1, a, b, nullptr, &x);
    const long double length = expl(growth) * size;
    *at(b, 0, 0) = (double)(length * cosl(1));
    *at(b, 1, 0) = (double)(length * sinl(1));
    if (status == MATEXA_OK)
        CHECK_AT_MOST(relative_error(MATEXA_D, x, b), 20 * unit_roundoff(MATEXA_D) * fabs(growth));
    else
        CHECK(status == MATEXA_OVERFLOW ? !matrix_is_finite(x) : matrix_is_all_nan(x));
    matrix_free(x);
    matrix_free(b);
    matrix_free(a);
    return status;
}

static void only_the_result_must_be_in_range()
{
    for (int64_t n = 5; n <= STEPPING_ORDER; n += STEPPING_ORDER - 5) {
        CHECK_OK(rotate(n, 800, 1e-200));
        CHECK_OK(rotate(n, -800, 1e200));
        CHECK_OK(rotate(n, 5000, 0));
        CHECK_STATUS(rotate(n, 100, 1e300), MATEXA_OVERFLOW);
        CHECK_STATUS(rotate(n, NAN, 0), MATEXA_NONFINITE);
        CHECK_STATUS(rotate(n, 1, INFINITY), MATEXA_NONFINITE);
    }
    CHECK_STATUS(rotate(5, 5000, 1), MATEXA_OVERFLOW);
}

static void steps_stand_in_where_one_rank_lacks_memory()
{
    const int n = 60;
    const struct deal deal = {&grids[full_grid_count / 2], 5, 5, 0, 0, 0};
    const struct matrix a = generate(SKEW, MATEXA_D, n, 20), b = matrix_random(MATEXA_D, n, 1, 1);
    const struct matrix e = exponential(MATEXA_D, 1, a), want = product_of(e, b);
    const struct part of_a = scatter(MATEXA_D, a, deal), of_b = scatter(MATEXA_D, b, deal);
    const struct part of_x = blank_part(MATEXA_D, b, deal);
    struct ration ration = {.most_bytes = world_rank == 0 ? 8192 : SIZE_MAX};
    ration_workspace(&ration);
    CHECK_OK(agreed(ctx, deal.grid, call_typed(1, &of_a, &of_b, &of_x)));
    CHECK(strcmp(last_report().route, STEPS) == 0 && last_report().fallback);

    matexa_options options = current_options();
    options.max_applications = 10;
    CHECK_OK(matexa_set_options(ctx, &options));
    CHECK_STATUS(agreed(ctx, deal.grid, call_typed(1, &of_a, &of_b, &of_b)), MATEXA_ENOMEM);
    CHECK(strstr(matexa_last_error(ctx), "no room"));

    const struct matrix x = gather(of_x);
    CHECK_AT_MOST(relative_error(MATEXA_D, x, want), 20 * unit_roundoff(MATEXA_D) * 20);
    poison_workspace();
    check_intact(of_a, a);
    check_intact(of_b, b);
    matrix_free(x);
    matrix_free(want);
    matrix_free(e);
    matrix_free(b);
    matrix_free(a);
}

static void shapes_must_fit()
{
    const struct test_grid *grid = &grids[0];
    const struct matrix square = matrix_zeros(6, 6, 1), thin = matrix_zeros(6, 2, 1);
    const struct matrix wide = matrix_zeros(2, 6, 1), empty = matrix_zeros(6, 0, 1);
    const struct matrix shapes[] = {square, thin, wide, empty};
    struct part parts[COUNT(shapes)];
    for (int i = 0; i < COUNT(shapes); i++)
        parts[i] = blank_part(MATEXA_Z, shapes[i], next_deal(grid, 6));

    CHECK_OK(agreed(ctx, grid, call_typed(1, &parts[0], &parts[3], &parts[3])));
    CHECK_STATUS(agreed(ctx, grid, call_typed(1, &parts[0], &parts[2], &parts[2])), MATEXA_EINVAL);
    CHECK(strstr(matexa_last_error(ctx), "b is 2 by 6, but must be 6 by 6"));
    CHECK_STATUS(agreed(ctx, grid, call_typed(1, &parts[0], &parts[0], &parts[1])), MATEXA_EINVAL);
    CHECK(strstr(matexa_last_error(ctx), "x is 6 by 2, but must be 6 by 6"));
    const double complex one = 1;
    const struct part *a = &parts[0], *b = &parts[1];
    CHECK_STATUS(agreed(ctx, grid,
                        matexa_pzexpm_multiply(ctx, world_rank ? &one : nullptr, a->data, a->desc,
                                               b->data, b->desc, b->data, b->desc)),
                 MATEXA_EINVAL);
    for (int i = 0; i < COUNT(shapes); i++) {
        check_blank(parts[i]);
        matrix_free(shapes[i]);
    }
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(few_columns_take_steps),
        TEST(many_columns_or_a_large_norm_take_the_exponential),
        TEST(small_column_keeps_its_digits),
        TEST(shared_cases_times_the_identity),
        TEST(only_the_result_must_be_in_range),
        TEST(steps_stand_in_where_one_rank_lacks_memory),
        TEST(shapes_must_fit),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
