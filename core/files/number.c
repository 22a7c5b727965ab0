#include "core/files/number.h"
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    EXACT_DIGITS = 19,         /* These fit in 64 bits. */
    EXACT_DOUBLE_POWER = 22,   /* 5^22 fits in 53 bits, */
    EXACT_EXTENDED_POWER = 27, /* and 5^27 in 64. */
    MOST_DIGITS = 1100,        /* The smallest double, written in full, has 1075. */
    HUGE_EXPONENT = 100000
};

/* A number without its sign: the digits, taken as a whole number, times 10^exponent. */
struct decimal {
    struct span digits; /* May hold the decimal mark. */
    uint64_t value;     /* Valid if count <= EXACT_DIGITS. */
    long count;         /* Without leading zeros. */
    long exponent;
};

static const char *scan_sign(const char *text, bool *negative)
{
    static const char unicode_minus[] = "\xe2\x88\x92";
    if (*text == unicode_minus[0] && strncmp(text, unicode_minus, 3) == 0) {
        *negative = true;
        return text + 3;
    }
    *negative = *text == '-';
    return text + (*text == '-') + (*text == '+');
}

static inline const char *scan_digits(const char *text, struct decimal *decimal)
{
    uint64_t value = decimal->value;
    while (decimal->count == 0 && *text == '0')
        text++;
    const char *first = text;
    for (; is_digit(*text); text++)
        value = 10 * value + (uint64_t)(*text - '0');
    decimal->value = value;
    decimal->count += text - first;
    return text;
}

/* Fortran drops the letter from an exponent of three digits, as in 0.1234-105. */
static bool is_bare_exponent(const char *text)
{
    return (*text == '-' || *text == '+') && text[1] >= '1' && text[1] <= '3' &&
           is_digit(text[2]) && is_digit(text[3]) && strchr(" \t\r\n,;)", text[4]);
}

static const char *scan_exponent(const char *text, bool may_be_bare, long *exponent)
{
    const char *at = text;
    if ((*at | ' ') == 'e' || (*at | ' ') == 'd')
        at++;
    else if (!may_be_bare || !is_bare_exponent(at))
        return text;
    bool negative = false;
    at = scan_sign(at, &negative);
    if (!is_digit(*at))
        return text;
    long value = 0;
    for (; is_digit(*at); at++)
        value = value < HUGE_EXPONENT ? 10 * value + (*at - '0') : value;
    *exponent += negative ? -value : value;
    return at;
}

/* Most numbers need one operation on exact operands (Clinger 1990), which is several times faster
 * than strtod(). */
static inline bool convert_quickly(const struct decimal *decimal, double *result)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const long power = labs(decimal->exponent);
    if (decimal->count > EXACT_DIGITS || power > EXACT_EXTENDED_POWER)
        return false;
    if (FLT_EVAL_METHOD == 0 && decimal->value >> DBL_MANT_DIG == 0 &&
        power <= EXACT_DOUBLE_POWER) {
        const double value = (double)(int64_t)decimal->value;
        *result = decimal->exponent < 0 ? value / powers[power] : value * powers[power];
        return true;
    }
    if (LDBL_MANT_DIG != 64)
        return false;
    /* Rounding twice is harmless unless the first result lies halfway between two doubles, and
     * then its mirror image in the second is a double too. */
    const long double scale = (long double)powers[power / 2] * powers[power - power / 2];
    const long double value = (long double)decimal->value;
    const long double wide = decimal->exponent < 0 ? value / scale : value * scale;
    *result = (double)wide;
    const long double mirrored = wide + (wide - *result);
    return wide == *result || mirrored != (double)mirrored;
}

static bool convert(const struct decimal *decimal, double *result)
{
    if (convert_quickly(decimal, result))
        return true;
    char plain[MOST_DIGITS + 32];
    size_t length = 0;
    if (decimal->digits.end - decimal->digits.start > MOST_DIGITS)
        return false;
    for (const char *at = decimal->digits.start; at < decimal->digits.end; at++)
        if (is_digit(*at))
            plain[length++] = *at;
    (void)snprintf(plain + length, sizeof plain - length, "e%ld", decimal->exponent);
    *result = strtod(plain, nullptr);
    return true;
}

static const char *scan_word(const char *text, bool negative, struct number *number)
{
    const bool is_nan = strncasecmp(text, "nan", 3) == 0;
    if (!is_nan && strncasecmp(text, "inf", 3) != 0)
        return nullptr;
    *number = (struct number){.re = copysign(is_nan ? NAN : INFINITY, negative ? -1 : 1)};
    return text + (strncasecmp(text, "infinity", 8) == 0 ? 8 : 3);
}

const char *scan_real(const char *text, bool commas, struct number *number)
{
    bool negative = false;
    const char *start = scan_sign(text, &negative);
    struct decimal decimal = {.digits.start = start};
    const char *at = scan_digits(start, &decimal);
    const long whole_digits = at - start;
    const bool ends_here = *at == ' ' || *at == '\t' || *at == ';' || (*at == ',' && !commas);
    if (ends_here && whole_digits > 0 && decimal.count <= DBL_DIG) {
        const double whole = (double)(int64_t)decimal.value;
        *number = (struct number){.re = copysign(whole, 0.5 - negative), .is_whole = start == text};
        return at;
    }
    char mark = 0;
    if (*at == '.' || (commas && *at == ',' && whole_digits > 0 && is_digit(at[1]))) {
        const char *fraction = at + 1;
        mark = *at;
        at = scan_digits(fraction, &decimal);
        decimal.exponent = fraction - at;
    }
    const long decimals = -decimal.exponent;
    if (whole_digits + decimals == 0)
        return scan_word(start, negative, number);
    decimal.digits.end = at;
    const char *end = scan_exponent(at, whole_digits <= 1 && decimals >= 3, &decimal.exponent);
    double value = 0;
    if (!convert(&decimal, &value))
        return nullptr;
    *number = (struct number){
        .re = copysign(value, 0.5 - negative),
        .is_whole = start == text && !mark && end == at,
        .overflows = value > DBL_MAX,
        .may_be_grouped =
            decimals == 3 && end == at && whole_digits >= 1 && whole_digits <= 3 && *start != '0',
        .mark = mark,
    };
    return end;
}

static bool is_imaginary_unit(char c)
{
    return (c | ' ') == 'i' || (c | ' ') == 'j';
}

static bool add_imaginary_part(struct number *number, const struct number *part, bool negate)
{
    if (number->mark && part->mark && number->mark != part->mark)
        return false;
    number->im = negate ? -part->re : part->re;
    number->overflows |= part->overflows;
    if (part->mark)
        number->mark = part->mark;
    return true;
}

/* (re,im), from Octave, Fortran and C++. */
static bool parse_pair(struct span inside, struct number *number)
{
    struct number part;
    const char *at = scan_real(inside.start, false, number);
    if (!at || *skip_blanks(at) != ',')
        return false;
    at = scan_real(skip_blanks(skip_blanks(at) + 1), false, &part);
    number->mark = '.'; /* The comma is taken. */
    return at && skip_blanks(at) == inside.end && add_imaginary_part(number, &part, false);
}

/* What follows the first number of 2i, 1+2j or 1 - 2i. */
static bool parse_imaginary(const char *at, const char *end, struct number *number)
{
    if (at + 1 == end && is_imaginary_unit(*at)) {
        number->im = number->re;
        number->re = 0;
        return true;
    }
    bool negative = false;
    const char *sign = skip_blanks(at);
    at = scan_sign(sign, &negative);
    struct number part;
    if (at == sign || at >= end)
        return false;
    at = scan_real(skip_blanks(at), true, &part);
    return at && at + 1 == end && is_imaginary_unit(*at) &&
           add_imaginary_part(number, &part, negative);
}

bool parse_number(struct span text, struct number *number)
{
    if (text.start == text.end)
        return false;
    /* A real number in parentheses is refused, since accountants mean it to be negative. */
    const bool enclosed = *text.start == '(' && text.end[-1] == ')';
    if (enclosed)
        text = (struct span){skip_blanks(text.start + 1), text.end - 1};
    if (!enclosed || !parse_pair(text, number)) {
        const bool commas = memchr(text.start, ',', (size_t)(text.end - text.start));
        const char *at = scan_real(text.start, commas, number);
        if (!at || at >= text.end)
            return at == text.end && !enclosed;
        if (!parse_imaginary(at, text.end, number))
            return false;
    }
    number->is_complex = true;
    number->is_whole = number->may_be_grouped = false;
    return true;
}

bool resembles_number(struct span text)
{
    static const char *const missing[] = {"NA", "N/A", "n/a", "NULL", "null", "None", "-", "?"};
    const size_t length = (size_t)(text.end - text.start);
    for (size_t i = 0; i < sizeof missing / sizeof *missing; i++)
        if (length == strlen(missing[i]) && memcmp(text.start, missing[i], length) == 0)
            return true;
    /* A letter in place of the digit that it looks like, as in O.5. */
    if (length > 2 && strchr("OolI", *text.start) && strchr(".,", text.start[1]))
        return is_digit(text.start[2]);
    bool negative = false;
    const char *at = scan_sign(text.start + (*text.start == '('), &negative);
    at += *at == '.';
    /* Spreadsheets' errors, such as #DIV/0!, start with a hash. */
    return at < text.end && (is_digit(*at) || (*at == '#' && length > 1));
}
