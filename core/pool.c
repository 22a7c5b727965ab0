/* The caller invites workers, works through the chunks itself, and then withdraws the invitations
 * that nobody took up. So it never waits for a thread that is asleep, or that has lost its core to
 * another pool's spinning, unless that thread holds a chunk. */
#include "core/pool.h"

#include "core/cores.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

enum {
    SPINS_PER_YIELD = 128,
    /* Bridges the gaps between the loops of one call: waking a sleeper takes about 50 us. */
    AWAKE_NANOSECONDS = 500000,
    /* Less work than this does not pay for moving its data to another core. */
    LEAST_NANOSECONDS_PER_THREAD = 5000
};

enum worker_state {
    IDLE,
    INVITED,
    WORKING
};

struct worker {
    alignas(128) atomic_int state;
    alignas(128) atomic_bool asleep; /* Whoever clears it for the worker must sound the alarm. */
    sem_t alarm;
    void *scratch;
};

struct loop {
    pool_task *task;
    void *context;
    int64_t count, chunk;
    unsigned number;
    fenv_t float_mode;
};

static struct worker workers[POOL_MAX_THREADS]; /* The first stands for the caller. */
static struct loop loop;
static struct {
    alignas(128) _Atomic int64_t item; /* Alone in its cache line, since every thread writes it. */
} next;
static atomic_bool taken; /* Its holder owns the loop and the count of started workers. */
static int started = 1;
static atomic_int usable_cores;
static atomic_int callers_core;

/* Null unless the program has an OpenMP runtime. */
extern int omp_in_parallel(void) __attribute__((weak));

bool inside_openmp_region()
{
    return omp_in_parallel && omp_in_parallel();
}

int pool_threads(const struct call *call)
{
    int cores = atomic_load_explicit(&usable_cores, memory_order_relaxed);
    if (cores == 0) {
        cores = count_usable_cores();
        cores = cores < POOL_MAX_THREADS ? cores : POOL_MAX_THREADS;
        atomic_store_explicit(&usable_cores, cores, memory_order_relaxed);
    }
    return call->options.threads > 0 && call->options.threads < cores ? call->options.threads
                                                                      : cores;
}

int pool_threads_for(const struct call *call, double nanoseconds)
{
    if (nanoseconds < 2 * LEAST_NANOSECONDS_PER_THREAD)
        return 1;
    double worthwhile = nanoseconds / LEAST_NANOSECONDS_PER_THREAD;
    int threads = pool_threads(call);
    return worthwhile < threads ? (int)worthwhile : threads;
}

void *pool_scratch(int worker, void *callers_block)
{
    return worker == 0 ? callers_block : workers[worker].scratch;
}

static int64_t nanoseconds_now()
{
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return ((int64_t)now.tv_sec * 1000000000) + now.tv_nsec;
}

/* Waits a few microseconds for the worker to leave a state. Failing that, it offers the core to
 * whoever else wants it, and returns false. */
static bool leaves_state(struct worker *worker, int state)
{
    for (int spin = 0; spin < SPINS_PER_YIELD; spin++) {
        if (atomic_load_explicit(&worker->state, memory_order_acquire) != state)
            return true;
#if defined(__x86_64__)
        __builtin_ia32_pause();
#elif defined(__aarch64__)
        __asm__ volatile("yield");
#endif
    }
    (void)sched_yield();
    return false;
}

static bool change_state(struct worker *worker, int from, int to)
{
    return atomic_load(&worker->state) == from &&
           atomic_compare_exchange_strong(&worker->state, &from, to);
}

/* Plain stores overlap their cache misses, which atomic exchanges would not. A worker that falls
 * asleep at this very moment may miss the loop, which then goes on without it. */
static void invite_workers(int threads)
{
    for (int i = 1; i < threads; i++)
        atomic_store_explicit(&workers[i].state, INVITED, memory_order_release);
    for (int i = 1; i < threads; i++)
        if (atomic_load(&workers[i].asleep) && atomic_exchange(&workers[i].asleep, false))
            (void)sem_post(&workers[i].alarm);
}

/* In a virtual machine the scheduler tends to wake a thread on the core of the one that woke it,
 * where it would wait out the whole loop. So a sleeper shuns the caller's core. */
static void sleep_until_invited(struct worker *self)
{
    run_anywhere_but(pthread_self(), atomic_load_explicit(&callers_core, memory_order_relaxed));
    atomic_store(&self->asleep, true);
    if (atomic_load(&self->state) == IDLE || !atomic_exchange(&self->asleep, false))
        while (sem_wait(&self->alarm) != 0)
            continue;
    run_anywhere_but(pthread_self(), NO_CORE);
}

static void await_invitation(struct worker *self)
{
    int64_t bedtime = nanoseconds_now() + AWAKE_NANOSECONDS;
    while (!leaves_state(self, IDLE)) {
        if (nanoseconds_now() > bedtime) {
            sleep_until_invited(self);
            return;
        }
    }
}

static void take_chunks(int worker)
{
    for (;;) {
        int64_t begin = atomic_fetch_add_explicit(&next.item, loop.chunk, memory_order_relaxed);
        if (begin >= loop.count)
            return;
        int64_t end = loop.count - begin > loop.chunk ? begin + loop.chunk : loop.count;
        loop.task(loop.context, begin, end, worker);
    }
}

/* Workers last as long as the process, which is why the library is linked never to be unloaded. */
static void *work(void *argument)
{
    struct worker *self = argument;
    alignas(64) char scratch[POOL_SCRATCH_BYTES];
    self->scratch = scratch;
    for (;;) {
        if (change_state(self, INVITED, WORKING)) {
            claim_core(loop.number, true);
            (void)fesetenv(&loop.float_mode);
            take_chunks((int)(self - workers));
            atomic_store_explicit(&self->state, IDLE, memory_order_release);
        }
        await_invitation(self);
    }
    return nullptr;
}

/* Returns how many of the wanted threads exist. They block signals, which are the program's. */
static int start_workers(int wanted)
{
    pthread_attr_t attributes;
    if (started < wanted && pthread_attr_init(&attributes) == 0) {
        sigset_t all;
        sigset_t callers;
        (void)sigfillset(&all);
        (void)pthread_sigmask(SIG_SETMASK, &all, &callers);
        bool ready = pthread_attr_setstacksize(&attributes, POOL_STACK_BYTES) == 0 &&
                     pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED) == 0;
        for (; ready && started < wanted; started++) {
            struct worker *worker = &workers[started];
            pthread_t thread;
            atomic_store(&worker->state, IDLE);
            atomic_store(&worker->asleep, false);
            if (sem_init(&worker->alarm, 0, 0) != 0 ||
                pthread_create(&thread, &attributes, work, worker) != 0)
                break;
            run_anywhere_but(thread, sched_getcpu());
        }
        (void)pthread_sigmask(SIG_SETMASK, &callers, nullptr);
        (void)pthread_attr_destroy(&attributes);
    }
    return started < wanted ? started : wanted;
}

void pool_for(int threads, int64_t count, int64_t chunk, pool_task *task, void *context)
{
    chunk = chunk > 0 ? chunk : 1;
    if (threads <= 1 || count <= chunk || inside_openmp_region() || atomic_exchange(&taken, true)) {
        for (int64_t begin = 0; begin < count; begin += chunk)
            task(context, begin, count - begin > chunk ? begin + chunk : count, 0);
        return;
    }

    int64_t chunks = ((count - 1) / chunk) + 1;
    threads = start_workers(chunks < threads ? (int)chunks : threads);
    loop.task = task;
    loop.context = context;
    loop.count = count;
    loop.chunk = chunk;
    atomic_store_explicit(&callers_core, sched_getcpu(), memory_order_relaxed);
    claim_core(++loop.number, false);
    (void)fegetenv(&loop.float_mode);
    atomic_store_explicit(&next.item, 0, memory_order_relaxed);
    invite_workers(threads);

    take_chunks(0);

    for (int i = 1; i < threads; i++)
        if (!change_state(&workers[i], INVITED, IDLE))
            while (!leaves_state(&workers[i], WORKING))
                continue;
    atomic_store(&taken, false);
}

/* A forked child has none of the threads, and is often given cores of its own. */
static void forget_workers()
{
    started = 1;
    atomic_store(&usable_cores, 0);
    atomic_store(&taken, false);
}

__attribute__((constructor)) static void watch_forks()
{
    if (pthread_atfork(nullptr, nullptr, forget_workers) != 0)
        atomic_store(&taken, true);
}
