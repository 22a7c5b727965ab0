/* Sends a job to the backend that should run it. */
#include "core/job.h"
#include "core/choice.h"
#include "core/gpu.h"
#include "core/validate.h"

matexa_status job_invoke(const struct backend_ops *ops, void *state, struct job *job)
{
    switch (job->operation) {
    case OPERATION_GEMM:
        return ops->gemm(state, &job->gemm);
    case OPERATION_ADD:
        /* An operand that is not read stands in as the output, whose memory is known by now. */
        if (scalar_is_zero(job->add.alpha))
            job->add.a = job->add.c;
        if (scalar_is_zero(job->add.beta))
            job->add.b = job->add.c;
        return ops->add(state, &job->add);
    case OPERATION_COPY:
        return ops->copy(state, &job->copy);
    case OPERATION_NORM:
        job->norm.norms = job->per_matrix.data;
        job->norm.norms_memory = job->per_matrix.memory;
        return ops->norm(state, &job->norm);
    case OPERATION_MAP:
        return ops->map(state, &job->map);
    case OPERATION_COMPANIONS:
        job->companions.expm.statuses = job->per_matrix.data;
        job->companions.expm.statuses_memory = job->per_matrix.memory;
        return ops->expm_companions(state, &job->companions);
    case OPERATION_FAMILY:
        return family_invoke(ops, state, job);
    case OPERATION_EXPM:
        break;
    }
    job->expm.statuses = job->per_matrix.data;
    job->expm.statuses_memory = job->per_matrix.memory;
    return ops->expm(state, &job->expm);
}

/* Written operands follow those that are only read. */
static matexa_status check_operands(struct call *call, const struct job *job)
{
    const bool in_place = job->operation == OPERATION_ADD || job->operation == OPERATION_MAP ||
                          job->operation == OPERATION_EXPM;
    for (int i = 0; i < job->operand_count; i++) {
        const struct operand *operand = &job->operands[i];
        const bool may_be_same = in_place && operand->view != &job->per_matrix;
        matexa_status status = check_data(call, operand->name, operand->view);
        for (int j = 0; j < i && operand->written && status == MATEXA_OK; j++)
            status = check_apart(call, job->operands[j].name, job->operands[j].view, operand->name,
                                 operand->view, may_be_same);
        if (status != MATEXA_OK)
            return status;
    }
    return MATEXA_OK;
}

static COLD matexa_status refuse_false_device(matexa_context *ctx, const char *name)
{
    /* The lack of a GPU is the better explanation. */
    const matexa_status status = gpu_inspect(ctx);
    if (status != MATEXA_OK)
        return status;
    return REFUSE(&ctx->call, "%s.memory is MATEXA_DEVICE, but its data is host memory.", name);
}

/* Looking for the driver may take a lock, so a job does it at most once. */
enum driver {
    DRIVER_UNSOUGHT,
    DRIVER_ABSENT,
    DRIVER_LOADED
};

static bool is_known_as_host(const void *data, enum driver *driver)
{
    if (*driver == DRIVER_ABSENT || pointer_is_surely_host(data))
        return true;
    if (*driver == DRIVER_UNSOUGHT)
        *driver = driver_is_loaded() ? DRIVER_LOADED : DRIVER_ABSENT;
    return *driver == DRIVER_ABSENT;
}

static matexa_status locate_operand(matexa_context *ctx, struct job *job, struct operand *operand,
                                    enum driver *driver)
{
    matexa_view *view = operand->view;
    if (view->memory == MATEXA_HOST || (!view->data && view->memory == MATEXA_DEVICE))
        return MATEXA_OK;
    if (view->memory == MATEXA_UNKNOWN && is_known_as_host(view->data, driver)) {
        view->memory = MATEXA_HOST;
        return MATEXA_OK;
    }

    const struct location location = pointer_locate(view->data);
    if (view->memory == MATEXA_DEVICE && location.kind == MATEXA_ALLOC_HOST)
        return refuse_false_device(ctx, operand->name);
    view->memory = location_memory(location);
    operand->pinned = location.kind == MATEXA_ALLOC_PINNED;

    /* Every device can reach managed memory. */
    if (location.kind != MATEXA_ALLOC_DEVICE)
        return MATEXA_OK;
    if (job->device >= 0 && job->device != location.device)
        return REFUSE(
            &ctx->call, "%s is on device %d, but %s device %d.", operand->name, location.device,
            ctx->call.options.device >= 0 ? "the context uses" : "other data is on", job->device);
    job->device = location.device;
    return MATEXA_OK;
}

static matexa_status locate_operands(matexa_context *ctx, struct job *job, bool *on_device)
{
    job->device = ctx->call.options.device;
    *on_device = false;
    enum driver driver = driver_is_surely_absent() ? DRIVER_ABSENT : DRIVER_UNSOUGHT;
    for (int i = 0; i < job->operand_count; i++) {
        const matexa_status status = locate_operand(ctx, job, &job->operands[i], &driver);
        if (status != MATEXA_OK)
            return status;
        *on_device |= job->operands[i].view->memory == MATEXA_DEVICE;
    }
    return MATEXA_OK;
}

/* A caller's operator works where b lies, whatever the context's backend. */
static bool has_operator(const struct job *job)
{
    return job->operation == OPERATION_FAMILY && job->family.args.op;
}

static matexa_status run_on_gpu(matexa_context *ctx, struct job *job)
{
    struct gpu *gpu = nullptr;
    const matexa_status status = gpu_open(ctx, job->device, &gpu);
    if (status != MATEXA_OK)
        return status;
    const bool on_cpu = has_operator(job)
                            ? job->family.args.b.memory == MATEXA_HOST
                            : ctx->backend == MATEXA_CPU && job->operation != OPERATION_COPY;
    if (on_cpu) {
        /* Earlier work in the stream may be writing the host data. */
        const matexa_status waited =
            ctx->call.options.use_stream ? gpu->module->await_stream(gpu->state) : MATEXA_OK;
        return waited == MATEXA_OK ? job_run_staged(ctx, gpu, job) : waited;
    }
    ctx->call.report.backend = MATEXA_CUDA;
    return job_invoke(gpu->module->ops, gpu->state, job);
}

/* Tries the GPU for MATEXA_AUTO's host data. Returns why the CPU must do the job, or else NULL
 * and the call's status. */
static const char *try_gpu(matexa_context *ctx, struct job *job, matexa_status *status)
{
    struct gpu *gpu = nullptr;
    *status = ctx->gpu_unusable ? MATEXA_UNAVAILABLE : gpu_open(ctx, job->device, &gpu);
    if (*status != MATEXA_OK && *status != MATEXA_ENOMEM) {
        ctx->gpu_unusable = true;
        return "no usable GPU; matexa_describe() gives the reason";
    }
    if (*status == MATEXA_OK)
        *status = run_on_gpu(ctx, job);
    /* After this failure the outputs are partly written, so only later calls can move. */
    ctx->gpu_unusable = *status == MATEXA_EDEVICE;
    /* A caller's workspace on the device is of no use to the CPU. */
    return *status == MATEXA_ENOMEM && !ctx->call.options.workspace ? "the GPU has no room"
                                                                    : nullptr;
}

static matexa_status run_host_data(matexa_context *ctx, struct job *job)
{
    matexa_status status = MATEXA_OK;
    const char *fallback = nullptr;
    if (ctx->backend == MATEXA_AUTO && !has_operator(job) && choice_favours_gpu(ctx, job)) {
        fallback = try_gpu(ctx, job, &status);
        if (!fallback)
            return status;
        context_reset_report(ctx, MATEXA_CPU);
    }
    /* Earlier work in the stream may be writing the host data. */
    for (struct gpu *gpu = ctx->call.options.use_stream ? gpu_first(ctx) : nullptr; gpu;
         gpu = gpu->next) {
        status = gpu->module->await_stream(gpu->state);
        if (status != MATEXA_OK)
            return status;
    }
    status = job_invoke(&matexa_cpu_backend, ctx->cpu, job);
    if (fallback)
        ctx->call.report.fallback = fallback;
    return status;
}

matexa_status job_run(matexa_context *ctx, struct job *job)
{
    bool on_device = false;
    matexa_status status = check_operands(&ctx->call, job);
    if (status == MATEXA_OK)
        status = locate_operands(ctx, job, &on_device);
    if (status != MATEXA_OK)
        return status;
    return on_device || ctx->backend == MATEXA_CUDA ? run_on_gpu(ctx, job)
                                                    : run_host_data(ctx, job);
}

matexa_status job_expm_workspace(matexa_context *ctx, struct job *job, size_t *bytes)
{
    bool on_device = false;
    matexa_status status = locate_operands(ctx, job, &on_device);
    if (status != MATEXA_OK)
        return status;
    job->expm.statuses = nullptr;
    job->expm.statuses_memory = MATEXA_HOST;

    if (ctx->backend == MATEXA_CUDA || (ctx->backend == MATEXA_AUTO && on_device)) {
        struct gpu *gpu = nullptr;
        status = gpu_open(ctx, job->device, &gpu);
        if (status != MATEXA_OK)
            return status;
        *bytes = gpu->module->ops->expm_workspace(gpu->state, &job->expm);
    } else {
        for (int i = 0; i < job->operand_count; i++)
            if (job->operands[i].view->memory == MATEXA_DEVICE)
                *job->operands[i].view = staged_view(job->operands[i].view, nullptr);
        *bytes = matexa_cpu_backend.expm_workspace(ctx->cpu, &job->expm);
    }
    if (*bytes)
        *bytes += WORKSPACE_ALIGNMENT;
    return MATEXA_OK;
}

matexa_status job_zero_per_matrix(matexa_context *ctx, struct job *job)
{
    if (!job->per_matrix.data || job->per_matrix.batch == 0)
        return MATEXA_OK;
    /* MATEXA_OK has the bits of a floating-point zero, so this is a sum of nothing. */
    const struct operand results = job->operands[job->operand_count - 1];
    struct job sum;
    job_init(&sum, OPERATION_ADD);
    sum.add = (struct add_args){.c = *results.view};
    job_add_operand(&sum, results.name, &sum.add.c, false, true);
    return job_run(ctx, &sum);
}
