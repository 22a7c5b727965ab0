#define SIDE (LANES / PARTS) /* Elements in a vector. */

/* Strides count reals in all but the last two functions. */
ALWAYS_INLINE void TYPED(copy_elements)(int64_t rows, int64_t cols, const REAL *from,
                                        int64_t from_down, int64_t from_across, REAL *to,
                                        int64_t to_down, int64_t to_across)
{
    for (int64_t j = 0; j < cols; j++)
        for (int64_t i = 0; i < rows; i++)
            memcpy(to + i * to_down + j * to_across, from + i * from_down + j * from_across,
                   PARTS * sizeof(REAL));
}

/* Every second element, such as the real parts of a complex array. */
static void TYPED(copy_alternate)(int64_t rows, int64_t cols, const REAL *restrict from,
                                  int64_t from_ld, REAL *restrict to, int64_t to_ld)
{
    TYPED(copy_elements)(rows, cols, from, 2 * (int64_t)PARTS, from_ld, to, PARTS, to_ld);
}

static void TYPED(copy_columns)(int64_t reals, int64_t cols, const REAL *from, int64_t from_ld,
                                REAL *to, int64_t to_ld)
{
    for (int64_t j = 0; j < cols; j++, from += from_ld, to += to_ld) {
        int64_t i = 0;
        for (; i + LANES <= reals; i += LANES) {
            __builtin_prefetch(from + (COLUMNS_AHEAD * from_ld) + i, 0, 2);
            vector_store(to + i, vector_load(from + i));
        }
        int rest = (int)(reals - i);
        if (rest)
            vector_store_first(to + i, vector_load_first(from + i, rest), rest);
    }
}

/* Turns up to SIDE rows into columns. */
ALWAYS_INLINE void TYPED(transpose_square)(int rows, int cols, const REAL *from, int64_t from_ld,
                                           REAL *to, int64_t to_ld)
{
    VECTOR lines[SIDE];
    UNROLLED
    for (int i = 0; i < SIDE; i++) {
        const REAL *row = from + (i < rows ? i : 0) * from_ld;
        lines[i] = cols == SIDE ? vector_load(row) : vector_load_first(row, cols * PARTS);
    }
    vector_transpose(lines, PARTS);
    UNROLLED
    for (int j = 0; j < SIDE; j++) {
        if (j < cols && rows == SIDE)
            vector_store(to + j * to_ld, lines[j]);
        else if (j < cols)
            vector_store_first(to + j * to_ld, lines[j], rows * PARTS);
    }
}

/* Turns SIDE rows, and fetches as many of the next as ahead says. Inlined, this or the next would
 * spend more on the outer loop's addresses than on the elements. */
NEVER_INLINE void TYPED(transpose_strip)(int64_t squares, int64_t ahead, const REAL *from,
                                         int64_t from_ld, REAL *to, int64_t to_ld)
{
    for (; squares > 0; squares--, from += LANES, to += SIDE * to_ld) {
        for (int64_t next = 0; next < ahead; next++)
            __builtin_prefetch(from + (SIDE + next) * from_ld, 0, 2);
        TYPED(transpose_square)(SIDE, SIDE, from, from_ld, to, to_ld);
    }
}

NEVER_INLINE void TYPED(transpose_part)(int rows, int cols, const REAL *from, int64_t from_ld,
                                        REAL *to, int64_t to_ld)
{
    if (4 * rows * cols > SIDE * SIDE && SIMD_LEVEL != SIMD_BASELINE)
        TYPED(transpose_square)(rows, cols, from, from_ld, to, to_ld);
    else
        TYPED(copy_elements)(rows, cols, from, from_ld, PARTS, to, PARTS, to_ld);
}

static void TYPED(transpose)(int64_t rows, int64_t cols, const REAL *from, int64_t from_ld,
                             REAL *to, int64_t to_ld)
{
    bool is_dense = llabs(from_ld) <= NEAR_ROW_BYTES / (int64_t)sizeof(REAL);
    for (int64_t i = 0; i < rows; i += SIDE) {
        int height = (int)smaller(SIDE, rows - i);
        int64_t ahead = is_dense ? 0 : smaller(SIDE, rows - i - SIDE);
        const REAL *source = from + i * from_ld;
        REAL *target = to + i * PARTS;
        const int64_t squares = height == SIDE ? cols / SIDE : 0;
        if (squares)
            TYPED(transpose_strip)(squares, ahead, source, from_ld, target, to_ld);
        for (int64_t j = squares * SIDE; j < cols; j += SIDE) {
            const int width = (int)smaller(SIDE, cols - j);
            TYPED(transpose_part)(height, width, source + j * PARTS, from_ld, target + j * to_ld,
                                  to_ld);
        }
    }
}

static void TYPED(gather)(int64_t rows, int64_t cols, const struct factor *from, void *to,
                          int64_t ld)
{
    int64_t down = from->row_stride * PARTS;
    int64_t across = from->col_stride * PARTS;
    if (down == PARTS)
        TYPED(copy_columns)(rows * PARTS, cols, from->data, across, to, ld * PARTS);
    else if (across == PARTS)
        TYPED(transpose)(rows, cols, from->data, down, to, ld * PARTS);
    else if (from->row_stride == 2 && rows > 2 * (int64_t)SIDE)
        TYPED(copy_alternate)(rows, cols, from->data, across, to, ld * PARTS);
    else
        TYPED(copy_elements)(rows, cols, from->data, down, across, to, PARTS, ld * PARTS);
}

static void TYPED(scatter)(int64_t rows, int64_t cols, const void *from, int64_t ld, void *to,
                           int64_t row_stride, int64_t col_stride)
{
    int64_t down = row_stride * PARTS;
    TYPED(copy_elements)(rows, cols, from, PARTS, ld * PARTS, to, down, col_stride * PARTS);
}

static const struct move_kernels TYPED(kernels) = {TYPED(gather), TYPED(scatter)};

#undef SIDE
