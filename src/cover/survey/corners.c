#include "cover/survey/corners.h"

enum { SMALL_RADIUS = 2, LARGE_RADIUS = 5, WORK_PER_WINDOW = 1000000, TIGHTNESS_LEVELS = 8 };

typedef struct Window {
    Job *job;
    Field *field;
    Part part;
    uint8_t *due_at; /* per position: the level of tightness at which it is due as a centre */
    uint32_t cells[(2 * LARGE_RADIUS + 1) * (2 * LARGE_RADIUS + 1)];
    size_t count;
    int64_t work_left;
} Window;

static size_t options_left(Window *window, uint32_t cell, size_t most) {
    size_t work = 0, options = field_count_vacant(window->field, cell, most, &work);
    window->work_left = job_spend(window->job, work) ? window->work_left - (int64_t)work : 0;
    return options;
}

/* Backtracks from the cell with the fewest options. False is a proof; true may mean that the work ran out. */
static bool may_be_covered(Window *window) {
    Field *field = window->field;
    size_t fewest = SIZE_MAX;
    uint32_t tightest = 0;
    for (size_t i = 0; i < window->count && fewest > 1 && window->work_left > 0; i++) {
        size_t options =
            field->is_open[window->cells[i]] ? options_left(window, window->cells[i], fewest) : SIZE_MAX;
        if (options < fewest) tightest = window->cells[i];
        fewest = MIN(fewest, options);
    }
    if (fewest == SIZE_MAX || window->work_left <= 0) return true;
    bool covered = false;
    for (size_t option = 0; option < field->most_options && !covered; option++) {
        Placement placement;
        if (!field_option(field, tightest, option, &placement) || !field_is_vacant(field, placement))
            continue;
        field_set_open(field, placement, false);
        covered = may_be_covered(window);
        field_set_open(field, placement, true);
    }
    return covered;
}

/* Cells next to a centre need no window of their own. */
static void frame_window(Window *window, uint32_t centre, uint32_t radius) {
    Field *field = window->field;
    uint32_t width = field->grid.width, row = centre / width, column = centre % width;
    window->count = 0;
    for (uint32_t r = row - MIN(row, radius); r <= MIN(row + radius, field->grid.height - 1); r++) {
        for (uint32_t c = column - MIN(column, radius); c <= MIN(column + radius, width - 1); c++) {
            uint32_t distance = MAX(MAX(r, row) - MIN(r, row), MAX(c, column) - MIN(c, column));
            if (distance <= radius / 2)
                window->due_at[part_position(window->part, r * width + c)] = TIGHTNESS_LEVELS;
            if (field->is_open[r * width + c]) window->cells[window->count++] = r * width + c;
        }
    }
}

/* The cells that lack a neighbour: a fault can only lie along a wall. */
typedef struct Walls {
    uint32_t *cells;
    size_t count, capacity;
} Walls;

static bool is_by_wall(const Field *field, uint32_t cell) {
    uint32_t beside[4];
    const uint8_t *is_open = field->is_open;
    return grid_neighbours(field->grid, cell, beside) < 4 ||
           !(is_open[beside[0]] & is_open[beside[1]] & is_open[beside[2]] & is_open[beside[3]]);
}

static bool find_walls(Job *job, const Field *field, Part part, Walls *walls) {
    for (size_t i = 0; i < part.count && job_spend(job, 4); i++) {
        if (!is_by_wall(field, part.cells[i])) continue;
        walls->cells = job_grow(job, walls->cells, &walls->capacity, walls->count + 1, sizeof *walls->cells);
        if (!walls->cells) return false;
        walls->cells[walls->count++] = part.cells[i];
    }
    return job_ok(job);
}

/* Cells with the fewest options come first. */
static bool check_windows(Window window, const Walls *walls, uint32_t radius, int64_t budget,
                          Verdict *verdict) {
    Job *job = window.job;
    const Field *field = window.field;
    for (size_t i = 0; i < walls->count && job_spend(job, field->most_options + 4); i++)
        window.due_at[part_position(window.part, walls->cells[i])] =
            (uint8_t)(field_count_options(field, walls->cells[i]) * TIGHTNESS_LEVELS /
                      ((uint32_t)field->most_options + 1));
    for (uint32_t level = 0; level < TIGHTNESS_LEVELS; level++) {
        for (size_t i = 0; i < walls->count && budget > 0 && job_spend(job, 1); i++) {
            if (window.due_at[part_position(window.part, walls->cells[i])] != level) continue;
            frame_window(&window, walls->cells[i], radius);
            window.work_left = WORK_PER_WINDOW;
            if (!may_be_covered(&window)) {
                VERDICT_NO_TILING(verdict, "the cells around " CELL_FORMAT " cannot all be covered",
                                  CELL_ARGUMENTS(field->grid, walls->cells[i]));
                return true;
            }
            budget -= WORK_PER_WINDOW - window.work_left;
        }
    }
    return job_ok(job);
}

bool corners_check(Job *job, Field *field, Part part, double sweep_cost, Verdict *verdict) {
    int64_t budget = (int64_t)MIN(sweep_cost / 200, 1e8 + 5.0 * (double)part.count);
    if (budget < WORK_PER_WINDOW) return true;
    Walls walls = {NULL, 0, 0};
    Window window = {job, field, part, job_alloc(job, part.count + 1, 1)};
    bool done = window.due_at && find_walls(job, field, part, &walls) &&
                check_windows(window, &walls, SMALL_RADIUS, budget, verdict) &&
                (verdict_is_reached(verdict) || check_windows(window, &walls, LARGE_RADIUS, budget, verdict));
    job_free(job, walls.cells);
    job_free(job, window.due_at);
    return done;
}
