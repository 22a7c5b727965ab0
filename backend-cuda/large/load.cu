/* Loads X, finds its structure, and shifts it. */
#include "backend-cuda/large/stack.cuh"

namespace
{

constexpr int PATCH = LARGE_PATCH;
constexpr int LOAD_WARPS = 4; /* For the columns and the rows of two patches. */
constexpr int LOAD_THREADS = LOAD_WARPS * WARP;
constexpr int PER_THREAD = PATCH / LOAD_WARPS;
constexpr int SHIFT_THREADS = 256;
static_assert(PATCH == WARP);

struct Findings {
    double squares;
    double real_sum, imaginary_sum; /* Of absolute values, off the diagonal. */
    int largest;                    /* As leading_word() gives it. */
    unsigned ruled_out;             /* The complement of the structure. */

    DEVICE_INLINE void merge(const Findings &other)
    {
        squares += other.squares;
        largest = max(largest, other.largest);
        real_sum += other.real_sum;
        imaginary_sum += other.imaginary_sum;
        ruled_out |= other.ruled_out;
    }
};

DEVICE_INLINE large_brief request_of(const large_stack &stack, int job)
{
    large_brief brief = {};
    brief.index = stack.first_index + job;
    if (stack.first_index < 0) {
        brief.index = stack.jobs[job].brief.index;
        brief.trial = stack.jobs[job].brief.trial;
        brief.phase = stack.jobs[job].brief.phase;
    }
    return brief;
}

/* A thread's entries of the patch with this corner. */
template <typename Stored, typename T>
DEVICE_INLINE void read_entries(const large_stack &stack, int64_t index, int first_row,
                                int first_col, T (&entries)[PER_THREAD])
{
    const int row = first_row + threadIdx.x % WARP;
    const int col = first_col + threadIdx.x / WARP;
    const int cols = row < stack.n ? stack.n - col : 0;
    int64_t offset = view_offset(&stack.a, row, col, index);
#pragma unroll
    for (int i = 0; i < PER_THREAD; i++, offset += LOAD_WARPS * stack.a.col_stride)
        entries[i] =
            static_cast<T>(i * LOAD_WARPS < cols ? view_load<Stored>(stack.a, offset) : Stored(0));
}

/* Orders magnitudes by their exponents and leading bits, with NaN above Inf. */
DEVICE_INLINE int leading_word(double x)
{
    int64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return static_cast<int>(bits >> 32) & INT32_MAX;
}

DEVICE_INLINE double from_leading_word(int word)
{
    const int64_t bits = static_cast<int64_t>(word) << 32;
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* A block takes a patch on or below the diagonal, and its mirror image. */
template <typename T>
__global__ void __launch_bounds__(LOAD_THREADS) load_kernel(const large_stack stack)
{
    __shared__ T patches[2][PATCH][PATCH + 1]; /* Indexed by side, column and row. */
    follow_previous_kernel();
    int down = static_cast<int>((sqrtf(8.0F * blockIdx.x + 1) - 1) / 2);
    down += (large_patch_pairs(down + 1) <= blockIdx.x) - (large_patch_pairs(down) > blockIdx.x);
    const int across = static_cast<int>(blockIdx.x - large_patch_pairs(down));
    const int first_row[2] = {down * PATCH, across * PATCH};
    const int sides = down == across ? 1 : 2;
    const int job = blockIdx.y;
    const int warp = threadIdx.x / WARP;
    const int lane = threadIdx.x % WARP;
    const large_brief request = request_of(stack, job);
    const matexa_scalar factor =
        expm_load_factor(large_factor(&stack, request.index), request.trial);
    const int64_t source = multiple_source(&stack.multiples, request.index);

    T entries[2][PER_THREAD];
#pragma unroll
    for (int side = 0; side < 2; side++)
        if (holds_single<T>(stack))
            read_entries<InSingle<T>>(stack, source, first_row[side], first_row[1 - side],
                                      entries[side]);
        else
            read_entries<T>(stack, source, first_row[side], first_row[1 - side], entries[side]);

    Findings found = {};
    const auto load_all = [&](auto loaded_entry) {
#pragma unroll
        for (int side = 0; side < 2; side++)
#pragma unroll
            for (T &entry : entries[side]) {
                const matexa_scalar a = to_scalar(entry);
                found.largest = max(found.largest, max(leading_word(a.re), leading_word(a.im)));
                entry = loaded_entry(entry);
            }
    };
    if (factor.re == 1 && factor.im == 0 && !request.trial.nudged)
        load_all([](T a) { return a; });
    else
        load_all([&](T a) {
            return from_scalar<T>(expm_loaded_entry(factor, to_scalar(a), request.trial.nudged));
        });

    unsigned structure = EXPM_ANY_STRUCTURE;
#pragma unroll
    for (int side = 0; side < 2; side++) {
        const int row = first_row[side] + lane;
        const int col = first_row[1 - side] + warp;
        const int cols = side < sides && row < stack.rows ? stack.n - col : 0;
        T *column = slot_of<T>(stack, job, SLOT_X) + slot_offset(stack, row, col);
#pragma unroll
        for (int i = 0; i < PER_THREAD; i++, column += slot_offset(stack, 0, LOAD_WARPS)) {
            const T x = entries[side][i];
            patches[side][warp + i * LOAD_WARPS][lane] = x;
            structure &= expm_entry_allows(row - col, i * LOAD_WARPS, to_scalar(x));
            if (i * LOAD_WARPS < cols) {
                found.squares += abs_squared(static_cast<InDouble<T>>(x));
                *column = x;
            }
        }
    }
    __syncthreads();

#pragma unroll
    for (int i = 0; i < PER_THREAD; i++)
        structure &= expm_pair_allows(to_scalar(entries[0][i]),
                                      to_scalar(patches[1][lane][warp + i * LOAD_WARPS]));

    found.ruled_out = ~structure;
    if (const int k = first_row[0] + lane; sides == 1 && warp == 0 && k < stack.n)
        array_of<T>(stack.diagonal, job)[k] = patches[0][lane][lane];

    const int side = warp / 2;
    const bool of_rows = warp % 2;
    const bool line_is_down = of_rows == (side == 0);
    const int line = (line_is_down ? down : across) * PATCH + lane;
    if (side < sides && line < stack.n) {
        const T *entry = of_rows ? &patches[side][0][lane] : &patches[side][lane][0];
#pragma unroll 8
        for (int i = 0; i < PATCH; i++, entry += of_rows ? PATCH + 1 : 1) {
            const matexa_scalar x = to_scalar(sides == 1 && i == lane ? T(0) : *entry);
            found.real_sum += fabs(x.re);
            found.imaginary_sum += fabs(x.im);
        }
        const int64_t part = of_rows * large_patches(stack.n) + (line_is_down ? across : down);
        array_of<double>(stack.line_sums, job)[part * stack.n + line] =
            found.real_sum + found.imaginary_sum;
    }

    found = block_total<LOAD_THREADS>(found);
    if (threadIdx.x == 0)
        records_of<Findings>(stack, job)[blockIdx.x] = found;
}

struct Objections {
    int count;

    DEVICE_INLINE void merge(const Objections &other)
    {
        count += other.count;
    }
};

template <typename T>
__global__ void __launch_bounds__(SHIFT_THREADS) shift_kernel(const large_stack stack, bool reply)
{
    follow_previous_kernel();
    const int job = blockIdx.x;
    const T *diagonal = array_of<T>(stack.diagonal, job);
    large_brief brief = request_of(stack, job);
    Findings found = merge_records<SHIFT_THREADS, Findings>(
        stack, job, large_patch_pairs(large_patches(stack.n)));
    Sums<2> trace = {};
#pragma unroll 4
    for (int k = threadIdx.x; k < stack.n; k += SHIFT_THREADS) {
        const matexa_scalar entry = to_scalar(diagonal[k]);
        trace.merge({{entry.re, entry.im}});
        /* Each entry off the diagonal was counted in its row and in its column. */
        found.real_sum += 2 * fabs(entry.re);
        found.imaginary_sum += 2 * fabs(entry.im);
    }
    /* Units of a half give W its weight of 1 at step 0. */
    for (int k = threadIdx.x; k < 2 * stack.ld; k += SHIFT_THREADS)
        array_of<float>(stack.units, job)[k] = 0.5F;
    found = block_total<SHIFT_THREADS, SHIFT_THREADS>(found);
    trace = block_total<SHIFT_THREADS, SHIFT_THREADS>(trace);

    const matexa_scalar mean = scalar_of(trace.at[0] / stack.n, trace.at[1] / stack.n);
    brief.structure = ~found.ruled_out & EXPM_ANY_STRUCTURE;
    bool shifted = (!stack.has_demand || expm_may_shift(&stack.demand)) &&
                   expm_shift_pays(mean, stack.n, found.squares, brief.structure);
    if (shifted) {
        Objections objections = {};
        for (int k = threadIdx.x; k < stack.n; k += SHIFT_THREADS)
            objections.count += !expm_shift_suits(mean, to_scalar(diagonal[k]));
        shifted = block_total<SHIFT_THREADS, SHIFT_THREADS>(objections).count == 0;
    }
    for (int k = threadIdx.x; shifted && k < stack.n; k += SHIFT_THREADS)
        slot_of<T>(stack, job, SLOT_X)[slot_offset(stack, k, k)] =
            static_cast<T>(static_cast<InDouble<T>>(diagonal[k]) - from_scalar<InDouble<T>>(mean));
    if (threadIdx.x != 0)
        return;

    brief.three_products = is_complex<T> && stack.three_products && !brief.trial.split &&
                           parts_are_alike(found.real_sum, found.imaginary_sum);
    /* The square copies the whole job, before there is a plan. */
    memset(stack.jobs + job, 0, sizeof(large_job));
    stack.jobs[job].brief = brief;
    expm_survey &survey = stack.notes[job].survey;
    survey.structure = brief.structure;
    survey.mean = mean;
    survey.shifted = shifted;
    survey.largest = from_leading_word(found.largest);
    if (reply) {
        stack.replies[job].brief = brief;
        announce(stack.replies[job], LARGE_STRUCTURE_KNOWN);
    }
}

__global__ void split_kernel(const double *parts, double *heads, double *tails, int count,
                             int64_t ld)
{
    const int64_t column = blockIdx.x * ld;
    for (int64_t i = column + threadIdx.x; i < column + count; i += blockDim.x) {
        const double head = expm_split_head(parts[i]);
        tails[i] = parts[i] - head;
        heads[i] = head;
    }
}

} // namespace

cudaError_t large_split(const cuda_state *state, const large_stack *stack, int job, int slot,
                        int heads, int tails)
{
    const int parts = type_is_complex(stack->type) ? 2 : 1;
    const auto start = [&](int number) {
        return static_cast<double *>(large_entry(stack, job, number, 0, 0));
    };
    return launch(split_kernel, stack->n, SHIFT_THREADS, 0, state->stream, start(slot),
                  start(heads), start(tails), parts * stack->rows, int64_t{parts} * stack->ld);
}

cudaError_t large_load(const cuda_state *state, const large_stack *stack, bool reply)
{
    return with_type(stack->type, [&](auto zero) {
        using T = decltype(zero);
        const dim3 grid(large_patch_pairs(large_patches(stack->n)), stack->count);
        const cudaError_t error =
            launch_chained(state, load_kernel<T>, grid, LOAD_THREADS, 0, *stack);
        return error ? error
                     : launch_chained(state, shift_kernel<T>, stack->count, SHIFT_THREADS, 0,
                                      *stack, reply);
    });
}
