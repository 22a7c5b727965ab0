/* Workspace: failed allocations, reuse and release. */
#include "tests/embedding/probe.h"
#include "tests/support/companions.h"
#include "tests/support/reference.h"

#include <limits.h>
#include <stdlib.h>

/* Exponentiates in place while the ledger fails some allocations. Returns whether any failed. */
static bool survives(struct ledger *ledger, struct matrix a, matexa_type type, enum layout layout,
                     matexa_allocation memory)
{
    struct buffer x = buffer_from(a, type, layout, memory);
    CHECK(set_allocator(ctx, ledger_allocator(ledger)));
    matexa_status status = matexa_expm(ctx, matexa_real(1), &x.view, &x.view, nullptr);
    const bool any_failed = ledger->allocations >= ledger->failing_from;
    ledger->failing_to = 0;

    if (status == MATEXA_ENOMEM) {
        const struct matrix kept = buffer_read(&x);
        CHECK(any_failed && error_mentions(ctx, "bytes") && matrix_equal(kept, a));
        matrix_free(kept);
        status = matexa_expm(ctx, matexa_real(1), &x.view, &x.view, nullptr);
    } else if (any_failed) {
        CHECK(last_report().fallback != nullptr);
    }
    CHECK_OK(status);
    const struct matrix e = buffer_take(x);
    for (int64_t b = 0; b < a.batch; b += a.batch / 2 + 1)
        check_action(type, matrix_member(a, b), matrix_member(e, b));
    matrix_free(e);

    CHECK(set_allocator(ctx, (matexa_allocator){}));
    CHECK(ledger->live == 0);
    return any_failed;
}

static void each_allocation_may_fail()
{
    const int64_t shapes[][2] = {{4, 50}, {40, 3}, {GENERAL_SIZE, 1}, {GENERAL_SIZE, 3}};
    const matexa_type types[] = {MATEXA_D, MATEXA_C};
    int failures = 0;
    for (int variant = 0; variant < COUNT(shapes) * 8; variant++) {
        const int64_t n = shapes[variant / 8][0], batch = shapes[variant / 8][1];
        const matexa_type type = types[variant % 2];
        const enum layout layout = variant & 2 ? STRIDED : PACKED;
        const matexa_allocation memory = variant & 4 ? native_memory() : MATEXA_ALLOC_HOST;
        const struct matrix a = matrix_random(type, n, n, batch);
        matrix_scale(type, a, 1 / sqrt((double)n));
        /* First one allocation fails, and then all from that one on. */
        for (long turn = 1; !case_is_dropped(); turn++, failures++) {
            describe_case("variant %d, allocation %ld", variant, turn);
            struct ledger once = {.failing_from = turn, .failing_to = turn};
            struct ledger always = {.failing_from = turn, .failing_to = LONG_MAX};
            if (!survives(&once, a, type, layout, memory))
                break;
            CHECK(survives(&always, a, type, layout, memory));
        }
        matrix_free(a);
    }
    CHECK(failures >= sized(8, 0));
}

static struct outcome with_companions(bool phi, struct matrix a, struct matrix d)
{
    return phi ? phi_functions(MATEXA_D, 2, 1, a)
               : differentiate(MATEXA_D, MATEXA_FORWARD, 1, a, d, d.batch, nullptr);
}

static void each_allocation_of_companions_may_fail()
{
    const int64_t shapes[][2] = {{7, 50}, {40, 1}, {40, 6}};
    for (int variant = 0; variant < 2 * COUNT(shapes); variant++) {
        const int64_t n = shapes[variant / 2][0];
        const struct matrix a = matrix_random(MATEXA_D, n, n, shapes[variant / 2][1]);
        const struct matrix d = matrix_random(MATEXA_D, n, n, 3);
        const struct outcome want = with_companions(variant % 2, a, d);
        for (long failures = 1, survived = 1; survived; failures++) {
            describe_case("variant %d, %ld failures", variant, failures);
            struct ledger ledger = {.failing_from = 1, .failing_to = failures};
            CHECK(set_allocator(ctx, ledger_allocator(&ledger)));
            const struct outcome got = with_companions(variant % 2, a, d);
            survived = got.status == MATEXA_OK;
            if (got.status == MATEXA_OK)
                CHECK(last_report().fallback &&
                      relative_error(MATEXA_D, got.e, want.e) <= 1000 * unit_roundoff(MATEXA_D));
            else
                CHECK(got.status == MATEXA_ENOMEM && matrix_is_all_nan(got.e));
            outcome_free(got);
            CHECK(set_allocator(ctx, (matexa_allocator){}) && ledger.live == 0);
            if (!CHECK(ledger.allocations > 0))
                break;
        }
        outcome_free(want);
        matrix_free(a);
        matrix_free(d);
    }
}

static void repeated_calls_allocate_nothing()
{
    struct ledger ledger = {};
    const int64_t orders[] = {2, 9, 33, GENERAL_SIZE};
    long after_first_round = 0;
    CHECK(set_allocator(ctx, ledger_allocator(&ledger)));
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < COUNT(orders); i++)
            CHECK(computes_correctly(ctx, orders[i], 2));
        if (round == 0)
            after_first_round = ledger.allocations;
    }
    CHECK(after_first_round > 0 && ledger.allocations == after_first_round);
    CHECK_OK(matexa_release_workspace(ctx));
    CHECK(ledger.live == 0);
    CHECK(computes_correctly(ctx, GENERAL_SIZE, 1));
    CHECK(set_allocator(ctx, (matexa_allocator){}));
}

static void a_queried_workspace_suffices_at_any_alignment()
{
    const struct matrix a = matrix_random(MATEXA_D, GENERAL_SIZE, GENERAL_SIZE, 1);
    matrix_scale(MATEXA_D, a, 0.1);
    struct buffer x = buffer_from(a, MATEXA_D, PACKED, native_memory());
    struct ledger ledger = {};
    matexa_options options = current_options();
    CHECK_OK(matexa_expm_workspace(ctx, &x.view, &x.view, &options.workspace_bytes));
    char *block = memory_allocate(native_memory(), options.workspace_bytes + 1);
    options.workspace = block + 1;
    options.allocator = ledger_allocator(&ledger);

    matexa_options scant = options;
    scant.workspace_bytes = 1000;
    CHECK_OK(matexa_set_options(ctx, &scant));
    CHECK_STATUS(matexa_expm(ctx, matexa_real(1), &x.view, &x.view, nullptr), MATEXA_ENOMEM);
    CHECK(error_mentions(ctx, "options.workspace_bytes"));

    CHECK_OK(matexa_set_options(ctx, &options));
    CHECK_OK(matexa_expm(ctx, matexa_real(1), &x.view, &x.view, nullptr));
    CHECK(ledger.allocations == 0);
    const struct matrix e = buffer_take(x);
    check_action(MATEXA_D, a, e);

    CHECK(set_allocator(ctx, (matexa_allocator){}));
    memory_free(native_memory(), block);
    matrix_free(a);
    matrix_free(e);
}

static int cancel([[maybe_unused]] void *user, [[maybe_unused]] double done)
{
    return 1;
}

/* The call is cancelled once it has its workspace, of about a gigabyte, to keep the test short. */
static void a_default_context_gives_a_large_workspace_back()
{
    const int64_t n = sized(4608, 0);
    if (n == 0)
        return;
    struct ledger ledger = {};
    matexa_options options = current_options(), defaults = options;
    options.allocator = ledger_allocator(&ledger);
    options.progress = cancel;
    double *a = probe_matrices(n, 1);
    setenv("MATEXA_BACKEND", test_backend == MATEXA_CUDA ? "cuda" : "cpu", 1);
    CHECK(matexa_set_options(nullptr, &options) == MATEXA_OK);
    unsetenv("MATEXA_BACKEND");
    CHECK(matexa_dexpm(nullptr, n, a, n, a, n) == MATEXA_CANCELLED);
    CHECK(ledger.allocations > 0 && ledger.live == 0);
    CHECK(matexa_set_options(nullptr, &defaults) == MATEXA_OK);
    free(a);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(each_allocation_may_fail),
        TEST(each_allocation_of_companions_may_fail),
        TEST(repeated_calls_allocate_nothing),
        TEST(a_queried_workspace_suffices_at_any_alignment),
        TEST(a_default_context_gives_a_large_workspace_back),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
