/* Work on a caller's stream: order, deferred failures, and graphs replayed on new data. */
#include <cuda_runtime_api.h>

#include "tests/support/exponential.h"
#include "tests/support/families.h"
#include "tests/support/naive.h"
#include "tests/support/reference.h"

static cudaStream_t stream;
static const matexa_scalar one = {1, 0}, zero = {0, 0};

static void require(cudaError_t error)
{
    if (error != cudaSuccess)
        give_up("%s", cudaGetErrorString(error));
}

/* A new context, so that no earlier call has prepared anything for a capture. */
static void use_stream()
{
    if (!stream)
        require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    matexa_destroy(ctx);
    if (matexa_create(&ctx, MATEXA_CUDA) != MATEXA_OK)
        give_up("%s", matexa_last_error(nullptr));
    matexa_options options = current_options();
    options.use_stream = 1;
    options.stream = stream;
    CHECK_OK(matexa_set_options(ctx, &options));
}

static struct buffer on_device(struct matrix m, matexa_type type)
{
    return buffer_from(m, type, PACKED, MATEXA_ALLOC_DEVICE);
}

/* In the global mode, any wait or allocation by the library would invalidate the capture. */
static void begin_capture()
{
    require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
}

static cudaGraphExec_t end_capture(size_t *nodes)
{
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
    require(cudaStreamEndCapture(stream, &graph));
    require(cudaGraphGetNodes(graph, nullptr, nodes));
    require(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    require(cudaGraphDestroy(graph));
    return executable;
}

static void replay(cudaGraphExec_t graph)
{
    require(cudaGraphLaunch(graph, stream));
    require(cudaStreamSynchronize(stream));
}

static void check_each_exponential(matexa_type type, struct matrix a, struct matrix e,
                                   int64_t first)
{
    for (int64_t b = first; b < a.batch; b++)
        check_action(type, matrix_member(a, b), matrix_member(e, b));
}

/* The input arrives by the caller's own copy, which waits behind slow work in the stream. */
static void work_runs_in_stream_order()
{
    use_stream();
    const size_t slow_bytes = (size_t)sized(1 << 30, 1 << 20);
    void *slow = memory_allocate(MATEXA_ALLOC_DEVICE, slow_bytes);
    for (int64_t n = 3; n <= 192; n *= 4) {
        describe_case("n=%ld", (long)n);
        const struct matrix m = generate_mixed_batch(MATEXA_D, n, 3, 1, 4);
        const struct buffer source = on_device(m, MATEXA_D);
        struct buffer a = buffer_like(m, MATEXA_D, PACKED, MATEXA_ALLOC_DEVICE);
        for (int repeat = 0; repeat < 8; repeat++)
            require(cudaMemsetAsync(slow, 0, slow_bytes, stream));
        require(cudaMemcpyAsync(a.view.data, source.view.data,
                                (size_t)matrix_elements(m) * sizeof(double),
                                cudaMemcpyDeviceToDevice, stream));
        CHECK_OK(matexa_add(ctx, one, &a.view, one, &source.view, &a.view));
        CHECK_OK(matexa_expm(ctx, matexa_real(0.5), &a.view, &a.view, nullptr));
        require(cudaStreamSynchronize(stream));

        const struct matrix e = buffer_take(a);
        check_each_exponential(MATEXA_D, m, e, 0);
        CHECK_OK(matexa_synchronize(ctx));
        matrix_free(e);
        matrix_free(m);
        buffer_free(source);
    }
    memory_free(MATEXA_ALLOC_DEVICE, slow);
}

/* The CPU, which takes so small a job, must not read the input before it has arrived. */
static void host_data_waits_for_the_stream()
{
    use_stream();
    const size_t slow_bytes = (size_t)sized(1 << 30, 1 << 20);
    char *slow = memory_allocate(MATEXA_ALLOC_DEVICE, slow_bytes);
    double *x = memory_allocate(MATEXA_ALLOC_PINNED, sizeof *x);
    const matexa_options options = current_options();
    matexa_context *automatic = nullptr;
    CHECK(matexa_create(&automatic, MATEXA_AUTO) == MATEXA_OK);
    CHECK(matexa_set_options(automatic, &options) == MATEXA_OK);

    *x = 5;
    for (int repeat = 0; repeat < 8; repeat++)
        require(cudaMemsetAsync(slow, 0, slow_bytes, stream));
    require(cudaMemcpyAsync(x, slow, sizeof *x, cudaMemcpyDeviceToHost, stream));
    CHECK(matexa_dexpm(automatic, 1, x, 1, x, 1) == MATEXA_OK && *x == 1);
    matexa_destroy(automatic);
    memory_free(MATEXA_ALLOC_PINNED, x);
    memory_free(MATEXA_ALLOC_DEVICE, slow);
}

struct lane {
    matexa_context *context;
    cudaStream_t stream;
    struct matrix input;
    struct buffer a, e;
};

static void square_and_exponentiate(matexa_context *context, struct lane *lane)
{
    CHECK(!matexa_gemm(context, one, &lane->a.view, &lane->a.view, zero, &lane->e.view));
    CHECK(!matexa_expm(context, matexa_real(0.25), &lane->e.view, &lane->e.view, nullptr));
}

static void concurrent_streams_agree_with_serial_calls()
{
    const int64_t shapes[][2] = {{4, sized(50000, 20)},
                                 {40, sized(500, 2)},
                                 {40, sized(500, 2)},
                                 {GENERAL_SIZE, 2},
                                 {GENERAL_SIZE, 2}};
    struct lane lanes[COUNT(shapes)];
    use_stream();
    for (int i = 0; i < COUNT(lanes); i++) {
        struct lane *lane = &lanes[i];
        matexa_options options = current_options();
        require(cudaStreamCreateWithFlags(&lane->stream, cudaStreamNonBlocking));
        options.stream = lane->stream;
        CHECK(matexa_create(&lane->context, MATEXA_CUDA) == MATEXA_OK);
        CHECK(matexa_set_options(lane->context, &options) == MATEXA_OK);
        lane->input = matrix_random(MATEXA_D, shapes[i][0], shapes[i][0], shapes[i][1]);
        matrix_scale(MATEXA_D, lane->input, 1 / sqrt((double)shapes[i][0]));
        lane->a = on_device(lane->input, MATEXA_D);
        lane->e = on_device(lane->input, MATEXA_D);
    }
    for (int turn = 0; turn < sized(10, 1) * COUNT(lanes); turn++)
        square_and_exponentiate(lanes[turn % COUNT(lanes)].context, &lanes[turn % COUNT(lanes)]);
    for (int i = 0; i < COUNT(lanes); i++)
        CHECK(matexa_synchronize(lanes[i].context) == MATEXA_OK);

    for (struct lane *lane = lanes; lane < lanes + COUNT(lanes); lane++) {
        const struct matrix concurrent = buffer_read(&lane->e);
        square_and_exponentiate(ctx, lane);
        CHECK_OK(matexa_synchronize(ctx));
        const struct matrix serial = buffer_take(lane->e);
        CHECK(matrix_is_finite(serial) && matrix_equal(concurrent, serial));
        matexa_destroy(lane->context);
        require(cudaStreamDestroy(lane->stream));
        buffer_free(lane->a);
        matrix_free(lane->input);
        matrix_free(concurrent);
        matrix_free(serial);
    }
}

static void first_failure_is_deferred_and_reported_once()
{
    use_stream();
    for (int64_t n = 3; n <= 192; n *= 4) {
        describe_case("n=%ld", (long)n);
        const struct matrix m = generate_mixed_batch(MATEXA_D, n, 3, 1, 4);
        struct buffer good = on_device(m, MATEXA_D);
        *at(matrix_member(m, 2), 0, 0) = 1e4;
        struct buffer overflowing = on_device(m, MATEXA_D);
        *at(m, 0, 0) = NAN;
        struct buffer nonfinite = on_device(m, MATEXA_D);

        CHECK_OK(matexa_expm(ctx, one, &overflowing.view, &overflowing.view, nullptr));
        CHECK_OK(matexa_expm(ctx, one, &nonfinite.view, &nonfinite.view, nullptr));
        CHECK_OK(matexa_expm(ctx, one, &good.view, &good.view, nullptr));
        CHECK_STATUS(matexa_synchronize(ctx), MATEXA_OVERFLOW);
        CHECK_OK(matexa_synchronize(ctx));
        buffer_free(good);
        buffer_free(overflowing);
        buffer_free(nonfinite);
        matrix_free(m);
    }
}

static void check_expm_graph(matexa_type type, int64_t n)
{
    enum {
        BATCH = 5
    };
    const struct matrix shape = {n, n, BATCH, nullptr};
    const struct buffer a = buffer_like(shape, type, PADDED, MATEXA_ALLOC_DEVICE);
    struct buffer e = buffer_like(shape, type, ROW_MAJOR, MATEXA_ALLOC_DEVICE);
    int32_t statuses[BATCH], *on_gpu = memory_allocate(MATEXA_ALLOC_DEVICE, sizeof statuses);
    size_t nodes = 0;
    begin_capture();
    CHECK_OK(matexa_expm(ctx, one, &a.view, &e.view, on_gpu));
    cudaGraphExec_t graph = end_capture(&nodes);

    /* Each replay needs another scheme and scaling. In the second, the first matrix holds NaN. */
    static const double norms[] = {1e-3, 3, 50};
    for (int round = 0; round < COUNT(norms); round++) {
        describe_case("%c, n=%ld, replay %d", type_letter(type), (long)n, round);
        const struct matrix m =
            generate_mixed_batch(type, n, BATCH, norms[round] / 2, norms[round]);
        const bool spoilt = round == 1;
        m.values[0] = spoilt ? NAN : m.values[0];
        buffer_write(&a, m);
        replay(graph);
        CHECK_STATUS(matexa_synchronize(ctx), spoilt ? MATEXA_NONFINITE : MATEXA_OK);
        memory_copy(MATEXA_ALLOC_DEVICE, statuses, on_gpu, sizeof statuses);
        for (int b = 0; b < BATCH; b++)
            CHECK(statuses[b] == (spoilt && b == 0 ? MATEXA_NONFINITE : MATEXA_OK));
        const struct matrix got = buffer_read(&e);
        check_each_exponential(type, m, got, spoilt);
        matrix_free(got);
        matrix_free(m);
    }
    require(cudaGraphExecDestroy(graph));
    memory_free(MATEXA_ALLOC_DEVICE, on_gpu);
    buffer_free(e);
    buffer_free(a);
}

static void fused_expm_replays_on_new_data()
{
    static const int64_t sizes[] = {1, 3, 4, 7, 16, 20, 32, 45, 64};
    use_stream();
    FOR_EACH_TYPE (type)
        for (int s = 0; s < COUNT(sizes); s++)
            if (!case_is_dropped())
                check_expm_graph(type, sizes[s]);
}

static void large_expm_refuses_capture()
{
    use_stream();
    const struct matrix m = generate(GAUSSIAN, MATEXA_D, 300, 2);
    struct buffer a = on_device(m, MATEXA_D);
    size_t nodes = 0;
    begin_capture();
    CHECK_STATUS(matexa_expm(ctx, one, &a.view, &a.view, nullptr), MATEXA_ECAPTURE);
    require(cudaGraphExecDestroy(end_capture(&nodes)));
    CHECK(nodes == 0);

    CHECK_OK(matexa_expm(ctx, one, &a.view, &a.view, nullptr));
    CHECK_OK(matexa_synchronize(ctx));
    const struct matrix e = buffer_take(a);
    check_action(MATEXA_D, m, e);
    matrix_free(e);
    matrix_free(m);
}

/* L(A, I) and phi_0(A) are both exp(A). */
static matexa_status call_companion(bool phi, const struct buffer *a, const struct buffer *identity,
                                    struct buffer *out)
{
    return phi ? matexa_phi(ctx, 1, one, &a->view, &out->view, nullptr)
               : matexa_expm_frechet(ctx, MATEXA_FORWARD, one, &a->view, &identity->view, nullptr,
                                     &out->view, nullptr);
}

static void check_companions_on_stream(bool phi, int64_t n, bool is_fused)
{
    describe_case("%s, n=%ld", phi ? "phi" : "derivative", (long)n);
    const struct matrix m = generate(GAUSSIAN, MATEXA_D, n, 2), unit = matrix_identity(n);
    const struct buffer a = buffer_like(m, MATEXA_D, PACKED, MATEXA_ALLOC_DEVICE);
    const struct buffer identity = on_device(unit, MATEXA_D);
    struct buffer out =
        buffer_like((struct matrix){n, n, 1 + phi, nullptr}, MATEXA_D, PACKED, a.memory);
    CHECK_OK(call_companion(phi, &a, &identity, &out));
    CHECK_STATUS(matexa_synchronize(ctx), MATEXA_NONFINITE);

    size_t nodes = 0;
    begin_capture();
    CHECK_STATUS(call_companion(phi, &a, &identity, &out), is_fused ? MATEXA_OK : MATEXA_ECAPTURE);
    cudaGraphExec_t graph = end_capture(&nodes);
    CHECK((nodes > 0) == is_fused);
    buffer_write(&a, m);
    if (is_fused)
        replay(graph);
    else
        CHECK_OK(call_companion(phi, &a, &identity, &out));
    CHECK_OK(matexa_synchronize(ctx));
    const struct matrix got = buffer_take(out);
    check_action(MATEXA_D, m, matrix_member(got, 0));

    require(cudaGraphExecDestroy(graph));
    buffer_free(identity);
    buffer_free(a);
    matrix_free(got);
    matrix_free(unit);
    matrix_free(m);
}

static void companions_defer_failures_and_replay()
{
    use_stream();
    for (int phi = 0; phi < 2; phi++) {
        check_companions_on_stream(phi, 3, true);
        check_companions_on_stream(phi, 20, true);
        check_companions_on_stream(phi, GENERAL_SIZE, false);
    }
}

static matexa_status call_family(int function, const matexa_view *a, matexa_view *e, double *cond)
{
    static const double time = 1;
    if (function == 0)
        return matexa_expm_times(ctx, one, 1, &time, a, e, nullptr);
    return function == 1 ? matexa_expm_multiply(ctx, one, 1, nullptr, a, a, e, nullptr)
                         : matexa_expm_cond(ctx, one, a, cond, nullptr);
}

/* These calls wait, so they return a matrix's failure themselves, and defer nothing. */
static void family_waits_and_refuses_capture()
{
    use_stream();
    const struct matrix m = generate(GAUSSIAN, MATEXA_D, 5, 2);
    const struct buffer a = on_device(m, MATEXA_D),
                        bad = buffer_like(m, MATEXA_D, PACKED, a.memory);
    struct buffer e = buffer_like(m, MATEXA_D, PACKED, a.memory);
    double *cond = memory_allocate(a.memory, sizeof *cond);
    for (int function = 2; function >= 0; function--) {
        size_t nodes = 0;
        begin_capture();
        CHECK_STATUS(call_family(function, &a.view, &e.view, cond), MATEXA_ECAPTURE);
        require(cudaGraphExecDestroy(end_capture(&nodes)));
        CHECK(nodes == 0);
        CHECK_STATUS(call_family(function, &bad.view, &e.view, cond), MATEXA_NONFINITE);
        CHECK_OK(call_family(function, &a.view, &e.view, cond));
    }
    const struct matrix got = buffer_take(e);
    check_action(MATEXA_D, m, got);
    CHECK_OK(matexa_synchronize(ctx));
    memory_free(a.memory, cond);
    buffer_free(bad);
    buffer_free(a);
    matrix_free(got);
    matrix_free(m);
}

/* Scales the inner dimension of A up and that of B down, which no split into short floats bears. */
static void grade(struct operands o)
{
    for (int64_t b = 0; b < o.a.batch; b++) {
        for (int64_t k = 0; k < o.a.cols; k++) {
            const double factor = ldexp(1, (int)random_between(-50, 50));
            for (int64_t i = 0; i < o.a.rows; i++) {
                *at(matrix_member(o.a, b), i, k) *= factor;
                *at(matrix_member(o.b, b), k, i) /= factor;
            }
        }
    }
}

/* The leading columns of each matrix suffice, and keep the naive loops short. */
static void check_leading_columns(struct operands o, struct matrix product, struct matrix doubled)
{
    for (int64_t b = 0; b < product.batch; b++) {
        struct matrix columns = matrix_member(product, b);
        columns.cols = columns.cols < 4 ? columns.cols : 4;
        check_gemm(
            (struct operands){o.type, 1, 0, matrix_member(o.a, b), matrix_member(o.b, b), o.c},
            columns);
    }
    matrix_scale(o.type, product, 2);
    CHECK(matrix_equal(doubled, product));
}

static void check_product_graph(matexa_type type, int64_t n, int64_t batch, enum layout layout)
{
    const struct matrix shape = {n, n, batch, nullptr};
    struct buffer buffers[4];
    for (int k = 0; k < COUNT(buffers); k++)
        buffers[k] = buffer_like(shape, type, layout, MATEXA_ALLOC_DEVICE);
    size_t nodes = 0;
    describe_case("%c, n=%ld, batch %ld, %s", type_letter(type), (long)n, (long)batch,
                  layout_name(layout));
    begin_capture();
    CHECK_OK(matexa_gemm(ctx, one, &buffers[0].view, &buffers[1].view, zero, &buffers[2].view));
    CHECK_OK(matexa_add(ctx, one, &buffers[2].view, one, &buffers[2].view, &buffers[3].view));
    cudaGraphExec_t graph = end_capture(&nodes);

    struct operands o = {.type = type};
    o.a = matrix_random(type, n, n, batch);
    o.b = matrix_random(type, n, n, batch);
    for (int round = 0; round < 2; round++, grade(o)) {
        buffer_write(&buffers[0], o.a);
        buffer_write(&buffers[1], o.b);
        replay(graph);
        const struct matrix product = buffer_read(&buffers[2]), doubled = buffer_read(&buffers[3]);
        check_leading_columns(o, product, doubled);
        matrix_free(product);
        matrix_free(doubled);
    }
    operands_free(o);
    require(cudaGraphExecDestroy(graph));
    for (int k = 0; k < COUNT(buffers); k++)
        buffer_free(buffers[k]);
}

static void gemm_and_add_replay_on_new_data()
{
    FOR_EACH_TYPE (type) {
        if (case_is_dropped())
            continue;
        use_stream();
        check_product_graph(type, 150, 2, STRIDED);
        check_product_graph(type, 4, 1000, PACKED);
        check_product_graph(type, 40, 7, PADDED);
        check_product_graph(type, sized(type == MATEXA_S ? 2048 : 1024, 200), 1, PACKED);
    }
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(work_runs_in_stream_order),
        TEST(host_data_waits_for_the_stream),
        TEST(concurrent_streams_agree_with_serial_calls),
        TEST(first_failure_is_deferred_and_reported_once),
        TEST(fused_expm_replays_on_new_data),
        TEST(large_expm_refuses_capture),
        TEST(companions_defer_failures_and_replay),
        TEST(family_waits_and_refuses_capture),
        TEST(gemm_and_add_replay_on_new_data),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
