/* Grids, and the tests' matrices spread over them. MPI runs from before main() until exit.
 *
 * Every rank runs the same test with the same random numbers, and so holds each whole matrix. */
#ifndef TESTS_MPI_WORLD_H
#define TESTS_MPI_WORLD_H

#include "backend-mpi/scalapack.h"
#include "include/matexa_mpi.h"
#include "tests/support/matrix.h"

struct test_grid {
    int context; /* OUTSIDE_GRID on a rank that is left out. */
    int rows, cols;
    int row, col;
};

extern int world_rank, world_size;

/* Every shape that fills the world, and then some that leave ranks out. */
extern struct test_grid grids[];
extern int full_grid_count, grid_count;

/* How a matrix is dealt out. */
struct deal {
    const struct test_grid *grid;
    int mb, nb, rsrc, csrc;
    int padding; /* Of the leading dimension. */
};

/* Blocks from 1 to beyond the size, and any source. It leaves the tests' random numbers alone. */
struct deal next_deal(const struct test_grid *grid, int64_t size);

struct part {
    matexa_type type;
    struct deal deal;
    int desc[DESC_LENGTH];
    int rows, cols; /* On this rank. */
    void *data;     /* NULL if it holds nothing. */
};

struct part scatter(matexa_type type, struct matrix m, struct deal deal);

/* A matrix shaped like m, with a value that no result has. */
struct part blank_part(matexa_type type, struct matrix m, struct deal deal);

/* Each of these frees the part, having checked its padding too. */
struct matrix gather(struct part part);
void check_intact(struct part part, struct matrix m);
void check_blank(struct part part);

/* Checks that the grid's ranks got one status, sentence and report, and that the others got
 * MATEXA_OK. Returns the grid's status on all. */
matexa_status agreed(matexa_context *context, const struct test_grid *grid, matexa_status status);

struct ration {
    size_t most_bytes; /* A larger allocation fails. */
    size_t largest;    /* That was granted. */
    int allocations;
};

/* Gives ctx a new workspace full of NaN, so that reading it before writing shows. */
void ration_workspace(struct ration *ration);

/* The same with no limit. */
void poison_workspace();

/* Spreads the matrices, calls matexa_pexpm() and checks that A is intact. With no layout for E,
 * it works in place. */
matexa_status distributed_expm(matexa_type type, double complex t, struct matrix a,
                               struct deal of_a, const struct deal *of_e, struct matrix *e);

#endif
