/* What the family promises beside its numbers: refusals, memory, progress and empty calls. */
#include <stdlib.h>
#include <string.h>

#include "tests/embedding/probe.h"
#include "tests/family/calls.h"
#include "tests/support/families.h"
#include "tests/support/reference.h"

enum function {
    TIMES,
    MULTIPLY,
    OPERATOR,
    COND,
    FRECHET, /* Along B = I, so that each derivative is the exponential. */
    PHI,
    FUNCTIONS
};

/* The arguments of any of the functions. */
struct arguments {
    matexa_scalar t;
    int64_t count;
    const double *times;
    matexa_view a, b, results;
    matexa_operator op;
    double *conds;
    int32_t *statuses;
};

static matexa_status call(enum function function, struct arguments x)
{
    if (function == TIMES)
        return matexa_expm_times(ctx, x.t, x.count, x.times, &x.a, &x.results, x.statuses);
    if (function == MULTIPLY)
        return matexa_expm_multiply(ctx, x.t, x.count, x.times, &x.a, &x.b, &x.results, x.statuses);
    if (function == OPERATOR)
        return matexa_expm_multiply_operator(ctx, x.t, x.count, x.times, &x.op, &x.b, &x.results,
                                             x.statuses);
    if (function == FRECHET)
        return matexa_expm_frechet(ctx, MATEXA_FORWARD, x.t, &x.a, &x.b, nullptr, &x.results,
                                   x.statuses);
    x.results.batch = 2 * x.a.batch;
    if (function == PHI)
        return matexa_phi(ctx, 1, x.t, &x.a, &x.results, x.statuses);
    return matexa_expm_cond(ctx, x.t, &x.a, x.conds, x.statuses);
}

/* A valid call of any function. B is the identity, so all matrix results are the same. */
struct fixture {
    struct request request;
    struct buffer a, b, results;
    struct counted_operator counted;
    struct arguments arguments;
    matexa_allocation memories[3];
};

/* memories are those of the inputs, the results, and the statuses and condition numbers. */
static void set_up(struct fixture *f, int64_t n, int64_t count, const matexa_allocation memories[3])
{
    memcpy(f->memories, memories, sizeof f->memories);
    f->request = (struct request){MATEXA_D,
                                  1,
                                  count,
                                  random_times(count, -1, 1),
                                  generate(GAUSSIAN, MATEXA_D, n, sized(0, 1) ? 0.01 : 3),
                                  matrix_identity(n)};
    f->a = buffer_from(f->request.a, MATEXA_D, PACKED, memories[0]);
    f->b = buffer_from(f->request.b, MATEXA_D, PACKED, memories[0]);
    f->results = buffer_like((struct matrix){n, n, count, nullptr}, MATEXA_D, PACKED, memories[1]);
    operator_open(&f->counted, f->request, true);
    f->arguments =
        (struct arguments){{1, 0},
                           count,
                           f->request.times,
                           f->a.view,
                           f->b.view,
                           f->results.view,
                           f->counted.op,
                           memory_allocate(memories[2], sizeof(double)),
                           memory_allocate(memories[2], (size_t)count * sizeof(int32_t))};
}

static void set_up_natively(struct fixture *f, int64_t n, int64_t count)
{
    set_up(f, n, count, (matexa_allocation[]){native_memory(), native_memory(), MATEXA_ALLOC_HOST});
}

static void tear_down(const struct fixture *f)
{
    memory_free(f->memories[2], f->arguments.statuses);
    memory_free(f->memories[2], f->arguments.conds);
    operator_close(&f->counted);
    buffer_free(f->results);
    buffer_free(f->b);
    buffer_free(f->a);
    matrix_free(f->request.b);
    matrix_free(f->request.a);
    free((void *)f->request.times);
}

/* Checks the outputs of a call that succeeded, and spoils them for the next. */
static void check_outputs(const struct fixture *f, enum function function)
{
    int32_t status = -1;
    memory_copy(f->memories[2], &status, f->arguments.statuses, sizeof status);
    CHECK(status == MATEXA_OK);
    status = -1;
    memory_copy(f->memories[2], f->arguments.statuses, &status, sizeof status);
    if (function == COND) {
        double cond = NAN;
        memory_copy(f->memories[2], &cond, f->arguments.conds, sizeof cond);
        CHECK_AT_MOST(fabs(cond / condition_number(f->request.a) - 1), 0.5);
        return;
    }
    const struct outcome outcome = {MATEXA_OK, nullptr, buffer_read(&f->results)};
    struct request request = f->request;
    request.times = function > COND ? nullptr : request.times;
    check_times(request, outcome, function == PHI ? request.count : 1 + request.count / 3);
    matrix_fill(outcome.e, NAN);
    buffer_write(&f->results, outcome.e);
    matrix_free(outcome.e);
}

/* Spoils the arguments in one way, and returns what the error must name; NULL after the last way.
 * *functions gets a bit for each function that must notice. */
static const char *spoil(int way, struct arguments *x, unsigned *functions)
{
    static const double infinite[] = {1, INFINITY}, large[] = {1e200, 1};
    const unsigned acting = 1U << MULTIPLY | 1U << OPERATOR, timed = acting | 1U << TIMES;
    *functions = way < 8    ? timed
                 : way < 12 ? acting
                 : way < 17 ? 1U << OPERATOR
                            : ~(1U << OPERATOR);
    switch (way) {
    case 0:
        x->count = -1;
        return "count is -1";
    case 1:
        x->results.batch = 1;
        return "multiple of count";
    case 2:
        x->times = nullptr;
        return "times is NULL";
    case 3:
        x->times = infinite;
        return "times[1]";
    case 4:
        x->times = large, x->t.re = 1e200;
        return "times[0]";
    case 5:
        x->t.im = 1;
        return "imaginary";
    case 6:
        x->results.type = MATEXA_S;
        return ".type differs";
    case 7:
        x->results.rows--;
        return "must be 3 by 3";
    case 8:
        x->b.batch = 2;
        return "b.batch is 2";
    case 9:
        x->b.data = nullptr;
        return "data of b is NULL";
    case 10:
        x->b.data = x->results.data;
        return "x overlaps b";
    case 11:
        x->results.batch_stride = 0;
        return "one address";
    case 12:
        x->op.size = 0;
        return "sizeof(matexa_operator)";
    case 13:
        x->op.apply = nullptr;
        return "a.apply";
    case 14:
        x->op.has_adjoint = 0;
        return "has_adjoint or a norm_bound";
    case 15:
        x->op.norm_bound = NAN;
        return "a.norm_bound";
    case 16:
        x->op.shift.re = INFINITY;
        return "a.shift";
    case 17:
        x->a.cols--;
        return "must be square";
    case 18:
        x->t.re = NAN;
        return "t is not finite";
    case 19:
        x->statuses = x->a.data;
        return "statuses overlaps a";
    default:
        return nullptr;
    }
}

static void bad_arguments_are_named()
{
    struct fixture f;
    set_up_natively(&f, 3, 2);
    for (int way = 0;; way++) {
        struct arguments x = f.arguments;
        unsigned functions = 0;
        const char *words = spoil(way, &x, &functions);
        if (!words)
            break;
        for (enum function function = 0; function < FUNCTIONS; function++) {
            describe_case("way %d, function %d", way, (int)function);
            if ((functions >> function & 1) && CHECK_STATUS(call(function, x), MATEXA_EINVAL))
                CHECK_THAT(strstr(matexa_last_error(ctx), words), "%s", matexa_last_error(ctx));
        }
    }
    struct arguments huge = f.arguments;
    huge.a.rows = huge.a.cols = (1 << 18) + 1;
    for (enum function function = 0; function < FUNCTIONS; function++)
        CHECK(function == OPERATOR || call(function, huge) == MATEXA_ELIMIT);
    CHECK_STATUS(matexa_expm_cond(ctx, huge.t, &f.a.view, nullptr, nullptr), MATEXA_EINVAL);
    CHECK_STATUS(matexa_expm_times(ctx, huge.t, 1, nullptr, nullptr, nullptr, nullptr),
                 MATEXA_EINVAL);
    CHECK_STATUS(matexa_expm_multiply_operator(ctx, huge.t, 2, huge.times, nullptr, &huge.b,
                                               &huge.results, nullptr),
                 MATEXA_EINVAL);
    const struct matrix untouched = buffer_read(&f.results);
    CHECK(matrix_is_all_nan(untouched) && f.counted.applications == 0);
    matrix_free(untouched);
    tear_down(&f);
}

static void empty_calls_succeed()
{
    struct fixture f;
    set_up_natively(&f, 3, 2);
    for (enum function function = 0; function < FUNCTIONS; function++) {
        struct arguments x = f.arguments;
        x.count = x.results.batch = 0;
        CHECK_OK(call(function, x));
        x = f.arguments;
        x.a.batch = x.b.batch = x.results.batch = 0;
        CHECK_OK(call(function, x));
        x = f.arguments;
        x.a = x.b = matexa_batch(MATEXA_D, nullptr, 0, 0, 1);
        x.results = matexa_batch(MATEXA_D, nullptr, 0, 0, 2);
        x.statuses[0] = -1;
        x.conds[0] = -1;
        CHECK_OK(call(function, x));
        CHECK(x.statuses[0] == MATEXA_OK && (function != COND || x.conds[0] == 0));
    }
    tear_down(&f);
}

static void any_memory_on_any_backend()
{
    static const matexa_backend backends[] = {MATEXA_CPU, MATEXA_AUTO, MATEXA_CUDA};
    const bool has_gpu = test_backend == MATEXA_CUDA;
    for (int i = 0; i < (has_gpu ? 24 : 2); i++) {
        const matexa_allocation kinds[] = {MATEXA_ALLOC_HOST, MATEXA_ALLOC_DEVICE};
        struct fixture f;
        matexa_destroy(ctx);
        CHECK_OK(matexa_create(&ctx, backends[i % 3]));
        set_up(&f, 4, 2, (matexa_allocation[]){kinds[i / 3 % 2], kinds[i / 6 % 2], kinds[i / 12]});
        for (enum function function = 0; function < FUNCTIONS; function++) {
            describe_case("mix %d, function %d", i, (int)function);
            if (CHECK_OK(call(function, f.arguments)))
                check_outputs(&f, function);
        }
        int device = 0;
        CHECK(matexa_locate(f.a.view.data, &device) == f.memories[0]);
        CHECK((device >= 0) == (f.memories[0] == MATEXA_ALLOC_DEVICE));
        CHECK(matexa_cuda_started() == has_gpu);
        tear_down(&f);
    }
    matexa_destroy(ctx);
    CHECK_OK(matexa_create(&ctx, test_backend));
}

static void each_allocation_may_fail()
{
    struct fixture f;
    struct ledger ledger = {};
    /* Up to 16 rows, the CPU keeps its workspace on the stack. */
    set_up_natively(&f, sized(24, 20), sized(200, 9));
    CHECK(set_allocator(ctx, ledger_allocator(&ledger)));
    for (enum function function = 0; function < FUNCTIONS; function++) {
        for (long failing = 1; failing == 1 || ledger.allocations >= ledger.failing_to; failing++) {
            describe_case("function %d, allocation %ld", (int)function, failing);
            CHECK_OK(matexa_release_workspace(ctx));
            CHECK(ledger.live == 0);
            ledger.allocations = 0;
            ledger.failing_from = ledger.failing_to = failing;
            const matexa_status status = call(function, f.arguments);
            if (status != MATEXA_ENOMEM && CHECK_OK(status))
                check_outputs(&f, function);
        }
        CHECK(ledger.allocations > 0);
        ledger.allocations = 0;
        CHECK_OK(call(function, f.arguments));
        CHECK_THAT(ledger.allocations == 0, "a repeated call allocates");
    }
    CHECK(set_allocator(ctx, (matexa_allocator){}) && ledger.live == 0);
    tear_down(&f);
}

struct watch {
    int calls, cancelling_call;
    double done;
};

static int watch_progress(void *user, double done)
{
    struct watch *watch = user;
    CHECK(done >= watch->done && done <= 1);
    watch->done = done;
    return ++watch->calls == watch->cancelling_call;
}

static void progress_rises_and_cancels()
{
    struct fixture f;
    struct watch watch;
    set_up_natively(&f, sized(24, 6), sized(600, 3));
    matexa_options options = current_options();
    options.progress = watch_progress;
    options.progress_user = &watch;
    CHECK_OK(matexa_set_options(ctx, &options));
    for (enum function function = 0; function < FUNCTIONS; function++) {
        describe_case("function %d", (int)function);
        watch = (struct watch){};
        if (CHECK_OK(call(function, f.arguments)))
            check_outputs(&f, function);
        /* A GPU takes this batch in one launch, and has nothing to report on the way. */
        CHECK(watch.done > 0.3 || function > COND || sized(0, 1) || test_backend == MATEXA_CUDA);
        for (int last = watch.calls; last > 0; last /= 2) {
            watch = (struct watch){.cancelling_call = last};
            CHECK_STATUS(call(function, f.arguments), MATEXA_CANCELLED);
            CHECK(watch.calls == last && current_options().progress_user == &watch);
        }
    }
    tear_down(&f);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(bad_arguments_are_named), TEST(empty_calls_succeed), TEST(any_memory_on_any_backend),
        TEST(each_allocation_may_fail), TEST(progress_rises_and_cancels)};
    return run_tests(argc, argv, tests, COUNT(tests));
}
