/* The vector code under the dense sweep, the block sweep and the strips.
 *
 * Some steps of a sweep are a sparse matrix of small integers, applied to the counts of the frontiers. Those
 * engines compile that matrix to a straight-line program of additions, and a kernel runs it on eight vectors
 * of counts at once, one in each SIMD lane. The lanes are frontiers that differ only where those steps never
 * look. A count that only moves to another frontier costs nothing. */
#pragma once

#include "base/big.h"
#include "base/parallel.h"
#include "base/system.h"

/* Slot 0 always holds zero. Slot 1 takes the inputs that nothing needs. */
enum { ZERO_SLOT, UNUSED_SLOT, FIRST_SLOT };

/* The counts of one input or output, in every lane. An output's lie side by side from `offset`. An input's
 * lie in runs, which are `stride` apart. */
typedef struct Row {
    size_t offset;
    uint32_t slot, stride;
} Row;

typedef struct Addition {
    uint32_t sum, terms[3];
} Addition;

/* Loads rows into slots, adds slots, and stores rows. Until program_finish it has values in place of slots,
 * in static single assignment form: 0 is zero, the inputs are numbered from 1, and the sums follow in their
 * order. */
typedef struct Program {
    Row *inputs, *outputs;
    Addition *additions;
    size_t input_count, output_count, addition_count, slot_count;
    unsigned growth_bits; /* no output is more than this many bits longer than the longest input */
} Program;

/* Returns the value of a + b + c. All the inputs come first, and the program has room. An addition that is
 * not wanted is overwritten by the next, so that a caller need not branch. */
ALWAYS_INLINE uint32_t program_add(Program *program, uint32_t a, uint32_t b, uint32_t c, bool is_wanted) {
    uint32_t sum = (uint32_t)(1 + program->input_count + program->addition_count);
    program->additions[program->addition_count] = (Addition){sum, {a, b, c}};
    program->addition_count += is_wanted;
    return sum;
}

/* Sets growth_bits, drops the additions that lead nowhere, and turns the values into slots, few enough to
 * stay in the cache. */
bool program_finish(Job *job, Program *program);

/* A batch has TILE lanes. A limb leaves two bits spare, so three of them add safely. */
enum { TILE = 8, TILE_WORDS = TILE * TILE, LIMB_BITS = 62 };

enum { ROWS_AHEAD = 16 }; /* how far a kernel prefetches */

/* One limb of every count. */
typedef struct LimbArray {
    uint64_t *words; /* aligned to a cache line, within the allocation */
    void *allocation;
    size_t capacity, touched;
} LimbArray;

/* One run of a program. */
typedef struct Batch {
    const Program *program;
    const LimbArray *from, *to; /* may be the same */
    size_t limbs_in, limbs_out;
    size_t lanes;                  /* that are written; the others repeat the last of these */
    size_t run[TILE], place[TILE]; /* a lane is read at row.offset + run * row.stride + place */
    size_t written_at;             /* and the first is written at row.offset + written_at */
    Arithmetic arithmetic;
} Batch;

/* `scratch` has TILE * limbs_out words per slot. Returns the OR of the top limbs written. */
typedef uint64_t (*Kernel)(const Batch *batch, uint64_t *scratch);

extern const Kernel KERNELS[]; /* by InstructionSet, up to this CPU's */
static inline Kernel kernel_fastest(void) { return KERNELS[system_instruction_set()]; }

/* The counts of all frontiers. Where each lies in the arrays is the engine's business. Starts as `{0}`. Its
 * memory is lasting. */
typedef struct Counts {
    LimbArray *arrays;
    size_t array_count;
    size_t limbs, bits; /* no count is longer */
    Arithmetic arithmetic;
} Counts;

/* Makes room for that many counts of one bit. They are not cleared. */
bool counts_start(Job *job, Counts *counts, Arithmetic arithmetic, size_t words);

/* A program and all the lanes that it runs on. They are read in runs of `run_length`, and written side by
 * side. With a tile_stride, each batch is read and written that many words after the one before instead. */
typedef struct KernelTask {
    Program program;
    size_t lanes, run_length, tile_stride;
} KernelTask;

typedef struct KernelPass {
    Kernel kernel;
    const KernelTask *tasks;
    size_t task_count;
    size_t words;       /* that each array must have afterwards */
    double later_words; /* a guess at what later passes will need, or 0: fresh pages are dear */
} KernelPass;

/* Runs the tasks, on helper threads too. `to` may be `from`, if its arrays are large enough. */
bool counts_run_pass(Job *job, const KernelPass *pass, const Counts *from, Counts *to);

/* The share of a sweep's time that has gone once it has done that share of its passes. */
double counts_progress(const Counts *counts, double done);

/* A sum of limbs, or of their products, whose carries wait until the end. */
typedef struct Accumulator {
    uint64_t word[3];
} Accumulator;

/* Adds the count at that place to the sums, of which there is one for each limb. */
void accumulators_add(Accumulator *sums, const Counts *counts, size_t at);

/* Multiplies the product by the total of sums[i] * 2^(LIMB_BITS * i), over `lists` lists of `count`. */
bool accumulators_include(Job *job, const Accumulator *sums, size_t count, size_t lists, Product *product);
