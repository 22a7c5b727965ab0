/* A BLACS grid, and the reductions over it. All but grid_find() are collective, and give every
 * rank the same bits, so that ranks which decide by them never part ways. */
#ifndef MATEXA_MPI_GRID_H
#define MATEXA_MPI_GRID_H

#include "backend-mpi/scalapack.h"
#include "core/call.h"

struct grid {
    int context;
    int rows, cols;
    int row, col; /* Of this rank. */
    MPI_Comm comm;
    int rank; /* In comm. */
};

/* Returns false if this rank belongs to no grid with that context. */
bool grid_find(int context, struct grid *grid);

/* Returns the first failure among the ranks' statuses, and gives each rank its sentence. */
matexa_status grid_agree(const struct grid *grid, struct call *call, matexa_status status);

/* Overwrites the data with that of process (0, 0). */
void grid_broadcast(const struct grid *grid, void *data, size_t bytes);

void grid_sum(const struct grid *grid, double *values, int64_t count);

/* No value may be NaN. */
void grid_max(const struct grid *grid, double *values, int64_t count);

/* The bits that are set on all ranks. */
unsigned grid_common(const struct grid *grid, unsigned bits);

static inline bool grid_any(const struct grid *grid, bool condition)
{
    return !grid_common(grid, !condition);
}

#endif
