#include "tests/support/reference.h"

#include <float.h>
#include <stdlib.h>

static_assert(LDBL_MANT_DIG >= 64, "the references need a long double wider than double");

/* A square matrix in long double, as planes of real and imaginary parts. */
struct wide {
    int64_t n;
    bool real;
    long double *re, *im;
};

static struct wide wide_zeros(int64_t n, bool real)
{
    long double *planes = allocate_zeros(2 * n * n, sizeof *planes);
    return (struct wide){n, real, planes, planes + n * n};
}

static long double wide_norm(struct wide a)
{
    long double squares = 0;
    for (int64_t k = 0; k < 2 * a.n * a.n; k++)
        squares += a.re[k] * a.re[k];
    return sqrtl(squares);
}

/* C += sign A B, for real planes. Two columns at a time halve the loads, which are slow. */
static void add_product(int64_t n, long double sign, const long double *a, const long double *b,
                        long double *c)
{
    for (int64_t j = 0; j < n; j += 2) {
        const int64_t next = j + 1 < n ? j + 1 : j;
        for (int64_t i = 0; i < n; i++) {
            long double first = 0, second = 0;
            for (int64_t k = 0; k < n; k++) {
                first += a[i + k * n] * b[k + j * n];
                second += a[i + k * n] * b[k + next * n];
            }
            c[i + j * n] += sign * first;
            c[i + next * n] += next > j ? sign * second : 0;
        }
    }
}

/* Replaces B by alpha (A B + beta A). */
static void multiply_into(long double alpha, struct wide a, struct wide *b, long double beta)
{
    const struct wide c = wide_zeros(a.n, a.real);
    add_product(a.n, 1, a.re, b->re, c.re);
    if (!a.real) {
        add_product(a.n, -1, a.im, b->im, c.re);
        add_product(a.n, 1, a.re, b->im, c.im);
        add_product(a.n, 1, a.im, b->re, c.im);
    }
    for (int64_t k = 0; k < 2 * a.n * a.n; k++)
        c.re[k] = alpha * (c.re[k] + beta * a.re[k]);
    free(b->re);
    *b = c;
}

static struct wide wide_exponential(struct matrix a)
{
    struct wide x = wide_zeros(a.rows, true);
    for (int64_t k = 0; k < x.n * x.n; k++) {
        x.re[k] = creal(a.values[k]);
        x.im[k] = cimag(a.values[k]);
        x.real &= x.im[k] == 0;
    }
    int squarings = (int)fmaxl(0, ceill(log2l(16 * wide_norm(x))));
    for (int64_t k = 0; k < 2 * x.n * x.n; k++)
        x.re[k] = ldexpl(x.re[k], -squarings);

    /* F = exp(X) - I by Horner's rule. The identity stays apart for as long as it would swamp F. */
    struct wide f = wide_zeros(x.n, x.real);
    for (int order = 11; order > 0; order--)
        multiply_into(1.0L / order, x, &f, 1);
    for (; squarings > 0 && wide_norm(f) < 0.5; squarings--)
        multiply_into(1, f, &f, 2);
    for (int64_t i = 0; i < x.n; i++)
        f.re[i + i * x.n] += 1;
    /* Arithmetic on Inf is very slow in long double, and the result is far past double's range. */
    for (; squarings > 0 && wide_norm(f) < 1e2000L; squarings--)
        multiply_into(1, f, &f, 0);
    free(x.re);
    return f;
}

/* Rounds the top right n-by-n block, divided by scale, and frees the matrix. */
static struct matrix take_corner(struct wide w, int64_t n, long double scale)
{
    const struct matrix m = matrix_zeros(n, n, 1);
    for (int64_t k = 0; k < n * n; k++) {
        const int64_t from = k % n + (k / n + w.n - n) * w.n;
        m.values[k] = __builtin_complex((double)(w.re[from] / scale), (double)(w.im[from] / scale));
    }
    free(w.re);
    return m;
}

struct matrix reference_exponential(struct matrix a)
{
    return take_corner(wide_exponential(a), a.rows, 1);
}

static double frobenius(struct matrix m)
{
    long double squares = 0;
    for (int64_t k = 0; k < matrix_elements(m); k++) {
        const long double re = creal(m.values[k]), im = cimag(m.values[k]);
        squares += re * re + im * im;
    }
    return (double)sqrtl(squares);
}

/* The derivative L(A, E) is a corner of exp([A E; 0 A]), and its adjoint is E -> L(A, E*)*. */
double condition_number(struct matrix a)
{
    const int64_t n = a.rows;
    const struct wide e = wide_exponential(a);
    const long double scale = wide_norm(e);
    free(e.re);

    const struct matrix block = matrix_zeros(2 * n, 2 * n, 1);
    matrix_set_block(block, 0, 0, a);
    matrix_set_block(block, n, n, a);
    struct matrix direction = matrix_zeros(n, n, 1);
    for (int64_t k = 0; k < n * n; k++)
        direction.values[k] = sin((double)(k * k + 1));
    for (int step = 0; step < (n < 20 ? 8 : 3); step++) {
        matrix_scale(MATEXA_Z, direction, 1 / frobenius(direction));
        matrix_set_block(block, 0, n, direction);
        matrix_free(direction);
        const struct matrix derivative = take_corner(wide_exponential(block), n, scale);
        direction = matrix_transpose(derivative, true);
        matrix_free(derivative);
    }
    const double cond = frobenius(direction) * frobenius(a);
    matrix_free(direction);
    matrix_free(block);
    return cond;
}

static bool overflows(matexa_type type, struct matrix m)
{
    const struct matrix rounded = matrix_clone(m);
    matrix_scale(type, rounded, 1);
    const bool finite = matrix_is_finite(rounded);
    matrix_free(rounded);
    return !finite;
}

bool check_error(matexa_type type, struct matrix a, double error, double roundings)
{
    /* L(A, I) = exp(A) gives a free lower bound on cond, which settles most cases. */
    const double allowed = roundings * unit_roundoff(type);
    if (error <= allowed * fmax(1, frobenius(a) / sqrt((double)a.rows)))
        return true;
    const double cond = condition_number(a);
    return CHECK_THAT(error <= allowed * fmax(1, cond), "error %.3g = %.3g u, cond %.3g", error,
                      error / unit_roundoff(type), cond);
}

bool check_exponential(matexa_type type, struct matrix a, struct matrix got, matexa_status status)
{
    const struct matrix want = reference_exponential(a);
    const bool passed =
        overflows(type, want)
            ? CHECK_STATUS(status, MATEXA_OVERFLOW)
            : CHECK_OK(status) && check_error(type, a, relative_error(type, got, want), 20);
    matrix_free(want);
    return passed;
}

typedef long double complex wide_scalar;

/* Sets y = factor A^T x, where x and y have n elements. */
static void apply_transpose(struct matrix a, long double factor, const wide_scalar *x,
                            wide_scalar *y)
{
    for (int64_t j = 0; j < a.cols; j++) {
        long double re = 0, im = 0;
        for (int64_t i = 0; i < a.rows; i++) {
            re += creal(*at(a, i, j)) * creall(x[i]) - cimag(*at(a, i, j)) * cimagl(x[i]);
            im += creal(*at(a, i, j)) * cimagl(x[i]) + cimag(*at(a, i, j)) * creall(x[i]);
        }
        y[j] = __builtin_complex(factor * re, factor * im);
    }
}

static long double length(int64_t n, const wide_scalar *x)
{
    long double squares = 0;
    for (int64_t i = 0; i < n; i++)
        squares += creall(x[i] * conjl(x[i]));
    return sqrtl(squares);
}

/* The 2-norm from below. */
static double spectral_norm(struct matrix a)
{
    const int64_t n = a.rows;
    const struct matrix x = matrix_random(MATEXA_D, n, 1, 1);
    double norm = frobenius(x);
    for (int step = 0; step < 4 && norm > 0; step++) {
        const struct matrix y = matrix_zeros(n, 1, 1);
        for (int64_t j = 0; j < n; j++)
            for (int64_t i = 0; i < n; i++)
                y.values[i] += *at(a, i, j) * (x.values[j] / norm);
        norm = frobenius(y);
        matrix_scale(MATEXA_Z, y, norm > 0 ? 1 / norm : 0);
        matrix_fill(x, 0);
        for (int64_t j = 0; j < n; j++)
            for (int64_t i = 0; i < n; i++)
                x.values[j] += conj(*at(a, i, j)) * y.values[i];
        norm = frobenius(x);
        matrix_free(y);
    }
    matrix_free(x);
    return norm;
}

/* Replaces x by exp(A^T) x. */
static void apply_series(struct matrix a, wide_scalar *x)
{
    const int64_t n = a.rows, steps = 1 + (int64_t)(spectral_norm(a) / 4.5);
    wide_scalar *term = allocate_zeros(n, sizeof *term), *next = allocate_zeros(n, sizeof *next);
    for (int64_t step = 0; step < steps; step++) {
        for (int64_t i = 0; i < n; i++)
            term[i] = x[i];
        for (int64_t order = 1; length(n, term) > 1e-18 * length(n, x); order++) {
            apply_transpose(a, 1.0L / (order * steps), term, next);
            for (int64_t i = 0; i < n; i++)
                x[i] += term[i] = next[i];
        }
    }
    free(term);
    free(next);
}

bool check_action(matexa_type type, struct matrix a, struct matrix got)
{
    const int64_t n = a.rows;
    if (!CHECK(matrix_is_finite(got)))
        return false;
    wide_scalar *x = allocate_zeros(n, sizeof *x), *y = allocate_zeros(n, sizeof *y);
    for (int64_t i = 0; i < n; i++)
        x[i] = cexp(I * random_uniform(0, 2 * M_PI));
    apply_transpose(got, 1, x, y);
    apply_series(a, x);
    for (int64_t i = 0; i < n; i++)
        y[i] -= x[i];
    const double size = frobenius(got), error = (double)(length(n, y) / size);
    free(x);
    free(y);

    /* For a normal matrix, cond = |A|_F |exp(A)|_2 / |exp(A)|_F. */
    const double allowed = 20 * unit_roundoff(type);
    if (error <= allowed * fmax(1, frobenius(a) / sqrt((double)n)))
        return true;
    const double cond = frobenius(a) * spectral_norm(got) / size;
    return CHECK_THAT(error <= allowed * fmax(1, cond), "error %.3g = %.3g u, cond about %.3g",
                      error, error / unit_roundoff(type), cond);
}
