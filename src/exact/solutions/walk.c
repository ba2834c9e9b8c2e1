#include "exact/solutions/walk.h"

#include "exact/sweep/pockets.h"

/* A step gets a Sieve once it has been come to so often. */
enum { MANY_VISITS = 100, MOST_SIEVES = 1024 };

/* With sieves, a dead end of fewer moves is sooner walked again than fetched from a large table. */
enum { SHORT_DEAD_END = 24 };

static const uint64_t NO_MOVE = UINT64_MAX;

/* Tests all the moves of a step at once, and what they would wall in. */
typedef struct Sieve {
    Matcher pockets, moves[];
} Sieve;

static size_t stop_words(const Walk *walk) { return walk->planned.plan.key_words + 4; }
static uint64_t *stop_at(const Walk *walk, size_t depth) { return walk->stops + depth * stop_words(walk); }
static uint64_t *next_move_of(const Walk *walk, uint64_t *stop) { return stop + stop_words(walk) - 1; }
static uint64_t *early_move_of(const Walk *walk, uint64_t *stop) { return stop + stop_words(walk) - 2; }
static uint64_t *arrival_of(const Walk *walk, uint64_t *stop) { return stop + stop_words(walk) - 3; }

static bool reserve_stops(Job *job, Walk *walk, size_t depth) {
    walk->stops =
        job_grow(job, walk->stops, &walk->stop_capacity, depth + 1, stop_words(walk) * sizeof(uint64_t));
    return walk->stops != NULL;
}

static bool set_out(Job *job, Walk *walk) {
    walk->is_over = planned_has_no_tiling(&walk->planned);
    if (walk->is_over) return true;
    const Plan *plan = &walk->planned.plan;
    walk->dead.key_words = plan->key_words + 1;
    if (!reserve_stops(job, walk, 0)) return false;
    memset(walk->stops, 0, stop_words(walk) * sizeof(uint64_t));
    memcpy(walk->stops + 1, plan->first_key, plan->key_words * sizeof(uint64_t));
    *early_move_of(walk, walk->stops) = NO_MOVE;
    return true;
}

bool walk_start(Job *job, const Puzzle *puzzle, Walk *walk) {
    *walk = (Walk){.moves_left = UINT64_MAX};
    return planned_prepare(job, puzzle, &walk->planned) && set_out(job, walk);
}

bool walk_prepare(Job *job, Walk *walk) {
    const Plan *plan = &walk->planned.plan;
    if (!planned_finish(job, &walk->planned) || !set_out(job, walk)) return false;
    if (walk->is_over || !plan->sites || plan->step_count > MOST_SIEVES) return true;
    walk->sieves = job_zalloc(job, plan->step_count, sizeof(Sieve *));
    walk->visits = job_zalloc(job, plan->step_count, sizeof *walk->visits);
    return job_ok(job);
}

void walk_rewind(Walk *walk) {
    while (walk->path.count > 0)
        field_set_open(&walk->planned.survey.field, walk->path.items[--walk->path.count], true);
    *next_move_of(walk, walk->stops) = 0;
}

/* Writes the stop that the move leads to. */
static uint64_t *stop_after(const Walk *walk, uint64_t *stop, size_t move) {
    const Plan *plan = &walk->planned.plan;
    uint64_t *next = stop + stop_words(walk);
    next[0] = plan_move(plan, plan->key_words, (size_t)stop[0], stop + 1, move, next + 1);
    *next_move_of(walk, next) = plan->steps[next[0]].first_move;
    *early_move_of(walk, next) = NO_MOVE;
    *arrival_of(walk, next) = walk->moves_left;
    return next;
}

bool walk_follow(Job *job, Walk *walk, const Placements *tiling) {
    const Plan *plan = &walk->planned.plan;
    Field *field = &walk->planned.survey.field;
    if (!reserve_stops(job, walk, tiling->count)) return false;
    uint16_t *shape_at = job_zalloc(job, grid_cells(field->grid), sizeof *shape_at); /* plus 1 */
    if (!shape_at) return false;
    for (size_t i = 0; i < tiling->count && job_spend(job, 3); i++)
        shape_at[tiling->items[i].anchor] = (uint16_t)(tiling->items[i].shape + 1);
    for (uint64_t *stop = walk->stops;
         stop[0] < plan->step_count && job_spend(job, 50 + plan->most_moves + 4 * plan->key_words);) {
        size_t move = plan->steps[stop[0]].first_move;
        while (shape_at[plan->placements[move].anchor] != plan->placements[move].shape + 1) move++;
        *early_move_of(walk, stop) = move;
        stop = stop_after(walk, stop, move);
        field_set_open(field, plan->placements[move], false);
        if (!placements_add(job, &walk->path, plan->placements[move])) return false;
    }
    walk->fruitful = walk->path.count + 1;
    job_free(job, shape_at);
    return job_ok(job);
}

static bool remember_dead(Job *job, Walk *walk, const uint64_t *stop) {
    enum { BATCH = 4096 };
    if (walk->dead.count == walk->dead_room) {
        Layer old = walk->dead;
        walk->dead = (Layer){.key_words = old.key_words};
        walk->dead_room = 2 * walk->dead_room + 20;
        if (!layer_reset(job, &walk->dead, walk->dead_room, 0)) return false;
        for (size_t first = 0; first < old.count; first += BATCH)
            if (!layer_merge(job, &walk->dead, layer_key(&old, first), MIN(BATCH, old.count - first), 0))
                return false;
        layer_free(job, &old);
    }
    return layer_merge(job, &walk->dead, stop, 1, 0);
}

/* A stranded cell may be a whole row of steps away, and every way to fill that row would be tried first. */
static bool strands_a_cell(const Field *field, Placement placement, size_t *work) {
    for (size_t i = 0; i < field_size(field, placement); i++) {
        uint32_t beside[4];
        for (size_t j = grid_neighbours(field->grid, field_cell(field, placement, i), beside); j-- > 0;)
            if (field->is_open[beside[j]] && field_count_vacant(field, beside[j], 1, work) == 0) return true;
    }
    return false;
}

static bool make_sieve(Job *job, Walk *walk, size_t step) {
    const Plan *plan = &walk->planned.plan;
    size_t first = plan->steps[step].first_move, count = plan->steps[step + 1].first_move - first;
    size_t matchers = divide_up(count, MATCHER_MOST_PATTERNS);
    Sieve *sieve = walk->sieves[step] = job_alloc(job, 1 + matchers, sizeof(Matcher));
    if (!sieve) return false;
    Pattern patterns[MATCHER_MOST_PATTERNS];
    matcher_make(&sieve->pockets, patterns,
                 pockets_list(job, plan, step, MOST_POCKET_CELLS, &(Holders){{0}}, patterns));
    for (size_t i = 0; i < matchers; i++)
        moves_matcher_make(&sieve->moves[i], plan, step, first + i * MATCHER_MOST_PATTERNS);
    return job_spend(job, (1 + matchers) * MATCHER_MAKING_WORK);
}

/* The first move from `move` on that fits the key and walls in no pocket, or the end of the step's moves. */
static size_t sift(const Plan *plan, const Sieve *sieve, size_t step, uint64_t key, size_t move) {
    size_t first = plan->steps[step].first_move, count = plan->steps[step + 1].first_move - first;
    for (size_t at = move - first; at < count; at = (at | (MATCHER_MOST_PATTERNS - 1)) + 1) {
        uint64_t fitting = matcher_matches(&sieve->moves[at / MATCHER_MOST_PATTERNS], key, 8);
        for (fitting >>= at % MATCHER_MOST_PATTERNS; fitting; fitting &= fitting - 1) {
            move = first + at + (size_t)__builtin_ctzll(fitting);
            if (!matcher_matches(&sieve->pockets, key + plan->moves[move], 8)) return move;
        }
    }
    return first + count;
}

/* Tries the deepest stop's next move, and goes one deeper if that leads anywhere new. */
static bool try_move(Job *job, Walk *walk) {
    const Plan *plan = &walk->planned.plan;
    Field *field = &walk->planned.survey.field;
    if (!reserve_stops(job, walk, walk->path.count + 1)) return false;
    uint64_t *stop = stop_at(walk, walk->path.count);
    size_t step = (size_t)stop[0], move = (size_t)*next_move_of(walk, stop), work = 40 + 4 * plan->key_words;
    const Sieve *sieve = walk->sieves ? walk->sieves[step] : NULL;
    if (sieve)
        move = sift(plan, sieve, step, stop[1], move);
    else if (walk->sieves && move == plan->steps[step].first_move && ++walk->visits[step] == MANY_VISITS)
        return make_sieve(job, walk, step);
    *next_move_of(walk, stop) = move + 1;
    if (move == plan->steps[step + 1].first_move || move == *early_move_of(walk, stop) ||
        !plan_move_fits(plan, plan->key_words, stop + 1, move))
        return job_spend(job, work / 4);
    if (layer_find(&walk->dead, stop_after(walk, stop, move)) < walk->dead.count) return job_spend(job, work);
    Placement placement = plan->placements[move];
    field_set_open(field, placement, false);
    bool is_futile = !sieve && strands_a_cell(field, placement, &work);
    if (is_futile) field_set_open(field, placement, true);
    return job_spend(job, work) && (is_futile || placements_add(job, &walk->path, placement));
}

static bool retreat(Job *job, Walk *walk) {
    size_t depth = walk->path.count;
    uint64_t *stop = stop_at(walk, depth);
    bool is_short = walk->sieves && *arrival_of(walk, stop) - walk->moves_left < SHORT_DEAD_END;
    if (depth >= walk->fruitful && !is_short && !remember_dead(job, walk, stop)) return false;
    walk->fruitful = MIN(walk->fruitful, depth);
    walk->is_over = depth == 0;
    if (depth > 0) field_set_open(&walk->planned.survey.field, walk->path.items[--walk->path.count], true);
    return job_spend(job, 20);
}

bool walk_next(Job *job, Walk *walk) {
    const Plan *plan = &walk->planned.plan;
    for (; !walk->is_over && walk->moves_left > 0; walk->moves_left--) {
        size_t depth = walk->path.count;
        uint64_t *stop = stop_at(walk, depth);
        bool is_at_end = stop[0] == plan->step_count;
        if (is_at_end && depth >= walk->fruitful && plan_accepts(plan, stop + 1)) {
            walk->fruitful = depth + 1;
            return true;
        }
        bool has_move = !is_at_end && *next_move_of(walk, stop) < plan->steps[stop[0] + 1].first_move;
        if (!(has_move ? try_move(job, walk) : retreat(job, walk))) return false;
    }
    return false;
}
