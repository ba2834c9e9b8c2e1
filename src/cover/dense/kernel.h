/* Runs a Program on a strip: eight patterns of the resting side at once, one in each lane of a vector. */
#ifndef TILING_COVER_DENSE_KERNEL_H
#define TILING_COVER_DENSE_KERNEL_H

#include "cover/dense/program.h"

/* Counts are stored in tiles of TILE by TILE words. A limb leaves two bits spare, so three of them add
 * safely. */
enum { TILE = 8, TILE_WORDS = TILE * TILE, LIMB_BITS = 62 };

typedef struct Strip {
    const Program *program;
    uint64_t *const *planes; /* one per limb */
    size_t limbs_in, limbs_out;
    size_t first_tile[SPINES]; /* where each spine's tiles begin in a plane */
    size_t tile_stride;
} Strip;

/* Reads each tile with a row for each pattern of the moving side, and writes it back transposed, ready for
 * the other side's pass. `scratch` has TILE * limbs_out words per slot. Returns the OR of the top limbs
 * written. */
typedef uint64_t (*Kernel)(const Strip *strip, uint64_t *scratch);

typedef struct NamedKernel {
    const char *name;
    Kernel run;
} NamedKernel;

enum { MOST_KERNELS = 3 };

/* Lists the kernels that this CPU can run, the fastest first, and returns how many. */
size_t kernels_available(NamedKernel kernels[MOST_KERNELS]);

Kernel kernel_fastest(void);

uint64_t kernel_baseline(const Strip *strip, uint64_t *scratch); /* SSE2, NEON or plain words */
uint64_t kernel_avx2(const Strip *strip, uint64_t *scratch);
uint64_t kernel_avx512(const Strip *strip, uint64_t *scratch);

#endif
