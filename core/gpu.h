/* Loads the CUDA module, and keeps each context's backend states, one per device. */
#ifndef MATEXA_GPU_H
#define MATEXA_GPU_H

#include "core/context.h"

/* Finds or opens the context's state for a device; -1 is the thread's current one. */
matexa_status gpu_open(matexa_context *ctx, int device, struct gpu **gpu);

/* Sets ctx->facts. This initialises the driver, but takes no device memory. */
matexa_status gpu_inspect(matexa_context *ctx);

/* Whether any context of this process has opened a GPU. */
bool gpu_has_started();

/* The context's states. Those whose device has been reset are closed first. A forked child, which
 * cannot use any, has none. */
struct gpu *gpu_first(matexa_context *ctx);

/* Waits for every device, and returns the first failure. */
matexa_status gpu_synchronize_all(matexa_context *ctx);

void gpu_close_all(matexa_context *ctx);

matexa_status gpu_describe(char *text, size_t size);

#endif
