/* What all readers and writers share: the file being handled, its failures, and matrix storage. */
#ifndef MATEXA_FILES_FILE_H
#define MATEXA_FILES_FILE_H

#include "core/call.h"
#include "core/types.h"
#include <locale.h>
#include <matexa_io.h>
#include <stdlib.h>

struct file {
    matexa_context *ctx;
    struct call *call;
    const char *name;
    FILE *stream;
    locale_t c_locale, callers_locale;
};

/* Starts a public call, in the C locale. After success the caller owes a file_end(). */
matexa_status file_begin(struct file *file, matexa_context *ctx, const char *name);
matexa_status file_begin_stream(struct file *file, matexa_context *ctx, const char *name,
                                FILE *stream);

/* Returns status. */
matexa_status file_end(const struct file *file, matexa_status status);

/* Lines and columns count from 1; 0 is left out of the message. */
struct position {
    int64_t line, column;
};

__attribute__((format(printf, 3, 4))) matexa_status file_fail(const struct file *file,
                                                              matexa_status status,
                                                              const char *format, ...);
__attribute__((format(printf, 3, 4))) matexa_status file_malformed(const struct file *file,
                                                                   struct position position,
                                                                   const char *format, ...);

/* Reports errno after a failure to do what verb says. */
matexa_status file_system_error(const struct file *file, const char *verb);

bool file_has_extension(const struct file *file, const char *extension);

/* Returns -1 for a pipe or a terminal. */
int64_t file_bytes_left(const struct file *file);

double machine_bytes();

/* Faults on small pages cost more than reading a cached file. */
void prefer_huge_pages(void *block, size_t bytes);

struct shape {
    int64_t rows, cols, batch;
};

/* Makes an uninitialised host matrix without gaps, unless it exceeds the machine's memory.
 * Its data is for free(), also after a reader has failed. */
matexa_status file_allocate(const struct file *file, matexa_type type, struct shape shape,
                            bool by_rows, matexa_view *matrix);

/* Lets write() fill a new file, which then takes the place of the named one in one step. */
typedef matexa_status file_writer(const struct file *file, const void *content);
matexa_status file_replace(struct file *file, file_writer *write, const void *content);

#define NPY_MAGIC "\x93NUMPY"

/* The stream stands just after the magic. */
matexa_status npy_read(const struct file *file, matexa_view *matrix);

/* The matrix is gapless, by rows, and on the host. */
matexa_status npy_write(const struct file *file, const matexa_view *matrix);

#endif
