/* Products of contiguous rows of A with one contiguous column. The vectors run along the rows, so
 * nothing is packed. */

/* For each row and chain: the products of like parts, and then those of unlike parts. */
typedef VECTOR TYPED(dot_sums)[DOT_ROWS][DOT_CHAINS][PARTS];

ALWAYS_INLINE void TYPED(add_to_dots)(int rows, const REAL *a, int64_t a_down, const REAL *b,
                                      int reals, int chain, TYPED(dot_sums) sums)
{
    const VECTOR y = reals == LANES ? vector_load(b) : vector_load_first(b, reals);
    UNROLLED
    for (int i = 0; i < rows; i++, a += a_down) {
        const VECTOR x = reals == LANES ? vector_load(a) : vector_load_first(a, reals);
        UNROLLED
        for (int part = 0; part < PARTS; part++)
            sums[i][chain][part] =
                vector_fma(x, part ? vector_swap_pairs(y) : y, sums[i][chain][part]);
    }
}

/* Gives the sums the form that a tile's have. */
ALWAYS_INLINE void TYPED(finish_dot)(const struct TYPED(panel) * panel,
                                     VECTOR chains[DOT_CHAINS][PARTS], REAL *c)
{
    const VECTOR like = chains[0][0] + chains[1][0];
    VECTOR sums[PARTS][TILE_VECTORS];
#if IS_COMPLEX
    const VECTOR unlike = chains[0][1] + chains[1][1];
    const MASK is_even = vector_pairs(1, 0) != 0;
    sums[0][0] = vector_pair_sums(vector_select(is_even, like, unlike));
    sums[1][0] = vector_pair_sums(vector_select(is_even, unlike, like));
#else
    sums[0][0] = vector_splat(vector_sum(like));
#endif
    TYPED(finish_column)(panel, 0, sums, c);
}

ALWAYS_INLINE void TYPED(dots)(const struct TYPED(panel) * panel, int rows, const REAL *a,
                               int64_t a_down, const REAL *b, REAL *c)
{
    const int64_t reals = panel->depth * PARTS;
    TYPED(dot_sums) sums = {};
    int64_t done = 0;
    while (done + (int64_t)DOT_CHAINS * LANES <= reals) {
        UNROLLED
        for (int chain = 0; chain < DOT_CHAINS; chain++, done += LANES)
            TYPED(add_to_dots)(rows, a + done, a_down, b + done, LANES, chain, sums);
    }
    for (; done < reals; done += LANES) {
        const int rest = (int)smaller(LANES, reals - done);
        TYPED(add_to_dots)(rows, a + done, a_down, b + done, rest, 0, sums);
    }
    UNROLLED
    for (int i = 0; i < rows; i++)
        TYPED(finish_dot)(panel, sums[i], c + (ptrdiff_t)i * PARTS);
}

static void TYPED(multiply_dots)(const struct product *first, int64_t count,
                                 const struct batch_strides *strides)
{
    const int rows = DOT_ROWS / PARTS;
    const int64_t a_down = first->a.row_stride * PARTS;
    struct TYPED(panel) panel;
    TYPED(start_panel)(&panel, first);
    panel.depth = first->k;
    panel.reals = PARTS;
    for (int64_t matrix = 0; matrix < count; matrix++) {
        const REAL *a = skip_elements(first->a.data, TYPE, matrix * strides->a);
        const REAL *b = skip_elements(first->b.data, TYPE, matrix * strides->b);
        REAL *c = skip_elements(first->c, TYPE, matrix * strides->c);
        int64_t row = 0;
        for (; row + rows <= first->m; row += rows)
            TYPED(dots)(&panel, rows, a + row * a_down, a_down, b, c + row * PARTS);
        for (; row < first->m; row++)
            TYPED(dots)(&panel, 1, a + row * a_down, a_down, b, c + row * PARTS);
    }
}
