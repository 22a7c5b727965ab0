#include "python/native/request.h"

size_t request_bytes(const struct request *request)
{
    size_t bytes = 0;
    for (int i = 0; i < request->view_count; i++)
        bytes += view_bytes(&request->views[i]);
    return bytes;
}

matexa_status request_run(matexa_context *ctx, struct request *request)
{
    matexa_view *v = request->views;
    const matexa_scalar t = request->t, one = matexa_real(1);
    const int64_t count = request->count;
    switch (request->operation) {
    case EXPM:
        return matexa_expm(ctx, t, &v[0], &v[1], nullptr);
    case FRECHET:
        return matexa_expm_frechet(ctx, MATEXA_FORWARD, t, &v[0], &v[1],
                                   request->view_count > 3 ? &v[3] : nullptr, &v[2], nullptr);
    case COND:
        return matexa_expm_cond(ctx, t, &v[0], v[1].data, nullptr);
    case TIMES:
        return matexa_expm_times(ctx, t, count, request->times, &v[0], &v[1], nullptr);
    case MULTIPLY:
        return matexa_expm_multiply(ctx, t, count, request->times, &v[0], &v[1], &v[2], nullptr);
    case MULTIPLY_OPERATOR:
        return matexa_expm_multiply_operator(ctx, t, count, request->times, request->linear, &v[0],
                                             &v[1], nullptr);
    case PHI:
        return matexa_phi(ctx, (int)count, t, &v[0], &v[1], nullptr);
    case GEMM:
        return matexa_gemm(ctx, one, &v[0], &v[1], matexa_real(0), &v[2]);
    case ADD:
        return matexa_add(ctx, one, &v[0], one, &v[1], &v[2]);
    default:
        return matexa_copy(ctx, &v[0], &v[1]);
    }
}
