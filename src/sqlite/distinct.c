/* boardcover_distinct. */
#include "cover/distinct.h"
#include "sqlite/puzzle_arguments.h"
#include "sqlite/results.h"
#include "sqlite/scalar.h"

static bool boardcover_distinct(Call *call, sqlite3_context *context) {
    Puzzle puzzle;
    Big classes;
    return argument_puzzle(call, &puzzle) && count_distinct(&call->job, &puzzle, &classes) &&
           result_count(&call->job, context, classes);
}

const Scalar tiling_distinct_scalars[] = {
    {"boardcover_distinct", 3, 4, PURE, boardcover_distinct},
    {0},
};
