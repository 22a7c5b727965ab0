#include "core/family/machine.h"
#include "core/family/views.h"
#include "core/job.h"
#include "core/validate.h"

#include <limits.h>

static int show_progress(void *user, double done)
{
    struct machine *machine = user;
    const double whole = machine->progress_start + machine->progress_share * done;
    machine->progress_shown = fmin(1, fmax(machine->progress_shown, whole));
    return machine->progress(machine->progress_user, machine->progress_shown);
}

matexa_status machine_progress(struct machine *machine, double start, double share)
{
    machine->progress_start = start;
    machine->progress_share = share;
    return call_progress(machine->call, 0);
}

matexa_status machine_wait(const struct machine *machine)
{
    const struct gpu *gpu = machine->gpu;
    const bool has_queue = machine->call->options.use_stream || machine->call->awaits_stream;
    return gpu && has_queue ? gpu->module->await_stream(gpu->state) : MATEXA_OK;
}

matexa_status machine_open(struct machine *machine, matexa_context *ctx,
                           const struct backend_ops *ops, void *state)
{
    matexa_options *options = &ctx->call.options;
    struct gpu *gpu = ctx->gpus;
    while (gpu && gpu->state != state)
        gpu = gpu->next;
    *machine = (struct machine){.ctx = ctx,
                                .call = &ctx->call,
                                .ops = ops,
                                .state = state,
                                .gpu = gpu,
                                .memory = gpu ? MATEXA_DEVICE : MATEXA_HOST,
                                .progress = options->progress,
                                .progress_user = options->progress_user,
                                .counts = ctx->call.report};
    const matexa_status status = machine_wait(machine);
    if (status == MATEXA_ECAPTURE)
        return call_fail(machine->call, status,
                         "This call waits to read norms, so a graph cannot capture it.");
    TRY(status);
    TRY(machine_learn_rates(machine));
    /* The caller's allocator may reuse a block at once, unless it knows of a stream. */
    machine->call->awaits_stream = gpu && !options->use_stream && !options->allocator.allocate;
    if (options->progress) {
        options->progress = show_progress;
        options->progress_user = machine;
    }
    return MATEXA_OK;
}

matexa_status machine_close(struct machine *machine, matexa_status status)
{
    struct call *call = machine->call;
    call->options.progress = machine->progress;
    call->options.progress_user = machine->progress_user;
    if (!machine->counts.fallback)
        machine->counts.fallback = call->report.fallback;
    call->report = machine->counts;
    const matexa_status waited = machine_wait(machine);
    call->awaits_stream = false;
    return waited == MATEXA_OK ? status : waited;
}

matexa_status machine_reserve(const struct machine *machine, struct room *room)
{
    struct workspace *host = &machine->ctx->family_scratch;
    const size_t work_on_host = machine->gpu ? 0 : room->work.bytes;
    /* An outgrown block is freed, and queued work may still use it. */
    if (machine->gpu && room->work.bytes > machine->gpu->family_scratch.bytes)
        TRY(machine_wait(machine));
    void *notes = nullptr, *work = nullptr;
    TRY(workspace_reserve_own(host, room->notes.bytes + work_on_host, &notes));
    if (machine->gpu)
        TRY(workspace_reserve_own(&machine->gpu->family_scratch, room->work.bytes, &work));
    else
        work = (char *)notes + room->notes.bytes;
    *room = (struct room){{work, 0}, {notes, 0}};
    return MATEXA_OK;
}

matexa_view machine_take(const struct machine *machine, struct room *room, matexa_type type,
                         int64_t rows, int64_t cols, int64_t batch)
{
    const void *data = shelf_take(&room->work, rows * cols * batch, type_bytes(type));
    return view_packed(type, machine->memory, data, rows, cols, batch);
}

int64_t machine_tile_bytes(const struct machine *machine)
{
    return machine->gpu ? 128 << 20 : (int64_t)machine->threads << 19;
}

/* Backends rely on the strides that accept_view() gives an axis with one index. */
static matexa_view fitted(matexa_view view, int64_t batch)
{
    settle_unit_axes(&view);
    view.batch = batch;
    return view;
}

static matexa_scalar rounded(const struct machine *machine, matexa_type type, matexa_scalar factor)
{
    factor.im = type_is_complex(type) ? factor.im : 0;
    (void)accept_scalar(machine->call, "", type, &factor);
    return factor;
}

matexa_status machine_gemm(const struct machine *machine, matexa_view a, matexa_view b,
                           matexa_view c)
{
    const struct gemm_args args = {matexa_real(1), matexa_real(0), fitted(a, c.batch),
                                   fitted(b, c.batch), fitted(c, c.batch)};
    return machine->ops->gemm(machine->state, &args);
}

matexa_status machine_add(const struct machine *machine, matexa_scalar alpha, matexa_view a,
                          matexa_scalar beta, matexa_view b, matexa_view c)
{
    const struct add_args args = {rounded(machine, c.type, alpha), rounded(machine, c.type, beta),
                                  fitted(a, c.batch), fitted(b, c.batch), fitted(c, c.batch)};
    return machine->ops->add(machine->state, &args);
}

matexa_status machine_copy(const struct machine *machine, matexa_view from, matexa_view to)
{
    const struct copy_args args = {fitted(from, to.batch), fitted(to, to.batch)};
    return machine->ops->copy(machine->state, &args);
}

matexa_status machine_fill(const struct machine *machine, matexa_scalar value, matexa_view c)
{
    const struct map_args args = {
        .function = MAP_FILL, .scalar = rounded(machine, c.type, value), .c = fitted(c, c.batch)};
    return machine->ops->map(machine->state, &args);
}

matexa_status machine_randomize(const struct machine *machine, matexa_view c)
{
    const struct map_args args = {.function = MAP_NORMAL,
                                  .c = fitted(c, c.batch),
                                  .index =
                                      view_packed(c.type, c.memory, nullptr, c.rows, c.cols, 1),
                                  .key = 0x9E3779B97F4A7C15U};
    return machine->ops->map(machine->state, &args);
}

matexa_status machine_hadamard(const struct machine *machine, matexa_view a, matexa_view b,
                               matexa_view c)
{
    const struct map_args args = {.function = MAP_MULTIPLY,
                                  .a = fitted(a, c.batch),
                                  .b = fitted(b, c.batch),
                                  .c = fitted(c, c.batch)};
    return machine->ops->map(machine->state, &args);
}

matexa_status machine_reciprocals(const struct machine *machine, matexa_view a, matexa_view c)
{
    const struct map_args args = {
        .function = MAP_RECIPROCAL, .a = fitted(a, c.batch), .c = fitted(c, c.batch)};
    return machine->ops->map(machine->state, &args);
}

matexa_status machine_place_norms(const struct machine *machine, matexa_norm_kind kind,
                                  matexa_view a, matexa_view norms)
{
    const struct norm_args args = {kind, fitted(a, a.batch), norms.data, norms.memory};
    return machine->ops->norm(machine->state, &args);
}

matexa_status machine_norms(const struct machine *machine, matexa_norm_kind kind, matexa_view a,
                            double *norms)
{
    return machine_place_norms(machine, kind, a, view_wide(norms, MATEXA_D, 1, 1, a.batch));
}

matexa_status machine_diagonal_mean(const struct machine *machine, matexa_view a,
                                    matexa_scalar *mean)
{
    union {
        float narrow[2];
        double wide[2];
    } trace = {.wide = {0, 0}};
    const struct map_args args = {.function = MAP_SUM,
                                  .a = fitted(view_diagonal(a), 1),
                                  .c =
                                      fitted(view_packed(a.type, MATEXA_HOST, &trace, 1, 1, 1), 1)};
    TRY(machine->ops->map(machine->state, &args));
    const matexa_scalar sum = type_is_single(a.type) ? scalar_of(trace.narrow[0], trace.narrow[1])
                                                     : scalar_of(trace.wide[0], trace.wide[1]);
    *mean = rounded(machine, a.type, scalar_of(sum.re / (double)a.rows, sum.im / (double)a.rows));
    return MATEXA_OK;
}

void machine_count(struct machine *machine, const char *route, int scheme, int squarings,
                   int64_t products)
{
    matexa_report *counts = &machine->counts;
    counts->route = route ? route : counts->route;
    counts->scheme = (int)more(counts->scheme, scheme);
    counts->squarings = (int)more(counts->squarings, squarings);
    counts->products = (int)more(counts->products, fewer(products, INT_MAX));
}

static matexa_status count_exponential(struct machine *machine, matexa_status status)
{
    const matexa_report *report = &machine->call->report;
    machine_count(machine, nullptr, report->scheme, report->squarings, report->products);
    machine->counts.promoted |= report->promoted;
    machine->last_failed = status != MATEXA_OK;
    machine->any_failed |= machine->last_failed;
    return outputs_are_complete(status) ? MATEXA_OK : status;
}

static struct expm_args expm_args_for(const struct machine *machine, matexa_scalar t, matexa_view a,
                                      int64_t batch, int32_t *statuses)
{
    struct expm_args args = {.t = rounded(machine, a.type, t),
                             .a = fitted(a, batch),
                             .e.type = a.type,
                             .statuses_memory = MATEXA_HOST};
    args.statuses = statuses;
    return args;
}

matexa_status machine_expm(struct machine *machine, matexa_scalar t, matexa_view a, matexa_view e,
                           int32_t *statuses)
{
    struct expm_args args = expm_args_for(machine, t, a, e.batch, statuses);
    args.e = fitted(e, e.batch);
    return count_exponential(machine, machine->ops->expm(machine->state, &args));
}

matexa_status machine_multiples(struct machine *machine, matexa_scalar t,
                                struct multiples multiples, matexa_view a, matexa_view e,
                                int32_t *statuses)
{
    struct expm_args args = expm_args_for(machine, t, a, e.batch, statuses);
    args.e = fitted(e, e.batch);
    return count_exponential(machine,
                             machine->ops->expm_multiples(machine->state, &args, &multiples));
}

matexa_status machine_derivative(struct machine *machine, bool adjoint, matexa_view a,
                                 matexa_view d, matexa_view l, int32_t *statuses)
{
    const struct companion_args args = {
        .expm = expm_args_for(machine, scalar_of(1, 0), a, l.batch, statuses),
        .kind = COMPANION_DERIVATIVE,
        .count = 1,
        .out = fitted(l, l.batch),
        .d = fitted(d, l.batch),
        .adjoint = adjoint};
    return count_exponential(machine, machine->ops->expm_companions(machine->state, &args));
}
