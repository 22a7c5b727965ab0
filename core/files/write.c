/* The entry points for writing, and the text formats. */
#include "core/files/file.h"
#include "core/validate.h"
#include <inttypes.h>
#include <math.h>

struct content {
    matexa_format format;
    matexa_view matrix; /* On the host without gaps, in the order of the file. */
};

static double part_at(const matexa_view *matrix, int64_t index)
{
    return type_is_single(matrix->type) ? ((const float *)matrix->data)[index]
                                        : ((const double *)matrix->data)[index];
}

static int write_number(FILE *stream, const struct content *content, int64_t index)
{
    const matexa_view *matrix = &content->matrix;
    const int digits = type_is_single(matrix->type) ? 9 : 17;
    if (type_is_complex(matrix->type))
        return fprintf(stream, content->format == MATEXA_FORMAT_MTX ? "%.*g %.*g" : "%.*g%+.*gj",
                       digits, part_at(matrix, 2 * index), digits, part_at(matrix, 2 * index + 1));
    /* With a point in each number, "1,5" cannot be read as one, nor "0,1,2" as a header. */
    const double value = part_at(matrix, index);
    const bool delimited =
        content->format == MATEXA_FORMAT_CSV || content->format == MATEXA_FORMAT_TSV;
    if (delimited && value == floor(value) && fabs(value) < 1e17)
        return fprintf(stream, "%.1f", value);
    return fprintf(stream, "%.*g", digits, value);
}

static matexa_status write_text(const struct file *file, const struct content *content)
{
    static const char delimiters[] = {[MATEXA_FORMAT_TEXT] = ' ',
                                      [MATEXA_FORMAT_CSV] = ',',
                                      [MATEXA_FORMAT_TSV] = '\t',
                                      [MATEXA_FORMAT_MTX] = '\n'};
    const int64_t numbers_between_reports = 1 << 16;
    const matexa_view *matrix = &content->matrix;
    const int64_t count = matrix->rows * matrix->cols;
    if (content->format == MATEXA_FORMAT_MTX &&
        fprintf(file->stream, "%%%%MatrixMarket matrix array %s general\n%" PRId64 " %" PRId64 "\n",
                type_is_complex(matrix->type) ? "complex" : "real", matrix->rows, matrix->cols) < 0)
        return file_system_error(file, "write");
    for (int64_t done = 1; done <= count; done++) {
        if (write_number(file->stream, content, done - 1) < 0 ||
            putc(done % matrix->cols ? delimiters[content->format] : '\n', file->stream) == EOF)
            return file_system_error(file, "write");
        if (done % numbers_between_reports == 0 &&
            call_progress(file->call, (double)done / (double)count) != MATEXA_OK)
            return MATEXA_CANCELLED;
    }
    return MATEXA_OK;
}

static matexa_status write_content(const struct file *file, const void *opaque)
{
    const struct content *content = opaque;
    const matexa_status status = content->format == MATEXA_FORMAT_NPY
                                     ? npy_write(file, &content->matrix)
                                     : write_text(file, content);
    return status == MATEXA_OK && fflush(file->stream) != 0 ? file_system_error(file, "write")
                                                            : status;
}

/* Returns MATEXA_FORMAT_BY_NAME for a name that promises a format that is not ours. */
static matexa_format format_by_name(const struct file *file)
{
    static const struct {
        const char *extension;
        matexa_format format;
    } known[] = {{"csv", MATEXA_FORMAT_CSV},     {"tsv", MATEXA_FORMAT_TSV},
                 {"mtx", MATEXA_FORMAT_MTX},     {"npy", MATEXA_FORMAT_NPY},
                 {"npz", MATEXA_FORMAT_BY_NAME}, {"xlsx", MATEXA_FORMAT_BY_NAME},
                 {"gz", MATEXA_FORMAT_BY_NAME},  {"h5", MATEXA_FORMAT_BY_NAME},
                 {"mat", MATEXA_FORMAT_BY_NAME}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (file_has_extension(file, known[i].extension))
            return known[i].format;
    return MATEXA_FORMAT_TEXT;
}

static const char *fault_in(matexa_format format, const matexa_view *matrix)
{
    if (format == MATEXA_FORMAT_BY_NAME)
        return "this kind of file cannot be written; use .txt, .csv, .tsv, .mtx or .npy";
    if ((unsigned)format > MATEXA_FORMAT_NPY)
        return "format is not a matexa_format";
    if (matrix->batch != 1 && format != MATEXA_FORMAT_NPY)
        return "only a .npy file can hold a batch";
    if ((matrix->rows == 0 || matrix->cols == 0) && format < MATEXA_FORMAT_MTX)
        return "only a .mtx or .npy file can hold an empty matrix";
    return nullptr;
}

/* The copy is a call of its own on the context. */
static matexa_status gather(matexa_context *ctx, const matexa_view *matrix, matexa_view *copy)
{
    context_leave(ctx, MATEXA_OK);
    const matexa_status status = matexa_copy(ctx, matrix, copy);
    return status == MATEXA_OK ? context_enter(ctx) : status;
}

/* Replaces the named file if there is no stream. */
static matexa_status write_file(struct file *file, matexa_format format, const matexa_view *matrix)
{
    struct content content = {.format = format ? format : format_by_name(file)};
    matexa_view accepted;
    matexa_status status = accept_view(file->call, "matrix", matrix, &accepted);
    if (status == MATEXA_OK && !view_is_empty(&accepted))
        status = check_data(file->call, "matrix", &accepted);
    if (status != MATEXA_OK)
        return status;
    const char *fault = fault_in(content.format, matrix);
    if (fault)
        return file_fail(file, MATEXA_EINVAL, "%s.", fault);
    const struct shape shape = {matrix->rows, matrix->cols, matrix->batch};
    status = file_allocate(file, matrix->type, shape, content.format != MATEXA_FORMAT_MTX,
                           &content.matrix);
    if (status == MATEXA_OK)
        status = gather(file->ctx, matrix, &content.matrix);
    if (status == MATEXA_OK)
        status = file->stream ? write_content(file, &content)
                              : file_replace(file, write_content, &content);
    free(content.matrix.data);
    return status;
}

matexa_status matexa_write(matexa_context *ctx, const char *path, matexa_format format,
                           const matexa_view *matrix)
{
    struct file file;
    const matexa_status status = file_begin(&file, ctx, path);
    return status == MATEXA_OK ? file_end(&file, write_file(&file, format, matrix)) : status;
}

matexa_status matexa_write_stream(matexa_context *ctx, FILE *stream, const char *name,
                                  matexa_format format, const matexa_view *matrix)
{
    struct file file;
    const matexa_status status = file_begin_stream(&file, ctx, name, stream);
    return status == MATEXA_OK ? file_end(&file, write_file(&file, format, matrix)) : status;
}
