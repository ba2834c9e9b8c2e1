/* The Makefile compiles this file once per instruction set, each time with its own KERNEL_NAME and LANES. */
#include "cover/dense/kernel.h"

#ifndef KERNEL_NAME
#define KERNEL_NAME kernel_baseline
#define LANES 2
#endif

typedef uint64_t Vector __attribute__((vector_size(8 * LANES), aligned(8), may_alias));
enum { VECTORS = TILE / LANES, TILES_AHEAD = 2 }; /* the vectors in a tile's row, and how far to prefetch */

#if LANES == 2
#define ZIP_LOW(a, b) SHUFFLE(a, b, 0, 2)
#define ZIP_HIGH(a, b) SHUFFLE(a, b, 1, 3)
#elif LANES == 4
#define ZIP_LOW(a, b) SHUFFLE(a, b, 0, 4, 1, 5)
#define ZIP_HIGH(a, b) SHUFFLE(a, b, 2, 6, 3, 7)
#else
#define ZIP_LOW(a, b) SHUFFLE(a, b, 0, 8, 1, 9, 2, 10, 3, 11)
#define ZIP_HIGH(a, b) SHUFFLE(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
#endif

/* Zipping the first half of the rows with the second, log2(LANES) times, transposes a square. */
ALWAYS_INLINE void transpose(Vector rows[LANES]) {
    UNROLLED for (int done = 1; done < LANES; done *= 2) {
        Vector zipped[LANES];
        UNROLLED for (size_t i = 0; i < LANES / 2; i++) {
            zipped[2 * i] = ZIP_LOW(rows[i], rows[i + LANES / 2]);
            zipped[2 * i + 1] = ZIP_HIGH(rows[i], rows[i + LANES / 2]);
        }
        UNROLLED for (size_t i = 0; i < LANES; i++) rows[i] = zipped[i];
    }
}

ALWAYS_INLINE Vector *limb_of(uint64_t *scratch, size_t limbs, uint32_t slot, size_t limb) {
    return (Vector *)(scratch + (slot * limbs + limb) * TILE);
}

ALWAYS_INLINE void load(const Strip *strip, size_t spine, uint64_t *scratch, size_t limbs) {
    const Slots inputs = strip->program->inputs[spine];
    const size_t stride = strip->tile_stride, limbs_in = strip->limbs_in;
    for (size_t first = 0, at = strip->first_tile[spine]; first < inputs.count; first += TILE, at += stride) {
        size_t rows = MIN(TILE, inputs.count - first);
        size_t ahead = first + (size_t)TILES_AHEAD * TILE < inputs.count ? TILES_AHEAD * stride : 0;
        for (size_t limb = 0; limb < limbs; limb++) {
            /* A new limb starts at zero; its plane holds nothing yet. */
            const uint64_t *row = strip->planes[MIN(limb, limbs_in - 1)] + at,
                           kept = limb < limbs_in ? UINT64_MAX : 0;
            for (size_t i = 0; i < rows; i++, row += TILE) {
                Vector *slot = limb_of(scratch, limbs, inputs.slot[first + i], limb);
                __builtin_prefetch(row + ahead);
                UNROLLED for (size_t v = 0; v < VECTORS; v++) slot[v] = ((const Vector *)row)[v] & kept;
            }
        }
    }
}

ALWAYS_INLINE void add_all(const Program *program, uint64_t *scratch, size_t limbs) {
    const uint64_t limb_mask = ((uint64_t)1 << LIMB_BITS) - 1;
    const Addition *end = program->additions + program->addition_count;
    for (const Addition *addition = program->additions; addition < end; addition++) {
        const Vector *a = limb_of(scratch, limbs, addition->terms[0], 0),
                     *b = limb_of(scratch, limbs, addition->terms[1], 0);
        const Vector *c = limb_of(scratch, limbs, addition->terms[2], 0);
        Vector *sum = limb_of(scratch, limbs, addition->sum, 0), carry[VECTORS] = {{0}};
        for (size_t limb = 0; limb < limbs; limb++) {
            UNROLLED for (size_t v = 0; v < VECTORS; v++) {
                size_t at = limb * VECTORS + v;
                Vector total = a[at] + b[at] + c[at] + carry[v];
                carry[v] = total >> LIMB_BITS;
                sum[at] = total & (limb + 1 < limbs ? limb_mask : UINT64_MAX);
            }
        }
    }
}

ALWAYS_INLINE void store(const Strip *strip, size_t spine, uint64_t *scratch, size_t limbs,
                         Vector *top_limbs) {
    const Slots outputs = strip->program->outputs[spine];
    for (size_t first = 0, at = strip->first_tile[spine]; first < outputs.count;
         first += TILE, at += strip->tile_stride) {
        uint32_t slots[TILE];
        UNROLLED for (size_t i = 0; i < TILE; i++) slots[i] =
            first + i < outputs.count ? outputs.slot[first + i] : ZERO_SLOT;
        for (size_t limb = 0; limb < limbs; limb++) {
            Vector *tile = (Vector *)(strip->planes[limb] + at);
            UNROLLED for (size_t down = 0; down < VECTORS; down++) {
                UNROLLED for (size_t across = 0; across < VECTORS; across++) {
                    Vector square[LANES];
                    UNROLLED for (size_t i = 0; i < LANES; i++) {
                        square[i] = limb_of(scratch, limbs, slots[across * LANES + i], limb)[down];
                        if (limb + 1 == limbs) *top_limbs |= square[i];
                    }
                    transpose(square);
                    UNROLLED for (size_t i = 0; i < LANES; i++) tile[(down * LANES + i) * VECTORS + across] =
                        square[i];
                }
            }
        }
    }
}

ALWAYS_INLINE uint64_t run(const Strip *strip, uint64_t *scratch, size_t limbs) {
    Vector top_limbs = {0};
    for (size_t word = 0; word < limbs * TILE; word++) scratch[ZERO_SLOT + word] = 0;
    for (size_t spine = 0; spine < SPINES; spine++) load(strip, spine, scratch, limbs);
    add_all(strip->program, scratch, limbs);
    for (size_t spine = 0; spine < SPINES; spine++) store(strip, spine, scratch, limbs, &top_limbs);
    uint64_t top = 0;
    for (int lane = 0; lane < LANES; lane++) top |= top_limbs[lane];
    return top;
}

uint64_t KERNEL_NAME(const Strip *strip, uint64_t *scratch) {
    switch (strip->limbs_out) {
    case 1: return run(strip, scratch, 1);
    case 2: return run(strip, scratch, 2);
    case 3: return run(strip, scratch, 3);
    default: return run(strip, scratch, strip->limbs_out);
    }
}
