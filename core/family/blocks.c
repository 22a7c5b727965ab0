#include "core/family/blocks.h"
#include "core/family/views.h"

#include <inttypes.h>

enum {
    /* From this many times on, keeping all terms of a step is worth its memory. */
    MIXING_TIMES = 8,
    /* Columns of B whose norms are further apart than this exponent are balanced. */
    COLUMN_SPREAD = 8,
    HIGH_POWER = 8
};

static matexa_view oriented(const struct blocks *blocks, matexa_view view)
{
    return blocks->row_major ? matexa_transposed(view) : view;
}

static matexa_view view_of(const struct blocks *blocks, int64_t block)
{
    if (block == ACTION_INPUT)
        return blocks->input;
    return block >= ACTION_RESULTS ? view_member(blocks->args.results, block - ACTION_RESULTS)
                                   : oriented(blocks, view_member(blocks->scratch, block));
}

static matexa_status apply(void *user, bool adjoint, int64_t from, int64_t to)
{
    const struct blocks *blocks = user;
    const matexa_operator *op = blocks->args.op;
    const matexa_view x = view_of(blocks, from), a = blocks->args.a;
    matexa_view y = view_of(blocks, to);
    if (!op)
        return machine_gemm(blocks->machine, adjoint ? view_adjoint(a) : a, x, y);

    TRY(machine_wait(blocks->machine));
    const int failure = op->apply(op->user, adjoint, &x, &y);
    if (failure)
        return call_fail(blocks->machine->call, MATEXA_ECALLBACK,
                         "a.apply returned %d in application %" PRId64 ".", failure,
                         blocks->action.applications);
    return MATEXA_OK;
}

static matexa_status add(void *user, matexa_scalar alpha, int64_t x, matexa_scalar beta, int64_t y,
                         int64_t to)
{
    const struct blocks *blocks = user;
    return machine_add(blocks->machine, alpha, view_of(blocks, x), beta, view_of(blocks, y),
                       view_of(blocks, to));
}

static matexa_status norm(void *user, int64_t block, double *value)
{
    const struct blocks *blocks = user;
    return machine_norms(blocks->machine, MATEXA_NORM_FROBENIUS, view_of(blocks, block), value);
}

static matexa_status progress(void *user, double done)
{
    const struct blocks *blocks = user;
    return machine_progress(blocks->machine, blocks->progress_start + blocks->progress_share * done,
                            0);
}

static matexa_status randomize(void *user, int64_t block)
{
    const struct blocks *blocks = user;
    return machine_randomize(blocks->machine, view_of(blocks, block));
}

static matexa_status mix(void *user, int terms, int count, const matexa_scalar *weights,
                         const int64_t *targets)
{
    const struct blocks *blocks = user;
    const struct machine *machine = blocks->machine;
    const matexa_type type = blocks->scratch.type;
    const matexa_view typed =
        view_packed(type, machine->memory, blocks->weights.data, terms, count, 1);
    for (int i = 0; i < terms * count; i++)
        store_wide(blocks->host_numbers, type, i, weights[i]);
    TRY(machine_copy(machine, view_wide(blocks->host_numbers, type, terms, count, 1), typed));
    TRY(machine_gemm(machine, view_as_columns(view_range(blocks->scratch, ACTION_TERMS, terms)),
                     typed, view_as_columns(view_range(blocks->mixed, 0, count))));
    for (int i = 0, run = 0; i < count; i += run) {
        for (run = 1; i + run < count && targets[i + run] == targets[i] + run;)
            run++;
        TRY(machine_copy(machine, oriented(blocks, view_range(blocks->mixed, i, run)),
                         view_range(blocks->args.results, targets[i] - ACTION_RESULTS, run)));
    }
    return MATEXA_OK;
}

static struct action_time *lay_out(struct blocks *blocks, struct room *room, bool mixes)
{
    const struct machine *machine = blocks->machine;
    const matexa_view *a = &blocks->args.a, *b = &blocks->args.b;
    const matexa_view shape = oriented(blocks, *b);
    const int64_t weights = mixes ? ACTION_MAX_MIXED * (ACTION_MAX_DEGREE + 1) : 0;
    const bool fetches = !blocks->args.op && a->memory != machine->memory;
    blocks->scratch = machine_take(machine, room, b->type, shape.rows, shape.cols,
                                   mixes ? ACTION_BLOCKS_TO_MIX : ACTION_BLOCKS);
    blocks->mixed =
        machine_take(machine, room, b->type, shape.rows, shape.cols, mixes ? ACTION_MAX_MIXED : 0);
    blocks->balanced =
        oriented(blocks, machine_take(machine, room, b->type, shape.rows, shape.cols, b->cols > 1));
    blocks->scales = machine_take(machine, room, b->type, 1, b->cols, 1);
    blocks->weights = machine_take(machine, room, b->type, weights, 1, 1);
    blocks->device_copy = machine_take(machine, room, b->type, b->rows, b->rows, fetches);
    /* A row's exponents lie behind its factors. */
    blocks->host_numbers = shelf_take(&room->notes, 2 * weights + 3 * b->cols, sizeof(double));
    return shelf_take(&room->notes, blocks->args.count, sizeof(struct action_time));
}

static matexa_status reserve(struct blocks *blocks, bool mixes, struct action_time **sorted)
{
    struct room room = {};
    (void)lay_out(blocks, &room, mixes);
    TRY(machine_reserve(blocks->machine, &room));
    *sorted = lay_out(blocks, &room, mixes);
    return MATEXA_OK;
}

matexa_status blocks_open(struct blocks *blocks, struct machine *machine,
                          const struct family_args *args, int32_t *statuses)
{
    machine->any_failed = true;
    *blocks = (struct blocks){.machine = machine,
                              .args = *args,
                              .row_major = args->op && args->op->row_major,
                              .input = args->b,
                              .progress_start = machine->progress_start,
                              .progress_share = machine->progress_share};
    struct action_time *sorted = nullptr;
    bool mixes = args->count >= MIXING_TIMES && args->b.rows * args->b.cols <= INT32_MAX;
    matexa_status status = reserve(blocks, mixes, &sorted);
    if (status == MATEXA_ENOMEM && mixes) {
        machine->counts.fallback = "no memory to keep the terms of a step";
        status = reserve(blocks, mixes = false, &sorted);
    }
    TRY(status);
    action_sort_times(args->count, args->times, sorted);
    blocks->action = (struct action){
        .call = machine->call,
        .space = {blocks, apply, add, norm, progress, randomize, mixes ? mix : nullptr},
        .type = args->b.type,
        .t = args->t,
        .count = args->count,
        .times = sorted,
        .max_applications = INT64_MAX};
    blocks->action.statuses = statuses;
    if (blocks->device_copy.batch == 0)
        return MATEXA_OK;
    blocks->args.a = blocks->device_copy;
    return machine_copy(machine, args->a, blocks->device_copy);
}

static double *column_exponents(const struct blocks *blocks)
{
    return blocks->host_numbers + 2 * (blocks->weights.rows + blocks->args.b.cols);
}

/* Multiplies each column by 2 to the power of its exponent times sign. */
static matexa_status scale_columns(const struct blocks *blocks, int sign, matexa_view from,
                                   matexa_view to)
{
    const double *exponents = column_exponents(blocks);
    for (int64_t j = 0; j < to.cols; j++)
        store_wide(blocks->host_numbers, to.type, j,
                   scalar_of(scalbn(1, sign * (int)exponents[j]), 0));
    TRY(machine_copy(blocks->machine, view_wide(blocks->host_numbers, to.type, 1, to.cols, 1),
                     blocks->scales));
    matexa_view scales = blocks->scales;
    scales.rows = to.rows;
    scales.row_stride = 0;
    return machine_hadamard(blocks->machine, from, scales, to);
}

matexa_status blocks_balance(struct blocks *blocks)
{
    const matexa_view b = blocks->args.b;
    if (b.cols == 1)
        return MATEXA_OK;
    double *exponents = column_exponents(blocks), largest = 0;
    matexa_view columns = b;
    columns.batch = b.cols;
    columns.batch_stride = b.col_stride;
    columns.cols = 1;
    TRY(machine_norms(blocks->machine, MATEXA_NORM_MAX, columns, exponents));
    for (int64_t j = 0; j < b.cols; j++)
        largest = fmax(largest, exponents[j]);
    if (!isfinite(largest))
        return MATEXA_OK;
    for (int64_t j = 0; j < b.cols; j++) {
        const int gap = action_column_exponent(largest, exponents[j]);
        exponents[j] = fmin(gap, type_is_single(b.type) ? 120 : 1000);
        blocks->is_balanced |= gap > COLUMN_SPREAD;
    }
    if (!blocks->is_balanced)
        return MATEXA_OK;
    blocks->input = blocks->balanced;
    return scale_columns(blocks, 1, b, blocks->balanced);
}

matexa_status blocks_finish(const struct blocks *blocks)
{
    const matexa_view results = blocks->args.results;
    machine_count(blocks->machine, "Taylor steps", -1, -1, blocks->action.applications);
    return blocks->is_balanced ? scale_columns(blocks, -1, results, results) : MATEXA_OK;
}

/* Refuses an operator whose norm, or the root of that of a power, would take too long. */
static matexa_status check_length(struct action *action, const matexa_operator *op)
{
    const double limit = (double)action->max_applications;
    double norm = op->norm_bound;
    if (op->has_adjoint && action_expected_applications(action, 1) > 0) {
        if (norm == 0)
            TRY(action_estimate_norm(action, 1, &norm));
        double root = norm;
        if (action_expected_applications(action, norm) > limit && limit > 4 * HIGH_POWER)
            TRY(action_estimate_norm(action, HIGH_POWER, &root));
        norm = isnan(root) ? root : fmin(norm, root);
    }
    if (isnan(norm))
        return MATEXA_NONFINITE;
    const double expected = action_expected_applications(action, norm);
    if (expected <= limit)
        return MATEXA_OK;
    return call_fail(action->call, MATEXA_ELIMIT,
                     "The operator's norm is %s %.3g, so these times need about %.3g applications; "
                     "the limit in options.max_applications is %" PRId64
                     ". A dense matrix has no such limit.",
                     norm == op->norm_bound ? "given as" : "estimated at", norm, expected,
                     action->max_applications);
}

static matexa_status run_operator(struct blocks *blocks)
{
    struct action *action = &blocks->action;
    TRY(blocks_balance(blocks));
    TRY(action_run(action));
    /* A column may have overflowed only because balancing made it larger. */
    for (int64_t k = 0; blocks->is_balanced && k < action->count; k++) {
        if (action->statuses[k] == MATEXA_OVERFLOW) {
            blocks->is_balanced = false;
            blocks->input = blocks->args.b;
            TRY(action_run(action));
        }
    }
    return blocks_finish(blocks);
}

matexa_status family_multiply_operator(struct machine *machine, const struct family_args *args,
                                       int32_t *statuses)
{
    const int64_t limit = machine->call->options.max_applications;
    const int64_t problems = args->b.batch;
    for (int64_t problem = 0; problem < problems; problem++) {
        struct family_args one = *args;
        struct blocks blocks;
        one.b = view_member(args->b, problem);
        one.results = view_range(args->results, problem * args->count, args->count);
        TRY(machine_progress(machine, (double)problem / (double)problems, 1 / (double)problems));
        TRY(blocks_open(&blocks, machine, &one, statuses + problem * args->count));
        blocks.action.shift = args->op->shift;
        blocks.action.max_applications = limit ? limit : ACTION_DEFAULT_MAX_APPLICATIONS;
        const matexa_status status = problem ? MATEXA_OK : check_length(&blocks.action, args->op);
        if (status == MATEXA_NONFINITE) {
            for (int64_t i = 0; i < args->results.batch; i++)
                statuses[i] = MATEXA_NONFINITE;
            return machine_fill(machine, scalar_of(NAN, NAN), args->results);
        }
        TRY(status);
        TRY(run_operator(&blocks));
    }
    return MATEXA_OK;
}
