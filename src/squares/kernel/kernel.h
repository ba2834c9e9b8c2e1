/* Runs a Program on a batch: eight lanes of its rows at once, one in each lane of a vector. */
#ifndef TILING_SQUARES_KERNEL_KERNEL_H
#define TILING_SQUARES_KERNEL_KERNEL_H

#include "base/arithmetic.h"
#include "squares/kernel/program.h"

/* A batch has TILE lanes. A limb leaves two bits spare, so three of them add safely. */
enum { TILE = 8, TILE_WORDS = TILE * TILE, LIMB_BITS = 62 };

enum { ROWS_AHEAD = 16 }; /* how far a kernel prefetches */

/* One limb of every count. */
typedef struct Plane {
    uint64_t *words;
    void *block;
    size_t capacity, touched;
} Plane;

typedef struct Batch {
    const Program *program;
    const Plane *from, *to; /* may be the same */
    size_t limbs_in, limbs_out;
    size_t lanes;                  /* that are written; the others repeat the last of these */
    size_t run[TILE], place[TILE]; /* a lane is read at row.offset + run * row.stride + place */
    size_t written_at;             /* and the first is written at row.offset + written_at */
    Arithmetic arithmetic;
} Batch;

/* `scratch` has TILE * limbs_out words per slot. Returns the OR of the top limbs written. */
typedef uint64_t (*Kernel)(const Batch *batch, uint64_t *scratch);

typedef struct NamedKernel {
    const char *name;
    Kernel run;
} NamedKernel;

enum { MOST_KERNELS = 3 };

/* Lists the kernels that this CPU can run, the fastest first, and returns how many. */
size_t kernels_available(NamedKernel kernels[MOST_KERNELS]);

Kernel kernel_fastest(void);

#endif
