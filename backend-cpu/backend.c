/* The CPU backend's table, and its state. */
#include "backend-cpu/blas.h"
#include "backend-cpu/expm/expm.h"
#include "backend-cpu/operations.h"
#include "backend-cpu/simd.h"
#include "backend-cpu/state.h"
#include "core/pool.h"

static matexa_status cpu_open(struct call *call, [[maybe_unused]] int device, void **state)
{
    struct cpu_state *cpu = malloc(sizeof *cpu);
    if (!cpu)
        return call_fail(call, MATEXA_ENOMEM, "There is no room for the CPU backend's state.");
    *cpu = (struct cpu_state){.call = call, .workspace = workspace_on_host(call)};
    for (matexa_type type = MATEXA_S; type <= MATEXA_Z; type++)
        cpu->multiply[type] = cpu_product_kernel(type);
    *state = cpu;
    return MATEXA_OK;
}

void *cpu_scratch(struct cpu_state *state)
{
    if (!state->scratch)
        state->scratch = aligned_alloc(64, POOL_SCRATCH_BYTES);
    if (!state->scratch)
        state->call->report.fallback = "no memory for cache blocks";
    return state->scratch;
}

static void cpu_release_workspace(void *state)
{
    struct cpu_state *cpu = state;
    workspace_release(&cpu->workspace);
    free(cpu->scratch);
    cpu->scratch = nullptr;
}

static void cpu_close(void *state)
{
    cpu_release_workspace(state);
    free(state);
}

static matexa_status cpu_describe(char *text, size_t size)
{
    char blas[256];
    blas_describe(blas, sizeof blas);
    int threads = pool_threads(&(struct call){});
    (void)snprintf(text, size, "%d %s, %s kernels; %s", threads,
                   threads == 1 ? "thread" : "threads", simd_name(simd_level()), blas);
    return MATEXA_OK;
}

static matexa_status cpu_synchronize([[maybe_unused]] void *state)
{
    return MATEXA_OK;
}

const struct backend_ops matexa_cpu_backend = {
    .open = cpu_open,
    .close = cpu_close,
    .describe = cpu_describe,
    .synchronize = cpu_synchronize,
    .release_workspace = cpu_release_workspace,
    .gemm = cpu_gemm,
    .add = cpu_add,
    .copy = cpu_copy,
    .norm = cpu_norm,
    .map = cpu_map,
    .expm = cpu_expm,
    .expm_workspace = cpu_expm_workspace,
    .expm_companions = cpu_expm_companions,
    .expm_multiples = cpu_expm_multiples,
};
