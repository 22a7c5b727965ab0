/* The ordinary product, by cuBLAS. */
#include "backend-cuda/product.h"

#include "backend-cuda/blas.h"
#include "backend-cuda/kernels.h"
#include "backend-cuda/resources.h"

/* The pedantic types ignore the environment variables that trade accuracy for speed. */
static cublasComputeType_t compute_type(const struct cuda_state *state, matexa_type type)
{
    if (type_is_single(type))
        return CUBLAS_COMPUTE_32F_PEDANTIC;
    return state->resources->blas_emulates_double ? CUBLAS_COMPUTE_64F_PEDANTIC
                                                  : CUBLAS_COMPUTE_64F;
}

static cublasOperation_t blas_op(matexa_type type, enum cuda_op op)
{
    if (op == CUDA_PLAIN)
        return CUBLAS_OP_N;
    return op == CUDA_ADJOINT && type_is_complex(type) ? CUBLAS_OP_C : CUBLAS_OP_T;
}

union factor {
    alignas(16) float single[2];
    double wide[2];
};

static union factor factor_of(matexa_type type, matexa_scalar scalar)
{
    return type_is_single(type) ? (union factor){.single = {(float)scalar.re, (float)scalar.im}}
                                : (union factor){.wide = {scalar.re, scalar.im}};
}

static struct address_lists chunk_from(const struct cuda_state *state, const struct cuda_product *p,
                                       int64_t first)
{
    const struct cuda_operand *operands[] = {&p->a, &p->b, &p->c};
    struct address_lists chunk;
    for (int i = 0; i < 3; i++) {
        chunk.stride_bytes[i] = operands[i]->stride * (int64_t)type_bytes(p->type);
        chunk.first[i] = (char *)operands[i]->data + first * chunk.stride_bytes[i];
        chunk.entries[i] = blas_address_list(state, i);
    }
    return chunk;
}

/* The manual forbids a stride of 0, so a broadcast goes to cuBLAS as a list of addresses. */
static bool is_broadcast(const struct cuda_product *p)
{
    return p->batch > 1 && (p->a.stride == 0 || p->b.stride == 0);
}

static cublasStatus_t multiply(const struct cuda_state *state, const struct cuda_product *p,
                               const struct address_lists *chunk, int64_t count)
{
    static const cudaDataType data_types[] = {[MATEXA_S] = CUDA_R_32F,
                                              [MATEXA_D] = CUDA_R_64F,
                                              [MATEXA_C] = CUDA_C_32F,
                                              [MATEXA_Z] = CUDA_C_64F};
    const cudaDataType type = data_types[p->type];
    const union factor alpha = factor_of(p->type, p->alpha);
    const union factor beta = factor_of(p->type, p->beta);
    const cublasOperation_t op_a = blas_op(p->type, p->a.op);
    const cublasOperation_t op_b = blas_op(p->type, p->b.op);
    const void *a = chunk->first[0];
    const void *b = chunk->first[1];
    void *c = chunk->first[2];
    const cublasComputeType_t compute = compute_type(state, p->type);
    if (p->batch == 1)
        return cublasGemmEx_64(state->resources->blas, op_a, op_b, p->m, p->n, p->k, &alpha, a,
                               type, p->a.ld, b, type, p->b.ld, &beta, c, type, p->c.ld, compute,
                               CUBLAS_GEMM_DEFAULT);
    if (is_broadcast(p))
        return cublasGemmBatchedEx_64(state->resources->blas, op_a, op_b, p->m, p->n, p->k, &alpha,
                                      (const void *const *)chunk->entries[0], type, p->a.ld,
                                      (const void *const *)chunk->entries[1], type, p->b.ld, &beta,
                                      chunk->entries[2], type, p->c.ld, count, compute,
                                      CUBLAS_GEMM_DEFAULT);
    return cublasGemmStridedBatchedEx_64(state->resources->blas, op_a, op_b, p->m, p->n, p->k,
                                         &alpha, a, type, p->a.ld, p->a.stride, b, type, p->b.ld,
                                         p->b.stride, &beta, c, type, p->c.ld, p->c.stride, count,
                                         compute, CUBLAS_GEMM_DEFAULT);
}

matexa_status cuda_product(struct cuda_state *state, const struct cuda_product *product)
{
    matexa_status status = cuda_prepare_products(state);
    for (int64_t first = 0; first < product->batch && status == MATEXA_OK;
         first += BLAS_MOST_BATCH) {
        const int64_t count = least(BLAS_MOST_BATCH, product->batch - first);
        const struct address_lists chunk = chunk_from(state, product, first);
        if (is_broadcast(product))
            status = cuda_check(state, launch_address_lists(&chunk, count, state->stream),
                                "listing a batch");
        if (status == MATEXA_OK)
            status =
                blas_check(state, multiply(state, product, &chunk, count), "starting a product");
    }
    return status;
}
