/* The block sweep counts tilings by any pieces on wide boards. It is the transfer matrix method with the
 * counts of all frontiers held as a few dense matrices, the blocks, so that no frontier is stored or hashed.
 *
 * A pass sweeps a few cells of a line, and can touch only the bits of the frontier near them. So compiler.c
 * runs the sparse sweep on those bits alone, and writes a Program. The kernel runs that with the patterns of
 * all the other bits as its lanes. internal.h says where the counts lie. */
#pragma once

#include "squares/kernel/kernel.h"
#include "squares/squares.h"

extern const Engine block_engine;

/* The route of the sweep: along each line of the board in turn, there and back like a snake.
 *
 * The lines are cut into segments, and a pass sweeps one segment of one line. At the board's edge it sweeps
 * that segment of two lines, and turns round. With three segments, the passes are
 *
 *     0 0 0 1 1 1 2 2 2
 *     4 4 4 3 3 3 2 2 2
 *     4 4 4 5 5 5 6 6 6
 *
 * A line crosses the box, straight or at a slant of one row a column. Slanted lines make a wider front for
 * most pieces, but on a square only the middle ones are long. */
typedef struct Route {
    bool is_transposed; /* the lines cross the rows instead of the columns */
    int slant;          /* -1, 0 or 1 */
    uint32_t segments;  /* at least 2 */
    uint32_t end_cells; /* in the first segment, and in the last of 3 or more; the rest are even */
} Route;

/* How many lines there are, and how long they are with their blocked cells. */
static inline Rect route_size(Route route, Box bounds) {
    Rect size = rect_oriented(bounds.size, route.is_transposed);
    return (Rect){size.height + (route.slant ? size.width - 1 : 0), size.width};
}

/* The line on which a cell lies, and its place along that. */
Point route_place(Route route, Box bounds, Point cell);

/* A Plan that follows a route. */
typedef struct Snake {
    Plan plan;
    size_t segments, passes;
    uint32_t *first_step; /* per pass, and one more */
    uint64_t *touched;    /* per pass: the bits of the key that it can look at or change */
} Snake;

/* The sweep can follow it only if plan.key_words is 1. */
bool snake_make(Job *job, const Subproblem *sub, Route route, Snake *snake);

/* What a sweep by some route is expected to take. */
typedef struct RouteEstimate {
    Route route;
    Cost cost;
    double frontiers; /* at the peak */
} RouteEstimate;

/* Multiplies the product by the count. It refuses once its table has grown so large that the passes would
 * take too long. */
bool block_sweep(Job *job, const Snake *snake, Kernel kernel, RouteEstimate expected, Product *product);

/* The compiler runs the steps of a pass on symbols instead of counts, and writes down the additions. */

/* Starts as `{job, plan}`.  It holds lasting memory. */
typedef struct Compiler {
    Job *job;
    const Plan *plan;
    size_t first_step, end_step;
    uint32_t holders[64];
    Matchers *matchers;       /* per step, if moves are many */
    struct TermQueue *queues; /* per step, and the end */
    size_t queue_count;
    HashTable frontiers;        /* of the current step */
    struct PendingSum *pending; /* per frontier */
    Program program;            /* its additions so far */
    size_t pending_capacity, addition_capacity;
} Compiler;

/* Makes ready for the steps of a pass. The `resting` bits are missing from the keys that it will get. What it
 * allocates for the pass may be rewound afterwards. */
bool compiler_start_pass(Compiler *compiler, size_t first_step, size_t end_step, uint64_t resting);

/* Completes a program of which only the inputs' places are known, given their keys. The outputs' places are
 * left open, and *output_keys gets their keys. */
bool compiler_run(Compiler *compiler, const uint64_t *input_keys, Program *program, uint64_t **output_keys);
