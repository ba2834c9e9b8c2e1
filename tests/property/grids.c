/* Every grid against brute force. The reference works on the cells' true centres, with sines and cosines, and
 * so shares no arithmetic with the lattices. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cover/cover.h"
#include "grid/format/format.h"
#include "squares/presolve/presolve.h"
#include "support/check.h"
#include "support/plain_job.h"

enum {
    MOST_CELLS = 5,
    MOST_SHAPES = 72,
    MOST_OPTIONS = 1500,
    MOST_SOLUTIONS = 1500,
    MOST_PIECES = 3,
    MOST_AREA = 20
};
typedef enum Kind { CYLINDER, TORUS, MOEBIUS, SQUARES, CUBES, HEXAGONS, TRIANGLES, KINDS } Kind;
static const char *const NAMES[] = {"cylinder", "torus",    "moebius",  "squares",
                                    "cubes",    "hexagons", "triangles"};
static const double ROOT_3 = 1.7320508075688772;

typedef struct Cell {
    int layer, row, column;
} Cell;

typedef struct Centre {
    double x, y, z;
} Centre;

/* Sorted. */
typedef struct Figure {
    int size, piece;
    Cell cells[MOST_CELLS];
} Figure;

static sqlite3 *db;
static int tallies_with_several_rows;
static struct {
    Kind kind;
    int h, w, depth, piece_count, shape_count, option_count, solution_count;
    bool is_free[MOST_AREA], is_once[MOST_PIECES];
    char text[100], pieces[400];
    const char *marks[MOST_PIECES];
    Figure shapes[MOST_SHAPES], options[MOST_OPTIONS];
    unsigned covers[MOST_OPTIONS];
    short solutions[MOST_SOLUTIONS][MOST_AREA + 1]; /* rising options, closed by -1 */
} puzzle;

static Centre centre_of(Cell cell) {
    if (puzzle.kind == HEXAGONS) return (Centre){cell.column + cell.row / 2.0, cell.row * ROOT_3 / 2};
    if (puzzle.kind == TRIANGLES)
        return (Centre){cell.column * ROOT_3 / 2, 1.5 * cell.row + ((cell.row + cell.column) % 2 ? 0.5 : 1)};
    return (Centre){cell.column, cell.row, cell.layer};
}

static double apart(Centre a, Centre b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}
static int nearest(double number) { return (int)(number + 1000.5) - 1000; }

static Cell cell_at(Centre centre) {
    Cell cell = {nearest(centre.z), nearest(centre.y), nearest(centre.x)};
    if (puzzle.kind == HEXAGONS) {
        cell.row = nearest(centre.y * 2 / ROOT_3);
        cell.column = nearest(centre.x - cell.row / 2.0);
    }
    if (puzzle.kind == TRIANGLES)
        cell = (Cell){0, nearest(centre.y / 1.5 - 0.5), nearest(centre.x * 2 / ROOT_3)};
    if (apart(centre, centre_of(cell)) > 1e-6) abort();
    return cell;
}

static int motion_count(void) { return puzzle.kind == CUBES ? 48 : puzzle.kind > CUBES ? 12 : 8; }

/* The first half of the motions are turns. On cubes, each swaps the axes and changes their signs. */
static Cell moved(Cell cell, int motion) {
    static const int orders[6][3] = {{0, 1, 2}, {1, 2, 0}, {2, 0, 1}, {1, 0, 2}, {0, 2, 1}, {2, 1, 0}};
    Centre at = centre_of(cell);
    int turns = motion_count() / 2;
    if (puzzle.kind == CUBES) {
        const int *order = orders[motion % 6];
        double axes[] = {at.x, at.y, at.z}, a = motion / 6 % 2 ? -1 : 1, b = motion / 12 % 2 ? -1 : 1;
        double c = a * b * (motion % 6 < 3 ? 1 : -1) * (motion < turns ? 1 : -1);
        return cell_at((Centre){a * axes[order[0]], b * axes[order[1]], c * axes[order[2]]});
    }
    double cosine = turns == 4 ? 0 : 0.5, sine = turns == 4 ? 1 : ROOT_3 / 2;
    if (motion >= turns) at.x = -at.x;
    for (int i = 0; i < motion % turns; i++)
        at = (Centre){at.x * cosine - at.y * sine, at.x * sine + at.y * cosine};
    return cell_at(at);
}

static int compare_cells(const void *first, const void *second) {
    const Cell *a = first, *b = second;
    return a->layer != b->layer ? a->layer - b->layer
           : a->row != b->row   ? a->row - b->row
                                : a->column - b->column;
}

static Cell shifted(Cell cell, Cell by) {
    return (Cell){cell.layer + by.layer, cell.row + by.row, cell.column + by.column};
}

static Figure figure_moved(Figure figure, int motion, Cell by) {
    for (int i = 0; i < figure.size; i++) figure.cells[i] = shifted(moved(figure.cells[i], motion), by);
    qsort(figure.cells, (size_t)figure.size, sizeof(Cell), compare_cells);
    return figure;
}

static Cell corner_of(const Figure *figure) {
    Cell corner = figure->cells[0];
    for (int i = 1; i < figure->size; i++)
        corner = (Cell){corner.layer, MIN(corner.row, figure->cells[i].row),
                        MIN(corner.column, figure->cells[i].column)};
    return corner;
}

static bool is_lattice_shift(Cell by) { return puzzle.kind != TRIANGLES || (by.row + by.column) % 2 == 0; }

static Figure as_drawn(Figure figure) {
    Cell corner = corner_of(&figure), by = {-corner.layer, -corner.row, -corner.column};
    by.column += !is_lattice_shift(by);
    return figure_moved(figure, 0, by);
}

/* Takes a figure round the seams until its top row and left column are on the board. */
static Figure on_board(Figure figure) {
    while (puzzle.kind <= MOEBIUS && (unsigned)corner_of(&figure).column >= (unsigned)puzzle.w) {
        int by = corner_of(&figure).column < 0 ? puzzle.w : -puzzle.w;
        for (int i = 0; i < figure.size && puzzle.kind == MOEBIUS; i++)
            figure.cells[i].row = puzzle.h - 1 - figure.cells[i].row;
        figure = figure_moved(figure, 0, (Cell){0, 0, by});
    }
    while (puzzle.kind == TORUS && (unsigned)corner_of(&figure).row >= (unsigned)puzzle.h)
        figure = figure_moved(figure, 0, (Cell){0, corner_of(&figure).row < 0 ? puzzle.h : -puzzle.h});
    return figure;
}

/* -1 unless it is a free cell. */
static int number_of(Cell cell) {
    cell = on_board((Figure){1, 0, {cell}}).cells[0];
    int number = (cell.layer * puzzle.h + cell.row) * puzzle.w + cell.column;
    bool is_inside = (unsigned)cell.layer < (unsigned)puzzle.depth &&
                     (unsigned)cell.row < (unsigned)puzzle.h && (unsigned)cell.column < (unsigned)puzzle.w;
    return is_inside && puzzle.is_free[number] ? number : -1;
}

static Cell cell_of(int number) {
    return (Cell){number / puzzle.w / puzzle.h, number / puzzle.w % puzzle.h, number % puzzle.w};
}
static int area(void) { return puzzle.h * puzzle.w * puzzle.depth; }

static int find(const Figure *figures, int count, Figure wanted) {
    while (--count >= 0)
        if (figures[count].size == wanted.size &&
            memcmp(figures[count].cells, wanted.cells, (size_t)wanted.size * sizeof(Cell)) == 0)
            break;
    return count;
}

static Figure random_figure(int size) {
    Figure figure = {1};
    while (figure.size < size) {
        Cell from = figure.cells[roll(figure.size)],
             to = shifted(from, (Cell){puzzle.kind == CUBES ? roll(3) - 1 : 0, roll(3) - 1, roll(3) - 1});
        double distance = apart(centre_of(from), centre_of(to));
        bool is_new = distance > 0.5 && distance < 1.5;
        for (int i = 0; i < figure.size; i++) is_new &= compare_cells(&figure.cells[i], &to) != 0;
        if (is_new) figure.cells[figure.size++] = to;
    }
    return as_drawn(figure_moved(figure, 0, (Cell){0}));
}

static const char *figure_text(const Figure *figure) {
    static char text[200];
    Cell last = figure->cells[figure->size - 1];
    for (int i = 0; i < figure->size; i++)
        last = (Cell){last.layer, MAX(last.row, figure->cells[i].row),
                      MAX(last.column, figure->cells[i].column)};
    char *out = text;
    for (Cell at = {0}; at.layer <= last.layer; at.layer++) {
        for (at.row = 0; at.row <= last.row; at.row++) {
            if (at.layer + at.row > 0) *out++ = at.row > 0 ? '/' : '|';
            for (at.column = 0; at.column <= last.column; at.column++)
                *out++ =
                    bsearch(&at, figure->cells, (size_t)figure->size, sizeof at, compare_cells) ? '#' : '.';
        }
    }
    *out = '\0';
    return text;
}

static void add_piece(int size) {
    Figure drawn = random_figure(size);
    int mark = puzzle.kind == MOEBIUS || roll(4) ? 0
               : puzzle.kind == CUBES            ? 2
                                                 : roll_between(1, 2),
        first = puzzle.shape_count;
    int motions = mark == 2 ? 1 : mark == 1 || puzzle.kind == CUBES ? motion_count() / 2 : motion_count();
    for (int motion = 0; motion < motion_count(); motion++)
        if ((motion < motions || puzzle.kind != CUBES) &&
            find(puzzle.shapes, first, as_drawn(figure_moved(drawn, motion, (Cell){0}))) >= 0)
            return;
    drawn.piece = puzzle.piece_count++;
    for (int motion = 0; motion < motions; motion++) {
        Figure shape = as_drawn(figure_moved(drawn, motion, (Cell){0}));
        if (find(puzzle.shapes, puzzle.shape_count, shape) < 0) puzzle.shapes[puzzle.shape_count++] = shape;
    }
    puzzle.is_once[drawn.piece] = roll(4) == 0;
    puzzle.marks[drawn.piece] = (const char *[]){"", ":one-sided", ":fixed"}[mark];
    sprintf(strchr(puzzle.pieces, '\0'), "%s%s%s,", figure_text(&drawn), puzzle.marks[drawn.piece],
            puzzle.is_once[drawn.piece] ? "*1" : "");
}

static void list_options(void) {
    for (int shape = 0; shape < puzzle.shape_count; shape++) {
        for (int number = 0; number < 2 * area(); number++) {
            Cell by = shifted(cell_of(number / 2), (Cell){0, 0, -(number % 2)});
            Figure option = figure_moved(puzzle.shapes[shape], 0, by);
            unsigned cover = 0;
            for (int i = 0; i < option.size; i++) {
                int bit = number_of(option.cells[i]);
                if (bit >= 0) cover |= 1U << bit;
            }
            if (__builtin_popcount(cover) < option.size || !is_lattice_shift(by) ||
                find(puzzle.options, puzzle.option_count, on_board(option)) >= 0)
                continue;
            puzzle.covers[puzzle.option_count] = cover;
            puzzle.options[puzzle.option_count++] = on_board(option);
        }
    }
}

static int compare_options(const void *a, const void *b) { return *(const short *)a - *(const short *)b; }

/* NOLINTNEXTLINE(misc-no-recursion) */
static void solve(unsigned open, unsigned unused, short *chosen, size_t count) {
    if (open == 0 && unused == 0 && puzzle.solution_count < MOST_SOLUTIONS) {
        short *solution = memcpy(puzzle.solutions[puzzle.solution_count++], chosen, count * sizeof *chosen);
        qsort(solution, count, sizeof *chosen, compare_options);
        solution[count] = -1;
    }
    for (short option = 0; open && option < puzzle.option_count && puzzle.solution_count < MOST_SOLUTIONS;
         option++) {
        unsigned cover = puzzle.covers[option], piece = (unsigned)puzzle.is_once[puzzle.options[option].piece]
                                                        << puzzle.options[option].piece;
        if (!(cover & open & -open) || cover & ~open || piece & ~unused) continue;
        chosen[count] = option;
        solve(open ^ cover, unused ^ piece, chosen, count + 1);
    }
}

static void draw_puzzle(Kind kind) {
    memset(&puzzle, 0, sizeof puzzle);
    puzzle.kind = kind;
    puzzle.depth = kind == CUBES ? roll_between(1, 3) : 1;
    puzzle.h = roll_between(1, kind == CUBES ? 3 : 4);
    puzzle.w =
        roll(3) || puzzle.depth > 2 ? roll_between(1, MIN(MOST_AREA / puzzle.h / puzzle.depth, 7)) : puzzle.h;
    unsigned open = 0, unused = 0;
    char *out = puzzle.text + sprintf(puzzle.text, "%s:", NAMES[kind]);
    for (int number = 0, percent = roll(2) * 15; number < area(); number++) {
        if (number > 0 && number % puzzle.w == 0) *out++ = cell_of(number).row == 0 ? '|' : '/';
        puzzle.is_free[number] = roll(100) >= percent;
        *out++ = puzzle.is_free[number] ? '.' : '#';
        open |= (unsigned)puzzle.is_free[number] << number;
    }
    for (int pieces = roll_between(1, MOST_PIECES); pieces > 0; pieces--)
        add_piece(roll_between(1, roll(2) ? 3 : MOST_CELLS));
    for (int piece = 0; piece < puzzle.piece_count; piece++)
        unused |= (unsigned)puzzle.is_once[piece] << piece;
    list_options();
    solve(open, unused, (short[MOST_AREA]){0}, 0);
}

/* The shapes of a piece in single supply must all go to one such piece. */
static bool keeps_pieces(int motion) {
    int goes_to[MOST_PIECES] = {-1, -1, -1};
    for (int shape = 0; shape < puzzle.shape_count; shape++) {
        int image = find(puzzle.shapes, puzzle.shape_count,
                         as_drawn(figure_moved(puzzle.shapes[shape], motion, (Cell){0})));
        int piece = puzzle.shapes[shape].piece, other = image < 0 ? -1 : puzzle.shapes[image].piece;
        if (image < 0 || puzzle.is_once[piece] != puzzle.is_once[other] ||
            (puzzle.is_once[piece] && goes_to[piece] >= 0 && goes_to[piece] != other))
            return false;
        goes_to[piece] = other;
    }
    return true;
}

static bool keeps_board(int motion, Cell by) {
    bool swaps_axes = moved((Cell){0, 0, 1}, motion).column == 0;
    if (!is_lattice_shift(by) ||
        (puzzle.kind <= MOEBIUS && swaps_axes && (puzzle.kind != TORUS || puzzle.h != puzzle.w)))
        return false;
    /* The middle line of a Moebius strip must stay where it is. */
    if (puzzle.kind == MOEBIUS && 2 * by.row + moved((Cell){0, puzzle.h - 1}, motion).row != puzzle.h - 1)
        return false;
    for (int number = 0; number < area(); number++)
        if (puzzle.is_free[number] && number_of(shifted(moved(cell_of(number), motion), by)) < 0)
            return false;
    return true;
}

static void strike_later_images(int motion, Cell by, bool *is_struck) {
    static short images[MOST_OPTIONS];
    for (int option = 0; option < puzzle.option_count; option++)
        images[option] = (short)find(puzzle.options, puzzle.option_count,
                                     on_board(figure_moved(puzzle.options[option], motion, by)));
    for (int solution = 0; solution < puzzle.solution_count; solution++) {
        short image[MOST_AREA];
        size_t count = 0;
        for (const short *own = puzzle.solutions[solution]; *own >= 0; own++) image[count++] = images[*own];
        qsort(image, count, sizeof *image, compare_options);
        is_struck[solution] |= memcmp(image, puzzle.solutions[solution], count * sizeof *image) < 0;
    }
}

static int count_classes(int motions) {
    bool is_struck[MOST_SOLUTIONS] = {false};
    int first = 0, classes = 0;
    while (first < area() - 1 && !puzzle.is_free[first]) first++;
    for (int motion = 0; motion < motions; motion++) {
        for (int target = 0; target < 2 * area() && keeps_pieces(motion); target++) {
            Cell from = moved(cell_of(first), motion), to = cell_of(target / 2);
            if (target % 2 && puzzle.kind != MOEBIUS) continue;
            if (target % 2) to = (Cell){0, puzzle.h - 1 - to.row, to.column + puzzle.w};
            Cell by = {to.layer - from.layer, to.row - from.row, to.column - from.column};
            if (keeps_board(motion, by)) strike_later_images(motion, by, is_struck);
        }
    }
    for (int solution = 0; solution < puzzle.solution_count; solution++) classes += !is_struck[solution];
    return classes;
}

static void store_options(void) {
    query(db, "DELETE FROM options");
    for (int option = 0; option < puzzle.option_count; option++) {
        char cells[200], *out = cells;
        int uses = 0;
        for (const Cell *cell = puzzle.options[option].cells;
             cell < puzzle.options[option].cells + puzzle.options[option].size; cell++)
            out += sprintf(out, puzzle.kind == CUBES ? ",[%d,%d,%d]" : ",[%d,%d]", cell->row + 1,
                           cell->column + 1, cell->layer + 1);
        for (int solution = 0; solution < puzzle.solution_count; solution++)
            for (const short *own = puzzle.solutions[solution]; *own >= 0; own++) uses += *own == option;
        query(db, "INSERT INTO options VALUES ('[%q]', %d)", cells + 1, uses);
    }
}

static bool is_possible(int option, unsigned open, unsigned unused) {
    int piece = puzzle.options[option].piece;
    return !(puzzle.covers[option] & ~open) && (!puzzle.is_once[piece] || unused >> piece & 1);
}

/* The items are the cells, and then the pieces. */
static bool uses(int option, int item) {
    return item < MOST_AREA ? puzzle.covers[option] >> item & 1
                            : puzzle.options[option].piece == item - MOST_AREA;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static uint64_t guesses_from(unsigned open, unsigned unused) {
    int best = -1, fewest = MOST_OPTIONS + 1;
    for (int item = 0; item < MOST_AREA + MOST_PIECES; item++) {
        int ways = 0;
        if (!((open | unused << MOST_AREA) >> item & 1)) continue;
        for (int option = 0; option < puzzle.option_count; option++)
            ways += uses(option, item) && is_possible(option, open, unused);
        if (ways < fewest) best = item;
        fewest = MIN(fewest, ways);
    }
    uint64_t guesses = best >= 0 && fewest > 1;
    for (int option = 0; best >= 0 && option < puzzle.option_count; option++)
        if (uses(option, best) && is_possible(option, open, unused))
            guesses +=
                guesses_from(open ^ puzzle.covers[option], unused & ~(1U << puzzle.options[option].piece));
    return guesses;
}

/* With two single pieces, their order would be the library's own. */
static void check_guesses(const char *arguments) {
    unsigned open = 0, unused = 0;
    for (int number = 0; number < area(); number++) open |= (unsigned)puzzle.is_free[number] << number;
    for (int piece = 0; piece < puzzle.piece_count; piece++)
        unused |= (unsigned)puzzle.is_once[piece] << piece;
    if (__builtin_popcount(unused) < 2 && puzzle.option_count < 60)
        check_query(db, decimal(guesses_from(open, unused)), "SELECT guesses FROM boardcover_score(%s)",
                    arguments);
}

/* Counts all the pieces, or some of them; and but on a Moebius strip, perhaps only some of their
 * orientations. */
static void check_tally(const char *arguments) {
    bool is_counted[MOST_SHAPES] = {false}, by_shape = puzzle.kind != MOEBIUS && roll(2);
    int pieces = roll(1 << puzzle.piece_count), rows[MOST_AREA + 1] = {0};
    char want[400] = "", *out = want;
    sqlite3_str *counted = sqlite3_str_new(db);
    for (int shape = 0; shape < puzzle.shape_count; shape++) {
        is_counted[shape] = by_shape ? roll(2) : pieces >> puzzle.shapes[shape].piece & 1;
        if (is_counted[shape])
            sqlite3_str_appendf(counted, "%s%s,", figure_text(&puzzle.shapes[shape]),
                                by_shape ? ":fixed" : puzzle.marks[puzzle.shapes[shape].piece]);
    }
    for (int solution = 0; solution < puzzle.solution_count; solution++) {
        int copies = 0;
        for (const short *own = puzzle.solutions[solution]; *own >= 0; own++) {
            int shape = find(puzzle.shapes, puzzle.shape_count, as_drawn(puzzle.options[*own]));
            copies += sqlite3_str_length(counted) == 0 || is_counted[shape];
        }
        rows[copies]++;
    }
    for (int copies = 0; copies <= MOST_AREA; copies++)
        if (rows[copies] > 0) out += sprintf(out, "%s%d|%d", out > want ? "; " : "", copies, rows[copies]);
    check_query(db, out > want ? want : "no rows", "SELECT * FROM boardcover_tally(%s, %Q)", arguments,
                sqlite3_str_value(counted));
    sqlite3_free(sqlite3_str_finish(counted));
    tallies_with_several_rows += strchr(want, ';') != NULL;
}

static void check_puzzle(void) {
    char arguments[600], want[60];
    int tilings = puzzle.solution_count, classes = count_classes(motion_count());
    snprintf(arguments, sizeof arguments, "%d, %d, '%s', '%s'", puzzle.h, puzzle.w, puzzle.text,
             puzzle.pieces);
    snprintf(want, sizeof want, "%d|%d", tilings, classes);
    check_query(db, want, "SELECT boardcover(%s), boardcover_distinct(%s)", arguments, arguments);
    check_query(db, want,
                "SELECT count(DISTINCT tiling), count(*) - count(nullif(is_canonical, 1)) FROM "
                "boardcover_tilings(%s)",
                arguments);
    if (puzzle.kind != MOEBIUS)
        check_query(db, decimal((uint64_t)count_classes(motion_count() / 2)),
                    "SELECT boardcover_distinct(%s, 'turns')", arguments);
    check_tally(arguments);
    check_guesses(arguments);
    store_options();
    check_query(db, "no rows",
                "WITH got AS (SELECT cells, tilings FROM boardcover_placements(%s)) SELECT * FROM (SELECT * "
                "FROM got EXCEPT SELECT * FROM options) "
                "UNION ALL SELECT * FROM (SELECT * FROM options EXCEPT SELECT * FROM got)",
                arguments);
    /* Each piece of a row is a known option, and the row reads back, as does its picture unless a piece goes
     * all the way round. */
    check_query(
        db, "no rows",
        "WITH t AS (SELECT tiling, picture FROM boardcover_tilings(%s) WHERE ordinal <= 20 UNION ALL "
        "SELECT tiling, picture FROM boardcover_samples(%s, 3)) "
        "SELECT * FROM t WHERE EXISTS (SELECT * FROM json_each(tiling) WHERE value NOT IN (SELECT "
        "cells FROM options)) "
        "OR (SELECT tilings FROM boardcover_score(%s, tiling)) IS NOT 1 OR NOT boardcover_svg(%d, "
        "%d, %Q, tiling) LIKE '<svg%%' "
        "OR (SELECT error LIKE '%%all the way round%%' FROM boardcover_score(%s, t.picture)) IS NOT 1 "
        "AND (SELECT tiling FROM boardcover_tilings(%s, t.picture)) IS NOT t.tiling",
        arguments, arguments, arguments, puzzle.h, puzzle.w, puzzle.text, arguments, arguments);
}

static void every_grid_matches_brute_force(void) {
    for (Kind kind = 0; kind < KINDS; kind++) {
        int with_several = 0;
        tallies_with_several_rows = 0;
        for (int round = 0; round < 400; round++) {
            draw_puzzle(kind);
            if (puzzle.solution_count == MOST_SOLUTIONS) continue;
            with_several += puzzle.solution_count > 1;
            check_puzzle();
        }
        check(with_several > 40, "only %d puzzles on %s had several tilings", with_several, NAMES[kind]);
        check(tallies_with_several_rows > 10, "only %d tallies on %s had several rows",
              tallies_with_several_rows, NAMES[kind]);
    }
}

enum { NO_PACKING = MOST_AREA + 1 };

/* The fewest gaps, if that is below `best`. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static int fewest_gaps(unsigned open, unsigned unused, int best) {
    if (best <= 0 || open == 0) return best > 0 && unused == 0 ? 0 : best;
    for (int option = 0; option < puzzle.option_count; option++)
        if (puzzle.covers[option] & open & -open && is_possible(option, open, unused))
            best = fewest_gaps(open ^ puzzle.covers[option], unused & ~(1U << puzzle.options[option].piece),
                               best);
    return 1 + fewest_gaps(open & (open - 1), unused, best - 1);
}

/* Finds each piece among the reference's options, and checks that they lie apart and leave so many gaps. */
static void check_packing(const char *method, const char *tiling, unsigned open, unsigned unused, int gaps) {
    sqlite3_stmt *pieces = NULL;
    bool is_sound = true;
    sqlite3_prepare_v2(
        db, "SELECT ifnull((SELECT rowid FROM options WHERE cells = value), 0) - 1 FROM json_each(?)", -1,
        &pieces, NULL);
    sqlite3_bind_text(pieces, 1, tiling, -1, SQLITE_STATIC);
    while (is_sound && sqlite3_step(pieces) == SQLITE_ROW) {
        int option = sqlite3_column_int(pieces, 0);
        is_sound = option >= 0 && is_possible(option, open, unused);
        if (!is_sound) break;
        open ^= puzzle.covers[option];
        unused &= ~(1U << puzzle.options[option].piece);
    }
    is_sound &= sqlite3_finalize(pieces) == SQLITE_OK;
    check(is_sound && unused == 0 && __builtin_popcount(open) == gaps,
          "%s packs %s by %s as %s, but the fewest gaps are %d", method, puzzle.text, puzzle.pieces, tiling,
          gaps);
}

static const char *json_of(Job *job, const Problem *problem, const Options *laid) {
    Tiling tiling;
    Text json = {.job = job};
    if (!tiling_of(job, problem->puzzle, laid, &tiling)) abort();
    tiling_print(&json, &tiling);
    text_char(&json, '\0');
    return json.bytes;
}

/* On a small board the first method to take a turn gives the answer. So each is also run alone. With no gaps,
 * the finder gives a first tiling or proves that there is none. */
static void check_packing_methods(unsigned open, unsigned unused, int gaps) {
    Job job;
    PieceSet pieces;
    Puzzle own = {.pieces = &pieces};
    Problem problem;
    Components components;
    Finder finder;
    Plan plan;
    GapSweep sweep = {&plan};
    Options laid = {0};
    uint32_t bound = 0;
    plain_job_open(&job, 0);
    if (!board_parse(&job, (Rect){(uint32_t)puzzle.h, (uint32_t)puzzle.w}, span_of(puzzle.text),
                     &own.board) ||
        !pieces_parse(&job, own.board.space.grid, span_of(puzzle.pieces), false, &pieces) ||
        !problem_of_puzzle(&job, &own, &problem) || !problem_fit(&job, &problem) ||
        !components_find(&job, &problem, &components) || !options_reserve(&job, &laid, MOST_AREA) ||
        !finder_open(&job, &problem, 0, &finder) ||
        !plan_make(&job, &problem, components_union(&components), NULL, &plan) ||
        !bound_gaps(&job, &problem, &pieces, components_union(&components), &bound))
        abort();
    check((int)bound <= gaps, "the bound for %s by %s is %u, not %d", puzzle.text, puzzle.pieces, bound,
          gaps);
    /* Clauses are slow to show that many gaps are needed. */
    Outcome fewer = gaps == 0 ? OUTCOME_NONE
                              : finder_run(&job, &finder, components_union(&components), (uint32_t)gaps - 1,
                                           gaps > 3 ? 2000000 : 1000000000, &laid);
    check(fewer == OUTCOME_NONE || (fewer == OUTCOME_UNKNOWN && gaps > 3),
          "the finder does not refute %d gaps on %s by %s", gaps - 1, puzzle.text, puzzle.pieces);
    if (gaps != NO_PACKING) {
        check(finder_run(&job, &finder, components_union(&components), (uint32_t)gaps, 1000000000, &laid) ==
                  OUTCOME_FOUND,
              "the finder fails on %s by %s", puzzle.text, puzzle.pieces);
        check_packing("the finder", json_of(&job, &problem, &laid), open, unused, gaps);
    }
    laid.count = 0;
    check(gap_sweep_run(&job, &sweep, 1000000000, UINT32_MAX, &laid) &&
              sweep.gaps == (gaps == NO_PACKING ? UINT32_MAX : (uint32_t)gaps),
          "the sweep leaves %u gaps on %s by %s, not %d", sweep.gaps, puzzle.text, puzzle.pieces, gaps);
    if (sweep.is_found) check_packing("the sweep", json_of(&job, &problem, &laid), open, unused, gaps);
    job_close(&job);
}

static void packings_on_every_grid_match_brute_force(void) {
    for (Kind kind = 0; kind < KINDS; kind++) {
        int tiled = 0, with_gaps = 0, impossible = 0;
        for (int round = 0; round < 150; round++) {
            unsigned open = 0, unused = 0;
            draw_puzzle(kind);
            puzzle.solution_count = 0;
            store_options();
            for (int number = 0; number < area(); number++)
                open |= (unsigned)puzzle.is_free[number] << number;
            for (int piece = 0; piece < puzzle.piece_count; piece++)
                unused |= (unsigned)puzzle.is_once[piece] << piece;
            int gaps = fewest_gaps(open, unused, NO_PACKING);
            char *row = strdup(query(db, "SELECT tiling FROM boardcover_pack(%d, %d, %Q, %Q)", puzzle.h,
                                     puzzle.w, puzzle.text, puzzle.pieces));
            check((gaps == NO_PACKING) == (strcmp(row, "no rows") == 0), "%s by %s gives %s", puzzle.text,
                  puzzle.pieces, row);
            row[strlen(row) - 1] = '\0'; /* its quotes */
            if (gaps != NO_PACKING) check_packing("boardcover_pack", row + 1, open, unused, gaps);
            free(row);
            check_packing_methods(open, unused, gaps);
            tiled += gaps == 0;
            with_gaps += gaps > 0 && gaps != NO_PACKING;
            impossible += gaps == NO_PACKING;
        }
        check(tiled > 15 && with_gaps > 15 && impossible > 0, "%s: only %d, %d and %d of each outcome",
              NAMES[kind], tiled, with_gaps, impossible);
    }
}

/* Copies the counts, the classes and every tiling, with its cells counted from `corner`. */
static char *describe(const char *arguments, Cell corner) {
    return strdup(
        query(db,
              "SELECT boardcover(%s), boardcover_distinct(%s), sum(is_canonical), group_concat(cells) "
              "FROM (SELECT is_canonical, (SELECT group_concat(ifnull(atom - CASE key WHEN 0 THEN %d "
              "WHEN 1 THEN %d ELSE %d END, '|')) FROM json_tree(tiling)) AS cells "
              "FROM boardcover_tilings(%s) ORDER BY cells)",
              arguments, arguments, corner.row, corner.column, corner.layer, arguments));
}

static Cell random_margin(void) {
    Cell margin = {0, roll(3), 0};
    if (puzzle.kind > MOEBIUS) margin.column = roll(3);
    if (puzzle.kind == CUBES) margin.layer = roll(3);
    margin.column += !is_lattice_shift(margin);
    return margin;
}

static void check_margins(void) {
    char bare[600], framed[1200];
    /* A Moebius strip has one edge, so its margin is as wide above as below. */
    Cell before = random_margin(), after = puzzle.kind == MOEBIUS ? before : random_margin();
    Cell size = shifted(shifted(before, after), (Cell){puzzle.depth, puzzle.h, puzzle.w});
    char *out = framed + sprintf(framed, "%d, %d, '%s:", size.row, size.column, NAMES[puzzle.kind]);
    for (int layer = -before.layer; layer < puzzle.depth + after.layer; layer++) {
        for (int row = -before.row; row < puzzle.h + after.row; row++) {
            for (int column = -before.column; column < puzzle.w + after.column; column++)
                *out++ = number_of((Cell){layer, row, column}) < 0 ? '#' : '.';
            *out++ = '/';
        }
    }
    sprintf(out, "', '%s'", puzzle.pieces);
    snprintf(bare, sizeof bare, "%d, %d, '%s', '%s'", puzzle.h, puzzle.w, puzzle.text, puzzle.pieces);
    char *want = describe(bare, (Cell){0}), *got = describe(framed, before);
    check(strncmp(want, "error", 5) != 0 && strcmp(got, want) == 0, "%s: want %.200s, got %.200s", framed,
          want, got);
    free(want);
    free(got);
}

static void blocked_margins_change_nothing(void) {
    for (Kind kind = 0; kind < KINDS; kind++) {
        for (int round = 0; kind != TORUS && round < 300; round++) {
            draw_puzzle(kind);
            if (puzzle.solution_count > 0 && puzzle.solution_count < 200) check_margins();
        }
    }
}

int main(void) {
    db = open_database();
    query(db, "CREATE TABLE options(cells TEXT, tilings)");
    RUN(every_grid_matches_brute_force);
    RUN(packings_on_every_grid_match_brute_force);
    RUN(blocked_margins_change_nothing);
    return sqlite3_close(db);
}
