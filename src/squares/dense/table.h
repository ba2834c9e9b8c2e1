/* The counts of all frontiers, and the sweep that carries them down the board.
 *
 * A frontier is a left pattern, a spine and a right pattern, and its number of ones is fixed modulo 3. So for
 * each spine and each residue of one side there is a full matrix of counts, and these twelve blocks hold a
 * third of all bit strings. The two sides take turns; while one moves, the other's patterns lie along the
 * vector lanes. */
#ifndef TILING_SQUARES_DENSE_TABLE_H
#define TILING_SQUARES_DENSE_TABLE_H

#include "squares/dense/pass.h"
#include "squares/kernel/counts.h"

enum { ROWS_LEAST_WIDTH = 4, ROWS_MOST_WIDTH = 40 };

typedef struct Rows {
    uint64_t *free; /* bit c is column c */
    size_t count;
    unsigned width;
    bool is_turned; /* to be read as if upside down */
} Rows;

/* The free cells of a row. Rows beyond the board have none. */
uint64_t rows_free(const Rows *rows, ptrdiff_t row);

/* The low `count` bits, in the opposite order. */
uint64_t bits_reversed(uint64_t bits, unsigned count);

/* A sweep ends with a pass on the left. If it is level, the frontier is then a bit that is always set, and
 * all of `row`. If not, its left side is one row further down. */
typedef struct Stop {
    size_t row;
    bool is_level;
} Stop;

enum { LEFT_SIDE, RIGHT_SIDE };

typedef struct Table {
    Side sides[2];
    size_t tile_stride[2]; /* words from a tile to the next along that side's list */
    unsigned residue;      /* of every frontier */
    /* By the resting side's residue, and the spine as the moving side sees it. After a sweep,
     * the left rests. */
    size_t block_start[RESIDUES][SPINES];
    bool is_live[RESIDUES][SPINES];
    Counts counts; /* in each plane the blocks take turns, a row of tiles each */
    size_t plane_words;
} Table;

double table_bytes_per_limb(const Rows *rows, Stop stop);

bool table_sweep(Job *job, const Rows *rows, Stop stop, Kernel kernel, Arithmetic arithmetic,
                 Stretch progress, Table *table);

/* After a sweep: how far into its block a count lies. It is the sum of this for its two patterns' ranks. */
static inline size_t table_offset(const Table *table, size_t side, size_t rank) {
    return rank / TILE * table->tile_stride[side] + rank % TILE * (side == LEFT_SIDE ? TILE : 1);
}

/* The residue of the patterns that go with this spine and this residue on the other side. */
static inline unsigned table_other_residue(const Table *table, unsigned residue, unsigned spine) {
    return residue_less(residue_less(table->residue, residue), residue_of(spine));
}

#endif
