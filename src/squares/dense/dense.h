/* The dense sweep counts L-tromino tilings by the transfer matrix method, a cell at a time (a "broken
 * profile"), with a place in its table for every frontier, so that none is hashed. It suits boards where most
 * frontiers are live.
 *
 * Every L-tromino lies in exactly one 2x2 window, so the sweep goes window by window. The front is a path
 * of cells across the board, one bit each (1 is covered or blocked), and a window changes three neighbouring
 * bits. The windows of half a row are compiled to a Program, whose lanes are the patterns of the other half.
 * Sweeps from the top and the bottom meet in the middle. */
#pragma once

#include "squares/kernel/kernel.h"
#include "squares/squares.h"

extern const Engine dense_engine;

/* For free cells within about 9 by 16, where any planning would take longer than the count. False, with no
 * error, if the free cells spread too far or the count is too large. */
bool small_count(const Board *board, uint32_t *count);
