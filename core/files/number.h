/* Real and complex numbers, as programs and people write them. */
#ifndef MATEXA_FILES_NUMBER_H
#define MATEXA_FILES_NUMBER_H

/* Part of a text that ends with a NUL somewhere at or after end. */
struct span {
    const char *start, *end;
};

struct number {
    double re, im;
    bool is_complex;
    bool is_whole;       /* Written with digits only. */
    bool overflows;      /* Finite as written, but beyond the range of double. */
    bool may_be_grouped; /* Its mark could separate thousands instead, as in 1,234. */
    char mark;           /* The decimal mark: '.', ',' or none. */
};

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline const char *skip_blanks(const char *text)
{
    while (is_blank(*text))
        text++;
    return text;
}

/* Reads the real number at the start of text, and returns its end, or NULL if there is none.
 * A comma is a decimal mark only if commas is set. The C locale must be in force. */
const char *scan_real(const char *text, bool commas, struct number *number);

/* Whether all of the text is one real or complex number. */
bool parse_number(struct span text, struct number *number);

/* Whether text that is no number was meant as one: it starts as one, or marks a missing value. */
bool resembles_number(struct span text);

#endif
