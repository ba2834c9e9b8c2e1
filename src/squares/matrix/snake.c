#include "squares/matrix/snake.h"

#include "base/sort.h"

Point route_place(Route route, Box bounds, Point cell) {
    Point at = {cell.row - (int32_t)bounds.top, cell.column - (int32_t)bounds.left};
    if (route.is_transposed) at = (Point){at.column, at.row};
    int32_t last = (int32_t)route_size(route, bounds).width - 1;
    return (Point){at.row + (route.slant > 0   ? at.column
                             : route.slant < 0 ? last - at.column
                                               : 0),
                   at.column};
}

static uint32_t window_of(Route route, uint32_t length, uint32_t place) {
    if (place < route.end_cells) return 0;
    if (route.windows == 2 || place >= length - route.end_cells) return route.windows - 1;
    return 1 + (place - route.end_cells) * (route.windows - 2) / (length - 2 * route.end_cells);
}

/* Gives the order of the cells, and counts each pass's steps. */
static uint32_t *order_cells(Job *job, const Task *task, Route route, Snake *snake) {
    Part part = task->part;
    Grid size = route_size(route, task->bounds);
    uint32_t *keys = job_alloc(job, part.count, sizeof *keys);
    for (size_t i = 0; keys && i < part.count && job_spend(job, 15); i++) {
        Point place = route_place(route, task->bounds, point_of(task->grid, part.items[i]));
        uint32_t line = (uint32_t)place.row, along = (uint32_t)place.column,
                 window = window_of(route, size.width, along);
        keys[i] = line * size.width + (line % 2 ? size.width - 1 - along : along);
        snake->first_step[(size_t)line * (route.windows - 1) +
                          (line % 2 ? route.windows - 1 - window : window) + 1]++;
    }
    for (size_t pass = 0; pass < snake->passes; pass++)
        snake->first_step[pass + 1] += snake->first_step[pass];
    return job_ok(job) ? sort_by_key(job, NULL, keys, part.count, grid_cells(size)) : NULL;
}

bool snake_make(Job *job, const Task *task, Route route, Snake *snake) {
    ASSERT(route.windows >= 2);
    *snake = (Snake){.windows = route.windows,
                     .passes = (size_t)route_size(route, task->bounds).height * (route.windows - 1) + 1};
    snake->first_step = job_zalloc(job, snake->passes + 1, sizeof *snake->first_step);
    snake->touched = job_zalloc(job, snake->passes, sizeof *snake->touched);
    const uint32_t *order = job_ok(job) ? order_cells(job, task, route, snake) : NULL;
    if (!order || !plan_make(job, task->field, task->part, order, &snake->plan)) return false;
    const Plan *plan = &snake->plan;
    for (size_t pass = 0; pass < snake->passes && plan->key_words == 1; pass++) {
        for (size_t step = snake->first_step[pass]; step < snake->first_step[pass + 1]; step++) {
            snake->touched[pass] |= (uint64_t)1 << plan->steps[step].slot;
            for (size_t move = plan->steps[step].first_move; move < plan->steps[step + 1].first_move; move++)
                snake->touched[pass] |= plan->moves[move];
        }
    }
    return true;
}

uint64_t snake_left_behind(const Snake *snake, size_t pass) {
    size_t back = pass + 2 * (snake->windows - 1 - pass % (snake->windows - 1));
    uint64_t needed = snake->plan.supply_bits[0] | snake->plan.overdrawn[0]; /* the supplies */
    for (size_t later = pass + 1; later < MIN(back, snake->passes); later++) needed |= snake->touched[later];
    return ~needed;
}
