/* The tables that show tilings: boardcover_tilings, boardcover_samples, boardcover_placements and
 * boardcover_pack. */
#include "cover/cover.h"
#include "grid/format/format.h"
#include "sqlite/functions/functions.h"

#define TILING_COLUMNS "ordinal INTEGER, tiling TEXT, picture TEXT"
#define PIECE_COLUMNS "piece_names TEXT HIDDEN, piece_picture TEXT HIDDEN"

/* Columns 1 to 4 are tiling, picture and PIECE_COLUMNS. */
static bool tiling_column(Job *job, const Tiling *tiling, int column, sqlite3_context *context) {
    enum { TILING = 1, PICTURE, PIECE_NAMES, PIECE_PICTURE };
    Text text = {.job = job};
    switch (column) {
    case TILING: tiling_print(&text, tiling); return result_json(context, &text);
    case PICTURE:
        tiling_print_picture(&text, tiling, tiling_letters(job, tiling));
        return result_text(context, &text);
    case PIECE_NAMES: tiling_print_names(&text, tiling); return result_json(context, &text);
    default: return tiling_print_kinds(&text, tiling) && result_text(context, &text);
    }
}

typedef struct Tilings {
    Puzzle puzzle;
    Lister lister;
    Group group;     /* only if is_canonical is used */
    Problem problem; /* on which the group acts */
} Tilings;

enum { IS_CANONICAL = 5 };

static bool start_tilings(Call *call, void *state) {
    Tilings *tilings = state;
    return argument_puzzle(call, &tilings->puzzle) && argument_placed(call, &tilings->puzzle) &&
           lister_start_puzzle(&call->job, &tilings->puzzle, &tilings->lister) &&
           (!call_uses_column(call, IS_CANONICAL) ||
            puzzle_symmetries(&call->job, &tilings->puzzle, &tilings->problem, &tilings->group));
}

static bool next_tiling(Job *job, void *state) { return lister_next(job, &((Tilings *)state)->lister); }

static bool tilings_column(Job *job, void *state, int column, sqlite3_context *context) {
    const Tilings *tilings = state;
    const Options *solution = &tilings->lister.solution;
    Tiling tiling;
    bool is_canonical;
    if (column == IS_CANONICAL)
        return group_is_canonical(job, &tilings->problem, &tilings->group, solution, &is_canonical) &&
               result_integer(context, is_canonical);
    return tiling_of(job, &tilings->puzzle, solution, &tiling) &&
           tiling_column(job, &tiling, column, context);
}

static bool start_samples(Call *call, void *state) {
    Puzzle puzzle;
    Problem problem;
    int64_t how_many = 1, seed = 1;
    if (!argument_puzzle(call, &puzzle) || !argument_optional(call, 4, "how_many", 0, &how_many) ||
        !argument_optional(call, 5, "seed", INT64_MIN, &seed))
        return false;
    return problem_of_puzzle(&call->job, &puzzle, &problem) &&
           samples_start(&call->job, &problem, (uint64_t)how_many, seed, state);
}

static bool next_sample(Job *job, void *state) { return sampler_next(job, &((Samples *)state)->sampler); }

static bool samples_column(Job *job, void *state, int column, sqlite3_context *context) {
    const Samples *samples = state;
    Tiling tiling;
    return tiling_of(job, samples->presolve.problem.puzzle, &samples->sampler.drawn, &tiling) &&
           tiling_column(job, &tiling, column, context);
}

enum { PLACEMENT_PIECE, PLACEMENT_CELLS, PLACEMENT_TILINGS, PLACEMENT_SHARE, PLACEMENT_FORCED };

static bool start_placements(Call *call, void *state) {
    OptionScan *scan = state;
    Puzzle puzzle;
    scan->option = BEFORE_FIRST_OPTION;
    return argument_puzzle(call, &puzzle) && argument_placed(call, &puzzle) &&
           problem_of_puzzle(&call->job, &puzzle, &scan->problem) && problem_fit(&call->job, &scan->problem);
}

static bool next_placement(Job *job, void *state) {
    OptionScan *scan = state;
    return problem_next_option(job, &scan->problem, &scan->option);
}

/* SQLite says that `EXISTS (SELECT * ...)` uses every column, so the count waits until one is read. */
static bool prepare_placement(Job *job, void *scan, int column) {
    return column < PLACEMENT_TILINGS || option_scan_count(job, scan);
}

static bool placements_column(Job *job, void *state, int column, sqlite3_context *context) {
    const OptionScan *scan = state;
    const Problem *problem = &scan->problem;
    Text text = {.job = job};
    Big tilings;
    switch (column) {
    case PLACEMENT_PIECE:
        pieces_print_name(&text, pieces_of(problem), puzzle_placement(problem->puzzle, scan->option).shape);
        return result_text(context, &text);
    case PLACEMENT_CELLS:
        tiling_print_placement(&text, problem->puzzle, scan->option);
        return result_json(context, &text);
    case PLACEMENT_TILINGS:
        return option_scan_tilings(job, scan, &tilings) && result_count(job, context, tilings, TEXT_IF_LONG);
    case PLACEMENT_SHARE:
        return !option_scan_has_tiling(scan) ||
               result_value(job, context,
                            value_real(limbs_fraction(scan->marginal.solutions, scan->marginal.section)));
    default:
        return result_integer(context, limbs_compare(scan->marginal.solutions, scan->marginal.section) == 0);
    }
}

static bool start_pack(Call *call, void *state) {
    Packing *packing = state;
    Puzzle puzzle;
    return argument_board_and_pieces(call, true, &puzzle) && argument_placed(call, &puzzle) &&
           pack_puzzle(&call->job, &puzzle, packing) && packing->exists;
}

static bool pack_column(Job *job, void *state, int column, sqlite3_context *context) {
    enum { COPIES, GAPS };
    const Problem *problem = &((const Packing *)state)->problem;
    Tiling tiling;
    if (column == COPIES) return result_integer(context, problem->settled.count);
    if (column == GAPS) return result_integer(context, problem->open_count);
    if (!tiling_of(job, problem->puzzle, &problem->settled, &tiling)) return false;
    tiling.is_open = problem->is_open;
    return tiling_column(job, &tiling, column - GAPS, context);
}

const TableFunction tiling_listing_tables[] = {
    {
        .name = "boardcover_tilings",
        .columns = TILING_COLUMNS,
        .hidden_columns = PIECE_COLUMNS ", is_canonical INTEGER HIDDEN",
        PLAYED_PUZZLE_ARGUMENTS,
        .numbering = NUMBERED_FROM_1,
        .state_bytes = sizeof(Tilings),
        .start = start_tilings,
        .next = next_tiling,
        .column = tilings_column,
    },
    {
        .name = "boardcover_samples",
        .columns = TILING_COLUMNS,
        .hidden_columns = PIECE_COLUMNS,
        .arguments = {"h", "w", "rows_text", "pieces", "how_many", "seed"},
        .required = 3,
        .numbering = NUMBERED_FROM_1,
        .state_bytes = sizeof(Samples),
        .start = start_samples,
        .next = next_sample,
        .column = samples_column,
    },
    {
        .name = "boardcover_placements",
        .columns = "piece TEXT, cells TEXT, tilings COLLATE tiling, share REAL, forced INTEGER",
        PLAYED_PUZZLE_ARGUMENTS,
        .state_bytes = sizeof(OptionScan),
        .start = start_placements,
        .next = next_placement,
        .prepare = prepare_placement,
        .column = placements_column,
    },
    {
        .name = "boardcover_pack",
        .columns = "copies INTEGER, gaps INTEGER, tiling TEXT, picture TEXT",
        .hidden_columns = PIECE_COLUMNS,
        PLAYED_PUZZLE_ARGUMENTS,
        .state_bytes = sizeof(Packing),
        .start = start_pack,
        .column = pack_column,
    },
    {0},
};
