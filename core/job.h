/* A validated operation, on its way to a backend. */
#ifndef MATEXA_JOB_H
#define MATEXA_JOB_H

#include "core/context.h"
#include "core/family/family.h"
#include "core/pointer.h"

enum operation {
    OPERATION_GEMM,
    OPERATION_ADD,
    OPERATION_COPY,
    OPERATION_NORM,
    OPERATION_MAP,
    OPERATION_EXPM,
    OPERATION_COMPANIONS,
    OPERATION_FAMILY
};

enum {
    MAX_OPERANDS = 5
};

struct operand {
    const char *name;
    matexa_view *view; /* Points into the job. */
    bool read, written;
    bool pinned;
};

struct job {
    enum operation operation;
    union {
        struct gemm_args gemm;
        struct add_args add;
        struct copy_args copy;
        struct norm_args norm;
        struct map_args map;
        struct expm_args expm;
        struct companion_args companions;
        struct family_job family;
    };
    matexa_view per_matrix; /* The statuses or norms, as a batch of scalars of their width. */
    int operand_count;
    struct operand operands[MAX_OPERANDS]; /* The views that are read or written. */
    int device;                            /* Where the data is; -1 if nothing says. */
};

static inline void job_init(struct job *job, enum operation operation)
{
    job->operation = operation;
    job->per_matrix.data = nullptr;
    job->per_matrix.memory = MATEXA_HOST;
    job->operand_count = 0;
}

static inline void job_add_operand(struct job *job, const char *name, matexa_view *view, bool read,
                                   bool written)
{
    job->operands[job->operand_count++] = (struct operand){name, view, read, written, false};
}

/* The batch count, or 1 if the view is broadcast. */
static inline int64_t distinct_matrices(const matexa_view *view)
{
    return view->batch_stride ? view->batch : 1;
}

static inline size_t packed_bytes(const matexa_view *view)
{
    return (size_t)(view->rows * view->cols * distinct_matrices(view)) * type_bytes(view->type);
}

/* The layout of a view's host copy, which is row-major if the view is, to spare a transpose. */
static inline matexa_view staged_view(const matexa_view *view, void *data)
{
    matexa_view staged = *view;
    const bool row_major = view->col_stride == 1 && view->row_stride != 1;
    staged.data = data;
    staged.memory = MATEXA_HOST;
    staged.row_stride = row_major ? view->cols : 1;
    staged.col_stride = row_major ? 1 : view->rows;
    staged.batch_stride = view->batch_stride ? view->rows * view->cols : 0;
    return staged;
}

/* Whether a batched call ran to its end, though some matrices may have failed. */
static inline bool outputs_are_complete(matexa_status status)
{
    return status == MATEXA_OK || status == MATEXA_NONFINITE || status == MATEXA_OVERFLOW ||
           status == MATEXA_INACCURATE;
}

/* Checks the operands' pointers and overlap, finds their memory, and runs the job. */
matexa_status job_run(matexa_context *ctx, struct job *job);

/* Sets *bytes to the workspace that an expm job needs on the backend that would run it. */
matexa_status job_expm_workspace(matexa_context *ctx, struct job *job, size_t *bytes);

/* Fills the statuses or norms of a batch of empty matrices with zeros. */
matexa_status job_zero_per_matrix(matexa_context *ctx, struct job *job);

/* Calls the job's slot of a backend. */
matexa_status job_invoke(const struct backend_ops *ops, void *state, struct job *job);

/* Runs a job with device data on the CPU backend, through copies on the host. */
matexa_status job_run_staged(matexa_context *ctx, struct gpu *gpu, struct job *job);

#endif
