/* The table, and its slots but for the exponential. */
#include "backend-mpi/backend.h"

#include "core/expm/entry.h"

#include <float.h>

enum {
    /* PBLAS moves panels of 32 rows or columns, a few at a time. This leaves room for tuning. */
    PANEL_ROOM = 512,
    /* The address space that OpenBLAS maps for its first product, and a little more. */
    BLAS_ROOM_BYTES = 144 << 20
};

constexpr int FIRST = 1;

/* A matrix as PBLAS takes it. */
struct operand {
    const char *op;
    void *data;
    int desc[DESC_LENGTH];
};

static struct operand operand_of(const struct mpi_state *state, const matexa_view *view)
{
    const struct distributed *m = view->data;
    return (struct operand){view->row_stride ? "N" : "T",
                            m->data,
                            {DTYPE_DENSE, state->grid.context, m->rows.size, m->cols.size,
                             m->rows.block, m->cols.block, m->rows.source, m->cols.source,
                             (int)m->ld}};
}

union factor {
    float singles[2];
    double doubles[2];
};

static union factor factor_of(matexa_type type, matexa_scalar x)
{
    return type_is_single(type) ? (union factor){.singles = {(float)x.re, (float)x.im}}
                                : (union factor){.doubles = {x.re, x.im}};
}

static matexa_status gemm(void *state, const struct gemm_args *args)
{
    static pblas_gemm *const typed[] = {psgemm_, pdgemm_, pcgemm_, pzgemm_};
    const matexa_type type = args->c.type;
    const struct operand a = operand_of(state, &args->a), b = operand_of(state, &args->b);
    const struct operand c = operand_of(state, &args->c);
    const union factor alpha = factor_of(type, args->alpha), beta = factor_of(type, args->beta);
    const int m = (int)args->c.rows, n = (int)args->c.cols, k = (int)args->a.cols;
    typed[type](a.op, b.op, &m, &n, &k, &alpha, a.data, &FIRST, &FIRST, a.desc, b.data, &FIRST,
                &FIRST, b.desc, &beta, c.data, &FIRST, &FIRST, c.desc);
    return MATEXA_OK;
}

/* Changes the layout or the precision, but not both. */
static matexa_status copy(void *state, const struct copy_args *args)
{
    static pblas_geadd *const typed[] = {psgeadd_, pdgeadd_, pcgeadd_, pzgeadd_};
    if (args->from.row_stride && laid_out_alike(args->from.data, args->to.data)) {
        convert_part(args->from.data, args->to.data);
        return MATEXA_OK;
    }
    const matexa_type type = args->to.type;
    const struct operand from = operand_of(state, &args->from), to = operand_of(state, &args->to);
    const union factor one = factor_of(type, scalar_of(1, 0));
    const union factor zero = factor_of(type, scalar_of(0, 0));
    const int m = (int)args->to.rows, n = (int)args->to.cols;
    typed[type](from.op, &m, &n, &one, from.data, &FIRST, &FIRST, from.desc, &zero, to.data, &FIRST,
                &FIRST, to.desc);
    return MATEXA_OK;
}

/* For matrices that are laid out alike. */
static matexa_status add([[maybe_unused]] void *state, const struct add_args *args)
{
    add_parts(args->alpha, args->a.data, args->beta, args->b.data, args->c.data);
    return MATEXA_OK;
}

/* For MATEXA_NORM_FROBENIUS. */
static matexa_status norm(void *context, const struct norm_args *args)
{
    const struct mpi_state *state = context;
    const double largest = mpi_largest(state, args->a.data);
    *args->norms = largest;
    if (largest == 0 || !isfinite(largest))
        return MATEXA_OK;
    const int exponent = ilogb(fmax(largest, DBL_MIN));
    double squares = squares_in_part(args->a.data, ldexp(1, -exponent));
    grid_sum(&state->grid, &squares, 1);
    *args->norms = ldexp(sqrt(squares), exponent);
    return MATEXA_OK;
}

const struct backend_ops matexa_mpi_backend = {
    .gemm = gemm, .add = add, .copy = copy, .norm = norm, .expm = mpi_expm};

void mpi_copy_through(struct mpi_state *state, const struct distributed *from, void *spare,
                      const struct distributed *to)
{
    struct distributed rounded = *from;
    if (!laid_out_alike(from, to)) {
        rounded.type = to->type;
        rounded.data = spare;
        mpi_copy(state, view_of(from), view_of(&rounded));
    }
    mpi_copy(state, view_of(&rounded), view_of(to));
}

static size_t panel_bytes(const struct distributed *m)
{
    return PANEL_ROOM * ((size_t)m->rows.local + (size_t)m->cols.local) * type_bytes(m->type);
}

/* The pages are never touched, so this costs no memory. */
static matexa_status check_room(struct call *call, size_t bytes)
{
    void *room = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED)
        return call_fail(call, MATEXA_ENOMEM,
                         "There is no room for %zu bytes of buffers in PBLAS and BLAS.", bytes);
    (void)munmap(room, bytes);
    return MATEXA_OK;
}

matexa_status mpi_reserve(struct mpi_state *state, size_t bytes, const struct distributed *a,
                          const struct distributed *b, void **block)
{
    matexa_status status = workspace_reserve(state->workspace, bytes, block);
    if (!status)
        status = check_room(state->call, BLAS_ROOM_BYTES + panel_bytes(a) + panel_bytes(b));
    return grid_agree(&state->grid, state->call, status);
}
