/* Makes a puzzle's exact cover problem, and measures where its cells lie. */
#include "grid/puzzle/puzzle.h"

/* So many anchors are tested for a shape at a time. */
enum { FITTING_STRETCH = 1024 };

bool puzzle_sort(Job *job, const Puzzle *puzzle, Puzzle *sorted, uint16_t **given_shape) {
    PieceSet *set = job_alloc(job, 1, sizeof *set);
    uint16_t *sorted_shape = job_alloc(job, puzzle->pieces->shape_count, sizeof *sorted_shape);
    *sorted = (Puzzle){puzzle->board, set};
    if (!set || !sorted_shape || !pieces_sort(job, puzzle->pieces, set, given_shape)) return false;
    for (size_t shape = 0; shape < set->shape_count; shape++)
        sorted_shape[(*given_shape)[shape]] = (uint16_t)shape;
    for (size_t i = 0; i < puzzle->placed.count && job_spend(job, 5); i++) {
        Option placed = puzzle->placed.items[i];
        if (!options_add(job, &sorted->placed, (Option){placed.anchor, sorted_shape[placed.shape]}))
            return false;
    }
    return job_ok(job);
}

/* The offsets of a shape that is too large for the board mean nothing, and it fits nowhere. */
static bool make_footprints(Job *job, Problem *problem) {
    const PieceSet *set = pieces_of(problem);
    size_t count = 0;
    for (size_t i = 0; i < set->shape_count; i++) count += set->shapes[i].size + 1U;
    Footprint *footprints = job_zalloc(job, set->shape_count + 1, sizeof *footprints);
    uint32_t *offsets = job_alloc(job, count, sizeof *offsets);
    uint32_t used = 0;
    if (!footprints || !offsets) return false;
    for (uint32_t i = 0; i < set->shape_count; i++) {
        const Shape *shape = &set->shapes[i];
        footprints[i] = (Footprint){used, shape->size, shape->size + 1U};
        for (size_t cell = 0; cell < shape->size; cell++)
            offsets[used++] =
                shape_offset(shape, (Rect){space_of(problem).rows, space_of(problem).columns}, cell);
        offsets[used++] = problem->primary_count + shape->piece;
    }
    problem->footprints = footprints;
    problem->offsets = offsets;
    return true;
}

/* No more copies can be laid than the board has room for. That bounds `*A..`, and frees `*0..B` of its
 * bound. */
static Range supply_within(Range supply, size_t cells, size_t size) {
    int32_t room = (int32_t)(cells / size);
    if (supply.most == UNLIMITED || supply.most > room)
        supply.most = supply.least == 0 ? UNLIMITED : MAX(supply.least, room);
    return supply;
}

static size_t board_neighbours(const Problem *problem, uint32_t cell, uint32_t beside[MOST_NEIGHBOURS]) {
    return space_neighbours(space_of(problem), cell, beside);
}

Point puzzle_origin(const Puzzle *puzzle, Option placement) {
    Point origin = space_point(puzzle->board.space, placement.anchor);
    if (space_wraps(puzzle->board.space))
        origin.column += (int32_t)shape_extent(&puzzle->pieces->shapes[placement.shape]).left;
    return origin;
}

Option puzzle_placement_at(const Puzzle *puzzle, uint32_t shape, Point origin) {
    Option option = {0, shape};
    if (space_wraps(puzzle->board.space))
        origin.column -= (int32_t)shape_extent(&puzzle->pieces->shapes[shape]).left;
    space_cell(puzzle->board.space, origin, &option.anchor);
    return option;
}

/* A piece that would come round onto itself does not fit. `seen_by` has, per cell, the last shape on it, plus
 * 1. */
static bool list_wrapped(Job *job, ProblemBuilder *builder, Option option, uint32_t *seen_by) {
    const Problem *problem = builder->problem;
    const Shape *shape = &pieces_of(problem)->shapes[option.shape];
    Point origin = puzzle_origin(problem->puzzle, option);
    uint32_t items[PIECE_MOST_CELLS + 1];
    uint32_t number = (uint32_t)builder->count + 1;
    for (size_t i = 0; i < shape->size; i++) {
        if (!space_cell(space_of(problem), point_plus(origin, shape->cell[i]), &items[i]) ||
            !problem->is_open[items[i]] || seen_by[items[i]] == number)
            return builder_add(job, builder, items, 0);
        seen_by[items[i]] = number;
    }
    items[shape->size] = problem->primary_count + shape->piece;
    return builder_add(job, builder, items, shape->size + 1U);
}

static bool list_all_wrapped(Job *job, Problem *problem) {
    ProblemBuilder builder = {problem};
    uint32_t *seen_by = job_zalloc(job, problem->primary_count, sizeof *seen_by);
    size_t options = size_product(problem->primary_count, problem->shape_count);
    if (!seen_by || !job_admit_bytes(job, size_product(options, 4 * sizeof(Footprint)))) return false;
    for (Option at = {0, 0}; at.anchor < problem->primary_count; at.anchor++)
        for (at.shape = 0; at.shape < problem->shape_count; at.shape++)
            if (!list_wrapped(job, &builder, at, seen_by)) return false;
    job_free(job, seen_by);
    return builder_finish(job, &builder);
}

static bool drop_unplayable(Job *job, Problem *problem) {
    for (Option at = {0, 0}; at.shape < problem->shape_count && job_spend(job, 20); at.shape++)
        if (!option_is_vacant(problem, at) || !option_is_affordable(problem, at)) option_drop(problem, at);
    return job_ok(job);
}

bool problem_of_puzzle(Job *job, const Puzzle *puzzle, Problem *problem) {
    const PieceSet *set = puzzle->pieces;
    uint32_t cells = (uint32_t)rect_cells(puzzle->board.rect);
    size_t open_count = 0;
    for (size_t cell = 0; cell < cells; cell++) open_count += puzzle->board.is_free[cell];
    *problem = (Problem){.primary_count = cells,
                         .local_count = cells,
                         .item_count = cells + (uint32_t)set->piece_count,
                         .is_open = job_duplicate(job, puzzle->board.is_free, cells, 1),
                         .ranges = job_alloc(job, set->piece_count, sizeof(Range)),
                         .anchor_count = cells,
                         .shape_count = (uint32_t)set->shape_count,
                         .geometry = {board_neighbours, board_symmetries},
                         .puzzle = job_duplicate(job, puzzle, 1, sizeof *puzzle)};
    if (!problem->is_open || !problem->ranges || !problem->puzzle) return false;
    bool wraps = space_wraps(puzzle->board.space);
    if (!(wraps ? list_all_wrapped(job, problem) : make_footprints(job, problem))) return false;
    problem->open_count = open_count;
    for (const Shape *shape = set->shapes; shape < set->shapes + set->shape_count; shape++)
        problem->ranges[shape->piece] =
            supply_within(set->pieces[shape->piece].supply, open_count, shape->size);
    for (size_t i = 0; i < puzzle->placed.count; i++)
        if (!problem_settle(job, problem, puzzle_option(puzzle, puzzle->placed.items[i]))) return false;
    return !problem_is_explicit(problem) || drop_unplayable(job, problem);
}

/* The anchors from which a shape stays on the board, with its layers stacked. Of size 0 if the shape is too
 * large. */
static Box anchor_box(Space space, Extent extent) {
    if (extent.up + extent.down >= space.rows || extent.left + extent.right >= space.columns ||
        extent.deep >= space.layers)
        return (Box){0};
    uint32_t height = (space.layers - extent.deep) * space.rows - extent.down;
    return (Box){.left = extent.left, .size = {height, space.columns - extent.left - extent.right}};
}

/* Rules out the anchors in the wrong parity, and those from which the shape would leave a layer by its top or
 * bottom. */
static void keep_within_layers(Space space, const Shape *shape, size_t first, size_t count, uint8_t *fits) {
    Extent extent = shape_extent(shape);
    for (size_t j = 0; j < count; j++) {
        Point point = space_point(space, (uint32_t)(first + j));
        fits[j] &= lattice_parity(space.grid->lattice, point) == shape->parity &&
                   (uint32_t)point.row >= extent.up && (uint32_t)point.row + extent.down < space.rows;
    }
}

/* Treats the board as one long row, so that the loops vectorise whatever its width. */
static bool fit_shape(Job *job, Problem *problem, uint32_t shape, Box anchors) {
    Option at_zero = {0, shape};
    size_t size = option_size(problem, at_zero), width = rect_of(problem).width;
    size_t end = anchors.left + (anchors.size.height - 1) * width + anchors.size.width;
    uint8_t *plane = option_fit_byte(problem, at_zero) + anchors.left;
    for (size_t first = anchors.left; first < end; first += FITTING_STRETCH, plane += FITTING_STRETCH) {
        uint8_t fits[FITTING_STRETCH];
        size_t count = MIN(FITTING_STRETCH, end - first);
        memset(fits, 1, count);
        for (size_t column = anchors.size.width; column < width; column++)
            for (size_t j = (width + anchors.left + column - first % width) % width; j < count; j += width)
                fits[j] = 0;
        if (!problem_is_flat_board(problem))
            keep_within_layers(space_of(problem), &pieces_of(problem)->shapes[shape], first, count, fits);
        for (size_t i = 0; i < size; i++) {
            const uint8_t *is_open = problem->is_open + first + option_primary(problem, at_zero, i);
            for (size_t j = 0; j < count; j++) fits[j] &= is_open[j];
        }
        for (size_t j = 0; j < count; j++) plane[j] |= (uint8_t)(fits[j] << shape % 8);
        if (!job_spend(job, count * (2 + size / 16))) return false;
    }
    return true;
}

bool problem_fit(Job *job, Problem *problem) {
    if (problem->fits) return true;
    const PieceSet *set = pieces_of(problem);
    size_t count = 0;
    for (size_t shape = 0; shape < set->shape_count; shape++) count += set->shapes[shape].size;
    Occurrence *occurrences = job_alloc(job, count, sizeof *occurrences);
    problem->occurrences = occurrences;
    problem->fits = job_zalloc(job, problem->anchor_count, divide_up(set->shape_count, 8));
    if (!occurrences || !problem->fits) return false;
    for (Option at = {0, 0}; at.shape < set->shape_count; at.shape++) {
        Box anchors = anchor_box(space_of(problem), shape_extent(&set->shapes[at.shape]));
        if (anchors.size.height == 0 || option_supply(problem, at)->most == 0) continue;
        if (!fit_shape(job, problem, at.shape, anchors)) return false;
        for (size_t i = 0; i < option_size(problem, at); i++)
            occurrences[problem->occurrence_count++] = (Occurrence){option_primary(problem, at, i), at.shape};
    }
    problem->most_occurrences = problem->occurrence_count;
    return true;
}

bool problem_fitting_pieces(Job *job, const Problem *problem, PieceSet *pieces) {
    *pieces = *pieces_of(problem);
    if (problem_is_explicit(problem)) return true;
    Shape *shapes = job_alloc(job, pieces->shape_count, sizeof *shapes);
    size_t count = 0;
    for (Option at = {0, 0}; shapes && at.shape < problem->shape_count; at.shape++) {
        at.anchor = 0;
        while (at.anchor < problem->anchor_count && !option_fits(problem, at)) at.anchor++;
        if (at.anchor < problem->anchor_count) shapes[count++] = pieces->shapes[at.shape];
        if (!job_spend(job, at.anchor)) return false;
    }
    pieces->shapes = shapes;
    pieces->shape_count = count;
    return shapes != NULL;
}

uint32_t problem_area_unit(const Problem *problem) {
    uint32_t unit = 0;
    for (size_t i = 0; i < pieces_of(problem)->shape_count; i++) {
        const Shape *shape = &pieces_of(problem)->shapes[i];
        if (problem->ranges[shape->piece].most != 0)
            unit = (uint32_t)greatest_common_divisor(unit, shape->size);
    }
    return MAX(unit, 1);
}

bool raster_of(Job *job, const Problem *problem, const uint32_t *cells, size_t count, Raster *raster) {
    Space space = space_of(problem);
    Point least = {INT32_MAX, INT32_MAX, INT32_MAX}, most = {0};
    for (uint32_t i = 0; i < count && job_spend(job, 5); i++) {
        if (!cells && !problem->is_open[i]) continue;
        Point at = space_point(space, cells ? cells[i] : i);
        least = point_least(least, at);
        most = (Point){MAX(most.row, at.row), MAX(most.column, at.column), MAX(most.layer, at.layer)};
    }
    least = point_least(least, most);
    Point size = point_plus(point_minus(most, least), (Point){1, 1, 1}), length = size;
    *raster = (Raster){space, least, size, {BY_LAYERS, BY_ROWS, BY_COLUMNS}};
    length.column /= (int32_t)space.grid->lattice->parities; /* triangles stand twice as close */
    for (size_t i = 0; i < 3; i++) { /* a bubble sort, which keeps equal sides in reading order */
        Lines *pair = raster->axes + i % 2;
        if (point_coordinate(length, pair[0]) < point_coordinate(length, pair[1])) SWAP(pair[0], pair[1]);
    }
    for (size_t i = 0; i < 3; i++) raster->sizes[i] = (uint32_t)point_coordinate(size, raster->axes[i]);
    return job_ok(job);
}

bool component_bounds(Job *job, const Problem *problem, Component component, Box *box) {
    Raster raster;
    if (!raster_of(job, problem, component.items, component.count, &raster)) return false;
    Rect size = {(uint32_t)raster.size.row, (uint32_t)raster.size.column};
    *box = (Box){(uint32_t)raster.corner.row, (uint32_t)raster.corner.column, size};
    return true;
}
