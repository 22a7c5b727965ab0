/* The product of split operands; see split.cuh. A block sums one tile of C, and writes it only if
 * it passes a test of accuracy. A second kernel makes the other tiles in the ordinary way. */
#include "backend-cuda/factors.cuh"
#include "backend-cuda/wgmma.cuh"

namespace split
{
namespace
{
constexpr int THREADS = LINES / GROUP_LINES * WARPGROUP;
constexpr int PAIRS = LINES / 2;
constexpr int STAGES = 3;
constexpr int BAND = 12; /* Rows of tiles that are taken together, so that the cache serves them. */
constexpr size_t SWIZZLE_ALIGNMENT = 1024;

/* A faint element is off by at most 2^-36, and meets one below 2^15. A sum that is this many times
 * the count of faint elements has thus lost at most 2^-24 of itself, and so of |A||B|. */
constexpr float SAFE_PER_FAINT = 0x1p3F;

struct Shared {
    union {
        Panel a[STAGES];
        float2 result[LINES][PAIRS + 4]; /* By columns, padded against bank conflicts. */
    };
    Panel b[STAGES];
    Line a_lines[LINES], b_lines[LINES];
    Barrier filled[STAGES];
    unsigned finished[STAGES]; /* Warps that are done with the stage. */
};

/* A few tiles past whole waves would leave most of the device idle for one more. So that many tiles
 * of the bottom row are each cut along the depth, and summed by blocks at the end of the grid. */
struct Tail {
    static constexpr int MOST_PIECES = 8, MOST_BLOCKS = 128, LEAST_STEPS = 4;
    using Piece = float[SUMS][THREADS];

    int tiles, pieces; /* Of each tile. */
    Piece *sums;
    unsigned *arrivals; /* For each tile. */
};

struct Problem {
    Operand a, b;
    cuda_shape shape;
    Tail tail;
    int *unsafe; /* One flag per tile. */
};

struct Tile {
    int row, col;
    int first_step, steps; /* There are none if the tile is not wanted. */
    int piece;             /* Among all of the tail's; negative for a whole tile. */
};

/* parts is 2 for a complex product, whose rows and depth are doubled. */
[[maybe_unused]] __device__ Tile tile_of(const Problem &problem, int parts)
{
    const Tail &tail = problem.tail;
    if (const int piece = int(blockIdx.x) - problem.a.tiles * problem.b.tiles; piece >= 0) {
        const int begin = problem.a.steps * (piece % tail.pieces) / tail.pieces;
        const int end = problem.a.steps * (piece % tail.pieces + 1) / tail.pieces;
        return {problem.a.tiles - 1, piece / tail.pieces, begin, end - begin, piece};
    }
    const int per_band = BAND * problem.b.tiles;
    const int first_row = blockIdx.x / per_band * BAND;
    const int height = min(BAND, problem.a.tiles - first_row);
    const int row = first_row + blockIdx.x % per_band % height;
    const int col = blockIdx.x % per_band / height;

    constexpr int STEPS_PER_TILE = LINES / DEPTH;
    const int row_begin = row * STEPS_PER_TILE;
    const int row_end = row_begin + STEPS_PER_TILE;
    const int col_begin = col * parts * STEPS_PER_TILE;
    const int col_end = col_begin + parts * STEPS_PER_TILE;
    int begin = 0;
    int end = problem.a.steps;
    if ((problem.shape == CUDA_LOWER_HALF && row_end <= col_begin) ||
        (row == problem.a.tiles - 1 && col < tail.tiles)) {
        end = 0;
    } else if (problem.shape == CUDA_UPPER_TRIANGLES) {
        begin = row_begin;
        end = min(end, col_end);
    } else if (problem.shape == CUDA_LOWER_TRIANGLES) {
        begin = col_begin;
        end = min(end, row_end);
    }
    return {row, col, begin, max(end - begin, 0), -1};
}

/* The tensor cores round sums toward zero, which would bias a long one. So each step's main term
 * starts from zero, and is added outside them while they work on the two small terms. */
[[maybe_unused]] __device__ __forceinline__ void sum_tile(Shared &shared, const Panel *a,
                                                          const Panel *b, int steps, Sums &total)
{
    const auto request = [&](int step) {
        fetch(shared.a[step % STAGES], a[step], shared.filled[step % STAGES]);
        fetch(shared.b[step % STAGES], b[step], shared.filled[step % STAGES]);
    };
    if (threadIdx.x == 0)
        for (int step = 0; step < min(steps, STAGES); step++)
            request(step);
    __syncwarp();

    Sums main = {};
    Sums small = {};
    for (int step = 0; step < steps; step++) {
        Panel &left = shared.b[step % STAGES];
        Panel &right = shared.a[step % STAGES];
        barrier_wait(shared.filled[step % STAGES], step / STAGES);
        begin_products();
        multiply(main, left.high, right.high, false);
        commit_products();
        multiply(small, left.high, right.low, true);
        multiply(small, left.low, right.high, true);
        commit_products();
        await_products<1>(main);
#pragma unroll
        for (int i = 0; i < SUMS; i++)
            total[i] += main[i];
        await_products<0>(small);

        /* The warp that finishes a stage last refills it. */
        if (threadIdx.x % WARP == 0 && step + STAGES < steps &&
            atomicInc(&shared.finished[step % STAGES], THREADS / WARP - 1) == THREADS / WARP - 1)
            request(step + STAGES);
        __syncwarp();
    }
#pragma unroll
    for (int i = 0; i < SUMS; i++)
        total[i] = fmaf(small[i], 1 / LOW_SCALE, total[i]);
}

/* Returns whether this block is the tile's last, and so gets the sum of its pieces in their order.
 */
[[maybe_unused]] __device__ __forceinline__ bool join_pieces(const Tail &tail, const Tile &tile,
                                                             Sums &sums)
{
#pragma unroll
    for (int i = 0; i < SUMS; i++)
        tail.sums[tile.piece][i][threadIdx.x] = sums[i];
    __threadfence();
    __syncthreads();
    if (!__syncthreads_or(threadIdx.x == 0 &&
                          atomicAdd(&tail.arrivals[tile.col], 1U) == unsigned(tail.pieces - 1)))
        return false;
    __threadfence();
#pragma unroll 1
    for (int piece = 0; piece < tail.pieces; piece++) {
#pragma unroll
        for (int i = 0; i < SUMS; i++)
            sums[i] = (piece ? sums[i] : 0) +
                      __ldcg(&tail.sums[tile.col * tail.pieces + piece][i][threadIdx.x]);
    }
    return true;
}

__device__ __forceinline__ bool is_safe(const Line &a, const Line &b, float sum)
{
    /* A line of zeros makes the sum exact, whatever the other holds. */
    const unsigned faint = a.largest && b.largest ? a.faint + b.faint : 0;
    return a.is_finite() & b.is_finite() & (fabsf(sum) >= SAFE_PER_FAINT * float(faint));
}

/* With by_modulus, one part of a complex sum may be lost beside the other. */
[[maybe_unused]] __device__ __forceinline__ bool share_is_safe(const Shared &shared,
                                                               bool by_modulus)
{
    const int pair = threadIdx.x % PAIRS;
    const Line first = shared.a_lines[2 * pair];
    const Line second = shared.a_lines[2 * pair + 1];
    bool safe = true;
#pragma unroll 4
    for (int col = threadIdx.x / PAIRS; col < LINES; col += THREADS / PAIRS) {
        float2 sums = shared.result[col][pair];
        if (by_modulus)
            sums.x = sums.y = fmaxf(fabsf(sums.x), fabsf(sums.y));
        safe &= is_safe(first, shared.b_lines[col], sums.x) &
                is_safe(second, shared.b_lines[col], sums.y);
    }
    return safe;
}

template <typename T>
__device__ __forceinline__ void write_tile(const gemm_args &args, const Shared &shared,
                                           const Tile &tile)
{
    constexpr int IN_FLIGHT = 8;
    constexpr int PARTS = sizeof(T) / sizeof(float);
    constexpr int ROWS = LINES / PARTS;
    const int i = threadIdx.x % ROWS;
    const int64_t row = int64_t(tile.row) * ROWS + i;
    const int64_t first_col = int64_t(tile.col) * LINES;
    const int cols = row < args.c.rows ? int(least(LINES, args.c.cols - first_col)) : 0;
    const int64_t corner = view_offset(&args.c, row, first_col, blockIdx.y);
    const int row_exponent = shared.a_lines[PARTS * i].exponent();
    const Factors<T> factors(args);
#pragma unroll 1
    for (int first = threadIdx.x / ROWS * IN_FLIGHT; first < cols;
         first += THREADS / ROWS * IN_FLIGHT) {
        T old[IN_FLIGHT];
#pragma unroll
        for (int j = 0; j < IN_FLIGHT; j++)
            old[j] = factors.reads_c() && first + j < cols
                         ? view_load<T>(args.c, corner + (first + j) * args.c.col_stride)
                         : T(0);
#pragma unroll
        for (int j = 0; j < IN_FLIGHT; j++) {
            const int col = first + j;
            const double scale = power_of_two(-row_exponent - shared.b_lines[col].exponent());
            const T sum =
                T(scale * InDouble<T>(reinterpret_cast<const T *>(shared.result[col])[i]));
            if (col < cols)
                view_store(args.c, corner + col * args.c.col_stride, factors.apply(sum, old[j]));
        }
    }
}

/* B is the tensor cores' left operand, so that a thread's sums are pairs of adjacent rows. */
template <typename T>
__global__ void __launch_bounds__(THREADS, 1)
    split_gemm(const gemm_args args, const Problem problem)
{
    /* The host launches this only where the device has wgmma. */
#if !defined(__CUDA_ARCH__) || defined(__CUDA_ARCH_FEAT_SM90_ALL)
    const Tile tile = tile_of(problem, is_complex<T> ? 2 : 1);
    if (tile.steps == 0)
        return;
    char *memory = dynamic_shared<char>();
    Shared &shared = *reinterpret_cast<Shared *>(memory + -reinterpret_cast<uintptr_t>(memory) %
                                                              SWIZZLE_ALIGNMENT);
    const int64_t a_tile = int64_t(blockIdx.y) * problem.a.tiles + tile.row;
    const int64_t b_tile = int64_t(blockIdx.y) * problem.b.tiles + tile.col;
    if (threadIdx.x < STAGES) {
        barrier_create(shared.filled[threadIdx.x], 2);
        shared.finished[threadIdx.x] = 0;
    }
    if (threadIdx.x < LINES) {
        shared.a_lines[threadIdx.x] = problem.a.lines[a_tile * LINES + threadIdx.x];
        shared.b_lines[threadIdx.x] = problem.b.lines[b_tile * LINES + threadIdx.x];
    }
    __syncthreads();

    Sums sums = {};
    sum_tile(shared, problem.a.panels + a_tile * problem.a.steps + tile.first_step,
             problem.b.panels + b_tile * problem.b.steps + tile.first_step, tile.steps, sums);
    if (tile.piece >= 0 && !join_pieces(problem.tail, tile, sums))
        return;

    __syncthreads();
#pragma unroll
    for (int i = 0; i < SUMS; i += 2)
        shared.result[left_line(i)][right_line(i) / 2] = make_float2(sums[i], sums[i + 1]);
    __syncthreads();
    /* On the diagonal of a Hermitian product, one part cancels to zero. */
    if (__syncthreads_and(share_is_safe(shared, is_complex<T> && problem.shape == CUDA_LOWER_HALF)))
        write_tile<T>(args, shared, tile);
    else if (threadIdx.x == 0)
        problem.unsafe[b_tile * problem.a.tiles + tile.row] = 1;
#endif
}

/* Scratch holds what must start as zero, then the panels, then the tail's sums. */
struct Layout {
    int a_tiles, b_tiles, steps, tail_blocks;
    size_t a_lines, b_lines, flags, zeroed_bytes, tail_offset, bytes;

    Layout(const cuda_device &device, int64_t m, int64_t n, int64_t k, int64_t batch)
        : a_tiles(int(ceil_div(m, LINES))), b_tiles(int(ceil_div(n, LINES))),
          steps(int(ceil_div(k, DEPTH))),
          tail_blocks(batch == 1 && int64_t(a_tiles) * b_tiles > device.multiprocessors
                          ? int(least(least(device.multiprocessors, Tail::MOST_BLOCKS),
                                      int64_t(b_tiles) * Tail::MOST_PIECES))
                          : 0),
          a_lines(batch * a_tiles * LINES), b_lines(batch * b_tiles * LINES),
          flags(batch * a_tiles * b_tiles),
          zeroed_bytes(aligned_bytes((a_lines + b_lines) * sizeof(Line) +
                                     (flags + tail_blocks) * sizeof(int))),
          tail_offset(zeroed_bytes + (a_lines + b_lines) / LINES * steps * sizeof(Panel)),
          bytes(tail_offset + tail_blocks * sizeof(Tail::Piece))
    {
    }
};

/* Triangular products have no waves, since their tiles differ in depth. */
Tail choose_tail(const cuda_device &device, const Layout &layout, cuda_shape shape, int parts)
{
    int64_t wanted = 0;
    for (int col = 0; col < layout.b_tiles; col++)
        wanted +=
            layout.a_tiles - (shape == CUDA_LOWER_HALF ? least(col * parts, layout.a_tiles) : 0);
    const int tiles = int(wanted % device.multiprocessors);
    if ((shape != CUDA_FULL && shape != CUDA_LOWER_HALF) || tiles == 0 || tiles > layout.b_tiles ||
        tiles == wanted)
        return {};
    const int pieces = int(least(least(layout.tail_blocks / tiles, Tail::MOST_PIECES),
                                 layout.steps / Tail::LEAST_STEPS));
    return pieces > 1 ? Tail{tiles, pieces, nullptr, nullptr} : Tail{};
}
} // namespace
} // namespace split

size_t split_gemm_bytes(const cuda_state *state, int64_t m, int64_t n, int64_t k, int64_t batch)
{
    return split::Layout(state->device, m, n, k, batch).bytes;
}

cudaError_t launch_split_gemm(const cuda_state *state, const gemm_args *args, cuda_shape shape,
                              void *scratch)
{
    using namespace split;
    cudaStream_t stream = state->stream;
    const int parts = args->c.type == MATEXA_S ? 1 : 2;
    const Layout layout(state->device, parts * args->c.rows, args->c.cols, parts * args->a.cols,
                        args->c.batch);
    Line *lines = static_cast<Line *>(scratch);
    Panel *panels = reinterpret_cast<Panel *>(static_cast<char *>(scratch) + layout.zeroed_bytes);
    int *flags = reinterpret_cast<int *>(lines + layout.a_lines + layout.b_lines);
    Tail tail = choose_tail(state->device, layout, shape, parts);
    tail.sums = reinterpret_cast<Tail::Piece *>(static_cast<char *>(scratch) + layout.tail_offset);
    tail.arrivals = reinterpret_cast<unsigned *>(flags + layout.flags);
    const Problem problem = {{panels, lines, layout.a_tiles, layout.steps},
                             {panels + layout.a_lines / LINES * layout.steps,
                              lines + layout.a_lines, layout.b_tiles, layout.steps},
                             shape,
                             tail,
                             flags};
    const tile_choice unsafe = {problem.unsafe, LINES / parts, LINES, layout.a_tiles,
                                layout.b_tiles};

    cudaError_t error = cudaMemsetAsync(scratch, 0, layout.zeroed_bytes, stream);
    if (!error)
        error = launch_split(*args, problem.a, problem.b, stream);
    if (!error)
        error =
            launch(parts == 1 ? split_gemm<float> : split_gemm<Complex<float>>,
                   dim3(layout.a_tiles * layout.b_tiles + tail.tiles * tail.pieces, args->c.batch),
                   THREADS, sizeof(Shared) + SWIZZLE_ALIGNMENT, stream, *args, problem);
    return error ? error : launch_tiled_gemm(args, &unsafe, stream);
}
