#include "backend-cuda/three_products.h"

#include "backend-cuda/product.h"
#include "backend-cuda/views.h"

/* Measured on an H100: below this, the passes over the planes cost what the fourth product does. */
enum {
    LEAST_SIDE = 2304,
    MOST_SIDE = 1 << 20,
    TRIAL_LINES = 32
};

/* Planes keep the order of their view's memory. */
static struct planes planes_of(const matexa_view *lines)
{
    const bool transposed = !runs_down_columns(lines);
    const size_t column_bytes = (size_t)(transposed ? lines->cols : lines->rows) * sizeof(double);
    const int64_t ld = (int64_t)(aligned_bytes(column_bytes) / sizeof(double));
    return (struct planes){nullptr, ld, ld * (transposed ? lines->rows : lines->cols), transposed};
}

static size_t planes_bytes(const matexa_view *lines)
{
    return 3 * (size_t)planes_of(lines).stride * sizeof(double);
}

size_t three_products_bytes(const struct cuda_state *state, const struct gemm_args *args)
{
    const matexa_view b = view_transposed(args->b);
    const int64_t sides[] = {args->c.rows, args->c.cols, args->a.cols};
    /* The host reads the test's verdict, so the call must be one that waits. */
    if (args->c.type != MATEXA_Z || args->c.batch > 1 || state->device.arch != 90 ||
        (state->deferred && !state->call->awaits_stream) || state->call->options.ordinary_products)
        return 0;
    for (int i = 0; i < 3; i++)
        if (sides[i] < LEAST_SIDE || sides[i] > MOST_SIDE)
            return 0;
    /* The moments borrow the place of the products, which is larger. */
    return planes_bytes(&args->a) + planes_bytes(&b) + planes_bytes(&args->c);
}

/* Makes the planes of up to count lines of each operand, and waits for their test. */
static matexa_status make_planes(struct cuda_state *state, const matexa_view lines[2],
                                 const struct planes planes[2], struct line_moments *moments,
                                 int64_t count, bool *safe)
{
    void *mailbox = nullptr;
    matexa_status status = cuda_mailbox(state, sizeof(int), &mailbox);
    if (status != MATEXA_OK)
        return status;
    int *unsafe = mailbox;
    *unsafe = 0;
    cudaError_t error = cudaSuccess;
    for (int i = 0; i < 2 && !error; i++) {
        matexa_view some = lines[i];
        some.rows = least(some.rows, count);
        error = launch_make_planes(&some, &planes[i], moments, unsafe, state->stream);
    }
    status = error ? cuda_check(state, error, "splitting complex operands") : cuda_wait(state);
    *safe = status == MATEXA_OK && !*unsafe;
    return status;
}

matexa_status three_products(struct cuda_state *state, const struct gemm_args *args, void *scratch,
                             bool *safe)
{
    const matexa_view lines[] = {args->a, view_transposed(args->b)};
    struct planes a = planes_of(&lines[0]);
    struct planes b = planes_of(&lines[1]);
    struct planes c = planes_of(&args->c);
    a.data = scratch;
    b.data = a.data + 3 * a.stride;
    c.data = b.data + 3 * b.stride;

    /* Most data that fails does so in its first lines, which saves the whole pass. */
    const struct planes operands[] = {a, b};
    struct line_moments *moments = (struct line_moments *)c.data;
    matexa_status status = make_planes(state, lines, operands, moments, TRIAL_LINES, safe);
    if (status == MATEXA_OK && *safe)
        status = make_planes(state, lines, operands, moments, MOST_SIDE, safe);
    if (status != MATEXA_OK || !*safe)
        return status;

    const struct cuda_product product = {
        .type = MATEXA_D,
        .m = args->c.rows,
        .n = args->c.cols,
        .k = args->a.cols,
        .batch = 3,
        .alpha = {1, 0},
        .a = {a.data, a.ld, a.stride, a.transposed ? CUDA_TRANSPOSE : CUDA_PLAIN},
        .b = {b.data, b.ld, b.stride, b.transposed ? CUDA_PLAIN : CUDA_TRANSPOSE},
        .c = {c.data, c.ld, c.stride, CUDA_PLAIN}};
    status = cuda_product(state, &product);
    if (status != MATEXA_OK)
        return status;
    return cuda_check(state, launch_join_planes(args, &c, state->stream), "joining real products");
}
