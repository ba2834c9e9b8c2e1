/* Makes a random puzzle with a least reach.
 *
 * The hole's cells form a tree (see Reach). So this grows a random tree of that many slides, and covers the
 * rest at random. A cover exists: the tree can be grown on over all the cells two steps apart, which leaves
 * one way to lay the others (Temperley's bijection), within a ring round the edge if the hole's row and
 * column are even. */
#include "base/random.h"
#include "sliding/dominoes/dominoes.h"

typedef struct LayoutMaker {
    Job *job;
    Random random;
    Layout *layout;
    uint8_t *is_fixed; /* per cell: the hole, and the tree's dominoes */
    uint32_t *cells;   /* room for all */
    uint32_t *seen_in; /* per cell: the last search that came to it */
    uint8_t *came_by;  /* per cell: the Direction in which that search came */
} LayoutMaker;

static void layout_join(Layout *layout, size_t cell, Direction direction) {
    layout->partner[cell] = (uint8_t)direction;
    layout->partner[partner_of(layout, cell)] = (uint8_t)opposite(direction);
}

static uint32_t cell_beyond(const Layout *layout, uint32_t cell, Direction direction, uint32_t steps) {
    return cell + steps * (uint32_t)layout_step(layout, direction);
}

static bool needs_domino(const LayoutMaker *maker, uint32_t cell) {
    return !maker->is_fixed[cell] && maker->layout->partner[cell] == NOWHERE;
}

/* A direction in which the cell that many steps away is uncovered, each as likely; or NOWHERE. */
static Direction way_to_uncovered(LayoutMaker *maker, uint32_t cell, uint32_t steps) {
    Direction ways[4];
    size_t count = 0;
    for (Direction way = UP; way <= DOWN; way++)
        if (layout_has_cell_at(maker->layout, cell, way, steps) &&
            needs_domino(maker, cell_beyond(maker->layout, cell, way, steps)))
            ways[count++] = way;
    return count > 0 ? ways[random_below(&maker->random, count)] : NOWHERE;
}

/* The growing tree algorithm for mazes. Growing at the newest cell makes long branches. It grows at a random
 * one instead once in 1, 16, 256 or 4096 steps, as the seed has it. */
static bool grow_tree(LayoutMaker *maker, size_t slides) {
    Layout *layout = maker->layout;
    size_t count = 1;
    size_t odds = (size_t)1 << 4 * random_below(&maker->random, 4);
    maker->cells[0] = layout->hole;
    maker->is_fixed[layout->hole] = true;
    while (slides > 0 && job_spend(maker->job, 60)) {
        size_t at = count - 1;
        if (random_below(&maker->random, odds) == 0) at = random_below(&maker->random, count);
        Direction way = way_to_uncovered(maker, maker->cells[at], 2);
        if (way == NOWHERE) {
            maker->cells[at] = maker->cells[--count];
            continue;
        }
        uint32_t next = cell_beyond(layout, maker->cells[at], way, 2);
        layout_join(layout, next, opposite(way));
        maker->is_fixed[next] = maker->is_fixed[partner_of(layout, next)] = true;
        maker->cells[count++] = next;
        slides--;
    }
    return job_ok(maker->job);
}

/* Fisher and Yates. */
static void shuffle_cells(LayoutMaker *maker, uint32_t *cells, size_t count) {
    for (; count > 1 && job_spend(maker->job, 20); count--) {
        size_t other = random_below(&maker->random, count);
        SWAP(cells[count - 1], cells[other]);
    }
}

/* Lays the dominoes anew along the path that the search took from `start` to `end`. */
static void shift_along_path(LayoutMaker *maker, uint32_t start, uint32_t end) {
    Layout *layout = maker->layout;
    for (uint32_t from = end; from != start;) {
        from = cell_beyond(layout, end, opposite(maker->came_by[end]), 1);
        uint32_t loosened = (uint32_t)partner_of(layout, from);
        layout_join(layout, from, maker->came_by[end]);
        end = loosened;
    }
}

/* Covers a cell by a shortest augmenting path, as in bipartite matching. */
static void cover_by_shifting(LayoutMaker *maker, uint32_t start) {
    Layout *layout = maker->layout;
    size_t count = 1;
    maker->cells[0] = start;
    for (size_t next = 0; next < count && job_spend(maker->job, 40); next++) {
        uint32_t cell = maker->cells[next];
        for (Direction way = UP; way <= DOWN; way++) {
            if (!layout_has_cell_at(layout, cell, way, 1)) continue;
            uint32_t other = cell_beyond(layout, cell, way, 1);
            if (maker->is_fixed[other] || maker->seen_in[other] == start + 1) continue;
            maker->seen_in[other] = start + 1;
            maker->came_by[other] = (uint8_t)way;
            if (needs_domino(maker, other)) {
                shift_along_path(maker, start, other);
                return;
            }
            maker->cells[count++] = (uint32_t)partner_of(layout, other);
        }
    }
    ASSERT(!job_ok(maker->job));
}

static bool cover_rest(LayoutMaker *maker) {
    Layout *layout = maker->layout;
    uint32_t cells = (uint32_t)rect_cells(layout->rect);
    uint32_t *order = job_alloc(maker->job, cells, sizeof *order);
    if (!order) return false;
    for (uint32_t cell = 0; cell < cells; cell++) order[cell] = cell;
    shuffle_cells(maker, order, cells);
    for (size_t i = 0; i < cells && job_spend(maker->job, 60); i++) {
        Direction way = needs_domino(maker, order[i]) ? way_to_uncovered(maker, order[i], 1) : NOWHERE;
        if (way != NOWHERE) layout_join(layout, order[i], way);
    }
    for (size_t i = 0; i < cells && job_spend(maker->job, 10); i++)
        if (needs_domino(maker, order[i])) cover_by_shifting(maker, order[i]);
    return job_ok(maker->job);
}

static bool list_in_any_order(LayoutMaker *maker) {
    Layout *layout = maker->layout;
    size_t count = 0;
    layout->first_ends = maker->cells;
    for (uint32_t cell = 0; cell < rect_cells(layout->rect) && job_spend(maker->job, 8); cell++)
        if (layout->partner[cell] >= RIGHT)
            layout->first_ends[count++] =
                random_word(&maker->random) % 2 ? cell : (uint32_t)partner_of(layout, cell);
    shuffle_cells(maker, layout->first_ends, count);
    return job_ok(maker->job);
}

bool layout_random(Job *job, Rect rect, int64_t seed, int64_t least_reach, Layout *layout) {
    size_t cells = rect_cells(rect), most = layout_most_reach(rect);
    if (cells % 2 == 0)
        return JOB_REJECT(job, "n is %u and m is %u, but both must be odd to leave exactly one empty cell",
                          rect.height, rect.width);
    if ((uint64_t)least_reach > most)
        return JOB_REJECT(job, "least_reach is %lld, but on this board the reach is from 0 to %zu",
                          (long long)least_reach, most);
    LayoutMaker maker = {job, random_seeded(seed, 1), layout};
    maker.is_fixed = job_zalloc(job, cells, 1);
    maker.cells = job_alloc(job, cells, sizeof(uint32_t));
    maker.seen_in = job_zalloc(job, cells, sizeof(uint32_t));
    maker.came_by = job_alloc(job, cells, 1);
    if (!job_ok(job) || !layout_start(job, rect, false, layout)) return false;
    /* Counted from 0, the hole's row and column are both even, or both odd; then it has fewer cells to
     * go to. */
    Random *random = &maker.random;
    size_t slides = (size_t)least_reach;
    size_t odd_cells = (size_t)(rect.height / 2) * (rect.width / 2);
    uint32_t parity = slides < odd_cells ? random_word(random) % 2 : 0;
    size_t rows = rect.height / 2 + 1 - parity, columns = rect.width / 2 + 1 - parity;
    size_t row = 2 * random_below(random, rows) + parity;
    size_t column = 2 * random_below(random, columns) + parity;
    layout->hole = (uint32_t)(row * rect.width + column);
    /* Left to chance, the hole seldom gets far. */
    if (random_word(random) % 2) slides += random_below(random, rows * columns - slides);
    return grow_tree(&maker, slides) && cover_rest(&maker) && list_in_any_order(&maker);
}
