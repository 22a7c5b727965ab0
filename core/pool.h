/* The process's pool of worker threads. */
#ifndef MATEXA_POOL_H
#define MATEXA_POOL_H

#include "core/call.h"

enum {
    POOL_MAX_THREADS = 256,
    POOL_STACK_BYTES = 4 << 20, /* Of workers from 1 on; worker 0 may have only 256 KiB. */
    POOL_SCRATCH_BYTES = 5 << 18
};

/* Handles items [begin, end). No two running tasks of a loop have the same worker, which lies in
 * [0, threads). Worker 0 is the calling thread, so it alone may report progress. */
typedef void pool_task(void *context, int64_t begin, int64_t end, int worker);

/* The most threads that a call may use: the cores left by the affinity mask and the cgroup's quota,
 * capped by the options. It does not depend on how busy the pool is, so it can size workspace. */
int pool_threads(const struct call *call);

/* The threads worth using for a job that takes one core about this long. */
int pool_threads_for(const struct call *call, double nanoseconds);

/* Runs task on [0, chunk), [chunk, 2 chunk) and so on up to count, and returns when all are done.
 * Threads take chunks in order as they come free, in the caller's floating-point mode.
 *
 * It cannot fail. The caller runs the same chunks alone, with no lock or allocation, if threads is
 * 1, if the pool is busy (also with an enclosing loop), or inside an OpenMP parallel region. So a
 * task must never wait for a later chunk. */
void pool_for(int threads, int64_t count, int64_t chunk, pool_task *task, void *context);

/* A running task's own POOL_SCRATCH_BYTES, aligned to 64. Worker 0 gets the caller's block. */
void *pool_scratch(int worker, void *callers_block);

bool inside_openmp_region();

#endif
