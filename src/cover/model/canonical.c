/* One text for all the turns, flips and shifts of a board. */
#include "cover/model/board.h"

/* Bit 0 reverses the rows, bit 1 the columns, and bit 2 exchanges them. */
static bool orient(Job *job, const Board *board, Box box, unsigned orientation, Board *image) {
    ptrdiff_t down = board->grid.width, right = 1;
    const uint8_t *corner = board->is_free + box.top * down + box.left;
    if (orientation & 1) corner += (box.size.height - 1) * down, down = -down;
    if (orientation & 2) corner += box.size.width - 1, right = -1;
    image->grid = orientation & 4 ? (Grid){box.size.width, box.size.height} : box.size;
    ptrdiff_t next_row = orientation & 4 ? right : down, next_column = orientation & 4 ? down : right;
    uint8_t *out = image->is_free;
    for (ptrdiff_t row = 0; row < image->grid.height; row++)
        for (ptrdiff_t column = 0; column < image->grid.width && job_spend(job, 3); column++)
            *out++ = corner[row * next_row + column * next_column];
    return job_ok(job);
}

bool board_print_canonical(Text *least, const Board *board) {
    Job *job = least->job;
    Box box = board_bounds(board);
    if (box.size.height == 0) box.size = (Grid){1, 1};
    Board image = {box.size, job_alloc(job, grid_cells(box.size), 1)};
    Text other = {.job = job};
    for (unsigned orientation = 0; orientation < 8; orientation++) {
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
