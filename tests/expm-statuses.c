/* Honest statuses: extreme matrices whose exponentials are known in closed form. */
#include <float.h>

#include "tests/support/exponential.h"
#include "tests/support/families.h"
#include "tests/support/reference.h"

static const int64_t sizes[] = {2, 3, 4, 8, 19, 40, 70, GENERAL_SIZE};

enum verdict {
    RIGHT,
    RIGHT_OR_REFUSED,
};

static int top_exponent(matexa_type type)
{
    return is_single(type) ? FLT_MAX_EXP : DBL_MAX_EXP;
}

/* Frees both matrices. A result with the status OK always needs one correct digit. */
static void check_answer(matexa_type type, struct matrix a, struct matrix want,
                         enum verdict verdict, double bound)
{
    const struct outcome outcome = exponentiate(type, 1, a);
    if ((verdict == RIGHT || outcome.status != MATEXA_INACCURATE) && CHECK_OK(outcome.status))
        CHECK_AT_MOST(relative_error(type, outcome.e, want), fmin(bound, 0.1));
    outcome_free(outcome);
    matrix_free(a);
    matrix_free(want);
}

/* For a normal matrix, whose cond is near its norm. Six digits to spare make it ordinary. */
static void check_normal(matexa_type type, struct matrix a, struct matrix want)
{
    const double cond = (double)matrix_norm(a) * sqrt((double)a.rows);
    check_answer(type, a, want, cond < 1e10 ? RIGHT : RIGHT_OR_REFUSED,
                 20 * unit_roundoff(type) * fmax(1, cond));
}

static void check_status_of(matexa_type type, double complex t, struct matrix a, matexa_status want)
{
    const struct outcome outcome = exponentiate(type, t, a);
    CHECK_STATUS(outcome.status, want);
    outcome_free(outcome);
    matrix_free(a);
}

/* Runs a check at every size and type, for scales 2^k. Small sizes see every k at which digits run
 * out; large sizes, where a thousand squarings are slow, see a few. */
static void sweep(void (*check)(matexa_type type, int64_t n, double scale), int spare_bits)
{
    static const int exponents[] = {10, 20, 30, 40, 43,  46,  48,  50,  52,  54,
                                    56, 60, 66, 80, 100, 128, 200, 520, 1024};
    FOR_EACH_TYPE (type) {
        for (int s = 0; s < COUNT(sizes); s++) {
            for (int e = 0; e < COUNT(exponents) && exponents[e] <= top_exponent(type); e++) {
                const int k = (int)fmin(exponents[e], top_exponent(type) - spare_bits);
                const bool affordable = k <= 128 || sizes[s] < 10 || type == MATEXA_D;
                const bool wanted = sizes[s] < 30 || k == 60 || random_between(0, 4) == 0;
                if (!affordable || !wanted || case_is_dropped())
                    continue;
                describe_case("%c, n=%ld, scale 2^%d", type_letter(type), (long)sizes[s], k);
                check(type, sizes[s], ldexp(1, k));
            }
        }
    }
}

static void check_diagonal(matexa_type type, int64_t n, double scale)
{
    const struct matrix a = matrix_zeros(n, n, 1), want = matrix_zeros(n, n, 1);
    for (int64_t i = 0; i < n; i++) {
        const double size = scale * random_uniform(0.5, 1);
        const double complex choices[] = {I * size + 1, -size, 1 / size, random_value(type)};
        *at(a, i, i) = round_to(type, choices[i % COUNT(choices)]);
        *at(want, i, i) = cexp(*at(a, i, i));
    }
    check_answer(type, a, want, RIGHT, 8 * unit_roundoff(type));
}

static void diagonal_at_any_norm()
{
    sweep(check_diagonal, 1);
}

/* Diagonal dominance puts every eigenvalue left of -scale / 2, so the result underflows. */
static void check_decaying(matexa_type type, int64_t n, double scale)
{
    const struct matrix a = matrix_random(type, n, n, 1);
    matrix_scale(type, a, scale / (8 * (double)n));
    for (int64_t i = 0; i < n; i++)
        *at(a, i, i) = round_to(type, -scale * random_uniform(2, 7.9));
    check_answer(type, a, matrix_zeros(n, n, 1), RIGHT, 0);
}

static void strong_decay_at_any_norm()
{
    sweep(check_decaying, 3);
}

/* Fast states feed a slow one, which decays at rate 1. */
static void check_fast_and_slow(matexa_type type, int64_t n, double scale)
{
    const struct matrix a = matrix_zeros(n, n, 1), want = matrix_zeros(n, n, 1);
    const int64_t slow = n / 2;
    for (int64_t j = 0; j < n; j++) {
        const double rate = j == slow ? 1 : scale * (double)(1 + j % 2);
        *at(a, slow, j) = rate;
        *at(a, j, j) = -rate;
        *at(want, slow, j) = exp(-1) * (j == slow ? 1 : rate / (rate - 1));
    }
    check_answer(type, a, want, RIGHT, is_single(type) ? 1e-4 : 1e-12);
}

static void fast_and_slow_compartments_at_any_norm()
{
    sweep(check_fast_and_slow, 2);
}

static void check_rotations(matexa_type type, int64_t n, double scale, int64_t planes,
                            double damping)
{
    const struct matrix a = matrix_zeros(n, n, 1), want = matrix_identity(n);
    for (int64_t i = 0; i < 2 * planes; i += 2) {
        const double angle = scale * (double)random_between(1, 15);
        *at(a, i + 1, i) = angle;
        *at(a, i, i + 1) = -angle;
        *at(a, i, i) = *at(a, i + 1, i + 1) = -damping;
        *at(want, i, i) = *at(want, i + 1, i + 1) = exp(-damping) * cos(angle);
        *at(want, i + 1, i) = exp(-damping) * sin(angle);
        *at(want, i, i + 1) = -*at(want, i + 1, i);
    }
    if (damping == 0) {
        const uint64_t seed = random_bits();
        reflect(a, seed);
        reflect(want, seed);
    }
    check_normal(type, a, want);
}

static void check_skew(matexa_type type, int64_t n, double scale)
{
    check_rotations(type, n, scale, n / 2, 0);
}

static void check_low_rank_skew(matexa_type type, int64_t n, double scale)
{
    check_rotations(type, n, scale, 1, 0);
}

static void check_damped(matexa_type type, int64_t n, double scale)
{
    check_rotations(type, n, scale, n / 2, 3);
}

static void skew_is_right_or_refused()
{
    sweep(check_skew, 6);
}

static void low_rank_skew_is_right_or_refused()
{
    sweep(check_low_rank_skew, 6);
}

static void damped_rotation_is_right_or_refused()
{
    sweep(check_damped, 6);
}

/* A circulant's rows and columns both sum to zero, so the chain tends to the uniform state. */
static void check_dense_rates(matexa_type type, int64_t n, double scale)
{
    const struct matrix a = matrix_zeros(n, n, 1), want = matrix_zeros(n, n, 1);
    for (int64_t offset = 1; offset < n; offset++) {
        const double rate = scale * (double)random_between(1, 15);
        for (int64_t i = 0; i < n; i++) {
            *at(a, i, (i + offset) % n) = rate;
            *at(a, i, i) -= rate;
        }
    }
    matrix_fill(want, 1 / (double)n);
    check_normal(type, a, want);
}

static void dense_rates_are_right_or_refused()
{
    sweep(check_dense_rates, 12);
}

/* The exponential is the projection on the null space. */
static void check_semidefinite(matexa_type type, int64_t n, double scale)
{
    const struct matrix a = matrix_zeros(n, n, 1), want = matrix_zeros(n, n, 1);
    for (int64_t i = 0; i < n; i++) {
        *at(a, i, i) = i % 3 ? -scale * (double)random_between(1, 15) : 0;
        *at(want, i, i) = i % 3 == 0;
    }
    const uint64_t seed = random_bits();
    reflect(a, seed);
    reflect(want, seed);
    check_normal(type, a, want);
}

static void semidefinite_is_right_or_refused()
{
    sweep(check_semidefinite, 6);
}

/* N^3 = 0, so exp(N) = I + N + N^2 / 2. Rounding errors give N eigenvalues of size scale u^(1/3).
 */
static void check_nilpotent(matexa_type type, int64_t n, double scale)
{
    scale = sqrt(scale) * 1.375;
    scale = ldexp(round(ldexp(scale, 4 - ilogb(scale))), ilogb(scale) - 4);
    const struct matrix a = matrix_zeros(n, n, 1), want = matrix_identity(n);
    for (int64_t i = 0; i + 2 < n; i += 3) {
        *at(a, i, i + 1) = *at(want, i, i + 1) = scale;
        *at(a, i + 1, i + 2) = *at(want, i + 1, i + 2) = 3 * scale;
        *at(want, i, i + 2) = 1.5 * scale * scale;
    }
    const uint64_t seed = random_bits();
    reflect(a, seed);
    reflect(want, seed);
    check_answer(type, a, want, scale < 1e3 ? RIGHT : RIGHT_OR_REFUSED, 1);
}

/* x y' with y'x = 0 squares to zero, but its entries are too long for their products to be exact.
 */
static void check_square_zero(matexa_type type, int64_t n, double scale)
{
    const int bits = is_single(type) ? 11 : 25;
    const struct matrix x = matrix_zeros(n, 1, 1), a = matrix_zeros(n, n, 1);
    for (int64_t i = 0; i < n - n % 2; i++)
        x.values[i] = ldexp((double)random_between(1 << (bits - 1), 1 << bits), -bits);
    for (int64_t j = 0; j < n - n % 2; j++)
        for (int64_t i = 0; i < n; i++)
            *at(a, i, j) = scale * x.values[i] * (j % 2 ? -x.values[j - 1] : x.values[j + 1]);
    const struct matrix want = matrix_clone(a);
    for (int64_t i = 0; i < n; i++)
        *at(want, i, i) += 1;
    matrix_free(x);
    check_answer(type, a, want, scale < 2e3 ? RIGHT : RIGHT_OR_REFUSED, 1);
}

static void rotated_nilpotent_is_right_or_refused()
{
    sweep(check_nilpotent, 6);
    sweep(check_square_zero, 1);
}

/* A dense matrix similar to link J - decay I, for a Jordan block J. Each squaring cancels, so the
 * error can far exceed u cond. */
static void check_jordan(matexa_type type, int64_t n, double link, double decay, int64_t size)
{
    describe_case("%c, n=%ld in %ld, link %g, decay %g", type_letter(type), (long)n, (long)size,
                  link, decay);
    const struct matrix a = matrix_zeros(n, n, 1), want = matrix_zeros(n, n, 1);
    for (int64_t i = 0; i < n; i++) {
        *at(a, i, i) = -decay;
        if (i + 1 < n)
            *at(a, i, i + 1) = link;
        for (int64_t j = i; j < n; j++)
            *at(want, i, j) = j == i ? exp(-decay) : *at(want, i, j - 1) * link / (double)(j - i);
    }
    const uint64_t seed = random_bits();
    reflect(a, seed);
    reflect(want, seed);
    const struct outcome outcome = exponentiate_as_block(type, a, size, 0);
    /* The promise is normwise, and beside the block stands an identity. */
    const double share = size > n ? fmin(1, (double)matrix_norm(want)) : 1;
    if ((link < 20 || outcome.status != MATEXA_INACCURATE) && CHECK_OK(outcome.status))
        CHECK_AT_MOST(share * relative_error(type, outcome.e, want), 0.1);
    if (size == n && link < 40)
        check_exponential(type, a, outcome.e, outcome.status);
    outcome_free(outcome);
    matrix_free(want);
    matrix_free(a);
}

static void rotated_jordan_block_is_right_or_refused()
{
    /* For some reflections, these leave the square no diagonal, or make two trials agree. */
    static const struct {
        matexa_type type;
        int64_t n, size;
        double link, decay;
    } known[] = {{MATEXA_S, 4, 4, 138.375, 0},
                 {MATEXA_D, 5, GENERAL_SIZE, 1791.625, 17.5},
                 {MATEXA_D, 7, GENERAL_SIZE, 6465.75, 0},
                 {MATEXA_D, 6, 6, 4525.125, 44.5},
                 {MATEXA_D, 6, 6, 7067.375, 23.25}};
    for (int k = 0; k < COUNT(known); k++)
        for (int trial = 0; trial < (known[k].size > 9 ? 8 : 40); trial++)
            if (!case_is_dropped())
                check_jordan(known[k].type, known[k].n, known[k].link, known[k].decay,
                             known[k].size);
    for (int trial = 0; trial < 600; trial++) {
        const int64_t n = random_between(4, 9), size = trial % 15 ? n : GENERAL_SIZE;
        const double link = round(exp2(random_uniform(2, 13)) * 8) / 8;
        const double decay = trial % 7 < 3 ? 0 : round(random_uniform(0, 400)) / 8;
        if (!case_is_dropped())
            check_jordan((matexa_type)(trial % 4), n, link, decay, size);
    }
}

/* exp(sA) exceeds the type's range for some s < 1, but exp(A) does not. */
static void transient_overflow_is_no_overflow()
{
    for (int trial = 0; trial < 8 * (COUNT(sizes) - 1); trial++) {
        const matexa_type type = (matexa_type)(trial % 4);
        const int64_t n = sizes[1 + trial / 8], first = trial & 4 ? 1 : 0, second = 1 - first;
        const double decay = is_single(type) ? 120 : 1000,
                     link = is_single(type) ? 0x1p90 : 0x1p700;
        if ((n > 20 && trial % 8 > 1) || case_is_dropped())
            continue;
        describe_case("%c, n=%ld, %s", type_letter(type), (long)n,
                      first ? "permuted" : "triangular");
        const struct matrix a = matrix_zeros(n, n, 1), want = matrix_zeros(n, n, 1);
        for (int64_t i = 0; i < n; i++)
            *at(a, i, i) = -decay - (i > 2 ? 1e4 : 0);
        *at(a, first, second) = *at(a, second, 2) = link;
        *at(want, first, 2) = (double)(expl(-decay) * link * link / 2);
        check_answer(type, a, want, RIGHT_OR_REFUSED, is_single(type) ? 1e-4 : 1e-10);
    }
}

/* For A = (x / n) times all ones, every entry of exp(A) is near exp(x) / n. */
static void overflow_begins_where_the_result_does()
{
    for (int trial = 0; trial < 8 * COUNT(sizes); trial++) {
        const matexa_type type = (matexa_type)(trial % 4);
        const int64_t n = sizes[trial / 8];
        const bool above = trial & 4;
        if (case_is_dropped())
            continue;
        describe_case("%c, n=%ld, just %s", type_letter(type), (long)n, above ? "above" : "below");
        const double x = top_exponent(type) * M_LN2 + log((double)n) + (above ? 0.01 : -0.01);
        const struct matrix a = matrix_zeros(n, n, 1);
        matrix_fill(a, round_to(type, x / (double)n));
        if (above) {
            check_status_of(type, 1, a, MATEXA_OVERFLOW);
            continue;
        }
        const struct matrix want = matrix_zeros(n, n, 1);
        matrix_fill(want, (double)(expl((long double)creal(a.values[0]) * n) / n));
        check_answer(type, a, want, RIGHT, 20 * unit_roundoff(type) * x);
    }
}

/* The mean eigenvalue, or a diagonal entry of a Hermitian or triangular matrix, is huge. */
static void check_overflow(matexa_type type, int64_t n, double scale)
{
    const enum family families[] = {GAUSSIAN, HERMITIAN, UPPER};
    const enum family family = families[random_between(0, 2)];
    const struct matrix a = generate(family, type, n, scale);
    for (int64_t i = 0; i < (family == GAUSSIAN ? n : 1); i++)
        *at(a, i, i) = scale;
    check_status_of(type, 1, a, MATEXA_OVERFLOW);
}

static void overflow_at_any_norm()
{
    sweep(check_overflow, 3);
}

static void one_bad_element_anywhere()
{
    static const double bad[] = {NAN, INFINITY, -INFINITY};
    for (int trial = 0; trial < 36 * COUNT(sizes); trial++) {
        const matexa_type type = (matexa_type)(trial % 4);
        const int64_t n = sizes[trial / 36];
        const int64_t places[] = {0, n * n - 1, random_between(0, n * n - 1)};
        if (case_is_dropped())
            continue;
        const double value = bad[trial / 4 % 3], t = random_between(0, 5) ? 1 : 0;
        const int64_t place = places[trial / 12 % 3];
        describe_case("%c, n=%ld, t=%g, element %ld is %g", type_letter(type), (long)n, t,
                      (long)place, value);
        const struct matrix a =
            generate(trial % 5 ? GAUSSIAN : UPPER, type, n, (double)random_between(0, 1));
        a.values[place] =
            is_complex(type) && random_between(0, 1) ? __builtin_complex(0.0, value) : value;
        check_status_of(type, t, a, MATEXA_NONFINITE);
    }
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(diagonal_at_any_norm),
        TEST(strong_decay_at_any_norm),
        TEST(fast_and_slow_compartments_at_any_norm),
        TEST(skew_is_right_or_refused),
        TEST(low_rank_skew_is_right_or_refused),
        TEST(damped_rotation_is_right_or_refused),
        TEST(dense_rates_are_right_or_refused),
        TEST(semidefinite_is_right_or_refused),
        TEST(rotated_nilpotent_is_right_or_refused),
        TEST(rotated_jordan_block_is_right_or_refused),
        TEST(transient_overflow_is_no_overflow),
        TEST(overflow_begins_where_the_result_does),
        TEST(overflow_at_any_norm),
        TEST(one_bad_element_anywhere),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
