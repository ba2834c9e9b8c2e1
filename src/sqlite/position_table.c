/* domino_positions. */
#include "domino/tour.h"
#include "sqlite/puzzle_arguments.h"
#include "sqlite/results.h"
#include "sqlite/table.h"

static bool start_positions(Call *call, void *tour) {
    return argument_layout(call, true, &((Tour *)tour)->start) && tour_start(&call->job, tour);
}

static bool next_position(Job *job, void *tour) { return job_spend(job, 50) && tour_next(tour); }

static bool position_column(Job *job, void *state, int column, sqlite3_context *context) {
    enum { ORDINAL, PARENT, SLIDES, HOLE_ROW, HOLE_COL, DOMINO, DIRECTION, LAYOUT, PICTURE };
    static const char *const directions[] = {
        [NOWHERE] = "", [UP] = "up", [LEFT] = "left", [RIGHT] = "right", [DOWN] = "down"};
    const Tour *tour = state;
    uint32_t hole = tour_hole(tour);
    switch (column) {
    case PARENT: return tour->slides == 0 || result_size(context, tour->parent);
    case SLIDES: return result_size(context, tour->slides);
    case HOLE_ROW: return result_size(context, hole / tour->start.grid.width + 1);
    case HOLE_COL: return result_size(context, hole % tour->start.grid.width + 1);
    case DOMINO: return tour->slides == 0 || result_size(context, tour->domino_at[hole]);
    case DIRECTION: return result_string(context, directions[tour->start.partner[hole]]);
    default: break;
    }
    Layout layout;
    Text text = {.job = job};
    if (!tour_layout(job, tour, &layout)) return false;
    if (column == LAYOUT) {
        layout_print(&text, &layout);
    } else {
        layout_print_letters(&text, &layout);
    }
    return column == LAYOUT ? result_json(context, &text) : result_text(context, &text);
}

const TableFunction tiling_position_tables[] = {
    {
        .name = "domino_positions",
        .columns = "ordinal INTEGER, parent INTEGER, slides INTEGER, hole_row INTEGER, hole_col INTEGER, "
                   "domino INTEGER, direction TEXT",
        .hidden_columns = "layout TEXT HIDDEN, picture TEXT HIDDEN",
        .arguments = {"n", "m", "dominoes_json"},
        .required = 3,
        .is_numbered = true,
        .state_bytes = sizeof(Tour),
        .start = start_positions,
        .next = next_position,
        .column = position_column,
    },
    {0},
};
