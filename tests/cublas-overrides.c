/* The variables that make cuBLAS trade accuracy for speed do not reach our results. */
#include <stdlib.h>

#include "tests/support/exponential.h"
#include "tests/support/naive.h"
#include "tests/support/structure.h"

/* With k this small, the rounding bound is far below the error of TF32. */
static void check_product(matexa_type type, int64_t n, int64_t batch)
{
    describe_case("%c, n=%ld, batch %ld", type_letter(type), (long)n, (long)batch);
    struct operands o = {.type = type, .alpha = 1};
    o.a = matrix_random(type, n, 64, batch);
    o.b = matrix_random(type, 64, n, batch);
    const struct buffer a = buffer_from(o.a, type, PACKED, native_memory());
    const struct buffer b = buffer_from(o.b, type, PACKED, native_memory());
    struct buffer c =
        buffer_like((struct matrix){n, n, batch, nullptr}, type, PACKED, native_memory());
    CHECK_OK(matexa_gemm(ctx, matexa_real(1), &a.view, &b.view, matexa_real(0), &c.view));
    o.c = buffer_take(c);
    check_gemm(o, o.c);
    buffer_free(a);
    buffer_free(b);
    operands_free(o);
}

static void gemm_keeps_its_accuracy()
{
    FOR_EACH_TYPE (type) {
        check_product(type, sized(512, 64), 1);
        check_product(type, 64, sized(16, 2));
    }
}

static void expm_keeps_its_accuracy()
{
    const int64_t sizes[] = {64, GENERAL_SIZE, sized(512, 160)};
    FOR_EACH_TYPE (type) {
        for (int s = 0; s < COUNT(sizes); s++)
            if (!case_is_dropped())
                check_structured(s % 2 ? HERMITIAN : GAUSSIAN, type, sizes[s], 4, 1);
        if (is_single(type) && !case_is_dropped())
            check_structured(type == MATEXA_S ? GAUSSIAN : UPPER, type, sized(1280, 200), 4, 1);
    }
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {TEST(gemm_keeps_its_accuracy),
                                        TEST(expm_keeps_its_accuracy)};
    setenv("NVIDIA_TF32_OVERRIDE", "1", 1);
    setenv("CUBLAS_EMULATE_SINGLE_PRECISION", "1", 1);
    setenv("CUBLAS_EMULATE_DOUBLE_PRECISION", "1", 1);
    setenv("CUBLAS_EMULATION_STRATEGY", "eager", 1);
    setenv("CUBLAS_FIXEDPOINT_EMULATION_MANTISSA_BIT_COUNT", "16", 1);
    return run_tests(argc, argv, tests, COUNT(tests));
}
