#include "backend-cpu/simd.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

const char *simd_name(int level)
{
    static const char *const names[] = {"baseline", "avx2", "avx512"};
    return names[level];
}

int simd_supported()
{
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw"))
        return SIMD_AVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return SIMD_AVX2;
#endif
    return SIMD_BASELINE;
}

static int choose_level()
{
    int supported = simd_supported();
    const char *wanted = getenv("MATEXA_SIMD");
    for (int level = SIMD_BASELINE; wanted && level < supported; level++)
        if (strcmp(wanted, simd_name(level)) == 0)
            return level;
    return supported;
}

int simd_level()
{
    static atomic_int chosen = -1;
    int level = atomic_load_explicit(&chosen, memory_order_relaxed);
    if (level < 0) {
        level = choose_level();
        atomic_store_explicit(&chosen, level, memory_order_relaxed);
    }
    return level;
}
