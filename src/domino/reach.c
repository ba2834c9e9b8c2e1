#include "domino/reach.h"

bool reach_find(Job *job, const Layout *layout, Reach *reach) {
    Grid grid = layout->grid;
    uint32_t *holes = job_alloc(job, divide_up(grid.height, 2) * divide_up(grid.width, 2) + 1, sizeof *holes);
    if (!holes) return false;
    holes[0] = layout->hole;
    size_t found = 1, level_end = 1, slides = 0;
    for (size_t next = 0; next < found; next++) {
        if (next == level_end) {
            level_end = found;
            slides++;
        }
        ptrdiff_t hole = (ptrdiff_t)holes[next];
        uint32_t column = holes[next] % grid.width;
        /* Above and below, the layout's margin is the edge. */
        const bool has_room[] = {false, true, column >= 2, column + 2 < grid.width, true};
        UNROLLED for (Direction direction = UP; direction <= DOWN; direction++) {
            ptrdiff_t step = layout_step(layout, direction);
            holes[found] = (uint32_t)(hole + 2 * step);
            found += has_room[direction] & (layout->partner[hole + step] == direction);
        }
        if (!job_spend(job, 10)) return false;
    }
    *reach = (Reach){holes, found, slides};
    return true;
}
