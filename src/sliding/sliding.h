/* A sliding puzzle in any of its forms: dominoes as JSON or as a picture, or cars. */
#pragma once

#include "sliding/cars/cars.h"
#include "sliding/dominoes/dominoes.h"

typedef struct Sliding {
    Lot *lot; /* NULL for dominoes */
    Layout layout;
} Sliding;

/* `keep_order` is as for layout_parse. */
bool sliding_parse(Job *job, Rect rect, Span text, bool keep_order, Sliding *sliding);

/* Cars have no `holes`. */
bool sliding_reach(Job *job, const Sliding *sliding, Reach *reach);

/* L, R, U or D for each half of a domino and a dot for the hole, one row a line. */
void layout_print_letters(Text *text, const Layout *layout);

/* Sets an empty Text to the least picture among the puzzle's turns and flips. Cars get their letters in
 * reading order, but a goal is A and leaves on the right. */
bool sliding_print_canonical(Text *text, const Sliding *sliding);

/* Draws the start. Dominoes must have their order kept. */
bool sliding_print_svg(Text *svg, const Sliding *sliding);
