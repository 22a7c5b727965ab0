/* Includes the file named by TEMPLATE once per element type:
 *
 *     #define TEMPLATE "backend-cpu/scale.inc"
 *     #include "backend-cpu/each_type.h"
 *     static scale_function *const scale[] = TYPED_TABLE(scale);
 *
 * The template sees REAL (float or double), PARTS (reals per element), IS_COMPLEX, IS_SINGLE,
 * TYPE (the matexa_type), TYPED(name), and the vectors of vector.h. */
#include "backend-cpu/vector.h"

#ifndef TYPED_TABLE
/* Indexed by matexa_type. */
#define TYPED_TABLE(name) {name##_s, name##_d, name##_c, name##_z}
#define IS_COMPLEX (PARTS == 2)
#define TYPE (IS_COMPLEX ? (IS_SINGLE ? MATEXA_C : MATEXA_Z) : (IS_SINGLE ? MATEXA_S : MATEXA_D))
#endif

#define REAL float
#define IS_SINGLE 1
#define OF_REAL(name) name##_float

#define PARTS 1
#define TYPED(name) name##_s
#include TEMPLATE
#undef PARTS
#undef TYPED

#define PARTS 2
#define TYPED(name) name##_c
#include TEMPLATE
#undef PARTS
#undef TYPED

#undef REAL
#undef IS_SINGLE
#undef OF_REAL

#define REAL double
#define IS_SINGLE 0
#define OF_REAL(name) name##_double

#define PARTS 1
#define TYPED(name) name##_d
#include TEMPLATE
#undef PARTS
#undef TYPED

#define PARTS 2
#define TYPED(name) name##_z
#include TEMPLATE
#undef PARTS
#undef TYPED

#undef REAL
#undef IS_SINGLE
#undef OF_REAL
#undef TEMPLATE
