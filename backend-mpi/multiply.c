/* exp(tA) B: by the shared Taylor steps, or by the exponential and a product if that costs less. */
#include "backend-mpi/multiply.h"

#include "core/expm/entry.h"
#include "core/expm/schemes.h"
#include "core/family/action.h"
#include "core/family/basics.h"

enum {
    /* A product with few columns waits for memory, as long as if it had this many more. */
    READING_COLUMNS = 32,
    /* After the scratch blocks. */
    BLOCK_INPUT = ACTION_BLOCKS,
    BLOCK_RESULT,
    BLOCKS
};

struct problem {
    struct mpi_state *state;
    matexa_scalar t;
    const struct distributed *a, *b, *x;
    double largest_b;
    struct distributed blocks[BLOCKS]; /* Laid out like B. */
    double *column_sizes;              /* Of all of B's columns. */
};

static matexa_view block_view(const struct problem *problem, int64_t block)
{
    return view_of(&problem->blocks[block == ACTION_INPUT     ? BLOCK_INPUT
                                    : block == ACTION_RESULTS ? BLOCK_RESULT
                                                              : block]);
}

static matexa_status multiply(struct mpi_state *state, matexa_view a, matexa_view b, matexa_view c)
{
    const struct gemm_args args = {{1, 0}, {0, 0}, a, b, c};
    return matexa_mpi_backend.gemm(state, &args);
}

static matexa_status measure(struct mpi_state *state, matexa_view a, double *norm)
{
    const struct norm_args args = {MATEXA_NORM_FROBENIUS, a, norm, MATEXA_HOST};
    return matexa_mpi_backend.norm(state, &args);
}

static matexa_status apply(void *user, bool adjoint, int64_t from, int64_t to)
{
    (void)adjoint; /* Only an estimate of the norm asks for it. */
    const struct problem *problem = user;
    return multiply(problem->state, view_of(problem->a), block_view(problem, from),
                    block_view(problem, to));
}

static matexa_status add(void *user, matexa_scalar alpha, int64_t x, matexa_scalar beta, int64_t y,
                         int64_t to)
{
    const struct problem *problem = user;
    const struct add_args args = {alpha, beta, block_view(problem, x), block_view(problem, y),
                                  block_view(problem, to)};
    return matexa_mpi_backend.add(problem->state, &args);
}

static matexa_status norm(void *user, int64_t block, double *norm)
{
    const struct problem *problem = user;
    return measure(problem->state, block_view(problem, block), norm);
}

static matexa_status progress(void *user, double done)
{
    const struct problem *problem = user;
    return mpi_progress(problem->state, done);
}

/* With no memory, it only counts the bytes. */
static size_t lay_out(struct problem *problem, void *memory)
{
    struct shelf shelf = {memory, 0};
    take_matrices(&shelf, problem->b, problem->blocks, BLOCKS);
    problem->column_sizes = shelf_take(&shelf, problem->b->cols.size, sizeof(double));
    return shelf.bytes;
}

static void measure_columns(const struct problem *problem)
{
    const struct distributed *b = problem->b;
    memset(problem->column_sizes, 0, (size_t)b->cols.size * sizeof(double));
    for (int64_t col = 0; col < b->cols.local && b->rows.local > 0; col++) {
        struct distributed column = *b;
        column.data = local_column(b, col);
        column.cols.local = 1;
        problem->column_sizes[axis_global(&b->cols, col)] = largest_in_part(&column);
    }
    grid_max(&problem->state->grid, problem->column_sizes, b->cols.size);
}

/* A sign of 1 raises each column as action_column_exponent() says, and -1 takes it back. */
static void balance(const struct problem *problem, int sign, const struct distributed *from,
                    const struct distributed *to)
{
    for (int64_t col = 0; col < from->cols.local; col++) {
        const double size = problem->column_sizes[axis_global(&from->cols, col)];
        const int exponent = sign * action_column_exponent(problem->largest_b, size);
        for (int64_t row = 0; row < from->rows.local; row++) {
            const matexa_scalar x = entry_read(from->type, from->data, row + col * from->ld);
            entry_write(to->type, to->data, row + col * to->ld, scalar_ldexp(x, exponent));
        }
    }
}

static matexa_scalar diagonal_mean(const struct problem *problem)
{
    const double n = problem->a->rows.size;
    matexa_scalar mean = {0, 0};
    for (int64_t i = 0; i < problem->a->rows.size; i++) {
        const matexa_scalar entry = held_entry(problem->a, i, i);
        mean = scalar_of(mean.re + entry.re / n, mean.im + entry.im / n);
    }
    grid_sum(&problem->state->grid, (double *)&mean, 2);
    return mean;
}

/* Returns MATEXA_ELIMIT, with X untouched, if the exponential should take over. */
static matexa_status by_steps(struct problem *problem, double budget)
{
    struct mpi_state *state = problem->state;
    const struct action_time once = {1, 0};
    int32_t outcome = MATEXA_OK;
    struct action action = {
        .call = state->call,
        .space = {.user = problem, .apply = apply, .add = add, .norm = norm, .progress = progress},
        .type = problem->a->type,
        .t = problem->t,
        .shift = diagonal_mean(problem),
        .count = 1,
        .times = &once,
        .statuses = &outcome};
    double frobenius = 0;
    TRY(measure(state, view_of(problem->a), &frobenius));
    void *memory = nullptr;
    TRY(mpi_reserve(state, lay_out(problem, nullptr), problem->a, problem->b, &memory));
    (void)lay_out(problem, memory);
    measure_columns(problem);
    balance(problem, 1, problem->b, &problem->blocks[BLOCK_INPUT]);
    TRY(action_run_dense(&action, problem->a->rows.size, frobenius, budget));

    const struct distributed *result = &problem->blocks[BLOCK_RESULT];
    balance(problem, -1, result, result);
    mpi_copy(state, view_of(result), view_of(problem->x));
    state->call->report.route = "Taylor steps on ScaLAPACK";
    state->call->report.products = (int)fmin((double)action.applications, INT32_MAX);
    return MATEXA_OK;
}

static matexa_status reject(const struct problem *problem, matexa_status status)
{
    fill_part(problem->x, scalar_of(NAN, NAN));
    return status;
}

/* An exponential that is out of range is taken again in two parts. */
static matexa_status by_exponential(const struct problem *problem)
{
    struct mpi_state *state = problem->state;
    state->call->report.route = "exponential and product on ScaLAPACK";
    for (int parts = 1;; parts++) {
        struct held_exponential held = {.model = problem->b, .count = parts};
        const matexa_status status =
            mpi_hold_expm(state, scalar_times(problem->t, 1.0 / parts), problem->a, &held);
        if (status == MATEXA_OVERFLOW && parts == 1)
            continue;
        if (status && status != MATEXA_OVERFLOW)
            return status == MATEXA_INACCURATE ? reject(problem, status) : status;

        const struct distributed *result = problem->b;
        for (int part = 0; part < parts; result = &held.blocks[part++])
            TRY(multiply(state, view_of(&held.e), view_of(result), view_of(&held.blocks[part])));
        const double largest = mpi_largest(state, result);
        if (parts == 1 && action_product_underflowed(problem->a->type, problem->largest_b, largest))
            continue;
        mpi_copy(state, view_of(result), view_of(problem->x));
        if (isfinite(largest))
            return MATEXA_OK;
        return call_fail(state->call, MATEXA_OVERFLOW, "The product of exp(tA) and b overflows.");
    }
}

/* The time of the exponential and its product, in applications of A. */
static double exponential_cost(const void *user, double squarings)
{
    const struct distributed *b = user;
    const double per_product = b->rows.size / ((double)b->cols.size + READING_COLUMNS);
    return (expm_scheme_products(EXPM_T21) + squarings) * per_product + 1;
}

/* With few columns, steps need far less memory than the exponential. */
static matexa_status by_steps_for_lack_of_memory(struct problem *problem)
{
    struct call *call = problem->state->call;
    const int64_t limit = call->options.max_applications;
    char cause[CALL_ERROR_BYTES];
    memcpy(cause, call->error, sizeof cause);
    const matexa_status status =
        by_steps(problem, limit ? (double)limit : (double)ACTION_DEFAULT_MAX_APPLICATIONS);
    if (status == MATEXA_OK)
        call->report.fallback = "steps, for lack of workspace";
    return status == MATEXA_ELIMIT ? call_fail(call, MATEXA_ENOMEM, "%s", cause) : status;
}

matexa_status mpi_expm_multiply(struct mpi_state *state, matexa_scalar t,
                                const struct distributed *a, const struct distributed *b,
                                const struct distributed *x)
{
    struct problem problem = {
        .state = state, .t = t, .a = a, .b = b, .x = x, .largest_b = mpi_largest(state, b)};
    const char *nonfinite = !isfinite(mpi_largest(state, a)) ? "a"
                            : !isfinite(problem.largest_b)   ? "b"
                                                             : nullptr;
    if (nonfinite)
        return reject(&problem, call_fail(state->call, MATEXA_NONFINITE,
                                          "Argument %s holds NaN or Inf.", nonfinite));
    if (problem.largest_b == 0) {
        fill_part(x, scalar_of(0, 0));
        return MATEXA_OK;
    }

    const double budget = action_affordable_applications(exponential_cost, b);
    matexa_status status =
        budget < ACTION_FEWEST_APPLICATIONS ? MATEXA_ELIMIT : by_steps(&problem, budget);
    if (status != MATEXA_ELIMIT)
        return status;
    status = by_exponential(&problem);
    return status == MATEXA_ENOMEM ? by_steps_for_lack_of_memory(&problem) : status;
}
