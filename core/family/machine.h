/* A backend as the family's algorithms see it: its primitives on views, scratch memory, progress,
 * and a model of what things cost. Calls on a GPU are queued in order, and any that has host
 * data has waited. */
#ifndef MATEXA_FAMILY_MACHINE_H
#define MATEXA_FAMILY_MACHINE_H

#include "core/context.h"
#include "core/family/basics.h"

struct machine {
    matexa_context *ctx;
    struct call *call;
    const struct backend_ops *ops;
    void *state;
    struct gpu *gpu; /* NULL on the CPU. */
    matexa_memory memory;

    /* Nominal rates, so that choices repeat from run to run. */
    double threads, double_flops, single_flops, bandwidth, call_seconds;

    /* The backend's calls report the part of the whole that machine_progress() last gave. */
    int (*progress)(void *user, double done);
    void *progress_user;
    double progress_start, progress_share, progress_shown;

    matexa_report counts; /* The largest so far. */
    /* Whether the last exponential or derivative wrote a failure, and whether any status so far may
     * be one. They spare searches of a long batch, which take longer than a GPU's work on it. */
    bool last_failed, any_failed;
};

/* Refuses a stream that is capturing. If it succeeds, machine_close() must follow. */
matexa_status machine_open(struct machine *machine, matexa_context *ctx,
                           const struct backend_ops *ops, void *state);

/* Waits, writes the report, and returns the first failure. */
matexa_status machine_close(struct machine *machine, matexa_status status);

/* Waits for the queued calls, if there are any. */
matexa_status machine_wait(const struct machine *machine);

/* Reports that the fraction start is done, and that the next calls do share more. */
matexa_status machine_progress(struct machine *machine, double start, double share);

/* Scratch in the backend's memory, and on the host. */
struct room {
    struct shelf work, notes;
};

/* Gives a measured room its blocks, and empties it. They end the life of the last room's. */
matexa_status machine_reserve(const struct machine *machine, struct room *room);

/* Takes packed matrices from the room's work. */
matexa_view machine_take(const struct machine *machine, struct room *room, matexa_type type,
                         int64_t rows, int64_t cols, int64_t batch);

/* The most bytes that a tile of a batch should take, to stay in cache or to fill a device. */
int64_t machine_tile_bytes(const struct machine *machine);

/* Inputs with batch = 1 are broadcast, and factors are rounded. */
matexa_status machine_gemm(const struct machine *machine, matexa_view a, matexa_view b,
                           matexa_view c);
matexa_status machine_add(const struct machine *machine, matexa_scalar alpha, matexa_view a,
                          matexa_scalar beta, matexa_view b, matexa_view c);
matexa_status machine_copy(const struct machine *machine, matexa_view from, matexa_view to);
matexa_status machine_fill(const struct machine *machine, matexa_scalar value, matexa_view c);
matexa_status machine_randomize(const struct machine *machine, matexa_view c);
matexa_status machine_hadamard(const struct machine *machine, matexa_view a, matexa_view b,
                               matexa_view c);

/* For type MATEXA_D. */
matexa_status machine_reciprocals(const struct machine *machine, matexa_view a, matexa_view c);

/* norms has a double for each matrix, in any memory. */
matexa_status machine_place_norms(const struct machine *machine, matexa_norm_kind kind,
                                  matexa_view a, matexa_view norms);

/* norms and mean are on the host. */
matexa_status machine_norms(const struct machine *machine, matexa_norm_kind kind, matexa_view a,
                            double *norms);
matexa_status machine_diagonal_mean(const struct machine *machine, matexa_view a,
                                    matexa_scalar *mean);

/* These return MATEXA_OK whatever they write to statuses, which are on the host. */
matexa_status machine_expm(struct machine *machine, matexa_scalar t, matexa_view a, matexa_view e,
                           int32_t *statuses);
/* a has one matrix for each run of times. */
matexa_status machine_multiples(struct machine *machine, matexa_scalar t,
                                struct multiples multiples, matexa_view a, matexa_view e,
                                int32_t *statuses);
matexa_status machine_derivative(struct machine *machine, bool adjoint, matexa_view a,
                                 matexa_view d, matexa_view l, int32_t *statuses);

/* Raises the report's counts, and names the route. */
void machine_count(struct machine *machine, const char *route, int scheme, int squarings,
                   int64_t products);

/* Sets the nominal rates, for machine_open(). */
matexa_status machine_learn_rates(struct machine *machine);

/* Estimated times. A pass reads and writes each element once. */
double machine_gemm_seconds(const struct machine *machine, matexa_type type, int64_t m, int64_t n,
                            int64_t k, double batch);
double machine_pass_seconds(const struct machine *machine, matexa_type type, double elements);
double machine_expm_seconds(const struct machine *machine, matexa_type type, int64_t n,
                            double batch, double squarings);

#endif
