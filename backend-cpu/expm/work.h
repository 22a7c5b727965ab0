/* The workspace of one exponential, and the passes over it.
 *
 * Slots are column-major, with interleaved complex numbers. Columns are aligned, and padded with
 * zeros to whole vectors. A pass handles one panel of columns, so that threads can share a matrix
 * and a panel of a product is still in cache for the pass after it. Panels depend on n alone and
 * their sums are merged in order, so no bit depends on the number of threads. */
#ifndef MATEXA_CPU_EXPM_WORK_H
#define MATEXA_CPU_EXPM_WORK_H

#include "backend-cpu/kernels.h"
#include "core/expm/combination.h"
#include "core/expm/companion.h"
#include "core/expm/entry.h"

enum {
    COLUMN_ALIGNMENT = 64,
    PANEL_COLUMNS = 24,
    /* Added to a slot, names the exponential's own while a companion is selected. */
    SLOT_OF_EXP = EXPM_SLOTS
};

/* One panel's share of the survey, the probe and the outcome. */
struct panel {
    int64_t begin, end;
    struct expm_survey survey;
    double squares;        /* Of X, or of the probe's block. */
    matexa_scalar trace;   /* Of X. */
    int64_t widest_column; /* Of X2, by its sum. */
    struct expm_outcome outcome;
};

struct work {
    const struct expm_args *args;
    const struct expm_job *job;
    matexa_type type;
    int64_t n;
    int64_t rows; /* n with its padding. */
    int64_t ld;
    void *slots[2 * EXPM_SLOTS];
    size_t slot_bytes;
    int load; /* The companions that there is room for. */
    struct panel *panels;
    int64_t panel_count;

    /* Columns of `rows` elements. Where a value is real, both parts of a complex one hold it. */
    void *column_sums; /* Of |X|. */
    void *loaded;      /* The diagonal before the shift. */
    void *units[2];    /* Step s reads units[s % 2] and writes the other. */
    void *blocks[2];   /* The probe's EXPM_PROBE_COLUMNS columns, used likewise. */

    /* Arguments of the next pass. */
    unsigned structure;
    int step;
    struct combination combination;
    const matexa_view *view; /* The direction to load, or the output to store. */
    int64_t matrix;          /* Its number in that view. */
    const struct companion_args *companions;
    int companion;        /* The selected one, counted from 0. */
    const double *series; /* For phi; see companion.h. */
    int left;             /* The slot that the series weighs. */
    int measured;         /* The slot to measure, or to scale by 2^exponent. */
    int exponent;
};

size_t work_bytes(matexa_type type, int64_t n, int companions);

/* memory holds work_bytes() and is aligned like a column. */
void work_lay_out(struct work *work, matexa_type type, int64_t n, int companions, void *memory);

/* Points the slots at a companion's, for a stage or from EXPM_LAST on. */
ALWAYS_INLINE void work_select(struct work *work, int companion, int stage)
{
    char *const first = work->slots[SLOT_OF_EXP];
    work->companion = companion;
    for (int slot = 0; slot < EXPM_SLOTS; slot++)
        work->slots[slot] =
            first + (size_t)companion_slot(work->load, companion, slot, stage) * work->slot_bytes;
}

ALWAYS_INLINE void work_select_exponential(struct work *work)
{
    memcpy(work->slots, work->slots + SLOT_OF_EXP, EXPM_SLOTS * sizeof *work->slots);
}

ALWAYS_INLINE matexa_scalar work_read(const struct work *work, int slot, int64_t row, int64_t col)
{
    return entry_read(work->type, work->slots[slot], row + col * work->ld);
}

/* type is work->type, which a template knows as a constant. */
ALWAYS_INLINE void *work_column(const struct work *work, matexa_type type, int slot, int64_t col)
{
    return (char *)work->slots[slot] + col * work->ld * (int64_t)type_bytes(type);
}

ALWAYS_INLINE void *work_at(const struct work *work, int slot, int64_t row, int64_t col)
{
    return (char *)work_column(work, work->type, slot, col) + row * (int64_t)type_bytes(work->type);
}

ALWAYS_INLINE int work_result_slot(const struct work *work)
{
    return expm_step_operands(work->job->plan.squarings).product;
}

/* Rows top to bottom - 1 of columns left to right - 1. */
struct block {
    int64_t top, bottom, left, right;
};

/* A block that reaches the last row takes the padding too. */
ALWAYS_INLINE int64_t padded_height(const struct work *work, struct block block)
{
    return (block.bottom == work->n ? work->rows : block.bottom) - block.top;
}

/* What columns first to last - 1 of the left factor give to a block of the product. */
ALWAYS_INLINE struct product block_of_product(const struct work *work,
                                              struct expm_operands operands, struct block block,
                                              int64_t first, int64_t last)
{
    return (struct product){
        .m = padded_height(work, block),
        .n = block.right - block.left,
        .k = last - first,
        .alpha = {1, 0},
        .a = column_major(work_at(work, operands.left, block.top, first), work->ld),
        .b = column_major(work_at(work, operands.right, first, block.left), work->ld),
        .c = work_at(work, operands.product, block.top, block.left),
        .ldc = work->ld};
}

typedef void panel_pass(const struct work *work, struct panel *panel);

struct survey_passes {
    panel_pass *load;    /* Fills SLOT_X and finds what its entries allow, then measures it. */
    panel_pass *pair;    /* Narrows work->structure by what mirrored entries allow. */
    panel_pass *measure; /* Column sums, squares and trace of X. */
    panel_pass *square;  /* The rest of the survey, once X2 is there. */
    panel_pass *probe;   /* Step work->step, less the division. */
    void (*scale)(void *block, int64_t count, double factor);
};

struct evaluation_passes {
    panel_pass *combine;
    panel_pass *step;
    panel_pass *assess;
    panel_pass *store;
    panel_pass *companion_stage, *companion_step;
    panel_pass *measure; /* Sets survey.largest, to Inf if an entry is NaN. */
    /* Copies the conjugates of a block's entries below the diagonal to their images above it. */
    void (*mirror)(const struct work *work, int slot, struct block block);
};

/* Indexed by matexa_type. */
typedef struct survey_passes survey_table[4];
typedef struct evaluation_passes evaluation_table[4];
SIMD_DECLARE(const survey_table, survey_passes);
SIMD_DECLARE(const evaluation_table, evaluation_passes);

#endif
