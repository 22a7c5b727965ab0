/* Launches that overlap the end of the previous kernel. */
#ifndef MATEXA_CUDA_CHAIN_CUH
#define MATEXA_CUDA_CHAIN_CUH

#include "backend-cuda/device.cuh"
#include "backend-cuda/state.h"

#include <initializer_list>

/* Waits for the previous kernel's results, and lets the next kernel take its place in the queue.
 * Every block of a kernel from launch_chained() calls this. */
__device__ __forceinline__ void follow_previous_kernel()
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

/* Whether the device runs the code in which follow_previous_kernel() waits. */
inline bool can_chain([[maybe_unused]] const cuda_device &device)
{
#ifdef __CUDA_ARCH_LIST__
    for (const int compiled : {__CUDA_ARCH_LIST__})
        if (compiled == 900 && device.arch == 90)
            return true;
#endif
    return false;
}

/* Launches a kernel that may start before the previous one ends, which hides the gap between. */
template <typename... Parameters, typename... Arguments>
cudaError_t launch_chained(const cuda_state *state, void (*kernel)(Parameters...), dim3 grid,
                           int threads, size_t shared_bytes, const Arguments &...arguments)
{
    cudaLaunchAttribute attribute = {};
    attribute.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    attribute.val.programmaticStreamSerializationAllowed = 1;
    return launch_with(can_chain(state->device) ? &attribute : nullptr, kernel, grid, threads,
                       shared_bytes, state->stream, arguments...);
}

#endif
