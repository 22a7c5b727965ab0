/* Host data that is large enough to reach the device in several chunks, and through several
 * threads. Every element is checked, against closed forms. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/buffer.h"

static const matexa_allocation host_kinds[] = {MATEXA_ALLOC_HOST, MATEXA_ALLOC_PINNED};
static const matexa_scalar one = {1, 0};

static double *numbered(matexa_allocation kind, int64_t count, int64_t period)
{
    double *values = memory_allocate(kind, (size_t)count * sizeof *values);
    for (int64_t i = 0; i < count; i++)
        values[i] = (double)(i % period);
    return values;
}

static void sum_of_padded_matrices()
{
    const int64_t rows = 1500, cols = 2001, ld = 1503;
    for (int kind = 0; kind < COUNT(host_kinds); kind++) {
        describe_case("%s", memory_name(host_kinds[kind]));
        double *a = numbered(host_kinds[kind], ld * cols, 1009);
        double *c = numbered(host_kinds[kind], ld * cols, 8191);
        const matexa_view a_view = matexa_matrix(MATEXA_D, a, rows, cols, ld);
        matexa_view c_view = matexa_matrix(MATEXA_D, c, rows, cols, ld);
        CHECK_OK(matexa_add(ctx, one, &a_view, one, &c_view, &c_view));
        int64_t wrong = 0;
        for (int64_t i = 0; i < ld * cols; i++)
            wrong += c[i] != (double)(i % 8191 + (i % ld < rows ? i % 1009 : 0));
        CHECK(wrong == 0);
        memory_free(host_kinds[kind], a);
        memory_free(host_kinds[kind], c);
    }
}

static void products_with_one_shared_operand()
{
    const int64_t n = 2, size = n * n, batch = sized(2000003, 1100003);
    double exchange[] = {0, 1, 1, 0};
    const matexa_view a_view = matexa_matrix(MATEXA_D, exchange, n, n, n);
    for (int kind = 0; kind < COUNT(host_kinds); kind++) {
        describe_case("%s", memory_name(host_kinds[kind]));
        double *b = numbered(host_kinds[kind], size * batch, 1009);
        double *c = numbered(host_kinds[kind], size * batch, 8191);
        const matexa_view b_view = matexa_batch(MATEXA_D, b, n, n, batch);
        matexa_view c_view = matexa_batch(MATEXA_D, c, n, n, batch);
        CHECK_OK(matexa_gemm(ctx, one, &a_view, &b_view, one, &c_view));
        int64_t wrong = 0;
        for (int64_t i = 0; i < size * batch; i++)
            wrong += c[i] != (double)(i % 8191 + (i ^ 1) % 1009);
        CHECK(wrong == 0);
        memory_free(host_kinds[kind], b);
        memory_free(host_kinds[kind], c);
    }
}

/* exp([0 x; 0 0]) = [1 x; 0 1]. A late chunk holds a NaN. */
static void exponentials_in_place_with_statuses()
{
    const int64_t batch = sized(2000003, 600011), spoilt = batch - 5;
    double (*a)[4] = allocate_zeros(batch, sizeof *a);
    int32_t *statuses = allocate_zeros(batch, sizeof *statuses);
    for (int64_t b = 0; b < batch; b++) {
        a[b][2] = b == spoilt ? NAN : (double)b;
        statuses[b] = -1;
    }
    matexa_view view = matexa_batch(MATEXA_D, a, 2, 2, batch);
    CHECK_STATUS(matexa_expm(ctx, one, &view, &view, statuses), MATEXA_NONFINITE);
    CHECK(strtoll(strpbrk(matexa_last_error(ctx), "0123456789"), nullptr, 10) == spoilt);
    int64_t wrong = 0;
    for (int64_t b = 0; b < batch; b++) {
        const bool right = a[b][0] == 1 && a[b][1] == 0 && a[b][2] == (double)b && a[b][3] == 1;
        wrong += b == spoilt ? statuses[b] != MATEXA_NONFINITE : statuses[b] || !right;
    }
    CHECK(wrong == 0);
    free(a);
    free(statuses);
}

/* The derivative of exp([0 x; 0 0]) along y I is y [1 x; 0 1]. A late chunk overflows. */
static void derivatives_in_shared_directions()
{
    const int64_t count = 40, batch = sized(100003, 26003), spoilt = batch - 5;
    double (*a)[4] = allocate_zeros(batch, sizeof *a), (*d)[4] = allocate_zeros(count, sizeof *d);
    double (*l)[4] = allocate_zeros(batch * count, sizeof *l);
    for (int64_t b = 0; b < batch; b++)
        a[b][2] = b == spoilt ? 1e308 : (double)b / 1024;
    for (int64_t j = 0; j < count; j++)
        d[j][0] = d[j][3] = (double)(j + 1);
    const matexa_view a_view = matexa_batch(MATEXA_D, a, 2, 2, batch);
    const matexa_view d_view = matexa_batch(MATEXA_D, d, 2, 2, count);
    matexa_view l_view = matexa_batch(MATEXA_D, l, 2, 2, batch * count);
    CHECK_STATUS(
        matexa_expm_frechet(ctx, MATEXA_FORWARD, one, &a_view, &d_view, nullptr, &l_view, nullptr),
        MATEXA_OVERFLOW);
    CHECK(strtoll(strpbrk(matexa_last_error(ctx), "0123456789"), nullptr, 10) == spoilt);
    int64_t wrong = 0;
    for (int64_t i = 0; i < batch * count; i++) {
        const double y = d[i % count][0], corner = y * a[i / count][2];
        const double error =
            fabs(l[i][0] - y) + fabs(l[i][1]) + fabs(l[i][2] - corner) + fabs(l[i][3] - y);
        wrong += i / count != spoilt && !(error <= 50 * unit_roundoff(MATEXA_D) * (y + corner));
    }
    CHECK(wrong == 0);
    free(a);
    free(d);
    free(l);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(sum_of_padded_matrices), TEST(products_with_one_shared_operand),
        TEST(exponentials_in_place_with_statuses), TEST(derivatives_in_shared_directions)};
    return run_tests(argc, argv, tests, COUNT(tests));
}
