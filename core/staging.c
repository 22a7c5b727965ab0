/* Device data on the CPU backend. The CUDA backend moves it, and the CPU computes. */
#include "core/job.h"

static size_t staged_bytes(const matexa_view *view)
{
    const size_t bytes = view->memory == MATEXA_DEVICE ? packed_bytes(view) : 0;
    return bytes + -bytes % WORKSPACE_ALIGNMENT;
}

/* Copies each distinct matrix once, as it is stored, and waits. */
static matexa_status transfer(const struct gpu *gpu, const matexa_view *from, const matexa_view *to)
{
    struct copy_args copy = {*from, *to};
    copy.from.batch = copy.to.batch = distinct_matrices(from);
    copy.from.conjugate = copy.to.conjugate = 0;
    return gpu->module->ops->copy(gpu->state, &copy);
}

static matexa_status stage_inputs(matexa_context *ctx, const struct gpu *gpu, struct job *job,
                                  matexa_view originals[MAX_OPERANDS])
{
    size_t bytes = 0;
    for (int i = 0; i < job->operand_count; i++) {
        originals[i] = *job->operands[i].view;
        bytes += staged_bytes(&originals[i]);
    }
    void *block = nullptr;
    matexa_status status = workspace_reserve_own(&ctx->staging, bytes, &block);

    for (int i = 0; i < job->operand_count && status == MATEXA_OK; i++) {
        if (originals[i].memory != MATEXA_DEVICE)
            continue;
        *job->operands[i].view = staged_view(&originals[i], block);
        block = (char *)block + staged_bytes(&originals[i]);
        if (job->operands[i].read)
            status = transfer(gpu, &originals[i], job->operands[i].view);
    }
    return status;
}

static matexa_status return_outputs(const struct gpu *gpu, const struct job *job,
                                    const matexa_view originals[MAX_OPERANDS])
{
    matexa_status status = MATEXA_OK;
    /* The small array goes first: if it fails, an output that is also an input is still whole. */
    for (int i = job->operand_count - 1; i >= 0 && status == MATEXA_OK; i--) {
        const matexa_view *staged = job->operands[i].view;
        if (originals[i].memory != MATEXA_DEVICE || !job->operands[i].written)
            continue;
        if (staged == &job->per_matrix)
            status = gpu->module->upload(gpu->state, originals[i].data, staged->data,
                                         packed_bytes(staged));
        else
            status = transfer(gpu, staged, &originals[i]);
    }
    return status;
}

matexa_status job_run_staged(matexa_context *ctx, struct gpu *gpu, struct job *job)
{
    /* A caller's workspace is the CPU backend's, so the transfers must not see it. */
    matexa_options *options = &ctx->call.options;
    void *const workspace = options->workspace;
    matexa_view originals[MAX_OPERANDS];
    options->workspace = nullptr;
    matexa_status status = stage_inputs(ctx, gpu, job, originals);
    options->workspace = workspace;
    context_reset_report(ctx, MATEXA_CPU);
    if (status == MATEXA_OK)
        status = job_invoke(&matexa_cpu_backend, ctx->cpu, job);
    if (!outputs_are_complete(status))
        return status;

    const matexa_report report = ctx->call.report;
    options->workspace = nullptr;
    const matexa_status returned = return_outputs(gpu, job, originals);
    options->workspace = workspace;
    ctx->call.report = report;
    return returned == MATEXA_OK ? status : returned;
}
