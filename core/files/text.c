#include "core/files/text.h"
#include <string.h>

static size_t length_of(struct span text)
{
    return (size_t)(text.end - text.start);
}

static const char *find(struct span text, char c)
{
    const char *found = memchr(text.start, c, length_of(text));
    return found ? found : text.end;
}

bool next_raw_line(struct lines *lines, struct line *line)
{
    if (is_empty(lines->rest))
        return false;
    const char *end = find(lines->rest, '\n');
    const bool has_return = end > lines->rest.start && end[-1] == '\r';
    *line = (struct line){{lines->rest.start, end - has_return}, ++lines->number};
    lines->rest.start = end + (end < lines->rest.end);
    return true;
}

/* Spreadsheets write errors as #N/A, #WERT! or ####, in every language. A row that starts with one
 * is faulty, and must not vanish as a comment. */
static bool is_spreadsheet_error(struct span text)
{
    const char *end = text.start + 1;
    while (end < text.end && !strchr(" \t,;", *end) && (*end < 'a' || *end > 'z'))
        end++;
    const char *next = end + strspn(end, " \t,;");
    if (end == text.start + 1 || strchr("0123456789+-.", text.start[1]) ||
        (next == end && end < text.end))
        return false;
    const bool number_follows = next < text.end && strchr("0123456789+-.#\"", *next);
    if (end[-1] == '!' || end[-1] == '?' || find((struct span){text.start, end}, '/') < end)
        return number_follows || next >= text.end || *end != ' ';
    return number_follows && *end != ' ';
}

bool is_blank_or_comment(struct span line)
{
    const char *at = skip_blanks(line.start);
    if (*at == '#')
        return !is_spreadsheet_error((struct span){at, line.end});
    if (*at == '%' || (at[0] == '/' && at[1] == '/'))
        return true;
    /* pandas writes a missing value in a single column so. */
    const bool is_lone_empty_cell = line.end - at == 2 && at[0] == '"' && at[1] == '"';
    return !is_digit(*at) && !is_lone_empty_cell && at + strspn(at, " \t,;\"\x1a") >= line.end;
}

bool next_line(struct lines *lines, struct line *line)
{
    do {
        if (!next_raw_line(lines, line))
            return false;
    } while (is_blank_or_comment(line->text));
    const char *hash = find(line->text, '#');
    if (hash > line->text.start && hash < line->text.end && is_blank(hash[-1]) && hash[1] == ' ' &&
        find(line->text, '"') > hash)
        line->text.end = hash;
    return true;
}

struct cells cells_of(struct line line, char delimiter)
{
    /* As in MATLAB's source, a semicolon may end a row. */
    line.text.end -= delimiter == ' ' && !is_empty(line.text) && line.text.end[-1] == ';';
    return (struct cells){
        .at = line.text.start,
        .end = line.text.end,
        .delimiter = delimiter,
        .may_be_complex = delimiter == ' ' && (find(line.text, 'i') < line.text.end ||
                                               find(line.text, 'j') < line.text.end),
        .position.line = line.number,
    };
}

static const char *skip_padding(const struct cells *cells, const char *at)
{
    while (at < cells->end && (*at == ' ' || (*at == '\t' && cells->delimiter != '\t')))
        at++;
    return at;
}

static const char *find_delimiter(const struct cells *cells, const char *at)
{
    while (at < cells->end && *at != cells->delimiter && !(*at == '\t' && cells->delimiter == ' '))
        at++;
    return at;
}

/* Returns the end of the quotation or parenthesis at the start of a cell, or else its start. */
static const char *skip_group(const struct cells *cells, const char *start)
{
    const char closer = *start == '"' ? '"' : ')';
    if (*start != '"' && *start != '(')
        return start;
    for (const char *at = start + 1; at < cells->end; at++) {
        if (*at == '"' && closer == '"' && at[1] == '"')
            at++;
        else if (*at == closer)
            return at + 1;
        else if (*at == *start)
            break;
    }
    return start;
}

static long decimals_of(struct span text)
{
    return text.end - find(text, '.') - 1;
}

/* MATLAB and Octave print a complex number as "1 + 2i", and MATLAB a wide one as
 * "1.0000 -20.0000i". Returns the end of such an imaginary part, or else that of the real one. */
static const char *include_imaginary_part(const struct cells *cells, struct span real)
{
    const char *sign = skip_padding(cells, real.end);
    if (sign == cells->end || (*sign != '+' && *sign != '-'))
        return real.end;
    const char *digits = skip_padding(cells, sign + 1);
    const struct span whole = {real.start, find_delimiter(cells, digits)};
    const bool is_wide = sign == real.end + 1 && whole.end[-1] == 'i' && decimals_of(real) >= 4 &&
                         decimals_of((struct span){digits, whole.end}) == decimals_of(real) + 1;
    struct number number;
    return (digits > sign + 1 || is_wide) && parse_number(whole, &number) ? whole.end : real.end;
}

static void finish_cell(struct cells *cells, const char *end)
{
    cells->at = end < cells->end ? end + 1 : nullptr;
    cells->position.column++;
}

bool next_cell(struct cells *cells, struct cell *cell)
{
    if (!cells->at)
        return false;
    const char *start = skip_padding(cells, cells->at);
    if (cells->delimiter == ' ' && start == cells->end)
        return false;
    const char *group_end = skip_group(cells, start);
    const char *end = find_delimiter(cells, group_end);
    if (cells->may_be_complex)
        end = include_imaginary_part(cells, (struct span){start, end});
    finish_cell(cells, end);
    while (end > start && is_blank(end[-1]))
        end--;
    cell->quoted = *start == '"' && end == group_end;
    if (cell->quoted) {
        start = skip_blanks(start + 1);
        for (end--; end > start && is_blank(end[-1]);)
            end--;
    }
    cell->text = (struct span){start, end};
    return true;
}

bool next_plain_real(struct cells *cells, struct number *number)
{
    if (!cells->at)
        return false;
    const char *start = skip_padding(cells, cells->at);
    const char *end = scan_real(start, cells->delimiter != ',', number);
    if (!end || end > cells->end || (end < cells->end && *end != cells->delimiter))
        return false;
    if (cells->may_be_complex && include_imaginary_part(cells, (struct span){start, end}) != end)
        return false;
    finish_cell(cells, end);
    return true;
}

struct excerpt excerpt_of(struct span text)
{
    struct excerpt excerpt = {""};
    size_t length = length_of(text);
    const size_t most = sizeof excerpt.text - sizeof "...";
    if (length > most) {
        /* Cuts between the characters of UTF-8. */
        for (length = most; length > 0 && (text.start[length] & 0xc0) == 0x80;)
            length--;
        memcpy(excerpt.text + length, "...", sizeof "...");
    }
    memcpy(excerpt.text, text.start, length);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)excerpt.text[i] < ' ')
            excerpt.text[i] = ' ';
    return excerpt;
}
