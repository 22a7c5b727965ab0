/* Every small size, and batches: counts, views, and independence of neighbours. */
#include <stdlib.h>

#include "tests/support/exponential.h"
#include "tests/support/families.h"
#include "tests/support/reference.h"

/* Each kernel's largest size, a size inside its range, and the general path. */
static const int64_t sizes[] = {1,  2,  3,  4,  5,  8,  11,  16,          24,
                                27, 32, 48, 61, 64, 96, 128, GENERAL_SIZE};

static void check_members(matexa_type type, struct matrix a, struct matrix e, int64_t step)
{
    for (int64_t b = a.batch - 1; b >= 0; b -= step)
        if (!check_action(type, matrix_member(a, b), matrix_member(e, b)))
            CHECK_THAT(false, "that was matrix %ld of %ld", (long)b, (long)a.batch);
}

/* A single matrix and a batch may take different kernels. */
static void every_size_from_1_to_130()
{
    FOR_EACH_TYPE (type) {
        for (int64_t n = 1; n <= 130; n++) {
            if (case_is_dropped())
                continue;
            describe_case("%c, n=%ld", type_letter(type), (long)n);
            const struct matrix one = generate(GAUSSIAN, type, n, 4);
            const struct matrix many = generate_mixed_batch(type, n, n <= 32 ? 19 : 3, 0.01, 9);
            const struct matrix of_one = exponential(type, 1, one);
            const struct matrix of_many = exponential(type, 1, many);
            check_members(type, one, of_one, 1);
            check_members(type, many, of_many, n <= 32 ? 1 : 3);
            matrix_free(of_many);
            matrix_free(of_one);
            matrix_free(many);
            matrix_free(one);
        }
    }
}

/* Makes a matrix one of the kinds that take a path of their own, and returns its status. */
static matexa_status make_awkward(matexa_type type, struct matrix m, int64_t kind)
{
    static const struct {
        enum family family;
        double norm;
    } kinds[] = {{GAUSSIAN, NAN}, {GAUSSIAN, 0},  {MARKOV, 1e5},   {UPPER, 20},  {HERMITIAN, 1e-9},
                 {HERMITIAN, 3},  {DECAYING, 50}, {NONNORMAL, 30}, {GAUSSIAN, 1}};
    const int64_t k = kind % COUNT(kinds);
    const struct matrix member = generate(kinds[k].family, type, m.rows, kinds[k].norm);
    matrix_set_block(m, 0, 0, member);
    matrix_free(member);
    if (k < COUNT(kinds) - 1)
        return k == 0 ? MATEXA_NONFINITE : MATEXA_OK;
    *at(m, 0, 0) = 1e4;
    return MATEXA_OVERFLOW;
}

static void check_independence(matexa_type type, int64_t n, int64_t batch)
{
    describe_case("%c, n=%ld, batch %ld", type_letter(type), (long)n, (long)batch);
    const struct matrix a = generate_mixed_batch(type, n, batch, 1e-3, 40);
    const struct matrix calm = exponential(type, 1, a);

    matexa_status *statuses = allocate_zeros(batch, sizeof *statuses);
    const int64_t first_kind = random_between(0, 8);
    for (int64_t b = 1; b < batch; b += 2)
        statuses[b] = make_awkward(type, matrix_member(a, b), first_kind + b / 2);
    const struct outcome mixed = exponentiate(type, 1, a);
    for (int64_t b = 0; b < batch; b++)
        CHECK_THAT(mixed.statuses[b] == (int32_t)statuses[b], "matrix %ld has status %d, not %d",
                   (long)b, mixed.statuses[b], statuses[b]);
    for (int64_t b = 0; b < batch; b += 2)
        CHECK_THAT(matrix_equal(matrix_member(calm, b), matrix_member(mixed.e, b)),
                   "matrix %ld changed with its neighbours", (long)b);

    /* Reversing the batch gives the awkward ones new places and neighbours too. */
    const struct matrix reversed = matrix_zeros(n, n, batch);
    for (int64_t b = 0; b < batch; b++)
        matrix_set_block(matrix_member(reversed, batch - 1 - b), 0, 0, matrix_member(a, b));
    const struct outcome moved = exponentiate(type, 1, reversed);
    for (int64_t b = 0; b < batch; b++)
        CHECK_THAT(statuses[b] != MATEXA_OK || matrix_equal(matrix_member(mixed.e, b),
                                                            matrix_member(moved.e, batch - 1 - b)),
                   "matrix %ld changed with its place", (long)b);

    outcome_free(moved);
    outcome_free(mixed);
    free(statuses);
    matrix_free(reversed);
    matrix_free(calm);
    matrix_free(a);
}

static void results_do_not_depend_on_neighbours()
{
    FOR_EACH_TYPE (type)
        for (int s = 0; s < COUNT(sizes); s++)
            if (!case_is_dropped())
                check_independence(type, sizes[s], sizes[s] <= 16 ? 75 : sizes[s] <= 48 ? 19 : 6);
}

static void check_view(matexa_type type, struct matrix a, enum layout layout, bool in_place)
{
    describe_case("%c, n=%ld, batch %ld, %s%s", type_letter(type), (long)a.rows, (long)a.batch,
                  layout_name(layout), in_place ? ", in place" : "");
    const struct buffer input = in_place ? buffer_from(a, type, layout, native_memory())
                                         : random_input(a, type, native_memory());
    struct buffer output = in_place ? input : buffer_like(a, type, layout, native_memory());
    CHECK_OK(matexa_expm(ctx, matexa_real(1), &input.view, &output.view, nullptr));
    const struct matrix e = buffer_take(output);
    check_members(type, a, e, a.rows < 30 ? 1 : 2);
    matrix_free(e);
    if (!in_place)
        buffer_free(input);
}

static void any_view_works()
{
    FOR_EACH_TYPE (type) {
        for (int s = 0; s < COUNT(sizes); s++) {
            const int64_t n = sizes[s];
            for (int k = 0; k < 2 * LAYOUT_COUNT; k++) {
                if ((n > 32 && (k + s + type) % 3) || case_is_dropped())
                    continue;
                const int64_t batch = random_between(0, 2) == 0 ? 1 : n <= 8 ? 21 : 2;
                const struct matrix a = generate_mixed_batch(type, n, batch, 0.5, 6);
                check_view(type, a, (enum layout)(k / 2), k % 2);
                matrix_free(a);
            }
        }
    }
}

/* Promotion to double and refusal both come after the input may have been overwritten. */
static void hard_matrices_work_in_place()
{
    FOR_EACH_TYPE (type) {
        for (int s = 0; s < COUNT(sizes); s++) {
            if ((sizes[s] > 32 && (s + type) % 2) || case_is_dropped())
                continue;
            describe_case("%c, n=%ld", type_letter(type), (long)sizes[s]);
            const struct matrix a = matrix_zeros(sizes[s], sizes[s], 9);
            for (int64_t b = 0; b < a.batch; b++)
                make_awkward(type, matrix_member(a, b), b);
            const struct outcome apart = exponentiate(type, 1, a);

            struct buffer both = buffer_from(a, type, PACKED, native_memory());
            int32_t statuses[9], *native = memory_allocate(native_memory(), sizeof statuses);
            CHECK_STATUS(matexa_expm(ctx, matexa_real(1), &both.view, &both.view, native),
                         MATEXA_NONFINITE);
            memory_copy(native_memory(), statuses, native, sizeof statuses);
            const struct matrix e = buffer_take(both);
            for (int64_t b = 0; b < a.batch; b++)
                CHECK(statuses[b] == apart.statuses[b]);
            CHECK(matrix_equal(e, apart.e));
            memory_free(native_memory(), native);
            matrix_free(e);
            outcome_free(apart);
            matrix_free(a);
        }
    }
}

static void one_input_serves_a_whole_batch()
{
    for (int s = 0; s < COUNT(sizes); s++) {
        const matexa_type type = (matexa_type)(s % 4);
        if (case_is_dropped())
            continue;
        describe_case("%c, n=%ld", type_letter(type), (long)sizes[s]);
        const struct matrix a = generate(GAUSSIAN, type, sizes[s], 2);
        const struct buffer input = random_input(a, type, native_memory());
        struct buffer output =
            buffer_like((struct matrix){a.rows, a.rows, 3, nullptr}, type, PADDED, native_memory());
        int32_t statuses[] = {-1, -1, -1};
        CHECK_OK(matexa_expm(ctx, matexa_real(1), &input.view, &output.view, statuses));
        const struct matrix e = buffer_take(output);
        for (int64_t b = 0; b < e.batch; b++) {
            CHECK(statuses[b] == MATEXA_OK);
            check_action(type, a, matrix_member(e, b));
        }
        matrix_free(e);
        buffer_free(input);
        matrix_free(a);
    }
}

/* The batch repeats a few matrices, whose results must repeat too. The last one holds NaN. */
static void check_count(matexa_type type, int64_t n, int64_t batch)
{
    describe_case("%c, n=%ld, batch %ld", type_letter(type), (long)n, (long)batch);
    const int64_t period = 7;
    const struct matrix few = generate_mixed_batch(type, n, period, 0.1, 8);
    const struct matrix a = matrix_zeros(n, n, batch);
    for (int64_t b = 0; b < batch; b++)
        matrix_set_block(matrix_member(a, b), 0, 0, matrix_member(few, b % period));
    if (batch > 1)
        *at(matrix_member(a, batch - 1), 0, 0) = NAN;

    const struct outcome outcome = exponentiate(type, 1, a);
    CHECK_STATUS(outcome.status, batch > 1 ? MATEXA_NONFINITE : MATEXA_OK);
    for (int64_t b = 0; b < batch - (batch > 1); b++) {
        const struct matrix e = matrix_member(outcome.e, b);
        if (b < period)
            check_action(type, matrix_member(a, b), e);
        else if (!CHECK_THAT(matrix_equal(e, matrix_member(outcome.e, b % period)),
                             "matrix %ld differs from its twin", (long)b))
            break;
    }
    outcome_free(outcome);
    matrix_free(a);
    matrix_free(few);
}

static void batch_counts()
{
    static const int64_t counts[] = {0, 1, 2, 33, 1025, 65535, 65536, 65537};
    FOR_EACH_TYPE (type)
        for (int c = 0; c < COUNT(counts); c++)
            if (!case_is_dropped())
                check_count(type, 1 + (c + type) % 4, counts[c]);
    if (!case_is_dropped())
        check_count(MATEXA_S, sized(6, 5), 65537);
    check_count(MATEXA_D, 20, sized(2100, 20));
    check_count(MATEXA_S, 70, sized(300, 9));
    check_count(MATEXA_D, GENERAL_SIZE, sized(70, 3));
    check_count(MATEXA_Z, GENERAL_SIZE, 0);
}

static void empty_matrices_succeed()
{
    matexa_view empty = matexa_batch(MATEXA_D, nullptr, 0, 0, 2);
    int32_t statuses[] = {-1, -1};
    CHECK_OK(matexa_expm(ctx, matexa_real(1), &empty, &empty, statuses));
    CHECK(statuses[0] == MATEXA_OK && statuses[1] == MATEXA_OK);
    CHECK_OK(matexa_dexpm(ctx, 0, nullptr, 1, nullptr, 1));
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(every_size_from_1_to_130),
        TEST(results_do_not_depend_on_neighbours),
        TEST(any_view_works),
        TEST(hard_matrices_work_in_place),
        TEST(one_input_serves_a_whole_batch),
        TEST(batch_counts),
        TEST(empty_matrices_succeed),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
