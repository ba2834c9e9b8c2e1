/* An Engine is a way to count that can tell its cost beforehand. It bids for a Task; see cover/race.h. */
#ifndef TILING_GRID_SCENE_ENGINE_H
#define TILING_GRID_SCENE_ENGINE_H

#include "base/cost.h"
#include "base/product.h"
#include "grid/scene/part_layout.h"

/* What is counted in one go, and must use up the field's limited supplies: one part, or all that share a
 * supply. */
typedef struct Task {
    const Field *field;
    Parts parts;
    Part part;              /* all their items */
    Arithmetic arithmetic;  /* that bids are for */
    const PieceSet *pieces; /* those that fit somewhere. This and the rest only on flat squares */
    Grid grid;
    Box bounds;
} Task;

/* Starts as `{0}`. */
typedef struct Bid {
    bool is_made;
    Cost cost;         /* as expected, to choose by */
    Cost least;        /* as is certain, to refuse by */
    void *prepared;    /* anything that the count can use, in the Job's memory */
    double count_bits; /* a guess, from an engine that can count in bounds, and so by primes; else 0 */
} Bid;

typedef struct Engine {
    const char *name;
    /* Makes no bid if it cannot count the task, or can hardly beat `best_nanoseconds`; the bidding itself
     * takes a small share of those. It keeps no memory but for `prepared`. */
    bool (*bid)(Job *job, const Task *task, double best_nanoseconds, Bid *bid);
    /* Multiplies the product by the count, in the product's arithmetic. */
    bool (*count)(Job *job, const Task *task, const Bid *bid, Product *product);
} Engine;

static inline bool task_open(Job *job, const Field *field, Parts parts, const PieceSet *pieces,
                             Arithmetic arithmetic, Task *task) {
    *task = (Task){field, parts, parts_whole(&parts), arithmetic, pieces};
    if (!field_is_on_squares(field)) return true;
    task->grid = field->scene->grid;
    return part_bounds(job, task->grid, task->part, &task->bounds);
}

static inline size_t task_short_side(const Task *task) {
    return MIN(task->bounds.size.height, task->bounds.size.width);
}

#endif
