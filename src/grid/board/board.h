/* Boards: the grids that they lie on, their cells, and how they are read from text. */
#pragma once

#include "base/numbers.h"
#include "base/rect.h"

/* Every grid, as data. A Lattice says how cells meet, turn and look, and a Grid adds which edges of the
 * board are joined. */

/* A turn or mirror image about the origin, as a matrix on the row, column and layer of a cell's centre. It is
 * doubled, since triangles need halves. */
typedef struct Motion {
    int8_t twice[3][3];
} Motion;

/* A point of an SVG picture. */
typedef struct Pixel {
    int32_t x, y;
} Pixel;

enum { MOST_SIDES = 6 };

/* How a cell lies. Triangles point up or down by the parity of row + column; other cells all lie alike. */
typedef struct CellGeometry {
    Point steps[MOST_SIDES];   /* to its neighbours: across each side clockwise, and then to other layers */
    Pixel corners[MOST_SIDES]; /* where each side starts */
    Pixel centre;
    int32_t centre_row; /* the centre's exact height within its row, which is `centre_rows` high */
} CellGeometry;

typedef struct Lattice {
    const char *name, *default_pieces; /* the second may be NULL */
    unsigned sides, neighbours, parities;
    CellGeometry geometry[2];
    int32_t centre_rows;
    bool is_chequered; /* neighbours always differ in the parity of row + column + layer */
    /* An orientation is a mirror or none, then one of the tilts, and then some spins. */
    Motion spin, mirror;
    const Motion *tilts; /* NULL on a flat lattice */
    unsigned spins, turns;
    Pixel column_step, row_step;
} Lattice;

typedef struct Grid {
    const char *name;
    const Lattice *lattice;
    bool joins_columns, joins_rows; /* the last to the first */
    bool is_twisted;                /* beyond the last column, the rows are upside down */
} Grid;

/* Closed by one with no name. The first is the flat board of squares. */
extern const Grid GRIDS[];
#define SQUARE_GRID (&GRIDS[0])

const Grid *grid_named(Span name); /* or NULL */

extern const Lattice SQUARE_LATTICE;

static inline bool lattice_is_solid(const Lattice *lattice) { return lattice->tilts != NULL; }

/* Those below lattice->turns are turns, and as many mirror images follow. 0 changes nothing. */
Motion lattice_motion(const Lattice *lattice, unsigned orientation);
Point lattice_move(const Lattice *lattice, const Motion *motion, Point point);

static inline unsigned lattice_parity(const Lattice *lattice, Point point) {
    return (unsigned)(point.row + point.column) & (lattice->parities - 1);
}

/* The steps from that cell to its neighbours. */
static inline const Point *lattice_steps(const Lattice *lattice, Point point) {
    return lattice->geometry[lattice_parity(lattice, point)].steps;
}

static inline Point point_plus(Point a, Point b) {
    return (Point){a.row + b.row, a.column + b.column, a.layer + b.layer};
}
static inline Point point_minus(Point a, Point b) {
    return (Point){a.row - b.row, a.column - b.column, a.layer - b.layer};
}

static inline Point point_least(Point a, Point b) {
    return (Point){MIN(a.row, b.row), MIN(a.column, b.column), MIN(a.layer, b.layer)};
}

/* In reading order: by layer, row and column. */
static inline int points_compare(Point a, Point b) {
    if (a.layer != b.layer) return a.layer - b.layer;
    return a.row != b.row ? a.row - b.row : a.column - b.column;
}

/* Rounds down. The unit is above 0. */
static inline int32_t divide_down(int32_t number, int32_t unit) {
    return number / unit - (number % unit < 0);
}

/* Where a board lies: its grid and its size. Cells are numbered in reading order, layer after layer. */

typedef struct Space {
    const Grid *grid;
    uint32_t rows, columns, layers;
} Space;

static inline Space space_flat(Rect rect) { return (Space){SQUARE_GRID, rect.height, rect.width, 1}; }
static inline bool space_is_flat_squares(Space space) { return space.grid == SQUARE_GRID; }
static inline bool space_wraps(Space space) { return space.grid->joins_columns; }

static inline Rect space_layer(Space space) { return (Rect){space.rows, space.columns}; }

/* The layers one below the other, as in the board's text. */
static inline Rect space_stacked(Space space) { return (Rect){space.rows * space.layers, space.columns}; }

static inline Point space_point(Space space, uint32_t cell) {
    uint32_t row = cell / space.columns;
    uint32_t layer = space.layers > 1 ? row / space.rows : 0;
    return (Point){(int32_t)(row - layer * space.rows), (int32_t)(cell % space.columns), (int32_t)layer};
}

/* Whether the rows are upside down at this point, which may lie beyond a seam. */
static inline bool space_is_upside_down(Space space, Point point) {
    return space.grid->is_twisted && divide_down(point.column, (int32_t)space.columns) % 2 != 0;
}

/* Finds the cell at a point, which may lie beyond a seam. False if it is off the board. */
bool space_cell(Space space, Point point, uint32_t *cell);

/* Lists the cells that share a side with this one, and returns how many. Across a short way round, one may
 * come twice. */
size_t space_neighbours(Space space, uint32_t cell, uint32_t beside[MOST_SIDES]);

/* Whether neighbours differ in the parity of row + column + layer, across the seams too. */
bool space_is_chequered(Space space);

/* For a message, such as "row 2, column 3". */
Phrase space_name_cell(Space space, uint32_t cell);

/* A board of free and blocked cells, and its text form. */

typedef struct Board {
    Rect rect;        /* the space's layers, stacked */
    uint8_t *is_free; /* 1 or 0 per cell */
    Space space;
} Board;

/* A rectangle within a board. */
typedef struct Box {
    uint32_t top, left;
    Rect size;
} Box;

static inline Box box_around(Rect rect, uint32_t centre, uint32_t radius) {
    uint32_t row = centre / rect.width, column = centre % rect.width;
    Box box = {row - MIN(row, radius), column - MIN(column, radius), {0, 0}};
    box.size =
        (Rect){MIN(row + radius + 1, rect.height) - box.top, MIN(column + radius + 1, rect.width) - box.left};
    return box;
}

/* The board's number for a cell that is numbered within the box. */
static inline uint32_t box_cell(Box box, Rect rect, uint32_t cell) {
    return (box.top + cell / box.size.width) * rect.width + box.left + cell % box.size.width;
}

/* A flat board of squares with every cell free, or every cell blocked. */
bool board_filled(Job *job, Rect rect, bool is_free, Board *board);

/* Reads and checks rows_text, with the name of its grid. `rect` is the size of a layer. */
bool board_parse(Job *job, Rect rect, Span rows_text, Board *board);

/* Takes the name of a grid and its colon off the text. Leaves *grid as it is if there is none. */
bool board_take_grid(Job *job, const char *argument, Span *text, const Grid **grid);

/* Writes rows_text, with the rows joined by '/' and the layers by '|'. */
void board_print(Text *text, const Board *board);

/* The smallest box around the free cells; of size 0 if there is none. */
Box board_bounds(const Board *board);

/* A board's regions: its free cells as a person groups them, by shared edges. */
typedef struct Regions {
    uint32_t *cells; /* region after region, each from its first cell, the nearest first */
    size_t cell_count;
    Numbers ends; /* of each region in `cells` */
} Regions;

/* First means first in reading order. */
bool regions_find(Job *job, const Board *board, Regions *regions);

/* A board drawn in letters, with its rows split as in rows_text. */

typedef struct PictureRules {
    const char *name;  /* of the argument */
    const char *marks; /* what may stand for a cell */
    const char *forms; /* for a message: what the argument may be */
    const char *sides; /* the letters that name its height and width */
} PictureRules;

/* Gives a mark for each cell of the space. The text may be a JSON list of rows. */
bool picture_read(Job *job, const PictureRules *rules, Space space, Span text, const char **marks);

/* Whether the text is a JSON list that starts with a string. */
bool picture_is_listed(Span text);

/* The reader of all drawings. It splits a text into rows, and stores a mark for each cell. */

/* As marks 0 and 1, they are the values of Board.is_free. */
#define BOARD_MARKS "#."

/* What the ASCII characters of a drawing mean. In every notation a line end ends a row, blanks are passed
 * over, and an ellipsis is three dots. */
typedef struct Notation {
    const char *marks; /* which include '.' */
    const char *row_ends, *padding;
    bool has_escapes; /* a typed `\n` or `\r` counts as '/' */
} Notation;

typedef struct ScanRow {
    Span text;            /* without the blanks around it */
    size_t indent, cells; /* the blanks before the text, and the cells in it */
    uint32_t end;     /* the character that ends it: '\n' for any line end, and 0 at the end of the text */
    bool starts_line; /* after a line end */
    bool has_gap;     /* between two cells */
} ScanRow;

/* The lengths of a sequence of lines, words or records. Empty ones do not count. */
typedef struct Runs {
    size_t count, start; /* finished runs, and the number of cells before the open one */
    size_t first_length;
    size_t odd_run, odd_length; /* the first run that differs from run 1, counted from 1; 0 if none does */
} Runs;

typedef struct ScanPosition {
    size_t row, column;
} ScanPosition;

/* The characters that have no meaning, each of which counts as a cell; and where the first stands. */
typedef struct UnknownMarks {
    size_t count, at, cell;
    ScanPosition in_lines, in_records;
} UnknownMarks;

/* The cells are measured in three ways: as lines, which all row ends end; as words, which padding ends too;
 * and as a spreadsheet's records, within which commas and semicolons only part the cells. */
typedef struct Scan {
    Reader reader;
    const Notation *notation;
    uint8_t *marks; /* for each of the first `room` cells, the index of its mark in the notation */
    size_t room, cells;
    ScanRow row; /* the last one read */
    Runs lines, words, records;
    UnknownMarks unknown;
} Scan;

static inline Scan scan_open(Job *job, const Notation *notation, Span text, uint8_t *marks, size_t room) {
    return (Scan){reader_open(job, text), notation, marks, room};
}

/* Reads the next row, which may be empty. False at the end of the text, and once the Job has failed. */
bool scan_row(Scan *scan);

/* Reads all the rows. */
Scan scan_all(Job *job, const Notation *notation, Span text, uint8_t *marks, size_t room);

static inline bool row_is_blank_line(const ScanRow *row) {
    return row->starts_line && row->text.length == 0 && (row->end == '\n' || row->end == 0);
}

/* Adds to an error the replace(...) that mends a board drawn in another mark, which stands at that byte.
 * Returns false. */
bool advise_on_cell_mark(Job *job, Span text, size_t at, const char *argument);
