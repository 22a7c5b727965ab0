/* The command check: each backend against plain loops, and CUDA against the CPU. */
#include "cli/cli.h"
#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

/* One for each kind of kernel: a thread or lane per matrix, a block per matrix, and BLAS. */
static const struct {
    int n, batch;
} sizes[] = {{3, 200}, {12, 20}, {40, 3}, {300, 1}};

enum {
    LARGEST_SIZE = 300,
    TAYLOR_TERMS = 40, /* The inputs have a norm of about 2. */
    TOLERANCE = 200    /* In units of epsilon, on the Euclidean norm. */
};

struct distance {
    double error, size; /* Sums of squares. */
};

static void accumulate(struct distance *distance, double complex got, double complex want)
{
    distance->error += pow(cabs(got - want), 2);
    distance->size += pow(cabs(want), 2);
}

static double relative(struct distance distance)
{
    return sqrt(distance.error / distance.size);
}

static matexa_view random_batch(matexa_type type, int n, int batch)
{
    const matexa_view wide = new_batch(type_in_double(type), n, n, batch);
    double *parts = wide.data;
    for (int i = 0; i < n * n * batch * (type_is_complex(type) ? 2 : 1); i++)
        parts[i] = (drand48() - 0.5) * sqrt(8.0 / n);
    const matexa_view matrix = converted(&wide, type);
    release(wide);
    return matrix;
}

/* Adds factor times matrix number index times x to y. */
static void add_product(const matexa_view *matrix, int index, double factor,
                        const double complex *x, double complex *y)
{
    const double complex *elements = matrix->data;
    for (int j = 0; j < matrix->cols; j++)
        for (int i = 0; i < matrix->rows; i++)
            y[i] += factor * elements[view_offset(matrix, i, j, index)] * x[j];
}

/* Sets the zero vector y to what the operation's result should make of x. */
static void apply_operation(enum command operation, const matexa_view *a, const matexa_view *b,
                            int index, const double complex *x, double complex *y)
{
    double complex inner[LARGEST_SIZE] = {};
    if (operation == ADD) {
        add_product(a, index, 1, x, y);
        add_product(b, index, 1, x, y);
    } else if (operation == GEMM) {
        add_product(b, index, 1, x, inner);
        add_product(a, index, 1, inner, y);
    } else {
        for (int term = TAYLOR_TERMS; term > 0; term--) {
            for (int i = 0; i < a->rows; i++) {
                inner[i] = y[i];
                y[i] = x[i];
            }
            add_product(a, index, 1.0 / term, inner, y);
        }
    }
}

/* A random vector exposes a wrong element, at a fraction of the cost of a whole reference. */
static void compare_with_loops(enum command operation, const matexa_view *a, const matexa_view *b,
                               const matexa_view *result, struct distance *distance)
{
    for (int index = 0; index < a->batch; index++) {
        double complex x[LARGEST_SIZE], got[LARGEST_SIZE] = {}, want[LARGEST_SIZE] = {};
        for (int i = 0; i < LARGEST_SIZE; i++)
            x[i] = cexp(2 * M_PI * I * drand48());
        add_product(result, index, 1, x, got);
        apply_operation(operation, a, b, index, x, want);
        for (int i = 0; i < a->rows; i++)
            accumulate(distance, got[i], want[i]);
    }
}

static matexa_view widened_result(matexa_context *ctx, enum command operation, const matexa_view *a,
                                  const matexa_view *b)
{
    const matexa_scalar one = matexa_real(1);
    matexa_view result = new_batch(a->type, a->rows, a->cols, a->batch);
    require(ctx, operation == EXPM   ? matexa_expm(ctx, one, a, &result, nullptr)
                 : operation == GEMM ? matexa_gemm(ctx, one, a, b, matexa_real(0), &result)
                                     : matexa_add(ctx, one, a, one, b, &result));
    const matexa_view wide = converted(&result, MATEXA_Z);
    release(result);
    return wide;
}

/* distances are the CPU's from the loops, CUDA's from the loops, and CUDA's from the CPU. */
static void check_size(matexa_context *const contexts[2], enum command operation, matexa_type type,
                       int n, int batch, struct distance distances[3])
{
    const matexa_view a = random_batch(type, n, batch), b = random_batch(type, n, batch);
    const matexa_view wide_a = converted(&a, MATEXA_Z), wide_b = converted(&b, MATEXA_Z);
    matexa_view results[2] = {};
    for (int backend = 0; backend < 2 && contexts[backend]; backend++) {
        results[backend] = widened_result(contexts[backend], operation, &a, &b);
        compare_with_loops(operation, &wide_a, &wide_b, &results[backend], &distances[backend]);
    }
    const double complex *on_cpu = results[0].data, *on_gpu = results[1].data;
    for (int i = 0; on_cpu && on_gpu && i < n * n * batch; i++)
        accumulate(&distances[2], on_gpu[i], on_cpu[i]);
    const matexa_view used[] = {a, b, wide_a, wide_b, results[0], results[1]};
    for (size_t i = 0; i < sizeof used / sizeof *used; i++)
        release(used[i]);
}

static bool check_operation(matexa_context *const contexts[2], enum command operation,
                            matexa_type type)
{
    static const char *const names[] = {[EXPM] = "expm", [GEMM] = "gemm", [ADD] = "add"};
    struct distance distances[3] = {};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        check_size(contexts, operation, type, sizes[i].n, sizes[i].batch, distances);
    bool passed = true;
    printf("%c%-5s", "sdcz"[type], names[operation]);
    for (int i = 0; i < (contexts[1] ? 3 : 1); i++) {
        const double error = relative(distances[i]);
        passed &= error <= TOLERANCE * (type_is_single(type) ? FLT_EPSILON : DBL_EPSILON);
        printf(" %12.1e", error);
    }
    printf("  %s\n", passed ? "ok" : "FAILED");
    return passed;
}

int check_backends()
{
    matexa_context *contexts[2] = {nullptr, nullptr};
    require(nullptr, matexa_create(&contexts[0], MATEXA_CPU));
    const matexa_status status = matexa_create(&contexts[1], MATEXA_CUDA);
    if (status == MATEXA_UNAVAILABLE)
        printf("cuda is not checked. %s\n", matexa_last_error(nullptr));
    else
        require(nullptr, status);
    printf("Relative differences:\n        cpu - loops%s\n",
           contexts[1] ? " cuda - loops   cuda - cpu" : "");
    int failures = 0;
    srand48(1);
    for (enum command operation = EXPM; operation <= ADD; operation++)
        for (matexa_type type = MATEXA_S; type <= MATEXA_Z; type++)
            failures += !check_operation(contexts, operation, type);
    matexa_destroy(contexts[0]);
    matexa_destroy(contexts[1]);
    if (failures > 0)
        die(EXIT_FAILURE, "%d checks failed.", failures);
    return EXIT_SUCCESS;
}
