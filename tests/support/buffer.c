#include "tests/support/buffer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Both precisions read bytes of all ones as NaN. */
enum {
    GAP_BYTE = 0xff,
    MARGIN = 64
};

const char *layout_name(enum layout layout)
{
    static const char *const names[] = {"packed",  "padded",   "row-major",
                                        "strided", "reversed", "interleaved"};
    return names[layout];
}

const char *memory_name(matexa_allocation memory)
{
    static const char *const names[] = {"host", "pinned", "managed", "device"};
    return names[memory];
}

enum layout random_layout()
{
    return (enum layout)random_between(0, LAYOUT_COUNT - 1);
}

static matexa_context *transfers;

static void require(matexa_status status, const char *action)
{
    if (status != MATEXA_OK)
        give_up("cannot %s: %s", action, matexa_last_error(transfers));
}

static matexa_context *transfer_context()
{
    if (!transfers)
        require(matexa_create(&transfers, MATEXA_CUDA), "create a context for transfers");
    return transfers;
}

void *memory_allocate(matexa_allocation memory, size_t bytes)
{
    if (memory == MATEXA_ALLOC_HOST)
        return allocate_zeros((int64_t)bytes, 1);
    void *block = nullptr;
    require(matexa_alloc(transfer_context(), memory, bytes, &block), "allocate");
    return block;
}

void memory_free(matexa_allocation memory, void *block)
{
    if (memory == MATEXA_ALLOC_HOST)
        free(block);
    else
        require(matexa_free(transfer_context(), memory, block), "free");
}

void memory_copy(matexa_allocation memory, void *to, const void *from, size_t bytes)
{
    if (memory != MATEXA_ALLOC_DEVICE) {
        memcpy(to, from, bytes);
        return;
    }
    const int64_t words = (int64_t)(bytes / sizeof(float));
    const matexa_view source = matexa_batch(MATEXA_S, from, words, 1, 1);
    matexa_view target = matexa_batch(MATEXA_S, to, words, 1, 1);
    require(matexa_copy(transfer_context(), &source, &target), "copy");
}

static void set_strides(matexa_view *view, enum layout layout)
{
    const int64_t rows = view->rows ? view->rows : 1, cols = view->cols ? view->cols : 1;
    const int64_t batch = view->batch ? view->batch : 1;
    const int64_t strides[][3] = {
        [PACKED] = {1, rows, rows * cols},
        [PADDED] = {1, rows + 3, (rows + 3) * cols + 5},
        [ROW_MAJOR] = {cols, 1, rows * cols},
        [STRIDED] = {2, 2 * rows + 1, (2 * rows + 1) * cols},
        [REVERSED] = {-1, -rows, -rows * cols},
        [INTERLEAVED] = {batch, batch * rows, 1},
    };
    view->row_stride = strides[layout][0];
    view->col_stride = strides[layout][1];
    view->batch_stride = strides[layout][2];
}

static size_t block_bytes(const struct buffer *buffer)
{
    return (size_t)buffer->block_elements * type_bytes(buffer->view.type);
}

/* Where an element lies in a host image of the block. */
static void *locate(const struct buffer *buffer, char *image, int64_t i, int64_t column)
{
    const matexa_view *view = &buffer->view;
    const int64_t index = i * view->row_stride + column % view->cols * view->col_stride +
                          column / view->cols * view->batch_stride;
    return image + ((char *)view->data - (char *)buffer->block) +
           index * (int64_t)type_bytes(view->type);
}

static void store(matexa_type type, void *element, double complex value)
{
    const float single[] = {(float)creal(value), (float)cimag(value)};
    memcpy(element, is_single(type) ? (const void *)single : &value, type_bytes(type));
}

static double complex load(matexa_type type, const void *element)
{
    float complex single = 0;
    double complex value = 0;
    memcpy(is_single(type) ? (void *)&single : &value, element, type_bytes(type));
    return is_single(type) ? single : value;
}

/* A matrix without values leaves every element NaN. */
void buffer_write(const struct buffer *buffer, struct matrix m)
{
    char *image = allocate_zeros((int64_t)block_bytes(buffer), 1);
    memset(image, GAP_BYTE, block_bytes(buffer));
    for (int64_t column = 0; m.values && column < m.cols * m.batch; column++)
        for (int64_t i = 0; i < m.rows; i++)
            store(buffer->view.type, locate(buffer, image, i, column), *at(m, i, column));
    memory_copy(buffer->memory, buffer->block, image, block_bytes(buffer));
    free(image);
}

struct buffer buffer_from(struct matrix m, matexa_type type, enum layout layout,
                          matexa_allocation memory)
{
    matexa_view view = {.type = type, .rows = m.rows, .cols = m.cols, .batch = m.batch};
    set_strides(&view, layout);
    const int64_t span = matrix_elements(m) == 0 ? 0
                                                 : llabs((m.rows - 1) * view.row_stride +
                                                         (m.cols - 1) * view.col_stride +
                                                         (m.batch - 1) * view.batch_stride);
    const int64_t first = MARGIN + (layout == PADDED) + (layout == REVERSED ? span : 0);

    struct buffer buffer = {view, memory, nullptr, MARGIN + span + MARGIN};
    buffer.block = memory_allocate(memory, block_bytes(&buffer));
    buffer.view.data = (char *)buffer.block + (size_t)first * type_bytes(type);
    buffer_write(&buffer, m);
    return buffer;
}

struct buffer buffer_like(struct matrix shape, matexa_type type, enum layout layout,
                          matexa_allocation memory)
{
    shape.values = nullptr;
    return buffer_from(shape, type, layout, memory);
}

struct buffer random_input(struct matrix m, matexa_type type, matexa_allocation memory)
{
    const bool conjugate = random_between(0, 3) == 0;
    const struct matrix stored = matrix_clone(m);
    for (int64_t k = 0; conjugate && k < matrix_elements(m); k++)
        stored.values[k] = conj(stored.values[k]);
    struct buffer buffer = buffer_from(stored, type, random_layout(), memory);
    buffer.view.conjugate = conjugate;
    matrix_free(stored);
    return buffer;
}

struct buffer blas_input(struct matrix m, char op, matexa_type type, matexa_allocation memory)
{
    const struct matrix stored =
        toupper(op) == 'N' ? matrix_clone(m) : matrix_transpose(m, toupper(op) == 'C');
    const struct buffer buffer = buffer_from(stored, type, PADDED, memory);
    matrix_free(stored);
    return buffer;
}

struct matrix buffer_read(const struct buffer *buffer)
{
    const matexa_type type = buffer->view.type;
    const struct matrix m = matrix_zeros(buffer->view.rows, buffer->view.cols, buffer->view.batch);
    const size_t bytes = block_bytes(buffer);
    char *image = allocate_zeros((int64_t)bytes, 1);
    memory_copy(buffer->memory, image, buffer->block, bytes);
    for (int64_t column = 0; column < m.cols * m.batch; column++) {
        for (int64_t i = 0; i < m.rows; i++) {
            void *element = locate(buffer, image, i, column);
            *at(m, i, column) = load(type, element);
            memset(element, GAP_BYTE, type_bytes(type));
        }
    }
    CHECK_THAT((unsigned char)image[0] == GAP_BYTE && memcmp(image, image + 1, bytes - 1) == 0,
               "memory outside the view was written");
    free(image);
    return m;
}

void buffer_free(struct buffer buffer)
{
    memory_free(buffer.memory, buffer.block);
}

struct matrix buffer_take(struct buffer buffer)
{
    const struct matrix m = buffer_read(&buffer);
    buffer_free(buffer);
    return m;
}

void conjugate_some(struct buffer *buffer, struct matrix m)
{
    buffer->view.conjugate = (int)random_between(0, 1);
    for (int64_t i = 0; buffer->view.conjugate && i < matrix_elements(m); i++)
        m.values[i] = conj(m.values[i]);
}
