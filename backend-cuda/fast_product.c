/* Where single precision goes to the tensor cores. */
#include "backend-cuda/kernels.h"
#include "backend-cuda/product.h"
#include "backend-cuda/resources.h"

/* Measured on an H100. Sides count real numbers, so a complex m or k counts twice. */
enum {
    LEAST_SIDE = 512,
    LEAST_DEPTH = 512,
    LEAST_ELEMENTS = 3 << 18, /* Of the results. Fewer tiles leave most of the device idle. */
    /* On deeper products cuBLAS splits the sums, which makes it both faster and more accurate. */
    MOST_DEPTH_PER_SIDE = 8,
    MOST_SIDE = 1 << 20
};

size_t cuda_fast_product_bytes(const struct cuda_state *state, const struct cuda_product *product)
{
    if (!type_is_single(product->type) || !state->resources->has_wgmma ||
        state->call->options.ordinary_products)
        return 0;
    const int64_t parts = type_is_complex(product->type) ? 2 : 1;
    const int64_t m = parts * product->m;
    const int64_t k = parts * product->k;
    const int64_t n = product->n;
    if (least(m, n) < LEAST_SIDE || k < LEAST_DEPTH || k > MOST_DEPTH_PER_SIDE * least(m, n) ||
        m > MOST_SIDE || n > MOST_SIDE || product->batch > UINT16_MAX ||
        m * n * product->batch < LEAST_ELEMENTS)
        return 0;
    return split_gemm_bytes(state, m, n, k, product->batch);
}

static matexa_view view_of(const struct cuda_product *product, const struct cuda_operand *operand,
                           int64_t rows, int64_t cols)
{
    const bool plain = operand->op == CUDA_PLAIN;
    return (matexa_view){.data = operand->data,
                         .type = product->type,
                         .memory = MATEXA_DEVICE,
                         .rows = rows,
                         .cols = cols,
                         .batch = product->batch,
                         .row_stride = plain ? 1 : operand->ld,
                         .col_stride = plain ? operand->ld : 1,
                         .batch_stride = operand->stride,
                         .conjugate =
                             operand->op == CUDA_ADJOINT && type_is_complex(product->type)};
}

matexa_status cuda_fast_product(struct cuda_state *state, const struct cuda_product *p,
                                void *scratch)
{
    const struct gemm_args args = {p->alpha, p->beta, view_of(p, &p->a, p->m, p->k),
                                   view_of(p, &p->b, p->k, p->n), view_of(p, &p->c, p->m, p->n)};
    return cuda_check(state, launch_split_gemm(state, &args, p->shape, scratch),
                      "starting a product");
}
