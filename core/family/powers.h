/* The powers of one matrix, which its exponentials at many times share. A result is a Taylor sum of
 * them, squared a few times at most; what that would not give accurately is left to the caller. */
#ifndef MATEXA_FAMILY_POWERS_H
#define MATEXA_FAMILY_POWERS_H

#include "core/family/times.h"

/* Power j is matrix SERIES_MAX_DEGREE - j of the room's, so that a sum takes its smallest terms
 * first. */
struct powers {
    const struct times_room *room;
    struct series series;
};

/* Surveys the one matrix of args, and forms as many powers as its times need. *pays tells whether
 * that was worth finishing. */
matexa_status powers_form(struct machine *machine, const struct times_room *room,
                          const struct family_args *args, struct powers *powers, bool *pays);

/* Sets the flat matrices of sums to the Taylor sums for the room's first chosen times. */
matexa_status powers_sum(const struct machine *machine, const struct powers *powers,
                         const double *times, int squarings, matexa_view sums);

/* If A is Hermitian, makes each matrix exactly so: a product may round an entry and its mirror
 * image differently. scratch is any number of matrices. */
matexa_status powers_symmetrize(const struct machine *machine, const struct powers *powers,
                                matexa_view matrices, matexa_view scratch);

#endif
