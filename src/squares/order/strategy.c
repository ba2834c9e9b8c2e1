#include "squares/order/strategy.h"

#include "squares/order/candidates.h"
#include "squares/order/polish.h"

enum { NARROW = 4, SMALL = 24, LARGEST_ROOM_SIDE = 7, VAST_SIDE = 128 };
static const double POLISH_NANOSECONDS_PER_CELL = 1500;

static Lines short_lines(Box bounds) {
    return bounds.size.width <= bounds.size.height ? BY_ROWS : BY_COLUMNS;
}

static Grid grid_of(const OrderSearch *search) { return search->field->scene->grid; }

static uint32_t *lines_of(const OrderSearch *search, Box bounds, Lines lines) {
    return candidate_lines(search->job, grid_of(search), search->part, bounds, lines);
}

static void try_lines(OrderSearch *search, Box bounds, Lines lines, bool greedily) {
    JobMark mark = job_mark(search->job);
    const uint32_t *candidate = lines_of(search, bounds, lines);
    if (greedily) {
        order_try_greedily(search, candidate);
    } else {
        order_try(search, candidate, GREED_NONE);
    }
    job_rewind(search->job, mark);
}

static void try_rooms(OrderSearch *search, Box bounds, Lines direction) {
    const uint8_t *squares = part_squares(search->job, grid_of(search), search->part);
    const uint32_t *lines = lines_of(search, bounds, direction);
    for (unsigned side = 2; squares && lines && side <= LARGEST_ROOM_SIDE && order_is_worth_more(search);
         side++) {
        JobMark mark = job_mark(search->job);
        order_try(search, candidate_rooms(search->job, grid_of(search), search->part, squares, side, lines),
                  GREED_SAFE);
        job_rewind(search->job, mark);
    }
}

/* Returns whether that gained enough to be worth another round. */
static bool try_polishing(OrderSearch *search) {
    static const size_t lengths[] = {240, 90, 1500, 600, 150, 360, 54, 30};
    double before = search->effort.nanoseconds;
    JobMark mark = job_mark(search->job);
    uint32_t *candidate = job_duplicate(search->job, search->best, search->part.count, sizeof *candidate);
    for (size_t i = 0; candidate && i < COUNT_OF(lengths) && order_is_worth_more(search); i++) {
        if (!polish_order(search->job, &search->graph, grid_of(search), search->part, lengths[i], candidate))
            break;
        search->spent += POLISH_NANOSECONDS_PER_CELL * (double)search->part.count;
        order_try(search, candidate, GREED_NONE);
    }
    job_rewind(search->job, mark);
    return search->effort.nanoseconds < 0.8 * before;
}

static bool search_orders(OrderSearch *search, Box bounds) {
    if (!order_open(search, SIZE_MAX)) return false;
    Lines first = short_lines(bounds), second = first == BY_ROWS ? BY_COLUMNS : BY_ROWS;
    const Lines all_lines[] = {first, second, BY_DIAGONALS, BY_ANTIDIAGONALS};
    uint32_t start = 0;
    try_lines(search, bounds, first, false);
    if (order_is_worth_more(search)) try_lines(search, bounds, second, false);
    if (order_is_worth_more(search)) order_try_branches(search, SIZE_MAX, &start);
    for (size_t i = 2; i < COUNT_OF(all_lines) && order_is_worth_more(search); i++)
        try_lines(search, bounds, all_lines[i], false);
    for (int round = 0; round < 2 && order_is_worth_more(search); round++)
        order_try_branches(search, SIZE_MAX, &start);
    for (size_t i = 0; i < 2 && order_is_worth_more(search); i++) try_rooms(search, bounds, all_lines[i]);
    for (size_t i = 0; i < COUNT_OF(all_lines) && order_is_worth_more(search); i++)
        try_lines(search, bounds, all_lines[i], true);
    while (order_is_worth_more(search) && try_polishing(search)) continue;
    return job_ok(search->job);
}

bool order_on_squares(OrderSearch *search) {
    Part part = search->part;
    Box bounds;
    if (!part_bounds(search->job, grid_of(search), part, &bounds)) return false;
    size_t short_side = MIN(bounds.size.height, bounds.size.width);
    bool is_simple = (short_side < NARROW && !field_is_listed(search->field)) || part.count <= SMALL;
    /* Past so large a square, every order has a vast frontier. */
    bool is_vast =
        short_side >= VAST_SIDE && part_largest_square(search->job, grid_of(search), part) >= VAST_SIDE;
    if (!is_simple && !is_vast) return search_orders(search, bounds);
    search->best = lines_of(search, bounds, short_lines(bounds));
    search->effort = effort_of_lines(search->field->scene->pieces,
                                     MIN(short_side, is_simple ? NARROW : VAST_SIDE), part.count);
    return search->best != NULL;
}
