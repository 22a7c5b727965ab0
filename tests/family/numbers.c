/* The family on matrices of one element, which have closed forms and a route of their own. */
#include <stdlib.h>

#include "tests/family/calls.h"
#include "tests/support/companions.h"

enum {
    BATCH = 300 /* More than a kernel's block. */
};

static struct matrix numbers(matexa_type type, double least, double most)
{
    const struct matrix a = matrix_random(type, 1, 1, BATCH);
    for (int64_t b = 0; b < BATCH; b++) {
        const double modulus = exp(random_uniform(log(least), log(most)));
        a.values[b] = round_to(type, a.values[b] / cabs(a.values[b]) * modulus);
    }
    return a;
}

/* The series where its terms fall, and otherwise the exponential less its first terms. */
static long double complex true_phi(int k, long double complex x)
{
    long double complex sum = 0, term = 1 / tgammal(k + 1);
    if (cabsl(x) < k + 1) {
        for (int j = 1; j < 200; j++) {
            sum += term;
            term *= x / (j + k);
        }
        return sum;
    }
    sum = cexpl(x);
    for (int j = 0; j < k; j++)
        sum = (sum - 1 / tgammal(j + 1)) / x;
    return sum;
}

static void phi_of_every_order_and_size()
{
    for (int p = 1; p <= 32; p += p < 5 ? 1 : 9) {
        FOR_EACH_TYPE (type) {
            const struct matrix a = numbers(type, 0.01, 80);
            for (int k = 0; k <= p; k++)
                a.values[k] = -k; /* Where the method changes direction. */
            const struct outcome outcome = phi_functions(type, p, 1, a);
            CHECK_OK(outcome.status);
            for (int64_t i = 0; i < outcome.e.batch; i++) {
                const int k = (int)(i % (p + 1));
                const double complex x = a.values[i / (p + 1)];
                describe_case("%c, p=%d, k=%d, x=%g%+gi", type_letter(type), p, k, creal(x),
                              cimag(x));
                /* The function of the real part bounds the modulus, and has no zeros. Each of
                 * up to k steps from the exponential divides by x. */
                CHECK_AT_MOST((double)cabsl(outcome.e.values[i] - true_phi(k, x)),
                              (8 + 3 * k) * unit_roundoff(type) *
                                      (double)creall(true_phi(k, creal(x))) +
                                  smallest_normal(type));
            }
            outcome_free(outcome);
            matrix_free(a);
        }
    }
}

static void derivatives_at_any_scale()
{
    for (int round = 0; round < 16; round++) {
        const matexa_type type = (matexa_type)(round % 4);
        const bool adjoint = round / 4 % 2;
        const double range = is_single(type) ? 1e12 : 1e60;
        const double complex t = is_complex(type) ? 0.5 * I : -2;
        const int64_t count = round < 8 ? 1 : 3;
        const struct matrix a = numbers(type, 0.01, 20), d = numbers(type, 1 / range, range);
        const struct matrix first = {1, 1, BATCH / count, a.values};
        const struct outcome outcome = differentiate(
            type, adjoint ? MATEXA_ADJOINT : MATEXA_FORWARD, t, first, d, count, nullptr);
        CHECK_OK(outcome.status);
        for (int64_t i = 0; i < BATCH; i++) {
            const double complex x = t * a.values[i / count];
            const long double complex slope = t * cexpl(x);
            const long double complex want = (adjoint ? conjl(slope) : slope) * d.values[i];
            describe_case("%c, round %d, number %ld", type_letter(type), round, (long)i);
            CHECK_AT_MOST((double)cabsl(outcome.e.values[i] / want - 1),
                          16 * unit_roundoff(type) * fmax(1, cabs(x)));
        }
        outcome_free(outcome);
        matrix_free(d);
        matrix_free(a);
    }
}

static void failures_stay_with_their_number()
{
    FOR_EACH_TYPE (type) {
        describe_case("%c", type_letter(type));
        const struct matrix a = numbers(type, 0.1, 2), d = numbers(type, 0.1, 2);
        a.values[3] = NAN;
        a.values[5] = 1000;
        d.values[7] = INFINITY;
        a.values[270] = is_single(type) ? 86 : 699;
        d.values[270] = 1e6;
        const struct outcome outcome = differentiate(type, MATEXA_FORWARD, 1, a, d, 1, nullptr);
        for (int64_t b = 0; b < BATCH; b++) {
            const matexa_status want = b == 3 || b == 7     ? MATEXA_NONFINITE
                                       : b == 5 || b == 270 ? MATEXA_OVERFLOW
                                                            : MATEXA_OK;
            if (CHECK_STATUS((matexa_status)outcome.statuses[b], want) && want == MATEXA_OK)
                CHECK_AT_MOST(cabs(outcome.e.values[b] / (cexp(a.values[b]) * d.values[b]) - 1),
                              16 * unit_roundoff(type));
        }
        outcome_free(outcome);
        matrix_free(d);
        matrix_free(a);
    }
}

static void many_times_with_some_out_of_range()
{
    FOR_EACH_TYPE (type) {
        describe_case("%c", type_letter(type));
        const struct matrix a = numbers(type, 0.1, 2);
        double *times = random_times(7, 0, 1);
        a.values[40] = -900;
        times[2] = 1;
        const struct request request = {type, 1, 7, times, a, {}};
        const struct outcome outcome = many_times(request);
        CHECK_OK(outcome.status);
        for (int64_t i = 0; i < outcome.e.batch; i++) {
            const double complex x = times[i % 7] * a.values[i / 7];
            CHECK_AT_MOST(cabs(outcome.e.values[i] - cexp(x)),
                          8 * unit_roundoff(type) * fmax(1, cabs(x)) * exp(creal(x)) +
                              smallest_normal(type));
        }
        outcome_free(outcome);
        free(times);
        matrix_free(a);
    }
}

static void the_condition_is_the_exponents_modulus()
{
    const double x[] = {0, -3, 1e5, -1e300, 1e308, NAN};
    const matexa_view a = matexa_batch(MATEXA_D, x, 1, 1, COUNT(x));
    double conds[COUNT(x)];
    int32_t statuses[COUNT(x)];
    CHECK_STATUS(matexa_expm_cond(ctx, matexa_real(2), &a, conds, statuses), MATEXA_OVERFLOW);
    for (int b = 0; b < 4; b++) {
        CHECK_OK((matexa_status)statuses[b]);
        CHECK_AT_MOST(fabs(conds[b] - fabs(2 * x[b])), 8 * unit_roundoff(MATEXA_D) * fabs(x[b]));
    }
    CHECK(statuses[4] == MATEXA_OVERFLOW && isinf(conds[4]));
    CHECK(statuses[5] == MATEXA_NONFINITE && isnan(conds[5]));
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(phi_of_every_order_and_size),
        TEST(derivatives_at_any_scale),
        TEST(failures_stay_with_their_number),
        TEST(many_times_with_some_out_of_range),
        TEST(the_condition_is_the_exponents_modulus),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
