/* An open strip that is given by its width alone, and may be longer than any board. */
#ifndef TILING_SQUARES_STRIP_OPEN_STRIP_H
#define TILING_SQUARES_STRIP_OPEN_STRIP_H

#include "squares/sparse/growth.h"
#include "squares/strip/recurrence.h"

/* No recurrence can be proved in a lifetime beyond the first. Beyond the second, the other engines count each
 * term sooner than a machine could be made. */
enum { MOST_FRONTIERS_FOR_RULE = 1 << 18, MOST_FRONTIERS_FOR_TERMS = 1 << 17 };

typedef struct OpenStrip {
    StripShape shape;
    uint64_t across;
    Growth growth;
    double frontiers; /* an estimate */
    Machine machine;
    uint64_t *digits; /* for its terms: every frontier's count, in groups of TILE digits, each as the
                         machine's lanes */
    size_t groups, capacity;
} OpenStrip;

/* Fails on a limited supply. */
bool open_strip_measure(Job *job, const PieceSet *pieces, uint64_t across, bool is_upright, OpenStrip *strip);

/* The strip has no machine if it has more frontiers than `most`. */
bool open_strip_make_machine(Job *job, OpenStrip *strip, size_t most);

/* Fails if the strip has no machine. */
bool open_strip_find_rule(Job *job, const OpenStrip *strip, Recurrence *recurrence);

/* Runs the machine over one more line. Its memory outlives job_rewind. */
bool open_strip_lengthen(Job *job, OpenStrip *strip);

/* The count of the lines so far. */
bool open_strip_term(Job *job, const OpenStrip *strip, Big *tilings);

#endif
