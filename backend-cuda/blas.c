/* cublasDestroy() waits for the whole device, and so spoils a graph that any thread is capturing.
 * A closing state therefore leaves its handle to the next, which also saves that one 20 ms. */
#include "backend-cuda/blas.h"

#include "backend-cuda/product.h"
#include "backend-cuda/resources.h"

#include <pthread.h>

enum {
    MOST_IDLE_HANDLES = 8 /* Each holds megabytes on its device. */
};

static struct idle_handle {
    cublasHandle_t handle;
    struct primary_context context;
} idle_handles[MOST_IDLE_HANDLES];
static pthread_mutex_t idle_lock = PTHREAD_MUTEX_INITIALIZER;

static cublasHandle_t take_idle_handle(const struct primary_context *context)
{
    cublasHandle_t handle = nullptr;
    (void)pthread_mutex_lock(&idle_lock);
    for (int i = 0; i < MOST_IDLE_HANDLES && !handle; i++) {
        if (idle_handles[i].context.id == context->id) {
            handle = idle_handles[i].handle;
            idle_handles[i].handle = nullptr;
        }
    }
    (void)pthread_mutex_unlock(&idle_lock);
    return handle;
}

static bool leave_idle_handle(cublasHandle_t handle, const struct primary_context *context)
{
    bool left = false;
    (void)pthread_mutex_lock(&idle_lock);
    for (int i = 0; i < MOST_IDLE_HANDLES && !left; i++) {
        left = !idle_handles[i].handle || driver_was_reset(&idle_handles[i].context);
        if (left)
            idle_handles[i] = (struct idle_handle){handle, *context};
    }
    (void)pthread_mutex_unlock(&idle_lock);
    return left;
}

matexa_status blas_check(struct cuda_state *state, cublasStatus_t status, const char *doing)
{
    if (status == CUBLAS_STATUS_SUCCESS)
        return MATEXA_OK;
    return call_fail(state->call,
                     status == CUBLAS_STATUS_ALLOC_FAILED ? MATEXA_ENOMEM : MATEXA_EDEVICE,
                     "cuBLAS failed while %s: %s.", doing, cublasGetStatusString(status));
}

/* The sizes that the cuBLAS manual recommends. */
static size_t blas_workspace_bytes(const struct cuda_state *state)
{
    return (size_t)(state->device.arch >= 90 ? 32 : 4) << 20;
}

/* The lists follow the workspace, in its block. */
static size_t list_offset(const struct cuda_state *state, int operand)
{
    return blas_workspace_bytes(state) + operand * aligned_bytes(BLAS_MOST_BATCH * sizeof(void *));
}

void **blas_address_list(const struct cuda_state *state, int operand)
{
    return (void **)((char *)state->resources->blas_workspace + list_offset(state, operand));
}

static matexa_status open_blas(struct cuda_state *state)
{
    struct cuda_resources *own = state->resources;
    /* With a workspace of its own, cuBLAS adds no allocation to a graph. */
    if (!own->blas_workspace) {
        const cudaError_t error = cudaMalloc(&own->blas_workspace, list_offset(state, 3));
        if (error) {
            own->blas_workspace = nullptr;
            return cuda_check(state, error, "allocating cuBLAS's workspace");
        }
    }
    cublasHandle_t handle = take_idle_handle(&own->context);
    const matexa_status status =
        handle ? MATEXA_OK : blas_check(state, cublasCreate(&handle), "starting");
    own->blas = status == MATEXA_OK ? handle : nullptr;
    own->blas_emulates_double = getenv("CUBLAS_EMULATE_DOUBLE_PRECISION") != nullptr;
    return status;
}

void cuda_close_blas(struct cuda_state *state)
{
    const struct cuda_resources *own = state->resources;
    /* Setting the stream makes the handle forget both our stream and our workspace. */
    if (own->blas && (cublasSetStream(own->blas, nullptr) != CUBLAS_STATUS_SUCCESS ||
                      !leave_idle_handle(own->blas, &own->context)))
        (void)cublasDestroy(own->blas);
    (void)cudaFree(own->blas_workspace);
}

matexa_status cuda_prepare_products(struct cuda_state *state)
{
    struct cuda_resources *own = state->resources;
    const matexa_status status = own->blas ? MATEXA_OK : open_blas(state);
    if (status != MATEXA_OK || (own->blas_ready && own->blas_stream == state->stream))
        return status;
    /* Setting the stream discards the workspace. */
    cublasStatus_t result = cublasSetStream(own->blas, state->stream);
    if (result == CUBLAS_STATUS_SUCCESS)
        result = cublasSetWorkspace(own->blas, own->blas_workspace, blas_workspace_bytes(state));
    own->blas_ready = result == CUBLAS_STATUS_SUCCESS;
    own->blas_stream = state->stream;
    return blas_check(state, result, "taking a stream");
}
