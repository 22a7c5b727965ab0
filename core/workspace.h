/* One block of scratch memory that only grows, so that repeated calls allocate nothing. It comes
 * from the caller's workspace, the caller's allocator or the backend's, in that order.
 *
 * Dispatch adds WORKSPACE_ALIGNMENT to workspace queries, and trims default contexts through the
 * backend's release_workspace. */
#ifndef MATEXA_WORKSPACE_H
#define MATEXA_WORKSPACE_H

#include "core/call.h"
#include <stdlib.h>
#include <sys/mman.h>

enum {
    WORKSPACE_ALIGNMENT = 256,
    HUGE_PAGE_BYTES = 2 << 20
};

struct workspace {
    struct call *call;
    matexa_memory memory;
    matexa_allocator fallback; /* The backend's own. */
    matexa_allocator owner;    /* The one that block came from. */
    void *block;
    size_t bytes; /* Usable once block is aligned. */
};

/* Hands out parts of one block. Laying them out first with a NULL block gives its size. */
struct shelf {
    char *block;
    size_t bytes;
};

static inline void *shelf_take(struct shelf *shelf, int64_t count, size_t size)
{
    const size_t start = shelf->bytes, bytes = (size_t)count * size;
    shelf->bytes += bytes + -bytes % WORKSPACE_ALIGNMENT;
    return shelf->block ? shelf->block + start : nullptr;
}

static inline struct workspace workspace_create(struct call *call, matexa_memory memory,
                                                matexa_allocator fallback)
{
    struct workspace workspace = {call, memory, fallback, fallback, nullptr, 0};
    return workspace;
}

static inline void *workspace_host_allocate([[maybe_unused]] void *user,
                                            [[maybe_unused]] matexa_memory memory, size_t bytes)
{
    void *block = nullptr;
    if (bytes < 2 * (size_t)HUGE_PAGE_BYTES)
        return malloc(bytes);
    if (posix_memalign(&block, HUGE_PAGE_BYTES, bytes))
        return nullptr;
    /* Huge pages make the first touch of a large block several times cheaper. */
    (void)madvise(block, bytes, MADV_HUGEPAGE);
    return block;
}

static inline void workspace_host_release([[maybe_unused]] void *user,
                                          [[maybe_unused]] matexa_memory memory, void *block)
{
    free(block);
}

static inline struct workspace workspace_on_host(struct call *call)
{
    matexa_allocator heap = {workspace_host_allocate, workspace_host_release, nullptr};
    return workspace_create(call, MATEXA_HOST, heap);
}

static inline void workspace_release(struct workspace *workspace)
{
    if (workspace->block)
        workspace->owner.release(workspace->owner.user, workspace->memory, workspace->block);
    workspace->call->held_bytes -= workspace->bytes;
    workspace->block = nullptr;
    workspace->bytes = 0;
}

/* For a block that is gone already, and whose address may be in use again. */
static inline void workspace_forget(struct workspace *workspace)
{
    workspace->block = nullptr;
    workspace_release(workspace);
}

static inline size_t workspace_padding(const void *block)
{
    return -(uintptr_t)block % WORKSPACE_ALIGNMENT;
}

static inline const char *memory_name(matexa_memory memory)
{
    return memory == MATEXA_DEVICE ? "device" : "host";
}

/* Like workspace_reserve(), but never takes the caller's workspace. */
static inline matexa_status workspace_reserve_own(struct workspace *workspace, size_t bytes,
                                                  void **block)
{
    struct call *call = workspace->call;
    if (bytes > workspace->bytes || !workspace->block) {
        workspace_release(workspace);
        workspace->owner =
            call->options.allocator.allocate ? call->options.allocator : workspace->fallback;
        if (bytes <= PTRDIFF_MAX - WORKSPACE_ALIGNMENT)
            workspace->block = workspace->owner.allocate(workspace->owner.user, workspace->memory,
                                                         bytes + WORKSPACE_ALIGNMENT);
        if (!workspace->block) {
            (void)call_fail(call, MATEXA_ENOMEM, "There is no room for %zu bytes of %s workspace.",
                            bytes, memory_name(workspace->memory));
            return MATEXA_ENOMEM;
        }
        workspace->bytes = bytes;
        call->held_bytes += bytes;
    }
    *block = (char *)workspace->block + workspace_padding(workspace->block);
    return MATEXA_OK;
}

/* Sets *block to aligned memory, which is valid until the next reservation; contents are not kept.
 * After a failure, a smaller reservation may succeed. */
static inline matexa_status workspace_reserve(struct workspace *workspace, size_t bytes,
                                              void **block)
{
    struct call *call = workspace->call;
    const matexa_options *options = &call->options;
    if (!options->workspace)
        return workspace_reserve_own(workspace, bytes, block);

    const size_t padding = workspace_padding(options->workspace);
    if (call->workspace_memory != workspace->memory) {
        (void)call_fail(call, MATEXA_EINVAL,
                        "options.workspace is in %s memory, but this call computes in %s memory.",
                        memory_name(call->workspace_memory), memory_name(workspace->memory));
        return MATEXA_EINVAL;
    }
    if (options->workspace_bytes < padding || options->workspace_bytes - padding < bytes) {
        (void)call_fail(call, MATEXA_ENOMEM,
                        "options.workspace_bytes is %zu, but this call needs %zu.",
                        options->workspace_bytes, bytes + padding);
        return MATEXA_ENOMEM;
    }
    *block = (char *)options->workspace + padding;
    return MATEXA_OK;
}

#endif
