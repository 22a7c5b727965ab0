#include "core/family/powers.h"
#include "core/expm/survey.h"
#include "core/family/views.h"

/* The most that the terms' norms may add up to, over the norm of their sum. */
constexpr double HIGHEST_HUMP = 24;
/* About the largest norm that the top degree covers. */
constexpr double LONGEST_REACH = 6;

enum {
    /* As many jumps as expm_path_scaling() allows a factor. */
    JUMPS_PER_FACTOR = 8,
    MOST_PATH_SQUARINGS = 3
};

int powers_top_degree(matexa_type type)
{
    return type_is_single(type) ? 24 : POWERS_MAX_DEGREE;
}

static matexa_view power_range(const struct powers *powers, int highest, int count)
{
    return view_range(powers->room->powers, POWERS_MAX_DEGREE - highest, count);
}

/* The most jumps that a breadth-first search needs, in the graph of a matrix of doubles that lie
 * step apart. */
static int64_t graph_depth(const double *a, int64_t step, int64_t n, int64_t *queue, int64_t *depth)
{
    int64_t deepest = 0, queued = 0;
    for (int64_t i = 0; i < n; i++)
        depth[i] = -1;
    for (int64_t next = 0, root = 0; queued < n; next++) {
        if (next == queued) {
            while (depth[root] >= 0)
                root++;
            depth[root] = 0;
            queue[queued++] = root;
        }
        const int64_t j = queue[next];
        for (int64_t i = 0; i < n; i++) {
            if (depth[i] < 0 && (a[(i + j * n) * step] != 0 || a[(j + i * n) * step] != 0)) {
                deepest = more(deepest, depth[i] = depth[j] + 1);
                queue[queued++] = i;
            }
        }
    }
    return deepest;
}

/* Finds the shift and the structure from the host's copy of A. */
static void survey(struct powers *powers, matexa_type type, int64_t n)
{
    const struct times_room *room = powers->room;
    const double *a = room->host_matrix;
    const unsigned wanted = EXPM_HERMITIAN | EXPM_METZLER;
    unsigned structure = powers->t.im == 0 ? wanted : 0, negated = structure & EXPM_METZLER;
    double lowest = INFINITY, highest = -INFINITY;
    for (int64_t j = 0; j < n; j++) {
        for (int64_t i = 0; i < n && (structure | negated); i++) {
            const matexa_scalar x = load_wide(a, type, i + j * n);
            structure &= expm_entry_allows(i, j, x);
            negated &= expm_entry_allows(i, j, scalar_times(x, -1));
            if (structure & EXPM_HERMITIAN)
                structure &= expm_pair_allows(x, load_wide(a, type, j + i * n));
        }
        const matexa_scalar x = load_wide(a, type, j + j * n);
        powers->mean.re += x.re / (double)n;
        powers->mean.im += x.im / (double)n;
        lowest = fmin(lowest, x.re);
        highest = fmax(highest, x.re);
    }
    powers->is_hermitian = structure & EXPM_HERMITIAN;
    powers->shift = powers->mean;
    if (!((structure | negated) & EXPM_METZLER))
        return;

    /* This shift leaves no entry of the other sign, so even tiny results keep their digits. */
    powers->shift = scalar_of(negated ? highest : lowest, 0);
    powers->positive_side = (powers->t.re < 0) == !negated ? -1 : 1;
    const int64_t depth = graph_depth(a, type_is_complex(type) ? 2 : 1, n, room->host_vectors,
                                      room->host_vectors + n);
    while (powers->least_squarings < MOST_PATH_SQUARINGS && depth > JUMPS_PER_FACTOR
                                                                        << powers->least_squarings)
        powers->least_squarings++;
}

/* Turns the host's copy of A into Y, whose Frobenius norm is near n^(1/4): halfway between those
 * with which the powers of a flat spectrum and of a lone eigenvalue stay near 1. Returns false if
 * A is not finite, or so large or small that the backend's exponential must take care of it. */
static bool shift_and_scale(struct powers *powers, matexa_type type, int64_t n)
{
    double *a = powers->room->host_matrix;
    const int64_t parts = n * n * (type_is_complex(type) ? 2 : 1);
    for (int64_t j = 0; j < n; j++) {
        const matexa_scalar x = load_wide(a, type, j + j * n);
        store_wide(a, type, j + j * n, scalar_of(x.re - powers->shift.re, x.im - powers->shift.im));
    }
    double squares = 0;
#pragma omp simd reduction(+ : squares)
    for (int64_t i = 0; i < parts; i++)
        squares += a[i] * a[i];
    if (!(squares > 0x1p-900 && squares < 0x1p900))
        return false;
    const double root = sqrt((double)n), scale = scalbn(1, -ilogb(sqrt(squares / root)));
#pragma omp simd
    for (int64_t i = 0; i < parts; i++)
        a[i] *= scale;
    powers->scale = scale;
    powers->sizes[0] = 1;
    powers->sizes[1] = scale * sqrt(squares) / root;
    return true;
}

/* The rate at which the last powers grow, which is near the spectral radius. */
static double late_growth(const struct powers *powers)
{
    const int last = powers->degree, half = last / 2;
    return half > 0 && powers->sizes[half] > 0
               ? pow(powers->sizes[last] / powers->sizes[half], 1.0 / (last - half))
               : 0;
}

/* Whether the powers serve z Y, for a z of this modulus, given that the trace makes the norm of the
 * result at least e^(drift z). */
static bool covers(const struct powers *powers, const double *sizes, double z, double drift,
                   bool is_positive, double roundoff)
{
    double weight = 1, sum = 1, largest = 1, last = 1, before_last = 0;
    for (int j = 1; j <= powers->degree; j++) {
        weight *= z / j;
        before_last = last;
        last = weight * sizes[j];
        sum += last;
        largest = last > largest ? last : largest;
    }
    const double least_norm = is_positive ? largest : exp(drift * z);
    return sum <= HIGHEST_HUMP * least_norm && last + before_last / 16 <= 8 * roundoff * least_norm;
}

/* With a roundoff of 1, this is what the radius could at best become with more powers. */
static void find_radii(struct powers *powers, const double farthest[2], double roundoff)
{
    /* The Frobenius norm all but hides a few large eigenvalues. */
    double sizes[POWERS_MAX_DEGREE + 1] = {}, spectral = 1;
    const double growth = late_growth(powers);
    for (int j = 0; j <= powers->degree; j++) {
        sizes[j] = isnan(powers->sizes[j]) ? INFINITY : fmax(powers->sizes[j], spectral);
        spectral *= growth;
    }
    const double per_time = scalar_modulus(powers->t) / powers->scale;
    const double drift =
        powers->t.re * (powers->mean.re - powers->shift.re) / per_time; /* Of a unit z. */
    for (int side = 0; side < 2; side++) {
        const int sign = side ? -1 : 1;
        const bool is_positive = powers->positive_side == sign;
        double low = 0, high = fmin(farthest[side], LONGEST_REACH / sizes[1] / per_time);
        for (int i = 0; i < 12 && low < high; i++) {
            const double time = i ? (low + high) / 2 : high;
            const bool covered =
                covers(powers, sizes, time * per_time, sign * drift, is_positive, roundoff);
            *(covered ? &low : &high) = time;
        }
        powers->radius[side] = low;
    }
}

int powers_squarings(const struct powers *powers, double time)
{
    if (time == 0)
        return 0;
    const bool single = type_is_single(powers->room->powers.type);
    const bool is_positive = powers->positive_side == (time < 0 ? -1 : 1);
    int squarings = is_positive ? powers->least_squarings : 0;
    while (squarings < POWERS_UNSUITED && fabs(time) > powers->radius[time < 0] * (1 << squarings))
        squarings++;
    if (squarings > (is_positive ? POWERS_MAX_SQUARINGS : powers->most_squarings))
        return POWERS_UNSUITED;

    /* Nothing may come near the ends of the range; a sum's norm is below e^9. */
    const double factors = 1 << squarings, range = single ? 80 : 700;
    const double shift = time * scalar_product(powers->t, powers->shift).re;
    const double mean = time * scalar_product(powers->t, powers->mean).re;
    return fabs(shift) < factors * range / 4 && shift + 9 * factors < range && mean > -range
               ? squarings
               : POWERS_UNSUITED;
}

/* Whether the powers still to come, and the sums, take less time than they save. */
static bool would_pay(const struct machine *machine, const struct powers *powers,
                      const struct family_args *args, int powers_left)
{
    const matexa_type type = args->a.type;
    const int64_t n = args->a.rows;
    const double count = (double)args->count;
    double suited = 0, runs = 0;
    for (int64_t k = 0, last = -1; k < args->count; k++) {
        const int squarings = powers_squarings(powers, args->times[k]);
        suited += squarings != POWERS_UNSUITED;
        runs += squarings != last;
        last = squarings;
    }
    const double saved = machine_expm_seconds(machine, type, n, count, 1) -
                         machine_gemm_seconds(machine, type, n * n, args->count, 24, 1);
    return saved * suited / count >
           machine_gemm_seconds(machine, type, n, n, n, powers_left) + runs * machine->call_seconds;
}

matexa_status powers_symmetrize(const struct machine *machine, const struct powers *powers,
                                matexa_view matrices, matexa_view scratch)
{
    const matexa_scalar one = scalar_of(1, 0);
    for (int64_t k = 0; powers->is_hermitian && k < matrices.batch; k += scratch.batch) {
        const matexa_view x = view_range(matrices, k, fewer(scratch.batch, matrices.batch - k));
        const matexa_view sum = view_range(scratch, 0, x.batch);
        TRY(machine_add(machine, one, x, one, view_adjoint(x), sum));
        TRY(machine_add(machine, scalar_of(0.5, 0), sum, scalar_of(0, 0), sum, x));
    }
    return MATEXA_OK;
}

/* Forms the next count powers from the highest so far and the lowest. */
static matexa_status extend(const struct machine *machine, struct powers *powers, int count)
{
    const int highest = powers->degree + count;
    const matexa_view added = power_range(powers, highest, count);
    matexa_view lowest = power_range(powers, count, count), product = added;
    const int64_t n = added.rows;
    lowest.cols = product.cols = n * count;
    lowest.batch = product.batch = 1;
    TRY(machine_gemm(machine, power_range(powers, powers->degree, 1), lowest, product));
    TRY(powers_symmetrize(machine, powers, added, powers->room->tiles[0]));
    double norms[8];
    TRY(machine_norms(machine, MATEXA_NORM_FROBENIUS, added, norms));
    for (int i = 0; i < count; i++)
        powers->sizes[highest - i] = norms[i] / sqrt((double)n);
    powers->degree = highest;
    return MATEXA_OK;
}

/* The squares of a strongly nonnormal matrix cancel, and need the backend's remedies. */
static int most_squarings(const struct powers *powers)
{
    const double growth = pow(powers->sizes[powers->degree], 1.0 / powers->degree);
    return 2 * growth >= powers->sizes[1] ? POWERS_MAX_SQUARINGS : 0;
}

matexa_status powers_form(struct machine *machine, const struct times_room *room,
                          const struct family_args *args, struct powers *powers, bool *pays)
{
    const matexa_type type = args->a.type;
    const int64_t n = args->a.rows;
    const int top = powers_top_degree(type);
    const matexa_view host = view_wide(room->host_matrix, type, n, n, 1);
    *powers = (struct powers){.room = room, .t = args->t, .degree = 1};
    *pays = false;
    TRY(machine_copy(machine, args->a, host));
    survey(powers, type, n);
    if (!shift_and_scale(powers, type, n) || scalar_modulus(args->t) == 0)
        return MATEXA_OK;
    TRY(machine_copy(machine, host, power_range(powers, 1, 1)));

    double farthest[2] = {0, 0};
    for (int64_t k = 0; k < args->count; k++)
        farthest[args->times[k] < 0] = fmax(farthest[args->times[k] < 0], fabs(args->times[k]));
    const double roundoff = fmax(unit_roundoff(type), machine->call->options.tolerance / 256);
    /* Rare events are many jumps away, so their probabilities come from high powers. */
    const int least_degree = powers->positive_side ? top - 8 : 8;
    while (powers->degree < top) {
        powers->most_squarings = most_squarings(powers);
        if (powers->degree >= least_degree) {
            find_radii(powers, farthest, roundoff);
            if (powers->radius[0] == farthest[0] && powers->radius[1] == farthest[1])
                break;
        }
        if (powers->degree <= 4) {
            find_radii(powers, farthest, 1);
            if (!would_pay(machine, powers, args, top - 8 - powers->degree))
                return MATEXA_OK;
        }
        TRY(extend(machine, powers, (int)fewer(powers->degree, 8)));
    }
    powers->most_squarings = most_squarings(powers);
    find_radii(powers, farthest, roundoff);
    *pays = would_pay(machine, powers, args, 0);
    TRY(machine_fill(machine, scalar_of(0, 0), power_range(powers, 0, 1)));
    return machine_fill(machine, scalar_of(1, 0), view_diagonal(power_range(powers, 0, 1)));
}

matexa_status powers_sum(const struct machine *machine, const struct powers *powers,
                         const double *times, int squarings, matexa_view sums)
{
    const struct times_room *room = powers->room;
    const matexa_type type = sums.type;
    const int degree = powers->degree, terms = degree + 1;
    double reciprocals[POWERS_MAX_DEGREE + 1];
    for (int j = 0; j <= degree; j++)
        reciprocals[j] = 1.0 / (j + 1);
    for (int64_t k = 0; k < sums.batch; k++) {
        const matexa_scalar t = scalar_times(powers->t, times[room->chosen[k]] / (1 << squarings));
        const matexa_scalar z = scalar_times(t, 1 / powers->scale);
        matexa_scalar weight = scalar_exp(scalar_product(t, powers->shift));
        for (int j = 0; j <= degree; j++) {
            store_wide(room->host_weights, type, k * terms + degree - j, weight);
            weight =
                scalar_product(weight, scalar_of(z.re * reciprocals[j], z.im * reciprocals[j]));
        }
    }
    const matexa_view weights =
        view_packed(type, machine->memory, room->weights.data, terms, sums.batch, 1);
    TRY(machine_copy(machine, view_wide(room->host_weights, type, terms, sums.batch, 1), weights));
    return machine_gemm(machine, view_as_columns(power_range(powers, degree, terms)), weights,
                        view_as_columns(sums));
}
