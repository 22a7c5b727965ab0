/* A job's companions, from boarding to their status. One kernel serves both kinds, since most of
 * its code, and of its time in the compiler, is the exponential's. */
#ifndef MATEXA_CUDA_FUSED_COMPANIONS_CUH
#define MATEXA_CUDA_FUSED_COMPANIONS_CUH

#include "backend-cuda/fused/derivative.cuh"
#include "backend-cuda/fused/phi.cuh"

#include <float.h>

template <typename Crew> struct Companions {
    using T = typename Crew::Value;

    const Crew &team;
    const fused_companion_args &args;
    int n;
    Parked<Crew> slots;
    bool wants_exponential;

    bool aboard = false, finite = true;
    int boarded_exponent = 0, exponent = 0;

    __device__ __forceinline__ bool are_phi() const
    {
        return args.companions.kind == COMPANION_PHI;
    }

    __device__ __forceinline__ int count() const
    {
        return are_phi() ? int(args.companions.count) : 1;
    }

    /* Where a derivative's direction must lie before board(). */
    __device__ __forceinline__ Parked<Crew> direction()
    {
        return derivative().dx;
    }

    /* Counted from 0. */
    __device__ __forceinline__ Parked<Crew> result(int j) const
    {
        return slots.slot(FUSED_SLOTS_PER_PHI * j);
    }

    __device__ __forceinline__ void board()
    {
        if (!are_phi())
            finite = derivative().board(args);
        boarded_exponent = exponent;
    }

    __device__ __forceinline__ expm_demand demand(const fused_args &) const
    {
        return companion_demand(&args.companions);
    }

    __device__ __forceinline__ static matexa_scalar factor(const fused_args &fused, int64_t)
    {
        return fused.t;
    }

    /* Later trials serve only to judge the first. */
    __device__ __forceinline__ void start_trial(int phase)
    {
        aboard = phase == EXPM_FIRST;
        exponent = aboard ? boarded_exponent : exponent;
    }

    template <typename Function> __device__ __forceinline__ void visit(Function function)
    {
        if (!aboard)
            return;
        forget_memory();
        if (are_phi())
            function(Phi<Crew>{team, n, count(), args.series, slots});
        else
            function(derivative());
        forget_memory();
    }

    /* Makes the results ready to be stored, and returns their own status. */
    __device__ __forceinline__ matexa_status alight(matexa_status of_exponential) const
    {
        const bool lost = !finite || (of_exponential && of_exponential != MATEXA_OVERFLOW);
        const double limit = type_is_single(args.companions.out.type) ? FLT_MAX : DBL_MAX;
        bool overflows = false;
#pragma unroll 1
        for (int j = 0; j < count(); j++) {
            if (lost) {
                result(j).change([](T) { return from_parts<T>(NAN, NAN); });
                continue;
            }
            if (exponent)
                result(j).shift_exponents(exponent);
            if (is_complex<T> && args.companions.out.conjugate)
                result(j).change([](T x) { return conjugate(x); });
            overflows |= !(result(j).largest(team) <= limit);
        }
        return !finite ? MATEXA_NONFINITE : overflows ? MATEXA_OVERFLOW : MATEXA_OK;
    }

  private:
    __device__ __forceinline__ Derivative<Crew> derivative()
    {
        return {team, n, exponent, slots};
    }
};

#endif
