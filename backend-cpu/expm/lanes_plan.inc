/* Surveys the lanes' matrices together, and has the rule plan each. */

/* What the lanes' plans ask for. Sets of lanes have a bit for each. */
struct TYPED(plans) {
    struct expm_plan of[LANES];
    VECTOR loaded[MAX_SIZE * PARTS]; /* The diagonal before the shift. */
    REAL scale[LANES];
    REAL squarings[LANES]; /* -1 where there is no plan. */
    unsigned with_scheme[EXPM_SCHEMES];
    unsigned planned, reviewed, metzler, hermitian;
    unsigned irregular;  /* Triangular or shifted early: each step needs scalar work. */
    unsigned late_shift; /* Among the others. */
    int most_squarings;
    struct lanes_left left;
};

ALWAYS_INLINE unsigned TYPED(kept)(const struct TYPED(plans) * plans)
{
    return plans->planned & ~(plans->left.promoted | plans->left.deferred);
}

struct TYPED(surveys) {
    VECTOR squares;
    MASK structure;
    /* What the rule reads has one width, or its loop would not vectorise. */
    double norm1[LANES], absolute_square[LANES];
    double square_norm1[LANES], square_sum[LANES], square_squares[LANES], square_zeros[LANES];
    double mean_re[LANES], mean_im[LANES];
    int64_t shifted[LANES], structures[LANES];
};

ALWAYS_INLINE MASK TYPED(structures)(int n, const VECTOR *x)
{
    typeof((MASK){}[0] + 0) allowed[LANES];
#pragma omp simd
    for (int lane = 0; lane < LANES; lane++)
        allowed[lane] = EXPM_ANY_STRUCTURE;
    /* A column or two rule out every structure in most groups. */
    for (int col = n - 1, any = 1; col >= 0 && any; col--) {
        for (int row = 0; row < col; row++) {
#pragma omp simd
            for (int lane = 0; lane < LANES; lane++) {
                const matexa_scalar above = TYPED(lane_read)(x, row + col * n, lane);
                const matexa_scalar below = TYPED(lane_read)(x, col + row * n, lane);
                allowed[lane] &=
                    (int)(expm_entry_allows(0, 1, above) & expm_entry_allows(1, 0, below) &
                          expm_pair_allows(above, below));
            }
        }
        typeof(allowed[0] + 0) some = 0;
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++) {
            const matexa_scalar diagonal = TYPED(lane_read)(x, col + col * n, lane);
            allowed[lane] &=
                (int)(expm_entry_allows(0, 0, diagonal) & expm_pair_allows(diagonal, diagonal));
            some |= allowed[lane];
        }
        any = some != 0;
    }
    MASK structures;
    memcpy(&structures, allowed, sizeof structures);
    return structures;
}

ALWAYS_INLINE VECTOR TYPED(size_of)(const VECTOR *matrix, int entry)
{
    const VECTOR *parts = matrix + (ptrdiff_t)entry * PARTS;
    return IS_COMPLEX ? vector_abs(parts[0]) + vector_abs(parts[PARTS - 1]) : vector_abs(parts[0]);
}

ALWAYS_INLINE VECTOR TYPED(sum_of_squares)(int n, const VECTOR *matrix)
{
    VECTOR total = {};
    for (int col = 0; col < n; col++) {
        VECTOR squares = {};
        for (int i = col * n * PARTS; i < (col + 1) * n * PARTS; i++)
            squares += matrix[i] * matrix[i];
        total += squares;
    }
    return total;
}

/* Returns the largest. */
ALWAYS_INLINE VECTOR TYPED(column_sums)(int n, const VECTOR *matrix, VECTOR *sums)
{
    VECTOR largest = {};
    for (int col = 0; col < n; col++) {
        VECTOR sum = TYPED(size_of)(matrix, col * n);
        for (int row = 1; row < n; row++)
            sum += TYPED(size_of)(matrix, row + col * n);
        sums[col] = sum;
        largest = vector_select(sum > largest, sum, largest);
    }
    return largest;
}

ALWAYS_INLINE void TYPED(shift)(int n, VECTOR *x, bool allowed, struct TYPED(surveys) * surveys,
                                VECTOR *loaded)
{
#pragma omp simd
    for (int lane = 0; lane < LANES; lane++)
        surveys->mean_re[lane] = surveys->mean_im[lane] = 0;
    for (int i = 0; i < n; i++) {
        for (int part = 0; part < PARTS; part++)
            loaded[i * PARTS + part] = x[(i + i * n) * PARTS + part];
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++) {
            surveys->mean_re[lane] += TYPED(lane_read)(loaded, i, lane).re;
            surveys->mean_im[lane] += TYPED(lane_read)(loaded, i, lane).im;
        }
    }
#pragma omp simd
    for (int lane = 0; lane < LANES; lane++) {
        surveys->mean_re[lane] /= n;
        surveys->mean_im[lane] = IS_COMPLEX ? surveys->mean_im[lane] / n : 0;
        surveys->shifted[lane] =
            allowed & expm_shift_pays(scalar_of(surveys->mean_re[lane], surveys->mean_im[lane]), n,
                                      surveys->squares[lane], (unsigned)surveys->structure[lane]);
    }
    for (int i = 0; i < n; i++) {
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++)
            surveys->shifted[lane] &=
                expm_shift_suits(scalar_of(surveys->mean_re[lane], surveys->mean_im[lane]),
                                 TYPED(lane_read)(loaded, i, lane));
    }
    for (int i = 0; i < n; i++) {
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++) {
            matexa_scalar entry = TYPED(lane_read)(loaded, i, lane);
            entry.re -= surveys->shifted[lane] ? surveys->mean_re[lane] : 0;
            entry.im -= surveys->shifted[lane] ? surveys->mean_im[lane] : 0;
            TYPED(lane_write)(x, i + i * n, lane, entry);
        }
    }
}

ALWAYS_INLINE void TYPED(widen)(VECTOR x, double *to)
{
    typedef double wide __attribute__((vector_size(LANES * sizeof(double))));
    const wide widened = __builtin_convertvector(x, wide);
    memcpy(to, &widened, sizeof widened);
}

ALWAYS_INLINE void TYPED(measure)(int n, const VECTOR *x, const VECTOR *x2,
                                  struct TYPED(surveys) * surveys)
{
    VECTOR sums[MAX_SIZE];
    VECTOR square_sums[MAX_SIZE];
    TYPED(widen)(TYPED(column_sums)(n, x, sums), surveys->norm1);
    TYPED(widen)(TYPED(column_sums)(n, x2, square_sums), surveys->square_norm1);
    TYPED(widen)(TYPED(sum_of_squares)(n, x2), surveys->square_squares);

    VECTOR absolute_square = {};
    VECTOR square_sum = {};
    MASK zeros = {};
    for (int row = 0; row < n; row++) {
        VECTOR row_sum = TYPED(size_of)(x, row);
        for (int col = 1; col < n; col++)
            row_sum += TYPED(size_of)(x, row + col * n);
        for (int col = 0; col < n; col++)
            zeros -= x2[(ptrdiff_t)(row + col * n) * PARTS] == 0;
        absolute_square += sums[row] * row_sum;
        square_sum += square_sums[row];
    }
    TYPED(widen)(absolute_square, surveys->absolute_square);
    TYPED(widen)(square_sum, surveys->square_sum);
    TYPED(widen)(__builtin_convertvector(zeros, VECTOR), surveys->square_zeros);
}

/* With no largest entry, a matrix out of range is rejected by the rule, and so deferred. */
ALWAYS_INLINE void TYPED(survey_of)(const struct TYPED(surveys) * surveys, int lane,
                                    struct expm_survey *survey)
{
    survey->structure = (unsigned)surveys->structures[lane];
    survey->mean.re = surveys->mean_re[lane];
    survey->mean.im = IS_COMPLEX ? surveys->mean_im[lane] : 0;
    survey->shifted = surveys->shifted[lane];
    survey->norm1 = surveys->norm1[lane];
    survey->absolute_square = surveys->absolute_square[lane];
    survey->square_norm1 = surveys->square_norm1[lane];
    survey->square_sum = surveys->square_sum[lane];
    survey->square_squares = surveys->square_squares[lane];
    survey->square_zeros = surveys->square_zeros[lane];
    survey->largest = NAN;
}

/* Returns the lane's scheme if the matrix is routine, and otherwise -1. The lanes' plans are read
 * in whole vectors, so both results are reals. */
ALWAYS_INLINE REAL TYPED(routine_scheme)(const struct TYPED(surveys) * surveys, int lane, int n,
                                         bool is_phi, REAL *squarings)
{
    /* The strictest that a group may have. */
    const struct expm_precision precision = {IS_SINGLE, true, IS_SINGLE};
    struct expm_survey survey;
    TYPED(survey_of)(surveys, lane, &survey);
    const struct expm_measures measures = expm_measure(&survey, nullptr);
    int scheme = expm_cheapest_scheme(measures, IS_SINGLE);
    int scaling = expm_least_scaling(measures, IS_SINGLE);
    if (is_phi)
        expm_cover_phi(EXPM_PLAIN_PHI, &survey, measures, IS_SINGLE, &scheme, &scaling);
    *squarings = (REAL)scaling;
    return expm_is_routine(&survey, measures.power2, n, precision) ? (REAL)scheme : -1;
}

/* Starts the plans with those of all routine matrices at once, since the rule's branches would
 * take longer than their products. Of such a lane's own plan, only last_factor is set. */
static __attribute__((noinline)) void TYPED(plan_routine)(const struct lane_group *group, int n,
                                                          const struct TYPED(surveys) * surveys,
                                                          struct TYPED(plans) * plans)
{
    const struct expm_demand *demand = group->demand;
    REAL schemes[LANES], squarings[LANES], scale[LANES], shifted[LANES];
    if (demand && demand->kind == DEMAND_PHI) { /* NOLINT(bugprone-branch-clone) */
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++)
            schemes[lane] = TYPED(routine_scheme)(surveys, lane, n, true, &squarings[lane]);
    } else {
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++)
            schemes[lane] = TYPED(routine_scheme)(surveys, lane, n, false, &squarings[lane]);
    }
#pragma omp simd
    for (int lane = 0; lane < LANES; lane++) {
        scale[lane] = (REAL)power_of_two(-(int)squarings[lane]);
        shifted[lane] = (REAL)surveys->shifted[lane];
    }

    const MASK routine =
        (vector_load(schemes) >= (REAL)expm_least_plain_scheme(demand)) & mask_first(group->count);
    const VECTOR counts = vector_select(routine, vector_load(squarings), vector_splat(-1));
    vector_store(plans->scale, vector_select(routine, vector_load(scale), vector_splat(0)));
    vector_store(plans->squarings, counts);
    plans->planned = mask_bits(routine);
    plans->metzler = mask_bits(routine & ((surveys->structure & EXPM_METZLER) != 0));
    plans->hermitian = mask_bits(routine & ((surveys->structure & EXPM_HERMITIAN) != 0));
    plans->late_shift = mask_bits(routine & (vector_load(shifted) != 0));
    plans->reviewed = plans->irregular = 0;
    plans->left = (struct lanes_left){0, 0};

    struct expm_tally tally = {};
    for (int scheme = 0; scheme < EXPM_SCHEMES; scheme++) {
        plans->with_scheme[scheme] = mask_bits(routine & (vector_load(schemes) == (REAL)scheme));
        tally.order = plans->with_scheme[scheme] ? expm_scheme_order(scheme) : tally.order;
    }
    for (int lane = 0; lane < LANES; lane++) {
        const int count = (int)plans->squarings[lane];
        const int products = count < 0 ? 0 : expm_scheme_products((int)schemes[lane]) + count;
        tally.squarings = count > tally.squarings ? count : tally.squarings;
        tally.products = products > tally.products ? products : tally.products;
    }
    plans->most_squarings = tally.squarings;
    expm_tally_merge(group->tally, &tally);
    for (unsigned lanes = plans->late_shift; lanes;) {
        const int lane = take_lane(&lanes);
        plans->of[lane].last_factor =
            scalar_exp(scalar_of(surveys->mean_re[lane], IS_COMPLEX ? surveys->mean_im[lane] : 0));
    }
}

static __attribute__((noinline)) void TYPED(plan_others)(const struct lane_group *group, int n,
                                                         const VECTOR *x2,
                                                         const struct TYPED(surveys) * surveys,
                                                         struct TYPED(plans) * plans)
{
    const struct expm_precision precision = {IS_SINGLE, IS_SINGLE || group->precision.single_output,
                                             IS_SINGLE && group->precision.may_promote};
    struct expm_tally tally = *group->tally;
    for (unsigned lanes = ((1U << group->count) - 1) & ~plans->planned; lanes;) {
        const int lane = take_lane(&lanes);
        struct expm_survey survey;
        TYPED(survey_of)(surveys, lane, &survey);
        struct expm_trial trial = {};
        struct expm_plan *plan = &plans->of[lane];
        const enum expm_action action = expm_draft_plan(&survey, nullptr, n, group->args->t,
                                                        precision, group->demand, &trial, plan);
        const unsigned bit = 1U << lane;
        if (action != EXPM_EVALUATE) {
            *(action == EXPM_PROMOTE ? &plans->left.promoted : &plans->left.deferred) |= bit;
            continue;
        }

        if (plan->review) {
            struct expm_survey diagonal = {};
            for (int i = 0; i < n; i++) {
                const matexa_scalar entry = TYPED(lane_read)(x2, i + i * n, lane);
                diagonal.square_trace.re += entry.re;
                diagonal.square_trace.im += entry.im;
                diagonal.square_diagonal += fabs(entry.re) + fabs(entry.im);
            }
            expm_plan_review(plan, &diagonal, n);
        }
        expm_plan_shift(plan);
        expm_tally_plan(&tally, plan);
        const bool irregular = plan->early_shift || (plan->structure & EXPM_DIAGONAL);
        plans->scale[lane] = (REAL)plan->scale;
        plans->squarings[lane] = (REAL)plan->squarings;
        plans->with_scheme[plan->scheme] |= bit;
        plans->planned |= bit;
        plans->reviewed |= plan->review ? bit : 0;
        plans->metzler |= plan->structure & EXPM_METZLER ? bit : 0;
        plans->hermitian |= plan->structure & EXPM_HERMITIAN ? bit : 0;
        plans->irregular |= irregular ? bit : 0;
        plans->late_shift |= plan->late_shift && !irregular ? bit : 0;
        if (plan->squarings > plans->most_squarings)
            plans->most_squarings = plan->squarings;
    }
    *group->tally = tally;
}

/* Shifts X, and squares it into X2. */
ALWAYS_INLINE void TYPED(plan)(const struct lane_group *group, int n, VECTOR *x, VECTOR *x2,
                               struct TYPED(plans) * plans)
{
    struct TYPED(surveys) surveys;
    surveys.structure = TYPED(structures)(n, x);
#pragma omp simd
    for (int lane = 0; lane < LANES; lane++)
        surveys.structures[lane] = surveys.structure[lane];
    surveys.squares = TYPED(sum_of_squares)(n, x);
    TYPED(shift)(n, x, expm_may_shift(group->demand), &surveys, plans->loaded);
    TYPED(multiply)(n, x, x, x2);
    TYPED(measure)(n, x, x2, &surveys);
    TYPED(plan_routine)(group, n, &surveys, plans);
    if (plans->planned != (1U << group->count) - 1)
        TYPED(plan_others)(group, n, x2, &surveys, plans);
}
