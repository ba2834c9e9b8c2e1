#include "squares/order/candidates.h"

#include "base/disjoint.h"
#include "base/sort.h"

static const uint32_t NO_NODE = UINT32_MAX;

uint32_t *candidate_lines(Job *job, Grid grid, Part part, Box bounds, Lines lines) {
    uint32_t *keys = job_alloc(job, part.count, sizeof *keys);
    if (!keys) return NULL;
    for (size_t i = 0; i < part.count; i++) {
        uint32_t row = part.items[i] / grid.width - bounds.top,
                 column = part.items[i] % grid.width - bounds.left;
        const uint32_t line_of[] = {row, column, row + column, row + (bounds.size.width - 1 - column)};
        keys[i] = line_of[lines];
        if (!job_spend(job, 5)) return NULL;
    }
    uint32_t *order =
        sort_by_key(job, NULL, keys, part.count, (size_t)bounds.size.height + bounds.size.width);
    job_free(job, keys);
    return order;
}

/* Whether each cell lies in some square of that side. A square's corner hands its reach up,
 * then to the left. */
static uint8_t *cells_in_squares(Job *job, Grid grid, Part part, const uint8_t *squares, unsigned side) {
    uint8_t *reach = job_zalloc(job, part.count + 1, 1);
    if (!reach) return NULL;
    for (int leftwards = 0; leftwards < 2; leftwards++) {
        for (size_t i = 0; i < part.count; i++)
            reach[i] = (leftwards ? reach[i] > 0 : squares[i] >= side) ? (uint8_t)side : 0;
        for (size_t i = part.count; i-- > 0 && job_spend(job, 5);) {
            size_t before = leftwards ? part_left(grid, part, i) : part_above(grid, part, i);
            if (reach[i] > reach[before]) reach[before] = reach[i] - 1;
        }
    }
    return job_ok(job) ? reach : NULL;
}

uint32_t *candidate_rooms(Job *job, Grid grid, Part part, const uint8_t *squares, unsigned side,
                          const uint32_t *lines) {
    const uint8_t *in_room = cells_in_squares(job, grid, part, squares, side);
    uint32_t *parent = job_alloc(job, 2 * part.count, sizeof *parent);
    if (!in_room || !parent) return NULL;
    uint32_t *keys = parent + part.count, rooms = 0;
    for (uint32_t i = 0; i < part.count; i++) {
        parent[i] = i;
        keys[i] = NO_NODE;
        const size_t beside[] = {part_above(grid, part, i), part_left(grid, part, i)};
        for (size_t j = 0; j < COUNT_OF(beside); j++)
            if (beside[j] < part.count && !in_room[beside[j]] == !in_room[i])
                disjoint_unite(parent, i, (uint32_t)beside[j]);
        if (!job_spend(job, 15)) return NULL;
    }
    for (size_t i = 0; i < part.count && job_spend(job, 8); i++) {
        uint32_t root = disjoint_root(parent, lines[i]);
        if (keys[root] == NO_NODE) keys[root] = in_room[root] ? ++rooms : 0;
    }
    /* A passage goes with the last room that it leads to, so only its mouth waits on the frontier. */
    for (uint32_t i = 0; i < part.count && job_spend(job, 15); i++) {
        const size_t beside[] = {part_above(grid, part, i), part_left(grid, part, i)};
        for (size_t j = 0; j < COUNT_OF(beside); j++) {
            if (beside[j] == part.count || !in_room[beside[j]] == !in_room[i]) continue;
            uint32_t passage = disjoint_root(parent, in_room[i] ? (uint32_t)beside[j] : i),
                     room = disjoint_root(parent, in_room[i] ? i : (uint32_t)beside[j]);
            keys[passage] = MAX(keys[passage], keys[room]);
        }
    }
    for (uint32_t i = 0; i < part.count && job_spend(job, 4); i++) keys[i] = keys[disjoint_root(parent, i)];
    if (!job_ok(job)) return NULL;
    return sort_by_key(job, lines, keys, part.count, rooms + 1);
}

Effort effort_of_lines(const PieceSet *pieces, size_t length, size_t cells) {
    Effort effort = {0};
    effort_add_steps(&effort, MIN(size_product(length, pieces_reach(pieces)) + 1, cells), cells);
    return effort;
}
