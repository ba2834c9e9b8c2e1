/* The candidates that a board's geometry gives, on every grid. */
#include "grid/order/order.h"

/* No order can do much better than the plainest on a board so narrow or small, or so wide and open. */
enum { NARROW_SIDE = 4, FEW_CELLS = 24, VAST_CUT = 128, VAST_PERCENT_FREE = 98 };

/* Triangles stand twice as close along a diagonal, as they do along a row. */
static int32_t line_of(Space space, Point at, Lines lines) {
    int32_t closeness = (int32_t)space.grid->lattice->parities;
    if (lines == BY_DIAGONALS) return divide_down(at.row + at.column, closeness);
    if (lines == BY_ANTIDIAGONALS) return divide_down(at.row - at.column, closeness);
    return point_coordinate(at, lines);
}

uint32_t *order_in_lines(Job *job, Space space, Component component, Lines lines, const uint32_t *within) {
    uint32_t *keys = job_alloc(job, component.count, sizeof *keys);
    int32_t first = INT32_MAX, last = INT32_MIN;
    for (size_t i = 0; i < component.count && job_spend(job, 5); i++) {
        int32_t line = line_of(space, space_point(space, component.items[i]), lines);
        keys[i] = (uint32_t)line;
        first = MIN(first, line);
        last = MAX(last, line);
    }
    if (!job_ok(job)) return NULL;
    if (component.count == 0) return keys;
    for (size_t i = 0; i < component.count; i++) keys[i] -= (uint32_t)first;
    uint32_t *order = sort_by_key(job, within, keys, component.count, (size_t)(last - first) + 1);
    job_free(job, keys);
    return order;
}

/* In a solid, each line is a slice, which is swept along its own longer side. */
static uint32_t *candidate_in_lines(const OrderSearch *search, const Raster *raster, Lines lines) {
    const uint32_t *within = NULL;
    if (raster->space.layers > 1)
        within = order_in_lines(search->job, raster->space, search->component,
                                raster->axes[lines == raster->axes[0]], NULL);
    return order_in_lines(search->job, raster->space, search->component, lines, within);
}

static void try_lines(OrderSearch *search, const Raster *raster, Lines lines, Greed greed) {
    JobMark mark = job_mark(search->job);
    if (order_is_worth_more(search)) order_try(search, candidate_in_lines(search, raster, lines), greed);
    job_rewind(search->job, mark);
}

/* Returns whether that gained enough to be worth another round. The lengths are mixed, so that the ends of
 * their stretches seldom meet. */
static bool try_polishing(OrderSearch *search) {
    static const size_t lengths[] = {240, 90, 1500, 600, 150, 360, 54, 30};
    const double nanoseconds_per_cell = 1500, worthwhile_ratio = 0.8;
    double before = search->effort.nanoseconds;
    for (size_t i = 0; i < COUNT_OF(lengths) && order_is_worth_more(search); i++) {
        search->spent += nanoseconds_per_cell * search->component.count;
        order_try_polished(search, lengths[i]);
    }
    return search->effort.nanoseconds < worthwhile_ratio * before;
}

/* The likeliest candidates come first, since the budget may end after any. */
static bool compare_candidates(OrderSearch *search, const Raster *raster) {
    const Lines lines[] = {raster->axes[0], raster->axes[1], BY_DIAGONALS, BY_ANTIDIAGONALS};
    uint32_t start = 0;
    if (!order_open(search)) return false;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        try_lines(search, raster, lines[i], GREED_NONE);
        if (i == 1) order_try_branches(search, SIZE_MAX, &start);
    }
    for (int round = 0; round < 2; round++) order_try_branches(search, SIZE_MAX, &start);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        for (Greed greed = GREED_SAFE; greed <= GREED_FULL; greed++)
            try_lines(search, raster, lines[i], greed);
    while (order_is_worth_more(search) && try_polishing(search)) continue;
    return job_ok(search->job);
}

bool order_by_geometry(OrderSearch *search) {
    const Problem *problem = search->problem;
    size_t cells = search->component.count;
    Raster raster;
    if (!problem->puzzle) return order_by_graph(search);
    if (!raster_of(search->job, problem, search->component.items, cells, &raster)) return false;
    size_t cut = (size_t)raster.sizes[1] * raster.sizes[2];
    bool is_simple = cells <= FEW_CELLS || (cut < NARROW_SIDE && problem_is_flat_board(problem));
    bool is_vast = cut >= VAST_CUT && 100 * cells >= VAST_PERCENT_FREE * cut * raster.sizes[0];
    if (!is_simple && !is_vast) return compare_candidates(search, &raster);
    search->best = candidate_in_lines(search, &raster, raster.axes[0]);
    size_t width = MIN(cut, is_simple ? NARROW_SIDE : VAST_CUT) * pieces_reach(pieces_of(problem)) + 1;
    search->effort = (Effort){0};
    effort_add_steps(&search->effort, MIN(width, cells), cells);
    return job_ok(search->job);
}

bool rectangle_plan(Job *job, const PieceSet *pieces, const Range *supplies, Rect rect, Lines lines,
                    Plan *plan) {
    Puzzle puzzle = {.pieces = pieces};
    Problem *problem = job_alloc(job, 1, sizeof *problem);
    Components components;
    if (!problem || !board_filled(job, rect, true, &puzzle.board) ||
        !problem_of_puzzle(job, &puzzle, problem))
        return false;
    for (size_t piece = 0; piece < pieces->piece_count; piece++)
        problem->ranges[piece] = (Range){0, supplies && supplies[piece].most == 0 ? 0 : UNLIMITED};
    if (!problem_fit(job, problem) || !components_find(job, problem, &components)) return false;
    Component all = components_union(&components);
    const uint32_t *order = order_in_lines(job, space_of(problem), all, lines, NULL);
    return order && plan_make(job, problem, all, order, plan);
}
