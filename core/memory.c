/* Memory for callers that do not link CUDA themselves. */
#include "core/gpu.h"
#include "core/pointer.h"

static matexa_status check_kind(struct call *call, matexa_allocation kind)
{
    if ((unsigned)kind > MATEXA_ALLOC_DEVICE)
        return REFUSE(call, "kind is %d, which is no matexa_allocation.", (int)kind);
    return MATEXA_OK;
}

static matexa_status allocate(matexa_context *ctx, matexa_allocation kind, size_t bytes,
                              void **block)
{
    if (!block)
        return REFUSE(&ctx->call, "block is NULL.");
    *block = nullptr;
    matexa_status status = check_kind(&ctx->call, kind);
    if (status != MATEXA_OK)
        return status;
    if (bytes > PTRDIFF_MAX)
        return call_fail(&ctx->call, MATEXA_ELIMIT, "bytes is %zu, more than an object can hold.",
                         bytes);

    /* Every success yields a block of its own. */
    bytes += bytes == 0;
    if (kind == MATEXA_ALLOC_HOST) {
        const size_t cache_line = 64;
        if (posix_memalign(block, cache_line, bytes))
            return call_fail(&ctx->call, MATEXA_ENOMEM,
                             "There is no room for %zu bytes of host memory.", bytes);
        return MATEXA_OK;
    }
    struct gpu *gpu = nullptr;
    status = gpu_open(ctx, ctx->call.options.device, &gpu);
    return status == MATEXA_OK ? gpu->module->allocate(gpu->state, kind, bytes, block) : status;
}

static matexa_status deallocate(matexa_context *ctx, matexa_allocation kind, void *block)
{
    matexa_status status = check_kind(&ctx->call, kind);
    if (status != MATEXA_OK || !block)
        return status;

    const struct location location = pointer_locate(block);
    struct gpu *gpu = nullptr;
    if (kind != MATEXA_ALLOC_HOST) {
        const bool has_home = location.kind == MATEXA_ALLOC_DEVICE;
        status = gpu_open(ctx, has_home ? location.device : ctx->call.options.device, &gpu);
        if (status != MATEXA_OK)
            return status;
    }
    if (location.kind != kind)
        return REFUSE(&ctx->call, "block is not the kind of memory that kind says.");
    if (gpu)
        return gpu->module->deallocate(gpu->state, kind, block);
    free(block);
    return MATEXA_OK;
}

matexa_allocation matexa_locate(const void *data, int *device)
{
    const struct location location = pointer_locate(data);
    if (device)
        *device = location_memory(location) == MATEXA_DEVICE ? location.device : -1;
    return location.kind;
}

int matexa_cuda_started()
{
    return driver_has_started();
}

matexa_status matexa_alloc(matexa_context *ctx, matexa_allocation kind, size_t bytes, void **block)
{
    ctx = context_or_default(ctx);
    const matexa_status status = context_enter(ctx);
    return status == MATEXA_OK ? context_leave(ctx, allocate(ctx, kind, bytes, block)) : status;
}

matexa_status matexa_free(matexa_context *ctx, matexa_allocation kind, void *block)
{
    ctx = context_or_default(ctx);
    const matexa_status status = context_enter(ctx);
    return status == MATEXA_OK ? context_leave(ctx, deallocate(ctx, kind, block)) : status;
}
