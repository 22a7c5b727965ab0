/* The timed calls of bench/problem.py. Matrices arrive row-major in host memory, and are copied to
 * where the backend computes. */
#include "bench/job.h"
#include "core/types.h"

#include <stdlib.h>

/* In the order of OPERATIONS in problem.py. */
enum family_operation {
    FAMILY_EXPM,
    FAMILY_LOOSE, /* With a tolerance of 10^-count. */
    FAMILY_FRECHET,
    FAMILY_PHI,
    FAMILY_TIMES,
    FAMILY_MULTIPLY,
    FAMILY_PRODUCT, /* expm, and then gemm. */
    FAMILY_COND,
    FAMILY_OPERATOR /* The action of one A, which a callback applies to each B. */
};

struct trial {
    int operation, type, on_device, transpose_a;
    int64_t n, batch, count, a_step, a_line;
    const void *host_a, *host_b;
    const double *times;
    matexa_context *ctx;
};

/* One trial is loaded at a time. */
static struct trial trial;
static matexa_view a, b, e, results;

static matexa_allocation memory()
{
    return trial.on_device ? MATEXA_ALLOC_DEVICE : MATEXA_ALLOC_HOST;
}

static matexa_view row_major(matexa_type type, const void *data, int64_t rows, int64_t cols,
                             int64_t batch)
{
    const int64_t length = cols, lines = rows;
    return matexa_transposed(matexa_batch(type, data, length, lines, batch));
}

static matexa_status place(matexa_view *view, matexa_view given)
{
    *view = given;
    const size_t bytes = (size_t)(view->rows * view->cols * view->batch) * type_bytes(view->type);
    const matexa_status status = matexa_alloc(trial.ctx, memory(), bytes, &view->data);
    return status || !given.data ? status : matexa_copy(trial.ctx, &given, view);
}

MATEXA_API int family_load(const struct trial *next)
{
    matexa_view *const views[] = {&a, &b, &e, &results};
    for (int i = 0; i < 4 && trial.ctx; i++) {
        (void)matexa_free(trial.ctx, memory(), views[i]->data);
        views[i]->data = nullptr;
    }
    trial = *next;
    const int operation = trial.operation;
    const matexa_type type = (matexa_type)trial.type;
    const int64_t n = trial.n, batch = trial.batch, count = trial.count;
    const bool acts =
        operation == FAMILY_MULTIPLY || operation == FAMILY_PRODUCT || operation == FAMILY_OPERATOR;
    const bool derives = operation == FAMILY_FRECHET;
    const int64_t each = derives || operation == FAMILY_TIMES ? count
                         : operation == FAMILY_PHI            ? count + 1
                                                              : 1;
    const int64_t cols = acts ? count : n;
    const matexa_view shapes[] = {
        row_major(type, trial.host_a, n, trial.a_line, batch),
        row_major(type, trial.host_b, n, cols, acts || derives ? batch * each : 0),
        row_major(type, nullptr, n, n, derives || operation == FAMILY_PRODUCT ? batch : 0),
        operation == FAMILY_COND ? row_major(MATEXA_D, nullptr, 1, 1, batch)
                                 : row_major(type, nullptr, n, cols, batch * each)};

    matexa_options options = {.size = sizeof options};
    matexa_status status = matexa_get_options(trial.ctx, &options);
    options.tolerance = operation == FAMILY_LOOSE ? 1 : 0;
    for (int64_t digit = 0; digit < count && operation == FAMILY_LOOSE; digit++)
        options.tolerance /= 10;
    if (status == MATEXA_OK)
        status = matexa_set_options(trial.ctx, &options);
    for (int i = 0; i < 4 && status == MATEXA_OK; i++)
        status = place(views[i], shapes[i]);
    a.cols = n;
    a.col_stride = trial.a_step;
    if (trial.transpose_a)
        a = matexa_transposed(a);
    return (int)status;
}

static int apply([[maybe_unused]] void *user, int adjoint, const matexa_view *x, matexa_view *y)
{
    matexa_view matrix = adjoint ? matexa_transposed(a) : a;
    matrix.conjugate = adjoint;
    matrix.batch = 1;
    return (int)matexa_gemm(nullptr, matexa_real(1), &matrix, x, matexa_real(0), y);
}

static matexa_status call()
{
    matexa_context *ctx = trial.ctx;
    const matexa_scalar one = matexa_real(1);
    switch (trial.operation) {
    case FAMILY_FRECHET:
        return matexa_expm_frechet(ctx, MATEXA_FORWARD, one, &a, &b, &e, &results, nullptr);
    case FAMILY_PHI:
        return matexa_phi(ctx, (int)trial.count, one, &a, &results, nullptr);
    case FAMILY_TIMES:
        return matexa_expm_times(ctx, one, trial.count, trial.times, &a, &results, nullptr);
    case FAMILY_MULTIPLY:
        return matexa_expm_multiply(ctx, one, 1, nullptr, &a, &b, &results, nullptr);
    case FAMILY_PRODUCT: {
        const matexa_status status = matexa_expm(ctx, one, &a, &e, nullptr);
        return status ? status : matexa_gemm(ctx, one, &e, &b, matexa_real(0), &results);
    }
    case FAMILY_OPERATOR: {
        const matexa_operator op = {.size = sizeof op, .apply = apply, .has_adjoint = 1};
        return matexa_expm_multiply_operator(ctx, one, 1, nullptr, &op, &b, &results, nullptr);
    }
    case FAMILY_COND:
        return matexa_expm_cond(ctx, one, &a, results.data, nullptr);
    default:
        return matexa_expm(ctx, one, &a, &results, nullptr);
    }
}

static int call_loaded([[maybe_unused]] const struct job *unused)
{
    return (int)call();
}

MATEXA_API double family_time(int64_t count)
{
    return job_time(call_loaded, nullptr, count);
}

MATEXA_API int family_last_result(void *host)
{
    matexa_view last = results, copy = row_major(results.type, host, results.rows, results.cols, 1);
    last.data = (char *)last.data +
                (size_t)((results.batch - 1) * results.batch_stride) * type_bytes(results.type);
    last.batch = 1;
    return (int)matexa_copy(trial.ctx, &last, &copy);
}
