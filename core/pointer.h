/* Finds where a pointer's memory lies, with no system call, and without starting CUDA.
 *
 * Only a process that has loaded the CUDA driver can hold device pointers, so the first question
 * is whether any library has been loaded since we last looked for it. */
#ifndef MATEXA_POINTER_H
#define MATEXA_POINTER_H

#include <link.h>
#include <matexa.h>

#define CUDA_DRIVER_NAME "libcuda.so.1"

struct location {
    matexa_allocation kind;
    int device; /* Meaningful for MATEXA_ALLOC_DEVICE and MATEXA_ALLOC_MANAGED. */
};

static inline matexa_memory location_memory(struct location location)
{
    const bool on_device =
        location.kind == MATEXA_ALLOC_DEVICE || location.kind == MATEXA_ALLOC_MANAGED;
    return on_device ? MATEXA_DEVICE : MATEXA_HOST;
}

/* The last library in the loader's list when matexa was loaded; NULL if the driver came earlier. */
extern const struct link_map *last_library_without_driver;

/* True if no pointer can be a device pointer. False says nothing. */
static inline bool driver_is_surely_absent()
{
    const struct link_map *last = last_library_without_driver;
    return last && !__atomic_load_n(&last->l_next, __ATOMIC_RELAXED);
}

/* From here to sbrk(0) lie the program's image and its main heap. */
extern uintptr_t program_start;

/* True if data lies in the program's image, its main heap or the calling thread's stack. */
bool pointer_is_surely_host(const void *data);

struct location pointer_locate(const void *data);

/* This takes a lock if libraries have been loaded after matexa, and the driver is not among them.
 */
bool driver_is_loaded();

/* Whether anything in this process has initialised CUDA. */
bool driver_has_started();

#endif
