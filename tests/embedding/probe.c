#include "tests/embedding/probe.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* u and v are positive, and v'u lies between 1 and 4. */
static double element(int64_t i, int64_t j, int64_t n)
{
    return (1 + (double)(i % 5) / 4) * (1 + (double)(j % 3) / 2) / (double)n;
}

static double trace(int64_t n)
{
    long double sum = 0;
    for (int64_t i = 0; i < n; i++)
        sum += element(i, i, n);
    return (double)sum;
}

double *probe_matrices(int64_t n, int64_t batch)
{
    double *a = allocate_zeros(n * n * batch, sizeof *a);
    for (int64_t k = 0; k < n * n * batch; k++)
        a[k] = element(k % n, k / n % n, n);
    return a;
}

/* Whether x is diagonal I + factor A. Sums of n positive terms are within n roundings. */
static bool is_combination(const double *x, int64_t n, int64_t batch, double diagonal,
                           double factor)
{
    for (int64_t k = 0; k < n * n * batch; k++) {
        const int64_t i = k % n, j = k / n % n;
        const double want = (i == j ? diagonal : 0) + factor * element(i, j, n);
        if (!(fabs(x[k] - want) <= (double)(n + 40) * DBL_EPSILON * want))
            return false;
    }
    return true;
}

bool is_probe_square(const double *c, int64_t n, int64_t batch)
{
    return is_combination(c, n, batch, 0, trace(n));
}

bool is_probe_exponential(const double *e, int64_t n, int64_t batch)
{
    return is_combination(e, n, batch, 1, expm1(trace(n)) / trace(n));
}

struct probe probe_create(int64_t n, int64_t batch)
{
    return (struct probe){n, batch, probe_matrices(n, batch),
                          allocate_zeros(n * n * batch, sizeof(double))};
}

void probe_destroy(struct probe *probe)
{
    free(probe->a);
    free(probe->x);
}

bool probe_passes(matexa_context *context, const struct probe *probe)
{
    const int64_t n = probe->n, batch = probe->batch;
    const matexa_view input = matexa_batch(MATEXA_D, probe->a, n, n, batch);
    matexa_view output = matexa_batch(MATEXA_D, probe->x, n, n, batch);
    const matexa_scalar one = matexa_real(1), zero = matexa_real(0);
    return matexa_gemm(context, one, &input, &input, zero, &output) == MATEXA_OK &&
           is_probe_square(probe->x, n, batch) &&
           matexa_expm(context, one, &input, &output, nullptr) == MATEXA_OK &&
           is_probe_exponential(probe->x, n, batch);
}

bool computes_correctly(matexa_context *context, int64_t n, int64_t batch)
{
    struct probe probe = probe_create(n, batch);
    const bool correct = probe_passes(context, &probe);
    probe_destroy(&probe);
    return correct;
}

bool passes_in_child(bool (*body)())
{
    const unsigned patience_seconds = 300;
    FILE *output = tmpfile();
    (void)fflush(stdout);
    const pid_t child = output ? fork() : -1;
    if (child < 0)
        give_up("cannot start a child");
    if (child == 0) {
        (void)dup2(fileno(output), STDOUT_FILENO);
        (void)dup2(fileno(output), STDERR_FILENO);
        (void)alarm(patience_seconds);
        const int code = body() ? EXIT_SUCCESS : EXIT_FAILURE;
        (void)fflush(stdout);
        _exit(code);
    }

    int status = -1;
    (void)waitpid(child, &status, 0);
    bool silent = fseek(output, 0, SEEK_SET) == 0;
    for (char line[512]; fgets(line, sizeof line, output); silent = false)
        printf("  child: %s", line);
    (void)fclose(output);
    if (WIFSIGNALED(status))
        printf("  child: %s\n", strsignal(WTERMSIG(status)));
    return status == 0 && silent;
}

bool holds(bool condition, int line, const char *text)
{
    if (!condition)
        printf("line %d: %s is false\n", line, text);
    return condition;
}

bool error_mentions(matexa_context *context, const char *words)
{
    return strstr(matexa_last_error(context), words) != nullptr;
}

long process_status(const char *field)
{
    FILE *file = fopen("/proc/self/status", "r");
    long value = -1;
    for (char line[256]; file && fgets(line, sizeof line, file);)
        if (strncmp(line, field, strlen(field)) == 0)
            value = strtol(line + strlen(field) + 1, nullptr, 10);
    if (value < 0)
        give_up("/proc/self/status has no %s", field);
    (void)fclose(file);
    return value;
}

/* Device blocks come through a context of their own, since the caller's is in a call. */
static void *with_own_context(size_t bytes, void *block_to_free)
{
    static matexa_context *own;
    void *block = nullptr;
    if (!own && matexa_create(&own, MATEXA_CUDA) != MATEXA_OK)
        give_up("%s", matexa_last_error(nullptr));
    if (block_to_free)
        (void)matexa_free(own, MATEXA_ALLOC_DEVICE, block_to_free);
    else
        (void)matexa_alloc(own, MATEXA_ALLOC_DEVICE, bytes, &block);
    return block;
}

static void *ledger_allocate(void *user, matexa_memory memory, size_t bytes)
{
    struct ledger *ledger = user;
    const long turn = ++ledger->allocations;
    if (turn >= ledger->failing_from && turn <= ledger->failing_to)
        return nullptr;
    void *block = memory == MATEXA_HOST ? malloc(bytes) : with_own_context(bytes, nullptr);
    ledger->live += block != nullptr;
    return block;
}

static void ledger_release(void *user, matexa_memory memory, void *block)
{
    struct ledger *ledger = user;
    ledger->live--;
    if (memory == MATEXA_HOST)
        free(block);
    else
        (void)with_own_context(0, block);
}

matexa_allocator ledger_allocator(struct ledger *ledger)
{
    return (matexa_allocator){ledger_allocate, ledger_release, ledger};
}

bool set_allocator(matexa_context *context, matexa_allocator allocator)
{
    matexa_options options = {.size = sizeof options};
    if (matexa_get_options(context, &options) != MATEXA_OK)
        return false;
    options.allocator = allocator;
    return matexa_set_options(context, &options) == MATEXA_OK;
}
