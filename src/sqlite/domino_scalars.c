#include "base/svg.h"
#include "domino/tour.h"
#include "sqlite/arguments.h"
#include "sqlite/puzzle_arguments.h"
#include "sqlite/results.h"
#include "sqlite/scalar.h"

static bool domino_reach(Call *call, sqlite3_context *context) {
    Layout layout;
    Reach reach;
    return argument_layout(call, false, &layout) && reach_find(&call->job, &layout, &reach) &&
           result_size(context, reach.positions - 1);
}

static bool domino_random(Call *call, sqlite3_context *context) {
    Grid grid;
    int64_t seed = 0;
    Layout layout;
    Text json = {.job = &call->job};
    if (!argument_grid(call, "n", "m", &grid) || !argument_whole(call, 2, "seed", &seed) ||
        !layout_invent(&call->job, grid, seed, &layout))
        return false;
    layout_print(&json, &layout);
    return result_json(context, &json);
}

static bool domino_svg(Call *call, sqlite3_context *context) {
    Tour tour;
    Text svg = {.job = &call->job};
    return argument_layout(call, true, &tour.start) && svg_allows(&call->job, tour.start.grid) &&
           tour_start(&call->job, &tour) && tour_print_svg(&svg, &tour) && result_text(context, &svg);
}

const Scalar tiling_domino_scalars[] = {
    {"domino_reach", 3, 3, PURE, domino_reach},
    {"domino_random", 3, 3, PURE | SQLITE_RESULT_SUBTYPE, domino_random},
    {"domino_svg", 3, 3, PURE, domino_svg},
    {0},
};
