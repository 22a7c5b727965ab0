/* Stages exponentials and their companions, picks their route, and reports what became of them. */
#include "backend-cuda/fused/fused.h"
#include "backend-cuda/large/large.h"
#include "backend-cuda/operations.h"
#include "backend-cuda/resources.h"
#include "backend-cuda/series/series.h"
#include "backend-cuda/staging.h"
#include "core/expm/companion.h"

enum operand {
    A,
    E,
    STATUSES,
    DIRECTIONS,
    COMPANIONS
};

static struct staged_call staged_exponential(const struct expm_args *args)
{
    /* Statuses travel as floats, which have their size. */
    return (struct staged_call){
        .views = {args->a, args->e,
                  one_per_matrix(MATEXA_S, args->statuses, args->statuses_memory, args->a.batch)},
        .access = {READ, args->e.data ? WRITTEN : UNUSED,
                   args->statuses ? WRITTEN | VERDICTS : UNUSED}};
}

static struct expm_args expm_chunk(const struct expm_args *args, const matexa_view *views)
{
    return (struct expm_args){args->t, views[A], views[E], views[STATUSES].data, MATEXA_DEVICE};
}

static void number_from(struct cuda_state *state, int64_t first)
{
    if (first > 0)
        state->summary.first_key = (unsigned long long)first << SUMMARY_STATUS_BITS;
}

/* A later chunk may need more than the first, and must not fail once outputs are written. */
static matexa_status reserve(struct cuda_state *state, size_t bytes)
{
    void *block = nullptr;
    return bytes ? cuda_workspace(state, bytes, &block) : MATEXA_OK;
}

static matexa_status run_and_report(struct cuda_state *state, const struct staged_call *call)
{
    matexa_status status = cuda_enter(state, staged_has_host_data(call));
    if (status != MATEXA_OK)
        return cuda_leave(state, status);

    summary_begin(state, call->views[A].batch);
    status = staged_run(state, call);
    const bool waits = !state->deferred;
    status = cuda_leave(state, status);
    if (!waits)
        return status;
    summary_take_counts(state);
    return summary_conclude(state, TALLY_IMMEDIATE, status);
}

static bool is_fused(const struct cuda_state *state, const struct expm_args *args)
{
    return cuda_fused_covers(state, args->a.type, args->a.rows);
}

size_t cuda_expm_workspace(void *state, const struct expm_args *args)
{
    return is_fused(state, args) ? 0 : cuda_large_workspace(state, args, 0);
}

static matexa_status reserve_expm(struct cuda_state *state, const void *args,
                                  const matexa_view *views)
{
    const struct expm_args chunk = expm_chunk(args, views);
    return reserve(state, cuda_expm_workspace(state, &chunk));
}

/* A call that waits anyway can take the faster route, but not with a caller's workspace, which was
 * sized for the fused one. */
static bool prefers_large(struct cuda_state *state, const struct expm_args *args)
{
    return cuda_fused_is_slow(args->a.type, args->a.rows) && !state->deferred &&
           !state->call->options.workspace &&
           cuda_spare_workspace(state, cuda_large_workspace(state, args, 0));
}

static matexa_status take_route(struct cuda_state *state, const struct expm_args *args,
                                const struct cuda_multiples *multiples)
{
    return is_fused(state, args) && !prefers_large(state, args)
               ? cuda_fused_expm(state, args, multiples)
               : cuda_large_expm(state, args, multiples);
}

static matexa_status run_expm(struct cuda_state *state, const void *args, const matexa_view *views,
                              int64_t first)
{
    const struct expm_args chunk = expm_chunk(args, views);
    number_from(state, first);
    return take_route(state, &chunk, nullptr);
}

matexa_status cuda_expm(void *state, const struct expm_args *args)
{
    struct staged_call call = staged_exponential(args);
    call.run = run_expm;
    call.reserve = reserve_expm;
    call.args = args;
    return run_and_report(state, &call);
}

struct multiples_call {
    const struct expm_args *args;
    const struct multiples *multiples;
};

/* Puts the times where kernels can read them. A read across the bus holds up each wave of jobs,
 * but a copy takes longer than one wave's wait. Shared powers read them on the host too. */
static matexa_status place_times(struct cuda_state *state, const matexa_view *results,
                                 struct cuda_multiples *multiples)
{
    struct cuda_resources *own = state->resources;
    const size_t bytes = (size_t)multiples->count * sizeof(double);
    const matexa_status status = cuda_reserve_pinned(
        state, &own->times, bytes > NEAR_TIMES_BYTES ? bytes : NEAR_TIMES_BYTES);
    if (status != MATEXA_OK)
        return status;
    multiples->times = memcpy(own->times.data, multiples->times, bytes);
    const int64_t wave = (int64_t)state->device.multiprocessors * (results->rows <= 16 ? 12 : 1);
    if (results->batch <= wave || bytes > NEAR_TIMES_BYTES ||
        cuda_series_pays(state, results, multiples->count))
        return MATEXA_OK;
    multiples->times = own->near_times;
    return cuda_check(state,
                      cudaMemcpyAsync(own->near_times, own->times.data, bytes,
                                      cudaMemcpyHostToDevice, state->stream),
                      "copying the times");
}

/* Only the statuses are staged, and they are too few for chunks. */
static matexa_status run_multiples(struct cuda_state *state, const void *opaque,
                                   const matexa_view *views, [[maybe_unused]] int64_t first)
{
    const struct multiples_call *call = opaque;
    const struct expm_args args = expm_chunk(call->args, views);
    struct cuda_multiples multiples = multiples_of(call->multiples->count, call->multiples->times);
    const matexa_status status = place_times(state, &args.e, &multiples);
    return status == MATEXA_OK ? take_route(state, &args, &multiples) : status;
}

matexa_status cuda_expm_multiples(void *state, const struct expm_args *args,
                                  const struct multiples *multiples)
{
    const struct multiples_call both = {args, multiples};
    struct staged_call call = staged_exponential(args);
    call.run = run_multiples;
    call.args = &both;
    return run_and_report(state, &call);
}

static struct companion_args companion_chunk(const struct companion_args *args,
                                             const matexa_view *views)
{
    struct companion_args chunk = *args;
    chunk.expm = expm_chunk(&args->expm, views);
    chunk.out = views[COMPANIONS];
    if (args->kind == COMPANION_DERIVATIVE)
        chunk.d = views[DIRECTIONS];
    return chunk;
}

static matexa_status reserve_companions(struct cuda_state *state, const void *args,
                                        const matexa_view *views)
{
    const struct companion_args chunk = companion_chunk(args, views);
    if (cuda_fused_covers_companions(state, &chunk))
        return MATEXA_OK;
    return reserve(state, cuda_large_workspace(state, &chunk.expm, companion_load(&chunk)));
}

static matexa_status run_companions(struct cuda_state *state, const void *args,
                                    const matexa_view *views, int64_t first)
{
    const struct companion_args chunk = companion_chunk(args, views);
    number_from(state, first);
    return cuda_fused_covers_companions(state, &chunk) ? cuda_fused_companions(state, &chunk)
                                                       : cuda_large_companions(state, &chunk);
}

matexa_status cuda_expm_companions(void *state, const struct companion_args *args)
{
    struct staged_call call = staged_exponential(&args->expm);
    call.views[COMPANIONS] = args->out;
    call.access[COMPANIONS] = WRITTEN;
    if (args->kind == COMPANION_DERIVATIVE) {
        call.views[DIRECTIONS] = args->d;
        call.access[DIRECTIONS] = args->d.batch == args->out.batch ? READ : READ | WHOLE;
    }
    call.run = run_companions;
    call.reserve = reserve_companions;
    call.args = args;
    return run_and_report(state, &call);
}
