/* Looks for a small patch that cannot be covered, even by pieces that are free to hang over its edge. Such a
 * patch lies along a wall, and proves that a board of any size has no tiling.
 *
 * The numbers that tune it are guesses. */
#include "exact/find/find.h"
#include "squares/presolve/presolve.h"

enum { SMALL_RADIUS = 2, LARGE_RADIUS = 5, WORK_PER_PATCH = 1000000, LEAST_BUDGET = 200000 };

/* The check takes this share of the work that it may save, and at most a fixed time and some for
 * each cell. */
enum { CORNER_SHARE = 200, MOST_CORNER_WORK = 100000000, CORNER_WORK_PER_CELL = 5 };

/* A patch of pieces with more ways to cover a cell would take longer to make than its work allows. */
enum { MOST_CORNER_OCCURRENCES = 1500 };

/* Centres are tried in this many passes, those with the fewest options first. The next number means never. */
enum { CORNER_PASSES = 8 };

static bool is_by_wall(const Problem *problem, uint32_t cell) {
    uint32_t beside[4];
    const uint8_t *is_open = problem->is_open;
    return rect_neighbours(rect_of(problem), cell, beside) < 4 ||
           !(is_open[beside[0]] & is_open[beside[1]] & is_open[beside[2]] & is_open[beside[3]]);
}

/* Per position: the pass in which it is a centre. One more entry stands for the cells outside. */
static uint8_t *assign_passes(Job *job, const Problem *problem, Component component) {
    uint8_t *pass_of = job_alloc(job, component.count + 1, 1);
    if (!pass_of || !job_fill(job, pass_of, CORNER_PASSES, component.count + 1)) return NULL;
    for (size_t i = 0; i < component.count && job_spend(job, 4); i++) {
        if (!is_by_wall(problem, component.items[i])) continue;
        size_t options = item_count_options(problem, component.items[i]);
        pass_of[i] = (uint8_t)(options * CORNER_PASSES / (problem->most_occurrences + 1));
        job_spend(job, problem->most_occurrences);
    }
    return job_ok(job) ? pass_of : NULL;
}

/* False once it has found a reason, and on an error. Uses `pass_of` up. */
static bool check_patches(Job *job, Patch *patch, const Problem *problem, Component component,
                          uint8_t *pass_of, uint32_t radius, uint64_t budget, Reason *reason) {
    Rect rect = rect_of(problem);
    uint64_t end = job->work + budget;
    for (int pass = 0; pass < CORNER_PASSES && job_spend(job, component.count / 16); pass++) {
        for (size_t from = 0; job->work < end && job_ok(job);) {
            const uint8_t *next = memchr(pass_of + from, pass, component.count - from);
            if (!next) break;
            from = (size_t)(next - pass_of);
            uint32_t centre = component.items[from];
            Box box = box_around(rect, centre, radius), close = box_around(rect, centre, radius / 2);
            patch_restart(job, patch, centre);
            for (uint32_t i = 0; i < rect_cells(box.size); i++)
                if (problem->is_open[box_cell(box, rect, i)])
                    patch_add_seed(job, patch, box_cell(box, rect, i));
            if (!job_ok(job) || !patch_require_seeds(job, problem, 0, patch)) return false;
            if (cdcl_solve(job, patch, &(Random){0}, MIN(budget, WORK_PER_PATCH), NULL) == OUTCOME_NONE) {
                reason_set(reason, "the cells around " CELL_FORMAT " cannot all be covered",
                           CELL_ARGUMENTS(rect, centre));
                reason->cell = centre + 1;
                return false;
            }
            /* The cells next to a centre need no patch of their own. */
            for (uint32_t i = 0; i < rect_cells(close.size); i++)
                pass_of[component_position(component, box_cell(close, rect, i))] = CORNER_PASSES;
        }
    }
    return job_ok(job);
}

bool corners_check(Job *job, const Problem *problem, Component component, double sweep_cost, Reason *reason) {
    double most_work = MOST_CORNER_WORK + CORNER_WORK_PER_CELL * (double)component.count;
    uint64_t budget = (uint64_t)MIN(sweep_cost / CORNER_SHARE, most_work);
    if (budget < LEAST_BUDGET || !problem_is_flat_board(problem) ||
        problem->most_occurrences > MOST_CORNER_OCCURRENCES)
        return true;
    JobMark mark = job_mark(job);
    Patch patch;
    uint32_t *index_of = job_zalloc(job, problem->primary_count, sizeof *index_of);
    uint8_t *passes = assign_passes(job, problem, component);
    uint8_t *copy = passes ? job_duplicate(job, passes, component.count + 1, 1) : NULL;
    if (copy && patch_open(job, problem, index_of, &patch) &&
        check_patches(job, &patch, problem, component, copy, SMALL_RADIUS, budget, reason))
        check_patches(job, &patch, problem, component, passes, LARGE_RADIUS, budget, reason);
    return job_rewind(job, mark);
}
