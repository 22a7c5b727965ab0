/* matexa_expm_times(), with shared powers and without. */
#include <stdlib.h>
#include <string.h>

#include "tests/family/calls.h"
#include "tests/support/cases.h"
#include "tests/support/families.h"
#include "tests/support/reference.h"

enum {
    SHARING_SIZE = 24
};

/* Makes sharing pay, for one thread or for a large GPU. */
static int64_t times_for(int64_t n)
{
    return test_backend != MATEXA_CUDA || n > 48 ? 300 : n > 32 ? 700 : n > 16 ? 2400 : 18000;
}

static void use_one_thread()
{
    matexa_options options = current_options();
    options.threads = 1;
    CHECK_OK(matexa_set_options(ctx, &options));
}

static void check_shared()
{
    CHECK(took_route("shared powers") || (test_backend == MATEXA_CUDA && sized(0, 1)));
}

/* Copies of the case along a diagonal make sharing pay. The other times are not checked. */
static void check_case(const struct known_case *known, matexa_type type)
{
    describe_case("%s, %c", known->name, type_letter(type));
    const bool on_gpu = test_backend == MATEXA_CUDA && sized(1, 0);
    const int64_t n = known->a.rows, widest = on_gpu ? 56 : SHARING_SIZE;
    const int64_t size = n < widest ? widest / n * n : n;
    const int64_t count = on_gpu && size > 48 && size <= 64 ? 270 : sized(100, 4);
    const int64_t place = random_between(0, count - 1);
    const struct matrix a = matrix_zeros(size, size, 1), reference = case_reference(known, type);
    for (int64_t i = 0; i < size; i += n)
        matrix_set_block(a, i, i, known->a);
    double *times = random_times(count, 0, fmin(1, 100 / (double)matrix_norm(known->a)));
    times[place] = 1;
    const struct outcome outcome = many_times((struct request){type, 1, count, times, a, {}});
    const struct matrix got = matrix_block(matrix_member(outcome.e, place), 0, 0, n, n);
    if (CHECK_OK((matexa_status)outcome.statuses[place]))
        CHECK_AT_MOST(relative_error(type, got, reference),
                      fmin(1e-4, ROUNDINGS * unit_roundoff(type) * fmax(1, known->cond)));
    matrix_free(got);
    outcome_free(outcome);
    free(times);
    matrix_free(reference);
    matrix_free(a);
}

static void certified_cases()
{
    int count = 0;
    const struct known_case *cases = known_cases(&count);
    use_one_thread();
    for (int i = 0; i < 2 * count; i++) {
        const matexa_type type = case_type(&cases[i / 2], i % 2);
        if (case_fits_type(&cases[i / 2], type) && !case_is_dropped())
            check_case(&cases[i / 2], type);
    }
}

static void every_family_and_sign()
{
    use_one_thread();
    const int64_t count = sized(times_for(SHARING_SIZE), 12);
    for (enum family family = 0; family < FAMILY_COUNT; family++) {
        FOR_EACH_TYPE (type) {
            if (case_is_dropped())
                continue;
            const double norm = exp(random_uniform(-2, is_single(type) ? 3 : 4.5));
            describe_case("%s, %c, norm %g", family_name(family), type_letter(type), norm);
            double *times = random_times(count, -0.5, 1);
            const struct request request = {type,
                                            is_complex(type) && random_bits() % 2 ? 0.75 * I : -1,
                                            count,
                                            times,
                                            generate(family, type, SHARING_SIZE, norm),
                                            {}};
            const struct outcome outcome = many_times(request);
            if (family == GAUSSIAN && norm < 10)
                check_shared();
            check_times(request, outcome, count / 4);
            outcome_free(outcome);
            matrix_free(request.a);
            free(times);
        }
    }
}

static void batches_of_every_shape()
{
    static const int64_t shapes[][3] = {{1, 5, 3},   {2, 700, 3}, {3, 2, 9000}, {4, 1, 1},
                                        {9, 300, 2}, {9, 3, 40},  {20, 3, 150}, {33, 2, 3},
                                        {70, 2, 3},  {100, 2, 2}};
    for (int i = 0; i < COUNT(shapes); i++) {
        FOR_EACH_TYPE (type) {
            const int64_t n = shapes[i][0], batch = sized(shapes[i][1], 2);
            const int64_t count = sized(shapes[i][2], 3);
            describe_case("%c, n=%ld, %ld by %ld", type_letter(type), (long)n, (long)batch,
                          (long)count);
            double *times = random_times(count, -0.2, 1);
            const struct request request = {
                type, 1, count, times, generate_mixed_batch(type, n, batch, 0.1, 20), {}};
            const struct outcome outcome = many_times(request);
            check_times(request, outcome, (batch * count / (n > 33 ? 2 : n > 9 ? 4 : 40)) | 1);
            outcome_free(outcome);
            matrix_free(request.a);
            free(times);
        }
    }
}

/* A GPU has kernels for each of these sizes. One matrix takes every route, by the length of its
 * times, and its neighbour is too large for any time to share. */
static void short_and_long_times_in_a_batch()
{
    static const int64_t sizes[] = {61, 15, 32};
    use_one_thread();
    for (int i = 0; i < sized(COUNT(sizes), 1); i++) {
        FOR_EACH_TYPE (type) {
            if (type != MATEXA_S && case_is_dropped())
                continue;
            const int64_t n = sizes[i], count = times_for(n) / 2 + 1;
            describe_case("%c, n=%ld", type_letter(type), (long)n);
            const struct matrix a = matrix_zeros(n, n, 2);
            for (int b = 0; b < 2; b++) {
                const struct matrix member = generate(SKEW, type, n, b ? 2 : 400);
                matrix_set_block(matrix_member(a, b), 0, 0, member);
                matrix_free(member);
            }
            double *times = random_times(count, -1, 1);
            const double special[] = {200, -30, 9, 0};
            memcpy(times + count - COUNT(special), special, sizeof special);
            const struct request request = {type, 1, count, times, a, {}};
            const struct outcome outcome = many_times(request);
            CHECK(took_route("shared powers") || (test_backend == MATEXA_CPU && n < SHARING_SIZE));
            for (int64_t k = 0; CHECK_OK(outcome.status) && k < 2 * count; k++) {
                if (k % count < count - COUNT(special) && k % (count / 3) != 0)
                    continue;
                const struct matrix x = exponent_of(request, k / count, k % count);
                check_action(type, x, matrix_member(outcome.e, k));
                matrix_free(x);
            }
            outcome_free(outcome);
            free(times);
            matrix_free(a);
        }
    }
}

/* More results than a backend takes in one call. */
static void very_long_lists()
{
    static const int64_t shapes[][2] = {{2, (1 << 20) + 3}, {400001, 3}};
    for (int i = 0; i < sized(COUNT(shapes), 0); i++) {
        const int64_t batch = shapes[i][0], count = shapes[i][1];
        double *times = random_times(count, -1, 1);
        const struct request request = {
            MATEXA_D, 1, count, times, matrix_random(MATEXA_D, 1, 1, batch), {}};
        const struct outcome outcome = many_times(request);
        double worst = 0;
        for (int64_t k = 0; CHECK_OK(outcome.status) && k < batch * count; k++) {
            const double want = exp(creal(request.a.values[k / count]) * times[k % count]);
            worst = fmax(worst, cabs(outcome.e.values[k] / want - 1));
        }
        CHECK_AT_MOST(worst, 8 * unit_roundoff(MATEXA_D));
        outcome_free(outcome);
        matrix_free(request.a);
        free(times);
    }
}

static void large_matrix()
{
    const int64_t n = sized(test_backend == MATEXA_CUDA ? 300 : 100, 130), count = sized(300, 160);
    double *times = random_times(count, -1, 1);
    use_one_thread();
    times[1] = 7;
    times[2] = 90;
    const struct request request = {MATEXA_D, 1, count, times, generate(SKEW, MATEXA_D, n, 2), {}};
    const struct outcome outcome = many_times(request);
    CHECK(took_route("shared powers") || sized(0, 1));
    for (int64_t k = 0; CHECK_OK(outcome.status) && k < count; k += k < 3 ? 1 : count / 3) {
        const struct matrix x = exponent_of(request, 0, k);
        check_action(MATEXA_D, x, matrix_member(outcome.e, k));
        matrix_free(x);
    }
    outcome_free(outcome);
    matrix_free(request.a);
    free(times);
}

static void check_structure(int64_t n)
{
    static const enum family families[] = {HERMITIAN, UPPER, MARKOV, HEAT};
    const int64_t count = sized(times_for(n), 8);
    const struct matrix identity = matrix_identity(n);
    double *times = random_times(count, 0, 1);
    times[count / 2] = 0;
    use_one_thread();
    for (int i = 0; i < COUNT(families); i++) {
        FOR_EACH_TYPE (type) {
            describe_case("%s, %c", family_name(families[i]), type_letter(type));
            const struct matrix a = generate(families[i], type, n, 8);
            const struct outcome outcome =
                many_times((struct request){type, 1, count, times, a, {}});
            const struct matrix mirror = matrix_transpose(outcome.e, true);
            CHECK(matrix_equal(matrix_member(outcome.e, count / 2), identity));
            if (families[i] == HERMITIAN)
                CHECK(matrix_equal(outcome.e, mirror));
            bool kept = true;
            for (int64_t k = 0; k < matrix_elements(outcome.e); k++) {
                const double complex x = outcome.e.values[k];
                kept &= families[i] != UPPER || k % n <= k / n % n || x == 0;
                kept &= (families[i] != MARKOV && families[i] != HEAT) || creal(x) >= 0;
            }
            CHECK(kept);
            matrix_free(mirror);
            outcome_free(outcome);
            matrix_free(a);
        }
    }
    free(times);
    matrix_free(identity);
}

/* At an odd size, a BLAS kernel rounds the last rows in another way. */
static void structure_is_kept()
{
    check_structure(SHARING_SIZE);
    if (sized(1, 0))
        check_structure(61);
}

/* A pure birth process has Poisson's probabilities. */
static void distant_states_keep_their_digits()
{
    const int64_t n = 60, count = times_for(n);
    const struct matrix a = matrix_zeros(n, n, 1);
    for (int64_t i = 0; i < n; i++) {
        *at(a, i, i) = -1;
        if (i + 1 < n)
            *at(a, i, i + 1) = 1;
    }
    double *times = random_times(count, 0.01, 4);
    use_one_thread();
    const struct outcome outcome = many_times((struct request){MATEXA_D, 1, count, times, a, {}});
    CHECK(took_route("shared powers"));
    for (int64_t k = 0; k < count; k++) {
        long double want = expl(-times[k]);
        for (int64_t j = 0; j < n; want *= times[k] / (long double)++j)
            CHECK_AT_MOST((double)fabsl(creal(*at(matrix_member(outcome.e, k), 0, j)) / want - 1),
                          1e-12);
    }
    outcome_free(outcome);
    free(times);
    matrix_free(a);
}

static void each_result_has_its_status()
{
    for (int64_t n = 2; n <= SHARING_SIZE; n += SHARING_SIZE - 2) {
        const int64_t count = sized(times_for(SHARING_SIZE), 5);
        const struct matrix a = matrix_zeros(n, n, 3), good = generate(HERMITIAN, MATEXA_D, n, 1);
        for (int64_t i = 0; i < n; i++)
            *at(good, i, i) += 3;
        for (int b = 0; b < 3; b++)
            matrix_set_block(matrix_member(a, b), 0, 0, good);
        *at(matrix_member(a, 1), 1, 0) = NAN;
        double *times = random_times(count, 0, 1);
        times[1] = 1000;
        times[2] = -1000;
        times[3] = 0;
        times[4] = -1e308;
        const struct outcome outcome =
            many_times((struct request){MATEXA_D, 1, count, times, a, {}});
        for (int64_t i = 0; i < 3 * count; i++)
            CHECK_STATUS((matexa_status)outcome.statuses[i], i / count == 1   ? MATEXA_NONFINITE
                                                             : i % count == 1 ? MATEXA_OVERFLOW
                                                                              : MATEXA_OK);
        CHECK(matrix_norm(matrix_member(outcome.e, 2)) == 0);
        CHECK(matrix_norm(matrix_member(outcome.e, 4)) == 0);
        for (int64_t k = 0; k < count; k++)
            CHECK(
                matrix_equal(matrix_member(outcome.e, k), matrix_member(outcome.e, 2 * count + k)));
        outcome_free(outcome);
        free(times);
        matrix_free(good);
        matrix_free(a);
    }
}

/* Only the product of t, the time and A is moderate. */
static void factors_of_any_scale()
{
    use_one_thread();
    FOR_EACH_TYPE (type) {
        for (int sign = -1; sign <= 1; sign += 2) {
            const double scale = ldexp(1, sign * (is_single(type) ? 100 : 440));
            const int64_t count = sized(times_for(SHARING_SIZE), 3);
            describe_case("%c, scale %g", type_letter(type), scale);
            double *times = random_times(count, -scale * scale, scale * scale);
            const struct request request = {
                type, 1 / scale, count, times, generate(GAUSSIAN, type, SHARING_SIZE, 3), {}};
            matrix_scale(type, request.a, 1 / scale);
            const struct outcome outcome = many_times(request);
            check_times(request, outcome, count / 2);
            outcome_free(outcome);
            matrix_free(request.a);
            free(times);
        }
    }
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(certified_cases),
        TEST(every_family_and_sign),
        TEST(batches_of_every_shape),
        TEST(short_and_long_times_in_a_batch),
        TEST(very_long_lists),
        TEST(large_matrix),
        TEST(structure_is_kept),
        TEST(distant_states_keep_their_digits),
        TEST(each_result_has_its_status),
        TEST(factors_of_any_scale),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
