#include "core/validate.h"
#include "core/overlap.h"
#include <inttypes.h>
#include <math.h>
#include <stdckdint.h>

static matexa_status check_count(struct call *call, const char *name, const char *member,
                                 int64_t count, int64_t limit)
{
    if (count < 0)
        return REFUSE(call, "%s.%s is %" PRId64 "; it must not be negative.", name, member, count);
    if (count > limit)
        return call_fail(call, MATEXA_ELIMIT, "%s.%s is %" PRId64 "; the limit is %" PRId64 ".",
                         name, member, count, limit);
    return MATEXA_OK;
}

static COLD matexa_status explain_counts(struct call *call, const char *name,
                                         const matexa_view *view)
{
    matexa_status status = check_count(call, name, "rows", view->rows, MAX_DIMENSION);
    if (status == MATEXA_OK)
        status = check_count(call, name, "cols", view->cols, MAX_DIMENSION);
    if (status == MATEXA_OK)
        status = check_count(call, name, "batch", view->batch, MAX_ELEMENTS);
    if (status == MATEXA_OK)
        status =
            call_fail(call, MATEXA_ELIMIT, "%s has more than the limit of 2^40 elements.", name);
    return status;
}

/* The distance in elements along one axis, or more than any valid span. */
static uint64_t axis_span(int64_t count, int64_t stride)
{
    const uint64_t step = stride < 0 ? -(uint64_t)stride : (uint64_t)stride;
    uint64_t span = 0;
    if (ckd_mul(&span, step, (uint64_t)count - 1) || span > MAX_SPAN_BYTES)
        return MAX_SPAN_BYTES;
    return span;
}

static uint64_t span_bytes(const matexa_view *view)
{
    return (axis_span(view->rows, view->row_stride) + axis_span(view->cols, view->col_stride) +
            axis_span(view->batch, view->batch_stride) + 1) *
           type_bytes(view->type);
}

matexa_status accept_view(struct call *call, const char *name, const matexa_view *given,
                          matexa_view *view)
{
    if (!given)
        return REFUSE(call, "%s is NULL.", name);
    *view = *given;
    if ((unsigned)given->type > MATEXA_Z)
        return REFUSE(call, "%s.type is %d, which is no matexa_type.", name, (int)given->type);
    if ((unsigned)given->memory > MATEXA_DEVICE)
        return REFUSE(call, "%s.memory is %d, which is no matexa_memory.", name,
                      (int)given->memory);

    int64_t elements = 0;
    if ((uint64_t)(given->rows | given->cols) > MAX_DIMENSION ||
        (uint64_t)given->batch > MAX_ELEMENTS ||
        ckd_mul(&elements, given->rows * given->cols, given->batch) || elements > MAX_ELEMENTS)
        return explain_counts(call, name, given);
    if (elements > 0 && span_bytes(given) > MAX_SPAN_BYTES)
        return call_fail(call, MATEXA_ELIMIT,
                         "The strides of %s span more than the limit of 2^48 bytes.", name);

    settle_unit_axes(view);
    view->conjugate = given->conjugate && type_is_complex(given->type);
    return MATEXA_OK;
}

/* True for row-major and column-major matrices that follow each other. False says nothing. */
static bool is_plainly_distinct(const matexa_view *view)
{
    int64_t matrix_span = 0;
    if (view->row_stride == 1 && view->col_stride >= view->rows)
        matrix_span = view->col_stride * view->cols;
    else if (view->col_stride == 1 && view->row_stride >= view->cols)
        matrix_span = view->row_stride * view->rows;
    else
        return false;
    return view->batch == 1 || view->batch_stride >= matrix_span;
}

matexa_status accept_output(struct call *call, const char *name, const matexa_view *given,
                            matexa_view *view)
{
    const matexa_status status = accept_view(call, name, given, view);
    if (status != MATEXA_OK)
        return status;
    if (given->conjugate)
        return REFUSE(call, "%s.conjugate is set, but %s is an output.", name, name);
    if (view_is_empty(view) || is_plainly_distinct(view))
        return MATEXA_OK;

    const enum overlap overlap = overlap_within(view);
    if (overlap == OVERLAP_FOUND)
        return REFUSE(call, "The strides of the output %s give two elements one address.", name);
    if (overlap == OVERLAP_UNDECIDED)
        return call_fail(call, MATEXA_ELIMIT,
                         "The strides of %s are too tangled to show its elements distinct.", name);
    return MATEXA_OK;
}

matexa_status fit_input(struct call *call, const char *name, matexa_view *input, int64_t rows,
                        int64_t cols, const char *output_name, const matexa_view *output)
{
    if (input->rows != rows || input->cols != cols)
        return REFUSE(call,
                      "%s is %" PRId64 " by %" PRId64 ", but must be %" PRId64 " by %" PRId64
                      " to match %s.",
                      name, input->rows, input->cols, rows, cols, output_name);
    if (input->batch != 1 && input->batch != output->batch)
        return REFUSE(call, "%s.batch is %" PRId64 ", but must be 1 or %s.batch, %" PRId64 ".",
                      name, input->batch, output_name, output->batch);
    input->batch = output->batch;
    return MATEXA_OK;
}

matexa_status accept_input(struct call *call, const char *name, const matexa_view *given,
                           matexa_view *input, int64_t rows, int64_t cols, const char *output_name,
                           const matexa_view *output)
{
    const matexa_status status = accept_view(call, name, given, input);
    if (status != MATEXA_OK)
        return status;
    if (input->type != output->type)
        return REFUSE(call, "%s.type differs from %s.type.", name, output_name);
    return fit_input(call, name, input, rows, cols, output_name, output);
}

matexa_status check_square(struct call *call, const matexa_view *a)
{
    if (a && a->rows != a->cols && a->rows >= 0 && a->cols >= 0)
        return REFUSE(call, "a is %" PRId64 " by %" PRId64 ", but must be square.", a->rows,
                      a->cols);
    return MATEXA_OK;
}

matexa_status accept_exponent(struct call *call, const matexa_view *a, matexa_scalar *t)
{
    const matexa_status status = accept_scalar(call, "t", a->type, t);
    if (status != MATEXA_OK)
        return status;
    if (!isfinite(t->re) || !isfinite(t->im))
        return REFUSE(call, "t is not finite in the precision of the matrices.");
    if (a->rows > MAX_EXPM_ORDER)
        return call_fail(call, MATEXA_ELIMIT,
                         "a has order %" PRId64 "; the limit for an exponential is %" PRId64 ".",
                         a->rows, MAX_EXPM_ORDER);
    return MATEXA_OK;
}

matexa_status check_data(struct call *call, const char *name, const matexa_view *view)
{
    const size_t alignment = type_alignment(view->type);
    if (!view->data)
        return REFUSE(call, "The data of %s is NULL.", name);
    if ((uintptr_t)view->data & (alignment - 1))
        return REFUSE(call, "The data of %s is not aligned to %zu bytes.", name, alignment);
    return MATEXA_OK;
}

static bool same_elements(const matexa_view *a, const matexa_view *b)
{
    return a->data == b->data && a->row_stride == b->row_stride && a->col_stride == b->col_stride &&
           a->batch_stride == b->batch_stride;
}

/* Bounds the addresses of a view whose strides are not negative. */
static bool ends_before(const matexa_view *view, const void *address)
{
    const int64_t end = view_offset(view, view->rows - 1, view->cols - 1, view->batch - 1) + 1;
    return (uintptr_t)view->data + (size_t)end * type_bytes(view->type) <= (uintptr_t)address;
}

static bool runs_forward(const matexa_view *view)
{
    return (view->row_stride | view->col_stride | view->batch_stride) >= 0;
}

matexa_status check_apart(struct call *call, const char *input_name, const matexa_view *input,
                          const char *output_name, const matexa_view *output, bool may_be_same)
{
    if (runs_forward(input) && runs_forward(output) &&
        (ends_before(input, output->data) || ends_before(output, input->data)))
        return MATEXA_OK;
    if (may_be_same && same_elements(input, output))
        return MATEXA_OK;

    const enum overlap overlap = overlap_between(input, output);
    if (overlap == OVERLAP_FOUND)
        return REFUSE(call, "%s overlaps %s%s.", output_name, input_name,
                      may_be_same ? ", and is not exactly the same view" : "");
    if (overlap == OVERLAP_UNDECIDED)
        return call_fail(call, MATEXA_ELIMIT,
                         "The strides of %s and %s are too tangled to show them disjoint.",
                         input_name, output_name);
    return MATEXA_OK;
}
