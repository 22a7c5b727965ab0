/* The library's own use of the heap, seen by replacing malloc. Sanitizers replace it too, so under
 * them this test is skipped. */
#include "tests/embedding/probe.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdckdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#ifndef __has_feature
#define __has_feature(feature) 0 // NOLINT(bugprone-reserved-identifier)
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__GLIBC__) ||        \
    __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)

int main()
{
    puts("SKIP: malloc cannot be replaced in this build");
    return 77;
}

#else

void *glibc_memalign(size_t alignment, size_t bytes) __asm__("__libc_memalign");
void glibc_free(void *block) __asm__("__libc_free");

/* Only the library's requests on the watching thread are counted, and only they fail. */
static thread_local bool watching;
static long requests, failing_request;
static void *held[64];

static void *allocate(const void *caller, size_t alignment, size_t bytes)
{
    Dl_info info;
    if (!watching || !dladdr(caller, &info) || !strstr(info.dli_fname, "libmatexa"))
        return glibc_memalign(alignment, bytes);
    if (++requests == failing_request)
        return nullptr;
    for (int i = 0; i < COUNT(held); i++)
        if (!held[i])
            return held[i] = glibc_memalign(alignment, bytes);
    give_up("the library holds more than %d blocks", COUNT(held));
}

MATEXA_API void *malloc(size_t bytes)
{
    return allocate(__builtin_return_address(0), alignof(max_align_t), bytes);
}

MATEXA_API void *calloc(size_t count, size_t size)
{
    size_t bytes = 0;
    if (ckd_mul(&bytes, count, size))
        return nullptr;
    void *block = allocate(__builtin_return_address(0), alignof(max_align_t), bytes);
    return block ? memset(block, 0, bytes) : nullptr;
}

MATEXA_API void *aligned_alloc(size_t alignment, size_t bytes)
{
    return allocate(__builtin_return_address(0), alignment, bytes);
}

MATEXA_API int posix_memalign(void **result, size_t alignment, size_t bytes)
{
    void *block = allocate(__builtin_return_address(0), alignment, bytes);
    if (!block)
        return ENOMEM;
    *result = block;
    return 0;
}

MATEXA_API void free(void *block)
{
    for (int i = 0; watching && i < COUNT(held); i++)
        if (held[i] == block)
            held[i] = nullptr;
    glibc_free(block);
}

static int blocks_held()
{
    int count = 0;
    for (int i = 0; i < COUNT(held); i++)
        count += held[i] != nullptr;
    return count;
}

/* Creates a context, multiplies and exponentiates in place. Returns whether a request failed. */
static bool survives_failure(int64_t n, int64_t batch, long turn)
{
    double *a = probe_matrices(n, batch), *x = probe_matrices(n, batch);
    matexa_view input = matexa_batch(MATEXA_D, a, n, n, batch), output = input;
    const matexa_scalar one = matexa_real(1), zero = matexa_real(0);
    matexa_context *context = nullptr;
    output.data = x;
    requests = 0;
    failing_request = turn;

    /* Each step gets a second try, which finds its inputs whole and its context working. */
    watching = true;
    if (matexa_create(&context, MATEXA_CPU) == MATEXA_ENOMEM)
        CHECK(matexa_create(&context, MATEXA_CPU) == MATEXA_OK);
    if (matexa_gemm(context, one, &input, &input, zero, &output) == MATEXA_ENOMEM)
        CHECK(matexa_gemm(context, one, &input, &input, zero, &output) == MATEXA_OK);
    if (matexa_expm(context, one, &input, &input, nullptr) == MATEXA_ENOMEM)
        CHECK(matexa_expm(context, one, &input, &input, nullptr) == MATEXA_OK);
    matexa_destroy(context);
    watching = false;

    CHECK(is_probe_square(x, n, batch) && is_probe_exponential(a, n, batch));
    CHECK(blocks_held() == 0);
    free(a);
    free(x);
    return requests >= turn;
}

static void each_request_may_fail()
{
    const int64_t shapes[][2] = {{3, 1}, {20, 100}, {100, 4}, {400, 1}};
    for (int i = 0; i < COUNT(shapes); i++) {
        /* The process's thread pool starts here, and stays. */
        CHECK(computes_correctly(ctx, shapes[i][0], shapes[i][1]));
        long turn = 0;
        do
            describe_case("n = %ld, request %ld", (long)shapes[i][0], ++turn);
        while (survives_failure(shapes[i][0], shapes[i][1], turn));
        CHECK(turn > 1);
    }
}

static void a_million_calls_allocate_nothing()
{
    enum {
        LARGEST = 40
    };
    double *a = probe_matrices(LARGEST, 1), x[LARGEST * LARGEST];
    bool succeeded = true;
    failing_request = 0;
    for (int round = 0; round < 2; round++) {
        requests = 0;
        watching = round > 0;
        for (int64_t i = 0; i < (round ? sized(1000000, 9000) : 9000) / 3 + 1; i++) {
            const int64_t n = 1 + (i % 64 ? i % 7 : i / 64 % LARGEST);
            succeeded &= !matexa_dexpm(nullptr, n, a, n, x, n) &&
                         !matexa_dgemm(nullptr, 'N', 'T', n, n, n, 1, a, n, a, n, 0, x, n) &&
                         !matexa_dadd(nullptr, 'T', 'N', n, n, 1, a, n, 2, x, n, x, n);
        }
    }
    watching = false;
    CHECK(succeeded && requests == 0);
    free(a);
}

static bool large_call_fails_under_a_cap()
{
    const int64_t n = 4096, spare_bytes = 64 << 20;
    double *a = probe_matrices(n, 1);
    const double first = a[0];
    const rlim_t bytes = (rlim_t)process_status("VmSize") * 1024 + spare_bytes;
    return HOLDS(setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) == 0) &&
           HOLDS(matexa_dexpm(ctx, n, a, n, a, n) == MATEXA_ENOMEM) && HOLDS(a[0] == first) &&
           HOLDS(matexa_dexpm(ctx, n * n, a, n * n, a, n * n) == MATEXA_ELIMIT) &&
           HOLDS(computes_correctly(ctx, 30, 1));
}

static void a_memory_cap_gives_a_status()
{
    CHECK(passes_in_child(large_call_fails_under_a_cap));
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(each_request_may_fail),
        TEST(a_million_calls_allocate_nothing),
        TEST(a_memory_cap_gives_a_status),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}

#endif
