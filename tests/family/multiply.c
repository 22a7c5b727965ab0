/* matexa_expm_multiply() for dense views, and for operators. */
#include <stdlib.h>
#include <string.h>

#include "tests/family/calls.h"
#include "tests/support/cases.h"
#include "tests/support/families.h"
#include "tests/support/reference.h"

static void request_free(struct request request)
{
    matrix_free(request.a);
    matrix_free(request.b);
}

static struct outcome through_operator(struct request request, bool shifted)
{
    struct counted_operator counted;
    operator_open(&counted, request, shifted);
    const struct outcome outcome = operator_action(request, &counted.op);
    operator_close(&counted);
    return outcome;
}

static void limit_applications(int64_t limit)
{
    matexa_options options = current_options();
    options.max_applications = limit;
    CHECK_OK(matexa_set_options(ctx, &options));
}

static void check_case(const struct known_case *known, matexa_type type, int way)
{
    describe_case("%s, %c, way %d", known->name, type_letter(type), way);
    const struct request request = {type,    1,        1,
                                    nullptr, known->a, matrix_random(type, known->a.rows, 2, 1)};
    matrix_scale(type, request.b, 0.125);
    const struct outcome outcome =
        way ? through_operator(request, way == 1) : dense_action(request);
    const struct matrix reference = case_reference(known, type);
    const double bound = ROUNDINGS * unit_roundoff(type) * fmax(1, known->cond);
    /* An operator may be too stiff for the limit, or leave no digit where the bound promises none.
     */
    if (way && outcome.status == MATEXA_ELIMIT)
        CHECK(matrix_norm(known->a) > 0.05 * (double)current_options().max_applications);
    else if (way && outcome.status == MATEXA_INACCURATE)
        CHECK(bound > 1);
    else if (CHECK_OK(outcome.status))
        CHECK_AT_MOST(action_error(type, outcome.e, reference, request.b), fmin(bound, 0.25));
    matrix_free(reference);
    outcome_free(outcome);
    matrix_free(request.b);
}

/* As a dense view, as an operator with a shift, and as one without. */
static void certified_cases()
{
    int count = 0;
    const struct known_case *cases = known_cases(&count);
    limit_applications(sized(200000, 100));
    for (int i = 0; i < 2 * count; i++) {
        const matexa_type type = case_type(&cases[i / 2], i % 2);
        for (int way = 0; way < 3 && case_fits_type(&cases[i / 2], type); way++)
            if (cases[i / 2].a.rows <= sized(100, 4) && !case_is_dropped())
                check_case(&cases[i / 2], type, way);
    }
}

static void operators_at_many_times()
{
    for (enum family family = 0; family < FAMILY_COUNT; family++) {
        FOR_EACH_TYPE (type) {
            if (case_is_dropped())
                continue;
            const double norm = exp(random_uniform(-3, (double)sized(is_single(type) ? 3 : 5, 2)));
            const int64_t n = random_between(2, 14), count = random_bits() % 2 ? 5 : sized(70, 19);
            describe_case("%s, %c, norm %g", family_name(family), type_letter(type), norm);
            double *times = random_times(count, -0.5, 1);
            times[1] = 0;
            times[2] = times[3];
            const struct request request = {
                type,
                is_complex(type) && random_bits() % 2 ? -I : 1,
                count,
                times,
                generate(family, type, n, norm),
                matrix_random(type, n, random_between(1, 3), random_between(1, 2))};
            const struct outcome outcome = through_operator(request, random_bits() % 2);
            check_actions(request, outcome, 1 + count / 8);
            CHECK(matrix_equal(matrix_member(outcome.e, 1), matrix_member(request.b, 0)));
            outcome_free(outcome);
            request_free(request);
            free(times);
        }
    }
}

static void dense_batches()
{
    /* The order, the columns, the batches of a and b, and the times. */
    static const int64_t shapes[][5] = {
        {1, 1, 4, 4, 2},    {3, 1, 9000, 9000, 1}, {4, 2, 1, 20000, 2}, {5, 7, 30, 1, 3},
        {8, 1, 2, 2, 3000}, {20, 30, 1, 3, 300},   {30, 1, 3, 3, 1}};
    for (int i = 0; i < COUNT(shapes); i++) {
        FOR_EACH_TYPE (type) {
            int64_t shape[5];
            for (int j = 0; j < 5; j++)
                shape[j] = j >= 2 && shapes[i][j] > 3 ? sized(shapes[i][j], 4) : shapes[i][j];
            describe_case("%c, shape %d", type_letter(type), i);
            double *times = random_times(shape[4], -0.3, 1);
            const struct request request = {type,
                                            1,
                                            shape[4],
                                            times,
                                            generate_mixed_batch(type, shape[0], shape[2], 0.1, 20),
                                            matrix_random(type, shape[0], shape[1], shape[3])};
            const struct outcome outcome = dense_action(request);
            check_actions(request, outcome, (outcome.e.batch / (shape[0] > 9 ? 3 : 40)) | 1);
            outcome_free(outcome);
            request_free(request);
            free(times);
        }
    }
}

/* The heat equation has sines for modes. Its steps grow with the norm, and its squarings hardly. */
static void dense_route_follows_the_norm()
{
    const int64_t n = sized(test_backend == MATEXA_CUDA ? 3000 : 400, 400);
    struct request request = {
        MATEXA_D, 1, 1, nullptr, matrix_zeros(n, n, 1), matrix_zeros(n, 1, 2)};
    const double angle = M_PI / (double)(n + 1);
    for (int64_t i = 0; i < n; i++) {
        *at(request.a, i, i) = -2;
        if (i > 0)
            *at(request.a, i, i - 1) = *at(request.a, i - 1, i) = 1;
        for (int b = 0; b < 2; b++)
            *at(matrix_member(request.b, b), i, 0) = sin((double)((i + 1) * (b + 1)) * angle);
    }
    for (int stiff = 0; stiff < sized(2, 1); stiff++) {
        request.t = stiff ? 1e4 : 1;
        const struct outcome outcome = dense_action(request);
        CHECK(took_route(stiff ? "exponential and product" : "Taylor steps") || sized(0, 1));
        for (int b = 0; CHECK_OK(outcome.status) && b < 2; b++) {
            const struct matrix want = matrix_clone(matrix_member(request.b, b));
            matrix_scale(MATEXA_D, want,
                         exp(-4 * creal(request.t) * pow(sin((b + 1) * angle / 2), 2)));
            CHECK_AT_MOST(relative_error(MATEXA_D, matrix_member(outcome.e, b), want),
                          ROUNDINGS * 0x1p-53 * 4 * creal(request.t));
            matrix_free(want);
        }
        outcome_free(outcome);
    }
    request_free(request);
}

/* A rotation times e^growth, which B's size brings back into the range. */
static void exponential_out_of_range()
{
    FOR_EACH_TYPE (type) {
        for (int way = 0; way < 6; way++) {
            const double growth = (is_single(type) ? 120 : 900) * (way % 2 ? -1 : 1);
            const double size = ldexp(1, (is_single(type) ? 100 : 800) * (way % 2 ? 1 : -1));
            describe_case("%c, way %d", type_letter(type), way);
            if (way >= 4 && sized(0, 1))
                continue;
            const struct request request = {
                type, 1, 1, nullptr, matrix_identity(2), matrix_zeros(2, 1, 1)};
            const struct matrix want = matrix_zeros(2, 1, 1);
            matrix_scale(type, request.a, growth);
            *at(request.a, 0, 1) = -(*at(request.a, 1, 0) = 1);
            request.b.values[0] = size;
            want.values[0] = (double)(size * expl(growth) * cosl(1));
            want.values[1] = (double)(size * expl(growth) * sinl(1));
            const struct outcome outcome =
                way < 2 ? dense_action(request) : through_operator(request, way < 4);
            if (CHECK_OK(outcome.status))
                CHECK_AT_MOST(relative_error(type, outcome.e, want),
                              ROUNDINGS * unit_roundoff(type) * fabs(growth));
            outcome_free(outcome);
            matrix_free(want);
            request_free(request);
        }
    }
}

static void zero_stays_zero_under_any_growth()
{
    const struct request request = {
        MATEXA_D, 5000, 1, nullptr, matrix_identity(2), matrix_zeros(2, 1, 1)};
    const struct outcome outcome = dense_action(request);
    CHECK_OK(outcome.status);
    CHECK(matrix_equal(outcome.e, request.b));
    outcome_free(outcome);
    request_free(request);
}

/* The large column stands still, so its terms vanish at once. */
static void small_column_keeps_its_digits()
{
    const struct request request = {MATEXA_D,          1, 1, nullptr, matrix_zeros(2, 2, 1),
                                    matrix_identity(2)};
    *at(request.a, 1, 1) = 3;
    *at(request.b, 1, 1) = 1e-30;
    const struct outcome outcome = through_operator(request, false);
    CHECK(*at(outcome.e, 0, 0) == 1);
    CHECK_AT_MOST(cabs(*at(outcome.e, 1, 1) / (1e-30 * exp(3)) - 1), 1e-14);
    outcome_free(outcome);

    /* It would overflow if it had the size of the large one. */
    *at(request.b, 0, 0) = 1e308;
    const struct outcome beside_huge = through_operator(request, false);
    CHECK_OK(beside_huge.status);
    outcome_free(beside_huge);
    request_free(request);
}

static void each_result_has_its_status()
{
    static const double times[] = {1, 800, -800, 0};
    static const int32_t want[] = {MATEXA_OK, MATEXA_OVERFLOW, MATEXA_OK, MATEXA_OK};
    for (int way = 0; way < 4; way++) {
        describe_case("way %d", way);
        const bool bad_matrix = way >= 2;
        const struct request request = {
            MATEXA_D, 1, 4, times, matrix_identity(3), matrix_random(MATEXA_D, 3, 2, 3)};
        *at(request.a, 0, 2) = bad_matrix ? INFINITY : 0.001;
        *at(matrix_member(request.b, 1), 2, 1) = NAN;
        const struct outcome outcome =
            way % 2 ? through_operator(request, true) : dense_action(request);
        for (int i = 0; i < 12; i++)
            CHECK_STATUS((matexa_status)outcome.statuses[i],
                         bad_matrix || i / 4 == 1 ? MATEXA_NONFINITE : (matexa_status)want[i % 4]);
        CHECK(
            strstr(matexa_last_error(ctx), bad_matrix ? "NaN" : "times[1], the result overflows"));
        outcome_free(outcome);
        request_free(request);
    }
}

static void noise_is_not_passed_off()
{
    static const char *const names[] = {"edge_log_triangular14_c", "edge_rotated_bidiagonal14_c",
                                        "edge_rotated_jordan4"};
    limit_applications(sized(200000, 500));
    for (int i = 0; i < 2 * COUNT(names); i++) {
        describe_case("%s", names[i / 2]);
        const struct matrix a = read_case_file(names[i / 2], ".mtx");
        const struct matrix reference = read_case_file(names[i / 2], ".exp.mtx");
        const struct request request = {MATEXA_Z, 1, 1,
                                        nullptr,  a, matrix_random(MATEXA_Z, a.rows, 1, 1)};
        const struct outcome outcome =
            i % 2 ? through_operator(request, true) : dense_action(request);
        if (outcome.status != MATEXA_INACCURATE && outcome.status != MATEXA_ELIMIT)
            CHECK_AT_MOST(action_error(MATEXA_Z, outcome.e, reference, request.b), 0.25);
        outcome_free(outcome);
        matrix_free(reference);
        request_free(request);
    }
}

/* A dense nilpotent matrix has a modest exponential, but rounding gives it large eigenvalues. */
static void noise_is_no_overflow()
{
    if (case_is_dropped())
        return;
    const double times[] = {0x1p-16, 1};
    const struct request request = {
        MATEXA_S, 1, 2, times, matrix_zeros(6, 6, 1), matrix_random(MATEXA_S, 6, 1, 1)};
    for (int i = 0; i < 5; i++)
        *at(request.a, i, i + 1) = 0x1p17;
    reflect(request.a, 3);
    const struct outcome outcome = through_operator(request, false);
    CHECK(outcome.statuses[0] == MATEXA_OK && outcome.statuses[1] == MATEXA_INACCURATE);
    outcome_free(outcome);
    request_free(request);
}

static void long_work_is_refused_at_once()
{
    struct request request = {MATEXA_D,
                              1e7,
                              1,
                              nullptr,
                              generate(SKEW, MATEXA_D, 6, 2),
                              matrix_random(MATEXA_D, 6, 1, 1)};
    struct counted_operator counted;
    operator_open(&counted, request, false);
    for (int bounded = 0; bounded < 2; bounded++) {
        counted.applications = 0;
        counted.op.has_adjoint = !bounded;
        counted.op.norm_bound = bounded ? 12.5 : 0;
        const struct outcome outcome = operator_action(request, &counted.op);
        CHECK_STATUS(outcome.status, MATEXA_ELIMIT);
        CHECK(strstr(matexa_last_error(ctx),
                     bounded ? "norm is given as 12.5" : "norm is estimated"));
        CHECK_AT_MOST((double)counted.applications, bounded ? 0 : 20);
        CHECK(matrix_is_all_nan(outcome.e));
        outcome_free(outcome);
    }

    /* A bound that is too low costs no accuracy, and the limit still holds. */
    counted.op.norm_bound = 1e-3;
    request.t = 8;
    struct outcome outcome = operator_action(request, &counted.op);
    check_actions(request, outcome, 1);
    CHECK(last_report().products == counted.applications);
    outcome_free(outcome);
    limit_applications(30);
    counted.applications = 0;
    outcome = operator_action(request, &counted.op);
    CHECK_STATUS(outcome.status, MATEXA_ELIMIT);
    CHECK_AT_MOST((double)counted.applications, 30);
    outcome_free(outcome);
    operator_close(&counted);
    request_free(request);
}

static void operator_may_fail()
{
    const struct request request = {MATEXA_D,
                                    1,
                                    1,
                                    nullptr,
                                    generate(GAUSSIAN, MATEXA_D, 5, 3),
                                    matrix_random(MATEXA_D, 5, 1, 1)};
    struct counted_operator counted;
    operator_open(&counted, request, true);
    for (int64_t failing = 1; failing < 16; failing += 3) {
        counted.applications = 0;
        counted.failing_application = failing;
        const struct outcome outcome = operator_action(request, &counted.op);
        CHECK_STATUS(outcome.status, MATEXA_ECALLBACK);
        CHECK(counted.applications == failing && strstr(matexa_last_error(ctx), "returned 7"));
        outcome_free(outcome);
    }
    operator_close(&counted);
    request_free(request);
}

static void times_and_tolerance_save_applications()
{
    const int64_t count = sized(100, 10);
    double *times = random_times(count, 0, 1);
    struct request request = {MATEXA_D,
                              1,
                              1,
                              times,
                              generate(SKEW, MATEXA_D, 10, (double)sized(12, 3)),
                              matrix_random(MATEXA_D, 10, 1, 1)};
    times[0] = 1;
    const struct matrix reference = reference_exponential(request.a);
    outcome_free(through_operator(request, false));
    const int for_one_time = last_report().products;
    request.count = count;
    outcome_free(through_operator(request, false));
    CHECK_AT_MOST(last_report().products, for_one_time);

    matexa_options options = current_options();
    options.tolerance = 1e-6;
    CHECK_OK(matexa_set_options(ctx, &options));
    const struct outcome outcome = through_operator(request, false);
    CHECK_AT_MOST(last_report().products, 0.8 * for_one_time);
    CHECK_AT_MOST(action_error(MATEXA_D, matrix_member(outcome.e, 0), reference, request.b), 1e-6);
    outcome_free(outcome);
    matrix_free(reference);
    request_free(request);
    free(times);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(certified_cases),
        TEST(operators_at_many_times),
        TEST(dense_batches),
        TEST(dense_route_follows_the_norm),
        TEST(exponential_out_of_range),
        TEST(zero_stays_zero_under_any_growth),
        TEST(small_column_keeps_its_digits),
        TEST(each_result_has_its_status),
        TEST(noise_is_not_passed_off),
        TEST(noise_is_no_overflow),
        TEST(long_work_is_refused_at_once),
        TEST(operator_may_fail),
        TEST(times_and_tolerance_save_applications),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
