/* The Taylor sums. A thread keeps one entry of every term in registers, and evaluates that
 * polynomial at a run of times by Horner's rule. Mirrored entries thus get the same roundings. */
#include "backend-cuda/fused/access.cuh"
#include "backend-cuda/series/launch.cuh"
#include "backend-cuda/views.h"

namespace
{
constexpr int THREADS = 128;
constexpr int TIMES = 64;  /* Of a block. */
constexpr int AT_ONCE = 4; /* Sums whose operations overlap. */

template <typename T, typename Z> __device__ __forceinline__ T horner_step(T sum, Z z, T term)
{
    if constexpr (is_complex<Z>)
        return multiply_add(sum, z, term);
    else
        return from_parts<T>(fma(real_part(sum), z, real_part(term)),
                             fma(imag_part(sum), z, imag_part(term)));
}

/* Z is real if t is, which halves the work on complex matrices. */
template <typename T, typename Z>
__global__ void __launch_bounds__(THREADS)
    sums_kernel(const __grid_constant__ fused_args args, const __grid_constant__ cuda_series work)
{
    constexpr int TOP = TOP_DEGREE<T>;
    __shared__ T weights[TIMES];
    __shared__ Z arguments[TIMES];
    follow_previous_kernel();
    const int64_t matrix = blockIdx.z;
    if (!work.records[matrix].is_usable)
        return;
    const int n = int(args.e.rows);
    const int entry = min(int(blockIdx.x * THREADS + threadIdx.x), n * n - 1);
    const int row = entry / n, col = entry % n;
    T terms[TOP + 1] = {T(row == col ? 1 : 0)};
#pragma unroll
    for (int j = 1; j <= TOP; j++)
        terms[j] = term_of<T>(work, n, matrix, j)[entry];

    const int64_t first_time = int64_t(blockIdx.y) * TIMES;
    const int64_t first_job = matrix * args.multiples.count + first_time;
    const int times = int(least(TIMES, args.multiples.count - first_time));
    if (const int k = int(threadIdx.x); k < TIMES) {
        const series_job job =
            k < times ? work.jobs[first_job + k] : series_job{{}, SERIES_UNSUITED};
        weights[k] = from_scalar<T>(job.point.weight);
        arguments[k] = from_scalar<Z>(scalar_times(job.point.z, 1 / TERM_BASE));
        /* Here the counts cross the bus beside the work, and not between two kernels. */
        const expm_tally tally = {TOP, job.squarings, TOP - 1 + job.squarings, false};
        if (blockIdx.x == 0)
            report_counts(args, job.squarings == SERIES_UNSUITED ? expm_tally{} : tally, false);
    }
    __syncthreads();
    if (int(blockIdx.x * THREADS + threadIdx.x) != entry)
        return;

    const bool native = is_native<T>(args.e);
    int64_t offset = view_offset(&args.e, row, col, first_job);
    for (int first = 0; first < times; first += AT_ONCE) {
        T sums[AT_ONCE];
#pragma unroll
        for (int i = 0; i < AT_ONCE; i++) {
            const Z z = arguments[first + i];
            sums[i] = terms[TOP];
#pragma unroll
            for (int j = TOP - 1; j >= 0; j--)
                sums[i] = horner_step(sums[i], z, terms[j]);
            sums[i] = sums[i] * weights[first + i];
        }
#pragma unroll
        for (int i = 0; i < AT_ONCE; i++, offset += args.e.batch_stride) {
            if (weights[first + i] == T(0))
                continue;
            if (native)
                static_cast<T *>(args.e.data)[offset] = sums[i];
            else
                view_store(args.e, offset, sums[i]);
        }
    }
}
} // namespace

cudaError_t launch_series_sums(const cuda_state *state, const fused_args *args,
                               const cuda_series *series)
{
    const dim3 grid(ceil_div(args->e.rows * args->e.cols, THREADS),
                    ceil_div(args->multiples.count, TIMES), matrix_count(*args));
    return with_type(args->e.type, [&](auto zero) {
        using T = decltype(zero);
        return launch_chained(state, args->t.im == 0 ? sums_kernel<T, Real<T>> : sums_kernel<T, T>,
                              grid, THREADS, 0, *args, *series);
    });
}
