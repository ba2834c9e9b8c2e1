/* The depth-first search along a Plan. It keeps its own stack, so that it can pause between solutions. */
#include "exact/solutions/solutions.h"

static const size_t NO_MOVE = SIZE_MAX;

typedef struct WalkLevel {
    size_t next_move;
    size_t early_move; /* one that was tried out of turn, or NO_MOVE */
} WalkLevel;

static uint64_t *frontier_at(const Walk *walk, size_t depth) {
    return walk->frontiers + depth * walk->dead.key_words;
}
static size_t step_at(const Walk *walk, size_t depth) { return (size_t)frontier_at(walk, depth)[0]; }
static uint64_t *key_at(const Walk *walk, size_t depth) { return frontier_at(walk, depth) + 1; }

static bool reserve_levels(Job *job, Walk *walk, size_t depth) {
    return JOB_RESERVE(job, walk->levels, walk->level_capacity, depth + 1) &&
           JOB_RESERVE(job, walk->path.items, walk->path.capacity, depth + 1) &&
           JOB_RESERVE(job, walk->frontiers, walk->frontier_capacity, (depth + 1) * walk->dead.key_words);
}

bool walk_open(Job *job, const Plan *plan, Walk *walk) {
    *walk = (Walk){plan, .dead.key_words = 1 + plan->key_words, .moves_left = UINT64_MAX};
    if (!reserve_levels(job, walk, 0)) return false;
    walk->levels[0] = (WalkLevel){.early_move = NO_MOVE};
    walk->frontiers[0] = 0;
    memcpy(key_at(walk, 0), plan->first_key, plan->key_words * sizeof(uint64_t));
    return true;
}

void walk_rewind(Walk *walk) {
    while (walk->path.count > 0)
        option_set_open(walk->plan->problem, walk->path.items[--walk->path.count], true);
    walk->levels[0].next_move = 0;
}

/* Writes the level that the move leads to from the deepest one, and returns its frontier. */
static const uint64_t *look_ahead(const Walk *walk, size_t move) {
    const Plan *plan = walk->plan;
    size_t depth = walk->path.count;
    size_t step = plan_move(plan, plan->key_words, step_at(walk, depth), key_at(walk, depth), move,
                            key_at(walk, depth + 1));
    frontier_at(walk, depth + 1)[0] = step;
    walk->levels[depth + 1] = (WalkLevel){plan->steps[step].first_move, NO_MOVE};
    return frontier_at(walk, depth + 1);
}

/* The move that a solution makes at that depth, if it has come there. */
static size_t move_of_solution(const Walk *walk, size_t depth, const uint32_t *shape_at) {
    const Plan *plan = walk->plan;
    size_t move = plan->steps[step_at(walk, depth)].first_move;
    while (plan_move_closes(plan, move) ? !plan_move_fits(plan, plan->key_words, key_at(walk, depth), move)
                                        : !solution_has(plan->problem, shape_at, plan->options[move]))
        move++;
    return move;
}

bool walk_follow(Job *job, Walk *walk, const Options *solution) {
    const Plan *plan = walk->plan;
    const Problem *problem = plan->problem;
    if (!reserve_levels(job, walk, solution->count + problem->local_count - problem->primary_count))
        return false;
    uint32_t *shape_at = job_alloc(job, problem->primary_count, sizeof *shape_at);
    if (!shape_at || !solution_index(job, problem, solution, shape_at)) return false;
    size_t work = 50 + plan->most_moves + 4 * plan->key_words;
    for (size_t depth = 0; step_at(walk, depth) < plan->step_count && job_spend(job, work); depth++) {
        size_t move = walk->levels[depth].early_move = move_of_solution(walk, depth, shape_at);
        look_ahead(walk, move);
        option_set_open(problem, plan->options[move], false);
        walk->path.items[walk->path.count++] = plan->options[move];
    }
    walk->fruitful = walk->path.count + 1;
    job_free(job, shape_at);
    return job_ok(job);
}

bool walk_has_passed(const Walk *walk, const uint32_t *shape_at) {
    size_t depth = 0;
    for (; step_at(walk, depth) < walk->plan->step_count; depth++) {
        size_t move = move_of_solution(walk, depth, shape_at);
        if (depth == walk->path.count || !options_equal(walk->path.items[depth], walk->plan->options[move]))
            return move < walk->levels[depth].next_move || move == walk->levels[depth].early_move;
    }
    return depth < walk->fruitful;
}

static bool has_vacant_option(const Problem *problem, uint32_t item, size_t *work) {
    OptionCursor at = item_options(problem, item);
    size_t first = at.next;
    bool is_found = false;
    while (!is_found && options_next(&at)) is_found = option_is_vacant(problem, at.option);
    *work += 6 * (at.next - first);
    return is_found;
}

/* A stranded cell may be a whole row of steps away, and every way to fill that row would be tried first. */
static bool strands_a_cell(const Problem *problem, Option option, size_t *work) {
    for (size_t i = 0; problem->geometry.neighbours && i < option_size(problem, option); i++) {
        uint32_t beside[MOST_NEIGHBOURS];
        for (size_t j = problem->geometry.neighbours(problem, option_primary(problem, option, i), beside);
             j-- > 0;)
            if (problem->is_open[beside[j]] && !has_vacant_option(problem, beside[j], work)) return true;
    }
    return false;
}

/* After a first solution the last steps are come to so often that tables of their pockets pay. NULL for any
 * other step, and on an error. */
static const Matcher *pockets_at(Job *job, Walk *walk, size_t step) {
    size_t left = walk->plan->step_count - step;
    if (!walk->plan->sites || walk->fruitful == 0 || left >= COUNT_OF(walk->pockets)) return NULL;
    if (walk->pockets[left]) return walk->pockets[left];
    Matcher *made = walk->pockets[left] = job_alloc(job, 1, sizeof *made);
    if (made) pockets_matcher_make(job, walk->plan, step, MOST_POCKET_CELLS, 0, (uint32_t[64]){0}, made);
    return job_spend(job, MATCHER_MAKING_WORK) ? made : NULL;
}

/* Tries the deepest level's next move, and goes one deeper if that leads anywhere new. */
static bool try_move(Job *job, Walk *walk) {
    const Plan *plan = walk->plan;
    size_t depth = walk->path.count;
    if (!reserve_levels(job, walk, depth + 1)) return false;
    WalkLevel *level = &walk->levels[depth];
    size_t move = level->next_move++, work = 40 + 4 * plan->key_words;
    if (move == level->early_move || !plan_move_fits(plan, plan->key_words, key_at(walk, depth), move))
        return job_spend(job, work / 4);
    const Matcher *pockets = pockets_at(job, walk, step_at(walk, depth));
    if (pockets && matcher_matches(pockets, *key_at(walk, depth) + plan->moves[move], 8))
        return job_spend(job, work / 2);
    if (hash_find(&walk->dead, look_ahead(walk, move)) < walk->dead.count) return job_spend(job, work);
    Option option = plan->options[move];
    option_set_open(plan->problem, option, false);
    bool is_futile = !pockets && strands_a_cell(plan->problem, option, &work);
    if (is_futile) option_set_open(plan->problem, option, true);
    return job_spend(job, work) && (is_futile || options_add(job, &walk->path, option));
}

static bool retreat(Job *job, Walk *walk) {
    size_t depth = walk->path.count, entry = 0;
    if (depth >= walk->fruitful && !hash_number(job, &walk->dead, frontier_at(walk, depth), &entry))
        return false;
    walk->fruitful = MIN(walk->fruitful, depth);
    walk->is_over = depth == 0;
    if (depth > 0) option_set_open(walk->plan->problem, walk->path.items[--walk->path.count], true);
    return job_spend(job, 30);
}

bool walk_next(Job *job, Walk *walk) {
    const Plan *plan = walk->plan;
    for (; !walk->is_over && walk->moves_left > 0; walk->moves_left--) {
        size_t depth = walk->path.count, step = step_at(walk, depth);
        bool is_at_end = step == plan->step_count;
        if (is_at_end && depth >= walk->fruitful && plan_accepts(plan, key_at(walk, depth))) {
            walk->fruitful = depth + 1;
            return true;
        }
        bool has_move = !is_at_end && walk->levels[depth].next_move < plan->steps[step + 1].first_move;
        if (!(has_move ? try_move(job, walk) : retreat(job, walk))) return false;
    }
    return false;
}
