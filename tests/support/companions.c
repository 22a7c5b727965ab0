#include "tests/support/companions.h"

#include "tests/support/reference.h"

#include <stdlib.h>
#include <string.h>

static struct buffer random_output(matexa_type type, int64_t n, int64_t batch)
{
    return buffer_like((struct matrix){n, n, batch, nullptr}, type, random_layout(),
                       native_memory());
}

static int32_t *unset_statuses(int64_t count)
{
    return memset(allocate_zeros(count, sizeof(int32_t)), 0xff, (size_t)count * sizeof(int32_t));
}

struct outcome differentiate(matexa_type type, matexa_derivative kind, double complex t,
                             struct matrix a, struct matrix d, int64_t count,
                             struct matrix *exponentials)
{
    const struct buffer input = random_input(a, type, native_memory());
    const struct buffer directions = random_input(d, type, native_memory());
    struct buffer e = random_output(type, a.rows, a.batch);
    struct buffer l = random_output(type, a.rows, a.batch * count);
    struct outcome outcome = {.statuses = unset_statuses(a.batch)};
    outcome.status =
        matexa_expm_frechet(ctx, kind, scalar_of(t), &input.view, &directions.view,
                            exponentials ? &e.view : nullptr, &l.view, outcome.statuses);
    outcome.e = buffer_take(l);
    if (exponentials)
        *exponentials = buffer_read(&e);
    buffer_free(e);
    buffer_free(input);
    buffer_free(directions);
    return outcome;
}

struct outcome phi_functions(matexa_type type, int p, double complex t, struct matrix a)
{
    const struct buffer input = random_input(a, type, native_memory());
    struct buffer phi = random_output(type, a.rows, a.batch * (p + 1));
    struct outcome outcome = {.statuses = unset_statuses(a.batch)};
    outcome.status = matexa_phi(ctx, p, scalar_of(t), &input.view, &phi.view, outcome.statuses);
    outcome.e = buffer_take(phi);
    buffer_free(input);
    return outcome;
}

struct matrix repeated(struct matrix a, int64_t count)
{
    const struct matrix batch = matrix_zeros(a.rows, a.cols, count);
    for (int64_t b = 0; b < count; b++)
        matrix_set_block(matrix_member(batch, b), 0, 0, a);
    return batch;
}

struct matrix derivative_block(struct matrix a, struct matrix d)
{
    const struct matrix block = matrix_zeros(2 * a.rows, 2 * a.rows, 1);
    matrix_set_block(block, 0, 0, a);
    matrix_set_block(block, a.rows, a.rows, a);
    matrix_set_block(block, 0, a.rows, d);
    return block;
}

struct matrix phi_block(struct matrix a, int p)
{
    const struct matrix block = matrix_zeros((p + 1) * a.rows, (p + 1) * a.rows, 1);
    matrix_set_block(block, 0, 0, a);
    for (int64_t i = 0; i < p * a.rows; i++)
        *at(block, i, i + a.rows) = 1;
    return block;
}

bool check_blocks(matexa_type type, struct matrix block, int64_t first, struct matrix got,
                  matexa_status status)
{
    const int64_t n = got.rows;
    const struct matrix whole = reference_exponential(block);
    double error = 0;
    bool overflows = false;
    for (int64_t k = 0; k < got.batch; k++) {
        const struct matrix want = matrix_block(whole, 0, (first + k) * n, n, n);
        const double part = relative_error(type, matrix_member(got, k), want);
        error = part > error || isnan(part) ? part : error;
        matrix_scale(type, want, 1);
        overflows |= !matrix_is_finite(want);
        matrix_free(want);
    }
    const bool passed = overflows ? CHECK_STATUS(status, MATEXA_OVERFLOW)
                                  : CHECK_OK(status) && check_error(type, block, error, 50);
    matrix_free(whole);
    matrix_free(block);
    return passed;
}
