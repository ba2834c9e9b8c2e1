/* Goes through every place where a piece fits, in reading order, with the tilings that use it. */
#ifndef TILING_COVER_EXPLAIN_HINTS_H
#define TILING_COVER_EXPLAIN_HINTS_H

#include "cover/explain/planned.h"
#include "cover/explain/tally.h"

typedef struct Hints {
    Field field; /* with the played pieces alone */
    Planned planned;
    Tally tally;
    uint32_t *forced_at; /* per cell: the shape, plus 1, of a forced piece with its anchor there */
    size_t next;         /* anchor * shape_count + shape */
    Placement placement;
    Usage usage;
} Hints;

bool hints_start(Job *job, const Puzzle *puzzle, Hints *hints);

/* Sets `placement` and `usage`. False at the end, and on an error. */
bool hints_next(Job *job, Hints *hints);

static inline bool hints_have_tiling(const Hints *hints) { return hints->tally.total.length > 0; }

/* The tilings of the whole board that use the placement. */
bool hints_tilings(Job *job, const Hints *hints, Big *tilings);

#endif
