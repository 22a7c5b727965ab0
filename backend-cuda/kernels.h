/* Launchers of the kernels behind add, copy, norm and gemm. They take device views of any layout,
 * and never wait. */
#ifndef MATEXA_CUDA_KERNELS_H
#define MATEXA_CUDA_KERNELS_H

#include "backend-cuda/product.h"
#include "backend-cuda/views.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    NORM_SCRATCH_BYTES = 24 << 10
};

/* Sets *has_wgmma to whether the device's kernel image has Hopper's matrix instructions. */
cudaError_t launch_probe(unsigned char *has_wgmma, cudaStream_t stream);

cudaError_t launch_add(const struct add_args *args, cudaStream_t stream);
cudaError_t launch_copy(const struct copy_args *args, cudaStream_t stream);
cudaError_t launch_map(const struct map_args *args, cudaStream_t stream);
cudaError_t launch_norm(const struct norm_args *args, void *scratch, cudaStream_t stream);

/* Sets entry j of each list to its first address plus j strides. */
struct address_lists {
    void **entries[3];
    char *first[3];
    int64_t stride_bytes[3];
};
cudaError_t launch_address_lists(const struct address_lists *lists, int64_t count,
                                 cudaStream_t stream);

/* Batches of matrices so small that the product is bound by memory. */
bool tiny_gemm_covers(const struct gemm_args *args);
cudaError_t launch_tiny_gemm(const struct gemm_args *args, cudaStream_t stream);

/* Products of a long row and a long column. scratch is that of the norms. */
bool dot_covers(const struct gemm_args *args);
cudaError_t launch_dot(const struct gemm_args *args, void *scratch, cudaStream_t stream);

/* Flags in device memory for the tiles of a result, in column-major order. A tile's sides are
 * multiples of 128 in real single precision, and of 64 otherwise. */
struct tile_choice {
    const int *chosen;
    int rows, cols;
    int64_t row_tiles, col_tiles;
};

/* A product that needs no workspace. It computes the chosen tiles, or all if choice is null. */
cudaError_t launch_tiled_gemm(const struct gemm_args *args, const struct tile_choice *choice,
                              cudaStream_t stream);

/* Single precision on Hopper's tensor cores. m and k count real numbers. */
size_t split_gemm_bytes(const struct cuda_state *state, int64_t m, int64_t n, int64_t k,
                        int64_t batch);
cudaError_t launch_split_gemm(const struct cuda_state *state, const struct gemm_args *args,
                              enum cuda_shape shape, void *scratch);

#ifdef __cplusplus
}
#endif

#endif
