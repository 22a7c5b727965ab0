/* Follows the plan of one padded matrix. */

ALWAYS_INLINE void TYPED(stages)(QUAD *slots, const struct expm_plan *plan, int scheme)
{
    TYPED(stage)(slots, plan->scale, scheme, EXPM_CUBE);
    TYPED(stage)(slots, plan->scale, scheme, EXPM_INNER);
    TYPED(stage)(slots, plan->scale, scheme, EXPM_OUTER);
}

/* The pass of a step that is not plain, after its linear terms. */
static void TYPED(step_irregular)(int n, QUAD *f, TYPED(column) * units,
                                  const struct expm_plan *plan, int step,
                                  const matexa_scalar *loaded)
{
    for (int col = 0; col < n; col++) {
        struct expm_diagonal entry = {TYPED(read)(f, col, col), (*units)[col] != 0};
        entry = expm_step_diagonal(plan, step, col, entry, loaded[col]);
        for (int row = 0; row < n && expm_step_has_factor(plan, step); row++) {
            const matexa_scalar scaled =
                scalar_product(TYPED(read)(f, row, col), expm_step_factor(plan, step));
            TYPED(write)(f, row, col, scaled);
        }
        TYPED(write)(f, col, col, entry.f);
        (*units)[col] = entry.unit;
    }
}

/* Adds whole vectors, since a scalar write would stall the next read of its column. */
ALWAYS_INLINE void TYPED(step_plain)(QUAD *f, TYPED(column) * units, bool last)
{
    UNROLLED
    for (int col = 0; col < QUAD_SIZE; col++) {
        const struct expm_diagonal entry = {TYPED(read)(f, col, col), (*units)[col] != 0};
        const REAL unit = expm_settle_unit(entry, last).unit;
        if (unit != (*units)[col]) {
            TYPED(column) change = {};
            change[col] = (*units)[col] - unit;
            f->columns[col * PARTS + 0] += change;
            *units -= change;
        }
    }
}

ALWAYS_INLINE void TYPED(steps)(int n, const QUAD *slots, const struct expm_plan *plan,
                                const matexa_scalar *loaded, struct TYPED(riders) * riders, QUAD *f)
{
    const struct expm_operands operands = expm_step_operands(0);
    TYPED(column) units = {1, 1, 1, 1};
    TYPED(multiply)(&slots[operands.left], &slots[operands.right], f);
    UNROLLED
    for (int i = 0; i < QUAD_SIZE * PARTS; i++)
        f->columns[i] += slots[expm_step_addend(0)].columns[i];

    for (int step = 0;; step++) {
        if (expm_step_is_plain(plan, step))
            TYPED(step_plain)(f, &units, step == plan->squarings);
        else
            TYPED(step_irregular)(n, f, &units, plan, step, loaded);
        if (step == plan->squarings)
            return;
        if (riders)
            TYPED(ride_squaring)(riders, f, &units);
        QUAD g;
        TYPED(multiply)(f, f, &g);
        UNROLLED
        for (int i = 0; i < QUAD_SIZE * PARTS; i++)
            f->columns[i] = g.columns[i] + (units + units[i / PARTS]) * f->columns[i];
    }
}

ALWAYS_INLINE void TYPED(store)(const matexa_view *view, int64_t index, int n, unsigned structure,
                                const QUAD *f)
{
    const matexa_view e = *view;
    void *matrix = matrix_of(&e, index);
    const bool restored = structure & (EXPM_METZLER | EXPM_HERMITIAN);
    for (int col = 0; col < n && restored; col++) {
        for (int row = 0; row < n; row++) {
            const matexa_scalar entry = row < col && (structure & EXPM_HERMITIAN)
                                            ? conjugate_of(TYPED(read)(f, col, row))
                                            : TYPED(read)(f, row, col);
            entry_output(TYPE, matrix, view_offset(&e, row, col, 0),
                         expm_final_entry(structure, row == col, entry));
        }
    }
    for (int col = 0; col < n && !restored; col++) {
        UNROLLED
        for (int row = 0; row < QUAD_SIZE; row++)
            if (row < n)
                entry_output(TYPE, matrix, view_offset(&e, row, col, 0), TYPED(read)(f, row, col));
    }
}

/* Nothing is written until all is known to be finite. */
static __attribute__((noinline)) struct lanes_left
TYPED(run_with_riders)(const struct lane_group *group, int n, QUAD *slots,
                       const struct expm_plan *plan, const matexa_scalar *loaded)
{
    struct TYPED(riders) riders;
    QUAD f;
    if (!TYPED(board)(&riders, group, n, slots, plan))
        return LEVELED(lane_kernels)[TYPE].run(group);
    if (plan->scheme >= EXPM_T21)
        TYPED(ride_scheme)(&riders, slots, EXPM_T21);
    else if (IS_SINGLE && plan->scheme == EXPM_T15)
        TYPED(ride_scheme)(&riders, slots, EXPM_T15);
    else
        TYPED(ride_scheme)(&riders, slots, plan->scheme);
    TYPED(steps)(n, slots, plan, loaded, &riders, &f);
    if (!TYPED(finish_riders)(&riders, plan))
        return LEVELED(lane_kernels)[TYPE].run(group);

    const struct companion_args *args = riders.given->args;
    for (int j = 0; j < riders.given->count; j++) {
        const int64_t index = companion_output(args, group->indices[0], riders.given->first + j);
        TYPED(store)(&args->out, index, n, 0, &riders.of[j][QUAD_RESULT]);
    }
    if (group->args->e.data)
        TYPED(store)(&group->args->e, group->indices[0], n, plan->structure, &f);
    expm_tally_plan(group->tally, plan);
    return (struct lanes_left){0, 0};
}

/* Leaves to the lanes whatever needs more than one unreviewed trial. */
static struct lanes_left TYPED(run)(const struct lane_group *group)
{
    const int n = (int)group->args->a.rows;
    if (n > QUAD_SIZE)
        unreachable();
    const struct expm_precision precision = {IS_SINGLE, IS_SINGLE,
                                             IS_SINGLE && group->precision.may_promote};
    QUAD slots[EXPM_SLOTS];
    matexa_scalar loaded[QUAD_SIZE];
    struct expm_survey survey;
    struct expm_trial trial = {};
    struct expm_plan plan;
    TYPED(load)(&group->args->a, group->indices[0], group->args->t, n, &slots[SLOT_X]);
    TYPED(survey)
    (n, expm_may_shift(group->demand), &slots[SLOT_X], &slots[SLOT_X2], loaded, &survey);
    if (!expm_in_range(survey.absolute_square, IS_SINGLE) ||
        expm_draft_plan(&survey, nullptr, n, group->args->t, precision, group->demand, &trial,
                        &plan) != EXPM_EVALUATE ||
        plan.review)
        return LEVELED(lane_kernels)[TYPE].run(group);
    expm_plan_shift(&plan);
    if (group->riders)
        return TYPED(run_with_riders)(group, n, slots, &plan, loaded);
    expm_tally_plan(group->tally, &plan);

    /* With a constant scheme, the terms that it lacks cost nothing. */
    if (plan.scheme == EXPM_T21)
        TYPED(stages)(slots, &plan, EXPM_T21);
    else if (plan.scheme == EXPM_T15)
        TYPED(stages)(slots, &plan, EXPM_T15);
    else if (plan.scheme == EXPM_T8)
        TYPED(stages)(slots, &plan, EXPM_T8);
    else if (plan.scheme == EXPM_T4)
        TYPED(stages)(slots, &plan, EXPM_T4);
    else
        TYPED(stages)(slots, &plan, EXPM_T2);
    QUAD f;
    TYPED(steps)(n, slots, &plan, loaded, nullptr, &f);
    TYPED(store)(&group->args->e, group->indices[0], n, plan.structure, &f);
    return (struct lanes_left){0, 0};
}
