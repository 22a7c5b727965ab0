/* The passes through which the shared planner surveys, shifts and probes a distributed matrix.
 * Each returns the same bits on every rank, so all ranks make the same plan. */
#include "backend-mpi/engine.h"

#include "core/expm/planner.h"

struct planning {
    struct engine *engine;
    const struct grid *grid;
    unsigned structure; /* What this rank's entries allow. */
};

/* Returns the squared Frobenius norm. */
static double measure(const struct planning *planning)
{
    const struct engine *engine = planning->engine;
    memset(engine->column_sums, 0, (size_t)engine->n * sizeof(double));
    double squares = engine->passes->measure(engine);
    grid_sum(planning->grid, engine->column_sums, engine->n);
    grid_sum(planning->grid, &squares, 1);
    return squares;
}

static double load(void *context)
{
    struct planning *planning = context;
    const struct engine *engine = planning->engine;
    memset(engine->loaded, 0, (size_t)engine->n * sizeof(matexa_scalar));
    planning->structure = engine->passes->load(engine);
    engine_sum_scalars(engine, engine->loaded, engine->n);
    return measure(planning);
}

static double largest(void *context)
{
    const struct planning *planning = context;
    return mpi_largest(planning->engine->state, planning->engine->a);
}

static void inspect(void *context, struct expm_survey *survey)
{
    const struct planning *planning = context;
    struct engine *engine = planning->engine;
    const int64_t n = engine->n;
    /* Two corners spare most matrices the transposition. */
    const struct distributed x = slot_matrix(engine, SLOT_X);
    matexa_scalar corners[] = {held_entry(&x, n - 1, 0), held_entry(&x, 0, n - 1)};
    engine_sum_scalars(engine, corners, 2);
    unsigned structure = expm_pair_allows(corners[0], corners[1]);
    if (structure & (EXPM_HERMITIAN | EXPM_SKEW)) {
        engine_transpose(engine, SLOT_X, SLOT_X2);
        structure = engine->passes->pair(engine, structure);
    }
    survey->structure = grid_common(planning->grid, structure & planning->structure);

    matexa_scalar trace = {0, 0};
    for (int64_t i = 0; i < n; i++)
        trace = scalar_of(trace.re + engine->loaded[i].re, trace.im + engine->loaded[i].im);
    survey->mean = scalar_of(trace.re / (double)n, trace.im / (double)n);
}

static matexa_scalar loaded(void *context, int64_t row)
{
    const struct planning *planning = context;
    return planning->engine->loaded[row];
}

static void shift(void *context, matexa_scalar mean)
{
    const struct planning *planning = context;
    const struct engine *engine = planning->engine;
    for (int64_t i = 0; i < engine->n; i++) {
        const int64_t place = place_of(&engine->layout, i, i);
        if (place >= 0)
            entry_write(engine->layout.type, engine->slots[SLOT_X], place,
                        scalar_of(engine->loaded[i].re - mean.re, engine->loaded[i].im - mean.im));
    }
    (void)measure(planning);
}

static int64_t square(void *context, struct expm_survey *survey)
{
    const struct planning *planning = context;
    struct engine *engine = planning->engine;
    engine_square(engine, (struct expm_operands){SLOT_X, SLOT_X, SLOT_X2});
    memset(engine->square_column_sums, 0, (size_t)engine->n * sizeof(double));
    struct square_sums sums = engine->passes->square(engine);
    grid_sum(planning->grid, (double *)&sums, sizeof sums / sizeof(double));
    grid_sum(planning->grid, engine->square_column_sums, engine->n);

    survey->absolute_square = sums.absolute_square;
    survey->square_squares = sums.squares;
    survey->square_zeros = sums.zeros;
    survey->square_diagonal = sums.diagonal;
    survey->square_trace = sums.trace;
    int64_t widest = 0;
    for (int64_t col = 0; col < engine->n; col++) {
        const double sum = engine->square_column_sums[col];
        widest = sum > engine->square_column_sums[widest] ? col : widest;
        survey->square_sum += sum;
        survey->norm1 = fmax(survey->norm1, engine->column_sums[col]);
    }
    survey->square_norm1 = engine->square_column_sums[widest];
    return widest;
}

static void start_probe(void *context, int64_t widest)
{
    const struct engine *engine = ((const struct planning *)context)->engine;
    const struct distributed x2 = slot_matrix(engine, SLOT_X2);
    matexa_scalar *column = engine->blocks[1];
    for (int64_t row = 0; row < engine->n; row++)
        column[row] = held_entry(&x2, row, widest);
    engine_sum_scalars(engine, column, engine->n);
    expm_start_probe(MATEXA_Z, engine->n, column, engine->blocks[0], engine->n);
}

static double probe(void *context, int step)
{
    const struct engine *engine = ((const struct planning *)context)->engine;
    const int64_t count = EXPM_PROBE_COLUMNS * engine->n;
    matexa_scalar *next = engine->blocks[(step + 1) % 2];
    memset(next, 0, (size_t)count * sizeof *next);
    engine->passes->probe(engine, engine->blocks[step % 2], next);
    engine_sum_scalars(engine, next, count);
    double squares = 0;
    for (int64_t i = 0; i < count; i++)
        squares += scalar_squared_modulus(next[i]);
    return squares;
}

static void scale_probe(void *context, int step, double factor)
{
    const struct engine *engine = ((const struct planning *)context)->engine;
    matexa_scalar *next = engine->blocks[(step + 1) % 2];
    for (int64_t i = 0; i < EXPM_PROBE_COLUMNS * engine->n; i++)
        next[i] = scalar_of(next[i].re * factor, next[i].im * factor);
}

matexa_status engine_plan(void *context, struct expm_stack *stack)
{
    static const struct expm_planning_passes passes = {
        load, largest, inspect, loaded, shift, square, start_probe, probe, scale_probe};
    struct engine *engine = context;
    struct planning planning = {engine, &engine->state->grid, 0};
    const double tolerance = engine->state->call->options.tolerance;
    const struct expm_demand demand = expm_tolerance_demand(tolerance);
    expm_plan_on_host(&passes, &planning, stack, tolerance > 0 ? &demand : nullptr);
    return MATEXA_OK;
}
