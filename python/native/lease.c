#include "python/native/lease.h"
#include "python/native/capture.h"
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    BACKENDS = MATEXA_CUDA + 1,
    DEVICE_SHELVES = 8,
    SHELF_SLOTS = 32,
    MOST_LOANS = 16,
    /* Workspace is kept for the next call up to this size. */
    KEPT_BYTES = 512 << 20,
    /* Smaller operands cannot need that much, and asking would slow them. */
    MODEST_OPERAND_BYTES = 64 << 10,
    STREAM_PER_THREAD = 2 /* cudaStreamPerThread */
};

struct lease {
    matexa_context *ctx;
    matexa_options options;
    struct site site;
    pthread_t thread;
    struct lease *_Atomic *shelf;
    struct loan loans[MOST_LOANS];
    int loan_count;
    size_t operand_bytes;
    bool is_for_graphs;
    atomic_bool has_graph; /* The driver clears it. */
    uint64_t capture_id;
    struct lease *next_for_graphs;
};

static struct lease *_Atomic idle[PLACEMENTS * BACKENDS * DEVICE_SHELVES][SHELF_SLOTS];

/* A replay uses its context's scratch memory at a time that we never learn, so each stream of each
 * graph keeps a context to itself. */
static struct lease *idle_for_graphs;
static pthread_mutex_t graphs_lock = PTHREAD_MUTEX_INITIALIZER;

static enum {
    UNSTEERED,
    STEERED_TO_CPU,
    STEERED /* To CUDA, or by a value that the library will refuse. */
} steering;

__attribute__((constructor)) static void read_backend_variable()
{
    const char *name = getenv("MATEXA_BACKEND");
    if (name && *name && strcmp(name, "auto") != 0)
        steering = strcmp(name, "cpu") == 0 ? STEERED_TO_CPU : STEERED;
}

static void free_on_host(const struct loan *loan)
{
    free(loan->block);
}

static void *allocate(void *user, matexa_memory memory, size_t bytes)
{
    struct lease *lease = user;
    struct loan loan = {.bytes = bytes, .give_back = free_on_host};
    if (lease->loan_count == MOST_LOANS)
        return nullptr;
    if (memory == MATEXA_HOST)
        loan.block = malloc(bytes);
    else if (!lease->site.borrow(lease->site.user, &loan))
        return nullptr;
    if (loan.block)
        lease->loans[lease->loan_count++] = loan;
    return loan.block;
}

static void release(void *user, [[maybe_unused]] matexa_memory memory, void *block)
{
    struct lease *lease = user;
    for (int i = 0; i < lease->loan_count; i++) {
        const struct loan loan = lease->loans[i];
        if (loan.block == block) {
            lease->loans[i] = lease->loans[--lease->loan_count];
            loan.give_back(&loan);
            return;
        }
    }
}

static int progress(void *user, [[maybe_unused]] double done)
{
    const struct site *site = &((struct lease *)user)->site;
    return site->should_stop && site->should_stop(site->user);
}

static bool borrows(const struct site *site)
{
    return site->placement == ON_STREAM || site->placement == IN_XLA;
}

/* MATEXA_AUTO would in time start CUDA for host data, which takes device memory and bars the GPU
 * from forked workers. Here only the program or its user may do that. */
static matexa_backend backend_for(const struct site *site)
{
    if (site->backend != MATEXA_AUTO)
        return site->backend;
    if (steering == STEERED_TO_CPU)
        return MATEXA_CPU;
    const bool may_use_gpu =
        site->placement != ON_HOST || steering == STEERED || matexa_cuda_started();
    return may_use_gpu ? MATEXA_AUTO : MATEXA_CPU;
}

static void destroy(struct lease *lease)
{
    matexa_destroy(lease->ctx);
    free(lease);
}

static matexa_status create(const struct site *site, matexa_backend backend, struct lease **result)
{
    struct lease *lease = calloc(1, sizeof *lease);
    if (!lease)
        return MATEXA_ENOMEM;
    const matexa_status status = matexa_create(&lease->ctx, backend);
    if (status != MATEXA_OK) {
        destroy(lease);
        return status;
    }
    lease->options = (matexa_options){.size = sizeof lease->options,
                                      .device = -1,
                                      .use_stream = borrows(site),
                                      .progress = progress,
                                      .progress_user = lease};
    if (borrows(site))
        lease->options.allocator = (matexa_allocator){allocate, release, lease};
    *result = lease;
    return site->placement == ON_HOST ? matexa_set_options(lease->ctx, &lease->options) : MATEXA_OK;
}

static struct lease *take(struct lease *_Atomic *slot)
{
    return atomic_load_explicit(slot, memory_order_relaxed) ? atomic_exchange(slot, nullptr)
                                                            : nullptr;
}

static void shelve(struct lease *lease)
{
    for (int i = 0; i < SHELF_SLOTS; i++) {
        struct lease *empty = nullptr;
        if (atomic_compare_exchange_strong(&lease->shelf[i], &empty, lease))
            return;
    }
    destroy(lease);
}

static void shelve_for_graphs(struct lease *lease)
{
    (void)pthread_mutex_lock(&graphs_lock);
    lease->next_for_graphs = idle_for_graphs;
    idle_for_graphs = lease;
    (void)pthread_mutex_unlock(&graphs_lock);
}

/* Takes the context that has served this capture and stream, or else one whose graph is gone. */
static struct lease *take_for_graph(const struct site *site, matexa_backend backend,
                                    uint64_t capture_id)
{
    struct lease **found = nullptr;
    (void)pthread_mutex_lock(&graphs_lock);
    for (struct lease **link = &idle_for_graphs; *link; link = &(*link)->next_for_graphs) {
        const struct lease *lease = *link;
        const bool is_own = lease->capture_id == capture_id && lease->site.stream == site->stream;
        if (lease->site.backend == backend && (is_own || (!found && !lease->has_graph)))
            found = link;
    }
    struct lease *lease = found ? *found : nullptr;
    if (lease)
        *found = lease->next_for_graphs;
    (void)pthread_mutex_unlock(&graphs_lock);
    return lease;
}

static void forget_graph(void *lease)
{
    ((struct lease *)lease)->has_graph = false;
}

static void give_to_graph(struct lease *lease, const struct capture *capture)
{
    lease->is_for_graphs = true;
    lease->capture_id = capture->id;
    if (!atomic_exchange(&lease->has_graph, true))
        capture_notify_of_end(capture, forget_graph, lease);
}

/* A framework's allocator orders a block's reuse in the stream that it was lent for, and no
 * other. The per-thread stream is a different one in each thread. */
static matexa_status move_to(struct lease *lease, const struct site *site)
{
    const bool moves = site->device != lease->site.device || site->stream != lease->site.stream;
    const bool other_thread = (uintptr_t)site->stream == STREAM_PER_THREAD &&
                              !pthread_equal(lease->thread, pthread_self());
    if ((moves || other_thread) && lease->loan_count > 0)
        (void)matexa_release_workspace(lease->ctx);
    lease->thread = pthread_self();
    lease->options.device = site->device;
    lease->options.stream = site->stream;
    return matexa_set_options(lease->ctx, &lease->options);
}

matexa_status lease_begin(const struct site *site, struct lease **result)
{
    const matexa_backend backend = backend_for(site);
    const unsigned kind = site->placement * BACKENDS + backend;
    struct lease *_Atomic *shelf =
        idle[kind * DEVICE_SHELVES + (unsigned)site->device % DEVICE_SHELVES];
    struct capture capture;
    const bool is_captured = site->placement == ON_STREAM && capture_find(site->stream, &capture);
    struct lease *lease = is_captured ? take_for_graph(site, backend, capture.id) : nullptr;
    for (int i = 0; i < SHELF_SLOTS && !lease && !is_captured; i++)
        lease = take(&shelf[i]);
    matexa_status status = lease ? MATEXA_OK : create(site, backend, &lease);
    *result = lease;
    if (!lease)
        return status;
    if (is_captured)
        give_to_graph(lease, &capture);
    if (site->placement != ON_HOST)
        status = move_to(lease, site);
    lease->site = *site;
    lease->site.backend = backend;
    lease->shelf = shelf;
    lease->operand_bytes = 0;
    return status;
}

static bool holds_too_much(const struct lease *lease)
{
    if (!borrows(&lease->site)) {
        matexa_report report = {.size = sizeof report};
        return lease->operand_bytes > MODEST_OPERAND_BYTES &&
               matexa_get_report(lease->ctx, &report) == MATEXA_OK &&
               report.held_bytes > KEPT_BYTES;
    }
    size_t bytes = 0;
    for (int i = 0; i < lease->loan_count; i++)
        bytes += lease->loans[i].bytes;
    return bytes > (lease->site.placement == IN_XLA ? 0 : KEPT_BYTES);
}

void lease_end(struct lease *lease)
{
    if (!lease)
        return;
    if (holds_too_much(lease))
        (void)matexa_release_workspace(lease->ctx);
    if (lease->is_for_graphs)
        shelve_for_graphs(lease);
    else
        shelve(lease);
}

matexa_context *lease_context(const struct lease *lease)
{
    return lease ? lease->ctx : nullptr;
}

/* An exponential says beforehand what it needs, so its block can go back to the framework as soon
 * as the work is enqueued. Giving back what the library has allocated itself means waiting. */
static matexa_status run_with_loan(struct lease *lease, struct request *request)
{
    struct loan loan = {};
    const matexa_status query =
        matexa_expm_workspace(lease->ctx, &request->views[0], &request->views[1], &loan.bytes);
    if (query != MATEXA_OK || loan.bytes == 0 || !lease->site.borrow(lease->site.user, &loan))
        return request_run(lease->ctx, request);

    matexa_options options = lease->options;
    options.workspace = loan.block;
    options.workspace_bytes = loan.bytes;
    matexa_status status = matexa_set_options(lease->ctx, &options);
    if (status == MATEXA_OK)
        status = request_run(lease->ctx, request);
    /* The next lease_begin() resets the options; doing it here would clear the error. */
    loan.give_back(&loan);
    return status;
}

matexa_status lease_run(struct lease *lease, struct request *request)
{
    lease->operand_bytes = request_bytes(request);
    if (borrows(&lease->site) && lease->site.backend != MATEXA_CPU && request->operation == EXPM)
        return run_with_loan(lease, request);
    return request_run(lease->ctx, request);
}

static void destroy_without_graphs()
{
    (void)pthread_mutex_lock(&graphs_lock);
    for (struct lease **link = &idle_for_graphs; *link;) {
        struct lease *lease = *link;
        if (lease->has_graph) {
            link = &lease->next_for_graphs;
        } else {
            *link = lease->next_for_graphs;
            destroy(lease);
        }
    }
    (void)pthread_mutex_unlock(&graphs_lock);
}

void lease_release_idle()
{
    /* False in a forked child, where the lock may be held for ever. */
    if (matexa_cuda_started())
        destroy_without_graphs();
    for (size_t shelf = 0; shelf < sizeof idle / sizeof *idle; shelf++) {
        struct lease *taken[SHELF_SLOTS];
        for (int i = 0; i < SHELF_SLOTS; i++)
            taken[i] = take(&idle[shelf][i]);
        for (int i = 0; i < SHELF_SLOTS; i++) {
            if (taken[i]) {
                (void)matexa_release_workspace(taken[i]->ctx);
                shelve(taken[i]);
            }
        }
    }
}
