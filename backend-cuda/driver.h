/* Driver contexts. The runtime's cudaSetDevice() cannot put a caller's context back: it knows only
 * primary ones, and starts any that it is given. */
#ifndef MATEXA_CUDA_DRIVER_H
#define MATEXA_CUDA_DRIVER_H

#include <cuda_runtime_api.h>

typedef struct CUctx_st *driver_context;

struct primary_context {
    driver_context handle;
    unsigned long long id; /* A reset keeps the handle, and changes this. */
};

/* Starts the device's primary context without making it current. The rest needs this first. */
cudaError_t driver_open(int device, struct primary_context *primary);

/* Whether a reset has destroyed everything that was created in the context. */
bool driver_was_reset(const struct primary_context *primary);

/* Makes the context current. *previous, which may be null, is set even after a failure. */
cudaError_t driver_enter(const struct primary_context *primary, driver_context *previous);
void driver_leave(const struct primary_context *primary, driver_context previous);

#endif
