/* Timing loops for raw cuBLAS, cuRAND and a device copy, and the device memory of all native
 * contenders. */
#include "bench/job.h"
#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <curand.h>

/* The real part comes first, so these serve as real scalars too. */
static const cuComplex one_c = {1, 0}, zero_c = {0, 0};
static const cuDoubleComplex one_z = {1, 0}, zero_z = {0, 0};

static cublasStatus_t gemm(const struct job *job, cublasOperation_t op)
{
    static const cudaDataType data_types[] = {CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F};
    const cudaDataType type = data_types[job->type];
    const bool single = type_is_single(job->type);
    const cublasComputeType_t compute = single ? CUBLAS_COMPUTE_32F : CUBLAS_COMPUTE_64F;
    const void *one = single ? (const void *)&one_c : &one_z;
    const void *zero = single ? (const void *)&zero_c : &zero_z;
    const int n = (int)job->n;
    const int64_t stride = job->n * job->n;
    if (job->batch == 1)
        return cublasGemmEx(job->state, op, CUBLAS_OP_N, n, n, n, one, job->a, type, n, job->b,
                            type, n, zero, job->c, type, n, compute, CUBLAS_GEMM_DEFAULT);
    return cublasGemmStridedBatchedEx(job->state, op, CUBLAS_OP_N, n, n, n, one, job->a, type, n,
                                      stride, job->b, type, n, stride, zero, job->c, type, n,
                                      stride, (int)job->batch, compute, CUBLAS_GEMM_DEFAULT);
}

/* geam has no batched form, so a batch is one wide matrix, which cannot be transposed. */
static cublasStatus_t add(const struct job *job, cublasOperation_t op)
{
    const int m = (int)job->n;
    const int n = (int)(job->n * job->batch);
    if (job->transpose_a && job->batch > 1)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    if (job->type == MATEXA_S)
        return cublasSgeam(job->state, op, CUBLAS_OP_N, m, n, &one_c.x, job->a, m, &one_c.x, job->b,
                           m, job->c, m);
    if (job->type == MATEXA_D)
        return cublasDgeam(job->state, op, CUBLAS_OP_N, m, n, &one_z.x, job->a, m, &one_z.x, job->b,
                           m, job->c, m);
    if (job->type == MATEXA_C)
        return cublasCgeam(job->state, op, CUBLAS_OP_N, m, n, &one_c, job->a, m, &one_c, job->b, m,
                           job->c, m);
    return cublasZgeam(job->state, op, CUBLAS_OP_N, m, n, &one_z, job->a, m, &one_z, job->b, m,
                       job->c, m);
}

/* For one matrix of doubles. Scalar results come back to the host, where matexa's stay in C. */
static cublasStatus_t everyday(const struct job *job, cublasOperation_t op)
{
    const int n = (int)job->n;
    const double *a = job->a, *b = job->b;
    const double three = 3, minus_one = -1, *one = &one_z.x, *zero = &zero_z.x;
    double result = 0;
    int place = 0;
    switch (job->operation) {
    case JOB_SCALE:
        return cublasDgeam(job->state, op, CUBLAS_OP_N, n, n, &three, a, n, zero, b, n, job->c, n);
    case JOB_SUBTRACT:
        return cublasDgeam(job->state, op, CUBLAS_OP_N, n, n, one, a, n, &minus_one, b, n, job->c,
                           n);
    case JOB_HADAMARD:
        return cublasDdgmm(job->state, CUBLAS_SIDE_LEFT, n * n, 1, a, n * n, b, 1, job->c, n * n);
    case JOB_GEMV:
        return cublasDgemv(job->state, op, n, n, one, a, n, b, 1, zero, job->c, 1);
    case JOB_OUTER:
        return cublasDgemm(job->state, CUBLAS_OP_N, CUBLAS_OP_T, n, n, 1, one, a, n, b, n, zero,
                           job->c, n);
    case JOB_DOT:
        return cublasDdot(job->state, n * n, a, 1, b, 1, &result);
    case JOB_TRACE: /* B stands in for a vector of ones. */
        return cublasDdot(job->state, n, a, n + 1, b, 1, &result);
    case JOB_NORM:
        return cublasDnrm2(job->state, n * n, a, 1, &result);
    case JOB_NORM_MAX:
        return cublasIdamax(job->state, n * n, a, 1, &place);
    default:
        return CUBLAS_STATUS_NOT_SUPPORTED;
    }
}

/* Philox is the generator that, like matexa's, needs no state to start from. */
static curandStatus_t draw(const struct job *job)
{
    static curandGenerator_t generator;
    const size_t count = (size_t)(job->n * job->n);
    const curandStatus_t status =
        generator ? CURAND_STATUS_SUCCESS
                  : curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
    if (status != CURAND_STATUS_SUCCESS)
        return status;
    /* Normal numbers come in pairs. */
    return job->operation == JOB_NORMAL
               ? curandGenerateNormalDouble(generator, job->c, count - count % 2, 0, 1)
               : curandGenerateUniformDouble(generator, job->c, count);
}

static int finish(int status)
{
    return status != 0 ? status : (int)cudaStreamSynchronize(nullptr);
}

static int call_cublas(const struct job *job)
{
    const cublasOperation_t op = job->transpose_a ? CUBLAS_OP_T : CUBLAS_OP_N;
    if (job->operation == JOB_UNIFORM || job->operation == JOB_NORMAL)
        return finish((int)draw(job));
    if (job->operation > JOB_ADD)
        return finish((int)everyday(job, op));
    return finish((int)(job->operation == JOB_GEMM ? gemm(job, op) : add(job, op)));
}

static int call_copy(const struct job *job)
{
    const size_t bytes = (size_t)job->batch * job_matrix_bytes(job);
    return finish((int)cudaMemcpyAsync(job->c, job->a, bytes, cudaMemcpyDeviceToDevice, nullptr));
}

double time_cublas(const struct job *job, int64_t count)
{
    return job_time(call_cublas, job, count);
}

double time_device_copy(const struct job *job, int64_t count)
{
    return job_time(call_copy, job, count);
}

int device_resize(void **block, size_t bytes)
{
    cudaError_t status = cudaFree(*block);
    *block = nullptr;
    return (int)(status != cudaSuccess ? status : cudaMalloc(block, bytes));
}

int device_poison(void *block, size_t bytes)
{
    return finish((int)cudaMemset(block, 0xff, bytes));
}

int device_tile(void *block, size_t bytes, const void *tile, size_t tile_bytes)
{
    cudaError_t status = cudaMemcpy(block, tile, tile_bytes, cudaMemcpyHostToDevice);
    for (size_t done = tile_bytes; done < bytes && status == cudaSuccess; done *= 2)
        status = cudaMemcpy((char *)block + done, block, bytes - done < done ? bytes - done : done,
                            cudaMemcpyDeviceToDevice);
    return finish((int)status);
}

int device_gather(void *sample, const void *block, size_t element_bytes, size_t step, size_t count)
{
    return (int)cudaMemcpy2D(sample, element_bytes, block, step * element_bytes, element_bytes,
                             count, cudaMemcpyDeviceToHost);
}
