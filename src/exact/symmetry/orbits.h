/* An orbit is a placement with all its images. */
#ifndef TILING_EXACT_SYMMETRY_ORBITS_H
#define TILING_EXACT_SYMMETRY_ORBITS_H

#include "exact/symmetry/group.h"

/* Makes a field whose tilings are those of the puzzle that the member leaves unchanged. It has one cell of
 * each orbit of cells, and its placements are the orbits whose images do not overlap. */
bool orbits_fold(Job *job, const Puzzle *puzzle, const Group *group, unsigned member, Field *folded);

/* If some piece is used exactly once, keeps one placement of each of its orbits. The field's tilings, times
 * *factor, are then as many as before. */
bool orbits_pin_piece(Job *job, Field *field, uint64_t *factor);

#endif
