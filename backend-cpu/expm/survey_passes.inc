/* Included by survey_passes.c once per type. */

/* For contiguous columns of the working type, and a factor that the type holds exactly. */
static void TYPED(load_columns)(const struct work *work, const struct panel *panel)
{
    const matexa_view a = work->args->a;
    const matexa_scalar t = work->args->t;
    const REAL *matrix = matrix_of(&a, work->job->index);
    const int64_t reals = work->n * PARTS;
    const int64_t padded = work->rows * PARTS;
    const VECTOR signs = vector_pairs(1, a.conjugate ? -1 : 1);
    const VECTOR direct = (REAL)t.re * signs;
#if IS_COMPLEX
    const VECTOR crossed = vector_pairs((REAL)-t.im, (REAL)t.im) * vector_swap_pairs(signs);
#endif

    for (int64_t col = panel->begin; col < panel->end; col++) {
        const REAL *from = matrix + col * a.col_stride * PARTS;
        REAL *to = work_column(work, TYPE, SLOT_X, col);
        for (int64_t i = 0; i < padded; i += LANES) {
            VECTOR x = {};
            if (i + LANES <= reals)
                x = vector_load(from + i);
            else if (i < reals)
                x = vector_load_first(from + i, (int)(reals - i));
#if IS_COMPLEX
            vector_store(to + i, vector_fma(x, direct, vector_swap_pairs(x) * crossed));
#else
            vector_store(to + i, x * direct);
#endif
        }
    }
}

static void TYPED(load_entries)(const struct work *work, const struct panel *panel)
{
    const matexa_view a = work->args->a;
    const struct expm_trial trial = work->job->review.trial;
    const matexa_scalar factor = expm_load_factor(work->args->t, trial);
    const void *matrix = matrix_of(&a, work->job->index);
    for (int64_t col = panel->begin; col < panel->end; col++) {
        REAL *to = work_column(work, TYPE, SLOT_X, col);
        memset((char *)(to + work->rows * PARTS) - COLUMN_ALIGNMENT, 0, COLUMN_ALIGNMENT);
        for (int64_t row = 0; row < work->n; row++) {
            const matexa_scalar x = entry_read(a.type, matrix, view_offset(&a, row, col, 0));
            entry_write(TYPE, to, row,
                        expm_loaded_entry(factor, a.conjugate ? conjugate_of(x) : x, trial.nudged));
        }
    }
}

static unsigned TYPED(entries_allow)(const struct work *work, const struct panel *panel)
{
    const int64_t rows = work->rows;
    int64_t allowed = EXPM_ANY_STRUCTURE;
    /* Backwards, since the first column cannot rule out a lower triangle, nor the last an upper. */
    for (int64_t col = panel->end - 1; col >= panel->begin && (allowed & ENTRY_STRUCTURES); col--) {
        const REAL *x = work_column(work, TYPE, SLOT_X, col);
#pragma omp simd reduction(& : allowed)
        for (int64_t row = 0; row < rows; row++)
            allowed &= expm_entry_allows(row, col, entry_read(TYPE, x, row));
    }
    return (unsigned)allowed;
}

static void TYPED(measure)(const struct work *work, struct panel *panel)
{
    const int64_t padded = work->rows * PARTS;
    REAL *column_sums = work->column_sums;
    VECTOR squares = {};
    REAL norm1 = 0;
    matexa_scalar trace = {0, 0};
    for (int64_t col = panel->begin; col < panel->end; col++) {
        const REAL *x = work_column(work, TYPE, SLOT_X, col);
        VECTOR sums = {};
        VECTOR column_squares = {};
        for (int64_t i = 0; i < padded; i += LANES) {
            const VECTOR entries = vector_load(x + i);
            sums += vector_abs(entries);
            column_squares += entries * entries;
        }
        squares += column_squares;
        const REAL sum = vector_sum(sums);
        norm1 = sum > norm1 ? sum : norm1;
        entry_write(TYPE, column_sums, col, scalar_of(sum, sum));
        const matexa_scalar diagonal = entry_read(TYPE, x, col);
        trace = scalar_of(trace.re + diagonal.re, trace.im + diagonal.im);
    }
    panel->survey.norm1 = norm1;
    panel->squares = vector_sum(squares);
    panel->trace = trace;
}

static void TYPED(load)(const struct work *work, struct panel *panel)
{
    const matexa_view *a = &work->args->a;
    const struct expm_trial *trial = &work->job->review.trial;
    if (a->type == TYPE && a->row_stride == 1 && !trial->prescale && !trial->halvings &&
        !trial->nudged)
        TYPED(load_columns)(work, panel);
    else
        TYPED(load_entries)(work, panel);
    for (int64_t col = panel->begin; col < panel->end; col++)
        memcpy((REAL *)work->loaded + col * PARTS,
               (REAL *)work_column(work, TYPE, SLOT_X, col) + col * PARTS, PARTS * sizeof(REAL));
    panel->survey.structure = TYPED(entries_allow)(work, panel);
    TYPED(measure)(work, panel);
}

static void TYPED(pair)(const struct work *work, struct panel *panel)
{
    enum {
        HEIGHT = 256 / sizeof(REAL) / PARTS
    };
    alignas(COLUMN_ALIGNMENT) REAL images[PANEL_COLUMNS * HEIGHT * PARTS];
    const REAL *x = work->slots[SLOT_X];
    const int64_t ld = work->ld;
    const int64_t cols = panel->end - panel->begin;
    int64_t allowed = work->structure;
    for (int64_t top = panel->begin; top < work->n && (allowed & PAIR_STRUCTURES); top += HEIGHT) {
        const int64_t rows = smaller(HEIGHT, work->n - top);
        const struct factor across = {x + (panel->begin + top * ld) * PARTS, ld, 1, false};
        LEVELED(move_kernels)[TYPE]->gather(rows, cols, &across, images, HEIGHT);
        for (int64_t col = 0; col < cols; col++) {
            const REAL *column = x + (top + (panel->begin + col) * ld) * PARTS;
            const REAL *image = images + col * HEIGHT * PARTS;
#pragma omp simd reduction(& : allowed)
            for (int64_t row = 0; row < rows; row++)
                allowed &=
                    expm_pair_allows(entry_read(TYPE, column, row), entry_read(TYPE, image, row));
        }
    }
    panel->survey.structure = (unsigned)allowed;
}

static double TYPED(count_zeros)(const struct work *work, const struct panel *panel)
{
    const int64_t padded = work->rows * PARTS;
    MASK nonzeros = {};
    for (int64_t col = panel->begin; col < panel->end; col++) {
        const REAL *x2 = work_column(work, TYPE, SLOT_X2, col);
        for (int64_t i = 0; i < padded; i += LANES)
            nonzeros -= vector_load(x2 + i) != 0;
    }
    /* The matrix is real, so no imaginary part was counted. */
    int64_t zeros = work->n * (panel->end - panel->begin);
    for (int lane = 0; lane < LANES; lane++)
        zeros -= nonzeros[lane];
    return (double)zeros;
}

static void TYPED(square)(const struct work *work, struct panel *panel)
{
    const int64_t padded = work->rows * PARTS;
    const REAL *column_sums = work->column_sums;
    VECTOR absolute_square = {};
    VECTOR squares = {};
    REAL norm1 = 0;
    double total = 0;
    double diagonal_sum = 0;
    int64_t widest = panel->begin;
    matexa_scalar trace = {0, 0};
    for (int64_t col = panel->begin; col < panel->end; col++) {
        const REAL *x = work_column(work, TYPE, SLOT_X, col);
        const REAL *x2 = work_column(work, TYPE, SLOT_X2, col);
        VECTOR weighted = {};
        VECTOR sums = {};
        VECTOR column_squares = {};
        for (int64_t i = 0; i < padded; i += LANES) {
            const VECTOR entries = vector_load(x2 + i);
            weighted += vector_abs(vector_load(x + i)) * vector_load(column_sums + i);
            sums += vector_abs(entries);
            column_squares += entries * entries;
        }
        absolute_square += weighted;
        squares += column_squares;
        const REAL sum = vector_sum(sums);
        total += sum;
        widest = sum > norm1 ? col : widest;
        norm1 = sum > norm1 ? sum : norm1;
        const matexa_scalar diagonal = entry_read(TYPE, x2, col);
        diagonal_sum += fabs(diagonal.re) + fabs(diagonal.im);
        trace = scalar_of(trace.re + diagonal.re, trace.im + diagonal.im);
    }
    panel->survey.absolute_square = vector_sum(absolute_square);
    panel->survey.square_norm1 = norm1;
    panel->survey.square_sum = total;
    panel->survey.square_squares = vector_sum(squares);
    panel->survey.square_zeros =
        work->structure & EXPM_METZLER ? TYPED(count_zeros)(work, panel) : 0;
    panel->widest_column = widest;
    panel->survey.square_trace = trace;
    panel->survey.square_diagonal = diagonal_sum;
}

/* Takes `width` columns of X2 times the block, and returns the results' sum of squares. */
ALWAYS_INLINE double TYPED(probe_columns)(const struct work *work, int64_t first, int width)
{
    const int64_t padded = work->rows * PARTS;
    const int64_t stride = work->ld * PARTS;
    const REAL *x2 = work_column(work, TYPE, SLOT_X2, first);
    const REAL *block = work->blocks[work->step % 2];
    VECTOR direct[4][EXPM_PROBE_COLUMNS] = {};
    VECTOR crossed[4][EXPM_PROBE_COLUMNS] = {};
    for (int64_t i = 0; i < padded; i += LANES) {
        UNROLLED
        for (int col = 0; col < width; col++) {
            const VECTOR entries = vector_load(x2 + col * stride + i);
            UNROLLED
            for (int k = 0; k < EXPM_PROBE_COLUMNS; k++) {
                const VECTOR weights = vector_load(block + k * padded + i);
                direct[col][k] += entries * weights;
                if (IS_COMPLEX)
                    crossed[col][k] += vector_swap_pairs(entries) * weights;
            }
        }
    }

    REAL *next = work->blocks[(work->step + 1) % 2];
    double squares = 0;
    UNROLLED
    for (int col = 0; col < width; col++) {
        UNROLLED
        for (int k = 0; k < EXPM_PROBE_COLUMNS; k++) {
            const VECTOR real = IS_COMPLEX ? direct[col][k] * vector_pairs(1, -1) : direct[col][k];
            const matexa_scalar y =
                scalar_of(vector_sum(real), IS_COMPLEX ? vector_sum(crossed[col][k]) : 0);
            entry_write(TYPE, next + k * padded, first + col, y);
            squares += scalar_squared_modulus(y);
        }
    }
    return squares;
}

static void TYPED(probe)(const struct work *work, struct panel *panel)
{
    const int width = IS_COMPLEX ? VECTOR_REGISTERS / 16 : VECTOR_REGISTERS / 16 + 2;
    double squares = 0;
    int64_t col = panel->begin;
    for (; col + width <= panel->end; col += width)
        squares += TYPED(probe_columns)(work, col, width);
    for (; col < panel->end; col++)
        squares += TYPED(probe_columns)(work, col, 1);
    panel->squares = squares;
}

static void TYPED(scale)(void *block, int64_t count, double factor)
{
    REAL *x = block;
#pragma omp simd
    for (int64_t i = 0; i < count * PARTS; i++)
        x[i] = (REAL)(x[i] * factor);
}
