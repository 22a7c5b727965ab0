/* Runs a kernel's threads as fibers. Each warp runs as far ahead as the barriers let it, and each
 * lane likewise, so a missing barrier gives a wrong result. */
#include "tests/cuda-sim/sim.h"

#include <algorithm>
#include <sys/mman.h>
#include <thread>
#include <vector>

#ifndef __x86_64__
#error "The CUDA simulator switches fibers with x86-64 instructions."
#endif

__thread uint3 threadIdx, blockIdx, blockDim, gridDim;

/* swapcontext() would cost a system call. */
extern "C" void sim_switch(void **save, void *resume);
asm(R"(
    .pushsection .text
    .type sim_switch, @function
sim_switch:
    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
    pop %rax
    jmp *%rax
    .popsection
)");

namespace sim
{
namespace
{
constexpr size_t STACK_BYTES = (128 << 10) + 192; /* Not a power of two, to spread over caches. */
constexpr int SAVED_REGISTERS = 6;
constexpr unsigned char POISON = 0xff;

enum class State {
    ready,
    paused,
    at_exchange,
    at_barrier,
    done
};

struct Fiber {
    void *stack_pointer;
    uint3 index;
    State state;
    unsigned mask, source;
    uint64_t offer;
    Exchange answer;
};

struct Block {
    const Kernel *kernel;
    std::vector<Fiber> fibers;
    char *stacks;
    Fiber *running;
    void *scheduler;
};

__thread Block *block __attribute__((tls_model("initial-exec")));

Fiber &suspend(State state)
{
    Fiber &self = *block->running;
    self.state = state;
    sim_switch(&self.stack_pointer, block->scheduler);
    return self;
}

void fiber_main()
{
    block->kernel->thread();
    suspend(State::done);
}

/* Completes the exchange that lane first waits at, if all of its living lanes have arrived. */
bool complete_exchange(Fiber *lanes, unsigned count, unsigned first)
{
    const unsigned mask = lanes[first].mask;
    if (!(mask >> first & 1))
        fault("a lane is missing from its own mask");
    unsigned present = 0;
    unsigned ballot = 0;
    for (unsigned i = 0; i < count; i++) {
        if (!(mask >> i & 1) || lanes[i].state == State::done)
            continue;
        if (lanes[i].state != State::at_exchange || lanes[i].mask != mask)
            return false;
        present |= 1U << i;
        ballot |= unsigned{lanes[i].offer != 0} << i;
    }
    for (unsigned i = 0; i < count; i++) {
        if (!(present >> i & 1))
            continue;
        const unsigned source = lanes[i].source;
        lanes[i].answer = {present >> source & 1 ? lanes[source].offer : ~uint64_t{}, ballot};
        lanes[i].state = State::ready;
    }
    return true;
}

void run_warp(Fiber *lanes, unsigned count)
{
    for (bool moved = true; moved;) {
        for (unsigned i = 0; i < count; i++) {
            if (lanes[i].state != State::ready)
                continue;
            block->running = &lanes[i];
            threadIdx = lanes[i].index;
            sim_switch(&block->scheduler, lanes[i].stack_pointer);
        }
        moved = false;
        for (unsigned i = 0; i < count; i++)
            if (lanes[i].state == State::at_exchange)
                moved |= complete_exchange(lanes, count, i);
    }
}

/* Readies the fibers that can go on once no warp can move; returns false when all are done. */
bool release(std::vector<Fiber> &fibers)
{
    const auto any = [&](State state) {
        return std::any_of(fibers.begin(), fibers.end(),
                           [state](const Fiber &fiber) { return fiber.state == state; });
    };
    const State released = any(State::paused) ? State::paused : State::at_barrier;
    if (released == State::paused)
        std::this_thread::yield();
    else if (any(State::at_exchange))
        fault("deadlock: lanes wait for others that never join their shuffle, vote or __syncwarp");
    uint64_t votes = 0;
    for (const Fiber &fiber : fibers)
        votes += fiber.state == released && fiber.offer;
    for (Fiber &fiber : fibers) {
        if (fiber.state == released) {
            fiber.answer.value = votes;
            fiber.state = State::ready;
        }
    }
    return any(State::ready);
}

void run_block(size_t shared_bytes)
{
    unsigned char *shared = block->kernel->shared();
    std::memset(shared, POISON, shared_bytes + SHARED_GUARD);
    const auto threads = static_cast<unsigned>(block->fibers.size());
    for (unsigned i = 0; i < threads; i++) {
        void **top = reinterpret_cast<void **>(block->stacks + (i + 1) * STACK_BYTES);
        top[-1] = nullptr;
        top[-2] = reinterpret_cast<void *>(fiber_main);
        Fiber &fiber = block->fibers[i];
        fiber.stack_pointer = top - 2 - SAVED_REGISTERS;
        fiber.index = {i % blockDim.x, i / blockDim.x % blockDim.y, i / blockDim.x / blockDim.y};
        fiber.state = State::ready;
    }
    do {
        for (unsigned first = 0; first < threads; first += warpSize)
            run_warp(&block->fibers[first], std::min<unsigned>(warpSize, threads - first));
    } while (release(block->fibers));
    if (std::count(shared + shared_bytes, shared + shared_bytes + SHARED_GUARD, POISON) !=
        SHARED_GUARD)
        fault("a kernel wrote past its dynamic shared memory");
}

/* Stacks for the most threads that a block can have; they are kept for later launches. */
char *stacks_for(size_t slot)
{
    static auto &slots = *new std::vector<char *>;
    while (slots.size() <= slot) {
        void *memory = mmap(nullptr, 1024 * STACK_BYTES, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (memory == MAP_FAILED)
            fault("no memory for the fibers' stacks");
        slots.push_back(static_cast<char *>(memory));
    }
    return slots[slot];
}

/* Last block first, since a device promises no order. */
void run_blocks(const cudaLaunchConfig_t &config, const Kernel &kernel, char *stacks, size_t first,
                size_t end)
{
    gridDim = {config.gridDim.x, config.gridDim.y, config.gridDim.z};
    blockDim = {config.blockDim.x, config.blockDim.y, config.blockDim.z};
    Block state = {&kernel, std::vector<Fiber>(size_t{blockDim.x} * blockDim.y * blockDim.z),
                   stacks, nullptr, nullptr};
    block = &state;
    for (size_t i = end; i-- > first;) {
        blockIdx = {unsigned(i % gridDim.x), unsigned(i / gridDim.x % gridDim.y),
                    unsigned(i / gridDim.x / gridDim.y)};
        run_block(config.dynamicSmemBytes);
    }
    block = nullptr;
}
} // namespace

Exchange exchange(unsigned mask, uint64_t value, unsigned source)
{
    block->running->mask = mask;
    block->running->offer = value;
    block->running->source = source;
    return suspend(State::at_exchange).answer;
}

unsigned barrier(bool vote)
{
    block->running->offer = vote;
    return static_cast<unsigned>(suspend(State::at_barrier).answer.value);
}

void pause()
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    suspend(State::paused);
}

void run_grid(const cudaLaunchConfig_t &config, bool cooperative, const Kernel &kernel)
{
    const size_t blocks = size_t{config.gridDim.x} * config.gridDim.y * config.gridDim.z;
    if (!cooperative)
        return run_blocks(config, kernel, stacks_for(0), 0, blocks);
    std::vector<std::jthread> threads;
    threads.reserve(blocks);
    for (size_t i = 0; i < blocks; i++)
        threads.emplace_back(run_blocks, config, kernel, stacks_for(i), i, i + 1);
}
} // namespace sim
