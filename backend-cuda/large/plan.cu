/* Surveys X2, starts the probe, and makes the plan. */
#include "backend-cuda/large/stack.cuh"

namespace
{

constexpr int SURVEY_THREADS = LARGE_STRIP * WARP;
constexpr int PLAN_THREADS = 256;
constexpr int VECTORS = EXPM_PROBE_COLUMNS;

__constant__ double COEFFICIENTS[EXPM_SCHEMES][EXPM_OUTPUTS][EXPM_TERMS] = EXPM_COEFFICIENTS;

/* The members of the survey that come from columns. */
struct Columns {
    double norm1, absolute_square;
    double square_norm1, square_sum, square_squares, square_zeros;
    matexa_scalar square_trace;
    double square_diagonal;
    double heaviest_squares; /* Of the column whose sum is square_norm1. */
    int heaviest;

    DEVICE_INLINE void merge(const Columns &other)
    {
        norm1 = fmax(norm1, other.norm1);
        absolute_square += other.absolute_square;
        if (other.square_norm1 > square_norm1) {
            square_norm1 = other.square_norm1;
            heaviest_squares = other.heaviest_squares;
            heaviest = other.heaviest;
        }
        square_sum += other.square_sum;
        square_squares += other.square_squares;
        square_zeros += other.square_zeros;
        square_trace.re += other.square_trace.re;
        square_trace.im += other.square_trace.im;
        square_diagonal += other.square_diagonal;
    }
};

/* Lane 0 gets what the warp learns from column and row k of X, and column k of X2. */
template <typename T> DEVICE_INLINE Columns survey_column(const large_stack &stack, int job, int k)
{
    enum {
        COLUMN,
        ROW,
        SUM,
        SQUARES,
        ZEROS,
        COUNT
    };
    const int lane = threadIdx.x % WARP;
    const int patches = large_patches(stack.n);
    const double *line_sums = array_of<double>(stack.line_sums, job) + k;
    const double diagonal = size_of(slot_of<T>(stack, job, SLOT_X)[slot_offset(stack, k, k)]);
    Sums<COUNT> sums = {};
    for (int64_t patch = lane; patch < patches; patch += WARP) {
        sums.at[COLUMN] += line_sums[patch * stack.n];
        sums.at[ROW] += line_sums[(patches + patch) * stack.n];
    }

    const T *column = slot_of<T>(stack, job, SLOT_X2) + slot_offset(stack, 0, k);
    const T square_diagonal = column[k];
    int zeros = lane == 0 ? stack.n - stack.rows : 0;
#pragma unroll 8
    for (int row = lane * Pack<T>::SIZE; row < stack.n; row += WARP * Pack<T>::SIZE) {
        const Pack<T> pack = Pack<T>::load(column + row);
#pragma unroll
        for (const T x : pack.at) {
            sums.at[SUM] += size_of(x);
            sums.at[SQUARES] += abs_squared(static_cast<InDouble<T>>(x));
            zeros += x == T(0);
        }
    }
    sums.at[ZEROS] = zeros;
    sums = warp_total(sums);

    const double column_sum = sums.at[COLUMN] + diagonal;
    return {column_sum,
            column_sum * (sums.at[ROW] + diagonal),
            sums.at[SUM],
            sums.at[SUM],
            sums.at[SQUARES],
            sums.at[ZEROS],
            to_scalar(square_diagonal),
            size_of(square_diagonal),
            sums.at[SQUARES],
            k};
}

template <typename T>
__global__ void __launch_bounds__(SURVEY_THREADS) survey_kernel(const large_stack stack)
{
    follow_previous_kernel();
    const int job = blockIdx.y;
    const int k = blockIdx.x * LARGE_STRIP + threadIdx.x / WARP;
    const Columns total =
        total_of_warps<SURVEY_THREADS>(k < stack.n ? survey_column<T>(stack, job, k) : Columns{});
    if (threadIdx.x == 0)
        records_of<Columns>(stack, job)[blockIdx.x] = total;
}

/* The probe can only lower the measures, which is no use if they are ignored or low already. */
DEVICE_INLINE bool probe_can_help(const large_stack &stack, const expm_survey &survey)
{
    const bool single = stack.precision.single;
    return expm_in_range(survey.absolute_square, single) &&
           !expm_square_cancels(&survey, stack.n) &&
           (survey.structure & EXPM_DIAGONAL) != EXPM_DIAGONAL &&
           expm_cheapest_scheme(expm_measure(&survey, nullptr), single) > EXPM_T4;
}

template <typename T>
DEVICE_INLINE void start_probe(const large_stack &stack, int job, const Columns &columns)
{
    const T *heaviest = slot_of<T>(stack, job, SLOT_X2) + slot_offset(stack, 0, columns.heaviest);
    const double scale = 1 / sqrt(columns.heaviest_squares);
    T *even = block_before<T>(stack, job, 0);
    T *odd = block_before<T>(stack, job, 1);
#pragma unroll 4
    for (int row = threadIdx.x; row < stack.rows; row += PLAN_THREADS) {
        const T last = static_cast<T>(static_cast<InDouble<T>>(conjugate(heaviest[row])) * scale);
#pragma unroll
        for (int i = 0; i < VECTORS; i++) {
            const T entry = i < VECTORS - 1 ? T(Real<T>(expm_probe_entry(row, i))) : last;
            even[row + i * stack.ld] = row < stack.n ? entry : T(0);
            if (row >= stack.n)
                odd[row + i * stack.ld] = T(0);
        }
    }
}

DEVICE_INLINE unsigned needed_terms(int scheme, int stage)
{
    unsigned needed = 0;
    for (int output = 0; output < expm_output_count(stage); output++)
        for (int term = 0; term < EXPM_TERMS; term++)
            needed |= (COEFFICIENTS[scheme][expm_first_output(stage) + output][term] != 0) << term;
    return needed;
}

/* Called by the whole block; only thread 0's survey and growth count. */
__device__ __noinline__ void make_plan(const expm_survey &survey, const double *growth,
                                       const large_stack &stack, int number)
{
    large_job &job = stack.jobs[number];
    large_reply &reply = stack.replies[number];
    __shared__ large_brief brief;
    if (threadIdx.x == 0) {
        large_brief made = job.brief;
        made.action = expm_make_plan(&survey, growth, stack.n, large_factor(&stack, made.index),
                                     stack.precision, stack.has_demand ? &stack.demand : nullptr,
                                     &made.trial, &made.plan);
        brief = made;
    }
    __syncthreads();

    if (threadIdx.x < int{EXPM_OUTPUTS} * EXPM_TERMS) {
        const int output = threadIdx.x / EXPM_TERMS;
        const int term = threadIdx.x % EXPM_TERMS;
        const int stage = output < expm_first_output(EXPM_INNER) ? EXPM_CUBE : EXPM_INNER;
        job.coefficients[output][term] = COEFFICIENTS[brief.plan.scheme][output][term] *
                                         expm_term_scale(stage, term, brief.plan.scale);
    } else if (const int stage = threadIdx.x - 2 * WARP; stage >= 0 && stage < EXPM_LAST) {
        job.needed_terms[stage] = needed_terms(brief.plan.scheme, stage);
    } else if (threadIdx.x == PLAN_THREADS - 1) {
        reply.brief = brief;
        job.brief = brief;
        announce(reply, LARGE_PLAN_KNOWN);
    }
}

/* Completes the survey, and either plans at once or starts the probe. */
template <typename T>
__global__ void __launch_bounds__(PLAN_THREADS)
    summary_kernel(const __grid_constant__ large_stack stack)
{
    follow_previous_kernel();
    const int job = blockIdx.x;
    large_notes &notes = stack.notes[job];
    expm_survey survey;
    survey.structure = notes.survey.structure;
    survey.mean = notes.survey.mean;
    survey.shifted = notes.survey.shifted;
    survey.largest = notes.survey.largest;
    const Columns columns = block_total<PLAN_THREADS, PLAN_THREADS>(
        merge_records<PLAN_THREADS, Columns>(stack, job, large_strips(stack.n)));
    survey.norm1 = columns.norm1;
    survey.absolute_square = columns.absolute_square;
    survey.square_norm1 = columns.square_norm1;
    survey.square_sum = columns.square_sum;
    survey.square_squares = columns.square_squares;
    survey.square_zeros = columns.square_zeros;
    survey.square_trace = columns.square_trace;
    survey.square_diagonal = columns.square_diagonal;

    const bool probing = probe_can_help(stack, survey);
    if (threadIdx.x == 0) {
        notes.survey = survey;
        notes.probing = probing;
    }
    if (probing)
        start_probe<T>(stack, job, columns);
    else
        make_plan(survey, nullptr, stack, job);
}

template <typename T>
__global__ void __launch_bounds__(PLAN_THREADS)
    probed_plan_kernel(const __grid_constant__ large_stack stack)
{
    follow_previous_kernel();
    const int job = blockIdx.x;
    large_notes &notes = stack.notes[job];
    if (!notes.probing)
        return;
    const T *block = block_before<T>(stack, job, EXPM_PROBE_STEPS);
    Sums<1> squares = {};
#pragma unroll 4
    for (int row = threadIdx.x; row < stack.n; row += PLAN_THREADS)
#pragma unroll
        for (int i = 0; i < VECTORS; i++)
            squares.at[0] += abs_squared(static_cast<InDouble<T>>(block[row + i * stack.ld]));
    squares = block_total<PLAN_THREADS>(squares);
    if (threadIdx.x == 0)
        notes.growth[EXPM_PROBE_STEPS - 1] = sqrt(squares.at[0]);
    make_plan(notes.survey, notes.growth, stack, job);
}

template <typename T> cudaError_t plan(const cuda_state *state, const large_stack &stack)
{
    const dim3 strips(large_strips(stack.n), stack.count);
    cudaError_t error = launch_chained(state, survey_kernel<T>, strips, SURVEY_THREADS, 0, stack);
    if (!error)
        error = launch_chained(state, summary_kernel<T>, stack.count, PLAN_THREADS, 0, stack);
    if (!error)
        error = large_probe(state, &stack);
    return error
               ? error
               : launch_chained(state, probed_plan_kernel<T>, stack.count, PLAN_THREADS, 0, stack);
}

} // namespace

cudaError_t large_plan(const cuda_state *state, const large_stack *stack)
{
    return with_type(stack->type, [&](auto zero) { return plan<decltype(zero)>(state, *stack); });
}
