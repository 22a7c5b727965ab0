#include "core/family/powers.h"
#include "core/family/views.h"

static matexa_view power_range(const struct powers *powers, int highest, int count)
{
    return view_range(powers->room->powers, SERIES_MAX_DEGREE - highest, count);
}

static int path_squarings(const struct times_room *room, matexa_type type, int64_t n)
{
    const int64_t words = series_link_words(n);
    uint32_t *links = room->host_links;
    memset(links, 0, (size_t)(n * words) * sizeof *links);
    for (int64_t j = 0; j < n; j++) {
        for (int64_t i = 0; i < n; i++) {
            const uint32_t linked = load_wide(room->host_matrix, type, i + j * n).re != 0;
            links[j * words + i / SERIES_LINK_BITS] |= linked << i % SERIES_LINK_BITS;
            links[i * words + j / SERIES_LINK_BITS] |= linked << j % SERIES_LINK_BITS;
        }
    }
    return series_path_squarings(links, n);
}

/* Finds the shift and the structure from the host's copy of A. */
static void survey(struct powers *powers, matexa_type type, int64_t n)
{
    const double *a = powers->room->host_matrix;
    struct series_survey found = series_empty_survey(powers->series.t);
    for (int64_t j = 0; j < n; j++) {
        for (int64_t i = 0; i < n && (found.structure | found.negated); i++)
            series_survey_entry(&found, i, j, load_wide(a, type, i + j * n),
                                load_wide(a, type, j + i * n));
        series_survey_diagonal(&found, load_wide(a, type, j + j * n), n);
    }
    series_choose_shift(&powers->series, &found);
    if (powers->series.positive_side)
        powers->series.least_squarings = path_squarings(powers->room, type, n);
}

/* Turns the host's copy of A into Y, or returns false as series_choose_scale() does. */
static bool shift_and_scale(struct powers *powers, matexa_type type, int64_t n)
{
    double *a = powers->room->host_matrix;
    const matexa_scalar shift = powers->series.shift;
    const int64_t parts = n * n * (type_is_complex(type) ? 2 : 1);
    for (int64_t j = 0; j < n; j++) {
        const matexa_scalar x = load_wide(a, type, j + j * n);
        store_wide(a, type, j + j * n, scalar_of(x.re - shift.re, x.im - shift.im));
    }
    double squares = 0;
#pragma omp simd reduction(+ : squares)
    for (int64_t i = 0; i < parts; i++)
        squares += a[i] * a[i];
    if (!series_choose_scale(&powers->series, squares, n))
        return false;
    const double scale = powers->series.scale;
#pragma omp simd
    for (int64_t i = 0; i < parts; i++)
        a[i] *= scale;
    return true;
}

/* With a roundoff of 1, this is what the radius could at best become with more powers. */
static void find_radii(struct series *series, const double farthest[2], double roundoff)
{
    double bounds[SERIES_MAX_DEGREE + 1] = {};
    const double growth = series_late_growth(series);
    for (int j = 0; j <= series->degree; j++)
        bounds[j] = series_term_bound(series, growth, j);
    for (int side = 0; side < 2; side++) {
        double low = 0, high = fmin(farthest[side], series_reach(series));
        for (int i = 0; i < 12 && low < high; i++) {
            const double time = i ? (low + high) / 2 : high;
            *(series_covers(series, bounds, side ? -time : time, roundoff) ? &low : &high) = time;
        }
        series->radius[side] = low;
    }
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
        const int squarings = series_squarings(&powers->series, args->times[k]);
        suited += squarings != SERIES_UNSUITED;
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
    for (int64_t k = 0; powers->series.is_hermitian && k < matrices.batch; k += scratch.batch) {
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
    const int highest = powers->series.degree + count;
    const matexa_view added = power_range(powers, highest, count);
    matexa_view lowest = power_range(powers, count, count), product = added;
    const int64_t n = added.rows;
    lowest.cols = product.cols = n * count;
    lowest.batch = product.batch = 1;
    TRY(machine_gemm(machine, power_range(powers, powers->series.degree, 1), lowest, product));
    TRY(powers_symmetrize(machine, powers, added, powers->room->tiles[0]));
    double norms[8];
    TRY(machine_norms(machine, MATEXA_NORM_FROBENIUS, added, norms));
    for (int i = 0; i < count; i++)
        powers->series.sizes[highest - i] = norms[i] / sqrt((double)n);
    powers->series.degree = highest;
    return MATEXA_OK;
}

matexa_status powers_form(struct machine *machine, const struct times_room *room,
                          const struct family_args *args, struct powers *powers, bool *pays)
{
    const matexa_type type = args->a.type;
    const int64_t n = args->a.rows;
    const int top = series_top_degree(type);
    const matexa_view host = view_wide(room->host_matrix, type, n, n, 1);
    *powers = (struct powers){room, {.type = type, .t = args->t, .degree = 1}};
    struct series *series = &powers->series;
    *pays = false;
    TRY(machine_copy(machine, args->a, host));
    survey(powers, type, n);
    if (!shift_and_scale(powers, type, n))
        return MATEXA_OK;
    TRY(machine_copy(machine, host, power_range(powers, 1, 1)));

    double farthest[2];
    series_find_farthest(args->count, args->times, farthest);
    const double roundoff = series_roundoff(type, machine->call->options.tolerance);
    /* Rare events are many jumps away, so their probabilities come from high powers. */
    const int least_degree = series->positive_side ? top - 8 : 8;
    while (series->degree < top) {
        series->most_squarings = series_most_squarings(series);
        if (series->degree >= least_degree) {
            find_radii(series, farthest, roundoff);
            if (series->radius[0] == farthest[0] && series->radius[1] == farthest[1])
                break;
        }
        if (series->degree <= 4) {
            find_radii(series, farthest, 1);
            if (!would_pay(machine, powers, args, top - 8 - series->degree))
                return MATEXA_OK;
        }
        TRY(extend(machine, powers, (int)fewer(series->degree, 8)));
    }
    series->most_squarings = series_most_squarings(series);
    find_radii(series, farthest, roundoff);
    *pays = would_pay(machine, powers, args, 0);
    TRY(machine_fill(machine, scalar_of(0, 0), power_range(powers, 0, 1)));
    return machine_fill(machine, scalar_of(1, 0), view_diagonal(power_range(powers, 0, 1)));
}

matexa_status powers_sum(const struct machine *machine, const struct powers *powers,
                         const double *times, int squarings, matexa_view sums)
{
    const struct times_room *room = powers->room;
    const matexa_type type = sums.type;
    const int degree = powers->series.degree, terms = degree + 1;
    double reciprocals[SERIES_MAX_DEGREE + 1];
    for (int j = 0; j <= degree; j++)
        reciprocals[j] = 1.0 / (j + 1);
    for (int64_t k = 0; k < sums.batch; k++) {
        const struct series_point point =
            series_point_of(&powers->series, times[room->chosen[k]], squarings);
        const matexa_scalar z = point.z;
        matexa_scalar weight = point.weight;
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
