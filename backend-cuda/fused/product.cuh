/* The product of two matrices that a team holds, through shared memory. */
#ifndef MATEXA_CUDA_FUSED_PRODUCT_CUH
#define MATEXA_CUDA_FUSED_PRODUCT_CUH

#include "backend-cuda/fused/team.cuh"
#include "backend-cuda/state.h"
#include "backend-cuda/tensor.cuh"

#include <type_traits>

/* The shared memory that a block may count on: on the two roomy architectures, and on any. */
constexpr size_t ROOMY_SHARED = 227 << 10;
constexpr size_t LEAST_SHARED = 64 << 10;
#if defined(__CUDA_ARCH__) && (__CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000)
constexpr size_t COMPILED_SHARED = ROOMY_SHARED;
#else
constexpr size_t COMPILED_SHARED = LEAST_SHARED;
#endif

/* On Hopper, single-precision factors are multiplied on the double-precision tensor cores. */
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900
constexpr bool DOUBLE_OUTRUNS_SINGLE = true;
#else
constexpr bool DOUBLE_OUTRUNS_SINGLE = false;
#endif

/* One operand in shared memory: a line for each inner index k, real and imaginary parts apart.
 * Each of Holders threads has Count elements of a line, which lie so as to move as vectors. */
template <typename T, int Holders, int Count, int Widest, int Padding> struct Operand {
    using R = Real<T>;
    static constexpr int WIDTH = Count % Widest == 0 ? Widest : Count % 2 == 0 ? 2 : 1;
    static constexpr int PARTS = is_complex<T> ? 2 : 1;
    static constexpr int LINE = PARTS * Holders * Count + Padding;
    struct alignas(WIDTH * sizeof(R)) Vector {
        R at[WIDTH];
    };

    R *lines;

    __device__ __forceinline__ R *place(int k, int holder, int element, int part) const
    {
        return lines + k * LINE + part * Holders * Count +
               (element / WIDTH * Holders + holder) * WIDTH + element % WIDTH;
    }

    template <typename Source>
    __device__ __forceinline__ void put(int k, int holder, Source element) const
    {
#pragma unroll
        for (int first = 0; first < Count; first += WIDTH) {
#pragma unroll
            for (int part = 0; part < PARTS; part++) {
                Vector vector;
#pragma unroll
                for (int w = 0; w < WIDTH; w++)
                    vector.at[w] =
                        part ? imag_part(element(first + w)) : real_part(element(first + w));
                *reinterpret_cast<Vector *>(place(k, holder, first, part)) = vector;
            }
        }
    }

    __device__ __forceinline__ void get(int k, int holder, T (&elements)[Count]) const
    {
#pragma unroll
        for (int first = 0; first < Count; first += WIDTH) {
            const Vector re = *reinterpret_cast<const Vector *>(place(k, holder, first, 0));
            const Vector im = *reinterpret_cast<const Vector *>(place(k, holder, first, PARTS - 1));
#pragma unroll
            for (int w = 0; w < WIDTH; w++)
                elements[first + w] = from_parts<T>(re.at[w], im.at[w]);
        }
    }
};

template <typename Crew> struct Product {
    using T = typename Crew::Value;
    using R = Real<T>;
    using Tile = typename Crew::Tile;
    static constexpr int SIZE = Crew::SIZE, ROWS = Crew::ROWS, COLS = Crew::COLS;
    static constexpr bool TENSOR_LAYOUT = Crew::LANE_ROWS == 8 && Crew::LANE_COLS == 4;
    static constexpr int VECTOR = 16 / sizeof(R);
    static constexpr int WIDEST = TENSOR_LAYOUT ? 2 : VECTOR;

    /* The paddings spread the lines that a warp touches together over the banks. */
    static constexpr int PADDING = TENSOR_LAYOUT ? 2 * VECTOR : VECTOR;
    using Left = Operand<T, Crew::GRID_ROWS, ROWS, WIDEST, PADDING>;
    using Right = Operand<T, Crew::GRID_COLS, COLS, WIDEST, PADDING>;

    static constexpr bool TENSOR =
        TENSOR_LAYOUT &&
        (sizeof(R) == sizeof(double) ? bool(HAVE_DOUBLE_MMA) : DOUBLE_OUTRUNS_SINGLE);
    using Sum = std::conditional_t<TENSOR, InDouble<T>, T>;

    /* An operand stays in registers if each thread holds all that it needs of it. */
    static constexpr bool KEEPS_RIGHT = Crew::GRID_ROWS == 1;
    static constexpr bool KEEPS_LEFT = Crew::SOLO || (TENSOR && Crew::GRID_COLS == 4);

    /* A team's shared memory, if operands pass through it in panels of this many lines. An odd
     * number of vectors keeps the teams of a warp on different banks. */
    __host__ __device__ static constexpr int team_reals(int lines)
    {
        const int operands = lines * (Left::LINE + (KEEPS_RIGHT ? 0 : Right::LINE));
        const int reals =
            Crew::UNIT_REALS + (operands > Crew::SUM_REALS ? operands : Crew::SUM_REALS);
        return (int(ceil_div(reals, VECTOR)) | int(Crew::WARPS == 1)) * VECTOR;
    }

    __host__ __device__ static constexpr int panel_lines(size_t room)
    {
        int lines = Crew::PANEL ? Crew::PANEL : SIZE;
        while (team_reals(lines) * sizeof(R) * Crew::PER_BLOCK > room)
            lines /= 2;
        return lines;
    }

    static constexpr int PANEL = Crew::SOLO ? SIZE : panel_lines(COMPILED_SHARED);

    /* A factor is anything that gives the thread's element (i, j) when called. */
    template <typename A, typename B>
    __device__ __forceinline__ static Tile of(const Crew &team, int n, const A &a, const B &b)
    {
        return sum_of(team, [&](auto &c) { add(team, n, a, b, c); });
    }

    /* a b + second_a second_b */
    template <typename A, typename B, typename SecondA, typename SecondB>
    __device__ __forceinline__ static Tile of(const Crew &team, int n, const A &a, const B &b,
                                              const SecondA &second_a, const SecondB &second_b)
    {
        return sum_of(team, [&](auto &c) {
            add(team, n, a, b, c);
            add(team, n, second_a, second_b, c);
        });
    }

  private:
    static constexpr int STEP = TENSOR ? 4 : 1;
    static constexpr int GROUP = TENSOR && PANEL % 8 == 0 ? 8 : TENSOR_LAYOUT && !TENSOR ? 2 : 4;

    template <typename Terms>
    __device__ __forceinline__ static Tile sum_of(const Crew &team, Terms add_terms)
    {
        Sum c[ROWS][COLS];
        team.each([&](int i, int j) { c[i][j] = Sum(0); });
        add_terms(c);
        Tile product;
        team.each([&](int i, int j) { product.at[i][j] = T(c[i][j]); });
        return product;
    }

    template <typename A, typename B>
    __device__ __forceinline__ static void add(const Crew &team, int n, const A &a, const B &b,
                                               Sum (&c)[ROWS][COLS])
    {
        const Left left = {team.buffer};
        const Right right = {team.buffer + PANEL * Left::LINE};
#pragma unroll 1
        for (int first = 0; first < SIZE; first += PANEL) {
            team.sync();
            publish(team, first, a, b, left, right);
            team.sync();
            if constexpr (KEEPS_LEFT || KEEPS_RIGHT) {
                static_assert(PANEL == SIZE);
#pragma unroll
                for (int k = 0; k < SIZE; k += STEP)
                    accumulate(team, k, a, b, left, right, c);
            } else {
                static_assert(PANEL % 4 == 0);
                /* The padding's zeros round the count of lines up. */
                const int lines = n - first < PANEL ? n - first : PANEL;
#pragma unroll 1
                for (int group = 0; group < lines; group += GROUP) {
#pragma unroll
                    for (int k = 0; k < GROUP; k += STEP)
                        accumulate(team, group + k, a, b, left, right, c);
                }
            }
        }
    }

    /* For tensor cores, swapping two bits of k keeps both stores and loads free of conflicts. */
    __device__ __forceinline__ static int line_of(int k)
    {
        return TENSOR ? (k & ~3) | (k & 1) << 1 | (k & 2) >> 1 : k;
    }

    template <typename A, typename B>
    __device__ __forceinline__ static void publish(const Crew &team, int first, const A &a,
                                                   const B &b, Left left, Right right)
    {
#pragma unroll
        for (int j = 0; j < COLS; j++) {
            const int k = line_of(team.home_col) + Crew::GRID_COLS * j - first;
            if (!KEEPS_LEFT && (PANEL == SIZE || (k >= 0 && k < PANEL)))
                left.put(k, team.home_row, [&](int i) { return a(i, j); });
        }
#pragma unroll
        for (int i = 0; i < ROWS; i++) {
            const int k = line_of(team.home_row) + Crew::GRID_ROWS * i - first;
            if (!KEEPS_RIGHT && (PANEL == SIZE || (k >= 0 && k < PANEL)))
                right.put(k, team.home_col, [&](int j) { return b(i, j); });
        }
    }

    /* Adds STEP terms, from inner index k on. */
    template <typename A, typename B>
    __device__ __forceinline__ static void accumulate(const Crew &team, int k, const A &a,
                                                      const B &b, Left left, Right right,
                                                      Sum (&c)[ROWS][COLS])
    {
        const int line = TENSOR ? k + line_of(team.home_col % 4) : k;
        T column[ROWS];
        if constexpr (KEEPS_LEFT) {
#pragma unroll
            for (int i = 0; i < ROWS; i++)
                column[i] = a(i, k / STEP);
        } else {
            left.get(line, team.home_row, column);
        }

        if constexpr (TENSOR) {
            /* The fragment's columns 2q and 2q + 1 stand for columns j and j + 1 of holder q. */
            const int holder = team.home_col / 4 * 4 + team.home_row % 8 / 2;
            const int second = team.home_row % 2;
#pragma unroll
            for (int j = 0; j < COLS; j += 2) {
                const T entry =
                    from_parts<T>(right.place(line, holder, j, 0)[second],
                                  right.place(line, holder, j, Right::PARTS - 1)[second]);
#pragma unroll
                for (int i = 0; i < ROWS; i += 2)
                    tensor_multiply_add(Sum(column[i]), Sum(column[i + 1]), Sum(entry), c[i][j],
                                        c[i][j + 1], c[i + 1][j], c[i + 1][j + 1]);
            }
        } else {
            T row[COLS] = {};
            if constexpr (!KEEPS_RIGHT)
                right.get(line, team.home_col, row);
            team.each([&](int i, int j) {
                c[i][j] = multiply_add(column[i], KEEPS_RIGHT ? b(k % ROWS, j) : row[j], c[i][j]);
            });
        }
    }
};

/* What a block of teams needs for their products. */
template <typename Crew> size_t product_shared_bytes(const cuda_device &device)
{
    const size_t room = device.shared_per_block >= ROOMY_SHARED ? ROOMY_SHARED : LEAST_SHARED;
    return Crew::PER_BLOCK * Product<Crew>::team_reals(Product<Crew>::panel_lines(room)) *
           sizeof(Real<typename Crew::Value>);
}

#endif
