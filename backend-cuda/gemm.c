/* The choice of route for a product of device views. */
#include "backend-cuda/kernels.h"
#include "backend-cuda/operations.h"
#include "backend-cuda/product.h"
#include "backend-cuda/resources.h"
#include "backend-cuda/three_products.h"

static bool as_operand(const matexa_view *view, struct cuda_operand *operand)
{
    const int64_t stride = view->batch > 1 ? view->batch_stride : 0;
    if (stride < 0 || (uintptr_t)view->data % type_bytes(view->type))
        return false;
    for (int transposed = view->conjugate != 0; transposed <= 1; transposed++) {
        const matexa_view stored = transposed ? view_transposed(*view) : *view;
        const int64_t ld = stored.cols == 1 ? stored.rows : stored.col_stride;
        if ((stored.rows == 1 || stored.row_stride == 1) && ld >= stored.rows && ld <= INT32_MAX) {
            const enum cuda_op op = view->conjugate ? CUDA_ADJOINT
                                    : transposed    ? CUDA_TRANSPOSE
                                                    : CUDA_PLAIN;
            *operand = (struct cuda_operand){view->data, ld, stride, op};
            return true;
        }
    }
    return false;
}

static bool fits_blas(const matexa_view *view, bool is_result, struct cuda_operand *operand)
{
    return as_operand(view, operand) && (!is_result || operand->op == CUDA_PLAIN);
}

static matexa_view packed_like(const matexa_view *view, void *data)
{
    const bool broadcast = view->batch_stride == 0;
    return (matexa_view){.data = data,
                         .type = view->type,
                         .memory = MATEXA_DEVICE,
                         .rows = view->rows,
                         .cols = view->cols,
                         .batch = broadcast ? 1 : view->batch,
                         .row_stride = 1,
                         .col_stride = view->rows,
                         .batch_stride = broadcast ? 0 : view->rows * view->cols};
}

static size_t packed_bytes(const matexa_view *view)
{
    const matexa_view packed = packed_like(view, nullptr);
    return aligned_bytes((size_t)(packed.rows * packed.cols * packed.batch) *
                         type_bytes(packed.type));
}

static matexa_status copy_matrices(struct cuda_state *state, matexa_view from, matexa_view to)
{
    from.batch = to.batch = least(from.batch, to.batch);
    const struct copy_args args = {from, to};
    return cuda_check(state, launch_copy(&args, state->stream), "packing an operand");
}

static struct cuda_product shape_of(const struct gemm_args *args)
{
    return (struct cuda_product){.type = args->c.type,
                                 .m = args->c.rows,
                                 .n = args->c.cols,
                                 .k = args->a.cols,
                                 .batch = args->c.batch,
                                 .alpha = args->alpha,
                                 .beta = args->beta};
}

/* Views that cuBLAS cannot take are packed into workspace. */
static matexa_status ordinary_gemm(struct cuda_state *state, const struct gemm_args *args)
{
    enum {
        RESULT = 2
    };
    struct cuda_product product = shape_of(args);
    const matexa_view *views[] = {&args->a, &args->b, &args->c};
    struct cuda_operand *operands[] = {&product.a, &product.b, &product.c};
    size_t bytes[RESULT + 1];
    size_t total = 0;
    for (int i = 0; i <= RESULT; i++) {
        bytes[i] = fits_blas(views[i], i == RESULT, operands[i]) ? 0 : packed_bytes(views[i]);
        total += bytes[i];
    }
    char *space = total ? cuda_spare_workspace(state, total) : nullptr;
    if (total && !space) {
        state->call->report.route = "strided kernel";
        state->call->report.fallback = "There was no workspace to pack the operands for cuBLAS.";
        return cuda_check(state, launch_tiled_gemm(args, nullptr, state->stream),
                          "starting a product");
    }

    state->call->report.route = "cuBLAS";
    matexa_status status = MATEXA_OK;
    matexa_view packed = {};
    for (int i = 0; i <= RESULT && status == MATEXA_OK; i++) {
        if (!bytes[i])
            continue;
        packed = packed_like(views[i], space);
        space += bytes[i];
        *operands[i] =
            (struct cuda_operand){packed.data, packed.rows, packed.batch_stride, CUDA_PLAIN};
        if (i != RESULT || !scalar_is(args->beta, 0))
            status = copy_matrices(state, *views[i], packed);
    }
    if (status == MATEXA_OK)
        status = cuda_product(state, &product);
    return status == MATEXA_OK && bytes[RESULT] ? copy_matrices(state, packed, args->c) : status;
}

/* The transposed problem serves a row-major result. */
static struct gemm_args with_column_major_result(const struct gemm_args *args)
{
    if (runs_down_columns(&args->c))
        return *args;
    return (struct gemm_args){args->alpha, args->beta, view_transposed(args->b),
                              view_transposed(args->a), view_transposed(args->c)};
}

static void *faster_route_space(struct cuda_state *state, size_t bytes)
{
    void *space = bytes ? cuda_spare_workspace(state, bytes) : nullptr;
    if (bytes && !space)
        state->call->report.fallback = "There was no workspace for the faster product.";
    return space;
}

matexa_status cuda_gemm_on_device(struct cuda_state *state, const struct gemm_args *given)
{
    const struct gemm_args args = with_column_major_result(given);
    matexa_report *report = &state->call->report;
    if (tiny_gemm_covers(&args)) {
        report->route = "tiny kernel";
        return cuda_check(state, launch_tiny_gemm(&args, state->stream), "starting a product");
    }
    if (dot_covers(&args)) {
        report->route = "reduction kernel";
        return cuda_check(state, launch_dot(&args, state->resources->norm_scratch, state->stream),
                          "starting a product");
    }

    const struct cuda_product shape = shape_of(&args);
    void *space = faster_route_space(state, cuda_fast_product_bytes(state, &shape));
    if (space) {
        report->route = "split half precision";
        return cuda_check(state, launch_split_gemm(state, &args, CUDA_FULL, space),
                          "starting a product");
    }

    space = faster_route_space(state, three_products_bytes(state, &args));
    if (space) {
        bool done = false;
        const matexa_status status = three_products(state, &args, space, &done);
        report->route = "three real products";
        if (done || status != MATEXA_OK)
            return status;
        report->fallback = "The data was unsafe for three real products.";
    }
    return ordinary_gemm(state, &args);
}
