/* The tree of the positions that dominoes can reach, by breadth-first search, and a cursor over it. */
#include "sliding/dominoes/dominoes.h"

bool reach_find(Job *job, const Layout *layout, Reach *reach) {
    Rect rect = layout->rect;
    /* Every position, and one more that is written but not counted. */
    uint32_t *holes = job_alloc(job, layout_most_reach(rect) + 2, sizeof *holes);
    if (!holes) return false;
    holes[0] = layout->hole;
    size_t found = 1, level_end = 1, slides = 0;
    for (size_t next = 0; next < found; next++) {
        if (next == level_end) {
            level_end = found;
            slides++;
        }
        ptrdiff_t hole = (ptrdiff_t)holes[next];
        uint32_t column = holes[next] % rect.width;
        /* Above and below, the layout's margin is the edge. */
        const bool has_room[] = {
            [UP] = true, [LEFT] = column >= 2, [RIGHT] = column + 2 < rect.width, [DOWN] = true};
        UNROLLED for (Direction direction = UP; direction <= DOWN; direction++) {
            ptrdiff_t step = layout_step(layout, direction);
            holes[found] = (uint32_t)(hole + 2 * step);
            /* No branch, since no CPU could predict it. */
            found += has_room[direction] & (layout->partner[hole + step] == direction);
        }
        if (!job_spend(job, 10)) return false;
    }
    *reach = (Reach){holes, found, slides};
    return true;
}

/* The hole's cell one slide earlier: just beyond the domino that lay on this one. */
static size_t hole_before(const Layout *start, size_t hole) { return 2 * partner_of(start, hole) - hole; }

bool reach_cursor_start(Job *job, const Layout *start, ReachCursor *cursor) {
    *cursor = (ReachCursor){*start};
    cursor->domino_at = job_zalloc(job, rect_cells(start->rect), sizeof *cursor->domino_at);
    for (uint32_t i = 0; cursor->domino_at && i < layout_dominoes(start) && job_spend(job, 10); i++) {
        cursor->domino_at[start->first_ends[i]] = i + 1;
        cursor->domino_at[partner_of(start, start->first_ends[i])] = i + 1;
    }
    return job_ok(job) && reach_find(job, start, &cursor->reach);
}

bool reach_cursor_next(ReachCursor *cursor) {
    if (cursor->visited == cursor->reach.positions) return false;
    if (cursor->visited++ == 0) return true;
    /* The search went breadth first, so parents come in order too. */
    size_t parents_hole = hole_before(&cursor->start, reach_cursor_hole(cursor));
    while (cursor->reach.holes[cursor->parent] != parents_hole) cursor->parent++;
    if (cursor->parent >= cursor->level_start) {
        cursor->slides++;
        cursor->level_start = cursor->visited - 1;
    }
    return true;
}

bool reach_cursor_layout(Job *job, const ReachCursor *cursor, Layout *layout) {
    const Layout *start = &cursor->start;
    if (!layout_start(job, start->rect, true, layout) ||
        !job_copy(job, layout->partner, start->partner, rect_cells(start->rect)) ||
        !job_copy(job, layout->first_ends, start->first_ends, layout_dominoes(start) * sizeof(uint32_t)))
        return false;
    layout->hole = reach_cursor_hole(cursor);
    /* Each domino on the way back to the first hole has moved one cell along that way. */
    for (size_t cell = layout->hole; cell != start->hole && job_spend(job, 10);
         cell = hole_before(start, cell)) {
        Direction direction = start->partner[cell];
        layout->first_ends[cursor->domino_at[cell] - 1] += (uint32_t)layout_step(start, direction);
        layout->partner[partner_of(start, cell)] = (uint8_t)direction;
        layout->partner[hole_before(start, cell)] = (uint8_t)opposite(direction);
    }
    layout->partner[layout->hole] = NOWHERE;
    return job_ok(job);
}
