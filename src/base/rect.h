/* Rectangles of cells: their size, their eight orientations, and their pictures as text. */
#pragma once

#include "base/text.h"

/* The size of a board, of either kind. Cell number r * width + c is row r, column c, counted from 0. */

enum { BOARD_MOST_CELLS = 1 << 24 };

typedef struct Rect {
    uint32_t height, width;
} Rect;

static inline size_t rect_cells(Rect rect) { return (size_t)rect.height * rect.width; }

/* Whether these sides make a board of 1 to BOARD_MOST_CELLS cells. */
static inline bool rect_is_allowed(int64_t height, int64_t width) {
    return height >= 1 && width >= 1 && height <= BOARD_MOST_CELLS / width;
}

/* Lists the cells that share an edge with this one, and returns how many. */
static inline size_t rect_neighbours(Rect rect, uint32_t cell, uint32_t beside[4]) {
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a board has at least one column */
    size_t count = 0, column = cell % rect.width;
    if (cell >= rect.width) beside[count++] = cell - rect.width;
    if (column > 0) beside[count++] = cell - 1;
    if (column + 1 < rect.width) beside[count++] = cell + 1;
    if (cell + rect.width < rect_cells(rect)) beside[count++] = cell + rect.width;
    return count;
}

/* A cell in a message: `JOB_REJECT(job, "... at " CELL_FORMAT, CELL_ARGUMENTS(rect, cell))`. */
#define CELL_FORMAT "row %u, column %u"
#define CELL_ARGUMENTS(rect, cell)                                                                           \
    (unsigned)((cell) / (rect).width + 1), (unsigned)((cell) % (rect).width + 1)

/* The eight orientations, numbered as on the lattice of squares: 0 to 3 are quarter turns clockwise, and 4 to
 * 7 the same turns after a flip from left to right. */

enum { TURNS = 4, TURNS_AND_FLIPS = 8, UPSIDE_DOWN = TURNS + 2 };

/* A cell of an endless lattice, or a step from one to another. */
typedef struct Point {
    int32_t row, column, layer;
} Point;

static inline Rect rect_oriented(Rect rect, unsigned orientation) {
    return orientation % 2 ? (Rect){rect.width, rect.height} : rect;
}

/* A flip undoes itself. */
static inline unsigned orientation_undone(unsigned orientation) {
    return orientation < TURNS ? (TURNS - orientation) % TURNS : orientation;
}

static inline Point point_of(Rect rect, uint32_t cell) {
    return (Point){(int32_t)(cell / rect.width), (int32_t)(cell % rect.width)};
}

/* The number that the cell at this point has in the oriented rectangle. */
static inline uint32_t cell_oriented(Point point, Rect rect, unsigned orientation) {
    uint32_t row = (uint32_t)point.row, column = (uint32_t)point.column;
    if (orientation >= TURNS) column = rect.width - 1 - column;
    if (orientation % TURNS >= 2) {
        row = rect.height - 1 - row;
        column = rect.width - 1 - column;
    }
    return orientation % 2 ? column * rect.height + (rect.height - 1 - row) : row * rect.width + column;
}

/* Appends the oriented picture of these marks, one for each cell, with the separator between its rows.
 * Returns where it starts, or NULL on failure. */
char *rect_print(Text *text, Rect rect, const char *marks, unsigned orientation, char separator);

/* Appends a puzzle in that orientation, or nothing to rule the orientation out. */
typedef void (*ImagePrinter)(Text *text, const void *puzzle, unsigned orientation);

/* Sets an empty Text to the least of the puzzle's images, in the order of their bytes: its canonical form. */
bool rect_print_least(Text *least, ImagePrinter print, const void *puzzle);
