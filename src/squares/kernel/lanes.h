/* The kernel's source. Each inclusion defines kernel_N, for vectors of N = LANES words and the instruction
 * set that the attribute LANES_TARGET names, and then forgets those two. */
#include "squares/kernel/kernel.h"

#define PER_WIDTH(name) JOIN_NAMES(name, LANES)
#define Vector PER_WIDTH(Vector)
#define transpose PER_WIDTH(transpose)
#define limb_of PER_WIDTH(limb_of)
#define copy_lanes PER_WIDTH(copy_lanes)
#define load_square PER_WIDTH(load_square)
#define lie_side_by_side PER_WIDTH(lie_side_by_side)
#define load_rows PER_WIDTH(load_rows)
#define add_all PER_WIDTH(add_all)
#define store_rows PER_WIDTH(store_rows)
#define run_batch PER_WIDTH(run_batch)

typedef uint64_t Vector __attribute__((vector_size(8 * LANES), aligned(8), may_alias));
#define VECTORS (TILE / LANES) /* in a slot's limb */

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
ALWAYS_INLINE LANES_TARGET void transpose(Vector rows[LANES]) {
    UNROLLED for (int done = 1; done < LANES; done *= 2) {
        Vector zipped[LANES];
        UNROLLED for (size_t i = 0; i < LANES / 2; i++) {
            zipped[2 * i] = ZIP_LOW(rows[i], rows[i + LANES / 2]);
            zipped[2 * i + 1] = ZIP_HIGH(rows[i], rows[i + LANES / 2]);
        }
        UNROLLED for (size_t i = 0; i < LANES; i++) rows[i] = zipped[i];
    }
}

ALWAYS_INLINE LANES_TARGET void *limb_of(uint64_t *scratch, size_t limbs, uint32_t slot, size_t limb) {
    return scratch + (slot * limbs + limb) * TILE;
}

ALWAYS_INLINE LANES_TARGET void copy_lanes(void *target, const void *source) {
    UNROLLED for (size_t v = 0; v < VECTORS; v++)((Vector *)target)[v] = ((const Vector *)source)[v];
}

/* LANES rows that lie side by side are read lane by lane, and transposed. */
ALWAYS_INLINE LANES_TARGET void load_square(const uint64_t *first, const size_t *lane_at,
                                            Vector *const slots[LANES]) {
    UNROLLED for (size_t v = 0; v < VECTORS; v++) {
        Vector square[LANES];
        const size_t *at = lane_at + v * LANES;
        UNROLLED for (size_t i = 0; i < LANES; i++) square[i] = *(const Vector *)(first + at[i]);
        transpose(square);
        UNROLLED for (size_t i = 0; i < LANES; i++) slots[i][v] = square[i];
    }
}

ALWAYS_INLINE LANES_TARGET bool lie_side_by_side(const Row *rows) {
    bool do_so = true;
    UNROLLED for (size_t i = 1; i < LANES; i++) do_so &= rows[i].offset == rows[0].offset + i;
    return do_so && rows[LANES - 1].stride == rows[0].stride;
}

/* A row is one copy if its lanes lie side by side. Otherwise rows are transposed in squares where they can
 * be, and gathered word by word where not. */
ALWAYS_INLINE LANES_TARGET void load_rows(const Batch *batch, uint64_t *scratch, size_t limbs, size_t limb) {
    const Row *row = batch->program->inputs, *end = row + batch->program->input_count;
    const uint64_t *words = batch->from[limb].words;
    const bool is_one_run = batch->run[0] == batch->run[TILE - 1] && batch->lanes == TILE;
    while (row < end) {
        const uint32_t stride = row->stride;
        size_t lane_at[TILE], next_lane = 0;
        UNROLLED for (size_t i = 0; i < TILE; i++) lane_at[i] = batch->run[i] * stride + batch->place[i];
        while (row < end && row->stride == stride) {
            const uint64_t *at = words + row->offset;
            const uint64_t *ahead = words + (end - row > ROWS_AHEAD ? row[ROWS_AHEAD] : *row).offset;
            Vector *slots[LANES] = {limb_of(scratch, limbs, row->slot, limb)};
            if (is_one_run) {
                __builtin_prefetch(ahead + lane_at[TILE - 1]);
                copy_lanes(slots[0], at + lane_at[0]);
                row++;
            } else if (end - row >= LANES && lie_side_by_side(row)) {
                UNROLLED for (size_t i = 0; i < LANES; i++) {
                    __builtin_prefetch(ahead + lane_at[next_lane++ % TILE]);
                    slots[i] = limb_of(scratch, limbs, row++->slot, limb);
                }
                load_square(at, lane_at, slots);
            } else {
                __builtin_prefetch(ahead + lane_at[next_lane++ % TILE]);
                UNROLLED for (size_t i = 0; i < TILE; i++) slots[0][i / LANES][i % LANES] = at[lane_at[i]];
                row++;
            }
        }
    }
}

ALWAYS_INLINE LANES_TARGET void add_all(const Program *program, uint64_t *scratch, size_t limbs,
                                        Arithmetic arithmetic) {
    const uint64_t limb_mask = ((uint64_t)1 << LIMB_BITS) - 1;
    const Addition *end = program->additions + program->addition_count;
    for (const Addition *addition = program->additions; addition < end; addition++) {
        const uint64_t *a = limb_of(scratch, limbs, addition->terms[0], 0);
        const uint64_t *b = limb_of(scratch, limbs, addition->terms[1], 0);
        const uint64_t *c = limb_of(scratch, limbs, addition->terms[2], 0);
        Vector *sum = limb_of(scratch, limbs, addition->sum, 0), carry[VECTORS] = {{0}};
        if (!arithmetic_is_exact(arithmetic)) {
            uint64_t totals[TILE]; /* a count is one word, and the compiler makes vectors of the lanes */
            for (size_t i = 0; i < TILE; i++)
                totals[i] = arithmetic_add(arithmetic, arithmetic_add(arithmetic, a[i], b[i]), c[i]);
            copy_lanes(sum, totals);
            continue;
        }
        for (size_t limb = 0; limb < limbs; limb++) {
            UNROLLED for (size_t v = 0; v < VECTORS; v++) {
                size_t at = limb * VECTORS + v;
                Vector total =
                    ((const Vector *)a)[at] + ((const Vector *)b)[at] + ((const Vector *)c)[at] + carry[v];
                carry[v] = total >> LIMB_BITS;
                sum[at] = total & (limb + 1 < limbs ? limb_mask : UINT64_MAX);
            }
        }
    }
}

/* Returns the OR of what it writes. */
ALWAYS_INLINE LANES_TARGET Vector store_rows(const Batch *batch, uint64_t *scratch, size_t limbs,
                                             size_t limb) {
    const Row *row = batch->program->outputs, *end = row + batch->program->output_count;
    uint64_t *words = batch->to[limb].words + batch->written_at;
    const size_t lanes = batch->lanes;
    Vector all = {0};
    for (; row < end; row++) {
        const Vector *slot = limb_of(scratch, limbs, row->slot, limb);
        uint64_t *at = words + row->offset;
        if (end - row > ROWS_AHEAD) __builtin_prefetch(words + row[ROWS_AHEAD].offset + lanes - 1, 1);
        UNROLLED for (size_t v = 0; v < VECTORS; v++) all |= slot[v];
        if (lanes == TILE) {
            copy_lanes(at, slot);
        } else {
            UNROLLED for (size_t i = 0; i < TILE - 1; i++) if (i < lanes) at[i] = slot[i / LANES][i % LANES];
        }
    }
    return all;
}

ALWAYS_INLINE LANES_TARGET uint64_t run_batch(const Batch *batch, uint64_t *scratch, size_t limbs,
                                              ArithmeticKind kind) {
    const Program *program = batch->program;
    const uint64_t zeros[TILE] = {0};
    Vector top_limbs = {0};
    for (size_t limb = 0; limb < limbs; limb++) copy_lanes(limb_of(scratch, limbs, ZERO_SLOT, limb), zeros);
    for (size_t limb = 0; limb < MIN(batch->limbs_in, limbs); limb++) load_rows(batch, scratch, limbs, limb);
    /* A new limb starts at zero; its array holds nothing yet. */
    for (size_t limb = batch->limbs_in; limb < limbs; limb++)
        for (size_t i = 0; i < program->input_count; i++)
            copy_lanes(limb_of(scratch, limbs, program->inputs[i].slot, limb), zeros);
    add_all(program, scratch, limbs, (Arithmetic){kind, batch->arithmetic.modulus});
    for (size_t limb = 0; limb < limbs; limb++) top_limbs = store_rows(batch, scratch, limbs, limb);
    uint64_t top = 0;
    for (int lane = 0; lane < LANES; lane++) top |= top_limbs[lane];
    return top;
}

/* The common cases are compiled apart, with their loops over the limbs unrolled. */
static LANES_TARGET uint64_t PER_WIDTH(kernel)(const Batch *batch, uint64_t *scratch) {
    if (batch->arithmetic.kind == IN_REMAINDERS) return run_batch(batch, scratch, 1, IN_REMAINDERS);
    if (batch->arithmetic.kind == IN_UPPER_BOUNDS) return run_batch(batch, scratch, 1, IN_UPPER_BOUNDS);
    switch (batch->limbs_out) {
    case 1: return run_batch(batch, scratch, 1, IN_LIMBS);
    case 2: return run_batch(batch, scratch, 2, IN_LIMBS);
    case 3: return run_batch(batch, scratch, 3, IN_LIMBS);
    default: return run_batch(batch, scratch, batch->limbs_out, IN_LIMBS);
    }
}

#undef ZIP_LOW
#undef ZIP_HIGH
#undef LANES
#undef LANES_TARGET
