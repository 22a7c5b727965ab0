/* The commands expm, gemm and add: read, agree on a type and a shape, compute, write. */
#include "cli/cli.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct operand {
    const char *name;
    matexa_view view;
};

static struct operand load(const struct settings *settings, int index)
{
    const char *path = settings->files[index];
    const bool is_input = strcmp(path, "-") == 0;
    struct operand operand = {.name = is_input ? "standard input" : path};
    require(nullptr, is_input ? matexa_read_stream(nullptr, stdin, operand.name, &settings->reading,
                                                   &operand.view)
                              : matexa_read(nullptr, path, &settings->reading, &operand.view));
    return operand;
}

/* The narrowest type that loses nothing, unless the user names one. */
static matexa_type common_type(const struct settings *settings, const struct operand *operands)
{
    const char *complex_one =
        settings->alpha.im != 0 || settings->beta.im != 0 ? "A factor" : nullptr;
    bool single = true;
    for (int i = 0; i < settings->file_count; i++) {
        single &= type_is_single(operands[i].view.type);
        if (type_is_complex(operands[i].view.type))
            complex_one = operands[i].name;
    }
    if (settings->has_type && complex_one && !type_is_complex(settings->type))
        die(EXIT_FAILURE, "%s is complex, so --type must be c or z.", complex_one);
    if (settings->has_type)
        return settings->type;
    return complex_one ? (single ? MATEXA_C : MATEXA_Z) : (single ? MATEXA_S : MATEXA_D);
}

static bool exceeds_single(const matexa_view *matrix)
{
    const double *parts = matrix->data;
    const int64_t count = matrix->rows * matrix->cols * matrix->batch;
    for (int64_t i = 0; i < count * (type_is_complex(matrix->type) ? 2 : 1); i++)
        if (isfinite(parts[i]) && isinf((float)parts[i]))
            return true;
    return false;
}

static void convert(struct operand *operand, matexa_type type)
{
    const matexa_view read = operand->view;
    if (read.type == type)
        return;
    if (type_is_single(type) && !type_is_single(read.type) && exceeds_single(&read))
        die(EXIT_FAILURE, "%s holds a number too large for single precision.", operand->name);
    operand->view = converted(&read, type);
    release(read);
}

static void require_factors_fit(const struct settings *settings, matexa_type type)
{
    matexa_scalar factors[] = {settings->alpha, settings->beta};
    const matexa_view view = matexa_matrix(MATEXA_Z, factors, 2, 1, 2);
    if (type_is_single(type) && exceeds_single(&view))
        die(EXIT_FAILURE, "A factor is too large for single precision.");
}

static void require_fit(bool fits, const struct operand *a, const struct operand *b)
{
    if (!fits)
        die(EXIT_FAILURE,
            "The sizes do not fit: %s is %" PRId64 " by %" PRId64 ", and %s is %" PRId64
            " by %" PRId64 ".",
            a->name, a->view.rows, a->view.cols, b->name, b->view.rows, b->view.cols);
}

/* Checks the operands' sizes against each other. One matrix serves a whole batch. */
static matexa_view new_result(const struct settings *settings, const struct operand *operands)
{
    const matexa_view *a = &operands[0].view, *b = &operands[settings->command != EXPM].view;
    const struct operand *stack = operands;
    for (const struct operand *next = operands; next < operands + settings->file_count; next++) {
        if (stack->view.batch == 1)
            stack = next;
        if (next->view.batch != 1 && next->view.batch != stack->view.batch)
            die(EXIT_FAILURE, "%s holds %" PRId64 " matrices, and %s holds %" PRId64 ".",
                stack->name, stack->view.batch, next->name, next->view.batch);
    }
    if (settings->command == EXPM && a->rows != a->cols)
        die(EXIT_FAILURE, "%s is %" PRId64 " by %" PRId64 ", but expm needs a square matrix.",
            operands[0].name, a->rows, a->cols);
    require_fit(settings->command == GEMM ? a->cols == b->rows
                                          : a->rows == b->rows && a->cols == b->cols,
                &operands[0], &operands[1]);
    const int64_t batch = stack->view.batch * settings->time_count;
    const struct operand product = {"the product", new_batch(a->type, a->rows, b->cols, batch)};
    if (settings->file_count == 3)
        require_fit(operands[2].view.rows == a->rows && operands[2].view.cols == b->cols, &product,
                    &operands[2]);
    return product.view;
}

/* Prints a line for each result, in their order. One that fails shows as nan or inf. */
static void print_conditions(matexa_context *ctx, const struct settings *settings,
                             const matexa_view *a)
{
    const matexa_view conds = new_batch(MATEXA_D, a->batch, settings->time_count, 1);
    double *values = conds.data;
    for (int64_t k = 0; k < settings->time_count; k++) {
        const double time = settings->times ? settings->times[k] : 1;
        const matexa_scalar t = {settings->alpha.re * time, settings->alpha.im * time};
        const matexa_status status = matexa_expm_cond(ctx, t, a, values + k * a->batch, nullptr);
        if (status != MATEXA_NONFINITE && status != MATEXA_OVERFLOW && status != MATEXA_INACCURATE)
            require(ctx, status);
    }
    progress_erase();
    for (int64_t b = 0; b < a->batch; b++)
        for (int64_t k = 0; k < settings->time_count; k++)
            (void)fprintf(stderr, "condition number: %.3g\n", values[b + k * a->batch]);
    release(conds);
}

static void exponentiate(matexa_context *ctx, const struct settings *settings,
                         const struct operand *a, matexa_view *result)
{
    if (settings->cond)
        print_conditions(ctx, settings, &a->view);
    matexa_options options = {.size = sizeof options};
    require(ctx, matexa_get_options(ctx, &options));
    options.tolerance = settings->tolerance;
    require(ctx, matexa_set_options(ctx, &options));
    const matexa_status status = settings->times
                                     ? matexa_expm_times(ctx, settings->alpha, settings->time_count,
                                                         settings->times, &a->view, result, nullptr)
                                     : matexa_expm(ctx, settings->alpha, &a->view, result, nullptr);
    if (status != MATEXA_OK)
        die(EXIT_FAILURE, "%s: %s", a->name, matexa_last_error(ctx));
}

static void run(matexa_context *ctx, const struct settings *settings,
                const struct operand *operands, matexa_view *result)
{
    const matexa_view *a = &operands[0].view, *b = &operands[1].view;
    const bool has_c = settings->file_count == 3;
    if (has_c)
        require(nullptr, matexa_copy(nullptr, &operands[2].view, result));
    if (settings->command == GEMM)
        require(ctx, matexa_gemm(ctx, settings->alpha, a, b,
                                 has_c ? settings->beta : matexa_real(0), result));
    else if (settings->command == ADD)
        require(ctx, matexa_add(ctx, settings->alpha, a, settings->beta, b, result));
    else
        exponentiate(ctx, settings, &operands[0], result);
}

static void describe_work(matexa_context *ctx, const matexa_view *result)
{
    matexa_report report = {.size = sizeof report};
    require(ctx, matexa_get_report(ctx, &report));
    (void)fprintf(stderr, "%" PRId64 " by %" PRId64 ", batch %" PRId64 ", type %c, %s, route %s",
                  result->rows, result->cols, result->batch, "sdcz"[result->type],
                  report.backend == MATEXA_CUDA ? "cuda" : "cpu", report.route);
    if (report.scheme >= 0)
        (void)fprintf(stderr, ", order %d, %d squarings", report.scheme, report.squarings);
    (void)fprintf(stderr, "%s\n", report.promoted ? ", computed in double" : "");
}

/* Text has no form for a batch, so an empty line follows each matrix but the last. */
static void print(matexa_format format, matexa_view result)
{
    const bool one_by_one = format != MATEXA_FORMAT_NPY && format != MATEXA_FORMAT_MTX;
    const int64_t count = one_by_one ? result.batch : 1;
    const size_t matrix_bytes = (size_t)result.batch_stride * type_bytes(result.type);
    if (one_by_one)
        result.batch = 1;
    for (int64_t i = 0; i < count && !(one_by_one && matrix_bytes == 0); i++) {
        if (i > 0)
            putchar('\n');
        require(nullptr, matexa_write_stream(nullptr, stdout, "standard output", format, &result));
        result.data = (char *)result.data + matrix_bytes;
    }
}

static void write_result(const struct settings *settings, const matexa_view *result)
{
    if (settings->output || !isatty(STDOUT_FILENO))
        progress_start(nullptr, "writing");
    if (!settings->output) {
        print(settings->format, *result);
        return;
    }
    progress_defer_signals();
    const matexa_status status = matexa_write(nullptr, settings->output, settings->format, result);
    progress_deliver_signals();
    require(nullptr, status);
}

int compute(const struct settings *settings)
{
    matexa_context *ctx = nullptr;
    require(nullptr, matexa_create(&ctx, settings->backend));
    struct operand operands[MOST_FILES] = {};
    for (int i = 0; i < settings->file_count; i++)
        operands[i] = load(settings, i);
    const matexa_type type = common_type(settings, operands);
    require_factors_fit(settings, type);
    for (int i = 0; i < settings->file_count; i++) {
        convert(&operands[i], type);
        if (i < 2 && settings->transposes[i] != 'n') {
            operands[i].view = matexa_transposed(operands[i].view);
            operands[i].view.conjugate = settings->transposes[i] == 'c';
        }
    }
    matexa_view result = new_result(settings, operands);
    progress_start(ctx, "computing");
    run(ctx, settings, operands, &result);
    progress_erase();
    if (settings->verbose)
        describe_work(ctx, &result);
    matexa_destroy(ctx);
    for (int i = 0; i < settings->file_count; i++)
        release(operands[i].view);

    write_result(settings, &result);
    progress_erase();
    release(result);
    return EXIT_SUCCESS;
}
