/* Formats with a header: Matrix Market, Octave and NumPy. Also damaged files of every format. */
#include "tests/files/reading.h"
#include <string.h>

#define ARRAY "%%MatrixMarket matrix array "
#define COORDINATE "%%MatrixMarket matrix coordinate "
#define OCTAVE "# Created by Octave\n# name: a\n# type: "

static const struct sample market[] = {
    {ARRAY "real general\n% note\n\n2 3\n1\n2\n3\n4\n5\n6D0\n", "1 3 5; 2 4 6", {}},
    {ARRAY "integer symmetric\r\n2 2\r\n1\r\n2\r\n3\r\n", "1 2; 2 3", {}},
    {ARRAY "real skew-symmetric\n3 3\n1\n2\n3\n", "0 -1 -2; 1 0 -3; 2 3 0", {}},
    {ARRAY "complex hermitian\n2 2\n1 0\n2 3\n4 0\n", "1 2-3j; 2+3j 4", {}},
    {ARRAY "complex symmetric\n2 2\n1 1\n2 3\n4 0\n", "1+1j 2+3j; 2+3j 4", {}},
    {ARRAY "real general\n0 0\n", "", {}},
    {"%MatrixMarket MATRIX Coordinate Real General\n2 2 3\n1 2 5\n2 1 6\n1 2 1", "0 6; 6 0", {}},
    {COORDINATE "pattern symmetric\n2 2 2\n2 1\n2 2\n", "0 1; 1 1", {}},
    {COORDINATE "complex skew-symmetric\n2 2 1\n2 1 1 2\n", "0 -1-2j; 1+2j 0", {}},
    {COORDINATE "complex hermitian\n2 2 1\n1 2 1 2\n", "0 1+2j; 1-2j 0", {}},
    {COORDINATE "real general\n1 2 0\n", "0 0", {}},
    {"%%MatrixMarket\tmatrix\tcoordinate\treal\tgeneral\n1\t2\t1\n1\t2\t5\n", "0 5", {}},
    {ARRAY "real\n1 1\n1\n", "!the banner ends", {}},
    {ARRAY "float general\n1 1\n1\n", "!line 1, column 4", {}},
    {ARRAY "pattern general\n1 1\n", "!needs the coordinate format", {}},
    {ARRAY "real general\n", "!truncated", {}},
    {ARRAY "real general\n2 2\n1.25\n2.25\n3.25\n", "!ends after 3 of 4 entries", {}},
    {ARRAY "real general\n900000000 900000000\n1\n", "!truncated", {}},
    {ARRAY "real general\n1 1\n1\n2\n", "!line 4, column 1", {}},
    {ARRAY "real general\n2 1\n1 0\n2 0\n", "!line 3, column 2", {}},
    {ARRAY "real general\n-1 1\n", "!the size is -1", {}},
    {ARRAY "real general\n1 1\n1,5\n", "!no comma", {}},
    {ARRAY "complex general\n1 1\n1.5\n", "!line 3, column 2: a number is missing", {}},
    {ARRAY "real symmetric\n2 1\n1\n2\n", "!must be square", {}},
    {COORDINATE "real general\n900000000 900000000 1\n1 1 1\n", "!this machine has", {}},
    {COORDINATE "real general\n2 2 1\n0 1 1\n", "!line 3, column 1: the row is 0", {}},
    {COORDINATE "real general\n2 2 1\n1 3 1\n", "!line 3, column 2: the column is 3", {}},
    {COORDINATE "real symmetric\n2 2 2\n1 2 1\n2 1 1\n", "!both sides", {}},
    {COORDINATE "real skew-symmetric\n2 2 1\n1 1 1\n", "!contradicts", {}},
};

static const struct sample octave[] = {
    {OCTAVE "matrix\n# rows: 2\n# columns: 2\n 1 2\n 3 Inf\n\n\n", "1 2; 3 inf", {}},
    {OCTAVE "complex matrix\n# rows: 1\n# columns: 2\n (1,2) (3,-4)\n", "1+2j 3-4j", {}},
    {OCTAVE "scalar\n2.5\n", "2.5", {}},
    {OCTAVE "diagonal matrix\n# rows: 2\n# columns: 3\n1\n2\n", "1 0 0; 0 2 0", {}},
    {OCTAVE "sparse matrix\n# nnz: 1\n# rows: 2\n# columns: 2\n2 1 5\n", "0 0; 5 0", {}},
    {OCTAVE "int32 matrix\n# ndims: 2\n 2 2\n 1\n 2\n 3\n 4\n", "1 3; 2 4", {}},
    {OCTAVE "matrix\n# ndims: 3\n 2 1 2\n 1\n 2\n 3\n 4\n", "1; 2 | 3; 4", {}},
    {OCTAVE "matrix\n# rows: 2\n# columns: 2\n 1.5\n 2.5 3 4\n", "!line 6, column 2", {}},
    {OCTAVE "matrix\n# rows: 3\n# columns: 1\n 1.5\n 2.5\n", "!truncated", {}},
    {OCTAVE "scalar\n1\n\n# name: b\n# type: scalar\n2\n", "!second variable", {}},
    {OCTAVE "cell\n# rows: 1\n# columns: 1\n", "!not supported", {}},
};

struct bytes {
    char data[512];
    size_t length;
};

static struct bytes npy_file(const char *dtype, bool fortran, const char *shape, const char *data,
                             size_t data_length)
{
    struct bytes file = {"\223NUMPY\1", 10};
    const int length =
        sprintf(file.data + file.length, "{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n",
                dtype, fortran ? "True" : "False", shape);
    file.data[8] = (char)length;
    memcpy(file.data + file.length + length, data, data_length);
    file.length += (size_t)length + data_length;
    return file;
}

#define DATA(literal) literal, sizeof(literal) - 1

static const struct {
    const char *dtype;
    bool fortran;
    const char *shape, *data;
    size_t length;
    const char *expected;
} arrays[] = {
    {"|u1", false, "2, 3", DATA("\1\2\3\4\5\377"), "1 2 3; 4 5 255"},
    {"|i1", true, "2, 3", DATA("\1\2\3\4\5\377"), "1 3 5; 2 4 -1"},
    {"|i1", false, "2, 1, 3", DATA("\1\2\3\4\5\6"), "1 2 3 | 4 5 6"},
    {"|i1", true, "2, 2, 2", DATA("\1\2\3\4\5\6\7\10"), "1 5; 3 7 | 2 6; 4 8"},
    {"|b1", false, "2, 2, 1, 1", DATA("\1\0\0\1"), "1 | 0 | 0 | 1"},
    {"<i2", false, "2,", DATA("\376\377\0\1"), "-2; 256"},
    {">i8", false, "", DATA("\377\377\377\377\377\377\377\375"), "-3"},
    {"<f2", false, "3,", DATA("\0\276\1\0\0\174"), "-1.5; 5.96046e-08; inf"},
    {">f8", false, "1, 1", DATA("\77\370\0\0\0\0\0\0"), "1.5"},
    {">c8", false, "1, 1", DATA("\77\200\0\0\300\0\0\0"), "1-2j"},
    {"<f4", false, "0, 3", DATA(""), ""},
    {"<f4", false, "2, 2", DATA("\0\0\0\0"), "!truncated"},
    {"<f8", false, "4000000000, 4000000000", DATA(""), "!this machine has"},
    {"|u1", false, "1,", DATA("\1\2"), "!more than its header"},
    {"|u1", false, "-1,", DATA(""), "!no valid shape"},
    {"|O", false, "1,", DATA(""), "!'|O' is not supported"},
    {"|u1", true, "2, 2, 1, 1", DATA("\1\2\3\4"), "!C order"},
};

static struct bytes array_file(int i)
{
    return npy_file(arrays[i].dtype, arrays[i].fortran, arrays[i].shape, arrays[i].data,
                    arrays[i].length);
}

static void test_matrix_market()
{
    expect_samples(market, COUNT(market));
}

static void test_octave()
{
    expect_samples(octave, COUNT(octave));
}

static void test_numpy()
{
    for (int i = 0; i < COUNT(arrays); i++) {
        describe_case("array %d", i);
        const struct bytes file = array_file(i);
        expect_bytes(file.data, file.length, nullptr, arrays[i].expected);
    }
}

static void test_short_numpy_file_is_refused_by_its_size()
{
    const struct bytes file = npy_file("<f8", false, "20000, 20000", DATA("\0"));
    FILE *stream = tmpfile();
    if (!stream || fwrite(file.data, file.length, 1, stream) != 1 || fseek(stream, 0, SEEK_SET))
        give_up("cannot write a temporary file");
    matexa_view view;
    CHECK_STATUS(matexa_read_stream(ctx, stream, "short", nullptr, &view), MATEXA_EFORMAT);
    CHECK(strstr(matexa_last_error(ctx), "promises 3200000000 bytes, and 1 follow"));
    (void)fclose(stream);
}

static struct bytes random_file()
{
    static const char *const tables[] = {"\"\",\"a\",\"b\"\n\"x\",1.5,-2e3\n\"y\",(3+1j),.25\r\n",
                                         "Title\n 1,5\t2\n# note\n3\t4,0\n",
                                         " 1.0000 -20.0000i  2 + 3i\n (1,2) nan\n"};
    const char *const texts[] = {tables[random_between(0, COUNT(tables) - 1)],
                                 market[random_between(0, 10)].text,
                                 octave[random_between(0, COUNT(octave) - 1)].text};
    const int64_t kind = random_between(0, COUNT(texts));
    if (kind == COUNT(texts))
        return array_file((int)random_between(0, 10));
    struct bytes file = {.length = strlen(texts[kind])};
    memcpy(file.data, texts[kind], file.length);
    return file;
}

/* Most telling under the sanitizers. */
static void test_damaged_files_read_or_are_refused()
{
    static const char alphabet[] = "0123456789.,;\t \r\n\"()+-eij#%\377";
    for (int round = 0; round < 30000; round++) {
        struct bytes file = random_file();
        for (int64_t edits = random_between(1, 3); edits > 0; edits--)
            file.data[random_between(0, (int64_t)file.length - 1)] =
                alphabet[random_between(0, sizeof alphabet - 1)];
        if (round % 4 == 0)
            file.length = (size_t)random_between(1, (int64_t)file.length);
        describe_case("round %d", round);
        matexa_view view;
        const matexa_read_options options = {.header = (matexa_choice)random_between(0, 2),
                                             .labels = (matexa_choice)random_between(0, 2),
                                             .totals = (matexa_choice)random_between(0, 2)};
        const matexa_status status =
            read_bytes(file.data, file.length, round % 3 ? nullptr : &options, &view);
        if (status == MATEXA_OK)
            matrix_free(take_view(view));
        else
            CHECK((status == MATEXA_EFORMAT || status == MATEXA_ELIMIT) &&
                  strncmp(matexa_last_error(ctx), "input", 5) == 0);
    }
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(test_matrix_market),
        TEST(test_octave),
        TEST(test_numpy),
        TEST(test_short_numpy_file_is_refused_by_its_size),
        TEST(test_damaged_files_read_or_are_refused),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
