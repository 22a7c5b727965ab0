/* Living beside a program's own use of CUDA: its contexts, special streams, captures and resets. */
#include "tests/embedding/probe.h"
#include "tests/support/buffer.h"

#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <pthread.h>

static const matexa_scalar one = {1, 0}, zero = {0, 0};

static void require(int error)
{
    if (error)
        give_up("CUDA error %d", error);
}

static void *driver_function(const char *name)
{
    void *function = dlsym(dlopen("libcuda.so.1", RTLD_LAZY), name);
    if (!function)
        give_up("the driver has no %s", name);
    return function;
}

static void *current_driver_context()
{
    int (*get_current)(void **) = driver_function("cuCtxGetCurrent");
    void *context = nullptr;
    require(get_current(&context));
    return context;
}

static matexa_context *new_context()
{
    matexa_context *context = nullptr;
    if (matexa_create(&context, MATEXA_CUDA) != MATEXA_OK)
        give_up("%s", matexa_last_error(nullptr));
    return context;
}

static void on_another_thread(void *(*body)(void *), void *argument)
{
    pthread_t thread;
    if (pthread_create(&thread, nullptr, body, argument) || pthread_join(thread, nullptr))
        give_up("no thread could be started");
}

static void use_stream(cudaStream_t stream)
{
    matexa_options options = current_options();
    options.use_stream = 1;
    options.stream = stream;
    CHECK_OK(matexa_set_options(ctx, &options));
}

static cudaStream_t new_stream(unsigned flags)
{
    cudaStream_t stream = nullptr;
    require(cudaStreamCreateWithFlags(&stream, flags));
    return stream;
}

static void *check_driver_context_is_kept(void *expected)
{
    matexa_context *context = new_context();
    CHECK(current_driver_context() == expected);
    CHECK(computes_correctly(context, 40, 2));
    CHECK(current_driver_context() == expected);
    matexa_destroy(context);
    CHECK(current_driver_context() == expected);
    return nullptr;
}

static void a_callers_driver_context_is_kept()
{
    int (*create)(void **, unsigned, int) = driver_function("cuCtxCreate_v2");
    int (*destroy)(void *) = driver_function("cuCtxDestroy_v2");
    void *own = nullptr;
    require(create(&own, 0, 0));
    check_driver_context_is_kept(own);
    require(destroy(own));
    on_another_thread(check_driver_context_is_kept, nullptr);
}

static void begin_capture(cudaStream_t stream)
{
    require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
}

static bool capture_ends_whole(cudaStream_t stream)
{
    cudaGraph_t graph = nullptr;
    const cudaError_t error = cudaStreamEndCapture(stream, &graph);
    if (graph)
        require(cudaGraphDestroy(graph));
    require(cudaStreamDestroy(stream));
    return error == cudaSuccess;
}

static void the_legacy_stream_is_refused_during_a_capture()
{
    const struct matrix m = matrix_random(MATEXA_D, 4, 4, 1);
    struct buffer a = buffer_from(m, MATEXA_D, PACKED, MATEXA_ALLOC_DEVICE);
    cudaStream_t blocking = new_stream(cudaStreamDefault);
    use_stream(cudaStreamLegacy);
    begin_capture(blocking);
    for (int repeat = 0; repeat < 2; repeat++) {
        CHECK_STATUS(matexa_add(ctx, one, &a.view, one, &a.view, &a.view), MATEXA_ECAPTURE);
        CHECK(error_mentions(ctx, "legacy"));
    }
    CHECK(capture_ends_whole(blocking));
    buffer_free(a);
    matrix_free(m);
}

static void destroying_a_context_spares_a_capture()
{
    matexa_context *context = new_context();
    CHECK(computes_correctly(context, 40, 1));
    cudaStream_t stream = new_stream(cudaStreamNonBlocking);
    begin_capture(stream);
    matexa_destroy(context);
    CHECK(capture_ends_whole(stream));
}

static void *double_in_place(void *view)
{
    CHECK_OK(matexa_add(ctx, one, view, one, view, view));
    return nullptr;
}

/* Doubles a matrix twice, on two streams that have the same handle. */
static void check_order_of_streams(void (*double_twice)(matexa_view *))
{
    const struct matrix m = matrix_random(MATEXA_D, 8, 8, 1);
    struct buffer a = buffer_from(m, MATEXA_D, PACKED, MATEXA_ALLOC_DEVICE);
    struct buffer copy = buffer_like(m, MATEXA_D, PACKED, MATEXA_ALLOC_DEVICE);
    double_twice(&a.view);
    CHECK_OK(matexa_copy(ctx, &a.view, &copy.view));
    CHECK_OK(matexa_synchronize(ctx));
    const struct matrix got = buffer_take(copy);
    matrix_scale(MATEXA_D, m, 4);
    CHECK(matrix_equal(got, m));
    buffer_free(a);
    matrix_free(got);
    matrix_free(m);
}

static void double_in_two_threads(matexa_view *view)
{
    use_stream(cudaStreamPerThread);
    on_another_thread(double_in_place, view);
    double_in_place(view);
}

static void double_around_a_destroyed_stream(matexa_view *view)
{
    use_stream(new_stream(cudaStreamNonBlocking));
    double_in_place(view);
    require(cudaStreamDestroy(current_options().stream));
    use_stream(new_stream(cudaStreamNonBlocking));
    double_in_place(view);
}

static void per_thread_streams_follow_each_other()
{
    check_order_of_streams(double_in_two_threads);
}

static void a_stream_follows_the_last_one_with_its_handle()
{
    check_order_of_streams(double_around_a_destroyed_stream);
}

/* Each product packs its operands in a larger workspace than the last. */
static void outgrown_workspace_outlives_its_work()
{
    enum {
        CALLS = 20
    };
    struct buffer a[CALLS], c[CALLS];
    for (int i = 0; i < CALLS; i++) {
        const struct matrix ones = matrix_random(MATEXA_D, 40 + i, 40 + i, 1);
        for (int64_t k = 0; k < matrix_elements(ones); k++)
            ones.values[k] = 1;
        a[i] = buffer_from(ones, MATEXA_D, STRIDED, MATEXA_ALLOC_DEVICE);
        c[i] = buffer_like(ones, MATEXA_D, PACKED, MATEXA_ALLOC_DEVICE);
        matrix_free(ones);
    }
    CHECK_OK(matexa_release_workspace(ctx));
    use_stream(new_stream(cudaStreamNonBlocking));
    for (int i = 0; i < CALLS; i++)
        CHECK_OK(matexa_gemm(ctx, one, &a[i].view, &a[i].view, zero, &c[i].view));
    CHECK_OK(matexa_synchronize(ctx));
    for (int i = 0; i < CALLS; i++) {
        const struct matrix got = buffer_take(c[i]);
        CHECK(got.values[0] == 40 + i && got.values[matrix_elements(got) - 1] == 40 + i);
        matrix_free(got);
        buffer_free(a[i]);
    }
}

static void a_freed_block_outlives_its_work()
{
    void *block = nullptr;
    CHECK_OK(matexa_alloc(ctx, MATEXA_ALLOC_DEVICE, sizeof(double), &block));
    double *result = memory_allocate(MATEXA_ALLOC_MANAGED, sizeof *result);
    matexa_view x = {block, MATEXA_D, MATEXA_DEVICE, 1, 1, 1, 1, 1, 1, 0}, y = x;
    y.data = result;
    use_stream(new_stream(cudaStreamNonBlocking));
    CHECK_OK(matexa_fill(ctx, matexa_real(3), &x));
    CHECK_OK(matexa_copy(ctx, &x, &y));
    CHECK_OK(matexa_free(ctx, MATEXA_ALLOC_DEVICE, block));
    CHECK_OK(matexa_synchronize(ctx));
    CHECK(*result == 3);
    memory_free(MATEXA_ALLOC_MANAGED, result);
}

/* Most calls only enqueue, since a wait is slow while other programs share the GPU. */
static void a_million_calls_take_no_more_memory()
{
    enum {
        LARGEST = 40,
        ROUNDS_PER_WAIT = 1000
    };
    const struct matrix m = matrix_random(MATEXA_D, LARGEST, LARGEST, 1);
    matrix_scale(MATEXA_D, m, 0.1);
    const struct buffer input = buffer_from(m, MATEXA_D, PACKED, MATEXA_ALLOC_DEVICE);
    const struct buffer output = buffer_like(m, MATEXA_D, PACKED, MATEXA_ALLOC_DEVICE);
    double *a = input.view.data, *x = output.view.data;
    struct ledger ledger = {};
    use_stream(new_stream(cudaStreamNonBlocking));
    CHECK(set_allocator(ctx, ledger_allocator(&ledger)));

    long allocations = 0, kibibytes = 0;
    bool succeeded = true;
    for (int warm = 0; warm < 2; warm++) {
        allocations = ledger.allocations;
        kibibytes = process_status("VmRSS");
        for (int64_t i = 0; i < sized(warm ? 333334 : 10000, LARGEST); i++) {
            const int64_t n = 1 + i % LARGEST;
            succeeded &= !matexa_dexpm(ctx, n, a, n, x, n) &&
                         !matexa_dgemm(ctx, 'N', 'T', n, n, n, 1, a, n, a, n, 0, x, n) &&
                         !matexa_dadd(ctx, 'T', 'N', n, n, 1, a, n, 2, x, n, x, n) &&
                         (i % ROUNDS_PER_WAIT || !matexa_synchronize(ctx));
        }
        CHECK_OK(matexa_synchronize(ctx));
    }
    CHECK(succeeded && ledger.allocations == allocations);
    /* The smallest block of the heap, lost by one kind of call, would come to 10 MiB. */
    CHECK_AT_MOST((double)(process_status("VmRSS") - kibibytes), 8 << 10);
    CHECK(set_allocator(ctx, (matexa_allocator){}));
    buffer_free(input);
    buffer_free(output);
    matrix_free(m);
}

/* Many times keep scratch of their own on the device. */
static bool computes_times(matexa_context *context)
{
    const double times[] = {0, 1};
    const struct matrix a = matrix_random(MATEXA_D, 1, 1, 1), shape = {1, 1, 2, nullptr};
    struct buffer x = buffer_from(a, MATEXA_D, PACKED, MATEXA_ALLOC_DEVICE);
    struct buffer e = buffer_like(shape, MATEXA_D, PACKED, MATEXA_ALLOC_DEVICE);
    const matexa_status status =
        matexa_expm_times(context, one, 2, times, &x.view, &e.view, nullptr);
    const struct matrix got = buffer_take(e);
    const bool right = status == MATEXA_OK && cabsl(got.values[1] - cexpl(a.values[0])) < 1e-14;
    buffer_free(x);
    matrix_free(got);
    matrix_free(a);
    return right;
}

static void contexts_survive_a_reset()
{
    matexa_context *used_after = new_context(), *destroyed_after = new_context();
    CHECK(computes_correctly(used_after, 130, 1) && computes_times(used_after));
    CHECK(computes_correctly(destroyed_after, 130, 1) && computes_times(destroyed_after));
    require(cudaDeviceReset());
    CHECK(computes_correctly(used_after, 130, 1) && computes_times(used_after));
    matexa_destroy(destroyed_after);
    CHECK(computes_correctly(used_after, 130, 1) && computes_times(used_after));

    require(cudaDeviceReset());
    CHECK(matexa_synchronize(used_after) == MATEXA_OK);
    matexa_destroy(used_after);
    int (*get_state)(int, unsigned *, int *) = driver_function("cuDevicePrimaryCtxGetState");
    unsigned flags = 0;
    int active = 1;
    require(get_state(0, &flags, &active));
    CHECK(!active);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(a_callers_driver_context_is_kept),
        TEST(the_legacy_stream_is_refused_during_a_capture),
        TEST(destroying_a_context_spares_a_capture),
        TEST(per_thread_streams_follow_each_other),
        TEST(a_stream_follows_the_last_one_with_its_handle),
        TEST(outgrown_workspace_outlives_its_work),
        TEST(a_freed_block_outlives_its_work),
        TEST(a_million_calls_take_no_more_memory),
        TEST(contexts_survive_a_reset),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
