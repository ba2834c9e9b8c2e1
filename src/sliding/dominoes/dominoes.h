/* Sliding dominoes: a board that dominoes fill but for one cell, the hole. A domino slides along its length
 * into the hole. This folder reads, writes and invents such puzzles, and finds what they can reach. */
#pragma once

#include "base/contest.h"

/* Opposite directions sum to 5. */
typedef enum Direction { NOWHERE, UP, LEFT, RIGHT, DOWN } Direction;

/* The letter of each half in a picture, by the Direction of its partner. */
#define DOMINO_HALVES ".DRLU"

static inline Direction opposite(Direction direction) { return (Direction)(5 - direction); }

/* A position: for each cell, the direction in which the other half of its domino lies. */
typedef struct Layout {
    Rect rect;
    uint8_t *partner; /* a Direction per cell, with a row of NOWHERE above the board and one below */
    uint32_t hole;
    uint32_t *first_ends; /* if kept: for each domino in the input's order, the cell that was named first */
} Layout;

static inline size_t layout_dominoes(const Layout *layout) { return rect_cells(layout->rect) / 2; }

/* What a step in that direction adds to a cell's number. */
static inline ptrdiff_t layout_step(const Layout *layout, Direction direction) {
    const ptrdiff_t width = (ptrdiff_t)layout->rect.width;
    const ptrdiff_t steps[] = {[UP] = -width, [LEFT] = -1, [RIGHT] = 1, [DOWN] = width};
    return steps[direction];
}

static inline size_t partner_of(const Layout *layout, size_t cell) {
    return cell + (size_t)layout_step(layout, layout->partner[cell]);
}

/* Whether the cell that many steps away lies on the board. */
static inline bool layout_has_cell_at(const Layout *layout, uint32_t cell, Direction direction,
                                      uint32_t steps) {
    Rect rect = layout->rect;
    uint32_t row = cell / rect.width, column = cell % rect.width;
    const uint32_t room[] = {
        [UP] = row, [LEFT] = column, [RIGHT] = rect.width - 1 - column, [DOWN] = rect.height - 1 - row};
    return room[direction] >= steps;
}

/* A board with no domino yet. With `keep_order` it has room for first_ends. */
bool layout_start(Job *job, Rect rect, bool keep_order, Layout *layout);

/* Reads and checks dominoes_json. */
bool layout_parse(Job *job, Rect rect, Span dominoes_json, bool keep_order, Layout *layout);

/* The reach of a hole that comes to every other cell of every other row. */
static inline size_t layout_most_reach(Rect rect) {
    return (size_t)(rect.height / 2 + 1) * (rect.width / 2 + 1) - 1;
}

/* A random puzzle. Any with at least that reach can come of some seed, with its dominoes and their ends in
 * any order. */
bool layout_random(Job *job, Rect rect, int64_t seed, int64_t least_reach, Layout *layout);

/* Writes dominoes_json. The layout must have its first_ends. */
void layout_print(Text *json, const Layout *layout);

/* The domino contest's input: `n m k` and k times `a b c d`, to the end of the file, broken into lines in any
 * way.
 *
 * A count may come first, and lines of other text may stand between puzzles. Since n * m must be 2k + 1, a
 * number too many or too few is found out at the next puzzle. Whether the dominoes fit is for layout_parse to
 * say. */

/* Appends the next puzzle's dominoes_json. False at the end of the file, and on an error. */
bool layout_file_next(Contest *contest, Rect *rect, Text *dominoes_json);

/* The positions that sliding can reach.
 *
 * A slide moves the hole two cells, over a domino that points at it. That domino lies on the hole's new cell
 * and points back to its old one, so every cell can be entered from one cell only: the positions form a
 * tree, the hole's cell names a position, and the search needs no record of where it has been. */

typedef struct Reach {
    uint32_t *holes; /* the hole's cell in each position, nearest first, beginning with the start */
    uint64_t positions;
    size_t most_slides;
} Reach;

bool reach_find(Job *job, const Layout *layout, Reach *reach);

/* A cursor over those positions, nearest first. */
typedef struct ReachCursor {
    Layout start;
    Reach reach;
    uint32_t *domino_at;   /* per cell of the start: the domino's number, from 1 */
    size_t visited;        /* the present position is number visited - 1 */
    size_t parent, slides; /* of the present position */
    size_t level_start;    /* the first position with that many slides */
} ReachCursor;

/* The start must have its first_ends. */
bool reach_cursor_start(Job *job, const Layout *start, ReachCursor *cursor);

/* False at the end. */
bool reach_cursor_next(ReachCursor *cursor);

/* The domino that slid last lay on this cell at the start, and moved towards its partner. */
static inline uint32_t reach_cursor_hole(const ReachCursor *cursor) {
    return cursor->reach.holes[cursor->visited - 1];
}

/* The present position in full. */
bool reach_cursor_layout(Job *job, const ReachCursor *cursor, Layout *layout);
