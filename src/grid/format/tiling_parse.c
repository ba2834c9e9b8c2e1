/* The `placed` and `tiling` arguments. */
#include "base/json.h"
#include "grid/format/tiling.h"

static bool misshapen_piece(const Json *json, const Tiling *tiling) {
    return JOB_REJECT(json->job, "piece %u of %s is not a list of [row, col], as in [[1,1],[1,2],[2,1]]",
                      tiling->pieces, json->name);
}

/* Starts inside the cell's brackets. */
static bool read_cell(Json *json, const Board *board, const Tiling *tiling, uint32_t *cell) {
    Grid grid = board->grid;
    int64_t row = 0, column = 0;
    if (!json_whole_number(json, json_next(json), &row) ||
        !json_whole_number(json, json_next(json), &column) || json_next(json) != JSON_CLOSE)
        return misshapen_piece(json, tiling);
    if (row < 1 || row > grid.height || column < 1 || column > grid.width)
        return JOB_REJECT(json->job, "piece %u of %s leaves the board at row %lld, column %lld%s",
                          tiling->pieces, json->name, (long long)row, (long long)column,
                          MIN(row, column) < 1 ? "; rows and columns count from 1" : "");
    *cell = (uint32_t)((row - 1) * grid.width + column - 1);
    uint32_t owner = tiling->piece_at[*cell];
    if (owner == tiling->pieces)
        return JOB_REJECT(json->job, "piece %u of %s has " CELL_FORMAT " twice", owner, json->name,
                          CELL_ARGUMENTS(grid, *cell));
    if (owner > 0)
        return JOB_REJECT(json->job, "pieces %u and %u of %s both cover " CELL_FORMAT, owner, tiling->pieces,
                          json->name, CELL_ARGUMENTS(grid, *cell));
    return board->is_free[*cell] ||
           JOB_REJECT(json->job, "piece %u of %s covers " CELL_FORMAT ", which is blocked", tiling->pieces,
                      json->name, CELL_ARGUMENTS(grid, *cell));
}

/* False if the piece's cells are not connected. */
static bool shape_of(const Tiling *tiling, size_t piece, ShapeRoom *room, Shape *shape) {
    const uint32_t *cells = tiling->cells + tiling->ends[piece - 1];
    int64_t width = tiling->grid.width;
    *shape = (Shape){0, (uint16_t)(tiling->ends[piece] - tiling->ends[piece - 1]), room->cell};
    for (size_t i = 0; i < shape->size; i++) {
        int64_t row = cells[i] / width - cells[0] / width, column = cells[i] % width - cells[0] % width;
        if (row >= PIECE_MOST_CELLS || MAX(column, -column) >= PIECE_MOST_CELLS) return false;
        room->cell[i] = (Offset){(int16_t)row, (int16_t)column};
    }
    return shape_is_connected(shape);
}

static bool read_piece(Json *json, const Board *board, Tiling *tiling) {
    uint32_t *cells = tiling->cells + tiling->ends[tiling->pieces - 1], size = 0;
    for (JsonToken token = json_next(json); token != JSON_CLOSE || size == 0; token = json_next(json)) {
        uint32_t cell = 0, place = size++;
        if (token != JSON_LIST) return misshapen_piece(json, tiling);
        if (size > PIECE_MOST_CELLS)
            return JOB_REJECT(json->job, "piece %u of %s has more than %d cells", tiling->pieces, json->name,
                              PIECE_MOST_CELLS);
        if (!read_cell(json, board, tiling, &cell)) return false;
        tiling_insert_cell(cells, place, cell);
        tiling->piece_at[cell] = tiling->pieces;
    }
    tiling->ends[tiling->pieces] = tiling->ends[tiling->pieces - 1] + size;
    ShapeRoom room;
    Shape shape;
    return (shape_of(tiling, tiling->pieces, &room, &shape) ||
            JOB_REJECT(json->job, "piece %u of %s is not connected by its edges", tiling->pieces,
                       json->name)) &&
           job_spend(json->job, 2 * size * size);
}

/* A picture may come as a JSON list too, but of strings. */
static bool is_picture(Span text) {
    if (text.length == 0 || text.bytes[0] == '{') return false;
    if (text.bytes[0] != '[') return true;
    Span items = span_trim_start(span_slice(text, 1, text.length));
    return items.length > 0 && items.bytes[0] == '"';
}

bool tiling_parse(Job *job, const char *name, Span text, const Board *board, Tiling *tiling) {
    if (is_picture(span_trim(text))) return tiling_parse_picture(job, name, span_trim(text), board, tiling);
    if (!tiling_start(job, board->grid, MIN(grid_cells(board->grid), text.length / strlen("[1,1]")), tiling))
        return false;
    if (span_trim(text).length == 0) return true;
    Json json = json_open(job, name, text);
    if (json_next(&json) != JSON_LIST)
        return JOB_REJECT(job, "%s is not a JSON list of pieces, as in [[[1,1],[1,2],[2,1]]]", name);
    for (JsonToken token = json_next(&json); token != JSON_CLOSE; token = json_next(&json)) {
        tiling->pieces++;
        if (token != JSON_LIST) return misshapen_piece(&json, tiling);
        if (!read_piece(&json, board, tiling)) return false;
    }
    return json_next(&json) == JSON_END;
}

static bool find_piece(Job *job, const char *name, const PieceSet *set, const Tiling *tiling, uint32_t piece,
                       Placement *placement) {
    ShapeRoom room;
    Shape shape;
    shape_of(tiling, piece, &room, &shape);
    *placement = (Placement){tiling->cells[tiling->ends[piece - 1]], (uint32_t)pieces_find(set, &shape)};
    if (placement->shape == set->shape_count)
        return JOB_REJECT(job, "piece %u of %s, at " CELL_FORMAT ", is not in the set of pieces%s", piece,
                          name, CELL_ARGUMENTS(tiling->grid, placement->anchor),
                          tiling_advice(tiling, name, placement->anchor).text);
    return job_spend(job, 4 * set->shape_count + (size_t)2 * shape.size * shape.size);
}

bool tiling_identify(Job *job, const char *name, const PieceSet *set, Tiling *tiling) {
    uint16_t *shapes = job_alloc(job, tiling->pieces + 1, sizeof *shapes);
    for (uint32_t piece = 1; shapes && piece <= tiling->pieces; piece++) {
        Placement placement;
        if (!find_piece(job, name, set, tiling, piece, &placement)) return false;
        shapes[piece - 1] = (uint16_t)placement.shape;
    }
    tiling->set = set;
    tiling->shapes = shapes;
    return shapes != NULL;
}

bool tiling_play(Job *job, const Tiling *tiling, Puzzle *puzzle) {
    const PieceSet *set = puzzle->pieces;
    int32_t *used = job_zalloc(job, set->piece_count, sizeof *used);
    for (uint32_t piece = 1; used && piece <= tiling->pieces; piece++) {
        Placement placement;
        if (!find_piece(job, "placed", set, tiling, piece, &placement)) return false;
        size_t kind = set->shapes[placement.shape].piece;
        if (used[kind]++ == set->pieces[kind].supply.most)
            return JOB_REJECT(
                job, "piece %u of placed, at " CELL_FORMAT ", is one more than its supply of %d%s", piece,
                CELL_ARGUMENTS(tiling->grid, placement.anchor), set->pieces[kind].supply.most,
                tiling_emptiness_hint(tiling, "placed", placement.anchor).text);
        if (!placements_add(job, &puzzle->placed, placement)) return false;
    }
    return used != NULL;
}
