/* What the kernels of series.h agree on. */
#ifndef MATEXA_CUDA_SERIES_LAUNCH_CUH
#define MATEXA_CUDA_SERIES_LAUNCH_CUH

#include "backend-cuda/chain.cuh"
#include "backend-cuda/fused/jobs.cuh"
#include "backend-cuda/fused/survey.cuh"
#include "backend-cuda/series/series.h"

/* Term j is (TERM_BASE Y)^j / j!, which the base keeps in the range of single precision. */
constexpr double TERM_BASE = 8;

template <typename T>
constexpr int TOP_DEGREE =
    sizeof(Real<T>) == sizeof(float) ? SERIES_MAX_SINGLE_DEGREE : SERIES_MAX_DEGREE;

__host__ __device__ inline int64_t matrix_count(const fused_args &args)
{
    return args.e.batch / args.multiples.count;
}

template <typename T>
__device__ __forceinline__ T *term_of(const cuda_series &series, int n, int64_t matrix, int degree)
{
    return static_cast<T *>(series.terms) + (matrix * TOP_DEGREE<T> + degree - 1) * n * n;
}

#endif
