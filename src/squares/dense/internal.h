/* The dense sweep's table, which table.c carries down the board by the passes that pass.c compiles.
 *
 * The middle column is the spine, and the front has two cells on it. So a frontier is a left pattern, a
 * spine and a right pattern. The sides take turns: while one moves, the other rests, and its patterns lie
 * along the vector lanes.
 *
 * A piece covers three cells, so a frontier's number of ones is fixed modulo 3. For each spine and each
 * residue of one side there is then a full matrix of counts, and these twelve blocks hold a third of all bit
 * strings. */
#pragma once

#include "squares/dense/dense.h"

enum { RESIDUES = 3, SPINES = 4 };
enum { LEFT_SIDE, RIGHT_SIDE };

static inline unsigned residue_of(uint64_t bits) { return (unsigned)__builtin_popcountll(bits) % RESIDUES; }

/* The low `count` bits, in the opposite order. */
uint64_t bits_reversed(uint64_t bits, unsigned count);

/* The board, and how far to sweep it. A sweep ends with a pass on the left. If it ends level, the frontier is
 * then a bit that is always set, and all of `last_row`. If not, its left side is one row further down. */
typedef struct Rows {
    uint64_t *free; /* bit c is column c */
    size_t count, last_row;
    unsigned width;
    bool is_turned; /* to be read as if upside down */
    bool ends_level;
} Rows;

/* The free cells of a row. Rows beyond the board have none. */
uint64_t rows_free(const Rows *rows, ptrdiff_t row);

/* The live patterns of one side, whose bits run outwards from the spine: a sorted list for each residue. */
typedef struct Side {
    unsigned cells;
    uint32_t *patterns[RESIDUES];
    size_t count[RESIDUES];
    size_t tile_stride; /* words from a tile to the next along a list */
} Side;

/* How many tiles its longest list fills. */
static inline size_t side_tiles(const Side *side) {
    return divide_up(MAX(side->count[0], MAX(side->count[1], side->count[2])), TILE);
}

static inline size_t longest_list(unsigned cells) { return ((size_t)1 << cells) / RESIDUES + 1; }

typedef struct DenseTable {
    Side sides[2];
    size_t moving;    /* the side whose pass comes next. After a sweep it is the right. */
    unsigned residue; /* of every frontier */
    /* By the resting side's residue and the spine, in which bit 1 is the cell next to the moving side. */
    size_t block_start[RESIDUES][SPINES];
    bool is_live[RESIDUES][SPINES]; /* a count there may be other than zero */
    Counts counts;                  /* the blocks take turns, a row of tiles each */
} DenseTable;

double table_bytes_per_limb(const Rows *rows);
bool table_sweep(Job *job, const Rows *rows, Kernel kernel, Arithmetic arithmetic, DenseTable *table);

/* After a sweep: how far into its block a count lies. It is the sum of this for its two patterns' ranks. */
static inline size_t table_offset(const DenseTable *table, size_t side, size_t rank) {
    return rank / TILE * table->sides[side].tile_stride + rank % TILE * (side == LEFT_SIDE ? TILE : 1);
}

/* The residue of the patterns that go with this spine and this residue on the other side. */
static inline unsigned table_other_residue(const DenseTable *table, unsigned residue, unsigned spine) {
    unsigned spine_ones = spine / 2 + spine % 2;
    return (table->residue + 2 * RESIDUES - residue - spine_ones) % RESIDUES;
}

/* A pass runs outwards along one row of windows, and back along the next. */
typedef struct DensePass {
    uint32_t blocked_outward, blocked_inward; /* the cells that enter, by their distance from the spine */
    bool stops_at_edge;                       /* no way back: the pattern's top bit is then 1 */
} DensePass;

/* Makes an empty program with room for any pass over a side of up to that many cells. */
bool pass_reserve(Job *job, unsigned cells, Program *program);

/* Fills an empty program for each residue of the resting side. Sets the moving side's patterns, the residue
 * and is_live to what they are once those have run. */
bool pass_compile(Job *job, DenseTable *table, DensePass pass, KernelTask tasks[RESIDUES]);

/* Multiplies the product by the count of the frontier with every cell covered, after a sweep of all
 * the rows. */
bool join_with_end(Job *job, const DenseTable *table, Product *product);

/* The same where `top` has swept the rows to the middle, and `bottom` the same rows turned upside down. Not
 * for bounds. */
bool join_halves(Job *job, const Rows *rows, const DenseTable *top, const DenseTable *bottom,
                 Product *product);

/* Whether the subproblem can be swept row by row, or with `transposed` column by column; and those rows. */
bool dense_accepts(const Subproblem *sub, bool transposed);
bool dense_rows(Job *job, const Subproblem *sub, bool transposed, Rows *rows);

/* Multiplies the product by their count. */
bool dense_count(Job *job, Rows rows, Kernel kernel, Product *product);
