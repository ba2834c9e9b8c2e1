/* A layout as text. */
#include "domino/layout.h"

void domino_print(Text *json, size_t serial, const int64_t numbers[4]) {
    if (serial > 1) text_char(json, ',');
    for (size_t i = 0; i < 4; i++) {
        text_char(json, i == 0 ? '[' : ',');
        if (numbers[i] < 0) text_char(json, '-');
        text_number(json, numbers[i] < 0 ? 0 - (uint64_t)numbers[i] : (uint64_t)numbers[i]);
    }
    text_char(json, ']');
}

void layout_print(Text *json, const Layout *layout) {
    int64_t width = layout->grid.width;
    text_char(json, '[');
    for (size_t i = 0; i < layout_dominoes(layout) && job_ok(json->job); i++) {
        int64_t first = layout->first_ends[i], second = first + layout_step(layout, layout->partner[first]);
        domino_print(
            json, i + 1,
            (int64_t[]){first / width + 1, first % width + 1, second / width + 1, second % width + 1});
    }
    text_char(json, ']');
}

void layout_print_letters(Text *text, const Layout *layout) {
    for (size_t cell = 0; cell < grid_cells(layout->grid) && job_ok(text->job); cell++) {
        if (cell > 0 && cell % layout->grid.width == 0) text_char(text, '\n');
        text_char(text, DOMINO_HALVES[layout->partner[cell]]);
    }
}
