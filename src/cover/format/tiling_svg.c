/* A board's picture, with each piece outlined as one shape. */
#include "base/svg.h"
#include "cover/format/tiling.h"

/* Okabe and Ito's palette, whose colours stay apart for colour-blind readers. */
static const char *const PALETTE[] = {"#e69f00", "#56b4e9", "#009e73", "#f0e442",
                                      "#0072b2", "#d55e00", "#cc79a7"};

/* A walk along a piece's edge, with the piece on the right. Heading 0 runs east along a cell's top. */
typedef struct Pen {
    int64_t row, column;
    unsigned heading;
} Pen;

static Pen stepped(Pen pen, unsigned heading) {
    static const int down[] = {0, 1, 0, -1}, across[] = {1, 0, -1, 0};
    return (Pen){pen.row + down[heading % 4], pen.column + across[heading % 4], pen.heading};
}

static size_t cell_under(const Tiling *tiling, Pen pen) {
    return (size_t)(pen.row * tiling->grid.width + pen.column);
}

static bool is_on(const Tiling *tiling, uint32_t piece, Pen pen) {
    return (uint64_t)pen.row < tiling->grid.height && (uint64_t)pen.column < tiling->grid.width &&
           tiling->piece_at[cell_under(tiling, pen)] == piece;
}

/* Draws the loop that the pen is on, a little inside the cells' edges. `traced` has a bit per cell and
 * heading. */
static void trace_loop(Text *svg, const Tiling *tiling, uint32_t piece, Pen pen, uint8_t *traced) {
    static const size_t end_x[] = {SVG_CELL - 1, SVG_CELL - 1, 1, 1},
                        end_y[] = {1, SVG_CELL - 1, SVG_CELL - 1, 1};
    const char *pattern = "M@ @";
    while (!(traced[cell_under(tiling, pen)] >> pen.heading & 1)) {
        traced[cell_under(tiling, pen)] |= (uint8_t)(1 << pen.heading);
        Pen ahead = stepped(pen, pen.heading), beyond = stepped(ahead, pen.heading + 3);
        bool turns_right = !is_on(tiling, piece, ahead),
             turns_left = !turns_right && is_on(tiling, piece, beyond);
        if (turns_right || turns_left) {
            Pen cell = turns_right ? pen : ahead;
            unsigned corner = (pen.heading + 3 * turns_left) % 4;
            svg_fill_in(svg, pattern,
                        (size_t[]){(size_t)cell.column * SVG_CELL + end_x[corner],
                                   (size_t)cell.row * SVG_CELL + end_y[corner]});
            pattern = "L@ @";
        }
        pen = turns_right ? pen : turns_left ? beyond : ahead;
        pen.heading = (pen.heading + turns_right + 3 * turns_left) % 4;
    }
    text_char(svg, 'Z');
}

static void draw_piece(Text *svg, const Tiling *tiling, uint32_t piece, unsigned colour, uint8_t *traced) {
    text_string(svg, "<path fill=\"");
    text_string(svg, PALETTE[colour % COUNT_OF(PALETTE)]);
    text_string(svg, "\" d=\"");
    /* A piece with a hole has more than one loop. Every loop runs along the top of some cell. */
    for (size_t i = tiling->ends[piece - 1]; i < tiling->ends[piece]; i++) {
        uint32_t cell = tiling->cells[i];
        Pen pen = {cell / tiling->grid.width, cell % tiling->grid.width, 0};
        if (!(traced[cell] & 1) && !is_on(tiling, piece, stepped(pen, 3)))
            trace_loop(svg, tiling, piece, pen, traced);
    }
    text_string(svg, "\"/>\n");
}

bool tiling_print_svg(Text *svg, const Board *board, const Tiling *tiling) {
    Grid grid = board->grid;
    uint8_t *traced = job_zalloc(svg->job, grid_cells(grid), 1);
    const uint8_t *colours = tiling_colours(svg->job, tiling, COUNT_OF(PALETTE));
    if (!traced || !colours) return false;
    svg_start(svg, grid, "board");
    bool has_free_cell = false;
    for (size_t cell = 0; cell < grid_cells(grid); cell++) {
        if (!board->is_free[cell] || tiling->piece_at[cell] > 0) continue;
        if (!has_free_cell) text_string(svg, "<path fill=\"#f9fafb\" d=\"");
        has_free_cell = true;
        svg_fill_in(svg, "M@.5 @.5h@v@h-@z",
                    (size_t[]){cell % grid.width * SVG_CELL, cell / grid.width * SVG_CELL, SVG_CELL - 1,
                               SVG_CELL - 1, SVG_CELL - 1});
    }
    if (has_free_cell) text_string(svg, "\"/>\n");
    text_string(svg, "<g stroke=\"" SVG_INK "\" stroke-width=\"1.5\" stroke-linejoin=\"round\">\n");
    for (uint32_t piece = 1; piece <= tiling->pieces; piece++)
        draw_piece(svg, tiling, piece, colours[piece], traced);
    text_string(svg, "</g>\n</svg>\n");
    return job_ok(svg->job);
}
