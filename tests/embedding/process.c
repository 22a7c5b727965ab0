/* Forking and exiting. */
#include "tests/embedding/probe.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool computes_on_all_threads(matexa_context *context)
{
    return HOLDS(computes_correctly(context, sized(300, 140), 1)) &&
           HOLDS(computes_correctly(context, 8, sized(5000, 50)));
}

static bool computes_on_the_cpu()
{
    matexa_report report = {.size = sizeof report};
    return computes_on_all_threads(nullptr) &&
           HOLDS(matexa_get_report(nullptr, &report) == MATEXA_OK) &&
           HOLDS(report.backend == MATEXA_CPU);
}

static bool uses_what_it_inherited()
{
    double x = 1;
    const matexa_status status = matexa_dexpm(ctx, 1, &x, 1, &x, 1);
    const bool as_promised = test_backend == MATEXA_CPU
                                 ? status == MATEXA_OK
                                 : status == MATEXA_UNAVAILABLE && error_mentions(ctx, "forked");
    matexa_destroy(ctx);
    return HOLDS(as_promised) && computes_on_the_cpu();
}

static void a_forked_child_computes_on_the_cpu()
{
    setenv("MATEXA_BACKEND", test_backend == MATEXA_CUDA ? "cuda" : "cpu", 1);
    CHECK(computes_on_all_threads(ctx) && computes_on_all_threads(nullptr));
    CHECK(passes_in_child(uses_what_it_inherited));
    CHECK(computes_on_all_threads(ctx));
}

static atomic_bool keep_working;
static sem_t warmed_up;

/* Allocates nothing after its first round. AddressSanitizer's malloc, unlike the C library's, may
 * be forked with a lock held, and the child then hangs in it. */
static void *work_until_told(void *correct)
{
    struct probe large = probe_create(sized(300, 140), 1), many = probe_create(8, sized(5000, 50));
    for (bool first = true; keep_working; first = false) {
        *(bool *)correct &= probe_passes(ctx, &large) && probe_passes(ctx, &many);
        if (first)
            (void)sem_post(&warmed_up);
    }
    probe_destroy(&large);
    probe_destroy(&many);
    return nullptr;
}

static void forking_during_another_threads_call_is_safe()
{
    pthread_t thread;
    bool correct = true, children_passed = true;
    keep_working = true;
    if (sem_init(&warmed_up, 0, 0) || pthread_create(&thread, nullptr, work_until_told, &correct) ||
        sem_wait(&warmed_up))
        give_up("cannot start a thread");
    for (int i = 0; i < sized(12, 2); i++)
        children_passed &= passes_in_child(computes_on_the_cpu);
    keep_working = false;
    CHECK(pthread_join(thread, nullptr) == 0 && correct && children_passed);
}

static void compute_at_exit()
{
    /* CUDA may have shut down by now, but then the call must say so. */
    double x = 0;
    const matexa_status status = matexa_dexpm(ctx, 1, &x, 1, &x, 1);
    if (!HOLDS(status == MATEXA_OK ? x == 1 : test_backend == MATEXA_CUDA) ||
        !computes_on_all_threads(nullptr))
        _exit(EXIT_FAILURE);
}

/* Runs as a process of its own, since a forked one cannot use the GPU. */
static int exit_in_the_midst(matexa_backend backend)
{
    const int64_t n = 8, batch = 2000;
    static void *block;
    test_backend = backend;
    if (atexit(compute_at_exit) || matexa_create(&ctx, backend) || !computes_on_all_threads(ctx))
        return EXIT_FAILURE;
    if (backend == MATEXA_CPU)
        return EXIT_SUCCESS;

    matexa_options options = current_options();
    options.use_stream = 1;
    if (matexa_alloc(ctx, MATEXA_ALLOC_DEVICE, n * n * batch * sizeof(double), &block) ||
        matexa_set_options(ctx, &options))
        return EXIT_FAILURE;
    matexa_view x = matexa_batch(MATEXA_D, block, n, n, batch);
    const matexa_scalar zero = matexa_real(0);
    return matexa_add(ctx, zero, &x, zero, &x, &x) || matexa_expm(ctx, zero, &x, &x, nullptr);
}

static bool start_exiting_process()
{
    unsetenv("MATEXA_BACKEND");
    execl("/proc/self/exe", "process", "exit", test_backend == MATEXA_CUDA ? "cuda" : "cpu",
          nullptr);
    return false;
}

static void exiting_with_live_contexts_and_queued_work_is_clean()
{
    CHECK(passes_in_child(start_exiting_process));
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(a_forked_child_computes_on_the_cpu),
        TEST(forking_during_another_threads_call_is_safe),
        TEST(exiting_with_live_contexts_and_queued_work_is_clean),
    };
    if (argc == 3 && strcmp(argv[1], "exit") == 0)
        return exit_in_the_midst(strcmp(argv[2], "cuda") == 0 ? MATEXA_CUDA : MATEXA_CPU);
    return run_tests(argc, argv, tests, COUNT(tests));
}
