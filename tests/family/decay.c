/* Matrices whose eigenvalues all lie near one number, which sweeps across the rule's thresholds.
 * With no slow mode to outweigh them, any cancellation in the polynomial shows. */
#include "tests/support/companions.h"

enum {
    STEPS = 160
};

/* Above and below the diagonal, in the leading block of order 2. */
static const double couplings[][2] = {{0, 0}, {0x1p-7, 0}, {0x1p-7, 0x1p-7}};

static struct matrix exact_exponential(int64_t n, double complex x, const double *coupling)
{
    const struct matrix e = matrix_identity(n);
    const double root = sqrt(coupling[0] * coupling[1]), ratio = root > 0 ? sinh(root) / root : 1;
    *at(e, 0, 0) = *at(e, 1, 1) = cosh(root);
    *at(e, 0, 1) = ratio * coupling[0];
    *at(e, 1, 0) = ratio * coupling[1];
    matrix_scale(MATEXA_Z, e, cexp(x));
    return e;
}

/* The derivative in the direction I is the exponential itself. */
static void sweep(matexa_type type, int64_t n, double complex direction, const double *coupling)
{
    const struct matrix a = matrix_zeros(n, n, STEPS), identity = matrix_identity(n);
    for (int64_t b = 0; b < STEPS; b++) {
        const struct matrix member = matrix_member(a, b);
        for (int64_t i = 0; i < n; i++)
            *at(member, i, i) = round_to(type, direction * exp2((double)b / 26 - 1));
        *at(member, 0, 1) = coupling[0];
        *at(member, 1, 0) = coupling[1];
    }
    const struct outcome outcomes[] = {
        exponentiate(type, 1, a), differentiate(type, MATEXA_FORWARD, 1, a, identity, 1, nullptr),
        phi_functions(type, 1, 1, a), phi_functions(type, 5, 1, a)};
    for (int call = 0; call < COUNT(outcomes); call++) {
        CHECK_OK(outcomes[call].status);
        const int64_t each = outcomes[call].e.batch / STEPS;
        for (int64_t b = 0; b < STEPS; b++) {
            const double complex x = *at(matrix_member(a, b), 0, 0);
            describe_case("%c, n=%ld, call %d, x=%g%+gi, couplings %g and %g", type_letter(type),
                          (long)n, call, creal(x), cimag(x), coupling[0], coupling[1]);
            const struct matrix want = exact_exponential(n, x, coupling);
            CHECK_AT_MOST(relative_error(type, matrix_member(outcomes[call].e, b * each), want),
                          25 * unit_roundoff(type) * fmax(1, cabs(x)));
            matrix_free(want);
        }
        outcome_free(outcomes[call]);
    }
    matrix_free(identity);
    matrix_free(a);
}

static void clustered_eigenvalues_keep_their_digits()
{
    const double complex directions[] = {-1, I, -0.8 + 0.6 * I, -0.45 - 0.9 * I};
    FOR_EACH_TYPE (type)
        for (int d = 0; d < (is_complex(type) ? COUNT(directions) : 1); d++)
            for (int c = 0; c < COUNT(couplings); c++)
                for (int64_t n = 2; n <= sized(13, 2); n += 11)
                    sweep(type, n, directions[d], couplings[c]);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {TEST(clustered_eigenvalues_keep_their_digits)};
    return run_tests(argc, argv, tests, COUNT(tests));
}
