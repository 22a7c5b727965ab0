/* The primitives of core/expm/general.h on a GPU. */
#include "backend-cuda/large/large.h"

#include "backend-cuda/large/ride.h"

enum {
    /* From here a wait costs under a hundredth of the work that follows it. */
    FREE_WAIT_FROM = 1536,
    /* Up to here a product takes less time than its launch. */
    LAUNCH_BOUND_ENTRIES = 512 * 512,
    POLLS_PER_QUERY = 1 << 16
};

/* Replies */

/* Polls, since waiting for the stream would also wait for the products launched ahead. */
static matexa_status await(const struct engine *engine, enum large_news news)
{
    unsigned polls = 0;
    for (int job = 0; job < engine->stack.count; job++) {
        bool idle = false;
        while (__atomic_load_n(&engine->replies[job].news, __ATOMIC_ACQUIRE) < (int)news) {
            if (idle)
                return check(engine, cudaErrorUnknown);
            if (++polls % POLLS_PER_QUERY != 0)
                continue;
            const cudaError_t error = cudaStreamQuery(engine->state->stream);
            if (error && error != cudaErrorNotReady)
                return check(engine, error);
            idle = !error;
        }
    }
    return MATEXA_OK;
}

/* Products */

static matexa_status launch_for_all(struct engine *engine, int product)
{
    const struct large_launch launch = {.product = product,
                                        .source = engine->route.source,
                                        .settled = engine->enqueued >= EXPM_CUBE,
                                        .selection = {.count = engine->stack.count}};
    engine->enqueued = product;
    return check(engine, large_pass(engine->state, &engine->stack, &launch));
}

static matexa_status launch_split(const struct engine *engine, int job, int product)
{
    const struct large_launch launch = {
        .product = product,
        .source = LARGE_SLOT,
        .split = true,
        .selection = {.count = 1, .listed = true, .list = {(short)job}}};
    const matexa_status status = large_split_product(engine->state, &engine->stack, job, product);
    /* cuBLAS may start only here, when other results are written and it is too late to retry. */
    if (status == MATEXA_ENOMEM)
        return MATEXA_EDEVICE;
    return status ? status : check(engine, large_pass(engine->state, &engine->stack, &launch));
}

/* Launches a product and its pass for the jobs that take it from this source. */
static matexa_status launch_from(const struct engine *engine, int product, enum large_source source)
{
    const bool by_library = source == LARGE_SLOT;
    struct large_launch launch = {.product = product,
                                  .source = source,
                                  .halved = true,
                                  .settled = engine->enqueued >= EXPM_CUBE && !by_library};
    struct large_selection *selection = &launch.selection;
    for (int job = 0; job < engine->stack.count; job++) {
        const struct large_brief *brief = &engine->replies[job].brief;
        if (!large_has_pass(brief, product) ||
            large_source_for(&engine->route, brief->structure, product) != source)
            continue;
        const bool split = large_is_split(brief, product);
        matexa_status status = MATEXA_OK;
        if (split)
            status = launch_split(engine, job, product);
        else if (by_library && large_has_product(brief, product))
            status = large_library_product(engine->state, &engine->stack, job, product,
                                           brief->structure, engine->scratch);
        if (status)
            return status;
        const bool structured =
            large_symmetry(brief->structure, product) || (brief->structure & EXPM_DIAGONAL);
        if (split || (by_library && product == LARGE_SQUARE && !structured))
            continue;
        launch.halved = launch.halved && structured;
        large_select(selection, job);
    }

    large_close_selection(selection, engine->stack.count);
    return selection->count ? check(engine, large_pass(engine->state, &engine->stack, &launch))
                            : MATEXA_OK;
}

static matexa_status launch_as_replied(struct engine *engine, int product)
{
    const struct large_route *route = &engine->route;
    matexa_status status = launch_from(engine, product, route->source);
    if (!status && is_mixed(route))
        status = launch_from(engine, product, route->triangular_source);
    engine->enqueued = product;
    return status;
}

/* Companions need only the factors of an exponential's last product. */
static bool is_needless(const struct engine *engine, const struct expm_stack *host, int product)
{
    bool needless = !engine->stack.e.data;
    for (int i = 0; i < host->count && needless; i++) {
        const struct expm_job *job = &host->jobs[i];
        needless = job->action != EXPM_EVALUATE || product > EXPM_LAST + job->plan.squarings ||
                   (product == EXPM_LAST + job->plan.squarings &&
                    !expm_is_judged(job->review.phase, job->plan.review));
    }
    return needless;
}

static matexa_status stage(void *self, const struct expm_stack *host, int product)
{
    struct engine *engine = self;
    const matexa_status status = engine->ride ? ride_multiply(engine, host, product) : MATEXA_OK;
    if (status || product <= engine->enqueued || is_needless(engine, host, product))
        return status;
    return launch_as_replied(engine, product);
}

static matexa_status step(void *self, const struct expm_stack *host, int number)
{
    const struct engine *engine = self;
    const matexa_status status = stage(self, host, EXPM_LAST + number);
    return !status && engine->ride ? ride_after_step(engine, host, number) : status;
}

/* Plans */

static bool is_first_trial(const struct expm_review *review)
{
    const struct expm_trial *trial = &review->trial;
    return review->phase == EXPM_FIRST && !trial->prescale && !trial->split && !trial->bounded;
}

/* Consecutive first trials need no more than a kernel's parameter. */
static matexa_status send_jobs(struct engine *engine, const struct expm_stack *host)
{
    struct large_stack *stack = &engine->stack;
    engine->enqueued = LARGE_SQUARE;
    engine->any_split = false;
    stack->count = host->count;
    stack->first_index = host->jobs[0].index;
    for (int i = 0; i < host->count; i++) {
        engine->replies[i].news = LARGE_NO_NEWS;
        engine->replies[i].riders = (struct large_rider_news){};
        engine->any_split = engine->any_split || host->jobs[i].review.trial.split;
        if (host->jobs[i].index != host->jobs[0].index + i ||
            !is_first_trial(&host->jobs[i].review))
            stack->first_index = -1;
    }
    if (stack->first_index >= 0)
        return MATEXA_OK;

    for (int i = 0; i < host->count; i++) {
        const struct expm_job *job = &host->jobs[i];
        engine->uploads[i] = (struct large_job){
            .brief = {.index = job->index, .trial = job->review.trial, .phase = job->review.phase}};
    }
    return check(engine, cudaMemcpyAsync(stack->jobs, engine->uploads,
                                         (size_t)host->count * sizeof *stack->jobs,
                                         cudaMemcpyHostToDevice, engine->state->stream));
}

/* Whether the host learns what each job needs before it launches a product. */
static bool host_leads(const struct engine *engine)
{
    return engine->route.source == LARGE_SLOT || engine->stack.n >= FREE_WAIT_FROM ||
           engine->any_split;
}

static matexa_status load_and_square(struct engine *engine)
{
    const bool informed = host_leads(engine);
    matexa_status status = check(engine, large_load(engine->state, &engine->stack, informed));
    if (!status && informed)
        status = await(engine, LARGE_STRUCTURE_KNOWN);
    if (status)
        return status;
    return (informed ? launch_as_replied : launch_for_all)(engine, LARGE_SQUARE);
}

/* Tiles read their plan on the device, so they can keep it busy while the host waits. */
static matexa_status launch_ahead(struct engine *engine)
{
    const struct large_stack *stack = &engine->stack;
    if (host_leads(engine))
        return MATEXA_OK;
    const bool launch_bound = stack->slot_elements * stack->count <= LAUNCH_BOUND_ENTRIES;
    matexa_status status = MATEXA_OK;
    for (int product = 0; product <= (launch_bound ? EXPM_LAST : EXPM_CUBE) && !status; product++)
        status = launch_for_all(engine, product);
    return status;
}

static matexa_status plan(void *self, struct expm_stack *host)
{
    struct engine *engine = self;
    matexa_status status = send_jobs(engine, host);
    if (!status)
        status = load_and_square(engine);
    if (!status && engine->ride)
        status = ride_load(engine);
    if (!status)
        status = check(engine, large_plan(engine->state, &engine->stack));
    if (!status)
        status = engine->ride ? ride_start(engine, host) : launch_ahead(engine);
    if (!status)
        status = await(engine, LARGE_PLAN_KNOWN);
    for (int i = 0; i < host->count && !status; i++) {
        const struct large_brief *brief = &engine->replies[i].brief;
        host->jobs[i].action = brief->action;
        host->jobs[i].review.trial = brief->trial;
        host->jobs[i].plan = brief->plan;
    }
    return status;
}

/* Results */

static matexa_status assess(void *self, struct expm_stack *host)
{
    const struct engine *engine = self;
    matexa_status status = check(engine, large_assess(engine->state, &engine->stack));
    if (!status)
        status = await(engine, LARGE_OUTCOME_KNOWN);
    for (int i = 0; i < host->count && !status; i++)
        host->jobs[i].outcome = engine->replies[i].outcome;
    return status;
}

static cudaError_t store_selected(const struct engine *engine,
                                  const struct large_selection *selection, bool rejected)
{
    const struct large_stack *stack = &engine->stack;
    const cudaError_t error =
        stack->e.data ? large_store(engine->state, stack, selection, rejected) : cudaSuccess;
    if (error || !engine->ride || !rejected)
        return error;
    return large_store_riders(engine->state, stack, &engine->ride->riders, selection, true);
}

static cudaError_t store_those(const struct engine *engine, const struct expm_stack *host,
                               enum expm_action action)
{
    struct large_selection selection = {.listed = true};
    cudaError_t error = cudaSuccess;
    for (int i = 0; i < host->count && !error; i++) {
        if (host->jobs[i].action == (int)action)
            selection.list[selection.count++] = (short)i;
        if (selection.count == LARGE_LISTED_JOBS || (selection.count && i == host->count - 1)) {
            error = store_selected(engine, &selection, action == EXPM_REJECT);
            selection.count = 0;
        }
    }
    return error;
}

static matexa_status store(void *self, const struct expm_stack *host)
{
    const cudaError_t error = store_those(self, host, EXPM_STORE);
    return check(self, error ? error : store_those(self, host, EXPM_REJECT));
}

static matexa_status fail(void *self, int64_t index, matexa_status status)
{
    const struct engine *engine = self;
    if (engine->ride)
        verdict_of(engine->ride, index)->exponential = status;
    return check(engine, large_fail(engine->state, engine->args->statuses, index, status, 0));
}

/* Launches run far ahead of long products, so a report on those waits for them. */
static matexa_status progress(void *self, double done)
{
    const struct engine *engine = self;
    struct cuda_state *state = engine->state;
    if (!state->call->options.progress)
        return MATEXA_OK;
    const matexa_status status = engine->stack.n >= FREE_WAIT_FROM ? cuda_wait(state) : MATEXA_OK;
    return status ? status
                  : cuda_progress(state, engine->progress_start + engine->progress_share * done);
}

static matexa_status run(struct cuda_state *state, const struct expm_args *args,
                         const struct cuda_multiples *multiples, const struct expm_demand *demand,
                         struct ride *ride)
{
    static const struct expm_primitives primitives = {large_reserve, plan,  stage, step,
                                                      assess,        store, fail,  progress};
    if (state->capturing)
        return call_fail(state->call, MATEXA_ECAPTURE,
                         "An exponential of this size waits for a norm, so it cannot be captured.");
    if (args->a.rows > LARGEST_N)
        return call_fail(state->call, MATEXA_ENOMEM, "No GPU has room for a matrix of this size.");

    const int jobs = most_jobs(args);
    const size_t job_bytes =
        sizeof(struct large_reply) + sizeof(struct large_job) + sizeof(struct expm_job);
    void *mailbox = nullptr;
    matexa_status status = cuda_mailbox(state, (size_t)jobs * job_bytes, &mailbox);
    if (status)
        return status;

    struct engine engine = {.state = state,
                            .args = args,
                            .multiples = multiples,
                            .demand = demand,
                            .ride = ride,
                            .progress_share = 1,
                            .replies = mailbox};
    engine.uploads = (struct large_job *)(engine.replies + jobs);
    struct expm_general general = {.primitives = &primitives,
                                   .engine = &engine,
                                   .args = args,
                                   .keep_single = state->call->options.keep_single,
                                   .jobs = (struct expm_job *)(engine.uploads + jobs),
                                   .max_jobs = jobs};
    status = ride ? ride_run(&engine, &general) : expm_general_run(&general, 0, args->e.batch);
    const struct expm_tally *tally = &general.tally;
    if (!status)
        cuda_report_counts(state, tally->order, tally->squarings, tally->products, tally->promoted);
    /* A kernel that is still to reply would write into the next call's mailbox. */
    if (status && status != MATEXA_ENOMEM)
        (void)cudaStreamSynchronize(state->stream);
    return status;
}

matexa_status cuda_large_expm(struct cuda_state *state, const struct expm_args *args,
                              const struct cuda_multiples *multiples)
{
    const double tolerance = state->call->options.tolerance;
    if (tolerance == 0)
        return run(state, args, multiples, nullptr, nullptr);
    const struct expm_demand demand = expm_tolerance_demand(tolerance);
    return run(state, args, multiples, &demand, nullptr);
}

matexa_status cuda_large_companions(struct cuda_state *state, const struct companion_args *args)
{
    const struct expm_demand demand = companion_demand(args);
    const bool phi = args->kind == COMPANION_PHI;
    struct ride ride;
    ride.riders.args = *args;
    ride.load = companion_load(args);
    /* Only the riders' kernels read and write either order at full speed. */
    companion_arrange(&ride.riders.args, view_is_row_major(&args->expm.a) != args->adjoint);
    if (phi)
        phi_series_make(&ride.series, ride.load);

    const matexa_status status = run(state, &ride.riders.args.expm, nullptr, &demand, &ride);
    if (status != MATEXA_ENOMEM || phi || ride.load == 1)
        return status;
    ride.load = 1;
    state->call->report.fallback = "There was no room for several directions at once.";
    return run(state, &ride.riders.args.expm, nullptr, &demand, &ride);
}
