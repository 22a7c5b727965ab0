/* Norms. Pieces of columns become magnitudes in double, which are then reduced whatever the type.
 */
#include "backend-cpu/kernels.h"
#include "backend-cpu/vector.h"

#include <math.h>

enum {
    PIECE = 2048,
    CHAINS = 4, /* Of additions, which hide each other's latency. */
    ROW_SUMS = 4096,
    FETCHED_BYTES = 1024
};

enum measure {
    MODULI,
    SQUARES,
    ADD_MODULI /* To what is there. */
};

/* Writes |scale x| or its square for each of count elements. */
typedef void magnitudes_function(int64_t count, const void *x, int64_t stride, double scale,
                                 enum measure measure, double *magnitudes);

static double sum_of(int64_t count, const double *x)
{
    vector_double sums[2] = {};
    int64_t i = 0;
    for (; i + (2 * (int64_t)DOUBLES) <= count; i += 2 * (int64_t)DOUBLES) {
        sums[0] += vector_load_double(x + i);
        sums[1] += vector_load_double(x + i + DOUBLES);
    }
    double sum = i ? vector_sum_double(sums[0] + sums[1]) : 0;
    for (; i < count; i++)
        sum += x[i];
    return sum;
}

/* Without their signs, the bits of doubles are ordered as the numbers are, with NaN above all. */
ALWAYS_INLINE int64_t magnitude_bits(double x)
{
    int64_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return bits & INT64_MAX;
}

ALWAYS_INLINE double largest_of(int64_t count, const double *x, double so_far)
{
    int64_t bits = magnitude_bits(so_far);
    for (int64_t i = 0; i < count; i++)
        bits = larger(bits, magnitude_bits(x[i]));
    memcpy(&so_far, &bits, sizeof so_far);
    return so_far;
}

/* Fetches the next column meanwhile, since the processor takes much of a run to notice it. */
static void add_moduli(magnitudes_function *measure, matexa_type type, int64_t count,
                       struct factor column, double scale, double *sums)
{
    int64_t bytes = (int64_t)type_bytes(type);
    for (int64_t top = 0; top < count; top += FETCHED_BYTES / bytes) {
        int64_t length = smaller(FETCHED_BYTES / bytes, count - top);
        const char *next = factor_from(column, type, top, 1).data;
        for (int64_t i = 0; column.row_stride == 1 && i < length * bytes; i += LINE_BYTES)
            __builtin_prefetch(next + i, 0, 2);
        measure(length, factor_from(column, type, top, 0).data, column.row_stride, scale,
                ADD_MODULI, sums + top);
    }
}

static double largest_row_sum(magnitudes_function *measure, matexa_type type, int64_t rows,
                              int64_t cols, const struct factor *a, double scale)
{
    alignas(VECTOR_BYTES) double sums[ROW_SUMS];
    double norm = 0;
    int64_t step = round_up(divide_up(rows, divide_up(rows, ROW_SUMS)), DOUBLES);
    for (int64_t top = 0; top < rows; top += step) {
        int64_t count = smaller(step, rows - top);
        measure(count, factor_from(*a, type, top, 0).data, a->row_stride, scale, MODULI, sums);
        for (int64_t j = 1; j < cols; j++)
            add_moduli(measure, type, count, factor_from(*a, type, top, j), scale, sums);
        norm = largest_of(count, sums, norm);
    }
    return norm;
}

static double norm_by(magnitudes_function *measure, matexa_type type, matexa_norm_kind kind,
                      int64_t rows, int64_t cols, const struct factor *a, double scale)
{
    if (kind == MATEXA_NORM_INF)
        return largest_row_sum(measure, type, rows, cols, a, scale);
    if (kind != MATEXA_NORM_ONE && a->col_stride == rows * a->row_stride) {
        rows *= cols;
        cols = 1;
    }
    alignas(VECTOR_BYTES) double magnitudes[PIECE];
    bool squared = kind == MATEXA_NORM_FROBENIUS;
    double norm = 0;
    for (int64_t j = 0; j < cols; j++) {
        double column = 0;
        for (int64_t top = 0; top < rows; top += PIECE) {
            int64_t count = smaller(PIECE, rows - top);
            measure(count, factor_from(*a, type, top, j).data, a->row_stride, scale,
                    squared ? SQUARES : MODULI, magnitudes);
            column = kind == MATEXA_NORM_MAX ? largest_of(count, magnitudes, column)
                                             : column + sum_of(count, magnitudes);
        }
        norm = squared ? norm + column : largest_of(1, &column, norm);
    }
    return norm;
}

#define TEMPLATE "backend-cpu/kernels/norm.inc"
#include "backend-cpu/each_type.h"

norm_table LEVELED(norm_kernels) = TYPED_TABLE(&kernels);
