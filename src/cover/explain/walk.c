#include "cover/explain/walk.h"

static size_t stop_words(const Walk *walk) { return walk->planned.plan.key_words + 2; }
static uint64_t *stop_at(const Walk *walk, size_t depth) { return walk->stops + depth * stop_words(walk); }
static uint64_t *next_move_of(const Walk *walk, uint64_t *stop) { return stop + stop_words(walk) - 1; }

static bool reserve_stops(Job *job, Walk *walk, size_t depth) {
    walk->stops =
        job_grow(job, walk->stops, &walk->stop_capacity, depth + 1, stop_words(walk) * sizeof(uint64_t));
    return walk->stops != NULL;
}

bool walk_start(Job *job, const Puzzle *puzzle, Walk *walk) {
    *walk = (Walk){.moves_left = UINT64_MAX};
    if (!planned_prepare(job, puzzle, &walk->planned)) return false;
    walk->is_over = planned_has_no_tiling(&walk->planned);
    if (walk->is_over) return true;
    const Plan *plan = &walk->planned.plan;
    walk->dead.key_words = plan->key_words + 1;
    if (!reserve_stops(job, walk, 0)) return false;
    memset(walk->stops, 0, stop_words(walk) * sizeof(uint64_t));
    memcpy(walk->stops + 1, plan->first_key, plan->key_words * sizeof(uint64_t));
    return true;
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

/* Tries the deepest stop's next move, and goes one deeper if that leads anywhere new. */
static bool try_move(Job *job, Walk *walk) {
    const Plan *plan = &walk->planned.plan;
    Field *field = &walk->planned.survey.field;
    if (!reserve_stops(job, walk, walk->path.count + 1)) return false;
    uint64_t *stop = stop_at(walk, walk->path.count), *next = stop + stop_words(walk);
    size_t move = (*next_move_of(walk, stop))++, work = 40 + 4 * plan->key_words;
    if (!plan_move_fits(plan, plan->key_words, stop + 1, move)) return job_spend(job, work / 4);
    next[0] = plan_move(plan, plan->key_words, stop[0], stop + 1, move, next + 1);
    *next_move_of(walk, next) = plan->steps[next[0]].first_move;
    if (layer_find(&walk->dead, next) < walk->dead.count) return job_spend(job, work);
    Placement placement = plan->placements[move];
    field_set_open(field, placement, false);
    bool is_futile = strands_a_cell(field, placement, &work);
    if (is_futile) field_set_open(field, placement, true);
    return job_spend(job, work) && (is_futile || placements_add(job, &walk->path, placement));
}

static bool retreat(Job *job, Walk *walk) {
    size_t depth = walk->path.count;
    if (depth >= walk->fruitful && !remember_dead(job, walk, stop_at(walk, depth))) return false;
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
