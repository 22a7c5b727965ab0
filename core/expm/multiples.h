/* Which matrix and which factor each result of the backends' slot expm_multiples has. A list
 * without times stands for a plain batch. */
#ifndef MATEXA_EXPM_MULTIPLES_H
#define MATEXA_EXPM_MULTIPLES_H

#include "core/backend.h"
#include "core/expm/scalar.h"

SHARED_INLINE int64_t multiple_source(const struct multiples *multiples, int64_t result)
{
    return multiples->times ? result / multiples->count : result;
}

SHARED_INLINE matexa_scalar multiple_factor(const struct multiples *multiples, matexa_scalar t,
                                            matexa_type type, int64_t result)
{
    if (!multiples->times)
        return t;
    const matexa_scalar factor = scalar_times(t, multiples->times[result % multiples->count]);
    return scalar_of(rounded_to(type, factor.re), rounded_to(type, factor.im));
}

#endif
