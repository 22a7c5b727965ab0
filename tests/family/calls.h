/* Calls the family on the tests' matrices, in random layouts in the memory of the backend under
 * test. Each call checks that the results are finite, NaN or infinite as their statuses say. */
#ifndef TESTS_FAMILY_CALLS_H
#define TESTS_FAMILY_CALLS_H

#include "tests/support/exponential.h"

/* The family's promise, in units of u max(1, cond). */
enum {
    ROUNDINGS = 50
};

struct request {
    matexa_type type;
    double complex t;
    int64_t count;
    const double *times;
    struct matrix a, b;
};

struct outcome many_times(struct request request);
struct outcome dense_action(struct request request);

/* The request's one matrix as a caller's operator, which counts its applications. */
struct counted_operator {
    matexa_operator op;
    struct buffer matrix;
    matexa_context *own_context;
    int64_t applications;
    int64_t failing_application; /* 0 for none. */
};

/* With has_adjoint, and with the mean of the diagonal as the shift if shifted is set. */
void operator_open(struct counted_operator *counted, struct request request, bool shifted);
void operator_close(const struct counted_operator *counted);
struct outcome operator_action(struct request request, const matexa_operator *op);

/* times[k] t A for matrix b, in double. */
struct matrix exponent_of(struct request request, int64_t b, int64_t k);

/* The error of got against E B, relative to |E| |B|. */
double action_error(matexa_type type, struct matrix got, struct matrix e, struct matrix b);

/* Check results 0, step, 2 step and so on against the series in long double. */
void check_times(struct request request, struct outcome outcome, int64_t step);
void check_actions(struct request request, struct outcome outcome, int64_t step);

/* Uniform in [low, high]; the caller frees them. */
double *random_times(int64_t count, double low, double high);

#endif
