/* What every kernel file needs: launching, shared memory and element types. */
#ifndef MATEXA_CUDA_DEVICE_CUH
#define MATEXA_CUDA_DEVICE_CUH

#include "backend-cuda/complex.cuh"
#include "core/types.h"

#include <cuda_runtime.h>

constexpr int WARP = 32;
constexpr unsigned ALL_LANES = 0xffffffffU;

/* Raises a kernel's limit on dynamic shared memory if it is below bytes. The limit is common to
 * all threads of the process, so it only ever goes to the device's maximum. */
template <typename... Parameters>
cudaError_t allow_shared(void (*kernel)(Parameters...), size_t bytes)
{
    constexpr size_t always_allowed = 24 << 10; /* Leaves as much again for static arrays. */
    if (bytes <= always_allowed)
        return cudaSuccess;
    cudaFuncAttributes facts;
    cudaError_t error = cudaFuncGetAttributes(&facts, kernel);
    if (error || bytes <= static_cast<size_t>(facts.maxDynamicSharedSizeBytes))
        return error;
    int device = 0;
    int most = 0;
    error = cudaGetDevice(&device);
    if (!error)
        error = cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
    if (error)
        return error;
    return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                most - static_cast<int>(facts.sharedSizeBytes));
}

/* attribute is null, or asks for a cooperative launch, a cluster size or the like. */
template <typename... Parameters, typename... Arguments>
cudaError_t launch_with(cudaLaunchAttribute *attribute, void (*kernel)(Parameters...), dim3 grid,
                        dim3 block, size_t shared_bytes, cudaStream_t stream,
                        const Arguments &...arguments)
{
    if (const cudaError_t error = allow_shared(kernel, shared_bytes))
        return error;
    const cudaLaunchConfig_t config = {grid,   block,     shared_bytes,
                                       stream, attribute, attribute ? 1U : 0U};
    return cudaLaunchKernelEx(&config, kernel, arguments...);
}

template <typename... Parameters, typename... Arguments>
cudaError_t launch(void (*kernel)(Parameters...), dim3 grid, dim3 block, size_t shared_bytes,
                   cudaStream_t stream, const Arguments &...arguments)
{
    return launch_with(nullptr, kernel, grid, block, shared_bytes, stream, arguments...);
}

/* Runs all blocks at once, so that they may wait for each other. */
template <typename... Parameters, typename... Arguments>
cudaError_t launch_cooperative(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                               size_t shared_bytes, cudaStream_t stream,
                               const Arguments &...arguments)
{
    cudaLaunchAttribute attribute = {};
    attribute.id = cudaLaunchAttributeCooperative;
    attribute.val.cooperative = 1;
    return launch_with(&attribute, kernel, grid, block, shared_bytes, stream, arguments...);
}

extern __shared__ __align__(16) unsigned char dynamic_shared_bytes[];

template <typename T> __device__ __forceinline__ T *dynamic_shared()
{
    return reinterpret_cast<T *>(dynamic_shared_bytes);
}

__host__ __device__ constexpr int64_t ceil_div(int64_t count, int64_t step)
{
    return (count + step - 1) / step;
}

/* Returns function(T()) for the element type T that the tag names. */
template <typename Function> auto with_type(matexa_type type, Function function)
{
    switch (type) {
    case MATEXA_S:
        return function(float());
    case MATEXA_D:
        return function(double());
    case MATEXA_C:
        return function(Complex<float>());
    default:
        return function(Complex<double>());
    }
}

/* An element of a view, which may be conjugated and need only be aligned like its real part. */
template <typename T>
__device__ __forceinline__ T view_load(const matexa_view &view, int64_t offset)
{
    const Real<T> *parts = static_cast<const Real<T> *>(view.data);
    if constexpr (is_complex<T>)
        return T(parts[2 * offset],
                 view.conjugate ? -parts[2 * offset + 1] : parts[2 * offset + 1]);
    else
        return parts[offset];
}

template <typename T>
__device__ __forceinline__ void view_store(const matexa_view &view, int64_t offset, T value)
{
    Real<T> *parts = static_cast<Real<T> *>(view.data);
    if constexpr (is_complex<T>) {
        parts[2 * offset] = value.re;
        parts[2 * offset + 1] = value.im;
    } else {
        parts[offset] = value;
    }
}

#endif
