/* Linked with --wrap=matexa_expm, this holds the distributed exponential to the tests of the serial
 * one. Each matrix gets another grid and other layouts, and every third is computed in place. */
#include "tests/mpi/world.h"

static matexa_status exponentiate_member(matexa_scalar t, const matexa_view *a, matexa_view *e)
{
    static int turn;
    const struct test_grid *grid = &grids[++turn % full_grid_count];
    const struct deal of_a = next_deal(grid, a->rows), of_e = next_deal(grid, a->rows);
    struct matrix input = matrix_zeros(a->rows, a->cols, 1), output;
    matexa_view whole = matexa_matrix(MATEXA_Z, input.values, a->rows, a->cols, a->rows);
    CHECK_OK(matexa_copy(nullptr, a, &whole));

    poison_workspace();
    const bool in_place = a->data == e->data || turn / full_grid_count % 3 == 0;
    const matexa_status status = distributed_expm(a->type, t.re + t.im * I, input, of_a,
                                                  in_place ? nullptr : &of_e, &output);
    whole.data = output.values;
    if (!is_complex(e->type)) {
        whole.type = MATEXA_D;
        whole.row_stride *= 2;
        whole.col_stride *= 2;
    }
    CHECK_OK(matexa_copy(nullptr, &whole, e));
    matrix_free(output);
    matrix_free(input);
    return status;
}

static matexa_view member_of(matexa_view view, int64_t index)
{
    view.data = (char *)view.data + index * view.batch_stride * (int64_t)type_bytes(view.type);
    view.batch = 1;
    return view;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker sets the name. */
matexa_status __wrap_matexa_expm(matexa_context *context, matexa_scalar t, const matexa_view *a,
                                 matexa_view *e, int32_t *statuses)
{
    if (context != ctx || a->batch != e->batch)
        give_up("this call cannot be redirected");
    matexa_status first_failure = MATEXA_OK;
    for (int64_t index = 0; index < e->batch; index++) {
        const matexa_view input = member_of(*a, index);
        matexa_view output = member_of(*e, index);
        const matexa_status status = exponentiate_member(t, &input, &output);
        if (statuses)
            statuses[index] = (int32_t)status;
        if (!first_failure)
            first_failure = status;
    }
    return first_failure;
}
