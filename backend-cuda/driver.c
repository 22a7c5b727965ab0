#include "backend-cuda/driver.h"

#include "core/pointer.h"

#include <dlfcn.h>

/* The driver numbers its errors as the runtime does. */
static struct {
    cudaError_t (*get_device)(int *device, int index);
    cudaError_t (*retain_primary)(driver_context *context, int device);
    cudaError_t (*get_id)(driver_context context, unsigned long long *id);
    cudaError_t (*get_current)(driver_context *context);
    cudaError_t (*set_current)(driver_context context);
} driver;

/* The main library has loaded the driver. Linking it would make the build need one. */
__attribute__((constructor)) static void find_functions()
{
    void *library = dlopen(CUDA_DRIVER_NAME, RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        return;
    *(void **)&driver.get_device = dlsym(library, "cuDeviceGet");
    *(void **)&driver.retain_primary = dlsym(library, "cuDevicePrimaryCtxRetain");
    *(void **)&driver.get_id = dlsym(library, "cuCtxGetId");
    *(void **)&driver.get_current = dlsym(library, "cuCtxGetCurrent");
    *(void **)&driver.set_current = dlsym(library, "cuCtxSetCurrent");
}

/* The context is never released, as in the runtime: blocks from matexa_alloc() outlive a state. */
cudaError_t driver_open(int device, struct primary_context *primary)
{
    if (!driver.get_id) /* The newest of the functions. */
        return cudaErrorInsufficientDriver;
    int handle = 0;
    cudaError_t error = cudaInitDevice(device, 0, 0);
    if (!error)
        error = driver.get_device(&handle, device);
    if (!error)
        error = driver.retain_primary(&primary->handle, handle);
    return error ? error : driver.get_id(primary->handle, &primary->id);
}

bool driver_was_reset(const struct primary_context *primary)
{
    unsigned long long id = 0;
    const cudaError_t error = driver.get_id(primary->handle, &id);
    return error ? error == cudaErrorContextIsDestroyed || error == cudaErrorDeviceUninitialized
                 : id != primary->id;
}

cudaError_t driver_enter(const struct primary_context *primary, driver_context *previous)
{
    const cudaError_t error = driver.get_current(previous);
    if (error)
        *previous = primary->handle;
    return *previous == primary->handle ? error : driver.set_current(primary->handle);
}

void driver_leave(const struct primary_context *primary, driver_context previous)
{
    if (previous != primary->handle)
        (void)driver.set_current(previous);
}
