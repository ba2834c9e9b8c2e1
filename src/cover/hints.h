/* Goes through every place where a piece fits, in reading order, with the tilings that use it. */
#ifndef TILING_COVER_HINTS_H
#define TILING_COVER_HINTS_H

#include "cover/planned.h"
#include "exact/solutions/tally.h"

typedef struct Hints {
    Field field;     /* with the played pieces alone */
    Planned planned; /* this and the next two are empty until hints_weigh */
    Tally tally;
    uint32_t *forced_at; /* per cell: the shape, plus 1, of a forced piece that starts there */
    Placement next;
    Placement placement;
    Usage usage;
} Hints;

/* Takes over a field that is fitted. */
void hints_start(const Field *field, Hints *hints);

/* Sets `placement`. False at the end, and on an error. */
bool hints_next(Job *job, Hints *hints);

/* Sets `usage`, and must come before the two below. The first call counts, and keeps its memory. */
bool hints_weigh(Job *job, Hints *hints);

static inline bool hints_have_tiling(const Hints *hints) { return hints->tally.total.length > 0; }

/* The tilings of the whole board that use the placement. */
bool hints_tilings(Job *job, const Hints *hints, Big *tilings);

#endif
