/* Lists tilings one at a time, by a depth-first walk through the Plan that remembers the frontiers with no
 * way on. It needs no counts, so the first tiling comes long before a count would. */
#ifndef TILING_EXACT_SOLUTIONS_WALK_H
#define TILING_EXACT_SOLUTIONS_WALK_H

#include "cover/planned.h"
#include "exact/sweep/layer.h"

typedef struct Walk {
    Planned planned;
    Placements path; /* after walk_next: the tiling, but for the field's settled pieces */
    /* For each depth: the step, the key, moves_left on arrival, a move tried out of turn, the next to try. */
    uint64_t *stops;
    size_t stop_capacity;
    size_t fruitful; /* the stops above this depth have led to a tiling */
    Layer dead;      /* a set of steps with their keys */
    size_t dead_room;
    uint64_t moves_left; /* the walk ends early when they are used up; a caller may lower this */
    bool is_over;
    struct Sieve **sieves; /* per step, if the walk may use them */
    uint32_t *visits;
} Walk;

bool walk_start(Job *job, const Puzzle *puzzle, Walk *walk);

/* For a walk that is all zeros but for its survey, and that may go on for long. */
bool walk_prepare(Job *job, Walk *walk);

/* Back to the start, before any tiling was found. The dead ends stay known. */
void walk_rewind(Walk *walk);

/* From the start, goes straight to this tiling of the open cells, as if walk_next had given it. */
bool walk_follow(Job *job, Walk *walk, const Placements *tiling);

/* False at the end, and on an error. */
bool walk_next(Job *job, Walk *walk);

#endif
