/* What a backend sees of a context: settings, workspace, and where to report. Everything here is
 * inline, since the CUDA module cannot call back into the main library. */
#ifndef MATEXA_CALL_H
#define MATEXA_CALL_H

#include <matexa.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    CALL_ERROR_BYTES = 320
};

struct call {
    matexa_options options;
    matexa_report report;           /* Reset by dispatch; backends set the route and the counts. */
    matexa_memory workspace_memory; /* Where options.workspace lies. */
    size_t held_bytes;              /* The sum over the context's struct workspace blocks. */
    bool awaits_stream;             /* Later, so a backend need not wait for work on device data. */
    char error[CALL_ERROR_BYTES];
};

/* Records why the call failed, and returns status. */
__attribute__((format(printf, 3, 4))) static inline matexa_status
call_fail(struct call *call, matexa_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(call->error, sizeof call->error, format, arguments);
    va_end(arguments);
    return status;
}

/* Only the calling thread may report progress. */
static inline matexa_status call_progress(struct call *call, double done)
{
    if (call->options.progress && call->options.progress(call->options.progress_user, done))
        return call_fail(call, MATEXA_CANCELLED, "The progress callback cancelled the call.");
    return MATEXA_OK;
}

#endif
