/* Exponentials of small matrices, each wholly inside one kernel. Nothing here waits. */
#ifndef MATEXA_CUDA_FUSED_H
#define MATEXA_CUDA_FUSED_H

#include "backend-cuda/multiples.h"
#include "backend-cuda/state.h"

bool cuda_fused_covers(const struct cuda_state *state, matexa_type type, int64_t n);

/* Whether the kernel spills so much of its matrices that the large route is faster. */
bool cuda_fused_is_slow(matexa_type type, int64_t n);

/* The size of state->fused_scratch. */
size_t cuda_fused_scratch_bytes(const struct cuda_state *state);

/* The views and statuses are on the device. multiples is NULL, or has times as
 * place_times() leaves them; only then may the call take workspace. */
matexa_status cuda_fused_expm(struct cuda_state *state, const struct expm_args *args,
                              const struct cuda_multiples *multiples);

/* Reads only the kind, the count, and the type and order of a. */
bool cuda_fused_covers_companions(const struct cuda_state *state,
                                  const struct companion_args *args);

/* The views and statuses are on the device. */
matexa_status cuda_fused_companions(struct cuda_state *state, const struct companion_args *args);

#endif
