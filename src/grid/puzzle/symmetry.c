/* Finds the symmetries of a puzzle. It tries each orientation of the lattice, with the shift that brings the
 * board back into its box, and on a wrapped board with every further shift across the seams. */
#include "grid/puzzle/puzzle.h"

/* A motion of the lattice about its origin, and then a shift. */
typedef struct Isometry {
    Motion motion;
    Point shift;
} Isometry;

/* The context of a board's Group. */
typedef struct BoardGroup {
    const Puzzle *puzzle;
    Isometry *isometries;        /* by a member's number */
    const uint32_t *upside_down; /* the image of each shape, where the board is twisted */
    Raster raster;
    uint32_t *test_cells; /* all open or all not; an isometry that keeps them keeps the board */
    size_t test_count;
} BoardGroup;

static Point moved_point(const BoardGroup *board, uint32_t number, Point point) {
    const Isometry *isometry = &board->isometries[number];
    return point_plus(lattice_move(board->puzzle->pieces->lattice, &isometry->motion, point),
                      isometry->shift);
}

static uint32_t moved_cell(const void *context, uint32_t number, uint32_t cell) {
    const BoardGroup *board = context;
    Space space = board->puzzle->board.space;
    space_cell(space, moved_point(board, number, space_point(space, cell)), &cell);
    return cell;
}

/* The image of an option on a wrapped board, found from two opposite corners of the piece's box. */
static Option moved_across_seams(const void *context, const Symmetry *symmetry, Option own) {
    const BoardGroup *board = context;
    const Puzzle *puzzle = board->puzzle;
    own = puzzle_placement(puzzle, own);
    Extent extent = shape_extent(&puzzle->pieces->shapes[own.shape]);
    Point corner = space_point(puzzle->board.space, own.anchor);
    Point diagonal = {(int32_t)extent.down, (int32_t)(extent.left + extent.right)};
    Point one = moved_point(board, symmetry->number, corner);
    Point other = moved_point(board, symmetry->number, point_plus(corner, diagonal));
    Option image = {0, symmetry->shapes[own.shape]};
    corner = point_least(one, other);
    if (space_is_upside_down(puzzle->board.space, corner)) {
        corner.row = MAX(one.row, other.row);
        image.shape = board->upside_down[image.shape];
    }
    space_cell(puzzle->board.space, corner, &image.anchor);
    return puzzle_option(puzzle, image);
}

static uint32_t rank_in_raster(const void *context, uint32_t cell) {
    const Raster *raster = &((const BoardGroup *)context)->raster;
    Point at = point_minus(space_point(raster->space, cell), raster->corner);
    uint32_t rank = 0;
    for (size_t i = 0; i < 3; i++)
        rank = rank * raster->sizes[i] + (uint32_t)point_coordinate(at, raster->axes[i]);
    return rank;
}

/* The open cells. On a wrapped board the holes will do, where they are fewer. Only those count that no motion
 * takes over an edge, which on a cylinder are the ones between its first and last open rows. */
static bool list_test_cells(Job *job, const Problem *problem, BoardGroup *board) {
    Space space = board->puzzle->board.space;
    uint32_t first = 0, end = problem->primary_count;
    if (space_wraps(space) && !space.grid->joins_rows && !space.grid->is_twisted) {
        Box rows = board_bounds(&(Board){space_stacked(space), problem->is_open});
        first = rows.top * space.columns;
        end = first + rows.size.height * space.columns;
    }
    size_t holes = end - first - problem->open_count;
    bool are_open = !space_wraps(space) || problem->open_count < holes;
    board->test_cells = job_alloc(job, are_open ? problem->open_count : holes, sizeof(uint32_t));
    for (uint32_t cell = first; board->test_cells && cell < end && job_spend(job, 2); cell++)
        if (problem->is_open[cell] == are_open) board->test_cells[board->test_count++] = cell;
    return job_ok(job);
}

static bool keeps_cells(Job *job, const Problem *problem, const BoardGroup *board, uint32_t number) {
    Space space = board->puzzle->board.space;
    for (size_t i = 0; i < board->test_count && job_spend(job, 15); i++) {
        uint32_t cell = board->test_cells[i], image = 0;
        if (!space_cell(space, moved_point(board, number, space_point(space, cell)), &image) ||
            problem->is_open[image] != problem->is_open[cell])
            return false;
    }
    return job_spend(job, 50);
}

static bool is_counted(const Problem *problem, uint32_t shape) {
    return option_is_counted(problem, puzzle_option(problem->puzzle, (Option){0, shape}));
}

/* Shapes in unlimited supply may be grouped into pieces in any way. Those of a limited piece must stay
 * together, and counted ones stay counted. */
static bool keeps_pieces(Job *job, const Problem *problem, unsigned orientation, Symmetry *symmetry) {
    const PieceSet *set = pieces_of(problem);
    symmetry->shapes = job_alloc(job, set->shape_count, sizeof(uint32_t));
    symmetry->ranged = job_alloc(job, set->piece_count, sizeof(uint32_t));
    if (!symmetry->shapes || !symmetry->ranged) return false;
    for (size_t i = 0; i < set->shape_count; i++) {
        const Shape *shape = &set->shapes[i];
        Range supply = problem->ranges[shape->piece];
        bool is_first = i == 0 || shape[-1].piece != shape->piece;
        if (is_first) symmetry->ranged[shape->piece] = shape->piece;
        if (supply.most == 0) continue;
        ShapeBuffer room;
        Shape turned = shape_oriented(set->lattice, shape, orientation, &room);
        size_t image = pieces_find(set, &turned);
        if (!job_spend(job, 50 * (size_t)shape->size + 4 * set->shape_count) || image == set->shape_count)
            return false;
        symmetry->shapes[i] = (uint32_t)image;
        uint32_t other = set->shapes[image].piece;
        if (!ranges_equal(problem->ranges[other], supply) ||
            is_counted(problem, (uint32_t)i) != is_counted(problem, (uint32_t)image))
            return false;
        if (range_is_free(supply)) continue;
        if (!is_first && symmetry->ranged[shape->piece] != other) return false;
        symmetry->ranged[shape->piece] = other;
    }
    return true;
}

/* The shift that brings the moved open cells back into their box. False if no shift can, or the motion does
 * not keep the seams. */
static bool find_shift(Job *job, const Problem *problem, Isometry *isometry) {
    Space space = space_of(problem);
    const Lattice *lattice = space.grid->lattice;
    /* Across a twisted seam, the rows must be mirrored about the middle of the whole board. */
    bool takes_all = space.grid->is_twisted || problem->open_count == 0;
    Point own = {INT32_MAX, INT32_MAX, INT32_MAX}, moved = own;
    for (uint32_t cell = 0; cell < problem->primary_count && job_spend(job, 15); cell++) {
        if (!problem->is_open[cell] && !takes_all) continue;
        Point point = space_point(space, cell);
        own = point_least(own, point);
        moved = point_least(moved, lattice_move(lattice, &isometry->motion, point));
    }
    isometry->shift = point_minus(own, moved);
    bool swaps_axes = isometry->motion.twice[0][0] == 0;
    if (space_wraps(space) && swaps_axes) return space.grid->joins_rows && space.rows == space.columns;
    return lattice_parity(lattice, isometry->shift) == 0 && job_ok(job);
}

bool board_symmetries(Job *job, const Problem *problem, Group *group) {
    Space space = space_of(problem);
    const Lattice *lattice = space.grid->lattice;
    BoardGroup *board = job_duplicate(job, &(BoardGroup){problem->puzzle}, 1, sizeof *board);
    *group = (Group){.image = moved_cell, .rank = rank_in_raster, .context = board};
    if (space_wraps(space)) group->option = moved_across_seams;
    if (!board || !raster_of(job, problem, NULL, problem->primary_count, &board->raster) ||
        !list_test_cells(job, problem, board))
        return false;
    size_t isometry_capacity = 0, member_capacity = 0;
    int32_t row_shifts = space.grid->joins_rows ? (int32_t)space.rows : 1;
    int32_t shifts = row_shifts * (space.grid->joins_columns ? (int32_t)space.columns : 1);
    for (unsigned orientation = 0; orientation < 2 * lattice->turns && job_ok(job); orientation++) {
        Isometry isometry = {lattice_motion(lattice, orientation)};
        Symmetry symmetry = {.is_mirror = orientation >= lattice->turns};
        if (!find_shift(job, problem, &isometry) || !keeps_pieces(job, problem, orientation, &symmetry))
            continue;
        if (orientation == UPSIDE_DOWN) board->upside_down = symmetry.shapes;
        for (int32_t i = 0; i < shifts && job_ok(job); i++) {
            if (!JOB_RESERVE(job, board->isometries, isometry_capacity, group->count + 1) ||
                !JOB_RESERVE(job, group->members, member_capacity, group->count + 1))
                return false;
            symmetry.number = (uint32_t)group->count;
            Point shift = point_plus(isometry.shift, (Point){i % row_shifts, i / row_shifts});
            board->isometries[symmetry.number] = (Isometry){isometry.motion, shift};
            if (keeps_cells(job, problem, board, symmetry.number)) group->members[group->count++] = symmetry;
        }
    }
    return job_ok(job);
}

bool puzzle_symmetries(Job *job, const Puzzle *puzzle, Problem *problem, Group *group) {
    const PieceSet *set = puzzle->pieces;
    if (!problem_of_puzzle(job, &(Puzzle){puzzle->board, set}, problem)) return false;
    /* The supplies count as they are written, also where the board is too small for them to matter. */
    Problem as_written = *problem;
    Options placed = {0};
    as_written.ranges = job_alloc(job, set->piece_count, sizeof(Range));
    if (!as_written.ranges) return false;
    for (size_t piece = 0; piece < set->piece_count; piece++)
        as_written.ranges[piece] = set->pieces[piece].supply;
    for (size_t i = 0; i < puzzle->placed.count; i++)
        if (!options_add(job, &placed, puzzle_option(problem->puzzle, puzzle->placed.items[i]))) return false;
    return board_symmetries(job, &as_written, group) && group_keep(job, problem, &placed, group);
}
