/* The life of contexts, and of each thread's default one. */
#include "core/context.h"
#include "core/choice.h"
#include "core/gpu.h"
#include <pthread.h>
#include <string.h>

thread_local matexa_context default_context;

static matexa_status read_backend_variable(matexa_context *ctx)
{
    const char *name = getenv("MATEXA_BACKEND");
    if (!name || !*name || strcmp(name, "auto") == 0)
        return MATEXA_OK;
    if (strcmp(name, "cpu") == 0)
        ctx->backend = MATEXA_CPU;
    else if (strcmp(name, "cuda") == 0)
        ctx->prefers_cuda = true;
    else
        return REFUSE(&ctx->call, "MATEXA_BACKEND is '%.40s'; it must be cpu, cuda or auto.", name);
    return MATEXA_OK;
}

static void release_own_workspace(matexa_context *ctx)
{
    workspace_release(&ctx->staging);
    workspace_release(&ctx->family_scratch);
    workspace_release(&ctx->family_statuses);
}

static void close_context(matexa_context *ctx)
{
    gpu_close_all(ctx);
    if (ctx->cpu)
        matexa_cpu_backend.close(ctx->cpu);
    release_own_workspace(ctx);
    ctx->cpu = nullptr;
    ctx->phase = CONTEXT_CLOSED;
}

static matexa_status open_context(matexa_context *ctx, matexa_backend backend)
{
    *ctx = (matexa_context){.backend = backend};
    ctx->call.options = (matexa_options){.size = sizeof(matexa_options), .device = -1};
    ctx->staging = ctx->family_scratch = ctx->family_statuses = workspace_on_host(&ctx->call);
    context_reset_report(ctx, backend == MATEXA_CUDA ? MATEXA_CUDA : MATEXA_CPU);

    matexa_status status = MATEXA_OK;
    struct gpu *gpu = nullptr;
    if (backend == MATEXA_AUTO)
        status = read_backend_variable(ctx);
    else if (backend == MATEXA_CUDA)
        status = gpu_open(ctx, -1, &gpu);
    else if (backend != MATEXA_CPU)
        status = REFUSE(&ctx->call, "backend is %d, which is no matexa_backend.", (int)backend);
    if (status == MATEXA_OK)
        status = matexa_cpu_backend.open(&ctx->call, -1, &ctx->cpu);
    if (status != MATEXA_OK) {
        close_context(ctx);
        return status;
    }
    ctx->cpu_without_model = choice_threshold(ctx);
    ctx->phase = CONTEXT_IDLE;
    return MATEXA_OK;
}

static pthread_key_t thread_end_key;
static bool has_thread_end_key;

static void close_at_thread_end(void *ctx)
{
    close_context(ctx);
}

static void create_thread_end_key()
{
    has_thread_end_key = pthread_key_create(&thread_end_key, close_at_thread_end) == 0;
}

matexa_status context_awaken(matexa_context *ctx)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (ctx->phase == CONTEXT_RUNNING)
        return REFUSE(&ctx->call, "ctx is in the middle of a call; a callback needs a context of "
                                  "its own.");

    (void)pthread_once(&once, create_thread_end_key);
    if (!has_thread_end_key || pthread_setspecific(thread_end_key, ctx))
        return call_fail(&ctx->call, MATEXA_ENOMEM,
                         "There is no thread-specific storage left for a default context.");
    const matexa_status status = open_context(ctx, MATEXA_AUTO);
    ctx->is_default = true;
    if (status == MATEXA_OK)
        ctx->phase = CONTEXT_RUNNING;
    return status;
}

matexa_status matexa_create(matexa_context **ctx, matexa_backend backend)
{
    struct call *outcome = &default_context.call;
    if (!ctx)
        return REFUSE(outcome, "ctx is NULL.");
    *ctx = nullptr;
    matexa_context *created = malloc(sizeof *created);
    if (!created)
        return call_fail(outcome, MATEXA_ENOMEM, "There is no memory for a context.");

    const matexa_status status = open_context(created, backend);
    memcpy(outcome->error, created->call.error, sizeof outcome->error);
    if (status == MATEXA_OK)
        *ctx = created;
    else
        free(created);
    return status;
}

void matexa_destroy(matexa_context *ctx)
{
    if (ctx)
        close_context(ctx);
    free(ctx);
}

const char *matexa_last_error(matexa_context *ctx)
{
    return context_or_default(ctx)->call.error;
}

matexa_status matexa_synchronize(matexa_context *ctx)
{
    ctx = context_or_default(ctx);
    const matexa_status status = context_enter(ctx);
    return status == MATEXA_OK ? context_leave(ctx, gpu_synchronize_all(ctx)) : status;
}

void context_release_workspace(matexa_context *ctx)
{
    for (struct gpu *gpu = gpu_first(ctx); gpu; gpu = gpu->next) {
        gpu->module->ops->release_workspace(gpu->state);
        workspace_release(&gpu->family_scratch);
    }
    matexa_cpu_backend.release_workspace(ctx->cpu);
    release_own_workspace(ctx);
}

matexa_status matexa_release_workspace(matexa_context *ctx)
{
    ctx = context_or_default(ctx);
    const matexa_status status = context_enter(ctx);
    if (status != MATEXA_OK)
        return status;
    context_release_workspace(ctx);
    return context_leave(ctx, MATEXA_OK);
}

matexa_status matexa_describe(matexa_backend backend, char *text, size_t size)
{
    struct call *outcome = &default_context.call;
    char nothing[1];
    if (backend != MATEXA_CPU && backend != MATEXA_CUDA)
        return REFUSE(outcome, "backend must be MATEXA_CPU or MATEXA_CUDA.");
    if (size == 0) {
        text = nothing;
        size = sizeof nothing;
    } else if (!text) {
        return REFUSE(outcome, "text is NULL.");
    }
    return backend == MATEXA_CPU ? matexa_cpu_backend.describe(text, size)
                                 : gpu_describe(text, size);
}
