/* Options, reports, callbacks and repeatability. */
#include "tests/embedding/probe.h"
#include "tests/support/exponential.h"

#include <fenv.h>
#include <stddef.h>
#include <stdlib.h>

static void older_structs_are_not_overrun()
{
    matexa_options options = current_options();
    options.keep_single = 1;
    CHECK_OK(matexa_set_options(ctx, &options));

    options =
        (matexa_options){.size = offsetof(matexa_options, keep_single), .keep_single = INT32_MAX};
    CHECK_OK(matexa_get_options(ctx, &options));
    CHECK(options.device == -1 && options.keep_single == INT32_MAX);
    options.threads = 3;
    CHECK_OK(matexa_set_options(ctx, &options));
    CHECK(current_options().threads == 3 && current_options().keep_single == 1);

    matexa_report report = {.size = offsetof(matexa_report, route), .scheme = INT32_MAX};
    CHECK(computes_correctly(ctx, 3, 1));
    CHECK_OK(matexa_get_report(ctx, &report));
    CHECK(report.backend == test_backend && !report.route && report.scheme == INT32_MAX);
}

static void newer_structs_may_hold_only_defaults()
{
    struct {
        matexa_options known;
        int64_t added;
    } newer = {.known.size = sizeof newer, .added = 1};
    CHECK_OK(matexa_get_options(ctx, &newer.known));
    CHECK(newer.added == 0 && newer.known.size == sizeof newer);
    CHECK_OK(matexa_set_options(ctx, &newer.known));
    newer.added = 1;
    CHECK_STATUS(matexa_set_options(ctx, &newer.known), MATEXA_EINVAL);
}

static void check_refused(matexa_options options, const char *words)
{
    describe_case("%s", words);
    options.keep_single = 1;
    CHECK_STATUS(matexa_set_options(ctx, &options), MATEXA_EINVAL);
    CHECK(current_options().keep_single == 0);
    CHECK(error_mentions(ctx, words));
}

static void bad_options_change_nothing()
{
    const size_t size = sizeof(matexa_options);
    const matexa_allocator half = {.allocate = ledger_allocator(nullptr).allocate};
    check_refused((matexa_options){.size = 0}, "options.size");
    check_refused((matexa_options){.size = size, .device = -2}, "options.device");
    check_refused((matexa_options){.size = size, .threads = -1}, "options.threads");
    check_refused((matexa_options){.size = size, .workspace_bytes = 1}, "options.workspace");
    check_refused((matexa_options){.size = size, .allocator = half}, "options.allocator");
}

static void failed_creation_says_why()
{
    matexa_context *created = ctx;
    CHECK(matexa_create(&created, (matexa_backend)7) == MATEXA_EINVAL && !created);
    CHECK(error_mentions(nullptr, "backend is 7"));
    setenv("MATEXA_BACKEND", "gpu", 1);
    CHECK(matexa_create(&created, MATEXA_AUTO) == MATEXA_EINVAL);
    CHECK(error_mentions(nullptr, "MATEXA_BACKEND is 'gpu'"));
    unsetenv("MATEXA_BACKEND");
}

static void environment_steers_the_automatic_choice()
{
    matexa_context *automatic = nullptr;
    matexa_report report = {.size = sizeof report};
    setenv("MATEXA_BACKEND", test_backend == MATEXA_CUDA ? "cuda" : "cpu", 1);
    CHECK(matexa_create(&automatic, MATEXA_AUTO) == MATEXA_OK);
    unsetenv("MATEXA_BACKEND");
    CHECK(computes_correctly(automatic, 2, 1));
    CHECK(matexa_get_report(automatic, &report) == MATEXA_OK && report.backend == test_backend);
    matexa_destroy(automatic);
}

static int call_back_in(void *user, double done)
{
    double x = done;
    *(matexa_status *)user = matexa_dexpm(ctx, 1, &x, 1, &x, 1);
    return 0;
}

/* The inner call would overwrite the outer one's workspace. */
static void a_callback_cannot_reuse_its_context()
{
    matexa_status inner = MATEXA_OK;
    matexa_options options = current_options();
    options.progress = call_back_in;
    options.progress_user = &inner;
    CHECK_OK(matexa_set_options(ctx, &options));
    CHECK(computes_correctly(ctx, sized(600, GENERAL_SIZE), 1));
    CHECK(inner == MATEXA_EINVAL);
}

static void the_same_call_gives_the_same_bits()
{
    const int64_t shapes[][2] = {{3, sized(3000, 40)}, {24, sized(200, 3)}, {GENERAL_SIZE, 2}};
    FOR_EACH_TYPE (type) {
        for (int i = 0; i < COUNT(shapes); i++) {
            const struct matrix a = matrix_random(type, shapes[i][0], shapes[i][0], shapes[i][1]);
            const struct buffer input = buffer_from(a, type, PACKED, native_memory());
            struct matrix results[3];
            for (int run = 0; run < COUNT(results); run++) {
                struct buffer output = buffer_like(a, type, PACKED, native_memory());
                CHECK_OK(matexa_expm(ctx, matexa_real(0.5), &input.view, &output.view, nullptr));
                results[run] = buffer_take(output);
                CHECK(matrix_equal(results[run], results[0]));
                if (run == 1)
                    CHECK_OK(matexa_release_workspace(ctx));
            }
            for (int run = 0; run < COUNT(results); run++)
                matrix_free(results[run]);
            buffer_free(input);
            matrix_free(a);
        }
    }
}

static void the_floating_point_mode_is_kept()
{
    const int64_t orders[] = {2, 20, GENERAL_SIZE};
    for (int i = 0; i < COUNT(orders); i++) {
        double *a = probe_matrices(orders[i], 1);
        CHECK(fesetround(FE_UPWARD) == 0);
        CHECK_OK(matexa_dexpm(ctx, orders[i], a, orders[i], a, orders[i]));
        const volatile double tiny = 0x1p-1070, rounded = 1 + tiny, halved = tiny / 2;
        CHECK(fegetround() == FE_UPWARD && rounded > 1 && halved > 0);
        CHECK(fesetround(FE_TONEAREST) == 0);
        free(a);
    }
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(older_structs_are_not_overrun),
        TEST(newer_structs_may_hold_only_defaults),
        TEST(bad_options_change_nothing),
        TEST(failed_creation_says_why),
        TEST(environment_steers_the_automatic_choice),
        TEST(a_callback_cannot_reuse_its_context),
        TEST(the_same_call_gives_the_same_bits),
        TEST(the_floating_point_mode_is_kept),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
