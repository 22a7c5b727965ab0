/* One matrix of up to 4 by 4, padded with zeros, compiled once per SIMD level. A lone matrix leaves
 * the lanes idle and pays dearly for the general driver; here each column is one short vector. */
#include "backend-cpu/expm/lanes.h"

#include <stddef.h>

#define QUAD union TYPED(quad)

enum {
    QUAD_RIDERS = 8,
    QUAD_RESULT = SLOT_Q /* Where a companion stays from step 0 on. */
};

#define TEMPLATE "backend-cpu/expm/quad_matrix.inc"
#include "backend-cpu/each_type.h"

#define TEMPLATE "backend-cpu/expm/quad_companions.inc"
#include "backend-cpu/each_type.h"

#define TEMPLATE "backend-cpu/expm/quad_evaluate.inc"
#include "backend-cpu/each_type.h"

const lane_table LEVELED(quad_kernels) = {{1, run_s}, {1, run_d}, {1, run_c}, {1, run_z}};
