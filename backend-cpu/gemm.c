/* Sends each product to OpenBLAS or to our own kernels, by its shape alone. */
#include "backend-cpu/blas.h"
#include "backend-cpu/multiply.h"
#include "backend-cpu/operations.h"
#include "core/pool.h"

/* In multiply-adds of one product. */
enum {
    UNTHREADED_BYTES = 76 * 76 * 76 * 8, /* Times the bytes of an element. */
    SMALL_PRODUCT = 128 * 128 * 128, /* Up to here, OpenBLAS's packing and threads cost too much. */
    LARGE_PRODUCT =
        512 * 512 * 512, /* From here, its threads are busy with one matrix at a time. */
    SMALL_VECTOR_PRODUCT = 256,
    LARGE_VECTOR_PRODUCT = 256 * 256,
    STREAMED_OUTER_PRODUCT = 64 * 64, /* In a batch of more than CACHED_OUTER_BYTES. */
    TINY_PRODUCT = 47 * 47 * 47 /* Up to here, reaching OpenBLAS costs more than it can gain. */
};

enum {
    CACHED_OUTER_BYTES = 12 << 20
};

constexpr double multiply_adds_between_reports = 1e10;

static const char blas_route[] = "OpenBLAS";

/* Our kernels' vectors run down the columns of A, and a vector shape cannot pay for packing it. */
static bool suits_gemv(const struct product *product, int64_t count)
{
    if ((product->m > 1 && product->n > 1) || product->k == 1)
        return false;
    bool fills_vectors = product->m > 1 && product->a.row_stride == 1;
    return multiply_adds(product) >
           (fills_vectors || count > 1 ? LARGE_VECTOR_PRODUCT : SMALL_VECTOR_PRODUCT);
}

/* OpenBLAS's AVX-512 kernels for small real products run their vectors along any axis, so odd rows
 * cost them little. Only with A alone transposed are they slower than ours. */
static bool suits_small_kernels(matexa_type type, const struct product *product)
{
    bool has_few_rows = product->m * (int64_t)type_bytes(type) < 64 ||
                        (product->m <= 16 && product->a.row_stride != 1 && product->k > 64);
    bool is_dot_like = product->a.row_stride != 1 && product->b.row_stride == 1;
    return !type_is_complex(type) &&
           (has_few_rows || (!is_dot_like && multiply_adds(product) > TINY_PRODUCT)) &&
           simd_level() == SIMD_AVX512 && !blas_is_narrower_than(SIMD_AVX512);
}

static bool suits_blas(const struct products *batch)
{
    const struct product *product = &batch->first;
    /* The program's threads have the cores already, and OpenBLAS would add its own. */
    if (batch->c_row_stride != 1 || inside_openmp_region())
        return false;
    if (suits_gemv(product, batch->count))
        return true;
    if (batch->count == 1 &&
        multiply_adds(product) * (double)type_bytes(batch->type) <= UNTHREADED_BYTES)
        return suits_small_kernels(batch->type, product);
    bool is_batch = batch->count > 1 && simd_level() != SIMD_BASELINE;
    return multiply_adds(product) > (is_batch ? LARGE_PRODUCT : SMALL_PRODUCT) &&
           !blas_is_narrower_than(simd_level());
}

static const char *multiply_batch(struct cpu_state *state, const struct products *batch)
{
    if (!suits_blas(batch) || !blas_multiply(batch->type, &batch->first))
        return multiply_on_pool(state, batch);
    for (int64_t i = 1; i < batch->count; i++) {
        struct product product = product_at(batch, i);
        (void)blas_multiply(batch->type, &product);
    }
    return blas_route;
}

const char *cpu_multiply(struct cpu_state *state, matexa_type type, const struct product *product)
{
    struct products batch = {type, *product, 1, 1, {}};
    /* Only our baseline kernel is so much slower than OpenBLAS that a second pool is worth it. */
    if (simd_level() == SIMD_BASELINE)
        return multiply_batch(state, &batch);
    return multiply_on_pool(state, &batch);
}

/* Makes the columns of C contiguous if it can. */
static void arrange(const struct gemm_args *args, struct products *batch)
{
    const matexa_view *c = &args->c;
    bool has_dense_columns = c->row_stride == 1 || c->rows == 1;
    bool has_dense_rows = c->col_stride == 1 || c->cols == 1;
    bool transposed = has_dense_rows && (!has_dense_columns || (c->rows == 1 && c->cols > 1));
    set_operands(&batch->first, &args->a, &args->b, c, transposed);
    batch->first.alpha = args->alpha;
    batch->first.beta = args->beta;
    batch->type = c->type;
    batch->c_row_stride = has_dense_columns || has_dense_rows ? 1 : c->row_stride;
    batch->count = c->batch;
    batch->strides.a = (transposed ? &args->b : &args->a)->batch_stride;
    batch->strides.b = (transposed ? &args->a : &args->b)->batch_stride;
    batch->strides.c = c->batch_stride;
}

/* Works through slices of the batch, or of the columns of a large matrix. */
static matexa_status multiply_with_progress(struct cpu_state *state, const struct products *batch)
{
    const struct product *first = &batch->first;
    double per_slice = multiply_adds_between_reports / multiply_adds(first);
    int64_t matrices = larger(1, (int64_t)per_slice);
    int64_t cols = per_slice >= 1 ? first->n : larger(512, (int64_t)(per_slice * (double)first->n));
    for (int64_t i = 0; i < batch->count; i += matrices) {
        for (int64_t left = 0; left < first->n; left += cols) {
            double done = ((double)i + ((double)left / (double)first->n)) / (double)batch->count;
            matexa_status status = call_progress(state->call, done);
            if (status != MATEXA_OK)
                return status;
            struct products slice = *batch;
            slice.count = smaller(matrices, batch->count - i);
            slice.first = product_at(batch, i);
            slice.first.n = smaller(cols, first->n - left);
            slice.first.b = factor_from(slice.first.b, batch->type, 0, left);
            slice.first.c = skip_elements(slice.first.c, batch->type, left * first->ldc);
            state->call->report.route = multiply_batch(state, &slice);
        }
    }
    return MATEXA_OK;
}

static bool is_large_outer_product(const struct products *batch)
{
    const struct product *product = &batch->first;
    const int64_t elements = product->m * product->n;
    const bool leaves_cache =
        elements >= STREAMED_OUTER_PRODUCT &&
        elements * batch->count > CACHED_OUTER_BYTES / (int64_t)type_bytes(batch->type);
    return product->k == 1 && (elements > LARGE_VECTOR_PRODUCT || leaves_cache) &&
           product->alpha.re == 1 && product->alpha.im == 0 && product->beta.re == 0 &&
           product->beta.im == 0;
}

static matexa_view view_of(const struct products *batch, struct factor x, int64_t batch_stride)
{
    return (matexa_view){(void *)x.data, batch->type,  MATEXA_HOST,  batch->first.m, batch->first.n,
                         batch->count,   x.row_stride, x.col_stride, batch_stride,   x.conjugate};
}

/* OpenBLAS would write C twice: once to clear it, and once to add the product. Our tiles would
 * write it across its columns, an order that the prefetcher cannot follow. */
static matexa_status multiply_outer(struct cpu_state *state, const struct products *batch)
{
    const struct product *first = &batch->first;
    const struct factor c = {first->c, batch->c_row_stride, first->ldc, false};
    struct map_args outer = {.function = MAP_MULTIPLY,
                             .a = view_of(batch, first->a, batch->strides.a),
                             .b = view_of(batch, first->b, batch->strides.b),
                             .c = view_of(batch, c, batch->strides.c)};
    outer.a.col_stride = outer.b.row_stride = 0;
    return cpu_map(state, &outer);
}

static matexa_status multiply_all(struct cpu_state *state, const struct products *batch)
{
    if (is_large_outer_product(batch))
        return multiply_outer(state, batch);
    double work = multiply_adds(&batch->first) * (double)batch->count;
    if (state->call->options.progress && work > multiply_adds_between_reports)
        return multiply_with_progress(state, batch);
    state->call->report.route = multiply_batch(state, batch);
    return MATEXA_OK;
}

NEVER_INLINE matexa_status multiply_one(struct cpu_state *state, matexa_type type,
                                        const struct product *product)
{
    return multiply_all(state, &(struct products){type, *product, 1, 1, {}});
}

matexa_status cpu_plain_gemm(void *state, matexa_type type, const struct product *product)
{
    /* A tiny product takes less time than choosing a route for it. */
    if ((product->m | product->n | product->k) >= 64 ||
        product->m * product->n * product->k > TINY_PRODUCT)
        return multiply_one(state, type, product);
    struct cpu_state *cpu = state;
    cpu->call->report.route = REGISTER_BLOCKED_ROUTE;
    cpu->multiply[type](product);
    return MATEXA_OK;
}

matexa_status cpu_gemm(void *state, const struct gemm_args *args)
{
    struct products batch;
    arrange(args, &batch);
    if (batch.count == 1 && batch.c_row_stride == 1)
        return cpu_plain_gemm(state, batch.type, &batch.first);
    return multiply_all(state, &batch);
}
