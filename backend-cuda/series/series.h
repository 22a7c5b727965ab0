/* Many times of small matrices from shared powers, by the rule of core/family/series.h. Four
 * kernels form the powers, plan each time, sum and square, so the host never waits for a norm. */
#ifndef MATEXA_CUDA_SERIES_H
#define MATEXA_CUDA_SERIES_H

#include "backend-cuda/fused/launch.h"
#include "core/family/series.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What the kernel of the powers learns of a matrix. */
struct series_record {
    bool is_usable;
    struct series series;
    double sizes[SERIES_MAX_DEGREE + 1]; /* Apart from the series, since each has its own writer. */
};

struct series_job {
    struct series_point point; /* Zero if the time is unsuited. */
    int squarings;
};

/* Passed to kernels by value. The arrays are in the workspace. */
struct cuda_series {
    int64_t capacity; /* Matrices in a launch. */
    double roundoff;
    double typical_time;
    double farthest[2]; /* Forwards and backwards; set for the plan. */
    struct series_record *records;
    void *terms; /* Each matrix's, from degree 1 up, and row-major. */
    struct series_job *jobs;
    struct fused_list *unsuited;
    struct fused_list *to_square; /* Of jobs times SERIES_UNSUITED, plus their squarings. */
};

/* Whether sharing takes less time than an exponential for each of the results. */
bool cuda_series_pays(const struct cuda_state *state, const matexa_view *results, int64_t count);

/* Returns false if sharing does not pay, or has no room. */
bool cuda_series_prepare(struct cuda_state *state, const struct fused_args *args,
                         struct cuda_series *series);

/* Writes the results and statuses of all jobs but those that it lists as unsuited. */
cudaError_t launch_series(const struct cuda_state *state, const struct fused_args *args,
                          const struct cuda_series *series);

/* Its kernels, in their order. */
typedef cudaError_t series_launcher(const struct cuda_state *state, const struct fused_args *args,
                                    const struct cuda_series *series);
series_launcher launch_series_powers, launch_series_plan, launch_series_sums, launch_series_squares;

#ifdef __cplusplus
}
#endif

#endif
