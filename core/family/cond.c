/* The condition number, by power iteration on the derivative and its adjoint in turn.
 *
 * The iteration starts from exp(tA), which is near the derivative's leading left singular vector
 * if one mode dominates, and weighs the modes of a normal matrix as the singular values do. Noise
 * supplies the directions that do not commute with A. */
#include "core/family/family.h"
#include "core/family/machine.h"
#include "core/family/views.h"

enum {
    MAX_TILE = 1 << 14,
    MAX_GPU_TILE = 1 << 20,
    MAX_SHIFTS = 32,
    /* A status of our own: the matrix must be taken again, shifted and in double. */
    OUT_OF_RANGE = -1
};

/* The numbers that each matrix has. They stay in the backend's memory unless one is out of range.
 */
enum column {
    EXPONENTIAL_NORMS,
    EXPONENTIAL_INVERSES,
    NORMS,
    INVERSES,
    CONDS,
    COLUMNS
};

/* Scratch for a tile of matrices X = tA. */
struct tile {
    matexa_view x, iterate, image, noise, factors, numbers;
    double *fetched; /* A column, on the host. */
    int32_t *statuses;
};

static void lay_out(const struct machine *machine, struct room *room, matexa_type type, int64_t n,
                    int64_t count, struct tile *tile)
{
    tile->x = machine_take(machine, room, type, n, n, count);
    tile->iterate = machine_take(machine, room, type, n, n, count);
    tile->image = machine_take(machine, room, type, n, n, count);
    tile->noise = machine_take(machine, room, type, n, n, 1);
    tile->factors = machine_take(machine, room, type, 1, 1, count);
    tile->numbers = machine_take(machine, room, MATEXA_D, count, 1, COLUMNS);
    tile->fetched = shelf_take(&room->notes, count, sizeof(double));
    tile->statuses = shelf_take(&room->notes, count, sizeof(int32_t));
}

static matexa_status reserve(const struct machine *machine, matexa_type type, int64_t n,
                             int64_t count, struct tile *tile)
{
    struct room room = {};
    lay_out(machine, &room, type, n, count, tile);
    TRY(machine_reserve(machine, &room));
    lay_out(machine, &room, type, n, count, tile);
    return machine_randomize(machine, tile->noise);
}

static double range_limit(matexa_type type)
{
    return type_is_single(type) ? 0x1p50 : 0x1p450;
}

static bool is_within(double limit, double norm)
{
    return norm < limit && 1 / norm < limit;
}

/* As a batch of numbers. */
static matexa_view column(const struct tile *tile, enum column which)
{
    return view_packed(MATEXA_D, tile->numbers.memory, view_member(tile->numbers, which).data, 1, 1,
                       tile->x.batch);
}

static matexa_status find_largest(const struct machine *machine, const struct tile *tile,
                                  enum column first, int columns, double *largest)
{
    matexa_view numbers = view_range(tile->numbers, first, columns);
    numbers.rows = tile->x.batch;
    return machine_norms(machine, MATEXA_NORM_MAX, view_as_columns(numbers), largest);
}

static matexa_status fetch(const struct machine *machine, const struct tile *tile,
                           enum column which)
{
    return machine_copy(machine, column(tile, which),
                        view_wide(tile->fetched, MATEXA_D, 1, 1, tile->x.batch));
}

/* Fills a column with the images' norms, and the next with their reciprocals. */
static matexa_status measure_images(const struct machine *machine, const struct tile *tile,
                                    enum column norms)
{
    TRY(machine_place_norms(machine, MATEXA_NORM_FROBENIUS, tile->image, column(tile, norms)));
    return machine_reciprocals(machine, column(tile, norms), column(tile, norms + 1));
}

/* Packed matrices, each as a column of its real and imaginary parts. */
static matexa_view as_reals(matexa_view view)
{
    const int64_t parts = type_is_complex(view.type) ? 2 : 1;
    return view_packed(type_is_single(view.type) ? MATEXA_S : MATEXA_D, view.memory, view.data,
                       parts * view.rows * view.cols, 1, view.batch);
}

/* Sets each iterate to its image times its entry of a column. */
static matexa_status normalize(const struct machine *machine, const struct tile *tile,
                               enum column inverses)
{
    const matexa_view image = as_reals(tile->image);
    matexa_view factors = column(tile, inverses);
    if (image.type == MATEXA_S) {
        factors = view_packed(MATEXA_S, image.memory, tile->factors.data, 1, 1, image.batch);
        TRY(machine_copy(machine, column(tile, inverses), factors));
    }
    factors.rows = image.rows;
    factors.row_stride = 0;
    return machine_hadamard(machine, image, factors, as_reals(tile->iterate));
}

/* Takes those of the last exponential or derivative. A matrix keeps its first failure. */
static void take_failures(const struct machine *machine, const struct tile *tile, int32_t *statuses)
{
    for (int64_t b = 0; machine->last_failed && b < tile->x.batch; b++)
        if (statuses[b] == MATEXA_OK && tile->statuses[b] != MATEXA_OK)
            statuses[b] = tile->statuses[b] == MATEXA_INACCURATE ? MATEXA_INACCURATE : OUT_OF_RANGE;
}

/* Fails the matrices whose entry of norms, or its reciprocal, is not below the limit. */
static matexa_status check_range(struct machine *machine, const struct tile *tile,
                                 enum column norms, double limit, int32_t *statuses)
{
    double largest = 0;
    TRY(find_largest(machine, tile, norms, 2, &largest));
    if (largest < limit)
        return MATEXA_OK;
    machine->any_failed = true;
    TRY(fetch(machine, tile, norms));
    for (int64_t b = 0; b < tile->x.batch; b++)
        if (statuses[b] == MATEXA_OK && !is_within(limit, tile->fetched[b]))
            statuses[b] = OUT_OF_RANGE;
    return MATEXA_OK;
}

static bool all_failed(const int32_t *statuses, int64_t count)
{
    while (count > 0 && statuses[count - 1] != MATEXA_OK)
        count--;
    return count == 0;
}

/* Multiplies each of CONDS by the norm of the derivative at X over that of exp(X). Sets *started
 * unless all the exponentials were out of range. */
static matexa_status iterate(struct machine *machine, const struct tile *tile, int32_t *statuses,
                             bool *started)
{
    const matexa_view x = tile->x;
    memset(statuses, 0, (size_t)x.batch * sizeof *statuses);
    *started = true;
    /* A number's exponential is its own derivative. */
    if (x.rows == 1)
        return MATEXA_OK;
    /* The larger the matrix, the smaller the leading direction's part of the start may be. */
    const int applications = x.rows <= 16 ? 5 : 7;
    const double start = machine->progress_start, share = machine->progress_share / applications;
    const matexa_scalar one = scalar_of(1, 0);
    TRY(machine_progress(machine, start, 0));
    TRY(machine_expm(machine, one, x, tile->image, tile->statuses));
    take_failures(machine, tile, statuses);
    TRY(measure_images(machine, tile, EXPONENTIAL_NORMS));
    TRY(check_range(machine, tile, EXPONENTIAL_NORMS, range_limit(x.type), statuses));
    *started = !all_failed(statuses, x.batch);
    if (!*started)
        return MATEXA_OK;
    TRY(normalize(machine, tile, EXPONENTIAL_INVERSES));
    TRY(machine_add(machine, one, tile->iterate, scalar_of(0.5 / (double)x.rows, 0), tile->noise,
                    tile->iterate));

    /* A norm that is zero or not finite spoils all later ones, so only the last is checked. */
    for (int i = 0; i < applications; i++) {
        TRY(machine_progress(machine, start + i * share, share));
        if (i > 0)
            TRY(normalize(machine, tile, INVERSES));
        TRY(machine_derivative(machine, i % 2 == 0, x, tile->iterate, tile->image, tile->statuses));
        take_failures(machine, tile, statuses);
        TRY(measure_images(machine, tile, NORMS));
    }
    TRY(check_range(machine, tile, NORMS, INFINITY, statuses));
    const matexa_view ratios = column(tile, NORMS), conds = column(tile, CONDS);
    TRY(machine_hadamard(machine, ratios, column(tile, EXPONENTIAL_INVERSES), ratios));
    return machine_hadamard(machine, conds, ratios, conds);
}

/* Sets *norm to that of exp(2^-halvings X), or to NaN if it is noise. */
static matexa_status measure(struct machine *machine, const struct tile *tile, int halvings,
                             double *norm)
{
    TRY(machine_expm(machine, scalar_of(ldexp(1, -halvings), 0), tile->x, tile->image,
                     tile->statuses));
    TRY(machine_norms(machine, MATEXA_NORM_FROBENIUS, tile->image, norm));
    if (tile->statuses[0] != MATEXA_OK)
        *norm = tile->statuses[0] == MATEXA_OVERFLOW ? INFINITY : NAN;
    return MATEXA_OK;
}

/* Shifts the one matrix X until its exponential is in range, which leaves the derivative's relative
 * size as it is. The growth over the longest time that is in range gives each shift. */
static matexa_status shift_into_range(struct machine *machine, const struct tile *tile, double size)
{
    const matexa_view diagonal = view_diagonal(tile->x);
    int in_range = (int)fmax(0, logb(size)) + 2;
    for (int round = 0; round < MAX_SHIFTS; round++) {
        double norm = 0;
        TRY(measure(machine, tile, 0, &norm));
        if (isnan(norm) || fabs(log(norm)) < 4 ||
            (round > 0 && is_within(range_limit(MATEXA_S), norm)))
            break;
        const bool finite = isfinite(log(norm));
        for (int beyond = 0; !finite && in_range - beyond > 1;) {
            const int halvings = (in_range + beyond) / 2;
            TRY(measure(machine, tile, halvings, &norm));
            *(isfinite(log(norm)) ? &in_range : &beyond) = halvings;
        }
        if (!finite)
            TRY(measure(machine, tile, in_range, &norm));
        matexa_view ones = tile->factors;
        TRY(machine_fill(machine, scalar_of(1, 0), ones));
        ones.rows = diagonal.rows;
        ones.row_stride = 0;
        TRY(machine_add(machine, scalar_of(1, 0), diagonal,
                        scalar_of(-ldexp(log(norm), finite ? 0 : in_range), 0), ones, diagonal));
    }
    return MATEXA_OK;
}

static matexa_status load(const struct machine *machine, struct tile *tile, matexa_scalar t,
                          matexa_view a)
{
    tile->x.batch = tile->iterate.batch = tile->image.batch = a.batch;
    if (a.type != tile->x.type) {
        TRY(machine_copy(machine, a, tile->x));
        a = tile->x;
    }
    TRY(machine_add(machine, t, a, scalar_of(0, 0), tile->x, tile->x));
    /* A factor of zero does not read A, whose NaN or Inf must still show. */
    if (scalar_modulus(t) == 0)
        TRY(machine_hadamard(machine, a, tile->x, tile->x));
    return machine_place_norms(machine, MATEXA_NORM_FROBENIUS, tile->x, column(tile, CONDS));
}

/* A number that is not finite gets the status given. */
static matexa_status store(struct machine *machine, const struct tile *tile, matexa_view conds,
                           int32_t if_not_finite, int32_t *statuses)
{
    double largest = 0;
    TRY(find_largest(machine, tile, CONDS, 1, &largest));
    machine->any_failed |= !isfinite(largest);
    if (!machine->any_failed)
        return machine_copy(machine, column(tile, CONDS), conds);
    TRY(fetch(machine, tile, CONDS));
    for (int64_t b = 0; b < conds.batch; b++) {
        if (statuses[b] == MATEXA_OK && !isfinite(tile->fetched[b]))
            statuses[b] = if_not_finite;
        if (statuses[b] != MATEXA_OK)
            tile->fetched[b] = statuses[b] == MATEXA_OVERFLOW ? INFINITY : NAN;
    }
    return machine_copy(machine, view_wide(tile->fetched, MATEXA_D, 1, 1, conds.batch), conds);
}

static matexa_status take_again(struct machine *machine, const struct family_args *args, int64_t b,
                                int32_t *status)
{
    const matexa_view a = view_member(args->a, b);
    struct tile tile;
    double largest = 0, size = 0;
    TRY(reserve(machine, type_in_double(a.type), a.rows, 1, &tile));
    TRY(load(machine, &tile, scalar_of(0.5, 0), a));
    TRY(machine_norms(machine, MATEXA_NORM_MAX, tile.x, &largest));
    TRY(load(machine, &tile, args->t, a));
    TRY(find_largest(machine, &tile, CONDS, 1, &size));
    *status = isfinite(largest) ? MATEXA_OVERFLOW : MATEXA_NONFINITE;
    if (isfinite(largest) && isfinite(size)) {
        bool started = false;
        TRY(shift_into_range(machine, &tile, size));
        TRY(iterate(machine, &tile, status, &started));
        if (*status == OUT_OF_RANGE)
            *status = started ? MATEXA_OVERFLOW : MATEXA_INACCURATE;
    }
    machine->counts.promoted |= type_is_single(a.type);
    return store(machine, &tile, view_member(args->results, b), MATEXA_OVERFLOW, status);
}

matexa_status family_cond(struct machine *machine, const struct family_args *args,
                          int32_t *statuses)
{
    const matexa_view a = args->a;
    const int64_t n = a.rows;
    const int64_t fitting = machine_tile_bytes(machine) / (n * n * (int64_t)type_bytes(a.type));
    const int64_t enough = n <= 256 ? 4 * (int64_t)machine->threads : 1;
    const int64_t most = machine->gpu ? MAX_GPU_TILE : MAX_TILE;
    const int64_t count = fewer(fewer(more(fitting, enough), most), a.batch);
    const double share = 1 / (double)a.batch;
    struct tile tile;
    TRY(reserve(machine, a.type, n, count, &tile));
    for (int64_t first = 0; first < a.batch; first += count) {
        const int64_t taken = fewer(count, a.batch - first);
        TRY(machine_progress(machine, (double)first * share, (double)taken * share));
        TRY(load(machine, &tile, args->t, view_range(a, first, taken)));
        bool started = false;
        TRY(iterate(machine, &tile, statuses + first, &started));
        TRY(store(machine, &tile, view_range(args->results, first, taken), OUT_OF_RANGE,
                  statuses + first));
    }
    TRY(machine_progress(machine, 1, 0));
    for (int64_t b = 0; machine->any_failed && b < a.batch; b++)
        if (statuses[b] == OUT_OF_RANGE)
            TRY(take_again(machine, args, b, &statuses[b]));
    machine_count(machine, "power iteration", -1, -1, -1);
    return MATEXA_OK;
}
