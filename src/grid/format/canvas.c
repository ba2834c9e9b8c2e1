#include "grid/format/canvas.h"

#include <stdio.h>

enum { SEAM_MARGIN = 16, CAPTION = 14, LAYER_GAP = 10 };

static Spot spot_of(const Lattice *lattice, Place place, unsigned corner) {
    Spot own = lattice->phases[lattice_phase(lattice, place)].corners[corner];
    return (Spot){own.x + place.column * lattice->column_step.x + place.row * lattice->row_step.x,
                  own.y + place.row * lattice->row_step.y};
}

Canvas canvas_of(Space space) {
    const Lattice *lattice = space.kind->lattice;
    Canvas canvas = {space,
                     {space.kind->joins_columns ? SEAM_MARGIN : 0, space.kind->joins_rows ? SEAM_MARGIN : 0},
                     .layers_across = 1};
    Spot layer = {0, 0};
    for (unsigned corner = 0; corner < lattice->sides; corner++) {
        Spot spot = spot_of(lattice, (Place){(int32_t)space.rows - 1, (int32_t)space.columns - 1}, corner);
        layer =
            (Spot){MAX(layer.x, spot.x + 2 * canvas.margin.x), MAX(layer.y, spot.y + 2 * canvas.margin.y)};
    }
    if (lattice_is_solid(lattice)) {
        canvas.margin.y = CAPTION;
        layer = (Spot){MAX(layer.x, 2 * SVG_CELL), layer.y + CAPTION};
    }
    canvas.layer_step = (Spot){layer.x + LAYER_GAP, layer.y + LAYER_GAP};
    /* Up to six in a row, and more where the picture would be higher than wide. */
    while (canvas.layers_across < space.layers &&
           (canvas.layers_across < 6 ||
            (int64_t)canvas.layers_across * canvas.layers_across * layer.x < (int64_t)space.layers * layer.y))
        canvas.layers_across++;
    canvas.size =
        (Spot){(int32_t)canvas.layers_across * canvas.layer_step.x - LAYER_GAP,
               (int32_t)divide_up(space.layers, canvas.layers_across) * canvas.layer_step.y - LAYER_GAP};
    return canvas;
}

Spot canvas_corner(const Canvas *canvas, uint32_t cell, unsigned corner) {
    Place place = space_place(canvas->space, cell);
    Spot spot = spot_of(canvas->space.kind->lattice, place, corner);
    int32_t across = (int32_t)canvas->layers_across;
    return (Spot){spot.x + canvas->margin.x + place.layer % across * canvas->layer_step.x,
                  spot.y + canvas->margin.y + place.layer / across * canvas->layer_step.y};
}

Spot canvas_centre(const Canvas *canvas, uint32_t cell) {
    int32_t sides = (int32_t)canvas->space.kind->lattice->sides;
    Spot sum = {0, 0};
    for (int32_t corner = 0; corner < sides; corner++) {
        Spot spot = canvas_corner(canvas, cell, (unsigned)corner);
        sum = (Spot){sum.x + spot.x, sum.y + spot.y};
    }
    return (Spot){sum.x / MAX(sides, 1), sum.y / MAX(sides, 1)};
}

static void name_layers(Text *svg, const Canvas *canvas) {
    Space space = canvas->space;
    text_string(svg, "<g font-family=\"sans-serif\" font-size=\"9\" fill=\"#fff\">\n");
    for (uint32_t layer = 0; layer < space.layers && job_spend(svg->job, 100); layer++) {
        Spot corner = canvas_corner(canvas, layer * space.rows * space.columns, 0);
        svg_fill_in(svg, "<text x=\"@\" y=\"@\">layer @</text>\n",
                    (size_t[]){(size_t)corner.x + 1, (size_t)corner.y - 4, layer + 1});
    }
    text_string(svg, "</g>\n");
}

/* Two edges are joined so that their arrows meet: single ones at the sides, and double ones at the top and
 * bottom. */
static void mark_seams(Text *svg, const Canvas *canvas) {
    const GridKind *kind = canvas->space.kind;
    size_t width = (size_t)canvas->size.x, height = (size_t)canvas->size.y, left = (size_t)canvas->margin.x,
           top = (size_t)canvas->margin.y;
    text_string(svg, "<path fill=\"none\" stroke=\"#fff\" stroke-width=\"1.5\" d=\"");
    for (size_t side = 0; side < 2; side++) {
        size_t x = side ? width - 5 : 5, y = side ? height - 5 : 5;
        svg_fill_in(svg, "M@ @V@", (size_t[]){x, top, height - top});
        svg_fill_in(svg, side && kind->is_twisted ? "M@ @m-4 3l4-6l4 6" : "M@ @m-4-3l4 6l4-6",
                    (size_t[]){x, height / 2});
        if (kind->joins_rows)
            svg_fill_in(svg, "M@ @H@M@ @m-6-4l6 4l-6 4m6-8l6 4l-6 4",
                        (size_t[]){left, y, width - left, width / 2, y});
    }
    text_string(svg, "\"/>\n");
}

void canvas_start(Text *svg, const Canvas *canvas) {
    Space space = canvas->space;
    char title[40] = "board";
    if (!space_is_flat_squares(space)) (void)snprintf(title, sizeof title, "board: %s", space.kind->name);
    svg_start(svg, (size_t)canvas->size.x, (size_t)canvas->size.y, (Grid){space.rows, space.columns}, title);
    if (lattice_is_solid(space.kind->lattice)) name_layers(svg, canvas);
    if (space_wraps(space)) mark_seams(svg, canvas);
}
