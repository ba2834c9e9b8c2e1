/* The front of a packing that decides the cells line by line, along the board's shorter side.
 *
 * A state is the position of the first undecided cell; a window with a bit for each later position that is
 * decided; and the copies laid of each limited piece. Cells that no piece can reach any more are gaps at
 * once, which prunes early and makes more states equal. */
#ifndef TILING_SQUARES_PACK_FRONT_H
#define TILING_SQUARES_PACK_FRONT_H

#include "grid/scene/scene.h"

enum { GAPS_IMPOSSIBLE = 2 * GRID_MOST_CELLS };

/* A shape, seen from its first position. */
typedef struct Stamp {
    uint32_t shape, piece, size;
    uint32_t *offset; /* of each of its cells; that of cell 0 leads to the anchor */
    uint64_t *fits;   /* a bit per position */
} Stamp;

/* Where a state counts the copies of a limited piece. */
typedef struct CopyCounter {
    uint32_t word, shift, mask, piece_size;
} CopyCounter;

typedef struct Front {
    const Field *field;
    Stamp *stamps; /* in the order of trying; move number stamp_count leaves a gap */
    size_t stamp_count, window_words, state_words;
    CopyCounter *counters; /* per piece */
    uint32_t unit;
    size_t move_work;
    uint64_t *is_open, *vacant, *reached;
} Front;

/* The field is fitted. */
bool front_start(Job *job, const Field *field, Front *front);

/* These two keep `undecided`, the number of such cells. The state of front_first starts as zeros. */
bool front_first(Job *job, const Front *front, uint64_t *state, uint32_t *undecided);
bool front_move(Job *job, const Front *front, size_t move, uint64_t *state, uint32_t *undecided);

bool front_allows(const Front *front, const uint64_t *state, size_t move);
Placement front_placement(const Front *front, const uint64_t *state, size_t move);

/* The gaps that area alone puts ahead, or GAPS_IMPOSSIBLE if the least supplies need more room. */
uint32_t front_least_gaps(const Front *front, const uint64_t *state, uint32_t undecided);

#endif
