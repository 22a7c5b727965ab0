/* Exponentials of matrices of one element, which need no plan. */
#include "backend-cuda/fused/access.cuh"
#include "backend-cuda/fused/jobs.cuh"
#include "backend-cuda/fused/survey.cuh"

constexpr int SCALAR_THREADS = 256;
constexpr int SCALAR_BATCH = 4; /* Loads that a thread has under way at once. */

template <typename T> __device__ __forceinline__ bool is_finite(T x)
{
    return isfinite(real_part(x)) && isfinite(imag_part(x));
}

template <typename T>
__device__ __forceinline__ void exponentiate_scalar(const fused_args &args, int64_t matrix, T a)
{
    const matexa_scalar factor = multiple_factor(&args.multiples, args.t, args.a.type, matrix);
    const matexa_scalar t = scalar_of(factor.re, is_complex<T> ? factor.im : 0);
    matexa_scalar x = scalar_product(t, to_scalar(a));
    T e;
    if constexpr (is_complex<T>) {
        /* Terms that overflow may still have a difference whose sign decides. */
        if (!isfinite(x.re) && is_finite(a)) {
            const int exponent = ilogb(fmax(fabs(t.re), fabs(t.im))) + 2;
            x = scalar_ldexp(scalar_product(scalar_ldexp(t, -exponent), to_scalar(a)), exponent);
        }
        e = from_scalar<T>(scalar_exp(x));
    } else {
        e = T(exp(x.re));
    }

    matexa_status status = MATEXA_OK;
    if (!is_finite(a)) {
        status = MATEXA_NONFINITE;
        e = from_parts<T>(NAN, NAN);
    } else if (!is_finite(e)) {
        status = MATEXA_OVERFLOW;
    }
    view_store(args.e, matrix * args.e.batch_stride, e);
    if (args.statuses)
        args.statuses[matrix] = status;
    if (status)
        summary_fail(args.summary, matrix, status);
}

template <typename T>
__global__ void __launch_bounds__(SCALAR_THREADS)
    fused_scalars(const __grid_constant__ fused_args args)
{
    const int64_t stride = int64_t(gridDim.x) * SCALAR_THREADS;
    const int64_t own = int64_t(blockIdx.x) * SCALAR_THREADS + threadIdx.x;
    for (int64_t first = own; first < args.count; first += SCALAR_BATCH * stride) {
        T a[SCALAR_BATCH] = {};
#pragma unroll
        for (int i = 0; i < SCALAR_BATCH; i++)
            if (first + i * stride < args.count)
                a[i] = view_load<T>(args.a, multiple_source(&args.multiples, first + i * stride) *
                                                args.a.batch_stride);
#pragma unroll
        for (int i = 0; i < SCALAR_BATCH; i++)
            if (first + i * stride < args.count)
                exponentiate_scalar(args, first + i * stride, a[i]);
    }
}

cudaError_t fused_launch_scalars(const cuda_state *state, const fused_args *args)
{
    const int64_t most = int64_t(state->device.multiprocessors) * 8;
    const int64_t needed = ceil_div(args->count, SCALAR_THREADS);
    return with_type(args->a.type, [&](auto element) {
        return launch(fused_scalars<decltype(element)>, unsigned(needed < most ? needed : most),
                      SCALAR_THREADS, 0, state->stream, *args);
    });
}
