/* The model of what a machine's calls cost. */
#include "core/choice.h"
#include "core/family/machine.h"
#include "core/pool.h"

/* The least work that keeps one more thread busy. */
constexpr double THREAD_SECONDS = 1e-5;

matexa_status machine_learn_rates(struct machine *machine)
{
    machine->threads = machine->gpu ? 1 : pool_threads(machine->call);
    machine->call_seconds = machine->gpu ? 15e-6 : 1e-7;
    struct gpu *gpu = machine->gpu;
    if (gpu && gpu->facts.memory_bandwidth == 0)
        TRY(gpu->module->inspect(machine->call, &gpu->device, &gpu->facts));
    const struct device_facts facts = gpu ? gpu->facts : choice_core_facts();
    const double efficiency = machine->gpu ? GPU_EFFICIENCY : 1;
    machine->double_flops = efficiency * facts.double_flops;
    machine->single_flops = efficiency * facts.single_flops;
    machine->bandwidth = facts.memory_bandwidth;
    return MATEXA_OK;
}

static double call_seconds(const struct machine *machine, double on_one_thread)
{
    const double threads = fmax(1, fmin(machine->threads, on_one_thread / THREAD_SECONDS));
    return machine->call_seconds + on_one_thread / threads;
}

static double multiply_add_seconds(const struct machine *machine, matexa_type type)
{
    return (type_is_complex(type) ? 8 : 2) /
           (type_is_single(type) ? machine->single_flops : machine->double_flops);
}

/* A core's caches are several times faster than its share of memory. */
static double byte_seconds(const struct machine *machine, double bytes)
{
    return (!machine->gpu && bytes < 8e6 ? 0.2 : 1) / machine->bandwidth;
}

double machine_gemm_seconds(const struct machine *machine, matexa_type type, int64_t m, int64_t n,
                            int64_t k, double batch)
{
    const double rows = (double)m, cols = (double)n, depth = (double)k;
    const double bytes = (rows * depth + depth * cols + rows * cols) * (double)type_bytes(type);
    return call_seconds(machine,
                        batch * (rows * cols * depth * multiply_add_seconds(machine, type) +
                                 bytes * byte_seconds(machine, bytes)));
}

double machine_pass_seconds(const struct machine *machine, matexa_type type, double elements)
{
    const double bytes = 2 * elements * (double)type_bytes(type);
    return call_seconds(machine, bytes * byte_seconds(machine, bytes));
}

double machine_expm_seconds(const struct machine *machine, matexa_type type, int64_t n,
                            double batch, double squarings)
{
    /* The passes between the products cost about as much as a dozen more real columns. */
    const double order = (double)n, products = EXPM_PRODUCTS - 1 + squarings;
    const double passes = type_is_complex(type) ? 6 : 12;
    const double each =
        products * order * order * (order + passes) * multiply_add_seconds(machine, type);
    /* The threads of one matrix meet after every product. */
    const double alone = products * call_seconds(machine, each / products);
    return fmax(2 * machine->call_seconds + call_seconds(machine, batch * each),
                machine->gpu ? 0 : alone);
}
