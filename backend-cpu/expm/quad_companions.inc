/* Derivatives and phi functions of one padded matrix; see core/expm/companion.h. */

struct TYPED(riders) {
    const struct lane_riders *given;
    QUAD of[QUAD_RIDERS][EXPM_SLOTS];
};

ALWAYS_INLINE void TYPED(add_multiple)(QUAD *sum, REAL weight, const QUAD *x)
{
    UNROLLED
    for (int i = 0; i < QUAD_SIZE * PARTS; i++)
        sum->columns[i] += weight * x->columns[i];
}

/* Companion j's part of the product of the exponential's left and right, which lie in these slots.
 */
ALWAYS_INLINE QUAD TYPED(ride_product)(const struct TYPED(riders) * riders, int j, const QUAD *left,
                                       const QUAD *right, struct expm_operands of, int stage)
{
    const struct phi_series *series = riders->given->series;
    QUAD g;
    TYPED(multiply)(left, &riders->of[j][of.right], &g);
    if (!series) {
        QUAD other;
        TYPED(multiply)(&riders->of[j][of.left], right, &other);
        TYPED(add_multiple)(&g, 1, &other);
    }
    for (int back = j; series && back >= 0; back--)
        TYPED(add_multiple)(&g, (REAL)series->of[stage][back], &riders->of[j - back][of.left]);
    return g;
}

/* Scales X and X2, and fills the companions'. Returns false for what the lanes must take. */
ALWAYS_INLINE bool TYPED(board)(struct TYPED(riders) * riders, const struct lane_group *group,
                                int n, QUAD *slots, const struct expm_plan *plan)
{
    static const QUAD zero;
    static const QUAD identity = {.parts = {{{1}}, {{0, 1}}, {{0, 0, 1}}, {{0, 0, 0, 1}}}};
    const struct lane_riders *given = riders->given = group->riders;
    const matexa_scalar t = group->args->t;
    if (given->count > QUAD_RIDERS || plan->early_shift)
        return false;
    UNROLLED
    for (int i = 0; i < QUAD_SIZE * PARTS; i++) {
        slots[SLOT_X].columns[i] *= (REAL)plan->scale;
        slots[SLOT_X2].columns[i] *= (REAL)(plan->scale * plan->scale);
    }

    for (int j = 0; j < given->count && given->series; j++) {
        UNROLLED
        for (int degree = 1; degree <= 3; degree++) {
            const int power = degree - (j + 1);
            QUAD *to = &riders->of[j][companion_power_slot(degree)];
            *to = power > 0 ? slots[companion_power_slot(power)] : power == 0 ? identity : zero;
        }
    }
    for (int j = 0; j < given->count && !given->series; j++) {
        const struct expm_operands square = {SLOT_X, SLOT_X, SLOT_X2};
        struct TYPED(sums) sums;
        const int64_t index = companion_direction(given->args, group->indices[0], given->first + j);
        TYPED(load)(&given->args->d, index, t, n, &riders->of[j][SLOT_X]);
        TYPED(sum_up)(&riders->of[j][SLOT_X], &sums);
        if (!direction_is_moderate(TYPED(total)(&sums.of_rows), IS_SINGLE) ||
            !direction_is_moderate(fabs(t.re) + fabs(t.im), IS_SINGLE))
            return false;
        riders->of[j][SLOT_X2] = TYPED(ride_product)(riders, j, slots, slots, square, 0);
    }
    return true;
}

ALWAYS_INLINE void TYPED(ride_stage)(struct TYPED(riders) * riders, QUAD *slots, int scheme,
                                     int stage)
{
    const enum companion_kind kind = riders->given->args->kind;
    const struct expm_operands of = companion_operands(kind, stage);
    TYPED(stage)(slots, 1, scheme, stage);
    for (int j = 0; j < riders->given->count && expm_has_stage(scheme, stage); j++) {
        if (companion_has_product(kind, scheme, stage))
            riders->of[j][of.product] =
                TYPED(ride_product)(riders, j, &slots[of.left], &slots[of.right], of, stage);
        TYPED(combine)(riders->of[j], 1, scheme, stage);
    }
}

/* The exponential's stages, and the companions' up to their step 0. */
ALWAYS_INLINE void TYPED(ride_scheme)(struct TYPED(riders) * riders, QUAD *slots, int scheme)
{
    const struct expm_operands last = expm_step_operands(0);
    TYPED(ride_stage)(riders, slots, scheme, EXPM_CUBE);
    TYPED(ride_stage)(riders, slots, scheme, EXPM_INNER);
    TYPED(ride_stage)(riders, slots, scheme, EXPM_OUTER);
    for (int j = 0; j < riders->given->count; j++) {
        QUAD g =
            TYPED(ride_product)(riders, j, &slots[last.left], &slots[last.right], last, EXPM_LAST);
        TYPED(add_multiple)(&g, 1, &riders->of[j][expm_step_addend(0)]);
        riders->of[j][QUAD_RESULT] = g;
    }
}

/* Backwards, since each phi needs the old values of those before it. */
ALWAYS_INLINE void TYPED(ride_squaring)(struct TYPED(riders) * riders, const QUAD *f,
                                        const TYPED(column) * units)
{
    const struct expm_operands square = {QUAD_RESULT, QUAD_RESULT, QUAD_RESULT};
    const enum companion_kind kind = riders->given->args->kind;
    for (int j = riders->given->count - 1; j >= 0; j--) {
        const QUAD g = TYPED(ride_product)(riders, j, f, f, square, EXPM_SQUARE);
        QUAD *own = &riders->of[j][QUAD_RESULT];
        UNROLLED
        for (int i = 0; i < QUAD_SIZE * PARTS; i++) {
            const REAL unit = (*units)[i / PARTS] * (REAL)companion_columns(kind);
            own->columns[i] = (g.columns[i] + (*units + unit) * own->columns[i]) *
                              (REAL)companion_weight(kind, j);
        }
    }
}

/* Undoes a late shift and conjugates as asked. Returns whether all is finite. */
ALWAYS_INLINE bool TYPED(finish_riders)(struct TYPED(riders) * riders, const struct expm_plan *plan)
{
    const REAL re = (REAL)plan->last_factor.re;
    TYPED(column) zeros = {};
    for (int j = 0; j < riders->given->count; j++) {
        UNROLLED
        for (int col = 0; col < QUAD_SIZE; col++) {
            TYPED(column) *parts = &riders->of[j][QUAD_RESULT].columns[col * PARTS + 0];
#if IS_COMPLEX
            const REAL im = (REAL)plan->last_factor.im;
            const TYPED(column) imaginary = parts[1] * re + parts[0] * im;
            parts[0] = parts[0] * re - parts[1] * im;
            parts[1] = riders->given->args->out.conjugate ? -imaginary : imaginary;
#else
            parts[0] *= re;
#endif
            zeros += parts[0] * 0 + parts[PARTS - 1] * 0;
        }
    }
    return TYPED(total)(&zeros) == 0;
}
