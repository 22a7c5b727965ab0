/* The kernel that deals derivatives and phi functions out to teams. Each direction of a matrix is a
 * job of its own, so that many directions of a few matrices still fill the device. */
#ifndef MATEXA_CUDA_FUSED_COMPANION_KERNEL_CUH
#define MATEXA_CUDA_FUSED_COMPANION_KERNEL_CUH

#include "backend-cuda/fused/companions.cuh"
#include "backend-cuda/fused/exponential.cuh"
#include "backend-cuda/fused/jobs.cuh"

struct CompanionJob {
    int64_t number, matrix;

    __device__ __forceinline__ CompanionJob(const fused_companion_args &args, int64_t job_number)
        : number(job_number),
          matrix(args.jobs_per_matrix == 1 ? job_number : job_number / args.jobs_per_matrix)
    {
    }

    /* Among the matrix's companions. */
    __device__ __forceinline__ int64_t first(const fused_companion_args &args) const
    {
        return number - matrix * args.jobs_per_matrix;
    }

    __device__ __forceinline__ int64_t direction(const fused_companion_args &args) const
    {
        return companion_direction(&args.companions, matrix, first(args));
    }

    __device__ __forceinline__ int64_t output(const fused_companion_args &args, int j) const
    {
        return companion_output(&args.companions, matrix, first(args) + j);
    }

    __device__ __forceinline__ bool writes_exponential(const fused_companion_args &args) const
    {
        return args.fused.e.data && first(args) == 0;
    }
};

/* The jobs of a matrix agree on its exponential's status. Among their own, MATEXA_NONFINITE wins.
 */
static __device__ inline void record_status(const fused_companion_args &args, int64_t matrix,
                                            matexa_status of_exponential, matexa_status own)
{
    const matexa_status status = of_exponential ? of_exponential : own;
    int32_t *const statuses = args.fused.statuses;
    if (statuses && args.jobs_per_matrix == 1)
        statuses[matrix] = status;
    else if (statuses && status == MATEXA_NONFINITE)
        atomicExch(&statuses[matrix], int32_t(status));
    else if (statuses && status)
        atomicCAS(&statuses[matrix], int32_t(MATEXA_OK), int32_t(status));

    const int place =
        args.companions.kind == COMPANION_PHI ? SUMMARY_IN_PHI : SUMMARY_IN_DERIVATIVE;
    if (status)
        summary_fail(args.fused.summary, matrix, status + (of_exponential ? 0 : place));
}

/* Returns false for a job that is left to double. */
template <typename Crew, typename Access>
__device__ __forceinline__ bool ride(Companions<Crew> &riders, const Access &access,
                                     CompanionJob job, expm_tally &tally)
{
    const fused_args &args = riders.args.fused;
    matexa_status status;
    riders.board();
    if (!Exponential<Crew, Access, Companions<Crew>>{riders.team, access, riders, args, riders.n}
             .run(status, tally)) {
        if (riders.team.rank == 0)
            promote(args, job.number);
        return false;
    }
    const matexa_status own = riders.alight(status);
    if (riders.team.rank == 0)
        record_status(riders.args, job.matrix, status, own);
    return true;
}

/* A warp moves the matrices of its lone threads together. A's stage is a slot beyond the job's. */
template <typename Crew>
__device__ __forceinline__ void ride_alone(const fused_companion_args &args, const Jobs<Crew> &jobs,
                                           expm_tally &tally)
{
    using T = typename Crew::Value;
    using Stage = StagedAccess<T, Crew::SIZE>;
    const Crew team(dynamic_shared<Real<T>>());
    const auto slots = Parked<Crew>::in(dynamic_shared<T>(), args.slots + 1);
    const matexa_view &d = args.companions.d, &out = args.companions.out;
    const int64_t stride = int64_t(gridDim.x) * blockDim.x;
    for (int64_t place = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
         place - threadIdx.x % WARP < jobs.count; place += stride) {
        const bool busy = place < jobs.count;
        const CompanionJob job(args, busy ? jobs.number(place) : 0);
        const auto stage = [&](Parked<Crew> slot, int64_t matrix, bool follows_jobs) {
            return Stage{slot.warp_stage(), busy ? matrix : -1,
                         follows_jobs && jobs.consecutive(place)};
        };
        Companions<Crew> riders = {team, args, Crew::SIZE, slots, true};
        const bool lone = args.jobs_per_matrix == 1;
        const bool own_directions = !riders.are_phi() && d.batch == out.batch;
        const Stage access = stage(slots.slot(args.slots), job.matrix, lone);
        access.fetch(args.fused.a);
        if (!riders.are_phi())
            stage(riders.direction(), job.direction(args), own_directions).fetch(d);
        if (!jobs.listed && place + stride < jobs.count) {
            if (lone)
                prefetch<T>(args.fused.a, job.number + stride);
            if (own_directions)
                prefetch<T>(d, job.number + stride);
        }
        /* As in fused_expm(). */
        if (place - threadIdx.x + blockDim.x <= jobs.count)
            __syncthreads();
        if (busy)
            ride(riders, access, job, tally);

        if (args.fused.e.data)
            stage(slots.slot(args.slots), job.writes_exponential(args) ? job.matrix : -1, lone)
                .flush(args.fused.e);
#pragma unroll 1
        for (int j = 0; j < riders.count(); j++)
            stage(riders.result(j), job.output(args, j), !riders.are_phi()).flush(out);
    }
}

/* The slots lie behind the buffers of the block's teams. */
template <typename Crew>
__device__ __forceinline__ void ride_in_teams(const fused_companion_args &args,
                                              const Jobs<Crew> &jobs, expm_tally &tally)
{
    using T = typename Crew::Value;
    constexpr int TEAM_REALS = Product<Crew>::team_reals(Crew::PANEL);
    const int teams = Crew::WARPS > 1 ? 1 : int(blockDim.x / Crew::THREADS);
    const int own_team = Crew::WARPS > 1 ? 0 : int(threadIdx.x / Crew::THREADS);
    Real<T> *const buffers = dynamic_shared<Real<T>>();
    const Crew team(buffers + own_team * TEAM_REALS);
    const auto slots =
        Parked<Crew>::in(reinterpret_cast<T *>(buffers + teams * TEAM_REALS), args.slots);
    const matexa_view &d = args.companions.d, &out = args.companions.out;
    const int n = int(out.rows);
    for (int64_t place = int64_t(blockIdx.x) * teams + own_team; place < jobs.count;
         place += int64_t(gridDim.x) * teams) {
        const CompanionJob job(args, jobs.number(place));
        Companions<Crew> riders = {team, args, n, slots, job.writes_exponential(args)};
        if (!riders.are_phi()) {
            const auto tile = read_tile(team, DirectAccess<T>(d, out, job.direction(args)), n);
            team.each([&](int i, int j) { riders.direction()(i, j) = tile(i, j); });
        }
        if (!ride(riders, DirectAccess<T>(args.fused.a, args.fused.e, job.matrix), job, tally))
            continue;
#pragma unroll 1
        for (int k = 0; k < riders.count(); k++)
            riders.result(k).store(team, DirectAccess<T>(d, out, job.output(args, k)), n);
    }
}

template <typename Crew>
__global__ void __launch_bounds__(Crew::BLOCK, Crew::RESIDENT)
    fused_companions(const __grid_constant__ fused_companion_args args)
{
    const Jobs<Crew> jobs(args.fused);
    expm_tally tally = {};
    if constexpr (Crew::SOLO)
        ride_alone<Crew>(args, jobs, tally);
    else
        ride_in_teams<Crew>(args, jobs, tally);
    if (args.fused.summary.epoch && (Crew::WARPS == 1 || threadIdx.x < WARP))
        report_counts(args.fused, tally, jobs.are_promoted());
}

template <typename Crew>
cudaError_t launch_companions(const fused_companion_args *args, unsigned blocks, unsigned threads,
                              size_t shared_bytes, cudaStream_t stream)
{
    return launch(fused_companions<Crew>, blocks, threads, shared_bytes, stream, *args);
}

/* Describes the first of the teams, listed by rising size, that can hold the matrices. */
template <typename Crew, typename... Larger> fused_companion_kernel describe_smallest(int64_t n)
{
    if (n > Crew::SIZE) {
        if constexpr (sizeof...(Larger) > 0)
            return describe_smallest<Larger...>(n);
        else
            return {};
    }
    using T = typename Crew::Value;
    constexpr int THREADS = Crew::WARPS * WARP;
    constexpr int TEAMS = THREADS / Crew::THREADS;
    constexpr size_t SLOT_BYTES = Crew::WARPS * Parked<Crew>::SLOT_STEP * sizeof(T);
    static_assert(Crew::SOLO || Product<Crew>::PANEL == Crew::PANEL);
    return {launch_companions<Crew>,
            THREADS,
            TEAMS,
            Crew::BLOCK / THREADS,
            Crew::BLOCK / THREADS * Crew::RESIDENT,
            Crew::SOLO ? SLOT_BYTES
                       : TEAMS * Product<Crew>::team_reals(Crew::PANEL) * sizeof(Real<T>),
            SLOT_BYTES};
}

/* The panel is fixed, since the slots take the rest of shared memory. */
template <typename T, int Size, int LaneRows, int LaneCols, int WarpRows, int WarpCols,
          int Resident, int Panel = Size>
using RidingTeam = Team<T, Size, LaneRows, LaneCols, WarpRows, WarpCols, Resident, 4, Panel>;

#endif
