/* The register-blocked product. A tile of C stays in registers while a panel of A, a few vectors
 * high, meets a few columns of B, whose elements are broadcast from where they lie. */
#include "backend-cpu/kernels.h"
#include "core/pool.h"

/* The widest tile for each height in vectors: what the registers hold beside a column of A. */
#if VECTOR_REGISTERS == 32
#define TILE_VECTORS 4
#define TILE_SUMS(vectors) ((vectors) == 4 ? 6 : 8)
#elif SIMD_LEVEL == SIMD_AVX2
#define TILE_VECTORS 2
#define TILE_SUMS(vectors) ((vectors) == 2 ? 6 : 8)
#else
#define TILE_VECTORS 2
#define TILE_SUMS(vectors) ((vectors) == 2 ? 4 : 8)
#endif

/* A complex column takes two sums: of A times B's real parts, and times its imaginary parts. */
#define TILE_COLS(vectors) (TILE_SUMS(vectors) / PARTS)
#define TILE_ROWS (TILE_VECTORS * LANES / PARTS)

enum {
    PANEL_BYTES = TILE_VECTORS * VECTOR_BYTES, /* Of one column. */
    STACK_DEPTH = 128,                         /* Columns of a panel that stays in the L1 cache. */
    PACKED_DEPTH = 512,
    TINY_DEPTH = 8,
    DOT_ROWS = 4,
    DOT_CHAINS = 2,
    STRIP_BYTES = 384, /* Of a row of B, packed at one time if B's columns are not contiguous. */
    MOST_BLOCK_BYTES = POOL_SCRATCH_BYTES - (STRIP_BYTES * PACKED_DEPTH)
};

/* The height of the next panel. The last two share their rows, since low tiles are slow. */
ALWAYS_INLINE int64_t panel_reals(int64_t reals_left, int64_t lanes)
{
    int64_t vectors = divide_up(reals_left, lanes);
    if (vectors <= TILE_VECTORS)
        return reals_left;
    return (vectors == TILE_VECTORS + 1 ? (vectors + 1) / 2 : TILE_VECTORS) * lanes;
}

/* The size of the equal steps, none longer than most, that cover a length. */
ALWAYS_INLINE int64_t even_step(int64_t length, int64_t most)
{
    return length <= most ? length : divide_up(length, divide_up(length, most));
}

#define TEMPLATE "backend-cpu/kernels/tile.inc"
#include "backend-cpu/each_type.h"

#define TEMPLATE "backend-cpu/kernels/tiny.inc"
#include "backend-cpu/each_type.h"

#define TEMPLATE "backend-cpu/kernels/dots.inc"
#include "backend-cpu/each_type.h"

#define TEMPLATE "backend-cpu/kernels/product.inc"
#include "backend-cpu/each_type.h"

product_table LEVELED(product_kernels) = TYPED_TABLE(&kernels);
