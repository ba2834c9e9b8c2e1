/* No one rule suits frames, combs, bands and rooms alike, so several candidates compete,
 * the likeliest first. */
#include "exact/order/order.h"

#include <float.h>

#include "exact/order/trial.h"
#include "squares/order/candidates.h"
#include "squares/order/polish.h"

enum { SEARCH_SHARE = 8, NARROW = 4, SMALL = 24, LARGEST_ROOM_SIDE = 7, VAST_SIDE = 128 };

/* The search ends here, so that a hopeless board is soon refused. Trying the first candidate is always
 *
 * allowed. */
static const double MOST_SEARCH_NANOSECONDS = 3e8, SEARCH_NANOSECONDS_PER_EDGE = 10,
                    POLISH_NANOSECONDS_PER_CELL = 1500;

typedef struct Search {
    Job *job;
    const Field *field;
    Part part;
    Box bounds;
    Graph graph;
    uint32_t *best, *tried;
    Effort effort;
    double stake, spent;
} Search;

static bool is_worth_more(const Search *search) {
    double at_stake = MIN(search->effort.nanoseconds, search->stake);
    double edges = (double)search->graph.first_edge[search->graph.nodes];
    double allowed =
        MIN(at_stake / SEARCH_SHARE, MOST_SEARCH_NANOSECONDS + 6 * SEARCH_NANOSECONDS_PER_EDGE * edges);
    return job_ok(search->job) && search->spent < allowed;
}

static void try_candidate(Search *search, const uint32_t *candidate, Greed greed) {
    /* Width predicts the cost of a straight frontier best, so a ragged one has to be clearly narrower. */
    double to_beat = search->effort.nanoseconds * (greed == GREED_NONE ? 0.99 : 0.7);
    Effort effort;
    if (!candidate ||
        !trial_run(search->job, &search->graph, candidate, greed, to_beat, search->tried, &effort))
        return;
    search->spent += SEARCH_NANOSECONDS_PER_EDGE * (double)search->graph.first_edge[search->graph.nodes];
    if (effort.nanoseconds > to_beat) return;
    uint32_t *beaten = search->best;
    search->best = search->tried;
    search->tried = beaten;
    search->effort = effort;
}

static void try_greedily(Search *search, const uint32_t *candidate) {
    try_candidate(search, candidate, GREED_SAFE);
    if (is_worth_more(search)) try_candidate(search, candidate, GREED_FULL);
}

static Lines short_lines(Box bounds) {
    return bounds.size.width <= bounds.size.height ? BY_ROWS : BY_COLUMNS;
}

static uint32_t *lines_of(const Search *search, Lines lines) {
    return candidate_lines(search->job, search->part, search->bounds, lines);
}

static void try_lines(Search *search, Lines lines, bool greedily) {
    JobMark mark = job_mark(search->job);
    const uint32_t *candidate = lines_of(search, lines);
    greedily ? try_greedily(search, candidate) : try_candidate(search, candidate, GREED_NONE);
    job_rewind(search->job, mark);
}

/* Moves `start` to the far end, which is the best place to begin the next time. */
static void try_branches(Search *search, uint32_t *start) {
    JobMark mark = job_mark(search->job);
    try_greedily(search, candidate_branches(search->job, &search->graph, *start, start));
    job_rewind(search->job, mark);
}

static void try_rooms(Search *search, Lines direction) {
    const uint8_t *squares = part_squares(search->job, search->part);
    const uint32_t *lines = lines_of(search, direction);
    for (unsigned side = 2; squares && lines && side <= LARGEST_ROOM_SIDE && is_worth_more(search); side++) {
        JobMark mark = job_mark(search->job);
        try_candidate(search, candidate_rooms(search->job, search->part, squares, side, lines), GREED_SAFE);
        job_rewind(search->job, mark);
    }
}

/* Returns whether that gained enough to be worth another round. */
static bool try_polishing(Search *search) {
    static const size_t lengths[] = {240, 90, 1500, 600, 150, 360, 54, 30};
    double before = search->effort.nanoseconds;
    JobMark mark = job_mark(search->job);
    uint32_t *candidate = job_duplicate(search->job, search->best, search->part.count, sizeof *candidate);
    for (size_t i = 0; candidate && i < COUNT_OF(lengths) && is_worth_more(search); i++) {
        if (!polish_order(search->job, &search->graph, search->part, lengths[i], candidate)) break;
        search->spent += POLISH_NANOSECONDS_PER_CELL * (double)search->part.count;
        try_candidate(search, candidate, GREED_NONE);
    }
    job_rewind(search->job, mark);
    return search->effort.nanoseconds < 0.8 * before;
}

static bool search_orders(Search *search) {
    Job *job = search->job;
    search->best = job_alloc(job, search->part.count, sizeof(uint32_t));
    search->tried = job_alloc(job, search->part.count, sizeof(uint32_t));
    if (!search->best || !search->tried || !graph_of_part(job, search->field, search->part, &search->graph))
        return false;
    Lines first = short_lines(search->bounds), second = first == BY_ROWS ? BY_COLUMNS : BY_ROWS;
    const Lines all_lines[] = {first, second, BY_DIAGONALS, BY_ANTIDIAGONALS};
    uint32_t start = 0;
    try_lines(search, first, false);
    if (is_worth_more(search)) try_lines(search, second, false);
    if (is_worth_more(search)) try_branches(search, &start);
    for (size_t i = 2; i < COUNT_OF(all_lines) && is_worth_more(search); i++)
        try_lines(search, all_lines[i], false);
    for (int round = 0; round < 2 && is_worth_more(search); round++) try_branches(search, &start);
    for (size_t i = 0; i < 2 && is_worth_more(search); i++) try_rooms(search, all_lines[i]);
    for (size_t i = 0; i < COUNT_OF(all_lines) && is_worth_more(search); i++)
        try_lines(search, all_lines[i], true);
    while (is_worth_more(search) && try_polishing(search)) continue;
    return job_ok(job);
}

/* Whether the part holds a square so large that every order has a vast frontier. */
static bool is_vast(Job *job, Part part, size_t short_side) {
    return short_side >= VAST_SIDE && part_largest_square(job, part) >= VAST_SIDE;
}

static bool order_part(Search *search) {
    Part part = search->part;
    if (!part_bounds(search->job, part, &search->bounds)) return false;
    size_t short_side = MIN(search->bounds.size.height, search->bounds.size.width);
    bool is_simple = (short_side < NARROW && !search->field->listing) || part.count <= SMALL;
    if (!is_simple && !is_vast(search->job, part, short_side)) return search_orders(search);
    search->best = lines_of(search, short_lines(search->bounds));
    search->effort =
        effort_of_lines(search->field->pieces, MIN(short_side, is_simple ? NARROW : VAST_SIDE), part.count);
    return search->best != NULL;
}

bool order_parts(Job *job, const Field *field, const Parts *parts, double stake, Order *order) {
    *order = (Order){job_alloc(job, parts_whole(parts).count, sizeof(uint32_t))};
    for (size_t i = 0; i < parts->count && order->positions; i++) {
        JobMark mark = job_mark(job);
        Search search = {job, field, parts_at(parts, i), .effort.nanoseconds = DBL_MAX, .stake = stake};
        if (!order_part(&search)) return false;
        uint32_t first = parts->starts[i] - parts->starts[0];
        for (size_t step = 0; step < search.part.count && job_spend(job, 2); step++)
            order->positions[first + step] = first + search.best[step];
        Effort *sum = &order->effort, more = search.effort;
        *sum = (Effort){sum->steps + more.steps,
                        MAX(sum->widest, more.widest),
                        sum->patterns + more.patterns,
                        0,
                        MAX(sum->longest_section, more.longest_section),
                        sum->nanoseconds + more.nanoseconds};
        job_rewind(job, mark);
    }
    return job_ok(job);
}
