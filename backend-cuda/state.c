/* A state's life, its memory, and the frame around each call. */
#include "backend-cuda/fused/fused.h"
#include "backend-cuda/kernels.h"
#include "backend-cuda/resources.h"

#include <string.h>

void cuda_drain(struct cuda_state *state)
{
    struct cuda_resources *own = state->resources;
    if (own->has_queued)
        (void)cudaEventSynchronize(own->queued);
    own->has_queued = false;
    if (own->stream_is_open)
        (void)cudaStreamSynchronize(state->stream);
}

static void free_retired(struct cuda_state *state)
{
    struct cuda_resources *own = state->resources;
    if (own->retired_count > 0)
        cuda_drain(state);
    while (own->retired_count > 0)
        (void)cudaFree(own->retired[--own->retired_count]);
}

static void *allocate_on_device(void *user, [[maybe_unused]] matexa_memory memory, size_t bytes)
{
    struct cuda_state *state = user;
    void *block = nullptr;
    cudaError_t error = cudaMalloc(&block, bytes);
    if (error && state->resources->retired_count > 0) {
        free_retired(state);
        error = cudaMalloc(&block, bytes);
    }
    (void)cudaGetLastError();
    return error ? nullptr : block;
}

/* Freeing means waiting, which a deferred call puts off. */
static void release_on_device(void *user, [[maybe_unused]] matexa_memory memory, void *block)
{
    struct cuda_state *state = user;
    struct cuda_resources *own = state->resources;
    own->retired[own->retired_count++] = block;
    if (!state->deferred || own->retired_count == MOST_RETIRED)
        free_retired(state);
}

matexa_status cuda_workspace(struct cuda_state *state, size_t bytes, void **block)
{
    return workspace_reserve(&state->resources->workspace, bytes, block);
}

void *cuda_spare_workspace(struct cuda_state *state, size_t bytes)
{
    /* A graph would keep the address of a block that a later call may free. */
    if (state->capturing && !state->call->options.workspace)
        return nullptr;
    void *block = nullptr;
    return cuda_workspace(state, bytes, &block) == MATEXA_OK ? block : nullptr;
}

static void free_pinned(struct cuda_state *state, struct pinned_block *block)
{
    if (block->data) {
        cuda_drain(state);
        (void)cudaFreeHost(block->data);
    }
    *block = (struct pinned_block){nullptr, 0};
}

matexa_status cuda_reserve_pinned(struct cuda_state *state, struct pinned_block *block,
                                  size_t bytes)
{
    if (bytes <= block->bytes)
        return MATEXA_OK;
    free_pinned(state, block);
    void *data = nullptr;
    const cudaError_t error = cudaHostAlloc(&data, bytes, cudaHostAllocMapped);
    if (error == cudaErrorMemoryAllocation)
        return call_fail(state->call, MATEXA_ENOMEM,
                         "There is no room for %zu bytes of pinned host memory.", bytes);
    if (!error)
        *block = (struct pinned_block){data, bytes};
    return cuda_check(state, error, "allocating pinned memory");
}

matexa_status cuda_mailbox(struct cuda_state *state, size_t bytes, void **block)
{
    const matexa_status status = cuda_reserve_pinned(state, &state->resources->mailbox, bytes);
    *block = state->resources->mailbox.data;
    return status;
}

matexa_status cuda_wait(struct cuda_state *state)
{
    return cuda_check(state, cudaStreamSynchronize(state->stream), "running the call's work");
}

matexa_status cuda_progress(struct cuda_state *state, double done)
{
    const struct cuda_resources *own = state->resources;
    return call_progress(state->call, own->progress_start + done * own->progress_span);
}

/* Relaxed mode lets this thread allocate while it, or any other thread, is capturing a graph. */
cudaError_t cuda_take_device(struct cuda_state *state)
{
    struct cuda_resources *own = state->resources;
    own->callers_capture_mode = cudaStreamCaptureModeRelaxed;
    const cudaError_t error = driver_enter(&own->context, &own->callers_context);
    const cudaError_t exchange = cudaThreadExchangeStreamCaptureMode(&own->callers_capture_mode);
    return error ? error : exchange;
}

void cuda_return_device(struct cuda_state *state)
{
    struct cuda_resources *own = state->resources;
    (void)cudaThreadExchangeStreamCaptureMode(&own->callers_capture_mode);
    driver_leave(&own->context, own->callers_context);
    state->deferred = false;
    state->capturing = false;
    own->stream_is_open = false;
}

static matexa_status read_capture(struct cuda_state *state, bool has_host_data)
{
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    const cudaError_t error = cudaStreamIsCapturing(state->stream, &capture);
    if (error == cudaErrorStreamCaptureImplicit) {
        (void)cudaGetLastError();
        return call_fail(state->call, MATEXA_ECAPTURE,
                         "options.stream is the legacy default stream, which cannot be used while "
                         "a blocking stream is capturing a graph.");
    }
    state->capturing = !error && capture != cudaStreamCaptureStatusNone;
    if (state->capturing && has_host_data)
        return call_fail(state->call, MATEXA_ECAPTURE,
                         "A call on host memory has to wait, so a graph cannot capture it.");
    return cuda_check(state, error, "starting the call");
}

/* Work left on another stream still uses this state's scratch. cudaStreamPerThread is another
 * stream in each thread, and the manual does not promise it another id. */
static cudaError_t follow_queued_work(struct cuda_state *state)
{
    struct cuda_resources *own = state->resources;
    if (!own->has_queued && !state->deferred)
        return cudaSuccess;
    const cudaError_t error = cudaStreamGetId(state->stream, &own->stream_id);
    const bool is_same =
        own->stream_id == own->queued_stream_id && state->stream != cudaStreamPerThread;
    return error || !own->has_queued || is_same
               ? error
               : cudaStreamWaitEvent(state->stream, own->queued, 0);
}

matexa_status cuda_enter(struct cuda_state *state, bool has_host_data)
{
    struct cuda_resources *own = state->resources;
    const matexa_options *options = &state->call->options;
    state->stream = options->use_stream ? options->stream : own->own_stream;
    state->deferred = (options->use_stream || state->call->awaits_stream) && !has_host_data;
    own->progress_start = 0;
    own->progress_span = 1;

    matexa_status status = cuda_check(state, cuda_take_device(state), "starting the call");
    if (status == MATEXA_OK && options->use_stream)
        status = read_capture(state, has_host_data);
    if (status != MATEXA_OK || state->capturing)
        return status;
    status = cuda_check(state, follow_queued_work(state), "starting the call");
    own->stream_is_open = status == MATEXA_OK;
    return status;
}

matexa_status cuda_leave(struct cuda_state *state, matexa_status status)
{
    struct cuda_resources *own = state->resources;
    if (own->stream_is_open) {
        const cudaError_t error = state->deferred ? cudaEventRecord(own->queued, state->stream)
                                                  : cudaStreamSynchronize(state->stream);
        own->has_queued = state->deferred;
        own->queued_stream_id = own->stream_id;
        if (status == MATEXA_OK)
            status = cuda_check(state, error, "running the call's work");
    }
    cuda_return_device(state);
    return status;
}

matexa_status cuda_synchronize(void *opaque)
{
    struct cuda_state *state = opaque;
    matexa_status status = cuda_enter(state, true);
    if (state->capturing)
        status =
            call_fail(state->call, status, "The stream is capturing, so it cannot be awaited.");
    if (status == MATEXA_OK)
        free_retired(state);
    status = cuda_leave(state, status);
    if (status != MATEXA_OK)
        return status;
    state->resources->deferred_calls = 0;
    return summary_conclude(state, TALLY_DEFERRED, status);
}

static void release_memory(struct cuda_state *state)
{
    struct cuda_resources *own = state->resources;
    cuda_drain(state);
    workspace_release(&own->workspace);
    workspace_release(&own->staging);
    free_retired(state);
    /* The mailbox and the times are small, and slow to allocate, so they stay. */
    free_pinned(state, &own->lanes);
}

void cuda_release_workspace(void *opaque)
{
    struct cuda_state *state = opaque;
    (void)cuda_take_device(state);
    release_memory(state);
    cuda_return_device(state);
}

enum {
    STREAMS = 3,
    EVENTS = 2 + 2 * STAGING_SLOTS + MOST_LANES
};

struct handles {
    cudaStream_t *streams[STREAMS];
    cudaEvent_t *events[EVENTS];
};

static struct handles list_handles(struct cuda_resources *own)
{
    struct handles all = {{&own->own_stream, &own->upload_stream, &own->download_stream},
                          {&own->queued, &own->uploaded}};
    int count = 2;
    for (int i = 0; i < STAGING_SLOTS; i++) {
        all.events[count++] = &own->computed[i];
        all.events[count++] = &own->downloaded[i];
    }
    for (int i = 0; i < MOST_LANES; i++)
        all.events[count++] = &own->lane_free[i];
    return all;
}

static cudaError_t create_handles(struct cuda_resources *own)
{
    const struct handles all = list_handles(own);
    cudaError_t error = cudaSuccess;
    /* A blocking stream follows the caller's earlier work in the legacy default stream. */
    for (int i = 0; i < STREAMS && !error; i++)
        error = cudaStreamCreateWithFlags(all.streams[i], all.streams[i] == &own->own_stream
                                                              ? cudaStreamDefault
                                                              : cudaStreamNonBlocking);
    for (int i = 0; i < EVENTS && !error; i++)
        error = cudaEventCreateWithFlags(all.events[i], cudaEventDisableTiming);
    return error;
}

static cudaError_t create_fixed_memory(struct cuda_state *state)
{
    struct cuda_resources *own = state->resources;
    const size_t fused_bytes = aligned_bytes(cuda_fused_scratch_bytes(state));
    const size_t tally_bytes = TALLY_KINDS * sizeof(struct cuda_tally);
    const size_t bytes =
        fused_bytes + NORM_SCRATCH_BYTES + NEAR_TIMES_BYTES + TALLY_KINDS * sizeof *own->filters;
    cudaError_t error = cudaMalloc(&own->fixed, bytes);
    if (!error)
        error = cudaHostAlloc((void **)&own->tallies, tally_bytes, cudaHostAllocMapped);
    if (error)
        return error;
    memset(own->tallies, 0, tally_bytes);
    state->fused_scratch = own->fixed;
    own->norm_scratch = (char *)own->fixed + fused_bytes;
    own->near_times = (char *)own->norm_scratch + NORM_SCRATCH_BYTES;
    own->filters = (struct cuda_filter *)((char *)own->near_times + NEAR_TIMES_BYTES);
    error = cudaMemsetAsync(own->fixed, 0, bytes, state->stream);
    for (int kind = 0; kind < TALLY_KINDS && !error; kind++)
        error = summary_clear(state, kind);
    return error;
}

/* Only a launch shows whether the device can run the module's kernels. */
static cudaError_t probe(struct cuda_state *state)
{
    struct cuda_resources *own = state->resources;
    unsigned char *answer = own->tallies[TALLY_IMMEDIATE].seen[0];
    cudaError_t error = launch_probe(answer, state->stream);
    if (!error)
        error = cudaStreamSynchronize(state->stream);
    own->has_wgmma = *answer && state->device.arch == 90;
    *answer = 0;
    return error;
}

static cudaError_t start(struct cuda_state *state)
{
    size_t free_bytes = 0;
    cudaError_t error = cuda_take_device(state);
    if (!error)
        error = cudaMemGetInfo(&free_bytes, &state->device.memory_bytes);
    if (!error)
        error = create_handles(state->resources);
    /* Not the blocking stream, which could wait for the caller's unrelated work. */
    state->stream = state->resources->upload_stream;
    if (!error)
        error = create_fixed_memory(state);
    if (!error)
        error = probe(state);
    if (error && state->stream)
        (void)cudaStreamSynchronize(state->stream); /* Its memory is about to be freed. */
    cuda_return_device(state);
    return error;
}

static matexa_status refuse_device(struct call *call, cudaError_t error, int device)
{
    if (error == cudaErrorMemoryAllocation)
        return call_fail(call, MATEXA_ENOMEM, "CUDA device %d is too full to start on.", device);
    return cuda_unavailable(call, error, device);
}

matexa_status cuda_open(struct call *call, int device, void **result)
{
    struct cuda_device facts = {};
    struct primary_context context = {};
    cudaError_t error = cuda_read_device(device, &facts);
    if (!error)
        error = driver_open(device, &context);
    if (error)
        return refuse_device(call, error, device);

    struct cuda_state *state = calloc(1, sizeof *state);
    struct cuda_resources *own = calloc(1, sizeof *own);
    if (!state || !own) {
        free(state);
        free(own);
        return call_fail(call, MATEXA_ENOMEM, "There is no room for the CUDA backend's state.");
    }
    *state = (struct cuda_state){.call = call, .device = facts, .resources = own};
    const matexa_allocator allocator = {allocate_on_device, release_on_device, state};
    own->workspace = workspace_create(call, MATEXA_DEVICE, allocator);
    own->staging = own->workspace;
    own->context = context;

    error = start(state);
    if (error) {
        cuda_close(state);
        return refuse_device(call, error, device);
    }
    *result = state;
    return MATEXA_OK;
}

bool cuda_was_reset(const void *opaque)
{
    const struct cuda_state *state = opaque;
    return driver_was_reset(&state->resources->context);
}

static void destroy_resources(struct cuda_state *state)
{
    struct cuda_resources *own = state->resources;
    /* If CUDA has shut down, it has taken everything with it. */
    if (cuda_take_device(state) == cudaSuccess) {
        release_memory(state);
        free_pinned(state, &own->mailbox);
        free_pinned(state, &own->times);
        cuda_close_blas(state);
        (void)cudaFree(own->fixed);
        (void)cudaFreeHost(own->tallies);
        const struct handles all = list_handles(own);
        for (int i = 0; i < EVENTS; i++)
            if (*all.events[i])
                (void)cudaEventDestroy(*all.events[i]);
        for (int i = 0; i < STREAMS; i++)
            if (*all.streams[i])
                (void)cudaStreamDestroy(*all.streams[i]);
    }
    cuda_return_device(state);
    (void)cudaGetLastError();
}

void cuda_close(void *opaque)
{
    struct cuda_state *state = opaque;
    struct cuda_resources *own = state->resources;
    if (cuda_was_reset(state)) {
        workspace_forget(&own->workspace);
        workspace_forget(&own->staging);
    } else {
        destroy_resources(state);
    }
    free(own);
    free(state);
}
