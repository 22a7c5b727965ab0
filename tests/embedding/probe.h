/* Helpers of the embedding tests. Unlike the harness's checks, they may run on any thread. */
#ifndef TESTS_EMBEDDING_PROBE_H
#define TESTS_EMBEDDING_PROBE_H

#include "tests/support/test.h"

/* Fills a batch of n-by-n matrices with u v', whose square and exponential have closed forms. */
double *probe_matrices(int64_t n, int64_t batch);
bool is_probe_square(const double *c, int64_t n, int64_t batch);
bool is_probe_exponential(const double *e, int64_t n, int64_t batch);

/* Such matrices in host memory, and room for a result. */
struct probe {
    int64_t n, batch;
    double *a, *x;
};
struct probe probe_create(int64_t n, int64_t batch);
void probe_destroy(struct probe *probe);

/* Whether the context gets their product and their exponential right. */
bool probe_passes(matexa_context *context, const struct probe *probe);
bool computes_correctly(matexa_context *context, int64_t n, int64_t batch);

/* Whether body returns true in a forked child, which then exits normally, in time and silently. */
bool passes_in_child(bool (*body)());

/* In a child's body: prints the condition if it is false. */
#define HOLDS(condition) holds(condition, __LINE__, #condition)
bool holds(bool condition, int line, const char *text);

/* Whether the context's last error contains the words. */
bool error_mentions(matexa_context *context, const char *words);

/* A number from /proc/self/status, such as "VmRSS" or "Threads". */
long process_status(const char *field);

/* Counts the blocks of an allocator, and fails the allocations from failing_from to failing_to,
 * counted from 1. */
struct ledger {
    _Atomic long allocations, live;
    long failing_from, failing_to;
};
matexa_allocator ledger_allocator(struct ledger *ledger);
bool set_allocator(matexa_context *context, matexa_allocator allocator);

#endif
