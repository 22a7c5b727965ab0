/* Options and reports. The caller's structs may be older or newer than ours, as their size says. */
#include "core/choice.h"
#include "core/gpu.h"
#include "core/pointer.h"
#include "core/validate.h"
#include <string.h>

enum {
    /* A larger size was surely left uninitialised. */
    MAX_STRUCT_BYTES = 4096
};

static matexa_status read_size(struct call *call, const char *name, const char *kind,
                               const void *theirs, size_t *size)
{
    if (!theirs)
        return REFUSE(call, "%s is NULL.", name);
    memcpy(size, theirs, sizeof *size);
    if (*size <= sizeof *size || *size > MAX_STRUCT_BYTES || *size % sizeof(int))
        return REFUSE(call, "%s.size is %zu; set it to sizeof(matexa_%s).", name, *size, kind);
    return MATEXA_OK;
}

/* Unlike other calls, reading leaves the last error in place. */
static matexa_status read_out(matexa_context *ctx, const char *name, void *theirs, const void *ours,
                              size_t our_size)
{
    size_t size = 0;
    matexa_status status = read_size(&ctx->call, name, name, theirs, &size);
    if (status == MATEXA_OK && ctx->phase == CONTEXT_CLOSED) {
        status = context_enter(ctx);
        if (status == MATEXA_OK)
            (void)context_leave(ctx, status);
    }
    if (status != MATEXA_OK)
        return status;
    memset(theirs, 0, size);
    memcpy(theirs, ours, size < our_size ? size : our_size);
    memcpy(theirs, &size, sizeof size);
    return MATEXA_OK;
}

matexa_status matexa_get_report(matexa_context *ctx, matexa_report *report)
{
    ctx = context_or_default(ctx);
    ctx->call.report.held_bytes = ctx->call.held_bytes;
    return read_out(ctx, "report", report, &ctx->call.report, sizeof *report);
}

matexa_status matexa_get_options(matexa_context *ctx, matexa_options *options)
{
    ctx = context_or_default(ctx);
    return read_out(ctx, "options", options, &ctx->call.options, sizeof *options);
}

matexa_status merge_struct(struct call *call, const char *name, const char *kind,
                           const void *theirs, void *ours, size_t our_size)
{
    size_t size = 0;
    const matexa_status status = read_size(call, name, kind, theirs, &size);
    if (status != MATEXA_OK)
        return status;
    for (size_t byte = our_size; byte < size; byte++)
        if (((const char *)theirs)[byte])
            return REFUSE(call, "%s sets a member that matexa %s lacks.", name, matexa_version());
    memcpy(ours, theirs, size < our_size ? size : our_size);
    memcpy(ours, &our_size, sizeof our_size);
    return MATEXA_OK;
}

static matexa_status check_options(struct call *call, const matexa_options *options)
{
    if (options->device < -1)
        return REFUSE(call, "options.device is %d; it must be -1 or more.", options->device);
    if (options->threads < 0)
        return REFUSE(call, "options.threads is %d; it must not be negative.", options->threads);
    if (!(options->tolerance >= 0 && options->tolerance < 1))
        return REFUSE(call, "options.tolerance is %g; it must be at least 0 and below 1.",
                      options->tolerance);
    if (options->max_applications < 0)
        return REFUSE(call, "options.max_applications is %lld; it must not be negative.",
                      (long long)options->max_applications);
    if (!options->workspace && options->workspace_bytes)
        return REFUSE(call, "options.workspace is NULL, but options.workspace_bytes is %zu.",
                      options->workspace_bytes);
    if (!options->allocator.allocate != !options->allocator.release)
        return REFUSE(call, "options.allocator needs both allocate and release, or neither.");
    return MATEXA_OK;
}

static bool same_allocator(const matexa_allocator *a, const matexa_allocator *b)
{
    return a->allocate == b->allocate && a->release == b->release && a->user == b->user;
}

static matexa_status set_options(matexa_context *ctx, const matexa_options *theirs)
{
    struct call *call = &ctx->call;
    matexa_options options = call->options;
    matexa_status status =
        merge_struct(call, "options", "options", theirs, &options, sizeof options);
    if (status == MATEXA_OK)
        status = check_options(call, &options);
    if (status != MATEXA_OK)
        return status;

    /* Opening later might fall inside a graph capture, which forbids it. */
    struct gpu *gpu = nullptr;
    if (options.use_stream || (options.device >= 0 && ctx->backend == MATEXA_CUDA))
        status = gpu_open(ctx, options.device, &gpu);
    if (status != MATEXA_OK)
        return status;

    /* The caller may tear the old allocator down as soon as this returns. */
    if (!same_allocator(&options.allocator, &call->options.allocator))
        context_release_workspace(ctx);
    if (options.device != call->options.device)
        ctx->gpu_unusable = ctx->has_facts = false;
    call->options = options;
    const struct location workspace = pointer_locate(options.workspace);
    call->workspace_memory = location_memory(workspace);
    ctx->cpu_without_model = choice_threshold(ctx);
    return MATEXA_OK;
}

matexa_status matexa_set_options(matexa_context *ctx, const matexa_options *options)
{
    ctx = context_or_default(ctx);
    const matexa_status status = context_enter(ctx);
    return status == MATEXA_OK ? context_leave(ctx, set_options(ctx, options)) : status;
}
