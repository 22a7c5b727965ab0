/* The fused kernels' teams and routes. Derivatives and phi functions are held against the CPU's
 * exponential of their block matrices in complex double. */
#include "tests/support/companions.h"
#include "tests/support/families.h"
#include "tests/support/reference.h"

#include <string.h>

/* Each team's largest size, and one that leaves padding. */
static const int64_t sizes[] = {1, 2, 3, 4, 5, 8, 11, 16, 19, 32, 35, 64};

/* Between them they take a shift, double precision, a low order, an exact diagonal and a review. */
static const struct {
    enum family family;
    double norm;
} kinds[] = {{GAUSSIAN, 4},    {MARKOV, 6}, {SKEW, 400},
             {GAUSSIAN, 1e-6}, {UPPER, 3},  {HERMITIAN, 50}};

/* Lone threads need a whole warp and a part of one. */
static struct matrix batch_of_kinds(matexa_type type, int64_t n)
{
    const struct matrix a = matrix_zeros(n, n, n <= 8 ? 37 : COUNT(kinds));
    for (int64_t b = 0; b < a.batch; b++) {
        const struct matrix one =
            generate(kinds[b % COUNT(kinds)].family, type, n, kinds[b % COUNT(kinds)].norm);
        matrix_set_block(matrix_member(a, b), 0, 0, one);
        matrix_free(one);
    }
    return a;
}

/* Checks count matrices of got, from number first on, against the first row of exp(block) from
 * block number skipped on. Frees block. */
static void check_row(matexa_type type, int64_t member, struct matrix block, int64_t skipped,
                      struct matrix got, int64_t first, int64_t count)
{
    matexa_context *cpu = nullptr;
    if (matexa_create(&cpu, MATEXA_CPU))
        give_up("no context for the CPU");
    CHECK_OK(matexa_zexpm(cpu, block.rows, block.values, block.rows, block.values, block.rows));
    for (int64_t k = 0; k < count; k++) {
        const struct matrix want =
            matrix_block(block, 0, (skipped + k) * got.rows, got.rows, got.rows);
        CHECK_AT_MOST(relative_error(type, matrix_member(got, first + k), want),
                      50 * unit_roundoff(type) * fmax(1, kinds[member % COUNT(kinds)].norm));
        matrix_free(want);
    }
    matrix_free(block);
    matexa_destroy(cpu);
}

static void check_derivatives(matexa_type type, int64_t n, matexa_derivative kind, int64_t count)
{
    describe_case("%c, n=%ld, kind %d, %ld directions", type_letter(type), (long)n, kind,
                  (long)count);
    const struct matrix a = batch_of_kinds(type, n), d = matrix_random(type, n, n, a.batch * count);
    matrix_scale(type, d, 1.0 / (double)n);
    const struct buffer input = buffer_from(a, type, PACKED, native_memory());
    const struct buffer directions = buffer_from(d, type, PACKED, native_memory());
    struct buffer e = buffer_like(a, type, PACKED, native_memory());
    struct buffer l = buffer_like(d, type, PACKED, native_memory());
    CHECK_OK(matexa_expm_frechet(ctx, kind, matexa_real(1), &input.view, &directions.view, &e.view,
                                 &l.view, nullptr));
    const struct matrix exponentials = buffer_take(e), derivatives = buffer_take(l);
    const struct matrix x = kind == MATEXA_ADJOINT ? matrix_transpose(a, true) : matrix_clone(a);
    for (int64_t i = 0; i < d.batch; i++)
        check_row(type, i / count,
                  derivative_block(matrix_member(x, i / count), matrix_member(d, i)), 1,
                  derivatives, i, 1);
    for (int64_t b = 0; b < a.batch; b++)
        check_row(type, b, matrix_clone(matrix_member(a, b)), 0, exponentials, b, 1);
    buffer_free(input);
    buffer_free(directions);
    const struct matrix all[] = {a, d, x, exponentials, derivatives};
    for (int i = 0; i < COUNT(all); i++)
        matrix_free(all[i]);
}

static bool has_team(matexa_type type, int64_t n)
{
    return n <= (is_complex(type) ? 32 : 64);
}

/* Larger sizes depend on the device's shared memory. */
static void check_route(int64_t n)
{
    CHECK(n > 16 || strcmp(last_report().route, "fused") == 0);
}

static void derivatives_of_every_team()
{
    for (int i = 0; i < COUNT(sizes); i++) {
        FOR_EACH_TYPE (type) {
            for (int turn = 0; has_team(type, sizes[i]) && turn < (sizes[i] <= 4 ? 3 : 1); turn++) {
                if (case_is_dropped())
                    continue;
                check_derivatives(type, sizes[i], (matexa_derivative)((i + turn) % 2),
                                  turn == 2 || sizes[i] == 11 ? 3 : 1);
                check_route(sizes[i]);
            }
        }
    }
}

static void phi_of_every_team()
{
    for (int i = 0; i < COUNT(sizes); i++) {
        FOR_EACH_TYPE (type) {
            const int64_t n = sizes[i];
            const int p = n <= 3 ? 8 : 3;
            if (!has_team(type, n) || case_is_dropped())
                continue;
            describe_case("%c, n=%ld, p=%d", type_letter(type), (long)n, p);
            const struct matrix a = batch_of_kinds(type, n);
            const struct outcome outcome = phi_functions(type, p, 1, a);
            CHECK_OK(outcome.status);
            if (p == 3)
                check_route(n);
            for (int64_t b = 0; b < a.batch; b++)
                check_row(type, b, phi_block(matrix_member(a, b), p), 0, outcome.e, b * (p + 1),
                          p + 1);
            outcome_free(outcome);
            matrix_free(a);
        }
    }
}

static void check_large_doubles(bool fused)
{
    const struct matrix a = generate(GAUSSIAN, MATEXA_D, 101, 3), e = exponential(MATEXA_D, 1, a);
    CHECK((strcmp(last_report().route, "fused") == 0) == fused);
    check_action(MATEXA_D, a, e);
    matrix_free(e);
    matrix_free(a);
}

static void the_largest_doubles_need_no_workspace()
{
    check_large_doubles(false);
    matexa_options options = current_options();
    options.workspace_bytes = sizeof(float);
    options.workspace = memory_allocate(MATEXA_ALLOC_DEVICE, options.workspace_bytes);
    CHECK_OK(matexa_set_options(ctx, &options));
    check_large_doubles(true);
    memory_free(MATEXA_ALLOC_DEVICE, options.workspace);
}

/* Both terms of the real part of t a overflow, and their difference is hugely negative. */
static void a_scalar_decays_though_its_product_overflows()
{
    const struct matrix a = matrix_zeros(1, 1, 1);
    a.values[0] = -2e300 - 1e300 * I;
    const struct matrix e = exponential(MATEXA_Z, 1e300 + 1e300 * I, a);
    CHECK(e.values[0] == 0);
    matrix_free(e);
    matrix_free(a);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(derivatives_of_every_team),
        TEST(phi_of_every_team),
        TEST(the_largest_doubles_need_no_workspace),
        TEST(a_scalar_decays_though_its_product_overflows),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
