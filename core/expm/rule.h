/* The rule that picks a scheme and a scaling, for every kernel. doc/method.md gives the reasons. */
#ifndef MATEXA_EXPM_RULE_H
#define MATEXA_EXPM_RULE_H

#include "core/expm/demand.h"

struct expm_precision {
    bool single;        /* The arithmetic is single precision. */
    bool single_output; /* So is the output, though the arithmetic may be double. */
    bool may_promote;   /* A hard matrix may be handed over to double. */
};

/* What to do next with a matrix. */
enum expm_action {
    EXPM_EVALUATE, /* Follow the plan. */
    EXPM_REPEAT,   /* Load it again, with the changed trial. */
    EXPM_PROMOTE,  /* Start afresh in double. */
    EXPM_REJECT,   /* Fill the output with NaN. */
    EXPM_STORE,    /* Write the result in hand to the output. */
    EXPM_DONE
};

struct expm_plan {
    int scheme;
    int scaling;   /* The polynomial's argument is 2^-scaling X. */
    int squarings; /* scaling, plus the trial's prescale. */
    unsigned structure;
    bool review;      /* The result could overflow or be noise, so review.h must judge it. */
    bool cancels;     /* As expm_square_cancels() found. */
    bool guessed;     /* The scaling is below the bound, and the review must confirm it. */
    bool early_shift; /* The shift is undone by first_factor and first_addend. */
    bool late_shift;  /* The shift is undone by last_factor. */
    bool first_unit;  /* Whether the polynomial's result is held as I + F, or as F alone. */
    double scale;     /* 2^-scaling; 0 for a diagonal matrix, which needs no polynomial. */
    double nudge;     /* Relative; 0 unless the trial is nudged. */
    matexa_scalar first_factor, first_addend, last_factor;
    matexa_scalar mean;            /* As in the survey. */
    double norm1, absolute_square; /* As in the survey. */
    double square_cancellation;    /* Of the trace of X2; set only for a review. */
};

enum {
    EXPM_PROMOTING_SQUARINGS = 7,
    /* Up to here the scale can be folded into coefficients without leaving the exponent range. */
    EXPM_FOLDED_SINGLE = 16,
    EXPM_FOLDED_DOUBLE = 64,
    /* A badly scaled matrix can have a huge bound and a modest spectrum. Scaling that far would
     * push its small entries out of range, so a modest scaling is tried first. */
    EXPM_SUSPECT_SCALING = 256,
    EXPM_GUESSED_SCALING = 16
};

/* Zeros in the square of a rate matrix mean states that are many jumps apart. Their tiny
 * probabilities come from high powers, which the norm alone would omit. */
SHARED_INLINE bool expm_has_long_paths(const struct expm_survey *survey)
{
    return (survey->structure & EXPM_METZLER) && survey->square_zeros > 0;
}

/* Aims at 8 jumps per factor, guessing the longest path as if the matrix were banded. */
SHARED_INLINE int expm_path_scaling(const struct expm_survey *survey, int64_t n)
{
    const double entries = (double)n * (double)n;
    const double filled = entries - survey->square_zeros;
    return (n > 9 && entries > 2 * filled) + (n > 17 && entries > 4 * filled) +
           (n > 33 && entries > 8 * filled);
}

/* The probe and the test of cancellation both overlook a small nonnormal block in a large matrix.
 */
SHARED_INLINE bool expm_has_heavy_block(const struct expm_survey *survey, double power2, int64_t n)
{
    const double active = expm_active_size(survey->absolute_square, survey->norm1, n);
    if (survey->structure || !expm_is_small_block(active, n))
        return false;
    return power2 > 32 * 32 || survey->absolute_square > 4 * sqrt(active) * survey->square_sum;
}

/* A bound far above the probe's estimate is another sign of strong nonnormality. */
SHARED_INLINE bool expm_is_hard_in_single(const struct expm_survey *survey,
                                          struct expm_measures measures, int squarings,
                                          bool cancels, int64_t n)
{
    return squarings >= EXPM_PROMOTING_SQUARINGS || (cancels && squarings > 0) ||
           (measures.power2 > 0x1p14 && measures.power2 > 0x1p8 * measures.power16) ||
           (survey->norm1 > 32 && (cancels || expm_has_heavy_block(survey, measures.power2, n)));
}

/* Within these bounds ||exp(X)|| <= (1 + ||X||) e^32, and nothing can overflow or be all noise. */
SHARED_INLINE bool expm_needs_review(const struct expm_survey *survey, double power2, bool cancels,
                                     bool single_output)
{
    return cancels || power2 > 32 * 32 || survey->norm1 > (single_output ? 0x1p40 : 0x1p400) ||
           survey->mean.re > (single_output ? 24 : 300);
}

/* Multiplying the result by e^mean is the more accurate way to undo a shift, where neither factor
 * can leave the range. */
SHARED_INLINE bool expm_shift_can_wait(const struct expm_survey *survey, bool single)
{
    const double limit = single ? 85 : 700;
    return survey->norm1 < limit && fabs(survey->mean.re) < limit;
}

/* The prescale that brings the square of tA well within range. */
SHARED_RARE int expm_range_prescale(double largest, matexa_scalar t, bool single)
{
    return ilogb(largest) + ilogb(fmax(fabs(t.re), fabs(t.im))) - (single ? 30 : 470);
}

/* Reads only the survey's square_trace and square_diagonal. */
SHARED_INLINE void expm_plan_review(struct expm_plan *plan, const struct expm_survey *survey,
                                    int64_t n)
{
    /* Bad scaling also puts the weight in a few columns, but leaves the diagonal light and long. */
    const double size = (double)n;
    const double terms = fmax(expm_active_size(plan->absolute_square, plan->norm1, n),
                              fmin(size, plan->absolute_square / (2 * survey->square_diagonal)));

    /* The squares of the eigenvalues are taken about their mean, shifted or not. */
    const matexa_scalar mean = plan->early_shift || plan->late_shift ? scalar_of(0, 0) : plan->mean;
    const matexa_scalar square = scalar_product(mean, mean);
    const double trace = fabs(survey->square_trace.re - size * square.re) +
                         fabs(survey->square_trace.im - size * square.im);
    /* An empty diagonal has cancelled entry by entry. */
    plan->square_cancellation =
        survey->square_diagonal == 0
            ? HUGE_VAL
            : expm_trace_cancellation(trace, survey->square_diagonal, terms);
}

SHARED_INLINE void expm_plan_shift(struct expm_plan *plan)
{
    plan->first_factor = scalar_of(1, 0);
    plan->first_addend = scalar_of(0, 0);
    plan->last_factor = scalar_of(1, 0);
    plan->first_unit = true;
    if (plan->late_shift)
        plan->last_factor = scalar_exp(plan->mean);
    if (plan->early_shift) {
        const matexa_scalar z = scalar_of(plan->mean.re * plan->scale, plan->mean.im * plan->scale);
        plan->first_unit = scalar_squared_modulus(z) <= 0.25;
        plan->first_factor = scalar_exp(z);
        plan->first_addend = plan->first_unit ? scalar_expm1(z) : plan->first_factor;
    }
    plan->first_factor.re *= 1 + plan->nudge;
    plan->first_factor.im *= 1 + plan->nudge;
}

/* Returns EXPM_EVALUATE with a plan, EXPM_REPEAT with a changed trial, EXPM_PROMOTE, or
 * EXPM_REJECT for input that is not finite. demand is NULL for exp alone at full accuracy. The plan
 * still lacks expm_plan_review() and expm_plan_shift(), which a kernel short of registers calls
 * when it suits. */
SHARED_INLINE enum expm_action expm_draft_plan(const struct expm_survey *survey,
                                               const double *growth, int64_t n, matexa_scalar t,
                                               struct expm_precision precision,
                                               const struct expm_demand *demand,
                                               struct expm_trial *trial, struct expm_plan *plan)
{
    const bool single = precision.single;
    if (!expm_in_range(survey->absolute_square, single)) {
        if (!isfinite(survey->largest))
            return EXPM_REJECT;
        if (precision.may_promote)
            return EXPM_PROMOTE;
        trial->prescale = expm_range_prescale(survey->largest, t, single) - trial->halvings;
        return EXPM_REPEAT;
    }

    const bool cancels = expm_square_cancels(survey, n);
    if (cancels && !precision.single_output && !trial->split &&
        expm_square_needs_split(survey, n)) {
        trial->split = true;
        return EXPM_REPEAT;
    }
    const struct expm_measures measures =
        expm_measure(survey, cancels || trial->split ? nullptr : growth);
    int scheme = expm_cheapest_scheme(measures, single);
    int scaling = expm_least_scaling(measures, single);
    unsigned structure = survey->structure;
    if (demand) {
        expm_meet_demand(demand, survey, growth, measures, single, &scheme, &scaling);
        /* Companions need the polynomial even of a diagonal matrix, whose exact result could not
         * show that a guess had spoilt them. */
        if (expm_has_companions(demand) && (structure & EXPM_DIAGONAL) == EXPM_DIAGONAL) {
            structure &= ~(unsigned)EXPM_LOWER;
            trial->bounded = true;
        }
        /* Scaled first, they keep their scheme below. */
        if (expm_has_companions(demand) && expm_has_long_paths(survey) &&
            expm_path_scaling(survey, n) > scaling)
            scaling = expm_path_scaling(survey, n);
    }
    if (expm_has_long_paths(survey)) {
        const int for_paths = expm_path_scaling(survey, n);
        if (for_paths > scaling || scheme < expm_scaled_scheme(single))
            scheme = expm_scaled_scheme(single);
        scaling = for_paths > scaling ? for_paths : scaling;
    }

    plan->guessed = scaling > EXPM_SUSPECT_SCALING && !trial->bounded && !trial->prescale;
    if (plan->guessed)
        scaling = EXPM_GUESSED_SCALING;

    plan->late_shift = survey->shifted && !trial->prescale && expm_shift_can_wait(survey, single);
    plan->early_shift = survey->shifted && !plan->late_shift;
    /* e^mean may underflow where its product with a large entry does not. */
    if (plan->early_shift && scaling < 2)
        scaling = 2;

    if ((structure & EXPM_DIAGONAL) == EXPM_DIAGONAL) {
        scheme = EXPM_T2;
        scaling = -trial->prescale;
        plan->scale = 0;
    } else if (precision.may_promote &&
               expm_is_hard_in_single(survey, measures, scaling, cancels, n)) {
        return EXPM_PROMOTE;
    } else if (scaling > (single ? EXPM_FOLDED_SINGLE : EXPM_FOLDED_DOUBLE)) {
        trial->prescale += scaling;
        return EXPM_REPEAT;
    } else {
        /* One more squaring makes a nudged trial round differently throughout. */
        scaling += trial->nudged;
        plan->scale = power_of_two(-scaling);
    }

    plan->scheme = scheme;
    plan->scaling = scaling;
    plan->squarings = scaling + trial->prescale;
    plan->structure = structure;
    plan->review = trial->prescale > 0 ||
                   expm_needs_review(survey, measures.power2, cancels, precision.single_output);
    plan->nudge = !trial->nudged ? 0 : single ? 0x1p-18 : 0x1p-47;
    plan->mean = survey->mean;
    plan->cancels = cancels;
    plan->norm1 = survey->norm1;
    plan->absolute_square = survey->absolute_square;
    return EXPM_EVALUATE;
}

/* True only where expm_draft_plan() keeps the scheme and scaling that the measures and the demand
 * give, asks for no review, and undoes any shift late. Unlike it, this vectorises, so a kernel can
 * plan many matrices at once. */
SHARED_INLINE bool expm_is_routine(const struct expm_survey *survey, double power2, int64_t n,
                                   struct expm_precision precision)
{
    /* Where no review is needed, only a larger norm can be hard in single precision. */
    const double largest_norm = precision.may_promote ? 32 : HUGE_VAL;
    return expm_in_range(survey->absolute_square, precision.single) &&
           !(survey->structure & EXPM_DIAGONAL) && !expm_has_long_paths(survey) &&
           !expm_needs_review(survey, power2, expm_square_cancels(survey, n),
                              precision.single_output) &&
           expm_shift_can_wait(survey, precision.single) && survey->norm1 <= largest_norm;
}

SHARED_INLINE enum expm_action expm_make_plan(const struct expm_survey *survey,
                                              const double *growth, int64_t n, matexa_scalar t,
                                              struct expm_precision precision,
                                              const struct expm_demand *demand,
                                              struct expm_trial *trial, struct expm_plan *plan)
{
    const enum expm_action action =
        expm_draft_plan(survey, growth, n, t, precision, demand, trial, plan);
    if (action != EXPM_EVALUATE)
        return action;
    if (plan->review)
        expm_plan_review(plan, survey, n);
    expm_plan_shift(plan);
    return action;
}

#endif
