/* What the manual's fragments leave out. manual.sh cuts them from the pages, and compiles this. */
#include <matexa_io.h>
#include <math.h>
#include <stdio.h>

#include "family-function.c"

static int differs(const char *page, double got, double expected)
{
    if (fabs(got - expected) < 1e-14)
        return 0;
    fprintf(stderr, "The sample of %s gives %.17g, not %.17g.\n", page, got, expected);
    return 1;
}

/* (1, 1) is an eigenvector, for the eigenvalue -1. */
static int apply_operator()
{
    double t = 0.5, ones[] = {1, 1}, result[] = {0, 0};
    matexa_view b = matexa_matrix(MATEXA_D, ones, 2, 1, 2);
    matexa_view x = matexa_matrix(MATEXA_D, result, 2, 1, 2);
    matexa_status status;
#include "family-call.c"
    return status || differs("family.md", result[1], exp(-t));
}

static int use_files()
{
#include "files-1.c"
    return 0;
}

static int propagate()
{
    double dt = 0.25, data[] = {1, 0, 2, 0};
    int32_t n = 1, count = 2, statuses[2];
#include "interface-1.c"
    return status || differs("interface.md", data[3], -sin(2 * dt));
}

/* Most machines have no second GPU, so what this returns says nothing. */
static int choose_device()
{
#include "interface-2.c"
    matexa_destroy(ctx);
    return 0;
}

int main()
{
    (void)choose_device();
    return apply_operator() || use_files() || propagate();
}
