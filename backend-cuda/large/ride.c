#include "backend-cuda/large/ride.h"

#include "backend-cuda/views.h"

static bool is_phi(const struct ride *ride)
{
    return ride->riders.args.kind == COMPANION_PHI;
}

/* Before the plans, every first trial counts. */
static bool takes_part(const struct expm_job *job, int product)
{
    if (job->review.phase != EXPM_FIRST)
        return false;
    if (product == LARGE_SQUARE)
        return true;
    return product < EXPM_LAST ? expm_job_has_stage(job, product)
                               : expm_job_has_step(job, product - EXPM_LAST);
}

/* Returns false if no job takes part. */
static bool select_jobs(const struct expm_stack *host, int product,
                        struct large_selection *selection)
{
    *selection = (struct large_selection){};
    for (int job = 0; job < host->count; job++)
        if (takes_part(&host->jobs[job], product))
            large_select(selection, job);
    large_close_selection(selection, host->count);
    return selection->count > 0;
}

static matexa_status multiply_by_library(const struct engine *engine, const struct expm_job *job,
                                         int number, int product)
{
    const struct large_riders *riders = &engine->ride->riders;
    const int scheme = product == LARGE_SQUARE ? 0 : job->plan.scheme;
    matexa_status status = MATEXA_OK;
    for (int rider = 0; rider < riders->count && !status; rider++) {
        const struct large_factors of =
            large_rider_factors(&engine->stack, riders->args.kind, scheme, rider, product);
        for (int pair = 0; pair < of.pairs && !status; pair++)
            status =
                large_add_product(engine->state, &engine->stack, number,
                                  (struct expm_operands){of.left[pair], of.right[pair], of.product},
                                  pair == 0, engine->scratch);
    }
    return status;
}

matexa_status ride_multiply(const struct engine *engine, const struct expm_stack *host, int product)
{
    const struct ride *ride = engine->ride;
    const bool by_library = engine->route.source == LARGE_SLOT;
    struct large_launch launch = {.product = product,
                                  .source = engine->route.source,
                                  .settled = engine->enqueued >= EXPM_CUBE && !by_library};
    if (!select_jobs(host, product, &launch.selection))
        return MATEXA_OK;
    matexa_status status = MATEXA_OK;
    for (int job = 0; by_library && job < host->count && !status; job++)
        if (takes_part(&host->jobs[job], product))
            status = multiply_by_library(engine, &host->jobs[job], job, product);
    if (status || (by_library && product == LARGE_SQUARE))
        return status;

    struct large_series series = {};
    if (is_phi(ride))
        memcpy(series.at, ride->series.of[least(product, EXPM_SQUARE)],
               (size_t)ride->riders.count * sizeof *series.at);
    return check(engine,
                 large_rider_pass(engine->state, &engine->stack, &launch, &ride->riders, &series));
}

matexa_status ride_load(const struct engine *engine)
{
    if (is_phi(engine->ride))
        return MATEXA_OK;
    return check(engine,
                 large_load_directions(engine->state, &engine->stack, &engine->ride->riders));
}

matexa_status ride_start(const struct engine *engine, const struct expm_stack *host)
{
    if (!is_phi(engine->ride))
        return ride_multiply(engine, host, LARGE_SQUARE);
    return check(engine, large_start_phi(engine->state, &engine->stack, &engine->ride->riders));
}

static matexa_status conclude(const struct engine *engine, const struct expm_stack *host)
{
    struct large_selection selection;
    if (!select_jobs(host, EXPM_LAST, &selection))
        return MATEXA_OK;
    matexa_status status =
        check(engine, large_store_riders(engine->state, &engine->stack, &engine->ride->riders,
                                         &selection, false));
    if (!status)
        status = cuda_wait(engine->state);
    for (int job = 0; job < host->count && !status; job++) {
        const struct large_rider_news *news = &engine->replies[job].riders;
        if (takes_part(&host->jobs[job], EXPM_LAST))
            verdict_of(engine->ride, host->jobs[job].index)->load =
                news->nonfinite    ? MATEXA_NONFINITE
                : news->overflowed ? MATEXA_OVERFLOW
                                   : MATEXA_OK;
    }
    return status;
}

matexa_status ride_after_step(const struct engine *engine, const struct expm_stack *host, int step)
{
    bool rescaled = false;
    bool last = true;
    for (int job = 0; job < host->count; job++) {
        rescaled = rescaled || (takes_part(&host->jobs[job], EXPM_LAST + step) &&
                                engine->replies[job].riders.rescaled);
        last = last && !expm_job_has_step(&host->jobs[job], step + 1);
    }
    const matexa_status status = rescaled
                                     ? check(engine, large_normalise(engine->state, &engine->stack,
                                                                     &engine->ride->riders, step))
                                     : MATEXA_OK;
    return status || !last ? status : conclude(engine, host);
}

/* Computes the exponentials anew with the present load. */
static matexa_status run_load(struct engine *engine, struct expm_general *general, int64_t count)
{
    struct ride *ride = engine->ride;
    ride->riders.rescale_all = false;
    matexa_status status = expm_general_run(general, ride->first_index, count);
    engine->progress_start += engine->progress_share;
    engine->progress_share = 0;
    /* A derivative near the largest number may have overflowed only on the way. */
    ride->riders.rescale_all = true;
    for (int64_t i = 0; i < count && !status; i++) {
        struct verdict *verdict = &ride->verdicts[i];
        if (verdict->load == MATEXA_OVERFLOW && !verdict->exponential && !is_phi(ride))
            status = expm_general_run(general, ride->first_index + i, 1);
        verdict->earlier_loads = companion_worse(verdict->earlier_loads, verdict->load);
    }
    return status;
}

static matexa_status run_matrices(struct engine *engine, struct expm_general *general,
                                  int64_t count)
{
    struct ride *ride = engine->ride;
    struct large_riders *riders = &ride->riders;
    const int64_t companions = riders->args.count;
    memset(ride->verdicts, 0, (size_t)count * sizeof *ride->verdicts);
    matexa_status status = MATEXA_OK;
    for (riders->first = 0; riders->first < companions && !status; riders->first += ride->load) {
        riders->count = (int)least(ride->load, companions - riders->first);
        engine->progress_share =
            (double)(count * riders->count) / (double)companions / (double)engine->args->a.batch;
        status = run_load(engine, general, count);
    }
    const int where = is_phi(ride) ? SUMMARY_IN_PHI : SUMMARY_IN_DERIVATIVE;
    for (int64_t i = 0; i < count && !status; i++)
        if (ride->verdicts[i].earlier_loads && !ride->verdicts[i].exponential)
            status = check(engine,
                           large_fail(engine->state, engine->args->statuses, ride->first_index + i,
                                      ride->verdicts[i].earlier_loads, where));
    return status;
}

matexa_status ride_run(struct engine *engine, struct expm_general *general)
{
    struct ride *ride = engine->ride;
    const int64_t batch = engine->args->a.batch;
    matexa_status status = MATEXA_OK;
    for (ride->first_index = 0; ride->first_index < batch && !status;
         ride->first_index += general->max_jobs)
        status = run_matrices(engine, general, least(general->max_jobs, batch - ride->first_index));
    return status;
}
