/* matexa_expm_cond(), against certified condition numbers and closed forms. */
#include <stdlib.h>

#include "tests/family/calls.h"
#include "tests/support/cases.h"
#include "tests/support/families.h"
#include "tests/support/reference.h"

/* Takes the numbers and the statuses through the memory of the backend under test. */
static matexa_status estimate(matexa_type type, double complex t, struct matrix a, double *conds,
                              int32_t *statuses)
{
    const matexa_allocation memory = native_memory();
    const size_t count = (size_t)a.batch;
    const struct buffer input = random_input(a, type, memory);
    double *numbers = memory_allocate(memory, count * sizeof *conds);
    int32_t *codes = statuses ? memory_allocate(memory, count * sizeof *statuses) : nullptr;
    const matexa_status status = matexa_expm_cond(ctx, scalar_of(t), &input.view, numbers, codes);
    memory_copy(memory, conds, numbers, count * sizeof *conds);
    if (statuses)
        memory_copy(memory, statuses, codes, count * sizeof *statuses);
    memory_free(memory, codes);
    memory_free(memory, numbers);
    buffer_free(input);
    return status;
}

/* The references have about three digits. */
static void check_estimate(double got, double want)
{
    CHECK_THAT(got <= 1.02 * want && got >= want / 2, "the estimate is %g, not %g", got, want);
}

static void certified_cases()
{
    int count = 0;
    const struct known_case *cases = known_cases(&count);
    for (int i = 0; i < count; i++) {
        FOR_EACH_TYPE (type) {
            /* Rounding A to single can change an ill-conditioned case. */
            if (!case_fits_type(&cases[i], type) || (is_single(type) && cases[i].cond > 1e5) ||
                case_is_dropped())
                continue;
            describe_case("%s, %c", cases[i].name, type_letter(type));
            double cond = NAN;
            if (CHECK_OK(estimate(type, 1, cases[i].a, &cond, nullptr)))
                check_estimate(cond, cases[i].cond);
        }
    }
}

static double frobenius_norm(struct matrix m)
{
    long double squares = 0;
    for (int64_t i = 0; i < matrix_elements(m); i++)
        squares += powl(cabs(m.values[i]), 2);
    return (double)sqrtl(squares);
}

/* Zeros around a case leave its own derivative, which bounds the condition number from below, and
 * give the iteration many directions that lead nowhere. */
static void cases_among_zeros()
{
    int count = 0;
    const struct known_case *cases = known_cases(&count);
    const int64_t n = sized(96, test_backend == MATEXA_CUDA ? 30 : 72);
    for (int i = 0; i < count; i++) {
        if (cases[i].cond > 1e15 || cases[i].a.rows > n || case_is_dropped())
            continue;
        describe_case("%s", cases[i].name);
        const matexa_type type = case_type(&cases[i], false);
        const struct matrix a = matrix_zeros(n, n, 1), e = case_reference(&cases[i], type);
        const double part = frobenius_norm(e), whole = hypot(part, sqrt((double)(n - e.rows)));
        double cond = NAN;
        matrix_set_block(a, 0, 0, cases[i].a);
        if (CHECK_OK(estimate(type, 1, a, &cond, nullptr)))
            CHECK_AT_MOST(cases[i].cond * (part / whole), 2 * cond);
        matrix_free(e);
        matrix_free(a);
    }
}

static void batches_with_a_factor()
{
    FOR_EACH_TYPE (type) {
        for (int64_t n = 1; n <= 10; n += 3) {
            const int64_t batch = sized(n <= 4 ? 17000 : 30, 5);
            const double complex t = is_complex(type) ? 0.5 - I : -2;
            const struct matrix a = generate_mixed_batch(type, n, batch, 0.01, 10);
            double *conds = allocate_zeros(batch, sizeof *conds);
            describe_case("%c, n=%ld", type_letter(type), (long)n);
            CHECK_OK(estimate(type, t, a, conds, nullptr));
            for (int64_t b = batch - 1; b >= 0; b -= 1 + batch / 12) {
                const struct matrix x = exponent_of((struct request){.t = t, .a = a}, b, 0);
                /* That is an estimate from below too. */
                const double want = condition_number(x);
                CHECK_THAT(fabs(conds[b] - want) <= want / 2, "%g is not near %g", conds[b], want);
                matrix_free(x);
            }
            free(conds);
            matrix_free(a);
        }
    }
}

/* For a normal matrix, cond = |A|_F |exp(A)|_2 / |exp(A)|_F. A lone eigenvalue just above all the
 * others is the hardest to find. */
static void normal_matrices_at_any_shift()
{
    static const double shifts[] = {0, 200, -200, 5000, -5000};
    const int64_t n = sized(150, 20);
    FOR_EACH_TYPE (type) {
        for (int i = 0; i < COUNT(shifts); i++) {
            describe_case("%c, shift %g", type_letter(type), shifts[i]);
            const struct matrix a = matrix_zeros(n, n, 1);
            *at(a, 0, 0) = 1;
            reflect(a, 1);
            for (int64_t j = 0; j < n; j++)
                *at(a, j, j) += shifts[i];
            const double others = (double)(n - 1);
            const double norm = sqrt(others * shifts[i] * shifts[i] + pow(shifts[i] + 1, 2));
            double cond = NAN;
            if (CHECK_OK(estimate(type, 1, a, &cond, nullptr)))
                check_estimate(cond, norm * M_E / sqrt(others + M_E * M_E));
            matrix_free(a);
        }
    }
}

static void each_matrix_has_its_status()
{
    const struct matrix a = matrix_zeros(4, 4, 5), skew = generate(SKEW, MATEXA_D, 4, 0x1p70);
    double conds[5];
    int32_t statuses[5];
    *at(matrix_member(a, 1), 0, 1) = NAN;
    matrix_set_block(matrix_member(a, 2), 0, 0, skew);
    *at(matrix_member(a, 3), 0, 1) = 1e200;
    *at(matrix_member(a, 4), 0, 0) = 1e-3;
    CHECK_STATUS(estimate(MATEXA_D, 1, a, conds, statuses), MATEXA_NONFINITE);
    CHECK(statuses[0] == MATEXA_OK && conds[0] == 0);
    CHECK(statuses[1] == MATEXA_NONFINITE && isnan(conds[1]));
    CHECK(statuses[2] == MATEXA_INACCURATE && isnan(conds[2]));
    CHECK(statuses[3] == MATEXA_OVERFLOW && isinf(conds[3]));
    CHECK(statuses[4] == MATEXA_OK);
    check_estimate(conds[4], 0.5e-3);
    CHECK_STATUS(estimate(MATEXA_D, 0, a, conds, statuses), MATEXA_NONFINITE);
    for (int b = 0; b < 5; b++)
        CHECK(b == 1 ? statuses[b] == MATEXA_NONFINITE && isnan(conds[b])
                     : statuses[b] == MATEXA_OK && conds[b] == 0);
    matrix_free(skew);
    matrix_free(a);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(certified_cases), TEST(cases_among_zeros), TEST(batches_with_a_factor),
        TEST(normal_matrices_at_any_shift), TEST(each_matrix_has_its_status)};
    return run_tests(argc, argv, tests, COUNT(tests));
}
