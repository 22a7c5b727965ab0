/* What is written reads back, and a failed write loses nothing. */
#include "tests/files/reading.h"
#include "tests/support/buffer.h"
#include <dirent.h>
#include <float.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[] = "tests/files/scratch-XXXXXX";
static char start[4096];

static void enter_scratch_folder()
{
    memset(folder + sizeof folder - 7, 'X', 6);
    if (!getcwd(start, sizeof start) || !mkdtemp(folder) || chdir(folder) != 0)
        give_up("cannot make the folder %s", folder);
}

/* Returns the number of files that it held. */
static int remove_scratch_folder()
{
    int count = 0;
    DIR *listing = opendir(".");
    if (!listing)
        give_up("cannot list %s", folder);
    for (const struct dirent *entry; (entry = readdir(listing));)
        count += unlink(entry->d_name) == 0;
    closedir(listing);
    if (chdir(start) != 0 || rmdir(folder) != 0)
        give_up("cannot remove %s", folder);
    return count;
}

static void expect_file(const char *path, matexa_type type, struct matrix want)
{
    matexa_view view;
    if (!CHECK_OK(matexa_read(ctx, path, nullptr, &view)))
        return;
    CHECK(is_complex(view.type) == is_complex(type));
    const struct matrix got = take_view(view);
    for (int64_t i = 0; i < matrix_elements(got); i++)
        got.values[i] = round_to(type, got.values[i]);
    CHECK(got.rows == want.rows && got.cols == want.cols && got.batch == want.batch &&
          memcmp(got.values, want.values, (size_t)matrix_elements(got) * sizeof *got.values) == 0);
    matrix_free(got);
}

static void round_trip(const char *path, matexa_type type, struct matrix m, enum layout layout)
{
    describe_case("%s, %c, %d by %d, %s", path, type_letter(type), (int)m.rows, (int)m.cols,
                  layout_name(layout));
    const struct buffer buffer = buffer_from(m, type, layout, native_memory());
    if (CHECK_OK(matexa_write(ctx, path, MATEXA_FORMAT_BY_NAME, &buffer.view)))
        expect_file(path, type, m);
    buffer_free(buffer);
}

static const char *const paths[] = {"a.txt", "a.csv", "a.TSV", "a.mtx", "a.npy"};

static void test_every_view_reads_back_bit_for_bit()
{
    enter_scratch_folder();
    FOR_EACH_TYPE (type)
        for (int i = 0; i < COUNT(paths); i++) {
            const double extremes[] = {-0.0,
                                       INFINITY,
                                       -INFINITY,
                                       NAN,
                                       smallest_normal(type) / 8,
                                       is_single(type) ? FLT_MAX : DBL_MAX};
            const int64_t batch = strcmp(paths[i], "a.npy") == 0 ? 3 : 1;
            const struct matrix m = matrix_random(type, random_between(2, 5), 7, batch);
            for (int k = 0; k < COUNT(extremes); k++)
                ((double *)&m.values[k])[is_complex(type)] = extremes[k];
            round_trip(paths[i], type, m, random_layout());
            matrix_free(m);
        }
    CHECK(remove_scratch_folder() == COUNT(paths));
}

/* Small whole numbers resemble headers, labels and decimal commas. */
static void test_counting_matrices_read_back()
{
    enter_scratch_folder();
    for (int shape = 0; shape < 9; shape++) {
        const struct matrix m = matrix_zeros(1 + shape / 3, 1 + shape % 3, 1);
        for (int64_t k = 0; k < matrix_elements(m); k++) {
            const int64_t count = k % m.rows + k / m.rows;
            m.values[k] = (double)count;
        }
        for (int i = 0; i < 3; i++)
            round_trip(paths[i], MATEXA_D, m, PACKED);
        matrix_free(m);
    }
    remove_scratch_folder();
}

static int cancel_second_report(void *reports, double done)
{
    return done > 0 && done < 1 && ++*(int *)reports > 1;
}

static void test_failure_leaves_the_old_file()
{
    enter_scratch_folder();
    const struct matrix old = matrix_identity(2);
    round_trip("a.txt", MATEXA_D, old, PACKED);

    const double one = 1;
    matexa_view ones = {
        .data = (void *)&one, .type = MATEXA_D, .rows = 500, .cols = 500, .batch = 2};
    CHECK_STATUS(matexa_write(ctx, "a.txt", MATEXA_FORMAT_BY_NAME, &ones), MATEXA_EINVAL);
    ones.batch = 1;
    CHECK_STATUS(matexa_write(ctx, "a.npz", MATEXA_FORMAT_BY_NAME, &ones), MATEXA_EINVAL);
    CHECK_STATUS(matexa_write(ctx, "a.txt", MATEXA_FORMAT_TEXT, nullptr), MATEXA_EINVAL);
    CHECK_STATUS(matexa_write(ctx, "none/a.txt", MATEXA_FORMAT_TEXT, &ones), MATEXA_EIO);

    int reports = 0;
    matexa_options options = current_options();
    options.progress = cancel_second_report;
    options.progress_user = &reports;
    CHECK_OK(matexa_set_options(ctx, &options));
    CHECK_STATUS(matexa_write(ctx, "a.txt", MATEXA_FORMAT_TEXT, &ones), MATEXA_CANCELLED);
    expect_file("a.txt", MATEXA_D, old);
    matrix_free(old);
    CHECK(remove_scratch_folder() == 1);
}

static void test_links_and_permissions_survive()
{
    enter_scratch_folder();
    const struct matrix m = matrix_identity(2);
    struct stat facts;
    CHECK(symlink("target.txt", "link.txt") == 0);
    round_trip("link.txt", MATEXA_D, m, PACKED);
    CHECK(chmod("target.txt", 0606) == 0);
    round_trip("link.txt", MATEXA_Z, m, PACKED);
    expect_file("target.txt", MATEXA_Z, m);
    CHECK(lstat("link.txt", &facts) == 0 && S_ISLNK(facts.st_mode));
    CHECK(stat("target.txt", &facts) == 0 && (facts.st_mode & 0777) == 0606);
    matrix_free(m);
    CHECK(remove_scratch_folder() == 2);
}

/* locale.sh runs this program in a locale with a decimal comma. */
static void test_locale_changes_nothing()
{
    const double values[] = {0.5, 1.25e-300};
    const matexa_view view = matexa_matrix(MATEXA_D, values, 1, 2, 1);
    char text[64] = "";
    (void)setlocale(LC_ALL, "");
    FILE *stream = fmemopen(text, sizeof text, "w");
    CHECK_OK(matexa_write_stream(ctx, stream, "memory", MATEXA_FORMAT_CSV, &view));
    (void)fclose(stream);
    CHECK_THAT(strncmp(text, "0.5,1.2", 7) == 0, "wrote %s", text);
    matexa_view read;
    if (CHECK_OK(read_bytes(text, strlen(text), nullptr, &read))) {
        const struct matrix m = take_view(read);
        CHECK(m.cols == 2 && m.values[0] == values[0] && m.values[1] == values[1]);
        matrix_free(m);
    }
    CHECK(uselocale((locale_t)0) == LC_GLOBAL_LOCALE);
    (void)setlocale(LC_ALL, "C");
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(test_every_view_reads_back_bit_for_bit),
        TEST(test_counting_matrices_read_back),
        TEST(test_failure_leaves_the_old_file),
        TEST(test_links_and_permissions_survive),
        TEST(test_locale_changes_nothing),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
