/* Failures that only a simulated GPU gives on demand. */
#include <cuda_runtime_api.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "tests/embedding/probe.h"
#include "tests/support/buffer.h"
#include "tests/support/exponential.h"
#include "tests/support/families.h"
#include "tests/support/naive.h"
#include "tests/support/reference.h"

static const matexa_scalar one = {1, 0}, zero = {0, 0};

struct job {
    matexa_type type;
    int64_t n, batch;
    enum {
        EXPM_IN_PLACE,
        PRODUCT,
        DERIVATIVE
    } operation;
    enum layout layout;
    matexa_allocation memory;
};

static const struct job jobs[] = {
    {MATEXA_D, 5, 3, EXPM_IN_PLACE, PACKED, MATEXA_ALLOC_HOST},
    {MATEXA_D, 130, 1, EXPM_IN_PLACE, PADDED, MATEXA_ALLOC_HOST},
    {MATEXA_S, 140, 1, EXPM_IN_PLACE, PACKED, MATEXA_ALLOC_DEVICE},
    {MATEXA_Z, 40, 2, PRODUCT, STRIDED, MATEXA_ALLOC_DEVICE},
    {MATEXA_C, 40, 2, PRODUCT, ROW_MAJOR, MATEXA_ALLOC_PINNED},
    {MATEXA_D, 65, 1, DERIVATIVE, PACKED, MATEXA_ALLOC_DEVICE},
};

static matexa_status run(matexa_context *context, const struct job *job, struct buffer *a,
                         struct buffer *c)
{
    if (job->operation == DERIVATIVE)
        return matexa_expm_frechet(context, MATEXA_FORWARD, one, &a->view, &a->view, nullptr,
                                   &c->view, nullptr);
    return job->operation == PRODUCT ? matexa_gemm(context, one, &a->view, &a->view, zero, &c->view)
                                     : matexa_expm(context, one, &a->view, &a->view, nullptr);
}

/* L(A, A) is A exp(A). */
static void check_derivative_along_itself(matexa_type type, struct matrix a, struct matrix got)
{
    const struct matrix e = exponential(type, 1, a), want = naive_product(a, e);
    check_action(type, a, e);
    CHECK_AT_MOST(relative_error(type, got, want), 50 * unit_roundoff(type));
    matrix_free(want);
    matrix_free(e);
}

static void check_result(const struct job *job, struct matrix m, struct buffer *a, struct buffer *c)
{
    const struct matrix got = buffer_read(job->operation == EXPM_IN_PLACE ? a : c);
    if (job->operation == DERIVATIVE)
        check_derivative_along_itself(job->type, m, got);
    if (job->operation == PRODUCT)
        check_gemm((struct operands){job->type, 1, 0, m, m, m}, got);
    for (int64_t b = 0; b < m.batch && job->operation == EXPM_IN_PLACE; b++)
        check_action(job->type, matrix_member(m, b), matrix_member(got, b));
    matrix_free(got);
}

/* Returns whether the countdown ran out, so that a later one remains to be tried. */
static bool fail_once(const struct job *job, long (*inject)(long), long countdown)
{
    const struct matrix m = generate_mixed_batch(job->type, job->n, job->batch, 0.2, 0.4);
    struct buffer a = buffer_from(m, job->type, job->layout, job->memory);
    struct buffer c = buffer_like(m, job->type, job->layout, job->memory);
    const size_t blocks = sim_live_blocks();

    matexa_context *context = nullptr;
    inject(countdown);
    matexa_status status = matexa_create(&context, MATEXA_CUDA);
    if (status == MATEXA_OK)
        status = run(context, job, &a, &c);
    const bool failed = inject(0) == 0;

    if (!failed)
        CHECK_OK(status);
    else if (inject == sim_fail_launch)
        CHECK(status == (context ? MATEXA_EDEVICE : MATEXA_UNAVAILABLE));
    else
        CHECK(status == MATEXA_OK || status == MATEXA_ENOMEM);
    CHECK((status == MATEXA_OK) == !*matexa_last_error(context));
    if (status == MATEXA_EDEVICE)
        buffer_write(&a, m);
    /* After MATEXA_ENOMEM this is right only if the input was left whole. */
    if (status != MATEXA_OK && context)
        CHECK_OK(run(context, job, &a, &c));
    const bool has_result = context != nullptr;
    matexa_destroy(context);
    /* Work that outlived the context would fault here. */
    CHECK(cudaDeviceSynchronize() == cudaSuccess && sim_live_blocks() == blocks);
    if (has_result)
        check_result(job, m, &a, &c);

    buffer_free(a);
    buffer_free(c);
    matrix_free(m);
    return failed;
}

static void fail_each_in_turn(long (*inject)(long))
{
    for (int j = 0; j < COUNT(jobs); j++) {
        long countdown = 0;
        do {
            describe_case("job %d, failure %ld", j, ++countdown);
        } while (fail_once(&jobs[j], inject, countdown));
        CHECK(countdown > 2);
    }
}

static void each_allocation_fails_in_turn()
{
    fail_each_in_turn(sim_fail_allocation);
}

static void each_launch_fails_in_turn()
{
    fail_each_in_turn(sim_fail_launch);
}

static void host_batch_is_larger_than_the_device()
{
    const struct job job = {MATEXA_D, 3, 4001, EXPM_IN_PLACE, PACKED, MATEXA_ALLOC_HOST};
    const struct matrix m = generate_mixed_batch(job.type, job.n, job.batch, 0.2, 4);
    struct buffer a = buffer_from(m, job.type, job.layout, job.memory);
    size_t free_bytes = 0, total_bytes = 0;
    CHECK_OK(matexa_release_workspace(ctx));
    CHECK(cudaMemGetInfo(&free_bytes, &total_bytes) == cudaSuccess);
    sim_set_memory(total_bytes - free_bytes + (size_t)matrix_elements(m) * sizeof(double) / 3);
    CHECK_OK(run(ctx, &job, &a, nullptr));
    sim_set_memory(total_bytes);
    check_result(&job, m, &a, nullptr);
    buffer_free(a);
    matrix_free(m);
}

static void each_cause_has_its_sentence()
{
    static const struct {
        const char *variable, *error, *words;
    } causes[] = {
        {"CUDA_SIM_START_ERROR", "34", "stub"},
        {"CUDA_SIM_START_ERROR", "35", "older"},
        {"CUDA_SIM_START_ERROR", "100", "no CUDA device"},
        {"CUDA_SIM_LAUNCH_ERROR", "209", "no kernel image"},
        {"CUDA_SIM_LAUNCH_ERROR", "222", "too old"},
    };
    for (int i = 0; i < COUNT(causes); i++) {
        describe_case("error %s", causes[i].error);
        matexa_context *context = nullptr;
        setenv(causes[i].variable, causes[i].error, 1);
        CHECK_STATUS(matexa_create(&context, MATEXA_CUDA), MATEXA_UNAVAILABLE);
        CHECK(strstr(matexa_last_error(nullptr), causes[i].words));
        unsetenv(causes[i].variable);
    }
}

static void current_device_is_kept()
{
    const struct job *job = &jobs[2];
    const struct matrix m = generate(GAUSSIAN, job->type, job->n, 1);
    struct buffer a = buffer_from(m, job->type, job->layout, job->memory);
    matexa_context *context = nullptr;
    int device = -1;
    CHECK(cudaSetDevice(1) == cudaSuccess);
    CHECK_OK(matexa_create(&context, MATEXA_AUTO));
    CHECK_OK(run(context, job, &a, nullptr));
    CHECK_OK(matexa_synchronize(context));
    matexa_destroy(context);
    CHECK(cudaGetDevice(&device) == cudaSuccess && device == 1);
    CHECK(cudaSetDevice(0) == cudaSuccess);
    check_result(job, m, &a, nullptr);
    buffer_free(a);
    matrix_free(m);
}

static void *compute_on_second_device(void *unused)
{
    matexa_context *context = nullptr;
    matexa_options options = current_options();
    options.device = 1;
    CHECK(matexa_create(&context, MATEXA_AUTO) == MATEXA_OK);
    CHECK(matexa_set_options(context, &options) == MATEXA_OK);
    void *block = nullptr;
    CHECK(matexa_alloc(context, MATEXA_ALLOC_DEVICE, 1, &block) == MATEXA_OK);
    CHECK(matexa_free(context, MATEXA_ALLOC_DEVICE, block) == MATEXA_OK);
    matexa_destroy(context);
    return unused;
}

int cuDevicePrimaryCtxGetState(int device, unsigned *flags, int *active);

static void no_other_device_is_started()
{
    pthread_t thread;
    unsigned flags = 0;
    int active = 1;
    CHECK(cudaDeviceReset() == cudaSuccess);
    CHECK(!pthread_create(&thread, nullptr, compute_on_second_device, nullptr) &&
          !pthread_join(thread, nullptr));
    CHECK(!cuDevicePrimaryCtxGetState(0, &flags, &active) && !active);
}

static void few_blas_handles_are_kept()
{
    matexa_context *contexts[12];
    const size_t before = sim_live_blas_handles();
    setenv("CUDA_SIM_ARCH", "80", 1); /* Its smaller workspace is quicker to simulate. */
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < COUNT(contexts); i++)
            CHECK(!matexa_create(&contexts[i], MATEXA_CUDA) &&
                  computes_correctly(contexts[i], 40, 1));
        CHECK(sim_live_blas_handles() <= before + COUNT(contexts));
        for (int i = 0; i < COUNT(contexts); i++)
            matexa_destroy(contexts[i]);
        CHECK(sim_live_blas_handles() <= before + 8);
    }
    unsetenv("CUDA_SIM_ARCH");
}

/* The simulator runs a stream only when something waits for it, so the order shows. */
static void a_new_stream_follows_the_old()
{
    const struct matrix m = matrix_random(MATEXA_D, 8, 8, 1);
    struct buffer a = buffer_from(m, MATEXA_D, PACKED, MATEXA_ALLOC_DEVICE);
    cudaStream_t streams[2];
    matexa_options options = current_options();
    options.use_stream = 1;
    for (int i = 0; i < COUNT(streams); i++) {
        CHECK(cudaStreamCreateWithFlags(&streams[i], cudaStreamNonBlocking) == cudaSuccess);
        options.stream = streams[i];
        CHECK_OK(matexa_set_options(ctx, &options));
        CHECK_OK(matexa_add(ctx, one, &a.view, one, &a.view, &a.view));
    }
    CHECK_OK(matexa_synchronize(ctx));
    const struct matrix got = buffer_take(a);
    matrix_scale(MATEXA_D, m, 4);
    CHECK(matrix_equal(got, m));
    matrix_free(got);
    matrix_free(m);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(each_allocation_fails_in_turn),
        TEST(each_launch_fails_in_turn),
        TEST(host_batch_is_larger_than_the_device),
        TEST(each_cause_has_its_sentence),
        TEST(current_device_is_kept),
        TEST(a_new_stream_follows_the_old),
        TEST(few_blas_handles_are_kept),
        TEST(no_other_device_is_started),
    };
    setenv("CUDA_SIM_DEVICES", "2", 1);
    return run_tests(argc, argv, tests, COUNT(tests));
}
