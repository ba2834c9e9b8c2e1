/* Quick proofs that a board has no tiling, each with a reason that a person can check. */
#pragma once

#include "squares/squares.h"

/* Colouring arguments: what the pieces demand of a region's area and colours, wherever they are laid. */

enum { COLOURINGS = 3 }; /* as a chessboard, by rows and by columns */

/* An excess is dark cells less light ones. The required copies give `required`, each area_step of optional
 * ones gives `per_step`, and moving or exchanging pieces changes the sum by multiples of `modulus`. */
typedef struct ColourRule {
    int64_t required, per_step, modulus;
    int64_t most_required;          /* the largest excess of all the required copies together */
    int64_t best_excess, best_size; /* the optional piece with the largest excess per cell */
    int64_t each;                   /* the magnitude of every shape's excess; below 0 if they differ */
} ColourRule;

/* Copies are required up to the least of a supply, and optional beyond it. */
typedef struct Invariants {
    int64_t required_area;
    int64_t area_step; /* the gcd of the optional pieces' sizes; 0 if there is none */
    int64_t most_area; /* of all the copies there are, or INT64_MAX */
    int64_t each_size; /* of every piece in supply; below 0 if they differ */
    ColourRule colour[COLOURINGS];
    size_t colourings; /* how many of them to apply */
} Invariants;

/* The rules for the pieces with these supplies, or if they are NULL with their own. */
Invariants invariants_of(const PieceSet *pieces, const Range *supplies);

/* Applies the area rule to all the open cells. */
void invariants_check_area(const Invariants *invariants, const Problem *problem, Reason *reason);

/* Applies the area rule to an open rectangle, whose area may be beyond 64 bits. */
bool invariants_allow_rectangle(const PieceSet *pieces, uint64_t height, uint64_t width);

/* Applies every rule to cells that no piece can leave and that must take all the limited pieces. */
bool invariants_check(Job *job, const Invariants *invariants, const Problem *problem, const uint32_t *cells,
                      size_t count, Reason *reason);

/* How many of the component's cells every packing must leave uncovered, on any grid; one more than all if the
 * least supplies cannot fit. `pieces` may leave out the shapes that fit nowhere. */
bool bound_gaps(Job *job, const Problem *problem, const PieceSet *pieces, Component component,
                uint32_t *gaps);

/* Looks for a few cells of the component that cannot all be covered. Spends a small share of `sweep_cost`,
 * the nanoseconds that a finding would save. */
bool corners_check(Job *job, const Problem *problem, Component component, double sweep_cost, Reason *reason);

/* Dominoes pair each dark cell with a light neighbour, so a largest matching answers for any board. */

/* Whether the pieces still in supply are the two dominoes, unlimited. */
bool matching_applies(const Problem *problem);

/* Adds to `laid`, unless it is NULL, as many dominoes as the open cells can hold. If some cells stay
 * uncovered, the reason names cells that lack partners. The result depends on the open cells alone. */
bool matching_find(Job *job, const Problem *problem, Options *laid, Reason *reason);

/* For a puzzle with no tiling: if the area of one region shows that, makes it the reason given. */
bool regions_explain(Job *job, const Puzzle *puzzle, const Regions *regions, Reason *reason);
