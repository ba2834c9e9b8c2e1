/* The engines that bid, and the choice among them. */
#ifndef TILING_COVER_ENGINES_H
#define TILING_COVER_ENGINES_H

#include "grid/scene/engine.h"
#include "squares/strip/open_strip.h"

enum { ENGINE_COUNT = 4 };

/* Those whose bids are quickest to make come first, and set the budget of the rest. */
extern const Engine *const count_engines[ENGINE_COUNT];

/* What an engine's attempts at a task have shown. Starts as `{0}`. */
typedef struct Attempts {
    double floor;      /* the fewest nanoseconds that it is known to take */
    bool lacks_memory; /* for exact counts */
} Attempts;

typedef struct Award {
    size_t engine; /* if the bid is made */
    Bid bid;
    bool is_by_primes; /* the bid is then for all the sweeps */
} Award;

/* Finds the best bid below `stake`, in nanoseconds. An engine whose exact counts do not fit in memory bids to
 * count by primes. Where no bid fits, the smallest has the best chance, and gives the truest refusal. */
bool engines_award(Job *job, const Task *task, const Attempts attempts[ENGINE_COUNT], double stake,
                   Award *award);

/* Multiplies the product by the count, or refuses at once. */
bool engines_count(Job *job, const Task *task, const Award *award, Product *product);

/* An open rectangle may be too long to draw, and then only its strip's rule can count it. Sets *by_rule, and
 * if that is true makes the strip; otherwise the rectangle is to be counted as a board. */
bool engines_choose_for_rectangle(Job *job, const PieceSet *pieces, uint64_t height, uint64_t width,
                                  bool has_modulus, OpenStrip *strip, bool *by_rule);

#endif
