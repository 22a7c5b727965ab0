/* Entry points of the functions that are built on a backend's primitives. */
#include "core/expm/report.h"
#include "core/family/family.h"
#include "core/family/machine.h"
#include "core/family/views.h"
#include "core/job.h"
#include "core/validate.h"

#include <float.h>

constexpr double UNIT_TIME = 1;

/* Names the first result that failed. */
static matexa_status first_failure(struct call *call, const struct family_job *family,
                                   const int32_t *statuses)
{
    const struct family_args *args = &family->args;
    if (!any_failure(statuses, args->results.batch))
        return MATEXA_OK;
    int64_t i = 0;
    while (statuses[i] == MATEXA_OK)
        i++;
    const matexa_status status = (matexa_status)statuses[i];
    if (family->run == family_cond && status == MATEXA_OVERFLOW)
        return call_fail(call, status, "The condition number of matrix %" PRId64 " overflows.", i);
    if (family->run == family_cond)
        return expm_report_failure(call, status, i);
    const char *inputs = args->op       ? "b or a product of the operator"
                         : args->b.data ? "a or b"
                                        : "a";
    const char *cause = status == MATEXA_NONFINITE ? " holds NaN or Inf"
                        : status == MATEXA_OVERFLOW
                            ? "the result overflows"
                            : "the exponential is so ill-conditioned that rounding leaves no "
                              "correct digit";
    return call_fail(call, status, "For matrix %" PRId64 " and times[%" PRId64 "], %s%s.",
                     i / args->count, i % args->count, status == MATEXA_NONFINITE ? inputs : "",
                     cause);
}

static matexa_status run_on(struct machine *machine, const struct job *job)
{
    const struct family_job *family = &job->family;
    const matexa_view *given = &job->per_matrix;
    const size_t bytes = (size_t)family->args.results.batch * sizeof(int32_t);
    void *statuses = given->data;
    if (!statuses || given->memory == MATEXA_DEVICE)
        TRY(workspace_reserve_own(&machine->ctx->family_statuses, bytes, &statuses));
    TRY(family->run(machine, &family->args, statuses));
    if (given->memory == MATEXA_DEVICE)
        TRY(machine->gpu->module->upload(machine->state, given->data, statuses, bytes));
    return machine->any_failed ? first_failure(machine->call, family, statuses) : MATEXA_OK;
}

matexa_status family_invoke(const struct backend_ops *ops, void *state, const struct job *job)
{
    struct machine machine;
    TRY(machine_open(&machine, job->family.ctx, ops, state));
    return machine_close(&machine, run_on(&machine, job));
}

static struct family_args *start_job(matexa_context *ctx, family_function *run, matexa_scalar t,
                                     struct job *job)
{
    job_init(job, OPERATION_FAMILY);
    job->family = (struct family_job){
        .ctx = ctx, .run = run, .args = {.t = t, .count = 1, .times = &UNIT_TIME}};
    return &job->family.args;
}

static matexa_status finish_job(matexa_context *ctx, struct job *job, const char *name,
                                int32_t *statuses)
{
    struct family_args *args = &job->family.args;
    job_add_operand(job, name, &args->results, false, true);
    if (statuses) {
        job->per_matrix = matexa_batch(MATEXA_S, statuses, 1, 1, args->results.batch);
        job_add_operand(job, "statuses", &job->per_matrix, false, true);
    }
    return view_is_empty(&args->results) ? job_zero_per_matrix(ctx, job) : job_run(ctx, job);
}

static matexa_status accept_matrix(struct job *job, const matexa_view *a)
{
    struct call *call = &job->family.ctx->call;
    struct family_args *args = &job->family.args;
    TRY(check_square(call, a));
    TRY(accept_view(call, "a", a, &args->a));
    job_add_operand(job, "a", &args->a, true, false);
    return accept_exponent(call, a, &args->t);
}

/* Follows the acceptance of t and of the results. */
static matexa_status accept_times(struct call *call, int64_t count, const double *times,
                                  const char *name, struct family_args *args)
{
    const int64_t batch = args->results.batch;
    if (count < 0)
        return REFUSE(call, "count is %" PRId64 "; it must not be negative.", count);
    if (count ? batch % count : batch)
        return REFUSE(call,
                      "%s.batch is %" PRId64 ", but must be a multiple of count, %" PRId64 ".",
                      name, batch, count);
    if (!times && count > 1)
        return REFUSE(call, "times is NULL, but count is %" PRId64 ".", count);
    if (times && count && location_memory(pointer_locate(times)) == MATEXA_DEVICE)
        return REFUSE(call, "times must be in host memory.");
    const double factor = fmax(fabs(args->t.re), fabs(args->t.im));
    const double largest = type_is_single(args->results.type) ? FLT_MAX : DBL_MAX;
    for (int64_t k = 0; times && k < count; k++) {
        if (!(fabs(times[k]) * factor <= largest))
            return REFUSE(
                call, "times[%" PRId64 "] t is not finite in the precision of the matrices.", k);
    }
    args->count = count;
    args->times = times ? times : &UNIT_TIME;
    if (!times || !args->results.data || view_is_empty(&args->results))
        return MATEXA_OK;
    const matexa_view list = matexa_batch(MATEXA_D, times, 1, 1, count);
    return check_apart(call, "times", &list, name, &args->results, false);
}

static matexa_status exponentiate(matexa_context *ctx, matexa_scalar t, int64_t count,
                                  const double *times, const matexa_view *a, const matexa_view *e,
                                  int32_t *statuses)
{
    struct call *call = &ctx->call;
    struct job job;
    struct family_args *args = start_job(ctx, family_times, t, &job);
    TRY(accept_matrix(&job, a));
    TRY(accept_output(call, "e", e, &args->results));
    if (e->type != a->type)
        return REFUSE(call, "e.type differs from a.type.");
    TRY(fit_input(call, "e", &args->results, a->rows, a->cols, "a", e));
    TRY(accept_times(call, count, times, "e", args));
    if (count && e->batch / count != a->batch)
        return REFUSE(call, "e.batch is %" PRId64 ", but must be count times a.batch, %" PRId64 ".",
                      e->batch, a->batch);
    return finish_job(ctx, &job, "e", statuses);
}

/* Checks an input's batch count, and broadcasts it over the problems. */
static matexa_status fit_problems(struct call *call, const char *name, matexa_view *input,
                                  const struct family_args *args)
{
    const int64_t problems = args->count ? args->results.batch / args->count : input->batch;
    if (input->batch != 1 && input->batch != problems)
        return REFUSE(call,
                      "%s.batch is %" PRId64 ", but must be 1 or x.batch / count, %" PRId64 ".",
                      name, input->batch, problems);
    input->batch = problems;
    return MATEXA_OK;
}

static matexa_status accept_blocks(struct job *job, const matexa_view *b, const matexa_view *x)
{
    struct call *call = &job->family.ctx->call;
    struct family_args *args = &job->family.args;
    TRY(accept_view(call, "b", b, &args->b));
    TRY(accept_output(call, "x", x, &args->results));
    if (x->type != b->type)
        return REFUSE(call, "x.type differs from b.type.");
    job_add_operand(job, "b", &args->b, true, false);
    return fit_input(call, "x", &args->results, b->rows, b->cols, "b", x);
}

static matexa_status multiply(matexa_context *ctx, matexa_scalar t, int64_t count,
                              const double *times, const matexa_view *a, const matexa_view *b,
                              const matexa_view *x, int32_t *statuses)
{
    struct call *call = &ctx->call;
    struct job job;
    struct family_args *args = start_job(ctx, family_multiply, t, &job);
    TRY(accept_matrix(&job, a));
    TRY(accept_blocks(&job, b, x));
    if (b->type != a->type)
        return REFUSE(call, "b.type differs from a.type.");
    TRY(fit_input(call, "b", &args->b, a->cols, b->cols, "a", b));
    TRY(accept_times(call, count, times, "x", args));
    TRY(fit_problems(call, "a", &args->a, args));
    TRY(fit_problems(call, "b", &args->b, args));
    return finish_job(ctx, &job, "x", statuses);
}

static matexa_status accept_operator(struct call *call, const matexa_operator *given,
                                     matexa_type type, matexa_operator *op)
{
    *op = (matexa_operator){};
    TRY(merge_struct(call, "a", "operator", given, op, sizeof *op));
    if (!op->apply)
        return REFUSE(call, "a.apply is NULL.");
    if (!(op->norm_bound >= 0))
        return REFUSE(call, "a.norm_bound is %g; it must not be negative.", op->norm_bound);
    if (!op->has_adjoint && op->norm_bound == 0)
        return REFUSE(call, "a needs has_adjoint or a norm_bound.");
    TRY(accept_scalar(call, "a.shift", type, &op->shift));
    if (!isfinite(op->shift.re) || !isfinite(op->shift.im))
        return REFUSE(call, "a.shift is not finite in the precision of the matrices.");
    return MATEXA_OK;
}

static matexa_status multiply_operator(matexa_context *ctx, matexa_scalar t, int64_t count,
                                       const double *times, const matexa_operator *a,
                                       const matexa_view *b, const matexa_view *x,
                                       int32_t *statuses)
{
    struct call *call = &ctx->call;
    struct job job;
    matexa_operator op;
    struct family_args *args = start_job(ctx, family_multiply_operator, t, &job);
    TRY(accept_blocks(&job, b, x));
    TRY(accept_operator(call, a, b->type, &op));
    /* An operator's order has no limit of its own. */
    TRY(accept_exponent(call, &(matexa_view){.type = b->type}, &args->t));
    TRY(accept_times(call, count, times, "x", args));
    TRY(fit_problems(call, "b", &args->b, args));
    args->op = &op;
    return finish_job(ctx, &job, "x", statuses);
}

static matexa_status condition(matexa_context *ctx, matexa_scalar t, const matexa_view *a,
                               double *conds, int32_t *statuses)
{
    struct job job;
    struct family_args *args = start_job(ctx, family_cond, t, &job);
    TRY(accept_matrix(&job, a));
    args->results = matexa_batch(MATEXA_D, conds, 1, 1, a->batch);
    if (!conds && a->batch > 0)
        return REFUSE(&ctx->call, "conds is NULL.");
    if (a->rows == 0) {
        job.per_matrix = args->results;
        job_add_operand(&job, "conds", &job.per_matrix, false, true);
        TRY(job_zero_per_matrix(ctx, &job));
        job_init(&job, OPERATION_FAMILY);
        args->results.rows = 0;
    }
    return finish_job(ctx, &job, "conds", statuses);
}

matexa_status matexa_expm_times(matexa_context *ctx, matexa_scalar t, int64_t count,
                                const double *times, const matexa_view *a, matexa_view *e,
                                int32_t *statuses)
{
    ctx = context_or_default(ctx);
    TRY(context_begin_operation(ctx));
    return context_leave(ctx, exponentiate(ctx, t, count, times, a, e, statuses));
}

matexa_status matexa_expm_multiply(matexa_context *ctx, matexa_scalar t, int64_t count,
                                   const double *times, const matexa_view *a, const matexa_view *b,
                                   matexa_view *x, int32_t *statuses)
{
    ctx = context_or_default(ctx);
    TRY(context_begin_operation(ctx));
    return context_leave(ctx, multiply(ctx, t, count, times, a, b, x, statuses));
}

matexa_status matexa_expm_multiply_operator(matexa_context *ctx, matexa_scalar t, int64_t count,
                                            const double *times, const matexa_operator *a,
                                            const matexa_view *b, matexa_view *x, int32_t *statuses)
{
    ctx = context_or_default(ctx);
    TRY(context_begin_operation(ctx));
    return context_leave(ctx, multiply_operator(ctx, t, count, times, a, b, x, statuses));
}

matexa_status matexa_expm_cond(matexa_context *ctx, matexa_scalar t, const matexa_view *a,
                               double *conds, int32_t *statuses)
{
    ctx = context_or_default(ctx);
    TRY(context_begin_operation(ctx));
    return context_leave(ctx, condition(ctx, t, a, conds, statuses));
}
