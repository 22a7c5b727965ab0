/* The single-threaded kernels under gemm, add, copy and norm. Each table is indexed by type. */
#ifndef MATEXA_CPU_KERNELS_H
#define MATEXA_CPU_KERNELS_H

#include "backend-cpu/product.h"
#include "backend-cpu/simd.h"

enum {
    LINE_BYTES = 64, /* Of a cache. */
    /* More data than this would not stay in the caches, so its output is stored past them. */
    STREAMED_BYTES = 32 << 20
};

static inline int64_t smaller(int64_t x, int64_t y)
{
    return x < y ? x : y;
}

static inline int64_t larger(int64_t x, int64_t y)
{
    return x > y ? x : y;
}

static inline int64_t divide_up(int64_t x, int64_t divisor)
{
    return (x + divisor - 1) / divisor;
}

static inline int64_t round_up(int64_t x, int64_t multiple)
{
    return divide_up(x, multiple) * multiple;
}

static inline void *skip_elements(const void *data, matexa_type type, int64_t count)
{
    return (char *)data + (count * (int64_t)type_bytes(type));
}

/* The part of a factor that starts at an element. */
static inline struct factor factor_from(struct factor x, matexa_type type, int64_t row, int64_t col)
{
    x.data = skip_elements(x.data, type, (row * x.row_stride) + (col * x.col_stride));
    return x;
}

static inline struct factor factor_transposed(struct factor x)
{
    return (struct factor){x.data, x.col_stride, x.row_stride, x.conjugate};
}

/* Both copy bits, and ignore conjugate. */
struct move_kernels {
    void (*gather)(int64_t rows, int64_t cols, const struct factor *from, void *to, int64_t ld);
    void (*scatter)(int64_t rows, int64_t cols, const void *from, int64_t ld, void *to,
                    int64_t row_stride, int64_t col_stride);
};

/* The elements from each operand of one product to that of the next. */
struct batch_strides {
    int64_t a, b, c;
};

typedef void batch_kernel(const struct product *first, int64_t count,
                          const struct batch_strides *strides);

struct product_kernels {
    product_kernel *multiply;
    batch_kernel *multiply_batch;
    batch_kernel *multiply_dots; /* For contiguous rows of A, and one contiguous column of B. */
    /* For large products. It packs into POOL_SCRATCH_BYTES of scratch, and keeps block_bytes of A
     * in cache. As with multiply, an element's bits do not depend on m or n. */
    void (*multiply_packed)(const struct product *product, void *scratch, int64_t block_bytes);
    int tile_rows, tile_cols, packed_depth;
};

/* factor times a column-major matrix or its conjugate. */
struct term {
    matexa_scalar factor;
    const void *data;
    int64_t ld;
    bool conjugate;
};

/* C = the sum of up to two terms, either of which may be C itself. */
struct sum {
    int64_t rows, cols;
    int count;
    struct term terms[2];
    void *c;
    int64_t ldc;
    bool bypass_cache;
};

struct sum_kernels {
    void (*add)(const struct sum *sum);
    /* C = the first term without its factor, where the term has the table's type. */
    void (*convert)(const struct sum *sum, matexa_type c_type);
};

struct norm_kernels {
    /* A norm of scale times A; for the Frobenius norm, its square. */
    double (*one)(matexa_norm_kind kind, int64_t rows, int64_t cols, const struct factor *a,
                  double scale);
    /* The unscaled norms of matrices that lie stride apart, each too small to pay for a call. */
    void (*tiny)(matexa_norm_kind kind, int64_t rows, int64_t cols, const struct factor *a,
                 int64_t stride, int64_t count, double *norms);
};

typedef const struct move_kernels *const move_table[4];
typedef const struct product_kernels *const product_table[4];
typedef const struct sum_kernels *const sum_table[4];
typedef const struct norm_kernels *const norm_table[4];

SIMD_DECLARE(move_table, move_kernels);
SIMD_DECLARE(product_table, product_kernels);
SIMD_DECLARE(sum_table, sum_kernels);
SIMD_DECLARE(norm_table, norm_kernels);

#endif
