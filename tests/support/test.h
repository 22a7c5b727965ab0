/* The test harness. A program is run as `PROGRAM TARGET [TEST...]`, where TARGET is cpu, cuda, or
 * one of the CPU's SIMD levels: baseline, avx2, avx512. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <complex.h>
#include <math.h>
#include <stdint.h>

#include "include/matexa.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

struct test {
    const char *name;
    void (*run)();
};
// clang-format off
#define TEST(function) {#function, function}
// clang-format on

/* Runs the tests and returns the exit status: 77 where the target is absent. Each test starts with
 * default options and with random numbers seeded from its name and MATEXA_TEST_SEED. */
int run_tests(int argc, char **argv, const struct test *tests, int count);

extern matexa_context *ctx;
extern matexa_backend test_backend;

/* Where the backend under test keeps its data: host memory or device memory. */
matexa_allocation native_memory();

/* ctx's settings and the record of its last call. */
matexa_options current_options();
matexa_report last_report();
bool took_route(const char *route);

/* MATEXA_TEST_SHRINK=N, for slow tools, selects small sizes and about one case in N. */
int64_t sized(int64_t full, int64_t shrunk);
bool case_is_dropped();

/* Names the case that later failures belong to. */
void describe_case(const char *format, ...) PRINTF_LIKE(1);

/* A check that fails prints one line and returns false; the test goes on. NaN fails. */
#define CHECK(condition) CHECK_THAT(condition, "%s is false", #condition)
#define CHECK_THAT(condition, ...) check_that(condition, __FILE__, __LINE__, __VA_ARGS__)
#define CHECK_AT_MOST(value, bound) check_at_most(value, bound, __FILE__, __LINE__, #value)
#define CHECK_STATUS(call, expected) check_status(call, expected, __FILE__, __LINE__)
#define CHECK_OK(call) CHECK_STATUS(call, MATEXA_OK)

bool check_that(bool passed, const char *file, int line, const char *format, ...) PRINTF_LIKE(4);
bool check_at_most(double value, double bound, const char *file, int line, const char *name);
bool check_status(matexa_status got, matexa_status expected, const char *file, int line);

/* Ends the program as a hard error, when a test cannot be set up. */
[[noreturn]] void give_up(const char *format, ...) PRINTF_LIKE(1);
void *allocate_zeros(int64_t count, size_t size);

void random_seed(uint64_t seed);
uint64_t random_bits();
int64_t random_between(int64_t low, int64_t high); /* Both ends included. */
double random_uniform(double low, double high);
double random_normal();

#endif
