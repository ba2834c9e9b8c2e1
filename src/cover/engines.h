/* The one place that chooses how something is counted. */
#ifndef TILING_COVER_ENGINES_H
#define TILING_COVER_ENGINES_H

#include "grid/scene/engine.h"
#include "squares/strip/open_strip.h"

/* Closed by NULL. Those whose bids are quickest to make come first, and set the budget of the rest. */
extern const Engine *const count_engines[];

/* A task, and the bid that won it. */
typedef struct Award {
    Task task;
    const Engine *engine;
    Bid bid;
} Award;

/* Takes the bids for award->task. Where none fits in memory, the smallest has the best chance, and gives the
 * truest refusal. */
bool engines_award(Job *job, Award *award);

/* An open rectangle may be too long to draw, and then only its strip's rule can count it. Sets *by_rule, and
 * if that is true makes the strip; otherwise the rectangle is to be counted as a board. */
bool engines_choose_for_rectangle(Job *job, const PieceSet *pieces, uint64_t height, uint64_t width,
                                  bool has_modulus, OpenStrip *strip, bool *by_rule);

#endif
