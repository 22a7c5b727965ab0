/* Takes derivatives and phi functions through the engine, each right after the exponential. */
#include "backend-cpu/expm/engine.h"

#include <float.h>

static bool is_phi(const struct engine *engine)
{
    return engine->riders.args->kind == COMPANION_PHI;
}

static int64_t padded_bytes(const struct work *work)
{
    return work->rows * (int64_t)type_bytes(work->type);
}

/* Sets a panel of a slot to factor times that of another, or times its conjugate. */
static void scale_panel(const struct work *work, const struct panel *panel, int to, int from,
                        matexa_scalar factor, bool conjugate)
{
    const struct sum sum = {
        .rows = work->rows,
        .cols = panel->end - panel->begin,
        .count = 1,
        .terms = {{factor, work_at(work, from, 0, panel->begin), work->ld, conjugate}},
        .c = work_at(work, to, 0, panel->begin),
        .ldc = work->ld};
    (*SIMD_SELECT(sum_kernels))[work->type]->add(&sum);
}

static double largest_entry(struct engine *engine, int slot)
{
    const struct work *work = &engine->work;
    engine->work.measured = slot;
    engine_pass(engine, engine->evaluation->measure);
    double largest = 0;
    for (int64_t i = 0; i < work->panel_count; i++)
        largest =
            work->panels[i].survey.largest > largest ? work->panels[i].survey.largest : largest;
    return largest;
}

static void shift_exponents(const struct work *work, struct panel *panel)
{
    for (int64_t col = panel->begin; col < panel->end; col++)
        for (int64_t row = 0; row < work->n; row++)
            entry_write(work->type, work->slots[work->measured], row + col * work->ld,
                        scalar_ldexp(work_read(work, work->measured, row, col), work->exponent));
}

static void rescale(struct engine *engine, int slot, int exponent)
{
    engine->work.measured = slot;
    engine->work.exponent = exponent;
    engine_pass(engine, shift_exponents);
}

/* Brings the selected companion's largest entry near 1. */
static void normalise(struct engine *engine, int slot)
{
    const int most = 1 << 20; /* Beyond every range, and far from an int's. */
    const double largest = largest_entry(engine, slot);
    int *total = &engine->riders.exponents[engine->work.companion];
    if (largest == 0 || largest > DBL_MAX || abs(*total) > most)
        return;
    *total += ilogb(largest);
    rescale(engine, slot, -ilogb(largest));
}

static void copy_direction(const struct work *work, struct panel *panel)
{
    const matexa_view *d = work->view;
    const struct factor whole = {matrix_of(d, work->matrix), d->row_stride, d->col_stride, false};
    const struct factor part = factor_from(whole, d->type, 0, panel->begin);
    for (int64_t col = panel->begin; col < panel->end; col++)
        memset((char *)work_at(work, SLOT_X, work->rows, col) - COLUMN_ALIGNMENT, 0,
               COLUMN_ALIGNMENT);
    if (d->type == work->type) {
        const struct move_kernels *move = (*SIMD_SELECT(move_kernels))[d->type];
        move->gather(work->n, panel->end - panel->begin, &part,
                     work_at(work, SLOT_X, 0, panel->begin), work->ld);
        return;
    }
    for (int64_t col = panel->begin; col < panel->end; col++)
        for (int64_t row = 0; row < work->n; row++)
            entry_write(work->type, work->slots[SLOT_X], row + col * work->ld,
                        entry_read(d->type, whole.data, view_offset(d, row, col, 0)));
}

static void multiply_direction(const struct work *work, struct panel *panel)
{
    scale_panel(work, panel, SLOT_X, SLOT_X, scalar_ldexp(work->args->t, work->exponent),
                work->view->conjugate);
}

/* Leaves t times the direction in SLOT_X, but for the companion's exponent. */
static void load_direction(struct engine *engine, int j)
{
    struct work *work = &engine->work;
    struct riders *riders = &engine->riders;
    const matexa_scalar t = work->args->t;
    const double t_size = fmax(fabs(t.re), fabs(t.im));
    const bool single = type_is_single(work->type);
    work->view = &riders->args->d;
    work->matrix = companion_direction(riders->args, work->job->index, riders->first + j);
    engine_pass(engine, copy_direction);

    const double size = largest_entry(engine, SLOT_X);
    riders->nonfinite[j] = size > DBL_MAX;
    riders->rescaled[j] = riders->rescale_all || direction_needs_rescaling(size, t_size, single);
    if (riders->rescaled[j])
        normalise(engine, SLOT_X);
    work->exponent = riders->rescaled[j] && t_size > 0 ? -ilogb(t_size) : 0;
    riders->exponents[j] -= work->exponent;
    if (t.re != 1 || t.im != 0 || work->view->conjugate)
        engine_pass(engine, multiply_direction);
}

static void set_power(const struct work *work, const struct panel *panel, int slot, int power)
{
    const double scale = work->job->plan.scale;
    if (power > 0) {
        scale_panel(work, panel, slot, SLOT_OF_EXP + companion_power_slot(power),
                    scalar_of(power == 1 ? scale : scale * scale, 0), false);
        return;
    }
    for (int64_t col = panel->begin; col < panel->end; col++) {
        memset(work_at(work, slot, 0, col), 0, (size_t)padded_bytes(work));
        entry_write(work->type, work_at(work, slot, col, col), 0, scalar_of(power == 0, 0));
    }
}

static void start_phi(const struct work *work, struct panel *panel)
{
    for (int degree = 1; degree <= 3; degree++)
        set_power(work, panel, companion_power_slot(degree), degree - (work->companion + 1));
}

/* Forms the selected companion's part of a product, and runs a pass on it. */
static void multiply(struct engine *engine, struct expm_operands of, int stage, panel_pass *pass)
{
    const struct expm_operands terms[] = {{SLOT_OF_EXP + of.left, of.right, of.product},
                                          {of.left, SLOT_OF_EXP + of.right, of.product}};
    engine->work.left = of.left;
    engine->work.series = is_phi(engine) ? engine->riders.series->of[stage] : nullptr;
    engine_multiply_sum(engine, terms, is_phi(engine) ? 1 : 2, pass);
}

void companions_plan(struct engine *engine)
{
    struct riders *riders = &engine->riders;
    engine->work.companions = riders->args;
    engine->work.series = nullptr;
    for (int j = 0; j < riders->count; j++) {
        work_select(&engine->work, j, EXPM_CUBE);
        riders->exponents[j] = 0;
        riders->rescaled[j] = riders->nonfinite[j] = false;
        if (is_phi(engine)) {
            engine_pass(engine, start_phi);
        } else {
            load_direction(engine, j);
            multiply(engine, (struct expm_operands){SLOT_X, SLOT_X, SLOT_X2}, 0, nullptr);
        }
    }
    work_select_exponential(&engine->work);
}

void companions_stage(struct engine *engine, int stage)
{
    const struct expm_plan *plan = &engine->work.job->plan;
    const enum companion_kind kind = engine->riders.args->kind;
    const double scale = is_phi(engine) ? 1 : plan->scale;
    prepare_combination(&engine->work.combination, engine->work.job->plan.scheme, stage, scale,
                        scale);
    for (int j = 0; j < engine->riders.count; j++) {
        work_select(&engine->work, j, stage);
        if (companion_has_product(kind, plan->scheme, stage))
            multiply(engine, companion_operands(kind, stage), stage,
                     engine->evaluation->companion_stage);
        else
            engine_pass(engine, engine->evaluation->combine);
    }
    work_select_exponential(&engine->work);
}

void companions_step(struct engine *engine, int step)
{
    const struct expm_operands operands = expm_step_operands(step);
    panel_pass *pass = engine->evaluation->companion_step;
    for (int j = 0; j < engine->riders.count; j++) {
        work_select(&engine->work, j, EXPM_LAST);
        if (step > 0 || expm_has_product(engine->work.job->plan.scheme, EXPM_LAST))
            multiply(engine, operands, step > 0 ? EXPM_SQUARE : EXPM_LAST, pass);
        else
            engine_pass(engine, pass);
        if (engine->riders.rescaled[j])
            normalise(engine, operands.product);
    }
    work_select_exponential(&engine->work);
}

static void conjugate_result(const struct work *work, struct panel *panel)
{
    const int slot = work_result_slot(work);
    scale_panel(work, panel, slot, slot, scalar_of(1, 0), true);
}

static void finish(struct engine *engine, int j)
{
    struct riders *riders = &engine->riders;
    const int slot = work_result_slot(&engine->work);
    const double limit = type_is_single(riders->args->out.type) ? FLT_MAX : DBL_MAX;
    if (riders->exponents[j])
        rescale(engine, slot, riders->exponents[j]);
    if (riders->args->out.conjugate)
        engine_pass(engine, conjugate_result);
    if (riders->nonfinite[j])
        riders->status = MATEXA_NONFINITE;
    else if (!riders->status && largest_entry(engine, slot) > limit)
        riders->status = MATEXA_OVERFLOW;
}

void companions_store(struct engine *engine, bool is_nan)
{
    struct riders *riders = &engine->riders;
    riders->status = MATEXA_OK;
    for (int j = 0; j < riders->count; j++) {
        work_select(&engine->work, j, EXPM_LAST);
        if (!is_nan)
            finish(engine, j);
        engine_store(engine, &riders->args->out,
                     companion_output(riders->args, engine->work.job->index, riders->first + j),
                     is_nan || riders->nonfinite[j]);
    }
    work_select_exponential(&engine->work);
}
