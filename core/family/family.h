/* The family's validated calls, which run on any backend. No view is empty, and statuses are host
 * memory for one per result. Each returns MATEXA_OK whatever it writes to them. */
#ifndef MATEXA_FAMILY_FAMILY_H
#define MATEXA_FAMILY_FAMILY_H

#include "core/context.h"

/* Result b * count + k belongs to problem b and time k. a and b have one matrix per problem. */
struct family_args {
    matexa_scalar t;
    int64_t count;
    const double *times;
    matexa_view a, b, results;
    const matexa_operator *op; /* NULL unless it stands for a. */
};

static inline bool any_failure(const int32_t *statuses, int64_t count)
{
    int32_t failures = 0;
    for (int64_t i = 0; i < count; i++)
        failures |= statuses[i];
    return failures != 0;
}

struct machine;
typedef matexa_status family_function(struct machine *machine, const struct family_args *args,
                                      int32_t *statuses);

family_function family_times, family_multiply, family_multiply_operator;

/* The results are the condition numbers, as 1-by-1 matrices of type MATEXA_D. */
family_function family_cond;

struct family_job {
    matexa_context *ctx;
    family_function *run;
    struct family_args args;
};

struct job;
matexa_status family_invoke(const struct backend_ops *ops, void *state, const struct job *job);

#endif
