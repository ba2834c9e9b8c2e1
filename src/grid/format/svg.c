/* A board's SVG picture, with each piece outlined as one shape. Layers stand side by side, a few to a row. */
#include "base/svg.h"
#include "grid/format/format.h"

enum { SEAM_MARGIN = 16, CAPTION = 14, LAYER_GAP = 10, LEAST_LAYERS_ACROSS = 6 };

typedef struct Canvas {
    Text *svg;
    const Tiling *tiling;
    const Lattice *lattice;
    Pixel margin, layer_step; /* before the first cell of a layer, and from one layer to the next */
    int32_t layers_across;
    Pixel size;
    const uint8_t *colours; /* per piece */
    uint8_t *traced;        /* per cell, a bit for each side */
} Canvas;

/* One side of a cell. It runs clockwise, from the corner that has the same number. */
typedef struct CellEdge {
    uint32_t cell;
    unsigned side;
} CellEdge;

enum { CENTRE = MOST_SIDES }; /* may stand for a corner */

static Pixel corner_of(const Canvas *canvas, uint32_t cell, unsigned corner) {
    const Lattice *lattice = canvas->lattice;
    Point point = space_point(canvas->tiling->space, cell);
    const CellGeometry *geometry = &lattice->geometry[lattice_parity(lattice, point)];
    Pixel own = corner == CENTRE ? geometry->centre : geometry->corners[corner];
    own.x += canvas->margin.x + point.column * lattice->column_step.x + point.row * lattice->row_step.x;
    own.y += canvas->margin.y + point.row * lattice->row_step.y;
    return (Pixel){own.x + point.layer % canvas->layers_across * canvas->layer_step.x,
                   own.y + point.layer / canvas->layers_across * canvas->layer_step.y};
}

/* The canvas comes with no margin, and one layer across. */
static void lay_out_layers(Canvas *canvas) {
    Space space = canvas->tiling->space;
    Pixel margin = {space.grid->joins_columns ? SEAM_MARGIN : 0, space.grid->joins_rows ? SEAM_MARGIN : 0};
    Pixel layer = {0, 0};
    for (unsigned corner = 0; corner < canvas->lattice->sides; corner++) {
        Pixel pixel = corner_of(canvas, space.rows * space.columns - 1, corner);
        layer = (Pixel){MAX(layer.x, pixel.x + 2 * margin.x), MAX(layer.y, pixel.y + 2 * margin.y)};
    }
    if (lattice_is_solid(canvas->lattice)) {
        margin.y = CAPTION;
        layer = (Pixel){MAX(layer.x, 2 * SVG_CELL), layer.y + CAPTION};
    }
    /* More stand in a row where the picture would be higher than wide. */
    int32_t layers = (int32_t)space.layers, across = MIN(layers, LEAST_LAYERS_ACROSS);
    while (across < layers && (int64_t)across * across * layer.x < (int64_t)layers * layer.y) across++;
    Pixel step = {layer.x + LAYER_GAP, layer.y + LAYER_GAP};
    canvas->margin = margin;
    canvas->layer_step = step;
    canvas->layers_across = across;
    canvas->size = (Pixel){across * step.x - LAYER_GAP, (layers + across - 1) / across * step.y - LAYER_GAP};
}

static Pixel centre_of(const Canvas *canvas, uint32_t cell) { return corner_of(canvas, cell, CENTRE); }

/* With text_format here, a large picture takes three times as long. */
static void path_to(Text *svg, char command, Pixel pixel) {
    text_char(svg, command);
    text_number(svg, (uint64_t)pixel.x);
    text_char(svg, ' ');
    text_number(svg, (uint64_t)pixel.y);
}

static void name_layers(const Canvas *canvas) {
    Space space = canvas->tiling->space;
    text_string(canvas->svg, "<g font-family=\"sans-serif\" font-size=\"9\" fill=\"#fff\">\n");
    for (uint32_t layer = 0; layer < space.layers && job_spend(canvas->svg->job, 100); layer++) {
        Pixel corner = corner_of(canvas, layer * space.rows * space.columns, 0);
        text_format(canvas->svg, "<text x=\"%d\" y=\"%d\">layer %u</text>\n", corner.x + 1, corner.y - 4,
                    layer + 1);
    }
    text_string(canvas->svg, "</g>\n");
}

/* Two edges of the board are joined so that their arrows meet: single ones at the sides, and double ones at
 * the top and bottom. */
static void mark_seams(const Canvas *canvas) {
    enum { INSET = 5 };
    const Grid *grid = canvas->tiling->space.grid;
    Pixel size = canvas->size, margin = canvas->margin;
    text_string(canvas->svg, "<path fill=\"none\" stroke=\"#fff\" stroke-width=\"1.5\" d=\"");
    for (int side = 0; side < 2; side++) {
        Pixel at = side == 0 ? (Pixel){INSET, INSET} : (Pixel){size.x - INSET, size.y - INSET};
        text_format(canvas->svg, "M%d %dV%dM%d %d%s", at.x, margin.y, size.y - margin.y, at.x, size.y / 2,
                    side == 1 && grid->is_twisted ? "m-4 3l4-6l4 6" : "m-4-3l4 6l4-6");
        if (grid->joins_rows)
            text_format(canvas->svg, "M%d %dH%dM%d %dm-6-4l6 4l-6 4m6-8l6 4l-6 4", margin.x, at.y,
                        size.x - margin.x, size.x / 2, at.y);
    }
    text_string(canvas->svg, "\"/>\n");
}

/* The first are Okabe and Ito's palette, whose colours stay apart for colour-blind readers. */
enum { SAFE_COLOURS = 7 };
static const uint32_t PALETTE[] = {0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00,
                                   0xcc79a7, 0xdddddd, 0xaa3377, 0x99dd99, 0x8866dd, 0xffbbaa};

/* Kinds take the whole palette, then the same paler, then darker. No palette keeps so many apart for every
 * reader, so the letters have the last word. */
static uint32_t colour_of_piece(const Canvas *canvas, uint32_t piece) {
    if (!canvas->tiling->set) return PALETTE[canvas->colours[piece] % SAFE_COLOURS];
    size_t kind = tiling_kind(canvas->tiling, piece);
    uint32_t colour = PALETTE[kind % COUNT_OF(PALETTE)];
    uint32_t half = colour >> 1 & 0x7f7f7f, quarter = colour >> 2 & 0x3f3f3f;
    const uint32_t shades[] = {colour, half + 0x808080, half + quarter};
    return shades[kind / COUNT_OF(PALETTE) % COUNT_OF(shades)];
}

/* Whether white stands out on it more than black does. The weights are sRGB's for luminance, in hundredths,
 * and squares stand in for its curve. */
static bool is_dark(uint32_t colour) {
    uint32_t red = colour >> 16, green = colour >> 8 & 255, blue = colour & 255;
    return 21 * red * red + 72 * green * green + 7 * blue * blue < 21 * 255 * 255;
}

static Point step_across(const Canvas *canvas, CellEdge edge) {
    return lattice_steps(canvas->lattice, space_point(canvas->tiling->space, edge.cell))[edge.side];
}

typedef enum Joint { JOINT_NONE, JOINT_WITHIN, JOINT_ACROSS_SEAM } Joint;

/* Whether the piece goes on beyond the edge, and in which cell. */
static Joint joint_at(const Canvas *canvas, CellEdge edge, uint32_t *other) {
    const Tiling *tiling = canvas->tiling;
    Point step = step_across(canvas, edge);
    Point beyond = point_plus(space_point(tiling->space, edge.cell), step);
    if (!space_cell(tiling->space, beyond, other) || tiling->piece_at[*other] != tiling->piece_at[edge.cell])
        return JOINT_NONE;
    Point own = tiling_point(tiling, edge.cell);
    if (space_is_upside_down(tiling->space, own)) step.row = -step.row;
    if (points_compare(tiling_point(tiling, *other), point_plus(own, step)) != 0) return JOINT_NONE;
    return points_compare(beyond, space_point(tiling->space, *other)) == 0 ? JOINT_WITHIN : JOINT_ACROSS_SEAM;
}

/* Goes round the corner at which the edge ends, to the next edge of the piece's outline. Sums the ways from
 * there to the centres of the cells that it passes. */
static CellEdge next_on_outline(const Canvas *canvas, CellEdge edge, Pixel *inwards) {
    for (uint32_t other = 0;;) {
        edge.side = (edge.side + 1) % canvas->lattice->sides;
        Pixel corner = corner_of(canvas, edge.cell, edge.side), centre = centre_of(canvas, edge.cell);
        *inwards = (Pixel){inwards->x + centre.x - corner.x, inwards->y + centre.y - corner.y};
        if (joint_at(canvas, edge, &other) != JOINT_WITHIN) return edge;
        Point back = point_minus((Point){0}, step_across(canvas, edge));
        edge = (CellEdge){other, 0};
        while (points_compare(step_across(canvas, edge), back) != 0) edge.side++;
    }
}

/* One unit that way, unless the way is no more than the rounding of centres. */
static int32_t nudge(int32_t way) { return MAX(-1, MIN(way / 3, 1)); }

/* Draws the loop that the edge is on, a little inside the cells. Edges that go straight on need no point. */
static void trace_loop(const Canvas *canvas, CellEdge edge) {
    char command = 'M';
    while (!(canvas->traced[edge.cell] >> edge.side & 1) && job_spend(canvas->svg->job, 300)) {
        canvas->traced[edge.cell] |= (uint8_t)(1 << edge.side);
        Pixel inwards = {0, 0}, from = corner_of(canvas, edge.cell, edge.side);
        edge = next_on_outline(canvas, edge, &inwards);
        Pixel corner = corner_of(canvas, edge.cell, edge.side);
        Pixel to = corner_of(canvas, edge.cell, (edge.side + 1) % canvas->lattice->sides);
        if (from.x + to.x == 2 * corner.x && from.y + to.y == 2 * corner.y) continue;
        path_to(canvas->svg, command, (Pixel){corner.x + nudge(inwards.x), corner.y + nudge(inwards.y)});
        command = 'L';
    }
    text_char(canvas->svg, 'Z');
}

static void start_path(const Canvas *canvas, uint32_t piece) {
    text_format(canvas->svg, "<path fill=\"#%06x\" d=\"", colour_of_piece(canvas, piece));
}

/* A piece with a hole, in several layers or across a seam has more than one loop. */
static void draw_piece(const Canvas *canvas, uint32_t piece) {
    const Tiling *tiling = canvas->tiling;
    start_path(canvas, piece);
    for (unsigned side = 0; side < canvas->lattice->sides; side++) {
        for (size_t i = tiling->ends[piece - 1]; i < tiling->ends[piece]; i++) {
            CellEdge edge = {tiling->cells[i], side};
            uint32_t other = 0;
            if (!(canvas->traced[edge.cell] >> side & 1) && joint_at(canvas, edge, &other) != JOINT_WITHIN)
                trace_loop(canvas, edge);
        }
    }
    text_string(canvas->svg, "\"/>\n");
}

/* Where a piece goes on across a seam, a tab sticks out of the board. Where it goes on in the layer before,
 * its cell has a ring at the top left, and for the next layer a dot at the bottom right. */
static void draw_links(const Canvas *canvas, uint32_t cell) {
    static const Pixel tab[] = {{7, -5}, {15, -5}, {15, 5}, {7, 5}}; /* from the centre, if it points right */
    Pixel centre = centre_of(canvas, cell);
    for (CellEdge edge = {cell, 0}; edge.side < canvas->lattice->neighbours; edge.side++) {
        uint32_t other = 0;
        Joint joint = joint_at(canvas, edge, &other);
        Point step = step_across(canvas, edge);
        if (joint == JOINT_ACROSS_SEAM) {
            start_path(canvas, canvas->tiling->piece_at[cell]);
            for (size_t i = 0; i < COUNT_OF(tab); i++)
                path_to(canvas->svg, i == 0 ? 'M' : 'L',
                        (Pixel){centre.x + tab[i].x * step.column + tab[i].y * step.row,
                                centre.y + tab[i].x * step.row + tab[i].y * step.column});
            text_string(canvas->svg, "\"/>\n");
        } else if (joint == JOINT_WITHIN && step.layer != 0) {
            text_format(
                canvas->svg, "<circle cx=\"%d\" cy=\"%d\" r=\"1.8\" stroke-width=\".8\" fill=\"%s\"/>\n",
                centre.x + 6 * step.layer, centre.y + 6 * step.layer, step.layer > 0 ? SVG_INK : "#fff");
        }
    }
}

/* A kind for which no letter is left shows its number. */
static void label_cell(const Canvas *canvas, uint32_t cell, const char *letters) {
    uint32_t piece = canvas->tiling->piece_at[cell];
    size_t index = canvas->tiling->set ? tiling_kind(canvas->tiling, piece) : piece;
    Pixel centre = centre_of(canvas, cell);
    text_format(canvas->svg, "<text x=\"%d\" y=\"%d\" dy=\".35em\"%s", centre.x, centre.y,
                is_dark(colour_of_piece(canvas, piece)) ? " fill=\"#fff\"" : "");
    if (letters[index]) {
        text_format(canvas->svg, ">%c</text>\n", letters[index]);
    } else {
        text_format(canvas->svg, " font-size=\"8\">%zu</text>\n", index + 1);
    }
}

/* A layer may show a piece in several bits, so on cubes every cell has its letter. Elsewhere the middle one
 * in reading order has. */
static void label_pieces(const Canvas *canvas) {
    const Tiling *tiling = canvas->tiling;
    Text *svg = canvas->svg;
    bool is_solid = lattice_is_solid(canvas->lattice);
    const char *letters =
        tiling->set ? tiling_kind_letters(svg->job, tiling->set) : tiling_letters(svg->job, tiling);
    text_format(svg,
                "<g font-family=\"sans-serif\" font-size=\"%d\" font-weight=\"bold\" text-anchor=\"middle\" "
                "fill=\"#000\">\n",
                is_solid || canvas->lattice->parities > 1 ? 10 : 13);
    for (uint32_t piece = 1; letters && piece <= tiling->pieces; piece++) {
        const uint32_t *cells = tiling->cells + tiling->ends[piece - 1];
        size_t size = tiling->ends[piece] - tiling->ends[piece - 1];
        if (!job_spend(svg->job, 300 * size)) return;
        for (size_t i = 0; i < size; i++)
            if (is_solid || i == size / 2) label_cell(canvas, cells[i], letters);
    }
    text_string(svg, "</g>\n");
}

static void draw_free_cells(const Canvas *canvas, const Board *board) {
    Text *svg = canvas->svg;
    bool has_free_cell = false;
    for (uint32_t cell = 0; cell < rect_cells(board->rect) && job_spend(svg->job, 100); cell++) {
        if (!board->is_free[cell] || canvas->tiling->piece_at[cell] > 0) continue;
        if (!has_free_cell) text_string(svg, "<path fill=\"#f9fafb\" stroke=\"" SVG_BACKDROP "\" d=\"");
        has_free_cell = true;
        for (unsigned corner = 0; corner < canvas->lattice->sides; corner++)
            path_to(svg, corner == 0 ? 'M' : ' ', corner_of(canvas, cell, corner));
        text_char(svg, 'z');
    }
    if (has_free_cell) text_string(svg, "\"/>\n");
}

bool tiling_print_svg(Text *svg, const Board *board, const Tiling *tiling) {
    Job *job = svg->job;
    Space space = board->space;
    Canvas canvas = {svg, tiling, space.grid->lattice, .layers_across = 1};
    canvas.colours = tiling_colours(job, tiling, SAFE_COLOURS);
    canvas.traced = job_zalloc(job, rect_cells(board->rect), 1);
    if (!canvas.traced || !canvas.colours) return false;
    lay_out_layers(&canvas);
    Phrase title = phrase_format(space_is_flat_squares(space) ? "board" : "board: %s", space.grid->name);
    svg_start(svg, (size_t)canvas.size.x, (size_t)canvas.size.y, space_layer(space), title.text);
    bool is_solid = lattice_is_solid(canvas.lattice);
    if (is_solid) name_layers(&canvas);
    if (space_wraps(space)) mark_seams(&canvas);
    draw_free_cells(&canvas, board);
    text_string(svg, "<g stroke=\"" SVG_INK "\" stroke-width=\"1.5\" stroke-linejoin=\"round\">\n");
    for (uint32_t piece = 1; piece <= tiling->pieces; piece++) draw_piece(&canvas, piece);
    if (is_solid || space_wraps(space))
        for (size_t i = 0; i < tiling->ends[tiling->pieces] && job_spend(job, 300); i++)
            draw_links(&canvas, tiling->cells[i]);
    text_string(svg, "</g>\n");
    if (tiling->set || is_solid) label_pieces(&canvas);
    text_string(svg, "</svg>\n");
    return job_ok(job);
}
