#include "core/files/entries.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

struct reader {
    const struct file *file;
    const struct entries *entries;
    int64_t count;
    struct lines lines;
    struct cells cells;
    matexa_view matrix; /* Without data, entries are only checked. */
    bool seen_lower, seen_upper;
};

static matexa_status read_number(const struct file *file, struct cells *cells, bool may_be_complex,
                                 struct number *number)
{
    struct cell cell;
    if (!next_plain_real(cells, number)) {
        if (!next_cell(cells, &cell))
            return file_malformed(
                file, (struct position){cells->position.line, cells->position.column + 1},
                "a number is missing.");
        if (!parse_number(cell.text, number) || (number->is_complex && !may_be_complex))
            return file_malformed(file, cells->position, "\"%s\" is not a %snumber.",
                                  excerpt_of(cell.text).text, may_be_complex ? "" : "real ");
    }
    if (number->mark == ',')
        return file_malformed(file, cells->position, "this format allows no comma in a number.");
    if (number->overflows)
        return file_malformed(file, cells->position, "the number is too large for a double.");
    return MATEXA_OK;
}

static matexa_status read_whole(const struct file *file, struct cells *cells, const char *what,
                                int64_t least, int64_t most, int64_t *whole)
{
    struct number number = {};
    const matexa_status status = read_number(file, cells, false, &number);
    if (status != MATEXA_OK)
        return status;
    if (!(number.re >= (double)least && number.re <= (double)most) || number.re != floor(number.re))
        return file_malformed(file, cells->position,
                              "the %s is %.17g, not a whole number from %" PRId64 " to %" PRId64
                              ".",
                              what, number.re, least, most);
    *whole = (int64_t)number.re;
    return MATEXA_OK;
}

static bool is_at_end(const struct cells *cells)
{
    return !cells->at || skip_blanks(cells->at) >= cells->end;
}

static matexa_status expect_end(const struct file *file, struct cells cells)
{
    struct cell cell;
    if (!next_cell(&cells, &cell))
        return MATEXA_OK;
    return file_malformed(file, cells.position, "\"%s\" is more than the header announces.",
                          excerpt_of(cell.text).text);
}

matexa_status read_sizes(const struct file *file, struct cells cells, int count, int64_t *sizes)
{
    matexa_status status = MATEXA_OK;
    for (int i = 0; i < count && status == MATEXA_OK; i++)
        status = read_whole(file, &cells, "size", 0, INT64_C(1) << 53, &sizes[i]);
    return status == MATEXA_OK ? expect_end(file, cells) : status;
}

static bool find_entry(struct reader *reader)
{
    struct line line;
    if (!is_at_end(&reader->cells))
        return true;
    if (!next_line(&reader->lines, &line))
        return false;
    reader->cells = cells_of(line, ' ');
    return true;
}

static matexa_status read_value(struct reader *reader, struct number *value)
{
    const int cells = reader->entries->cells_per_value;
    matexa_status status = MATEXA_OK;
    struct number imaginary = {};
    *value = (struct number){.re = 1};
    if (cells > 0)
        status = read_number(reader->file, &reader->cells,
                             reader->entries->is_complex && cells == 1, value);
    if (cells == 2 && status == MATEXA_OK) {
        status = read_number(reader->file, &reader->cells, false, &imaginary);
        value->im = imaginary.re;
    }
    return status;
}

/* Repeated coordinates add up. */
static void put(const struct reader *reader, int64_t row, int64_t col, double re, double im)
{
    const int parts = reader->entries->is_complex ? 2 : 1;
    const double value[] = {re, im};
    if (!reader->matrix.data)
        return;
    double *element =
        (double *)reader->matrix.data + parts * view_offset(&reader->matrix, row, col, 0);
    for (int i = 0; i < parts; i++)
        element[i] = reader->entries->order == COORDINATES ? element[i] + value[i] : value[i];
}

static matexa_status place(struct reader *reader, int64_t row, int64_t col, struct number value)
{
    const enum symmetry symmetry = reader->entries->symmetry;
    const struct position position = reader->cells.position;
    put(reader, row, col, value.re, value.im);
    if (symmetry == GENERAL)
        return MATEXA_OK;
    const double re = symmetry == SKEW_SYMMETRIC ? -value.re : value.re;
    const double im = symmetry == SYMMETRIC ? value.im : -value.im;
    if (row == col) {
        if (fabs(re - value.re) > 0 || fabs(im - value.im) > 0)
            return file_malformed(reader->file, position,
                                  "this diagonal entry contradicts the header's symmetry.");
        return MATEXA_OK;
    }
    put(reader, col, row, re, im);
    reader->seen_lower |= row > col;
    reader->seen_upper |= row < col;
    if (reader->seen_lower && reader->seen_upper)
        return file_malformed(reader->file, position,
                              "the entries lie on both sides of the diagonal, but a file with a "
                              "symmetry holds one triangle.");
    return MATEXA_OK;
}

static int64_t first_row(const struct entries *entries, int64_t col)
{
    return entries->symmetry == GENERAL ? 0 : col + (entries->symmetry == SKEW_SYMMETRIC);
}

/* By columns, a batch is one wide matrix. */
static void advance(const struct entries *entries, int64_t *row, int64_t *col)
{
    if (entries->order == DIAGONAL) {
        *col = ++*row;
    } else if (entries->order == BY_ROWS && ++*col == entries->cols) {
        *col = 0;
        ++*row;
    } else if (entries->order == BY_COLUMNS && ++*row == entries->rows) {
        *row = first_row(entries, ++*col);
    }
}

static matexa_status read_coordinates(struct reader *reader, int64_t *row, int64_t *col)
{
    matexa_status status =
        read_whole(reader->file, &reader->cells, "row", 1, reader->entries->rows, row);
    if (status == MATEXA_OK)
        status = read_whole(reader->file, &reader->cells, "column", 1, reader->entries->cols, col);
    --*row;
    --*col;
    return status;
}

static matexa_status read_all(struct reader reader)
{
    const struct entries *entries = reader.entries;
    int64_t row = first_row(entries, 0), col = 0;
    matexa_status status = MATEXA_OK;
    for (int64_t done = 0; done < reader.count && status == MATEXA_OK; done++) {
        struct number value = {};
        const bool within_row = entries->order == BY_ROWS && col > 0;
        if (!within_row && !find_entry(&reader))
            return file_malformed(reader.file, (struct position){reader.lines.number, 0},
                                  "the file is truncated: it ends after %" PRId64 " of %" PRId64
                                  " entries.",
                                  done, reader.count);
        if (entries->order == COORDINATES)
            status = read_coordinates(&reader, &row, &col);
        if (status == MATEXA_OK)
            status = read_value(&reader, &value);
        if (status == MATEXA_OK)
            status = place(&reader, row, col, value);
        advance(entries, &row, &col);
        if (status == MATEXA_OK && (entries->order != BY_ROWS || col == 0))
            status = expect_end(reader.file, reader.cells);
    }
    if (status == MATEXA_OK && find_entry(&reader))
        status = expect_end(reader.file, reader.cells);
    return status;
}

static double stated_count(const struct entries *entries)
{
    const double rows = (double)entries->rows, cols = (double)entries->cols;
    if (entries->order == COORDINATES)
        return (double)entries->count;
    if (entries->order == DIAGONAL)
        return fmin(rows, cols);
    if (entries->symmetry == GENERAL)
        return rows * cols * (double)entries->batch;
    return rows * (entries->symmetry == SKEW_SYMMETRIC ? rows - 1 : rows + 1) / 2;
}

matexa_status entries_read(const struct file *file, struct lines lines,
                           const struct entries *entries, matexa_view *matrix)
{
    const double count = stated_count(entries);
    const int64_t bytes = lines.rest.end - lines.rest.start;
    if (entries->symmetry != GENERAL && entries->rows != entries->cols)
        return file_malformed(file, (struct position){lines.number, 0},
                              "a matrix with a symmetry must be square.");
    if (2 * count - 1 > (double)bytes)
        return file_malformed(
            file, (struct position){lines.number, 0},
            "the file is truncated: the header promises %.15g entries, and %" PRId64
            " bytes follow.",
            count, bytes);
    struct reader reader = {
        .file = file, .entries = entries, .count = (int64_t)count, .lines = lines};
    /* A short file can describe a huge sparse matrix, so it is checked before memory is taken. */
    const bool sparse = entries->order == COORDINATES || entries->order == DIAGONAL;
    matexa_status status = sparse ? read_all(reader) : MATEXA_OK;
    if (status == MATEXA_OK)
        status = file_allocate(file, entries->is_complex ? MATEXA_Z : MATEXA_D,
                               (struct shape){entries->rows, entries->cols, entries->batch},
                               entries->order == BY_ROWS, matrix);
    if (status != MATEXA_OK)
        return status;
    if (sparse || entries->symmetry == SKEW_SYMMETRIC)
        memset(matrix->data, 0, (size_t)(matrix->rows * matrix->cols) * type_bytes(matrix->type));
    reader.matrix = *matrix;
    return read_all(reader);
}
