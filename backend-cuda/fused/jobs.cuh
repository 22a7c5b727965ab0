/* How the fused kernels take their jobs, and tell what became of them. */
#ifndef MATEXA_CUDA_FUSED_JOBS_CUH
#define MATEXA_CUDA_FUSED_JOBS_CUH

#include "backend-cuda/fused/launch.h"
#include "backend-cuda/summary.cuh"
#include "core/expm/general.h"

/* Reads the length of the list; the last block to do so empties it. */
static __device__ inline int64_t take_list(fused_list *list)
{
    unsigned *count = dynamic_shared<unsigned>();
    if (threadIdx.x == 0) {
        *count = __ldcg(&list->count);
        if (*count) {
            __threadfence();
            if (atomicAdd(&list->readers, 1U) == gridDim.x - 1)
                list->count = list->readers = 0;
        }
    }
    __syncthreads();
    const unsigned taken = *count;
    __syncthreads();
    return taken;
}

static __device__ __forceinline__ void append(fused_list *list, unsigned job)
{
    list->jobs[atomicAdd(&list->count, 1U)] = job;
}

/* A launch's jobs are a run of the call's, or those of that run that an earlier launch listed. */
template <typename Crew> struct Jobs {
    static constexpr bool DOUBLE = sizeof(Real<typename Crew::Value>) == sizeof(double);

    const fused_args &args;
    bool listed;
    int64_t count;

    /* The whole block calls. */
    __device__ __forceinline__ explicit Jobs(const fused_args &given)
        : args(given), listed((DOUBLE || !Crew::SOLO) && given.worklist),
          count(listed ? take_list(given.worklist) : given.count)
    {
    }

    __device__ __forceinline__ bool are_promoted() const
    {
        return DOUBLE && type_is_single(args.a.type);
    }

    /* A job's number in the call. */
    __device__ __forceinline__ int64_t number(int64_t job) const
    {
        return args.first + (listed ? args.worklist->jobs[job] : job);
    }

    /* Whether each lane of a warp has a job, numbered one above that of the lane before. */
    __device__ __forceinline__ bool consecutive(int64_t job) const
    {
        return !listed && job - threadIdx.x % WARP + WARP <= count;
    }
};

static __device__ __forceinline__ void promote(const fused_args &args, int64_t number)
{
    append(args.promotions, unsigned(number - args.first));
}

static __device__ inline void report_counts(const fused_args &args, expm_tally tally, bool promoted)
{
    for (int distance = WARP / 2; distance > 0; distance /= 2) {
        const expm_tally other = {__shfl_xor_sync(ALL_LANES, tally.order, distance),
                                  __shfl_xor_sync(ALL_LANES, tally.squarings, distance),
                                  __shfl_xor_sync(ALL_LANES, tally.products, distance), false};
        expm_tally_merge(&tally, &other);
    }
    if (threadIdx.x % WARP == 0 && tally.order > 0)
        summary_count(args.summary, tally.order, tally.squarings, tally.products, promoted);
}

template <typename T>
__device__ __forceinline__ void prefetch([[maybe_unused]] const matexa_view &view,
                                         [[maybe_unused]] int64_t matrix)
{
#ifdef __CUDA_ARCH__
    const T *start = static_cast<const T *>(view.data) + matrix * view.batch_stride;
    asm volatile("prefetch.global.L2 [%0];" ::"l"(start));
#endif
}

#endif
