/* More than a count from the Plan of a sweep: solutions drawn at random, how many use each option, and
 * solutions one by one. */
#pragma once

#include "exact/sweep/sweep.h"

/* The frontiers of one step. Cuts split a sweep into independent sections, and counts start again from 1 in
 * each. */
typedef struct Frame {
    HashTable table;
    Limbs section; /* at a cut and at the end: the count of the section before. Otherwise of length 0 */
} Frame;

/* Gives a sweep's frames from the last step back to the first, by checkpointing as in reverse-mode
 * differentiation. Keeping them all does not scale: an open 21x20 has some 100 million frontiers. So only
 * those since one checkpoint are held. The next checkpoint comes when they are as large as all the
 * checkpoints together, which makes both about the square root of the whole. */
typedef struct Checkpoints {
    const Plan *plan;
    Sweep *sweeps; /* a copy of the queues at each checkpoint */
    size_t count, capacity, bytes;
    size_t current; /* the one whose frames are held */
    Frame *frames;
    size_t frame_count, frame_capacity;
    size_t most_limbs; /* in any count */
    bool has_solution;
} Checkpoints;

/* Runs the sweep once. */
bool checkpoints_open(Job *job, const Plan *plan, Checkpoints *past);

/* For steps from 0 to plan->step_count. The frame lasts until the next call, and falling steps are the cheap
 * order. Nothing here may be rewound while the Checkpoints is in use. */
const Frame *checkpoints_frame(Job *job, Checkpoints *past, size_t step);

/* Draws solutions with exactly equal chances, by unranking: Nijenhuis and Wilf's recursive method. A draw
 * picks a rank below the count, and goes back through the frames to the solution with that rank. Many draws
 * share each way back. Each has a generator of its own, so it does not depend on which others are with it.
 *
 * A Sampler of `{0}` gives nothing. */
typedef struct Sampler {
    Checkpoints checkpoints;
    int64_t seed;
    uint64_t wanted, given;
    struct Draw *batch;
    size_t batch_size;
    uint64_t *earlier_key;
    Options drawn; /* all the options of the latest solution */
} Sampler;

bool sampler_start(Job *job, const Plan *plan, uint64_t how_many, int64_t seed, Sampler *sampler);

/* Sets `drawn`. False at the end, and on an error. */
bool sampler_next(Job *job, Sampler *sampler);

/* A move is counted within its section of the sweep; the other sections only multiply that. */
typedef struct Marginal {
    Limbs solutions, section;
} Marginal;

/* How many solutions use each move, by the forward-backward algorithm: the ways to reach a frontier, times
 * the ways to finish after the move. */
typedef struct Marginals {
    Big total;
    Marginal *steps; /* per step: of its first move. The solutions of the others follow, each as long */
} Marginals;

/* If the total is 0, there is nothing else. */
bool marginals_find(Job *job, const Plan *plan, Marginals *marginals);

/* What a move costs with its retreat, roughly. Callers turn work into moves_left by this. */
enum { WALK_WORK_PER_MOVE = 100 };

/* Lists solutions one at a time, by a depth-first search along the Plan that records each frontier with no
 * way on as a nogood. It needs no counts, so the first solution comes long before a count would.
 *
 * A Walk of `{0}` has found nothing. */
typedef struct Walk {
    const Plan *plan; /* in its problem, the items on the path are closed */
    /* After walk_next: the solution, but for the problem's settled options. It holds the closing moves
     * too. */
    Options path;
    struct WalkLevel *levels; /* per depth */
    uint64_t *frontiers;      /* per depth: the step, and then the key */
    size_t level_capacity, frontier_capacity;
    size_t fruitful;     /* the levels above this depth have led to a solution */
    HashTable dead;      /* the nogoods */
    uint64_t moves_left; /* the walk ends early when they are used up; a caller may lower this */
    bool is_over;
    Matcher *pockets[256]; /* by the steps that are left */
} Walk;

bool walk_open(Job *job, const Plan *plan, Walk *walk);

/* Back to the start, before any solution was found. The dead ends stay known. */
void walk_rewind(Walk *walk);

/* From the start, goes straight to this solution, as if walk_next had given it. */
bool walk_follow(Job *job, Walk *walk, const Options *solution);

/* Whether it has come to the solution of that solution_index. */
bool walk_has_passed(const Walk *walk, const uint32_t *shape_at);

/* False at the end, and on an error. */
bool walk_next(Job *job, Walk *walk);

/* Finds a solution with the fewest gaps, as a shortest path through the Plan's frontiers. A move costs
 * nothing and a gap 1, so the search is breadth first by gaps, and meets each frontier once. Starts as
 * `{plan}`. */
typedef struct GapSweep {
    const Plan *plan;
    HashTable frontiers; /* each with the one before it, and the move from there */
    uint64_t *next;
    size_t moved, skipped; /* how many have had their moves made, and their item left as a gap */
    size_t level_start;    /* the first that lies behind `gaps` gaps */
    uint32_t gaps;         /* no solution has fewer; UINT32_MAX if there is none at all */
    bool is_found;
} GapSweep;

/* Goes on for about that much work, or until `gaps` is `enough`. A solution replaces `laid`, which
 * has room. */
bool gap_sweep_run(Job *job, GapSweep *sweep, uint64_t work, uint32_t enough, Options *laid);
