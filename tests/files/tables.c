/* Delimited text as people and programs save it. */
#include "tests/files/reading.h"
#include <stdlib.h>
#include <string.h>

#define CLEAN "1.5 -2; 3 0.25"

static void expect_all(const char *const *texts, int count, const char *expected)
{
    for (int i = 0; i < count; i++) {
        describe_case("text %d", i);
        expect_bytes(texts[i], strlen(texts[i]), nullptr, expected);
    }
}

static void test_spellings_read_like_a_clean_file()
{
    static const char *const texts[] = {
        "1.5 -2\n3 0.25",
        "  1.5   -2  \n\t3\t 0.25\n",
        "1.5\t-2\t\n3\t0.25\t\n",
        "1.5,-2\n3,0.25\n",
        "1.5, -2,\n3,\t0.25,\n",
        "1.5 -2;\n3 0.25;\n",
        "1,5;-2\n3;0,25\n",
        "1,5\t-2\n3\t0,25\n",
        "1,5 -2\n3 0,25\n",
        "\"1,5\",-2\n3,\"0,25\"\n",
        "\"1.5\",\"-2\"\n\"3\",\"0.25\"\n",
        "\357\273\2771.5,-2\r\n3,0.25\r\n",
        "1.5 -2\r3 0.25\r",
        "# one\n\n% two\n1.5 -2 # three\n \n// four\n3 0.25\n\n",
        ",\n1.5,-2\n,\n3,0.25\n,\n",
        "Rates\n1.5 -2\n3 0.25\n",
        "Rate matrix for 2 states\n\n1.5 -2\n3 0.25\n",
        "Run 7,\nDate,2024-01-31\n\n1.5,-2\n3,0.25\n",
        "sep=;\r\na;b\r\n1,5;-2\r\n3;0,25\r\n",
        "A =\n\n    1.5000   -2.0000\n    3.0000    0.2500\n",
        "0.15D+01 -2.d0\n+3E0 .25\n",
        "1.5 \342\210\2222\n3 25e-2\n",
        /* R */
        "\"V1\" \"V2\"\n\"1\" 1.5 -2\n\"2\" 3 0.25\n",
        "\"\",\"V1\",\"V2\"\n\"1\",1.5,-2\n\"2\",3,0.25\n",
        "\"\";\"a\";\"b\"\n\"x\";1,5;-2\n\"y\";3;0,25\n",
        "\"V1\",\"V2\"\n1.5,-2\n3,0.25\n",
        "\"10\" \"20\"\n\"10\" 1.5 -2\n\"20\" 3 0.25\n",
        "     [,1]  [,2]\n[1,]  1.5 -2.00\n[2,]  3.0  0.25\n",
        /* pandas */
        ",0,1\n0,1.5,-2.0\n1,3.0,0.25\n",
        "\t0\t1\n0\t1.5\t-2.0\n1\t3.0\t0.25\n",
        "     0     1\n0  1.5 -2.00\n1  3.0  0.25\n",
        ",a,b\n7,1.5,-2.0\n4,3.0,0.25\n",
        "state,\"a, b\",c\nstate 1,1.5,-2.0\n\"say \"\"2\"\"\",3.0,0.25\n",
        "x 1.5 -2\ny 3 0.25\n",
    };
    expect_all(texts, COUNT(texts), CLEAN);
}

static void test_utf16()
{
    static const char little[] = "\377\3761\0\t\0002\0\r\0\n\0003\0\t\0004\0";
    expect_bytes(little, sizeof little - 1, nullptr, "1 2; 3 4");
    expect_bytes(little, sizeof little - 2, nullptr, "!UTF-16");
}

static void test_complex_numbers()
{
    static const char *const texts[] = {
        "1 (2-30j)\n-4j (0.5+0.001j)\n",
        " (1.0e+00+0.0e+00j)  (2.0e+00+-3.0e+01j)\n (0e0-4e0j)  (5e-01+1e-03j)\n",
        "1+0i,2-30i\n0-4i,0.5+1e-3i\n",
        "   1 + 0i   2 - 30i\n   0 - 4i   0.5 + 0.001i\n",
        "   1.0000 + 0.0000i   2.0000 -30.0000i\n   0.0000 - 4.0000i   0.5000 + 0.0010i\n",
        " (1,0) (2,-30)\n (0,-4) ( 0.5D0, 1.0D-3)\n",
        "1;2-30i\n-4i;0,5+0,001i\n",
    };
    expect_all(texts, COUNT(texts), "1 2-30j; 0-4j 0.5+0.001j");
}

static void test_clean_files_are_not_mistaken()
{
    static const struct sample samples[] = {
        {"7", "7", {}},
        {"1\n2\n", "1; 2", {}},
        {"1 2 3\n", "1 2 3", {}},
        {"0 1\n2 3\n4 5\n", "0 1; 2 3; 4 5", {}},
        {"0,1,2\n1,0,3\n2,3,0\n", "0 1 2; 1 0 3; 2 3 0", {}},
        {"1,2,3\n2,5,6\n", "1 2 3; 2 5 6", {}},
        {"a,b\n1,2\n3,4\n", "1 2; 3 4", {}},
        {"My matrix\n1 0 0\n2 1 0\n3 0 1\n", "1 0 0; 2 1 0; 3 0 1", {}},
        {"0 -1i\n1i 0\n", "0 0-1j; 0+1j 0", {}},
        {"nan Inf\n-infinity 0.1234-105\n", "nan inf; -inf 1.234e-106", {}},
        {"####\n#X,Y\n#N 2\n#I/O rates\n#0,1\n#\t5\n1.5,2\n#\n", "1.5 2", {}},
        {"1.234 2.345\n", "1.234 2.345", {}},
        {"1,234;2,345\n", "1.234 2.345", {}},
    };
    expect_samples(samples, COUNT(samples));
}

static void test_two_readings_name_the_option()
{
    static const struct sample samples[] = {
        {"1,5\n2,5\n", "!--decimal=comma", {}},
        {"1,5\n2\n", "!--delimiter=comma", {}},
        {"1,5\n2,5\n", "1.5; 2.5", {.decimal = ','}},
        {"1,5\n2,5\n", "1 5; 2 5", {.decimal = '.'}},
        {"1,5\n2,5\n", "1 5; 2 5", {.delimiter = ','}},
        {"1,234\t5\n6\t7\n", "!line 1, column 1: the ',' may mark decimals or thousands", {}},
        {"1,234\t5\n6\t7\n", "1.234 5; 6 7", {.decimal = ','}},
        {"id,a,b\n1,5,6\n2,7,8\n", "!--labels=yes or --labels=no", {}},
        {"id,a,b\n1,5,6\n2,7,8\n", "5 6; 7 8", {.labels = MATEXA_YES}},
        {"id,a,b\n1,5,6\n2,7,8\n", "1 5 6; 2 7 8", {.labels = MATEXA_NO}},
        {"V1 V2\n1 5 6\n2 7 8\n", "!--labels", {}},
        {"0,5.5,6\n1,7,8\n", "!--labels", {}},
        {"x 1 2\n", "!--labels", {}},
        {"0,1\n5.5,6\n7,8\n", "!--header=yes or --header=no", {}},
        {"0,1\n5.5,6\n7,8\n", "5.5 6; 7 8", {.header = MATEXA_YES}},
        {"0,1\n5.5,6\n7,8\n", "0 1; 5.5 6; 7 8", {.header = MATEXA_NO}},
        {"to,1,2\nx,5,6\ny,7,8\n", "!--header", {}},
        {"Title\n10 20\n5 6\n", "5 6", {.header = MATEXA_YES}},
        {"a b\n5 6\n", "!line 1, column 1", {.header = MATEXA_NO}},
        {"2\n1 2\n3 4\n", "!--skip", {}},
        {"2\n1 2\n3 4\n", "1 2; 3 4", {.skip = 1}},
        {"x 5 2\ny 3 4\nTotal 8 6\n", "!line 3, column 1: the row \"Total\" may hold totals", {}},
        {"x 5 2\ny 3 4\nTotal 8 6\n", "5 2; 3 4", {.totals = MATEXA_YES}},
        {"x 5 2\ny 3 4\nTotal 8 6\n", "5 2; 3 4; 8 6", {.totals = MATEXA_NO}},
        {"a,b,SUM\n1,2,3\n3,4,7\n", "!line 1, column 3: the column \"SUM\"", {}},
        {"a,b,SUM\n1,2,3\n3,4,7\n", "1 2; 3 4", {.totals = MATEXA_YES}},
        {",a,b,All\nx,1,2,3\ny,3,4,7\nAll,4,6,10\n", "!--totals=yes", {}},
        {",a,b,All\nx,1,2,3\ny,3,4,7\nAll,4,6,10\n", "1 2; 3 4", {.totals = MATEXA_YES}},
        {"a,b,Sum\n1,2,3\n4,7\n", "!line 3, column 3", {.totals = MATEXA_YES}},
        {"1 2\n3 4\n4 6\n", "1 2; 3 4", {.totals = MATEXA_YES}},
        {"1 2\n", "!the only row", {.totals = MATEXA_YES}},
        {"x 1 2\nsummer 3 4\n", "1 2; 3 4", {}},
        {"1,2,\n3,4,\n5,6,\n", "!line 1, column 3: the cell is empty, or the rows end", {}},
        {"1,2,\n3,4,\n5,6,\n", "1 2; 3 4; 5 6", {.delimiter = ','}},
        {"a,b,\n1,2,\n3,4,\n5,6,\n", "1 2; 3 4; 5 6", {}},
    };
    expect_samples(samples, COUNT(samples));
}

static void test_faults_give_their_place()
{
    static const struct sample samples[] = {
        {"", "!input: the file holds no numbers", {}},
        {"\n", "!holds no numbers", {.decimal = ','}},
        {"a,b\n", "!before any row of numbers", {}},
        {"1 2 3\n4 5\n", "!input, line 2, column 3: the row is shorter than line 1", {}},
        {"1 2\r\n\r\n4 5 6\r\n", "!line 3, column 3: the row is longer", {}},
        {"1,2,3\n4,,6\n", "!line 2, column 2: the cell is empty", {}},
        {"1\t\t3\n4\t\t6\n", "!line 1, column 2: the cell is empty", {}},
        {",1,2\n3,4,5\n6,7,8\n", "!line 1, column 1: the cell is empty", {}},
        {"a,b,c\n1,2,\n4,5,\n", "!line 2, column 3: the cell is empty", {}},
        {"1 2\n3 4.o\n", "!line 2, column 2: \"4.o\" is not a number", {}},
        {"l 2\n3 4\n", "!line 1, column 1", {}},
        {"O.5\n1.5\n", "!line 1, column 1", {}},
        {"NA,NA\n3.0,4\n", "!line 1, column 1", {}},
        {"1.5,2\n#DIV/0!,4\n5,6\n", "!line 2, column 1", {}},
        {"1.5,2\n#SPILL!,4\n5,6\n", "!line 2, column 1", {}},
        {"1.5;2\n#NV;4\n5;6\n", "!line 2, column 1", {}},
        {"1.5,2\n########,4\n5,6\n", "!line 2, column 1", {}},
        {"1.5 2\n#WERT! #WERT!\n5 6\n", "!line 2, column 1", {}},
        {"1.5\n#N/A\n5\n", "!line 2, column 1", {}},
        {"x\n1.0\n\"\"\n3.0\n", "!line 3, column 1", {}},
        {"x 1\n2 3\ny 4\n", "!line 2, column 1", {}},
        {"1 2\n3 4\nTotal 4 6\n", "!line 3, column 1", {}},
        {"   1.0e+03 *\n\n   1.5   2.0\n", "!line 1, column 2", {}},
        {"1 (2)\n", "!line 1, column 2", {}},
        {"1 1e999\n", "!line 1, column 2: the number is too large", {}},
        {"1,5;2\n3.5;4\n", "!line 2, column 1: this number has a decimal point", {}},
    };
    expect_samples(samples, COUNT(samples));
    expect_bytes("PK\3\4\0", 5, nullptr, "!zip archive");
}

/* Whatever one character is spoiled, no row or column may vanish. */
static void test_one_typo_drops_nothing()
{
    for (const char *delimiter = " ,;\t"; *delimiter; delimiter++)
        for (const char *typo = "xO-.e\"(;, \t"; *typo; typo++)
            for (int place = 0; place < 36; place++) {
                char text[] = "1.5_2.5_3.5\n4.5_5.5_6.5\n7.5_8.5_9.5\n";
                for (char *at = text; (at = strchr(at, '_'));)
                    *at = *delimiter;
                text[place] = *typo;
                describe_case("'%c' at %d, delimiter '%c'", *typo, place, *delimiter);
                matexa_view view;
                if (read_bytes(text, strlen(text), nullptr, &view) == MATEXA_OK) {
                    CHECK(view.rows == 3 && view.cols == 3);
                    matrix_free(take_view(view));
                }
            }
}

static void test_numbers_round_as_strtod_does()
{
    enum {
        NUMBERS = 100000,
        WIDTH = 48
    };
    char *text = allocate_zeros(NUMBERS, WIDTH), *end = text;
    for (int i = 0; i < NUMBERS; i++) {
        const int reach = i % 4 ? 70 : 1020;
        const double value = ldexp(random_normal(), (int)random_between(-reach - 50, reach));
        /* The midpoint of two doubles is the hardest to round. */
        const long double target = i % 2 ? value : ((long double)value + nextafter(value, 0)) / 2;
        end += sprintf(end, "%.*Lg\n", (int)random_between(i % 2 ? 1 : 17, 21), target);
    }
    matexa_view view;
    if (CHECK_OK(read_bytes(text, strlen(text), nullptr, &view))) {
        const struct matrix got = take_view(view);
        end = text;
        for (int i = 0; i < NUMBERS && CHECK(got.rows == NUMBERS); i++) {
            const double want = strtod(end, &end);
            CHECK_THAT(got.values[i] == want, "%a was read as %a", want, creal(got.values[i]));
        }
        matrix_free(got);
    }
    free(text);
}

static void test_bad_arguments()
{
    matexa_view view;
    const matexa_read_options unsized = {}, colon = {.delimiter = ':'};
    CHECK_STATUS(matexa_read(ctx, nullptr, nullptr, &view), MATEXA_EINVAL);
    CHECK_STATUS(matexa_read(ctx, "a", nullptr, nullptr), MATEXA_EINVAL);
    CHECK_STATUS(matexa_read(ctx, "a", &unsized, &view), MATEXA_EINVAL);
    CHECK_STATUS(matexa_read_stream(ctx, nullptr, "a", nullptr, &view), MATEXA_EINVAL);
    CHECK_STATUS(read_bytes("1", 1, &colon, &view), MATEXA_EINVAL);
    CHECK_STATUS(matexa_read(ctx, ".", nullptr, &view), MATEXA_EIO);
    CHECK_STATUS(matexa_read(nullptr, "no such file", nullptr, &view), MATEXA_EIO);
    CHECK(strstr(matexa_last_error(nullptr), "no such file: cannot open"));
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(test_spellings_read_like_a_clean_file),
        TEST(test_utf16),
        TEST(test_complex_numbers),
        TEST(test_clean_files_are_not_mistaken),
        TEST(test_two_readings_name_the_option),
        TEST(test_faults_give_their_place),
        TEST(test_one_typo_drops_nothing),
        TEST(test_numbers_round_as_strtod_does),
        TEST(test_bad_arguments),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
