/* What every part of the family uses. */
#ifndef MATEXA_FAMILY_BASICS_H
#define MATEXA_FAMILY_BASICS_H

#include "core/expm/scalar.h"

/* The algorithms are long chains of calls that can fail, and own nothing to clean up. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const matexa_status tried = (call);                                                        \
        if (tried != MATEXA_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

#endif
