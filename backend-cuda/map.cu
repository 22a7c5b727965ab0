/* The kernels of the map slot. */
#include "backend-cuda/kernels.h"
#include "backend-cuda/reduce.cuh"
#include "core/map.h"

#include <initializer_list>

namespace
{
constexpr int THREADS = REDUCTION_THREADS;
constexpr int64_t MOST_BLOCKS = 1 << 30, MOST_BLOCKS_ACROSS = 65535;

/* Elements of a thread, all loaded before any is stored, so that enough loads are in flight. */
template <typename T> constexpr int SHARE = 32 / sizeof(T);
template <typename T>
constexpr matexa_type TAG = sizeof(Real<T>) == 4 ? (is_complex<T> ? MATEXA_C : MATEXA_S)
                                                 : (is_complex<T> ? MATEXA_Z : MATEXA_D);

template <typename T> __device__ __forceinline__ matexa_scalar as_scalar(T x)
{
    return {real_part(x), imag_part(x)};
}

template <typename T, map_function FUNCTION>
__device__ __forceinline__ void map_share(const map_args &args, int64_t row, int64_t line)
{
    const int64_t matrix = args.c.batch == 1 ? 0 : line / args.c.cols;
    const int64_t col = line - matrix * args.c.cols;
    const int step = int(blockDim.x);
    const int reach = int(least(args.c.rows - row, THREADS * SHARE<T>));
    const int64_t a_start = view_offset(&args.a, row, col, matrix);
    const int64_t b_start = view_offset(&args.b, row, col, matrix);
    const int64_t c_start = view_offset(&args.c, row, col, matrix);
    const int64_t index = args.first_index + view_offset(&args.index, row, col, matrix);
    T a[SHARE<T>] = {};
    T b[SHARE<T>] = {};
#pragma unroll
    for (int i = 0; i < SHARE<T>; i++) {
        if (map_inputs(FUNCTION) > 0 && i * step < reach)
            a[i] = view_load<T>(args.a, a_start + i * (step * args.a.row_stride));
        if (map_inputs(FUNCTION) > 1 && i * step < reach)
            b[i] = view_load<T>(args.b, b_start + i * (step * args.b.row_stride));
    }
#pragma unroll
    for (int i = 0; i < SHARE<T>; i++) {
        if (i * step >= reach)
            break;
        const matexa_scalar value =
            map_element(&args, FUNCTION, TAG<T>, index + i * (step * args.index.row_stride),
                        as_scalar(a[i]), as_scalar(b[i]));
        view_store(args.c, c_start + i * (step * args.c.row_stride), from_scalar<T>(value));
    }
}

/* x runs down the rows, and y over the columns of all matrices. */
template <typename T, map_function FUNCTION>
__global__ void __launch_bounds__(THREADS) map_elements(const map_args args)
{
    const int64_t block_rows = int64_t(blockDim.x) * SHARE<T>;
    for (int64_t line = int64_t(blockIdx.y) * blockDim.y + threadIdx.y;
         line < args.c.cols * args.c.batch; line += int64_t(gridDim.y) * blockDim.y)
        for (int64_t row = blockIdx.x * block_rows + threadIdx.x; row < args.c.rows;
             row += gridDim.x * block_rows)
            map_share<T, FUNCTION>(args, row, line);
}

template <typename T> struct alignas(16) Pack {
    static constexpr int COUNT = 16 / sizeof(T);
    T at[COUNT];
};

/* For views that are one aligned run, where indexing would cost more than the elements. */
template <typename T, map_function FUNCTION>
__global__ void __launch_bounds__(THREADS) map_packs(const map_args args, int64_t packs)
{
    const int64_t pack = int64_t(blockIdx.x) * THREADS + threadIdx.x;
    if (pack >= packs)
        return;
    Pack<T> a = {};
    Pack<T> b = {};
    if (map_inputs(FUNCTION) > 0)
        a = static_cast<const Pack<T> *>(args.a.data)[pack];
    if (map_inputs(FUNCTION) > 1)
        b = static_cast<const Pack<T> *>(args.b.data)[pack];
#pragma unroll
    for (int i = 0; i < Pack<T>::COUNT; i++) {
        const int64_t index =
            args.first_index + (pack * Pack<T>::COUNT + i) * args.index.row_stride;
        a.at[i] = from_scalar<T>(
            map_element(&args, FUNCTION, TAG<T>, index, as_scalar(a.at[i]), as_scalar(b.at[i])));
    }
    static_cast<Pack<T> *>(args.c.data)[pack] = a;
}

/* Normal numbers are bound by the rate of instructions. A thread takes each step for several pairs
 * at once, and with no test between them, so that they share the loads of coefficients. */
constexpr int PAIRS_PER_THREAD = 8, PAIRS_PER_BLOCK = THREADS * PAIRS_PER_THREAD;

template <typename R>
__global__ void __launch_bounds__(THREADS)
    draw_normals(Complex<R> *pairs, uint64_t key, int64_t first_pair)
{
    const int64_t first = int64_t(blockIdx.x) * PAIRS_PER_BLOCK + threadIdx.x;
    const uint64_t own_key = random_skip(key, 2 * (first_pair + first));
    logarithm logarithms[PAIRS_PER_THREAD];
    double radii[PAIRS_PER_THREAD];
#pragma unroll
    for (int i = 0; i < PAIRS_PER_THREAD; i++)
        logarithms[i] = gaussian_logarithm(random_word(own_key, 2 * i * THREADS));
#pragma unroll
    for (int i = 0; i < PAIRS_PER_THREAD; i++)
        radii[i] = gaussian_square(logarithms[i]);
#pragma unroll
    for (int i = 0; i < PAIRS_PER_THREAD; i++)
        radii[i] = sqrt(radii[i]);
#pragma unroll
    for (int i = 0; i < PAIRS_PER_THREAD; i++)
        pairs[first + i * THREADS] = from_scalar<Complex<R>>(
            gaussian_pair(radii[i], random_word(own_key, 2 * i * THREADS + 1)));
}

/* These launch a kernel on the front of one aligned run, and set *done to its elements. */
template <typename T>
cudaError_t launch_normals(const map_args &args, int64_t *done, cudaStream_t stream)
{
    constexpr int ELEMENTS_PER_PAIR = is_complex<T> ? 1 : 2;
    const int64_t blocks = least(args.c.rows / ELEMENTS_PER_PAIR / PAIRS_PER_BLOCK, MOST_BLOCKS);
    if (!blocks || args.index.row_stride != 1 || args.first_index % ELEMENTS_PER_PAIR)
        return cudaSuccess;
    *done = blocks * PAIRS_PER_BLOCK * ELEMENTS_PER_PAIR;
    return launch(draw_normals<Real<T>>, blocks, THREADS, 0, stream,
                  static_cast<Complex<Real<T>> *>(args.c.data), args.key,
                  args.first_index / ELEMENTS_PER_PAIR);
}

template <typename T, map_function FUNCTION>
cudaError_t launch_packs(const map_args &args, int64_t *done, cudaStream_t stream)
{
    if constexpr (FUNCTION == MAP_NORMAL) {
        return launch_normals<T>(args, done, stream);
    } else {
        const int64_t packs = least(args.c.rows / Pack<T>::COUNT, MOST_BLOCKS * THREADS);
        *done = packs * Pack<T>::COUNT;
        return packs ? launch(map_packs<T, FUNCTION>, ceil_div(packs, THREADS), THREADS, 0, stream,
                              args, packs)
                     : cudaSuccess;
    }
}

bool has_packs(const matexa_view &view)
{
    return !view.data || (view.row_stride == 1 && !view.conjugate &&
                          reinterpret_cast<uintptr_t>(view.data) % 16 == 0);
}

/* The threads of one y sum one matrix's column, in double. */
template <typename T> __global__ void __launch_bounds__(THREADS) sum_columns(const map_args args)
{
    using Share = Handful<T, 64>;
    for (int64_t first = int64_t(blockIdx.x) * blockDim.y; first < args.c.batch;
         first += int64_t(gridDim.x) * blockDim.y) {
        const int64_t matrix = first + threadIdx.y;
        const int64_t rows = matrix < args.c.batch ? args.a.rows : 0;
        InDouble<T> sum(0);
        for (int64_t row = threadIdx.x; row < rows; row += blockDim.x * Share::COUNT) {
            const Share x(args.a, matrix * args.a.batch_stride, args.a.row_stride, row, blockDim.x,
                          rows);
#pragma unroll
            for (int i = 0; i < Share::COUNT; i++)
                sum += InDouble<T>(x.at[i]);
        }
        sum = sum_along_x(sum);
        if (threadIdx.x == 0 && rows > 0)
            view_store(args.c, matrix * args.c.batch_stride, T(sum));
    }
}

/* A block whose x is the least power of two that covers width, if there is one. */
dim3 block_for(int64_t width)
{
    unsigned x = 1;
    while (x < THREADS && x < width)
        x *= 2;
    return {x, THREADS / x};
}

template <typename T, map_function FUNCTION>
cudaError_t launch_function(map_args args, cudaStream_t stream)
{
    if (args.c.cols * args.c.batch == 1 && has_packs(args.a) && has_packs(args.b) &&
        has_packs(args.c)) {
        int64_t done = 0;
        const cudaError_t error = launch_packs<T, FUNCTION>(args, &done, stream);
        if (error || done == args.c.rows)
            return error;
        for (matexa_view *view : {&args.a, &args.b, &args.c})
            view->data = view->data ? static_cast<T *>(view->data) + done : nullptr;
        args.c.rows -= done;
        args.first_index += done * args.index.row_stride;
    }
    /* Neighbouring threads should touch neighbouring elements, even if each then has fewer. */
    const dim3 block =
        block_for(args.c.rows <= WARP ? args.c.rows : WARP + args.c.rows / SHARE<T> / 2);
    const dim3 grid(
        unsigned(least(ceil_div(args.c.rows, int64_t(block.x) * SHARE<T>), MOST_BLOCKS)),
        unsigned(least(ceil_div(args.c.cols * args.c.batch, block.y), MOST_BLOCKS_ACROSS)));
    return launch(map_elements<T, FUNCTION>, grid, block, 0, stream, args);
}

template <typename T> cudaError_t launch_typed(map_args args, cudaStream_t stream)
{
    if (args.function == MAP_SUM) {
        const dim3 block = block_for(args.a.rows);
        return launch(sum_columns<T>, least(ceil_div(args.c.batch, block.y), MOST_BLOCKS), block, 0,
                      stream, args);
    }
    map_arrange(&args);
    if constexpr (is_complex<T>)
        if (args.function == MAP_DIVIDE_COMPLEX)
            return launch_function<T, MAP_DIVIDE_COMPLEX>(args, stream);
    if constexpr (TAG<T> == MATEXA_D)
        if (args.function == MAP_RECIPROCAL)
            return launch_function<T, MAP_RECIPROCAL>(args, stream);
    switch (args.function) {
    case MAP_FILL:
        return launch_function<T, MAP_FILL>(args, stream);
    case MAP_UNIFORM:
        return launch_function<T, MAP_UNIFORM>(args, stream);
    case MAP_NORMAL:
        return launch_function<T, MAP_NORMAL>(args, stream);
    case MAP_DIVIDE:
        return launch_function<T, MAP_DIVIDE>(args, stream);
    default:
        return launch_function<T, MAP_MULTIPLY>(args, stream);
    }
}
} // namespace

cudaError_t launch_map(const map_args *args, cudaStream_t stream)
{
    return with_type(args->c.type,
                     [&](auto t) { return launch_typed<decltype(t)>(*args, stream); });
}
