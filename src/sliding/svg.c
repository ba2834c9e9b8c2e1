/* The SVG pictures of sliding puzzles. */
#include "base/svg.h"
#include "sliding/sliding.h"

#define WHITE "#f9fafb"
#define BLUE "#56b4e9"
#define ORANGE "#e69f00"

/* In picture units. */
typedef struct SvgBox {
    uint32_t x, y, width, height;
} SvgBox;

/* The box that has these two cells in opposite corners, less a margin on each side. */
static SvgBox box_of_cells(Rect rect, size_t one, size_t other, uint32_t margin) {
    uint32_t first = (uint32_t)MIN(one, other), last = (uint32_t)MAX(one, other);
    uint32_t left = first % rect.width, top = first / rect.width;
    return (SvgBox){.x = left * SVG_CELL + margin,
                    .y = top * SVG_CELL + margin,
                    .width = (last % rect.width - left + 1) * SVG_CELL - 2 * margin,
                    .height = (last / rect.width - top + 1) * SVG_CELL - 2 * margin};
}

static void print_box(Text *svg, SvgBox box, const char *attributes) {
    text_format(svg, "<rect x=\"%u\" y=\"%u\" width=\"%u\" height=\"%u\" %s/>\n", box.x, box.y, box.width,
                box.height, attributes);
}

/* `reached` is as in draw_dominoes. A number keeps clear of an orange square. */
static void print_domino_numbers(Text *svg, const Layout *layout, const uint32_t *reached) {
    size_t dominoes = layout_dominoes(layout);
    int font_size = 9;
    if (dominoes >= 100) font_size = dominoes < 10000 ? 6 : 4;
    text_format(svg, "<g fill=\"%s\" font-family=\"sans-serif\" font-size=\"%d\" text-anchor=\"middle\">\n",
                SVG_INK, font_size);
    for (size_t number = 1; number <= dominoes; number++) {
        size_t cell =
            reached[number] ? partner_of(layout, reached[number] - 1) : layout->first_ends[number - 1];
        SvgBox box = box_of_cells(layout->rect, cell, reached[number] ? cell : partner_of(layout, cell), 0);
        text_format(svg, "<text x=\"%u\" y=\"%u\" dy=\".35em\">%zu</text>\n", box.x + box.width / 2,
                    box.y + box.height / 2, number);
    }
}

/* Blue dominoes can slide, and an orange square marks each cell that the hole can reach. */
static void draw_dominoes(Text *svg, const Layout *layout) {
    ReachCursor cursor;
    if (!reach_cursor_start(svg->job, layout, &cursor)) return;
    const uint32_t *holes = cursor.reach.holes;
    size_t dominoes = layout_dominoes(layout);
    /* By a domino's number: the cell of it that the hole reaches, plus 1; or 0. */
    uint32_t *reached = job_zalloc(svg->job, dominoes + 1, sizeof *reached);
    if (!reached) return;
    for (size_t i = 1; i < cursor.reach.positions; i++) reached[cursor.domino_at[holes[i]]] = holes[i] + 1;
    for (int can_slide = 0; can_slide <= 1; can_slide++) {
        text_format(svg, "<g fill=\"%s\" stroke=\"" SVG_INK "\">\n", can_slide ? BLUE : WHITE);
        for (size_t i = 0; i < dominoes; i++) {
            if ((reached[i + 1] > 0) != can_slide) continue;
            size_t cell = layout->first_ends[i];
            print_box(svg, box_of_cells(layout->rect, cell, partner_of(layout, cell), 1), "rx=\"3\"");
        }
        text_string(svg, "</g>\n");
    }
    text_string(svg, "<g fill=\"" ORANGE "\" stroke=\"" SVG_INK "\" stroke-width=\".5\">\n");
    for (size_t i = 1; i < cursor.reach.positions; i++)
        print_box(svg, box_of_cells(layout->rect, holes[i], holes[i], 5), "rx=\"3\"");
    text_string(svg, "</g>\n<g fill=\"" SVG_INK "\" stroke=\"" ORANGE "\" stroke-width=\"2\">\n");
    print_box(svg, box_of_cells(layout->rect, layout->hole, layout->hole, 2), "rx=\"3\"");
    text_string(svg, "</g>\n");
    print_domino_numbers(svg, layout, reached);
    text_string(svg, "</g>\n");
}

/* A gap in the frame, with an arrow in it. It is drawn for the right edge, and turned about the last cell. */
static void print_exit(Text *svg, Goal goal) {
    const Car *car = goal.car;
    uint32_t along = (goal.way > 0 ? car->lane_length - 1 : 0) * SVG_CELL + SVG_CELL / 2;
    uint32_t across = car->lane * SVG_CELL + SVG_CELL / 2;
    int degrees = (car->is_upright ? 90 : 0) + (goal.way < 0 ? 180 : 0);
    text_format(svg, "<g transform=\"translate(%u %u) rotate(%d)\"><title>exit</title>",
                car->is_upright ? across : along, car->is_upright ? along : across, degrees);
    text_string(svg, "<path d=\"M10-10h3v20h-3z\" fill=\"" ORANGE "\"/>"
                     "<path d=\"M8.5-4 13 0 8.5 4z\" fill=\"" SVG_INK "\"/></g>\n");
}

#define CAR_ATTRIBUTES(colour) "rx=\"4\" stroke=\"" SVG_INK "\" fill=\"" colour "\""

/* The goal is orange, and so is the gap at its exit. */
static void draw_cars(Text *svg, const Lot *lot) {
    text_string(svg, "<path fill=\"" WHITE "\" stroke=\"" SVG_BACKDROP "\" stroke-width=\".5\" d=\"");
    for (size_t cell = 0; cell < rect_cells(lot->rect) && job_spend(svg->job, 40); cell++) {
        if (mark_is_wall(lot->marks[cell])) continue;
        SvgBox box = box_of_cells(lot->rect, cell, cell, 0);
        text_format(svg, "M%u %uh%uv%uh-%uz", box.x, box.y, box.width, box.height, box.width);
    }
    text_string(svg, "\"/>\n<g font-family=\"sans-serif\" font-size=\"11\" font-weight=\"bold\" "
                     "text-anchor=\"middle\">\n");
    for (const Car *car = lot->cars; car < lot->cars + lot->car_count; car++) {
        uint32_t place = car_place(car, lot->start);
        SvgBox box = box_of_cells(lot->rect, car_cell(car, place), car_cell(car, place + car->length - 1), 2);
        print_box(svg, box, car == lot->goal.car ? CAR_ATTRIBUTES(ORANGE) : CAR_ATTRIBUTES(BLUE));
        text_format(svg, "<text x=\"%u\" y=\"%u\" dy=\".35em\" fill=\"" SVG_INK "\">%c</text>\n",
                    box.x + box.width / 2, box.y + box.height / 2, car->letter);
    }
    text_string(svg, "</g>\n");
    if (lot->goal.car) print_exit(svg, lot->goal);
}

bool sliding_print_svg(Text *svg, const Sliding *sliding) {
    Rect rect = sliding->lot ? sliding->lot->rect : sliding->layout.rect;
    const char *title = sliding->lot ? "board of sliding cars" : "board of sliding dominoes";
    if (!svg_allows(svg->job, rect)) return false;
    svg_start(svg, (size_t)rect.width * SVG_CELL, (size_t)rect.height * SVG_CELL, rect, title);
    if (sliding->lot) draw_cars(svg, sliding->lot);
    if (!sliding->lot) draw_dominoes(svg, &sliding->layout);
    text_string(svg, "</svg>\n");
    return job_ok(svg->job);
}
