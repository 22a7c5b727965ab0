/* Loading and unloading the library, finding its module, and choosing a backend when the GPU is
 * absent, slow or failing. Each scene runs in a child, on a copy of the library in a new folder. */
#include "tests/embedding/mock.h"
#include "tests/embedding/probe.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define LIBRARY BUILD_FOLDER "/.libs/libmatexa.so"
#define REAL_MODULE BUILD_FOLDER "/.libs/matexa-cuda.so"
#define MOCK BUILD_FOLDER "/tests/embedding/.libs/libcuda.so.1"
#define MODULE "./matexa-cuda.so"

enum {
    SMALL = 8,
    LARGE = 500 /* Quicker on a fast GPU than on any CPU, though not by the cost of starting one. */
};

/* The copy, and those of its functions that the scenes use. */
static void *library;
#define COPY(function) ((typeof(function) *)dlsym(library, #function))

/* Copies a file, and overwrites the text old with new, which is as long. */
static void copy_file(const char *from, const char *to, const char *old, const char *new)
{
    FILE *source = fopen(from, "rb"), *target = fopen(to, "wb");
    if (!source || !target || fseek(source, 0, SEEK_END))
        give_up("cannot copy %s", from);
    const size_t size = (size_t)ftell(source);
    char *bytes = allocate_zeros((int64_t)size, 1);
    if (fseek(source, 0, SEEK_SET))
        give_up("cannot copy %s", from);
    char *found = fread(bytes, 1, size, source) ? memmem(bytes, size, old, strlen(old)) : nullptr;
    if (found)
        memmove(found, new, strlen(old));
    if (fwrite(bytes, 1, size, target) != size || fclose(target) || fclose(source))
        give_up("cannot write %s", to);
    free(bytes);
}

static void *load(const char *path)
{
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        give_up("%s", dlerror());
    return handle;
}

static void play(bool (*scene)(), const char *name)
{
    char folder[] = BUILD_FOLDER "/tests/embedding/scene-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder))
        give_up("cannot make a folder");
    copy_file(LIBRARY, "libmatexa.so", "", "");
    CHECK_THAT(passes_in_child(scene), "%s", name);
    (void)unlink(MODULE);
    CHECK(unlink("libmatexa.so") == 0 && chdir("..") == 0 && rmdir(folder) == 0);
}
#define PLAY(scene) play(scene, #scene)

static void load_library()
{
    if (!library)
        library = load("./libmatexa.so");
}

static struct mock *load_mock()
{
    load_library();
    copy_file(MOCK, MODULE, "", "");
    return dlsym(load(MODULE), "mock");
}

static bool says(const char *words)
{
    const char *error = COPY(matexa_last_error)(nullptr);
    if (!strstr(error, words))
        printf("\"%s\" lacks \"%s\"\n", error, words);
    return strstr(error, words) != nullptr;
}

static matexa_report report()
{
    matexa_report last = {.size = sizeof last};
    (void)COPY(matexa_get_report)(nullptr, &last);
    return last;
}

/* Whether an exponential in place, on the default context, succeeds on that backend. */
static bool runs_on(matexa_backend backend, int64_t n)
{
    double *a = probe_matrices(n, 1);
    const bool ran = COPY(matexa_dexpm)(nullptr, n, a, n, a, n) == MATEXA_OK &&
                     report().backend == backend &&
                     (backend == MATEXA_CUDA || is_probe_exponential(a, n, 1));
    free(a);
    return ran;
}

static bool is_unusable_because(const char *words)
{
    matexa_context *context = nullptr;
    load_library();
    setenv("MATEXA_BACKEND", "cuda", 1);
    return HOLDS(COPY(matexa_create)(&context, MATEXA_CUDA) == MATEXA_UNAVAILABLE) && says(words) &&
           HOLDS(runs_on(MATEXA_CPU, SMALL)) && HOLDS(report().fallback != nullptr);
}

static bool module_is_missing()
{
    return is_unusable_because("matexa-cuda.so is not installed");
}

static bool module_is_only_in_the_working_directory()
{
    load_library();
    (void)load(MOCK);
    return HOLDS(chdir(BUILD_FOLDER "/.libs") == 0) && module_is_missing();
}

static bool cublas_is_missing()
{
    (void)load(MOCK);
    copy_file(MOCK, MODULE, "libc.so.6", "libcublas");
    return is_unusable_because("libcublas");
}

static bool module_has_another_abi()
{
    load_mock()->module->abi++;
    return is_unusable_because("ABI");
}

static bool device_has_no_kernel_image()
{
    load_mock()->open_status = MATEXA_UNAVAILABLE;
    return is_unusable_because("No kernel image");
}

#ifdef HAVE_CUDA
static bool real_module_says(const char *words)
{
    return HOLDS(symlink(REAL_MODULE, MODULE) == 0) && is_unusable_because(words);
}

static bool driver_or_device_is_missing()
{
    setenv("CUDA_VISIBLE_DEVICES", "", 1);
    return real_module_says(dlopen("libcuda.so.1", RTLD_LAZY) ? "device" : "driver is missing");
}

static bool driver_is_old()
{
    (void)load(MOCK);
    return real_module_says("driver");
}

static bool driver_is_a_stub()
{
    (void)load(CUDA_LIBDIR "/stubs/libcuda.so");
    return real_module_says("stub");
}
#endif

static void an_unusable_gpu_is_explained_and_avoided()
{
    PLAY(module_is_missing);
    PLAY(module_is_only_in_the_working_directory);
    PLAY(cublas_is_missing);
    PLAY(module_has_another_abi);
    PLAY(device_has_no_kernel_image);
#ifdef HAVE_CUDA
    PLAY(driver_or_device_is_missing);
    PLAY(driver_is_old);
    PLAY(driver_is_a_stub);
#endif
}

static bool start_cuda()
{
    matexa_context *context = nullptr;
    const bool started = COPY(matexa_create)(&context, MATEXA_CUDA) == MATEXA_OK;
    COPY(matexa_destroy)(context);
    return HOLDS(started);
}

static bool short_program_never_starts_cuda()
{
    const struct mock *mock = load_mock();
    return HOLDS(runs_on(MATEXA_CPU, SMALL)) && HOLDS(runs_on(MATEXA_CPU, LARGE)) &&
           HOLDS(mock->inspections == 0 && mock->opened_device < 0);
}

static bool long_program_moves_to_the_gpu()
{
    const struct mock *mock = load_mock();
    for (int call = 0; call < 2000 && mock->calls == 0; call++)
        (void)runs_on(MATEXA_CPU, LARGE);
    return HOLDS(mock->calls == 1) && HOLDS(runs_on(MATEXA_CUDA, LARGE));
}

static bool started_gpu_takes_large_jobs()
{
    (void)load_mock();
    return start_cuda() && HOLDS(runs_on(MATEXA_CUDA, LARGE)) && HOLDS(runs_on(MATEXA_CPU, SMALL));
}

static bool gpu_slow_in_double_is_passed_over()
{
    load_mock()->facts.double_flops = 5e9;
    return start_cuda() && HOLDS(runs_on(MATEXA_CPU, LARGE));
}

static bool full_gpu_leaves_the_job_to_the_cpu()
{
    struct mock *mock = load_mock();
    mock->call_status = MATEXA_ENOMEM;
    if (!start_cuda() || !HOLDS(runs_on(MATEXA_CPU, LARGE) && mock->calls == 1) ||
        !HOLDS(strstr(report().fallback, "no room") != nullptr))
        return false;
    mock->call_status = MATEXA_OK;
    return HOLDS(runs_on(MATEXA_CUDA, LARGE));
}

static bool failed_launch_is_reported_and_not_repeated()
{
    load_mock()->call_status = MATEXA_EDEVICE;
    return start_cuda() && HOLDS(!runs_on(MATEXA_CUDA, LARGE)) && says("launch failed") &&
           HOLDS(runs_on(MATEXA_CPU, LARGE));
}

static void host_data_goes_where_it_finishes_sooner()
{
    PLAY(short_program_never_starts_cuda);
    PLAY(long_program_moves_to_the_gpu);
    PLAY(started_gpu_takes_large_jobs);
    PLAY(gpu_slow_in_double_is_passed_over);
    PLAY(full_gpu_leaves_the_job_to_the_cpu);
    PLAY(failed_launch_is_reported_and_not_repeated);
}

static bool late_driver_reveals_device_data()
{
    load_library();
    double *x =
        mmap(nullptr, sizeof *x, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (!HOLDS(COPY(matexa_dexpm)(nullptr, 1, x, 1, x, 1) == MATEXA_OK && *x == 1))
        return false;

    struct mock *mock = load_mock();
    mock->device_pointer = x;
    mock->pointer_device = 3;
    matexa_options options = {.size = sizeof options, .device = 1};
    return HOLDS(COPY(matexa_dexpm)(nullptr, 1, x, 1, x, 1) == MATEXA_OK) &&
           HOLDS(mock->calls == 1 && mock->opened_device == 3) &&
           HOLDS(COPY(matexa_set_options)(nullptr, &options) == MATEXA_OK) &&
           HOLDS(COPY(matexa_dexpm)(nullptr, 1, x, 1, x, 1) == MATEXA_EINVAL) &&
           says("a is on device 3, but the context uses device 1");
}

static void device_data_is_computed_on_its_device()
{
    PLAY(late_driver_reveals_device_data);
}

/* The thread ends, and its default context with it, after the library has been closed. */
static void *load_compute_and_close(void *correct)
{
    library = load("./libmatexa.so");
    *(bool *)correct &= runs_on(MATEXA_CPU, 200);
    *(bool *)correct &= dlclose(library) == 0;
    return nullptr;
}

static bool loads_in_a_loop()
{
    bool correct = true;
    long threads = 0;
    setenv("MATEXA_BACKEND", "cpu", 1);
    for (int round = 0; round < 20; round++) {
        pthread_t thread;
        if (pthread_create(&thread, nullptr, load_compute_and_close, &correct) ||
            pthread_join(thread, nullptr))
            give_up("cannot run a thread");
        if (round == 0)
            threads = process_status("Threads");
    }
    /* The thread just joined may still be listed. */
    return HOLDS(correct) && HOLDS(process_status("Threads") <= threads + 1);
}

static void unloading_is_clean()
{
    PLAY(loads_in_a_loop);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(an_unusable_gpu_is_explained_and_avoided),
        TEST(host_data_goes_where_it_finishes_sooner),
        TEST(device_data_is_computed_on_its_device),
        TEST(unloading_is_clean),
    };
    unsetenv("MATEXA_BACKEND");
    return run_tests(argc, argv, tests, COUNT(tests));
}
