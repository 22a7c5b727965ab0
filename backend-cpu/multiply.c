/* Each task computes a block of C from start to finish, packing for itself, so threads never wait
 * for each other and any of them may come late. */
#include "backend-cpu/multiply.h"

#include "core/pool.h"

#include <math.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    UNPACKED_BYTES = 960 << 10, /* Of the three operands together. */
    /* What a task pays for reading a row of A, in columns of C, and a column of B, in rows. */
    ROW_COST = 32,
    COLUMN_COST = 12,
    MOST_ROUNDS = 8,
    CHUNK_NANOSECONDS = 20000,
    LEAST_DOT_DEPTH = 5,
    STREAM_BUFFER_BYTES = 4096,
    BUFFER_ROWS = 32,
    BUFFER_BYTES = 32768
};

struct job {
    const struct products *batch;
    const struct product_kernels *kernels;
    batch_kernel *multiply_whole;
    void *scratch; /* Null unless the operands are packed. */
    int64_t rows, cols;
    int64_t row_parts, col_parts;
    int64_t cached_rows; /* Of A, in one packed block. */
};

static const struct product_kernels *kernels_for(matexa_type type)
{
    return (*SIMD_SELECT(product_kernels))[type];
}

product_kernel *cpu_product_kernel(matexa_type type)
{
    return kernels_for(type)->multiply;
}

/* Half of a core's L2 cache. The query traps into a hypervisor, so it is made once. */
static int64_t block_bytes()
{
    static atomic_long known;
    long bytes = atomic_load_explicit(&known, memory_order_relaxed);
    if (bytes == 0) {
#ifdef _SC_LEVEL2_CACHE_SIZE
        bytes = sysconf(_SC_LEVEL2_CACHE_SIZE) / 2;
#endif
        bytes = bytes > 0 ? bytes : 256 << 10;
        atomic_store_explicit(&known, bytes, memory_order_relaxed);
    }
    return bytes;
}

static struct product block_of(struct product whole, const struct products *batch, int64_t top,
                               int64_t left, int64_t rows, int64_t cols)
{
    whole.m = smaller(rows, whole.m - top);
    whole.n = smaller(cols, whole.n - left);
    whole.a = factor_from(whole.a, batch->type, top, 0);
    whole.b = factor_from(whole.b, batch->type, 0, left);
    whole.c = skip_elements(whole.c, batch->type, (top * batch->c_row_stride) + (left * whole.ldc));
    return whole;
}

/* For a C that is contiguous in neither direction. */
static void multiply_through_buffer(const struct job *job, const struct product *product)
{
    alignas(64) char buffer[BUFFER_BYTES];
    const struct products *batch = job->batch;
    const struct move_kernels *move = (*SIMD_SELECT(move_kernels))[batch->type];
    int64_t cols = BUFFER_BYTES / BUFFER_ROWS / (int64_t)type_bytes(batch->type);
    for (int64_t left = 0; left < product->n; left += cols) {
        for (int64_t top = 0; top < product->m; top += BUFFER_ROWS) {
            struct product block = block_of(*product, batch, top, left, BUFFER_ROWS, cols);
            struct factor c = {block.c, batch->c_row_stride, block.ldc, false};
            if (block.beta.re != 0 || block.beta.im != 0)
                move->gather(block.m, block.n, &c, buffer, BUFFER_ROWS);
            struct product buffered = block;
            buffered.c = buffer;
            buffered.ldc = BUFFER_ROWS;
            job->kernels->multiply(&buffered);
            move->scatter(block.m, block.n, buffer, BUFFER_ROWS, block.c, c.row_stride, block.ldc);
        }
    }
}

static void multiply_blocks(void *context, int64_t begin, int64_t end, int worker)
{
    const struct job *job = context;
    int64_t parts = job->row_parts * job->col_parts;
    for (int64_t task = begin; task < end; task++) {
        int64_t part = task % parts;
        struct product block = block_of(product_at(job->batch, task / parts), job->batch,
                                        part % job->row_parts * job->rows,
                                        part / job->row_parts * job->cols, job->rows, job->cols);
        if (job->batch->c_row_stride != 1)
            multiply_through_buffer(job, &block);
        else if (job->scratch)
            job->kernels->multiply_packed(&block, pool_scratch(worker, job->scratch),
                                          block_bytes());
        else
            job->kernels->multiply(&block);
    }
}

static void multiply_whole_matrices(void *context, int64_t begin, int64_t end,
                                    [[maybe_unused]] int worker)
{
    const struct job *job = context;
    struct product first = product_at(job->batch, begin);
    job->multiply_whole(&first, end - begin, &job->batch->strides);
}

/* Small products are bound by memory, and an ordinary store would read C's cache lines first. */
static bool suits_streaming(const struct products *batch)
{
    const struct product *first = &batch->first;
    int64_t bytes = first->m * first->n * (int64_t)type_bytes(batch->type);
    return first->beta.re == 0 && first->beta.im == 0 && first->ldc == first->m &&
           batch->strides.c == first->m * first->n && bytes <= STREAM_BUFFER_BYTES &&
           bytes * batch->count > STREAMED_BYTES;
}

/* The kernel of add can store without first reading the output's cache lines. */
static void stream_out(matexa_type type, const void *from, void *to, int64_t count)
{
    const struct sum copy = {.rows = count,
                             .cols = 1,
                             .c = to,
                             .ldc = count,
                             .bypass_cache = true,
                             .count = 1,
                             .terms = {{matexa_real(1), from, count, false}}};
    (*SIMD_SELECT(sum_kernels))[type]->add(&copy);
}

static void multiply_and_stream(void *context, int64_t begin, int64_t end,
                                [[maybe_unused]] int worker)
{
    const struct job *job = context;
    const struct products *batch = job->batch;
    alignas(64) char buffer[STREAM_BUFFER_BYTES];
    int64_t step = STREAM_BUFFER_BYTES / (batch->strides.c * (int64_t)type_bytes(batch->type));
    for (; begin < end; begin += step) {
        int64_t count = smaller(step, end - begin);
        struct product first = product_at(batch, begin);
        void *c = first.c;
        first.c = buffer;
        job->multiply_whole(&first, count, &batch->strides);
        stream_out(batch->type, buffer, c, count * batch->strides.c);
    }
}

/* Cuts C into about this many parts, and estimates how long the threads would take over them. */
static double split(struct job *job, int64_t row_parts, int64_t col_parts, int threads)
{
    const struct product *product = &job->batch->first;
    job->rows = round_up(divide_up(product->m, row_parts), job->kernels->tile_rows);
    job->cols = round_up(divide_up(product->n, col_parts), job->kernels->tile_cols);
    job->row_parts = divide_up(product->m, job->rows);
    job->col_parts = divide_up(product->n, job->cols);
    double rows = (double)smaller(job->rows, product->m);
    double cols = (double)smaller(job->cols, product->n);
    double reads_of_b = job->scratch ? (double)divide_up(job->rows, job->cached_rows) : 1;
    double task = (rows * cols) + (ROW_COST * rows) + (COLUMN_COST * cols * reads_of_b);
    int64_t rounds = divide_up(job->batch->count * job->row_parts * job->col_parts, threads);
    /* Some thread is always slower than the others, which smaller tasks make up for. */
    return ((double)rounds + 0.25) * task;
}

/* 1, 2, 3, 4, 6, 8, 12, 16 and so on. */
static int64_t next_count(int64_t count)
{
    return count + larger(1, count % 3 == 0 ? count / 3 : count / 2);
}

static void choose_blocks(struct job *job, int threads)
{
    int64_t sharing = divide_up(threads, job->batch->count);
    int64_t row_bytes = smaller(job->batch->first.k, job->kernels->packed_depth) *
                        (int64_t)type_bytes(job->batch->type);
    job->cached_rows = larger(job->kernels->tile_rows, block_bytes() / row_bytes);
    int64_t most_rounds = job->scratch ? MOST_ROUNDS : 1;
    struct job best = *job;
    double least = INFINITY;
    for (int64_t rounds = 1; rounds <= most_rounds; rounds = next_count(rounds)) {
        int64_t tasks = rounds * sharing;
        for (int64_t col_parts = 1; col_parts <= tasks; col_parts = next_count(col_parts)) {
            double time = split(job, tasks / col_parts, col_parts, threads);
            if (time < least) {
                least = time;
                best = *job;
            }
        }
    }
    *job = best;
}

static bool suits_dots(const struct products *batch)
{
    const struct product *product = &batch->first;
    return product->n == 1 && product->a.col_stride == 1 && product->b.row_stride == 1 &&
           batch->c_row_stride == 1 && product->k >= LEAST_DOT_DEPTH;
}

const char *multiply_on_pool(struct cpu_state *state, const struct products *batch)
{
    const struct product *product = &batch->first;
    const struct product_kernels *kernels = kernels_for(batch->type);
    const bool in_dots = suits_dots(batch);
    struct job job = {.batch = batch,
                      .kernels = kernels,
                      .multiply_whole = in_dots ? kernels->multiply_dots : kernels->multiply_batch,
                      .rows = product->m,
                      .cols = product->n,
                      .row_parts = 1,
                      .col_parts = 1};
    double element_bytes = (double)type_bytes(batch->type);
    double input_bytes = (double)(product->m + product->n) * (double)product->k * element_bytes;
    double output_bytes = (double)product->m * (double)product->n * element_bytes;
    double rate = kernels->tile_rows * (type_is_complex(batch->type) ? 0.75 : 1.5);
    double nanoseconds = 5 + (multiply_adds(product) / rate) + ((input_bytes + output_bytes) / 100);
    int threads = pool_threads_for(state->call, nanoseconds * (double)batch->count);

    if (input_bytes + output_bytes > UNPACKED_BYTES && batch->c_row_stride == 1 && !in_dots)
        job.scratch = cpu_scratch(state);
    if (threads == 1 && !job.scratch && batch->c_row_stride == 1) {
        job.multiply_whole(product, batch->count, &batch->strides);
        return REGISTER_BLOCKED_ROUTE;
    }
    if (threads > 1 && batch->count < 8 * (int64_t)threads && !in_dots)
        choose_blocks(&job, threads);

    int64_t tasks = batch->count * job.row_parts * job.col_parts;
    int64_t chunk = tasks;
    if (threads > 1)
        chunk = smaller((int64_t)(CHUNK_NANOSECONDS / nanoseconds), tasks / threads / 4);
    bool is_plain = tasks == batch->count && !job.scratch && batch->c_row_stride == 1;
    pool_task *whole = suits_streaming(batch) ? multiply_and_stream : multiply_whole_matrices;
    pool_for(threads, tasks, chunk, is_plain ? whole : multiply_blocks, &job);
    return job.scratch ? "packed product" : REGISTER_BLOCKED_ROUTE;
}
