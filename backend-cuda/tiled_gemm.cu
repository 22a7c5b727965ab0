/* An ordinary product of any views, for where cuBLAS cannot be called. */
#include "backend-cuda/factors.cuh"
#include "backend-cuda/kernels.h"

namespace
{
constexpr int SIDE = 16; /* Of the square of threads. */
constexpr int THREADS = SIDE * SIDE;
constexpr int DEPTH = 8;

/* A thread sums SPAN by SPAN elements, in runs of one 16-byte load. */
template <typename T> constexpr int SPAN = sizeof(T) == 4 ? 8 : 4;
template <typename T> constexpr int RUN = 16 / sizeof(T);
template <typename T> constexpr int TILE = SIDE * SPAN<T>;

template <typename T> struct alignas(16) Run {
    T at[RUN<T>];
};

/* DEPTH columns of A, or rows of B. The padding spreads stores along the depth over the banks. */
template <typename T> using Panel = Run<T>[DEPTH][TILE<T> / RUN<T> + 1];

/* Carries one thread's share of a panel from a view whose rows are the tile's. */
template <typename T> struct Carrier {
    static constexpr int COUNT = TILE<T> * DEPTH / THREADS;
    int row, col, row_step, col_step;
    int rows_left;
    int64_t offset, step;
    T values[COUNT];

    __device__ Carrier(const matexa_view &view, int64_t first_row, int64_t matrix)
    {
        const bool down = runs_down_columns(&view);
        row = down ? threadIdx.x % TILE<T> : threadIdx.x / DEPTH;
        col = down ? threadIdx.x / TILE<T> : threadIdx.x % DEPTH;
        row_step = down ? 0 : THREADS / DEPTH;
        col_step = down ? THREADS / TILE<T> : 0;
        rows_left = int(least(view.rows - first_row, TILE<T>)) - row;
        offset = view_offset(&view, first_row + row, col, matrix);
        step = view_offset(&view, row_step, col_step, 0);
    }

    __device__ void fetch(const matexa_view &view, int cols_left)
    {
#pragma unroll
        for (int i = 0; i < COUNT; i++)
            values[i] = i * row_step < rows_left && col + i * col_step < cols_left
                            ? view_load<T>(view, offset + i * step)
                            : T(0);
        offset += DEPTH * view.col_stride;
    }

    __device__ void deliver(Panel<T> &panel) const
    {
#pragma unroll
        for (int i = 0; i < COUNT; i++) {
            const int place = row + i * row_step;
            panel[col + i * col_step][place / RUN<T>].at[place % RUN<T>] = values[i];
        }
    }
};

template <typename T>
__device__ __forceinline__ void accumulate(const Panel<T> &a, const Panel<T> &b,
                                           T (&sums)[SPAN<T>][SPAN<T>])
{
    constexpr int RUNS = SPAN<T> / RUN<T>;
#pragma unroll
    for (int l = 0; l < DEPTH; l++) {
        Run<T> x[RUNS];
        Run<T> y[RUNS];
#pragma unroll
        for (int r = 0; r < RUNS; r++) {
            x[r] = a[l][threadIdx.x % SIDE + r * SIDE];
            y[r] = b[l][threadIdx.x / SIDE + r * SIDE];
        }
#pragma unroll
        for (int j = 0; j < SPAN<T>; j++)
#pragma unroll
            for (int i = 0; i < SPAN<T>; i++)
                sums[j][i] = multiply_add(x[i / RUN<T>].at[i % RUN<T>],
                                          y[j / RUN<T>].at[j % RUN<T>], sums[j][i]);
    }
}

template <typename T> __device__ __forceinline__ int place_in_tile(int thread, int i)
{
    return (thread + i / RUN<T> * SIDE) * RUN<T> + i % RUN<T>;
}

/* args.b is transposed, so that both operands are read alike. */
template <typename T>
__global__ void __launch_bounds__(THREADS, sizeof(T) < 16 ? 2 : 1)
    tiled_gemm(const gemm_args args, int64_t first_tile, const tile_choice choice)
{
    __shared__ Panel<T> a_panels[2];
    __shared__ Panel<T> b_panels[2];
    const int64_t tile = first_tile + blockIdx.x;
    const int64_t row_tiles = ceil_div(args.c.rows, TILE<T>);
    const int64_t col_tiles = ceil_div(args.c.cols, TILE<T>);
    const int64_t first_row = tile % row_tiles * TILE<T>;
    const int64_t first_col = tile / row_tiles % col_tiles * TILE<T>;
    const int64_t matrix = tile / row_tiles / col_tiles;
    if (choice.chosen &&
        !choice.chosen[first_row / choice.rows +
                       choice.row_tiles * (first_col / choice.cols + choice.col_tiles * matrix)])
        return;

    Carrier<T> a(args.a, first_row, matrix);
    Carrier<T> b(args.b, first_col, matrix);
    T sums[SPAN<T>][SPAN<T>] = {};
    int64_t left = args.a.cols;
    a.fetch(args.a, int(least(left, DEPTH)));
    b.fetch(args.b, int(least(left, DEPTH)));
    for (int side = 0; left > 0; side ^= 1) {
        a.deliver(a_panels[side]);
        b.deliver(b_panels[side]);
        __syncthreads();
        left -= DEPTH;
        a.fetch(args.a, int(least(left, DEPTH)));
        b.fetch(args.b, int(least(left, DEPTH)));
        accumulate<T>(a_panels[side], b_panels[side], sums);
    }

    const Factors<T> factors(args);
#pragma unroll
    for (int j = 0; j < SPAN<T>; j++) {
#pragma unroll
        for (int i = 0; i < SPAN<T>; i++) {
            const int64_t row = first_row + place_in_tile<T>(threadIdx.x % SIDE, i);
            const int64_t col = first_col + place_in_tile<T>(threadIdx.x / SIDE, j);
            if (row < args.c.rows && col < args.c.cols)
                factors.store(args.c, view_offset(&args.c, row, col, matrix), sums[j][i]);
        }
    }
}
} // namespace

cudaError_t launch_tiled_gemm(const gemm_args *given, const tile_choice *choice,
                              cudaStream_t stream)
{
    gemm_args args = *given;
    args.b = view_transposed(args.b);
    return with_type(args.c.type, [&](auto t) {
        using T = decltype(t);
        const int64_t tiles =
            ceil_div(args.c.rows, TILE<T>) * ceil_div(args.c.cols, TILE<T>) * args.c.batch;
        cudaError_t error = cudaSuccess;
        for (int64_t first = 0; first < tiles && !error; first += INT32_MAX)
            error = launch(tiled_gemm<T>, least(tiles - first, INT32_MAX), THREADS, 0, stream, args,
                           first, choice ? *choice : tile_choice{});
        return error;
    });
}
