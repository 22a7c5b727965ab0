/* A model of the time that a job on host data takes on each backend. It rests on the processors'
 * nominal rates and fixed efficiencies, never on timing, so that choices repeat from run to run.
 * The constants were fitted on an H100 with 16 AVX-512 cores. */
#include "core/choice.h"
#include "core/gpu.h"
#include "core/pool.h"
#include <math.h>

/* This many are over on one core before a GPU has answered. */
constexpr int64_t SURELY_CPU_MULTIPLY_ADDS = 500000;

/* What an exponential's passes cost beside its products. */
constexpr double EXPM_ELEMENT_FLOPS = 100;

/* The derivatives of a condition number take as long as this many exponentials. */
constexpr double COND_EXPONENTIALS = 18;

constexpr double CORE_BANDWIDTH = 10e9;
constexpr double HOST_BANDWIDTH = 100e9;
/* On larger machines, cores share execution units and memory. */
constexpr double FULL_CORES = 4;
constexpr double SHARE_OF_FURTHER_CORES = 0.4;
/* The least work that is worth one more core in a batch. */
constexpr double FLOPS_PER_BATCH_THREAD = 5e5;
/* One matrix gains from threads as a root of its product's size, counted in these units.
 * An exponential's threads also meet at each pass. */
constexpr double GEMM_THREADING_FLOPS = 3e4;
constexpr double EXPM_THREADING_FLOPS = 3e6;

/* Pageable memory passes through pinned buffers, which the cores fill. */
constexpr double PAGEABLE_BANDWIDTH = 20e9;
constexpr double PAGEABLE_CORE_BANDWIDTH = 6e9;
constexpr double PINNED_BANDWIDTH = 25e9;
constexpr double GPU_CALL_SECONDS = 45e-6;
constexpr double GPU_PRODUCT_SECONDS = 2e-6;
/* Loading cuBLAS and its first product; and, before that, starting the driver and a context. */
constexpr double MODULE_START_SECONDS = 0.25;
constexpr double DRIVER_START_SECONDS = 0.5;
/* Stands in until CUDA starts, since even asking about a GPU bars forked children from it. */
static const struct device_facts UNSEEN_GPU = {20e12, 10e12, 1e12};

struct work {
    double products, product_flops; /* Of one matrix. */
    double flops;                   /* Of the whole job. */
    double order, batch;
    double threads_per_matrix;
    double bytes, pinned_bytes;
    bool single;
};

/* The products of order n that one matrix of a family's job takes, at a moderate norm. */
static double family_products(const struct job *job)
{
    const struct family_args *args = &job->family.args;
    const double count = (double)args->count, n = (double)args->a.rows, terms = 24;
    const double exponentials = fmin(EXPM_PRODUCTS * count, terms + count * terms / n);
    const double width = (double)args->b.cols / n;
    return job->family.run == family_multiply ? fmin(terms * width, exponentials + count * width)
                                              : exponentials;
}

static double products_of(const struct job *job)
{
    if (job->operation == OPERATION_FAMILY)
        return job->family.run == family_cond ? COND_EXPONENTIALS * EXPM_PRODUCTS
                                              : family_products(job);
    if (job->operation != OPERATION_COMPANIONS)
        return EXPM_PRODUCTS;
    const double each = job->companions.kind == COMPANION_PHI ? 1 : 2;
    return EXPM_PRODUCTS * (1 + each * (double)job->companions.count);
}

static bool is_modelled(const struct job *job)
{
    return job->operation == OPERATION_GEMM || job->operation == OPERATION_EXPM ||
           job->operation == OPERATION_COMPANIONS || job->operation == OPERATION_FAMILY;
}

static struct work measure(const struct job *job)
{
    const matexa_view *a = job->operands[0].view;
    const double elements = (double)a->rows * (double)a->cols;
    const double flops_per_multiply_add = type_is_complex(a->type) ? 8 : 2;
    struct work work = {.order = (double)(a->rows < a->cols ? a->rows : a->cols),
                        .batch = (double)a->batch,
                        .single = type_is_single(a->type)};
    if (job->operation == OPERATION_GEMM) {
        work.products = 1;
        work.product_flops = flops_per_multiply_add * elements * (double)job->gemm.c.cols;
        work.threads_per_matrix = cbrt(work.product_flops / GEMM_THREADING_FLOPS);
    } else {
        work.products = products_of(job);
        work.product_flops = flops_per_multiply_add * elements * (double)a->cols;
        work.threads_per_matrix = sqrt(work.product_flops / EXPM_THREADING_FLOPS);
        work.flops = EXPM_ELEMENT_FLOPS * elements;
    }
    work.flops = (work.flops + work.products * work.product_flops) * work.batch;

    for (int i = 0; i < job->operand_count; i++) {
        const struct operand *operand = &job->operands[i];
        const double bytes =
            (double)packed_bytes(operand->view) * (operand->read + operand->written);
        work.bytes += bytes;
        work.pinned_bytes += operand->pinned ? bytes : 0;
    }
    return work;
}

/* What one core sustains in a large double-precision product. */
static double core_flops()
{
#ifdef HAVE_X86_SIMD
    if (__builtin_cpu_supports("avx512f"))
        return 45e9;
    return __builtin_cpu_supports("fma") ? 30e9 : 8e9;
#else
    return 20e9;
#endif
}

struct device_facts choice_core_facts()
{
    return (struct device_facts){2 * core_flops(), core_flops(), CORE_BANDWIDTH};
}

static double cpu_seconds(double cores, const struct work *work)
{
    const double most = fmin(cores, FULL_CORES + SHARE_OF_FURTHER_CORES * (cores - FULL_CORES));
    const double over_batch = fmin(work->batch, work->flops / FLOPS_PER_BATCH_THREAD);
    const double threads = fmax(1, fmin(most, fmax(over_batch, work->threads_per_matrix)));

    const double half_speed_order = 4;
    const double efficiency = work->order / (work->order + half_speed_order);
    const double rate = core_flops() * (work->single ? 2 : 1) * efficiency * threads;
    return fmax(work->flops / rate, work->bytes / fmin(HOST_BANDWIDTH, CORE_BANDWIDTH * cores));
}

static double gpu_seconds(const struct device_facts *gpu, double cores, const struct work *work)
{
    const double pageable = fmin(PAGEABLE_BANDWIDTH, PAGEABLE_CORE_BANDWIDTH * cores);
    const double transfer =
        work->pinned_bytes / PINNED_BANDWIDTH + (work->bytes - work->pinned_bytes) / pageable;
    const double rate = GPU_EFFICIENCY * (work->single ? gpu->single_flops : gpu->double_flops);
    return GPU_CALL_SECONDS + work->products * GPU_PRODUCT_SECONDS + transfer +
           fmax(work->flops / rate, work->bytes / gpu->memory_bandwidth);
}

/* CUDA is started once the time that it would have saved exceeds the cost of starting it. So a
 * short program never pays that cost, and a long one loses at most that much again. */
static bool start_has_paid_off(matexa_context *ctx, double saving)
{
    if (saving <= 0)
        return false;
    ctx->forgone_seconds += saving;
    return ctx->forgone_seconds > MODULE_START_SECONDS &&
           (ctx->forgone_seconds > MODULE_START_SECONDS + DRIVER_START_SECONDS ||
            driver_has_started());
}

int64_t choice_threshold(const matexa_context *ctx)
{
    /* Even the smallest job must first wait for the stream. */
    if (ctx->call.options.use_stream)
        return -1;
    if (ctx->backend == MATEXA_CPU)
        return INT64_MAX;
    const bool device_workspace = ctx->call.workspace_memory == MATEXA_DEVICE;
    if (ctx->backend == MATEXA_CUDA || ctx->prefers_cuda || device_workspace)
        return -1;
    return SURELY_CPU_MULTIPLY_ADDS;
}

bool choice_favours_gpu(matexa_context *ctx, const struct job *job)
{
    if (ctx->call.options.workspace)
        return ctx->call.workspace_memory == MATEXA_DEVICE;
    if (ctx->prefers_cuda)
        return true;
    /* The others touch each element once, as a transfer does. */
    if (!is_modelled(job))
        return false;

    /* The model would take longer than the smallest jobs. */
    const matexa_view *a = job->operands[0].view;
    const int64_t width =
        job->operation == OPERATION_GEMM ? job->gemm.c.cols : EXPM_PRODUCTS * a->cols;
    const int64_t elements = a->rows * a->cols * a->batch;
    if (elements <= SURELY_CPU_MULTIPLY_ADDS &&
        choice_is_surely_cpu(ctx, a->type, elements * width))
        return false;

    const struct work work = measure(job);
    const double cores = pool_threads(&ctx->call), on_cpu = cpu_seconds(cores, &work);
    if (!ctx->has_facts) {
        const double saving = on_cpu - gpu_seconds(&UNSEEN_GPU, cores, &work);
        if (!gpu_has_started() && !start_has_paid_off(ctx, saving))
            return false;
        ctx->has_facts = !ctx->gpu_unusable && gpu_inspect(ctx) == MATEXA_OK;
        ctx->gpu_unusable = !ctx->has_facts;
    }
    return !ctx->has_facts || gpu_seconds(&ctx->facts, cores, &work) < on_cpu;
}
