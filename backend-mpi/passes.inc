/* Included by passes.c once per type. Rows and columns are local unless named global. */

static void TYPED(load_column)(const struct engine *engine, int64_t col, void *x)
{
    const struct distributed *a = engine->a;
    const struct expm_trial trial = engine->job->review.trial;
    const matexa_scalar factor = expm_load_factor(engine->t, trial);
    const int64_t rows = a->rows.local;
    const void *from = local_column(a, col);
    if (a->type == TYPE && !trial.nudged && factor.im == 0) {
        for (int64_t i = 0; i < rows * PARTS; i++)
            entry_write(REAL_TYPE, x, i,
                        scalar_of(factor.re * entry_read(REAL_TYPE, from, i).re, 0));
        return;
    }
    for (int64_t row = 0; row < rows; row++)
        entry_write(TYPE, x, row,
                    expm_loaded_entry(factor, entry_read(a->type, from, row), trial.nudged));
}

static unsigned TYPED(load)(const struct engine *engine)
{
    const struct axis rows = engine->layout.rows, cols = engine->layout.cols;
    unsigned allowed = EXPM_ANY_STRUCTURE;
    for (int64_t col = 0; col < cols.local && rows.local > 0; col++) {
        const int64_t global = axis_global(&cols, col), diagonal = axis_local(&rows, global);
        void *x = column_of(engine, TYPE, SLOT_X, col);
        TYPED(load_column)(engine, col, x);
        if (diagonal >= 0)
            engine->loaded[global] = entry_read(TYPE, x, diagonal);
        if (allowed & (EXPM_DIAGONAL | EXPM_METZLER))
            for (int64_t row = 0; row < rows.local; row++)
                allowed &=
                    expm_entry_allows(engine->global_rows[row], global, entry_read(TYPE, x, row));
    }
    return allowed;
}

static double TYPED(measure)(const struct engine *engine)
{
    const struct axis rows = engine->layout.rows, cols = engine->layout.cols;
    double total = 0;
    for (int64_t col = 0; col < cols.local; col++) {
        const void *x = column_of(engine, TYPE, SLOT_X, col);
        double sum = 0, squares = 0;
#pragma omp simd reduction(+ : sum, squares)
        for (int64_t i = 0; i < (int64_t)rows.local * PARTS; i++) {
            const double part = entry_read(REAL_TYPE, x, i).re;
            sum += fabs(part);
            squares += part * part;
        }
        engine->column_sums[axis_global(&cols, col)] = sum;
        total += squares;
    }
    return total;
}

static unsigned TYPED(pair)(const struct engine *engine, unsigned structure)
{
    const struct axis rows = engine->layout.rows, cols = engine->layout.cols;
    for (int64_t col = 0; col < cols.local && (structure & (EXPM_HERMITIAN | EXPM_SKEW)); col++) {
        const void *x = column_of(engine, TYPE, SLOT_X, col);
        const void *image = column_of(engine, TYPE, SLOT_X2, col);
        for (int64_t row = 0; row < rows.local; row++)
            structure &= expm_pair_allows(entry_read(TYPE, x, row), entry_read(TYPE, image, row));
    }
    return structure;
}

static struct square_sums TYPED(square)(const struct engine *engine)
{
    const struct axis rows = engine->layout.rows, cols = engine->layout.cols;
    const double *weights = gather_rows(engine, engine->column_sums);
    struct square_sums sums = {};
    for (int64_t col = 0; col < cols.local; col++) {
        const int64_t global = axis_global(&cols, col), diagonal = axis_local(&rows, global);
        const void *x = column_of(engine, TYPE, SLOT_X, col);
        const void *x2 = column_of(engine, TYPE, SLOT_X2, col);
        double weighted = 0, sum = 0, squares = 0, zeros = 0;
#pragma omp simd reduction(+ : weighted, sum, squares, zeros)
        for (int64_t row = 0; row < rows.local; row++) {
            const double size = size_of(TYPE, entry_read(TYPE, x2, row));
            weighted += size_of(TYPE, entry_read(TYPE, x, row)) * weights[row];
            sum += size;
            squares += square_of(TYPE, entry_read(TYPE, x2, row));
            zeros += size == 0 ? 1.0 : 0.0;
        }
        engine->square_column_sums[global] = sum;
        sums.absolute_square += weighted;
        sums.squares += squares;
        sums.zeros += zeros;
        if (diagonal >= 0) {
            const matexa_scalar entry = entry_read(TYPE, x2, diagonal);
            sums.diagonal += size_of(TYPE, entry);
            sums.trace = scalar_of(sums.trace.re + entry.re, sums.trace.im + entry.im);
        }
    }
    return sums;
}

static void TYPED(probe)(const struct engine *engine, const matexa_scalar *block,
                         matexa_scalar *next)
{
    const struct axis cols = engine->layout.cols;
    const int64_t n = engine->n, rows = engine->layout.rows.local;
    const matexa_type wide = type_in_double(TYPE);
    for (int k = 0; k < EXPM_PROBE_COLUMNS; k++)
        for (int64_t row = 0; row < rows; row++)
            entry_write(wide, engine->gathered, row + k * rows,
                        block[engine->global_rows[row] + k * n]);

    for (int64_t col = 0; col < cols.local; col++) {
        const void *x2 = column_of(engine, TYPE, SLOT_X2, col);
        for (int k = 0; k < EXPM_PROBE_COLUMNS; k++) {
            const double *weights = engine->gathered + k * rows * PARTS;
            double re = 0, im = 0;
#pragma omp simd reduction(+ : re, im)
            for (int64_t row = 0; row < rows; row++) {
                const matexa_scalar x = entry_read(TYPE, x2, row);
                const matexa_scalar weight = entry_read(wide, weights, row);
                re += PARTS == 1 ? x.re * weight.re : scalar_product(x, weight).re;
                im += PARTS == 1 ? 0 : scalar_product(x, weight).im;
            }
            next[axis_global(&cols, col) + k * n] = scalar_of(re, im);
        }
    }
}

SHARED_INLINE void TYPED(combine_column)(const struct engine *engine,
                                         const struct combination *given, int stage, int64_t col)
{
    /* A copy, which no store can alias. */
    const struct combination combination = *given;
    const int outputs = expm_output_count(stage);
    const int64_t reals = (int64_t)engine->layout.rows.local * PARTS;
    const void *sources[EXPM_TERMS];
    void *targets[MAX_OUTPUTS];
    for (int term = 0; term < EXPM_TERMS; term++)
        sources[term] = column_of(engine, TYPE, combination.sources[term], col);
    for (int output = 0; output < outputs; output++)
        targets[output] =
            column_of(engine, TYPE, expm_output_slot(expm_first_output(stage) + output), col);

#pragma omp simd
    for (int64_t i = 0; i < reals; i++) {
        double first = 0, second = 0, third = 0;
#pragma GCC unroll 5
        for (int term = TERM_G; term >= 0; term--) {
            if (!stage_has_term(stage, term))
                continue;
            const double x = entry_read(REAL_TYPE, sources[term], i).re;
            first += combination.coefficients[0][term] * x;
            second += combination.coefficients[1][term] * x;
            third += outputs > 2 ? combination.coefficients[2][term] * x : 0;
        }
        entry_write(REAL_TYPE, targets[0], i, scalar_of(first, 0));
        entry_write(REAL_TYPE, targets[1], i, scalar_of(second, 0));
        if (outputs > 2)
            entry_write(REAL_TYPE, targets[2], i, scalar_of(third, 0));
    }
}

static void TYPED(combine)(const struct engine *engine, const struct combination *combination)
{
    for (int64_t col = 0; col < engine->layout.cols.local; col++) {
        if (combination->stage == EXPM_CUBE)
            TYPED(combine_column)(engine, combination, EXPM_CUBE, col);
        else if (combination->stage == EXPM_INNER)
            TYPED(combine_column)(engine, combination, EXPM_INNER, col);
        else
            TYPED(combine_column)(engine, combination, EXPM_OUTER, col);
    }
}

/* Adds (row_weights[row] + weight) times a column of w to one of g. */
static void TYPED(add_weighted)(int64_t rows, const double *row_weights, double weight,
                                const void *w, void *g)
{
    for (int64_t row = 0; row < rows; row++) {
        const matexa_scalar x = entry_read(TYPE, g, row), y = entry_read(TYPE, w, row);
        const double both = row_weights[row] + weight;
        entry_write(TYPE, g, row, scalar_of(x.re + both * y.re, x.im + both * y.im));
    }
}

static void TYPED(step)(const struct engine *engine, int step)
{
    const struct axis rows = engine->layout.rows, cols = engine->layout.cols;
    const struct expm_plan plan = engine->job->plan;
    const bool last = step == plan.squarings;
    const matexa_scalar factor = expm_step_factor(&plan, step);
    /* Before step 0 the units are zeros, and W has the weight 1. */
    const double *units = engine->units[step % 2];
    const double *row_units = gather_rows(engine, units);

    for (int64_t col = 0; col < cols.local; col++) {
        const int64_t global = axis_global(&cols, col), diagonal = axis_local(&rows, global);
        const void *w = column_of(engine, TYPE, expm_step_addend(step), col);
        void *f = column_of(engine, TYPE, expm_step_operands(step).product, col);
        if (step > 0 || expm_has_product(plan.scheme, EXPM_LAST))
            TYPED(add_weighted)(rows.local, row_units, step > 0 ? units[global] : 1, w, f);
        else
            memcpy(f, w, (size_t)rows.local * type_bytes(TYPE));

        struct expm_diagonal entry = {{0, 0}, units[global] != 0};
        if (diagonal >= 0)
            entry.f = entry_read(TYPE, f, diagonal);
        if (expm_step_has_factor(&plan, step))
            for (int64_t row = 0; row < rows.local; row++)
                entry_write(TYPE, f, row, scalar_product(entry_read(TYPE, f, row), factor));
        if (last && (plan.structure & EXPM_METZLER))
            for (int64_t row = 0; row < rows.local; row++)
                entry_write(TYPE, f, row,
                            expm_final_entry(EXPM_METZLER, false, entry_read(TYPE, f, row)));
        if (diagonal < 0)
            continue;
        entry = expm_step_diagonal(&plan, step, global, entry, engine->loaded[global]);
        entry_write(TYPE, f, diagonal,
                    last ? expm_final_entry(plan.structure, true, entry.f) : entry.f);
        engine->units[(step + 1) % 2][global] = entry.unit;
    }
}

static void TYPED(mirror)(const struct engine *engine, int slot, int transposed)
{
    const struct axis rows = engine->layout.rows, cols = engine->layout.cols;
    for (int64_t col = 0; col < cols.local; col++) {
        const int64_t global = axis_global(&cols, col);
        const void *image = column_of(engine, TYPE, transposed, col);
        void *e = column_of(engine, TYPE, slot, col);
        for (int64_t row = 0; row < rows.local && engine->global_rows[row] < global; row++)
            entry_write(TYPE, e, row, conjugate_of(entry_read(TYPE, image, row)));
    }
}

static struct expm_outcome TYPED(assess)(const struct engine *engine, int slot)
{
    const struct axis rows = engine->layout.rows, cols = engine->layout.cols;
    struct expm_outcome outcome = {};
    for (int64_t col = 0; col < cols.local; col++) {
        const int64_t global = axis_global(&cols, col);
        const void *e = column_of(engine, TYPE, slot, col);
        for (int64_t row = 0; row < rows.local; row++)
            expm_outcome_add(&outcome, engine->global_rows[row], global, entry_read(TYPE, e, row));
    }
    return outcome;
}

#undef TYPE
#undef TYPED
