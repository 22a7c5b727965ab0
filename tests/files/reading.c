#include "tests/files/reading.h"
#include <stdlib.h>
#include <string.h>

matexa_status read_bytes(const void *bytes, size_t length, const matexa_read_options *options,
                         matexa_view *view)
{
    matexa_read_options sized_options = options ? *options : (matexa_read_options){};
    sized_options.size = sizeof sized_options;
    FILE *stream = length ? fmemopen((void *)bytes, length, "r") : tmpfile();
    if (!stream)
        give_up("cannot open a stream");
    const matexa_status status = matexa_read_stream(ctx, stream, "input", &sized_options, view);
    (void)fclose(stream);
    return status;
}

static double part_at(const matexa_view *view, int64_t index)
{
    return is_single(view->type) ? ((float *)view->data)[index] : ((double *)view->data)[index];
}

struct matrix take_view(matexa_view view)
{
    const struct matrix m = matrix_zeros(view.rows, view.cols, view.batch);
    for (int64_t k = 0; k < matrix_elements(m); k++) {
        const int64_t offset = k % m.rows * view.row_stride +
                               k / m.rows % m.cols * view.col_stride +
                               k / m.rows / m.cols * view.batch_stride;
        double *parts = (double *)&m.values[k];
        parts[0] = part_at(&view, is_complex(view.type) ? 2 * offset : offset);
        parts[1] = is_complex(view.type) ? part_at(&view, 2 * offset + 1) : 0;
    }
    CHECK_OK(matexa_free(ctx, MATEXA_ALLOC_HOST, view.data));
    return m;
}

static void print_elements(FILE *stream, struct matrix m)
{
    for (int64_t k = 0; k < matrix_elements(m); k++) {
        const int64_t i = k / m.cols % m.rows, j = k % m.cols;
        const double complex value = *at(matrix_member(m, k / m.cols / m.rows), i, j);
        (void)fprintf(stream, "%s%g", j ? " " : i ? "; " : k ? " | " : "", creal(value) + 0.0);
        if (cimag(value) != 0)
            (void)fprintf(stream, "%+gj", cimag(value));
    }
}

void expect_bytes(const void *bytes, size_t length, const matexa_read_options *options,
                  const char *expected)
{
    matexa_view view = {};
    if (read_bytes(bytes, length, options, &view) != MATEXA_OK) {
        const char *error = matexa_last_error(ctx);
        CHECK_THAT(*expected == '!' && strstr(error, expected + 1), "%s", error);
        CHECK(!view.data);
        return;
    }
    char got[512] = "";
    FILE *stream = fmemopen(got, sizeof got - 1, "w");
    if (!stream)
        give_up("cannot open a stream");
    const struct matrix m = take_view(view);
    print_elements(stream, m);
    (void)fclose(stream);
    CHECK_THAT(strcmp(got, expected) == 0, "read as %s", got);
    matrix_free(m);
}

void expect_samples(const struct sample *samples, int count)
{
    for (int i = 0; i < count; i++) {
        describe_case("sample %d, expecting %s", i, samples[i].expected);
        expect_bytes(samples[i].text, strlen(samples[i].text), &samples[i].options,
                     samples[i].expected);
    }
}
