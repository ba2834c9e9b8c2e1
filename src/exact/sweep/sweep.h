/* The sparse sweep, which counts the solutions of any problem. It is dynamic programming over a frontier:
 * what physicists call the transfer matrix method, programmers a broken profile, and Kawahara, Inoue,
 * Iwashita and Minato (2017) frontier-based search.
 *
 * The sweep takes the items in order. Its front is the items still to come that earlier options can use, and
 * a frontier is one way to have used them. Partial solutions with the same frontier have the same ways to
 * finish, so it keeps only how many there are of each. "Sparse" says that it
 * holds just the frontiers that occur, in a hash table. */
#pragma once

#include "base/big.h"
#include "base/hash.h"
#include "exact/problem/problem.h"

/* A Plan is a sweep made ready: a step for each item below local_count, and the moves that finish with that
 * item. It depends on the problem and the order alone.
 *
 * A frontier is held as a key. An item holds bits of the key from the first move that uses it until its own
 * step, and a shared item throughout. One that is used at most once has one bit, its slot. Any other has a
 * Counter.
 *
 * A primary item's moves are the options of which it is the first primary item to be swept. Any other item
 * comes after the last option that uses it. It has a closing move, which lays nothing, for each count that
 * its range allows. */
typedef struct Plan Plan;

/* The bits that an item on the front adds to the frontiers of a typical piece set. With L-trominoes it
 * is 1. */
#define TYPICAL_RATE 0.6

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
 * primary item, it is taken or not. With no most, the counter is all ones at the least, and saturates: a
 * carry is taken back. */
typedef struct Counter {
    uint32_t first_bit, bits; /* no bits if there is nothing to count */
    uint32_t start, enough;
    bool saturates;
} Counter;

static inline uint64_t counter_value(Counter counter, const uint64_t *key) {
    return key[counter.first_bit / 64] >> counter.first_bit % 64 & (((uint64_t)1 << counter.bits) - 1);
}

/* How a step's item lies among the others, where the problem has a geometry. */
typedef struct Site {
    uint32_t beside[MOST_NEIGHBOURS]; /* the steps of its neighbours; a wall counts as step 0 */
    uint32_t claimed_at;              /* the step at which it gets its slot, or UINT32_MAX */
} Site;

/* Measures, in some other way than by this sweep and for about that much work, how many frontiers it will
 * hold at its widest. Gives 0 if it cannot tell. */
typedef bool (*SweepJudge)(Job *job, const Plan *plan, double work, double *frontiers);

struct Plan {
    const Problem *problem;
    Component component;
    const uint32_t *order; /* per step: its position in the component; NULL where the two are the same */
    uint32_t *step_of;     /* the inverse, if there is an order */
    Step *steps;           /* and one more, as the end */
    size_t step_count, widest, most_moves;
    size_t key_bits, key_words;
    size_t smallest_piece; /* the fewest primary items of any option */
    Site *sites; /* per step; only where keys have one word, moves are many, and neighbours are known */
    /* Per move. A closing move has the problem's empty shape, and its step as the anchor. */
    Option *options;
    /* A move is added to a key. It fits if they share no exclusive bit and the sum has no overdrawn bit. */
    uint64_t *moves, *exclusive, *overdrawn;
    uint64_t *first_key;
    uint64_t *supply_mask;    /* all those of the shared counters */
    uint64_t *carries;        /* the bit above each counter that saturates */
    uint32_t saturating_bits; /* in each of those */
    Counter *shared;          /* per shared item */
    Counter tally;            /* of the counted options. It is left open: any value is accepted */
    Counter *local;           /* per step; NULL if no local item needs one */
    uint64_t *due;    /* per step, for one-word keys: the bits of shared items that it is too late to use */
    SweepJudge judge; /* optional, and for the caller to set */
};

/* Keeps the primary items in the order given, which may be NULL for that of the component. */
bool plan_make(Job *job, const Problem *problem, Component component, const uint32_t *order, Plan *plan);

/* Its second half: writes the moves' bits and the masks, once the steps have their slots, counters and
 * options. */
bool plan_write_keys(Job *job, Plan *plan);

/* Whether a key after the last step has used enough of every shared item. */
bool plan_accepts(const Plan *plan, const uint64_t *key);

static inline uint32_t plan_item(const Plan *plan, size_t step) {
    return plan->component.items[plan->order ? plan->order[step] : step];
}

/* plan->step_count for an item that is not swept. */
static inline size_t plan_step_of(const Plan *plan, uint32_t item) {
    size_t position = component_position(plan->component, item);
    return plan->step_of ? plan->step_of[position] : position;
}

static inline bool plan_move_closes(const Plan *plan, size_t move) {
    return plan->options[move].shape == plan->problem->shape_count;
}

/* Whether every move only adds its bits to a key. */
static inline bool plan_only_adds(const Plan *plan) { return !plan->local && plan->saturating_bits == 0; }

static inline bool key_has(const uint64_t *key, size_t bit) { return key[bit / 64] >> bit % 64 & 1; }
static inline void key_flip(uint64_t *key, size_t bit) { key[bit / 64] ^= (uint64_t)1 << bit % 64; }

/* A closing move takes its count off the counter, and fits if that leaves it at its start. */
static inline bool plan_closing_fits(const Plan *plan, const uint64_t *key, size_t move) {
    Counter counter = plan->local[plan->options[move].anchor];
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

/* Goes on from `step`, over the items whose slots are taken, and frees those. Returns the step that
 * is next. */
ALWAYS_INLINE size_t plan_pass_on(const Plan *plan, size_t words, size_t step, uint64_t *key) {
    for (step++;; step++) {
        size_t slot = words == 1 ? plan->steps[step].slot % 64 : plan->steps[step].slot;
        if (!key_has(key, slot)) return step;
        key_flip(key, slot);
    }
}

/* Makes a move of `step`, writes the new key, and passes on. */
ALWAYS_INLINE size_t plan_move(const Plan *plan, size_t words, size_t step, const uint64_t *key, size_t move,
                               uint64_t *next) {
    for (size_t i = 0; i < words; i++) next[i] = key[i] + plan->moves[move * words + i];
    for (size_t i = 0; plan->saturating_bits > 0 && i < words; i++)
        next[i] -= (next[i] & plan->carries[i]) >> plan->saturating_bits;
    return plan_pass_on(plan, words, step, next);
}

/* Takes a move off a key that has passed over no item since. A counter that is saturated may have been so
 * before, so there can be several ways, from 0 on. False if there is no such way. */
bool plan_undo_move(const Plan *plan, const uint64_t *key, size_t move, uint64_t way, uint64_t *earlier);

enum { MATCHER_MOST_PATTERNS = 64, MATCHER_MAKING_WORK = 3000 };

/* Tests a one-word key against up to 64 patterns of bits at once, with one table lookup for each of its
 * bytes. */
typedef struct Matcher {
    uint64_t allowed[8][256]; /* by a byte's place and value: a bit for each pattern that it agrees with */
    size_t patterns;
} Matcher;

/* Those of one step. */
typedef struct Matchers {
    Matcher moves, pockets;
} Matchers;

/* A bit for each pattern that the key matches. Keys and patterns have only that many bytes. */
ALWAYS_INLINE uint64_t matcher_matches(const Matcher *matcher, uint64_t key, size_t bytes) {
    uint64_t matches = UINT64_MAX;
    for (size_t place = 0; place < bytes; place++) matches &= matcher->allowed[place][key >> 8 * place & 255];
    return matches;
}

/* On a board, a pocket is a few uncovered cells, walled in and too few for any piece. A frontier with one is
 * dead, but a sweep would carry it on until it got there. With pentominoes those are most frontiers. */
enum { MOST_POCKET_CELLS = 4 };

/* Matches the keys that have a pocket once a move of `step` is added to them. It leaves out those that need
 * an `unseen` bit. The plan has sites, and `step` never falls. `holders` starts as zeros, and keeps for each
 * slot a step no later than that of the next cell to hold it. */
void pockets_matcher_make(Job *job, const Plan *plan, size_t step, size_t most_cells, uint64_t unseen,
                          uint32_t holders[64], Matcher *matcher);

/* Matches the keys that have room for the moves of `step`, from the move `first` on, as many as it holds. */
void moves_matcher_make(Matcher *matcher, const Plan *plan, size_t step, size_t first);

typedef struct GrowthMark {
    double bits, step; /* log2 of the most frontiers so far, and when */
} GrowthMark;

/* What sweep_forecast has seen so far. */
typedef struct Forecast {
    GrowthMark now, recent, earlier;
    size_t most_frontiers;
    uint32_t widest;            /* so far */
    double weight_done, weight; /* for the progress line; 0 if it is off */
    double judged_frontiers;
    bool has_judged, has_refused;
} Forecast;

/* A frontier waits in the queue of its first uncovered item, so covered ones cost nothing. Each step gathers
 * its queue into the table, which sums the counts of equal frontiers, and then expands the table: every move
 * that fits puts a new frontier in a later queue. Queues are only appended to; all hashing is in
 * the table. */
typedef struct Sweep {
    const Plan *plan;
    size_t step;
    HashTable table;      /* the frontiers of this step, once they are gathered */
    struct Queue *queues; /* a ring */
    size_t ring_mask;
    size_t waiting; /* in all queues */
    size_t limbs;   /* of the counts being queued */
    struct Chunk *spare;
    uint64_t *next_key;
    uint32_t *fitting;  /* room for a step's moves */
    Matchers *matchers; /* made for the first large table */
    uint32_t holders[64];
    Forecast forecast;
    bool is_done;     /* these two are set by sweep_count */
    double work_left; /* if the steps to come are like those of the last turn, for their width */
} Sweep;

/* Starts with the empty frontier, and a count of 1. It may be closed also after a failure. */
bool sweep_open(Job *job, const Plan *plan, Arithmetic arithmetic, Sweep *sweep);
void sweep_close(Job *job, Sweep *sweep);

/* A Sweep that can go on from where this one stands, between steps. */
bool sweep_copy(Job *job, const Sweep *sweep, Sweep *copy);

/* A move skips no more items than the front has, so a ring of this size holds all the steps within its
 * reach. */
static inline size_t sweep_ring_size(const Plan *plan) { return (size_t)1 << bit_length(plan->widest + 1); }

/* The two halves of a step. The second goes on to the next. */
bool sweep_gather(Job *job, Sweep *sweep);
bool sweep_expand(Job *job, Sweep *sweep);

/* Whether, after sweep_gather, every solution passes through one frontier. Its count is then a factor of the
 * whole, and sweep_restart_count takes it out; otherwise long strips would take quadratic time. */
static inline bool sweep_is_at_cut(const Sweep *sweep) {
    return sweep->waiting == 0 && sweep->table.count == 1;
}
void sweep_restart_count(Sweep *sweep);

/* After the last sweep_gather: the sum of the counts that the plan accepts. */
bool sweep_total(Job *job, const Sweep *sweep, Limbs *total);

/* The same counts, as the terms for their numbers of counted options. */
bool sweep_tally(Job *job, const Sweep *sweep, Polynomial *tally);

/* Called at each step with the frontiers held and the limbs of their counts, it reports progress and refuses
 * a sweep long before it fills the memory. One that looks hopeless may die out early, and so prove that there
 * is no solution. So this waits until there are many frontiers. */
bool sweep_forecast(Job *job, Sweep *sweep, size_t frontiers, size_t limbs);

/* Refuses a sweep whose growth so far would pass memory_limit. */
bool sweep_may_fit(Job *job, Sweep *sweep, size_t limbs);

/* A count is forecast with one limb. Longer ones can be had by primes, so they are no reason to refuse. */
enum { LEAST_LIMBS = 1 };

/* Sweeps whole steps until that much work is done, or all. The product is multiplied by the count of each
 * section between cuts, but a tally's last. */
bool sweep_count(Job *job, Sweep *sweep, double work, Product *product);

/* A whole sweep in one turn, which multiplies the product by the count. It takes a Plan, as a
 * callback does. */
bool sweep_count_all(Job *job, const void *plan, Product *product);
