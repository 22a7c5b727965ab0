#include "backend-mpi/arguments.h"
#include "core/overlap.h"

#include "core/validate.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>

enum {
    /* The review's scaled sums stay finite up to here. */
    MAX_ORDER = 1 << 21
};

static const char *const entry_names[DESC_LENGTH] = {"DTYPE", "CTXT", "M",    "N",  "MB",
                                                     "NB",    "RSRC", "CSRC", "LLD"};

bool find_grid(const struct arguments *arguments, struct grid *grid)
{
    for (int i = 0; i < arguments->count; i++)
        if (arguments->given[i].desc && grid_find(arguments->given[i].desc[DESC_CTXT], grid))
            return true;
    return false;
}

matexa_status check_outsider(struct call *call, const struct arguments *arguments)
{
    for (int i = 0; i < arguments->count; i++) {
        const struct matrix_argument *given = &arguments->given[i];
        if (!given->desc)
            return REFUSE(call, "desc%s is NULL.", given->name);
        if (given->desc[DESC_CTXT] != OUTSIDE_GRID)
            return REFUSE(call, "CTXT of desc%s is %d, which is no BLACS grid of this process.",
                          given->name, given->desc[DESC_CTXT]);
    }
    return MATEXA_OK;
}

static matexa_status check_entry(struct call *call, const struct matrix_argument *given, int entry,
                                 int least, int most)
{
    const int value = given->desc[entry];
    const char *name = entry_names[entry];
    if (value >= least && value <= most)
        return MATEXA_OK;
    if (least == most || most == INT_MAX)
        return REFUSE(call, "%s of desc%s is %d; it must be %s%d.", name, given->name, value,
                      least == most ? "" : "at least ", least);
    return REFUSE(call, "%s of desc%s is %d; it must be from %d to %d.", name, given->name, value,
                  least, most);
}

static matexa_status accept_matrix(const struct grid *grid, struct call *call, matexa_type type,
                                   const struct matrix_argument *given, struct distributed *m)
{
    const int ranges[DESC_LLD][2] = {{DTYPE_DENSE, DTYPE_DENSE},
                                     {grid->context, grid->context},
                                     {0, INT_MAX},
                                     {0, INT_MAX},
                                     {1, INT_MAX},
                                     {1, INT_MAX},
                                     {0, grid->rows - 1},
                                     {0, grid->cols - 1}};
    const int *desc = given->desc;
    if (!desc)
        return REFUSE(call, "desc%s is NULL.", given->name);
    for (int entry = 0; entry < DESC_LLD; entry++)
        if (check_entry(call, given, entry, ranges[entry][0], ranges[entry][1]))
            return MATEXA_EINVAL;
    if (desc[DESC_M] > MAX_ORDER || desc[DESC_N] > MAX_ORDER)
        return call_fail(call, MATEXA_ELIMIT, "%s is %d by %d; the limit for each is %d.",
                         given->name, desc[DESC_M], desc[DESC_N], MAX_ORDER);

    *m = (struct distributed){
        type, axis_of(desc[DESC_M], desc[DESC_MB], desc[DESC_RSRC], grid->rows, grid->row),
        axis_of(desc[DESC_N], desc[DESC_NB], desc[DESC_CSRC], grid->cols, grid->col),
        (void *)given->data, desc[DESC_LLD]};
    /* As in PBLAS, a rank with no elements may give any positive LLD. */
    const bool empty = m->rows.local == 0 || m->cols.local == 0;
    if (check_entry(call, given, DESC_LLD, empty ? 1 : m->rows.local, INT_MAX))
        return MATEXA_EINVAL;
    if (empty)
        return MATEXA_OK;
    if (m->ld * m->cols.local > INT_MAX)
        return call_fail(call, MATEXA_ELIMIT,
                         "The local part of %s spans %" PRId64 " elements; the limit is %d.",
                         given->name, m->ld * m->cols.local, INT_MAX);
    if (!m->data)
        return REFUSE(call, "%s is NULL, but this process holds a part of it.", given->name);
    if ((uintptr_t)m->data % type_alignment(type))
        return REFUSE(call, "%s is not aligned to %zu bytes.", given->name, type_alignment(type));
    return MATEXA_OK;
}

static matexa_status check_shapes(struct call *call, const struct arguments *arguments)
{
    const int rows = arguments->matrices[0].rows.size;
    for (int i = 0; i < arguments->count; i++) {
        const struct distributed *m = &arguments->matrices[i];
        const bool output = i == arguments->count - 1;
        const int cols = i == 0 ? rows : output ? m[-1].cols.size : m->cols.size;
        if (m->rows.size != rows || m->cols.size != cols)
            return REFUSE(call, "%s is %d by %d, but must be %d by %d.", arguments->given[i].name,
                          m->rows.size, m->cols.size, rows, cols);
    }
    return MATEXA_OK;
}

/* After how many rows or columns the deal starts again. */
static int64_t period_of(const struct arguments *arguments, int axis)
{
    const struct distributed *m = &arguments->matrices[axis / 2];
    const struct axis *along = axis % 2 ? &m->cols : &m->rows;
    return (int64_t)along->block * along->processes;
}

/* PBLAS matches two axes through the least common multiple of their periods, in an int. */
static matexa_status check_periods(struct call *call, const struct arguments *arguments)
{
    for (int i = 0; i < 2 * arguments->count; i++) {
        for (int j = 0; j <= i; j++) {
            const int64_t first = period_of(arguments, j), second = period_of(arguments, i);
            if ((double)first * (double)second >
                INT_MAX * (double)greatest_common_divisor(first, second))
                return call_fail(call, MATEXA_ELIMIT,
                                 "The blocks of %s and %s repeat after %" PRId64 " and %" PRId64
                                 " rows or columns; the limit for a common multiple is %d.",
                                 arguments->given[j / 2].name, arguments->given[i / 2].name, first,
                                 second, INT_MAX);
        }
    }
    return MATEXA_OK;
}

static matexa_status accept_locally(const struct grid *grid, struct call *call,
                                    struct arguments *arguments)
{
    const matexa_type type = arguments->type;
    if ((unsigned)type > MATEXA_Z)
        return REFUSE(call, "type is %d, which is no matexa_type.", (int)type);
    if (accept_scalar(call, "t", type, &arguments->t))
        return MATEXA_EINVAL;
    if (!isfinite(arguments->t.re) || !isfinite(arguments->t.im))
        return REFUSE(call, "t is not finite in the precision of the matrices.");

    matexa_status status = MATEXA_OK;
    for (int i = 0; i < arguments->count && !status; i++)
        status = accept_matrix(grid, call, type, &arguments->given[i], &arguments->matrices[i]);
    if (!status)
        status = check_shapes(call, arguments);
    return status ? status : check_periods(call, arguments);
}

/* All that steers the computation, and so must be the same on every rank. */
struct steering {
    double settings[7];
    int descs[MOST_MATRICES][DESC_LENGTH];
};

static const char *const setting_names[] = {"The function",
                                            "type",
                                            "t",
                                            "t",
                                            "options.keep_single",
                                            "options.tolerance",
                                            "options.max_applications"};

static struct steering steering_of(const struct call *call, const struct arguments *arguments)
{
    struct steering steering = {{arguments->count, arguments->type, arguments->t.re,
                                 arguments->t.im, call->options.keep_single != 0,
                                 call->options.tolerance, (double)call->options.max_applications},
                                {{}}};
    for (int i = 0; i < arguments->count; i++)
        memcpy(steering.descs[i], arguments->given[i].desc, sizeof steering.descs[i]);
    return steering;
}

static matexa_status check_same(struct call *call, const struct arguments *arguments,
                                const struct steering *mine, const struct steering *first)
{
    for (size_t i = 0; i < sizeof mine->settings / sizeof *mine->settings; i++)
        if (mine->settings[i] != first->settings[i])
            return REFUSE(call, "%s differs from that on process (0, 0).", setting_names[i]);
    for (int i = 0; i < arguments->count; i++)
        for (int entry = DESC_M; entry <= DESC_CSRC; entry++)
            if (mine->descs[i][entry] != first->descs[i][entry])
                return REFUSE(call, "%s of desc%s is %d, but %d on process (0, 0).",
                              entry_names[entry], arguments->given[i].name, mine->descs[i][entry],
                              first->descs[i][entry]);
    return MATEXA_OK;
}

matexa_status accept_arguments(const struct grid *grid, struct call *call, matexa_status earlier,
                               struct arguments *arguments)
{
    matexa_status status = earlier ? earlier : accept_locally(grid, call, arguments);
    /* If process (0, 0) has failed, all differ from it, but its failure comes first. */
    const struct steering mine = status ? (struct steering){} : steering_of(call, arguments);
    struct steering first = mine;
    grid_broadcast(grid, &first, sizeof first);
    if (!status)
        status = check_same(call, arguments, &mine, &first);
    return grid_agree(grid, call, status);
}
