/* Calls from inside the user's parallel region. */
#include "tests/embedding/probe.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _OPENMP

static void a_parallel_region_gets_no_further_threads()
{
    long before = 0, after = 0;
    bool correct = true;
#pragma omp parallel num_threads(3) reduction(&& : correct)
    {
#pragma omp barrier
#pragma omp single
        before = process_status("Threads");
        correct = computes_correctly(nullptr, 300, 1) && computes_correctly(nullptr, 8, 20000);
#pragma omp barrier
#pragma omp single
        after = process_status("Threads");
    }
    CHECK(correct);
    CHECK_THAT(after == before, "%ld threads became %ld", before, after);
}

int main(int argc, char **argv)
{
    static const struct test tests[] = {TEST(a_parallel_region_gets_no_further_threads)};
    setenv("MATEXA_BACKEND", "cpu", 1);
    return run_tests(argc, argv, tests, COUNT(tests));
}

#else

int main()
{
    puts("SKIP: this compiler has no OpenMP");
    return 77;
}

#endif
