/* One text for all the turns, flips and shifts of a board. */
#include "base/orientation.h"
#include "cover/model/board.h"

static bool orient(Job *job, const Board *board, Box box, unsigned orientation, Board *image) {
    const uint8_t *line = board->is_free + (size_t)box.top * board->grid.width + box.left;
    image->grid = grid_oriented(box.size, orientation);
    for (Point at = {0, 0}; at.row < (int32_t)box.size.height; at.row++, line += board->grid.width)
        for (at.column = 0; at.column < (int32_t)box.size.width && job_spend(job, 3); at.column++)
            image->is_free[cell_oriented(at, box.size, orientation)] = line[at.column];
    return job_ok(job);
}

bool board_print_canonical(Text *least, const Board *board) {
    Job *job = least->job;
    Box box = board_bounds(board);
    if (box.size.height == 0) box.size = (Grid){1, 1};
    Board image = {box.size, job_alloc(job, grid_cells(box.size), 1)};
    Text other = {.job = job};
    for (unsigned orientation = 0; orientation < TURNS_AND_FLIPS; orientation++) {
        other.length = 0;
        if (!image.is_free || !orient(job, board, box, orientation, &image)) return false;
        board_print(&other, &image);
        if (!job_ok(job)) return false;
        int order =
            orientation == 0 ? -1 : memcmp(other.bytes, least->bytes, MIN(other.length, least->length));
        if (order > 0 || (order == 0 && other.length >= least->length)) continue;
        Text beaten = *least;
        *least = other;
        other = beaten;
    }
    return true;
}
