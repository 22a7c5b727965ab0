/* One call into the library, in a form that both Python and XLA can fill. */
#ifndef MATEXA_PYTHON_REQUEST_H
#define MATEXA_PYTHON_REQUEST_H

#include <matexa.h>

/* With the views that each takes. */
enum operation {
    EXPM,              /* a, e */
    FRECHET,           /* a, d, l, and e if it is wanted */
    COND,              /* a, conds */
    TIMES,             /* a, e */
    MULTIPLY,          /* a, b, x */
    MULTIPLY_OPERATOR, /* b, x */
    PHI,               /* a, phi */
    GEMM,              /* a, b, c */
    ADD,               /* a, b, c */
    COPY,              /* a, b */
    OPERATIONS
};

enum {
    MOST_VIEWS = 4
};

struct request {
    enum operation operation;
    int view_count;
    matexa_view views[MOST_VIEWS];
    matexa_scalar t;
    int64_t count; /* Of times; for PHI, the highest index. */
    const double *times;
    const matexa_operator *linear;
};

static inline size_t element_bytes(matexa_type type)
{
    return type == MATEXA_S ? 4 : type == MATEXA_Z ? 16 : 8;
}

static inline size_t view_bytes(const matexa_view *view)
{
    return (size_t)view->rows * (size_t)view->cols * (size_t)view->batch *
           element_bytes(view->type);
}

/* True if the outputs are written all the same, and the status is about their values. */
static inline bool is_warning(matexa_status status)
{
    return status == MATEXA_NONFINITE || status == MATEXA_OVERFLOW || status == MATEXA_INACCURATE;
}

size_t request_bytes(const struct request *request);
matexa_status request_run(matexa_context *ctx, struct request *request);

#endif
