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

/* Scratch for a tile of matrices X = tA. */
struct tile {
    matexa_view x, iterate, image, noise, factors;
    double *host_factors, *conds, *exponential_norms, *norms;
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
    tile->host_factors = shelf_take(&room->notes, count, sizeof(matexa_scalar));
    tile->conds = shelf_take(&room->notes, count, sizeof(double));
    tile->exponential_norms = shelf_take(&room->notes, count, sizeof(double));
    tile->norms = shelf_take(&room->notes, count, sizeof(double));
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

static bool is_in_range(matexa_type type, double norm)
{
    const double limit = type_is_single(type) ? 0x1p50 : 0x1p450;
    return norm < limit && norm > 1 / limit;
}

/* Sets each iterate to its image over its entry of divisors. */
static matexa_status normalize(const struct machine *machine, const struct tile *tile,
                               const double *divisors)
{
    const matexa_view x = tile->x;
    for (int64_t b = 0; b < x.batch; b++)
        store_wide(tile->host_factors, x.type, b, scalar_of(1 / divisors[b], 0));
    matexa_view factors = view_range(tile->factors, 0, x.batch);
    TRY(machine_copy(machine, view_wide(tile->host_factors, x.type, 1, 1, x.batch), factors));
    factors.rows = factors.cols = x.rows;
    factors.row_stride = factors.col_stride = 0;
    return machine_hadamard(machine, tile->image, factors, tile->iterate);
}

/* A matrix keeps its first failure. */
static void take_statuses(const struct tile *tile, const double *norms, int32_t *statuses)
{
    for (int64_t b = 0; b < tile->x.batch; b++) {
        const bool fits = tile->statuses[b] == MATEXA_OK && isfinite(norms[b]) && norms[b] > 0;
        if (statuses[b] == MATEXA_OK && !fits)
            statuses[b] = tile->statuses[b] == MATEXA_INACCURATE ? MATEXA_INACCURATE : OUT_OF_RANGE;
    }
}

/* Multiplies each of conds by the norm of the derivative at X over that of exp(X). */
static matexa_status iterate(struct machine *machine, const struct tile *tile, int32_t *statuses)
{
    const matexa_view x = tile->x;
    /* A number's exponential is its own derivative. */
    if (x.rows == 1) {
        for (int64_t b = 0; b < x.batch; b++)
            statuses[b] = MATEXA_OK;
        return MATEXA_OK;
    }
    /* The larger the matrix, the smaller the leading direction's part of the start may be. */
    const int applications = x.rows <= 16 ? 5 : 7;
    const double start = machine->progress_start, share = machine->progress_share / applications;
    const matexa_scalar one = scalar_of(1, 0);
    TRY(machine_progress(machine, start, 0));
    TRY(machine_expm(machine, one, x, tile->image, tile->statuses));
    TRY(machine_norms(machine, MATEXA_NORM_FROBENIUS, tile->image, tile->exponential_norms));
    bool any_left = false;
    for (int64_t b = 0; b < x.batch; b++) {
        statuses[b] = MATEXA_OK;
        if (!is_in_range(x.type, tile->exponential_norms[b]))
            tile->exponential_norms[b] = NAN;
        else
            any_left = true;
    }
    take_statuses(tile, tile->exponential_norms, statuses);
    if (!any_left)
        return MATEXA_OK;
    TRY(normalize(machine, tile, tile->exponential_norms));
    TRY(machine_add(machine, one, tile->iterate, scalar_of(0.5 / (double)x.rows, 0), tile->noise,
                    tile->iterate));

    for (int i = 0; i < applications; i++) {
        TRY(machine_progress(machine, start + i * share, share));
        if (i > 0)
            TRY(normalize(machine, tile, tile->norms));
        TRY(machine_derivative(machine, i % 2 == 0, x, tile->iterate, tile->image, tile->statuses));
        TRY(machine_norms(machine, MATEXA_NORM_FROBENIUS, tile->image, tile->norms));
        take_statuses(tile, tile->norms, statuses);
    }
    for (int64_t b = 0; b < x.batch; b++)
        tile->conds[b] *= tile->norms[b] / tile->exponential_norms[b];
    return MATEXA_OK;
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
static matexa_status shift_into_range(struct machine *machine, const struct tile *tile)
{
    const matexa_view diagonal = view_diagonal(tile->x);
    int in_range = (int)fmax(0, logb(tile->conds[0])) + 2;
    for (int round = 0; round < MAX_SHIFTS; round++) {
        double norm = 0;
        TRY(measure(machine, tile, 0, &norm));
        if (isnan(norm) || fabs(log(norm)) < 4 || (round > 0 && is_in_range(MATEXA_S, norm)))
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
    return machine_norms(machine, MATEXA_NORM_FROBENIUS, tile->x, tile->conds);
}

static matexa_status store(const struct machine *machine, const struct tile *tile,
                           matexa_view conds, const int32_t *statuses)
{
    for (int64_t b = 0; b < conds.batch; b++)
        if (statuses[b] != MATEXA_OK)
            tile->conds[b] = statuses[b] == MATEXA_OVERFLOW ? INFINITY : NAN;
    return machine_copy(machine, view_wide(tile->conds, MATEXA_D, 1, 1, conds.batch), conds);
}

static matexa_status take_again(struct machine *machine, const struct family_args *args, int64_t b,
                                int32_t *status)
{
    const matexa_view a = view_member(args->a, b);
    struct tile tile;
    double largest = 0;
    TRY(reserve(machine, type_in_double(a.type), a.rows, 1, &tile));
    TRY(load(machine, &tile, scalar_of(0.5, 0), a));
    TRY(machine_norms(machine, MATEXA_NORM_MAX, tile.x, &largest));
    TRY(load(machine, &tile, args->t, a));
    *status = isfinite(largest) ? MATEXA_OVERFLOW : MATEXA_NONFINITE;
    if (isfinite(largest) && isfinite(tile.conds[0])) {
        TRY(shift_into_range(machine, &tile));
        TRY(iterate(machine, &tile, status));
        if (*status == OUT_OF_RANGE)
            *status = isnan(tile.exponential_norms[0]) ? MATEXA_INACCURATE : MATEXA_OVERFLOW;
        if (*status == MATEXA_OK && isinf(tile.conds[0]))
            *status = MATEXA_OVERFLOW;
    }
    machine->counts.promoted |= type_is_single(a.type);
    return store(machine, &tile, view_member(args->results, b), status);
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
        TRY(iterate(machine, &tile, statuses + first));
        for (int64_t b = 0; b < taken; b++)
            if (statuses[first + b] == MATEXA_OK && !isfinite(tile.conds[b]))
                statuses[first + b] = OUT_OF_RANGE;
        TRY(store(machine, &tile, view_range(args->results, first, taken), statuses + first));
    }
    TRY(machine_progress(machine, 1, 0));
    for (int64_t b = 0; b < a.batch; b++)
        if (statuses[b] == OUT_OF_RANGE)
            TRY(take_again(machine, args, b, &statuses[b]));
    machine_count(machine, "power iteration", -1, -1, -1);
    return MATEXA_OK;
}
