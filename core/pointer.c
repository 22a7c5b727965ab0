#include "core/pointer.h"
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/auxv.h>
#include <unistd.h>

/* cuPointerGetAttributes and its constants, which are part of the driver's stable ABI. */
typedef int pointer_query(unsigned count, const int *attributes, void **values, uint64_t pointer);
enum {
    ATTRIBUTE_MEMORY_TYPE = 2,
    ATTRIBUTE_IS_MANAGED = 8,
    ATTRIBUTE_DEVICE_ORDINAL = 9,
    MEMORY_TYPE_HOST = 1,
    MEMORY_TYPE_DEVICE = 2
};

const struct link_map *last_library_without_driver;
uintptr_t program_start = UINTPTR_MAX;

static pointer_query *_Atomic driver_query;
static _Atomic unsigned long long loads_when_probed;

/* glibc leaves its list's lock held in a child that is forked during dl_iterate_phdr(). */
static pthread_mutex_t fork_guard = PTHREAD_MUTEX_INITIALIZER;

static void lock_fork_guard()
{
    (void)pthread_mutex_lock(&fork_guard);
}

static void unlock_fork_guard()
{
    (void)pthread_mutex_unlock(&fork_guard);
}

static int read_load_count(struct dl_phdr_info *info, [[maybe_unused]] size_t size, void *count)
{
    *(unsigned long long *)count = info->dlpi_adds;
    return 1;
}

/* Returns NULL if the driver is not loaded. Once found, it is kept loaded. */
static pointer_query *find_driver()
{
    if (driver_query || driver_is_surely_absent())
        return driver_query;

    unsigned long long loads = 0;
    lock_fork_guard();
    (void)dl_iterate_phdr(read_load_count, &loads);
    unlock_fork_guard();
    if (loads != loads_when_probed) {
        void *driver = dlopen(CUDA_DRIVER_NAME, RTLD_LAZY | RTLD_NOLOAD);
        if (driver)
            driver_query = (pointer_query *)dlsym(driver, "cuPointerGetAttributes");
        (void)dlerror();
        loads_when_probed = loads;
    }
    return driver_query;
}

static int find_last_library(struct dl_phdr_info *info, [[maybe_unused]] size_t size, void *name)
{
    *(const char **)name = info->dlpi_name;
    return 0;
}

__attribute__((constructor)) static void note_address_space()
{
    (void)pthread_atfork(lock_fork_guard, unlock_fork_guard, unlock_fork_guard);

    /* The heap follows the program's image, unless the program was run through ld.so. */
    const uintptr_t image = getauxval(AT_PHDR), max_distance = UINT32_MAX;
    const uintptr_t heap_end = (uintptr_t)sbrk(0);
    program_start = heap_end - image <= max_distance ? image : heap_end;

    /* The handle is never closed, which keeps the list's entry valid. */
    const char *name = nullptr;
    (void)dl_iterate_phdr(find_last_library, &name);
    void *library = find_driver() ? nullptr : dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (library)
        (void)dlinfo(library, RTLD_DI_LINKMAP, &last_library_without_driver);
    (void)dlerror();
}

static thread_local struct {
    bool known;
    void *start;
    size_t bytes;
} thread_stack;

bool pointer_is_surely_host(const void *data)
{
    const uintptr_t address = (uintptr_t)data;
    if (address >= program_start && address < (uintptr_t)sbrk(0))
        return true;

    pthread_attr_t attributes;
    if (!thread_stack.known && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        (void)pthread_attr_getstack(&attributes, &thread_stack.start, &thread_stack.bytes);
        (void)pthread_attr_destroy(&attributes);
    }
    thread_stack.known = true;

    /* Only live frames count: below them, an unlimited stack leaves room for other mappings. */
    const uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    const uintptr_t start = (uintptr_t)thread_stack.start;
    return start <= frame && frame <= address && address - start < thread_stack.bytes;
}

/* The driver fails this query until something has initialised it, and in a forked child. */
static bool ask_driver(const void *data, struct location *location)
{
    static const int attributes[] = {ATTRIBUTE_MEMORY_TYPE, ATTRIBUTE_IS_MANAGED,
                                     ATTRIBUTE_DEVICE_ORDINAL};
    unsigned type = 0, managed = 0;
    void *values[] = {&type, &managed, &location->device};
    pointer_query *query = find_driver();
    if (!query || query(3, attributes, values, (uintptr_t)data) != 0)
        return false;

    if (managed)
        location->kind = MATEXA_ALLOC_MANAGED;
    else if (type == MEMORY_TYPE_DEVICE)
        location->kind = MATEXA_ALLOC_DEVICE;
    else if (type == MEMORY_TYPE_HOST)
        location->kind = MATEXA_ALLOC_PINNED;
    return true;
}

struct location pointer_locate(const void *data)
{
    struct location location = {MATEXA_ALLOC_HOST, -1};
    if (data)
        (void)ask_driver(data, &location);
    return location;
}

bool driver_is_loaded()
{
    return find_driver() != nullptr;
}

bool driver_has_started()
{
    struct location location = {MATEXA_ALLOC_HOST, -1};
    return ask_driver(&location, &location);
}
