#include "tests/mpi/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void Cblacs_gridmap(int *context, int *map, int ld, int rows, int cols);
int numroc_(const int *size, const int *block, const int *process, const int *source,
            const int *processes);
int indxl2g_(const int *local, const int *block, const int *process, const int *source,
             const int *processes);

enum {
    MOST_RANKS = 16,
    MOST_GRIDS = 16
};

constexpr double BLANK = 12345;

int world_rank, world_size;
struct test_grid grids[MOST_GRIDS];
int full_grid_count, grid_count;

/* Ranks are placed from the last one down, so that the grid's order is not the world's. */
static void add_grid(int rows, int cols)
{
    int map[MOST_RANKS];
    for (int i = 0; i < rows * cols; i++)
        map[i] = world_size - 1 - i;
    struct test_grid *grid = &grids[grid_count++];
    Cblacs_get(0, 0, &grid->context);
    Cblacs_gridmap(&grid->context, map, rows, rows, cols);
    Cblacs_gridinfo(grid->context, &grid->rows, &grid->cols, &grid->row, &grid->col);
    grid->rows = rows;
    grid->cols = cols;
}

/* A rank that gave up must not wait for the others. */
static void stop_world(int status, [[maybe_unused]] void *unused)
{
    if (status == EXIT_SUCCESS)
        MPI_Finalize();
}

__attribute__((constructor)) static void start_world()
{
    MPI_Init(nullptr, nullptr);
    on_exit(stop_world, nullptr);
    MPI_Comm_rank(MPI_COMM_WORLD, &world_rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world_size);
    if (world_size > MOST_RANKS)
        give_up("the tests take at most %d ranks", MOST_RANKS);
    for (int rows = 1; rows <= world_size; rows++)
        if (world_size % rows == 0)
            add_grid(rows, world_size / rows);
    full_grid_count = grid_count;
    if (world_size > 1)
        add_grid(1, world_size - 1);
    if (world_size > 4)
        add_grid(2, 2);
}

static int next_below(int64_t limit)
{
    static unsigned short state[3] = {1, 2, 3};
    return (int)(nrand48(state) % limit);
}

static int next_block(int64_t size)
{
    const int kind = next_below(8);
    return kind == 0 ? (int)size + 1 + next_below(3) : 1 + next_below(kind < 4 ? 8 : size / 2 + 1);
}

struct deal next_deal(const struct test_grid *grid, int64_t size)
{
    struct deal deal = {.grid = grid};
    deal.mb = next_block(size);
    deal.nb = next_below(3) ? next_block(size) : deal.mb;
    deal.rsrc = next_below(grid->rows);
    deal.csrc = next_below(grid->cols);
    deal.padding = next_below(3);
    return deal;
}

static double complex read_element(const struct part *part, int64_t at)
{
    const int64_t first = is_complex(part->type) ? 2 * at : at;
    double parts[2] = {0, 0};
    for (int i = 0; i <= is_complex(part->type); i++)
        parts[i] = is_single(part->type) ? ((float *)part->data)[first + i]
                                         : ((double *)part->data)[first + i];
    double complex value;
    memcpy(&value, parts, sizeof value);
    return value;
}

static void write_element(const struct part *part, int64_t at, double complex value)
{
    const int64_t first = is_complex(part->type) ? 2 * at : at;
    const double parts[] = {creal(value), cimag(value)};
    for (int i = 0; i <= is_complex(part->type); i++) {
        if (is_single(part->type))
            ((float *)part->data)[first + i] = (float)parts[i];
        else
            ((double *)part->data)[first + i] = parts[i];
    }
}

/* By ScaLAPACK's own arithmetic, which counts from 1. */
static double complex *element_of(struct matrix m, const struct deal *deal, int row, int col)
{
    const struct test_grid *grid = deal->grid;
    row++, col++;
    return at(m, indxl2g_(&row, &deal->mb, &grid->row, &deal->rsrc, &grid->rows) - 1,
              indxl2g_(&col, &deal->nb, &grid->col, &deal->csrc, &grid->cols) - 1);
}

struct part blank_part(matexa_type type, struct matrix m, struct deal deal)
{
    const struct test_grid *grid = deal.grid;
    struct part part = {.type = type,
                        .deal = deal,
                        .desc = {DTYPE_DENSE, grid->context, (int)m.rows, (int)m.cols, deal.mb,
                                 deal.nb, deal.rsrc, deal.csrc, 1}};
    if (grid->context == OUTSIDE_GRID)
        return part;
    part.rows = numroc_(&part.desc[DESC_M], &deal.mb, &grid->row, &deal.rsrc, &grid->rows);
    part.cols = numroc_(&part.desc[DESC_N], &deal.nb, &grid->col, &deal.csrc, &grid->cols);
    if (part.rows == 0 || part.cols == 0) {
        part.rows = part.cols = 0;
        return part;
    }
    part.desc[DESC_LLD] = part.rows + deal.padding;
    const int64_t elements = (int64_t)part.desc[DESC_LLD] * part.cols;
    part.data = allocate_zeros(elements, type_bytes(type));
    for (int64_t i = 0; i < elements; i++)
        write_element(&part, i, BLANK);
    return part;
}

struct part scatter(matexa_type type, struct matrix m, struct deal deal)
{
    const struct part part = blank_part(type, m, deal);
    for (int col = 0; col < part.cols; col++)
        for (int row = 0; row < part.rows; row++)
            write_element(&part, row + (int64_t)col * part.desc[DESC_LLD],
                          *element_of(m, &deal, row, col));
    return part;
}

struct matrix gather(struct part part)
{
    const struct matrix m = matrix_zeros(part.desc[DESC_M], part.desc[DESC_N], 1);
    bool padding_is_blank = true;
    for (int col = 0; col < part.cols; col++) {
        for (int row = 0; row < part.desc[DESC_LLD]; row++) {
            const double complex x = read_element(&part, row + (int64_t)col * part.desc[DESC_LLD]);
            if (row < part.rows)
                *element_of(m, &part.deal, row, col) = x;
            else
                padding_is_blank &= x == BLANK;
        }
    }
    CHECK(padding_is_blank);
    free(part.data);
    MPI_Allreduce(MPI_IN_PLACE, m.values, 2 * (int)matrix_elements(m), MPI_UINT64_T, MPI_BOR,
                  MPI_COMM_WORLD);
    return m;
}

void check_intact(struct part part, struct matrix m)
{
    const struct part original = scatter(part.type, m, part.deal);
    const size_t bytes = (size_t)part.desc[DESC_LLD] * (size_t)part.cols * type_bytes(part.type);
    CHECK_THAT(!part.data || !original.data || memcmp(part.data, original.data, bytes) == 0,
               "a matrix was written");
    free(original.data);
    free(part.data);
}

void check_blank(struct part part)
{
    const struct matrix blank = matrix_zeros(part.desc[DESC_M], part.desc[DESC_N], 1);
    matrix_fill(blank, BLANK);
    check_intact(part, blank);
    matrix_free(blank);
}

matexa_status agreed(matexa_context *context, const struct test_grid *grid, matexa_status status)
{
    matexa_report report = {.size = sizeof report};
    CHECK_OK(matexa_get_report(context, &report));
    struct {
        matexa_status status;
        char record[400];
    } mine = {status, ""}, first;
    (void)snprintf(mine.record, sizeof mine.record, "status %d, T%d, s=%d, %d products, %d: %s",
                   status, report.scheme, report.squarings, report.products, report.promoted,
                   matexa_last_error(context));
    first = mine;
    MPI_Bcast(&first, sizeof first, MPI_BYTE, world_size - 1, MPI_COMM_WORLD);
    if (grid->context == OUTSIDE_GRID)
        CHECK_OK(status);
    else
        CHECK_THAT(strcmp(mine.record, first.record) == 0, "rank %d has '%s', another '%s'",
                   world_rank, mine.record, first.record);
    return first.status;
}

static void *allocate_poisoned(void *user, [[maybe_unused]] matexa_memory memory, size_t bytes)
{
    struct ration *ration = user;
    if (bytes > ration->most_bytes)
        return nullptr;
    ration->allocations++;
    ration->largest = bytes > ration->largest ? bytes : ration->largest;
    return memset(allocate_zeros((int64_t)bytes, 1), 0xff, bytes);
}

static void release_poisoned([[maybe_unused]] void *user, [[maybe_unused]] matexa_memory memory,
                             void *block)
{
    free(block);
}

void ration_workspace(struct ration *ration)
{
    matexa_options options = current_options();
    options.allocator = (matexa_allocator){allocate_poisoned, release_poisoned, ration};
    CHECK_OK(matexa_set_options(ctx, &options));
    CHECK_OK(matexa_release_workspace(ctx));
}

void poison_workspace()
{
    static struct ration unlimited = {.most_bytes = SIZE_MAX};
    ration_workspace(&unlimited);
}

matexa_status distributed_expm(matexa_type type, double complex t, struct matrix a,
                               struct deal of_a, const struct deal *of_e, struct matrix *e)
{
    const struct part input = scatter(type, a, of_a);
    const struct part output = of_e ? blank_part(type, a, *of_e) : input;
    const matexa_status status = agreed(
        ctx, of_a.grid,
        matexa_pexpm(ctx, type, scalar_of(t), input.data, input.desc, output.data, output.desc));
    if (of_e)
        check_intact(input, a);
    *e = gather(output);
    return status;
}
