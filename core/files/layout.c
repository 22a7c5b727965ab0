/* The guiding rule: a line or a column is left out only if one typo cannot explain it. Whatever is
 * in doubt is kept as data, where it either reads or gives an error with its place. */
#include "core/files/layout.h"
#include <string.h>

enum {
    SAMPLE_LINES = 16,
    SAMPLE_CELLS = 64
};

enum kind {
    EMPTY,
    NUMBER,
    FAULTY, /* Seems meant as a number. */
    WORD,
    KIND_COUNT
};

struct survey {
    const struct file *file;
    const matexa_read_options *options;
    char delimiter;
    bool quotes_mark_words; /* As in R's output, where only names are quoted. */
    int64_t lines;
    struct line sample[SAMPLE_LINES]; /* The last lines, as a ring. Titles lie at the other end. */
};

/* A run of cells that may be numbering rather than data. */
struct sequence {
    int64_t length;
    double first, last;
    bool broken; /* Some cell is no whole number, or no larger than the one before. */
};

struct profile {
    struct line line;
    int64_t width; /* Up to the last cell that is not empty. */
    int64_t cells;
    int64_t kinds[KIND_COUNT];
    enum kind first;
    bool first_quoted, last_quoted, any_quoted, ends_empty;
    struct span first_text, last_text;
    struct sequence all, after_first;
};

static enum kind kind_of(const struct survey *survey, struct cell cell, struct number *number)
{
    *number = (struct number){};
    if (is_empty(cell.text))
        return EMPTY;
    const bool is_number = parse_number(cell.text, number);
    /* A decimal comma needs quotes, too. */
    if (cell.quoted && survey->quotes_mark_words && (!is_number || number->is_whole))
        return WORD;
    number->is_whole &= is_number;
    if (is_number)
        return NUMBER;
    return resembles_number(cell.text) ? FAULTY : WORD;
}

static void extend(struct sequence *sequence, const struct number *number)
{
    sequence->broken |= !number->is_whole || (sequence->length > 0 && number->re <= sequence->last);
    if (sequence->length++ == 0)
        sequence->first = number->re;
    sequence->last = number->re;
}

static bool counts_from(struct sequence sequence, int start)
{
    return !sequence.broken && sequence.length > 0 && sequence.first == start &&
           sequence.last == (double)(start + sequence.length - 1);
}

static bool is_count(struct sequence sequence)
{
    return counts_from(sequence, 0) || counts_from(sequence, 1);
}

static struct profile profile_of(const struct survey *survey, struct line line, int64_t most_cells)
{
    struct profile profile = {.line = line};
    struct cells cells = cells_of(line, survey->delimiter);
    struct cell cell;
    while (cells.position.column < most_cells && next_cell(&cells, &cell)) {
        struct number number;
        const enum kind kind = kind_of(survey, cell, &number);
        const int64_t column = cells.position.column;
        profile.cells = column;
        profile.kinds[kind]++;
        profile.any_quoted |= cell.quoted;
        profile.ends_empty = kind == EMPTY;
        if (column == 1) {
            profile.first = kind;
            profile.first_text = cell.text;
            profile.first_quoted = cell.quoted;
        }
        if (kind == EMPTY)
            continue;
        profile.width = column;
        profile.last_text = cell.text;
        profile.last_quoted = cell.quoted;
        extend(&profile.all, &number);
        if (column > 1)
            extend(&profile.after_first, &number);
    }
    return profile;
}

static int64_t sample_size(const struct survey *survey)
{
    return survey->lines < SAMPLE_LINES ? survey->lines : SAMPLE_LINES;
}

/* The delimiter is the one that yields the most numbers and the least else. */
static char best_delimiter(struct survey survey)
{
    const char *candidates = survey.options->decimal == ',' ? ";\t ," : ";\t, ";
    char best = ' ';
    int64_t best_score = INT64_MIN;
    for (; *candidates; candidates++) {
        int64_t score = 0;
        bool splits = false, quotes = false;
        survey.delimiter = *candidates;
        for (int64_t i = 0; i < sample_size(&survey); i++) {
            const struct profile profile = profile_of(&survey, survey.sample[i], SAMPLE_CELLS);
            const int64_t faults = profile.kinds[FAULTY] + profile.kinds[WORD];
            if (profile.kinds[NUMBER] > 0)
                score += 2 * profile.kinds[NUMBER] - 2 * faults + (profile.first == WORD);
            quotes |= profile.any_quoted;
            splits |= profile.kinds[NUMBER] > 0 && (profile.width > 1 || profile.ends_empty);
        }
        /* With decimal commas, commas can separate only quoted cells. */
        const bool barred = survey.delimiter == ',' && survey.options->decimal == ',' && !quotes;
        if (score > best_score && (splits || survey.delimiter == ' ') && !barred) {
            best_score = score;
            best = survey.delimiter;
        }
    }
    return best;
}

/* The last line with a number in it shows what a row looks like. */
static struct profile model_row(const struct survey *survey)
{
    struct profile profile = {};
    for (int64_t i = 1; i <= sample_size(survey) && profile.kinds[NUMBER] == 0; i++)
        profile = profile_of(survey, survey->sample[(survey->lines - i) % SAMPLE_LINES], INT64_MAX);
    return profile;
}

static bool has_label(const struct survey *survey, const struct profile *model)
{
    return model->first == WORD || survey->options->labels == MATEXA_YES;
}

/* Whether a line above the rows is a title or names, rather than a row with or without faults. */
static bool is_prose(const struct survey *survey, const struct profile *line,
                     const struct profile *model)
{
    const bool labelled = line->first == WORD && line->width > 1 && has_label(survey, model);
    const int64_t words = line->kinds[WORD] - labelled;
    const int64_t values = line->kinds[NUMBER] + line->kinds[FAULTY];
    if (words == 0 || line->kinds[NUMBER] == 0)
        return words > 0;
    if (line->width == model->width)
        return survey->delimiter == ' ' && line->first == WORD && words > values;
    return line->kinds[WORD] >= values && (line->first == WORD || words >= 2);
}

static struct sequence first_column(const struct survey *survey, struct lines lines)
{
    struct sequence sequence = {};
    struct line line;
    while (!sequence.broken && next_line(&lines, &line)) {
        struct cells cells = cells_of(line, survey->delimiter);
        struct cell cell;
        struct number number = {};
        if (next_cell(&cells, &cell))
            kind_of(survey, cell, &number);
        extend(&sequence, &number);
    }
    return sequence;
}

/* pandas numbers the columns and the rows, and leaves the corner empty or out. */
static bool is_numbered_header(const struct survey *survey, const struct profile *line,
                               const struct profile *model, struct lines below)
{
    const bool lacks_corner =
        line->first == EMPTY ? line->width == model->width && line->kinds[EMPTY] == 1
                             : line->width == model->width - 1 && is_blank(*line->line.text.start);
    if (!lacks_corner || !is_count(line->all))
        return false;
    return model->first == WORD || counts_from(first_column(survey, below), (int)line->all.first);
}

/* Moves layout->body to the first row, and describes that row and the line above it. */
static bool find_first_row(const struct survey *survey, const struct profile *model,
                           struct table_layout *layout, struct profile *above, struct profile *row)
{
    struct lines lines = layout->body;
    struct line line;
    const matexa_choice header = survey->options->header;
    bool header_is_settled = false;
    for (layout->rows = survey->lines; next_line(&lines, &line); layout->rows--) {
        *row = profile_of(survey, line, INT64_MAX);
        const bool fits =
            row->width == model->width ||
            (row->width == model->width - 1 && (row->width > 1 || has_label(survey, model)));
        const bool prose = is_prose(survey, row, model);
        if (header_is_settled)
            return true;
        if (header == MATEXA_YES) {
            header_is_settled = !prose || fits;
        } else if (!prose) {
            header_is_settled =
                header == MATEXA_DETECT && is_numbered_header(survey, row, model, lines);
            if (!header_is_settled)
                return true;
        } else if (header == MATEXA_NO && row->width == model->width) {
            return true;
        }
        *above = *row;
        layout->body = lines;
    }
    return false;
}

static matexa_status ask_about_labels(const struct survey *survey, const struct profile *row)
{
    return file_malformed(survey->file, (struct position){row->line.number, 1},
                          "the first column may hold row labels or data; "
                          "choose with --labels=yes or --labels=no.");
}

static matexa_status find_labels(const struct survey *survey, const struct profile *above,
                                 const struct profile *row, const struct profile *model,
                                 struct table_layout *layout)
{
    const bool corner_empty = above->width == row->width && above->first == EMPTY;
    const bool corner_left_out = above->width > 0 && above->width == row->width - 1;
    if (survey->options->labels != MATEXA_DETECT || row->width == 1) {
        layout->labels = survey->options->labels == MATEXA_YES ? ANY_LABELS : NO_LABELS;
        return MATEXA_OK;
    }
    if (corner_empty || (corner_left_out &&
                         (above->kinds[WORD] == 0 || (row->first_quoted && !row->last_quoted)))) {
        layout->labels = ANY_LABELS;
        return MATEXA_OK;
    }
    if (row->first == WORD && model->first == WORD) {
        layout->labels = WORD_LABELS;
        const bool may_be_typo = layout->rows == 1 && !corner_left_out;
        return may_be_typo ? ask_about_labels(survey, row) : MATEXA_OK;
    }
    const struct sequence column = first_column(survey, layout->body);
    const bool one_too_wide = layout->rows > 1 && row->width == layout->rows + 1;
    bool doubtful = survey->delimiter != ' ' && one_too_wide && counts_from(column, 0);
    if (corner_left_out && layout->rows > 1)
        doubtful = is_count(column) && layout->rows != row->width;
    doubtful |= (corner_left_out && one_too_wide && !column.broken) ||
                (above->width == row->width && one_too_wide && is_count(column));
    return doubtful ? ask_about_labels(survey, row) : MATEXA_OK;
}

/* A first row of 0, 1, 2 may be pandas' names for the columns, unless the matrix is square with
 * it. Only tables with delimiters are suspected, as those are what pandas writes. */
static bool may_be_header(const struct survey *survey, const struct profile *row,
                          const struct table_layout *layout)
{
    if (survey->options->header != MATEXA_DETECT || layout->has_header || layout->cols < 2 ||
        layout->rows < 2 || layout->rows == layout->cols)
        return false;
    const bool one_too_tall = layout->rows == layout->cols + 1;
    if (layout->labels != NO_LABELS)
        return one_too_tall && is_count(row->after_first);
    if (survey->delimiter == ' ' || !counts_from(row->all, 0))
        return false;
    const char *below = row->line.text.end;
    return one_too_tall || memchr(below, '.', (size_t)(layout->body.rest.end - below));
}

/* Delimiters at the end of a row may stand for empty columns, which is suspected if the matrix is
 * square with those. A header has settled it, since it would name them. */
static bool may_have_empty_columns(const struct survey *survey, const struct profile *row,
                                   const struct table_layout *layout)
{
    return !survey->options->delimiter && !layout->has_header && layout->rows > layout->cols &&
           layout->rows <= layout->cols + row->cells - row->width;
}

/* What spreadsheets, R's addmargins() and pandas' margins call a sum. */
static bool names_totals(struct span name)
{
    static const char *const names[] = {"total", "totals", "grand total", "sum", "all"};
    const size_t length =
        (size_t)(name.end - name.start) - (!is_empty(name) && name.end[-1] == ':');
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        size_t same = 0;
        /* strncasecmp() would follow the locale. */
        while (same < length && (name.start[same] | ('a' - 'A')) == names[i][same])
            same++;
        if (same == length && !names[i][same])
            return true;
    }
    return false;
}

static matexa_status find_totals(const struct survey *survey, const struct profile *above,
                                 struct table_layout *layout)
{
    const matexa_choice choice = survey->options->totals;
    const struct profile last =
        profile_of(survey, survey->sample[(survey->lines - 1) % SAMPLE_LINES], 1);
    const bool in_row = layout->rows > 1 && names_totals(last.first_text);
    const bool in_column = layout->cols > 1 && layout->has_header && names_totals(above->last_text);
    if (choice == MATEXA_DETECT && (in_row || in_column))
        return file_malformed(
            survey->file,
            in_row ? (struct position){last.line.number, 1}
                   : (struct position){above->line.number, above->width},
            "the %s \"%s\" may hold totals or data; leave it out with --totals=yes, or keep it "
            "with --totals=no.",
            in_row ? "row" : "column",
            excerpt_of(in_row ? last.first_text : above->last_text).text);
    if (choice != MATEXA_YES)
        return MATEXA_OK;
    if (layout->rows == 1 && !in_column)
        return file_malformed(survey->file, (struct position){last.line.number, 0},
                              "--totals=yes would leave out the only row.");
    layout->has_totals_column = in_column;
    layout->cols -= in_column;
    layout->rows -= in_row || !in_column;
    return MATEXA_OK;
}

matexa_status find_layout(const struct file *file, struct lines lines,
                          const matexa_read_options *options, struct table_layout *layout)
{
    struct survey survey = {.file = file, .options = options};
    *layout = (struct table_layout){.body = lines};
    for (struct line line; next_line(&lines, &line);)
        survey.sample[survey.lines++ % SAMPLE_LINES] = line;
    survey.delimiter = options->delimiter;
    if (!survey.delimiter)
        survey.delimiter = best_delimiter(survey);
    layout->delimiter = survey.delimiter;
    struct profile model = model_row(&survey);
    survey.quotes_mark_words = !model.last_quoted;
    model = model_row(&survey);

    struct profile above = {}, row = {};
    if (!find_first_row(&survey, &model, layout, &above, &row))
        return survey.lines == 0
                   ? file_fail(file, MATEXA_EFORMAT, "the file holds no numbers.")
                   : file_malformed(file, (struct position){row.line.number, 0},
                                    "the file ends with \"%s\" before any row of numbers.",
                                    excerpt_of(row.line.text).text);
    if (row.ends_empty && above.width > row.width && above.kinds[WORD] > 1)
        row.width++; /* The header names the empty cell, so it is no mere trailing delimiter. */
    const matexa_status status = find_labels(&survey, &above, &row, &model, layout);
    if (status != MATEXA_OK)
        return status;
    layout->cols = row.width - (layout->labels != NO_LABELS);
    layout->has_header = above.width > 0 && above.width >= layout->cols && above.width <= row.width;
    if (layout->cols < 1)
        return file_malformed(file, (struct position){row.line.number, 2},
                              "the row has a label and no number.");
    if (may_be_header(&survey, &row, layout))
        return file_malformed(file, (struct position){row.line.number, 0},
                              "this row may number the columns or hold data; "
                              "choose with --header=yes or --header=no.");
    if (may_have_empty_columns(&survey, &row, layout))
        return file_malformed(file, (struct position){row.line.number, row.width + 1},
                              "the cell is empty, or the rows end with a delimiter; "
                              "if they do, name it with --delimiter.");
    return find_totals(&survey, &above, layout);
}
