/* Pinned memory goes to the copy engine as it is. Pageable or scattered data goes through lanes:
 * each is a host thread with a pinned buffer, which alternately fills it and has it sent. The
 * driver's own path for pageable memory uses one thread, and reaches a fifth of the bus's rate. */
#include "backend-cuda/transfer.h"

#include "backend-cuda/resources.h"
#include "core/pool.h"

#include <stdatomic.h>
#include <string.h>

enum {
    LANE_BYTES = 1 << 21,        /* Larger buffers gained nothing on an H100. */
    LEAST_PIECE_BYTES = 1 << 18, /* Pays for the calls into CUDA. */
    LEAST_PITCHED_BYTES = 512    /* The copy engine is slow on shorter runs. */
};

/* A view as runs of adjacent bytes, in the order of its image. */
struct runs {
    char *start;
    int64_t bytes; /* Of one run. */
    int64_t count[3], step[3];
};

struct job {
    struct cuda_state *state;
    enum direction direction;
    struct runs runs;
    char *image;
    cudaStream_t stream;
    atomic_int error;
};

static int64_t distinct_matrices(const matexa_view *view)
{
    return view->batch_stride ? view->batch : 1;
}

matexa_view image_of(const matexa_view *host, void *data)
{
    const bool down = runs_down_columns(host);
    matexa_view image = *host;
    image.data = data;
    image.memory = MATEXA_DEVICE;
    image.row_stride = down ? 1 : host->cols;
    image.col_stride = down ? host->rows : 1;
    image.batch_stride = host->batch_stride ? host->rows * host->cols : 0;
    return image;
}

size_t image_bytes(const matexa_view *host)
{
    return (size_t)(host->rows * host->cols * distinct_matrices(host)) * type_bytes(host->type);
}

static struct runs runs_of(const matexa_view *view)
{
    const matexa_view x = runs_down_columns(view) ? *view : view_transposed(*view);
    const int64_t element = (int64_t)type_bytes(x.type);
    const int64_t extents[] = {x.rows, x.cols, distinct_matrices(&x)};
    const int64_t strides[] = {x.row_stride, x.col_stride, x.batch_stride};
    struct runs runs = {x.data, element, {1, 1, 1}, {0, 0, 0}};
    int used = 0;
    for (int i = 0; i < 3; i++) {
        if (extents[i] == 1)
            continue;
        if (used == 0 && strides[i] * element == runs.bytes) {
            runs.bytes *= extents[i];
        } else {
            runs.count[used] = extents[i];
            runs.step[used++] = strides[i] * element;
        }
    }
    return runs;
}

/* Moves bytes [begin, end) of the image between the host's view and a buffer. */
static void move_runs(const struct job *job, char *buffer, int64_t begin, int64_t end)
{
    const struct runs *runs = &job->runs;
    const int64_t run = begin / runs->bytes;
    int64_t index[] = {run % runs->count[0], run / runs->count[0] % runs->count[1],
                       run / runs->count[0] / runs->count[1]};
    for (int64_t skipped = begin % runs->bytes; begin < end; skipped = 0) {
        const int64_t bytes = least(runs->bytes - skipped, end - begin);
        char *host = runs->start + index[0] * runs->step[0] + index[1] * runs->step[1] +
                     index[2] * runs->step[2] + skipped;
        if (job->direction == UPLOAD)
            memcpy(buffer, host, (size_t)bytes);
        else
            memcpy(host, buffer, (size_t)bytes);
        buffer += bytes;
        begin += bytes;
        for (int i = 0; i < 3 && ++index[i] == runs->count[i]; i++)
            index[i] = 0;
    }
}

static cudaError_t move_piece(const struct job *job, int64_t begin, int64_t end, int lane)
{
    const struct cuda_resources *own = job->state->resources;
    char *buffer = (char *)own->lanes.data + (size_t)lane * LANE_BYTES;
    char *image = job->image + begin;
    const bool up = job->direction == UPLOAD;
    cudaError_t error = cudaEventSynchronize(own->lane_free[lane]);
    if (error)
        return error;
    if (up)
        move_runs(job, buffer, begin, end);
    error = cudaMemcpyAsync(up ? image : buffer, up ? buffer : image, (size_t)(end - begin),
                            up ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost, job->stream);
    if (!error)
        error = cudaEventRecord(own->lane_free[lane], job->stream);
    if (!error && !up)
        error = cudaEventSynchronize(own->lane_free[lane]);
    if (!error && !up)
        move_runs(job, buffer, begin, end);
    return error;
}

static void run_lane(void *context, int64_t begin, int64_t end, int lane)
{
    struct job *job = context;
    if (atomic_load(&job->error))
        return;
    cudaError_t error = cudaSuccess;
    if (lane > 0) {
        enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
        error = cudaThreadExchangeStreamCaptureMode(&mode);
        if (!error)
            error = cudaSetDevice(job->state->device.index);
    }
    if (!error)
        error = move_piece(job, begin, end, lane);
    if (error)
        atomic_store(&job->error, (int)error);
}

static bool is_pinned(const void *pointer)
{
    struct cudaPointerAttributes attributes;
    return cudaPointerGetAttributes(&attributes, pointer) == cudaSuccess &&
           attributes.type == cudaMemoryTypeHost;
}

static bool suits_copy_engine(const struct runs *runs)
{
    const bool pitched = runs->count[1] == 1 && runs->bytes >= LEAST_PITCHED_BYTES &&
                         runs->step[0] >= runs->bytes && runs->step[0] <= INT32_MAX;
    return (runs->count[0] == 1 || pitched) && is_pinned(runs->start) &&
           is_pinned(runs->start + (runs->count[0] - 1) * runs->step[0] + runs->bytes - 1);
}

static cudaError_t copy_directly(const struct job *job)
{
    const struct runs *runs = &job->runs;
    const bool up = job->direction == UPLOAD;
    void *to = up ? job->image : runs->start;
    const void *from = up ? runs->start : job->image;
    const enum cudaMemcpyKind kind = up ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
    const size_t width = (size_t)runs->bytes;
    const size_t pitch = (size_t)runs->step[0];
    if (runs->count[0] == 1)
        return cudaMemcpyAsync(to, from, width, kind, job->stream);
    return cudaMemcpy2DAsync(to, up ? width : pitch, from, up ? pitch : width, width,
                             (size_t)runs->count[0], kind, job->stream);
}

static int lanes_for(const struct cuda_state *state, int64_t bytes)
{
    return (int)least(least(pool_threads(state->call), MOST_LANES), 1 + bytes / LEAST_PIECE_BYTES);
}

matexa_status transfer_prepare(struct cuda_state *state, const matexa_view *host)
{
    const size_t lanes = (size_t)lanes_for(state, (int64_t)image_bytes(host));
    return cuda_reserve_pinned(state, &state->resources->lanes, lanes * LANE_BYTES);
}

matexa_status transfer(struct cuda_state *state, enum direction direction, const matexa_view *host,
                       void *image, cudaStream_t stream)
{
    struct job job = {state, direction, runs_of(host), image, stream, cudaSuccess};
    /* The engine refuses a range that spans two pinned blocks. */
    if (suits_copy_engine(&job.runs) && copy_directly(&job) == cudaSuccess)
        return MATEXA_OK;

    const int64_t bytes = (int64_t)image_bytes(host);
    const int lanes = lanes_for(state, bytes);
    const int64_t piece = least(LANE_BYTES, (int64_t)aligned_bytes((size_t)(bytes / lanes) + 1));
    pool_for(lanes, bytes, piece, run_lane, &job);
    return cuda_check(state, (cudaError_t)atomic_load(&job.error),
                      direction == UPLOAD ? "copying to the device" : "copying to the host");
}
