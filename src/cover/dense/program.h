/* One pass of the dense sweep, compiled to a list of additions.
 *
 * Every L-tromino lies in exactly one 2x2 window, so the sweep goes window by window. The frontier is a path
 * of cells across the board, one bit each (1 is covered or blocked), and a window changes three neighbouring
 * bits.
 *
 * The middle column is the spine; the path has two cells on it. A pass works on one side only: it runs
 * outwards along one row of windows and back along the next. Its `pattern` is the bits that this can change:
 * bit 0 is the spine's cell next to the other side, bit 1 the spine's cell next to this side, and the rest
 * run outwards.
 *
 * A piece covers three cells, so the number of ones in a pattern changes by a fixed amount modulo 3. That
 * residue splits the pass into three programs that never meet. Blocked cells, impossible patterns and dead
 * ends leave no trace in them, and a count that only moves to another pattern costs nothing. */
#ifndef TILING_COVER_DENSE_PROGRAM_H
#define TILING_COVER_DENSE_PROGRAM_H

#include "base/job.h"

enum { RESIDUES = 3, SPINES = 4 };

/* Slot 0 always holds zero. Slot 1 takes the inputs that nothing needs. */
enum { ZERO_SLOT, UNUSED_SLOT, FIRST_SLOT };

static inline unsigned residue_of(uint64_t bits) { return (unsigned)__builtin_popcountll(bits) % RESIDUES; }
static inline unsigned residue_less(unsigned residue, unsigned taken) {
    return (residue + RESIDUES - taken) % RESIDUES;
}

/* The live patterns of one side, without the spine's bits: a sorted list for each residue. */
typedef struct Side {
    unsigned cells;
    uint32_t *patterns[RESIDUES];
    size_t count[RESIDUES];
} Side;

static inline size_t longest_list(unsigned cells) { return ((size_t)1 << cells) / RESIDUES + 1; }

typedef struct Addition {
    uint32_t sum, terms[3];
} Addition;

/* For one value of the spine, the slot of each pattern in the side's list. Empty if all those counts are
 * zero. */
typedef struct Slots {
    uint32_t *slot;
    size_t count;
} Slots;

typedef struct Program {
    Slots inputs[SPINES], outputs[SPINES];
    Addition *additions;
    size_t addition_count, slot_count;
} Program;

/* The blocked cells that enter the frontier, by their distance from the spine. */
typedef struct Course {
    uint32_t outward, inward;
    bool stops_at_edge; /* no way back: the pattern's top bit is then 1 */
} Course;

typedef struct Pass {
    Program programs[RESIDUES]; /* by the residue of the input pattern */
    unsigned residue_shift;     /* what the pass adds to it */
    unsigned growth_bits;       /* no output is more than this many bits longer than the longest input */
    uint32_t *memory;
} Pass;

/* Makes room for the passes over sides of up to that many cells. */
bool pass_open(Job *job, unsigned cells, Pass *pass);

/* Compiles a pass over the side, and replaces its lists by the patterns that are live afterwards. has_input
 * tells, by program and spine, which counts may be other than zero. */
bool pass_compile(Job *job, Side *side, bool has_input[RESIDUES][SPINES], Course course, Pass *pass);

#endif
