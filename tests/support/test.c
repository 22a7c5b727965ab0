#include "tests/support/test.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_SKIP = 77,
    EXIT_HARD_ERROR = 99,
    PRINTED_FAILURES = 40 /* Per test. */
};

matexa_context *ctx;
matexa_backend test_backend;

static char case_name[256];
static long failures;
static uint64_t shrink;
static uint64_t random_state, sampling_state;

/* SplitMix64: Steele, Lea and Flood, 2014. */
static uint64_t advance(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

void random_seed(uint64_t seed)
{
    random_state = seed;
}

uint64_t random_bits()
{
    return advance(&random_state);
}

int64_t random_between(int64_t low, int64_t high)
{
    return low + (int64_t)(random_bits() % (uint64_t)(high - low + 1));
}

double random_uniform(double low, double high)
{
    return low + (high - low) * ((double)(random_bits() >> 12) + 0.5) * 0x1p-52;
}

/* Marsaglia's polar method. */
double random_normal()
{
    for (;;) {
        const double x = random_uniform(-1, 1), y = random_uniform(-1, 1), square = x * x + y * y;
        if (square < 1)
            return x * sqrt(-2 * log(square) / square);
    }
}

int64_t sized(int64_t full, int64_t shrunk)
{
    return shrink ? shrunk : full;
}

bool case_is_dropped()
{
    return shrink > 1 && advance(&sampling_state) % shrink != 0;
}

matexa_allocation native_memory()
{
    return test_backend == MATEXA_CUDA ? MATEXA_ALLOC_DEVICE : MATEXA_ALLOC_HOST;
}

matexa_options current_options()
{
    matexa_options options = {.size = sizeof options};
    if (matexa_get_options(ctx, &options) != MATEXA_OK)
        give_up("matexa_get_options: %s", matexa_last_error(ctx));
    return options;
}

matexa_report last_report()
{
    matexa_report report = {.size = sizeof report};
    if (matexa_get_report(ctx, &report) != MATEXA_OK)
        give_up("matexa_get_report: %s", matexa_last_error(ctx));
    return report;
}

bool took_route(const char *route)
{
    return strcmp(last_report().route, route) == 0;
}

void describe_case(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(case_name, sizeof case_name, format, arguments);
    va_end(arguments);
}

bool check_that(bool passed, const char *file, int line, const char *format, ...)
{
    if (passed || ++failures > PRINTED_FAILURES)
        return passed;

    const char *slash = strrchr(file, '/');
    printf("  %s:%d: %s: ", slash ? slash + 1 : file, line, case_name);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);

    const matexa_report report = last_report();
    printf(" [%s", report.route ? report.route : "no route");
    if (report.scheme > 0)
        printf(", T%d, s=%d%s", report.scheme, report.squarings,
               report.promoted > 0 ? ", promoted" : "");
    puts("]");
    return false;
}

bool check_at_most(double value, double bound, const char *file, int line, const char *name)
{
    return check_that(value <= bound, file, line, "%s = %.3g exceeds %.3g", name, value, bound);
}

bool check_status(matexa_status got, matexa_status expected, const char *file, int line)
{
    return got == expected || check_that(false, file, line, "got \"%s\" (%s), expected \"%s\"",
                                         matexa_status_string(got), matexa_last_error(ctx),
                                         matexa_status_string(expected));
}

void give_up(const char *format, ...)
{
    printf("ERROR %s: ", case_name);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    puts("");
    exit(EXIT_HARD_ERROR);
}

void *allocate_zeros(int64_t count, size_t size)
{
    void *block = calloc(count > 0 ? (size_t)count : 1, size);
    if (!block)
        give_up("out of memory");
    return block;
}

static uint64_t number_from_environment(const char *name)
{
    const char *text = getenv(name);
    return text ? strtoull(text, nullptr, 10) : 0;
}

static bool processor_supports(const char *level)
{
#ifdef __x86_64__
    if (strcmp(level, "avx2") == 0)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (strcmp(level, "avx512") == 0)
        return __builtin_cpu_supports("avx512f");
#endif
    return strcmp(level, "baseline") == 0;
}

static int open_target(const char *target)
{
    test_backend = strcmp(target, "cuda") == 0 ? MATEXA_CUDA : MATEXA_CPU;
    if (strcmp(target, "baseline") == 0 || strcmp(target, "avx2") == 0 ||
        strcmp(target, "avx512") == 0) {
        if (!processor_supports(target)) {
            printf("SKIP: this processor has no %s\n", target);
            return EXIT_SKIP;
        }
        setenv("MATEXA_SIMD", target, 1);
    } else if (test_backend == MATEXA_CPU && strcmp(target, "cpu") != 0) {
        give_up("usage: PROGRAM cpu|cuda|baseline|avx2|avx512 [TEST...]");
    }

    const matexa_status status = matexa_create(&ctx, test_backend);
    if (status == MATEXA_OK)
        return EXIT_SUCCESS;
    const bool skip = status == MATEXA_UNAVAILABLE && test_backend == MATEXA_CUDA &&
                      !number_from_environment("MATEXA_REQUIRE_CUDA");
    printf("%s: %s\n", skip ? "SKIP" : "FAIL", matexa_last_error(nullptr));
    return skip ? EXIT_SKIP : EXIT_FAILURE;
}

static bool run_one(const struct test *test)
{
    uint64_t seed = number_from_environment("MATEXA_TEST_SEED");
    for (const char *letter = test->name; *letter; letter++)
        seed = seed * 131 + (unsigned char)*letter;
    random_seed(seed);
    sampling_state = ~seed;
    failures = 0;
    describe_case("%s", test->name);

    const matexa_options defaults = current_options();
    test->run();
    CHECK_OK(matexa_set_options(ctx, &defaults));

    if (failures)
        printf("FAIL %s: %ld checks\n", test->name, failures);
    else
        printf("ok   %s\n", test->name);
    return failures == 0;
}

static const struct test *find_test(const char *name, const struct test *tests, int count)
{
    for (int i = 0; i < count; i++)
        if (strcmp(name, tests[i].name) == 0)
            return &tests[i];
    give_up("there is no test named %s", name);
}

int run_tests(int argc, char **argv, const struct test *tests, int count)
{
    (void)setvbuf(stdout, nullptr, _IOLBF, 0);
    shrink = number_from_environment("MATEXA_TEST_SHRINK");
    const int status = open_target(argc > 1 ? argv[1] : "");
    if (status != EXIT_SUCCESS)
        return status;

    bool passed = true;
    for (int i = 0; i < (argc > 2 ? argc - 2 : count); i++)
        passed &= run_one(argc > 2 ? find_test(argv[i + 2], tests, count) : &tests[i]);
    matexa_destroy(ctx);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
