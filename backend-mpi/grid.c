#include "backend-mpi/grid.h"

#include <limits.h>
#include <string.h>

bool grid_find(int context, struct grid *grid)
{
    grid->context = context;
    Cblacs_gridinfo(context, &grid->rows, &grid->cols, &grid->row, &grid->col);
    if (grid->rows < 1 || grid->row < 0)
        return false;
    int handle = 0;
    Cblacs_get(context, GET_GRID_HANDLE, &handle);
    grid->comm = Cblacs2sys_handle(handle);
    MPI_Comm_rank(grid->comm, &grid->rank);
    return true;
}

matexa_status grid_agree(const struct grid *grid, struct call *call, matexa_status status)
{
    int first = status ? grid->rank : INT_MAX;
    MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, grid->comm);
    if (first == INT_MAX)
        return MATEXA_OK;

    struct {
        matexa_status status;
        int row, col;
        char error[CALL_ERROR_BYTES];
    } failure = {status, grid->row, grid->col, ""};
    memcpy(failure.error, call->error, sizeof failure.error);
    MPI_Bcast(&failure, sizeof failure, MPI_BYTE, first, grid->comm);
    return call_fail(call, failure.status, "Process (%d, %d): %.280s", failure.row, failure.col,
                     failure.error);
}

void grid_broadcast(const struct grid *grid, void *data, size_t bytes)
{
    MPI_Bcast(data, (int)bytes, MPI_BYTE, 0, grid->comm);
}

/* MPI_Allreduce may round differently on each rank. */
void grid_sum(const struct grid *grid, double *values, int64_t count)
{
    const bool root = grid->rank == 0;
    MPI_Reduce(root ? MPI_IN_PLACE : values, root ? values : nullptr, (int)count, MPI_DOUBLE,
               MPI_SUM, 0, grid->comm);
    MPI_Bcast(values, (int)count, MPI_DOUBLE, 0, grid->comm);
}

void grid_max(const struct grid *grid, double *values, int64_t count)
{
    MPI_Allreduce(MPI_IN_PLACE, values, (int)count, MPI_DOUBLE, MPI_MAX, grid->comm);
}

unsigned grid_common(const struct grid *grid, unsigned bits)
{
    MPI_Allreduce(MPI_IN_PLACE, &bits, 1, MPI_UNSIGNED, MPI_BAND, grid->comm);
    return bits;
}
