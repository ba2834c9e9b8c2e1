/* Reads the `placed` and `tiling` arguments, as a picture or as JSON, and finds their pieces in a set. */
#include "base/json.h"
#include "grid/format/format.h"

/* Adds to an error about a piece of a picture, which may be meant as several or as none. Returns false. */
static bool advise_on_letters(Job *job, const Tiling *tiling) {
    if (tiling->marks) job_advise(job, "; equal letters that touch are one piece, and an empty cell is '.'");
    return false;
}

/* Moves the last piece by whole rounds, so that its top row and left column lie on the board. */
static void bring_onto_board(Tiling *tiling) {
    Space space = tiling->space;
    uint32_t first = tiling->ends[tiling->pieces - 1], end = tiling->ends[tiling->pieces];
    Point corner = tiling->point_at[tiling->cells[first]];
    for (size_t i = first; i < end; i++) corner = point_least(corner, tiling->point_at[tiling->cells[i]]);
    int32_t rows = (int32_t)space.rows, columns = (int32_t)space.columns;
    Point rounds = {space.grid->joins_rows ? divide_down(corner.row, rows) * rows : 0,
                    divide_down(corner.column, columns) * columns};
    tiling->ends[tiling->pieces] = first;
    for (size_t i = first; i < end; i++) {
        Point point = point_minus(tiling->point_at[tiling->cells[i]], rounds);
        if (space_is_upside_down(space, corner)) point.row = rows - 1 - point.row;
        tiling_add_cell(tiling, tiling->cells[i], point);
    }
}

/* Adds the cells that have the letter of `first`, and are connected to it, as the next piece. */
static bool gather_piece(Job *job, const char *name, uint32_t first, Tiling *tiling) {
    Space space = tiling->space;
    const Lattice *lattice = space.grid->lattice;
    Point points[PIECE_MOST_CELLS];
    points[0] = space_point(space, first);
    size_t size = 1;
    tiling_start_piece(tiling);
    tiling_add_cell(tiling, first, points[0]);
    for (size_t i = 0; i < size; i++) {
        for (size_t side = 0; side < lattice->neighbours; side++) {
            Point point = point_plus(points[i], lattice_steps(lattice, points[i])[side]);
            uint32_t other = 0;
            if (!space_cell(space, point, &other) || tiling->marks[other] != tiling->marks[first]) continue;
            if (tiling->piece_at[other] > 0 && points_compare(tiling_point(tiling, other), point) != 0)
                return JOB_REJECT(job,
                                  "piece %u of %s, at %s, goes all the way round, so a picture cannot tell "
                                  "where it ends; give it as JSON",
                                  tiling->pieces, name, space_name_cell(space, first).text);
            if (tiling->piece_at[other] > 0) continue;
            if (size == PIECE_MOST_CELLS) {
                job_record(job, STATUS_BAD_INPUT, "piece %u of %s, at %s, has more than %d cells",
                           tiling->pieces, name, space_name_cell(space, first).text, PIECE_MOST_CELLS);
                return advise_on_letters(job, tiling);
            }
            points[size++] = point;
            tiling_add_cell(tiling, other, point);
        }
    }
    if (space_wraps(space)) bring_onto_board(tiling);
    return job_spend(job, size * (size + 60));
}

static bool parse_picture(Job *job, const char *name, Span text, const Board *board, Tiling *tiling) {
    const Grid *grid = board->space.grid;
    PictureRules rules = {name, TILING_LETTERS ".#",
                          "a JSON list of pieces, or a picture in letters, digits, '.' and '#'", "hw"};
    const char *marks = NULL;
    if (!board_take_grid(job, name, &text, &grid)) return false;
    if (grid != board->space.grid)
        return JOB_REJECT(job, "%s starts with '%s:', but the board's grid is '%s:'", name, grid->name,
                          board->space.grid->name);
    if (!picture_read(job, &rules, board->space, text, &marks) ||
        !tiling_start(job, board->space, rect_cells(board->rect), tiling))
        return false;
    tiling->marks = marks;
    for (uint32_t cell = 0; cell < rect_cells(board->rect) && job_spend(job, 4); cell++) {
        char mark = marks[cell];
        if ((mark != '#') != board->is_free[cell])
            return JOB_REJECT(job, "%s has '%c' at %s, which is %s", name, mark,
                              space_name_cell(board->space, cell).text,
                              board->is_free[cell] ? "free" : "blocked");
        if (mark == '#' || mark == '.' || tiling->piece_at[cell] > 0) continue;
        if (!gather_piece(job, name, cell, tiling)) return false;
    }
    return job_ok(job);
}

static bool misshapen_piece(const Json *json, const Tiling *tiling) {
    return JOB_REJECT(json->job, "piece %u of %s is not a list of %s", tiling->pieces, json->name,
                      lattice_is_solid(tiling->space.grid->lattice)
                          ? "[row, col, layer], as in [[1,1,1],[1,1,2]]"
                          : "[row, col], as in [[1,1],[1,2],[2,1]]");
}

/* Starts inside the cell's brackets. */
static bool read_point(Json *json, const Tiling *tiling, Point *point, uint32_t *cell) {
    Space space = tiling->space;
    int64_t at[] = {0, 0, 1};
    bool is_solid = lattice_is_solid(space.grid->lattice);
    for (size_t axis = 0; axis < (is_solid ? 3 : 2); axis++)
        if (!json_whole_number(json, json_next(json), &at[axis])) return misshapen_piece(json, tiling);
    if (json_next(json) != JSON_CLOSE) return misshapen_piece(json, tiling);
    int64_t least = MIN(MIN(at[0], at[1]), at[2]);
    if (least >= 1 && MAX(MAX(at[0], at[1]), at[2]) <= BOARD_MOST_CELLS + PIECE_MOST_CELLS) {
        *point = (Point){(int32_t)at[0] - 1, (int32_t)at[1] - 1, (int32_t)at[2] - 1};
        if (space_cell(space, *point, cell)) return true;
    }

    job_record(json->job, STATUS_BAD_INPUT, "piece %u of %s leaves the board at row %lld, column %lld",
               tiling->pieces, json->name, (long long)at[0], (long long)at[1]);
    if (is_solid) job_advise(json->job, ", layer %lld", (long long)at[2]);
    if (least < 1) job_advise(json->job, "; rows and columns count from 1");
    return false;
}

static bool read_cell(Json *json, const Board *board, Tiling *tiling) {
    Point point = {0};
    uint32_t cell = 0;
    if (!read_point(json, tiling, &point, &cell)) return false;
    uint32_t owner = tiling->piece_at[cell];
    if (owner == tiling->pieces)
        return JOB_REJECT(json->job, "piece %u of %s has %s twice", owner, json->name,
                          space_name_cell(board->space, cell).text);
    if (owner > 0)
        return JOB_REJECT(json->job, "pieces %u and %u of %s both cover %s", owner, tiling->pieces,
                          json->name, space_name_cell(board->space, cell).text);
    if (!board->is_free[cell])
        return JOB_REJECT(json->job, "piece %u of %s covers %s, which is blocked", tiling->pieces, json->name,
                          space_name_cell(board->space, cell).text);
    tiling_add_cell(tiling, cell, point);
    return true;
}

static Point origin_of(const Tiling *tiling, size_t piece) {
    return tiling_point(tiling, tiling->cells[tiling->ends[piece - 1]]);
}

static Shape shape_of(const Tiling *tiling, size_t piece, ShapeBuffer *buffer) {
    const uint32_t *cells = tiling->cells + tiling->ends[piece - 1];
    uint16_t size = (uint16_t)(tiling->ends[piece] - tiling->ends[piece - 1]);
    Point origin = origin_of(tiling, piece);
    for (size_t i = 0; i < size; i++) buffer->cell[i] = point_minus(tiling_point(tiling, cells[i]), origin);
    return (Shape){0, size, buffer->cell, (uint8_t)lattice_parity(tiling->space.grid->lattice, origin)};
}

static bool read_piece(Json *json, const Board *board, Tiling *tiling) {
    size_t size = 0;
    for (JsonToken token = json_next(json); token != JSON_CLOSE || size == 0; token = json_next(json)) {
        if (token != JSON_LIST) return misshapen_piece(json, tiling);
        if (size == PIECE_MOST_CELLS)
            return JOB_REJECT(json->job, "piece %u of %s has more than %d cells", tiling->pieces, json->name,
                              PIECE_MOST_CELLS);
        if (!read_cell(json, board, tiling)) return false;
        size++;
    }
    ShapeBuffer buffer;
    Shape shape = shape_of(tiling, tiling->pieces, &buffer);
    if (!shape_is_connected(board->space.grid->lattice, &shape))
        return JOB_REJECT(json->job, "piece %u of %s is not connected by its edges%s", tiling->pieces,
                          json->name,
                          space_wraps(board->space) ? "; beyond a seam, its rows and columns count on" : "");
    Point origin = origin_of(tiling, tiling->pieces);
    if ((uint32_t)origin.row >= board->space.rows ||
        (uint32_t)origin.column - shape_extent(&shape).left >= board->space.columns)
        return JOB_REJECT(
            json->job,
            "piece %u of %s starts beyond a seam; its top row and left column must lie on the board",
            tiling->pieces, json->name);
    return job_spend(json->job, 2 * size * size);
}

bool tiling_parse(Job *job, const char *name, Span text, const Board *board, Tiling *tiling) {
    Span trimmed = span_trim(text);
    if (picture_is_listed(trimmed) ||
        (trimmed.length > 0 && trimmed.bytes[0] != '{' && trimmed.bytes[0] != '['))
        return parse_picture(job, name, trimmed, board, tiling);
    if (!tiling_start(job, board->space, MIN(rect_cells(board->rect), text.length / strlen("[1,1]")), tiling))
        return false;
    if (trimmed.length == 0) return true;
    Json json = json_open(job, name, text);
    if (json_next(&json) != JSON_LIST)
        return JOB_REJECT(job, "%s is not a JSON list of pieces, as in [[[1,1],[1,2],[2,1]]]", name);
    for (JsonToken token = json_next(&json); token != JSON_CLOSE; token = json_next(&json)) {
        tiling_start_piece(tiling);
        if (token != JSON_LIST) return misshapen_piece(&json, tiling);
        if (!read_piece(&json, board, tiling)) return false;
    }
    return json_next(&json) == JSON_END;
}

/* Tries more than free_orientations: a solid's mirror image is an easy slip, though no piece flips there. */
static bool has_in_some_orientation(const PieceSet *set, const Shape *shape) {
    for (unsigned orientation = 0; orientation < 2 * set->lattice->turns; orientation++) {
        ShapeBuffer buffer;
        Shape image = shape_oriented(set->lattice, shape, orientation, &buffer);
        if (pieces_find(set, &image) < set->shape_count) return true;
    }
    return false;
}

bool tiling_identify(Job *job, const char *name, const PieceSet *set, Tiling *tiling) {
    uint16_t *shapes = job_alloc(job, tiling->pieces + 1, sizeof *shapes);
    for (uint32_t piece = 1; piece <= tiling->pieces && job_spend(job, 4 * set->shape_count); piece++) {
        ShapeBuffer buffer;
        Shape shape = shape_of(tiling, piece, &buffer);
        shapes[piece - 1] = (uint16_t)pieces_find(set, &shape);
        if (shapes[piece - 1] < set->shape_count) continue;
        bool is_turned = has_in_some_orientation(set, &shape);
        job_record(job, STATUS_BAD_INPUT, "piece %u of %s, at %s, is not in the set of pieces%s", piece, name,
                   space_name_cell(tiling->space, tiling->cells[tiling->ends[piece - 1]]).text,
                   is_turned ? "; the set has its shape, but not turned or flipped this way" : "");
        return !is_turned && advise_on_letters(job, tiling);
    }
    tiling->set = set;
    tiling->shapes = shapes;
    return job_ok(job);
}

bool tiling_play(Job *job, Tiling *tiling, Puzzle *puzzle) {
    const PieceSet *set = puzzle->pieces;
    int32_t *used = job_zalloc(job, set->piece_count, sizeof *used);
    if (!tiling_identify(job, "placed", set, tiling)) return false;
    for (uint32_t piece = 1; piece <= tiling->pieces && job_spend(job, 50); piece++) {
        size_t kind = tiling_kind(tiling, piece);
        if (used[kind]++ == set->pieces[kind].supply.most)
            return JOB_REJECT(job, "piece %u of placed, at %s, is one more than its supply of %d", piece,
                              space_name_cell(tiling->space, tiling->cells[tiling->ends[piece - 1]]).text,
                              used[kind] - 1);
        Option placement = puzzle_placement_at(puzzle, tiling->shapes[piece - 1], origin_of(tiling, piece));
        options_add(job, &puzzle->placed, placement);
    }
    return job_ok(job);
}
