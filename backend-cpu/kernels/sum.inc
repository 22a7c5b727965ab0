/* One column of a term. An element x gives direct * x + crossed * (x with its parts exchanged).
 * A real factor skips the second product, whose zero would turn Inf into NaN and lose the sign of
 * a zero. */
struct TYPED(addend) {
    VECTOR direct, crossed;
    const REAL *column;
    bool is_crossed;
};

ALWAYS_INLINE struct TYPED(addend) TYPED(addend_of)(const struct term *term)
{
    REAL re = (REAL)term->factor.re;
    REAL im = (REAL)term->factor.im;
    bool conjugate = IS_COMPLEX && term->conjugate;
    return (struct TYPED(addend)){vector_pairs(re, conjugate ? -re : re),
                                  vector_pairs(conjugate ? im : -im, im), term->data,
                                  IS_COMPLEX && im != 0};
}

ALWAYS_INLINE VECTOR TYPED(sum_at)(enum sum_form form, const struct TYPED(addend) addends[2],
                                   int64_t start, int count)
{
    VECTOR sum = {};
    int terms = form == SUM_TWO_TERMS ? 2 : form != SUM_ZERO;
    UNROLLED
    for (int t = 0; t < terms; t++) {
        const REAL *from = addends[t].column + start;
        VECTOR x = count == LANES ? vector_load(from) : vector_load_first(from, count);
        if (form == SUM_SIGNS)
            return (VECTOR)((MASK)x ^ ((MASK)addends[t].direct & (MASK)vector_splat(-0.0F)));
        sum = t == 0 ? x * addends[t].direct : vector_fma(x, addends[t].direct, sum);
        if (addends[t].is_crossed)
            sum = vector_fma(vector_swap_pairs(x), addends[t].crossed, sum);
    }
    return sum;
}

ALWAYS_INLINE void TYPED(add_range)(enum sum_form form, const struct TYPED(addend) addends[2],
                                    int64_t start, int64_t end, REAL *c)
{
    for (; start + LANES <= end; start += LANES)
        vector_store(c + start, TYPED(sum_at)(form, addends, start, LANES));
    int rest = (int)(end - start);
    if (rest)
        vector_store_first(c + start, TYPED(sum_at)(form, addends, start, rest), rest);
}

ALWAYS_INLINE void TYPED(add_columns)(enum sum_form form, const struct sum *sum)
{
    const int64_t line = LINE_BYTES / sizeof(REAL);
    struct TYPED(addend)
        addends[2] = {TYPED(addend_of)(&sum->terms[0]), TYPED(addend_of)(&sum->terms[1])};
    int64_t reals = sum->rows * PARTS;
    /* Whole cache lines must start at whole elements. */
    bool streams = sum->bypass_cache && (uintptr_t)sum->c % (PARTS * sizeof(REAL)) == 0;
    for (int64_t j = 0; j < sum->cols; j++) {
        REAL *c = skip_elements(sum->c, TYPE, j * sum->ldc);
        if (form != SUM_ZERO)
            addends[0].column = skip_elements(sum->terms[0].data, TYPE, j * sum->terms[0].ld);
        if (form == SUM_TWO_TERMS)
            addends[1].column = skip_elements(sum->terms[1].data, TYPE, j * sum->terms[1].ld);
        int64_t done = 0;
        if (streams) {
            done = smaller(reals, (int64_t)(-(uintptr_t)c % LINE_BYTES / sizeof(REAL)));
            TYPED(add_range)(form, addends, 0, done, c);
            for (int64_t end = reals - ((reals - done) % line); done < end; done += LANES)
                vector_stream(c + done, TYPED(sum_at)(form, addends, done, LANES));
        }
        TYPED(add_range)(form, addends, done, reals, c);
    }
    if (streams)
        finish_streaming();
}

static void TYPED(add)(const struct sum *sum)
{
    matexa_scalar first = sum->terms[0].factor;
    if (sum->count == 2)
        TYPED(add_columns)(SUM_TWO_TERMS, sum);
    else if (sum->count == 0)
        TYPED(add_columns)(SUM_ZERO, sum);
    else if (first.im == 0 && (first.re == 1 || first.re == -1))
        TYPED(add_columns)(SUM_SIGNS, sum);
    else
        TYPED(add_columns)(SUM_ONE_TERM, sum);
}

ALWAYS_INLINE void TYPED(convert_columns)(const struct sum *sum, matexa_type c_type)
{
    int parts = type_is_complex(c_type) ? 2 : 1;
    REAL sign = sum->terms[0].conjugate ? -1 : 1;
    for (int64_t j = 0; j < sum->cols; j++) {
        const REAL *from = skip_elements(sum->terms[0].data, TYPE, j * sum->terms[0].ld);
        void *to = skip_elements(sum->c, c_type, j * sum->ldc);
        for (int64_t i = 0; i < sum->rows; i++) {
            REAL element[2] = {from[i * PARTS], IS_COMPLEX ? sign * from[(i * PARTS) + 1] : 0};
            for (int part = 0; part < parts; part++) {
                if (type_is_single(c_type))
                    ((float *)to)[(i * parts) + part] = (float)element[part];
                else
                    ((double *)to)[(i * parts) + part] = element[part];
            }
        }
    }
}

static void TYPED(convert)(const struct sum *sum, matexa_type c_type)
{
    if (!IS_COMPLEX && !type_is_complex(c_type))
        TYPED(convert_columns)(sum, IS_SINGLE ? MATEXA_D : MATEXA_S);
    else if (c_type == MATEXA_C)
        TYPED(convert_columns)(sum, MATEXA_C);
    else
        TYPED(convert_columns)(sum, MATEXA_Z);
}

static const struct sum_kernels TYPED(kernels) = {TYPED(add), TYPED(convert)};
