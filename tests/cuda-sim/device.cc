/* The simulated devices: their facts, their failures, and launches. */
#include "tests/cuda-sim/sim.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <map>
#include <pthread.h>
#include <utility>

namespace
{
std::recursive_mutex state_lock;
bool started, forked;
long launch_countdown;

int device_count()
{
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    return visible && !*visible ? 0 : static_cast<int>(sim::setting("CUDA_SIM_DEVICES", 1));
}

/* Appends the kernel's place in the module, as nm prints it. */
void trace_launch(const void *kernel)
{
    const char *path = getenv("CUDA_SIM_TRACE");
    Dl_info module;
    FILE *file = path && dladdr(kernel, &module) ? fopen(path, "a") : nullptr;
    if (!file)
        return;
    fprintf(file, "%016tx\n",
            static_cast<const char *>(kernel) - static_cast<const char *>(module.dli_fbase));
    fclose(file);
}

__attribute__((constructor)) void watch_forks()
{
    pthread_atfork(nullptr, nullptr, [] { forked = started; });
}
} // namespace

namespace sim
{
Lock::Lock()
{
    state_lock.lock();
}

Lock::~Lock()
{
    state_lock.unlock();
}

void fault(const char *what)
{
    fprintf(stderr, "CUDA simulator: %s\n", what);
    abort();
}

size_t setting(const char *variable, size_t otherwise)
{
    const char *text = getenv(variable);
    return text ? strtoull(text, nullptr, 10) : otherwise;
}

cudaError_t standing_error()
{
    if (forked)
        return cudaErrorInitializationError;
    __atomic_store_n(&started, true, __ATOMIC_RELAXED);
    const auto error = static_cast<cudaError_t>(setting("CUDA_SIM_START_ERROR", 0));
    return error ? error : device_count() ? cudaSuccess : cudaErrorNoDevice;
}

bool has_started()
{
    return __atomic_load_n(&started, __ATOMIC_RELAXED);
}

int attribute(cudaDeviceAttr which)
{
    const auto arch = static_cast<int>(setting("CUDA_SIM_ARCH", 90));
    const int shared = (arch == 90 ? 227 : arch == 80 ? 163 : arch == 75 ? 64 : 99) << 10;
    switch (which) {
    case cudaDevAttrMultiProcessorCount:
        return static_cast<int>(setting("CUDA_SIM_MULTIPROCESSORS", 16));
    case cudaDevAttrL2CacheSize:
        return 50 << 20;
    case cudaDevAttrComputeCapabilityMajor:
        return arch / 10;
    case cudaDevAttrComputeCapabilityMinor:
        return arch % 10;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor:
        return shared + (arch == 75 ? 0 : 1 << 10);
    case cudaDevAttrMaxSharedMemoryPerBlockOptin:
        return shared;
    case cudaDevAttrSingleToDoublePrecisionPerfRatio:
        return arch == 80 || arch == 90 ? 2 : 32;
    default:
        return 1;
    }
}

bool expires(long &countdown)
{
    if (countdown <= 0)
        return false;
    return --countdown == 0;
}

bool launch_fails()
{
    const Lock lock;
    return expires(launch_countdown);
}

int &shared_limit(const void *kernel)
{
    static auto &limits = *new std::map<std::pair<const void *, int>, int>;
    const Lock lock;
    return limits.try_emplace({kernel, current_device()}, 48 << 10).first->second;
}

cudaError_t launch(const cudaLaunchConfig_t &config, const Kernel &kernel)
{
    const dim3 grid = config.gridDim;
    const size_t threads = size_t{config.blockDim.x} * config.blockDim.y * config.blockDim.z;
    const size_t blocks = size_t{grid.x} * grid.y * grid.z;
    const bool cooperative = config.numAttrs && config.attrs->val.cooperative;
    if (!threads || threads > 1024 || !blocks || grid.x > INT32_MAX || grid.y > 65535 ||
        grid.z > 65535)
        return cudaErrorInvalidConfiguration;
    if (config.dynamicSmemBytes > static_cast<size_t>(shared_limit(kernel.address)))
        return cudaErrorInvalidValue;
    if (cooperative && blocks > static_cast<size_t>(attribute(cudaDevAttrMultiProcessorCount)))
        return cudaErrorCooperativeLaunchTooLarge;
    if (const size_t error = setting("CUDA_SIM_LAUNCH_ERROR", 0))
        return static_cast<cudaError_t>(error);
    if (launch_fails())
        return cudaErrorLaunchFailure;
    if (!is_in_current_context(config.stream))
        return cudaErrorInvalidResourceHandle;
    trace_launch(kernel.address);
    return enqueue(config.stream, [=] { run_grid(config, cooperative, kernel); });
}
} // namespace sim

long sim_fail_launch(long countdown)
{
    const sim::Lock lock;
    return std::exchange(launch_countdown, countdown);
}

const char *cudaGetErrorString(cudaError_t error)
{
    thread_local char text[32];
    snprintf(text, sizeof text, "simulated error %d", error);
    return text;
}

cudaError_t cudaGetLastError()
{
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version)
{
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    if (const cudaError_t error = sim::standing_error())
        return error;
    *count = device_count();
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int)
{
    *value = sim::attribute(attribute);
    return sim::standing_error();
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int)
{
    *properties = {"Simulated GPU", 0, sim::attribute(cudaDevAttrComputeCapabilityMajor),
                   sim::attribute(cudaDevAttrComputeCapabilityMinor),
                   sim::attribute(cudaDevAttrMultiProcessorCount)};
    size_t free_bytes = 0;
    return cudaMemGetInfo(&free_bytes, &properties->totalGlobalMem);
}
