/* Times matexa_pdexpm() beside a degree-13 Pade exponential on pdgemm and pdgesv.
 * Usage: mpirun -n RANKS bench/mpi [ORDER [BLOCK [RUNS]]] */
#include <cblas.h>
#include <dlfcn.h>
#include <matexa_mpi.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "backend-mpi/scalapack.h"

void Cblacs_gridinit(int *context, const char *order, int rows, int cols);
int numroc_(const int *size, const int *block, const int *process, const int *source,
            const int *processes);
int indxg2p_(const int *global, const int *block, const int *process, const int *source,
             const int *processes);
int indxg2l_(const int *global, const int *block, const int *process, const int *source,
             const int *processes);
double pdlange_(const char *norm, const int *m, const int *n, const double *a, const int *ia,
                const int *ja, const int *desca, double *work, size_t norm_length);
void pdgesv_(const int *n, const int *columns, double *a, const int *ia, const int *ja,
             const int *desca, int *pivots, double *b, const int *ib, const int *jb,
             const int *descb, int *info);

enum {
    MOST_RUNS = 15,
    PADE_MATRICES = 7
};

static const int ZERO = 0, ONE = 1;

static struct {
    int n, block, runs;
    int rank, rows, cols, row, col;
    int desc[DESC_LENGTH], thin_desc[DESC_LENGTH];
    size_t elements;
    double *a, *e, *pade[PADE_MATRICES], *pade_result;
    int *pivots;
    int pade_squarings;
} bench;

static double gemm_seconds;

/* Stands before ScaLAPACK's, as a GPU library's would. */
__attribute__((visibility("default"))) void
pdgemm_(const char *transa, const char *transb, const int *m, const int *n, const int *k,
        const void *alpha, const void *a, const int *ia, const int *ja, const int *desca,
        const void *b, const int *ib, const int *jb, const int *descb, const void *beta, void *c,
        const int *ic, const int *jc, const int *descc)
{
    pblas_gemm *next = (pblas_gemm *)dlsym(RTLD_NEXT, "pdgemm_");
    const double start = MPI_Wtime();
    next(transa, transb, m, n, k, alpha, a, ia, ja, desca, b, ib, jb, descb, beta, c, ic, jc,
         descc);
    gemm_seconds += MPI_Wtime() - start;
}

static void require(int condition, const char *complaint)
{
    if (condition)
        return;
    (void)fprintf(stderr, "%s\n", complaint);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    exit(EXIT_FAILURE);
}

static void *allocate(size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    require(block != nullptr, "There is no memory for a matrix.");
    return block;
}

static double norm1(const double *x)
{
    double *work = allocate((size_t)bench.n, sizeof *work);
    const double norm = pdlange_("1", &bench.n, &bench.n, x, &ONE, &ONE, bench.desc, work, 1);
    free(work);
    return norm;
}

static void multiply(const double *x, const double *y, double beta, double *z)
{
    const double alpha = 1;
    const int *n = &bench.n, *desc = bench.desc;
    pdgemm_("N", "N", n, n, n, &alpha, x, &ONE, &ONE, desc, y, &ONE, &ONE, desc, &beta, z, &ONE,
            &ONE, desc);
}

static void add_to_diagonal(double *x, double value)
{
    for (int i = 1; i <= bench.n; i++) {
        if (indxg2p_(&i, &bench.block, &ZERO, &ZERO, &bench.rows) != bench.row ||
            indxg2p_(&i, &bench.block, &ZERO, &ZERO, &bench.cols) != bench.col)
            continue;
        const int row = indxg2l_(&i, &bench.block, &ZERO, &ZERO, &bench.rows) - 1;
        const int col = indxg2l_(&i, &bench.block, &ZERO, &ZERO, &bench.cols) - 1;
        x[row + (size_t)col * (size_t)bench.desc[DESC_LLD]] += value;
    }
}

/* Sets sum to b[0] I + b[2] X^2 + ... + b[12] X^12, with one product. */
static void even_polynomial(const double *b, double *const *powers, double *high, double *sum)
{
    const double *x2 = powers[0], *x4 = powers[1], *x6 = powers[2];
    for (size_t i = 0; i < bench.elements; i++) {
        high[i] = b[12] * x6[i] + b[10] * x4[i] + b[8] * x2[i];
        sum[i] = b[6] * x6[i] + b[4] * x4[i] + b[2] * x2[i];
    }
    add_to_diagonal(sum, b[0]);
    multiply(x6, high, 1, sum);
}

/* Higham, SIAM J. Matrix Anal. Appl. 26 (2005): six products, one solve, and the squarings. */
static void pade(int squarings)
{
    double b[14] = {1};
    for (int k = 1; k <= 13; k++)
        b[k] = b[k - 1] * (14 - k) / (k * (27 - k));
    double *x = bench.pade[0], **powers = &bench.pade[1];
    double *u = bench.pade[4], *v = bench.pade[5], *spare = bench.pade[6];
    const double scale = ldexp(1, -squarings);
    for (size_t i = 0; i < bench.elements; i++)
        x[i] = scale * bench.a[i];
    multiply(x, x, 0, powers[0]);
    multiply(powers[0], powers[0], 0, powers[1]);
    multiply(powers[0], powers[1], 0, powers[2]);
    even_polynomial(b + 1, powers, spare, v);
    multiply(x, v, 0, u);
    even_polynomial(b, powers, spare, v);
    for (size_t i = 0; i < bench.elements; i++) {
        const double odd = u[i];
        u[i] = v[i] + odd;
        v[i] -= odd;
    }
    int info = 0;
    pdgesv_(&bench.n, &bench.n, v, &ONE, &ONE, bench.desc, bench.pivots, u, &ONE, &ONE, bench.desc,
            &info);
    require(info == 0, "pdgesv failed.");
    for (int i = 0; i < squarings; i++)
        multiply(i % 2 ? v : u, i % 2 ? v : u, 0, i % 2 ? u : v);
    bench.pade_result = squarings % 2 ? v : u;
    bench.pade_squarings = squarings;
}

static void run_pade()
{
    const double theta13 = 5.371920351148152;
    pade((int)fmax(0, ceil(log2(norm1(bench.a) / theta13))));
}

/* The least that any rule for the scaling could cost. */
static void run_unscaled_pade()
{
    pade(0);
}

static void run_expm()
{
    const matexa_status status = matexa_pdexpm(nullptr, bench.a, bench.desc, bench.e, bench.desc);
    require(status == MATEXA_OK, matexa_last_error(nullptr));
}

/* B is A's first column. */
static void run_action()
{
    const matexa_status status = matexa_pdexpm_multiply(nullptr, 1, bench.a, bench.desc, bench.a,
                                                        bench.thin_desc, bench.e, bench.thin_desc);
    require(status == MATEXA_OK, matexa_last_error(nullptr));
}

static double over_ranks(double value, MPI_Op op)
{
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, op, MPI_COMM_WORLD);
    return value;
}

struct timing {
    double seconds, in_gemm;
};

static int by_seconds(const void *left, const void *right)
{
    const struct timing *a = left, *b = right;
    return (a->seconds > b->seconds) - (a->seconds < b->seconds);
}

/* The median run, with the slowest rank's time and the smallest time that any spent in pdgemm. */
static struct timing measure(void (*run)())
{
    struct timing timings[MOST_RUNS];
    for (int i = 0; i < bench.runs; i++) {
        MPI_Barrier(MPI_COMM_WORLD);
        gemm_seconds = 0;
        const double start = MPI_Wtime();
        run();
        timings[i].seconds = over_ranks(MPI_Wtime() - start, MPI_MAX);
        timings[i].in_gemm = over_ranks(gemm_seconds, MPI_MIN);
    }
    qsort(timings, (size_t)bench.runs, sizeof *timings, by_seconds);
    return timings[bench.runs / 2];
}

static void show_time(const char *name, struct timing timing, int products)
{
    if (bench.rank == 0)
        printf("%-18s %8.3f s, %4.1f%% in pdgemm, %3d products", name, timing.seconds,
               100 * timing.in_gemm / timing.seconds, products);
}

static double time_matexa(const char *name, void (*run)())
{
    const struct timing timing = measure(run);
    matexa_report report = {.size = sizeof report};
    require(matexa_get_report(nullptr, &report) == MATEXA_OK, "There is no report.");
    show_time(name, timing, report.products);
    if (bench.rank == 0)
        printf(", %s\n", report.route);
    return timing.seconds;
}

static void time_pade(const char *name, void (*run)(), double matexa_seconds)
{
    const struct timing timing = measure(run);
    for (size_t i = 0; i < bench.elements; i++)
        bench.pade_result[i] -= bench.e[i];
    const double difference = norm1(bench.pade_result) / norm1(bench.e);
    show_time(name, timing, 6 + bench.pade_squarings);
    if (bench.rank == 0)
        printf(" and a solve, %.2f times matexa's time, differs by %.1e\n",
               timing.seconds / matexa_seconds, difference);
}

static double peak_bytes()
{
    struct rusage usage;
    require(getrusage(RUSAGE_SELF, &usage) == 0, "getrusage failed.");
    return 1024 * (double)usage.ru_maxrss;
}

static int argument(int argc, char **argv, int position, int fallback, int most)
{
    if (position >= argc)
        return fallback;
    char *end = nullptr;
    const long value = strtol(argv[position], &end, 10);
    require(!*end && value >= 1 && value <= most, "Usage: mpi [ORDER [BLOCK [RUNS up to 15]]]");
    return (int)value;
}

/* Returns the bytes of this rank's share. */
static double set_up()
{
    int ranks = 0, context = 0, shape[2] = {0, 0};
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Comm_rank(MPI_COMM_WORLD, &bench.rank);
    MPI_Dims_create(ranks, 2, shape);
    Cblacs_get(0, 0, &context);
    Cblacs_gridinit(&context, "Col", shape[1], shape[0]);
    Cblacs_gridinfo(context, &bench.rows, &bench.cols, &bench.row, &bench.col);
    const int rows = numroc_(&bench.n, &bench.block, &bench.row, &ZERO, &bench.rows);
    const int cols = numroc_(&bench.n, &bench.block, &bench.col, &ZERO, &bench.cols);
    /* matexa pads its workspace, so the baseline's is padded too. */
    const int ld = rows + 8;
    const int desc[] = {DTYPE_DENSE, context, bench.n, bench.n, bench.block, bench.block, 0, 0, ld};
    memcpy(bench.desc, desc, sizeof desc);
    memcpy(bench.thin_desc, desc, sizeof desc);
    bench.thin_desc[DESC_N] = 1;

    bench.elements = (size_t)ld * (size_t)cols;
    bench.a = allocate(bench.elements, sizeof(double));
    bench.e = allocate(bench.elements, sizeof(double));
    matexa_view a = matexa_matrix(MATEXA_D, bench.a, rows, cols, ld);
    require(!matexa_random(nullptr, MATEXA_NORMAL, (uint64_t)bench.rank, &a) &&
                !matexa_scale(nullptr, matexa_real(2 / sqrt(bench.n)), &a, &a),
            "The matrix cannot be filled.");
    return (double)rows * cols * sizeof(double);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    bench.n = argument(argc, argv, 1, 4096, 1 << 21);
    bench.block = argument(argc, argv, 2, 128, 1 << 21);
    bench.runs = argument(argc, argv, 3, 3, MOST_RUNS);
    const double idle = peak_bytes(), share = set_up();
    if (bench.rank == 0)
        printf(
            "n = %d, Gaussian, grid %d x %d, blocks of %d, OpenBLAS's %s kernel on %d thread(s)\n",
            bench.n, bench.rows, bench.cols, bench.block, openblas_get_corename(),
            openblas_get_num_threads());

    (void)time_matexa("action, 1 column", run_action);
    const double action_peak = over_ranks(share > 0 ? (peak_bytes() - idle) / share : 0, MPI_MAX);
    const double seconds = time_matexa("exponential", run_expm);
    const double peak = over_ranks(share > 0 ? (peak_bytes() - idle) / share : 0, MPI_MAX);
    if (bench.rank == 0)
        printf("peak memory above an idle rank, with all buffers: %.2f shares; action %.2f\n", peak,
               action_peak);

    require(matexa_release_workspace(nullptr) == MATEXA_OK, "The workspace cannot be released.");
    for (int i = 0; i < PADE_MATRICES; i++)
        bench.pade[i] = allocate(bench.elements, sizeof(double));
    bench.pivots = allocate((size_t)bench.desc[DESC_LLD] + (size_t)bench.block, sizeof(int));
    time_pade("Pade 13", run_pade, seconds);
    time_pade("Pade 13, unscaled", run_unscaled_pade, seconds);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
