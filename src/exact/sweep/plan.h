/* A Plan is a sweep made ready: the local items in order, and at each step the moves that finish with its
 * item.
 *
 * A frontier is the state of the items that earlier moves may have used, as a key. An item holds bits of the
 * key from the first move that uses it until its own step, and a shared item throughout. One that is used at
 * most once holds one bit, its slot. Any other holds a Counter.
 *
 * A cell's moves are the placements of which it is the first cell to be swept. Any other item comes after the
 * last placement that uses it. It has a closing move, which lays nothing, for each count that its range
 * allows.
 *
 * A Plan depends on the field and the order alone. */
#ifndef TILING_EXACT_SWEEP_PLAN_H
#define TILING_EXACT_SWEEP_PLAN_H

#include "base/arithmetic.h"
#include "exact/field/parts.h"

/* Bit 0 of a key is always clear. It is the slot of any item that no earlier move touches. */
enum { NO_SLOT = 0 };

/* From this many moves in a step, a Matcher finds those that fit sooner than a test of each. */
enum { MANY_MOVES = 8 };

typedef struct Step {
    uint32_t slot;
    uint32_t width;      /* the bits that local items hold after this step */
    uint32_t first_move; /* its moves end where the next step's begin */
} Step;

/* Counts up from `start`, and is all ones at the range's most. One use too many carries into the bit above,
 * so the range 2..5 counts from 010 to 111, and has enough at 100. A most of 1 needs no such bit: like a
 * cell, it is taken or not. With no most, the counter is all ones at the least, and saturates: a carry is
 * taken back. */
typedef struct Counter {
    uint32_t first_bit, bits; /* no bits if there is nothing to count */
    uint32_t start, enough;
    bool saturates;
} Counter;

/* How a step's cell lies among the others. */
typedef struct Site {
    uint32_t beside[MOST_NEIGHBOURS]; /* the steps of its neighbours; a wall counts as step 0 */
    uint32_t claimed_at;              /* the step at which it gets its slot, or UINT32_MAX */
} Site;

typedef struct Plan Plan;

/* Judges a sweep by what is known of such problems, and may refuse it. Gives the most bits that one more item
 * on the frontier adds to the logarithm of their number. */
typedef bool (*Foresight)(Job *job, const Plan *plan, Arithmetic arithmetic, double *bits_per_width);

struct Plan {
    const Field *field;
    Part part;
    const uint32_t *order; /* per step: its position in the part; NULL where the two are the same */
    uint32_t *step_of;     /* the inverse, if there is an order */
    Step *steps;           /* and one more, as the end */
    size_t step_count, widest, most_moves;
    size_t key_bits, key_words;
    size_t smallest_piece; /* the fewest cells of any placement */
    uint64_t dead_sizes;   /* with the sites: a bit for each number of cells that no placements add up to */
    Site *sites; /* per step; only where keys have one word, moves are many, and neighbours are known */
    /* Per move. A closing move has the field's empty shape, and its step as the anchor. */
    Placement *placements;
    /* A move is added to a key. It fits if they share no exclusive bit and the sum has no overdrawn bit. */
    uint64_t *moves, *exclusive, *overdrawn;
    uint64_t *first_key;
    uint64_t *supply_bits;    /* all those of the shared counters */
    uint64_t *carries;        /* the bit above each counter that saturates */
    uint32_t saturating_bits; /* in each of those */
    Counter *shared;          /* per shared item */
    Counter *local;           /* per step; NULL if no local item needs one */
    uint64_t *due; /* per step, for one-word keys: the bits of single pieces that can no longer be laid */
    double supply_states; /* how many values the shared counters can take */
    Foresight foresight;  /* optional, and for the caller to set */
};

/* Keeps the cells in the order given, which may be NULL for that of the part. */
bool plan_make(Job *job, const Field *field, Part part, const uint32_t *order, Plan *plan);

/* Whether a key after the last step has used enough of every shared item. */
bool plan_accepts(const Plan *plan, const uint64_t *key);

static inline uint32_t plan_item(const Plan *plan, size_t step) {
    return plan->part.items[plan->order ? plan->order[step] : step];
}

/* plan->step_count for an item that is not swept. */
static inline size_t plan_step_of(const Plan *plan, uint32_t item) {
    size_t position = part_position(plan->part, item);
    return plan->step_of ? plan->step_of[position] : position;
}

/* Whether the cell of the step `cell` holds a slot once `step` has moved. The plan has sites. */
static inline bool plan_is_on_frontier(const Plan *plan, size_t step, size_t cell) {
    return cell > step && cell < plan->step_count && plan->sites[cell].claimed_at <= step;
}

static inline bool plan_move_closes(const Plan *plan, size_t move) {
    return plan->placements[move].shape == plan->field->shape_count;
}

/* Whether every move only adds its bits to a key. */
static inline bool plan_only_adds(const Plan *plan) { return !plan->local && plan->saturating_bits == 0; }

static inline bool key_has(const uint64_t *key, size_t bit) { return key[bit / 64] >> bit % 64 & 1; }
static inline void key_flip(uint64_t *key, size_t bit) { key[bit / 64] ^= (uint64_t)1 << bit % 64; }

/* A closing move takes its count off the counter, and fits if that leaves it at its start. */
static inline bool plan_closing_fits(const Plan *plan, const uint64_t *key, size_t move) {
    Counter counter = plan->local[plan->placements[move].anchor];
    size_t word = counter.first_bit / 64;
    uint64_t rest = (key[word] + plan->moves[move * plan->key_words + word]) >> counter.first_bit % 64;
    return counter.bits == 0 || (rest & (((uint64_t)2 << counter.bits) - 1)) == counter.start;
}

/* In these two, `words` is plan->key_words, passed apart so that a caller can make it a constant. */
ALWAYS_INLINE bool plan_move_fits(const Plan *plan, size_t words, const uint64_t *key, size_t move) {
    if (plan->local && plan_move_closes(plan, move)) return plan_closing_fits(plan, key, move);
    const uint64_t *bits = plan->moves + move * words;
    uint64_t clash = 0;
    for (size_t i = 0; i < words; i++)
        clash |= (key[i] & bits[i] & plan->exclusive[i]) | ((key[i] + bits[i]) & plan->overdrawn[i]);
    return clash == 0;
}

/* Makes a move of `step` and passes over the items whose slots are then taken. Writes the new key, and
 * returns the step that is next. */
ALWAYS_INLINE size_t plan_move(const Plan *plan, size_t words, size_t step, const uint64_t *key, size_t move,
                               uint64_t *next) {
    for (size_t i = 0; i < words; i++) next[i] = key[i] + plan->moves[move * words + i];
    for (size_t i = 0; plan->saturating_bits > 0 && i < words; i++)
        next[i] -= (next[i] & plan->carries[i]) >> plan->saturating_bits;
    for (step++;; step++) {
        size_t slot = words == 1 ? plan->steps[step].slot % 64 : plan->steps[step].slot;
        if (!key_has(next, slot)) return step;
        key_flip(next, slot);
    }
}

/* Takes a move off a key that has passed over no item since. A counter that is saturated may have been so
 * before, so there can be several ways, from 0 on. False if there is no such way. */
bool plan_undo_move(const Plan *plan, const uint64_t *key, size_t move, uint64_t way, uint64_t *earlier);

#endif
