/* What the SVG pictures of tilings and of sliding puzzles share. A picture has no ids and no style sheet, so
 * many can stand in one page. */
#pragma once

#include "base/rect.h"

enum { SVG_MOST_CELLS = 250000, SVG_CELL = 20 };

/* The backdrop is a middle grey, which stands out on a light page and on a dark one. */
#define SVG_BACKDROP "#6b7280"
#define SVG_INK "#111827"

/* Fails if the board has too many cells for a picture. */
bool svg_allows(Job *job, Rect rect);

/* Opens a picture of that many units, with the backdrop drawn, and the title of a board of that size. A
 * square cell is SVG_CELL units wide. */
void svg_start(Text *svg, size_t width, size_t height, Rect rect, const char *title);
