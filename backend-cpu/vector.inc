/* Included by vector.h once per precision. No pointer needs more than its type's alignment. */

#if LANES == 2
#define EACH_PAIR(f) f(0)
#elif LANES == 4
#define EACH_PAIR(f) f(0), f(2)
#elif LANES == 8
#define EACH_PAIR(f) f(0), f(2), f(4), f(6)
#else
#define EACH_PAIR(f) f(0), f(2), f(4), f(6), f(8), f(10), f(12), f(14)
#endif
#define IN_ORDER(lane) (lane), (lane) + 1
#define SWAPPED(lane) (lane) + 1, (lane)
#define EVEN_TWICE(lane) (lane), (lane)
#define EVEN_AND_ODD(lane) even, odd

ALWAYS_INLINE VECTOR vector_load(const REAL *from)
{
    VECTOR x;
    memcpy(&x, from, sizeof x);
    return x;
}

ALWAYS_INLINE void vector_store(REAL *to, VECTOR x)
{
    memcpy(to, &x, sizeof x);
}

/* Stores past the caches, to an address aligned to VECTOR_BYTES. */
ALWAYS_INLINE void vector_stream(REAL *to, VECTOR x)
{
#if SIMD_LEVEL == SIMD_AVX512
    INTRINSIC(_mm512_stream)(to, x);
#elif SIMD_LEVEL == SIMD_AVX2
    INTRINSIC(_mm256_stream)(to, x);
#elif defined(__x86_64__)
    INTRINSIC(_mm_stream)(to, x);
#else
    vector_store(to, x);
#endif
}

/* True in the first count lanes. */
ALWAYS_INLINE MASK mask_first(int count)
{
    return (MASK){EACH_PAIR(IN_ORDER)} < count;
}

/* A bit for each lane that is true. */
ALWAYS_INLINE unsigned mask_bits(MASK mask)
{
#if SIMD_LEVEL == SIMD_AVX512 && IS_SINGLE
    return _mm512_movepi32_mask((__m512i)mask);
#elif SIMD_LEVEL == SIMD_AVX512
    return _mm512_movepi64_mask((__m512i)mask);
#elif SIMD_LEVEL == SIMD_AVX2
    return (unsigned)INTRINSIC(_mm256_movemask)((VECTOR)mask);
#else
    unsigned bits = 0;
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        bits |= (unsigned)(mask[lane] & 1) << lane;
    return bits;
#endif
}

/* Reads only count reals, from 0 to LANES, and clears the other lanes. */
ALWAYS_INLINE VECTOR vector_load_first(const REAL *from, int count)
{
#if SIMD_LEVEL == SIMD_AVX512
    return INTRINSIC(_mm512_maskz_loadu)((1U << count) - 1, from);
#elif SIMD_LEVEL == SIMD_AVX2
    return INTRINSIC(_mm256_maskload)(from, (__m256i)mask_first(count));
#else
    VECTOR x = {};
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        if (lane < count)
            x[lane] = from[lane];
    return x;
#endif
}

ALWAYS_INLINE void vector_store_first(REAL *to, VECTOR x, int count)
{
#if SIMD_LEVEL == SIMD_AVX512
    INTRINSIC(_mm512_mask_storeu)(to, (1U << count) - 1, x);
#elif SIMD_LEVEL == SIMD_AVX2
    /* AMD's masked store is microcoded, and slower than these branches. */
    const int bytes = count * (int)sizeof(REAL);
    char *next = (char *)to;
    __m128 part = _mm256_castps256_ps128((__m256)x);
    if (bytes & 32)
        vector_store(to, x);
    if (bytes & 16) {
        memcpy(next, &part, 16);
        part = _mm256_extractf128_ps((__m256)x, 1);
        next += 16;
    }
    if (bytes & 8) {
        memcpy(next, &part, 8);
        part = _mm_movehl_ps(part, part);
        next += 8;
    }
    if (bytes & 4)
        memcpy(next, &part, 4);
#else
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        if (lane < count)
            to[lane] = x[lane];
#endif
}

ALWAYS_INLINE VECTOR vector_pairs(REAL even, REAL odd)
{
    return (VECTOR){EACH_PAIR(EVEN_AND_ODD)};
}

ALWAYS_INLINE VECTOR vector_splat(REAL x)
{
    return vector_pairs(x, x);
}

/* Exchanges the real and imaginary parts of interleaved complex numbers. */
ALWAYS_INLINE VECTOR vector_swap_pairs(VECTOR x)
{
    return __builtin_shufflevector(x, x, EACH_PAIR(SWAPPED));
}

/* Copies the real part of each interleaved complex number over its imaginary part. */
ALWAYS_INLINE VECTOR vector_real_twice(VECTOR x)
{
    return __builtin_shufflevector(x, x, EACH_PAIR(EVEN_TWICE));
}

/* Alternates the even (0) or odd (1) groups of lanes of x with those of y. Such shuffles either
 * stay within 128 bits or move them whole, and so take one instruction where others take three. */
ALWAYS_INLINE VECTOR vector_weave(VECTOR x, VECTOR y, int group, int odd)
{
    MASK lane = {EACH_PAIR(IN_ORDER)};
    MASK from_y = lane / group % 2;
    MASK source = lane + (odd - from_y) * group;
#ifdef __clang__
    VECTOR woven = x;
    UNROLLED
    for (int i = 0; i < LANES; i++)
        woven[i] = from_y[i] ? y[source[i]] : x[source[i]];
    return woven;
#else
    return __builtin_shuffle(x, y, source + from_y * LANES);
#endif
}

/* Transposes a square whose elements take a constant 1 or 2 lanes each. */
ALWAYS_INLINE void vector_transpose(VECTOR *lines, int parts)
{
    UNROLLED
    for (int round = 0; round < __builtin_ctz(LANES / parts); round++) {
        const int apart = 1 << round;
        UNROLLED
        for (int i = 0; i < LANES / parts; i++) {
            if (i & apart)
                continue;
            const VECTOR x = lines[i], y = lines[i + apart];
            lines[i] = vector_weave(x, y, apart * parts, 0);
            lines[i + apart] = vector_weave(x, y, apart * parts, 1);
        }
    }
}

/* x * y + z. Where z is a product too, the compiler might otherwise fuse either one. */
ALWAYS_INLINE VECTOR vector_fma(VECTOR x, VECTOR y, VECTOR z)
{
#if SIMD_LEVEL == SIMD_AVX512
    return INTRINSIC(_mm512_fmadd)(x, y, z);
#elif SIMD_LEVEL == SIMD_AVX2
    return INTRINSIC(_mm256_fmadd)(x, y, z);
#elif defined(__aarch64__) || defined(__FP_FAST_FMA)
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        z[lane] = _Generic(z[0],
            float: __builtin_fmaf(x[lane], y[lane], z[lane]),
            default: __builtin_fma(x[lane], y[lane], z[lane]));
    return z;
#else
    return x * y + z;
#endif
}

ALWAYS_INLINE VECTOR vector_select(MASK condition, VECTOR if_true, VECTOR if_false)
{
    return (VECTOR)((condition & (MASK)if_true) | (~condition & (MASK)if_false));
}

/* Replaces count lanes, a constant 1 or 2, from a multiple of count on. */
ALWAYS_INLINE VECTOR vector_insert(VECTOR x, int lane, const REAL *from, int count)
{
#if SIMD_LEVEL == SIMD_AVX512
    UNROLLED
    for (int i = 0; i < count; i++)
        x = INTRINSIC(_mm512_mask_mov)(x, 1U << (lane + i), vector_splat(from[i]));
    return x;
#else
    VECTOR repeated = vector_pairs(from[0], from[count - 1]);
#if SIMD_LEVEL == SIMD_AVX2 && IS_SINGLE
    /* GCC would build this one in memory, and stall on reading it back. */
    if (count == 2)
        repeated = (VECTOR)_mm256_broadcastq_epi64(_mm_loadu_si64(from));
#endif
    return vector_select(mask_first(lane + count) & ~mask_first(lane), repeated, x);
#endif
}

ALWAYS_INLINE VECTOR vector_abs(VECTOR x)
{
    return (VECTOR)((MASK)x & ~(MASK)vector_splat(-0.0F));
}

ALWAYS_INLINE VECTOR vector_sqrt(VECTOR x)
{
#if SIMD_LEVEL == SIMD_AVX512
    return INTRINSIC(_mm512_sqrt)(x);
#elif SIMD_LEVEL == SIMD_AVX2
    return INTRINSIC(_mm256_sqrt)(x);
#else
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        x[lane] = (REAL)__builtin_sqrt(x[lane]);
    return x;
#endif
}

/* Each pair of lanes gets the sum of all pairs. */
ALWAYS_INLINE VECTOR vector_pair_sums(VECTOR x)
{
    UNROLLED
    for (int half = LANES / 2; half > 1; half /= 2) {
        UNROLLED
        for (int lane = 0; lane < half; lane++)
            x[lane] += x[lane + half];
    }
    return vector_pairs(x[0], x[1]);
}

ALWAYS_INLINE REAL vector_sum(VECTOR x)
{
    const VECTOR pairs = vector_pair_sums(x);
    return pairs[0] + pairs[1];
}

#undef EACH_PAIR
#undef IN_ORDER
#undef SWAPPED
#undef EVEN_TWICE
#undef EVEN_AND_ODD
/* Keeps the bits of the larger magnitude in each lane. In that order NaN comes last. */
ALWAYS_INLINE MASK OF_REAL(mask_largest)(MASK largest, VECTOR x)
{
    const MASK size = (MASK)vector_abs(x);
    return (MASK)vector_select(size > largest, (VECTOR)size, (VECTOR)largest);
}

#undef REAL
#undef IS_SINGLE
#undef OF_REAL
#undef INTRINSIC
