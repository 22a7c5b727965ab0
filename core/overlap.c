/* An address is shared if a sum of strides times bounded indices hits a target. That is a bounded
 * knapsack problem, but the strides of real arrays nest or divide each other, so a depth-first
 * search from the largest stride ends within a few steps. */
#include "core/overlap.h"
#include <stdlib.h>

enum {
    AXES = 3,
    MAX_TERMS = 2 * AXES,
    MAX_STEPS = 1 << 24
};

/* Stands for stride * index, with stride >= 0 and 0 <= index <= last. */
struct term {
    int64_t stride, last;
};

/* Asks whether the terms can add up to a value from target - slack to target. */
struct search {
    int count;
    struct term terms[MAX_TERMS]; /* By falling stride. */
    int64_t reach[MAX_TERMS + 1]; /* The largest sum of the terms from each on. */
    int64_t divisor[MAX_TERMS + 1];
    int64_t slack, steps;
};

static void add_term(struct search *search, struct term term)
{
    if (term.stride == 0 || term.last == 0)
        return;
    int place = search->count++;
    for (; place > 0 && search->terms[place - 1].stride < term.stride; place--)
        search->terms[place] = search->terms[place - 1];
    search->terms[place] = term;
}

/* A term whose indices fill the gaps of a larger one absorbs it. */
static void merge_terms(struct search *search)
{
    for (int small = search->count - 1; small > 0; small--) {
        struct term *filler = &search->terms[small];
        for (int large = small - 1; large >= 0 && filler->last > 0; large--) {
            struct term *term = &search->terms[large];
            const int64_t ratio = term->stride / filler->stride;
            if (term->stride % filler->stride == 0 && ratio <= filler->last + 1) {
                filler->last += ratio * term->last;
                term->last = 0;
            }
        }
    }
    struct search merged = {.slack = search->slack};
    for (int i = 0; i < search->count; i++)
        add_term(&merged, search->terms[i]);
    *search = merged;
}

/* On entry, 0 <= target <= reach[level] + slack. */
static enum overlap descend(struct search *search, int level, int64_t target)
{
    if (level == search->count)
        return OVERLAP_FOUND;
    if (target % search->divisor[level] > search->slack)
        return OVERLAP_NONE;

    const struct term term = search->terms[level];
    const int64_t rest = search->reach[level + 1] + search->slack;
    int64_t index = target / term.stride < term.last ? target / term.stride : term.last;
    for (; index >= 0 && target - index * term.stride <= rest; index--) {
        if (++search->steps > MAX_STEPS)
            return OVERLAP_UNDECIDED;
        const enum overlap found = descend(search, level + 1, target - index * term.stride);
        if (found != OVERLAP_NONE)
            return found;
    }
    return OVERLAP_NONE;
}

static enum overlap solve(struct search *search, int64_t target)
{
    merge_terms(search);
    for (int i = search->count - 1; i >= 0; i--) {
        const struct term term = search->terms[i];
        search->reach[i] = search->reach[i + 1] + term.stride * term.last;
        search->divisor[i] = greatest_common_divisor(term.stride, search->divisor[i + 1]);
    }
    if (target < 0 || target > search->reach[0] + search->slack)
        return OVERLAP_NONE;
    return descend(search, 0, target);
}

/* Describes the view in bytes from its lowest address, which it returns. */
static uintptr_t view_terms(const matexa_view *view, struct term terms[AXES])
{
    const int64_t counts[AXES] = {view->rows, view->cols, view->batch};
    const int64_t strides[AXES] = {view->row_stride, view->col_stride, view->batch_stride};
    uintptr_t lowest = (uintptr_t)view->data;
    for (int axis = 0; axis < AXES; axis++) {
        const int64_t bytes = strides[axis] * (int64_t)type_bytes(view->type);
        terms[axis] = (struct term){llabs(bytes), counts[axis] - 1};
        if (bytes < 0)
            lowest -= (uintptr_t)(terms[axis].stride * terms[axis].last);
    }
    return lowest;
}

/* Two elements first differ on some axis, by 1 to last steps; on each later axis they differ by
 * -last to last steps, and these differences must cancel. */
enum overlap overlap_within(const matexa_view *view)
{
    struct term axes[AXES];
    (void)view_terms(view, axes);
    for (int first = 0; first < AXES; first++) {
        if (axes[first].last == 0)
            continue;
        struct search search = {};
        int64_t target = -axes[first].stride;
        add_term(&search, (struct term){axes[first].stride, axes[first].last - 1});
        for (int later = first + 1; later < AXES; later++) {
            add_term(&search, (struct term){axes[later].stride, 2 * axes[later].last});
            target += axes[later].stride * axes[later].last;
        }
        const enum overlap found = solve(&search, target);
        if (found != OVERLAP_NONE)
            return found;
    }
    return OVERLAP_NONE;
}

/* A shared byte lies some way up from a's first byte and some way down from b's last. */
enum overlap overlap_between(const matexa_view *a, const matexa_view *b)
{
    struct term a_axes[AXES], b_axes[AXES];
    const uintptr_t a_first = view_terms(a, a_axes);
    uintptr_t b_last = view_terms(b, b_axes) + type_bytes(b->type) - 1;
    struct search search = {.slack = (int64_t)(type_bytes(a->type) + type_bytes(b->type)) - 2};
    for (int axis = 0; axis < AXES; axis++) {
        add_term(&search, a_axes[axis]);
        add_term(&search, b_axes[axis]);
        b_last += (uintptr_t)(b_axes[axis].stride * b_axes[axis].last);
    }
    return solve(&search, (int64_t)(b_last - a_first));
}
