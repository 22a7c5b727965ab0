/* The entry points for reading: loads a file and hands it to the reader of its format. */
#include "core/files/text.h"
#include "core/validate.h"
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_READ_BYTES = 1 << 16
};

/* bytes has room for a NUL after its length. */
struct buffer {
    char *bytes;
    size_t length;
};

static bool starts_with(struct buffer buffer, const char *prefix)
{
    return buffer.length >= strlen(prefix) && memcmp(buffer.bytes, prefix, strlen(prefix)) == 0;
}

static bool is_utf16(struct buffer buffer)
{
    return starts_with(buffer, "\xff\xfe") || starts_with(buffer, "\xfe\xff");
}

static matexa_status refuse_binary(const struct file *file, struct buffer buffer)
{
    const char *what = "binary data in none of the formats .npy, Matrix Market and text";
    if (starts_with(buffer, "PK"))
        what = "a zip archive, such as .npz or .xlsx; save the matrix as .npy or .csv";
    else if (starts_with(buffer, "\x1f\x8b"))
        what = "compressed data; unpack it first";
    else if (starts_with(buffer, "MATLAB"))
        what = "a binary MAT-file; save the matrix as text";
    return file_fail(file, MATEXA_EFORMAT, "the file holds %s.", what);
}

static matexa_status resize(const struct file *file, struct buffer *buffer, size_t capacity)
{
    if ((double)capacity > machine_bytes())
        return file_fail(file, MATEXA_ELIMIT, "the text is too long for this machine's memory.");
    char *bytes = realloc(buffer->bytes, capacity + 1);
    if (!bytes)
        return file_fail(file, MATEXA_ENOMEM, "there is no memory for %zu bytes of text.",
                         capacity);
    buffer->bytes = bytes;
    prefer_huge_pages(bytes, capacity);
    return MATEXA_OK;
}

/* Appends the rest of the stream to a buffer that holds FIRST_READ_BYTES. */
static matexa_status read_rest(const struct file *file, struct buffer *buffer)
{
    for (size_t capacity = FIRST_READ_BYTES, checked = 0;; checked = buffer->length) {
        if (!feof(file->stream) && !ferror(file->stream))
            buffer->length += /* NOLINTNEXTLINE(*.StdCLibraryFunctions): it loses the size. */
                fread(buffer->bytes + buffer->length, 1, capacity - buffer->length, file->stream);
        if (ferror(file->stream))
            return file_system_error(file, "read");
        if (!is_utf16(*buffer) && memchr(buffer->bytes + checked, 0, buffer->length - checked))
            return refuse_binary(file, *buffer);
        if (buffer->length < capacity)
            return MATEXA_OK;
        const int64_t left = file_bytes_left(file);
        capacity += left > 0 ? (size_t)left + 1 : capacity;
        const matexa_status status = resize(file, buffer, capacity);
        if (status != MATEXA_OK)
            return status;
    }
}

static matexa_status decode_utf16(const struct file *file, struct buffer *buffer)
{
    struct buffer decoded = {};
    size_t room = 2 * buffer->length, left = buffer->length;
    matexa_status status = resize(file, &decoded, room);
    if (!decoded.bytes)
        return status;
    char *from = buffer->bytes, *to = decoded.bytes;
    iconv_t decoder = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)decoder == -1) {
        status = file_system_error(file, "decode UTF-16");
    } else {
        if (iconv(decoder, &from, &left, &to, &room) == (size_t)-1)
            status = file_fail(file, MATEXA_EFORMAT, "the file starts as UTF-16, but is not.");
        iconv_close(decoder);
    }
    decoded.length = (size_t)(to - decoded.bytes);
    free(buffer->bytes);
    *buffer = decoded;
    if (status == MATEXA_OK && memchr(decoded.bytes, 0, decoded.length))
        return refuse_binary(file, decoded);
    return status;
}

/* Drops a byte-order mark, and turns a CR that ends a line by itself into LF. */
static struct lines lines_of(struct buffer buffer)
{
    char *end = buffer.bytes + buffer.length;
    *end = '\0';
    for (char *at = strchr(buffer.bytes, '\r'); at; at = strchr(at + 1, '\r'))
        *at = at[1] == '\n' ? '\r' : '\n';
    return (struct lines){{buffer.bytes + (starts_with(buffer, "\xef\xbb\xbf") ? 3 : 0), end}, 0};
}

static matexa_status read_text(const struct file *file, struct lines lines,
                               const matexa_read_options *options, matexa_view *matrix)
{
    struct lines rest = lines;
    for (struct line line; next_raw_line(&rest, &line) && is_blank_or_comment(line.text);) {
        if (is_market_banner(line.text))
            return market_read(file, line, rest, matrix);
        if (is_octave_start(line.text, rest))
            return octave_read(file, rest, matrix);
    }
    /* Coordinates would pass for a table of three columns. */
    if (file_has_extension(file, "mtx"))
        return file_malformed(file, (struct position){1, 0},
                              "the banner \"%%%%MatrixMarket matrix ...\" is missing.");
    return table_read(file, lines, options, matrix);
}

static matexa_status read_any(const struct file *file, const matexa_read_options *options,
                              matexa_view *matrix)
{
    struct buffer buffer = {};
    matexa_status status = resize(file, &buffer, FIRST_READ_BYTES);
    if (!buffer.bytes)
        return status;
    buffer.length = fread(buffer.bytes, 1, strlen(NPY_MAGIC), file->stream);
    if (starts_with(buffer, NPY_MAGIC)) {
        status = npy_read(file, matrix);
    } else {
        status = read_rest(file, &buffer);
        if (status == MATEXA_OK && is_utf16(buffer))
            status = decode_utf16(file, &buffer);
        if (status == MATEXA_OK)
            status = read_text(file, lines_of(buffer), options, matrix);
    }
    free(buffer.bytes);
    return status;
}

static const char *fault_in(const matexa_read_options *options)
{
    if (!strchr(",;\t ", options->delimiter))
        return "options->delimiter is not a comma, a semicolon, a tab or a space";
    if (!strchr(".,", options->decimal))
        return "options->decimal is not a point or a comma";
    if ((unsigned)options->header > MATEXA_NO || (unsigned)options->labels > MATEXA_NO)
        return "options->header or options->labels is not a matexa_choice";
    if ((unsigned)options->totals > MATEXA_NO)
        return "options->totals is not a matexa_choice";
    return options->skip < 0 ? "options->skip is negative" : nullptr;
}

/* Opens the named file if there is no stream. */
static matexa_status read_file(struct file *file, const matexa_read_options *given,
                               matexa_view *matrix)
{
    matexa_read_options options = {.size = sizeof options};
    if (given &&
        merge_struct(file->call, "options", "read_options", given, &options, sizeof options))
        return MATEXA_EINVAL;
    const char *fault = matrix ? fault_in(&options) : "matrix is NULL";
    if (fault)
        return file_fail(file, MATEXA_EINVAL, "%s.", fault);
    const bool opens = !file->stream;
    if (opens)
        file->stream = fopen(file->name, "rbe");
    if (!file->stream)
        return file_system_error(file, "open");
    matexa_view result = {};
    const matexa_status status = read_any(file, &options, &result);
    if (opens)
        (void)fclose(file->stream);
    if (status == MATEXA_OK)
        *matrix = result;
    else
        free(result.data);
    return status;
}

matexa_status matexa_read(matexa_context *ctx, const char *path, const matexa_read_options *options,
                          matexa_view *matrix)
{
    struct file file;
    const matexa_status status = file_begin(&file, ctx, path);
    return status == MATEXA_OK ? file_end(&file, read_file(&file, options, matrix)) : status;
}

matexa_status matexa_read_stream(matexa_context *ctx, FILE *stream, const char *name,
                                 const matexa_read_options *options, matexa_view *matrix)
{
    struct file file;
    const matexa_status status = file_begin_stream(&file, ctx, name, stream);
    return status == MATEXA_OK ? file_end(&file, read_file(&file, options, matrix)) : status;
}
