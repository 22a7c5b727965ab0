/* Runs an exponential's products and passes on the engine's threads. */
#include "backend-cpu/expm/engine.h"

#include "core/expm/split.h"
#include "core/pool.h"

/* A sum of count products, and then a pass if there is one. */
struct sweep {
    struct engine *engine;
    const struct expm_operands *operands;
    int count;
    panel_pass *pass;
};

static void sweep_panels(void *context, int64_t begin, int64_t end, [[maybe_unused]] int worker)
{
    const struct sweep *sweep = context;
    const struct work *work = &sweep->engine->work;
    for (int64_t i = begin; i < end; i++) {
        struct panel *panel = &work->panels[i];
        for (int term = 0; term < sweep->count; term++) {
            const struct block columns = {0, work->n, panel->begin, panel->end};
            struct product product =
                block_of_product(work, sweep->operands[term], columns, 0, work->n);
            product.beta.re = term > 0;
            sweep->engine->products->multiply(&product);
        }
        if (sweep->pass)
            sweep->pass(work, panel);
    }
}

static void run_sweep(struct sweep sweep)
{
    const struct engine *engine = sweep.engine;
    if (engine->threads > 1)
        pool_for(engine->threads, engine->work.panel_count, 1, sweep_panels, &sweep);
    else
        sweep_panels(&sweep, 0, engine->work.panel_count, 0);
}

void engine_pass(struct engine *engine, panel_pass *pass)
{
    run_sweep((struct sweep){engine, nullptr, 0, pass});
}

static void mirror_rows(void *context, int64_t begin, int64_t end, [[maybe_unused]] int worker)
{
    const struct engine *engine = context;
    engine->evaluation->mirror(&engine->work, work_result_slot(&engine->work),
                               (struct block){begin, end, 0, end});
}

void engine_mirror_result(struct engine *engine)
{
    pool_for(engine->threads, engine->work.n, 2 * (int64_t)PANEL_COLUMNS, mirror_rows, engine);
}

/* For any size, and with no pass. */
static void multiply_whole(void *context, struct expm_operands operands, double beta)
{
    struct engine *engine = context;
    const struct work *work = &engine->work;
    const struct block whole = {0, work->n, 0, work->n};
    struct product product = block_of_product(work, operands, whole, 0, work->n);
    product.beta.re = beta;
    if (suits_panels(work->type, work->n))
        engine->products->multiply(&product);
    else if (engine->scratch)
        engine->products->multiply_packed(&product, engine->scratch, CACHED_BYTES);
    else
        (void)cpu_multiply(engine->state, work->type, &product);
}

void engine_multiply_sum(struct engine *engine, const struct expm_operands *operands, int count,
                         panel_pass *pass)
{
    if (suits_panels(engine->work.type, engine->work.n)) {
        run_sweep((struct sweep){engine, operands, count, pass});
        return;
    }
    for (int term = 0; term < count; term++)
        multiply_whole(engine, operands[term], term > 0);
    if (pass)
        engine_pass(engine, pass);
}

void engine_multiply(struct engine *engine, struct expm_operands operands, unsigned structure,
                     panel_pass *pass)
{
    if (engine_multiply_structured(engine, operands, structure))
        engine_pass(engine, pass);
    else
        engine_multiply_sum(engine, &operands, 1, pass);
}

void engine_square(struct engine *engine, struct expm_operands operands, unsigned structure,
                   panel_pass *pass)
{
    const struct work *work = &engine->work;
    if (!work->job->review.trial.split) {
        engine_multiply(engine, operands, structure, pass);
        return;
    }

    const int64_t parts = type_is_complex(work->type) ? 2 : 1;
    const struct expm_split_slots held = {work->slots, work->rows * parts, work->ld * parts,
                                          work->n};
    expm_split_square(held, operands, multiply_whole, engine);
    engine_pass(engine, pass);
}
