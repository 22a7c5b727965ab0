#include "backend-cuda/fused/fused.h"

#include "backend-cuda/fused/launch.h"
#include "backend-cuda/series/series.h"
#include "backend-cuda/views.h"

enum {
    RESERVED_SHARED = 1024, /* The most that CUDA keeps for each block. */
    WAVES = 8               /* As in launch_smallest(). */
};

bool cuda_fused_covers([[maybe_unused]] const struct cuda_state *state, matexa_type type, int64_t n)
{
    return n <= (type_is_complex(type) ? FUSED_COMPLEX_LIMIT : FUSED_REAL_LIMIT);
}

bool cuda_fused_is_slow(matexa_type type, int64_t n)
{
    return type == MATEXA_D && n > FUSED_EFFICIENT_DOUBLE;
}

size_t cuda_fused_scratch_bytes([[maybe_unused]] const struct cuda_state *state)
{
    return sizeof(struct fused_list);
}

static struct fused_args arguments_for(const struct cuda_state *state, const struct expm_args *args)
{
    const bool may_promote = type_is_single(args->a.type) && !state->call->options.keep_single;
    return (struct fused_args){.t = args->t,
                               .a = args->a,
                               .e = args->e,
                               .statuses = args->statuses,
                               .promotions = may_promote ? state->fused_scratch : nullptr,
                               .summary = state->summary};
}

/* Launches the run of jobs that args names, in the arithmetic of the type. */
typedef cudaError_t launcher(matexa_type type, const struct cuda_state *state,
                             const struct fused_args *args);

static cudaError_t run_jobs(const struct cuda_state *state, struct fused_args *args, int64_t jobs,
                            launcher *launch)
{
    const int64_t chunk = args->promotions ? FUSED_CHUNK : jobs;
    struct fused_list *const worklist = args->worklist;
    cudaError_t error = cudaSuccess;
    for (args->first = 0; args->first < jobs && !error; args->first += chunk) {
        args->count = least(jobs - args->first, chunk);
        args->worklist = worklist;
        error = launch(args->a.type, state, args);
        args->worklist = args->promotions;
        if (args->promotions && !error)
            error = launch(type_in_double(args->a.type), state, args);
    }
    return error;
}

static cudaError_t launch_exponentials(matexa_type type, const struct cuda_state *state,
                                       const struct fused_args *args)
{
    switch (type) {
    case MATEXA_S:
        return fused_launch_s(state, args);
    case MATEXA_D:
        return fused_launch_d(state, args);
    case MATEXA_C:
        return fused_launch_c(state, args);
    default:
        return fused_launch_z(state, args);
    }
}

/* Shared powers take what they can of a run of matrices, and leave a list of the other jobs. */
static cudaError_t share_powers(const struct cuda_state *state, const struct fused_args *args,
                                const struct cuda_series *series)
{
    const int64_t count = args->multiples.count, matrices = args->e.batch / count;
    cudaError_t error = cudaSuccess;
    for (int64_t first = 0; first < matrices && !error; first += series->capacity) {
        const int64_t taken = least(series->capacity, matrices - first);
        struct fused_args run = *args;
        run.a = view_range(args->a, first, taken);
        run.e = view_range(args->e, first * count, taken * count);
        run.statuses += first * count;
        run.summary.first_key += (unsigned long long)(first * count) << SUMMARY_STATUS_BITS;
        run.worklist = series->unsuited;
        error = launch_series(state, &run, series);
        if (!error)
            error = run_jobs(state, &run, run.e.batch, launch_exponentials);
    }
    return error;
}

matexa_status cuda_fused_expm(struct cuda_state *state, const struct expm_args *args,
                              const struct cuda_multiples *multiples)
{
    struct fused_args fused = arguments_for(state, args);
    if (multiples)
        fused.multiples = *multiples;
    state->call->report.route = "fused";
    if (args->a.rows == 1) {
        /* Counted like any diagonal matrix. */
        if (!state->deferred)
            cuda_report_counts(state, expm_scheme_order(EXPM_T2), 0, expm_scheme_products(EXPM_T2),
                               false);
        fused.count = args->e.batch;
        return cuda_check(state, fused_launch_scalars(state, &fused),
                          "launching the exponential of scalars");
    }

    /* The exponential of the transpose is the transpose of the exponential. */
    if (!view_is_row_major(&args->e)) {
        fused.a = view_transposed(fused.a);
        fused.e = view_transposed(fused.e);
    }
    if (state->call->options.tolerance > 0)
        fused.demand = expm_tolerance_demand(state->call->options.tolerance);
    struct cuda_series series;
    if (multiples && cuda_series_prepare(state, &fused, &series))
        return cuda_check(state, share_powers(state, &fused, &series), "sharing powers");
    return cuda_check(state, run_jobs(state, &fused, args->e.batch, launch_exponentials),
                      "launching the fused exponential");
}

static struct fused_companion_kernel companion_kernel(matexa_type type, int64_t n)
{
    switch (type) {
    case MATEXA_S:
        return fused_companion_kernel_s(n);
    case MATEXA_D:
        return fused_companion_kernel_d(n);
    case MATEXA_C:
        return fused_companion_kernel_c(n);
    default:
        return fused_companion_kernel_z(n);
    }
}

static int companion_slots(const struct companion_args *args)
{
    return args->kind == COMPANION_PHI ? FUSED_SLOTS_PER_PHI * (int)args->count
                                       : FUSED_DERIVATIVE_SLOTS;
}

static size_t unit_bytes(const struct fused_companion_kernel *kernel, int slots)
{
    return kernel->unit_bytes + (size_t)slots * kernel->slot_bytes;
}

static bool companions_fit(const struct cuda_state *state, const struct companion_args *args,
                           matexa_type type)
{
    const struct fused_companion_kernel kernel = companion_kernel(type, args->expm.a.rows);
    return kernel.launch &&
           unit_bytes(&kernel, companion_slots(args)) <= state->device.shared_per_block;
}

bool cuda_fused_covers_companions(const struct cuda_state *state, const struct companion_args *args)
{
    const matexa_type type = args->expm.a.type;
    return companions_fit(state, args, type) && companions_fit(state, args, type_in_double(type));
}

/* args is the first member of the companions' arguments. */
static cudaError_t launch_companions(matexa_type type, const struct cuda_state *state,
                                     const struct fused_args *args)
{
    const struct fused_companion_args *whole = (const struct fused_companion_args *)args;
    const struct fused_companion_kernel kernel = companion_kernel(type, args->a.rows);
    const size_t bytes = unit_bytes(&kernel, whole->slots);

    /* The largest block among those that let a multiprocessor hold the most units. */
    int64_t units = 1, resident = 1;
    for (int64_t size = 1; size <= kernel.block_units; size++) {
        const size_t block_bytes = (size_t)size * bytes;
        const int64_t blocks =
            least(kernel.resident_units / size, (int64_t)(state->device.shared_per_multiprocessor /
                                                          (block_bytes + RESERVED_SHARED)));
        if (block_bytes <= state->device.shared_per_block && blocks * size >= resident * units) {
            units = size;
            resident = blocks;
        }
    }

    const bool lone = kernel.unit_teams == kernel.unit_threads;
    const int64_t most =
        state->device.multiprocessors * resident * (args->worklist || lone ? 1 : WAVES);
    const int64_t needed = 1 + (args->count - 1) / (units * kernel.unit_teams);
    return kernel.launch(whole, (unsigned)least(needed, most),
                         (unsigned)(units * kernel.unit_threads), (size_t)units * bytes,
                         state->stream);
}

matexa_status cuda_fused_companions(struct cuda_state *state, const struct companion_args *args)
{
    struct fused_companion_args whole = {
        .companions = *args, .jobs_per_matrix = 1, .slots = companion_slots(args)};
    companion_arrange(&whole.companions, !view_is_row_major(&args->out));
    whole.fused = arguments_for(state, &whole.companions.expm);
    if (args->kind == COMPANION_PHI) {
        phi_series_make(&whole.series, (int)args->count);
    } else {
        const matexa_scalar t = args->expm.t;
        const double size = fmax(fabs(t.re), fabs(t.im));
        whole.jobs_per_matrix = args->count;
        if (!direction_is_moderate(size, type_is_single(args->out.type)))
            whole.direction_exponent = ilogb(size);
        whole.direction_factor = scalar_ldexp(t, -whole.direction_exponent);
    }
    state->call->report.route = "fused";

    const int64_t batch = args->expm.a.batch;
    cudaError_t error = cudaSuccess;
    if (whole.jobs_per_matrix > 1 && args->expm.statuses)
        error =
            cudaMemsetAsync(args->expm.statuses, 0, (size_t)batch * sizeof(int32_t), state->stream);
    if (!error)
        error = run_jobs(state, &whole.fused, batch * whole.jobs_per_matrix, launch_companions);
    return cuda_check(state, error, "launching the fused companions");
}
