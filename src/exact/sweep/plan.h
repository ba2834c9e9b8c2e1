/* A Plan is a sweep made ready: the cells in order, and at each step the moves that cover its cell.
 *
 * The frontier is the set of cells not yet swept that an earlier move may have covered. Each holds a bit of
 * the key, its slot, from the first move that touches it until its own step. The key also counts the limited
 * pieces used. A Plan depends on the board and the pieces alone. */
#ifndef TILING_EXACT_SWEEP_PLAN_H
#define TILING_EXACT_SWEEP_PLAN_H

#include "exact/field/parts.h"

/* Bit 0 of a key is always clear. It is the slot of any cell that no earlier move touches. */
enum { NO_SLOT = 0 };

/* From this many moves in a step, a Matcher finds those that fit sooner than a test of each. */
enum { MANY_MOVES = 8 };

typedef struct Step {
    uint32_t slot;
    uint32_t width;      /* the frontier's cells after this step */
    uint32_t first_move; /* its moves end where the next step's begin */
} Step;

/* The supply of one piece counts up to all ones in `bits` bits of the key. One piece too many carries into
 * the bit above them. A supply of 1 needs no such bit: like a cell, it is either taken or not. */
typedef struct Counter {
    size_t first_bit, bits;
    uint64_t enough; /* its value once the fewest copies are laid */
} Counter;

/* How a step's cell lies among the others. */
typedef struct Site {
    uint32_t beside[4];  /* the steps of its neighbours; a wall counts as step 0 */
    uint32_t claimed_at; /* the step at which it gets its slot, or UINT32_MAX */
} Site;

typedef struct Plan {
    const Field *field;
    Part part;
    const uint32_t *order; /* per step: its position in the part; NULL where the two are the same */
    uint32_t *step_of;     /* the inverse, if there is an order */
    Step *steps;           /* and one more, as the end */
    size_t step_count, widest, most_moves;
    size_t key_bits, key_words;
    size_t smallest_piece; /* the fewest cells of any move */
    Site *sites; /* per step; only where keys have one word, moves are many, and pieces are connected */
    Placement *placements; /* per move */
    /* A move is added to a key. It fits if they share no exclusive bit and the sum has no overdrawn bit. */
    uint64_t *moves, *exclusive, *overdrawn;
    uint64_t *first_key;
    uint64_t *supply_bits; /* all those of the key's counters */
    Counter *counters;     /* per piece */
    uint64_t *due; /* per step, for one-word keys: the bits of single pieces that can no longer be laid */
    double supply_states; /* how many values the supply can take */
} Plan;

bool plan_make(Job *job, const Field *field, Part part, const uint32_t *order, Plan *plan);

/* Whether a key after the last step has used enough of every piece. */
bool plan_accepts(const Plan *plan, const uint64_t *key);

static inline uint32_t plan_cell(const Plan *plan, size_t step) {
    return plan->part.cells[plan->order ? plan->order[step] : step];
}

/* plan->step_count for a cell that is not swept. */
static inline size_t plan_step_of(const Plan *plan, uint32_t cell) {
    size_t position = part_position(plan->part, cell);
    return plan->step_of ? plan->step_of[position] : position;
}

/* Whether the cell of the step `cell` holds a slot once `step` has moved. The plan has sites. */
static inline bool plan_is_on_frontier(const Plan *plan, size_t step, size_t cell) {
    return cell > step && cell < plan->step_count && plan->sites[cell].claimed_at <= step;
}

static inline bool key_has(const uint64_t *key, size_t bit) { return key[bit / 64] >> bit % 64 & 1; }
static inline void key_flip(uint64_t *key, size_t bit) { key[bit / 64] ^= (uint64_t)1 << bit % 64; }

/* In these two, `words` is plan->key_words, passed apart so that a caller can make it a constant. */
ALWAYS_INLINE bool plan_move_fits(const Plan *plan, size_t words, const uint64_t *key, size_t move) {
    const uint64_t *bits = plan->moves + move * words;
    uint64_t clash = 0;
    for (size_t i = 0; i < words; i++)
        clash |= (key[i] & bits[i] & plan->exclusive[i]) | ((key[i] + bits[i]) & plan->overdrawn[i]);
    return clash == 0;
}

/* Makes a move of `step` and passes over the cells that are then covered. Writes the new key, and returns the
 * step of the first cell still uncovered. */
ALWAYS_INLINE size_t plan_move(const Plan *plan, size_t words, size_t step, const uint64_t *key, size_t move,
                               uint64_t *next) {
    for (size_t i = 0; i < words; i++) next[i] = key[i] + plan->moves[move * words + i];
    for (step++;; step++) {
        size_t slot = words == 1 ? plan->steps[step].slot % 64 : plan->steps[step].slot;
        if (!key_has(next, slot)) return step;
        key_flip(next, slot);
    }
}

/* Takes a move off a key that has passed over no cell since. False if the key lacks the move's cells. */
static inline bool plan_undo_move(const Plan *plan, const uint64_t *key, size_t move, uint64_t *earlier) {
    const uint64_t *bits = plan->moves + move * plan->key_words;
    for (size_t i = 0; i < plan->key_words; i++) {
        if (bits[i] & plan->exclusive[i] & ~key[i]) return false;
        earlier[i] = key[i] - bits[i];
    }
    return true;
}

#endif
