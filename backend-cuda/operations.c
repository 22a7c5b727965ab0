/* Each operation names its operands for staging, and says what to do with their device views. */
#include "backend-cuda/operations.h"

#include "backend-cuda/kernels.h"
#include "backend-cuda/resources.h"
#include "backend-cuda/staging.h"
#include "backend-cuda/transfer.h"

static matexa_status run_call(struct cuda_state *state, const struct staged_call *call)
{
    const matexa_status status = cuda_enter(state, staged_has_host_data(call));
    return cuda_leave(state, status == MATEXA_OK ? staged_run(state, call) : status);
}

static unsigned read_unless_zero(matexa_scalar factor)
{
    return scalar_is(factor, 0) ? UNUSED : READ;
}

/* Presents one large matrix of an elementwise call as a batch of its columns or rows, which
 * staging can then take in chunks. */
static void split_into_lines(struct staged_call *call)
{
    bool down = true;
    bool across = true;
    for (int i = 0; i < MOST_OPERANDS; i++) {
        const matexa_view *view = &call->views[i];
        if (call->access[i] != UNUSED) {
            down = down && runs_down_columns(view);
            across = across && !runs_down_columns(view);
        }
    }
    if (call->views[0].batch > 1 || !(down || across) || !staged_has_host_data(call))
        return;
    for (int i = 0; i < MOST_OPERANDS; i++) {
        matexa_view lines = down ? call->views[i] : view_transposed(call->views[i]);
        lines.batch = lines.cols;
        lines.batch_stride = lines.col_stride;
        lines.cols = 1;
        call->views[i] = lines;
    }
}

static matexa_status run_gemm(struct cuda_state *state, const void *opaque,
                              const matexa_view *views, [[maybe_unused]] int64_t first)
{
    const struct gemm_args *args = opaque;
    const struct gemm_args chunk = {args->alpha, args->beta, views[1], views[2], views[0]};
    return cuda_gemm_on_device(state, &chunk);
}

matexa_status cuda_gemm(void *state, const struct gemm_args *args)
{
    const struct staged_call call = {.views = {args->c, args->a, args->b},
                                     .access = {WRITTEN | read_unless_zero(args->beta), READ, READ},
                                     .run = run_gemm,
                                     .args = args};
    return run_call(state, &call);
}

static matexa_status run_add(struct cuda_state *state, const void *opaque, const matexa_view *views,
                             [[maybe_unused]] int64_t first)
{
    const struct add_args *args = opaque;
    const struct add_args chunk = {args->alpha, args->beta, views[1], views[2], views[0]};
    state->call->report.route = "elementwise kernel";
    return cuda_check(state, launch_add(&chunk, state->stream), "starting a sum");
}

matexa_status cuda_add(void *state, const struct add_args *args)
{
    struct staged_call call = {
        .views = {args->c, args->a, args->b},
        .access = {WRITTEN, read_unless_zero(args->alpha), read_unless_zero(args->beta)},
        .run = run_add,
        .args = args};
    split_into_lines(&call);
    return run_call(state, &call);
}

static matexa_status run_copy(struct cuda_state *state, [[maybe_unused]] const void *opaque,
                              const matexa_view *views, [[maybe_unused]] int64_t first)
{
    const struct copy_args chunk = {views[1], views[0]};
    state->call->report.route = "elementwise kernel";
    return cuda_check(state, launch_copy(&chunk, state->stream), "starting a copy");
}

static bool is_image_of(const matexa_view *device, const matexa_view *host)
{
    const matexa_view image = image_of(host, device->data);
    return device->memory == MATEXA_DEVICE && host->memory == MATEXA_HOST &&
           device->type == host->type && !device->conjugate && !host->conjugate &&
           (image.rows == 1 || device->row_stride == image.row_stride) &&
           (image.cols == 1 || device->col_stride == image.col_stride) &&
           (image.batch == 1 || device->batch_stride == image.batch_stride);
}

static matexa_status copy_image(struct cuda_state *state, enum direction direction,
                                const matexa_view *host, void *image)
{
    state->call->report.route = "transfer";
    matexa_status status = cuda_enter(state, true);
    /* Earlier work in the stream may still be producing the host data. */
    if (status == MATEXA_OK && direction == UPLOAD)
        status = cuda_wait(state);
    if (status == MATEXA_OK)
        status = transfer_prepare(state, host);
    if (status == MATEXA_OK)
        status = transfer(state, direction, host, image, state->stream);
    return cuda_leave(state, status);
}

matexa_status cuda_copy(void *state, const struct copy_args *args)
{
    if (is_image_of(&args->to, &args->from))
        return copy_image(state, UPLOAD, &args->from, args->to.data);
    if (is_image_of(&args->from, &args->to))
        return copy_image(state, DOWNLOAD, &args->to, args->from.data);
    struct staged_call call = {
        .views = {args->to, args->from}, .access = {WRITTEN, READ}, .run = run_copy};
    split_into_lines(&call);
    return run_call(state, &call);
}

static matexa_status run_norm(struct cuda_state *state, const void *opaque,
                              const matexa_view *views, [[maybe_unused]] int64_t first)
{
    const struct norm_args *args = opaque;
    const struct norm_args chunk = {args->kind, views[0], views[1].data, MATEXA_DEVICE};
    state->call->report.route = "reduction kernel";
    return cuda_check(state, launch_norm(&chunk, state->resources->norm_scratch, state->stream),
                      "starting a norm");
}

matexa_status cuda_norm(void *state, const struct norm_args *args)
{
    const struct staged_call call = {
        .views = {args->a,
                  one_per_matrix(MATEXA_D, args->norms, args->norms_memory, args->a.batch)},
        .access = {READ, WRITTEN},
        .run = run_norm,
        .args = args};
    return run_call(state, &call);
}

static matexa_status run_map(struct cuda_state *state, const void *args, const matexa_view *views,
                             int64_t first)
{
    struct map_args chunk = *(const struct map_args *)args;
    chunk.c = views[0];
    chunk.a = views[1];
    chunk.b = views[2];
    chunk.first_index += first * chunk.index.batch_stride;
    state->call->report.route = "elementwise kernel";
    return cuda_check(state, launch_map(&chunk, state->stream),
                      "starting an elementwise operation");
}

matexa_status cuda_map(void *state, const struct map_args *args)
{
    const struct staged_call call = {
        .views = {args->c, args->a, args->b},
        .access = {WRITTEN, args->a.data ? READ : UNUSED, args->b.data ? READ : UNUSED},
        .run = run_map,
        .args = args};
    return run_call(state, &call);
}
