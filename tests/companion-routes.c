/* Derivatives and phi functions at sizes that no fused kernel covers, on each route of products. */
#include "tests/support/cases.h"
#include "tests/support/companions.h"
#include "tests/support/families.h"

#include <string.h>

enum {
    UNFUSED = 67,
    EIGENVALUES = 13
};

/* Replaces M by S M / S, where S is a reflection with rows of two sizes. */
static void make_similar(struct matrix m)
{
    reflect(m, 1);
    for (int64_t j = 0; j < m.cols; j++)
        for (int64_t i = 0; i < m.rows; i++)
            *at(m, i, j) *= ldexp(1, (int)(i % 2 - j % 2));
}

static double complex scalar_phi(int k, double complex x)
{
    long double complex term = 1 / tgammal(k + 1), sum = 0;
    for (int j = 1; j < 80; j++) {
        sum += term;
        term *= x / (long double)(j + k);
    }
    return (double complex)sum;
}

struct spectrum {
    matexa_type type;
    int64_t n;
    double complex t, values[EIGENVALUES];
};

static struct spectrum random_spectrum(matexa_type type, int64_t n, double radius)
{
    struct spectrum spectrum = {type, n, is_complex(type) ? 0.5 - 0.75 * I : -0.75, {}};
    for (int i = 0; i < EIGENVALUES; i++)
        spectrum.values[i] =
            radius * round_to(type, random_uniform(-1, 1) + I * random_uniform(-1, 1));
    return spectrum;
}

/* The matrix with this spectrum if k is -1, and otherwise phi_k of t times it. */
static struct matrix function_of(const struct spectrum *spectrum, int k)
{
    const struct matrix m = matrix_zeros(spectrum->n, spectrum->n, 1);
    for (int64_t i = 0; i < m.rows; i++) {
        const double complex value = spectrum->values[i % EIGENVALUES];
        *at(m, i, i) = k < 0 ? value : scalar_phi(k, spectrum->t * value);
    }
    make_similar(m);
    return m;
}

/* Takes a direction in the basis of eigenvectors, where the derivative is its product with the
 * divided differences of exp. Returns the derivative, and moves the direction to the usual basis.
 */
static struct matrix derivative_along(const struct spectrum *spectrum, struct matrix d)
{
    double complex differences[EIGENVALUES][EIGENVALUES];
    const double complex t = spectrum->t, *values = spectrum->values;
    for (int i = 0; i < EIGENVALUES; i++)
        for (int j = 0; j < EIGENVALUES; j++)
            differences[i][j] =
                t * cexp(t * values[j]) * scalar_phi(1, t * (values[i] - values[j]));
    const struct matrix l = matrix_clone(d);
    for (int64_t j = 0; j < d.cols; j++)
        for (int64_t i = 0; i < d.rows; i++)
            *at(l, i, j) *= differences[i % EIGENVALUES][j % EIGENVALUES];
    make_similar(l);
    make_similar(d);
    return l;
}

static void check_close(matexa_type type, struct matrix got, struct matrix want)
{
    CHECK_AT_MOST(relative_error(type, got, want), 50 * unit_roundoff(type) * 4);
    matrix_free(want);
}

static void check_derivatives(const struct spectrum *spectrum, matexa_derivative kind,
                              int64_t count, int exponent)
{
    const matexa_type type = spectrum->type;
    const bool adjoint = kind == MATEXA_ADJOINT;
    const struct matrix a = function_of(spectrum, -1), a_adjoint = matrix_transpose(a, true);
    const struct matrix d = matrix_random(type, a.rows, a.rows, count), want = matrix_clone(d);
    matrix_scale(type, d, ldexp(1, exponent));
    for (int64_t j = 0; j < count; j++) {
        const struct matrix l = derivative_along(spectrum, matrix_member(d, j));
        matrix_set_block(matrix_member(want, j), 0, 0, l);
        matrix_free(l);
    }
    struct matrix e;
    const struct outcome outcome =
        differentiate(type, kind, adjoint ? conj(spectrum->t) : spectrum->t,
                      adjoint ? a_adjoint : a, d, count, adjoint ? nullptr : &e);
    CHECK_OK(outcome.status);
    CHECK(test_backend != MATEXA_CUDA || strstr(last_report().route, "large"));
    check_close(type, outcome.e, want);
    if (!adjoint) {
        check_close(type, e, function_of(spectrum, 0));
        matrix_free(e);
    }
    outcome_free(outcome);
    matrix_free(d);
    matrix_free(a_adjoint);
    matrix_free(a);
}

static void check_phi(const struct spectrum *spectrum, int p)
{
    const struct matrix a = function_of(spectrum, -1);
    const struct outcome outcome = phi_functions(spectrum->type, p, spectrum->t, a);
    CHECK_OK(outcome.status);
    for (int k = 0; k <= p; k++)
        check_close(spectrum->type, matrix_member(outcome.e, k), function_of(spectrum, k));
    outcome_free(outcome);
    matrix_free(a);
}

static void use_ordinary_products(bool ordinary)
{
    matexa_options options = current_options();
    options.ordinary_products = ordinary;
    CHECK_OK(matexa_set_options(ctx, &options));
}

/* The radii reach every scheme, and the directions range from tiny to huge. */
static void every_scheme_matches_closed_forms()
{
    static const double radii[] = {1e-10, 2e-5, 3e-3, 0.1, 0.6, 4};
    for (int round = 0; round < 8 * COUNT(radii); round++) {
        const matexa_type type = (matexa_type)(round % 4);
        const struct spectrum spectrum =
            random_spectrum(type, UNFUSED + round % 5, radii[round / 8]);
        const int exponent = (int)random_between(-1, 1) * (is_single(type) ? 100 : 900);
        const int64_t count = round % 7 == 3 ? sized(9, 2) : 1;
        if (case_is_dropped())
            continue;
        describe_case("%c, round %d, 2^%d", type_letter(type), round, exponent);
        use_ordinary_products(round / 4 % 2);
        check_derivatives(&spectrum, (matexa_derivative)(random_bits() % 2), count, exponent);
        check_phi(&spectrum, (int)random_between(1, 5));
    }
}

/* On a GPU, this size takes split products, three real products and cuBLAS. */
static void faster_products_match_closed_forms()
{
    const int64_t n = sized(test_backend == MATEXA_CUDA ? 1061 : 197, 131);
    for (int round = 0; round < 8; round++) {
        const struct spectrum spectrum = random_spectrum((matexa_type)(round % 4), n, 3);
        if (case_is_dropped())
            continue;
        describe_case("%c, round %d", type_letter(spectrum.type), round);
        use_ordinary_products(round / 4);
        check_derivatives(&spectrum, (matexa_derivative)(round / 2 % 2), 1 + round % 2, 0);
        check_phi(&spectrum, 1 + round % 3);
    }
}

/* One direction takes 11 matrices, and three at once take 24. */
static void directions_take_turns_in_a_small_workspace()
{
    const struct spectrum spectrum = random_spectrum(MATEXA_D, UNFUSED, 1);
    matexa_options options = current_options();
    options.workspace_bytes = 16 * sizeof(double) * UNFUSED * UNFUSED;
    options.workspace = memory_allocate(native_memory(), options.workspace_bytes);
    CHECK_OK(matexa_set_options(ctx, &options));
    check_derivatives(&spectrum, MATEXA_ADJOINT, 3, 0);
    CHECK(last_report().fallback && strstr(last_report().fallback, "direction"));
    memory_free(native_memory(), options.workspace);
}

static struct matrix padded(struct matrix block)
{
    const struct matrix whole = matrix_zeros(UNFUSED, UNFUSED, 1);
    matrix_set_block(whole, 0, 0, block);
    return whole;
}

static void check_corner(matexa_type type, struct matrix block, int64_t n, struct matrix got,
                         matexa_status status)
{
    const struct matrix corner = matrix_block(got, 0, 0, n, n);
    check_blocks(type, block, 1, corner, status);
    matrix_free(corner);
}

static void known_cases_as_blocks()
{
    int count = 0;
    const struct known_case *cases = known_cases(&count);
    for (const struct known_case *known = cases; known < cases + count; known++) {
        const matexa_type type = case_type(known, random_bits() % 2);
        const int64_t n = known->a.rows;
        /* Past this condition the reference itself has no digit. */
        if (n > 16 || !case_fits_type(known, type) || !(known->cond < 1e17) || case_is_dropped())
            continue;
        describe_case("%s, %c", known->name, type_letter(type));
        const struct matrix a = matrix_clone(known->a), d = matrix_random(type, n, n, 1);
        matrix_scale(type, a, 1);
        matrix_scale(type, d, 1.0 / (double)n);
        const struct matrix whole = padded(a), direction = padded(d);
        const struct outcome l =
            differentiate(type, MATEXA_FORWARD, 1, whole, direction, 1, nullptr);
        const struct outcome phi = phi_functions(type, 1, 1, whole);
        check_corner(type, derivative_block(a, d), n, l.e, l.status);
        check_corner(type, phi_block(a, 1), n, matrix_member(phi.e, 1), phi.status);
        outcome_free(l);
        outcome_free(phi);
        const struct matrix all[] = {a, d, whole, direction};
        for (int i = 0; i < COUNT(all); i++)
            matrix_free(all[i]);
    }
}

/* Each matrix is a multiple of I with one more entry, and each direction a multiple of I. */
static void each_matrix_has_its_own_status()
{
    static const struct {
        double diagonal, direction;
        matexa_status status;
    } matrices[] = {
        {1, 1, MATEXA_OK},         {1, INFINITY, MATEXA_NONFINITE}, {NAN, 1, MATEXA_NONFINITE},
        {800, 1, MATEXA_OVERFLOW}, {30, 1e300, MATEXA_OVERFLOW},    {-700, 1e300, MATEXA_OK},
        {700, 1.5e4, MATEXA_OK}};
    const struct matrix a = matrix_zeros(UNFUSED, UNFUSED, COUNT(matrices)), d = matrix_clone(a);
    for (int b = 0; b < COUNT(matrices); b++) {
        *at(matrix_member(a, b), 0, 1) = 1;
        for (int64_t i = 0; i < UNFUSED; i++) {
            *at(matrix_member(a, b), i, i) = matrices[b].diagonal;
            *at(matrix_member(d, b), i, i) = matrices[b].direction;
        }
    }
    const struct outcome outcome = differentiate(MATEXA_D, MATEXA_FORWARD, 1, a, d, 1, nullptr);
    CHECK_STATUS(outcome.status, MATEXA_NONFINITE);
    CHECK(strstr(matexa_last_error(ctx), "Matrix 1 of argument a has a direction in d"));
    for (int b = 0; b < COUNT(matrices); b++) {
        describe_case("matrix %d", b);
        const struct matrix l = matrix_member(outcome.e, b);
        const double want = exp(matrices[b].diagonal) * matrices[b].direction;
        CHECK_STATUS((matexa_status)outcome.statuses[b], matrices[b].status);
        CHECK(matrix_is_finite(l) == !matrices[b].status);
        CHECK(matrices[b].status != MATEXA_NONFINITE || matrix_is_all_nan(l));
        for (int64_t col = 0; col < 2 && !matrices[b].status; col++)
            CHECK_AT_MOST(cabs(*at(l, 0, col) / want - 1),
                          50 * unit_roundoff(MATEXA_D) * fabs(matrices[b].diagonal));
    }
    outcome_free(outcome);
    matrix_free(a);
    matrix_free(d);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(every_scheme_matches_closed_forms), TEST(faster_products_match_closed_forms),
        TEST(directions_take_turns_in_a_small_workspace), TEST(known_cases_as_blocks),
        TEST(each_matrix_has_its_own_status)};
    return run_tests(argc, argv, tests, COUNT(tests));
}
