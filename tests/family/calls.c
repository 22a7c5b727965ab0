#include "tests/family/calls.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/naive.h"
#include "tests/support/reference.h"

struct pending {
    struct buffer results;
    struct outcome outcome;
};

static struct pending prepare(matexa_type type, struct matrix shape, int64_t batch)
{
    shape.batch = batch;
    const enum layout layout = random_bits() % 2 ? PACKED : random_layout();
    struct pending pending = {buffer_like(shape, type, layout, native_memory()),
                              {.statuses = allocate_zeros(batch, sizeof(int32_t))}};
    memset(pending.outcome.statuses, 0xff, (size_t)batch * sizeof(int32_t));
    return pending;
}

static struct outcome conclude(struct pending pending, matexa_status status)
{
    pending.outcome.status = status;
    pending.outcome.e = buffer_take(pending.results);
    if (status == MATEXA_OK || (status >= MATEXA_NONFINITE && status <= MATEXA_INACCURATE))
        check_results_match_statuses(pending.outcome);
    return pending.outcome;
}

static int64_t problems_of(struct request request)
{
    return request.a.batch > request.b.batch ? request.a.batch : request.b.batch;
}

struct outcome many_times(struct request request)
{
    const struct buffer a = random_input(request.a, request.type, native_memory());
    struct pending pending = prepare(request.type, request.a, request.a.batch * request.count);
    const matexa_status status =
        matexa_expm_times(ctx, scalar_of(request.t), request.count, request.times, &a.view,
                          &pending.results.view, pending.outcome.statuses);
    buffer_free(a);
    return conclude(pending, status);
}

struct outcome dense_action(struct request request)
{
    const struct buffer a = random_input(request.a, request.type, native_memory());
    const struct buffer b = random_input(request.b, request.type, native_memory());
    struct pending pending = prepare(request.type, request.b, problems_of(request) * request.count);
    const matexa_status status =
        matexa_expm_multiply(ctx, scalar_of(request.t), request.count, request.times, &a.view,
                             &b.view, &pending.results.view, pending.outcome.statuses);
    buffer_free(a);
    buffer_free(b);
    return conclude(pending, status);
}

static bool has_no_gaps(const matexa_view *view, bool row_major)
{
    const matexa_view stored = row_major ? matexa_transposed(*view) : *view;
    return stored.batch == 1 && stored.row_stride == 1 && stored.col_stride == stored.rows &&
           !stored.conjugate;
}

static int apply(void *user, int adjoint, const matexa_view *x, matexa_view *y)
{
    struct counted_operator *counted = user;
    if (++counted->applications == counted->failing_application)
        return 7;
    CHECK(has_no_gaps(x, counted->op.row_major) && has_no_gaps(y, counted->op.row_major));
    CHECK(counted->op.has_adjoint || !adjoint);
    matexa_view a = adjoint ? matexa_transposed(counted->matrix.view) : counted->matrix.view;
    a.conjugate = adjoint;
    return (int)matexa_gemm(counted->own_context, matexa_real(1), &a, x, matexa_real(0), y);
}

void operator_open(struct counted_operator *counted, struct request request, bool shifted)
{
    double complex mean = 0;
    for (int64_t i = 0; shifted && i < request.a.rows; i++)
        mean += *at(request.a, i, i) / (double)request.a.rows;
    *counted = (struct counted_operator){
        .op = {sizeof(matexa_operator), apply, counted, .has_adjoint = 1,
               .row_major = (int)(random_bits() % 2), .shift = scalar_of(mean)},
        .matrix = buffer_from(request.a, request.type, PACKED, native_memory())};
    if (matexa_create(&counted->own_context, test_backend) != MATEXA_OK)
        give_up("%s", matexa_last_error(nullptr));
}

void operator_close(const struct counted_operator *counted)
{
    matexa_destroy(counted->own_context);
    buffer_free(counted->matrix);
}

struct outcome operator_action(struct request request, const matexa_operator *op)
{
    const struct buffer b = random_input(request.b, request.type, native_memory());
    struct pending pending = prepare(request.type, request.b, request.b.batch * request.count);
    const matexa_status status =
        matexa_expm_multiply_operator(ctx, scalar_of(request.t), request.count, request.times, op,
                                      &b.view, &pending.results.view, pending.outcome.statuses);
    buffer_free(b);
    return conclude(pending, status);
}

struct matrix exponent_of(struct request request, int64_t b, int64_t k)
{
    const struct matrix x = matrix_clone(matrix_member(request.a, b));
    matrix_scale(MATEXA_Z, x, request.t * (request.times ? request.times[k] : 1));
    return x;
}

double action_error(matexa_type type, struct matrix got, struct matrix e, struct matrix b)
{
    const struct matrix difference = naive_product(e, b);
    for (int64_t i = 0; i < matrix_elements(got); i++)
        difference.values[i] -= got.values[i];
    const long double size = fmaxl(matrix_norm(e) * matrix_norm(b), smallest_normal(type));
    const double error = matrix_is_finite(got) ? (double)(matrix_norm(difference) / size) : NAN;
    matrix_free(difference);
    return error;
}

static void check_results(struct request request, struct outcome outcome, int64_t step, bool acts)
{
    for (int64_t i = 0; CHECK_OK(outcome.status) && i < outcome.e.batch; i += step) {
        const int64_t b = i / request.count;
        const struct matrix x = exponent_of(request, b, i % request.count);
        const struct matrix want = reference_exponential(x), got = matrix_member(outcome.e, i);
        const double error =
            acts ? action_error(request.type, got, want, matrix_member(request.b, b))
                 : relative_error(request.type, got, want);
        check_error(request.type, x, error, ROUNDINGS);
        matrix_free(want);
        matrix_free(x);
    }
}

void check_times(struct request request, struct outcome outcome, int64_t step)
{
    check_results(request, outcome, step, false);
}

void check_actions(struct request request, struct outcome outcome, int64_t step)
{
    check_results(request, outcome, step, true);
}

double *random_times(int64_t count, double low, double high)
{
    double *times = allocate_zeros(count, sizeof *times);
    for (int64_t k = 0; k < count; k++)
        times[k] = random_uniform(low, high);
    return times;
}
