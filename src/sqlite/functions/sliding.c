/* The functions on sliding puzzles, of dominoes or of cars. */
#include "sqlite/functions/functions.h"

static bool domino_reach(Call *call, sqlite3_context *context) {
    Sliding sliding;
    Reach reach;
    return argument_sliding(call, false, &sliding) && sliding_reach(&call->job, &sliding, &reach) &&
           result_integer(context, reach.positions - 1);
}

static bool domino_canonical(Call *call, sqlite3_context *context) {
    Sliding sliding;
    Text text = {.job = &call->job};
    return argument_sliding(call, false, &sliding) && sliding_print_canonical(&text, &sliding) &&
           result_text(context, &text);
}

static bool domino_random(Call *call, sqlite3_context *context) {
    Rect rect;
    int64_t seed = 0;
    Layout layout;
    Text json = {.job = &call->job};
    if (!argument_rect(call, "n", "m", &rect) || !argument_whole(call, 2, "seed", &seed)) return false;
    int64_t least_reach = layout_most_reach(rect) > 0 ? 1 : 0;
    if (!argument_optional(call, 3, "least_reach", INT64_MIN, &least_reach) ||
        !layout_random(&call->job, rect, seed, least_reach, &layout))
        return false;
    layout_print(&json, &layout);
    return result_json(context, &json);
}

static bool domino_svg(Call *call, sqlite3_context *context) {
    Sliding sliding;
    Text svg = {.job = &call->job};
    return argument_sliding(call, true, &sliding) && sliding_print_svg(&svg, &sliding) &&
           result_text(context, &svg);
}

const Scalar tiling_domino_scalars[] = {
    {"domino_reach", 3, 3, PURE, domino_reach},
    {"domino_canonical", 3, 3, PURE, domino_canonical},
    {"domino_random", 3, 4, PURE | SQLITE_RESULT_SUBTYPE, domino_random},
    {"domino_svg", 3, 3, PURE, domino_svg},
    {0},
};

/* domino_positions. */

typedef struct Positions {
    Sliding sliding;
    ReachCursor cursor; /* of dominoes */
    CarSearch search;   /* of cars */
    size_t visited;     /* in the level */
    HashTable moves;    /* only if that column is used */
} Positions;

enum {
    POSITION_PARENT = 1,
    POSITION_SLIDES,
    POSITION_HOLE_ROW,
    POSITION_HOLE_COL,
    POSITION_DOMINO,
    POSITION_DIRECTION,
    POSITION_LAYOUT,
    POSITION_PICTURE,
    POSITION_MOVES
};

static const char *const DIRECTION_NAMES[] = {
    [NOWHERE] = "", [UP] = "up", [LEFT] = "left", [RIGHT] = "right", [DOWN] = "down"};

static bool start_positions(Call *call, void *state) {
    Positions *positions = state;
    if (!argument_sliding(call, true, &positions->sliding)) return false;
    const Lot *lot = positions->sliding.lot;
    if (lot && call_uses_column(call, POSITION_MOVES)) moves_find_all(&call->job, lot, &positions->moves);
    if (lot)
        return job_ok(&call->job) &&
               car_search_open(&call->job, lot, BY_SLIDES, lot->start, 1, &positions->search);
    return reach_cursor_start(&call->job, &positions->sliding.layout, &positions->cursor);
}

static bool next_position(Job *job, void *state) {
    Positions *positions = state;
    if (!job_spend(job, 50)) return false;
    if (!positions->sliding.lot) return reach_cursor_next(&positions->cursor);
    positions->visited++;
    if (positions->visited <= positions->search.level.count) return true;
    positions->visited = 1;
    return car_search_next(job, &positions->search);
}

static bool cars_column(Job *job, const Positions *positions, int column, sqlite3_context *context) {
    const CarSearch *search = &positions->search;
    size_t entry = positions->visited - 1, parent = 0;
    const uint64_t *key = hash_key(&search->level, entry);
    if (column == POSITION_SLIDES) return result_integer(context, search->steps);
    if (column == POSITION_MOVES) {
        int64_t moves = moves_from(&positions->moves, key);
        return moves == NO_WAY || result_integer(context, (size_t)moves);
    }
    if (column >= POSITION_LAYOUT) {
        Text text = {.job = job};
        lot_print(&text, search->lot, key, column == POSITION_LAYOUT ? '/' : '\n');
        return result_text(context, &text);
    }
    if (search->steps == 0) return true;
    size_t way_back = car_search_way_back(search, entry, &parent);
    const Car *car = &search->lot->cars[way_back / 2];
    Direction direction = car->is_upright ? DOWN : RIGHT;
    if (slide_way(way_back) >= 0) direction = opposite(direction);
    switch (column) {
    case POSITION_PARENT: return result_integer(context, search->earlier - search->before.count + parent);
    case POSITION_DOMINO: return result_value(job, context, value_text((Span){&car->letter, 1}));
    case POSITION_DIRECTION: return result_value(job, context, value_string(DIRECTION_NAMES[direction]));
    default: return true;
    }
}

static bool position_column(Job *job, void *state, int column, sqlite3_context *context) {
    const Positions *positions = state;
    const ReachCursor *cursor = &positions->cursor;
    if (positions->sliding.lot) return cars_column(job, positions, column, context);
    uint32_t hole = reach_cursor_hole(cursor);
    switch (column) {
    case POSITION_PARENT: return cursor->slides == 0 || result_integer(context, cursor->parent);
    case POSITION_SLIDES: return result_integer(context, cursor->slides);
    case POSITION_HOLE_ROW: return result_integer(context, hole / cursor->start.rect.width + 1);
    case POSITION_HOLE_COL: return result_integer(context, hole % cursor->start.rect.width + 1);
    case POSITION_DOMINO: return cursor->slides == 0 || result_integer(context, cursor->domino_at[hole]);
    case POSITION_DIRECTION:
        return result_value(job, context, value_string(DIRECTION_NAMES[cursor->start.partner[hole]]));
    case POSITION_MOVES: return true;
    default: break;
    }
    Layout layout;
    Text text = {.job = job};
    if (!reach_cursor_layout(job, cursor, &layout)) return false;
    if (column == POSITION_LAYOUT) {
        layout_print(&text, &layout);
        return result_json(context, &text);
    }
    layout_print_letters(&text, &layout);
    return result_text(context, &text);
}

const TableFunction tiling_position_tables[] = {
    {
        .name = "domino_positions",
        .columns = "ordinal INTEGER, parent INTEGER, slides INTEGER, hole_row INTEGER, hole_col INTEGER, "
                   "domino INTEGER, direction TEXT",
        .hidden_columns = "layout TEXT HIDDEN, picture TEXT HIDDEN, moves INTEGER HIDDEN",
        .arguments = {"n", "m", "dominoes_json"},
        .required = 3,
        .numbering = NUMBERED_FROM_0,
        .state_bytes = sizeof(Positions),
        .start = start_positions,
        .next = next_position,
        .column = position_column,
    },
    {0},
};
