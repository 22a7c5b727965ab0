#include "tests/support/matrix.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

bool is_complex(matexa_type type)
{
    return type == MATEXA_C || type == MATEXA_Z;
}

bool is_single(matexa_type type)
{
    return type == MATEXA_S || type == MATEXA_C;
}

char type_letter(matexa_type type)
{
    return "sdcz"[type];
}

size_t type_bytes(matexa_type type)
{
    return (is_single(type) ? sizeof(float) : sizeof(double)) * (is_complex(type) ? 2 : 1);
}

double unit_roundoff(matexa_type type)
{
    return is_single(type) ? 0x1p-24 : 0x1p-53;
}

double smallest_normal(matexa_type type)
{
    return is_single(type) ? FLT_MIN : DBL_MIN;
}

static double round_part(matexa_type type, double part)
{
    return is_single(type) ? (float)part : part;
}

double complex round_to(matexa_type type, double complex value)
{
    return __builtin_complex(round_part(type, creal(value)),
                             is_complex(type) ? round_part(type, cimag(value)) : 0.0);
}

matexa_scalar scalar_of(double complex value)
{
    return matexa_complex(creal(value), cimag(value));
}

double complex random_value(matexa_type type)
{
    const double re = random_normal();
    return round_to(type, is_complex(type) ? (re + I * random_normal()) * sqrt(0.5) : re);
}

struct matrix matrix_zeros(int64_t rows, int64_t cols, int64_t batch)
{
    return (struct matrix){rows, cols, batch,
                           allocate_zeros(rows * cols * batch, sizeof(double complex))};
}

struct matrix matrix_identity(int64_t n)
{
    const struct matrix m = matrix_zeros(n, n, 1);
    for (int64_t i = 0; i < n; i++)
        *at(m, i, i) = 1;
    return m;
}

struct matrix matrix_random(matexa_type type, int64_t rows, int64_t cols, int64_t batch)
{
    const struct matrix m = matrix_zeros(rows, cols, batch);
    for (int64_t k = 0; k < matrix_elements(m); k++)
        m.values[k] = random_value(type);
    return m;
}

struct matrix matrix_clone(struct matrix m)
{
    const struct matrix clone = matrix_zeros(m.rows, m.cols, m.batch);
    memcpy(clone.values, m.values, (size_t)matrix_elements(m) * sizeof *m.values);
    return clone;
}

void matrix_free(struct matrix m)
{
    free(m.values);
}

struct matrix matrix_member(struct matrix m, int64_t b)
{
    return (struct matrix){m.rows, m.cols, 1, m.values + (m.batch == 1 ? 0 : b * m.rows * m.cols)};
}

void matrix_set_block(struct matrix m, int64_t row, int64_t col, struct matrix block)
{
    for (int64_t j = 0; j < block.cols; j++)
        for (int64_t i = 0; i < block.rows; i++)
            *at(m, row + i, col + j) = *at(block, i, j);
}

struct matrix matrix_block(struct matrix m, int64_t row, int64_t col, int64_t rows, int64_t cols)
{
    const struct matrix block = matrix_zeros(rows, cols, 1);
    for (int64_t j = 0; j < cols; j++)
        for (int64_t i = 0; i < rows; i++)
            *at(block, i, j) = *at(m, row + i, col + j);
    return block;
}

struct matrix matrix_transpose(struct matrix m, bool conjugate)
{
    const struct matrix result = matrix_zeros(m.cols, m.rows, m.batch);
    for (int64_t b = 0; b < m.batch; b++) {
        const struct matrix from = matrix_member(m, b), to = matrix_member(result, b);
        for (int64_t j = 0; j < m.cols; j++)
            for (int64_t i = 0; i < m.rows; i++)
                *at(to, j, i) = conjugate ? conj(*at(from, i, j)) : *at(from, i, j);
    }
    return result;
}

void matrix_fill(struct matrix m, double complex value)
{
    for (int64_t k = 0; k < matrix_elements(m); k++)
        m.values[k] = value;
}

void matrix_scale(matexa_type type, struct matrix m, double complex factor)
{
    for (int64_t k = 0; k < matrix_elements(m); k++)
        m.values[k] = round_to(type, factor * m.values[k]);
}

/* Long double's range keeps the squares from overflowing or vanishing. */
static long double magnitude(long double complex value)
{
    const long double re = creall(value), im = cimagl(value);
    return im == 0 ? fabsl(re) : sqrtl(re * re + im * im);
}

static long double larger_or_nan(long double a, long double b)
{
    return isnan(a) || a > b ? a : b;
}

static long double distance(struct matrix m, const double complex *other)
{
    long double norm = 0;
    for (int64_t j = 0; j < m.cols * m.batch; j++) {
        long double sum = 0;
        for (int64_t k = j * m.rows; k < (j + 1) * m.rows; k++)
            sum += magnitude((long double complex)m.values[k] - (other ? other[k] : 0));
        norm = larger_or_nan(norm, sum);
    }
    return norm;
}

long double matrix_norm(struct matrix m)
{
    return distance(m, nullptr);
}

double relative_error(matexa_type type, struct matrix got, struct matrix want)
{
    long double worst = 0;
    for (int64_t b = 0; b < got.batch; b++) {
        const struct matrix reference = matrix_member(want, b);
        const long double norm = larger_or_nan(matrix_norm(reference), smallest_normal(type));
        worst = larger_or_nan(worst, distance(matrix_member(got, b), reference.values) / norm);
    }
    return (double)worst;
}

static bool same_number(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

bool matrix_equal(struct matrix a, struct matrix b)
{
    for (int64_t k = 0; k < matrix_elements(a); k++)
        if (!same_number(creal(a.values[k]), creal(b.values[k])) ||
            !same_number(cimag(a.values[k]), cimag(b.values[k])))
            return false;
    return true;
}

bool matrix_is_finite(struct matrix m)
{
    for (int64_t k = 0; k < matrix_elements(m); k++)
        if (!isfinite(creal(m.values[k])) || !isfinite(cimag(m.values[k])))
            return false;
    return true;
}

bool matrix_is_all_nan(struct matrix m)
{
    for (int64_t k = 0; k < matrix_elements(m); k++)
        if (!isnan(creal(m.values[k])))
            return false;
    return true;
}
