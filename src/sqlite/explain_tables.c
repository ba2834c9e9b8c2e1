/* boardcover_tilings, boardcover_samples and boardcover_placements. */
#include "cover/hints.h"
#include "cover/lister.h"
#include "exact/solutions/sampler.h"
#include "exact/symmetry/group.h"
#include "grid/format/tiling.h"
#include "sqlite/arguments.h"
#include "sqlite/puzzle_arguments.h"
#include "sqlite/results.h"
#include "sqlite/table.h"
#include "sqlite/tiling_columns.h"

#define TILING_COLUMNS "ordinal INTEGER, tiling TEXT, picture TEXT"

typedef struct Tilings {
    Puzzle puzzle;
    Lister lister;
    Group group; /* it has no members until is_canonical is read */
} Tilings;

enum { IS_CANONICAL = 5 };

static bool start_tilings(Call *call, void *state) {
    Tilings *tilings = state;
    tilings->group.members = 0;
    return argument_puzzle(call, &tilings->puzzle) && argument_placed(call, &tilings->puzzle) &&
           lister_start(&call->job, &tilings->puzzle, &tilings->lister);
}

static bool next_tiling(Job *job, void *state) { return lister_next(job, &((Tilings *)state)->lister); }

static bool prepare_tiling(Job *job, void *state, int column) {
    Tilings *tilings = state;
    return column != IS_CANONICAL || tilings->group.members != 0 ||
           group_of_puzzle(job, &tilings->puzzle, &tilings->group);
}

static bool tilings_column(Job *job, void *state, int column, sqlite3_context *context) {
    const Tilings *tilings = state;
    const Field bare = {tilings->puzzle.board.grid, tilings->puzzle.pieces};
    bool is_canonical;
    if (column != IS_CANONICAL) return tiling_column(job, &bare, &tilings->lister.tiling, column, context);
    return group_is_canonical(job, &tilings->group, &tilings->lister.tiling, &is_canonical) &&
           result_size(context, is_canonical);
}

typedef struct Samples {
    Sampler sampler;
    const Placements *drawn;
} Samples;

static bool start_samples(Call *call, void *state) {
    Puzzle puzzle;
    int64_t how_many = 1, seed = 1;
    if (!argument_puzzle(call, &puzzle) || !argument_optional_whole(call, 4, "how_many", &how_many) ||
        !argument_optional_whole(call, 5, "seed", &seed))
        return false;
    if (how_many < 0)
        return JOB_REJECT(&call->job, "how_many is %lld, but must be at least 0", (long long)how_many);
    return sampler_start(&call->job, &puzzle, (uint64_t)how_many, seed, &((Samples *)state)->sampler);
}

static bool next_sample(Job *job, void *state) {
    Samples *samples = state;
    samples->drawn = sampler_next(job, &samples->sampler);
    return samples->drawn != NULL;
}

static bool samples_column(Job *job, void *state, int column, sqlite3_context *context) {
    const Samples *samples = state;
    return tiling_column(job, &samples->sampler.planned.survey.field, samples->drawn, column, context);
}

static bool start_placements(Call *call, void *hints) {
    Puzzle puzzle;
    return argument_puzzle(call, &puzzle) && argument_placed(call, &puzzle) &&
           hints_start(&call->job, &puzzle, hints);
}

static bool next_placement(Job *job, void *hints) { return hints_next(job, hints); }

enum { PIECE, CELLS, TILINGS, SHARE, FORCED };

static bool prepare_placement(Job *job, void *hints, int column) {
    return column < TILINGS || hints_weigh(job, hints);
}

static bool placements_column(Job *job, void *state, int column, sqlite3_context *context) {
    const Hints *hints = state;
    const Field *field = &hints->field;
    Text text = {.job = job};
    uint32_t cells[PIECE_MOST_CELLS];
    Big tilings;
    switch (column) {
    case PIECE:
        pieces_print_name(&text, field->pieces, hints->placement.shape);
        return result_text(context, &text);
    case CELLS:
        for (size_t i = 0; i < field_size(field, hints->placement); i++)
            cells[i] = field_cell(field, hints->placement, i);
        tiling_print_piece(&text, field->grid, cells, field_size(field, hints->placement));
        return result_json(context, &text);
    case TILINGS: return hints_tilings(job, hints, &tilings) && result_count(job, context, tilings);
    case SHARE:
        return !hints_have_tiling(hints) ||
               result_real(context, limbs_fraction(hints->usage.tilings, hints->usage.section));
    default: return result_size(context, limbs_compare(hints->usage.tilings, hints->usage.section) == 0);
    }
}

const TableFunction tiling_explain_tables[] = {
    {
        .name = "boardcover_tilings",
        .columns = TILING_COLUMNS,
        .hidden_columns = PIECE_COLUMNS ", is_canonical INTEGER HIDDEN",
        .arguments = {"h", "w", "rows_text", "pieces", "placed"},
        .required = 3,
        .is_numbered = true,
        .first_number = 1,
        .state_bytes = sizeof(Tilings),
        .start = start_tilings,
        .next = next_tiling,
        .prepare = prepare_tiling,
        .column = tilings_column,
    },
    {
        .name = "boardcover_samples",
        .columns = TILING_COLUMNS,
        .hidden_columns = PIECE_COLUMNS,
        .arguments = {"h", "w", "rows_text", "pieces", "how_many", "seed"},
        .required = 3,
        .is_numbered = true,
        .first_number = 1,
        .state_bytes = sizeof(Samples),
        .start = start_samples,
        .next = next_sample,
        .column = samples_column,
    },
    {
        .name = "boardcover_placements",
        .columns = "piece TEXT, cells TEXT, tilings, share REAL, forced INTEGER",
        .arguments = {"h", "w", "rows_text", "pieces", "placed"},
        .required = 3,
        .first_number = 1,
        .state_bytes = sizeof(Hints),
        .start = start_placements,
        .next = next_placement,
        .prepare = prepare_placement,
        .column = placements_column,
    },
    {0},
};
