/* SIMD levels, and how one source is compiled for each of them.
 *
 * A file in simd_sources (Makefile.am) is compiled once per level. It exports its functions, or a
 * table of them, under a name wrapped in LEVELED():
 *
 *     SIMD_DECLARE(const struct kernels, kernels);          in a header
 *     const struct kernels LEVELED(kernels) = {...};        in the file
 *     const struct kernels *best = SIMD_SELECT(kernels);    anywhere
 */
#ifndef MATEXA_CPU_SIMD_H
#define MATEXA_CPU_SIMD_H

#define SIMD_BASELINE 0
#define SIMD_AVX2 1
#define SIMD_AVX512 2

/* The processor's best level. */
int simd_supported();

/* The level in use: the supported one, unless MATEXA_SIMD lowered it before the first call. */
int simd_level();

const char *simd_name(int level);

#ifndef SIMD_LEVEL
#define SIMD_LEVEL SIMD_BASELINE
#endif

#if SIMD_LEVEL == SIMD_AVX512
#define LEVELED(name) name##_avx512
#define VECTOR_BYTES 64
#elif SIMD_LEVEL == SIMD_AVX2
#define LEVELED(name) name##_avx2
#define VECTOR_BYTES 32
#else
#define LEVELED(name) name##_baseline
#define VECTOR_BYTES 16
#endif

#if SIMD_LEVEL == SIMD_AVX512 || defined(__aarch64__)
#define VECTOR_REGISTERS 32
#else
#define VECTOR_REGISTERS 16
#endif

#ifdef __x86_64__
#define SIMD_DECLARE(type, name) extern type name##_baseline, name##_avx2, name##_avx512
#define SIMD_SELECT(name)                                                                          \
    (simd_level() == SIMD_AVX512 ? &name##_avx512                                                  \
     : simd_level() == SIMD_AVX2 ? &name##_avx2                                                    \
                                 : &name##_baseline)
#else
#define SIMD_DECLARE(type, name) extern type name##_baseline
#define SIMD_SELECT(name) (&name##_baseline)
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE static __attribute__((noinline))

/* Precedes a loop whose bound is a constant after inlining, so that its arrays live in registers.
 */
#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 32")
#endif

#endif
