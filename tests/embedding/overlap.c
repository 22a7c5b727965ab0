/* Views with odd, negative and zero strides are drawn in one array, so that they often overlap.
 * Marking their addresses one by one says which calls must be refused. The others must be right,
 * and leave the rest of the array alone. */
#include "tests/support/buffer.h"
#include "tests/support/naive.h"
#include "tests/support/reference.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORDS = 1024, /* Of the array; a word is a real or an imaginary part. */
    MAX_COUNT = 4,
    MAX_STRIDE = 20
};

enum operation {
    ADD,
    GEMM,
    EXPM,
    COPY
};

/* The array: before and after on the host, and where the backend keeps it. */
static double before[WORDS], after[WORDS];
static char *native;

static size_t word_bytes(matexa_type type)
{
    return is_single(type) ? sizeof(float) : sizeof(double);
}

static double word(const double *array, matexa_type type, int64_t index)
{
    float single = 0;
    if (!is_single(type))
        return array[index];
    memcpy(&single, (const char *)array + index * sizeof single, sizeof single);
    return single;
}

static void fill_array(matexa_type type)
{
    for (int i = 0; i < WORDS; i++) {
        const float single = (float)random_uniform(-1, 1);
        if (is_single(type))
            memcpy((char *)before + i * sizeof single, &single, sizeof single);
        else
            before[i] = single;
    }
    memory_copy(native_memory(), native, before, sizeof before);
}

static matexa_view random_view(matexa_type type, int64_t rows, int64_t cols, int64_t batch)
{
    const int64_t first_word = WORDS / 2 + random_between(-60, 60);
    return (matexa_view){.data = native + first_word * word_bytes(type),
                         .type = type,
                         .rows = rows,
                         .cols = cols,
                         .batch = batch,
                         .row_stride = random_between(-MAX_STRIDE, MAX_STRIDE),
                         .col_stride = random_between(-MAX_STRIDE, MAX_STRIDE),
                         .batch_stride = random_between(-MAX_STRIDE, MAX_STRIDE)};
}

/* The first word of the view's kth element, in column-major order. Batches wrap around. */
static int64_t word_index(const matexa_view *v, int64_t k)
{
    const int64_t offset = k % v->rows * v->row_stride + k / v->rows % v->cols * v->col_stride +
                           k / (v->rows * v->cols) % v->batch * v->batch_stride;
    return ((char *)v->data - native) / (int64_t)word_bytes(v->type) +
           offset * (1 + is_complex(v->type));
}

static int64_t elements(const matexa_view *view)
{
    return view->rows * view->cols * view->batch;
}

static struct matrix values(const double *array, const matexa_view *view)
{
    const struct matrix m = matrix_zeros(view->rows, view->cols, view->batch);
    for (int64_t k = 0; k < elements(view); k++) {
        const int64_t index = word_index(view, k);
        const double im = is_complex(view->type) ? word(array, view->type, index + 1) : 0;
        m.values[k] = word(array, view->type, index) + im * I;
    }
    return m;
}

/* Returns whether any of the view's words is marked, and marks them if asked to. */
static bool meets_marks(const matexa_view *view, bool marks[WORDS], bool mark)
{
    bool met = false;
    for (int64_t k = 0; k < elements(view); k++)
        for (int part = 0; part <= is_complex(view->type); part++) {
            met |= marks[word_index(view, k) + part];
            marks[word_index(view, k) + part] |= mark;
        }
    return met;
}

static bool same_elements(const matexa_view *input, const matexa_view *output)
{
    for (int64_t k = 0; k < elements(output); k++)
        if (word_index(input, k) != word_index(output, k))
            return false;
    return true;
}

static matexa_status run(enum operation operation, matexa_view *a, matexa_view *b, matexa_view *c)
{
    const matexa_scalar one = matexa_real(1);
    if (operation == ADD)
        return matexa_add(ctx, one, a, one, b, c);
    if (operation == GEMM)
        return matexa_gemm(ctx, one, a, b, one, c);
    return operation == EXPM ? matexa_expm(ctx, one, a, c, nullptr) : matexa_copy(ctx, a, c);
}

static void check_result(enum operation operation, const matexa_view *a, const matexa_view *b,
                         const matexa_view *c)
{
    const struct operands operands = {c->type,          1, 1, values(before, a), values(before, b),
                                      values(before, c)};
    const struct matrix got = values(after, c);
    if (operation == ADD)
        check_add(operands, got);
    if (operation == GEMM)
        check_gemm(operands, got);
    for (int64_t k = 0; k < c->batch; k++) {
        const struct matrix input = matrix_member(operands.a, k), output = matrix_member(got, k);
        if (operation == EXPM)
            check_action(c->type, input, output);
        if (operation == COPY)
            CHECK(matrix_equal(input, output));
    }
    operands_free(operands);
    matrix_free(got);
}

/* Returns whether the call was valid. */
static bool try_random_call(enum operation operation, matexa_type type)
{
    const int64_t m = random_between(1, MAX_COUNT), batch = random_between(1, MAX_COUNT);
    const int64_t n = operation == EXPM ? m : random_between(1, MAX_COUNT);
    const int64_t k = random_between(1, MAX_COUNT);
    const bool in_place = operation == ADD || operation == EXPM;
    matexa_view c = random_view(type, m, n, batch);
    matexa_view a = random_view(type, m, operation == GEMM ? k : n, random_bits() % 3 ? batch : 1);
    matexa_view b = random_view(type, operation == GEMM ? k : m, n, batch);
    if (operation != GEMM && random_bits() % 8 == 0)
        a = c;
    if (operation == EXPM || operation == COPY)
        b = a;

    bool written[WORDS] = {false};
    const bool valid = !meets_marks(&c, written, true) &&
                       (!meets_marks(&a, written, false) || (in_place && same_elements(&a, &c))) &&
                       (!meets_marks(&b, written, false) || (in_place && same_elements(&b, &c)));
    fill_array(type);
    CHECK_STATUS(run(operation, &a, &b, &c), valid ? MATEXA_OK : MATEXA_EINVAL);
    memory_copy(native_memory(), after, native, sizeof after);

    bool rest_is_intact = true;
    for (int i = 0; i < WORDS; i++)
        rest_is_intact &= (valid && written[i]) || word(after, type, i) == word(before, type, i);
    CHECK(rest_is_intact);
    if (valid)
        check_result(operation, &a, &b, &c);
    return valid;
}

static void each_call_is_right_or_refused()
{
    const int64_t trials = sized(12000, 400);
    int64_t valid = 0;
    native = memory_allocate(native_memory(), sizeof before);
    for (int trial = 0; trial < trials; trial++) {
        describe_case("trial %d", trial);
        valid += try_random_call((enum operation)(trial % 4), (matexa_type)(trial / 4 % 4));
    }
    memory_free(native_memory(), native);
    CHECK(valid > trials / 10 && valid < trials - trials / 10);
}

/* The search must not walk through the elements of such views. */
static void large_interleaved_blocks_are_disjoint()
{
    const int64_t n = sized(1500, 30);
    float *array = allocate_zeros(2 * n * n, sizeof *array);
    for (int64_t k = 0; k < n * n; k++)
        array[2 * k] = (float)k;
    matexa_view even = matexa_matrix(MATEXA_S, array, n, n, 2 * n);
    even.row_stride = 2;
    matexa_view odd = matexa_transposed(even);
    odd.data = array + 1;
    CHECK_OK(matexa_copy(ctx, &even, &odd));
    CHECK(array[3] == (float)n && array[2 * n + 1] == 1);

    odd.data = array + 2 * n * n - 2;
    CHECK_STATUS(matexa_copy(ctx, &even, &odd), MATEXA_EINVAL);
    free(array);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(each_call_is_right_or_refused),
        TEST(large_interleaved_blocks_are_disjoint),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
