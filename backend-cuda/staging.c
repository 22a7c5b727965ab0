#include "backend-cuda/staging.h"

#include "backend-cuda/resources.h"
#include "backend-cuda/transfer.h"

#include <string.h>

/* The images of one chunk. Smaller chunks would start the overlap sooner, but fill the device
 * less well. */
constexpr size_t CHUNK_BYTES = (size_t)32 << 20;

constexpr size_t MAPPED_BYTES = 1024;

struct plan {
    const struct staged_call *call;
    int64_t batch, chunk;
    char *images[MOST_OPERANDS][STAGING_SLOTS];
};

static bool is_staged(const struct staged_call *call, int i)
{
    return call->access[i] != UNUSED && call->views[i].memory == MATEXA_HOST;
}

bool staged_has_host_data(const struct staged_call *call)
{
    for (int i = 0; i < MOST_OPERANDS; i++)
        if (is_staged(call, i))
            return true;
    return false;
}

/* Whether each chunk has a part of its own. */
static bool is_divided(const struct staged_call *call, int i)
{
    return !(call->access[i] & WHOLE) && call->views[i].batch_stride;
}

static matexa_view chunk_of(const struct plan *plan, int i, int64_t index)
{
    matexa_view view = plan->call->views[i];
    if (plan->call->access[i] & WHOLE)
        return view;
    const bool used = plan->call->access[i] != UNUSED;
    const int64_t each = used ? view.batch / plan->batch : 1;
    const int64_t first = index * plan->chunk;
    if (used)
        view.data =
            (char *)view.data + first * each * view.batch_stride * (int64_t)type_bytes(view.type);
    view.batch = each * least(plan->chunk, plan->batch - first);
    return view;
}

static void device_views(const struct plan *plan, int64_t index, matexa_view *views)
{
    for (int i = 0; i < MOST_OPERANDS; i++) {
        views[i] = chunk_of(plan, i, index);
        if (is_staged(plan->call, i))
            views[i] = image_of(&views[i], plan->images[i][index % STAGING_SLOTS]);
    }
}

/* Returns the bytes that all images take, and places them from block on unless that is null. */
static size_t place_images(struct plan *plan, char *block)
{
    size_t bytes = 0;
    for (int i = 0; i < MOST_OPERANDS; i++) {
        if (!is_staged(plan->call, i))
            continue;
        const matexa_view host = chunk_of(plan, i, 0);
        const size_t image = aligned_bytes(image_bytes(&host));
        const int slots =
            plan->chunk < plan->batch && is_divided(plan->call, i) ? STAGING_SLOTS : 1;
        for (int slot = 0; block && slot < STAGING_SLOTS; slot++)
            plan->images[i][slot] = block + bytes + (size_t)(slot % slots) * image;
        bytes += (size_t)slots * image;
    }
    return bytes;
}

static matexa_status reserve(struct cuda_state *state, struct plan *plan)
{
    const struct staged_call *call = plan->call;
    void *block = nullptr;
    matexa_status status =
        workspace_reserve_own(&state->resources->staging, place_images(plan, nullptr), &block);
    (void)place_images(plan, block);
    for (int i = 0; i < MOST_OPERANDS && status == MATEXA_OK; i++) {
        const matexa_view host = chunk_of(plan, i, 0);
        if (is_staged(call, i))
            status = transfer_prepare(state, &host);
    }
    if (status == MATEXA_OK && call->reserve && plan->chunk < plan->batch) {
        matexa_view views[MOST_OPERANDS];
        device_views(plan, 0, views);
        status = call->reserve(state, call->args, views);
    }
    return status;
}

static matexa_status make_plan(struct cuda_state *state, struct plan *plan)
{
    size_t matrix_bytes = 1;
    for (int i = 0; i < MOST_OPERANDS; i++) {
        const matexa_view *view = &plan->call->views[i];
        if (is_staged(plan->call, i) && is_divided(plan->call, i))
            matrix_bytes += (size_t)(view->rows * view->cols * (view->batch / plan->batch)) *
                            type_bytes(view->type);
    }
    const int64_t chunks = 1 + (plan->batch - 1) / (int64_t)(1 + CHUNK_BYTES / matrix_bytes);
    plan->chunk = 1 + (plan->batch - 1) / chunks;
    for (;; plan->chunk /= 2) {
        const matexa_status status = reserve(state, plan);
        if (status != MATEXA_ENOMEM || plan->chunk == 1)
            return status;
        workspace_release(&state->resources->staging);
        state->call->report.fallback = "There was no room for larger chunks of the batch.";
    }
}

static matexa_status move_chunk(struct cuda_state *state, const struct plan *plan, int64_t index,
                                enum direction direction, cudaStream_t stream)
{
    const unsigned wanted = direction == UPLOAD ? READ : WRITTEN;
    matexa_status status = MATEXA_OK;
    for (int i = 0; i < MOST_OPERANDS && status == MATEXA_OK; i++) {
        const matexa_view host = chunk_of(plan, i, index);
        if (is_staged(plan->call, i) && (plan->call->access[i] & wanted) &&
            (index == 0 || is_divided(plan->call, i)))
            status =
                transfer(state, direction, &host, plan->images[i][index % STAGING_SLOTS], stream);
    }
    return status;
}

static matexa_status compute(struct cuda_state *state, const struct plan *plan, int64_t index)
{
    matexa_view views[MOST_OPERANDS];
    device_views(plan, index, views);
    state->resources->progress_start = (double)(index * plan->chunk) / (double)plan->batch;
    state->resources->progress_span = (double)views[0].batch / (double)plan->batch;
    return plan->call->run(state, plan->call->args, views, index * plan->chunk);
}

static matexa_status mark(struct cuda_state *state, cudaEvent_t event, cudaStream_t stream)
{
    return cuda_check(state, cudaEventRecord(event, stream), "ordering transfers");
}

static matexa_status follow(struct cuda_state *state, cudaStream_t stream, cudaEvent_t event)
{
    return cuda_check(state, cudaStreamWaitEvent(stream, event, 0), "ordering transfers");
}

/* A slot is free again once its last chunk has been downloaded. */
static matexa_status start_chunk(struct cuda_state *state, const struct plan *plan, int64_t index)
{
    const struct cuda_resources *own = state->resources;
    const int slot = (int)(index % STAGING_SLOTS);
    matexa_status status = follow(state, own->upload_stream, own->downloaded[slot]);
    if (status == MATEXA_OK)
        status = move_chunk(state, plan, index, UPLOAD, own->upload_stream);
    if (status == MATEXA_OK)
        status = mark(state, own->uploaded, own->upload_stream);
    if (status == MATEXA_OK)
        status = follow(state, state->stream, own->uploaded);
    if (status == MATEXA_OK)
        status = compute(state, plan, index);
    return status == MATEXA_OK ? mark(state, own->computed[slot], state->stream) : status;
}

static matexa_status finish_chunk(struct cuda_state *state, const struct plan *plan, int64_t index)
{
    const struct cuda_resources *own = state->resources;
    const int slot = (int)(index % STAGING_SLOTS);
    matexa_status status = follow(state, own->download_stream, own->computed[slot]);
    if (status == MATEXA_OK)
        status = move_chunk(state, plan, index, DOWNLOAD, own->download_stream);
    return status == MATEXA_OK ? mark(state, own->downloaded[slot], own->download_stream) : status;
}

static matexa_status run_pipeline(struct cuda_state *state, const struct plan *plan)
{
    const struct cuda_resources *own = state->resources;
    const int64_t chunks = 1 + (plan->batch - 1) / plan->chunk;
    matexa_status status = MATEXA_OK;
    bool wrote = false;
    for (int64_t index = 0; index <= chunks && status == MATEXA_OK; index++) {
        if (index < chunks)
            status = start_chunk(state, plan, index);
        /* MATEXA_ENOMEM would promise that the inputs are whole. */
        if (status == MATEXA_ENOMEM && wrote)
            status = MATEXA_EDEVICE;
        wrote = true;
        if (status == MATEXA_OK && index > 0)
            status = finish_chunk(state, plan, index - 1);
        if (status == MATEXA_OK && index < chunks)
            status = cuda_progress(state, 1);
    }
    /* Even after a failure, no copy may touch the caller's memory later. */
    const cudaError_t up = cudaStreamSynchronize(own->upload_stream);
    const cudaError_t down = cudaStreamSynchronize(own->download_stream);
    return status == MATEXA_OK ? cuda_check(state, up ? up : down, "running the call's work")
                               : status;
}

/* Returns the one staged operand if that is an output with a number for each matrix, or else -1. */
static int lone_answer(const struct staged_call *call)
{
    int answer = -1;
    for (int i = 0; i < MOST_OPERANDS; i++) {
        if (!is_staged(call, i))
            continue;
        const matexa_view *view = &call->views[i];
        if (answer >= 0 || (call->access[i] & READ) || view->rows * view->cols > 1 ||
            (view->batch > 1 && view->batch_stride != 1))
            return -1;
        answer = i;
    }
    return answer;
}

static matexa_status enqueue_into(struct cuda_state *state, const struct staged_call *call,
                                  int answer, void *image)
{
    matexa_view views[MOST_OPERANDS];
    memcpy(views, call->views, sizeof views);
    views[answer] = image_of(&views[answer], image);
    return call->run(state, call->args, views, 0);
}

/* Kernels write a few numbers across the bus sooner than a copy could start. */
static matexa_status run_with_mapped_answer(struct cuda_state *state,
                                            const struct staged_call *call, int answer)
{
    const matexa_view *host = &call->views[answer];
    matexa_status status = transfer_prepare(state, host);
    void *mapped = state->resources->lanes.data;
    if (status == MATEXA_OK)
        status = enqueue_into(state, call, answer, mapped);
    if (status == MATEXA_OK)
        status = cuda_wait(state);
    if (status == MATEXA_OK)
        memcpy(host->data, mapped, image_bytes(host));
    return status;
}

static matexa_status run_with_verdicts(struct cuda_state *state, const struct staged_call *call,
                                       int answer)
{
    const matexa_view *host = &call->views[answer];
    void *image = nullptr;
    matexa_status status =
        workspace_reserve_own(&state->resources->staging, image_bytes(host), &image);
    if (status == MATEXA_OK)
        status = transfer_prepare(state, host);
    if (status == MATEXA_OK)
        status = enqueue_into(state, call, answer, image);
    if (status != MATEXA_OK)
        return status;
    /* Zeros are likely, and writing them now takes none of the device's time. */
    memset(host->data, 0, image_bytes(host));
    status = cuda_wait(state);
    if (status != MATEXA_OK || state->summary.host->failure == SUMMARY_NO_FAILURE)
        return status;
    return transfer(state, DOWNLOAD, host, image, state->stream);
}

matexa_status staged_run(struct cuda_state *state, const struct staged_call *call)
{
    if (!staged_has_host_data(call))
        return call->run(state, call->args, call->views, 0);
    const int answer = lone_answer(call);
    const size_t answer_bytes = answer < 0 ? SIZE_MAX : image_bytes(&call->views[answer]);
    if (answer_bytes <= CHUNK_BYTES && (call->access[answer] & VERDICTS))
        return run_with_verdicts(state, call, answer);
    if (answer_bytes <= MAPPED_BYTES)
        return run_with_mapped_answer(state, call, answer);

    /* Earlier work in the stream may still be producing the host data. */
    matexa_status status = cuda_wait(state);
    struct plan plan = {.call = call, .batch = call->views[0].batch};
    if (status == MATEXA_OK)
        status = make_plan(state, &plan);
    if (status != MATEXA_OK)
        return status;
    if (plan.chunk < plan.batch)
        return run_pipeline(state, &plan);

    status = move_chunk(state, &plan, 0, UPLOAD, state->stream);
    if (status == MATEXA_OK)
        status = compute(state, &plan, 0);
    return status == MATEXA_OK ? move_chunk(state, &plan, 0, DOWNLOAD, state->stream) : status;
}
