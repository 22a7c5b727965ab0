/* The scalar arithmetic of the exponential's rule, for host and device code. */
#ifndef MATEXA_EXPM_SCALAR_H
#define MATEXA_EXPM_SCALAR_H

#include "core/types.h"

#include <math.h>
#include <string.h>

/* Marks a shared function off the usual path, which would only bloat kernels if inlined. */
#ifdef __CUDACC__
#define SHARED_RARE static __host__ __device__ __noinline__ __attribute__((unused))
#else
#define SHARED_RARE static __attribute__((noinline, unused))
#endif

SHARED_INLINE matexa_scalar scalar_of(double re, double im)
{
    matexa_scalar z = {re, im};
    return z;
}

/* A host compiler may fuse either product of each part, and chooses differently from place to
 * place, which would make a matrix's bits depend on its route. */
SHARED_INLINE matexa_scalar scalar_product(matexa_scalar x, matexa_scalar y)
{
#if !defined(__CUDACC__) && (defined(__FMA__) || defined(__ARM_FEATURE_FMA))
    return scalar_of(fma(x.re, y.re, -(x.im * y.im)), fma(x.re, y.im, x.im * y.re));
#else
    return scalar_of(x.re * y.re - x.im * y.im, x.re * y.im + x.im * y.re);
#endif
}

SHARED_INLINE double scalar_squared_modulus(matexa_scalar z)
{
    return z.re * z.re + z.im * z.im;
}

SHARED_INLINE double scalar_modulus(matexa_scalar z)
{
    return z.im == 0 ? fabs(z.re) : hypot(z.re, z.im);
}

SHARED_INLINE matexa_scalar scalar_times(matexa_scalar z, double x)
{
    return scalar_of(z.re * x, z.im == 0 ? 0 : z.im * x);
}

SHARED_INLINE double unit_roundoff(matexa_type type)
{
    return type_is_single(type) ? 0x1p-24 : 0x1p-53;
}

SHARED_INLINE double rounded_to(matexa_type type, double x)
{
    return type_is_single(type) ? (float)x : x;
}

SHARED_RARE matexa_scalar scalar_ldexp(matexa_scalar z, int exponent)
{
    return scalar_of(ldexp(z.re, exponent), ldexp(z.im, exponent));
}

SHARED_RARE matexa_scalar scalar_exp(matexa_scalar z)
{
    const double modulus = exp(z.re);
    if (z.im == 0 || modulus == 0)
        return scalar_of(modulus, 0);
    return scalar_of(modulus * cos(z.im), modulus * sin(z.im));
}

SHARED_RARE matexa_scalar scalar_expm1(matexa_scalar z)
{
    const double growth = expm1(z.re);
    if (z.im == 0)
        return scalar_of(growth, 0);
    /* Half angles give cos(y) - 1 without cancellation. */
    const matexa_scalar half = scalar_exp(scalar_of(0, z.im / 2));
    const double versine = 2 * half.im * half.im;
    return scalar_of(growth * (1 - versine) - versine, (growth + 1) * 2 * half.im * half.re);
}

/* For a positive normal x; exact, and far cheaper than log2. */
SHARED_INLINE int ceil_log2(double x)
{
    int64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return (int)((bits - 1) >> 52) - 1022;
}

/* For exponents from -1022 to 1023. */
SHARED_INLINE double power_of_two(int exponent)
{
    const int64_t bits = (int64_t)(exponent + 1023) << 52;
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* Pseudo-random and uniform on (-1, 1), the same on every backend. */
SHARED_INLINE double hashed_uniform(int64_t i, int64_t j)
{
    uint32_t h = ((uint32_t)i + 1) * 0x9E3779B1U ^ ((uint32_t)j + 1) * 0x7FEB352DU;
    h = (h ^ (h >> 15)) * 0x846CA68BU;
    h = (h ^ (h >> 13)) * 0xC2B2AE35U;
    return ((double)(h ^ (h >> 16)) + 0.5) * 0x1p-31 - 1;
}

#endif
