#include "tests/support/naive.h"

/* A sum of products, and the sum of their sizes. */
struct sum {
    long double re, im, size;
};

static long double size_of(double complex value)
{
    return (long double)fabs(creal(value)) + fabs(cimag(value));
}

static inline void accumulate(struct sum *sum, double complex x, double complex y)
{
    const long double a = creal(x), b = cimag(x), c = creal(y), d = cimag(y);
    sum->re += a * c - b * d;
    sum->im += a * d + b * c;
    sum->size += size_of(x) * size_of(y);
}

static struct sum dot(struct matrix a, int64_t i, struct matrix b, int64_t j)
{
    struct sum sum = {};
    for (int64_t k = 0; k < a.cols; k++)
        accumulate(&sum, *at(a, i, k), *at(b, k, j));
    return sum;
}

static struct sum gemm_element(const struct operands *o, int64_t i, int64_t j, int64_t b)
{
    struct sum sum = {};
    if (o->alpha != 0) {
        const struct sum product = dot(matrix_member(o->a, b), i, matrix_member(o->b, b), j);
        sum.re = creal(o->alpha) * product.re - cimag(o->alpha) * product.im;
        sum.im = creal(o->alpha) * product.im + cimag(o->alpha) * product.re;
        sum.size = size_of(o->alpha) * product.size;
    }
    if (o->beta != 0)
        accumulate(&sum, o->beta, *at(matrix_member(o->c, b), i, j));
    return sum;
}

static struct sum add_element(const struct operands *o, int64_t i, int64_t j, int64_t b)
{
    struct sum sum = {};
    if (o->alpha != 0)
        accumulate(&sum, o->alpha, *at(matrix_member(o->a, b), i, j));
    if (o->beta != 0)
        accumulate(&sum, o->beta, *at(matrix_member(o->b, b), i, j));
    return sum;
}

static bool check_elements(const struct operands *o, struct matrix got, int64_t roundings,
                           struct sum (*element)(const struct operands *, int64_t, int64_t,
                                                 int64_t))
{
    const double relative =
        (double)roundings * (is_complex(o->type) ? 2 : 1) * unit_roundoff(o->type);
    for (int64_t column = 0; column < got.cols * got.batch; column++) {
        const int64_t j = column % got.cols, b = column / got.cols;
        for (int64_t i = 0; i < got.rows; i++) {
            const struct sum want = element(o, i, j, b);
            const double complex value = *at(got, i, column);
            const long double bound = relative * want.size;
            if (!(fabsl(creal(value) - want.re) <= bound && fabsl(cimag(value) - want.im) <= bound))
                return CHECK_THAT(false,
                                  "element (%ld, %ld) of matrix %ld is %.17g%+.17gi, not "
                                  "%.17Lg%+.17Lgi",
                                  (long)i, (long)j, (long)b, creal(value), cimag(value), want.re,
                                  want.im);
        }
    }
    return true;
}

bool check_gemm(struct operands operands, struct matrix got)
{
    return check_elements(&operands, got, operands.a.cols + 3, gemm_element);
}

bool check_add(struct operands operands, struct matrix got)
{
    return check_elements(&operands, got, 3, add_element);
}

void operands_free(struct operands operands)
{
    matrix_free(operands.a);
    matrix_free(operands.b);
    matrix_free(operands.c);
}

double complex random_factor(matexa_type type)
{
    const int64_t choice = random_between(-1, 4);
    return choice <= 1 ? (double)choice : random_value(type);
}

struct matrix naive_product(struct matrix a, struct matrix b)
{
    const struct matrix product = matrix_zeros(a.rows, b.cols, 1);
    for (int64_t j = 0; j < b.cols; j++) {
        for (int64_t i = 0; i < a.rows; i++) {
            const struct sum sum = dot(a, i, b, j);
            *at(product, i, j) = __builtin_complex((double)sum.re, (double)sum.im);
        }
    }
    return product;
}
