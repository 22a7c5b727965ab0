/* Moves matrices into and out of the lanes, and multiplies them there. */

ALWAYS_INLINE matexa_scalar TYPED(lane_read)(const VECTOR *matrix, int entry, int lane)
{
    const REAL *parts = (const REAL *)(matrix + (ptrdiff_t)entry * PARTS);
    return scalar_of(parts[lane], IS_COMPLEX ? parts[LANES + lane] : 0);
}

ALWAYS_INLINE void TYPED(lane_write)(VECTOR *matrix, int entry, int lane, matexa_scalar x)
{
    REAL *parts = (REAL *)(matrix + (ptrdiff_t)entry * PARTS);
    parts[lane] = (REAL)x.re;
    if (IS_COMPLEX)
        parts[LANES + lane] = (REAL)x.im;
}

ALWAYS_INLINE MASK TYPED(mask_of)(unsigned lanes)
{
    MASK bits;
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        bits[lane] = 1 << lane;
    return (bits & (int)lanes) != 0;
}

ALWAYS_INLINE const int64_t *TYPED(sources)(const struct lane_group *group)
{
    return group->multiples ? group->multiples->sources : group->indices;
}

static void TYPED(gather_repeated)(const struct lane_group *group, int reals, VECTOR *x)
{
    const REAL *matrix = matrix_of(&group->args->a, group->multiples->sources[0]);
    for (int i = 0; i < reals; i++)
        x[i] = vector_splat(matrix[i]);
}

/* Spare lanes repeat the first matrix. Up to LANES - 1 vectors after x are overwritten. */
static void TYPED(gather_contiguous)(const struct lane_group *group, int reals, VECTOR *x)
{
    const int64_t *sources = TYPED(sources)(group);
    const REAL *matrices[LANES];
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        matrices[lane] =
            (const REAL *)group->args->a.data +
            sources[lane < group->count ? lane : 0] * group->args->a.batch_stride * PARTS;
    for (int done = 0; done < reals; done += LANES) {
        VECTOR block[LANES];
        UNROLLED
        for (int lane = 0; lane < LANES; lane++)
            block[lane] = done + LANES <= reals
                              ? vector_load(matrices[lane] + done)
                              : vector_load_first(matrices[lane] + done, reals - done);
        vector_transpose(block, 1);
        UNROLLED
        for (int i = 0; i < LANES; i++)
            x[done + i] = block[i];
    }
}

static void TYPED(gather_strided)(const struct lane_group *group, int n, VECTOR *x)
{
    const matexa_view a = group->args->a;
    memset(x, 0, sizeof *x * n * n * PARTS);
    for (int lane = 0; lane < group->count; lane++) {
        const bool repeats = group->multiples && group->multiples->has_one_source;
        const void *matrix = matrix_of(&a, TYPED(sources)(group)[repeats ? 0 : lane]);
        for (int col = 0; col < n; col++) {
            for (int row = 0; row < n; row++) {
                const matexa_scalar entry =
                    entry_read(a.type, matrix, view_offset(&a, row, col, 0));
                TYPED(lane_write)(x, row + col * n, lane, entry);
            }
        }
    }
}

static void TYPED(transpose_matrices)(int n, VECTOR *x)
{
    for (int col = 1; col < n; col++) {
        for (int i = 0; i < col * PARTS; i++) {
            VECTOR *above = x + (ptrdiff_t)col * n * PARTS + i;
            VECTOR *below = x + (ptrdiff_t)(col + i / PARTS * n) * PARTS + i % PARTS;
            const VECTOR entry = *above;
            *above = *below;
            *below = entry;
        }
    }
}

/* Each lane's multiple of one part of t. */
ALWAYS_INLINE VECTOR TYPED(factors)(const struct lane_group *group, double t)
{
    if (!group->multiples)
        return vector_splat((REAL)t);
    REAL factors[LANES];
    const matexa_type type = group->args->a.type;
#pragma omp simd
    for (int lane = 0; lane < LANES; lane++)
        factors[lane] = (REAL)rounded_to(type, t * group->multiples->times[lane]);
    return vector_load(factors);
}

ALWAYS_INLINE void TYPED(load)(const struct lane_group *group, int n, VECTOR *x)
{
    const matexa_view *a = &group->args->a;
    const bool row_major = a->col_stride == 1 && a->row_stride == n;
    if (a->type == TYPE && (is_contiguous(a) || row_major)) {
        if (group->multiples && group->multiples->has_one_source)
            TYPED(gather_repeated)(group, n * n * PARTS, x);
        else
            TYPED(gather_contiguous)(group, n * n * PARTS, x);
        if (row_major)
            TYPED(transpose_matrices)(n, x);
    } else {
        TYPED(gather_strided)(group, n, x);
    }

    const matexa_scalar t = group->args->t;
    const REAL sign = a->conjugate ? -1 : 1;
    if (t.re == 1 && t.im == 0 && !a->conjugate && !group->multiples)
        return;
    const VECTOR t_re = TYPED(factors)(group, t.re);
#if IS_COMPLEX
    const VECTOR t_im = TYPED(factors)(group, t.im);
#endif
    for (int i = 0; i < n * n * PARTS; i += PARTS) {
        const VECTOR re = x[i];
#if IS_COMPLEX
        const VECTOR im = x[i + 1] * sign;
        x[i] = vector_fma(re, t_re, im * -t_im);
        x[i + 1] = vector_fma(im, t_re, re * t_im);
#else
        x[i] = re * (t_re * sign);
#endif
    }
}

static void TYPED(scatter_contiguous)(const struct lane_group *group, int reals,
                                      const VECTOR *result, unsigned lanes)
{
    REAL *data = group->args->e.data;
    const int64_t stride = group->args->e.batch_stride * PARTS;
    for (int done = 0; done < reals; done += LANES) {
        VECTOR block[LANES];
        UNROLLED
        for (int i = 0; i < LANES; i++)
            block[i] = result[done + i < reals ? done + i : done] + 0; /* As in entry_output(). */
        vector_transpose(block, 1);
        UNROLLED
        for (int lane = 0; lane < LANES; lane++) {
            if (!(lanes >> lane & 1))
                continue;
            REAL *to = data + group->indices[lane] * stride + done;
            if (done + LANES <= reals)
                vector_store(to, block[lane]);
            else
                vector_store_first(to, block[lane], reals - done);
        }
    }
}

static void TYPED(scatter_strided)(const struct lane_group *group, int n, const VECTOR *result,
                                   unsigned lanes)
{
    const matexa_view e = group->args->e;
    while (lanes) {
        const int lane = take_lane(&lanes);
        void *matrix = matrix_of(&e, group->indices[lane]);
        for (int col = 0; col < n; col++)
            for (int row = 0; row < n; row++)
                entry_output(e.type, matrix, view_offset(&e, row, col, 0),
                             TYPED(lane_read)(result, row + col * n, lane));
    }
}

ALWAYS_INLINE void TYPED(store)(const struct lane_group *group, int n, const VECTOR *result,
                                unsigned lanes)
{
    if (group->args->e.type == TYPE && is_contiguous(&group->args->e))
        TYPED(scatter_contiguous)(group, n * n * PARTS, result, lanes);
    else
        TYPED(scatter_strided)(group, n, result, lanes);
}

/* The pointers are to a tile's first row of A, first column of B and first entry of C. */
ALWAYS_INLINE void TYPED(tile)(int n, int rows, int cols, const VECTOR *a, const VECTOR *b,
                               VECTOR *c)
{
    VECTOR sums[6][6] = {}; /* By the part of a column of B, then of a row of A. */
#pragma GCC unroll 4
    for (int k = 0; k < n; k++) {
        UNROLLED
        for (int j = 0; j < cols * PARTS; j++) {
            UNROLLED
            for (int i = 0; i < rows * PARTS; i++)
                sums[j][i] += a[i + k * n * PARTS] * b[(k + j / PARTS * n) * PARTS + j % PARTS];
        }
    }
    UNROLLED
    for (int j = 0; j < cols * PARTS; j += PARTS) {
        UNROLLED
        for (int i = 0; i < rows * PARTS; i += PARTS) {
#if IS_COMPLEX
            c[i + j * n] = sums[j][i] - sums[j + 1][i + 1];
            c[i + j * n + 1] = sums[j][i + 1] + sums[j + 1][i];
#else
            c[i + j * n] = sums[j][i];
#endif
        }
    }
}

/* The length of the equal pieces, none longer than most, that cover n. */
ALWAYS_INLINE int TYPED(piece)(int n, int most)
{
    const int pieces = (n + most - 1) / most;
    return (n + pieces - 1) / pieces;
}

ALWAYS_INLINE void TYPED(multiply_columns)(int n, int cols, const VECTOR *a, const VECTOR *b,
                                           VECTOR *c)
{
    const int rows = TYPED(piece)(n, IS_COMPLEX ? 3 : VECTOR_REGISTERS == 32 ? 5 : 4);
    const ptrdiff_t whole = (ptrdiff_t)(n - n % rows) * PARTS;
#pragma GCC unroll 1
    for (ptrdiff_t top = 0; top < whole; top += (ptrdiff_t)rows * PARTS)
        TYPED(tile)(n, rows, cols, a + top, b, c + top);
    TYPED(tile)(n, n % rows, cols, a + whole, b, c + whole);
}

ALWAYS_INLINE void TYPED(multiply_sized)(int n, const VECTOR *a, const VECTOR *b, VECTOR *c)
{
    if (n > MAX_SIZE)
        return;
    const int most = IS_COMPLEX ? VECTOR_REGISTERS / 16 : VECTOR_REGISTERS == 32 ? 5 : 3;
    const int cols = TYPED(piece)(n, most);
    const ptrdiff_t column = (ptrdiff_t)n * PARTS;
    const ptrdiff_t whole = (n - n % cols) * column;
#pragma GCC unroll 1
    for (ptrdiff_t left = 0; left < whole; left += cols * column)
        TYPED(multiply_columns)(n, cols, a, b + left, c + left);
    TYPED(multiply_columns)(n, n % cols, a, b + whole, c + whole);
}

static __attribute__((noinline)) void TYPED(multiply)(int n, const VECTOR *a, const VECTOR *b,
                                                      VECTOR *c)
{
    switch (n) {
    case 1:
        TYPED(multiply_sized)(1, a, b, c);
        break;
    case 2:
        TYPED(multiply_sized)(2, a, b, c);
        break;
    case 3:
        TYPED(multiply_sized)(3, a, b, c);
        break;
    case 4:
        TYPED(multiply_sized)(4, a, b, c);
        break;
    case 5:
        TYPED(multiply_sized)(5, a, b, c);
        break;
    case 6:
        TYPED(multiply_sized)(6, a, b, c);
        break;
    case 7:
        TYPED(multiply_sized)(7, a, b, c);
        break;
    case 8:
        TYPED(multiply_sized)(8, a, b, c);
        break;
    case 9:
        TYPED(multiply_sized)(9, a, b, c);
        break;
    case 10:
        TYPED(multiply_sized)(10, a, b, c);
        break;
    case 11:
        TYPED(multiply_sized)(11, a, b, c);
        break;
    default:
        TYPED(multiply_sized)(12, a, b, c);
    }
}

/* An odd distance keeps the slots of a pass out of each other's cache sets. */
ALWAYS_INLINE VECTOR *TYPED(slot)(int n, VECTOR *memory, int slot)
{
    return memory + (ptrdiff_t)slot * (n * n * PARTS | 1);
}

/* A stage's combinations, for lanes whose highest scheme is given. */
ALWAYS_INLINE void TYPED(combine)(int n, VECTOR *memory, int highest, int stage,
                                  VECTOR coefficients[MAX_OUTPUTS][EXPM_TERMS])
{
    const int first = expm_first_output(stage);
    const int outputs = expm_output_count(stage);
    const int product =
        expm_has_product(highest, stage) ? expm_stage_operands(stage).product : SLOT_X;
    VECTOR *slots[EXPM_SLOTS];
    UNROLLED
    for (int slot = 0; slot < EXPM_SLOTS; slot++)
        slots[slot] = TYPED(slot)(n, memory, slot);
    const VECTOR *const sources[EXPM_TERMS] = {
        slots[SLOT_X], slots[SLOT_X2], slots[expm_has_stage(highest, EXPM_CUBE) ? SLOT_P : SLOT_X],
        slots[expm_has_stage(highest, EXPM_INNER) ? SLOT_V : SLOT_X], slots[product]};
#pragma GCC unroll 1
    for (int i = 0; i < n * n * PARTS; i++) {
        VECTOR sums[MAX_OUTPUTS] = {};
        UNROLLED
        for (int term = TERM_G; term >= 0; term--) {
            UNROLLED
            for (int output = 0; output < outputs; output++)
                if (stage_has_term(stage, term))
                    sums[output] += coefficients[output][term] * sources[term][i];
        }
        UNROLLED
        for (int output = 0; output < outputs; output++)
            slots[expm_output_slot(first + output)][i] = sums[output];
    }
}
