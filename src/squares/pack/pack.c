#include "squares/pack/pack.h"

#include "grid/scene/part_layout.h"
#include "squares/pack/bound.h"
#include "squares/pack/filler.h"
#include "squares/survey/matching.h"

/* The exact search alone ends most small boards within the first round. */
enum { FIRST_ROUND_WORK = 4000000, SIDE_SHARE = 4 };
static const uint64_t MOST_ROUND_WORK = (uint64_t)1 << 50;

/* Some cells of the board as a puzzle of their own, cropped, with the supplies that are left. */
typedef struct Region {
    Box box;
    PieceSet pieces;
    Field field;
} Region;

static bool open_region(Job *job, const Field *whole, Part part, Region *region) {
    Puzzle puzzle = {.pieces = &region->pieces};
    Piece *pieces = job_zalloc(job, whole->scene->pieces->piece_count, sizeof *pieces);
    if (!pieces || !part_bounds(job, whole->scene->grid, part, &region->box) ||
        !board_filled(job, region->box.size, false, &puzzle.board))
        return false;
    for (size_t piece = 0; piece < whole->scene->pieces->piece_count; piece++)
        pieces[piece].supply = whole->ranges[piece];
    region->pieces = *whole->scene->pieces;
    region->pieces.pieces = pieces;
    Box box = region->box;
    for (size_t i = 0; i < part.count && job_spend(job, 8 + whole->most_options); i++) {
        uint32_t cell = part.items[i], row = cell / whole->scene->grid.width,
                 column = cell % whole->scene->grid.width;
        puzzle.board.is_free[(row - box.top) * box.size.width + column - box.left] =
            field_count_options(whole, cell) > 0;
    }
    return scene_open(job, &puzzle, &region->field) && scene_fit(job, &region->field);
}

static bool is_proved_best(const Standing *standing) { return standing->bound >= standing->gaps; }

static bool match_dominoes(Job *job, const Field *field, Standing *standing) {
    Verdict unused = {0};
    if (!matching_find(job, field, &standing->laid, &unused)) return false;
    standing->bound = standing->gaps = (uint32_t)(field->open_cells - 2 * standing->laid.count);
    return true;
}

/* Closes in from both sides. Rounds are measured in work, not time, so the result is the same everywhere. */
static bool solve(Job *job, const Field *field, Standing *standing) {
    if (matching_applies(field)) return match_dominoes(job, field, standing);
    PackSearch search;
    if (!bound_gaps(job, field, &standing->bound) || !search_start(job, field, &search)) return false;
    uint64_t work = FIRST_ROUND_WORK + (uint64_t)field->open_cells * search.front.move_work * SIDE_SHARE;
    for (uint64_t round = 0; !is_proved_best(standing); round++, work = MIN(2 * work, MOST_ROUND_WORK)) {
        uint32_t budget = (uint32_t)MIN(standing->gaps - 1, field->open_cells);
        if (!search_run(job, &search, budget, work / SIDE_SHARE, standing)) return false;
        for (budget = GAPS_IMPOSSIBLE; !is_proved_best(standing) && budget != standing->bound;) {
            budget = standing->bound;
            if (!search_run(job, &search, budget, work, standing)) return false;
        }
        if (!is_proved_best(standing) && !filler_run(job, field, work / 2, round, standing)) return false;
    }
    return true;
}

/* Adds the standing to a refusal. The parts still waiting count as uncovered in one number, and as covered in
 * the other. */
static bool tell_standing(Job *job, const Standing *standing, size_t other_gaps, size_t waiting) {
    if (!status_is_refusal(job->failure.status)) return false;
    if (standing->gaps == GAPS_IMPOSSIBLE)
        return job_explain(job, "no packing was found yet, and the bound is gaps >= %zu; ",
                           other_gaps + standing->bound);
    return job_explain(job, "the best packing found has gaps = %zu, and the bound is gaps >= %zu; ",
                       other_gaps + waiting + standing->gaps, other_gaps + standing->bound);
}

/* `waiting` counts the cells of later parts. The settled pieces have room already, and so outlive a
 * rewind. */
static bool pack_part(Job *job, Part part, size_t waiting, Packing *packing) {
    Field *whole = &packing->field;
    JobMark mark = job_mark(job);
    Region region;
    Standing standing = {.gaps = GAPS_IMPOSSIBLE};
    if (!open_region(job, whole, part, &region)) return false;
    if (!solve(job, &region.field, &standing))
        return tell_standing(job, &standing, whole->open_cells - waiting - region.field.open_cells, waiting);
    packing->exists = standing.gaps != GAPS_IMPOSSIBLE;
    for (size_t i = 0; i < standing.laid.count; i++) {
        Placement placement = standing.laid.items[i];
        Box box = region.box;
        placement.anchor = (box.top + placement.anchor / box.size.width) * whole->scene->grid.width +
                           box.left + placement.anchor % box.size.width;
        if (!field_settle(job, whole, placement)) return false;
    }
    job_rewind(job, mark);
    return true;
}

bool pack_puzzle(Job *job, const Puzzle *puzzle, Packing *packing) {
    Field *field = &packing->field;
    Placements *settled = &field->settled;
    Parts parts;
    if (!scene_open(job, puzzle, field)) return false;
    packing->exists = true;
    if (field->open_cells == 0) {
        for (size_t piece = 0; piece < field->scene->pieces->piece_count; piece++)
            packing->exists &= field->ranges[piece].least == 0;
        return true;
    }
    settled->items = job_grow(job, settled->items, &settled->capacity, settled->count + field->open_cells,
                              sizeof *settled->items);
    if (!settled->items || !scene_fit(job, field) || !parts_find(job, field, &parts)) return false;
    /* Parts follow the edges within pieces, so they say nothing about a split piece. */
    if (field_has_limited_supply(field) || !pieces_are_connected(field->scene->pieces))
        return pack_part(job, parts_whole(&parts), 0, packing);
    for (size_t i = 0; i < parts.count; i++)
        if (!pack_part(job, parts_at(&parts, i), parts.starts[parts.count] - parts.starts[i + 1], packing))
            return false;
    return true;
}
