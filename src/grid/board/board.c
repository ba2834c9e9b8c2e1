/* Making, printing and measuring a board. */
#include "grid/board/board.h"

bool board_filled(Job *job, Rect rect, bool is_free, Board *board) {
    *board = (Board){rect, job_alloc(job, rect_cells(rect), 1), space_flat(rect)};
    return board->is_free && job_fill(job, board->is_free, is_free, rect_cells(rect));
}

void board_print(Text *text, const Board *board) {
    Rect rect = board->rect;
    if (!space_is_flat_squares(board->space)) text_format(text, "%s:", board->space.grid->name);
    char *out = text_extend(text, rect_cells(rect) + rect.height - 1);
    const uint8_t *is_free = board->is_free;
    for (size_t row = 0; out && row < rect.height && job_spend(text->job, rect.width + 4); row++) {
        if (row > 0) *out++ = board->space.layers > 1 && row % board->space.rows == 0 ? '|' : '/';
        for (size_t column = 0; column < rect.width; column++) *out++ = *is_free++ ? '.' : '#';
    }
}

Box board_bounds(const Board *board) {
    const uint8_t *cells = board->is_free;
    const uint8_t *first = memchr(cells, 1, rect_cells(board->rect));
    if (!first) return (Box){0, 0, {0, 0}};
    uint32_t width = board->rect.width, last = (uint32_t)rect_cells(board->rect) - 1;
    while (!cells[last]) last--;
    uint32_t top = (uint32_t)(first - cells) / width, bottom = last / width;
    uint32_t left = last % width, right = left;
    for (size_t row = top; row <= bottom && right - left + 1 < width; row++) {
        const uint8_t *line = cells + row * width;
        for (uint32_t column = 0; column < left; column++) left = line[column] ? column : left;
        for (uint32_t column = width - 1; column > right; column--) right = line[column] ? column : right;
    }
    return (Box){top, left, {bottom - top + 1, right - left + 1}};
}
