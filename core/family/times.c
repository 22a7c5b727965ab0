/* Sends each time to the shared powers or to the backend's exponential, a tile at a time. */
#include "core/family/times.h"
#include "core/family/powers.h"
#include "core/family/views.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_TILE = 1 << 20,
    LEAST_SHARING_TILE = 8,
    /* Sharing takes no more scratch than this, or than the results themselves. */
    MODEST_BYTES = 1 << 30
};

/* One call's arguments, and its part of the progress. */
struct task {
    struct machine *machine;
    const struct times_room *room;
    struct family_args args;
    int32_t *statuses;
    double progress_start, progress_per_result;
};

static double sharing_seconds(const struct machine *machine, matexa_type type, int64_t n,
                              int64_t count)
{
    const int degree = series_top_degree(type) - 4;
    const double host_seconds = 8e-6 + 2e-9 * (double)(n * n) + 1.2e-7 * (double)count;
    return host_seconds + 20 * machine->call_seconds +
           4 * machine_gemm_seconds(machine, type, n, n, n, degree / 4.0) +
           machine_gemm_seconds(machine, type, n * n, count, degree, 1);
}

static double separate_seconds(const struct machine *machine, matexa_type type, int64_t n,
                               int64_t batch, int64_t count, double squarings)
{
    return machine_expm_seconds(machine, type, n, (double)batch * (double)count, squarings) /
           (double)batch;
}

static bool could_share(const struct machine *machine, matexa_type type, int64_t n, int64_t batch,
                        int64_t count)
{
    const int64_t matrices = SERIES_MAX_DEGREE + 2 * LEAST_SHARING_TILE;
    return n > 1 && count > 1 && n * n <= INT32_MAX &&
           (count >= matrices || matrices * n * n * (int64_t)type_bytes(type) <= MODEST_BYTES) &&
           1.1 * sharing_seconds(machine, type, n, count) <
               separate_seconds(machine, type, n, batch, count, 1);
}

double times_seconds(const struct machine *machine, matexa_type type, int64_t n, int64_t batch,
                     int64_t count, double squarings)
{
    if (squarings > SERIES_MAX_SQUARINGS || !could_share(machine, type, n, batch, count))
        return separate_seconds(machine, type, n, batch, count, squarings);
    return sharing_seconds(machine, type, n, count) +
           machine_gemm_seconds(machine, type, n, n, n, (double)count * fmax(0, squarings - 1));
}

static bool host_would_share(const struct machine *machine, struct times_shape shape)
{
    return !(machine->gpu && shape.is_resident && shape.n <= SERIES_DEVICE_LIMIT) &&
           could_share(machine, shape.type, shape.n, shape.batch, shape.count);
}

void times_lay_out(const struct machine *machine, struct room *room, struct times_shape shape,
                   bool may_share, struct times_room *times)
{
    const bool shares = may_share && host_would_share(machine, shape);
    if (!shares && shape.is_resident) {
        *times = (struct times_room){};
        return;
    }
    const matexa_type type = shape.type;
    const int64_t n = shape.n;
    const int64_t fitting = machine_tile_bytes(machine) / (n * n * (int64_t)type_bytes(type));
    const int64_t enough = n <= 256 ? 4 * (int64_t)machine->threads : 1;
    int64_t tile = fewer(fewer(more(fitting, enough), MAX_TILE), shape.batch * shape.count);
    if (shares)
        tile = more(tile, LEAST_SHARING_TILE);
    const int64_t weights = more(tile, shares ? TIMES_MAX_WEIGHTED * (SERIES_MAX_DEGREE + 1) : 0);

    *times = (struct times_room){.tile = tile, .shares = shares};
    /* A matrix that fills a tile alone is exponentiated where it lies. */
    for (int i = 0; i < 2; i++)
        times->tiles[i] = machine_take(machine, room, type, n, n, tile > 1 ? tile : 0);
    times->weights = machine_take(machine, room, type, weights, 1, 1);
    times->statuses = shelf_take(&room->notes, tile, sizeof(int32_t));
    times->chosen = shelf_take(&room->notes, more(tile, TIMES_MAX_WEIGHTED), sizeof(int64_t));
    times->host_weights = shelf_take(&room->notes, weights, sizeof(matexa_scalar));
    if (!shares)
        return;
    times->powers = machine_take(machine, room, type, n, n, SERIES_MAX_DEGREE + 1);
    times->host_matrix = shelf_take(&room->notes, n * n, type_bytes(type_in_double(type)));
    times->host_links =
        shelf_take(&room->notes, (n + 1) * series_link_words(n) + n, sizeof(uint32_t));
}

static matexa_status begin_results(struct task *task, int64_t count)
{
    const double share = task->progress_per_result * (double)count;
    task->progress_start += share;
    return machine_progress(task->machine, task->progress_start - share, share);
}

/* One call of the backend takes one time, for a range of matrices. */
static matexa_status exponentiate_time(const struct task *task, int64_t first, int64_t problems,
                                       int64_t k)
{
    const struct family_args *args = &task->args;
    const int64_t result = first * args->count + k;
    TRY(machine_expm(
        task->machine, scalar_times(args->t, args->times[k]), view_range(args->a, first, problems),
        view_every(args->results, result, args->count, problems), task->room->statuses));
    for (int64_t b = 0; b < problems; b++)
        task->statuses[result + b * args->count] = task->room->statuses[b];
    return MATEXA_OK;
}

static bool chosen_are_consecutive(const struct times_room *room, int64_t count)
{
    return room->chosen[count - 1] - room->chosen[0] == count - 1;
}

/* Copies a tile to one problem's results for the chosen times. */
static matexa_status scatter(const struct task *task, matexa_view tile, int64_t problem)
{
    const int64_t *chosen = task->room->chosen;
    for (int64_t i = 0, run = 0; i < tile.batch; i += run) {
        for (run = 1; i + run < tile.batch && chosen[i + run] == chosen[i] + run;)
            run++;
        TRY(machine_copy(
            task->machine, view_range(tile, i, run),
            view_range(task->args.results, problem * task->args.count + chosen[i], run)));
    }
    return MATEXA_OK;
}

/* Sets the first tile to each matrix of a range times each chosen time. */
static matexa_status form_multiples(const struct task *task, int64_t first, int64_t problems,
                                    int64_t count)
{
    const struct times_room *room = task->room;
    const struct family_args *args = &task->args;
    const matexa_type type = args->a.type;
    const int64_t elements = args->a.rows * args->a.cols;
    for (int64_t i = 0; i < count; i++)
        store_wide(room->host_weights, type, i,
                   scalar_times(args->t, args->times[room->chosen[i]]));
    const matexa_view factors =
        view_packed(type, task->machine->memory, room->weights.data, 1, count, 1);
    TRY(machine_copy(task->machine, view_wide(room->host_weights, type, 1, count, 1), factors));
    const matexa_memory memory = task->machine->memory;
    matexa_view a = view_range(args->a, first, problems);
    if (!view_is_flat(&a) || a.memory != memory) {
        TRY(machine_copy(task->machine, a, view_range(room->tiles[1], 0, problems)));
        a = view_range(room->tiles[1], 0, problems);
    }
    a.rows = a.col_stride = elements;
    a.cols = a.row_stride = 1;
    return machine_gemm(task->machine, a, factors,
                        view_packed(type, memory, room->tiles[0].data, elements, count, problems));
}

/* One call of the backend takes all chosen times; with several problems, those are all times. */
static matexa_status exponentiate_chosen(struct task *task, int64_t first, int64_t problems,
                                         int64_t count)
{
    const struct times_room *room = task->room;
    const struct family_args *args = &task->args;
    const int64_t results = problems * count;
    TRY(begin_results(task, results));
    if (count == 1)
        return exponentiate_time(task, first, problems, room->chosen[0]);

    const bool in_order = chosen_are_consecutive(room, count);
    const matexa_view target =
        in_order ? view_range(args->results, first * args->count + room->chosen[0], results)
                 : view_range(room->tiles[1], 0, results);
    TRY(form_multiples(task, first, problems, count));
    TRY(machine_expm(task->machine, scalar_of(1, 0), view_range(room->tiles[0], 0, results), target,
                     room->statuses));
    if (!in_order)
        TRY(scatter(task, target, first));
    const bool failures = any_failure(room->statuses, results);
    if (count == args->count)
        memcpy(task->statuses + first * count, room->statuses, (size_t)results * sizeof(int32_t));
    else
        for (int64_t i = 0; i < count; i++)
            task->statuses[first * args->count + room->chosen[i]] = room->statuses[i];

    /* A multiple of a finite matrix may have overflowed; the backend's own factor copes with that.
     */
    for (int64_t b = first; failures && b < first + problems; b++)
        for (int64_t i = 0; i < count; i++)
            if (task->statuses[b * args->count + room->chosen[i]] == MATEXA_NONFINITE)
                TRY(exponentiate_time(task, b, 1, room->chosen[i]));
    return MATEXA_OK;
}

static bool can_take_sums(const struct task *task)
{
    const matexa_view *results = &task->args.results;
    return view_is_flat(results) && results->memory == task->machine->memory &&
           results->batch_stride >= results->rows * results->cols;
}

static matexa_status sum_chosen(struct task *task, const struct powers *powers, int64_t problem,
                                int64_t count, int squarings)
{
    const struct times_room *room = task->room;
    const struct family_args *args = &task->args;
    const matexa_view results =
        view_range(args->results, problem * args->count + room->chosen[0], count);
    const bool direct = chosen_are_consecutive(room, count) && can_take_sums(task);
    TRY(begin_results(task, count));
    matexa_view held = direct && squarings == 0 ? results : view_range(room->tiles[0], 0, count);
    TRY(powers_sum(task->machine, powers, args->times, squarings, held));
    for (int i = 1; i <= squarings; i++) {
        const matexa_view square =
            direct && i == squarings ? results : view_range(room->tiles[i % 2], 0, count);
        TRY(machine_gemm(task->machine, held, held, square));
        held = square;
    }
    TRY(powers_symmetrize(task->machine, powers, held, room->tiles[(squarings + 1) % 2]));
    for (int64_t i = 0; i < count; i++)
        task->statuses[problem * args->count + room->chosen[i]] = MATEXA_OK;
    machine_count(task->machine, "shared powers", powers->series.degree, squarings,
                  powers->series.degree - 1 + squarings);
    return direct ? MATEXA_OK : scatter(task, held, problem);
}

/* Takes the times of one problem that need this many squarings; without powers, all of them. */
static matexa_status run_class(struct task *task, const struct powers *powers, int64_t problem,
                               int squarings)
{
    const struct times_room *room = task->room;
    const struct family_args *args = &task->args;
    const bool sums = squarings != SERIES_UNSUITED;
    const int64_t tile = sums ? fewer(room->tile, TIMES_MAX_WEIGHTED) : room->tile;
    /* A run of sums that goes straight to the results needs no tile. */
    const int64_t longest_run = squarings == 0 && can_take_sums(task) ? TIMES_MAX_WEIGHTED : tile;
    for (int64_t k = 0; k < args->count;) {
        int64_t count = 0;
        for (; k < args->count && count < longest_run; k++) {
            if (powers && series_squarings(&powers->series, args->times[k]) != squarings)
                continue;
            if (count >= tile && k != room->chosen[0] + count)
                break;
            room->chosen[count++] = k;
        }
        if (count > 0)
            TRY(sums ? sum_chosen(task, powers, problem, count, squarings)
                     : exponentiate_chosen(task, problem, 1, count));
    }
    return MATEXA_OK;
}

static matexa_status run_problem(struct task *task, int64_t problem)
{
    struct powers powers;
    bool pays = false;
    if (task->room->shares) {
        struct family_args one = task->args;
        one.a = view_member(one.a, problem);
        TRY(begin_results(task, 0));
        TRY(powers_form(task->machine, task->room, &one, &powers, &pays));
    }
    for (int squarings = 0; pays && squarings < SERIES_UNSUITED; squarings++)
        TRY(run_class(task, &powers, problem, squarings));
    return run_class(task, pays ? &powers : nullptr, problem, SERIES_UNSUITED);
}

/* Whether a call per time is faster than forming the multiples for one call. */
static bool suits_call_per_time(const struct task *task)
{
    const struct family_args *args = &task->args;
    const struct machine *machine = task->machine;
    const int64_t n = args->a.rows;
    const double tile = (double)fewer(task->room->tile, args->results.batch);
    const double problems = (double)fewer(task->room->tile, args->a.batch);
    /* Small results would be written far apart, a part of a cache line at a time. */
    if (args->count > 1 && n * n * (int64_t)type_bytes(args->a.type) < 512)
        return false;
    return machine_expm_seconds(machine, args->a.type, n, problems, 1) / problems <=
           (machine_expm_seconds(machine, args->a.type, n, tile, 1) +
            machine_pass_seconds(machine, args->a.type, tile * (double)(n * n))) /
               tile;
}

static matexa_status run_task(struct task *task)
{
    const struct times_room *room = task->room;
    const int64_t batch = task->args.a.batch, count = task->args.count;
    if (!room->shares && suits_call_per_time(task)) {
        for (int64_t first = 0; first < batch; first += room->tile) {
            const int64_t problems = fewer(room->tile, batch - first);
            for (int64_t k = 0; k < count; k++) {
                TRY(begin_results(task, problems));
                TRY(exponentiate_time(task, first, problems, k));
            }
        }
    } else if (!room->shares && count <= room->tile) {
        for (int64_t k = 0; k < count; k++)
            room->chosen[k] = k;
        for (int64_t first = 0; first < batch; first += room->tile / count)
            TRY(exponentiate_chosen(task, first, fewer(room->tile / count, batch - first), count));
    } else {
        for (int64_t problem = 0; problem < batch; problem++)
            TRY(run_problem(task, problem));
    }
    return MATEXA_OK;
}

/* The backend scales each matrix as it loads it, which needs no scratch. */
static matexa_status exponentiate_all(struct machine *machine, const struct family_args *args,
                                      int32_t *statuses)
{
    if (args->count == 1)
        return machine_expm(machine, scalar_times(args->t, args->times[0]), args->a, args->results,
                            statuses);
    const double start = machine->progress_start;
    const double each = machine->progress_share / (double)args->results.batch;
    for (int64_t first = 0, results = 0; first < args->results.batch; first += results) {
        const int64_t problem = first / args->count, k = first % args->count;
        const struct multiples run = {fewer(args->count - k, MOST_MULTIPLES), args->times + k};
        const int64_t problems =
            k == 0 ? fewer(args->a.batch - problem, MOST_MULTIPLES / run.count) : 1;
        results = problems * run.count;
        TRY(machine_progress(machine, start + each * (double)first, each * (double)results));
        TRY(machine_multiples(machine, args->t, run, view_range(args->a, problem, problems),
                              view_range(args->results, first, results), statuses + first));
    }
    if (machine->counts.scheme == series_top_degree(args->a.type))
        machine_count(machine, "shared powers", -1, -1, -1);
    return MATEXA_OK;
}

matexa_status times_compute(struct machine *machine, const struct times_room *room,
                            const struct family_args *args, int32_t *statuses)
{
    if (room->tile == 0)
        return exponentiate_all(machine, args, statuses);
    struct task task = {machine,
                        room,
                        *args,
                        nullptr,
                        machine->progress_start,
                        machine->progress_share / (double)args->results.batch};
    task.statuses = statuses;
    /* exp(A^T) = exp(A)^T, so row-major results are written as they lie. */
    if (view_is_row_major(&args->results)) {
        task.args.a = matexa_transposed(args->a);
        task.args.results = matexa_transposed(args->results);
    }
    return run_task(&task);
}

static matexa_status reserve(const struct machine *machine, struct times_shape shape,
                             bool may_share, struct times_room *times)
{
    struct room room = {};
    times_lay_out(machine, &room, shape, may_share, times);
    if (times->tile == 0)
        return MATEXA_OK;
    TRY(machine_reserve(machine, &room));
    times_lay_out(machine, &room, shape, may_share, times);
    return MATEXA_OK;
}

matexa_status family_times(struct machine *machine, const struct family_args *args,
                           int32_t *statuses)
{
    const matexa_view *a = &args->a;
    const struct times_shape shape = {a->type, a->rows, a->batch, args->count,
                                      a->memory == machine->memory &&
                                          args->results.memory == machine->memory};
    struct times_room room = {};
    matexa_status status = reserve(machine, shape, true, &room);
    if (status == MATEXA_ENOMEM && room.shares) {
        machine->counts.fallback = "no memory for shared powers";
        status = reserve(machine, shape, false, &room);
    }
    TRY(status);
    machine_count(machine, "an exponential per time", -1, -1, -1);
    TRY(machine_progress(machine, 0, 1));
    return times_compute(machine, &room, args, statuses);
}
