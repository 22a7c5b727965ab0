/* How a team reaches its input and output. */
#ifndef MATEXA_CUDA_FUSED_ACCESS_CUH
#define MATEXA_CUDA_FUSED_ACCESS_CUH

#include "backend-cuda/device.cuh"

#include <type_traits>

template <typename T> using InSingle = std::conditional_t<is_complex<T>, Complex<float>, float>;

/* Whether a view's elements are of type T and aligned for it. */
template <typename T> __device__ __forceinline__ bool is_native(const matexa_view &view)
{
    return (sizeof(Real<T>) == sizeof(float) || !type_is_single(view.type)) &&
           (!is_complex<T> || reinterpret_cast<uintptr_t>(view.data) % sizeof(T) == 0);
}

/* Any view's elements. Promoted matrices are stored in single, and computed in double. */
template <typename T> struct AnyElements {
    const matexa_view &view;

    __device__ __forceinline__ bool narrow() const
    {
        return sizeof(Real<T>) == sizeof(double) && type_is_single(view.type);
    }

    /* As stored: conjugation is left to the reader. */
    __device__ __forceinline__ T load(int64_t offset) const
    {
        matexa_view stored = view;
        stored.conjugate = 0;
        return narrow() ? T(view_load<InSingle<T>>(stored, offset)) : view_load<T>(stored, offset);
    }

    __device__ __forceinline__ void store(int64_t offset, T value) const
    {
        if (narrow())
            view_store(view, offset, InSingle<T>(value));
        else
            view_store(view, offset, value);
    }
};

/* A matrix where the caller keeps it. read(function) calls function(load), with load(row, col);
 * write(function) calls function(store), with store(row, col, value). */
template <typename T> struct DirectAccess {
    const matexa_view &a, &e;
    int64_t matrix, source; /* In e and in a. */

    __device__ __forceinline__ DirectAccess(const matexa_view &from, const matexa_view &to,
                                            int64_t number)
        : a(from), e(to), matrix(number), source(number)
    {
    }

    __device__ __forceinline__ bool in_place() const
    {
        return a.data == e.data;
    }

    template <typename Function> __device__ __forceinline__ void read(Function function) const
    {
        if (is_plain(a)) {
            const T *start = static_cast<const T *>(a.data) + source * a.batch_stride;
            function([&](int row, int col) { return (start + row * a.row_stride)[col]; });
        } else {
            function([&](int row, int col) {
                return AnyElements<T>{a}.load(view_offset(&a, row, col, source));
            });
        }
    }

    template <typename Function> __device__ __forceinline__ void write(Function function) const
    {
        if (is_plain(e)) {
            T *start = static_cast<T *>(e.data) + matrix * e.batch_stride;
            function([&](int row, int col, T value) { (start + row * e.row_stride)[col] = value; });
        } else {
            function([&](int row, int col, T value) {
                AnyElements<T>{e}.store(view_offset(&e, row, col, matrix), value);
            });
        }
    }

  private:
    __device__ __forceinline__ static bool is_plain(const matexa_view &view)
    {
        return view.col_stride == 1 && is_native<T>(view);
    }
};

/* A lone thread's matrix, in shared memory. Threads that each read their own matrix from global
 * memory would waste most of each transfer, so a warp moves its matrices together. */
template <typename T, int Size> struct StagedAccess {
    static constexpr int AREA = Size * Size;
    static constexpr int PITCH = AREA | 1; /* Odd, to spread the lanes over the banks. */

    T *warp_stage;
    int64_t matrix;   /* This lane's; negative if it has none. */
    bool consecutive; /* Every lane has one, and they follow each other. */

    __device__ __forceinline__ bool in_place() const
    {
        return true;
    }

    template <typename Function> __device__ __forceinline__ void read(Function function) const
    {
        function([&](int row, int col) { return own()[row * Size + col]; });
    }

    template <typename Function> __device__ __forceinline__ void write(Function function) const
    {
        function([&](int row, int col, T value) { own()[row * Size + col] = value; });
    }

    __device__ __forceinline__ void fetch(const matexa_view &view) const
    {
        move(
            view, [](T &staged, const T &element) { staged = element; },
            [&](T &staged, int64_t offset) { staged = AnyElements<T>{view}.load(offset); });
    }

    /* For lanes that mostly share their matrices, and so waste nothing by reading alone. */
    __device__ __forceinline__ void fetch_own(const matexa_view &view, int64_t source) const
    {
        if (matrix < 0)
            return;
#pragma unroll 1
        for (int row = 0; row < Size; row++) {
#pragma unroll
            for (int col = 0; col < Size; col++)
                own()[row * Size + col] =
                    AnyElements<T>{view}.load(view_offset(&view, row, col, source));
        }
    }

    /* A matrix left for promotion is written back as it came, which harms nothing. */
    __device__ __forceinline__ void flush(const matexa_view &view) const
    {
        move(
            view, [](const T &staged, T &element) { element = staged; },
            [&](const T &staged, int64_t offset) { AnyElements<T>{view}.store(offset, staged); });
    }

  private:
    __device__ __forceinline__ T *own() const
    {
        return warp_stage + threadIdx.x % WARP * PITCH;
    }

    template <typename Packed, typename Any>
    __device__ __forceinline__ void move(const matexa_view &view, Packed move_packed,
                                         Any move_any) const
    {
        const int lane = int(threadIdx.x % WARP);
        const bool packed = is_native<T>(view) && view.batch_stride == AREA &&
                            (Size == 1 || (view.row_stride == Size && view.col_stride == 1));
        __syncwarp();
        if (packed && consecutive) {
            T *start = static_cast<T *>(view.data) + (matrix - lane) * AREA + lane;
#pragma unroll
            for (int turn = 0; turn < AREA; turn++) {
                const unsigned element = turn * WARP + lane;
                move_packed(warp_stage[element + element / AREA * (PITCH - AREA)],
                            start[turn * WARP]);
            }
        } else {
#pragma unroll 4
            for (int turn = 0; turn < AREA; turn++) {
                const int owner = (turn * WARP + lane) / AREA;
                const int entry = (turn * WARP + lane) % AREA;
                const int64_t owned = __shfl_sync(ALL_LANES, (long long)matrix, owner);
                if (owned >= 0)
                    move_any(warp_stage[owner * PITCH + entry],
                             view_offset(&view, entry / Size, entry % Size, owned));
            }
        }
        __syncwarp();
    }
};

#endif
