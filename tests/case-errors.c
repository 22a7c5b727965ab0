/* Prints the error on each certified case beside SciPy's: `case-errors cpu|cuda`. */
#include <stdio.h>

#include "tests/support/cases.h"
#include "tests/support/exponential.h"

/* NaN where the case does not fit the type. */
static double measure(const struct known_case *known, matexa_type type)
{
    if (!case_fits_type(known, type))
        return NAN;
    describe_case("%s, %c", known->name, type_letter(type));
    const struct matrix e = exponential(type, 1, known->a), want = case_reference(known, type);
    const double error = relative_error(type, e, want);
    matrix_free(e);
    matrix_free(want);
    return error;
}

static void print_summary(const struct known_case *cases, int count, const double *errors,
                          bool single)
{
    double ratios[MOST_CASES], worst = 0, worst_for_cond = 0;
    int measured = 0, no_worse = 0, ten_times_worse = 0;
    for (int i = 0; i < count; i++) {
        const matexa_type type = case_type(&cases[i], single);
        if (!case_fits_type(&cases[i], type))
            continue;
        const double ratio = ratios[measured++] = ratio_to_scipy(&cases[i], type, errors[i]);
        no_worse += ratio <= 1;
        ten_times_worse += ratio > 10;
        worst = fmax(worst, errors[i]);
        worst_for_cond =
            fmax(worst_for_cond, errors[i] / (unit_roundoff(type) * fmax(1, cases[i].cond)));
    }
    printf("# %s: %d cases, largest error %.1e, largest error / (u max(1, cond)) %.1f\n",
           single ? "single" : "double", measured, worst, worst_for_cond);
    printf("#   over SciPy's error: median %.2f, no worse in %d, over 10 times worse in %d\n",
           median(ratios, measured), no_worse, ten_times_worse);
}

static void print_table()
{
    int count = 0;
    const struct known_case *cases = known_cases(&count);
    double errors[2][MOST_CASES];
    printf("%-30s %3s %9s %9s %9s %9s %9s\n", "case", "n", "cond", "double", "scipy", "single",
           "scipy32");
    for (int i = 0; i < count; i++) {
        for (int single = 0; single < 2; single++)
            errors[single][i] = measure(&cases[i], case_type(&cases[i], single));
        printf("%-30s %3ld %9.1e %9.2e %9.2e %9.2e %9.2e\n", cases[i].name, (long)cases[i].a.rows,
               cases[i].cond, errors[0][i], cases[i].scipy_error[0], errors[1][i],
               cases[i].scipy_error[1]);
    }
    for (int single = 0; single < 2; single++)
        print_summary(cases, count, errors[single], single);
    printf("# ");
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {TEST(print_table)};
    return run_tests(argc, argv, tests, COUNT(tests));
}
