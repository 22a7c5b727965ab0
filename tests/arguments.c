/* Bad arguments give a status and a sentence that names them, and leave the output untouched. */
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/buffer.h"

enum {
    N = 4,
    BATCH = 2
};

/* Three valid operands, which each test spoils in one way. */
static struct matrix values;
static struct buffer buffers[3];
static matexa_view a, b, c;
static const matexa_scalar one = {1, 0};

static void restore_views()
{
    a = buffers[0].view;
    b = buffers[1].view;
    c = buffers[2].view;
}

static void set_up()
{
    values = matrix_random(MATEXA_D, N, N, BATCH);
    for (int k = 0; k < COUNT(buffers); k++)
        buffers[k] = buffer_from(values, MATEXA_D, PACKED, native_memory());
    restore_views();
}

static void tear_down()
{
    for (int k = 0; k < COUNT(buffers); k++)
        buffer_free(buffers[k]);
    matrix_free(values);
}

/* The sentence's subject is the argument or a part of it. A bare search would find the word "a". */
static bool names(const char *sentence, const char *name)
{
    static const char *const openings[] = {"", "The data of ", "The strides of ",
                                           "The strides of the output "};
    for (int k = 0; k < COUNT(openings); k++) {
        char subject[64];
        const size_t length = (size_t)snprintf(subject, sizeof subject, "%s%s", openings[k], name);
        if (strncmp(sentence, subject, length) == 0 &&
            (sentence[length] == ' ' || sentence[length] == '.'))
            return sentence[strlen(sentence) - 1] == '.';
    }
    return false;
}

static void expect(matexa_status status, matexa_status expected, const char *name, int line)
{
    const char *sentence = matexa_last_error(ctx);
    CHECK_THAT(status == expected && names(sentence, name), "line %d: \"%s\" (%s) should name %s",
               line, matexa_status_string(status), sentence, name);
    for (int k = 0; k < COUNT(buffers); k++) {
        const struct matrix now = buffer_read(&buffers[k]);
        CHECK_THAT(matrix_equal(now, values), "line %d: operand %d was written", line, k);
        matrix_free(now);
    }
}

#define INVALID(call, name) expect(call, MATEXA_EINVAL, name, __LINE__)
#define TOO_LARGE(call, name) expect(call, MATEXA_ELIMIT, name, __LINE__)

static void shorthands()
{
    set_up();
    double *x = a.data, *y = b.data, *z = c.data;
    INVALID(matexa_dgemm(ctx, 'X', 'N', N, N, N, 1, x, N, y, N, 0, z, N), "transa");
    INVALID(matexa_dgemm(ctx, 'N', '\0', N, N, N, 1, x, N, y, N, 0, z, N), "transb");
    INVALID(matexa_dgemm(ctx, 'N', 'N', -1, N, N, 1, x, N, y, N, 0, z, N), "m");
    INVALID(matexa_dgemm(ctx, 'N', 'N', N, -1, N, 1, x, N, y, N, 0, z, N), "n");
    INVALID(matexa_dgemm(ctx, 'N', 'N', N, N, -1, 1, x, N, y, N, 0, z, N), "k");
    INVALID(matexa_dgemm(ctx, 'N', 'N', N, N, N, 1, nullptr, N, y, N, 0, z, N), "a");
    INVALID(matexa_dgemm(ctx, 'N', 'N', N, N, N, 1, x, N, nullptr, N, 0, z, N), "b");
    INVALID(matexa_dgemm(ctx, 'N', 'N', N, N, N, 1, x, N, y, N, 0, nullptr, N), "c");
    INVALID(matexa_dgemm(ctx, 'T', 'N', 2, N, N, 1, x, N - 1, y, N, 0, z, N), "lda");
    INVALID(matexa_dgemm(ctx, 'N', 'T', N, N, 2, 1, x, N, y, N - 1, 0, z, N), "ldb");
    INVALID(matexa_dgemm(ctx, 'N', 'N', N, N, N, 1, x, N, y, N, 0, z, -N), "ldc");
    INVALID(matexa_zgemm(ctx, 'N', 'N', 2, 2, 2, nullptr, x, 2, y, 2, &one, z, 2), "alpha");
    INVALID(matexa_zadd(ctx, 'N', 'N', 2, 2, &one, x, 2, nullptr, y, 2, z, 2), "beta");
    INVALID(matexa_dadd(ctx, 'N', 'R', N, N, 1, x, N, 1, y, N, z, N), "transb");
    INVALID(matexa_dadd(ctx, 'T', 'N', 2, N, 1, x, 2, 1, y, N, z, N), "lda");
    INVALID(matexa_dexpm(ctx, -1, x, N, z, N), "n");
    INVALID(matexa_dexpm(ctx, N, nullptr, N, z, N), "a");
    INVALID(matexa_dexpm(ctx, N, x, N, nullptr, N), "e");
    INVALID(matexa_dexpm(ctx, N, x, N - 1, z, N), "lda");
    INVALID(matexa_dexpm(ctx, N, x, N, z, 0), "lde");
    tear_down();
}

/* Narrowed to 32 bits, these sizes would be valid. */
static void sizes_are_never_narrowed()
{
    set_up();
    double *x = a.data, *y = b.data, *z = c.data;
    const int64_t wide = ((int64_t)1 << 32) + N;
    TOO_LARGE(matexa_dgemm(ctx, 'N', 'N', N, wide, N, 1, x, N, y, N, 0, z, N), "n");
    TOO_LARGE(matexa_dadd(ctx, 'N', 'N', wide, N, 1, x, wide, 1, y, wide, z, wide), "m");
    TOO_LARGE(matexa_dexpm(ctx, wide, x, wide, z, wide), "n");
    TOO_LARGE(matexa_dexpm(ctx, N, x, INT64_MAX, z, N), "a");
    tear_down();
}

static void check_view_is_refused(matexa_view *view, matexa_status expected, int line)
{
    const bool output = view == &c;
    double norms[BATCH];
    size_t bytes = 0;
    expect(matexa_gemm(ctx, one, &a, &b, one, &c), expected, output ? "c" : "a", line);
    expect(matexa_add(ctx, one, &a, one, &b, &c), expected, output ? "c" : "a", line);
    expect(matexa_copy(ctx, &a, &c), expected, output ? "b" : "a", line);
    expect(matexa_expm(ctx, one, &a, &c, nullptr), expected, output ? "e" : "a", line);
    if (!output)
        expect(matexa_norm(ctx, MATEXA_NORM_ONE, &a, norms), expected, "a", line);
    if (view->data)
        expect(matexa_expm_workspace(ctx, &a, &c, &bytes), expected, output ? "e" : "a", line);
    restore_views();
}

static void malformed_views()
{
    set_up();
    for (int output = 0; output < 2; output++) {
        matexa_view *view = output ? &c : &a;
        view->data = nullptr;
        check_view_is_refused(view, MATEXA_EINVAL, __LINE__);
        view->type = (matexa_type)4;
        check_view_is_refused(view, MATEXA_EINVAL, __LINE__);
        view->memory = (matexa_memory)3;
        check_view_is_refused(view, MATEXA_EINVAL, __LINE__);
        view->rows = view->cols = -1;
        check_view_is_refused(view, MATEXA_EINVAL, __LINE__);
        view->batch = -1;
        check_view_is_refused(view, MATEXA_EINVAL, __LINE__);
        view->batch = INT64_MAX;
        check_view_is_refused(view, MATEXA_ELIMIT, __LINE__);
        view->col_stride = INT64_MIN;
        check_view_is_refused(view, MATEXA_ELIMIT, __LINE__);
    }
    c.conjugate = 1;
    check_view_is_refused(&c, MATEXA_EINVAL, __LINE__);
    c.batch_stride = 0;
    check_view_is_refused(&c, MATEXA_EINVAL, __LINE__);
    c.col_stride = N - 1;
    check_view_is_refused(&c, MATEXA_EINVAL, __LINE__);
    tear_down();
}

static void mismatched_operands()
{
    set_up();
    INVALID(matexa_gemm(ctx, one, nullptr, &b, one, &c), "a");
    INVALID(matexa_add(ctx, one, &a, one, nullptr, &c), "b");
    INVALID(matexa_expm(ctx, one, &a, nullptr, nullptr), "e");
    INVALID(matexa_expm_workspace(ctx, &a, &c, nullptr), "bytes");
    INVALID(matexa_norm(ctx, MATEXA_NORM_MAX, &a, nullptr), "norms");
    INVALID(matexa_norm(ctx, (matexa_norm_kind)4, &a, c.data), "kind");
    INVALID(matexa_gemm(ctx, matexa_complex(1, 1), &a, &b, one, &c), "alpha");
    INVALID(matexa_add(ctx, one, &a, matexa_complex(1, 1), &b, &c), "beta");
    INVALID(matexa_expm(ctx, matexa_complex(0, -1), &a, &c, nullptr), "t");
    INVALID(matexa_expm(ctx, matexa_real(NAN), &a, &c, nullptr), "t");

    b.rows = N - 1;
    INVALID(matexa_gemm(ctx, one, &a, &b, one, &c), "b");
    INVALID(matexa_add(ctx, one, &a, one, &b, &c), "b");
    INVALID(matexa_expm(ctx, one, &b, &b, nullptr), "a");
    c.batch = 1;
    INVALID(matexa_expm(ctx, one, &a, &c, nullptr), "a");
    restore_views();
    a.type = MATEXA_S;
    INVALID(matexa_gemm(ctx, one, &a, &b, one, &c), "a");
    INVALID(matexa_expm(ctx, one, &a, &c, nullptr), "a");
    a.type = MATEXA_C;
    INVALID(matexa_copy(ctx, &a, &c), "a");
    tear_down();
}

static void overlapping_operands()
{
    set_up();
    matexa_view transposed = matexa_transposed(a), later = a;
    INVALID(matexa_gemm(ctx, one, &a, &b, one, &a), "c");
    INVALID(matexa_gemm(ctx, one, &a, &b, one, &b), "c");
    INVALID(matexa_add(ctx, one, &a, one, &b, &transposed), "c");
    INVALID(matexa_expm(ctx, one, &a, &transposed, nullptr), "e");
    INVALID(matexa_copy(ctx, &a, &transposed), "b");
    INVALID(matexa_expm(ctx, one, &a, &c, c.data), "statuses");

    /* The first matrix would be overwritten while it still serves the second. */
    a.batch = 1;
    INVALID(matexa_expm(ctx, one, &a, &later, nullptr), "e");
    later.batch = 1;
    later.data = (double *)a.data + (ptrdiff_t)N * N - 1;
    INVALID(matexa_expm(ctx, one, &a, &later, nullptr), "e");
    tear_down();
}

static void success_clears_the_error()
{
    set_up();
    INVALID(matexa_dexpm(ctx, -1, a.data, N, c.data, N), "n");
    CHECK_OK(matexa_expm(ctx, one, &a, &c, nullptr));
    CHECK(strcmp(matexa_last_error(ctx), "") == 0);
    tear_down();
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(shorthands),          TEST(sizes_are_never_narrowed), TEST(malformed_views),
        TEST(mismatched_operands), TEST(overlapping_operands),     TEST(success_clears_the_error),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
