/* The header of a Matrix Market file. */
#include "core/files/entries.h"
#include <string.h>
#include <strings.h>

bool is_market_banner(struct span line)
{
    const char *start = skip_blanks(line.start);
    const char *word = start + strspn(start, "% \t");
    return *start == '%' && strncasecmp(word, "MatrixMarket", 12) == 0 && is_blank(word[12]);
}

/* Sets *index to the place of the banner's next word among the choices, which '|' separates. */
static matexa_status read_word(const struct file *file, struct cells *cells, const char *choices,
                               int *index)
{
    struct cell cell;
    if (!next_cell(cells, &cell))
        return file_malformed(file, (struct position){cells->position.line, 0},
                              "the banner ends before %s.", choices);
    const size_t length = (size_t)(cell.text.end - cell.text.start);
    const char *choice = choices;
    for (*index = 0; choice; ++*index) {
        if (strcspn(choice, "|") == length && strncasecmp(choice, cell.text.start, length) == 0)
            return MATEXA_OK;
        choice = strchr(choice, '|');
        choice = choice ? choice + 1 : nullptr;
    }
    return file_malformed(file, cells->position, "the banner has \"%s\" in place of %s.",
                          excerpt_of(cell.text).text, choices);
}

matexa_status market_read(const struct file *file, struct line banner, struct lines rest,
                          matexa_view *matrix)
{
    enum {
        OBJECT,
        FORMAT,
        FIELD,
        SYMMETRY,
        WORD_COUNT
    };
    static const char *const choices[WORD_COUNT] = {"matrix", "array|coordinate",
                                                    "pattern|real|complex|integer|double",
                                                    "general|symmetric|skew-symmetric|hermitian"};
    static const int cells_per_value[] = {0, 1, 2, 1, 1};

    banner.text.start += strspn(banner.text.start, "% \t") + strlen("MatrixMarket");
    struct cells cells = cells_of(banner, ' ');
    cells.position.column = 1;
    int words[WORD_COUNT] = {};
    for (int i = 0; i < WORD_COUNT; i++) {
        const matexa_status status = read_word(file, &cells, choices[i], &words[i]);
        if (status != MATEXA_OK)
            return status;
    }
    struct entries entries = {
        .batch = 1,
        .order = words[FORMAT] ? COORDINATES : BY_COLUMNS,
        .symmetry = (enum symmetry)words[SYMMETRY],
        .cells_per_value = cells_per_value[words[FIELD]],
        .is_complex = cells_per_value[words[FIELD]] == 2,
    };
    if (entries.order != COORDINATES && entries.cells_per_value == 0)
        return file_malformed(file, (struct position){banner.number, 0},
                              "a pattern needs the coordinate format.");

    struct line line;
    int64_t sizes[3] = {};
    if (!next_line(&rest, &line))
        return file_malformed(file, (struct position){rest.number, 0},
                              "the file is truncated: it ends before the sizes.");
    const matexa_status status =
        read_sizes(file, cells_of(line, ' '), entries.order == COORDINATES ? 3 : 2, sizes);
    entries.rows = sizes[0];
    entries.cols = sizes[1];
    entries.count = sizes[2];
    return status == MATEXA_OK ? entries_read(file, rest, &entries, matrix) : status;
}
