/* A largest bipartite matching of dark cells to light neighbours, by push-relabel (Goldberg and Tarjan,
 * 1988). From a greedy start, each uncovered dark cell takes the neighbour that is nearest to an uncovered
 * light cell, and that one's old partner moves on in its turn. Where a cell stays uncovered, Hall's condition
 * fails: some cells of one colour have too few neighbours, and those are the reason given. */
#include "squares/presolve/presolve.h"

enum { SIDES = 4 };
enum { DARK = 1 << SIDES, LIGHT = 2 << SIDES, SEEN = 4 << SIDES };
enum { SMALL_HALL_SET = 32 }; /* a guess: one this small is looked for around every uncovered cell */
static const uint32_t NONE = UINT32_MAX;

typedef struct Matching {
    Job *job;
    uint32_t cells, steps[SIDES]; /* right, down, left and up; the last two wrap round */
    uint8_t *links;     /* per cell: a bit for each side with an open neighbour; DARK or LIGHT; SEEN */
    uint32_t *partner;  /* or NONE */
    uint32_t *distance; /* the fewest dominoes, at least, to an uncovered light cell; or NONE */
    uint32_t *list;     /* a queue of cells of one colour */
} Matching;

bool matching_applies(const Problem *problem) {
    size_t usable = 0;
    if (!problem_is_flat_board(problem)) return false;
    for (size_t i = 0; i < pieces_of(problem)->shape_count; i++) {
        const Shape *shape = &pieces_of(problem)->shapes[i];
        int32_t supply = problem->ranges[shape->piece].most;
        if (supply == 0) continue;
        if (supply != UNLIMITED || shape->size != 2 || !shape_is_connected(&SQUARE_LATTICE, shape))
            return false;
        usable++;
    }
    return usable == 2;
}

static uint32_t neighbour(const Matching *matching, uint32_t cell, size_t side) {
    return matching->links[cell] >> side & 1 ? cell + matching->steps[side] : NONE;
}

static bool is_uncovered(const Matching *matching, uint32_t cell, unsigned colours) {
    return (matching->links[cell] & colours) && matching->partner[cell] == NONE;
}

static void pair(Matching *matching, uint32_t a, uint32_t b) {
    matching->partner[a] = b;
    matching->partner[b] = a;
}

static bool link_and_pair_greedily(Matching *matching, Rect rect, const uint8_t *is_open) {
    for (uint32_t row = 0, cell = 0; row < rect.height; row++) {
        for (uint32_t column = 0; column < rect.width; column++, cell++) {
            if (!job_spend(matching->job, 8)) return false;
            if (!is_open[cell]) continue;
            bool right = column + 1 < rect.width && is_open[cell + 1];
            bool down = row + 1 < rect.height && is_open[cell + rect.width];
            bool left = column > 0 && is_open[cell - 1];
            bool up = row > 0 && is_open[cell - rect.width];
            matching->links[cell] =
                (uint8_t)(right | down << 1 | left << 2 | up << 3 | ((row + column) % 2 ? LIGHT : DARK));
            if (matching->partner[cell] != NONE) continue;
            if (right && matching->partner[cell + 1] == NONE)
                pair(matching, cell, cell + 1);
            else if (down)
                pair(matching, cell, cell + rect.width);
        }
    }
    return true;
}

/* Searches breadth first from all the uncovered light cells at once. */
static bool measure_distances(Matching *matching) {
    uint32_t *distance = matching->distance, count = 0;
    for (uint32_t cell = 0; cell < matching->cells; cell++) {
        bool is_goal = is_uncovered(matching, cell, LIGHT);
        distance[cell] = is_goal ? 0 : NONE;
        if (is_goal) matching->list[count++] = cell;
        if (!job_spend(matching->job, 2)) return false;
    }
    for (uint32_t i = 0; i < count && job_spend(matching->job, 40); i++) {
        for (size_t side = 0; side < SIDES; side++) {
            uint32_t dark = neighbour(matching, matching->list[i], side);
            uint32_t light = dark == NONE ? NONE : matching->partner[dark];
            if (light == NONE || distance[light] != NONE) continue;
            distance[light] = distance[matching->list[i]] + 1;
            matching->list[count++] = light;
        }
    }
    return job_ok(matching->job);
}

/* Pushes an uncovered dark cell to its nearest neighbour, and relabels that. Returns the old partner, or
 * NONE. */
static uint32_t push_and_relabel(Matching *matching, uint32_t dark, bool *has_moved) {
    uint32_t nearest = NONE, least = NONE, second = NONE;
    for (size_t side = 0; side < SIDES; side++) {
        uint32_t light = neighbour(matching, dark, side);
        uint32_t distance = light == NONE ? NONE : matching->distance[light];
        second = MIN(second, MAX(least, distance));
        if (distance < least) {
            nearest = light;
            least = distance;
        }
    }
    if (nearest == NONE) return NONE;
    uint32_t ousted = matching->partner[nearest];
    if (ousted != NONE) matching->partner[ousted] = NONE;
    pair(matching, dark, nearest);
    matching->distance[nearest] = second == NONE ? NONE : second + 1;
    *has_moved = true;
    return ousted;
}

/* All the paths advance in turn, and each phase starts from exact distances. */
static bool maximise(Matching *matching) {
    Job *job = matching->job;
    bool has_moved = true;
    while (has_moved) {
        if (!job_ok(job) || !measure_distances(matching)) return false;
        uint32_t *moving = matching->list, count = 0;
        has_moved = false;
        for (uint32_t cell = 0; cell < matching->cells && job_spend(job, 2); cell++)
            if (is_uncovered(matching, cell, DARK)) moving[count++] = cell;
        for (size_t moves = 0; count > 0 && moves <= matching->cells / 2 && job_ok(job);) {
            uint32_t kept = 0;
            for (uint32_t i = 0; i < count && job_spend(job, 30); i++) {
                uint32_t ousted = push_and_relabel(matching, moving[i], &has_moved);
                if (ousted != NONE) moving[kept++] = ousted;
            }
            moves += count;
            count = kept;
        }
    }
    return job_ok(job);
}

/* The Hall set of an uncovered cell is the cells that shifting dominoes could uncover in its place. They have
 * one neighbour too few. Returns their number, or at least `most` if there are so many. */
static uint32_t hall_set_size(Matching *matching, uint32_t start, uint32_t most) {
    uint32_t count = 0;
    matching->list[count++] = start;
    for (uint32_t i = 0; i < count && count < most && job_spend(matching->job, 40); i++) {
        for (size_t side = 0; side < SIDES; side++) {
            uint32_t other = neighbour(matching, matching->list[i], side);
            if (other == NONE) continue;
            uint32_t rival = matching->partner[other];
            ASSERT(rival != NONE);
            if (matching->links[rival] & SEEN) continue;
            matching->links[rival] |= SEEN;
            matching->list[count++] = rival;
        }
    }
    for (uint32_t i = 0; i < count && job_spend(matching->job, 4); i++)
        matching->links[matching->list[i]] &= (uint8_t)~SEEN;
    return count;
}

/* Names the smallest Hall set that it finds. Large ones are measured only for so many visits in all. */
static bool explain_unmatched(Matching *matching, const Problem *problem, Reason *reason) {
    uint32_t size = NONE, cell = NONE;
    int64_t visits_left = 2 * (int64_t)matching->cells;
    for (uint32_t start = 0; start < matching->cells && job_spend(matching->job, 2); start++) {
        if (!is_uncovered(matching, start, DARK | LIGHT)) continue;
        uint32_t most = visits_left > 0 ? size : MIN(size, SMALL_HALL_SET),
                 found = hall_set_size(matching, start, most);
        visits_left -= found;
        if (found >= most) continue;
        cell = start;
        size = found;
    }
    if (cell == NONE || !job_ok(matching->job)) return job_ok(matching->job);
    const char *where = problem->settled.count > 0 ? "in the rest of the board, " : "";
    Rect rect = rect_of(problem);
    bool is_dark = matching->links[cell] & DARK;
    if (size == 1) {
        reason_set(reason, "%sno piece can cover " CELL_FORMAT, where, CELL_ARGUMENTS(rect, cell));
    } else {
        reason_set(reason,
                   "coloured like a chessboard, %s%u %s cells around " CELL_FORMAT
                   " have only %u %s neighbour%s, but each needs its own to share a domino with",
                   where, size, is_dark ? "dark" : "light", CELL_ARGUMENTS(rect, cell), size - 1,
                   is_dark ? "light" : "dark", size == 2 ? "" : "s");
        reason->colouring = "chessboard";
    }
    reason->cell = cell + 1;
    return true;
}

/* There is room for them. */
static void lay_dominoes(const Matching *matching, const Problem *problem, Options *laid) {
    uint32_t shapes[2] = {0}; /* flat and upright */
    for (uint32_t i = 0; i < problem->shape_count; i++)
        if (option_supply(problem, (Option){0, i})->most != 0)
            shapes[pieces_of(problem)->shapes[i].cell[1].row] = i;
    for (uint32_t cell = 0; cell < matching->cells && job_spend(matching->job, 5); cell++) {
        uint32_t other = matching->partner[cell];
        if (other == NONE || other < cell) continue;
        laid->items[laid->count++] =
            (Option){cell, other - cell == rect_of(problem).width ? shapes[1] : shapes[0]};
    }
}

bool matching_find(Job *job, const Problem *problem, Options *laid, Reason *reason) {
    ASSERT(matching_applies(problem));
    uint32_t cells = problem->primary_count, width = rect_of(problem).width;
    if (laid && !options_reserve(job, laid, problem->open_count / 2)) return false;
    JobMark mark = job_mark(job);
    Matching matching = {.job = job,
                         .cells = cells,
                         .steps = {1, width, 0U - 1, 0U - width},
                         .links = job_zalloc(job, cells, 1),
                         .partner = job_alloc(job, cells, sizeof(uint32_t)),
                         .distance = job_alloc(job, cells, sizeof(uint32_t)),
                         .list = job_alloc(job, cells, sizeof(uint32_t))};
    bool is_matched = job_ok(job) && job_fill(job, matching.partner, 0xFF, cells * sizeof(uint32_t)) &&
                      link_and_pair_greedily(&matching, rect_of(problem), problem->is_open) &&
                      maximise(&matching);
    if (is_matched && explain_unmatched(&matching, problem, reason) && laid)
        lay_dominoes(&matching, problem, laid);
    return job_rewind(job, mark);
}
