/* What the host hands to the fused kernels. */
#ifndef MATEXA_CUDA_FUSED_LAUNCH_H
#define MATEXA_CUDA_FUSED_LAUNCH_H

#include "backend-cuda/multiples.h"
#include "backend-cuda/state.h"
#include "core/expm/companion.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FUSED_REAL_LIMIT = 128,
    FUSED_COMPLEX_LIMIT = 64,
    FUSED_EFFICIENT_DOUBLE = 96,
    FUSED_CHUNK = 1 << 20 /* Most jobs in a launch that may promote. */
};

/* Jobs that one launch leaves to a later one. That one empties the list again, so that a graph can
 * be replayed. */
struct fused_list {
    unsigned count;
    unsigned readers;           /* Blocks that have read count. */
    unsigned jobs[FUSED_CHUNK]; /* Counted from the launch's first. */
};

/* A job is a matrix, or a matrix and one of its directions. Kernels are fastest where col_stride
 * is 1. */
struct fused_args {
    matexa_scalar t;
    matexa_view a, e;
    int32_t *statuses;
    struct expm_demand demand;
    int64_t first, count;            /* Of the launch's jobs. */
    struct cuda_multiples multiples; /* Without times, unless the jobs are multiples. */
    struct fused_list *worklist;     /* NULL for all the jobs. Lone threads in single take none. */
    struct fused_list *promotions;   /* If not NULL, single precision may leave jobs to double. */
    struct cuda_summary summary;
};

/* By the type of the arithmetic. */
cudaError_t fused_launch_s(const struct cuda_state *state, const struct fused_args *args);
cudaError_t fused_launch_d(const struct cuda_state *state, const struct fused_args *args);
cudaError_t fused_launch_c(const struct cuda_state *state, const struct fused_args *args);
cudaError_t fused_launch_z(const struct cuda_state *state, const struct fused_args *args);

/* For matrices of one element. */
cudaError_t fused_launch_scalars(const struct cuda_state *state, const struct fused_args *args);

struct fused_companion_args {
    struct fused_args fused;
    struct companion_args companions; /* As companion_arrange() leaves them. */
    int64_t jobs_per_matrix;          /* If more than 1, the statuses start as zeros. */
    int slots;                        /* Matrices that a job keeps in shared memory. */
    /* Directions are multiplied by t, which is this factor times 2^direction_exponent. */
    matexa_scalar direction_factor;
    int direction_exponent;
    struct phi_series series;
};

enum {
    FUSED_DERIVATIVE_SLOTS = 5,
    FUSED_SLOTS_PER_PHI = 2
};

/* A kernel for companions. Its blocks are made of units: warps, or one team of several warps. */
struct fused_companion_kernel {
    /* NULL if no team can hold the matrices. */
    cudaError_t (*launch)(const struct fused_companion_args *args, unsigned blocks,
                          unsigned threads, size_t shared_bytes, cudaStream_t stream);
    int unit_threads, unit_teams;
    int block_units, resident_units; /* The most that the kernel's registers allow. */
    size_t unit_bytes, slot_bytes;   /* A unit's shared memory, and more for each slot. */
};

struct fused_companion_kernel fused_companion_kernel_s(int64_t n);
struct fused_companion_kernel fused_companion_kernel_d(int64_t n);
struct fused_companion_kernel fused_companion_kernel_c(int64_t n);
struct fused_companion_kernel fused_companion_kernel_z(int64_t n);

#ifdef __cplusplus
}
#endif

#endif
