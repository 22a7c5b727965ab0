/* Finds how far a matrix's powers reach, and what each of its times needs. */
#include "backend-cuda/series/launch.cuh"

namespace
{
/* Each thread tries one radius, in one of the two directions of time. */
constexpr int RADII = 64, THREADS = 2 * RADII;

/* The whole block calls, each thread with the size of its own power, and completes the series. */
__device__ __forceinline__ void find_radii(const cuda_series &work, double size, series &plan)
{
    __shared__ double bounds[SERIES_MAX_DEGREE + 1];
    __shared__ int covered[2];
    const int own = int(threadIdx.x), side = own / RADII;
    if (own <= SERIES_MAX_DEGREE)
        plan.sizes[own] = size;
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
        const int own = int(threadIdx.x);
        const double size = own == 0                                ? 1
                            : own <= series_top_degree(args.a.type) ? record.sizes[own]
                                                                    : 0;
        if (own == 0)
            plan = record.series;
        __syncthreads();
        find_radii(work, size, plan);
    }
    if (!has_job)
        return;

    const auto job = unsigned(blockIdx.y * args.multiples.count + k);
    const int squarings = record.is_usable ? series_squarings(&plan, time) : SERIES_UNSUITED;
    if (squarings == SERIES_UNSUITED) {
        work.jobs[job] = {{}, squarings};
        append(work.unsuited, job);
        return;
    }
    work.jobs[job] = {series_point_of(&plan, time, squarings), squarings};
    args.statuses[job] = MATEXA_OK;
    if (squarings > 0)
        append(work.to_square, job * SERIES_UNSUITED + squarings);
}
} // namespace

cudaError_t launch_series_plan(const cuda_state *state, const fused_args *args,
                               const cuda_series *series)
{
    const dim3 grid(ceil_div(args->multiples.count, THREADS), matrix_count(*args));
    return launch_chained(state, plan_kernel, grid, THREADS, 0, *args, *series);
}
