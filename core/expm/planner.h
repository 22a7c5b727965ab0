/* The plan primitive of a backend that decides on the host: it surveys one matrix, shifts and
 * probes it where that pays, and has the rule make its plan. It is inline, so that a constant table
 * of passes costs no indirect call. */
#ifndef MATEXA_EXPM_PLANNER_H
#define MATEXA_EXPM_PLANNER_H

#include "core/expm/entry.h"
#include "core/expm/general.h"

enum {
    /* Below this size the probe costs more than the squarings that it saves. */
    EXPM_PROBE_MIN_SIZE = 64
};

/* In the order of their use. Members of the survey start as zeros. */
struct expm_planning_passes {
    /* Fills SLOT_X as the job's trial says, and returns its squared Frobenius norm. */
    double (*load)(void *engine);
    /* As survey.largest. */
    double (*largest)(void *engine);
    /* Sets the survey's structure and mean. */
    void (*inspect)(void *engine, struct expm_survey *survey);
    /* An entry of the diagonal as it was loaded. */
    matexa_scalar (*loaded)(void *engine, int64_t row);
    /* Subtracts the mean from the diagonal of SLOT_X. */
    void (*shift)(void *engine, matexa_scalar mean);
    /* Fills SLOT_X2, sets the survey's norms and sums, and returns X2's column of largest sum. */
    int64_t (*square)(void *engine, struct expm_survey *survey);
    /* Hands that column to expm_start_probe(). */
    void (*start_probe)(void *engine, int64_t widest);
    /* Applies the transpose of X2 to the block, and returns the result's squared Frobenius norm. */
    double (*probe)(void *engine, int step);
    /* Multiplies that result by the factor. */
    void (*scale_probe)(void *engine, int step, double factor);
};

/* Fills the probe's block, whose columns are ld elements apart. */
static inline void expm_start_probe(matexa_type type, int64_t n, const void *widest_column,
                                    void *block, int64_t ld)
{
    const int last = EXPM_PROBE_COLUMNS - 1;
    double squares = 0;
    for (int64_t row = 0; row < n; row++)
        squares += scalar_squared_modulus(entry_read(type, widest_column, row));
    const double scale = 1 / sqrt(squares);
    for (int64_t row = 0; row < n; row++) {
        for (int column = 0; column < last; column++)
            entry_write(type, block, row + column * ld,
                        scalar_of(expm_probe_entry(row, column), 0));
        const matexa_scalar x = entry_read(type, widest_column, row);
        entry_write(type, block, row + last * ld, scalar_of(x.re * scale, -x.im * scale));
    }
}

static inline int expm_products_for(struct expm_measures measures, bool single)
{
    return expm_scheme_products(expm_cheapest_scheme(measures, single)) +
           expm_least_scaling(measures, single);
}

/* No power's norm falls below the mean eigenvalue of X2, which limits what the probe can save. */
static inline bool expm_probe_pays(const struct expm_stack *stack, const struct expm_survey *survey)
{
    if (stack->n < EXPM_PROBE_MIN_SIZE || expm_square_cancels(survey, stack->n) ||
        (survey->structure & EXPM_DIAGONAL) == EXPM_DIAGONAL)
        return false;
    const bool single = stack->precision.single;
    const double least = hypot(survey->square_trace.re, survey->square_trace.im) / (double)stack->n;
    const struct expm_measures best = {least, least, least, least};
    return expm_products_for(best, single) <
           expm_products_for(expm_measure(survey, nullptr), single);
}

/* Returns false if a norm left the range, and so says nothing. */
SHARED_INLINE bool expm_run_probe(const struct expm_planning_passes *passes, void *engine,
                                  int64_t widest, double *growth)
{
    passes->start_probe(engine, widest);
    for (int step = 0; step < EXPM_PROBE_STEPS; step++) {
        growth[step] = sqrt(passes->probe(engine, step));
        if (!isnormal(growth[step]))
            return false;
        passes->scale_probe(engine, step, 1 / growth[step]);
    }
    return true;
}

SHARED_INLINE bool expm_try_shift(const struct expm_planning_passes *passes, void *engine,
                                  const struct expm_survey *survey, int64_t n, double squares)
{
    if (!expm_shift_pays(survey->mean, n, squares, survey->structure))
        return false;
    for (int64_t row = 0; row < n; row++)
        if (!expm_shift_suits(survey->mean, passes->loaded(engine, row)))
            return false;
    passes->shift(engine, survey->mean);
    return true;
}

/* Plans the stack's one job. */
SHARED_INLINE void expm_plan_on_host(const struct expm_planning_passes *passes, void *engine,
                                     const struct expm_stack *stack,
                                     const struct expm_demand *demand)
{
    struct expm_job *job = stack->jobs;
    struct expm_survey survey = {};
    double growth[EXPM_PROBE_STEPS];
    bool probed = false;

    const double squares = passes->load(engine);
    /* Only NaN, Inf or huge entries spoil the squares, and the first two need no product. */
    if (!isfinite(squares) && !isfinite(passes->largest(engine))) {
        job->action = EXPM_REJECT;
        return;
    }
    passes->inspect(engine, &survey);
    survey.shifted =
        expm_may_shift(demand) && expm_try_shift(passes, engine, &survey, stack->n, squares);
    const int64_t widest = passes->square(engine, &survey);
    if (!expm_in_range(survey.absolute_square, stack->precision.single))
        survey.largest = passes->largest(engine);
    else if (expm_probe_pays(stack, &survey))
        probed = expm_run_probe(passes, engine, widest, growth);

    job->action = expm_make_plan(&survey, probed ? growth : nullptr, stack->n, stack->args->t,
                                 stack->precision, demand, &job->review.trial, &job->plan);
}

#endif
