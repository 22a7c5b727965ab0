/* What the process may use of the machine. */
#ifndef MATEXA_CORES_H
#define MATEXA_CORES_H

#include <pthread.h>

/* The cores in the process's affinity mask, or fewer under a cgroup's quota. It reads files. */
int count_usable_cores();

enum {
    NO_CORE = -1
};

/* Lets a thread run wherever the process may, even if its creator was pinned, but for one core. */
void run_anywhere_but(pthread_t thread, int core);

/* Threads that work together claim a core each, under a ticket that differs from the last. A thread
 * that finds its core claimed moves to a free one, if it may. The scheduler would often leave them
 * together, since the other cores look as busy while another pool spins on them. */
void claim_core(unsigned ticket, bool may_move);

#endif
