/* Timing loops for matexa, raw OpenBLAS and LAPACKE, and a threaded copy. */
#include "bench/job.h"
#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

static const float one_c[2] = {1, 0}, zero_c[2] = {0, 0};
static const double one_z[2] = {1, 0}, zero_z[2] = {0, 0};

/* Views describe data, so a program builds them once and not for each call. */
struct described_job {
    struct job job;
    matexa_view a, b, c;
};

static struct described_job describe(const struct job *job)
{
    const int64_t n = job->n;
    matexa_view a = matexa_batch(job->type, job->a, n, n, job->batch);
    matexa_view b = matexa_batch(job->type, job->b, n, n, job->batch);
    matexa_view c = matexa_batch(job->type, job->c, n, n, job->batch);
    a.row_stride = job->a_step;
    a.col_stride = job->a_line;
    a.batch_stride = job->a_line * n;
    /* The peers of expm read their arrays by rows. */
    if (job->transpose_a != (job->operation == JOB_EXPM))
        a = matexa_transposed(a);
    if (job->operation == JOB_EXPM)
        c = matexa_transposed(c);
    if (job->operation == JOB_GEMV)
        b.cols = c.cols = 1;
    if (job->operation == JOB_OUTER)
        a.cols = b.cols = 1;
    if (job->operation == JOB_DOT) {
        a = matexa_batch(job->type, job->a, n * n, 1, job->batch);
        b = matexa_batch(job->type, job->b, n * n, 1, job->batch);
    }
    if (job->operation == JOB_DOT || job->operation == JOB_TRACE)
        c.rows = c.cols = 1;
    return (struct described_job){*job, a, b, c};
}

static matexa_status call_norm(const struct job *job, const matexa_view *a)
{
    static const matexa_norm_kind kinds[] = {MATEXA_NORM_FROBENIUS, MATEXA_NORM_ONE,
                                             MATEXA_NORM_INF, MATEXA_NORM_MAX};
    return matexa_norm(job->state, kinds[job->operation - JOB_NORM], a, job->c);
}

static int call_matexa(const struct job *job)
{
    struct described_job *views = (struct described_job *)job;
    matexa_view *a = &views->a, *b = &views->b, *c = &views->c;
    matexa_context *ctx = job->state;
    switch (job->operation) {
    case JOB_EXPM:
        return (int)matexa_expm(ctx, matexa_real(1), a, c, nullptr);
    case JOB_GEMM:
    case JOB_GEMV:
        return (int)matexa_gemm(ctx, matexa_real(1), a, b, matexa_real(0), c);
    case JOB_ADD:
        return (int)matexa_add(ctx, matexa_real(1), a, matexa_real(1), b, c);
    case JOB_FILL:
        return (int)matexa_fill(ctx, matexa_real(3), c);
    case JOB_UNIFORM:
        return (int)matexa_random(ctx, MATEXA_UNIFORM, 1, c);
    case JOB_NORMAL:
        return (int)matexa_random(ctx, MATEXA_NORMAL, 1, c);
    case JOB_SCALE:
        return (int)matexa_scale(ctx, matexa_real(3), a, c);
    case JOB_DIVIDE:
        return (int)matexa_divide(ctx, a, matexa_real(3), c);
    case JOB_HADAMARD:
        return (int)matexa_hadamard(ctx, a, b, c);
    case JOB_OUTER:
        return (int)matexa_outer(ctx, a, b, c);
    case JOB_DOT:
        return (int)matexa_dot(ctx, a, b, c);
    case JOB_IDENTITY:
        return (int)matexa_identity(ctx, c);
    case JOB_SUBTRACT:
        return (int)matexa_subtract(ctx, a, b, c);
    case JOB_TRACE:
        return (int)matexa_trace(ctx, a, c);
    case JOB_COPY:
        return (int)matexa_copy(ctx, a, c);
    default:
        return (int)call_norm(job, a);
    }
}

static int call_real_shorthand(const struct job *job)
{
    matexa_context *ctx = job->state;
    const int64_t n = job->n, lda = job->a_line;
    void *a = job->a, *b = job->b, *c = job->c;
    const bool single = job->type == MATEXA_S;
    if (job->operation == JOB_EXPM)
        return (int)(single ? matexa_sexpm(ctx, n, a, lda, c, n)
                            : matexa_dexpm(ctx, n, a, lda, c, n));
    if (job->operation == JOB_GEMM)
        return (int)(single ? matexa_sgemm(ctx, 'N', 'N', n, n, n, 1, a, lda, b, n, 0, c, n)
                            : matexa_dgemm(ctx, 'N', 'N', n, n, n, 1, a, lda, b, n, 0, c, n));
    return (int)(single ? matexa_sadd(ctx, 'N', 'N', n, n, 1, a, lda, 1, b, n, c, n)
                        : matexa_dadd(ctx, 'N', 'N', n, n, 1, a, lda, 1, b, n, c, n));
}

static int call_complex_shorthand(const struct job *job)
{
    matexa_context *ctx = job->state;
    const int64_t n = job->n, lda = job->a_line;
    void *a = job->a, *b = job->b, *c = job->c;
    const bool single = job->type == MATEXA_C;
    const void *one = single ? (const void *)one_c : one_z;
    if (job->operation == JOB_EXPM)
        return (int)(single ? matexa_cexpm : matexa_zexpm)(ctx, n, a, lda, c, n);
    if (job->operation == JOB_GEMM)
        return (int)(single ? matexa_cgemm : matexa_zgemm)(ctx, 'N', 'N', n, n, n, one, a, lda, b,
                                                           n, zero_z, c, n);
    return (int)(single ? matexa_cadd : matexa_zadd)(ctx, 'N', 'N', n, n, one, a, lda, one, b, n, c,
                                                     n);
}

/* For one matrix of doubles. */
static int call_everyday_routine(const struct job *job)
{
    const int n = (int)job->n;
    const double *a = job->a, *b = job->b;
    double *c = job->c;
    const double one = 1;
    lapack_int seed[4] = {1, 2, 3, 5};
    switch (job->operation) {
    case JOB_FILL:
        return LAPACKE_dlaset_work(LAPACK_COL_MAJOR, 'A', n, n, 3, 3, c, n);
    case JOB_IDENTITY:
        return LAPACKE_dlaset_work(LAPACK_COL_MAJOR, 'A', n, n, 0, 1, c, n);
    case JOB_UNIFORM:
    case JOB_NORMAL:
        return LAPACKE_dlarnv_work(job->operation == JOB_NORMAL ? 3 : 1, seed, n * n, c);
    case JOB_SCALE:
        cblas_domatcopy(CblasColMajor, CblasNoTrans, n, n, 3, a, n, c, n);
        return 0;
    case JOB_SUBTRACT: /* In place, which is the only form there is. */
        cblas_dgeadd(CblasColMajor, n, n, 1, job->a, n, -1, job->b, n);
        return 0;
    case JOB_GEMV:
        cblas_dgemv(CblasColMajor, job->transpose_a ? CblasTrans : CblasNoTrans, n, n, 1, a, n, b,
                    1, 0, c, 1);
        return 0;
    case JOB_OUTER: /* ger would also read C. */
        cblas_dgemm(CblasColMajor, CblasNoTrans, CblasTrans, n, n, 1, 1, a, n, b, n, 0, c, n);
        return 0;
    case JOB_DOT:
        *c = cblas_ddot(n * n, a, 1, b, 1);
        return 0;
    case JOB_TRACE:
        *c = cblas_ddot(n, a, n + 1, &one, 0);
        return 0;
    case JOB_NORM: /* Faster than dlange. */
        *c = cblas_dnrm2(n * n, a, 1);
        return 0;
    case JOB_NORM_MAX: /* Likewise. */
        *c = fabs(a[cblas_idamax(n * n, a, 1)]);
        return 0;
    case JOB_NORM_ONE:
    case JOB_NORM_INF:
        *c = LAPACKE_dlange_work(LAPACK_COL_MAJOR, job->operation == JOB_NORM_ONE ? '1' : 'I', n, n,
                                 a, n, job->b);
        return 0;
    default:
        return 1;
    }
}

static int call_openblas(const struct job *job)
{
    const enum CBLAS_TRANSPOSE op = job->transpose_a ? CblasTrans : CblasNoTrans;
    const int n = (int)job->n;
    for (int64_t matrix = 0; matrix < job->batch; matrix++) {
        size_t offset = (size_t)matrix * job_matrix_bytes(job);
        const void *a = (char *)job->a + offset;
        const void *b = (char *)job->b + offset;
        void *c = (char *)job->c + offset;
        if (job->type == MATEXA_S)
            cblas_sgemm(CblasColMajor, op, CblasNoTrans, n, n, n, 1, a, n, b, n, 0, c, n);
        else if (job->type == MATEXA_D)
            cblas_dgemm(CblasColMajor, op, CblasNoTrans, n, n, n, 1, a, n, b, n, 0, c, n);
        else if (job->type == MATEXA_C)
            cblas_cgemm(CblasColMajor, op, CblasNoTrans, n, n, n, one_c, a, n, b, n, zero_c, c, n);
        else
            cblas_zgemm(CblasColMajor, op, CblasNoTrans, n, n, n, one_z, a, n, b, n, zero_z, c, n);
    }
    return 0;
}

static int call_copy(const struct job *job)
{
    const size_t piece = (size_t)1 << 18;
    const size_t bytes = (size_t)job->batch * job_matrix_bytes(job);
#pragma omp parallel for schedule(static) if (bytes > piece)
    for (size_t start = 0; start < bytes; start += piece)
        memcpy((char *)job->c + start, (char *)job->a + start,
               bytes - start < piece ? bytes - start : piece);
    return 0;
}

double time_matexa(const struct job *job, int64_t count)
{
    /* One block of a larger array is what the BLAS-shaped calls are for. */
    if (job->operation <= JOB_ADD && job->batch == 1 && job->a_step == 1 && job->a_line > job->n &&
        !job->transpose_a)
        return job_time(type_is_complex(job->type) ? call_complex_shorthand : call_real_shorthand,
                        job, count);
    struct described_job described = describe(job);
    return job_time(call_matexa, &described.job, count);
}

double time_openblas(const struct job *job, int64_t count)
{
    return job_time(job->operation == JOB_GEMM ? call_openblas : call_everyday_routine, job, count);
}

double time_host_copy(const struct job *job, int64_t count)
{
    return job_time(call_copy, job, count);
}
