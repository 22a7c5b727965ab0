/* Runs an operation on device views, whatever memory its operands are in. */
#ifndef MATEXA_CUDA_STAGING_H
#define MATEXA_CUDA_STAGING_H

#include "backend-cuda/state.h"

enum {
    MOST_OPERANDS = 5
};

enum access {
    UNUSED = 0,
    READ = 1,
    WRITTEN = 2,
    WHOLE = 4,   /* Every chunk needs all its matrices. */
    VERDICTS = 8 /* Statuses, which are all zero unless the summary has a failure. */
};

struct staged_call {
    /* The first gives the batch count. Another may have several matrices for each of those. */
    matexa_view views[MOST_OPERANDS];
    unsigned access[MOST_OPERANDS];
    /* Enqueues the work for the matrices from first on, which the device views hold. */
    matexa_status (*run)(struct cuda_state *state, const void *args, const matexa_view *views,
                         int64_t first);
    /* Null, or reserves what run needs for any chunk of the views' size. */
    matexa_status (*reserve)(struct cuda_state *state, const void *args, const matexa_view *views);
    const void *args;
};

static inline matexa_view one_per_matrix(matexa_type type, void *data, matexa_memory memory,
                                         int64_t batch)
{
    return (matexa_view){data, type, memory, 1, 1, batch, 1, 1, 1, 0};
}

bool staged_has_host_data(const struct staged_call *call);

/* Takes the batch in chunks, so that transfers overlap work and any batch fits the device. Host
 * outputs are complete once the state's stream has been waited for. */
matexa_status staged_run(struct cuda_state *state, const struct staged_call *call);

#endif
