#include "core/family/step.h"

#include <stdlib.h>

/* A step's reach is its length times the rate at which powers of X grow on the state. Even a pure
 * decay cancels little at the safe reach, and the longest still converges within the degree. */
constexpr double SAFE_REACH = 2;
constexpr double FIRST_REACH = 4.5;
constexpr double LONGEST_REACH = 10;
/* The largest term over the sum, which is the factor by which rounding errors count more. */
constexpr double WANTED_HUMP = 20;
constexpr double HIGHEST_HUMP = 40;
constexpr double LARGEST_TERM = 0x1p24;
/* A twin starts from this multiple of B, and takes shorter steps. */
constexpr double TWIN_FACTOR = 0.8125;

enum {
    /* A result's factor is folded into the weights of the terms up to this exponent. */
    FOLDED_EXPONENT = 30,
    /* Beyond this exponent, every nonzero number overflows or underflows. */
    UTMOST_EXPONENT = 2200
};

/* Term j, which is (length X)^j / j! times the state, is weights[j] times its block. */
struct step {
    double length;
    int degree;
    int64_t passed; /* How many of the walk's times it reaches. */
    bool converged;
    double sum_size;
    double sizes[ACTION_MAX_DEGREE + 1];
    matexa_scalar weights[ACTION_MAX_DEGREE + 1];
};

matexa_status block_set(const struct action *action, matexa_scalar factor, int64_t from, int64_t to)
{
    return action->space.add(action->space.user, factor, from, scalar_of(0, 0), from, to);
}

matexa_status block_scale(const struct action *action, matexa_scalar fraction, int exponent,
                          int64_t from, int64_t to)
{
    const int most = type_is_single(action->type) ? 100 : 1000;
    int left = exponent > 3 * most ? 3 * most : exponent < -3 * most ? -3 * most : exponent;
    do {
        /* The remainder goes first, so that only the last pass can round to a subnormal number. */
        const int part = left % most || !left ? left % most : left > 0 ? most : -most;
        TRY(block_set(action, scalar_ldexp(fraction, part), from, to));
        left -= part;
        fraction = scalar_of(1, 0);
        from = to;
    } while (left);
    return MATEXA_OK;
}

matexa_status block_apply(struct action *action, bool adjoint, int64_t from, int64_t to)
{
    const struct action_space *space = &action->space;
    const matexa_scalar shift = scalar_of(action->shift.re, action->shift.im * (adjoint ? -1 : 1));
    action->applications++;
    TRY(space->apply(space->user, adjoint, from, to));
    if (scalar_modulus(shift) == 0)
        return MATEXA_OK;
    return space->add(space->user, scalar_of(1, 0), to, scalar_times(shift, -1), from, to);
}

matexa_status block_measure(const struct action *action, int64_t block, struct wide_scalar *norm)
{
    const struct action_space *space = &action->space;
    *norm = (struct wide_scalar){{0, 0}, 0};
    TRY(space->norm(space->user, block, &norm->fraction.re));
    if (!isinf(norm->fraction.re))
        return MATEXA_OK;
    norm->exponent = 40;
    TRY(block_scale(action, scalar_of(1, 0), -norm->exponent, block, ACTION_SUM));
    return space->norm(space->user, ACTION_SUM, &norm->fraction.re);
}

struct walk walk_create(struct action *action, const struct action_time *times, int64_t count)
{
    return (struct walk){.action = action,
                         .t = scalar_times(action->t, times[0].time < 0 ? -1 : 1),
                         .times = times,
                         .count = count,
                         .end = fabs(times[count - 1].time),
                         .ceiling = INFINITY,
                         .nonnormality = 1};
}

static matexa_status take_state(struct walk *walk, int64_t block, double factor,
                                struct wide_scalar size)
{
    const int exponent = ilogb(size.fraction.re);
    walk->exponent += exponent + size.exponent;
    walk->size = factor * scalbn(size.fraction.re, -exponent);
    return block_scale(walk->action, scalar_of(factor, 0), -exponent - size.exponent, block,
                       ACTION_TERMS);
}

matexa_status walk_begin(struct walk *walk)
{
    struct wide_scalar size;
    TRY(block_measure(walk->action, ACTION_INPUT, &size));
    return take_state(walk, ACTION_INPUT, walk->is_twin ? TWIN_FACTOR : 1, size);
}

double walk_log_size(const struct walk *walk)
{
    return walk->exponent * M_LN2 + log(walk->size / (walk->is_twin ? TWIN_FACTOR : 1));
}

struct wide_scalar walk_factor(const struct walk *walk, double time)
{
    const matexa_scalar z = scalar_product(scalar_times(walk->t, time), walk->action->shift);
    const double twos = rint(z.re / M_LN2), exponent = twos + walk->exponent;
    if (!(fabs(exponent) < UTMOST_EXPONENT))
        return (struct wide_scalar){{1, 0}, exponent > 0 ? UTMOST_EXPONENT : -UTMOST_EXPONENT};
    const double ln2_tail = 0x1.abc9e3b39803fp-56;
    const double rest = fma(-twos, M_LN2, z.re) - twos * ln2_tail;
    return (struct wide_scalar){
        scalar_times(scalar_exp(scalar_of(rest, z.im)), walk->is_twin ? 1 / TWIN_FACTOR : 1),
        (int)exponent};
}

double walk_applications_left(const struct walk *walk)
{
    return (walk->end - walk->time) / walk->length * walk->degree;
}

static int64_t term_block(const struct walk *walk, int j)
{
    return ACTION_TERMS + (walk->action->space.mix || j == 0 ? j : 2 - j % 2);
}

static void set_length(const struct walk *walk, double wanted, struct step *step)
{
    /* Steps of equal length cost least. */
    const double left = walk->end - walk->time, steps = ceil(left / wanted);
    const double next =
        steps > 1 ? walk->time + fmin(wanted, left / fmin(steps, 0x1p60)) : walk->end;
    step->length = steps > 1 ? next - walk->time : left;
    step->passed = 0;
    while (step->passed < walk->count && fabs(walk->times[step->passed].time) <= next)
        step->passed++;
}

static bool is_folded(struct wide_scalar factor)
{
    return abs(factor.exponent) <= FOLDED_EXPONENT;
}

/* The part of the factor of passed time k that goes into its weights, and how far into the step
 * that time lies. */
static matexa_scalar folded_factor(const struct walk *walk, const struct step *step, int64_t k,
                                   double *fraction)
{
    const double time = fabs(walk->times[k].time);
    const struct wide_scalar factor = walk_factor(walk, time);
    *fraction = (time - walk->time) / step->length;
    return scalar_ldexp(factor.fraction, is_folded(factor) ? factor.exponent : 0);
}

/* A time at the step's end takes the sum itself. */
static int64_t count_within(const struct walk *walk, const struct step *step)
{
    int64_t count = step->passed;
    while (count > 0 && fabs(walk->times[count - 1].time) - walk->time >= step->length)
        count--;
    return count;
}

/* Adds term j to the sum, and to the results within the step. The state itself comes last, since
 * the other terms of a short step would each round it. */
static matexa_status accumulate(const struct walk *walk, const struct step *step, int j)
{
    const struct action_space *space = &walk->action->space;
    const matexa_scalar kept = scalar_of(j != 1, 0);
    const int64_t term = term_block(walk, j), within = space->mix ? 0 : count_within(walk, step);
    for (int64_t k = 0; k < within; k++) {
        double fraction = 0;
        const matexa_scalar factor = folded_factor(walk, step, k, &fraction);
        const matexa_scalar weight =
            scalar_product(scalar_times(factor, pow(fraction, j)), step->weights[j]);
        const int64_t result = ACTION_RESULTS + walk->times[k].index;
        TRY(space->add(space->user, weight, term, kept, result, result));
    }
    return space->add(space->user, step->weights[j], term, kept, ACTION_SUM, ACTION_SUM);
}

static matexa_status mix_results(const struct walk *walk, const struct step *step)
{
    const struct action_space *space = &walk->action->space;
    const int terms = step->degree + 1;
    const int64_t within = count_within(walk, step);
    matexa_scalar weights[ACTION_MAX_MIXED * (ACTION_MAX_DEGREE + 1)];
    int64_t targets[ACTION_MAX_MIXED];
    for (int64_t first = 0; first < within; first += ACTION_MAX_MIXED) {
        int count = 0;
        for (; count < ACTION_MAX_MIXED && first + count < within; count++) {
            double fraction = 0;
            matexa_scalar factor = folded_factor(walk, step, first + count, &fraction);
            for (int j = 0; j < terms; j++) {
                weights[count * terms + j] = scalar_product(factor, step->weights[j]);
                factor = scalar_times(factor, fraction);
            }
            targets[count] = ACTION_RESULTS + walk->times[first + count].index;
        }
        TRY(space->mix(space->user, terms, count, weights, targets));
    }
    return MATEXA_OK;
}

/* The reach that terms 0 to j show. */
static double reach_of(const struct step *step, int j)
{
    double log_factorial = 0;
    for (int i = 2; i <= j; i++)
        log_factorial += log(i);
    return exp((log(step->sizes[j] / step->sizes[0]) + log_factorial) / j);
}

/* Applies the operator to term j - 1. Factors stay in the weights, which spares a pass, as long as
 * the blocks' norms are moderate. */
static matexa_status next_term(struct walk *walk, struct step *step, int j)
{
    struct action *action = walk->action;
    const struct action_space *space = &action->space;
    const int64_t block = term_block(walk, j);
    double size = 0;
    if (action->applications >= action->max_applications)
        return MATEXA_ELIMIT;
    TRY(block_apply(action, false, term_block(walk, j - 1), block));
    TRY(space->norm(space->user, block, &size));
    if (!isfinite(size))
        return MATEXA_NONFINITE;
    if (j == 1) {
        if (walk->length == 0)
            walk->length = FIRST_REACH * walk->size / size / scalar_modulus(walk->t);
        set_length(walk, walk->length * (walk->is_twin ? TWIN_FACTOR : 1), step);
    }

    matexa_scalar weight =
        scalar_product(step->weights[j - 1], scalar_times(walk->t, step->length / j));
    const int exponent = size > 0 ? ilogb(size) : 0;
    if (abs(exponent) > 12) {
        TRY(block_scale(action, scalar_of(1, 0), -exponent, block, block));
        weight = scalar_ldexp(weight, exponent);
        size = scalbn(size, -exponent);
    }
    step->weights[j] = size > 0 ? weight : scalar_of(0, 0);
    step->sizes[j] = size * scalar_modulus(step->weights[j]);
    step->degree = j;
    return MATEXA_OK;
}

/* Sums terms until two in a row are negligible, or until the step is plainly too long. */
static matexa_status sum_terms(struct walk *walk, struct step *step)
{
    const struct action *action = walk->action;
    const struct action_space *space = &action->space;
    step->weights[0] = scalar_of(1, 0);
    step->sizes[0] = walk->size;
    step->converged = false;
    /* Until the sum is complete, its norm is guessed as low as an accepted step allows. */
    double largest = walk->size;
    for (int j = 1; j <= ACTION_MAX_DEGREE && !step->converged; j++) {
        TRY(next_term(walk, step, j));
        if (!(step->sizes[j] <= LARGEST_TERM) ||
            (j % 8 == 0 && reach_of(step, j) > 2 * LONGEST_REACH))
            return MATEXA_OK;
        TRY(accumulate(walk, step, j));
        largest = fmax(largest, step->sizes[j]);
        const double allowed = action->call->options.tolerance * step->length / walk->end;
        const double negligible =
            largest * fmax(unit_roundoff(action->type), allowed / HIGHEST_HUMP);
        step->converged = step->sizes[j] == 0 || step->sizes[j] + step->sizes[j - 1] <= negligible;
    }
    if (!step->converged)
        return MATEXA_OK;
    TRY(accumulate(walk, step, 0));
    return space->norm(space->user, ACTION_SUM, &step->sum_size);
}

static double hump_of(const struct step *step)
{
    double largest = 0;
    for (int j = 0; j <= step->degree; j++)
        largest = fmax(largest, step->sizes[j]);
    return largest / step->sum_size;
}

/* For a normal matrix the norms of powers are log-convex, and stay below their chord. */
static double nonnormality_of(const struct step *step)
{
    const int last = step->degree - (step->sizes[step->degree] == 0);
    const double reach = last > 0 ? fmax(1, reach_of(step, last)) : 1;
    double most = 1, normal = step->sizes[0];
    for (int j = 1; j <= last; j++) {
        normal *= reach / j;
        most = fmax(most, step->sizes[j] / normal);
    }
    return most;
}

static void choose_length(struct walk *walk, const struct step *step, bool accepted)
{
    const double reach = reach_of(step, step->degree);
    double change = fmin(0.7, FIRST_REACH / reach);
    if (step->converged) {
        /* The hump's logarithm is roughly proportional to the length. */
        const double hump = fmax(hump_of(step), 1.01);
        change = fmin(1.5, (1 + log(WANTED_HUMP)) / (1 + log(hump)));
        if (accepted)
            change = fmin(fmax(change, SAFE_REACH / reach), LONGEST_REACH / reach);
    }
    walk->ceiling = accepted ? 1.25 * walk->ceiling : 0.8 * step->length;
    walk->length = fmin(walk->ceiling, fmax(change, 0x1p-200) * step->length);
    walk->is_steady = accepted && change <= 1.5;
    walk->degree = step->degree;
}

static matexa_status finish_result(const struct walk *walk, const struct action_time *time)
{
    const struct action *action = walk->action;
    const struct wide_scalar factor = walk_factor(walk, fabs(time->time));
    const int64_t result = ACTION_RESULTS + time->index;
    return is_folded(factor)
               ? MATEXA_OK
               : block_scale(action, scalar_of(1, 0), factor.exponent, result, result);
}

static matexa_status advance(struct walk *walk, const struct step *step)
{
    const struct action *action = walk->action;
    if (action->space.mix)
        TRY(mix_results(walk, step));
    for (int64_t k = count_within(walk, step); k < step->passed; k++) {
        double fraction = 0;
        TRY(block_set(action, folded_factor(walk, step, k, &fraction), ACTION_SUM,
                      ACTION_RESULTS + walk->times[k].index));
    }
    for (int64_t k = 0; k < step->passed; k++)
        TRY(finish_result(walk, &walk->times[k]));

    const struct walk before = *walk;
    TRY(take_state(walk, ACTION_SUM, 1, (struct wide_scalar){{step->sum_size, 0}, 0}));
    for (int64_t k = 0; k < step->passed; k++) {
        const struct action_time *time = &walk->times[k];
        struct wide_scalar size = {{0, 0}, 0};
        if (walk_factor(&before, fabs(time->time)).exponent > FOLDED_EXPONENT)
            TRY(block_measure(action, ACTION_RESULTS + time->index, &size));
        if (!isfinite(size.fraction.re))
            action->statuses[time->index] = MATEXA_OVERFLOW;
    }
    walk->time = step->length < walk->end - walk->time ? walk->time + step->length : walk->end;
    walk->times += step->passed;
    walk->count -= step->passed;
    return MATEXA_OK;
}

matexa_status walk_step(struct walk *walk)
{
    struct step step;
    TRY(sum_terms(walk, &step));
    /* A step too short to move the time would need more applications than any limit. */
    if (!(step.length > 0))
        return MATEXA_ELIMIT;
    const bool accepted = step.converged && hump_of(&step) <= HIGHEST_HUMP;
    choose_length(walk, &step, accepted);
    if (!accepted)
        return MATEXA_OK;
    const double shifted = scalar_modulus(walk->action->shift) * scalar_modulus(walk->t);
    walk->roundings += hump_of(&step) * (1 + shifted * step.length);
    walk->nonnormality = fmax(walk->nonnormality, nonnormality_of(&step));
    return advance(walk, &step);
}
