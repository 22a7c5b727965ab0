/* Which matrix and which factor each result of the slot expm_multiples has. */
#ifndef MATEXA_CUDA_MULTIPLES_H
#define MATEXA_CUDA_MULTIPLES_H

#include "core/backend.h"
#include "core/expm/scalar.h"

/* A division would cost the fused kernels registers. This many bits give the exact quotient of any
 * numbers up to MOST_MULTIPLES. */
enum {
    RECIPROCAL_BITS = 40
};
static_assert((1LL << RECIPROCAL_BITS) / MOST_MULTIPLES >= MOST_MULTIPLES);

/* Without times, it stands for a plain batch. */
struct cuda_multiples {
    int64_t count;
    uint64_t reciprocal; /* Of count. */
    const double *times; /* Where kernels can read them. */
};

static inline struct cuda_multiples multiples_of(int64_t count, const double *times)
{
    const uint64_t reciprocal = ((1ULL << RECIPROCAL_BITS) - 1) / (uint64_t)count + 1;
    const struct cuda_multiples multiples = {count, reciprocal, times};
    return multiples;
}

SHARED_INLINE int64_t multiple_source(const struct cuda_multiples *multiples, int64_t result)
{
    return multiples->times ? (int64_t)((uint32_t)result * multiples->reciprocal >> RECIPROCAL_BITS)
                            : result;
}

SHARED_INLINE matexa_scalar multiple_factor(const struct cuda_multiples *multiples, matexa_scalar t,
                                            matexa_type type, int64_t result)
{
    if (!multiples->times)
        return t;
    const uint32_t k = (uint32_t)result -
                       (uint32_t)multiple_source(multiples, result) * (uint32_t)multiples->count;
    const matexa_scalar factor = scalar_times(t, multiples->times[k]);
    return scalar_of(rounded_to(type, factor.re), rounded_to(type, factor.im));
}

#endif
