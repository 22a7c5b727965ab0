/* A stack of matrices in device memory, and the kernels that work on it. */
#ifndef MATEXA_CUDA_LARGE_STACK_H
#define MATEXA_CUDA_LARGE_STACK_H

#include "backend-cuda/multiples.h"
#include "backend-cuda/state.h"
#include "core/expm/companion.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    LARGE_PACK_BYTES = 16,   /* The widest access of one thread. */
    LARGE_PATCH = 32,        /* A matrix is loaded in squares of this size. */
    LARGE_STRIP = 8,         /* It is surveyed in strips of this many columns. */
    LARGE_RECORD_BYTES = 96, /* Room for what a block learns from its patches or its strip. */
    LARGE_MAX_JOBS = 1024,
    LARGE_LISTED_JOBS = 64
};

/* Products are numbered in their order: the square, the stages, and from EXPM_LAST the steps. */
enum {
    LARGE_SQUARE = -1
};

/* What both the host and the kernels know of a matrix. */
struct large_brief {
    int64_t index;
    struct expm_trial trial;
    int phase;
    int action;
    unsigned structure;
    bool three_products; /* Three real products may stand in for a complex one. */
    struct expm_plan plan;
};

/* What every block of a product reads. */
struct large_job {
    struct large_brief brief;
    double coefficients[EXPM_OUTPUTS][EXPM_TERMS]; /* The plan's, scaled. */
    unsigned needed_terms[EXPM_LAST]; /* For each stage, a bit for each term that it reads. */
};

/* What the kernels that make a plan hand to each other. */
struct large_notes {
    struct expm_survey survey;
    double growth[EXPM_PROBE_STEPS];
    bool probing;
};

enum large_news {
    LARGE_NO_NEWS,
    LARGE_STRUCTURE_KNOWN,
    LARGE_PLAN_KNOWN,
    LARGE_OUTCOME_KNOWN
};

/* The bits of a rider's largest |Re| and |Im|, which order NaN above Inf. */
struct large_rider_sizes {
    unsigned long long re, im;
};

struct large_rider_notes {
    int exponent; /* The slots hold the companion divided by this power of two. */
    bool rescaled, nonfinite, parts_are_alike;
};

/* Whether each holds for any rider of a job. */
struct large_rider_news {
    bool rescaled, nonfinite, overflowed;
};

/* In mapped host memory. */
struct large_reply {
    struct large_brief brief;
    struct expm_outcome outcome;
    struct large_rider_news riders;
    int news; /* Written after the brief or the outcome. */
};

/* An array for each job. */
struct large_arrays {
    char *first;
    size_t stride; /* In bytes. */
};

/* Passed to kernels by value. */
struct large_stack {
    matexa_type type;
    int n, count;
    int rows; /* n, rounded up to whole packs. Slots hold zeros in the extra rows. */
    int ld;
    int load; /* The riders of riders.h that each job has slots for. */
    int64_t slot_elements;

    struct large_job *jobs;
    struct large_notes *notes;
    struct large_reply *replies;
    struct large_rider_sizes *rider_sizes;
    struct large_rider_notes *rider_notes;
    struct large_arrays slots;
    struct large_arrays line_sums; /* Of each patch's columns, then rows, without the diagonal. */
    struct large_arrays records;
    struct large_arrays diagonal; /* Of the loaded matrix, before its shift. */
    struct large_arrays units;    /* Floats, for even steps and then for odd ones. */
    struct large_arrays vectors;  /* The probe's block, likewise. */

    matexa_view a, e; /* e has no data if only companions are wanted. */
    matexa_scalar t;
    struct cuda_multiples multiples; /* Without times, unless the jobs are multiples. */
    int64_t first_index; /* Of consecutive first trials; -1 if the briefs were uploaded. */
    struct expm_precision precision;
    struct expm_demand demand;
    bool has_demand;
    bool in_place;
    bool packed_output; /* The columns of e consist of aligned packs of the stack's type. */
    bool three_products;
};

/* The jobs that a launch covers. Kernels skip those that have nothing to do. */
struct large_selection {
    int count;
    bool listed; /* Otherwise they are the first `count`. */
    short list[LARGE_LISTED_JOBS];
};

SHARED_INLINE void large_select(struct large_selection *selection, int job)
{
    if (selection->count < LARGE_LISTED_JOBS)
        selection->list[selection->count] = (short)job;
    selection->count++;
}

/* A selection that is too long for a list takes all the stack's jobs. */
SHARED_INLINE void large_close_selection(struct large_selection *selection, int jobs)
{
    selection->listed = selection->count <= LARGE_LISTED_JOBS;
    if (!selection->listed)
        selection->count = jobs;
}

/* Where a pass gets its product from. */
enum large_source {
    LARGE_TENSOR_TILES, /* It sums tiles itself, in double, on tensor cores where there are any. */
    LARGE_PLAIN_TILES,  /* It sums tiles itself, in single precision. */
    LARGE_SLOT          /* A library has left the product in its slot. */
};

struct large_launch {
    int product;
    enum large_source source;
    bool split;   /* Covers the jobs whose product is split, rather than the others. */
    bool halved;  /* The host knows that every job needs only half of its tiles. */
    bool settled; /* The jobs were last written before the previous kernel. */
    struct large_selection selection;
};

SHARED_INLINE int large_patches(int n)
{
    return (n + LARGE_PATCH - 1) / LARGE_PATCH;
}

/* A patch is loaded together with its mirror image. */
SHARED_INLINE int64_t large_patch_pairs(int patches)
{
    return (int64_t)patches * (patches + 1) / 2;
}

SHARED_INLINE int large_strips(int n)
{
    return (n + LARGE_STRIP - 1) / LARGE_STRIP;
}

SHARED_INLINE void *large_entry(const struct large_stack *stack, int job, int slot, int64_t row,
                                int64_t col)
{
    const int64_t offset = slot * stack->slot_elements + row + col * stack->ld;
    return stack->slots.first + (size_t)job * stack->slots.stride +
           (size_t)offset * type_bytes(stack->type);
}

SHARED_INLINE matexa_scalar large_factor(const struct large_stack *stack, int64_t index)
{
    return multiple_factor(&stack->multiples, stack->t, stack->a.type, index);
}

SHARED_INLINE struct expm_operands large_operands(int product)
{
    const struct expm_operands square = {SLOT_X, SLOT_X, SLOT_X2};
    if (product == LARGE_SQUARE)
        return square;
    return product < EXPM_LAST ? expm_stage_operands(product)
                               : expm_step_operands(product - EXPM_LAST);
}

SHARED_INLINE bool large_has_pass(const struct large_brief *brief, int product)
{
    if (product == LARGE_SQUARE)
        return true;
    return brief->action == EXPM_EVALUATE && expm_has_stage(brief->plan.scheme, product) &&
           product - EXPM_LAST <= brief->plan.squarings;
}

/* For a job that has the pass. */
SHARED_INLINE bool large_has_product(const struct large_brief *brief, int product)
{
    return product == LARGE_SQUARE || expm_has_product(brief->plan.scheme, product);
}

/* Whether the product is formed from heads and tails, as expm_split_head() says. */
SHARED_INLINE bool large_is_split(const struct large_brief *brief, int product)
{
    return brief->trial.split && (product == LARGE_SQUARE || product > EXPM_LAST);
}

/* 1 if the product is Hermitian, -1 if it is skew-Hermitian, else 0. */
SHARED_INLINE int large_symmetry(unsigned structure, int product)
{
    if (structure & EXPM_DIAGONAL)
        return 0;
    if (structure & EXPM_HERMITIAN)
        return 1;
    if (!(structure & EXPM_SKEW) || product > EXPM_CUBE)
        return 0;
    return product == LARGE_SQUARE ? 1 : -1;
}

/* Loads and shifts SLOT_X, and replies with the structure if asked to. */
cudaError_t large_load(const struct cuda_state *state, const struct large_stack *stack, bool reply);

/* Runs a product's pass, and the product itself unless its source is LARGE_SLOT. */
cudaError_t large_pass(const struct cuda_state *state, const struct large_stack *stack,
                       const struct large_launch *launch);

/* Writes the heads and the tails of one job's slot into two others. */
cudaError_t large_split(const struct cuda_state *state, const struct large_stack *stack, int job,
                        int slot, int heads, int tails);

/* Runs the steps of the probes that large_plan() has started. */
cudaError_t large_probe(const struct cuda_state *state, const struct large_stack *stack);

/* Surveys and probes SLOT_X2, and replies with the plans. */
cudaError_t large_plan(const struct cuda_state *state, const struct large_stack *stack);

/* Replies with the outcomes of the judged jobs. */
cudaError_t large_assess(const struct cuda_state *state, const struct large_stack *stack);

/* Writes the selected jobs' results to the output, or NaN if they are rejected. */
cudaError_t large_store(const struct cuda_state *state, const struct large_stack *stack,
                        const struct large_selection *selection, bool rejected);

/* statuses may be NULL. `where` is 0, or says which companion failed as in summary.h. */
cudaError_t large_fail(const struct cuda_state *state, int32_t *statuses, int64_t index,
                       matexa_status status, int where);

#ifdef __cplusplus
}
#endif

#endif
