/* NumPy's .npy format, versions 1 to 3. */
#include "core/files/file.h"
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_HEADER_BYTES = 10000, /* NumPy's own limit. */
    HEADER_ALIGNMENT = 64,
    CHUNK_BYTES = 1 << 14
};

static const char native_order = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>';

struct array {
    char order, kind; /* As in the dtype '<f8'. */
    int element_bytes;
    bool fortran_order;
    struct shape shape;
};

static matexa_status read_bytes(const struct file *file, void *bytes, size_t count)
{
    if (fread(bytes, 1, count, file->stream) == count)
        return MATEXA_OK;
    return ferror(file->stream) ? file_system_error(file, "read")
                                : file_fail(file, MATEXA_EFORMAT, "the NumPy file is truncated.");
}

static uint64_t assemble(const unsigned char *bytes, int count, char order)
{
    uint64_t bits = 0;
    for (int i = 0; i < count; i++)
        bits = bits << 8 | bytes[order == '>' ? i : count - 1 - i];
    return bits;
}

/* The header is a Python dictionary. Returns the text of a key's value, or "". */
static const char *value_of(const char *header, const char *key)
{
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": ") : "";
}

static matexa_status parse_dtype(const struct file *file, const char *text, struct array *array)
{
    static const char supported[] = " b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16 ";
    const int length = (int)strspn(text, "<>|=[]0123456789abcfimnsuMOSUV");
    char padded[8] = "";
    if (length >= 3 && length <= 4 && strchr("<>|=", *text))
        (void)snprintf(padded, sizeof padded, " %.*s ", length - 1, text + 1);
    if (!*padded || !strstr(supported, padded))
        return file_fail(
            file, MATEXA_EFORMAT,
            "NumPy's type '%.*s' is not supported; save booleans, integers, or real or "
            "complex numbers of at most double precision.",
            length < 16 ? length : 16, text);
    array->order = native_order;
    if (*text == '<' || *text == '>')
        array->order = *text;
    array->kind = text[1];
    array->element_bytes = (int)strtol(text + 2, nullptr, 10);
    return MATEXA_OK;
}

/* The last two sizes are the matrix's, and one size alone is a column's. */
static matexa_status parse_shape(const struct file *file, const char *text, struct array *array)
{
    struct shape shape = {1, 1, 1};
    int count = 0, stacked_axes = 0;
    bool sound = *text == '(';
    for (text += sound; sound && *(text += strspn(text, " ,L")) != ')'; count++) {
        char *end = nullptr;
        errno = 0;
        const int64_t size = strtoll(text, &end, 10);
        sound = end > text && size >= 0 && errno == 0 &&
                !ckd_mul(&shape.batch, shape.batch, shape.rows);
        stacked_axes += shape.rows > 1;
        shape.rows = shape.cols;
        shape.cols = size;
        text = end;
    }
    if (!sound)
        return file_fail(file, MATEXA_EFORMAT, "the NumPy header has no valid shape.");
    if (array->fortran_order && stacked_axes > 1)
        return file_fail(file, MATEXA_EFORMAT,
                         "an array of more than three dimensions must be saved in C order.");
    array->shape = count == 1 ? (struct shape){shape.cols, 1, 1} : shape;
    return MATEXA_OK;
}

static matexa_status read_header(const struct file *file, struct array *array)
{
    unsigned char version[2], length_field[4];
    matexa_status status = read_bytes(file, version, sizeof version);
    if (status != MATEXA_OK)
        return status;
    if (version[0] < 1 || version[0] > 3)
        return file_fail(file, MATEXA_EFORMAT, "NumPy's format %d is unknown.", version[0]);
    const int length_bytes = version[0] == 1 ? 2 : 4;
    status = read_bytes(file, length_field, (size_t)length_bytes);
    if (status != MATEXA_OK)
        return status;
    const size_t length = assemble(length_field, length_bytes, '<');
    if (length > MOST_HEADER_BYTES)
        return file_fail(file, MATEXA_EFORMAT, "the NumPy header claims %zu bytes.", length);

    char header[MOST_HEADER_BYTES + 1];
    status = read_bytes(file, header, length);
    if (status != MATEXA_OK)
        return status;
    header[length] = '\0';
    const char *order = value_of(header, "fortran_order");
    array->fortran_order = strncmp(order, "True", 4) == 0;
    if (!array->fortran_order && strncmp(order, "False", 5) != 0)
        return file_fail(file, MATEXA_EFORMAT, "the NumPy header has no valid fortran_order.");
    status = parse_dtype(file, value_of(header, "descr"), array);
    return status == MATEXA_OK ? parse_shape(file, value_of(header, "shape"), array) : status;
}

static double half_precision(uint64_t bits)
{
    const int exponent = (int)(bits >> 10 & 31);
    const double fraction = (double)(bits & 1023);
    double size = exponent == 0 ? ldexp(fraction, -24) : ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31)
        size = fraction == 0 ? INFINITY : NAN;
    return bits >> 15 ? -size : size;
}

static double widen(const struct array *array, const unsigned char *element)
{
    const uint64_t bits = assemble(element, array->element_bytes, array->order);
    const uint64_t sign = UINT64_C(1) << (8 * array->element_bytes - 1);
    if (array->kind == 'f')
        return half_precision(bits);
    return array->kind == 'i' ? (double)(int64_t)((bits ^ sign) - sign) : (double)bits;
}

static matexa_status read_widening(const struct file *file, const struct array *array,
                                   double *values, size_t count)
{
    const size_t step = (size_t)array->element_bytes;
    unsigned char chunk[CHUNK_BYTES];
    matexa_status status = MATEXA_OK;
    while (count > 0 && status == MATEXA_OK) {
        const size_t now = count < sizeof chunk / step ? count : sizeof chunk / step;
        status = read_bytes(file, chunk, now * step);
        for (size_t i = 0; i < now && status == MATEXA_OK; i++)
            *values++ = widen(array, chunk + i * step);
        count -= now;
    }
    return status;
}

static void swap_bytes(unsigned char *bytes, size_t count, size_t word)
{
    for (unsigned char *end = bytes + count; bytes < end; bytes += word)
        for (size_t i = 0; i < word / 2; i++) {
            const unsigned char low = bytes[i];
            bytes[i] = bytes[word - 1 - i];
            bytes[word - 1 - i] = low;
        }
}

matexa_status npy_read(const struct file *file, matexa_view *matrix)
{
    struct array array = {.element_bytes = 1};
    matexa_status status = read_header(file, &array);
    if (status != MATEXA_OK)
        return status;
    const struct shape shape = array.shape;
    const double promised =
        (double)shape.rows * (double)shape.cols * (double)shape.batch * array.element_bytes;
    const int64_t left = file_bytes_left(file);
    if (left >= 0 && promised > (double)left)
        return file_fail(file, MATEXA_EFORMAT,
                         "the file is truncated: the header promises %.15g bytes, and %" PRId64
                         " follow.",
                         promised, left);

    matexa_type type = array.kind == 'f' && array.element_bytes == 4 ? MATEXA_S : MATEXA_D;
    if (array.kind == 'c')
        type = array.element_bytes == 8 ? MATEXA_C : MATEXA_Z;
    status = file_allocate(file, type, shape, !array.fortran_order, matrix);
    if (status != MATEXA_OK)
        return status;
    if (array.fortran_order && shape.batch > 1 && promised > 0) {
        matrix->batch_stride = 1;
        matrix->row_stride = shape.batch;
        matrix->col_stride = shape.batch * shape.rows;
    }
    const size_t bytes = (size_t)promised;
    if (array.kind == 'c' || (array.kind == 'f' && array.element_bytes > 2)) {
        status = read_bytes(file, matrix->data, bytes);
        if (status == MATEXA_OK && array.order != native_order)
            swap_bytes(matrix->data, bytes, type_is_single(type) ? sizeof(float) : sizeof(double));
    } else {
        status = read_widening(file, &array, matrix->data, bytes / (size_t)array.element_bytes);
    }
    if (status == MATEXA_OK && getc(file->stream) != EOF)
        return file_fail(file, MATEXA_EFORMAT, "the file holds more than its header announces.");
    return status;
}

matexa_status npy_write(const struct file *file, const matexa_view *matrix)
{
    /* Version 1.0, and the length of a header that fills two aligned blocks. */
    static const char preamble[] = NPY_MAGIC "\x01\x00\x76\x00";
    const int padded_length = 2 * HEADER_ALIGNMENT - (int)sizeof preamble;
    char batch[32] = "", header[4 * HEADER_ALIGNMENT];
    if (matrix->batch != 1)
        (void)snprintf(batch, sizeof batch, "%" PRId64 ", ", matrix->batch);
    (void)snprintf(header, sizeof header,
                   "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (%s%" PRId64 ", %" PRId64
                   ")}",
                   native_order, type_is_complex(matrix->type) ? 'c' : 'f',
                   type_bytes(matrix->type), batch, matrix->rows, matrix->cols);
    const size_t count = (size_t)(matrix->rows * matrix->cols * matrix->batch);
    if (fwrite(preamble, sizeof preamble - 1, 1, file->stream) != 1 ||
        fprintf(file->stream, "%-*s\n", padded_length, header) < 0 ||
        fwrite(matrix->data, type_bytes(matrix->type), count, file->stream) != count)
        return file_system_error(file, "write");
    return MATEXA_OK;
}
