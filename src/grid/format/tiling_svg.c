/* A board's picture, with each piece outlined as one shape. */
#include "base/svg.h"
#include "grid/format/tiling.h"

/* Okabe and Ito's palette, whose colours stay apart for colour-blind readers. */
static const uint32_t PALETTE[] = {0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7};

/* Twelve colours, then the same paler, then darker. No palette keeps so many apart for every reader, so the
 * letters have the last word. */
static uint32_t colour_of_kind(size_t kind) {
    static const uint32_t more[] = {0xdddddd, 0xaa3377, 0x99dd99, 0x8866dd, 0xffbbaa};
    size_t count = COUNT_OF(PALETTE) + COUNT_OF(more), hue = kind % count, shade = kind / count % 3;
    uint32_t colour = hue < COUNT_OF(PALETTE) ? PALETTE[hue] : more[hue - COUNT_OF(PALETTE)];
    uint32_t half = colour >> 1 & 0x7f7f7f, quarter = colour >> 2 & 0x3f3f3f;
    return shade == 0 ? colour : shade == 1 ? half + 0x808080 : half + quarter;
}

/* Whether white stands out on it more than black does. Squares stand in for sRGB's curve. */
static bool is_dark(uint32_t colour) {
    uint32_t red = colour >> 16, green = colour >> 8 & 255, blue = colour & 255;
    return 21 * red * red + 72 * green * green + 7 * blue * blue < 21 * 255 * 255;
}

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

static void draw_piece(Text *svg, const Tiling *tiling, uint32_t piece, uint32_t colour, uint8_t *traced) {
    text_string(svg, "<path fill=\"#");
    for (int shift = 20; shift >= 0; shift -= 4) text_char(svg, "0123456789abcdef"[colour >> shift & 15]);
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

/* The piece's cell that is nearest to its centre of mass. */
static uint32_t middle_cell(const Tiling *tiling, uint32_t piece) {
    const uint32_t *cells = tiling->cells + tiling->ends[piece - 1];
    int64_t size = tiling->ends[piece] - tiling->ends[piece - 1], width = tiling->grid.width;
    int64_t rows = 0, columns = 0, least = INT64_MAX;
    uint32_t middle = cells[0];
    for (int64_t i = 0; i < size; i++) {
        rows += cells[i] / width;
        columns += cells[i] % width;
    }
    for (int64_t i = 0; i < size; i++) {
        int64_t down = cells[i] / width * size - rows, across = cells[i] % width * size - columns;
        if (down * down + across * across >= least) continue;
        least = down * down + across * across;
        middle = cells[i];
    }
    return middle;
}

/* A kind for which no letter is left shows its number. */
static void label_pieces(Text *svg, const Tiling *tiling) {
    const char *letters = tiling_kind_letters(svg->job, tiling->set);
    text_string(svg, "<g font-family=\"sans-serif\" font-size=\"13\" font-weight=\"bold\" "
                     "text-anchor=\"middle\" fill=\"#000\">\n");
    for (uint32_t piece = 1; letters && piece <= tiling->pieces && job_spend(svg->job, 200); piece++) {
        size_t kind = tiling_kind(tiling, piece), cell = middle_cell(tiling, piece);
        svg_fill_in(svg, "<text x=\"@\" y=\"@\" dy=\".35em\"",
                    (size_t[]){cell % tiling->grid.width * SVG_CELL + SVG_CELL / 2,
                               cell / tiling->grid.width * SVG_CELL + SVG_CELL / 2});
        if (is_dark(colour_of_kind(kind))) text_string(svg, " fill=\"#fff\"");
        text_string(svg, letters[kind] ? ">" : " font-size=\"8\">");
        if (letters[kind]) {
            text_char(svg, letters[kind]);
        } else {
            text_number(svg, kind + 1);
        }
        text_string(svg, "</text>\n");
    }
    text_string(svg, "</g>\n");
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
        draw_piece(svg, tiling, piece,
                   tiling->set ? colour_of_kind(tiling_kind(tiling, piece))
                               : PALETTE[colours[piece] % COUNT_OF(PALETTE)],
                   traced);
    text_string(svg, "</g>\n");
    if (tiling->set) label_pieces(svg, tiling);
    text_string(svg, "</svg>\n");
    return job_ok(svg->job);
}
