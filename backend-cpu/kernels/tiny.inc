/* Products whose A fits in a few registers, one for each column. They need no plan and no packing,
 * and give the same bits as tiles. */
ALWAYS_INLINE bool TYPED(is_tiny)(const struct product *product)
{
    return product->m <= LANES / PARTS && product->k <= TINY_DEPTH;
}

/* Rows that are not contiguous are blended in by element, which is quicker here than a transpose.
 */
ALWAYS_INLINE void TYPED(load_columns)(int depth, int reals, const REAL *a, int64_t down,
                                       int64_t across, VECTOR *columns)
{
    UNROLLED
    for (int p = 0; p < depth; p++)
        columns[p] = (VECTOR){};
    if (down == PARTS) {
        UNROLLED
        for (int p = 0; p < depth; p++)
            columns[p] = vector_load_first(a + p * across, reals);
        return;
    }
    for (int lane = 0; lane < reals; lane += PARTS, a += down) {
        UNROLLED
        for (int p = 0; p < depth; p++)
            columns[p] = vector_insert(columns[p], lane, a + p * across, PARTS);
    }
}

/* depth is a constant. */
ALWAYS_INLINE void TYPED(tiny_products)(int depth, const struct product *first, int64_t count,
                                        struct batch_strides strides)
{
    struct TYPED(panel) panel;
    TYPED(start_panel)(&panel, first);
    panel.reals = (int)first->m * PARTS;
    const int64_t a_down = first->a.row_stride * PARTS;
    const int64_t cols = first->n;
    const REAL *a = first->a.data;
    const REAL *first_b = first->b.data;
    REAL *first_c = first->c;
    for (;; a += strides.a * PARTS, first_b += strides.b * PARTS, first_c += strides.c * PARTS) {
        VECTOR columns[TINY_DEPTH + 4];
        TYPED(load_columns)(depth, panel.reals, a, a_down, panel.a_across, columns);
        const REAL *b = first_b;
        REAL *c = first_c;
        int64_t left = cols;
        do {
            VECTOR sums[PARTS][TILE_VECTORS];
            TYPED(clear_tile)(1, sums);
            UNROLLED
            for (int i = 0; i < depth * PARTS; i++)
                sums[i % PARTS][0] +=
                    columns[i / PARTS] * b[(i / PARTS * panel.b_down) + (i % PARTS)];
            TYPED(finish_column)(&panel, 0, sums, c);
            b += panel.b_across;
            c += panel.c_across;
        } while (--left);
        if (--count == 0)
            return;
    }
}

/* For a depth from least to least + 3. */
ALWAYS_INLINE void TYPED(tiny_from)(int least, const struct product *first, int64_t count,
                                    struct batch_strides strides)
{
    if (first->k == least)
        TYPED(tiny_products)(least, first, count, strides);
    else if (first->k == least + 1)
        TYPED(tiny_products)(least + 1, first, count, strides);
    else if (first->k == least + 2)
        TYPED(tiny_products)(least + 2, first, count, strides);
    else
        TYPED(tiny_products)(least + 3, first, count, strides);
}

NEVER_INLINE void TYPED(tiny_batches)(const struct product *first, int64_t count,
                                      const struct batch_strides *strides)
{
    if (first->k <= 4)
        TYPED(tiny_from)(1, first, count, *strides);
    else
        TYPED(tiny_from)(5, first, count, *strides);
}

/* Where a vector holds 16 elements, tiles would have too few sums for squares just past tiny. */
ALWAYS_INLINE bool TYPED(is_tiny_but_deep)(const struct product *product)
{
    return LANES / PARTS > TINY_DEPTH && product->m <= LANES / PARTS &&
           product->k <= TINY_DEPTH + 4 && product->a.row_stride == 1;
}

NEVER_INLINE void TYPED(tiny_deep)(const struct product *product)
{
    if (LANES / PARTS > TINY_DEPTH)
        TYPED(tiny_from)(TINY_DEPTH + 1, product, 1, (struct batch_strides){});
}

/* One function for each depth, so that none saves registers that only another needs. */
static void TYPED(tiny_1)(const struct product *product)
{
    TYPED(tiny_products)(1, product, 1, (struct batch_strides){});
}

static void TYPED(tiny_2)(const struct product *product)
{
    TYPED(tiny_products)(2, product, 1, (struct batch_strides){});
}

static void TYPED(tiny_3)(const struct product *product)
{
    TYPED(tiny_products)(3, product, 1, (struct batch_strides){});
}

static void TYPED(tiny_4)(const struct product *product)
{
    TYPED(tiny_products)(4, product, 1, (struct batch_strides){});
}

static void TYPED(tiny_5)(const struct product *product)
{
    TYPED(tiny_products)(5, product, 1, (struct batch_strides){});
}

static void TYPED(tiny_6)(const struct product *product)
{
    TYPED(tiny_products)(6, product, 1, (struct batch_strides){});
}

static void TYPED(tiny_7)(const struct product *product)
{
    TYPED(tiny_products)(7, product, 1, (struct batch_strides){});
}

static void TYPED(tiny_8)(const struct product *product)
{
    TYPED(tiny_products)(8, product, 1, (struct batch_strides){});
}

static product_kernel *const TYPED(tiny_by_depth)[TINY_DEPTH] = {
    TYPED(tiny_1), TYPED(tiny_2), TYPED(tiny_3), TYPED(tiny_4),
    TYPED(tiny_5), TYPED(tiny_6), TYPED(tiny_7), TYPED(tiny_8)};
