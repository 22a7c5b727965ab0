#include "tests/support/cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_BYTES = 1024
};

static FILE *open_case_file(const char *name, const char *suffix)
{
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s%s", CASES_FOLDER, name, suffix);
    FILE *file = fopen(path, "r");
    if (!file)
        give_up("cannot open %s", path);
    return file;
}

static void read_line(FILE *file, char *line)
{
    if (!fgets(line, LINE_BYTES, file))
        give_up("a case file ends early");
}

/* One or two numbers; a missing second one is 0. */
static double complex read_pair(FILE *file)
{
    char line[LINE_BYTES], *rest = nullptr;
    read_line(file, line);
    const double first = strtod(line, &rest);
    return __builtin_complex(first, strtod(rest, nullptr));
}

struct matrix read_case_file(const char *name, const char *suffix)
{
    FILE *file = open_case_file(name, suffix);
    char header[LINE_BYTES];
    read_line(file, header);
    const double complex shape = read_pair(file);
    const struct matrix m = matrix_zeros((int64_t)creal(shape), (int64_t)cimag(shape), 1);
    for (int64_t k = 0; k < matrix_elements(m); k++)
        m.values[k] = read_pair(file);
    (void)fclose(file);
    return m;
}

static struct known_case parse_row(const char *line)
{
    struct known_case known = {};
    char field[32], cond[32], error[32], error32[32];
    if (sscanf(line, "%63s %*s %31s %*s %*s %31s %31s %31s", known.name, field, cond, error,
               error32) != 5)
        give_up("bad row in the index: %s", line);
    known.is_complex = strcmp(field, "complex") == 0;
    known.cond = strtod(cond, nullptr);
    known.scipy_error[0] = strtod(error, nullptr);
    known.scipy_error[1] = strcmp(error32, "-") == 0 ? NAN : strtod(error32, nullptr);
    known.a = read_case_file(known.name, ".mtx");
    return known;
}

const struct known_case *known_cases(int *count)
{
    static struct known_case cases[MOST_CASES];
    static int loaded;
    if (loaded == 0) {
        FILE *file = open_case_file("index", ".tsv");
        char line[LINE_BYTES];
        read_line(file, line);
        while (fgets(line, sizeof line, file)) {
            if (loaded == MOST_CASES)
                give_up("the index has more than %d cases", MOST_CASES);
            cases[loaded++] = parse_row(line);
        }
        (void)fclose(file);
    }
    *count = loaded;
    return cases;
}

bool case_fits_type(const struct known_case *known, matexa_type type)
{
    return (is_complex(type) || !known->is_complex) && !isnan(known->scipy_error[is_single(type)]);
}

matexa_type case_type(const struct known_case *known, bool single)
{
    if (known->is_complex)
        return single ? MATEXA_C : MATEXA_Z;
    return single ? MATEXA_S : MATEXA_D;
}

struct matrix case_reference(const struct known_case *known, matexa_type type)
{
    return read_case_file(known->name, is_single(type) ? ".exp32.mtx" : ".exp.mtx");
}

double case_bound(const struct known_case *known, matexa_type type)
{
    return is_single(type) ? 1e-4 : fmin(1e-4, 20 * 0x1p-53 * fmax(1, known->cond));
}

double ratio_to_scipy(const struct known_case *known, matexa_type type, double error)
{
    const double u = unit_roundoff(type);
    return isnan(error) ? INFINITY : fmax(error, u) / fmax(known->scipy_error[is_single(type)], u);
}

static int compare(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, compare);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
