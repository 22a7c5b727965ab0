/* Decides whether times share their powers, and lays out the workspace for that. */
#include "backend-cuda/series/series.h"
#include "backend-cuda/resources.h"

#include <stddef.h>

enum {
    /* Below this, the fused exponential is not far from the speed of writing its results. */
    LEAST_ORDER = 9,
    /* The powers take as many products as about 24 exponentials, and leave most of the device idle
     * for as long as one wave of those takes. */
    LEAST_TIMES = 64,
    LEAST_WORK_PER_MULTIPROCESSOR = 2 * 64 * 64 * 64,
    TEAM_STEP = 16,
    TERM_BYTES = 64 << 20,
    MOST_MATRICES = 1024,
    SAMPLED_TIMES = 32
};

bool cuda_series_pays(const struct cuda_state *state, const matexa_view *results, int64_t count)
{
    const int64_t n = results->rows, padded = (n + TEAM_STEP - 1) / TEAM_STEP * TEAM_STEP;
    return n >= LEAST_ORDER && n <= SERIES_DEVICE_LIMIT && count >= LEAST_TIMES &&
           results->batch * padded * padded * padded >=
               (int64_t)state->device.multiprocessors * LEAST_WORK_PER_MULTIPROCESSOR;
}

static size_t lay_out(struct cuda_series *series, size_t term_bytes, int64_t count, char *block)
{
    const int64_t jobs = series->capacity * count;
    const size_t list_bytes = offsetof(struct fused_list, jobs) + (size_t)jobs * sizeof(unsigned);
    struct shelf shelf = {};
    shelf.block = block;
    series->records = shelf_take(&shelf, series->capacity, sizeof *series->records);
    series->terms = shelf_take(&shelf, series->capacity, term_bytes);
    series->jobs = shelf_take(&shelf, jobs, sizeof *series->jobs);
    series->unsuited = shelf_take(&shelf, 1, list_bytes);
    series->to_square = shelf_take(&shelf, 1, list_bytes);
    return shelf.bytes;
}

/* A rough geometric mean. */
static double typical_time(const struct cuda_multiples *multiples)
{
    double exponents = 0, moving = 0;
    for (int64_t k = 0; k < multiples->count; k += 1 + multiples->count / SAMPLED_TIMES) {
        const double length = fabs(multiples->times[k]);
        exponents += length > 0 ? ceil_log2(length) : 0;
        moving += length > 0;
    }
    return moving > 0 ? exp2(exponents / moving - 0.5) : 0;
}

bool cuda_series_prepare(struct cuda_state *state, const struct fused_args *args,
                         struct cuda_series *series)
{
    const matexa_view *e = &args->e;
    const int64_t count = args->multiples.count;
    if (!cuda_series_pays(state, e, count))
        return false;
    const size_t term_bytes =
        (size_t)(series_top_degree(e->type) * e->rows * e->cols) * type_bytes(e->type);
    *series =
        (struct cuda_series){.capacity = least(least(e->batch / count, MOST_MATRICES),
                                               (int64_t)(TERM_BYTES / term_bytes)),
                             .roundoff = series_roundoff(e->type, state->call->options.tolerance)};
    char *block = cuda_spare_workspace(state, lay_out(series, term_bytes, count, nullptr));
    if (!block) {
        state->call->report.fallback = "There was no room for shared powers.";
        return false;
    }
    (void)lay_out(series, term_bytes, count, block);
    series->typical_time = typical_time(&args->multiples);
    return true;
}

cudaError_t launch_series(const struct cuda_state *state, const struct fused_args *args,
                          const struct cuda_series *series)
{
    cudaError_t error = launch_series_powers(state, args, series);
    struct cuda_series complete = *series;
    series_find_farthest(args->multiples.count, args->multiples.times, complete.farthest);
    if (!error)
        error = launch_series_plan(state, args, &complete);
    if (!error)
        error = launch_series_sums(state, args, series);
    return error ? error : launch_series_squares(state, args, series);
}
