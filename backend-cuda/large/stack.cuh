/* The kernels' side of stack.h: addresses and reductions. */
#ifndef MATEXA_CUDA_LARGE_STACK_CUH
#define MATEXA_CUDA_LARGE_STACK_CUH

#include "backend-cuda/chain.cuh"
#include "backend-cuda/large/stack.h"
#include "backend-cuda/warp.cuh"

#include <initializer_list>
#include <type_traits>

#define DEVICE_INLINE __device__ __forceinline__

/* Consecutive elements that move in one access. */
template <typename T, int COUNT = LARGE_PACK_BYTES / sizeof(T)>
struct alignas(COUNT * sizeof(T)) Pack {
    static constexpr int SIZE = COUNT;
    T at[COUNT];

    static DEVICE_INLINE Pack load(const T *from)
    {
        return *reinterpret_cast<const Pack *>(from);
    }

    /* Into global memory. The compiler would split a plain assignment. */
    DEVICE_INLINE void store(T *to) const
    {
#ifdef __CUDA_ARCH__
        uint4 words;
        static_assert(sizeof words == sizeof at);
        memcpy(&words, at, sizeof words);
        __stwb(reinterpret_cast<uint4 *>(to), words);
#else
        *reinterpret_cast<Pack *>(to) = *this;
#endif
    }
};

template <typename T> DEVICE_INLINE T *array_of(const large_arrays &arrays, int job)
{
    return reinterpret_cast<T *>(arrays.first + job * arrays.stride);
}

template <typename Record> DEVICE_INLINE Record *records_of(const large_stack &stack, int job)
{
    static_assert(sizeof(Record) <= LARGE_RECORD_BYTES);
    return array_of<Record>(stack.records, job);
}

template <typename T> DEVICE_INLINE T *slot_of(const large_stack &stack, int job, int slot)
{
    return array_of<T>(stack.slots, job) + slot * stack.slot_elements;
}

DEVICE_INLINE int64_t slot_offset(const large_stack &stack, int row, int col)
{
    return row + static_cast<int64_t>(col) * stack.ld;
}

/* The probe's block of vectors. */
template <typename T> DEVICE_INLINE T *block_before(const large_stack &stack, int job, int step)
{
    return array_of<T>(stack.vectors, job) + step % 2 * EXPM_PROBE_COLUMNS * stack.ld;
}

DEVICE_INLINE int selected_job(const large_selection &selection, int place)
{
    return selection.listed ? selection.list[place] : place;
}

template <typename T> DEVICE_INLINE matexa_scalar to_scalar(T x)
{
    return scalar_of(real_part(x), imag_part(x));
}

/* |Re x| + |Im x| */
template <typename T> DEVICE_INLINE double size_of(T x)
{
    const double re = fabs(static_cast<double>(real_part(x)));
    return is_complex<T> ? re + fabs(static_cast<double>(imag_part(x))) : re;
}

template <typename T> using InSingle = std::conditional_t<is_complex<T>, Complex<float>, float>;

/* The caller's views are in single precision where the arithmetic was promoted. */
template <typename T> DEVICE_INLINE bool holds_single(const large_stack &stack)
{
    return sizeof(Real<T>) == sizeof(float) || stack.precision.single_output;
}

template <typename T>
DEVICE_INLINE void store_output(const large_stack &stack, const matexa_view &view, int64_t offset,
                                T value)
{
    if (holds_single<T>(stack))
        view_store(view, offset, static_cast<InSingle<T>>(value));
    else
        view_store(view, offset, value);
}

/* Three real products err in each part by a rounding of both, which would drown a much smaller
 * part, such as a complex-step derivative. A part that is zero stays exactly so. */
DEVICE_INLINE bool parts_are_alike(double real_size, double imaginary_size)
{
    const double smaller = fmin(real_size, imaginary_size);
    return smaller == 0 || 16 * smaller >= fmax(real_size, imaginary_size);
}

DEVICE_INLINE large_rider_notes &large_notes_of_rider(const large_stack &stack, int job, int rider)
{
    return stack.rider_notes[job * stack.load + rider];
}

/* Tells the host that the reply's other members are ready. */
DEVICE_INLINE void announce(large_reply &reply, large_news news)
{
    __threadfence_system();
    *static_cast<volatile int *>(&reply.news) = news;
}

/* Reductions take a fixed order, so their bits repeat. A Record has merge(), and zeros are its
 * neutral value. */

/* Leaves the total of each group of LANES lanes in the first of them. */
template <int LANES = WARP, typename Record> DEVICE_INLINE Record warp_total(Record record)
{
    return reduce_lanes<LANES>(
        record, [](unsigned word, int by) { return __shfl_down_sync(ALL_LANES, word, by); },
        [](Record &total, const Record &part) { total.merge(part); });
}

/* Gives the first READERS threads the total of the records in each warp's lane 0. A kernel may call
 * it once for each type of record. */
template <int THREADS, int READERS = 1, typename Record>
DEVICE_INLINE Record total_of_warps(const Record &record)
{
    __shared__ Record parts[THREADS / WARP];
    if (threadIdx.x % WARP == 0)
        parts[threadIdx.x / WARP] = record;
    __syncthreads();
    if (threadIdx.x >= READERS)
        return record;
    Record total = parts[0];
    for (int warp = 1; warp < THREADS / WARP; warp++)
        total.merge(parts[warp]);
    return total;
}

template <int THREADS, int READERS = 1, typename Record>
DEVICE_INLINE Record block_total(const Record &record)
{
    return total_of_warps<THREADS, READERS>(warp_total(record));
}

/* This thread's share of the records that an earlier kernel left. */
template <int THREADS, typename Record>
DEVICE_INLINE Record merge_records(const large_stack &stack, int job, int64_t count)
{
    const Record *records = records_of<Record>(stack, job);
    Record total = {};
#pragma unroll 4
    for (int64_t i = threadIdx.x; i < count; i += THREADS)
        total.merge(records[i]);
    return total;
}

template <int COUNT> struct Sums {
    double at[COUNT];

    DEVICE_INLINE void merge(const Sums &other)
    {
#pragma unroll
        for (int i = 0; i < COUNT; i++)
            at[i] += other.at[i];
    }
};

#endif
