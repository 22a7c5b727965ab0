/* Companions: the upper right blocks of an exponential of [X B; 0 N], which ride along with exp(X)
 * and are never assembled. Each has slots like the exponential's, and goes through the same stages.
 *
 * For a derivative, B is the direction and N is X. Where exp(X) forms G = Left Right, it forms
 *
 *     G' = Left Right' + Left' Right
 *
 * For phi_1 to phi_p, B is [I 0 ... 0], and N has I above a diagonal of zeros. A polynomial in N is
 * a series of scalars, so companion k takes one product:
 *
 *     G_k = Left Right_k + the sum of series[k - j] Left_j over j = 1 to k
 *
 * B and N are never scaled down with X. Each squaring scales its result instead, so that no
 * companion leaves the range on the way. */
#ifndef MATEXA_EXPM_COMPANION_H
#define MATEXA_EXPM_COMPANION_H

#include "core/expm/general.h"

enum {
    EXPM_LAST_PHI = 32,
    EXPM_MOST_DIRECTIONS = 8,   /* That ride with one exponential, which bounds the memory. */
    EXPM_SQUARE = EXPM_LAST + 1 /* Beside the stages, stands for any squaring. */
};

SHARED_INLINE struct expm_demand companion_demand(const struct companion_args *args)
{
    const bool phi = args->kind == COMPANION_PHI;
    const struct expm_demand demand = {
        phi ? DEMAND_PHI : DEMAND_DERIVATIVE, phi ? (int)args->count : 0, {}};
    return demand;
}

/* The size of the equal loads in which a matrix's companions ride. */
SHARED_INLINE int companion_load(const struct companion_args *args)
{
    const int64_t loads =
        args->kind == COMPANION_PHI ? 1 : 1 + (args->count - 1) / EXPM_MOST_DIRECTIONS;
    return (int)(1 + (args->count - 1) / loads);
}

/* Leaves a forward problem, whose d and out may be conjugated, and are transposed on request.
 * The data of e stays NULL if the exponential is not wanted. */
SHARED_INLINE void companion_arrange(struct companion_args *args, bool transposed)
{
    if (args->kind == COMPANION_PHI) {
        args->expm.e = args->out;
        args->expm.e.batch_stride *= args->count + 1;
    }
    args->expm.e.batch = args->expm.a.batch;
    /* The adjoint is the conjugate of L(tA^T, t conj(D)). */
    if (args->adjoint && type_is_complex(args->out.type)) {
        args->d.conjugate = !args->d.conjugate;
        args->out.conjugate = 1;
    }
    if (transposed != args->adjoint) {
        args->expm.a = view_transposed(args->expm.a);
        args->expm.e = view_transposed(args->expm.e);
    }
    if (transposed) {
        args->d = view_transposed(args->d);
        args->out = view_transposed(args->out);
    }
}

/* The slots of an exponential and a load of companions, which are numbered in that order. */
SHARED_INLINE int companion_slot_count(int load)
{
    return EXPM_SLOTS * (1 + load) - (load == 1);
}

/* A slot of companion j, up to a stage or from EXPM_LAST on. A lone companion has no SLOT_Q of its
 * own, and borrows one that the exponential has yet to fill; so companions go first in a stage. */
SHARED_INLINE int companion_slot(int load, int j, int slot, int stage)
{
    if (load == 1 && slot == SLOT_Q && stage <= EXPM_OUTER)
        return stage < EXPM_OUTER ? SLOT_U : SLOT_Q;
    return EXPM_SLOTS * (1 + j) + (load == 1 && slot == SLOT_V ? SLOT_Q : slot);
}

/* Numbers in args->out and args->d of a matrix's companion j, counted from 0. */
SHARED_INLINE int64_t companion_output(const struct companion_args *args, int64_t matrix, int64_t j)
{
    return args->kind == COMPANION_PHI ? matrix * (args->count + 1) + j + 1
                                       : matrix * args->count + j;
}

SHARED_INLINE int64_t companion_direction(const struct companion_args *args, int64_t matrix,
                                          int64_t j)
{
    return args->d.batch == args->out.batch ? matrix * args->count + j : args->d.batch > 1 ? j : 0;
}

/* A squaring gives companion j the value weight (G + (d_row + columns d_col) previous), where d
 * holds the units of steps.h. */
SHARED_INLINE double companion_weight(enum companion_kind kind, int j)
{
    return power_of_two(kind == COMPANION_PHI ? -(j + 1) : -1);
}

SHARED_INLINE double companion_columns(enum companion_kind kind)
{
    return kind == COMPANION_PHI ? 0 : 1;
}

/* Whether a direction of this size can be used as it is. Others are kept near 1 by powers of two,
 * so that the derivative is linear at any scale. */
SHARED_INLINE bool direction_is_moderate(double size, bool single)
{
    const double limit = single ? 0x1p20 : 0x1p100;
    return size == 0 || (size < limit && size > 1 / limit);
}

SHARED_INLINE bool direction_needs_rescaling(double size, double t_size, bool single)
{
    return !direction_is_moderate(size, single) || !direction_is_moderate(t_size, single);
}

/* The status of a matrix's companions, from those of two loads. */
SHARED_INLINE matexa_status companion_worse(int earlier, int later)
{
    return (matexa_status)(earlier == MATEXA_NONFINITE || !later ? earlier : later);
}

/* A companion's coefficient is the exponential's scaled one, divided by this. A direction is never
 * scaled, and phi's powers are scaled from the start. */
SHARED_INLINE double companion_divisor(enum companion_kind kind, int stage, int term, double scale)
{
    const double factor = expm_term_scale(stage, term, scale);
    return kind == COMPANION_PHI || factor == 1 ? factor : scale;
}

/* Polynomials commute, and the cube's series has the fewer terms, so phi takes it on the right. */
SHARED_INLINE struct expm_operands companion_operands(enum companion_kind kind, int stage)
{
    const struct expm_operands usual = expm_stage_operands(stage);
    const struct expm_operands swapped = {usual.right, usual.left, usual.product};
    return kind == COMPANION_PHI && stage == EXPM_INNER ? swapped : usual;
}

/* phi's part of the cube is known from the start: that of X^d is X^(d - k), or 0 for k > d. */
SHARED_INLINE bool companion_has_product(enum companion_kind kind, int scheme, int stage)
{
    return expm_has_product(scheme, stage) && !(kind == COMPANION_PHI && stage == EXPM_CUBE);
}

/* The slot that holds X^degree, for degrees 1 to 3. */
SHARED_INLINE int companion_power_slot(int degree)
{
    return degree == 1 ? SLOT_X : degree == 2 ? SLOT_X2 : expm_stage_operands(EXPM_CUBE).product;
}

/* The series of each product's right factor under T21, by stage. */
struct phi_series {
    double of[EXPM_SQUARE + 1][EXPM_LAST_PHI];
};

/* Fills the first p terms, by running the scheme on power series. */
SHARED_RARE void phi_series_make(struct phi_series *series, int p)
{
    const double coefficients[EXPM_SCHEMES][EXPM_OUTPUTS][EXPM_TERMS] = EXPM_COEFFICIENTS;
    double slots[EXPM_SLOTS][EXPM_LAST_PHI];
    for (int k = 0; k < p; k++) {
        for (int slot = 0; slot < EXPM_SLOTS; slot++)
            slots[slot][k] = (slot == SLOT_X && k == 1) || (slot == SLOT_X2 && k == 2);
        series->of[EXPM_SQUARE][k] = k ? series->of[EXPM_SQUARE][k - 1] / k : 1;
    }
    for (int stage = 0; stage < EXPM_LAST; stage++) {
        const struct expm_operands operands = companion_operands(COMPANION_PHI, stage);
        for (int k = 0; k < p; k++) {
            series->of[stage][k] = slots[operands.right][k];
            slots[operands.product][k] = 0;
            for (int j = 0; j <= k; j++)
                slots[operands.product][k] +=
                    slots[operands.left][j] * slots[operands.right][k - j];
        }
        const int first = expm_first_output(stage);
        for (int k = 0; k < p; k++) {
            double terms[EXPM_TERMS];
            for (int term = 0; term < EXPM_TERMS; term++)
                terms[term] = slots[expm_term_slot(stage, term)][k];
            for (int output = first; output < first + expm_output_count(stage); output++) {
                double sum = 0;
                for (int term = TERM_G; term >= 0; term--)
                    sum += coefficients[EXPM_T21][output][term] * terms[term];
                slots[expm_output_slot(output)][k] = sum;
            }
        }
    }
    for (int k = 0; k < p; k++)
        series->of[EXPM_LAST][k] = slots[expm_step_operands(0).right][k];
}

#endif
