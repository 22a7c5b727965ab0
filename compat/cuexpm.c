#include "compat/cuexpm.h"
#include <cuda_runtime_api.h>
#include <matexa.h>
#include <pthread.h>

/* Callers allocate what they are told, and some take a null result for a failure. */
enum {
    LEAST_BUFFER_BYTES = 256
};

static pthread_key_t context_key;
static int key_error;

static void destroy_context(void *ctx)
{
    matexa_destroy(ctx);
}

static void create_key()
{
    key_error = pthread_key_create(&context_key, destroy_context);
}

/* The interface has no handle, so each thread gets a context, apart from its default one. */
static matexa_status thread_context(matexa_context **ctx)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (pthread_once(&once, create_key) || key_error)
        return MATEXA_ENOMEM;
    *ctx = pthread_getspecific(context_key);
    if (*ctx)
        return MATEXA_OK;
    const matexa_status status = matexa_create(ctx, MATEXA_CUDA);
    if (status != MATEXA_OK || pthread_setspecific(context_key, *ctx) == 0)
        return status;
    matexa_destroy(*ctx);
    return MATEXA_ENOMEM;
}

static matexa_view device_matrix(matexa_type type, const void *data, int n, int ld)
{
    matexa_view view = matexa_matrix(type, data, n, n, ld);
    view.memory = MATEXA_DEVICE;
    return view;
}

static matexa_status promised_bytes(matexa_context *ctx, matexa_type type, int n, size_t *bytes)
{
    const matexa_view packed = device_matrix(type, nullptr, n, n);
    return matexa_expm_workspace(ctx, &packed, &packed, bytes);
}

static int buffer_size(matexa_type type, int n, size_t *device_bytes, size_t *host_bytes)
{
    if (n < 0 || !device_bytes || !host_bytes)
        return -MATEXA_EINVAL;
    matexa_context *ctx = nullptr;
    size_t bytes = 0;
    matexa_status status = thread_context(&ctx);
    if (status == MATEXA_OK)
        status = promised_bytes(ctx, type, n, &bytes);
    *device_bytes = bytes > LEAST_BUFFER_BYTES ? bytes : LEAST_BUFFER_BYTES;
    *host_bytes = LEAST_BUFFER_BYTES;
    return -(int)status;
}

/* The size was promised before the leading dimensions were known. Should they need more, the
 * context allocates. */
static matexa_status lend_buffer(matexa_context *ctx, const matexa_view *a, const matexa_view *e,
                                 void *buffer)
{
    matexa_options options = {.size = sizeof options};
    size_t promised = 0, needed = 0;
    matexa_status status = promised_bytes(ctx, a->type, (int)a->rows, &promised);
    if (status == MATEXA_OK && (a->col_stride != a->rows || e->col_stride != e->rows))
        status = matexa_expm_workspace(ctx, a, e, &needed);
    if (status == MATEXA_OK)
        status = matexa_get_options(ctx, &options);
    options.workspace = promised > 0 && needed <= promised ? buffer : nullptr;
    options.workspace_bytes = options.workspace ? promised : 0;
    return status == MATEXA_OK ? matexa_set_options(ctx, &options) : status;
}

static int exponentiate(matexa_type type, int n, const void *a, int lda, void *buffer, void *e,
                        int lde)
{
    if (n < 0 || lda < n || lde < n)
        return -MATEXA_EINVAL;
    const matexa_view input = device_matrix(type, a, n, lda);
    matexa_view output = device_matrix(type, e, n, lde);
    matexa_context *ctx = nullptr;
    matexa_status status = thread_context(&ctx);
    if (status == MATEXA_OK)
        status = lend_buffer(ctx, &input, &output, buffer);
    if (status == MATEXA_OK && cudaDeviceSynchronize() != cudaSuccess)
        status = MATEXA_EDEVICE;
    if (status == MATEXA_OK)
        status = matexa_expm(ctx, matexa_real(1), &input, &output, nullptr);
    return -(int)status;
}

int cuexpms_bufferSize(int n, size_t *d_bufferSize, size_t *h_bufferSize)
{
    return buffer_size(MATEXA_S, n, d_bufferSize, h_bufferSize);
}

int cuexpms(int n, const float *d_A, int ldA, void *d_buffer, [[maybe_unused]] void *h_buffer,
            float *d_expmA, int ldexpmA)
{
    return exponentiate(MATEXA_S, n, d_A, ldA, d_buffer, d_expmA, ldexpmA);
}

int cuexpmd_bufferSize(int n, size_t *d_bufferSize, size_t *h_bufferSize)
{
    return buffer_size(MATEXA_D, n, d_bufferSize, h_bufferSize);
}

int cuexpmd(int n, const double *d_A, int ldA, void *d_buffer, [[maybe_unused]] void *h_buffer,
            double *d_expmA, int ldexpmA)
{
    return exponentiate(MATEXA_D, n, d_A, ldA, d_buffer, d_expmA, ldexpmA);
}

int cuexpmc_bufferSize(int n, size_t *d_bufferSize, size_t *h_bufferSize)
{
    return buffer_size(MATEXA_C, n, d_bufferSize, h_bufferSize);
}

int cuexpmc(int n, const cuComplex *d_A, int ldA, void *d_buffer, [[maybe_unused]] void *h_buffer,
            cuComplex *d_expmA, int ldexpmA)
{
    return exponentiate(MATEXA_C, n, d_A, ldA, d_buffer, d_expmA, ldexpmA);
}

int cuexpmz_bufferSize(int n, size_t *d_bufferSize, size_t *h_bufferSize)
{
    return buffer_size(MATEXA_Z, n, d_bufferSize, h_bufferSize);
}

int cuexpmz(int n, const cuDoubleComplex *d_A, int ldA, void *d_buffer,
            [[maybe_unused]] void *h_buffer, cuDoubleComplex *d_expmA, int ldexpmA)
{
    return exponentiate(MATEXA_Z, n, d_A, ldA, d_buffer, d_expmA, ldexpmA);
}
