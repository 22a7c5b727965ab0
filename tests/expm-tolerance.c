/* A tolerance saves products, and is kept. */
#include "tests/support/exponential.h"
#include "tests/support/families.h"
#include "tests/support/reference.h"

#include <string.h>

static matexa_status set_tolerance(double tolerance)
{
    matexa_options options = current_options();
    options.tolerance = tolerance;
    return matexa_set_options(ctx, &options);
}

/* exp([0 x; x 0]) has both eigenvalues at the measure, which is the worst case. */
static void the_worst_case_keeps_the_tolerance()
{
    for (int digits = 1; digits <= 13; digits++) {
        const double tolerance = pow(10, -digits);
        const struct matrix a = matrix_zeros(2, 2, sized(4000, 200));
        for (int64_t b = 0; b < a.batch; b++)
            a.values[4 * b + 1] = a.values[4 * b + 2] = -pow(10, random_uniform(b % 2 ? -8 : 0, 2));
        CHECK_OK(set_tolerance(tolerance));
        const struct matrix e = exponential(MATEXA_D, 1, a);
        for (int64_t b = 0; b < a.batch; b++) {
            const double x = creal(a.values[4 * b + 1]);
            const double error =
                cabs(e.values[4 * b] - cosh(x)) + cabs(e.values[4 * b + 1] - sinh(x));
            describe_case("tolerance %g, x=%.17g", tolerance, x);
            CHECK_AT_MOST(error * exp(x), tolerance + 20 * unit_roundoff(MATEXA_D) * fmax(1, -x));
        }
        matrix_free(e);
        matrix_free(a);
    }
}

static void families_keep_the_tolerance_with_no_more_products()
{
    for (int round = 0; round < sized(600, 40); round++) {
        const matexa_type type = (matexa_type)(round % 4);
        const enum family family = (enum family)random_between(0, FAMILY_COUNT - 1);
        const int64_t n = random_between(2, round % 100 == 1 ? 80 : 14);
        const double norm = pow(10, random_uniform(-4, 1.6));
        const double tolerance = pow(10, random_uniform(is_single(type) ? -4 : -11, -2));
        describe_case("%s, %c, n=%ld, norm %.3g, tolerance %.3g", family_name(family),
                      type_letter(type), (long)n, norm, tolerance);
        const struct matrix a = generate(family, type, n, norm), want = reference_exponential(a);
        CHECK_OK(set_tolerance(0));
        const struct matrix full = exponential(type, 1, a);
        const int products = last_report().products;
        CHECK_OK(set_tolerance(tolerance));
        const struct matrix loose = exponential(type, 1, a);
        CHECK(last_report().products <= products);
        const double excess = relative_error(type, loose, want) - tolerance;
        check_error(type, a, excess, 20);
        matrix_free(a);
        matrix_free(want);
        matrix_free(full);
        matrix_free(loose);
    }
}

static void gaussian_matrices_save_a_product()
{
    static const int64_t sizes[] = {4, 8, 16, 32, 64, 256};
    for (int i = 0; i < sized(COUNT(sizes), 3); i++) {
        describe_case("n=%ld", (long)sizes[i]);
        const struct matrix a = generate(GAUSSIAN, MATEXA_D, sizes[i], 4);
        CHECK_OK(set_tolerance(0));
        matrix_free(exponential(MATEXA_D, 1, a));
        const int products = last_report().products;
        CHECK_OK(set_tolerance(1e-8));
        matrix_free(exponential(MATEXA_D, 1, a));
        CHECK(last_report().products < products);
        matrix_free(a);
    }
}

static void bad_tolerances_are_refused()
{
    const double bad[] = {-1e-8, 1, INFINITY, NAN};
    for (int i = 0; i < COUNT(bad); i++) {
        CHECK_STATUS(set_tolerance(bad[i]), MATEXA_EINVAL);
        CHECK(strstr(matexa_last_error(ctx), "options.tolerance"));
    }
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(the_worst_case_keeps_the_tolerance),
        TEST(families_keep_the_tolerance_with_no_more_products),
        TEST(gaussian_matrices_save_a_product),
        TEST(bad_tolerances_are_refused),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
