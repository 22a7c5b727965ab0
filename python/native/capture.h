/* Asks the CUDA driver about the graph that a framework's stream is recording. */
#ifndef MATEXA_PYTHON_CAPTURE_H
#define MATEXA_PYTHON_CAPTURE_H

#include <stdint.h>

struct capture {
    uint64_t id; /* Unique in the process. */
    void *graph;
};

/* Returns false unless the stream is recording. */
bool capture_find(void *stream, struct capture *capture);

/* Has one of the driver's threads call notify once the graph, its executables and their replays are
 * all gone. If the driver refuses, that is never. */
void capture_notify_of_end(const struct capture *capture, void (*notify)(void *), void *user);

#endif
