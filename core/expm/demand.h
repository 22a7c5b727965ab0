/* What a call asks of the rule beyond exp at full accuracy: less work for a looser tolerance, or
 * more for the companions of companion.h. doc/method.md derives the bounds. */
#ifndef MATEXA_EXPM_DEMAND_H
#define MATEXA_EXPM_DEMAND_H

#include "core/expm/measures.h"

enum expm_demand_kind {
    DEMAND_TOLERANCE,
    DEMAND_DERIVATIVE,
    DEMAND_PHI
};

enum {
    EXPM_PLAIN_PHI = 3 /* Up to here, the scaling does not depend on the last phi. */
};

struct expm_demand {
    enum expm_demand_kind kind;
    int last_phi;
    /* Squares of the measures at which each scheme's error reaches the tolerance; zeros for full
     * accuracy. */
    double reach[EXPM_SCHEMES];
};

SHARED_INLINE bool expm_has_companions(const struct expm_demand *demand)
{
    return demand->kind != DEMAND_TOLERANCE;
}

/* A shift saves phi nothing, since its block matrix also has the eigenvalue 0. */
SHARED_INLINE bool expm_may_shift(const struct expm_demand *demand)
{
    return !demand || demand->kind != DEMAND_PHI;
}

/* From just below, the x at which (x / theta)^power e^(x - theta) reaches the ratio. */
SHARED_INLINE double expm_reach(double theta, int power, double ratio)
{
    const double beyond = theta * pow(ratio, 1.0 / power);
    return beyond * exp(fmin(0.0, theta - beyond) / power);
}

/* Up to 1e-3, the backward error of a scheme of order m grows no faster than x^m e^x with the
 * measure x. The tolerance bounds it both relative to the matrix and absolutely. */
SHARED_RARE struct expm_demand expm_tolerance_demand(double tolerance)
{
    struct expm_demand demand = {DEMAND_TOLERANCE, 0, {}};
    const double roundoffs = fmin(tolerance, 1e-3) * 0x1p53;
    for (int scheme = 0; scheme < EXPM_SCHEMES; scheme++) {
        const double theta = expm_theta(scheme, false);
        const int order = expm_scheme_order(scheme);
        const double reach = fmin(expm_reach(theta, order, roundoffs),
                                  expm_reach(theta, order + 1, roundoffs / theta));
        demand.reach[scheme] = reach * reach;
    }
    return demand;
}

SHARED_INLINE double expm_measure_for(int scheme, struct expm_measures measures)
{
    return scheme == EXPM_T2   ? measures.power2
           : scheme == EXPM_T4 ? measures.power4
           : scheme == EXPM_T8 ? measures.power8
                               : measures.power16;
}

/* Each squaring doubles the error, which costs T21 a factor of 2^(-1/11) of its squared reach. */
SHARED_INLINE void expm_relax(const struct expm_demand *demand, struct expm_measures measures,
                              int *scheme, int *scaling)
{
    if (demand->reach[EXPM_T21] == 0)
        return;
    int relaxed = EXPM_T21;
    for (int lower = EXPM_T15; lower >= EXPM_T2; lower--)
        relaxed = expm_measure_for(lower, measures) > demand->reach[lower] ? relaxed : lower;
    int squarings = 0;
    for (double reach = demand->reach[EXPM_T21];
         relaxed == EXPM_T21 && measures.power16 > reach && squarings < *scaling; squarings++)
        reach *= 4 * 0.9389;
    if (relaxed + squarings < *scheme + *scaling) {
        *scheme = relaxed;
        *scaling = squarings;
    }
}

/* The derivative's error holds X^j E X^k, which is not small where only X^(j + k) is. This returns
 * the root of the largest product of norms of two powers of X2 whose exponents add up to count. */
SHARED_INLINE double expm_split_measure(const double *growth, double power16, int count)
{
    double logs[2 * EXPM_PROBE_STEPS] = {};
    for (int power = 1; power <= count; power++)
        logs[power] =
            logs[power - 1] + log(power <= EXPM_PROBE_STEPS ? growth[power - 1] : power16);
    double largest = logs[count];
    for (int power = 1; 2 * power <= count; power++)
        largest = fmax(largest, logs[power] + logs[count - power]);
    return exp(largest / count);
}

SHARED_INLINE double expm_lesser(double a, double b)
{
    return a < b ? a : b;
}

SHARED_INLINE void expm_cover_derivative(const struct expm_survey *survey, const double *growth,
                                         struct expm_measures measures, bool single, int *scheme,
                                         int *scaling)
{
    const double bound = measures.power2;
    measures.power4 = bound;
    /* Only a probe that counts can have lowered these. */
    if (growth && (measures.power8 < bound || measures.power16 < bound)) {
        const double power16 = measures.power16;
        measures.power8 = fmin(bound, expm_split_measure(growth, power16, 4));
        measures.power16 = fmin(bound, fmax(expm_split_measure(growth, power16, 11), power16));
        if (single || expm_covers(EXPM_T15, measures.power16, single))
            measures.power16 = fmin(bound, expm_split_measure(growth, power16, 8));
    }
    *scheme = expm_cheapest_scheme(measures, single);
    *scaling = expm_least_scaling(measures, single);

    /* With j and k both odd, X2 does not bound X E X. From a norm of 6^(1/2) on, that term is as
     * large a part of the derivative itself. */
    const double odd = expm_lesser(survey->norm1 * survey->norm1, 6);
    for (; *scheme < EXPM_T15; ++*scheme) {
        const double theta = expm_theta(*scheme, single);
        double error = odd / (theta * theta);
        for (int order = 2; order < expm_scheme_order(*scheme); order += 2)
            error *= expm_measure_for(*scheme, measures) / (theta * theta);
        if (error <= 1)
            break;
    }
}

/* At an eigenvalue x < 0 the polynomial's terms cancel by e^(-2x), which the long reach of single
 * precision makes felt if no slower mode outweighs it. A shift spares exp that. Where there can be
 * none, this is 1 if one more squaring must. */
SHARED_INLINE int expm_decay_scaling(const struct expm_survey *survey, bool single, int scaling)
{
    return single && survey->mean.re < -2 * power_of_two(scaling) ? 1 : 0;
}

/* phi_p is block p of a larger exponential, and so is cut off p terms sooner. T21 always pays,
 * since its first product costs phi nothing. */
SHARED_INLINE void expm_cover_phi(int p, const struct expm_survey *survey,
                                  struct expm_measures measures, bool single, int *scheme,
                                  int *scaling)
{
    const double theta = expm_theta(EXPM_T21, single);
    const double squared = p <= 6 ? measures.power16 : p <= 14 ? measures.power8 : measures.power2;
    *scheme = EXPM_T21;
    *scaling = expm_covers(EXPM_T21, squared, single)
                   ? 0
                   : (ceil_log2(squared * (1 / (theta * theta))) + 1) >> 1;
    *scaling += expm_decay_scaling(survey, single, *scaling);
    /* These always pass the test below. */
    if (p <= EXPM_PLAIN_PHI || *scaling > 5)
        return;

    /* The sum of x^(22 - k) p! / (p - k)! over k, in units of theta^22. */
    const double x = sqrt(squared) * (1 / theta);
    double error = 1;
    double weight = 1;
    for (int k = 1; k <= 22; k++) {
        weight *= k <= p ? (p - k + 1) * (1 / theta) : 0;
        error = error * x + weight;
    }
    const double allowed = 8 * (x * theta > 1 ? x : 1 / theta);
    while (error > allowed * power_of_two(21 * *scaling))
        ++*scaling;
}

/* Without a probe, a demand accepts this scheme and higher ones with their scaling: those for exp,
 * or those for EXPM_PLAIN_PHI. EXPM_SCHEMES stands for none. */
SHARED_INLINE int expm_least_plain_scheme(const struct expm_demand *demand)
{
    if (!demand || (demand->kind == DEMAND_PHI && demand->last_phi <= EXPM_PLAIN_PHI))
        return EXPM_T2;
    return demand->kind == DEMAND_DERIVATIVE ? (int)EXPM_T15 : (int)EXPM_SCHEMES;
}

/* Takes the choice for exp at full accuracy, and changes it. */
SHARED_INLINE void expm_meet_demand(const struct expm_demand *demand,
                                    const struct expm_survey *survey, const double *growth,
                                    struct expm_measures measures, bool single, int *scheme,
                                    int *scaling)
{
    if (demand->kind == DEMAND_TOLERANCE)
        expm_relax(demand, measures, scheme, scaling);
    else if (demand->kind == DEMAND_DERIVATIVE)
        expm_cover_derivative(survey, growth, measures, single, scheme, scaling);
    else
        expm_cover_phi(demand->last_phi, survey, measures, single, scheme, scaling);
    if (demand->kind == DEMAND_DERIVATIVE && (survey->structure & EXPM_DIAGONAL) == EXPM_DIAGONAL)
        *scaling += expm_decay_scaling(survey, single, *scaling);
}

#endif
