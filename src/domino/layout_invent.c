/* Makes a puzzle from a seed.
 *
 * A hole is shut in only by a ring of dominoes laid end to end around it. So this picks a pen for the hole,
 * either the whole board or a rectangle with such a ring, fills everything in stripes, and then shuffles the
 * stripes by turning pairs of dominoes. The pen's size sets the reach. */
#include "base/random.h"
#include "domino/layout.h"

enum { SHUFFLES = 12 };

/* From `first` up to `end`, along the rows or the columns. */
typedef struct Interval {
    size_t first, end;
} Interval;

static void fill(Job *job, Layout *layout, Interval rows, Interval columns, Direction direction) {
    for (size_t row = rows.first; row < rows.end; row += direction == DOWN ? 2 : 1)
        for (size_t column = columns.first; column < columns.end && job_spend(job, 3);
             column += direction == RIGHT ? 2 : 1)
            layout_join(layout, row * layout->grid.width + column, direction);
}

/* Fills what lies between two rectangles. The strips above, below, left and right must be of even
 * thickness. */
static void fill_between(Job *job, Layout *layout, Interval rows, Interval columns, Interval inner_rows,
                         Interval inner_columns) {
    fill(job, layout, (Interval){rows.first, inner_rows.first}, columns, DOWN);
    fill(job, layout, (Interval){inner_rows.end, rows.end}, columns, DOWN);
    fill(job, layout, inner_rows, (Interval){columns.first, inner_columns.first}, RIGHT);
    fill(job, layout, inner_rows, (Interval){inner_columns.end, columns.end}, RIGHT);
}

static Interval widened(Interval range) { return (Interval){range.first - 1, range.end + 1}; }

static void fill_ring(Job *job, Layout *layout, Interval rows, Interval columns) {
    fill(job, layout, (Interval){rows.first - 1, rows.first}, (Interval){columns.first - 1, columns.end},
         RIGHT);
    fill(job, layout, (Interval){rows.first - 1, rows.end}, (Interval){columns.end, columns.end + 1}, DOWN);
    fill(job, layout, (Interval){rows.end, rows.end + 1}, (Interval){columns.first, columns.end + 1}, RIGHT);
    fill(job, layout, (Interval){rows.first, rows.end + 1}, (Interval){columns.first - 1, columns.first},
         DOWN);
}

/* A range of odd length, at an odd distance from both ends of the side. */
static Interval random_pen(Random *generator, size_t side) {
    size_t places = side / 2, taken = 1 + random_below(generator, places),
           first = 1 + 2 * random_below(generator, places - taken + 1);
    return (Interval){first, first + 2 * taken - 1};
}

/* One cell at an even distance from both ends. */
static Interval random_spot(Random *generator, Interval range) {
    size_t first = range.first + 2 * random_below(generator, (range.end - range.first + 1) / 2);
    return (Interval){first, first + 1};
}

/* Whether lines `first` and `first + 1` are both in the range. */
static bool holds_pair(Interval range, size_t first) { return first >= range.first && first + 1 < range.end; }
static bool avoids_ring(Interval pen, size_t first) { return first + 2 < pen.first || first > pen.end; }

static void shuffle(Job *job, Random *generator, Layout *layout, Interval rows, Interval columns) {
    size_t width = layout->grid.width;
    for (size_t row = 0; row + 1 < layout->grid.height; row++) {
        for (size_t column = 0, cell = row * width; column + 1 < width && job_spend(job, 6);
             column++, cell++) {
            bool lie = layout->partner[cell] == RIGHT && layout->partner[cell + width] == RIGHT,
                 stand = layout->partner[cell] == DOWN && layout->partner[cell + 1] == DOWN;
            bool may_turn = (holds_pair(rows, row) && holds_pair(columns, column)) ||
                            avoids_ring(rows, row) || avoids_ring(columns, column);
            if (!(lie || stand) || !may_turn || random_word(generator) % 2 == 0) continue;
            layout_join(layout, cell, lie ? DOWN : RIGHT);
            layout_join(layout, cell + (lie ? 1 : width), lie ? DOWN : RIGHT);
        }
    }
}

bool layout_check_sides(Job *job, Grid grid) {
    return grid_cells(grid) % 2 == 1 ||
           JOB_REJECT(job, "n is %u and m is %u, but both must be odd to leave exactly one empty cell",
                      grid.height, grid.width);
}

bool layout_invent(Job *job, Grid grid, int64_t seed, Layout *layout) {
    if (!layout_check_sides(job, grid) || !layout_start(job, grid, layout)) return false;
    Random generator = random_seeded(seed, 0);
    Interval all_rows = {0, grid.height}, all_columns = {0, grid.width}, rows = all_rows,
             columns = all_columns;
    if (MIN(grid.height, grid.width) > 1 && random_below(&generator, 4) > 0) {
        rows = random_pen(&generator, grid.height);
        columns = random_pen(&generator, grid.width);
        fill_ring(job, layout, rows, columns);
        fill_between(job, layout, all_rows, all_columns, widened(rows), widened(columns));
    }
    Interval hole_row = random_spot(&generator, rows), hole_column = random_spot(&generator, columns);
    layout->hole = (uint32_t)(hole_row.first * grid.width + hole_column.first);
    fill_between(job, layout, rows, columns, hole_row, hole_column);
    for (int round = 0; round < SHUFFLES && job_ok(job); round++)
        shuffle(job, &generator, layout, rows, columns);
    layout->first_ends = job_alloc(job, layout_dominoes(layout), sizeof(uint32_t));
    for (uint32_t cell = 0, count = 0; layout->first_ends && cell < grid_cells(grid) && job_spend(job, 3);
         cell++)
        if (layout->partner[cell] >= RIGHT) layout->first_ends[count++] = cell;
    return job_ok(job);
}
