/* Typed operands for the library, in any layout and kind of memory. */
#ifndef TESTS_SUPPORT_BUFFER_H
#define TESTS_SUPPORT_BUFFER_H

#include "tests/support/matrix.h"

enum layout {
    PACKED,
    PADDED, /* Column-major with gaps, and aligned to one element only. */
    ROW_MAJOR,
    STRIDED,     /* No unit stride. */
    REVERSED,    /* Every stride negative. */
    INTERLEAVED, /* The batch index varies fastest. */
    LAYOUT_COUNT
};

const char *layout_name(enum layout layout);
const char *memory_name(matexa_allocation memory);
enum layout random_layout();

/* The view lies inside a block whose other elements are NaN: reading one spoils the result, and
 * buffer_read() notices a write. */
struct buffer {
    matexa_view view;
    matexa_allocation memory;
    void *block;
    int64_t block_elements;
};

/* Holds the matrix rounded to the type. */
struct buffer buffer_from(struct matrix m, matexa_type type, enum layout layout,
                          matexa_allocation memory);

/* All NaN, with the shape of the matrix. */
struct buffer buffer_like(struct matrix shape, matexa_type type, enum layout layout,
                          matexa_allocation memory);

/* An input that stands for the matrix, in a random layout and at times stored conjugated. */
struct buffer random_input(struct matrix m, matexa_type type, matexa_allocation memory);

/* A padded column-major buffer X with op(X) = m, for op in "NTCntc". */
struct buffer blas_input(struct matrix m, char op, matexa_type type, matexa_allocation memory);

void buffer_write(const struct buffer *buffer, struct matrix m);
struct matrix buffer_read(const struct buffer *buffer);
void buffer_free(struct buffer buffer);

/* Reads the buffer and frees it. */
struct matrix buffer_take(struct buffer buffer);

/* Raw memory. These use a context of their own, so ctx's report and error stay as they are. */
void *memory_allocate(matexa_allocation memory, size_t bytes);
void memory_free(matexa_allocation memory, void *block);

/* Copies a multiple of four bytes between host memory and memory of the given kind. */
void memory_copy(matexa_allocation memory, void *to, const void *from, size_t bytes);

/* Half of the time, sets the view's flag, and conjugates m to match. */
void conjugate_some(struct buffer *buffer, struct matrix m);

#endif
