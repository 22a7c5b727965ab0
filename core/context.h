/* A context, and the steps that begin and end every call on one. */
#ifndef MATEXA_CONTEXT_H
#define MATEXA_CONTEXT_H

#include "core/backend.h"
#include "core/workspace.h"

#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COLD __attribute__((cold, noinline))
#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum {
    /* The most workspace that a default context keeps from one call to the next. */
    DEFAULT_CONTEXT_KEEPS_BYTES = 512 << 20
};

enum context_phase {
    CONTEXT_CLOSED, /* A default context before its first use. */
    CONTEXT_IDLE,
    CONTEXT_RUNNING /* A call that arrives now comes from one of the user's callbacks. */
};

/* The CUDA backend's state for one device. */
struct gpu {
    struct gpu *next;
    const struct cuda_module *module;
    int device;
    void *state;
    struct device_facts facts; /* Zero until the family asks. */
    struct workspace family_scratch;
};

struct matexa_context {
    enum context_phase phase;
    bool is_default;
    matexa_backend backend;    /* As asked for, or MATEXA_CPU if the environment says so. */
    bool prefers_cuda;         /* MATEXA_AUTO under MATEXA_BACKEND=cuda. */
    int64_t cpu_without_model; /* Host jobs of at most this many multiply-adds stay on the CPU. */
    void *cpu;
    struct gpu *gpus;
    struct call call;
    struct workspace staging; /* Host copies of device data, for the CPU backend. */
    struct workspace family_scratch, family_statuses;

    /* What MATEXA_AUTO has learnt. */
    bool gpu_unusable, has_facts;
    struct device_facts facts;
    double forgone_seconds; /* What a GPU would have saved so far, had CUDA been started. */
};

extern thread_local matexa_context default_context;

static inline matexa_context *context_or_default(matexa_context *ctx)
{
    return ctx ? ctx : &default_context;
}

/* Opens a default context, or refuses a nested call. */
COLD matexa_status context_awaken(matexa_context *ctx);

void context_release_workspace(matexa_context *ctx);

ALWAYS_INLINE matexa_status context_enter(matexa_context *ctx)
{
    if (UNLIKELY(ctx->phase != CONTEXT_IDLE))
        return context_awaken(ctx);
    ctx->phase = CONTEXT_RUNNING;
    return MATEXA_OK;
}

/* Ends a call whose context_enter() succeeded, and returns status. */
ALWAYS_INLINE matexa_status context_leave(matexa_context *ctx, matexa_status status)
{
    /* Work on a stream may still be using the workspace. */
    if (UNLIKELY(ctx->call.held_bytes > DEFAULT_CONTEXT_KEEPS_BYTES) && ctx->is_default &&
        !ctx->call.options.use_stream)
        context_release_workspace(ctx);
    if (status == MATEXA_OK)
        ctx->call.error[0] = '\0';
    ctx->phase = CONTEXT_IDLE;
    return status;
}

ALWAYS_INLINE void context_reset_report(matexa_context *ctx, matexa_backend backend)
{
    ctx->call.report = (matexa_report){.size = sizeof(matexa_report),
                                       .backend = backend,
                                       .route = "none",
                                       .scheme = -1,
                                       .squarings = -1,
                                       .products = -1};
}

/* context_enter() for an operation, which also replaces the report. */
ALWAYS_INLINE matexa_status context_begin_operation(matexa_context *ctx)
{
    const matexa_status status = context_enter(ctx);
    if (status == MATEXA_OK)
        context_reset_report(ctx, ctx->backend == MATEXA_CUDA ? MATEXA_CUDA : MATEXA_CPU);
    return status;
}

/* Records a sentence about a bad argument, and yields MATEXA_EINVAL. */
#define REFUSE(call, ...) ((void)call_fail(call, MATEXA_EINVAL, __VA_ARGS__), MATEXA_EINVAL)

#endif
