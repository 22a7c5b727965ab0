/* Loads a team's matrix and gathers what core/expm/survey.h asks for. */
#ifndef MATEXA_CUDA_FUSED_SURVEY_CUH
#define MATEXA_CUDA_FUSED_SURVEY_CUH

#include "backend-cuda/fused/team.cuh"
#include "core/expm/survey.h"

template <typename T> __device__ __forceinline__ matexa_scalar to_scalar(T x)
{
    return scalar_of(real_part(x), imag_part(x));
}

/* Turns entries of A into those of the trial's loaded matrix. */
template <typename T> struct Loader {
    matexa_scalar factor;
    bool conjugated, nudged;

    __device__ __forceinline__ Loader(matexa_scalar t, bool conjugate_a, expm_trial trial)
        : factor(expm_load_factor(t, trial)), conjugated(is_complex<T> && conjugate_a),
          nudged(trial.nudged)
    {
        if constexpr (!is_complex<T>)
            factor.im = 0;
    }

    __device__ __forceinline__ bool changes_entries() const
    {
        return factor.re != 1 || factor.im != 0 || conjugated || nudged;
    }

    __device__ __forceinline__ T operator()(T a) const
    {
        return from_scalar<T>(
            expm_loaded_entry(factor, to_scalar(conjugated ? conjugate(a) : a), nudged));
    }
};

/* A matrix as it is stored, padded with zeros. */
template <typename Crew, typename Access>
__device__ __forceinline__ typename Crew::Tile read_tile(const Crew &team, const Access &access,
                                                         int n)
{
    typename Crew::Tile x = team.zeros();
    access.read([&](auto entry) {
        team.each_within(n, [&](int i, int j) { x.at[i][j] = entry(team.row(i), team.col(j)); });
    });
    return x;
}

/* The lower half of a Hermitian matrix stands for the whole. */
template <typename Crew, typename Access>
__device__ __forceinline__ void write_tile(const Crew &team, const Access &access, int n,
                                           const typename Crew::Tile &x, bool hermitian)
{
    access.write([&](auto put) {
        team.each_within(n, [&](int i, int j) {
            if (!hermitian || team.row(i) >= team.col(j))
                put(team.row(i), team.col(j), x.at[i][j]);
        });
        if (hermitian)
            team.each_within(n, [&](int i, int j) {
                if (team.row(i) > team.col(j))
                    put(team.col(j), team.row(i), conjugate(x.at[i][j]));
            });
    });
}

template <typename Crew, typename Access> struct Surveyor {
    using T = typename Crew::Value;
    using R = Real<T>;
    using Tile = typename Crew::Tile;

    const Crew &team;
    const Access &access;
    Loader<T> loader;
    int n;

    __device__ __forceinline__ Tile load() const
    {
        Tile x = read_tile(team, access, n);
        if (loader.changes_entries())
            team.each([&](int i, int j) { x.at[i][j] = loader(x.at[i][j]); });
        return x;
    }

    __device__ __forceinline__ T loaded(int row, int col) const
    {
        T a;
        access.read([&](auto entry) { a = entry(row, col); });
        return loader.changes_entries() ? loader(a) : a;
    }

    /* Finds the structure and the mean, and shifts x if the rule says so. */
    __device__ __forceinline__ void shift(Tile &x, bool may_shift, expm_survey &survey) const
    {
        struct Totals {
            T trace;
            R squares;
            unsigned structure;
        } totals = {T(0), 0, own_structure(x)};
        team.each([&](int i, int j) {
            totals.squares += abs_squared(x.at[i][j]);
            if (team.on_diagonal(i, j))
                totals.trace += x.at[i][j];
        });
        totals = team.reduce(totals, [](Totals &total, const Totals &part) {
            total.trace += part.trace;
            total.squares += part.squares;
            total.structure &= part.structure;
        });

        const T mean = totals.trace * (Crew::SOLO ? R(1) / Crew::SIZE : R(1) / R(n));
        survey.structure = totals.structure;
        survey.mean = to_scalar(mean);
        survey.shifted =
            may_shift && expm_shift_pays(survey.mean, n, totals.squares, totals.structure);
        if (survey.shifted) {
            bool suits = true;
            team.each_within(n, [&](int i, int j) {
                if (team.on_diagonal(i, j))
                    suits = suits && expm_shift_suits(survey.mean, to_scalar(x.at[i][j]));
            });
            survey.shifted = team.all(suits);
        }
        if (survey.shifted)
            team.each_within(n, [&](int i, int j) {
                if (team.on_diagonal(i, j))
                    x.at[i][j] -= mean;
            });
    }

    __device__ __forceinline__ void measure(const Tile &x, const Tile &x2,
                                            expm_survey &survey) const
    {
        struct Norms {
            R norm1, absolute_square, square_norm1, square_sum, square_squares;
        } norms = {};
        team.line_sums(x, [&](R column, R row) {
            norms.norm1 = larger(norms.norm1, column);
            norms.absolute_square += column * row;
        });
        team.line_sums(x2, [&](R column, R) {
            norms.square_norm1 = larger(norms.square_norm1, column);
            norms.square_sum += column;
        });
        team.each([&](int i, int j) { norms.square_squares += abs_squared(x2.at[i][j]); });
        norms = team.reduce(norms, [](Norms &total, const Norms &part) {
            total.norm1 = larger(total.norm1, part.norm1);
            total.absolute_square += part.absolute_square;
            total.square_norm1 = larger(total.square_norm1, part.square_norm1);
            total.square_sum += part.square_sum;
            total.square_squares += part.square_squares;
        });
        survey.norm1 = norms.norm1;
        survey.absolute_square = norms.absolute_square;
        survey.square_norm1 = norms.square_norm1;
        survey.square_sum = norms.square_sum;
        survey.square_squares = norms.square_squares;
        survey.square_zeros = survey.structure & EXPM_METZLER ? count_zeros(x2) : 0;
        survey.largest =
            expm_in_range(survey.absolute_square, sizeof(R) == sizeof(float)) ? 0 : largest();
    }

    /* What only a review needs. */
    __device__ __forceinline__ void measure_diagonal(const Tile &x2, expm_survey &survey) const
    {
        struct Sums {
            T trace;
            R sizes;
        } sums = {T(0), 0};
        team.each([&](int i, int j) {
            if (team.on_diagonal(i, j)) {
                sums.trace += x2.at[i][j];
                sums.sizes += fabs(real_part(x2.at[i][j])) + fabs(imag_part(x2.at[i][j]));
            }
        });
        sums = team.reduce(sums, [](Sums &total, const Sums &part) {
            total.trace += part.trace;
            total.sizes += part.sizes;
        });
        survey.square_trace = to_scalar(sums.trace);
        survey.square_diagonal = sums.sizes;
    }

  private:
    __device__ __forceinline__ static R larger(R a, R b)
    {
        return a > b ? a : b;
    }

    /* Visits this thread's share of the matrix in a short loop, for work that is seldom needed. */
    template <typename Function> __device__ __forceinline__ void sweep(Function function) const
    {
#pragma unroll 1
        for (int row = team.grid_row; row < n; row += Crew::GRID_ROWS) {
#pragma unroll 2
            for (int col = team.grid_col; col < n; col += Crew::GRID_COLS)
                function(row, col);
        }
    }

    __device__ __forceinline__ matexa_scalar entry_of(const Tile &x, int row, int col) const
    {
        if constexpr (Crew::SOLO)
            return to_scalar(x.at[row][col]);
        else
            return to_scalar(loaded(row, col));
    }

    /* What this thread's entries allow. One mirrored pair rules out most of it in most matrices. */
    __device__ __forceinline__ unsigned own_structure(const Tile &x) const
    {
        constexpr int NEXT = Crew::SIZE > 1;
        const matexa_scalar above = entry_of(x, 0, NEXT);
        const matexa_scalar below = entry_of(x, NEXT, 0);
        unsigned allowed = expm_entry_allows(0, NEXT, above) & expm_entry_allows(NEXT, 0, below) &
                           expm_pair_allows(above, below) & ~EXPM_SKEW;
        if (allowed & EXPM_DIAGONAL) {
            team.each_within(n, [&](int i, int j) {
                allowed &= expm_entry_allows(team.row(i), team.col(j), to_scalar(x.at[i][j]));
            });
        } else if (allowed & EXPM_METZLER) {
            bool metzler = true;
            team.each([&](int i, int j) {
                metzler &=
                    bool(expm_entry_allows(0, !team.on_diagonal(i, j), to_scalar(x.at[i][j])) &
                         EXPM_METZLER);
            });
            allowed &= metzler ? ~0U : ~EXPM_METZLER;
        }
        if (allowed & EXPM_HERMITIAN) {
            const auto compare = [&](int row, int col) {
                allowed &= expm_pair_allows(entry_of(x, row, col), entry_of(x, col, row));
            };
            if constexpr (Crew::SOLO)
                team.each(compare);
            else
                sweep(compare);
        }
        return allowed;
    }

    __device__ __forceinline__ int count_zeros(const Tile &x2) const
    {
        int zeros = 0;
        team.each_within(n, [&](int i, int j) { zeros += x2.at[i][j] == T(0); });
        return team.reduce(zeros, [](int &total, int part) { total += part; });
    }

    __device__ __forceinline__ R largest() const
    {
        R size = 0;
        access.read([&](auto entry) {
            sweep([&](int row, int col) {
                const T a = entry(row, col);
                size = a == a ? larger(size, larger(fabs(real_part(a)), fabs(imag_part(a))))
                              : R(INFINITY);
            });
        });
        return team.reduce(size, [](R &total, R part) { total = larger(total, part); });
    }
};

#endif
