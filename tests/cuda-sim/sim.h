/* What the simulator's parts share. One lock guards all of its state. */
#ifndef SIM_H
#define SIM_H

#include <cuda_runtime.h>
#undef __noinline__ /* The standard library spells an attribute so. */
#include <mutex>

namespace sim
{
using Work = std::function<void()>;

struct Lock {
    Lock();
    ~Lock();
};

/* Reports a fault that a real device might have hidden, and aborts. */
[[noreturn]] void fault(const char *what);

/* The error that every call gives in this process, if any. */
cudaError_t standing_error();
bool has_started();
int current_device();
/* Starts a primary context if the thread has no live one, as the runtime does. Returns the id. */
unsigned long long use_context();
bool is_in_current_context(cudaStream_t stream);
/* The parts of a reset. */
void destroy_streams(unsigned long long context);
void destroy_blocks(int device);
int attribute(cudaDeviceAttr which);
size_t setting(const char *variable, size_t otherwise);

/* Counts down, and says whether this is the call to fail. */
bool expires(long &countdown);
bool launch_fails();

/* Work runs as late as the stream's rules allow, so that a missing wait shows. */
cudaError_t enqueue(cudaStream_t stream, Work work);
/* Whether this thread may allocate or free while streams are capturing. */
bool may_allocate();

/* Device memory faults when touched, except while one of these lives. */
struct DeviceAccess {
    DeviceAccess();
    ~DeviceAccess();
};

/* Whether the bytes lie within one block that the device can reach. */
bool reachable(const void *start, size_t bytes);

void run_grid(const cudaLaunchConfig_t &config, bool cooperative, const Kernel &kernel);
} // namespace sim

#endif
