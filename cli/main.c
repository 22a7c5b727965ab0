#include "cli/cli.h"
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void die(int exit_status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    progress_erase();
    (void)fputs("matexa: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputs(exit_status == EXIT_USAGE ? " Try 'matexa --help'.\n" : "\n", stderr);
    va_end(arguments);
    exit(exit_status);
}

void require(matexa_context *ctx, matexa_status status)
{
    if (status != MATEXA_OK)
        die(EXIT_FAILURE, "%s", matexa_last_error(ctx));
}

matexa_view new_batch(matexa_type type, int64_t rows, int64_t cols, int64_t batch)
{
    const double bytes = (double)rows * (double)cols * (double)batch * (double)type_bytes(type);
    matexa_view matrix = matexa_batch(type, nullptr, rows, cols, batch);
    matrix.memory = MATEXA_HOST;
    if (bytes >= (double)PTRDIFF_MAX ||
        matexa_alloc(nullptr, MATEXA_ALLOC_HOST, (size_t)bytes, &matrix.data) != MATEXA_OK)
        die(EXIT_FAILURE, "There is no memory for a matrix of %.3g GB.", bytes / 1e9);
    return matrix;
}

matexa_view converted(const matexa_view *matrix, matexa_type type)
{
    matexa_view copy = new_batch(type, matrix->rows, matrix->cols, matrix->batch);
    require(nullptr, matexa_copy(nullptr, matrix, &copy));
    return copy;
}

void release(matexa_view matrix)
{
    require(nullptr, matexa_free(nullptr, MATEXA_ALLOC_HOST, matrix.data));
}

static int show_info()
{
    char text[4096];
    printf("matexa %s\n", matexa_version());
    (void)matexa_describe(MATEXA_CPU, text, sizeof text);
    printf("cpu: %s\n", text);
    const bool has_gpu = matexa_describe(MATEXA_CUDA, text, sizeof text) == MATEXA_OK;
    printf("cuda: %s%s\n", has_gpu ? "" : "unavailable. ", text);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    const struct settings settings = parse_arguments(argc, argv);
    const int status = settings.command == INFO    ? show_info()
                       : settings.command == CHECK ? check_backends()
                                                   : compute(&settings);
    free(settings.times);
    if (fflush(stdout) != 0)
        die(EXIT_FAILURE, "standard output: cannot write: %s.", strerror(errno));
    return status;
}
