/* One timed operation, and the loop that times it. native.py mirrors these declarations. */
#ifndef MATEXA_BENCH_JOB_H
#define MATEXA_BENCH_JOB_H

#include "core/types.h"
#include <time.h>

enum job_operation {
    JOB_EXPM, /* C = exp(A) */
    JOB_GEMM, /* C = A B */
    JOB_ADD,  /* C = A + B */
    JOB_FILL,
    JOB_UNIFORM,
    JOB_NORMAL,
    JOB_SCALE,
    JOB_DIVIDE,
    JOB_HADAMARD,
    JOB_GEMV,  /* A times B's first column */
    JOB_OUTER, /* Of the first columns */
    JOB_DOT,   /* Of all elements */
    JOB_NORM,  /* Frobenius */
    JOB_NORM_ONE,
    JOB_NORM_INF,
    JOB_NORM_MAX,
    JOB_IDENTITY,
    JOB_SUBTRACT,
    JOB_TRACE,
    JOB_COPY
};

/* Square matrices that follow each other with no gaps, but for those of A. */
struct job {
    enum job_operation operation;
    matexa_type type;
    int transpose_a;
    int64_t n, batch;
    int64_t a_step, a_line; /* A's strides. The vendors' loops take them to be 1 and n. */
    void *a, *b, *c;
    void *state; /* A matexa context or a cuBLAS handle. */
};

static inline size_t job_matrix_bytes(const struct job *job)
{
    return (size_t)(job->n * job->n) * type_bytes(job->type);
}

static inline double job_clock()
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Returns the seconds that count calls take, or minus the first non-zero status. */
static inline double job_time(int (*call)(const struct job *), const struct job *job, int64_t count)
{
    double start = job_clock();
    for (int64_t i = 0; i < count; i++) {
        int status = call(job);
        if (status != 0)
            return -status;
    }
    return job_clock() - start;
}

/* host.c */
MATEXA_API double time_matexa(const struct job *job, int64_t count);
MATEXA_API double time_openblas(const struct job *job, int64_t count);
MATEXA_API double time_host_copy(const struct job *job, int64_t count);

/* workspace.c. Starting or ending a watch releases the workspace that the context holds. */
MATEXA_API int watch_workspace(matexa_context *ctx, int on);
MATEXA_API size_t workspace_peak();

/* device.c */
MATEXA_API double time_cublas(const struct job *job, int64_t count);
MATEXA_API double time_device_copy(const struct job *job, int64_t count);

/* These return 0 or an error code. They bypass matexa, so that its faults cannot hide. */
MATEXA_API int device_resize(void **block, size_t bytes);
MATEXA_API int device_poison(void *block, size_t bytes);
MATEXA_API int device_tile(void *block, size_t bytes, const void *tile, size_t tile_bytes);
MATEXA_API int device_gather(void *sample, const void *block, size_t element_bytes, size_t step,
                             size_t count);

#endif
