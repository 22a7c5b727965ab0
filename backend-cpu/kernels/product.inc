/* Later columns of A add to what the first ones left in C. */
ALWAYS_INLINE void TYPED(accumulate)(struct TYPED(panel) * panel)
{
    panel->beta[0] = 1;
    panel->beta[1] = 0;
}

/* Packing costs about as much as a few columns of B. It pays if the panel would not stay in the L1
 * cache where it lies, or if its vectors straddle cache lines. */
ALWAYS_INLINE bool TYPED(needs_packing)(const struct product *product)
{
    if (product->a.row_stride != 1 && product->m > 1)
        return true;
    if (product->n * PARTS < 48)
        return false;
    uint64_t column_bytes = (uint64_t)product->a.col_stride * PARTS * sizeof(REAL);
    return column_bytes * (uint64_t)product->k > 32768 ||
           (column_bytes | (uintptr_t)product->a.data) % VECTOR_BYTES != 0;
}

static void TYPED(multiply_in_panels)(const struct product *product)
{
    alignas(LINE_BYTES) REAL packed[(size_t)STACK_DEPTH * TILE_VECTORS * LANES];
    struct TYPED(panel) panel;
    TYPED(start_panel)(&panel, product);
    bool packs = TYPED(needs_packing)(product);
    int64_t reals = product->m * PARTS;
    int64_t step = even_step(product->k, STACK_DEPTH);
    for (int64_t done = 0; done < product->k; done += step) {
        panel.depth = smaller(step, product->k - done);
        for (int64_t top = 0; top < reals; top += panel.reals) {
            struct factor a = factor_from(product->a, TYPE, top / PARTS, done);
            panel.reals = (int)panel_reals(reals - top, LANES);
            panel.a = a.data;
            if (packs) {
                panel.a = packed;
                panel.a_across = round_up(panel.reals, LANES);
                LEVELED(move_kernels)
                [TYPE]->gather(panel.reals / PARTS, panel.depth, &a, packed,
                               panel.a_across / PARTS);
            }
            TYPED(sweep)
            (&panel, product->n, (const REAL *)product->b.data + done * panel.b_down,
             (REAL *)product->c + top);
        }
        TYPED(accumulate)(&panel);
    }
}

ALWAYS_INLINE void TYPED(multiply_each)(const struct product *first, int64_t count,
                                        const struct batch_strides *strides)
{
    if (first->m <= TILE_ROWS && first->k <= STACK_DEPTH && !TYPED(needs_packing)(first)) {
        struct TYPED(panel) panel;
        TYPED(start_panel)(&panel, first);
        panel.depth = first->k;
        panel.reals = (int)first->m * PARTS;
        int vectors = TYPED(vectors_in)(panel.reals);
        if (first->n <= TILE_COLS(vectors)) {
            panel.a = first->a.data;
            panel.a_next = strides->a * PARTS;
            panel.b_next = strides->b * PARTS;
            panel.c_next = strides->c * PARTS;
            TYPED(by_height)[vectors](&panel, (int)first->n, count, first->b.data, first->c);
            return;
        }
        for (int64_t i = 0; i < count; i++) {
            panel.a = skip_elements(first->a.data, TYPE, i * strides->a);
            TYPED(sweep)
            (&panel, first->n, skip_elements(first->b.data, TYPE, i * strides->b),
             skip_elements(first->c, TYPE, i * strides->c));
        }
        return;
    }
    TYPED(multiply_in_panels)(first);
    for (int64_t i = 1; i < count; i++) {
        struct product product = *first;
        product.a.data = skip_elements(first->a.data, TYPE, i * strides->a);
        product.b.data = skip_elements(first->b.data, TYPE, i * strides->b);
        product.c = skip_elements(first->c, TYPE, i * strides->c);
        TYPED(multiply_in_panels)(&product);
    }
}

NEVER_INLINE void TYPED(multiply_in_tiles)(const struct product *first, int64_t count,
                                           const struct batch_strides *strides)
{
    TYPED(multiply_each)(first, count, strides);
}

static void TYPED(multiply_batch)(const struct product *first, int64_t count,
                                  const struct batch_strides *strides)
{
    /* A series of tiles has less to do for each column, once it is set up. */
    if (TYPED(is_tiny)(first) && (first->k <= TINY_DEPTH / 2 || first->a.row_stride != 1))
        TYPED(tiny_batches)(first, count, strides);
    else
        TYPED(multiply_in_tiles)(first, count, strides);
}

static void TYPED(multiply)(const struct product *product)
{
    static const struct batch_strides none;
    if (TYPED(is_tiny)(product))
        TYPED(tiny_by_depth)[product->k - 1](product);
    else if (TYPED(is_tiny_but_deep)(product))
        TYPED(tiny_deep)(product);
    else
        TYPED(multiply_in_tiles)(product, 1, &none);
}

/* Packs rows of A into panels of TILE_ROWS. Contiguous columns are read a few at a time from top to
 * bottom, which the processor's prefetcher can follow. */
static void TYPED(pack_block)(int64_t rows, int64_t depth, struct factor a, REAL *block)
{
    int64_t step = a.row_stride == 1 ? 4 : depth;
    for (int64_t done = 0; done < depth; done += step) {
        for (int64_t top = 0; top < rows; top += TILE_ROWS) {
            struct factor part = factor_from(a, TYPE, top, done);
            LEVELED(move_kernels)
            [TYPE]->gather(smaller(TILE_ROWS, rows - top), smaller(step, depth - done), &part,
                           block + (top * depth + done * TILE_ROWS) * PARTS, TILE_ROWS);
        }
    }
}

/* The columns of B that a tile needs stay in the L1 cache while the block streams from L2. */
static void TYPED(multiply_block)(struct TYPED(panel) * panel, const REAL *block, int64_t rows,
                                  int64_t cols, const REAL *b, REAL *c)
{
    for (int64_t left = 0; left < cols; left += TILE_COLS(TILE_VECTORS)) {
        int64_t width = smaller(TILE_COLS(TILE_VECTORS), cols - left);
        const REAL *b_columns = b + left * panel->b_across;
        for (int64_t top = 0; top < rows; top += TILE_ROWS) {
            REAL *c_tile = c + left * panel->c_across + top * PARTS;
            panel->a = block + top * PARTS * panel->depth;
            panel->reals = (int)smaller(TILE_ROWS, rows - top) * PARTS;
            if (width == TILE_COLS(TILE_VECTORS) && rows - top >= TILE_ROWS)
                TYPED(prefetching_tile)(panel, b_columns, c_tile);
            else
                TYPED(sweep)(panel, width, b_columns, c_tile);
        }
    }
}

static void TYPED(multiply_block_by_strips)(struct TYPED(panel) * panel, const REAL *block,
                                            int64_t rows, int64_t cols, struct factor b, REAL *c,
                                            REAL *strip)
{
    const int64_t strip_cols = STRIP_BYTES / (PARTS * sizeof(REAL));
    panel->b_down = strip_cols * PARTS;
    panel->b_across = PARTS;
    for (int64_t left = 0; left < cols; left += strip_cols) {
        int64_t width = smaller(strip_cols, cols - left);
        struct factor part = factor_transposed(factor_from(b, TYPE, 0, left));
        LEVELED(move_kernels)[TYPE]->gather(width, panel->depth, &part, strip, strip_cols);
        TYPED(multiply_block)(panel, block, rows, width, strip, c + left * panel->c_across);
    }
}

static void TYPED(multiply_packed)(const struct product *product, void *scratch,
                                   int64_t block_bytes)
{
    struct TYPED(panel) panel;
    TYPED(start_panel)(&panel, product);
    panel.a_across = (int64_t)TILE_ROWS * PARTS;
    int64_t step = even_step(product->k, PACKED_DEPTH);
    int64_t most_panels = larger(1, smaller(block_bytes, MOST_BLOCK_BYTES) / (step * PANEL_BYTES));
    int64_t block_rows = even_step(divide_up(product->m, TILE_ROWS), most_panels) * TILE_ROWS;
    REAL *strip = (REAL *)scratch + block_rows * PARTS * step;
    for (int64_t done = 0; done < product->k; done += step) {
        panel.depth = smaller(step, product->k - done);
        struct factor b = factor_from(product->b, TYPE, done, 0);
        for (int64_t top = 0; top < product->m; top += block_rows) {
            int64_t rows = smaller(block_rows, product->m - top);
            REAL *c = skip_elements(product->c, TYPE, top);
            TYPED(pack_block)(rows, panel.depth, factor_from(product->a, TYPE, top, done), scratch);
            if (b.row_stride == 1)
                TYPED(multiply_block)(&panel, scratch, rows, product->n, b.data, c);
            else
                TYPED(multiply_block_by_strips)(&panel, scratch, rows, product->n, b, c, strip);
        }
        TYPED(accumulate)(&panel);
    }
}

static const struct product_kernels TYPED(kernels) = {
    .multiply = TYPED(multiply),
    .multiply_batch = TYPED(multiply_batch),
    .multiply_dots = TYPED(multiply_dots),
    .multiply_packed = TYPED(multiply_packed),
    .tile_rows = TILE_ROWS,
    .tile_cols = TILE_COLS(TILE_VECTORS),
    .packed_depth = PACKED_DEPTH,
};
