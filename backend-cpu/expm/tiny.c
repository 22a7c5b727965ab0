/* Feeds a run of tiny matrices to the lanes, and hands on those that the lanes leave. */
#include "backend-cpu/expm/engine.h"
#include "backend-cpu/expm/lanes.h"

struct feed {
    struct engine *engine;
    const struct lane_kernel *kernel;
    struct lane_group group;
    struct lane_multiples multiples;
};

static void start_feed(struct feed *feed, struct engine *engine, const struct expm_args *args,
                       matexa_type type, bool may_promote)
{
    feed->engine = engine;
    const bool alone = suits_quad(&args->a) && !engine->multiples && type == args->a.type;
    feed->kernel = &(*(alone ? SIMD_SELECT(quad_kernels) : SIMD_SELECT(lane_kernels)))[type];
    feed->group.args = args;
    feed->group.demand = engine->demand;
    feed->group.riders = nullptr;
    feed->group.multiples = engine->multiples ? &feed->multiples : nullptr;
    feed->group.precision = (struct expm_precision){.single = type_is_single(type),
                                                    .single_output = type_is_single(args->e.type),
                                                    .may_promote = may_promote};
    feed->group.tally = &engine->results->tally;
    feed->group.count = 0;
}

static struct lanes_left run_with_riders(struct feed *feed)
{
    const struct riders *all = &feed->engine->riders;
    struct lane_riders riders = {all->args, all->series, 0, 0, feed->engine->memory};
    struct lanes_left left = {0, 0};
    feed->group.riders = &riders;
    for (; riders.first < all->args->count; riders.first += riders.count) {
        riders.count = (int)smaller(all->capacity, all->args->count - riders.first);
        const struct lanes_left part = feed->kernel->run(&feed->group);
        left.promoted |= part.promoted;
        left.deferred = (left.deferred | part.deferred) & ~left.promoted;
    }
    feed->group.riders = nullptr;
    return left;
}

/* The lanes' indices rise, mostly within one matrix's times, so few need a division. */
static void find_multiples(struct feed *feed)
{
    const struct multiples *all = feed->engine->multiples;
    const struct lane_group *group = &feed->group;
    struct lane_multiples *own = &feed->multiples;
    int64_t source = group->indices[0] / all->count;
    int64_t start = source * all->count;
    const int lanes = feed->kernel->lanes;
    if (group->count == lanes && group->indices[lanes - 1] == group->indices[0] + lanes - 1 &&
        group->indices[lanes - 1] - start < all->count) {
        own->has_one_source = true;
        own->sources[0] = source;
        own->times = all->times + (group->indices[0] - start);
        return;
    }
    own->times = own->gathered;
    for (int lane = 0; lane < group->count; lane++) {
        if (group->indices[lane] - start >= all->count) {
            source = group->indices[lane] / all->count;
            start = source * all->count;
        }
        own->sources[lane] = source;
        own->gathered[lane] = all->times[group->indices[lane] - start];
    }
    for (int lane = group->count; lane < lanes; lane++)
        own->gathered[lane] = 0;
    own->has_one_source = own->sources[0] == source;
}

/* Returns the lanes to be promoted. */
static unsigned run_group(struct feed *feed)
{
    if (feed->engine->multiples)
        find_multiples(feed);
    const struct lanes_left left =
        feed->engine->riders.args ? run_with_riders(feed) : feed->kernel->run(&feed->group);
    /* The engine has its memory and shows no progress, so it cannot fail. */
    for (unsigned lanes = left.deferred; lanes;)
        (void)engine_run(feed->engine, feed->group.args, feed->group.indices[take_lane(&lanes)], 1);
    feed->group.count = 0;
    return left.promoted;
}

/* A group's reads and writes come in bursts, too far apart for the processor's own prefetcher. */
ALWAYS_INLINE void prefetch_packed(const matexa_view *view, int64_t first, int64_t count)
{
    if (view->batch_stride != view->rows * view->cols)
        return;
    const char *end = matrix_of(view, first + count);
    for (const char *line = matrix_of(view, first); line < end; line += COLUMN_ALIGNMENT)
        __builtin_prefetch(line, 0, 2);
}

static void prefetch_companions(const struct companion_args *args, int64_t first, int64_t count)
{
    const int64_t each = args->count + (args->kind == COMPANION_PHI);
    if (each > MAX_LANES / 4)
        return;
    prefetch_packed(&args->out, first * each, count * each);
    if (args->d.batch == args->out.batch)
        prefetch_packed(&args->d, first * each, count * each);
}

static void run_scalars(struct engine *engine, const struct expm_args *args, int64_t first,
                        int64_t end)
{
    scalar_kernel *kernel = (*SIMD_SELECT(scalar_kernels))[args->a.type];
    const struct scalar_run run = {args, engine->multiples, engine->riders.args};
    /* Counted like any diagonal matrix. */
    expm_tally_plan(&engine->results->tally, &(const struct expm_plan){.scheme = EXPM_T2});
    while (first < end) {
        const int count = (int)smaller(SCALAR_BLOCK, end - first);
        const int written = kernel(&run, first, count);
        first += written;
        if (written < count)
            (void)engine_run(engine, args, first++, 1);
    }
}

void engine_run_tiny(struct engine *engine, const struct expm_args *args, int64_t first,
                     int64_t count)
{
    if (args->a.rows == 1) {
        run_scalars(engine, args, first, first + count);
        return;
    }
    const matexa_type type = args->a.type;
    const bool may_promote = type_is_single(type) && !engine->state->call->options.keep_single;
    struct feed feed;
    struct feed hard;
    start_feed(&feed, engine, args, type, may_promote);
    hard.group.count = 0;
    if (may_promote)
        start_feed(&hard, engine, args, type_in_double(type), false);

    for (int64_t next = first; next < first + count;) {
        while (feed.group.count < feed.kernel->lanes && next < first + count)
            feed.group.indices[feed.group.count++] = next++;
        const int64_t coming = smaller(feed.kernel->lanes, first + count - next);
        if (coming) {
            if (!engine->multiples)
                prefetch_packed(&args->a, next, coming);
            prefetch_packed(&args->e, next, coming);
            if (engine->riders.args)
                prefetch_companions(engine->riders.args, next, coming);
        }
        for (unsigned lanes = run_group(&feed); lanes && may_promote;) {
            engine->results->tally.promoted = true;
            hard.group.indices[hard.group.count++] = feed.group.indices[take_lane(&lanes)];
            if (hard.group.count == hard.kernel->lanes)
                (void)run_group(&hard);
        }
    }
    if (hard.group.count)
        (void)run_group(&hard);
}
