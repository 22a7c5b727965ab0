/* Derivatives and phi functions of the lanes' matrices; see core/expm/companion.h. X and X2 are
 * scaled here, so companions take the exponential's coefficients as they are. */

/* Companion number riders->count has one slot, which is spare. */
ALWAYS_INLINE VECTOR *TYPED(rider)(const struct lane_riders *riders, int n, int j, int slot)
{
    return TYPED(slot)(n, riders->memory, j * EXPM_SLOTS + slot);
}

/* A group whose a and e are the lanes' directions and outputs for a companion. */
struct TYPED(terminal) {
    struct expm_args args;
    struct lane_group group;
};

ALWAYS_INLINE void TYPED(aim)(const struct lane_group *group, int j, bool at_output,
                              struct TYPED(terminal) * terminal)
{
    const struct companion_args *args = group->riders->args;
    const int64_t number = group->riders->first + j;
    if (at_output)
        terminal->args.e = args->out;
    else
        terminal->args.a = args->d;
    terminal->args.t = args->expm.t;
    terminal->group.args = &terminal->args;
    terminal->group.multiples = nullptr;
    terminal->group.count = group->count;
    for (int lane = 0; lane < group->count; lane++)
        terminal->group.indices[lane] =
            at_output ? companion_output(args, group->indices[lane], number)
                      : companion_direction(args, group->indices[lane], number);
}

/* The sum of the entries' sizes; NaN where an entry is. */
ALWAYS_INLINE VECTOR TYPED(total_size)(int n, const VECTOR *x)
{
    VECTOR sums[MAX_SIZE];
    VECTOR total = {};
    (void)TYPED(column_sums)(n, x, sums);
    for (int col = 0; col < n; col++)
        total += sums[col];
    return total;
}

/* What a companion's part of a product holds beside the product itself: a few weighted
 * matrices, which the pass that follows can add on its way. */
struct TYPED(addends) {
    int count;
    REAL weights[MOST_ADDENDS];
    const VECTOR *matrices[MOST_ADDENDS];
};

/* count is a constant. */
ALWAYS_INLINE VECTOR TYPED(with_addends)(VECTOR sum, const struct TYPED(addends) * addends,
                                         int count, int i)
{
    UNROLLED
    for (int k = 0; k < count; k++)
        sum += addends->weights[k] * addends->matrices[k][i];
    return sum;
}

ALWAYS_INLINE void TYPED(add_counted)(int n, VECTOR *g, struct TYPED(addends) addends, int count)
{
    for (int i = 0; i < n * n * PARTS; i++)
        g[i] = TYPED(with_addends)(g[i], &addends, count, i);
}

/* Adds the addends to g, and leaves none. */
static void TYPED(add_addends)(int n, VECTOR *g, struct TYPED(addends) * addends)
{
    if (addends->count == 1)
        TYPED(add_counted)(n, g, *addends, 1);
    else if (addends->count == 2)
        TYPED(add_counted)(n, g, *addends, 2);
    else if (addends->count == MOST_ADDENDS)
        TYPED(add_counted)(n, g, *addends, MOST_ADDENDS);
    addends->count = 0;
}

ALWAYS_INLINE void TYPED(append)(int n, VECTOR *g, struct TYPED(addends) * addends, REAL weight,
                                 const VECTOR *matrix)
{
    if (addends->count == MOST_ADDENDS)
        TYPED(add_addends)(n, g, addends);
    addends->weights[addends->count] = weight;
    addends->matrices[addends->count++] = matrix;
}

/* Companion j's part of a product is what this leaves in the product's slot, plus the addends. */
static void TYPED(start_product)(const struct lane_riders *riders, int n, VECTOR *memory, int j,
                                 struct expm_operands of, int stage,
                                 struct TYPED(addends) * addends)
{
    VECTOR *g = TYPED(rider)(riders, n, j, of.product);
    TYPED(multiply)(n, TYPED(slot)(n, memory, of.left), TYPED(rider)(riders, n, j, of.right), g);
    *addends = (struct TYPED(addends)){.matrices = {g, g, g}};
    if (!riders->series) {
        VECTOR *spare = TYPED(rider)(riders, n, riders->count, 0);
        TYPED(multiply)
        (n, TYPED(rider)(riders, n, j, of.left), TYPED(slot)(n, memory, of.right), spare);
        TYPED(append)(n, g, addends, 1, spare);
        return;
    }
    const double *series = riders->series->of[stage];
    for (int back = j; back >= 0; back--) {
        const VECTOR *left = TYPED(rider)(riders, n, j - back, of.left);
        if (series[back] == 0)
            continue;
        TYPED(append)(n, g, addends, (REAL)series[back], left);
    }
}

ALWAYS_INLINE void TYPED(ride_product)(const struct lane_riders *riders, int n, VECTOR *memory,
                                       int j, struct expm_operands of, int stage)
{
    struct TYPED(addends) addends;
    TYPED(start_product)(riders, n, memory, j, of, stage, &addends);
    TYPED(add_addends)(n, TYPED(rider)(riders, n, j, of.product), &addends);
}

static void TYPED(set_power)(int n, VECTOR *memory, VECTOR *to, int power)
{
    const size_t bytes = sizeof *to * n * n * PARTS;
    if (power > 0)
        memcpy(to, TYPED(slot)(n, memory, companion_power_slot(power)), bytes);
    else
        memset(to, 0, bytes);
    for (int i = 0; power == 0 && i < n; i++)
        to[(ptrdiff_t)(i + i * n) * PARTS] = vector_splat(1);
}

/* Fills the companions' X and X2. The engine takes over early shifts and extreme directions. */
static __attribute__((noinline)) void TYPED(board)(const struct lane_group *group, int n,
                                                   VECTOR *memory, struct TYPED(plans) * plans)
{
    const struct lane_riders *riders = group->riders;
    const matexa_scalar t = group->args->t;
    if (!direction_is_moderate(fabs(t.re) + fabs(t.im), IS_SINGLE) && !riders->series)
        plans->left.deferred |= plans->planned;
    for (unsigned lanes = plans->irregular; lanes;) {
        const int lane = take_lane(&lanes);
        plans->left.deferred |= (unsigned)plans->of[lane].early_shift << lane;
    }

    for (int j = 0; j < riders->count && riders->series; j++) {
        for (int degree = 1; degree <= 3; degree++) {
            VECTOR *to = TYPED(rider)(riders, n, j, companion_power_slot(degree));
            TYPED(set_power)(n, memory, to, degree - (j + 1));
        }
    }
    for (int j = 0; j < riders->count && !riders->series; j++) {
        struct TYPED(terminal) terminal;
        VECTOR *direction = TYPED(rider)(riders, n, j, SLOT_X);
        TYPED(aim)(group, j, false, &terminal);
        TYPED(load)(&terminal.group, n, direction);
        const VECTOR sizes = TYPED(total_size)(n, direction);
        for (int lane = 0; lane < group->count; lane++)
            if (!direction_is_moderate(sizes[lane], IS_SINGLE))
                plans->left.deferred |= plans->planned & 1U << lane;
        TYPED(ride_product)
        (riders, n, memory, j, (struct expm_operands){SLOT_X, SLOT_X, SLOT_X2}, 0);
    }
}

static __attribute__((noinline)) void TYPED(ride_stage)(const struct lane_riders *riders, int n,
                                                        VECTOR *memory, int highest, int stage,
                                                        VECTOR given[MAX_OUTPUTS][EXPM_TERMS])
{
    /* A copy, which the compiler knows that no store changes. */
    VECTOR coefficients[MAX_OUTPUTS][EXPM_TERMS];
    memcpy(coefficients, given, sizeof coefficients);
    for (int j = 0; j < riders->count; j++) {
        VECTOR *own = TYPED(rider)(riders, n, j, 0);
        if (companion_has_product(riders->args->kind, highest, stage))
            TYPED(ride_product)
        (riders, n, memory, j, companion_operands(riders->args->kind, stage), stage);
        if (stage == EXPM_CUBE)
            TYPED(combine)(n, own, highest, EXPM_CUBE, coefficients);
        else if (stage == EXPM_INNER)
            TYPED(combine)(n, own, highest, EXPM_INNER, coefficients);
        else
            TYPED(combine)(n, own, highest, EXPM_OUTER, coefficients);
    }
}

static __attribute__((noinline)) void TYPED(ride_last_product)(const struct lane_riders *riders,
                                                               int n, VECTOR *memory)
{
    const struct expm_operands last = expm_step_operands(0);
    for (int j = 0; j < riders->count; j++) {
        VECTOR *f = TYPED(rider)(riders, n, j, last.product);
        const VECTOR *w = TYPED(rider)(riders, n, j, expm_step_addend(0));
        struct TYPED(addends) addends;
        TYPED(start_product)(riders, n, memory, j, last, EXPM_LAST, &addends);
        TYPED(append)(n, f, &addends, 1, w);
        TYPED(add_addends)(n, f, &addends);
    }
}

/* The pass of a companion's squaring. count is a constant. */
ALWAYS_INLINE void TYPED(square_counted)(int n, VECTOR *f, const VECTOR *g,
                                         struct TYPED(addends) addends, int count,
                                         const VECTOR *units, REAL columns, REAL weight,
                                         MASK squared)
{
    for (int col = 0; col < n; col++) {
        const VECTOR unit = units[col] * columns;
        for (int i = 0; i < n * PARTS; i++) {
            const int at = i + col * n * PARTS;
            const VECTOR product = TYPED(with_addends)(g[at], &addends, count, at);
            const VECTOR next = (product + (units[i / PARTS] + unit) * f[at]) * weight;
            f[at] = vector_select(squared, next, f[at]);
        }
    }
}

/* Results stay in the slot of step 0. Backwards, since each phi needs the old values of those
 * before it. */
static __attribute__((noinline)) void TYPED(ride_squaring)(const struct lane_riders *riders, int n,
                                                           VECTOR *memory, const VECTOR *units,
                                                           MASK squared)
{
    const struct expm_operands square = expm_step_operands(1);
    const enum companion_kind kind = riders->args->kind;
    for (int j = riders->count - 1; j >= 0; j--) {
        const REAL weight = (REAL)companion_weight(kind, j);
        VECTOR *f = TYPED(rider)(riders, n, j, square.left);
        const VECTOR *g = TYPED(rider)(riders, n, j, square.product);
        const REAL columns = (REAL)companion_columns(kind);
        struct TYPED(addends) addends;
        TYPED(start_product)(riders, n, memory, j, square, EXPM_SQUARE, &addends);
        if (addends.count == 1)
            TYPED(square_counted)(n, f, g, addends, 1, units, columns, weight, squared);
        else if (addends.count == 2)
            TYPED(square_counted)(n, f, g, addends, 2, units, columns, weight, squared);
        else
            TYPED(square_counted)(n, f, g, addends, MOST_ADDENDS, units, columns, weight, squared);
    }
}

/* Undoes late shifts, and conjugates where the output asks for it. */
static void TYPED(finish_rider)(int n, VECTOR *f, const struct TYPED(plans) * plans, bool conjugate)
{
    VECTOR re = vector_splat(1);
    VECTOR im = {};
    bool any = conjugate;
    for (unsigned lanes = plans->planned & (plans->late_shift | plans->irregular); lanes;
         any = true) {
        const int lane = take_lane(&lanes);
        re[lane] = (REAL)plans->of[lane].last_factor.re;
        im[lane] = (REAL)plans->of[lane].last_factor.im;
    }
    for (int i = 0; any && i < n * n * PARTS; i += PARTS) {
#if IS_COMPLEX
        const VECTOR imaginary = vector_fma(f[i + 1], re, f[i] * im);
        f[i] = vector_fma(f[i], re, -f[i + 1] * im);
        f[i + 1] = conjugate ? -imaginary : imaginary;
#else
        (void)im;
        f[i] *= re;
#endif
    }
}

/* Writes the outputs. The engine gives a lane that overflows its status. */
static __attribute__((noinline)) void TYPED(alight)(const struct lane_group *group, int n,
                                                    struct TYPED(plans) * plans)
{
    const struct lane_riders *riders = group->riders;
    const REAL limit =
        (REAL)(IS_SINGLE || type_is_single(riders->args->out.type) ? FLT_MAX : DBL_MAX);
    for (int j = 0; j < riders->count; j++) {
        struct TYPED(terminal) terminal;
        VECTOR *f = TYPED(rider)(riders, n, j, expm_step_operands(0).product);
        TYPED(finish_rider)(n, f, plans, riders->args->out.conjugate);
        plans->left.deferred |= TYPED(kept)(plans) & ~mask_bits(TYPED(total_size)(n, f) <= limit);
        TYPED(aim)(group, j, true, &terminal);
        TYPED(store)(&terminal.group, n, f, TYPED(kept)(plans));
    }
}
