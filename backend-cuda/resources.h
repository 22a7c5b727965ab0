/* What a state owns, and the start and end of a call. The routes need none of this. */
#ifndef MATEXA_CUDA_RESOURCES_H
#define MATEXA_CUDA_RESOURCES_H

#include "backend-cuda/driver.h"
#include "backend-cuda/state.h"
#include "backend-cuda/views.h"
#include "core/workspace.h"

enum {
    MOST_LANES = 12, /* Host threads that copy at once. */
    STAGING_SLOTS = 2,
    MOST_RETIRED = 16,
    NEAR_TIMES_BYTES = 64 << 10
};

enum tally_kind {
    TALLY_IMMEDIATE,
    TALLY_DEFERRED,
    TALLY_KINDS
};

struct pinned_block {
    void *data;
    size_t bytes;
};

struct cuda_resources {
    struct primary_context context;
    cudaStream_t own_stream, upload_stream, download_stream;
    cudaEvent_t uploaded, computed[STAGING_SLOTS], downloaded[STAGING_SLOTS];
    cudaEvent_t lane_free[MOST_LANES];

    /* The end of the work that calls have left running, and its stream. Unlike a handle, an id is
     * never given to another stream. */
    cudaEvent_t queued;
    unsigned long long queued_stream_id, stream_id;
    bool has_queued;
    bool stream_is_open; /* A call is running, and may wait on the state's stream. */

    void *fixed; /* One block: the fused scratch, and the three below. */
    void *norm_scratch, *near_times;
    struct cuda_filter *filters;
    struct cuda_tally *tallies;
    unsigned long long epoch, deferred_calls;

    struct workspace workspace, staging;
    struct pinned_block mailbox, times, lanes;
    void *retired[MOST_RETIRED]; /* Outgrown blocks that queued work may still use. */
    int retired_count;

    struct cublasContext *blas;
    cudaStream_t blas_stream;
    void *blas_workspace;
    bool blas_ready, blas_emulates_double;
    bool has_wgmma; /* The kernels that this device runs were built with it. */

    /* The caller's settings, while a call runs. */
    driver_context callers_context;
    enum cudaStreamCaptureMode callers_capture_mode;

    double progress_start, progress_span; /* The running chunk's share of the call. */
};

matexa_status cuda_open(struct call *call, int device, void **state);
void cuda_close(void *state);
bool cuda_was_reset(const void *state);
void cuda_release_workspace(void *state);
matexa_status cuda_synchronize(void *state);

/* Records why no GPU can be used, and returns MATEXA_UNAVAILABLE. */
matexa_status cuda_unavailable(struct call *call, cudaError_t error, int device);
cudaError_t cuda_read_device(int index, struct cuda_device *device);

/* Make the state's driver context current, and put the caller's back, also after a failure. */
cudaError_t cuda_take_device(struct cuda_state *state);
void cuda_return_device(struct cuda_state *state);

/* Starts a call: makes the device current and picks the stream. A call with host data has to
 * wait. cuda_leave() follows whether or not this succeeds. */
matexa_status cuda_enter(struct cuda_state *state, bool has_host_data);

/* Waits unless the call is deferred, restores the caller's settings, and returns the first
 * failure. */
matexa_status cuda_leave(struct cuda_state *state, matexa_status status);

/* Waits for all that the state has enqueued. cudaFree() may do that, but need not. */
void cuda_drain(struct cuda_state *state);

matexa_status cuda_reserve_pinned(struct cuda_state *state, struct pinned_block *block,
                                  size_t bytes);

/* Workspace that a route can do without: null if there is none to be had. */
void *cuda_spare_workspace(struct cuda_state *state, size_t bytes);

/* summary.c */
cudaError_t summary_clear(struct cuda_state *state, enum tally_kind kind);
void summary_begin(struct cuda_state *state, int64_t batch);
void summary_take_counts(struct cuda_state *state);
/* Follows a call that waited. Forgets the first failed matrix, and returns its status unless the
 * call itself failed. */
matexa_status summary_conclude(struct cuda_state *state, enum tally_kind kind,
                               matexa_status status);

/* blas.c */
void cuda_close_blas(struct cuda_state *state);

#endif
