/* What goes wrong on one rank reaches all of them, and leaves them able to go on. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/mpi/world.h"
#include "tests/support/families.h"
#include "tests/support/reference.h"

enum {
    ORDER = 24
};

/* A valid call, which a test then spoils. Every rank holds a part. */
struct attempt {
    matexa_type type;
    matexa_scalar t;
    const void *a;
    void *e;
    const int *desca, *desce;
    int descs[2][DESC_LENGTH];
    struct matrix whole;
    struct part input, output;
};

static const struct test_grid *grid()
{
    return &grids[full_grid_count / 2];
}

static void prepare(struct attempt *attempt, matexa_type type, double norm)
{
    const struct deal deal = {grid(), 2, 3, 0, 0, 0};
    attempt->type = type;
    attempt->t = matexa_real(1);
    attempt->whole = generate(SKEW, type, ORDER, norm);
    attempt->input = scatter(type, attempt->whole, deal);
    attempt->output = blank_part(type, attempt->whole, deal);
    attempt->a = attempt->input.data;
    attempt->e = attempt->output.data;
    attempt->desca = memcpy(attempt->descs[0], attempt->input.desc, sizeof attempt->descs[0]);
    attempt->desce = memcpy(attempt->descs[1], attempt->output.desc, sizeof attempt->descs[1]);
}

static matexa_status try(matexa_context *context, const struct attempt *attempt)
{
    return matexa_pexpm(context, attempt->type, attempt->t, attempt->a, attempt->desca, attempt->e,
                        attempt->desce);
}

static void check_sentence(matexa_context *context, const char *words)
{
    CHECK_THAT(strstr(matexa_last_error(context), words), "'%s' lacks '%s'",
               matexa_last_error(context), words);
}

static void check_refused(matexa_context *context, struct attempt *attempt, matexa_status expected,
                          const char *words)
{
    CHECK_STATUS(agreed(context, grid(), try(context, attempt)), expected);
    check_sentence(context, words);
    check_intact(attempt->input, attempt->whole);
    check_blank(attempt->output);
    matrix_free(attempt->whole);
}

static void check_recovery(matexa_context *context)
{
    struct attempt attempt;
    prepare(&attempt, MATEXA_D, 1);
    CHECK_OK(agreed(context, grid(), try(context, &attempt)));
    CHECK(*matexa_last_error(context) == '\0');
    const struct matrix e = gather(attempt.output);
    check_action(MATEXA_D, attempt.whole, e);
    check_intact(attempt.input, attempt.whole);
    matrix_free(e);
    matrix_free(attempt.whole);
}

static void bad_descriptor_on_one_rank()
{
    static const struct {
        int entry, value;
        const char *name;
    } faults[] = {{DESC_DTYPE, 2, "DTYPE"}, {DESC_DTYPE, 501, "DTYPE"}, {DESC_CTXT, -1, "CTXT"},
                  {DESC_CTXT, 999, "CTXT"}, {DESC_M, -1, "M"},          {DESC_N, INT_MIN, "N"},
                  {DESC_MB, 0, "MB"},       {DESC_NB, -3, "NB"},        {DESC_RSRC, -1, "RSRC"},
                  {DESC_RSRC, 99, "RSRC"},  {DESC_CSRC, 99, "CSRC"},    {DESC_LLD, 1, "LLD"}};
    for (int i = 0; i < 2 * COUNT(faults); i++) {
        for (int culprit = 0; culprit < world_size; culprit++) {
            char words[32];
            (void)snprintf(words, sizeof words, "%s of desc%c is", faults[i / 2].name, "ae"[i % 2]);
            describe_case("%s %d on rank %d", words, faults[i / 2].value, culprit);
            struct attempt attempt;
            prepare(&attempt, MATEXA_D, 1);
            if (world_rank == culprit)
                attempt.descs[i % 2][faults[i / 2].entry] = faults[i / 2].value;
            check_refused(culprit % 2 ? ctx : nullptr, &attempt, MATEXA_EINVAL, words);
        }
    }
    check_recovery(nullptr);
}

/* Returns the words that must name the fault, or NULL after the last one. */
static const char *spoil(struct attempt *attempt, int fault, matexa_status *status)
{
    *status = fault < 9 ? MATEXA_EINVAL : MATEXA_ELIMIT;
    switch (fault) {
    case 0:
        return attempt->a = nullptr, "a is NULL";
    case 1:
        return attempt->e = (char *)attempt->e + 1, "e is not aligned";
    case 2:
        return attempt->desca = nullptr, "desca is NULL";
    case 3:
        return attempt->desce = nullptr, "desce is NULL";
    case 4:
        return attempt->type = (matexa_type)7, "type is 7";
    case 5:
        return attempt->t.re = NAN, "t is not finite";
    case 6:
        return attempt->t.im = 1, "t has an imaginary part";
    case 7:
        return attempt->descs[0][DESC_N]--, "a is 24 by 23, but must be 24 by 24";
    case 8:
        return attempt->descs[1][DESC_M]--, "e is 23 by 24, but must be 24 by 24";
    case 9:
        return attempt->descs[0][DESC_M] = INT_MAX, "the limit for each is 2097152";
    case 10:
        return attempt->descs[1][DESC_LLD] = INT_MAX, "The local part of e spans";
    default:
        return nullptr;
    }
}

static void bad_argument_on_one_rank()
{
    for (int fault = 0; fault <= 10; fault++) {
        describe_case("fault %d", fault);
        struct attempt attempt;
        prepare(&attempt, MATEXA_D, 1);
        struct attempt spared = attempt;
        matexa_status status = MATEXA_OK;
        const char *words =
            spoil(world_rank == fault % world_size ? &attempt : &spared, fault, &status);
        check_refused(ctx, &attempt, status, words);
    }
    check_recovery(ctx);
}

static void blocks_that_overflow_pblas_are_refused()
{
    struct attempt attempt;
    prepare(&attempt, MATEXA_D, 1);
    /* Only a refusal makes these descriptors safe, since they are far larger than the data. */
    const int desc[] = {DTYPE_DENSE, grid()->context, 46341, 46341, 46341, 46340, 0, 0, 46341};
    attempt.desca = attempt.desce = desc;
    check_refused(ctx, &attempt, MATEXA_ELIMIT, "the limit");
}

static void ranks_that_disagree()
{
    static const char *const words[] = {"NB of desca is",
                                        "type differs",
                                        "t differs",
                                        "options.keep_single differs",
                                        "options.tolerance differs",
                                        "CTXT of desce is"};
    const matexa_options defaults = current_options();
    for (int fault = 0; fault < COUNT(words) && world_size > 1; fault++) {
        describe_case("%s", words[fault]);
        struct attempt attempt;
        prepare(&attempt, MATEXA_D, 1);
        matexa_options options = defaults;
        if (world_rank == fault % world_size) {
            attempt.descs[0][DESC_NB] += fault == 0;
            attempt.type = fault == 1 ? MATEXA_S : MATEXA_D;
            attempt.t.re += fault == 2;
            options.keep_single = fault == 3;
            options.tolerance = fault == 4 ? 1e-6 : 0;
            attempt.descs[1][DESC_CTXT] = fault == 5 ? grids[0].context : grid()->context;
        }
        CHECK_OK(matexa_set_options(ctx, &options));
        check_refused(ctx, &attempt, MATEXA_EINVAL, words[fault]);
    }
    check_recovery(ctx);
}

static void rank_without_a_grid_waits_for_nobody()
{
    int desc[] = {DTYPE_DENSE, OUTSIDE_GRID, 5, 5, 1, 1, 0, 0, 1};
    if (world_rank > 0)
        return;
    CHECK_OK(matexa_pdexpm(ctx, nullptr, desc, nullptr, desc));
    CHECK_STATUS(matexa_pdexpm(ctx, nullptr, nullptr, nullptr, nullptr), MATEXA_EINVAL);
    desc[DESC_CTXT] = 999;
    CHECK_STATUS(matexa_pdexpm(ctx, nullptr, desc, nullptr, desc), MATEXA_EINVAL);
    check_sentence(ctx, "CTXT of desca is 999");
}

static void nan_on_one_rank()
{
    for (int culprit = 0; culprit < world_size; culprit++) {
        struct attempt attempt;
        prepare(&attempt, MATEXA_Z, 1);
        if (world_rank == culprit)
            ((double *)attempt.input.data)[3] = culprit % 2 ? INFINITY : NAN;
        CHECK_STATUS(agreed(nullptr, grid(), try(nullptr, &attempt)), MATEXA_NONFINITE);
        check_sentence(nullptr, "holds NaN or Inf");
        const struct matrix e = gather(attempt.output);
        CHECK(matrix_is_all_nan(e));
        free(attempt.input.data);
        matrix_free(e);
        matrix_free(attempt.whole);
    }
}

static void allocation_fails_on_one_rank()
{
    for (int culprit = 0; culprit < world_size; culprit++) {
        struct attempt attempt;
        struct ration ration = {.most_bytes = world_rank == culprit ? 0 : SIZE_MAX};
        ration_workspace(&ration);
        prepare(&attempt, MATEXA_D, 1);
        check_refused(ctx, &attempt, MATEXA_ENOMEM, "no room");

        /* There is room for single precision, but not for the promotion. */
        ration.most_bytes = SIZE_MAX;
        prepare(&attempt, MATEXA_S, 1);
        ration_workspace(&ration);
        ration.largest = 0;
        CHECK_OK(try(ctx, &attempt));
        ration.most_bytes = world_rank == culprit ? ration.largest : SIZE_MAX;
        attempt.t.re = 1e4;
        free(attempt.output.data);
        attempt.output = blank_part(MATEXA_S, attempt.whole, attempt.input.deal);
        attempt.e = attempt.output.data;
        check_refused(ctx, &attempt, MATEXA_ENOMEM, "no room");
        poison_workspace();
    }
    check_recovery(ctx);
}

static rlim_t address_space_in_use()
{
    char text[32] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(text, sizeof text, file))
        give_up("cannot read /proc/self/statm");
    (void)fclose(file);
    return strtoul(text, nullptr, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

static void no_room_for_pblas_on_one_rank()
{
    struct rlimit usual;
    struct attempt attempt;
    prepare(&attempt, MATEXA_D, 1);
    CHECK(getrlimit(RLIMIT_AS, &usual) == 0);
    const struct rlimit tight = {address_space_in_use() + (32 << 20), usual.rlim_max};
    CHECK(setrlimit(RLIMIT_AS, world_rank == 0 ? &tight : &usual) == 0);
    check_refused(ctx, &attempt, MATEXA_ENOMEM, "buffers in PBLAS");
    CHECK(setrlimit(RLIMIT_AS, &usual) == 0);
    check_recovery(ctx);
}

static int stop_halfway(void *user, double done)
{
    double *last = user;
    CHECK(done >= *last && done <= 1);
    *last = done;
    return done > 0.5;
}

static void cancellation_on_one_rank()
{
    double last = 0;
    const matexa_options defaults = current_options();
    matexa_options options = defaults;
    options.progress = world_rank == 0 ? stop_halfway : nullptr;
    options.progress_user = &last;
    CHECK_OK(matexa_set_options(ctx, &options));
    struct attempt attempt;
    prepare(&attempt, MATEXA_D, 20);
    check_refused(ctx, &attempt, MATEXA_CANCELLED, "cancelled");
    CHECK_OK(matexa_set_options(ctx, &defaults));
    check_recovery(ctx);
}

static void unusable_default_context_on_one_rank()
{
    if (world_rank == 0)
        setenv("MATEXA_BACKEND", "abacus", 1);
    struct attempt attempt;
    prepare(&attempt, MATEXA_D, 1);
    CHECK_STATUS(try(nullptr, &attempt), MATEXA_EINVAL);
    check_sentence(nullptr, "MATEXA_BACKEND is 'abacus'");
    unsetenv("MATEXA_BACKEND");
    check_intact(attempt.input, attempt.whole);
    check_blank(attempt.output);
    matrix_free(attempt.whole);
    check_recovery(nullptr);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(unusable_default_context_on_one_rank), /* First, while that context is unopened. */
        TEST(bad_descriptor_on_one_rank),
        TEST(bad_argument_on_one_rank),
        TEST(blocks_that_overflow_pblas_are_refused),
        TEST(ranks_that_disagree),
        TEST(rank_without_a_grid_waits_for_nobody),
        TEST(nan_on_one_rank),
        TEST(allocation_fails_on_one_rank),
        TEST(no_room_for_pblas_on_one_rank),
        TEST(cancellation_on_one_rank),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
