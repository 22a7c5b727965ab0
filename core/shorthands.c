/* The BLAS-shaped calls. They check what only they have, such as leading dimensions, and pass
 * views on. A small call whose arguments are plainly valid host arrays skips the general checks
 * and goes straight to the CPU backend, since those checks would cost as much as its work. */
#include "core/operations.h"
#include "core/plain.h"
#include "core/validate.h"
#include <inttypes.h>
#include <string.h>

/* One matrix argument. rows and cols are those of op(X). */
struct array {
    const char *name;
    char op;
    const void *data;
    int64_t rows, cols, ld;
};

ALWAYS_INLINE bool op_is(char op, char lower_case)
{
    return (op | ('a' - 'A')) == lower_case;
}

ALWAYS_INLINE bool op_is_valid(char op)
{
    return op_is(op, 'n') || op_is(op, 't') || op_is(op, 'c');
}

ALWAYS_INLINE int64_t stored_rows(struct array x)
{
    return op_is(x.op, 'n') ? x.rows : x.cols;
}

/* Returns false for a bad op or leading dimension. */
ALWAYS_INLINE bool set_view(matexa_view *view, matexa_type type, struct array x)
{
    view->data = (void *)x.data;
    view->type = type;
    view->memory = MATEXA_UNKNOWN;
    view->rows = x.rows;
    view->cols = x.cols;
    view->batch = 1;
    view->row_stride = op_is(x.op, 'n') ? 1 : x.ld;
    view->col_stride = op_is(x.op, 'n') ? x.ld : 1;
    view->batch_stride = 0;
    view->conjugate = type_is_complex(type) && op_is(x.op, 'c');
    return op_is_valid(x.op) && x.ld >= stored_rows(x);
}

ALWAYS_INLINE bool is_plain_or_same(matexa_type type, const matexa_view *input,
                                    const matexa_view *output)
{
    return is_plain_beside(type, input, output) ||
           (input->data == output->data && input->row_stride == 1 && !input->conjugate &&
            input->col_stride == output->col_stride);
}

static matexa_status check_size(struct call *call, const char *name, int64_t size)
{
    if (size < 0)
        return REFUSE(call, "%s is %" PRId64 "; it must not be negative.", name, size);
    if (size > MAX_DIMENSION)
        return call_fail(call, MATEXA_ELIMIT, "%s is %" PRId64 "; the limit is %" PRId64 ".", name,
                         size, MAX_DIMENSION);
    return MATEXA_OK;
}

/* Checks the sizes, which the letters name, and the arrays, and describes these as views. */
static matexa_status accept_arrays(struct call *call, matexa_type type, const char *letters,
                                   const int64_t *sizes, int count, const struct array *arrays,
                                   matexa_view *views)
{
    for (int i = 0; letters[i]; i++) {
        const matexa_status status = check_size(call, (char[]){letters[i], '\0'}, sizes[i]);
        if (status != MATEXA_OK)
            return status;
    }
    for (int i = 0; i < count; i++) {
        const struct array x = arrays[i];
        const int64_t least = stored_rows(x) > 1 ? stored_rows(x) : 1;
        if (!op_is_valid(x.op))
            return REFUSE(call, "trans%s has the code %d; it must be 'N', 'T' or 'C'.", x.name,
                          x.op);
        if (x.ld < least)
            return REFUSE(call, "ld%s is %" PRId64 "; it must be at least %" PRId64 ".", x.name,
                          x.ld, least);
        (void)set_view(&views[i], type, x);
    }
    return MATEXA_OK;
}

/* factor points to one element of the type. */
ALWAYS_INLINE matexa_scalar read_factor(matexa_type type, const void *factor)
{
    float singles[2] = {0, 0};
    double doubles[2] = {0, 0};
    if (type_is_single(type)) {
        memcpy(singles, factor, type_bytes(type));
        return matexa_complex(singles[0], singles[1]);
    }
    memcpy(doubles, factor, type_bytes(type));
    return matexa_complex(doubles[0], doubles[1]);
}

static COLD void refuse_null_factor(matexa_context *ctx, const void *alpha)
{
    (void)context_leave(ctx, REFUSE(&ctx->call, "%s is NULL.", alpha ? "beta" : "alpha"));
}

/* If this fails, the call has ended. */
ALWAYS_INLINE matexa_status begin_with_factors(matexa_context *ctx, const void *alpha,
                                               const void *beta)
{
    const matexa_status status = context_begin_operation(ctx);
    if (status != MATEXA_OK || (alpha && beta))
        return status;
    refuse_null_factor(ctx, alpha);
    return MATEXA_EINVAL;
}

ALWAYS_INLINE matexa_status expm(matexa_context *ctx, matexa_type type, int64_t n,
                                 const void *a_data, int64_t lda, void *e_data, int64_t lde)
{
    ctx = context_or_default(ctx);
    matexa_status status = context_begin_operation(ctx);
    if (status != MATEXA_OK)
        return status;

    const struct array a = {"a", 'N', a_data, n, n, lda}, e = {"e", 'N', e_data, n, n, lde};
    struct expm_args args;
    if (set_view(&args.a, type, a) && set_view(&args.e, type, e) && is_plain(type, &args.e) &&
        is_plain_or_same(type, &args.a, &args.e) && are_on_host(&args.a, &args.a, &args.e) &&
        choice_is_surely_cpu(ctx, type, EXPM_PRODUCTS * n * n * n)) {
        args.t = matexa_real(1);
        args.statuses = nullptr;
        args.statuses_memory = args.a.memory = args.e.memory = MATEXA_HOST;
        return context_leave(ctx, matexa_cpu_backend.expm(ctx->cpu, &args));
    }

    matexa_view views[2];
    status = accept_arrays(&ctx->call, type, "n", (int64_t[]){n}, 2, (struct array[]){a, e}, views);
    if (status == MATEXA_OK)
        status = operation_expm(ctx, matexa_real(1), &views[0], &views[1], nullptr);
    return context_leave(ctx, status);
}

ALWAYS_INLINE matexa_status gemm(matexa_context *ctx, matexa_type type, char transa, char transb,
                                 int64_t m, int64_t n, int64_t k, const void *alpha,
                                 const void *a_data, int64_t lda, const void *b_data, int64_t ldb,
                                 const void *beta, void *c_data, int64_t ldc)
{
    ctx = context_or_default(ctx);
    matexa_status status = begin_with_factors(ctx, alpha, beta);
    if (status != MATEXA_OK)
        return status;

    const struct array a = {"a", transa, a_data, m, k, lda}, b = {"b", transb, b_data, k, n, ldb},
                       c = {"c", 'N', c_data, m, n, ldc};
    struct product product;
    product.alpha = read_factor(type, alpha);
    product.beta = read_factor(type, beta);
    matexa_view left, right, output;
    if (set_view(&left, type, a) && set_view(&right, type, b) && set_view(&output, type, c) &&
        is_plain_product(ctx, type, product.alpha, &left, &right, &output)) {
        set_operands(&product, &left, &right, &output, false);
        return context_leave(ctx, cpu_plain_gemm(ctx->cpu, type, &product));
    }

    matexa_view views[3];
    status = accept_arrays(&ctx->call, type, "mnk", (int64_t[]){m, n, k}, 3,
                           (struct array[]){a, b, c}, views);
    if (status == MATEXA_OK)
        status = operation_gemm(ctx, product.alpha, &views[0], &views[1], product.beta, &views[2]);
    return context_leave(ctx, status);
}

ALWAYS_INLINE matexa_status add(matexa_context *ctx, matexa_type type, char transa, char transb,
                                int64_t m, int64_t n, const void *alpha, const void *a_data,
                                int64_t lda, const void *beta, const void *b_data, int64_t ldb,
                                void *c_data, int64_t ldc)
{
    ctx = context_or_default(ctx);
    matexa_status status = begin_with_factors(ctx, alpha, beta);
    if (status != MATEXA_OK)
        return status;

    const struct array a = {"a", transa, a_data, m, n, lda}, b = {"b", transb, b_data, m, n, ldb},
                       c = {"c", 'N', c_data, m, n, ldc};
    struct add_args args;
    args.alpha = read_factor(type, alpha);
    args.beta = read_factor(type, beta);
    if (set_view(&args.a, type, a) && set_view(&args.b, type, b) && set_view(&args.c, type, c) &&
        is_plain(type, &args.c) && is_plain_or_same(type, &args.a, &args.c) &&
        is_plain_or_same(type, &args.b, &args.c) && are_on_host(&args.a, &args.b, &args.c) &&
        choice_is_surely_cpu(ctx, type, 0)) {
        args.a.memory = args.b.memory = args.c.memory = MATEXA_HOST;
        return context_leave(ctx, matexa_cpu_backend.add(ctx->cpu, &args));
    }

    matexa_view views[3];
    status = accept_arrays(&ctx->call, type, "mn", (int64_t[]){m, n}, 3, (struct array[]){a, b, c},
                           views);
    if (status == MATEXA_OK)
        status = operation_add(ctx, args.alpha, &views[0], args.beta, &views[1], &views[2]);
    return context_leave(ctx, status);
}

matexa_status matexa_sexpm(matexa_context *ctx, int64_t n, const float *a, int64_t lda, float *e,
                           int64_t lde)
{
    return expm(ctx, MATEXA_S, n, a, lda, e, lde);
}

matexa_status matexa_dexpm(matexa_context *ctx, int64_t n, const double *a, int64_t lda, double *e,
                           int64_t lde)
{
    return expm(ctx, MATEXA_D, n, a, lda, e, lde);
}

matexa_status matexa_cexpm(matexa_context *ctx, int64_t n, const void *a, int64_t lda, void *e,
                           int64_t lde)
{
    return expm(ctx, MATEXA_C, n, a, lda, e, lde);
}

matexa_status matexa_zexpm(matexa_context *ctx, int64_t n, const void *a, int64_t lda, void *e,
                           int64_t lde)
{
    return expm(ctx, MATEXA_Z, n, a, lda, e, lde);
}

matexa_status matexa_sgemm(matexa_context *ctx, char transa, char transb, int64_t m, int64_t n,
                           int64_t k, float alpha, const float *a, int64_t lda, const float *b,
                           int64_t ldb, float beta, float *c, int64_t ldc)
{
    return gemm(ctx, MATEXA_S, transa, transb, m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc);
}

matexa_status matexa_dgemm(matexa_context *ctx, char transa, char transb, int64_t m, int64_t n,
                           int64_t k, double alpha, const double *a, int64_t lda, const double *b,
                           int64_t ldb, double beta, double *c, int64_t ldc)
{
    return gemm(ctx, MATEXA_D, transa, transb, m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc);
}

matexa_status matexa_cgemm(matexa_context *ctx, char transa, char transb, int64_t m, int64_t n,
                           int64_t k, const void *alpha, const void *a, int64_t lda, const void *b,
                           int64_t ldb, const void *beta, void *c, int64_t ldc)
{
    return gemm(ctx, MATEXA_C, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

matexa_status matexa_zgemm(matexa_context *ctx, char transa, char transb, int64_t m, int64_t n,
                           int64_t k, const void *alpha, const void *a, int64_t lda, const void *b,
                           int64_t ldb, const void *beta, void *c, int64_t ldc)
{
    return gemm(ctx, MATEXA_Z, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

matexa_status matexa_sadd(matexa_context *ctx, char transa, char transb, int64_t m, int64_t n,
                          float alpha, const float *a, int64_t lda, float beta, const float *b,
                          int64_t ldb, float *c, int64_t ldc)
{
    return add(ctx, MATEXA_S, transa, transb, m, n, &alpha, a, lda, &beta, b, ldb, c, ldc);
}

matexa_status matexa_dadd(matexa_context *ctx, char transa, char transb, int64_t m, int64_t n,
                          double alpha, const double *a, int64_t lda, double beta, const double *b,
                          int64_t ldb, double *c, int64_t ldc)
{
    return add(ctx, MATEXA_D, transa, transb, m, n, &alpha, a, lda, &beta, b, ldb, c, ldc);
}

matexa_status matexa_cadd(matexa_context *ctx, char transa, char transb, int64_t m, int64_t n,
                          const void *alpha, const void *a, int64_t lda, const void *beta,
                          const void *b, int64_t ldb, void *c, int64_t ldc)
{
    return add(ctx, MATEXA_C, transa, transb, m, n, alpha, a, lda, beta, b, ldb, c, ldc);
}

matexa_status matexa_zadd(matexa_context *ctx, char transa, char transb, int64_t m, int64_t n,
                          const void *alpha, const void *a, int64_t lda, const void *beta,
                          const void *b, int64_t ldb, void *c, int64_t ldc)
{
    return add(ctx, MATEXA_Z, transa, transb, m, n, alpha, a, lda, beta, b, ldb, c, ldc);
}
