/* What the primitives keep during one call. */
#ifndef MATEXA_CUDA_LARGE_ENGINE_H
#define MATEXA_CUDA_LARGE_ENGINE_H

#include "backend-cuda/large/route.h"

enum {
    LARGEST_N = 1 << 20 /* Far past any device's memory, and within every grid and index. */
};

struct engine {
    struct cuda_state *state;
    const struct expm_args *args;
    const struct cuda_multiples *multiples; /* Or NULL. */
    const struct expm_demand *demand;       /* Or NULL. */
    struct ride *ride;                      /* NULL without companions. */
    double progress_start, progress_share;  /* Of the running driver. */
    struct large_reply *replies;
    struct large_job *uploads; /* In pinned memory. */

    void *block; /* The workspace. */
    size_t block_bytes;
    void *scratch;
    struct large_route route;
    struct large_stack stack;

    bool any_split;
    int enqueued; /* The last product that has been launched for the present plans. */
};

static inline matexa_status check(const struct engine *engine, cudaError_t error)
{
    return error ? cuda_check(engine->state, error, "computing an exponential") : MATEXA_OK;
}

static inline int most_jobs(const struct expm_args *args)
{
    return args->a.batch < LARGE_MAX_JOBS ? (int)args->a.batch : LARGE_MAX_JOBS;
}

/* Whether a library and tiles share the jobs, which every launch must then list. */
static inline bool is_mixed(const struct large_route *route)
{
    return route->triangular_source != route->source;
}

/* The primitive `reserve`. */
matexa_status large_reserve(void *self, const struct expm_stack *host, int *capacity);

#endif
