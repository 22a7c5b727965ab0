/* The exponential of matrices that are too large for the fused kernels. */
#ifndef MATEXA_CUDA_LARGE_H
#define MATEXA_CUDA_LARGE_H

#include "backend-cuda/multiples.h"
#include "backend-cuda/state.h"

/* Takes views and statuses in device memory. multiples is NULL, or has times that kernels can read.
 * It waits for each plan, but not for the result. */
matexa_status cuda_large_expm(struct cuda_state *state, const struct expm_args *args,
                              const struct cuda_multiples *multiples);

/* Likewise, but it waits for the result too. */
matexa_status cuda_large_companions(struct cuda_state *state, const struct companion_args *args);

/* The workspace with which these take their fastest route, whatever the values. load is 0, or
 * companion_load(). */
size_t cuda_large_workspace(struct cuda_state *state, const struct expm_args *args, int load);

#endif
