#include "backend-cuda/large/route.h"

#include "backend-cuda/product.h"

enum {
    /* Below this, a call of cuBLAS for each matrix would cost more than the product. */
    LIBRARY_FROM = 512,
    /* From here cuBLAS and a separate pass beat real tiles in double. */
    LIBRARY_WINS_FROM = 3584,
    FAST_REAL_FROM = 1024,
    FAST_COMPLEX_FROM = 768,
    /* Below this, three products would gain too little for the bit of accuracy that they cost. */
    THREE_PRODUCTS_FROM = 512,
    PANELS_FROM = 1024,
    PANELS = 8,
    PANEL_MULTIPLE = 128,
    CACHE_LINE_BYTES = 128,
    ARRAY_ALIGNMENT = 256,
    STACK_BYTES = 1 << 30
};

static size_t round_up(size_t count, size_t multiple)
{
    return (count + multiple - 1) / multiple * multiple;
}

struct large_stack large_shape_stack(const struct cuda_state *state, matexa_type type, int64_t n,
                                     int load)
{
    const size_t pack = LARGE_PACK_BYTES / type_bytes(type);
    const size_t line = CACHE_LINE_BYTES / type_bytes(type);
    struct large_stack stack = {
        .type = type,
        .n = (int)n,
        .load = load,
        .rows = (int)round_up((size_t)n, pack),
        /* Columns start on cache lines where that wastes little. */
        .ld = (int)round_up((size_t)n, (size_t)n >= 16 * line ? line : 2 * pack),
        .three_products = !state->call->options.ordinary_products &&
                          (type_is_single(type) || n >= THREE_PRODUCTS_FROM),
    };
    stack.slot_elements = stack.ld * n;
    return stack;
}

static struct large_arrays take(char *block, size_t *used, size_t bytes, int capacity)
{
    const struct large_arrays arrays = {block ? block + *used : nullptr,
                                        round_up(bytes, ARRAY_ALIGNMENT)};
    *used += arrays.stride * (size_t)capacity;
    return arrays;
}

size_t large_place_arrays(struct large_stack *stack, int capacity, char *block)
{
    const size_t element = type_bytes(stack->type);
    const size_t n = (size_t)stack->n;
    const size_t ld = (size_t)stack->ld;
    const size_t jobs = (size_t)capacity;
    const int patches = large_patches(stack->n);
    const size_t pairs = (size_t)large_patch_pairs(patches);
    const size_t strips = (size_t)large_strips(stack->n);
    const size_t records = pairs > strips ? pairs : strips;

    size_t used = 0;
    stack->slots =
        take(block, &used, (size_t)companion_slot_count(stack->load) * ld * n * element, capacity);
    stack->line_sums = take(block, &used, 2 * n * (size_t)patches * sizeof(double), capacity);
    stack->records = take(block, &used, records * LARGE_RECORD_BYTES, capacity);
    stack->diagonal = take(block, &used, n * element, capacity);
    stack->units = take(block, &used, 2 * ld * sizeof(float), capacity);
    stack->vectors = take(block, &used, 2 * ld * EXPM_PROBE_COLUMNS * element, capacity);
    stack->jobs = (void *)take(block, &used, jobs * sizeof *stack->jobs, 1).first;
    stack->notes = (void *)take(block, &used, jobs * sizeof *stack->notes, 1).first;
    const size_t riders = jobs * (size_t)stack->load;
    stack->rider_sizes = (void *)take(block, &used, riders * sizeof *stack->rider_sizes, 1).first;
    stack->rider_notes = (void *)take(block, &used, riders * sizeof *stack->rider_notes, 1).first;
    return used;
}

int large_capacity(const struct large_stack *stack, int jobs)
{
    struct large_stack one = *stack;
    const int most = (int)(STACK_BYTES / large_place_arrays(&one, 1, nullptr));
    if (most <= 1)
        return 1;
    const int stacks = (jobs + most - 1) / most;
    return (jobs + stacks - 1) / stacks;
}

/* The extra rows of the left operand carry their zeros into the result. */
static struct cuda_product whole_product(const struct large_stack *stack)
{
    const struct cuda_operand operand = {nullptr, stack->ld, 0, CUDA_PLAIN};
    const struct cuda_product product = {.type = stack->type,
                                         .m = stack->rows,
                                         .n = stack->n,
                                         .k = stack->n,
                                         .batch = 1,
                                         .alpha = {1, 0},
                                         .a = operand,
                                         .b = operand,
                                         .c = operand};
    return product;
}

static struct large_route uniform_route(const char *name, enum large_source source)
{
    return (struct large_route){name, source, source, source, 0};
}

struct large_route large_choose_route(const struct cuda_state *state, matexa_type type, int64_t n,
                                      bool with_scratch)
{
    const bool single = type_is_single(type);
    if (single && with_scratch &&
        n >= (type_is_complex(type) ? FAST_COMPLEX_FROM : FAST_REAL_FROM)) {
        const struct large_stack stack = large_shape_stack(state, type, n, 0);
        const struct cuda_product product = whole_product(&stack);
        const size_t bytes = cuda_fast_product_bytes(state, &product);
        if (bytes)
            return (struct large_route){"large, split products", LARGE_SLOT, LARGE_SLOT,
                                        LARGE_TENSOR_TILES, bytes};
    }

    const struct cuda_device *device = &state->device;
    const bool ordinary = state->call->options.ordinary_products;
    if (n >= LIBRARY_FROM && (ordinary || device->arch != 90))
        return uniform_route("large, cuBLAS products", LARGE_SLOT);
    if (single && (ordinary || !device->fast_double || device->arch < 80))
        return uniform_route("large, tiles in single", LARGE_PLAIN_TILES);
    if (type == MATEXA_D && n >= LIBRARY_WINS_FROM)
        return (struct large_route){"large, cuBLAS products or tiles", LARGE_SLOT,
                                    LARGE_TENSOR_TILES, LARGE_TENSOR_TILES, 0};
    return uniform_route("large, tiles in double", LARGE_TENSOR_TILES);
}

enum large_source large_source_for(const struct large_route *route, unsigned structure, int product)
{
    if (structure & EXPM_DIAGONAL)
        return route->triangular_source;
    return large_symmetry(structure, product) ? route->symmetric_source : route->source;
}

/* A product with structure is formed in panels of columns, each without its known part. */
matexa_status large_library_product(struct cuda_state *state, const struct large_stack *stack,
                                    int job, int product, unsigned structure, void *scratch)
{
    const struct expm_operands slots = large_operands(product);
    const int n = stack->n;
    const bool upper = structure & EXPM_UPPER;
    const bool lower = structure & EXPM_LOWER;
    const bool halved = large_symmetry(structure, product);
    const bool in_panels = (upper || lower || halved) && n >= PANELS_FROM && !scratch;
    const int width = in_panels ? (int)round_up((size_t)n / PANELS, PANEL_MULTIPLE) : n;

    matexa_status status = MATEXA_OK;
    for (int col = 0; col < n && !status; col += width) {
        const int end = col + width < n ? col + width : n;
        const int row = lower || halved ? col : 0;
        const int term = lower ? col : 0;
        struct cuda_product panel = whole_product(stack);
        panel.m = (upper && end < n ? end : stack->rows) - row;
        panel.shape = upper    ? CUDA_UPPER_TRIANGLES
                      : lower  ? CUDA_LOWER_TRIANGLES
                      : halved ? CUDA_LOWER_HALF
                               : CUDA_FULL;
        panel.n = end - col;
        panel.k = (upper ? end : n) - term;
        panel.a.data = large_entry(stack, job, slots.left, row, term);
        panel.b.data = large_entry(stack, job, slots.right, term, col);
        panel.c.data = large_entry(stack, job, slots.product, row, col);
        status = scratch ? cuda_fast_product(state, &panel, scratch) : cuda_product(state, &panel);
    }
    return status;
}

matexa_status large_add_product(struct cuda_state *state, const struct large_stack *stack, int job,
                                struct expm_operands slots, bool first, void *scratch)
{
    struct cuda_product term = whole_product(stack);
    term.beta.re = !first;
    term.a.data = large_entry(stack, job, slots.left, 0, 0);
    term.b.data = large_entry(stack, job, slots.right, 0, 0);
    term.c.data = large_entry(stack, job, slots.product, 0, 0);
    return scratch ? cuda_fast_product(state, &term, scratch) : cuda_product(state, &term);
}

matexa_status large_split_product(struct cuda_state *state, const struct large_stack *stack,
                                  int job, int product)
{
    const struct expm_operands slots = large_operands(product);
    const int heads = product == LARGE_SQUARE ? SLOT_P : SLOT_X;
    const int tails = product == LARGE_SQUARE ? SLOT_V : SLOT_X2;
    const struct expm_operands terms[] = {{tails, slots.left, slots.product},
                                          {heads, tails, slots.product},
                                          {heads, heads, slots.product}};
    matexa_status status = cuda_check(
        state, large_split(state, stack, job, slots.left, heads, tails), "splitting a matrix");
    for (int i = 0; i < 3 && !status; i++)
        status = large_add_product(state, stack, job, terms[i], i == 0, nullptr);
    return status;
}
