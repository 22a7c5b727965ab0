/* An allocator that records the most workspace held at one time. */
#include "bench/job.h"

enum {
    MOST_BLOCKS = 64
};

static struct block {
    void *data;
    size_t bytes;
} blocks[MOST_BLOCKS];
static size_t held, peak;

static matexa_allocation kind_of(matexa_memory memory)
{
    return memory == MATEXA_DEVICE ? MATEXA_ALLOC_DEVICE : MATEXA_ALLOC_HOST;
}

static struct block *find(const void *data)
{
    for (int i = 0; i < MOST_BLOCKS; i++)
        if (blocks[i].data == data)
            return &blocks[i];
    return nullptr;
}

static void *allocate([[maybe_unused]] void *user, matexa_memory memory, size_t bytes)
{
    struct block *block = find(nullptr);
    if (!block || matexa_alloc(nullptr, kind_of(memory), bytes, &block->data))
        return nullptr;
    block->bytes = bytes;
    held += bytes;
    peak = held > peak ? held : peak;
    return block->data;
}

static void release([[maybe_unused]] void *user, matexa_memory memory, void *data)
{
    struct block *block = find(data);
    if (!block)
        return;
    (void)matexa_free(nullptr, kind_of(memory), data);
    held -= block->bytes;
    *block = (struct block){};
}

int watch_workspace(matexa_context *ctx, int on)
{
    matexa_options options = {.size = sizeof options};
    matexa_status status = matexa_release_workspace(ctx);
    if (status == MATEXA_OK)
        status = matexa_get_options(ctx, &options);
    options.allocator = on ? (matexa_allocator){allocate, release, nullptr} : (matexa_allocator){};
    if (on)
        peak = 0;
    return (int)(status ? status : matexa_set_options(ctx, &options));
}

size_t workspace_peak()
{
    return peak;
}
