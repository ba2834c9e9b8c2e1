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
#ifndef TILING_SQUARES_DENSE_PASS_H
#define TILING_SQUARES_DENSE_PASS_H

#include "squares/kernel/kernel.h"

enum { RESIDUES = 3, SPINES = 4 };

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

/* The blocked cells that enter the frontier, by their distance from the spine. */
typedef struct Course {
    uint32_t outward, inward;
    bool stops_at_edge; /* no way back: the pattern's top bit is then 1 */
} Course;

/* The arrays go by the residue of the input pattern. */
typedef struct Pass {
    Program programs[RESIDUES];
    bool has_input[RESIDUES][SPINES],
        has_output[RESIDUES][SPINES];     /* whether a count may be other than zero */
    size_t block_start[RESIDUES][SPINES]; /* where those counts lie, before and after */
    size_t tile_stride;                   /* words from a tile to the next along the moving side's list */
    unsigned residue_shift;               /* what the pass adds to the residue */
    unsigned growth_bits; /* no output is more than this many bits longer than the longest input */
    char *memory;
} Pass;

/* Makes room for the passes over sides of up to that many cells. */
bool pass_open(Job *job, unsigned cells, Pass *pass);

/* Compiles a pass over the side, and replaces its lists by the patterns that are live afterwards. The caller
 * sets has_input, block_start and tile_stride. */
bool pass_compile(Job *job, Side *side, Course course, Pass *pass);

#endif
