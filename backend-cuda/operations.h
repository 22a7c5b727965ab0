/* The vtable's operations. */
#ifndef MATEXA_CUDA_OPERATIONS_H
#define MATEXA_CUDA_OPERATIONS_H

#include "backend-cuda/state.h"

matexa_status cuda_gemm(void *state, const struct gemm_args *args);
matexa_status cuda_add(void *state, const struct add_args *args);
matexa_status cuda_copy(void *state, const struct copy_args *args);
matexa_status cuda_norm(void *state, const struct norm_args *args);
matexa_status cuda_map(void *state, const struct map_args *args);
matexa_status cuda_expm(void *state, const struct expm_args *args);
matexa_status cuda_expm_multiples(void *state, const struct expm_args *args,
                                  const struct multiples *multiples);
matexa_status cuda_expm_companions(void *state, const struct companion_args *args);
size_t cuda_expm_workspace(void *state, const struct expm_args *args);

/* Picks a route for a product of device views, and enqueues it. */
matexa_status cuda_gemm_on_device(struct cuda_state *state, const struct gemm_args *args);

#endif
