/* The module's one export. */
#include "backend-cuda/operations.h"
#include "backend-cuda/resources.h"

#include <cublas_v2.h>

static matexa_status find_device(struct call *call, int *index, struct cuda_device *device)
{
    cudaError_t error = *index < 0 ? cudaGetDevice(index) : cudaSuccess;
    if (error)
        return cuda_unavailable(call, error, -1);
    error = cuda_read_device(*index, device);
    return error ? cuda_unavailable(call, error, *index) : MATEXA_OK;
}

/* Rates follow from the multiprocessors at a typical clock; the choice of backend needs no more. */
static matexa_status inspect(struct call *call, int *index, struct device_facts *facts)
{
    if (!facts && *index < 0 && cudaGetDevice(index) == cudaSuccess)
        return MATEXA_OK;
    struct cuda_device device = {};
    const matexa_status status = find_device(call, index, &device);
    if (status != MATEXA_OK || !facts)
        return status;
    const double clock = 1.6e9;
    const double lanes = device.arch <= 80 ? 64 : 128;
    const double cycles = clock * device.multiprocessors;
    facts->single_flops = 2 * lanes * cycles;
    /* Tensor cores bring double up to the rate of single on the devices that are fast in it. */
    facts->double_flops = device.fast_double ? facts->single_flops : 2 * 2 * cycles;
    facts->memory_bandwidth = (device.fast_double ? 12 : 5) * cycles;
    return MATEXA_OK;
}

static matexa_status describe(char *text, size_t size)
{
    struct call call = {};
    struct cuda_device device = {};
    struct cudaDeviceProp properties;
    int index = -1;
    int driver = 0;
    matexa_status status = find_device(&call, &index, &device);
    if (status == MATEXA_OK) {
        cudaError_t error = cudaGetDeviceProperties(&properties, index);
        if (!error)
            error = cudaDriverGetVersion(&driver);
        if (!error) {
            (void)snprintf(text, size,
                           "%s (device %d, compute capability %d.%d, %d multiprocessors, "
                           "%.1f GiB), CUDA %d.%d with a driver for %d.%d, cuBLAS %d",
                           properties.name, index, device.arch / 10, device.arch % 10,
                           device.multiprocessors, (double)properties.totalGlobalMem / 0x1p30,
                           CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, driver / 1000,
                           driver % 1000 / 10, CUBLAS_VER_MAJOR);
            return MATEXA_OK;
        }
        status = cuda_unavailable(&call, error, index);
    }
    (void)snprintf(text, size, "%s", call.error);
    return status;
}

static matexa_status allocate(void *opaque, matexa_allocation kind, size_t bytes, void **block)
{
    struct cuda_state *state = opaque;
    cudaError_t error = cuda_take_device(state);
    if (!error)
        error = kind == MATEXA_ALLOC_PINNED ? cudaHostAlloc(block, bytes, cudaHostAllocPortable)
                : kind == MATEXA_ALLOC_MANAGED
                    ? cudaMallocManaged(block, bytes, cudaMemAttachGlobal)
                    : cudaMalloc(block, bytes);
    cuda_return_device(state);
    const matexa_status status = cuda_check(state, error, "allocating memory");
    if (status == MATEXA_ENOMEM)
        return call_fail(state->call, status, "CUDA has no room for %zu bytes.", bytes);
    return status;
}

static matexa_status deallocate(void *opaque, matexa_allocation kind, void *block)
{
    struct cuda_state *state = opaque;
    cudaError_t error = cuda_take_device(state);
    if (!error) {
        cuda_drain(state);
        error = kind == MATEXA_ALLOC_PINNED ? cudaFreeHost(block) : cudaFree(block);
    }
    cuda_return_device(state);
    const matexa_status status = cuda_check(state, error, "freeing memory");
    if (error == cudaErrorInvalidValue)
        return call_fail(state->call, MATEXA_EINVAL,
                         "block is not a live allocation of that kind.");
    return status;
}

static matexa_status upload(void *opaque, void *to, const void *from, size_t bytes)
{
    struct cuda_state *state = opaque;
    matexa_status status = cuda_enter(state, true);
    if (status == MATEXA_OK)
        status = cuda_check(state,
                            cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, state->stream),
                            "copying to the device");
    return cuda_leave(state, status);
}

static matexa_status await_stream(void *opaque)
{
    struct cuda_state *state = opaque;
    if (!state->call->options.use_stream && !state->resources->has_queued)
        return MATEXA_OK;
    return cuda_leave(state, cuda_enter(state, true));
}

static const struct backend_ops operations = {
    .open = cuda_open,
    .close = cuda_close,
    .describe = describe,
    .synchronize = cuda_synchronize,
    .release_workspace = cuda_release_workspace,
    .gemm = cuda_gemm,
    .add = cuda_add,
    .copy = cuda_copy,
    .norm = cuda_norm,
    .map = cuda_map,
    .expm = cuda_expm,
    .expm_workspace = cuda_expm_workspace,
    .expm_companions = cuda_expm_companions,
    .expm_multiples = cuda_expm_multiples,
};

MATEXA_API const struct cuda_module matexa_cuda_module = {
    .abi = BACKEND_ABI,
    .ops = &operations,
    .inspect = inspect,
    .allocate = allocate,
    .deallocate = deallocate,
    .upload = upload,
    .await_stream = await_stream,
    .was_reset = cuda_was_reset,
};
