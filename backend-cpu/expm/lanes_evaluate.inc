/* Follows the lanes' plans: the polynomial, the squarings and the review. */

static const REAL TYPED(coefficients)[EXPM_SCHEMES][EXPM_OUTPUTS][EXPM_TERMS] = EXPM_COEFFICIENTS;

/* Scaled here, not in the coefficients: a lane also goes through products that its scheme lacks,
 * and those must stay finite to vanish under a coefficient of 0. */
ALWAYS_INLINE void TYPED(scale)(int n, VECTOR *x, VECTOR *x2, VECTOR scale)
{
    for (int i = 0; i < n * n * PARTS; i++) {
        x[i] *= scale;
        x2[i] *= scale * scale;
    }
}

ALWAYS_INLINE void TYPED(stage)(int n, VECTOR *const slots[], const struct TYPED(plans) * plans,
                                const struct lane_riders *riders, int highest, int stage)
{
    if (!expm_has_stage(highest, stage))
        return;
    const struct expm_operands operands = expm_stage_operands(stage);
    if (expm_has_product(highest, stage))
        TYPED(multiply)(n, slots[operands.left], slots[operands.right], slots[operands.product]);

    const int first = expm_first_output(stage);
    const int outputs = expm_output_count(stage);
    VECTOR coefficients[MAX_OUTPUTS][EXPM_TERMS] = {};
    for (int scheme = 0; scheme <= highest; scheme++) {
        if (!plans->with_scheme[scheme])
            continue;
        const MASK lanes = TYPED(mask_of)(plans->with_scheme[scheme]);
        UNROLLED
        for (int i = 0; i < outputs * EXPM_TERMS; i++) {
            const int output = i / EXPM_TERMS;
            const int term = i % EXPM_TERMS;
            const VECTOR value = vector_splat(TYPED(coefficients)[scheme][first + output][term]);
            coefficients[output][term] = vector_select(lanes, value, coefficients[output][term]);
        }
    }
    TYPED(combine)(n, slots[0], highest, stage, coefficients);
    if (riders) {
        /* A copy, so that the coefficients above can stay in registers. */
        VECTOR lent[MAX_OUTPUTS][EXPM_TERMS];
        UNROLLED
        for (int i = 0; i < MAX_OUTPUTS * EXPM_TERMS; i++)
            lent[i / EXPM_TERMS][i % EXPM_TERMS] = coefficients[i / EXPM_TERMS][i % EXPM_TERMS];
        TYPED(ride_stage)(riders, n, slots[0], highest, stage, lent);
    }
}

/* The whole of a step's pass after its linear terms, for lanes whose plan needs scalar work. */
static void TYPED(step_irregular)(int n, VECTOR *f, VECTOR *units,
                                  const struct TYPED(plans) * plans, int step)
{
    for (unsigned lanes = plans->irregular; lanes;) {
        const int lane = take_lane(&lanes);
        const struct expm_plan *plan = &plans->of[lane];
        for (int i = 0; i < n && step <= plan->squarings; i++) {
            struct expm_diagonal entry = {TYPED(lane_read)(f, i + i * n, lane),
                                          units[i][lane] != 0};
            entry =
                expm_step_diagonal(plan, step, i, entry, TYPED(lane_read)(plans->loaded, i, lane));
            for (int at = i * n; at < (i + 1) * n && expm_step_has_factor(plan, step); at++) {
                const matexa_scalar scaled =
                    scalar_product(TYPED(lane_read)(f, at, lane), expm_step_factor(plan, step));
                TYPED(lane_write)(f, at, lane, scaled);
            }
            TYPED(lane_write)(f, i + i * n, lane, entry.f);
            units[i][lane] = entry.unit;
        }
    }
}

/* Renews the units of the lanes that will be squared again. The others keep theirs to the end. */
ALWAYS_INLINE void TYPED(step_diagonals)(int n, VECTOR *f, VECTOR *units,
                                         const struct TYPED(plans) * plans, int step)
{
    if (plans->irregular)
        TYPED(step_irregular)(n, f, units, plans, step);
    if (step == plans->most_squarings)
        return;
    const MASK renewed =
        (vector_load(plans->squarings) > (REAL)step) & ~TYPED(mask_of)(plans->irregular);
    for (int i = 0; i < n; i++) {
        REAL near_one[LANES];
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++)
            near_one[lane] = expm_is_near_one(TYPED(lane_read)(f, i + i * n, lane).re +
                                              ((const REAL *)&units[i])[lane])
                                 ? 1
                                 : 0;
        const VECTOR unit = vector_select(renewed, vector_load(near_one), units[i]);
        f[(ptrdiff_t)(i + i * n) * PARTS] += units[i] - unit;
        units[i] = unit;
    }
}

/* Returns F, which with the units makes up the exponential. */
ALWAYS_INLINE VECTOR *TYPED(steps)(int n, VECTOR *const slots[], VECTOR *units,
                                   const struct TYPED(plans) * plans,
                                   const struct lane_riders *riders)
{
    const struct expm_operands last = expm_step_operands(0);
    VECTOR *f = slots[last.product];
    VECTOR *g = slots[expm_step_operands(1).product];
    TYPED(multiply)(n, slots[last.left], slots[last.right], f);
    for (int i = 0; i < n * n * PARTS; i++)
        f[i] += slots[expm_step_addend(0)][i];
    for (int i = 0; i < n; i++)
        units[i] = vector_splat(1);
    if (riders)
        TYPED(ride_last_product)(riders, n, slots[0]);
    TYPED(step_diagonals)(n, f, units, plans, 0);

    for (int step = 1; step <= plans->most_squarings; step++) {
        const MASK squared = vector_load(plans->squarings) >= (REAL)step;
        if (riders)
            TYPED(ride_squaring)(riders, n, slots[0], units, squared);
        TYPED(multiply)(n, f, f, g);
        for (int col = 0; col < n; col++) {
            for (int i = 0; i < n * PARTS; i++) {
                const int at = i + col * n * PARTS;
                f[at] =
                    vector_select(squared, g[at] + (units[i / PARTS] + units[col]) * f[at], f[at]);
            }
        }
        TYPED(step_diagonals)(n, f, units, plans, step);
    }
    return f;
}

/* Adds the units and undoes late shifts, in double as in the general passes. */
static void TYPED(undo_shifts)(int n, VECTOR *f, const VECTOR *units,
                               const struct TYPED(plans) * plans)
{
    double factor_re[LANES];
    double factor_im[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        factor_re[lane] = 1;
        factor_im[lane] = 0;
    }
    for (unsigned lanes = plans->late_shift; lanes;) {
        const int lane = take_lane(&lanes);
        factor_re[lane] = plans->of[lane].last_factor.re;
        factor_im[lane] = plans->of[lane].last_factor.im;
    }

    const MASK shifted = TYPED(mask_of)(plans->late_shift);
    for (int col = 0; col < n; col++) {
        for (int row = 0; row < n; row++) {
            VECTOR *parts = f + (ptrdiff_t)(row + col * n) * PARTS;
            const VECTOR unit = row == col ? units[col] : vector_splat(0);
            VECTOR scaled[PARTS];
#pragma omp simd
            for (int lane = 0; lane < LANES; lane++) {
                matexa_scalar entry = TYPED(lane_read)(parts, 0, lane);
                entry.re += ((const REAL *)&unit)[lane];
                entry = scalar_product(
                    entry, scalar_of(factor_re[lane], IS_COMPLEX ? factor_im[lane] : 0));
                TYPED(lane_write)(scaled, 0, lane, entry);
            }
            if (row == col)
                parts[0] += unit;
            for (int part = 0; part < PARTS; part++)
                parts[part] = vector_select(shifted, scaled[part], parts[part]);
        }
    }
}

static void TYPED(clear_negatives)(int n, VECTOR *e, MASK metzler)
{
    for (int entry = 0; entry < n * n; entry++) {
        VECTOR *re = e + (ptrdiff_t)entry * PARTS;
        REAL cleared[LANES];
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++)
            cleared[lane] =
                (REAL)expm_final_entry(EXPM_METZLER, false, TYPED(lane_read)(re, 0, lane)).re;
        *re = vector_select(metzler, vector_load(cleared), *re);
    }
}

static void TYPED(mirror)(int n, VECTOR *e, MASK hermitian)
{
    for (int col = 0; col < n; col++) {
        for (int row = 0; row <= col; row++) {
            VECTOR *above = e + (ptrdiff_t)(row + col * n) * PARTS;
            const VECTOR *below = e + (ptrdiff_t)(col + row * n) * PARTS;
            above[0] = vector_select(hermitian, below[0], above[0]);
#if IS_COMPLEX
            above[1] = vector_select(hermitian, row == col ? vector_splat(0) : -below[1], above[1]);
#endif
        }
    }
}

/* A result stays only if its review passes at once. */
static void TYPED(review)(const struct lane_group *group, int n, const VECTOR *e,
                          struct TYPED(plans) * plans)
{
    for (unsigned lanes = plans->reviewed; lanes;) {
        const int lane = take_lane(&lanes);
        struct expm_outcome outcome = {};
        for (int col = 0; col < n; col++)
            for (int row = 0; row < n; row++)
                expm_outcome_add(&outcome, row, col, TYPED(lane_read)(e, row + col * n, lane));
        struct expm_review review = {};
        const enum expm_action action =
            expm_judge_first(&review, &plans->of[lane], &outcome, n, group->precision, false);
        if (action == EXPM_PROMOTE)
            plans->left.promoted |= 1U << lane;
        else if (action != EXPM_DONE || review.status)
            plans->left.deferred |= 1U << lane;
    }
}

ALWAYS_INLINE struct lanes_left TYPED(run_sized)(const struct lane_group *group, int n,
                                                 VECTOR *memory)
{
    const struct lane_riders *riders = group->riders;
    VECTOR *slots[EXPM_SLOTS];
    UNROLLED
    for (int slot = 0; slot < EXPM_SLOTS; slot++)
        slots[slot] = TYPED(slot)(n, memory, slot);
    struct TYPED(plans) plans;
    TYPED(load)(group, n, slots[SLOT_X]);
    TYPED(plan)(group, n, slots[SLOT_X], slots[SLOT_X2], &plans);
    if (!plans.planned)
        return plans.left;

    int highest = EXPM_SCHEMES - 1;
    while (!plans.with_scheme[highest])
        highest--;
    TYPED(scale)(n, slots[SLOT_X], slots[SLOT_X2], vector_load(plans.scale));
    if (riders)
        TYPED(board)(group, n, memory, &plans);
    TYPED(stage)(n, slots, &plans, riders, highest, EXPM_CUBE);
    TYPED(stage)(n, slots, &plans, riders, highest, EXPM_INNER);
    TYPED(stage)(n, slots, &plans, riders, highest, EXPM_OUTER);
    VECTOR units[MAX_SIZE];
    VECTOR *e = TYPED(steps)(n, slots, units, &plans, riders);

    if (plans.late_shift)
        TYPED(undo_shifts)(n, e, units, &plans);
    else
        for (int i = 0; i < n; i++)
            e[(ptrdiff_t)(i + i * n) * PARTS] += units[i];
    if (plans.metzler)
        TYPED(clear_negatives)(n, e, TYPED(mask_of)(plans.metzler));
    if (plans.hermitian)
        TYPED(mirror)(n, e, TYPED(mask_of)(plans.hermitian));
    if (plans.reviewed)
        TYPED(review)(group, n, e, &plans);
    if (riders)
        TYPED(alight)(group, n, &plans);
    if (group->args->e.data)
        TYPED(store)(group, n, e, TYPED(kept)(&plans));
    return plans.left;
}

static struct lanes_left TYPED(run)(const struct lane_group *group)
{
    VECTOR memory[EXPM_SLOTS * (MAX_SIZE * MAX_SIZE * PARTS + 1)];
    const int n = (int)group->args->a.rows;
    /* Constant bounds save a tenth, at a price in code that only the commonest cases repay. */
    const int common = IS_COMPLEX ? 3 : 4;
    if (SIMD_LEVEL != SIMD_BASELINE && !IS_SINGLE && n == common)
        return TYPED(run_sized)(group, common, memory);
    return TYPED(run_sized)(group, n, memory);
}
