/* The finder seeks one solution of any problem, where a plain search would never recover from an early
 * mistake. It covers the items a patch at a time, each by a search that learns from its dead ends. It knows
 * no geometry: items are near each other if they share an option.
 *
 * It may be allowed to leave some primary items uncovered. Those are the gaps. */
#pragma once

#include "base/random.h"
#include "exact/problem/problem.h"

/* Of a search whose work is limited. OUTCOME_NONE is a proof, and OUTCOME_ERROR means that the Job has
 * failed. */
typedef enum Outcome { OUTCOME_UNKNOWN, OUTCOME_FOUND, OUTCOME_NONE, OUTCOME_ERROR } Outcome;

/* A gap is an option too. It has the problem's empty shape, and its item as the anchor. */
static inline Option gap_at(const Problem *problem, uint32_t item) {
    return (Option){item, problem->shape_count};
}
static inline bool option_is_gap(const Problem *problem, Option option) {
    return option.shape == problem->shape_count;
}

/* A patch is the open primary items nearest to some seeds, as a small problem of its own. Its options may
 * hang over its edge, onto items that need not be covered. So if a patch has no solution, nor has the
 * problem.
 *
 * It numbers its items anew. The inner ones share no option with an item under an overhang.
 *
 *     0       first_shared          first_primary   inner     required               items.count
 *     | local | shared, and the gaps | inner        | the rim | only under an overhang | */
typedef struct Patch {
    Numbers items; /* the problem's number of each; that of the gaps is item_count */
    size_t first_shared, first_primary, inner, required;
    uint32_t *index_of; /* per primary item of the problem: its number here, or 0 */
    Range *ranges;      /* of the items before first_primary */
    bool is_whole;      /* it has all the open items. Otherwise a range's least is only a wish */
    Options options;
    Numbers uses, starts; /* option i has the items from uses[starts[i]] up to uses[starts[i + 1]] */
} Patch;

static inline size_t patch_gaps(const Patch *patch) {
    return (size_t)patch->ranges[patch->first_primary - 1].most;
}
static inline size_t patch_size(const Patch *patch) { return patch->required - patch->first_primary; }

/* An option's items end where the next one's begin. */
static inline const uint32_t *patch_uses(const Patch *patch, size_t option) {
    return patch->uses.items + patch->starts.items[option];
}

static inline Range patch_range(const Patch *patch, size_t item) {
    return item < patch->first_primary ? patch->ranges[item] : (Range){item < patch->required, 1};
}

/* Makes one with no seeds. `index_of` is all zeros, and again once the patch has no primary item. */
bool patch_open(Job *job, const Problem *problem, uint32_t *index_of, Patch *patch);

/* Keeps the items before that number, as seeds. */
void patch_truncate(Patch *patch, size_t end);

/* Leaves it with just this seed. */
bool patch_restart(Job *job, Patch *patch, uint32_t item);

/* Adds an open primary item, unless it is there. */
bool patch_add_seed(Job *job, Patch *patch, uint32_t item);

/* Adds the options of the seeds, which are then the required items. The problem is that of patch_open, or a
 * copy with some options laid. */
bool patch_require_seeds(Job *job, const Problem *problem, uint32_t gaps, Patch *patch);

/* The same, and then grows it breadth first, until the seeds, the items beside them and `size` more are
 * inner, or it can reach no more. */
bool patch_grow(Job *job, const Problem *problem, size_t size, uint32_t gaps, Patch *patch);

/* False if no option overhangs, and their sizes cannot add up to its items but for the gaps. */
bool patch_has_fitting_area(const Problem *problem, const Patch *patch);

/* Seeks a solution of the patch by conflict-driven clause learning, for about that much work. With
 * OUTCOME_FOUND, the patch keeps only the options of that. Otherwise *hardest, unless that is NULL, gets the
 * problem's primary item that had the latest conflict. */
Outcome cdcl_solve(Job *job, Patch *patch, Random *random, uint64_t work, uint32_t *hardest);

typedef struct Finder {
    const Problem *problem;
    Problem rest; /* with the open items and the ranges that the options laid have left */
    Random random;
    bool keeps_greedy; /* alternates */
    Option *laid_on;   /* per primary item that is not open there */
    uint32_t *index_of;
    /* Of one run. */
    const uint32_t *items; /* the primary ones */
    size_t size;
    uint32_t gaps, gaps_left;
    int64_t work_left;
    Numbers waiting; /* a stack with all the open items */
    Patch patch;
} Finder;

bool finder_open(Job *job, const Problem *problem, uint64_t stream, Finder *finder);

/* Seeks a solution of the component with at most so many gaps, which keeps all the problem's ranges. If it
 * finds one, that replaces `laid`, which has room. It gives up once it has spent about `work` on patches that
 * failed. Each run makes other choices, but the same on every machine. */
Outcome finder_run(Job *job, Finder *finder, Component component, uint32_t gaps, uint64_t work,
                   Options *laid);
