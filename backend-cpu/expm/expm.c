/* Chooses a call's route, shares a batch among threads, and reports. */
#include "backend-cpu/expm/expm.h"

#include "backend-cpu/expm/engine.h"
#include "backend-cpu/expm/lanes.h"
#include "core/expm/report.h"
#include "core/pool.h"

#include <stdatomic.h>

enum {
    /* A work of up to this size lies on its thread's stack. */
    STACK_WORK_BYTES = 16 << 10,
    /* A larger work is too dear to give each thread its own. */
    MOST_WORKER_BYTES = 16 << 20,
    /* A chunk of a batch takes about this long: far longer than fetching it. */
    CHUNK_NANOSECONDS = 20000
};

/* How a call is spread over threads: either many workers, or many threads for each matrix. */
struct spread {
    bool in_lanes, packs;
    int workers, matrix_threads;
    int riders; /* Companions that a work has room for. */
    int64_t chunk;
    size_t worker_bytes; /* 0 if the work lies on the stack. */
};

struct batch {
    struct cpu_state *state;
    const struct expm_args *args;
    const struct companion_args *companions; /* Or NULL. */
    const struct multiples *multiples;       /* Likewise. */
    const struct expm_demand *demand;
    const struct phi_series *series;
    struct spread spread;
    char *memory;
    atomic_bool cancelled;
    struct results results[POOL_MAX_THREADS];
};

/* A rough figure for six products and their passes on one core. */
static double matrix_nanoseconds(matexa_type type, int64_t n, bool in_lanes)
{
    if (n == 1)
        return type_is_complex(type) ? 1.5 : 0.4;
    const double bytes = (double)n * (double)n * (double)type_bytes(type);
    return (in_lanes ? 10 : 300) +
           bytes * (0.25 + (double)n * (type_is_complex(type) ? 0.03 : 0.015));
}

/* The larger the matrices, the more lanes must be filled to beat taking them one at a time. */
static bool suits_lanes(const matexa_view *a)
{
    if (a->rows > (type_is_complex(a->type) ? LANES_MAX_COMPLEX : LANES_MAX_REAL))
        return false;
    return a->rows <= QUAD_SIZE ||
           a->batch * 16 >= a->rows * a->rows * (type_is_complex(a->type) ? 2 : 1);
}

static struct spread spread_for(const struct call *call, const matexa_view *a,
                                const struct companion_args *companions, int riders)
{
    const matexa_type widest = call->options.keep_single ? a->type : type_in_double(a->type);
    const bool in_lanes = suits_lanes(a);
    const double alone = matrix_nanoseconds(a->type, a->rows, in_lanes);
    const double each = companions ? alone * (double)(1 + 2 * companions->count) : alone;
    size_t bytes = work_bytes(widest, a->rows, riders);
    if (in_lanes && riders && bytes < lane_rider_bytes(a->type, a->rows, riders))
        bytes = lane_rider_bytes(a->type, a->rows, riders);
    struct spread spread = {.in_lanes = in_lanes,
                            .packs = !suits_panels(widest, a->rows),
                            .workers = 1,
                            .matrix_threads = 1,
                            .riders = riders,
                            .chunk = (int64_t)(CHUNK_NANOSECONDS / each) + 1,
                            .worker_bytes = bytes > STACK_WORK_BYTES ? bytes : 0};
    /* Our baseline kernel is too slow for large products, which go to OpenBLAS's threads. */
    if (a->batch > 1 &&
        (!spread.packs || (bytes <= MOST_WORKER_BYTES && simd_level() != SIMD_BASELINE))) {
        const int threads = pool_threads_for(call, each * (double)a->batch);
        /* Threads share a large matrix well, so a few of those are better taken in turn. */
        if (!spread.packs || a->batch >= 4 * (int64_t)threads || a->batch % threads == 0)
            spread.workers = threads < a->batch ? threads : (int)a->batch;
    }
    if (a->rows > 2 * (int64_t)PANEL_COLUMNS) {
        /* Threads meet after every product. */
        const int threads = pool_threads_for(call, alone / 6);
        if (threads > spread.workers) {
            spread.workers = 1;
            spread.matrix_threads = threads;
        }
    }
    /* Several chunks for each worker even out their loads. */
    if (spread.workers > 1)
        spread.chunk = smaller(spread.chunk, divide_up(a->batch, 4 * (int64_t)spread.workers));
    if (in_lanes)
        spread.chunk = round_up(spread.chunk, MAX_LANES);
    return spread;
}

size_t cpu_expm_workspace(void *state, const struct expm_args *args)
{
    const struct cpu_state *cpu = state;
    const struct spread spread = spread_for(cpu->call, &args->a, nullptr, 0);
    return spread.worker_bytes * (size_t)spread.workers;
}

/* Takes fewer workers where memory is short. */
static matexa_status reserve_workers(struct batch *batch)
{
    struct spread *spread = &batch->spread;
    if (spread->packs && spread->workers > 1 && !cpu_scratch(batch->state))
        spread->workers = 1;
    /* One matrix takes the room for double only once it is promoted. */
    if (!spread->worker_bytes || (batch->args->a.batch == 1 && !batch->companions))
        return MATEXA_OK;
    for (;; spread->workers = (spread->workers + 1) / 2) {
        void *memory = nullptr;
        const matexa_status status = workspace_reserve(
            &batch->state->workspace, spread->worker_bytes * (size_t)spread->workers, &memory);
        batch->memory = memory;
        if (status != MATEXA_ENOMEM || spread->workers == 1)
            return status;
        batch->state->call->report.fallback = "fewer threads, for lack of workspace";
    }
}

static matexa_status run_matrices(struct batch *batch, int64_t begin, int64_t end, int worker)
{
    const struct expm_args *args = batch->args;
    const struct spread *spread = &batch->spread;
    alignas(COLUMN_ALIGNMENT) char stack[STACK_WORK_BYTES];
    struct engine engine;
    engine.state = batch->state;
    /* A copy, since the workers' results share cache lines. */
    struct results results = batch->results[worker];
    engine.results = &results;
    engine.demand = batch->demand;
    engine.multiples = batch->multiples;
    engine.riders.args = batch->companions;
    engine.riders.series = batch->series;
    engine.riders.capacity = spread->riders;
    engine.threads = spread->matrix_threads;
    engine.memory = !spread->worker_bytes ? stack
                    : batch->memory       ? batch->memory + spread->worker_bytes * (size_t)worker
                                          : nullptr;
    engine.scratch = spread->packs && spread->workers > 1
                         ? pool_scratch(worker, batch->state->scratch)
                         : nullptr;
    engine.progress_start = (double)begin / (double)args->a.batch;
    engine.progress_share = spread->workers == 1 && spread->chunk == 1
                                ? (double)(end - begin) / (double)args->a.batch
                                : 0;
    for (int64_t i = begin; args->statuses && i < end; i++)
        args->statuses[i] = MATEXA_OK;

    matexa_status status = MATEXA_OK;
    if (spread->in_lanes)
        engine_run_tiny(&engine, args, begin, end - begin);
    else
        status = engine_run(&engine, args, begin, end - begin);
    batch->results[worker] = results;
    return status;
}

static void run_chunk(void *context, int64_t begin, int64_t end, int worker)
{
    struct batch *batch = context;
    if (atomic_load_explicit(&batch->cancelled, memory_order_relaxed))
        return;
    /* With its memory in hand, only the progress callback can stop an engine. */
    if (run_matrices(batch, begin, end, worker) ||
        (worker == 0 &&
         call_progress(batch->state->call, (double)end / (double)batch->args->a.batch)))
        atomic_store_explicit(&batch->cancelled, true, memory_order_relaxed);
}

static const char *route_name(const struct batch *batch)
{
    const matexa_view *a = &batch->args->a;
    if (a->rows == 1)
        return "scalars";
    if (batch->spread.in_lanes)
        return suits_quad(a) ? "registers" : "lanes";
    return suits_panels(a->type, a->rows) ? "panels" : "packed products";
}

static matexa_status report(struct batch *batch)
{
    struct call *call = batch->state->call;
    struct results *total = &batch->results[0];
    for (int worker = 1; worker < batch->spread.workers; worker++) {
        const struct results *part = &batch->results[worker];
        expm_tally_merge(&total->tally, &part->tally);
        if (part->status)
            results_fail(total, part->failed, part->status, part->companion_failed);
    }
    call->report.route = route_name(batch);
    expm_report_tally(call, &total->tally);
    if (total->companion_failed)
        return expm_report_companion(call, total->status, total->failed, batch->companions->kind);
    return total->status ? expm_report_failure(call, total->status, total->failed) : MATEXA_OK;
}

static matexa_status prepare_batch(struct batch *batch, int riders)
{
    batch->spread = spread_for(batch->state->call, &batch->args->a, batch->companions, riders);
    batch->memory = nullptr;
    return reserve_workers(batch);
}

static matexa_status run_batch(struct batch *batch)
{
    const int64_t count = batch->args->a.batch;
    matexa_status status = MATEXA_OK;
    atomic_init(&batch->cancelled, false);
    memset(batch->results, 0, (size_t)batch->spread.workers * sizeof *batch->results);
    if (count == 1) {
        status = run_matrices(batch, 0, 1, 0);
    } else {
        pool_for(batch->spread.workers, count, batch->spread.chunk, run_chunk, batch);
        status = atomic_load(&batch->cancelled) ? MATEXA_CANCELLED : MATEXA_OK;
    }
    return status ? status : report(batch);
}

/* Working out a tolerance takes longer than a tiny exponential. */
static const struct expm_demand *tolerance_demand(struct cpu_state *cpu)
{
    const double tolerance = cpu->call->options.tolerance;
    if (tolerance == 0)
        return nullptr;
    if (tolerance != cpu->tolerance)
        cpu->demand = expm_tolerance_demand(cpu->tolerance = tolerance);
    return &cpu->demand;
}

matexa_status cpu_expm_multiples(void *state, const struct expm_args *args,
                                 const struct multiples *multiples)
{
    /* exp(A^T) = exp(A)^T, so row-major data is taken as it lies. */
    struct expm_args transposed;
    if (view_is_row_major(&args->a)) {
        transposed = *args;
        transposed.a = view_transposed(args->a);
        transposed.e = view_transposed(args->e);
        args = &transposed;
    }

    struct batch batch;
    batch.state = state;
    batch.args = args;
    batch.companions = nullptr;
    batch.multiples = multiples;
    batch.demand = tolerance_demand(state);
    batch.series = nullptr;
    const matexa_status status = prepare_batch(&batch, 0);
    return status ? status : run_batch(&batch);
}

matexa_status cpu_expm(void *state, const struct expm_args *args)
{
    return cpu_expm_multiples(state, args, nullptr);
}

matexa_status cpu_expm_companions(void *state, const struct companion_args *given)
{
    struct companion_args args = *given;
    companion_arrange(&args, view_is_row_major(&args.out));
    const bool phi = args.kind == COMPANION_PHI;
    const struct expm_demand demand = companion_demand(&args);
    struct phi_series series;
    if (phi)
        phi_series_make(&series, (int)args.count);

    struct batch batch;
    batch.state = state;
    batch.args = &args.expm;
    batch.companions = &args;
    batch.multiples = nullptr;
    batch.demand = &demand;
    batch.series = phi ? &series : nullptr;
    const int riders = companion_load(&args);
    matexa_status status = prepare_batch(&batch, riders);
    if (status == MATEXA_ENOMEM && !phi && riders > 1) {
        status = prepare_batch(&batch, 1);
        batch.state->call->report.fallback = "one direction at a time, for lack of workspace";
    }
    return status ? status : run_batch(&batch);
}
