/* Contexts that the whole process shares. A call leases one and hands it back, so that threads
 * reuse each other's workspace, a callback may call matexa again, and a forked child never sees a
 * context that was in use. Nothing here needs the interpreter. */
#ifndef MATEXA_PYTHON_LEASE_H
#define MATEXA_PYTHON_LEASE_H

#include "python/native/request.h"

enum placement {
    ON_HOST,
    ON_DEVICE, /* The call waits for its result, and the library finds the workspace. */
    ON_STREAM, /* The call enqueues, and a framework lends the workspace. */
    IN_XLA,    /* Likewise, but every loan ends with the call. */
    PLACEMENTS
};

/* A block of workspace. */
struct loan {
    void *block;
    size_t bytes;
    void (*give_back)(const struct loan *loan);
    void *receipt; /* For give_back. */
};

/* Where a call runs, and whom it may turn to meanwhile. */
struct site {
    enum placement placement;
    matexa_backend backend;
    int device;
    void *stream;
    /* Fills in a loan of loan->bytes of device memory, or returns false. */
    bool (*borrow)(void *user, struct loan *loan);
    bool (*should_stop)(void *user); /* May be NULL. */
    void *user;
};

struct lease;

/* After a failure too, *lease serves lease_context(), and goes to lease_end(). */
matexa_status lease_begin(const struct site *site, struct lease **lease);
void lease_end(struct lease *lease);

matexa_context *lease_context(const struct lease *lease);
matexa_status lease_run(struct lease *lease, struct request *request);

/* Frees the workspace of every context that is not in use. */
void lease_release_idle();

#endif
