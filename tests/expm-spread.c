/* The CPU's ways to spread exponentials: over lanes, over workers, and over one matrix's tiles. */
#include "tests/support/exponential.h"
#include "tests/support/families.h"
#include "tests/support/reference.h"

static void use_threads(int threads)
{
    matexa_options options = current_options();
    options.threads = threads;
    CHECK_OK(matexa_set_options(ctx, &options));
}

static const enum family families[] = {GAUSSIAN, HERMITIAN, UPPER, LOWER, SKEW, MARKOV};

/* The last member is so large that single precision is promoted. */
static struct matrix varied_batch(matexa_type type, int64_t n, int64_t batch)
{
    const struct matrix a = matrix_zeros(n, n, batch);
    for (int64_t b = 0; b < batch; b++) {
        const struct matrix member = b == batch - 1 ? generate(SKEW, type, n, 400)
                                                    : generate(families[b % COUNT(families)], type,
                                                               n, exp(random_uniform(-5, 2)));
        matrix_set_block(matrix_member(a, b), 0, 0, member);
        matrix_free(member);
    }
    return a;
}

static void check_alone(matexa_type type, int64_t n, int64_t batch, int threads)
{
    const struct matrix a = varied_batch(type, n, batch);
    use_threads(2);
    const struct matrix together = exponential(type, 1, a);
    use_threads(threads);
    for (int64_t b = 0; b < batch; b++) {
        describe_case("%c, n=%ld, member %ld", type_letter(type), (long)n, (long)b);
        const struct matrix alone = exponential(type, 1, matrix_member(a, b));
        CHECK(matrix_equal(alone, matrix_member(together, b)));
        if (b < batch - 1)
            check_action(type, matrix_member(a, b), alone);
        matrix_free(alone);
    }
    matrix_free(together);
    matrix_free(a);
}

static void lanes_give_the_bits_of_a_lone_matrix()
{
    FOR_EACH_TYPE (type)
        for (int64_t n = 1; n <= 13; n++)
            check_alone(type, n, 37, 1);
}

static void panels_give_the_same_bits_on_any_threads()
{
    FOR_EACH_TYPE (type)
        check_alone(type, 131, 8, 0);
}

static void packed_products_give_the_same_bits_on_any_threads()
{
    check_alone(MATEXA_D, 259, 8, 1);
    check_alone(MATEXA_Z, 185, 8, 0);
    check_alone(MATEXA_C, 185, 8, 0);
}

/* Against long double, across the range and past the limits of the vector loop. */
static void scalars_are_accurate()
{
    const int64_t batch = 3001;
    FOR_EACH_TYPE (type) {
        const bool is_complex = type == MATEXA_C || type == MATEXA_Z;
        const double range = type == MATEXA_S || type == MATEXA_C ? 80 : 705;
        const struct matrix a = matrix_zeros(1, 1, batch);
        for (int64_t b = 0; b < batch; b++) {
            const float re = (float)(random_uniform(-range, range) / (b % 2 ? 1 : range));
            const float im = (float)(random_uniform(-1, 1) * exp(random_uniform(-5, 15)));
            a.values[b] = re + (is_complex ? I * im : 0);
        }
        const struct matrix e = exponential(type, 1, a);
        for (int64_t b = 0; b < batch; b++) {
            describe_case("%c, exp(%a + %a i)", type_letter(type), creal(a.values[b]),
                          cimag(a.values[b]));
            const long double complex want = cexpl(a.values[b]);
            CHECK_AT_MOST((double)(cabsl(e.values[b] - want) / cabsl(want)),
                          (is_complex ? 3.5 : 1.5) * unit_roundoff(type));
        }
        matrix_free(e);
        matrix_free(a);
    }
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {
        TEST(scalars_are_accurate),
        TEST(lanes_give_the_bits_of_a_lone_matrix),
        TEST(panels_give_the_same_bits_on_any_threads),
        TEST(packed_products_give_the_same_bits_on_any_threads),
    };
    return run_tests(argc, argv, tests, COUNT(tests));
}
