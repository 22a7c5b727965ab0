/* Taylor steps with early termination, after Al-Mohy and Higham, SIAM J. Sci. Comput. 33 (2011),
 * but with each step's length taken from the terms of the last. The first term left out is the
 * step's residual, so truncation does no more harm than rounding, whatever the norm of A.
 * doc/family.md has the outline. */
#include "core/family/action.h"
#include "core/family/step.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

/* Two results whose relative difference is larger may both have no correct digit. */
constexpr double TWINS_APART = 1.0 / 32;

enum {
    HISTORY = 32
};

/* The logarithm of the state's growth at some times, thinned as they come. */
struct history {
    int count;
    int64_t steps, period;
    double time[HISTORY], growth[HISTORY];
};

static int compare_times(const void *left, const void *right)
{
    const struct action_time *a = left, *b = right;
    if ((a->time < 0) != (b->time < 0))
        return a->time < 0 ? 1 : -1;
    if (a->time != b->time)
        return fabs(a->time) < fabs(b->time) ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

/* Times from zero upwards come first, then the negative ones from zero downwards. */
void action_sort_times(int64_t count, const double *times, struct action_time *sorted)
{
    for (int64_t k = 0; k < count; k++)
        sorted[k] = (struct action_time){times[k], k};
    qsort(sorted, (size_t)count, sizeof *sorted, compare_times);
}

static int64_t count_not_negative(const struct action *action)
{
    int64_t count = action->count;
    while (count > 0 && action->times[count - 1].time < 0)
        count--;
    return count;
}

double action_expected_applications(const struct action *action, double norm)
{
    const bool single = type_is_single(action->type);
    const int64_t ends[] = {0, count_not_negative(action), action->count};
    double applications = 0;
    for (int side = 0; side < 2; side++) {
        if (ends[side] == ends[side + 1] || action->times[ends[side + 1] - 1].time == 0)
            continue;
        const double reach =
            scalar_modulus(action->t) * fabs(action->times[ends[side + 1] - 1].time) * norm;
        applications += (single ? 6 : 9) * reach + (single ? 8 : 14) * fmin(1, 0.3 + reach);
    }
    return ceil(applications);
}

matexa_status action_estimate_norm(struct action *action, int power, double *norm)
{
    const struct action_space *space = &action->space;
    /* A first power is cheap enough for a second round. */
    const int applications = power == 1 ? 4 : 2 * power;
    int64_t from = ACTION_TERMS, to = ACTION_TERMS + 1;
    double size = 0, log_growth = 0;
    TRY(space->randomize(space->user, from));
    TRY(space->norm(space->user, from, &size));
    for (int i = 0; i < applications && size > 0; i++) {
        TRY(block_scale(action, scalar_of(1, 0), -ilogb(size), from, from));
        const double before = scalbn(size, -ilogb(size));
        TRY(block_apply(action, i / power % 2, from, to));
        TRY(space->norm(space->user, to, &size));
        if (!isfinite(size)) {
            *norm = NAN;
            return MATEXA_OK;
        }
        log_growth = (i % power ? log_growth : 0) + log(size / before);
        from = to;
        to = 2 * (int64_t)ACTION_TERMS + 1 - from;
    }
    *norm = exp(log_growth / power);
    return MATEXA_OK;
}

static void remember(struct history *history, double time, double growth)
{
    if (++history->steps % history->period)
        return;
    history->time[history->count] = time;
    history->growth[history->count++] = growth;
    if (history->count < HISTORY)
        return;
    history->count /= 2;
    history->period *= 2;
    for (int i = 0; i < history->count; i++) {
        history->time[i] = history->time[2 * i + 1];
        history->growth[i] = history->growth[2 * i + 1];
    }
}

/* For a normal matrix the logarithm of the growth is convex. How far it rises above its chord shows
 * how much an error made on the way may have grown. */
static double hump_above_chord(const struct history *history, double time, double growth)
{
    double most = 0;
    for (int i = 0; i < history->count; i++)
        most = fmax(most, history->growth[i] - growth * history->time[i] / time);
    return exp(most);
}

static matexa_status refuse_length(const struct action *action)
{
    return call_fail(action->call, MATEXA_ELIMIT,
                     "The operator needs more than %" PRId64
                     " applications, the limit in options.max_applications; its norm is larger "
                     "than stated or estimated.",
                     action->max_applications);
}

static matexa_status fail_results(const struct action *action, const struct action_time *times,
                                  int64_t count, matexa_status status)
{
    const matexa_scalar nan = scalar_of(NAN, type_is_complex(action->type) ? NAN : 0);
    for (int64_t k = 0; k < count; k++) {
        action->statuses[times[k].index] = (int32_t)status;
        TRY(block_set(action, nan, ACTION_INPUT, ACTION_RESULTS + times[k].index));
    }
    return MATEXA_OK;
}

/* Steps from B to the walk's end, and sets *in_doubt if rounding errors may have grown so much
 * that fewer than six digits are left, or three in single. */
static matexa_status walk_to_end(struct walk *walk, double progress_start, double progress_share,
                                 bool *in_doubt)
{
    struct action *action = walk->action;
    const struct action_space *space = &action->space;
    struct history history = {.period = 1};
    TRY(walk_begin(walk));
    const double first_size = walk_log_size(walk);
    for (int attempt = 1; walk->time < walk->end; attempt++) {
        const double before = walk->time;
        const matexa_status status = walk_step(walk);
        if (status != MATEXA_OK)
            return status == MATEXA_ELIMIT ? refuse_length(action) : status;
        if (walk->time > before)
            remember(&history, walk->time, walk_log_size(walk) - first_size);
        /* The first steps of a nonnormal matrix may be far shorter than the later ones. */
        if (action->gives_up_early && (walk->is_steady || attempt > 3) &&
            (double)action->applications + walk_applications_left(walk) >
                (double)action->max_applications)
            return refuse_length(action);
        if (space->progress && progress_share > 0)
            TRY(space->progress(space->user,
                                progress_start + progress_share * walk->time / walk->end));
    }
    const double hump =
        fmax(walk->nonnormality,
             hump_above_chord(&history, walk->end, walk_log_size(walk) - first_size));
    *in_doubt = walk->roundings * hump * hump > (type_is_single(action->type) ? 0x1p14 : 0x1p33);
    return MATEXA_OK;
}

/* Walks to a time again, with other roundings throughout, and writes no result. */
static matexa_status walk_twin(struct action *action, const struct action_time *time,
                               struct walk *twin)
{
    bool in_doubt = false;
    *twin = walk_create(action, time, 1);
    twin->count = 0;
    twin->is_twin = true;
    return walk_to_end(twin, 0, 0, &in_doubt);
}

static matexa_status twin_agrees(struct action *action, const struct action_time *time,
                                 bool *agrees)
{
    const struct action_space *space = &action->space;
    struct walk twin;
    TRY(walk_twin(action, time, &twin));
    const struct wide_scalar factor = walk_factor(&twin, twin.end);
    /* Below this exponent, underflow takes a result's digits. */
    const int lowest = type_is_single(action->type) ? -126 : -1022;
    const int exponent = factor.exponent > lowest ? factor.exponent : lowest;
    double distance = 0;
    TRY(block_scale(action, scalar_of(1, 0), -exponent, ACTION_RESULTS + time->index, ACTION_SUM));
    TRY(space->add(space->user, scalar_ldexp(factor.fraction, factor.exponent - exponent),
                   ACTION_TERMS, scalar_of(-1, 0), ACTION_SUM, ACTION_SUM));
    TRY(space->norm(space->user, ACTION_SUM, &distance));
    *agrees = distance <= TWINS_APART * twin.size;
    return MATEXA_OK;
}

/* Errors grow with time, so bisection finds the first result with no correct digit. Of results that
 * overflowed, only the last one's size is known, which tells growth from noise. */
static matexa_status review(struct action *action, const struct action_time *times, int64_t count,
                            double last_log_size)
{
    int64_t good = 0, bad = count;
    while (bad > 0 && action->statuses[times[bad - 1].index] == MATEXA_OVERFLOW)
        bad--;
    if (bad < count) {
        struct walk twin;
        TRY(walk_twin(action, &times[count - 1], &twin));
        if (fabs(walk_log_size(&twin) - last_log_size) <= TWINS_APART)
            return MATEXA_OK;
    }
    for (int64_t k = bad - 1; good < bad; k = (good + bad) / 2) {
        bool agrees = false;
        TRY(twin_agrees(action, &times[k], &agrees));
        if (agrees)
            good = k + 1;
        else
            bad = k;
    }
    return fail_results(action, times + bad, count - bad, MATEXA_INACCURATE);
}

/* The times have one sign, and none is zero. */
static matexa_status run_side(struct action *action, const struct action_time *times, int64_t count,
                              double progress_start, double progress_share)
{
    if (count == 0)
        return MATEXA_OK;
    struct walk walk = walk_create(action, times, count);
    bool in_doubt = false;
    TRY(walk_to_end(&walk, progress_start, progress_share, &in_doubt));
    return in_doubt ? review(action, times, count, walk_log_size(&walk)) : MATEXA_OK;
}

static matexa_status run_finite(struct action *action, bool is_zero)
{
    const struct action_time *times = action->times;
    const bool stands_still = is_zero || scalar_modulus(action->t) == 0;
    int64_t still = 0;
    for (; still < action->count && (stands_still || times[still].time == 0); still++)
        TRY(block_set(action, scalar_of(1, 0), ACTION_INPUT, ACTION_RESULTS + times[still].index));
    if (still == action->count)
        return MATEXA_OK;

    const int64_t split = count_not_negative(action);
    const double ahead = split > 0 ? times[split - 1].time : 0;
    const double behind = split < action->count ? -times[action->count - 1].time : 0;
    const double share = ahead > 0 ? 1 / (1 + behind / ahead) : 0;
    TRY(run_side(action, times + still, split - still, 0, share));
    return run_side(action, times + split, action->count - split, share, 1 - share);
}

matexa_status action_run(struct action *action)
{
    for (int64_t k = 0; k < action->count; k++)
        action->statuses[k] = MATEXA_OK;
    struct wide_scalar size;
    TRY(block_measure(action, ACTION_INPUT, &size));
    const matexa_status status =
        isfinite(size.fraction.re) ? run_finite(action, size.fraction.re == 0) : MATEXA_NONFINITE;
    return status == MATEXA_NONFINITE ? fail_results(action, action->times, action->count, status)
                                      : status;
}

double action_affordable_applications(double (*cost)(const void *user, double squarings),
                                      const void *user)
{
    /* The norm that an exponential covers without squaring takes about a dozen applications. */
    double applications = 0;
    for (int round = 0; round < 3; round++)
        applications = cost(user, log2(fmax(2, applications / 12)));
    return applications;
}

matexa_status action_run_dense(struct action *action, int64_t order, double norm, double budget)
{
    /* The root mean square of the singular values, before and after the shift. */
    const double typical = norm / sqrt((double)order), mean = scalar_modulus(action->shift);
    const double shifted = sqrt(fmax(0, typical - mean)) * sqrt(typical + mean);
    if (budget < ACTION_FEWEST_APPLICATIONS || !isfinite(typical + mean) ||
        action_expected_applications(action, shifted) > 1.5 * budget)
        return MATEXA_ELIMIT;
    /* A small shift is not worth its pass. */
    if (32 * mean < typical)
        action->shift = scalar_of(0, 0);
    action->max_applications = (int64_t)budget + ACTION_FEWEST_APPLICATIONS;
    action->gives_up_early = true;
    TRY(action_run(action));
    for (int64_t k = 0; k < action->count; k++)
        if (action->statuses[k] != MATEXA_OK)
            return MATEXA_ELIMIT;
    return MATEXA_OK;
}

int action_column_exponent(double largest_in_block, double largest_in_column)
{
    const int gap = largest_in_column > 0 ? ilogb(largest_in_block) - ilogb(largest_in_column) : 0;
    return gap > 0 ? gap - 1 : 0;
}

bool action_product_underflowed(matexa_type type, double largest_input, double largest_result)
{
    return largest_input > ACTION_MODEST_ENTRY &&
           largest_result / largest_input < (type_is_single(type) ? FLT_MIN : DBL_MIN);
}
