/* Finds how far a matrix's powers reach, and what each of its times needs. */
#include "backend-cuda/series/launch.cuh"

namespace
{
/* Each thread tries one radius, in one of the two directions of time. */
constexpr int RADII = 64, THREADS = 2 * RADII;

/* The whole block calls, and completes the series. */
__device__ __forceinline__ void find_radii(const cuda_series &work, const series_record &record,
                                           series &plan)
{
    __shared__ double bounds[SERIES_MAX_DEGREE + 1];
    __shared__ int covered[2];
    const int own = int(threadIdx.x), side = own / RADII;
    if (own >= 2 && own <= plan.degree)
        plan.sizes[own] = record.sizes[own];
    if (own < 2)
        covered[own] = RADII;
    __syncthreads();
    if (own <= plan.degree)
        bounds[own] = series_term_bound(&plan, series_late_growth(&plan), own);
    if (own == THREADS - 1)
        plan.most_squarings = series_most_squarings(&plan);
    __syncthreads();
    const double step = fmin(work.farthest[side], series_reach(&plan)) / RADII;
    const double time = step * (own % RADII + 1);
    if (!series_covers(&plan, bounds, side ? -time : time, work.roundoff))
        atomicMin(&covered[side], own % RADII);
    __syncthreads();
    if (own % RADII == 0)
        plan.radius[side] = step * covered[side];
    __syncthreads();
}

__global__ void __launch_bounds__(THREADS)
    plan_kernel(const __grid_constant__ fused_args args, const __grid_constant__ cuda_series work)
{
    __shared__ series plan;
    const int64_t k = int64_t(blockIdx.x) * THREADS + threadIdx.x;
    const bool has_job = k < args.multiples.count;
    const double time = has_job ? args.multiples.times[k] : 0;
    follow_previous_kernel();
    const series_record &record = work.records[blockIdx.y];
    if (record.is_usable) {
        if (threadIdx.x == 0)
            plan = record.series;
        __syncthreads();
        find_radii(work, record, plan);
    }

    expm_tally tally = {};
    if (has_job) {
        const auto job = unsigned(blockIdx.y * args.multiples.count + k);
        const int squarings = record.is_usable ? series_squarings(&plan, time) : SERIES_UNSUITED;
        if (squarings == SERIES_UNSUITED) {
            work.points[job] = {};
            append(work.unsuited, job);
        } else {
            work.points[job] = series_point_of(&plan, time, squarings);
            args.statuses[job] = MATEXA_OK;
            tally = {plan.degree, squarings, plan.degree - 1 + squarings, false};
            if (squarings > 0)
                append(work.to_square, job * SERIES_UNSUITED + squarings);
        }
    }
    report_counts(args, tally, false);
}
} // namespace

cudaError_t launch_series_plan(const cuda_state *state, const fused_args *args,
                               const cuda_series *series)
{
    const dim3 grid(ceil_div(args->multiples.count, THREADS), matrix_count(*args));
    return launch_chained(state, plan_kernel, grid, THREADS, 0, *args, *series);
}
