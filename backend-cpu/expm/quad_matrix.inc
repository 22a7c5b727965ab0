/* Loads, surveys and multiplies one padded matrix. Sums are ordered as in the general passes. */

typedef REAL TYPED(column) __attribute__((vector_size(QUAD_SIZE * sizeof(REAL))));

/* The real parts of a column, then the imaginary ones. */
union TYPED(quad) {
    TYPED(column) columns[QUAD_SIZE * PARTS];
    REAL parts[QUAD_SIZE][PARTS][QUAD_SIZE];
};

ALWAYS_INLINE matexa_scalar TYPED(read)(const QUAD *x, int row, int col)
{
    return scalar_of(x->parts[col][0][row], IS_COMPLEX ? x->parts[col][PARTS - 1][row] : 0);
}

ALWAYS_INLINE void TYPED(write)(QUAD *x, int row, int col, matexa_scalar entry)
{
    x->parts[col][PARTS - 1][row] = (REAL)entry.im;
    x->parts[col][0][row] = (REAL)entry.re;
}

ALWAYS_INLINE void TYPED(multiply)(const QUAD *a, const QUAD *b, QUAD *restrict c)
{
    UNROLLED
    for (int col = 0; col < QUAD_SIZE; col++) {
        TYPED(column) sums[PARTS * PARTS] = {}; /* By the part of B, then of A. */
        UNROLLED
        for (int k = 0; k < QUAD_SIZE; k++) {
            UNROLLED
            for (int i = 0; i < PARTS * PARTS; i++)
                sums[i] += a->columns[k * PARTS + i % PARTS] * b->parts[col][i / PARTS][k];
        }
#if IS_COMPLEX
        c->columns[col * PARTS + 0] = sums[0] - sums[3];
        c->columns[col * PARTS + 1] = sums[1] + sums[2];
#else
        c->columns[col] = sums[0];
#endif
    }
}

ALWAYS_INLINE void TYPED(load)(const matexa_view *a, int64_t index, matexa_scalar t, int n, QUAD *x)
{
    const void *matrix = matrix_of(a, index);
    const REAL t_re = (REAL)t.re;
    const REAL t_im = (REAL)t.im;
    UNROLLED
    for (int col = 0; col < QUAD_SIZE; col++) {
        TYPED(column) re = {};
        TYPED(column) im = {};
        UNROLLED
        for (int row = 0; row < QUAD_SIZE; row++) {
            if (row < n && col < n) {
                const matexa_scalar entry = entry_read(TYPE, matrix, view_offset(a, row, col, 0));
                re[row] = (REAL)entry.re;
                im[row] = (REAL)(a->conjugate ? -entry.im : entry.im);
            }
        }
#if IS_COMPLEX
        x->columns[col * PARTS + 0] = re * t_re - im * t_im;
        x->columns[col * PARTS + 1] = im * t_re + re * t_im;
#else
        (void)im, (void)t_im;
        x->columns[col] = re * t_re;
#endif
    }
}

/* Zeros allow every structure, so the padding does no harm. */
ALWAYS_INLINE unsigned TYPED(structure)(const QUAD *x)
{
    unsigned structure = EXPM_ANY_STRUCTURE;
    UNROLLED
    for (int col = 0; col < QUAD_SIZE; col++) {
        UNROLLED
        for (int row = 0; row <= col; row++) {
            const matexa_scalar above = TYPED(read)(x, row, col);
            const matexa_scalar below = TYPED(read)(x, col, row);
            if (structure)
                structure &= expm_entry_allows(row, col, above) &
                             expm_entry_allows(col, row, below) & expm_pair_allows(above, below);
        }
    }
    return structure;
}

struct TYPED(sums) {
    TYPED(column) of_rows, of_columns;
    REAL norm1, squares;
};

ALWAYS_INLINE REAL TYPED(total)(const TYPED(column) * x)
{
    return ((*x)[0] + (*x)[2]) + ((*x)[1] + (*x)[3]);
}

ALWAYS_INLINE void TYPED(sum_up)(const QUAD *x, struct TYPED(sums) * sums)
{
    typedef typeof((MASK){}[0] + 0) bits __attribute__((vector_size(sizeof(TYPED(column)))));
    const bits signs = (bits) - (TYPED(column)){};
    TYPED(column) squares = {};
    *sums = (struct TYPED(sums)){};
    UNROLLED
    for (int col = 0; col < QUAD_SIZE; col++) {
        TYPED(column) sizes = {};
        UNROLLED
        for (int i = col * PARTS; i < (col + 1) * PARTS; i++) {
            sizes += (TYPED(column))((bits)x->columns[i] & ~signs);
            squares += x->columns[i] * x->columns[i];
        }
        const REAL sum = TYPED(total)(&sizes);
        sums->of_rows += sizes;
        sums->of_columns[col] = sum;
        sums->norm1 = sum > sums->norm1 ? sum : sums->norm1;
    }
    sums->squares = TYPED(total)(&squares);
}

/* Shifts X, and squares it into X2. */
ALWAYS_INLINE void TYPED(survey)(int n, bool may_shift, QUAD *x, QUAD *x2, matexa_scalar *loaded,
                                 struct expm_survey *survey)
{
    struct TYPED(sums) sums;
    matexa_scalar mean = {0, 0};
    TYPED(sum_up)(x, &sums);
    UNROLLED
    for (int i = 0; i < QUAD_SIZE; i++) {
        loaded[i] = TYPED(read)(x, i, i);
        mean = scalar_of(mean.re + loaded[i].re, mean.im + loaded[i].im);
    }
    mean = scalar_of(mean.re / n, IS_COMPLEX ? mean.im / n : 0);
    const unsigned structure = TYPED(structure)(x);
    bool shifted = may_shift && expm_shift_pays(mean, n, sums.squares, structure);
    for (int i = 0; i < n && shifted; i++)
        shifted = expm_shift_suits(mean, loaded[i]);
    if (shifted) {
        for (int i = 0; i < n; i++)
            TYPED(write)(x, i, i, scalar_of(loaded[i].re - mean.re, loaded[i].im - mean.im));
        TYPED(sum_up)(x, &sums);
    }

    struct TYPED(sums) square;
    const TYPED(column) weighted = sums.of_rows * sums.of_columns;
    TYPED(multiply)(x, x, x2);
    TYPED(sum_up)(x2, &square);
    *survey = (struct expm_survey){.structure = structure,
                                   .mean = mean,
                                   .shifted = shifted,
                                   .norm1 = sums.norm1,
                                   .absolute_square = TYPED(total)(&weighted),
                                   .square_norm1 = square.norm1,
                                   .square_sum = TYPED(total)(&square.of_rows),
                                   .square_squares = square.squares};
    for (int col = 0; col < n && (structure & EXPM_METZLER); col++)
        for (int row = 0; row < n; row++)
            survey->square_zeros += x2->parts[col][0][row] == 0;
}

ALWAYS_INLINE void TYPED(combine)(QUAD *slots, double scale, int scheme, int stage)
{
    const int first = expm_first_output(stage);
    UNROLLED
    for (int i = 0; i < QUAD_SIZE * PARTS; i++) {
        TYPED(column) sums[MAX_OUTPUTS] = {};
        UNROLLED
        for (int output = 0; output < expm_output_count(stage); output++) {
            UNROLLED
            for (int term = TERM_G; term >= 0; term--) {
                const double coefficient = scheme_coefficients[scheme][first + output][term];
                if (coefficient != 0)
                    sums[output] += slots[expm_term_slot(stage, term)].columns[i] *
                                    (REAL)(coefficient * expm_term_scale(stage, term, scale));
            }
        }
        UNROLLED
        for (int output = 0; output < expm_output_count(stage); output++)
            slots[expm_output_slot(first + output)].columns[i] = sums[output];
    }
}

ALWAYS_INLINE void TYPED(stage)(QUAD *slots, double scale, int scheme, int stage)
{
    if (!expm_has_stage(scheme, stage))
        return;
    const struct expm_operands operands = expm_stage_operands(stage);
    if (expm_has_product(scheme, stage))
        TYPED(multiply)(&slots[operands.left], &slots[operands.right], &slots[operands.product]);
    TYPED(combine)(slots, scale, scheme, stage);
}
