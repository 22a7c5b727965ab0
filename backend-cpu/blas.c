#include "backend-cpu/blas.h"

#include "backend-cpu/kernels.h"

#include <cblas.h>
#include <lapacke.h>
#include <limits.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    /* Each caller takes a buffer from a table of at least 50, and OpenBLAS crashes without one. */
    MOST_CALLERS = 24
};

static sem_t admissions;
static unsigned admission_count;
static bool lost_its_threads;
static pthread_mutex_t forking = PTHREAD_MUTEX_INITIALIZER;

static void enter()
{
    while (sem_wait(&admissions) != 0)
        continue;
}

static void leave()
{
    (void)sem_post(&admissions);
}

/* A fork during another thread's product would hang the parent or the child. */
static void close_for_fork()
{
    (void)pthread_mutex_lock(&forking);
    for (unsigned i = 0; i < admission_count; i++)
        enter();
}

static void reopen_after_fork()
{
    for (unsigned i = 0; i < admission_count; i++)
        leave();
    (void)pthread_mutex_unlock(&forking);
}

/* libgomp's threads are gone in a child, which would wait for them in its next parallel region. */
static void reopen_in_child()
{
    lost_its_threads = openblas_get_parallel() == OPENBLAS_OPENMP;
    reopen_after_fork();
}

/* OpenBLAS registered its fork handler earlier, so it runs after ours. */
__attribute__((constructor)) static void guard_openblas()
{
    /* A build without threads may have no locks either. */
    admission_count = openblas_get_parallel() == OPENBLAS_SEQUENTIAL ? 1 : MOST_CALLERS;
    (void)sem_init(&admissions, 0, admission_count);
    (void)pthread_atfork(close_for_fork, reopen_after_fork, reopen_in_child);
}

/* A factor as BLAS sees it: op applied to a column-major matrix of rows by cols. */
struct stored {
    const void *data;
    enum CBLAS_TRANSPOSE op;
    int rows, cols, ld;
};

static bool is_positive_int(int64_t x)
{
    return x > 0 && x <= INT_MAX;
}

ALWAYS_INLINE bool find_columns(struct factor x, int64_t rows, int64_t cols,
                                enum CBLAS_TRANSPOSE op, struct stored *stored)
{
    int64_t ld = cols == 1 ? rows : x.col_stride;
    if ((x.row_stride != 1 && rows > 1) || ld < rows || !is_positive_int(ld) ||
        !is_positive_int(cols))
        return false;
    *stored = (struct stored){x.data, op, (int)rows, (int)cols, (int)ld};
    return true;
}

ALWAYS_INLINE bool find_storage(struct factor x, int64_t rows, int64_t cols, struct stored *stored)
{
    return find_columns(x, rows, cols, x.conjugate ? CblasConjNoTrans : CblasNoTrans, stored) ||
           find_columns(factor_transposed(x), cols, rows, x.conjugate ? CblasConjTrans : CblasTrans,
                        stored);
}

struct factors {
    float single_alpha[2], single_beta[2];
    double alpha[2], beta[2];
};

ALWAYS_INLINE struct factors factors_of(const struct product *p)
{
    return (struct factors){{(float)p->alpha.re, (float)p->alpha.im},
                            {(float)p->beta.re, (float)p->beta.im},
                            {p->alpha.re, p->alpha.im},
                            {p->beta.re, p->beta.im}};
}

static bool try_gemm(matexa_type type, const struct product *p)
{
    struct stored a;
    struct stored b;
    struct stored c;
    if (!find_storage(p->a, p->m, p->k, &a) || !find_storage(p->b, p->k, p->n, &b) ||
        !find_columns(column_major(p->c, p->ldc), p->m, p->n, CblasNoTrans, &c))
        return false;
    struct factors f = factors_of(p);
    int k = (int)p->k;
    if (type == MATEXA_S)
        cblas_sgemm(CblasColMajor, a.op, b.op, c.rows, c.cols, k, *f.single_alpha, a.data, a.ld,
                    b.data, b.ld, *f.single_beta, p->c, c.ld);
    else if (type == MATEXA_D)
        cblas_dgemm(CblasColMajor, a.op, b.op, c.rows, c.cols, k, *f.alpha, a.data, a.ld, b.data,
                    b.ld, *f.beta, p->c, c.ld);
    else if (type == MATEXA_C)
        cblas_cgemm(CblasColMajor, a.op, b.op, c.rows, c.cols, k, f.single_alpha, a.data, a.ld,
                    b.data, b.ld, f.single_beta, p->c, c.ld);
    else
        cblas_zgemm(CblasColMajor, a.op, b.op, c.rows, c.cols, k, f.alpha, a.data, a.ld, b.data,
                    b.ld, f.beta, p->c, c.ld);
    return true;
}

static void dot(matexa_type type, const struct stored *a, const void *x, int incx, void *result)
{
    const bool conjugates = a->op == CblasConjTrans;
    if (type == MATEXA_S)
        *(float *)result = cblas_sdot(a->rows, a->data, 1, x, incx);
    else if (type == MATEXA_D)
        *(double *)result = cblas_ddot(a->rows, a->data, 1, x, incx);
    else if (type == MATEXA_C)
        (conjugates ? cblas_cdotc_sub : cblas_cdotu_sub)(a->rows, a->data, 1, x, incx, result);
    else
        (conjugates ? cblas_zdotc_sub : cblas_zdotu_sub)(a->rows, a->data, 1, x, incx, result);
}

/* y = alpha A x + beta y, where x is the first column of a factor and y is the product's C. A
 * single row of A becomes one stored column, which makes it a dot product. */
NEVER_INLINE bool try_gemv(matexa_type type, const struct product *p, struct factor matrix,
                           int64_t rows, struct factor x, int64_t y_stride)
{
    struct stored a = {};
    bool is_dot = rows == 1 && find_columns(factor_transposed(matrix), p->k, 1,
                                            matrix.conjugate ? CblasConjTrans : CblasTrans, &a);
    if (x.conjugate || !is_positive_int(x.row_stride) || !is_positive_int(y_stride) ||
        !(is_dot || find_storage(matrix, rows, p->k, &a)))
        return false;
    /* BLAS says only that y need not be set where beta is 0, and some kernels keep its NaNs. */
    for (int64_t i = 0; p->beta.re == 0 && p->beta.im == 0 && i < rows; i++)
        memset(skip_elements(p->c, type, i * y_stride), 0, type_bytes(type));
    struct factors f = factors_of(p);
    int incx = (int)x.row_stride;
    int incy = (int)y_stride;
    /* OpenBLAS's dot products are faster than its gemv of one column, and some are threaded. */
    if (is_dot && f.alpha[0] == 1 && f.alpha[1] == 0 && f.beta[0] == 0 && f.beta[1] == 0)
        dot(type, &a, x.data, incx, p->c);
    else if (type == MATEXA_S)
        cblas_sgemv(CblasColMajor, a.op, a.rows, a.cols, *f.single_alpha, a.data, a.ld, x.data,
                    incx, *f.single_beta, p->c, incy);
    else if (type == MATEXA_D)
        cblas_dgemv(CblasColMajor, a.op, a.rows, a.cols, *f.alpha, a.data, a.ld, x.data, incx,
                    *f.beta, p->c, incy);
    else if (type == MATEXA_C)
        cblas_cgemv(CblasColMajor, a.op, a.rows, a.cols, f.single_alpha, a.data, a.ld, x.data, incx,
                    f.single_beta, p->c, incy);
    else
        cblas_zgemv(CblasColMajor, a.op, a.rows, a.cols, f.alpha, a.data, a.ld, x.data, incx,
                    f.beta, p->c, incy);
    return true;
}

bool blas_multiply(matexa_type type, const struct product *p)
{
    if (lost_its_threads)
        return false;
    enter();
    bool done = (p->n == 1 && try_gemv(type, p, p->a, p->m, p->b, 1)) ||
                (p->m == 1 && try_gemv(type, p, factor_transposed(p->b), p->n,
                                       factor_transposed(p->a), p->n == 1 ? 1 : p->ldc)) ||
                try_gemm(type, p);
    leave();
    return done;
}

bool lapack_one_norm(int64_t rows, int64_t cols, struct factor doubles, double *norm)
{
    struct stored a;
    if (!find_columns(doubles, rows, cols, CblasNoTrans, &a))
        return false;
    /* The routine without _work would return an error code as the norm of a NaN. */
    *norm = LAPACKE_dlange_work(LAPACK_COL_MAJOR, '1', a.rows, a.cols, a.data, a.ld, nullptr);
    return true;
}

/* Names that this table lacks are newer than it, or belong to other architectures. */
static int kernel_level(const char *name)
{
    static const char *const avx2[] = {"Haswell", "Zen"};
    static const char *const older[] = {
        "Katmai",    "Northwood", "Prescott",  "Banias",      "Core2",      "Penryn",
        "Atom",      "Nehalem",   "Opteron",   "Barcelona",   "Dunnington", "Opteron_SSE3",
        "Nano",      "Bobcat",    "Bulldozer", "Sandybridge", "Piledriver", "Steamroller",
        "Excavator", "generic",   "Unknown"};
    for (size_t i = 0; i < sizeof avx2 / sizeof *avx2; i++)
        if (strcasecmp(name, avx2[i]) == 0)
            return SIMD_AVX2;
    for (size_t i = 0; i < sizeof older / sizeof *older; i++)
        if (strcasecmp(name, older[i]) == 0)
            return SIMD_BASELINE;
    return SIMD_AVX512;
}

static int blas_level;
static char version[32];
static pthread_once_t inspection = PTHREAD_ONCE_INIT;

/* Once only, since OpenBLAS builds the text of its configuration in a static buffer. */
static void inspect_openblas()
{
    (void)sscanf(openblas_get_config(), "OpenBLAS %31s", version);
    blas_level = kernel_level(openblas_get_corename());
}

bool blas_is_narrower_than(int level)
{
    (void)pthread_once(&inspection, inspect_openblas);
    return blas_level < level;
}

void blas_describe(char *text, size_t size)
{
    (void)pthread_once(&inspection, inspect_openblas);
    int supported = simd_supported();
    const char *cure = "";
    if (blas_is_narrower_than(supported))
        cure = supported == SIMD_AVX512 ? "SkylakeX" : "Haswell";
    (void)snprintf(
        text, size, "OpenBLAS %s with its %s kernel%s%s", version, openblas_get_corename(),
        *cure ? ", which is slower than this processor allows: upgrade OpenBLAS or start "
                "the program with OPENBLAS_CORETYPE="
              : "",
        cure);
}
