/* Lists solutions one at a time, by a depth-first walk through the Plan that remembers the frontiers with no
 * way on. It needs no counts, so the first solution comes long before a count would. */
#ifndef TILING_EXACT_SOLUTIONS_WALK_H
#define TILING_EXACT_SOLUTIONS_WALK_H

#include "exact/sweep/layer.h"
#include "exact/sweep/plan.h"

/* What a move costs with its retreat, roughly. Callers turn work into moves_left by this. */
enum { WALK_WORK_PER_MOVE = 100 };

/* Starts as `{0}`, which has found nothing. */
typedef struct Walk {
    Field *field; /* the plan's; the cells under the path are closed */
    const Plan *plan;
    /* After walk_next: the solution, but for the field's settled placements. It holds the closing moves
     * too. */
    Placements path;
    struct WalkStop *stops; /* per depth */
    uint64_t *frontiers;    /* per depth: the step, and then the key */
    size_t stop_capacity, frontier_capacity;
    size_t fruitful;     /* the stops above this depth have led to a solution */
    Layer dead;          /* a set of frontiers */
    uint64_t moves_left; /* the walk ends early when they are used up; a caller may lower this */
    bool is_over;
    struct StepFilter **filters; /* per step, if the walk may use them */
    uint32_t *visits;
} Walk;

/* A walk that `may_be_long` spends some work on going faster later. */
bool walk_open(Job *job, Field *field, const Plan *plan, bool may_be_long, Walk *walk);

/* Back to the start, before any solution was found. The dead ends stay known. */
void walk_rewind(Walk *walk);

/* From the start, goes straight to this solution, as if walk_next had given it. The plan has no closing
 * moves. */
bool walk_follow(Job *job, Walk *walk, const Placements *solution);

/* False at the end, and on an error. */
bool walk_next(Job *job, Walk *walk);

#endif
