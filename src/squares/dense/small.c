/* The dense sweep for small boards, on a plain table of 32-bit counts that rotates by one bit a step.
 *
 * From the top, an index holds the cell that leaves, the one after it, the others, and at bit 0 the cell that
 * entered last. So every window reads the table's four quarters side by side, with neighbouring entries as
 * pairs, and no step depends on the column. */
#include "squares/dense/dense.h"

/* Of the box around the free cells, beyond which counts seldom fit, and of the board that is searched
 * for it. */
enum { LEAST_WIDTH = 3, MOST_WIDTH = 9, MOST_CELLS = 144, MOST_BOARD_CELLS = 4096 };

typedef uint32_t FourCounts __attribute__((vector_size(16)));

/* Moves the first count of each pair to the second place: its bit 0 goes from uncovered to covered. */
static inline FourCounts cover_last(FourCounts pairs) {
    typedef uint64_t Pairs __attribute__((vector_size(16)));
    return (FourCounts)(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? (Pairs)pairs << 32 : (Pairs)pairs >> 32);
}

/* Writes counts for the entering cell left uncovered and covered. If it is blocked, only the first kind
 * count. */
ALWAYS_INLINE void enter_cell(FourCounts *out, FourCounts kept, FourCounts covered, bool enters_free) {
    FourCounts zero = enters_free ? kept : (FourCounts){0};
    FourCounts one = enters_free ? covered : kept;
    out[0] = SHUFFLE(zero, one, 0, 4, 1, 5);
    out[1] = SHUFFLE(zero, one, 2, 6, 3, 7);
}

/* At the start of a row there is no window, and `in_window` is all zeros. Returns the OR of the sums. */
ALWAYS_INLINE FourCounts small_step(const FourCounts *in, FourCounts *out, size_t quarter,
                                    FourCounts in_window, bool enters_free) {
    FourCounts sums = {0};
    for (size_t i = 0; i < quarter; i++) {
        FourCounts in00 = in[i] & in_window, in01 = in[quarter + i];
        FourCounts in10 = in[2 * quarter + i], in11 = in[3 * quarter + i];
        FourCounts kept = in11 + cover_last(in00);
        FourCounts covered = in00 + cover_last((in10 + in01) & in_window);
        enter_cell(out + 2 * i, in10, cover_last(in00), enters_free);
        enter_cell(out + 2 * (quarter + i), kept, covered, enters_free);
        sums |= kept | covered;
    }
    return sums;
}

bool small_count(const Board *board, uint32_t *count) {
    if (rect_cells(board->rect) > MOST_BOARD_CELLS) return false;
    Box box = board_bounds(board);
    bool by_rows = box.size.width <= box.size.height;
    size_t width = MIN(box.size.width, box.size.height), rows = MAX(box.size.width, box.size.height);
    if (width < LEAST_WIDTH || width > MOST_WIDTH || width * rows > MOST_CELLS) return false;
    const uint8_t *corner = board->is_free + (size_t)box.top * board->rect.width + box.left;
    size_t along = by_rows ? 1 : board->rect.width, down = by_rows ? board->rect.width : 1;

    FourCounts tables[2][(2 << MOST_WIDTH) / 4], sums = {0};
    FourCounts *in = tables[0], *out = tables[1];
    size_t entries = (size_t)2 << width, first = 1;
    for (size_t column = 0; column < width; column++) first = 2 * first + (corner[column * along] ? 0 : 1);
    memset(in, 0, entries * sizeof(uint32_t));
    in[first / 4][first % 4] = 1;
    for (size_t row = 1; row < rows; row++) {
        for (size_t column = 0; column < width; column++) {
            FourCounts in_window = (FourCounts){0} + (column > 0 ? UINT32_MAX : 0);
            sums |= corner[row * down + column * along] ? small_step(in, out, entries / 16, in_window, true)
                                                        : small_step(in, out, entries / 16, in_window, false);
            SWAP(in, out);
        }
    }
    *count = in[entries / 4 - 1][3];
    /* Three counts below 2^30 cannot wrap, so the first sum to pass that is seen here. */
    return (sums[0] | sums[1] | sums[2] | sums[3]) >> 30 == 0;
}
