/* Where MATEXA_AUTO computes host data. */
#ifndef MATEXA_CHOICE_H
#define MATEXA_CHOICE_H

#include "core/job.h"

enum {
    /* What an exponential of moderate norm takes. */
    EXPM_PRODUCTS = 6
};

/* The part of its peak rate that a GPU sustains. */
static const double GPU_EFFICIENCY = 0.6;

/* The value for ctx->cpu_without_model under the context's present settings. */
int64_t choice_threshold(const matexa_context *ctx);

/* True if a job on host data belongs on the CPU whatever the GPU. False says nothing. */
static inline bool choice_is_surely_cpu(const matexa_context *ctx, matexa_type type,
                                        int64_t multiply_adds)
{
    return multiply_adds * (type_is_complex(type) ? 4 : 1) <= ctx->cpu_without_model;
}

/* The nominal rates of one of the CPU's cores. */
struct device_facts choice_core_facts();

/* Whether a GPU should take a job whose operands are all on the host. It may be unusable. */
bool choice_favours_gpu(matexa_context *ctx, const struct job *job);

#endif
