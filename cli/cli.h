/* The matexa command. It calls the public interface only. */
#ifndef MATEXA_CLI_H
#define MATEXA_CLI_H

#include "core/types.h"
#include <matexa_io.h>

enum {
    EXIT_USAGE = 2,
    MOST_FILES = 3
};

enum command {
    EXPM,
    GEMM,
    ADD,
    INFO,
    CHECK
};

struct settings {
    enum command command;
    const char *files[MOST_FILES];
    int file_count;
    const char *output; /* NULL for standard output. */
    matexa_format format;
    matexa_backend backend;
    bool has_type, verbose;
    matexa_type type;
    matexa_scalar alpha, beta; /* alpha is also expm's t. */
    double *times;             /* expm's factors are these times alpha; NULL for the one time 1. */
    int64_t time_count;
    bool cond;
    double tolerance;
    char transposes[2]; /* 'n', 't' or 'c'. */
    matexa_read_options reading;
};

/* Exits after --help, --version or a mistake. */
struct settings parse_arguments(int argc, char **argv);

/* Each returns the exit status. */
int compute(const struct settings *settings);
int check_backends();

/* Prints a line to standard error, and exits. */
[[noreturn]] __attribute__((format(printf, 2, 3))) void die(int exit_status, const char *format,
                                                            ...);

/* Dies with the context's sentence unless status is MATEXA_OK. */
void require(matexa_context *ctx, matexa_status status);

/* A batch without gaps in new host memory; dies if there is none. */
matexa_view new_batch(matexa_type type, int64_t rows, int64_t cols, int64_t batch);

/* A copy of the matrix in another type. */
matexa_view converted(const matexa_view *matrix, matexa_type type);

void release(matexa_view matrix);

/* Shows the progress of the context's calls on a terminal, as "ACTIVITY 42%". */
void progress_start(matexa_context *ctx, const char *activity);
void progress_erase();

/* From now on a signal to stop cancels the call, so that it can remove its temporary file. */
void progress_defer_signals();

/* Restores the signals, and dies of one that has arrived. */
void progress_deliver_signals();

#endif
