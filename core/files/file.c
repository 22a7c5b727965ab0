#include "core/files/file.h"
#include "core/context.h"
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SHOWN_NAME_BYTES = 100, /* Leaves room for the cause. */
    CACHE_LINE_BYTES = 64
};

matexa_status file_begin(struct file *file, matexa_context *ctx, const char *name)
{
    ctx = context_or_default(ctx);
    *file = (struct file){.ctx = ctx, .call = &ctx->call, .name = name};
    const matexa_status status = context_enter(ctx);
    if (status != MATEXA_OK)
        return status;
    if (!name || !*name)
        return context_leave(ctx, REFUSE(file->call, "The file's name is NULL or empty."));
    file->c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!file->c_locale)
        return context_leave(ctx, call_fail(file->call, MATEXA_ENOMEM, "There is no memory."));
    file->callers_locale = uselocale(file->c_locale);
    return MATEXA_OK;
}

matexa_status file_begin_stream(struct file *file, matexa_context *ctx, const char *name,
                                FILE *stream)
{
    const matexa_status status = file_begin(file, ctx, name);
    file->stream = stream;
    if (status == MATEXA_OK && !stream)
        return file_end(file, file_fail(file, MATEXA_EINVAL, "stream is NULL."));
    return status;
}

matexa_status file_end(const struct file *file, matexa_status status)
{
    uselocale(file->callers_locale);
    freelocale(file->c_locale);
    return context_leave(file->ctx, status);
}

__attribute__((format(printf, 3, 0))) static void
record(const struct file *file, struct position position, const char *format, va_list arguments)
{
    char cause[CALL_ERROR_BYTES], line[32] = "", column[32] = "";
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    if (position.line > 0)
        (void)snprintf(line, sizeof line, ", line %" PRId64, position.line);
    if (position.column > 0)
        (void)snprintf(column, sizeof column, ", column %" PRId64, position.column);
    size_t length = strlen(file->name);
    size_t cut = length > SHOWN_NAME_BYTES ? length - SHOWN_NAME_BYTES : 0;
    call_fail(file->call, MATEXA_EFORMAT, "%s%s%s%s: %s", cut ? "..." : "", file->name + cut, line,
              column, cause);
}

matexa_status file_fail(const struct file *file, matexa_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(file, (struct position){0, 0}, format, arguments);
    va_end(arguments);
    return status;
}

matexa_status file_malformed(const struct file *file, struct position position, const char *format,
                             ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(file, position, format, arguments);
    va_end(arguments);
    return MATEXA_EFORMAT;
}

matexa_status file_system_error(const struct file *file, const char *verb)
{
    return file_fail(file, MATEXA_EIO, "cannot %s: %s.", verb, strerror_l(errno, file->c_locale));
}

bool file_has_extension(const struct file *file, const char *extension)
{
    const char *dot = strrchr(file->name, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

int64_t file_bytes_left(const struct file *file)
{
    struct stat facts;
    if (fstat(fileno(file->stream), &facts) != 0 || !S_ISREG(facts.st_mode))
        return -1;
    off_t done = ftello(file->stream);
    return done >= 0 && done <= facts.st_size ? facts.st_size - done : -1;
}

double machine_bytes()
{
    return (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
}

void prefer_huge_pages(void *block, size_t bytes)
{
    const size_t lead = -(uintptr_t)block % HUGE_PAGE_BYTES;
    if (bytes > lead + HUGE_PAGE_BYTES)
        (void)madvise((char *)block + lead, bytes - lead, MADV_HUGEPAGE);
}

matexa_status file_allocate(const struct file *file, matexa_type type, struct shape shape,
                            bool by_rows, matexa_view *matrix)
{
    /* An empty batch counts as one matrix, so that its strides are in range too. */
    const double each = (double)shape.rows * (double)shape.cols * (double)type_bytes(type);
    const double needed = each * (double)(shape.batch > 0 ? shape.batch : 1);
    if (needed > machine_bytes())
        return file_fail(file, MATEXA_ELIMIT,
                         "the matrix needs %.3g GB, and this machine has %.3g GB of memory.",
                         needed / 1e9, machine_bytes() / 1e9);
    *matrix =
        by_rows
            ? matexa_transposed(matexa_batch(type, nullptr, shape.cols, shape.rows, shape.batch))
            : matexa_batch(type, nullptr, shape.rows, shape.cols, shape.batch);
    matrix->memory = MATEXA_HOST;
    const size_t bytes = shape.batch > 0 ? (size_t)needed : 0;
    if (posix_memalign(&matrix->data, CACHE_LINE_BYTES, bytes ? bytes : 1) != 0)
        return file_fail(file, MATEXA_ENOMEM, "there is no memory for the matrix's %zu bytes.",
                         bytes);
    prefer_huge_pages(matrix->data, bytes);
    return MATEXA_OK;
}
