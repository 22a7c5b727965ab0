/* Norms of batches. A large matrix is cut into parts by its size alone, and their norms are
 * combined in order, so the bits do not depend on the threads. */
#include "backend-cpu/blas.h"
#include "backend-cpu/kernels.h"
#include "backend-cpu/operations.h"
#include "backend-cpu/state.h"
#include "core/pool.h"

#include <math.h>

enum {
    PART_ELEMENTS = 1 << 16,
    PART_ROWS = 512,
    LINE_ROWS = 16,
    SHORT_COLUMN = 3,
    TINY_ELEMENTS = 16,
    MOST_PARTS = 256,
    ELEMENTS_PER_NANOSECOND = 3
};

/* One matrix, transposed if that makes its columns the denser direction. */
struct matrix {
    matexa_type type;
    matexa_norm_kind kind;
    int64_t rows, cols;
    struct factor a;
};

struct parts {
    const struct matrix *matrix;
    double scale;
    bool by_rows;
    int64_t length; /* Rows or columns in a part. */
    double *norms;
};

struct batch {
    struct matrix first;
    int64_t stride;
    double *norms;
    int threads_per_matrix;
};

static void measure_part(void *context, int64_t begin, int64_t end, [[maybe_unused]] int worker)
{
    const struct parts *parts = context;
    const struct matrix *matrix = parts->matrix;
    bool by_rows = parts->by_rows;
    struct factor a =
        factor_from(matrix->a, matrix->type, by_rows ? begin : 0, by_rows ? 0 : begin);
    parts->norms[begin / parts->length] = (*SIMD_SELECT(norm_kernels))[matrix->type]->one(
        matrix->kind, by_rows ? end - begin : matrix->rows, by_rows ? matrix->cols : end - begin,
        &a, parts->scale);
}

static double measure_in_parts(const struct matrix *matrix, double scale, int threads)
{
    double norms[MOST_PARTS];
    bool by_rows = matrix->kind == MATEXA_NORM_INF ||
                   (matrix->kind != MATEXA_NORM_ONE && matrix->rows / PART_ROWS > matrix->cols);
    int64_t total = by_rows ? matrix->rows : matrix->cols;
    int64_t wanted = smaller(MOST_PARTS, matrix->rows * matrix->cols / PART_ELEMENTS);
    int64_t length = round_up(divide_up(total, wanted), by_rows ? PART_ROWS : 1);
    /* Memory wants long runs. The largest row sum is the same however the rows are shared. */
    if (matrix->kind == MATEXA_NORM_INF)
        length = larger(length, round_up(divide_up(total, threads), LINE_ROWS));
    struct parts parts = {matrix, scale, by_rows, length, norms};
    pool_for(threads, total, length, measure_part, &parts);

    double norm = 0;
    for (int64_t i = 0; i * length < total; i++) {
        if (matrix->kind == MATEXA_NORM_FROBENIUS)
            norm += norms[i];
        else if (norms[i] > norm || isnan(norms[i]))
            norm = norms[i];
    }
    return norm;
}

static double scaled_norm(const struct matrix *matrix, double scale, int threads)
{
    double norm = matrix->rows * matrix->cols > PART_ELEMENTS
                      ? measure_in_parts(matrix, scale, threads)
                      : (*SIMD_SELECT(norm_kernels))[matrix->type]->one(
                            matrix->kind, matrix->rows, matrix->cols, &matrix->a, scale);
    return matrix->kind == MATEXA_NORM_FROBENIUS ? sqrt(norm) : norm;
}

static bool has_squares(const struct matrix *matrix)
{
    return matrix->type == MATEXA_Z ||
           (matrix->type == MATEXA_D && matrix->kind == MATEXA_NORM_FROBENIUS);
}

/* Squares of doubles can leave the range. It shows in the norm, and a scaled pass then follows. */
static bool has_left_range(double norm)
{
    return isinf(norm) || norm < 0x1p-400;
}

static double rescaled_norm(const struct matrix *matrix, double norm, int threads)
{
    double scale = isinf(norm) ? 0x1p-600 : 0x1p600;
    return scaled_norm(matrix, scale, threads) / scale;
}

static double norm_of(const struct matrix *matrix, int threads)
{
    double norm = 0;
    /* LAPACK's scalar loop keeps up only where columns are too short for vectors. */
    if (matrix->type == MATEXA_D && matrix->kind == MATEXA_NORM_ONE &&
        matrix->rows <= SHORT_COLUMN && matrix->rows * matrix->cols <= PART_ELEMENTS &&
        lapack_one_norm(matrix->rows, matrix->cols, matrix->a, &norm))
        return norm;
    norm = scaled_norm(matrix, 1, threads);
    return has_squares(matrix) && has_left_range(norm) ? rescaled_norm(matrix, norm, threads)
                                                       : norm;
}

static void measure_tiny_matrices(void *context, int64_t begin, int64_t end,
                                  [[maybe_unused]] int worker)
{
    const struct batch *batch = context;
    struct matrix matrix = batch->first;
    matrix.a.data = skip_elements(matrix.a.data, matrix.type, begin * batch->stride);
    (*SIMD_SELECT(norm_kernels))[matrix.type]->tiny(matrix.kind, matrix.rows, matrix.cols,
                                                    &matrix.a, batch->stride, end - begin,
                                                    batch->norms + begin);
    for (int64_t i = has_squares(&matrix) ? begin : end; i < end; i++) {
        if (!has_left_range(batch->norms[i]))
            continue;
        matrix.a.data = skip_elements(batch->first.a.data, matrix.type, i * batch->stride);
        batch->norms[i] = rescaled_norm(&matrix, batch->norms[i], 1);
    }
}

static void measure_matrices(void *context, int64_t begin, int64_t end, [[maybe_unused]] int worker)
{
    const struct batch *batch = context;
    struct matrix matrix = batch->first;
    for (int64_t i = begin; i < end; i++) {
        matrix.a.data = skip_elements(batch->first.a.data, matrix.type, i * batch->stride);
        batch->norms[i] = norm_of(&matrix, batch->threads_per_matrix);
    }
}

static struct matrix first_matrix(const struct norm_args *args)
{
    const matexa_view *a = &args->a;
    /* All norms of a number are the same, and this one needs no squares. */
    if (a->rows * a->cols == 1)
        return (struct matrix){a->type, MATEXA_NORM_MAX, 1, 1, factor_of(a)};
    if (a->cols == 1 || (a->rows > 1 && llabs(a->row_stride) <= llabs(a->col_stride)))
        return (struct matrix){a->type, args->kind, a->rows, a->cols, factor_of(a)};
    matexa_norm_kind kind = args->kind;
    if (kind == MATEXA_NORM_ONE || kind == MATEXA_NORM_INF)
        kind = kind == MATEXA_NORM_ONE ? MATEXA_NORM_INF : MATEXA_NORM_ONE;
    return (struct matrix){a->type, kind, a->cols, a->rows, factor_transposed(factor_of(a))};
}

matexa_status cpu_norm(void *state, const struct norm_args *args)
{
    struct call *call = ((struct cpu_state *)state)->call;
    const matexa_view *a = &args->a;
    int64_t elements = a->rows * a->cols;
    const bool is_tiny = elements <= TINY_ELEMENTS;
    const int64_t work = is_tiny ? 2 * elements : elements + 64;
    int threads = pool_threads_for(call, (double)work * (double)a->batch / ELEMENTS_PER_NANOSECOND);
    bool shares_matrices = elements > PART_ELEMENTS && a->batch < 4 * (int64_t)threads;
    struct batch batch = {first_matrix(args), a->batch_stride, args->norms,
                          shares_matrices ? threads : 1};
    pool_for(shares_matrices ? 1 : threads, a->batch, PART_ELEMENTS / work,
             is_tiny ? measure_tiny_matrices : measure_matrices, &batch);
    call->report.route = "reduction";
    return MATEXA_OK;
}
