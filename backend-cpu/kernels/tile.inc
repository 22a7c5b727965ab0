/* Rows of C = alpha A B + beta C that fit in TILE_VECTORS vectors. Strides count reals. */
struct TYPED(panel) {
    const REAL *a;
    int64_t a_across, b_down, b_across, c_across;
    int64_t depth;
    int reals; /* In a column. */
    REAL alpha[2], beta[2];
    REAL a_sign, b_sign;            /* Of the imaginary parts. */
    int64_t a_next, b_next, c_next; /* From one tile of a series to the next. */
};

/* Leaves the panel's place and size to the caller. */
ALWAYS_INLINE void TYPED(start_panel)(struct TYPED(panel) * panel, const struct product *product)
{
    panel->a_across = product->a.col_stride * PARTS;
    panel->b_down = product->b.row_stride * PARTS;
    panel->b_across = product->b.col_stride * PARTS;
    panel->c_across = product->ldc * PARTS;
    panel->alpha[0] = (REAL)product->alpha.re;
    panel->beta[0] = (REAL)product->beta.re;
#if IS_COMPLEX
    panel->alpha[1] = (REAL)product->alpha.im;
    panel->beta[1] = (REAL)product->beta.im;
    panel->a_sign = product->a.conjugate ? -1 : 1;
    panel->b_sign = product->b.conjugate ? -1 : 1;
#endif
}

/* Where a vector starts in its column. The last one overlaps its neighbour instead of passing the
 * end, so only a column shorter than one vector needs masks. */
ALWAYS_INLINE int64_t TYPED(vector_start)(int vector, int vectors, int reals)
{
    return vector == 0 || vector < vectors - 1 ? vector * LANES : reals - LANES;
}

ALWAYS_INLINE VECTOR TYPED(load_vector)(const REAL *column, int vector, int vectors, int reals)
{
    return vectors ? vector_load(column + TYPED(vector_start)(vector, vectors, reals))
                   : vector_load_first(column, reals);
}

/* What the imaginary part of a factor adds to a product with x. */
ALWAYS_INLINE VECTOR TYPED(add_imaginary)(VECTOR sum, VECTOR x, const REAL factor[2])
{
    if (IS_COMPLEX && factor[1] != 0)
        return vector_fma(vector_swap_pairs(x), vector_pairs(-factor[1], factor[1]), sum);
    return sum;
}

ALWAYS_INLINE void TYPED(finish_column)(const struct TYPED(panel) * panel, int vectors,
                                        VECTOR sums[][TILE_VECTORS], REAL *c)
{
    int height = vectors ? vectors : 1;
    VECTOR column[TILE_VECTORS];
    UNROLLED
    for (int v = 0; v < height; v++) {
        VECTOR x = sums[0][v];
#if IS_COMPLEX
        x = vector_fma(vector_swap_pairs(sums[1][v]),
                       vector_pairs(-panel->a_sign * panel->b_sign, panel->b_sign),
                       x * vector_pairs(1, panel->a_sign));
#endif
        column[v] = TYPED(add_imaginary)(x * panel->alpha[0], x, panel->alpha);
    }
    if (panel->beta[0] != 0 || (IS_COMPLEX && panel->beta[1] != 0)) {
        UNROLLED
        for (int v = 0; v < height; v++) {
            VECTOR old = TYPED(load_vector)(c, v, vectors, panel->reals);
            column[v] = vector_fma(old, vector_splat(panel->beta[0]), column[v]);
            column[v] = TYPED(add_imaginary)(column[v], old, panel->beta);
        }
    }
    if (!vectors)
        vector_store_first(c, column[0], panel->reals);
    UNROLLED
    for (int v = 0; v < vectors; v++)
        vector_store(c + TYPED(vector_start)(v, vectors, panel->reals), column[v]);
}

/* Adds a column of A times a row of B. */
ALWAYS_INLINE void TYPED(add_outer_product)(int vectors, int cols, int reals, const REAL *a,
                                            const REAL *b, int64_t b_across,
                                            VECTOR sums[][TILE_VECTORS])
{
    int height = vectors ? vectors : 1;
    VECTOR column[TILE_VECTORS];
    UNROLLED
    for (int v = 0; v < height; v++)
        column[v] = TYPED(load_vector)(a, v, vectors, reals);
    UNROLLED
    for (int s = 0; s < cols * PARTS; s++) {
        VECTOR element = vector_splat(b[(s / PARTS * b_across) + (s % PARTS)]);
        UNROLLED
        for (int v = 0; v < height; v++)
            sums[s][v] += column[v] * element;
    }
}

ALWAYS_INLINE void TYPED(clear_tile)(int cols, VECTOR sums[][TILE_VECTORS])
{
    UNROLLED
    for (int s = 0; s < cols * PARTS * TILE_VECTORS; s++)
        sums[s / TILE_VECTORS][s % TILE_VECTORS] = (VECTOR){};
}

ALWAYS_INLINE void TYPED(finish_tile)(const struct TYPED(panel) * shared, int vectors, int cols,
                                      VECTOR sums[][TILE_VECTORS], REAL *c)
{
    const struct TYPED(panel) panel = *shared; /* Stores to C cannot change a copy. */
    UNROLLED
    for (int64_t j = 0; j < cols; j++)
        TYPED(finish_column)(&panel, vectors, sums + j * PARTS, c + j * panel.c_across);
}

/* A series of count tiles. vectors and cols are constants; vectors = 0 stands for part of one. */
ALWAYS_INLINE void TYPED(tiles)(const struct TYPED(panel) * panel, int vectors, int cols,
                                int64_t count, const REAL *first_b, REAL *c)
{
    if (vectors > TILE_VECTORS || cols > TILE_COLS(vectors))
        return;
    for (const REAL *first_a = panel->a;; first_a += panel->a_next) {
        VECTOR sums[TILE_SUMS(1)][TILE_VECTORS];
        TYPED(clear_tile)(cols, sums);
        const REAL *a = first_a;
        const REAL *b = first_b;
        int64_t left = panel->depth;
        do {
            TYPED(add_outer_product)(vectors, cols, panel->reals, a, b, panel->b_across, sums);
            a += panel->a_across;
            b += panel->b_down;
        } while (--left);
        TYPED(finish_tile)(panel, vectors, cols, sums, c);
        if (--count == 0)
            return;
        first_b += panel->b_next;
        c += panel->c_next;
    }
}

/* The largest tile, on a packed panel, for operands that come from beyond the L1 cache. It fetches
 * C, the panel and the next columns of B ahead of their use. */
static void TYPED(prefetching_tile)(const struct TYPED(panel) * panel, const REAL *b, REAL *c)
{
    enum {
        COLS = TILE_COLS(TILE_VECTORS),
        REALS = TILE_VECTORS * LANES,
        LINE = LINE_BYTES / sizeof(REAL),
        RUN = LINE / PARTS, /* Rows of B in a cache line. */
        AHEAD = 6 * REALS
    };
    VECTOR sums[TILE_SUMS(1)][TILE_VECTORS];
    TYPED(clear_tile)(COLS, sums);
    const REAL *a = panel->a;
    int64_t b_across = panel->b_across;
    for (int64_t done = 0, run = 0; done < panel->depth; done += RUN, run++) {
        UNROLLED
        for (int j = 0; j < COLS; j++)
            __builtin_prefetch(b + (COLS + j) * b_across, 0, 2);
        if (run < COLS) {
            UNROLLED
            for (int i = 0; i < REALS + LINE; i += LINE)
                __builtin_prefetch(c + run * panel->c_across + (i < REALS ? i : REALS - 1), 1, 2);
        }
        const REAL *end = a + smaller(RUN, panel->depth - done) * REALS;
        do {
            UNROLLED
            for (int i = 0; i < REALS; i += LINE)
                __builtin_prefetch(a + AHEAD + i);
            TYPED(add_outer_product)(TILE_VECTORS, COLS, REALS, a, b, b_across, sums);
            a += REALS;
            b += panel->b_down;
        } while (a != end);
    }
    TYPED(finish_tile)(panel, TILE_VECTORS, COLS, sums, c);
}

ALWAYS_INLINE void TYPED(tiles_of_width)(const struct TYPED(panel) * panel, int vectors, int cols,
                                         int64_t count, const REAL *b, REAL *c)
{
    if (cols == 8)
        TYPED(tiles)(panel, vectors, 8, count, b, c);
    else if (cols == 6)
        TYPED(tiles)(panel, vectors, 6, count, b, c);
    else if (cols == 4)
        TYPED(tiles)(panel, vectors, 4, count, b, c);
    else if (cols == 3)
        TYPED(tiles)(panel, vectors, 3, count, b, c);
    else if (cols == 2)
        TYPED(tiles)(panel, vectors, 2, count, b, c);
    else if (cols == 5)
        TYPED(tiles)(panel, vectors, 5, count, b, c);
    else if (cols == 7)
        TYPED(tiles)(panel, vectors, 7, count, b, c);
    else
        TYPED(tiles)(panel, vectors, 1, count, b, c);
}

/* One function for each height, so that each has the registers to itself. */
typedef void TYPED(tile_function)(const struct TYPED(panel) *, int, int64_t, const REAL *, REAL *);

static void TYPED(tiles_0)(const struct TYPED(panel) * panel, int cols, int64_t count,
                           const REAL *b, REAL *c)
{
    TYPED(tiles_of_width)(panel, 0, cols, count, b, c);
}

static void TYPED(tiles_1)(const struct TYPED(panel) * panel, int cols, int64_t count,
                           const REAL *b, REAL *c)
{
    TYPED(tiles_of_width)(panel, 1, cols, count, b, c);
}

static void TYPED(tiles_2)(const struct TYPED(panel) * panel, int cols, int64_t count,
                           const REAL *b, REAL *c)
{
    TYPED(tiles_of_width)(panel, 2, cols, count, b, c);
}

static void TYPED(tiles_3)(const struct TYPED(panel) * panel, int cols, int64_t count,
                           const REAL *b, REAL *c)
{
    TYPED(tiles_of_width)(panel, 3, cols, count, b, c);
}

static void TYPED(tiles_4)(const struct TYPED(panel) * panel, int cols, int64_t count,
                           const REAL *b, REAL *c)
{
    TYPED(tiles_of_width)(panel, 4, cols, count, b, c);
}

ALWAYS_INLINE int TYPED(vectors_in)(int reals)
{
    return reals < LANES ? 0 : (reals + LANES - 1) / LANES;
}

static TYPED(tile_function) *const TYPED(by_height)[] = {
    TYPED(tiles_0), TYPED(tiles_1), TYPED(tiles_2), TYPED(tiles_3), TYPED(tiles_4)};

/* Runs a panel across columns of B and C. The last two tiles share theirs, since a narrow tile has
 * too few sums to hide the latency of its additions. */
ALWAYS_INLINE void TYPED(sweep)(struct TYPED(panel) * panel, int64_t cols, const REAL *b, REAL *c)
{
    int vectors = TYPED(vectors_in)(panel->reals);
    TYPED(tile_function) *tiles = TYPED(by_height)[vectors];
    int64_t most = TILE_COLS(vectors);
    if (cols > most) {
        int64_t full =
            vectors == TILE_VECTORS ? cols / TILE_COLS(TILE_VECTORS) : cols / TILE_COLS(1);
        if (cols > full * most)
            full--;
        panel->a_next = 0;
        panel->b_next = most * panel->b_across;
        panel->c_next = most * panel->c_across;
        if (full > 0)
            tiles(panel, (int)most, full, b, c);
        cols -= full * most;
        if (cols == 0)
            return;
        int64_t done = full * most;
        tiles(panel, (int)(cols / 2), 1, b + (done * panel->b_across),
              c + (done * panel->c_across));
        b += (done + (cols / 2)) * panel->b_across;
        c += (done + (cols / 2)) * panel->c_across;
        cols -= cols / 2;
    }
    tiles(panel, (int)cols, 1, b, c);
}
