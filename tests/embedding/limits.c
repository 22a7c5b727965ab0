/* The largest and the smallest sizes. */
#include "tests/embedding/probe.h"

#include <string.h>

enum {
    ELEMENTS = 64,
    MARK = 7
};

static double a[ELEMENTS], b[ELEMENTS], c[ELEMENTS];
static const matexa_scalar one = {1, 0};

static void mark_output()
{
    for (int i = 0; i < ELEMENTS; i++)
        c[i] = MARK;
}

static void check_refusal(matexa_status got, const char *words, int line)
{
    describe_case("line %d", line);
    CHECK_STATUS(got, MATEXA_ELIMIT);
    CHECK_THAT(error_mentions(ctx, words), "\"%s\" lacks \"%s\"", matexa_last_error(ctx), words);
    for (int i = 0; i < ELEMENTS; i++)
        CHECK(c[i] == MARK);
}
#define TOO_LARGE(call, words) check_refusal(call, words, __LINE__)

/* The view with one member changed. */
#define WITH(view, member, value) (changed = (view), changed.member = (value), &changed)

static void *never_allocate([[maybe_unused]] void *user, [[maybe_unused]] matexa_memory memory,
                            size_t bytes)
{
    CHECK_THAT(false, "%zu bytes were requested", bytes);
    return nullptr;
}

static void sizes_past_the_limits_are_refused_before_any_allocation()
{
    const int64_t huge = (int64_t)1 << 31, large = (int64_t)1 << 19;
    matexa_allocator allocator = ledger_allocator(nullptr);
    allocator.allocate = never_allocate;
    CHECK(set_allocator(ctx, allocator));
    const matexa_view x = matexa_matrix(MATEXA_D, a, 2, 2, 2);
    matexa_view y = matexa_matrix(MATEXA_D, c, 2, 2, 2), changed;
    void *block = nullptr;
    mark_output();
    TOO_LARGE(matexa_dexpm(ctx, huge, a, huge, c, huge), "n is 2147483648");
    TOO_LARGE(matexa_dexpm(ctx, huge - 1, a, huge, c, huge), "2^40 elements");
    TOO_LARGE(matexa_dexpm(ctx, large, a, large, c, large), "limit for an exponential");
    TOO_LARGE(matexa_dexpm(ctx, 2, a, INT64_MAX, c, 2), "strides of a");
    TOO_LARGE(matexa_dgemm(ctx, 'N', 'N', 1, 1, 2 * huge + 1, 1, a, 1, b, 1, 0, c, 1), "k is");
    TOO_LARGE(matexa_copy(ctx, WITH(x, row_stride, INT64_MIN), &y), "strides of a");
    TOO_LARGE(matexa_copy(ctx, &x, WITH(y, batch, INT64_MAX)), "b.batch");
    TOO_LARGE(matexa_alloc(ctx, MATEXA_ALLOC_HOST, SIZE_MAX, &block), "bytes");
}

static void empty_and_unread_operands_need_no_data()
{
    mark_output();
    CHECK_OK(matexa_dexpm(ctx, 0, nullptr, 1, nullptr, 1));
    CHECK_OK(matexa_dgemm(ctx, 'N', 'N', 0, 2, 2, 1, nullptr, 1, nullptr, 2, 0, nullptr, 1));
    CHECK_OK(matexa_dgemm(ctx, 'N', 'N', 1, 1, 0, 1, nullptr, 1, nullptr, 1, 2, c, 1));
    CHECK_OK(matexa_dgemm(ctx, 'N', 'N', 1, 1, 1, 0, nullptr, 1, nullptr, 1, 3, c, 1));
    CHECK_OK(matexa_dadd(ctx, 'N', 'N', 1, 1, 0, nullptr, 1, 5, c, 1, c, 1));
    CHECK(c[0] == MARK * 2 * 3 * 5 && c[1] == MARK);
    CHECK(strcmp(matexa_last_error(ctx), "") == 0);

    matexa_view empty = matexa_batch(MATEXA_D, nullptr, 0, 0, 2);
    int32_t statuses[] = {MARK, MARK, MARK};
    CHECK_OK(matexa_expm(ctx, one, &empty, &empty, statuses));
    CHECK(statuses[0] == MATEXA_OK && statuses[1] == MATEXA_OK && statuses[2] == MARK);
    CHECK_OK(matexa_norm(ctx, MATEXA_NORM_MAX, &empty, c));
    CHECK(c[0] == 0 && c[1] == 0 && c[2] == MARK);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(sizes_past_the_limits_are_refused_before_any_allocation),
        TEST(empty_and_unread_operands_need_no_data),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
