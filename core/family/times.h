/* exp(tau t A) for many real times tau, in scratch memory that the caller lays out. */
#ifndef MATEXA_FAMILY_TIMES_H
#define MATEXA_FAMILY_TIMES_H

#include "core/family/family.h"
#include "core/family/machine.h"
#include "core/family/series.h"

enum {
    /* The most times whose weights are held at once. */
    TIMES_MAX_WEIGHTED = 512
};

struct times_room {
    int64_t tile;         /* Matrices in each of tiles; 0 if the backend needs no room. */
    matexa_view tiles[2]; /* Packed. */
    int32_t *statuses;    /* For a tile. */
    int64_t *chosen;      /* Numbers of times, for a tile or for its weights. */
    double *host_weights; /* In double, on their way to weights. */
    matexa_view weights;

    bool shares; /* Whether sharing powers could pay; if not, the rest is unset. */
    matexa_view powers;
    double *host_matrix;
    uint32_t *host_links; /* For series_path_squarings(). */
};

/* Up to count times of up to batch matrices of order n. */
struct times_shape {
    matexa_type type;
    int64_t n, batch, count;
    bool is_resident; /* The matrices and the results lie in the backend's memory. */
};

void times_lay_out(const struct machine *machine, struct room *room, struct times_shape shape,
                   bool may_share, struct times_room *times);

/* Reports its progress as the part of the whole that machine_progress() last gave. */
matexa_status times_compute(struct machine *machine, const struct times_room *room,
                            const struct family_args *args, int32_t *statuses);

/* About how long count times take, for one of batch matrices. */
double times_seconds(const struct machine *machine, matexa_type type, int64_t n, int64_t batch,
                     int64_t count, double squarings);

#endif
