#include "domino/reach.h"
#include "sqlite/puzzle_arguments.h"
#include "sqlite/results.h"
#include "sqlite/scalar.h"

static bool domino_reach(Call *call, sqlite3_context *context) {
    Layout layout;
    Reach reach;
    return argument_layout(call, false, &layout) && reach_find(&call->job, &layout, &reach) &&
           result_size(context, reach.positions - 1);
}

const Scalar tiling_domino_scalars[] = {
    {"domino_reach", 3, 3, PURE, domino_reach},
    {0},
};
