/* Many threads with small stacks, each on its default context. */
#include "tests/embedding/probe.h"

#include <cblas.h>
#include <pthread.h>
#include <stdlib.h>

enum {
#ifdef __SANITIZE_ADDRESS__
    STACK_BYTES = 2 << 20, /* Its guard zones make frames several times larger. */
#else
    STACK_BYTES = 256 << 10,
#endif
    LARGEST_ORDER = 400
};

struct worker {
    pthread_t thread;
    int64_t order;
    struct ledger *ledger;
    bool correct;
};

static pthread_barrier_t all_started;

/* With A A = c A, each of these is a combination of I and A that is_probe_exponential() knows. */
static bool family_is_correct(int64_t n, int64_t batch)
{
    double *a = probe_matrices(n, batch), *x = allocate_zeros(3 * n * n * batch, sizeof *x);
    double *unit = allocate_zeros(n * n, sizeof *unit),
           *conds = allocate_zeros(batch, sizeof *conds);
    const matexa_view input = matexa_batch(MATEXA_D, a, n, n, batch);
    matexa_view identity = matexa_matrix(MATEXA_D, unit, n, n, n);
    matexa_view output = matexa_batch(MATEXA_D, x, n, n, batch);
    matexa_view functions = matexa_batch(MATEXA_D, x, n, n, 3 * batch);
    const matexa_scalar one = matexa_real(1);
    const double time = 1;
    const bool correct =
        !matexa_identity(nullptr, &identity) &&
        !matexa_expm_frechet(nullptr, MATEXA_FORWARD, one, &input, &identity, nullptr, &output,
                             nullptr) &&
        is_probe_exponential(x, n, batch) &&
        !matexa_phi(nullptr, 2, one, &input, &functions, nullptr) &&
        is_probe_exponential(x, n, 1) &&
        !matexa_expm_times(nullptr, one, 1, &time, &input, &output, nullptr) &&
        is_probe_exponential(x, n, batch) &&
        !matexa_expm_multiply(nullptr, one, 1, nullptr, &input, &identity, &output, nullptr) &&
        is_probe_exponential(x, n, batch) &&
        !matexa_expm_cond(nullptr, one, &input, conds, nullptr) && conds[0] > 0.5;
    free(a);
    free(x);
    free(unit);
    free(conds);
    return correct;
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    (void)pthread_barrier_wait(&all_started);
    worker->correct =
        (!worker->ledger || set_allocator(nullptr, ledger_allocator(worker->ledger))) &&
        computes_correctly(nullptr, worker->order, 1) &&
        computes_correctly(nullptr, 2 + worker->order % 20, 100) &&
        family_is_correct(2 + worker->order % 13, worker->order % 2 ? 1 : 40) &&
        family_is_correct(2 + worker->order / 4, 1);
    return nullptr;
}

static void run_workers(int count, struct ledger *ledger)
{
    struct worker *workers = allocate_zeros(count, sizeof *workers);
    pthread_attr_t small_stack;
    if (pthread_attr_init(&small_stack) || pthread_attr_setstacksize(&small_stack, STACK_BYTES) ||
        pthread_barrier_init(&all_started, nullptr, (unsigned)count))
        give_up("cannot prepare threads");
    for (int i = 0; i < count; i++) {
        workers[i].order = 2 + (sized(LARGEST_ORDER, 160) - 2) * i / (count - 1);
        workers[i].ledger = ledger;
        if (pthread_create(&workers[i].thread, &small_stack, work, &workers[i]))
            give_up("cannot start thread %d", i);
    }
    for (int i = 0; i < count; i++) {
        CHECK(pthread_join(workers[i].thread, nullptr) == 0);
        CHECK_THAT(workers[i].correct, "order %ld is wrong", (long)workers[i].order);
    }
    (void)pthread_barrier_destroy(&all_started);
    (void)pthread_attr_destroy(&small_stack);
    free(workers);
}

/* This comes first, so that it is also the process's first use of the library's shared state. */
static void hundreds_of_threads_get_right_answers()
{
    const int blas_threads = openblas_get_num_threads();
    run_workers((int)sized(300, 24), nullptr);
    CHECK(openblas_get_num_threads() == blas_threads);
}

static void a_default_context_ends_with_its_thread()
{
    struct ledger ledger = {};
    run_workers(4, &ledger);
    CHECK(ledger.allocations > 0 && ledger.live == 0);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(hundreds_of_threads_get_right_answers),
        TEST(a_default_context_ends_with_its_thread),
    };
    setenv("MATEXA_BACKEND", "cpu", 1);
    return run_tests(argc, argv, tests, COUNT(tests));
}
