/* Pictures of a rectangle in its orientations, and the least of them. */
#include "base/rect.h"

char *rect_print(Text *text, Rect rect, const char *marks, unsigned orientation, char separator) {
    Rect image = rect_oriented(rect, orientation);
    char *picture = text_extend(text, rect_cells(image) + image.height - 1);
    if (!picture) return NULL;
    /* Going down or right in the image adds a fixed step to the cell that is read. */
    unsigned inverse = orientation_undone(orientation);
    uint32_t first = cell_oriented((Point){0, 0}, image, inverse);
    uint32_t down = cell_oriented((Point){1, 0}, image, inverse) - first;
    uint32_t right = cell_oriented((Point){0, 1}, image, inverse) - first;
    char *out = picture;
    for (uint32_t row = 0; row < image.height; row++) {
        if (!job_spend(text->job, 2 * image.width + 4)) return NULL;
        if (row > 0) *out++ = separator;
        for (uint32_t column = 0; column < image.width; column++)
            *out++ = marks[first + row * down + column * right];
    }
    return picture;
}

bool rect_print_least(Text *least, ImagePrinter print, const void *puzzle) {
    Text image = {.job = least->job};
    for (unsigned orientation = 0; orientation < TURNS_AND_FLIPS; orientation++) {
        image.length = 0;
        print(&image, puzzle, orientation);
        if (!job_ok(least->job)) return false;
        bool is_less = least->length == 0 || span_compare(text_span(&image), text_span(least)) < 0;
        if (image.length == 0 || !is_less) continue;
        SWAP(*least, image);
    }
    return true;
}
