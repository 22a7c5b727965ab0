/* Included by evaluation_passes.c once per type. */

ALWAYS_INLINE void TYPED(combine_stage)(const struct work *work, const struct panel *panel,
                                        int stage)
{
    const struct combination *combination = &work->combination;
    const int outputs = expm_output_count(stage);
    const REAL *sources[EXPM_TERMS];
    REAL *targets[MAX_OUTPUTS];
    VECTOR coefficients[MAX_OUTPUTS][EXPM_TERMS];
    UNROLLED
    for (int term = 0; term < EXPM_TERMS; term++)
        sources[term] = work->slots[combination->sources[term]];
    UNROLLED
    for (int output = 0; output < outputs; output++) {
        targets[output] = work->slots[expm_output_slot(expm_first_output(stage) + output)];
        UNROLLED
        for (int term = 0; term < EXPM_TERMS; term++)
            coefficients[output][term] =
                vector_splat((REAL)combination->coefficients[output][term]);
    }

    /* Columns with no gap between them make one run. */
    const int64_t stride = work->ld * PARTS;
    const int64_t end = panel->end * stride;
    const int64_t run = work->rows == work->ld ? end - panel->begin * stride : work->rows * PARTS;
    for (int64_t start = panel->begin * stride; start<end; start += run> stride ? run : stride) {
        for (int64_t i = start; i < start + run; i += LANES) {
            VECTOR sums[MAX_OUTPUTS];
            UNROLLED
            for (int term = TERM_G; term >= 0; term--) {
                if (!stage_has_term(stage, term))
                    continue;
                const VECTOR x = vector_load(sources[term] + i);
                UNROLLED
                for (int output = 0; output < outputs; output++)
                    sums[output] = coefficients[output][term] * x +
                                   (term == TERM_G ? (VECTOR){} : sums[output]);
            }
            UNROLLED
            for (int output = 0; output < outputs; output++)
                vector_store(targets[output] + i, sums[output]);
        }
    }
}

static void TYPED(combine)(const struct work *work, struct panel *panel)
{
    if (work->combination.stage == EXPM_CUBE)
        TYPED(combine_stage)(work, panel, EXPM_CUBE);
    else if (work->combination.stage == EXPM_INNER)
        TYPED(combine_stage)(work, panel, EXPM_INNER);
    else
        TYPED(combine_stage)(work, panel, EXPM_OUTER);
}

/* In double, since a factor may lie outside the range of single precision. */
static void TYPED(scale_column)(REAL *x, int64_t rows, matexa_scalar factor)
{
#pragma omp simd
    for (int64_t row = 0; row < rows; row++)
        entry_write(TYPE, x, row, scalar_product(entry_read(TYPE, x, row), factor));
}

static void TYPED(clear_negatives)(REAL *x, int64_t rows)
{
#pragma omp simd
    for (int64_t row = 0; row < rows; row++)
        entry_write(TYPE, x, row, expm_final_entry(EXPM_METZLER, false, entry_read(TYPE, x, row)));
}

/* A squaring gives weight (G + (d_row + columns d_col) F). */
ALWAYS_INLINE void TYPED(add_linear_terms)(const struct work *work, const struct panel *panel,
                                           REAL *f, REAL weight, REAL columns)
{
    const int step = work->step;
    const int64_t padded = work->rows * PARTS;
    const int64_t stride = work->ld * PARTS;
    const int64_t end = panel->end;
    const REAL *addend = work->slots[expm_step_addend(step)];
    const REAL *units = work->units[step % 2];
    const bool has_product = step > 0 || expm_has_product(work->job->plan.scheme, EXPM_LAST);
    for (int64_t col = panel->begin; col < end; col++) {
        REAL *g = f + col * stride;
        const REAL *w = addend + col * stride;
        if (step > 0) {
            const REAL unit = units[col * PARTS] * columns;
            for (int64_t i = 0; i < padded; i += LANES) {
                const VECTOR linear = (vector_load(units + i) + unit) * vector_load(w + i);
                vector_store(g + i, (vector_load(g + i) + linear) * weight);
            }
        } else {
            for (int64_t i = 0; i < padded; i += LANES)
                vector_store(g + i, has_product ? vector_load(g + i) + vector_load(w + i)
                                                : vector_load(w + i));
        }
    }
}

static void TYPED(step)(const struct work *work, struct panel *panel)
{
    const int step = work->step;
    const struct expm_plan plan = work->job->plan;
    const bool last = step == plan.squarings;
    const bool has_factor = expm_step_has_factor(&plan, step);
    const REAL *units = work->units[step % 2];
    REAL *next_units = work->units[(step + 1) % 2];
    REAL *f = work->slots[expm_step_operands(step).product];
    TYPED(add_linear_terms)(work, panel, f, 1, 1);

    for (int64_t col = panel->begin; col < panel->end; col++) {
        REAL *column = f + col * work->ld * PARTS;
        struct expm_diagonal diagonal = {entry_read(TYPE, column, col),
                                         step > 0 && units[col * PARTS] != 0};
        diagonal =
            expm_step_diagonal(&plan, step, col, diagonal, entry_read(TYPE, work->loaded, col));
        if (has_factor)
            TYPED(scale_column)(column, work->rows, expm_step_factor(&plan, step));
        if (last && (plan.structure & EXPM_METZLER))
            TYPED(clear_negatives)(column, work->rows);
        entry_write(TYPE, column, col,
                    last ? expm_final_entry(plan.structure, true, diagonal.f) : diagonal.f);
        entry_write(TYPE, next_units, col, scalar_of(diagonal.unit, diagonal.unit));
    }
}

/* Adds to a phi companion's product what its predecessors and it give through the series. */
static void TYPED(add_series)(const struct work *work, const struct panel *panel, int product)
{
    const int64_t padded = work->rows * PARTS;
    for (int back = 0; work->series && back <= work->companion; back++) {
        const REAL weight = (REAL)work->series[back];
        for (int64_t col = panel->begin; col < panel->end && weight != 0; col++) {
            REAL *g = work_column(work, TYPE, product, col);
            const REAL *earlier = (REAL *)((char *)work_column(work, TYPE, work->left, col) -
                                           work->slot_bytes * EXPM_SLOTS * back);
            for (int64_t i = 0; i < padded; i += LANES)
                vector_store(g + i, vector_load(g + i) + weight * vector_load(earlier + i));
        }
    }
}

static void TYPED(companion_stage)(const struct work *work, struct panel *panel)
{
    TYPED(add_series)(work, panel, expm_stage_operands(work->combination.stage).product);
    TYPED(combine)(work, panel);
}

static void TYPED(companion_step)(const struct work *work, struct panel *panel)
{
    const enum companion_kind kind = work->companions->kind;
    const struct expm_plan *plan = &work->job->plan;
    const int product = expm_step_operands(work->step).product;
    const REAL weight = (REAL)companion_weight(kind, work->companion);
    TYPED(add_series)(work, panel, product);
    TYPED(add_linear_terms)
    (work, panel, work->slots[product], weight, (REAL)companion_columns(kind));
    if (!expm_step_has_factor(plan, work->step))
        return;
    const matexa_scalar factor = expm_step_factor(plan, work->step);
    for (int64_t col = panel->begin; col < panel->end; col++)
        TYPED(scale_column)(work_column(work, TYPE, product, col), work->rows, factor);
}

static void TYPED(measure)(const struct work *work, struct panel *panel)
{
    const int64_t padded = work->rows * PARTS;
    MASK largest = {};
    for (int64_t col = panel->begin; col < panel->end; col++) {
        const REAL *x = work_column(work, TYPE, work->measured, col);
        for (int64_t i = 0; i < padded; i += LANES)
            largest = OF_REAL(mask_largest)(largest, vector_load(x + i));
    }
    typeof(largest[0] + 0) bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits = largest[lane] > bits ? largest[lane] : bits;
    REAL size;
    memcpy(&size, &bits, sizeof size);
    panel->survey.largest = isnan(size) ? HUGE_VAL : size;
}

static void TYPED(assess)(const struct work *work, struct panel *panel)
{
    const int64_t n = work->n;
    struct expm_outcome outcome = {};
    for (int64_t col = panel->begin; col < panel->end; col++) {
        const REAL *e = work_column(work, TYPE, work_result_slot(work), col);
        for (int64_t row = 0; row < n; row++)
            expm_outcome_add(&outcome, row, col, entry_read(TYPE, e, row));
    }
    panel->outcome = outcome;
}

static void TYPED(store)(const struct work *work, struct panel *panel)
{
    const matexa_view e = *work->view;
    const int64_t reals = work->n * PARTS;
    const int64_t ld = work->ld;
    const int64_t end = panel->end;
    const REAL *result = work->slots[work_result_slot(work)];
    void *matrix = matrix_of(&e, work->matrix);
    if (e.row_stride != 1) {
        for (int64_t row = 0; row < work->n; row++)
            for (int64_t col = panel->begin; col < end; col++)
                entry_output(e.type, matrix, view_offset(&e, row, col, 0),
                             entry_read(TYPE, result, row + col * ld));
        return;
    }

    for (int64_t col = panel->begin; col < end; col++) {
        const REAL *from = result + col * ld * PARTS;
        if (e.type != TYPE) {
            float *to = (float *)matrix + col * e.col_stride * PARTS;
            for (int64_t i = 0; i < reals; i++)
                to[i] = (float)(from[i] + 0);
            continue;
        }
        REAL *to = (REAL *)matrix + col * e.col_stride * PARTS;
        for (int64_t i = 0; i < reals; i += LANES) {
            const VECTOR x = vector_load(from + i) + 0; /* As in entry_output(). */
            if (i + LANES <= reals)
                vector_store(to + i, x);
            else
                vector_store_first(to + i, x, (int)(reals - i));
        }
    }
}

static void TYPED(mirror)(const struct work *work, int slot, struct block block)
{
    REAL *matrix = work->slots[slot];
    const int64_t ld = work->ld;
    /* A few rows at a time, so that only small triangles are left to the scalar loop. */
    for (int64_t top = block.top; top < block.bottom; top += LANES) {
        const int64_t bottom = smaller(top + LANES, block.bottom);
        const int64_t split = larger(block.left, smaller(top, block.right));
        const struct factor rows = {matrix + (top + block.left * ld) * PARTS, ld, 1, false};
        if (split > block.left)
            LEVELED(move_kernels)
        [TYPE]->gather(split - block.left, bottom - top, &rows,
                       matrix + (block.left + top * ld) * PARTS, ld);

        for (int64_t row = top; row < bottom; row++) {
            REAL *image = matrix + row * ld * PARTS;
#if IS_COMPLEX
            for (int64_t i = block.left * PARTS; i < split * PARTS; i += LANES) {
                const int count = (int)smaller(LANES, split * PARTS - i);
                vector_store_first(
                    image + i, vector_load_first(image + i, count) * vector_pairs(1, -1), count);
            }
#endif
            for (int64_t col = split; col < smaller(row + 1, block.right); col++) {
                const matexa_scalar x = conjugate_of(entry_read(TYPE, matrix, row + col * ld));
                entry_write(TYPE, image, col, expm_final_entry(EXPM_HERMITIAN, row == col, x));
            }
        }
    }
}
