/* Lays bricks over a board's open stretches, in a grid. What is left lies around the holes and along the rim,
 * and is narrow enough to be searched. Corridors join those of its regions whose areas do not work out
 * alone. */
#include "squares/bricks/bricks.h"
#include "squares/presolve/presolve.h"

/* The cuts across one side of the board: a first band, which may be empty, and then bands of one width. */
typedef struct Bands {
    uint32_t first, usual;
} Bands;

typedef struct BrickGrid {
    Job *job;
    const Bricks *bricks;
    Problem *problem;
    Rect rect;
    Box bounds;
    Bands rows, columns;
    uint32_t margin;
    uint8_t *is_reserved; /* per cell: no brick may lie on it */
} BrickGrid;

/* The area of so many boxes, if they are no bricks. One narrower than two margins could hardly be tiled. */
static double area_left(const BrickGrid *grid, Rect size, uint32_t boxes) {
    if (boxes == 0 || bricks_have(grid->bricks, size)) return 0;
    double area = (double)rect_cells(size) * boxes;
    return MIN(size.height, size.width) < 2 * grid->margin ? area + BOARD_MOST_CELLS : area;
}

/* The area that the first bands leave. Among equals, smaller boxes lie closer around the holes. */
static double cost_of_bands(const BrickGrid *grid, Bands rows, Bands columns) {
    Rect size = grid->bounds.size;
    double tie_break = (4 * (rows.usual + columns.usual) + rows.first + columns.first) / 1000.0;
    return area_left(grid, (Rect){rows.first, columns.first}, 1) +
           area_left(grid, (Rect){rows.first, columns.usual}, (size.width - columns.first) / columns.usual) +
           area_left(grid, (Rect){rows.usual, columns.first}, (size.height - rows.first) / rows.usual) +
           tie_break;
}

static void try_usual_brick(BrickGrid *grid, Rect brick, double *least) {
    Rect size = grid->bounds.size;
    Rect most = {MIN(size.height, BRICK_MOST_SIDE), MIN(size.width, BRICK_MOST_SIDE)};
    for (uint32_t top = size.height % brick.height; top <= most.height; top += brick.height) {
        for (uint32_t left = size.width % brick.width; left <= most.width; left += brick.width) {
            Bands rows = {top, brick.height}, columns = {left, brick.width};
            double cost = cost_of_bands(grid, rows, columns);
            if (cost >= *least) continue;
            *least = cost;
            grid->rows = rows;
            grid->columns = columns;
        }
    }
}

/* False if there is no brick. */
static bool choose_bands(BrickGrid *grid) {
    double least = DBL_MAX;
    for (Rect brick = {1, 1}; brick.height <= BRICK_MOST_SIDE; brick.height++)
        for (brick.width = 1; brick.width <= BRICK_MOST_SIDE && job_spend(grid->job, 100); brick.width++)
            if (bricks_have(grid->bricks, brick)) try_usual_brick(grid, brick, &least);
    return grid->rows.usual > 0 && job_ok(grid->job);
}

/* Steps through the grid's boxes in reading order, from one of no size at its corner. False after
 * the last. */
static bool next_box(const BrickGrid *grid, Box *box) {
    Box bounds = grid->bounds;
    box->left += box->size.width;
    if (box->left == bounds.left + bounds.size.width) {
        box->top += box->size.height;
        box->left = bounds.left;
    }
    box->size = (Rect){grid->rows.usual, grid->columns.usual};
    if (box->top == bounds.top && grid->rows.first > 0) box->size.height = grid->rows.first;
    if (box->left == bounds.left && grid->columns.first > 0) box->size.width = grid->columns.first;
    return box->top < bounds.top + bounds.size.height && job_spend(grid->job, 20 + 4 * rect_cells(box->size));
}

static bool takes_brick(const BrickGrid *grid, Box box) {
    if (!bricks_have(grid->bricks, box.size)) return false;
    for (uint32_t i = 0; i < rect_cells(box.size); i++)
        if (grid->is_reserved[box_cell(box, grid->rect, i)]) return false;
    return true;
}

static void reserve_box(BrickGrid *grid, Box box) {
    for (uint32_t row = box.top; row < box.top + box.size.height && job_spend(grid->job, 5); row++)
        memset(grid->is_reserved + (size_t)row * grid->rect.width + box.left, true, box.size.width);
}

static void reserve_around(BrickGrid *grid, uint32_t cell) {
    reserve_box(grid, box_around(grid->rect, cell, grid->margin));
}

/* No brick holds a piece that must be used, so those get a corner, with over twice their area. */
static void reserve_for_least_supplies(BrickGrid *grid, uint32_t corner) {
    const Problem *problem = grid->problem;
    uint64_t area = (uint64_t)invariants_of(pieces_of(problem), problem->ranges).required_area;
    uint32_t side = 0;
    while ((uint64_t)side * side < 2 * MIN(area, problem->open_count)) side++;
    if (side > 0) reserve_box(grid, box_around(grid->rect, corner, side + grid->margin));
}

/* A breadth-first search from all the regions that the bricks leave. Each spreads over the bricks until it
 * meets another. */
typedef struct CorridorSearch {
    uint32_t *parent;    /* the regions as disjoint sets, or UNREACHED */
    uint32_t *area;      /* per root */
    uint32_t *came_from; /* a region's own cells have themselves */
    uint32_t *queue;
    size_t count;
} CorridorSearch;

static const uint32_t UNREACHED = UINT32_MAX;

static void reach_cell(CorridorSearch *search, uint32_t cell, uint32_t came_from) {
    search->parent[cell] = search->came_from[cell] = came_from;
    search->queue[search->count++] = cell;
}

static void unite_regions(CorridorSearch *search, uint32_t a, uint32_t b) {
    a = disjoint_root(search->parent, a);
    b = disjoint_root(search->parent, b);
    if (a != b) search->area[disjoint_unite(search->parent, a, b)] = search->area[a] + search->area[b];
}

static bool find_regions_left(BrickGrid *grid, CorridorSearch *search) {
    Job *job = grid->job;
    size_t cells = rect_cells(grid->rect);
    *search = (CorridorSearch){.parent = job_alloc(job, cells, sizeof(uint32_t)),
                               .area = job_alloc(job, cells, sizeof(uint32_t)),
                               .came_from = job_alloc(job, cells, sizeof(uint32_t)),
                               .queue = job_alloc(job, cells, sizeof(uint32_t))};
    if (!job_ok(job) || !job_fill(job, search->parent, 0xFF, cells * sizeof(uint32_t))) return false;
    for (Box box = {grid->bounds.top, grid->bounds.left}; next_box(grid, &box);)
        if (!takes_brick(grid, box)) reserve_box(grid, box);
    for (uint32_t cell = 0; cell < cells && job_spend(job, 10); cell++) {
        if (!grid->is_reserved[cell] || !grid->problem->is_open[cell]) continue;
        uint32_t beside[4];
        reach_cell(search, cell, cell);
        search->area[cell] = 1;
        for (size_t i = rect_neighbours(grid->rect, cell, beside); i-- > 0;)
            if (search->parent[beside[i]] != UNREACHED) unite_regions(search, cell, beside[i]);
    }
    return job_ok(job);
}

static void reserve_way_back(BrickGrid *grid, const CorridorSearch *search, uint32_t cell) {
    reserve_around(grid, cell);
    for (; search->came_from[cell] != cell; cell = search->came_from[cell]) reserve_around(grid, cell);
}

/* From each region whose area is no multiple of the unit to the nearest other. Bricks that make way for a
 * corridor do not change that remainder. A unit of 0 links them all. */
static bool reserve_corridors(BrickGrid *grid, uint32_t unit) {
    JobMark mark = job_mark(grid->job);
    CorridorSearch search;
    if (!find_regions_left(grid, &search)) return false;
    for (size_t next = 0; next < search.count && job_spend(grid->job, 30); next++) {
        uint32_t cell = search.queue[next], beside[4];
        for (size_t i = rect_neighbours(grid->rect, cell, beside); i-- > 0;) {
            uint32_t other = beside[i];
            if (!grid->problem->is_open[other]) continue;
            if (search.parent[other] == UNREACHED) reach_cell(&search, other, cell);
            uint32_t own_root = disjoint_root(search.parent, cell);
            uint32_t other_root = disjoint_root(search.parent, other);
            if (own_root == other_root) continue;
            if (unit > 0 && search.area[own_root] % unit == 0 && search.area[other_root] % unit == 0)
                continue;
            unite_regions(&search, cell, other);
            reserve_way_back(grid, &search, cell);
            reserve_way_back(grid, &search, other);
        }
    }
    return job_rewind(grid->job, mark);
}

bool bricks_lay_grid(Job *job, const Bricks *bricks, const Problem *whole, Component component,
                     uint32_t attempt, Problem *rest) {
    Rect rect = rect_of(whole);
    BrickGrid grid = {job, bricks, rest, rect, .margin = pieces_reach(pieces_of(whole)) + attempt};
    grid.is_reserved = job_zalloc(job, rect_cells(rect), 1);
    if (!component_bounds(job, whole, component, &grid.bounds) || !problem_duplicate(job, whole, rest))
        return false;
    rest->fits = NULL; /* problem_fit finds them anew, between the bricks */
    rest->settled.count = rest->occurrence_count = 0;
    if (!choose_bands(&grid)) return job_ok(job);
    for (uint32_t i = 0; i < rect_cells(grid.bounds.size) && job_spend(job, 10); i++) {
        uint32_t cell = box_cell(grid.bounds, rect, i);
        if (!whole->is_open[cell]) reserve_around(&grid, cell);
    }
    reserve_for_least_supplies(&grid, component.items[0]);
    if (!reserve_corridors(&grid, attempt % 2 ? 0 : problem_area_unit(rest))) return false;
    for (Box box = {grid.bounds.top, grid.bounds.left}; next_box(&grid, &box);)
        if (takes_brick(&grid, box)) bricks_lay(job, bricks, box, rest);
    return job_ok(job);
}
