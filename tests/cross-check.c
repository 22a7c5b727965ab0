/* Every operation on the CPU, on CUDA and by automatic choice, with every kind of pointer, against
 * the CPU's result for host data. */
#include "tests/support/buffer.h"
#include "tests/support/families.h"
#include "tests/support/naive.h"

enum operation {
    GEMM,
    ADD,
    COPY,
    NORM,
    EXPM
};

/* The memory of A, of B and the per-matrix results, and of C. */
struct placement {
    matexa_allocation a, b, c;
};

static const struct placement host = {MATEXA_ALLOC_HOST, MATEXA_ALLOC_HOST, MATEXA_ALLOC_HOST};

static struct operands random_operands(enum operation operation, matexa_type type)
{
    const int64_t top = random_between(0, 7) ? 20 : sized(170, 140);
    const int64_t batch = random_between(1, top > 20 ? 2 : 9), m = random_between(1, top);
    const int64_t n = operation == EXPM ? m : random_between(1, top);
    const int64_t k = operation == GEMM ? random_between(1, top) : n;
    struct operands o = {.type = type};
    o.alpha = random_value(type);
    o.beta = random_value(type);
    o.a = operation == EXPM ? generate_mixed_batch(type, n, batch, 0.01, 3)
                            : matrix_random(type, m, k, batch);
    o.b = matrix_random(type, operation == GEMM ? k : m, n, batch);
    o.c = matrix_random(type, m, n, batch);
    return o;
}

static struct matrix run_norm(matexa_context *context, const matexa_view *a,
                              matexa_allocation memory)
{
    const struct buffer norms =
        buffer_like((struct matrix){a->batch, 4, 1, nullptr}, MATEXA_D, PACKED, memory);
    for (matexa_norm_kind kind = MATEXA_NORM_ONE; kind <= MATEXA_NORM_MAX; kind++)
        CHECK_OK(matexa_norm(context, kind, a, (double *)norms.view.data + kind * a->batch));
    return buffer_take(norms);
}

static void run_expm(matexa_context *context, matexa_scalar t, const matexa_view *a, matexa_view *e,
                     matexa_allocation memory)
{
    /* As floats, the statuses begin as NaN, and MATEXA_OK is zero. */
    const struct buffer statuses =
        buffer_like((struct matrix){a->batch, 1, 1, nullptr}, MATEXA_S, PACKED, memory);
    CHECK_OK(matexa_expm(context, t, a, e, statuses.view.data));
    const struct matrix written = buffer_take(statuses);
    CHECK(matrix_norm(written) == 0);
    matrix_free(written);
}

static void maybe_declare_memory(struct buffer *buffer)
{
    if (random_between(0, 1))
        buffer->view.memory = buffer->memory >= MATEXA_ALLOC_MANAGED ? MATEXA_DEVICE : MATEXA_HOST;
}

static struct matrix run(matexa_context *context, enum operation operation, struct operands o,
                         struct placement placement)
{
    struct buffer a = random_input(o.a, o.type, placement.a);
    struct buffer b = random_input(o.b, o.type, placement.b);
    struct buffer c = buffer_from(o.c, o.type, random_layout(), placement.c);
    maybe_declare_memory(&a);
    maybe_declare_memory(&b);
    maybe_declare_memory(&c);

    const matexa_scalar alpha = scalar_of(o.alpha), beta = scalar_of(o.beta);
    if (operation == GEMM)
        CHECK_OK(matexa_gemm(context, alpha, &a.view, &b.view, beta, &c.view));
    if (operation == ADD)
        CHECK_OK(matexa_add(context, alpha, &a.view, beta, &b.view, &c.view));
    if (operation == COPY)
        CHECK_OK(matexa_copy(context, &a.view, &c.view));
    if (operation == EXPM)
        run_expm(context, alpha, &a.view, &c.view, placement.b);
    const struct matrix result =
        operation == NORM ? run_norm(context, &a.view, placement.b) : buffer_read(&c);
    buffer_free(a);
    buffer_free(b);
    buffer_free(c);
    return result;
}

/* Twice the error that either side may have, relative to the result's norm. */
static double tolerance(enum operation operation, struct operands o, struct matrix want)
{
    const double u = unit_roundoff(o.type), scaled_a = cabs(o.alpha) * (double)matrix_norm(o.a);
    long double smallest = INFINITY;
    for (int64_t b = 0; b < want.batch; b++)
        smallest = fminl(smallest, matrix_norm(matrix_member(want, b)));
    switch (operation) {
    case GEMM:
        return 4 * (double)(o.a.cols + 3) * u *
               (double)((scaled_a * matrix_norm(o.b) + cabs(o.beta) * matrix_norm(o.c)) / smallest);
    case ADD:
        return 12 * u * (double)((scaled_a + cabs(o.beta) * matrix_norm(o.b)) / smallest);
    case NORM:
        return 2 * (double)(o.a.rows + o.a.cols + 2) * u;
    case EXPM:
        return 40 * u * fmax(1, scaled_a);
    default:
        return 0;
    }
}

static void cross_check(enum operation operation)
{
    matexa_context *cpu = nullptr, *automatic = nullptr;
    CHECK_OK(matexa_create(&cpu, MATEXA_CPU));
    CHECK_OK(matexa_create(&automatic, MATEXA_AUTO));
    matexa_context *const contexts[] = {ctx, cpu, automatic};
    static const char *const context_names[] = {"cuda", "cpu", "auto"};

    /* For each type, all operands in each kind of memory, and then four random mixtures. */
    for (int trial = 0; trial < 4 * 8; trial++) {
        if (case_is_dropped())
            continue;
        const struct operands o = random_operands(operation, (matexa_type)(trial % 4));
        const uint64_t kinds = trial < 16 ? (uint64_t)trial / 4 * 0x15 : random_bits();
        const struct placement placement = {kinds & 3, kinds >> 2 & 3, kinds >> 4 & 3};
        const struct matrix want = run(cpu, operation, o, host);
        for (int k = 0; k < COUNT(context_names); k++) {
            describe_case("%s, %c, %ld x %ld, batch %ld, in %s, %s and %s memory", context_names[k],
                          type_letter(o.type), (long)o.a.rows, (long)o.a.cols, (long)o.a.batch,
                          memory_name(placement.a), memory_name(placement.b),
                          memory_name(placement.c));
            const struct matrix got = run(contexts[k], operation, o, placement);
            CHECK_AT_MOST(relative_error(o.type, got, want), tolerance(operation, o, want));
            matrix_free(got);
        }
        matrix_free(want);
        operands_free(o);
    }
    matexa_destroy(automatic);
    matexa_destroy(cpu);
}

static void gemm_agrees()
{
    cross_check(GEMM);
}

static void add_agrees()
{
    cross_check(ADD);
}

static void copy_agrees()
{
    cross_check(COPY);
}

static void norm_agrees()
{
    cross_check(NORM);
}

static void expm_agrees()
{
    cross_check(EXPM);
}

/* Large enough to pass through the staging buffers in several chunks. */
static void large_host_batch_agrees()
{
    matexa_context *cpu = nullptr;
    CHECK_OK(matexa_create(&cpu, MATEXA_CPU));
    const struct matrix a = matrix_random(MATEXA_D, 8, 8, sized(100003, 1003));
    const struct operands o = {MATEXA_D, 0.25, 0, a, matrix_zeros(0, 0, 0), a};
    const struct matrix want = run(cpu, EXPM, o, host), got = run(ctx, EXPM, o, host);
    CHECK_AT_MOST(relative_error(o.type, got, want), tolerance(EXPM, o, want));
    matrix_free(got);
    matrix_free(want);
    matrix_free(o.b);
    matrix_free(a);
    matexa_destroy(cpu);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(gemm_agrees), TEST(add_agrees),  TEST(copy_agrees),
        TEST(norm_agrees), TEST(expm_agrees), TEST(large_host_batch_agrees),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
