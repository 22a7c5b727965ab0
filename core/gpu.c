#include "core/gpu.h"
#include "core/pointer.h"
#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#define MODULE_NAME "matexa-cuda.so"

static char *library_directory;
static const struct cuda_module *_Atomic loaded_module;
static atomic_bool started;
static bool forked_after_start;

static void note_fork()
{
    forked_after_start = loaded_module != nullptr;
}

/* Resolved at load time, since the program may change its directory later. */
__attribute__((constructor)) static void note_library_directory()
{
    Dl_info info;
    if (dladdr(&library_directory, &info))
        library_directory = realpath(info.dli_fname, nullptr);
    char *last_slash = library_directory ? strrchr(library_directory, '/') : nullptr;
    if (last_slash)
        *last_slash = '\0';
    (void)pthread_atfork(nullptr, nullptr, note_fork);
}

/* Looks where the module is installed, then where it is built, and nowhere else. */
static bool find_module(char path[PATH_MAX])
{
    static const char *const folders[] = {"/" PACKAGE "/", "/"};
    for (size_t i = 0; library_directory && i < sizeof folders / sizeof *folders; i++) {
        const int length =
            snprintf(path, PATH_MAX, "%s%s" MODULE_NAME, library_directory, folders[i]);
        if (length < PATH_MAX && access(path, F_OK) == 0)
            return true;
    }
    return false;
}

/* Threads may race here with no harm, since loading a library twice yields the same one. */
static const struct cuda_module *load_module(struct call *call)
{
    char path[PATH_MAX];
    if (!find_module(path)) {
        (void)call_fail(call, MATEXA_UNAVAILABLE,
                        "The CUDA module " MODULE_NAME
                        " is not installed beside the library in %s.",
                        library_directory ? library_directory : "an unknown folder");
        return nullptr;
    }
    /* The module brings in cuBLAS, which is slow to load even where it cannot run. */
    if (!dlopen(CUDA_DRIVER_NAME, RTLD_LAZY | RTLD_LOCAL)) {
        (void)call_fail(call, MATEXA_UNAVAILABLE, "The NVIDIA driver is missing (%s).", dlerror());
        return nullptr;
    }
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    const struct cuda_module *module = handle ? dlsym(handle, "matexa_cuda_module") : nullptr;
    if (!module) {
        (void)call_fail(call, MATEXA_UNAVAILABLE, "The CUDA module cannot be loaded (%s).",
                        dlerror());
        return nullptr;
    }
    if (module->abi != BACKEND_ABI) {
        (void)call_fail(call, MATEXA_UNAVAILABLE,
                        "The CUDA module has ABI %u, but the library needs %d; reinstall %s.",
                        module->abi, BACKEND_ABI, path);
        return nullptr;
    }
    loaded_module = module;
    return module;
}

/* On NULL, call holds the reason, and the status is MATEXA_UNAVAILABLE. */
static const struct cuda_module *usable_module(struct call *call)
{
    if (forked_after_start) {
        (void)call_fail(call, MATEXA_UNAVAILABLE,
                        "This process was forked after CUDA had started, so it cannot use a GPU.");
        return nullptr;
    }
    const struct cuda_module *module = loaded_module;
    return module ? module : load_module(call);
}

static void close_gpu(struct gpu **link)
{
    struct gpu *gpu = *link;
    *link = gpu->next;
    if (!forked_after_start) {
        workspace_release(&gpu->family_scratch);
        gpu->module->ops->close(gpu->state);
    }
    free(gpu);
}

struct gpu *gpu_first(matexa_context *ctx)
{
    if (forked_after_start)
        return nullptr;
    for (struct gpu **link = &ctx->gpus; *link;) {
        if ((*link)->module->was_reset((*link)->state)) {
            workspace_forget(&(*link)->family_scratch);
            close_gpu(link);
        } else {
            link = &(*link)->next;
        }
    }
    return ctx->gpus;
}

static void *allocate_on_device(void *user, [[maybe_unused]] matexa_memory memory, size_t bytes)
{
    const struct gpu *gpu = user;
    void *block = nullptr;
    return gpu->module->allocate(gpu->state, MATEXA_ALLOC_DEVICE, bytes, &block) ? nullptr : block;
}

static void release_on_device(void *user, [[maybe_unused]] matexa_memory memory, void *block)
{
    const struct gpu *gpu = user;
    (void)gpu->module->deallocate(gpu->state, MATEXA_ALLOC_DEVICE, block);
}

matexa_status gpu_open(matexa_context *ctx, int device, struct gpu **gpu)
{
    const struct cuda_module *module = usable_module(&ctx->call);
    if (!module)
        return MATEXA_UNAVAILABLE;
    matexa_status status = device < 0 ? module->inspect(&ctx->call, &device, nullptr) : MATEXA_OK;
    if (status != MATEXA_OK)
        return status;
    for (*gpu = gpu_first(ctx); *gpu; *gpu = (*gpu)->next)
        if ((*gpu)->device == device)
            return MATEXA_OK;

    struct gpu *opened = malloc(sizeof *opened);
    if (!opened) {
        (void)call_fail(&ctx->call, MATEXA_ENOMEM, "There is no memory for a GPU's state.");
        return MATEXA_ENOMEM;
    }
    *opened = (struct gpu){.next = ctx->gpus, .module = module, .device = device};
    const matexa_allocator allocator = {allocate_on_device, release_on_device, opened};
    opened->family_scratch = workspace_create(&ctx->call, MATEXA_DEVICE, allocator);
    status = module->ops->open(&ctx->call, device, &opened->state);
    if (status != MATEXA_OK) {
        free(opened);
        return status;
    }
    started = true;
    *gpu = ctx->gpus = opened;
    return MATEXA_OK;
}

matexa_status gpu_inspect(matexa_context *ctx)
{
    const struct cuda_module *module = usable_module(&ctx->call);
    int device = ctx->call.options.device;
    return module ? module->inspect(&ctx->call, &device, &ctx->facts) : MATEXA_UNAVAILABLE;
}

bool gpu_has_started()
{
    return started;
}

matexa_status gpu_synchronize_all(matexa_context *ctx)
{
    matexa_status first = MATEXA_OK;
    char first_error[CALL_ERROR_BYTES];
    for (struct gpu *gpu = gpu_first(ctx); gpu; gpu = gpu->next) {
        const matexa_status status = gpu->module->ops->synchronize(gpu->state);
        if (first == MATEXA_OK) {
            first = status;
            memcpy(first_error, ctx->call.error, sizeof first_error);
        } else {
            memcpy(ctx->call.error, first_error, sizeof first_error);
        }
    }
    return first;
}

void gpu_close_all(matexa_context *ctx)
{
    (void)gpu_first(ctx);
    while (ctx->gpus)
        close_gpu(&ctx->gpus);
}

matexa_status gpu_describe(char *text, size_t size)
{
    struct call call = {};
    const struct cuda_module *module = usable_module(&call);
    if (module)
        return module->ops->describe(text, size);
    (void)snprintf(text, size, "%s", call.error);
    return MATEXA_UNAVAILABLE;
}
