/* The general driver's primitives, on one distributed matrix. */
#include "backend-mpi/engine.h"

#include "core/expm/report.h"
#include "core/expm/split.h"

enum {
    /* Holds nothing that is still needed once the last step is done. */
    SLOT_SPARE = SLOT_V
};

/* With no memory, it only counts the bytes. */
static size_t lay_out(struct engine *engine, matexa_type type, void *memory)
{
    struct shelf shelf = {memory, 0};
    const int64_t n = engine->n, rows = engine->a->rows.local;
    struct distributed model = *engine->a;
    model.type = type;
    for (int slot = 0; slot < EXPM_SLOTS; slot++) {
        take_matrices(&shelf, &model, &engine->layout, 1);
        engine->slots[slot] = engine->layout.data;
    }
    struct held_exponential *held = engine->held;
    if (held) {
        take_matrices(&shelf, held->model, held->blocks, held->count);
        held->e = slot_matrix(engine, SLOT_X);
        held->e.type = engine->a->type;
    }
    engine->loaded = shelf_take(&shelf, n, sizeof(matexa_scalar));
    engine->column_sums = shelf_take(&shelf, n, sizeof(double));
    engine->square_column_sums = shelf_take(&shelf, n, sizeof(double));
    for (int side = 0; side < 2; side++) {
        engine->units[side] = shelf_take(&shelf, n, sizeof(double));
        engine->blocks[side] = shelf_take(&shelf, EXPM_PROBE_COLUMNS * n, sizeof(matexa_scalar));
    }
    engine->global_rows = shelf_take(&shelf, rows, sizeof(int32_t));
    engine->gathered = shelf_take(&shelf, EXPM_PROBE_COLUMNS * rows, sizeof(matexa_scalar));
    return shelf.bytes;
}

static matexa_status reserve(void *context, const struct expm_stack *stack, int *capacity)
{
    struct engine *engine = context;
    *capacity = 1;
    engine->passes = &mpi_local_passes[stack->type];
    void *memory = nullptr;
    const size_t bytes = lay_out(engine, stack->type, nullptr);
    const struct distributed *other = engine->held ? engine->held->model : engine->e;
    const matexa_status status = mpi_reserve(engine->state, bytes, &engine->layout, other, &memory);
    if (status)
        return status;
    (void)lay_out(engine, stack->type, memory);
    for (int64_t row = 0; row < engine->layout.rows.local; row++)
        engine->global_rows[row] = (int32_t)axis_global(&engine->layout.rows, row);
    return MATEXA_OK;
}

static void multiply(void *context, struct expm_operands operands, double beta)
{
    const struct engine *engine = context;
    const struct distributed left = slot_matrix(engine, operands.left);
    const struct distributed right = slot_matrix(engine, operands.right);
    const struct distributed product = slot_matrix(engine, operands.product);
    const struct gemm_args args = {
        {1, 0}, {beta, 0}, view_of(&left), view_of(&right), view_of(&product)};
    (void)matexa_mpi_backend.gemm(engine->state, &args);
}

void engine_square(struct engine *engine, struct expm_operands operands)
{
    const struct distributed *layout = &engine->layout;
    const int64_t parts = type_is_complex(layout->type) ? 2 : 1;
    const struct expm_split_slots held = {engine->slots, layout->rows.local * parts,
                                          layout->ld * parts, layout->cols.local};
    if (engine->job->review.trial.split)
        expm_split_square(held, operands, multiply, engine);
    else
        multiply(engine, operands, 0);
}

void engine_transpose(struct engine *engine, int from, int to)
{
    const struct distributed source = slot_matrix(engine, from), target = slot_matrix(engine, to);
    mpi_copy(engine->state, matexa_transposed(view_of(&source)), view_of(&target));
}

static matexa_status stage(void *context, const struct expm_stack *stack, int stage)
{
    const struct engine *engine = context;
    const struct expm_plan *plan = &stack->jobs->plan;
    struct combination combination;
    prepare_combination(&combination, plan->scheme, stage, plan->scale, 1);
    if (expm_has_product(plan->scheme, stage))
        multiply(context, expm_stage_operands(stage), 0);
    engine->passes->combine(engine, &combination);
    return MATEXA_OK;
}

static int result_slot(const struct engine *engine)
{
    return expm_step_operands(engine->job->plan.squarings).product;
}

static void store_result(const struct engine *engine)
{
    const struct distributed result = slot_matrix(engine, result_slot(engine));
    mpi_copy_through(engine->state, &result, engine->slots[SLOT_SPARE], engine->e);
}

static matexa_status step(void *context, const struct expm_stack *stack, int step)
{
    struct engine *engine = context;
    const struct expm_job *job = stack->jobs;
    const size_t unit_bytes = (size_t)engine->n * sizeof(double);
    double *next_units = engine->units[(step + 1) % 2];
    if (step > 0)
        engine_square(engine, expm_step_operands(step));
    else if (expm_has_product(job->plan.scheme, EXPM_LAST))
        multiply(engine, expm_step_operands(step), 0);

    if (step == 0)
        memset(engine->units[0], 0, unit_bytes);
    memset(next_units, 0, unit_bytes);
    engine->passes->step(engine, step);
    if (step < job->plan.squarings) {
        grid_sum(&engine->state->grid, next_units, engine->n);
        return MATEXA_OK;
    }

    if (job->plan.structure & EXPM_HERMITIAN) {
        engine_transpose(engine, result_slot(engine), SLOT_SPARE);
        engine->passes->mirror(engine, result_slot(engine), SLOT_SPARE);
    }
    if (expm_writes_output(job->review.phase, job->plan.review, stack->in_place))
        store_result(engine);
    return MATEXA_OK;
}

static matexa_status assess(void *context, struct expm_stack *stack)
{
    const struct engine *engine = context;
    const struct grid *grid = &engine->state->grid;
    struct expm_outcome outcome = engine->passes->assess(engine, result_slot(engine));
    double largest = outcome.largest;
    grid_max(grid, &largest, 1);
    grid_sum(grid, (double *)&outcome, sizeof outcome / sizeof(double));
    outcome.largest = largest;
    stack->jobs->outcome = outcome;
    return MATEXA_OK;
}

static matexa_status store(void *context, const struct expm_stack *stack)
{
    const struct engine *engine = context;
    if (stack->jobs->action == EXPM_STORE)
        store_result(engine);
    else
        fill_part(engine->e, scalar_of(NAN, NAN));
    return MATEXA_OK;
}

static matexa_status fail(void *context, [[maybe_unused]] int64_t index, matexa_status status)
{
    struct engine *engine = context;
    engine->outcome = status;
    return MATEXA_OK;
}

static matexa_status progress(void *context, double done)
{
    const struct engine *engine = context;
    return mpi_progress(engine->state, done);
}

static matexa_status run(struct mpi_state *state, const struct expm_args *given,
                         struct held_exponential *held)
{
    static const struct expm_primitives primitives = {reserve, engine_plan, stage, step,
                                                      assess,  store,       fail,  progress};
    struct expm_job job;
    struct engine engine = {.state = state,
                            .a = given->a.data,
                            .e = given->e.data,
                            .held = held,
                            .t = given->t,
                            .job = &job,
                            .n = given->a.rows};
    /* If any rank would overwrite A, the driver must keep it whole on all of them. */
    struct expm_args args = *given;
    if (held || grid_any(&state->grid, parts_overlap(engine.a, engine.e)))
        args.e.data = args.a.data;

    struct expm_general general = {.primitives = &primitives,
                                   .engine = &engine,
                                   .args = &args,
                                   .keep_single = state->call->options.keep_single,
                                   .jobs = &job,
                                   .max_jobs = 1};
    const matexa_status status = expm_general_run(&general, 0, 1);
    if (status)
        return status;
    expm_report_tally(state->call, &general.tally);
    return engine.outcome ? expm_report_failure(state->call, engine.outcome, 0) : MATEXA_OK;
}

matexa_status mpi_expm(void *state, const struct expm_args *args)
{
    return run(state, args, nullptr);
}

/* E takes the place of X, and so is written only when no trial is left, as if it replaced A. */
matexa_status mpi_hold_expm(struct mpi_state *state, matexa_scalar t, const struct distributed *a,
                            struct held_exponential *held)
{
    held->e = *a;
    const struct expm_args args = {.t = t, .a = view_of(a), .e = view_of(&held->e)};
    return run(state, &args, held);
}
