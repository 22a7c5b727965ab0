/* exp(tau t A) B for many real times tau, from products of A with blocks of B's shape. It knows no
 * backend: a struct action_space owns the blocks, and does the arithmetic on them.
 *
 * Every decision follows from the arguments and from the norms that the space returns, so
 * processes that agree on those make the same calls in the same order. */
#ifndef MATEXA_FAMILY_ACTION_H
#define MATEXA_FAMILY_ACTION_H

#include "core/call.h"
#include "core/types.h"

/* Blocks are named by numbers. Scratch blocks count from 0. */
enum {
    ACTION_INPUT = -1, /* B, which is only read. */
    ACTION_SUM = 0,
    ACTION_TERMS = 1,
    ACTION_MAX_DEGREE = 55,
    ACTION_BLOCKS = 4, /* The scratch blocks of a space without mix. */
    ACTION_BLOCKS_TO_MIX = ACTION_TERMS + ACTION_MAX_DEGREE + 1,
    ACTION_RESULTS = 64, /* Block ACTION_RESULTS + k is the result for times[k]. */
    ACTION_MAX_MIXED = 16,
    ACTION_DEFAULT_MAX_APPLICATIONS = 1000000
};

/* A function that fails has called call_fail(), and its status ends the action. */
struct action_space {
    void *user;
    /* Sets block to = A from, or A^H from. They are different scratch blocks. */
    matexa_status (*apply)(void *user, bool adjoint, int64_t from, int64_t to);
    /* Sets block to = alpha x + beta y, where to may be x or y. With beta = 0, y is not read. The
     * factors are not yet rounded to the type, and are real for a real one. */
    matexa_status (*add)(void *user, matexa_scalar alpha, int64_t x, matexa_scalar beta, int64_t y,
                         int64_t to);
    /* The Frobenius norm, free of needless overflow and underflow; not finite if an entry is not.
     */
    matexa_status (*norm)(void *user, int64_t block, double *norm);

    /* The rest may be NULL. */
    matexa_status (*progress)(void *user, double done);
    /* Fills a scratch block with Gaussian numbers. Only action_estimate_norm() calls it. */
    matexa_status (*randomize)(void *user, int64_t block);
    /* Makes many times cheaper. For i < count, sets block targets[i] to the sum over j < terms of
     * weights[i * terms + j] times block ACTION_TERMS + j. */
    matexa_status (*mix)(void *user, int terms, int count, const matexa_scalar *weights,
                         const int64_t *targets);
};

struct action_time {
    double time;
    int64_t index;
};

struct action {
    struct call *call; /* For options.tolerance, and the sentences of failures. */
    struct action_space space;
    matexa_type type;
    matexa_scalar t;
    matexa_scalar shift; /* Any number is right; the mean of A's diagonal saves products. */
    int64_t count;
    const struct action_time *times; /* From action_sort_times(). */
    int32_t *statuses;               /* Host memory for one per result. */
    int64_t max_applications;
    /* Stop as soon as the pace so far would pass max_applications, for a caller that can form the
     * exponential instead. */
    bool gives_up_early;
    int64_t applications; /* Start it at 0. */
};

/* times are finite. */
void action_sort_times(int64_t count, const double *times, struct action_time *sorted);

/* About how many applications the action takes, if norm is that of A - shift I. */
double action_expected_applications(const struct action *action, double norm);

/* Estimates the power-th root of the 2-norm of (A - shift I)^power from below, with about
 * 2 power applications, half of them adjoint. It is NaN if a product is not finite. */
matexa_status action_estimate_norm(struct action *action, int power, double *norm);

/* Computes every result and its status. Returns MATEXA_OK even if some statuses are not, or
 * MATEXA_ELIMIT with unspecified results past max_applications, or a failure of the space. */
matexa_status action_run(struct action *action);

/* The steps judge a block by its norm, and would neglect a small column. This is the power of two
 * that raises a column's largest entry to just below that of the whole block. */
int action_column_exponent(double largest_in_block, double largest_in_column);

/* For a dense A, whose exponential could be formed instead. */

enum {
    ACTION_FEWEST_APPLICATIONS = 32, /* One step at a moderate norm. */
    /* No B up to this size can make much of what an exponential has lost to underflow. */
    ACTION_MODEST_ENTRY = 16
};

/* Whether exp(tA) B, from the largest entries of B and of the product, may have lost what B would
 * have brought back into range. Two half steps then show it. */
bool action_product_underflowed(matexa_type type, double largest_input, double largest_result);

/* How many applications take as long as the way through the exponential. cost gives that way's
 * time, in applications, for a number of squarings; the more applications, the more of those. */
double action_affordable_applications(double (*cost)(const void *user, double squarings),
                                      const void *user);

/* action_run() within a budget of applications, given the order of A, its Frobenius norm, and the
 * mean of its diagonal as the shift. Returns MATEXA_ELIMIT if the exponential should take over:
 * it is faster, or some status is not MATEXA_OK, and it has remedies for hard matrices. */
matexa_status action_run_dense(struct action *action, int64_t order, double norm, double budget);

#endif
