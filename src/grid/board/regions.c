/* Finds a board's regions, by breadth-first search. */
#include "grid/board/board.h"

/* Adds the region of `first` to the cells, and unmarks it in `is_new`. */
static bool flood_fill(Job *job, const Board *board, uint32_t first, uint8_t *is_new, Regions *regions) {
    uint32_t *queue = regions->cells;
    size_t next = regions->cell_count, count = next + 1;
    queue[next] = first;
    is_new[first] = 0;
    for (; next < count && job_spend(job, 10); next++) {
        uint32_t beside[MOST_SIDES];
        size_t sides = space_neighbours(board->space, queue[next], beside);
        for (size_t i = 0; i < sides; i++) { /* with no branch that a CPU would have to guess */
            uint32_t other = beside[i];
            queue[count] = other;
            count += is_new[other];
            is_new[other] = 0;
        }
    }
    regions->cell_count = count;
    return numbers_add(job, &regions->ends, (uint32_t)count);
}

bool regions_find(Job *job, const Board *board, Regions *regions) {
    size_t cells = rect_cells(board->rect), free_cells = 0;
    for (size_t cell = 0; cell < cells; cell++) free_cells += board->is_free[cell];
    *regions = (Regions){.cells = job_alloc(job, free_cells + 1, sizeof(uint32_t))};
    uint8_t *is_new = job_duplicate(job, board->is_free, cells, 1);
    if (!job_ok(job)) return false;
    for (uint32_t first = 0; regions->cell_count < free_cells && job_spend(job, 1); first++)
        if (is_new[first] && !flood_fill(job, board, first, is_new, regions)) return false;
    job_free(job, is_new);
    return job_ok(job);
}
