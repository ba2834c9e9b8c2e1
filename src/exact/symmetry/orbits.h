/* An orbit is a placement, or an item, with all its images. */
#ifndef TILING_EXACT_SYMMETRY_ORBITS_H
#define TILING_EXACT_SYMMETRY_ORBITS_H

#include "exact/symmetry/group.h"

/* Makes a listed field whose solutions are those that the member leaves unchanged. It has one item of each
 * orbit of items, and its placements are the orbits whose images do not overlap. The items that are no cells
 * must be shared, and their ranges free or bounded. */
bool orbits_fold(Job *job, const Field *field, const Group *group, size_t member, Field *folded);

/* If the field has symmetries, pins an item that is used exactly once: a shared one, or else a cell if that
 * is allowed. It keeps one placement of each of that item's orbits, and sets field->pin and the group. The
 * solutions, with their repeats and times *factor, are then as many as before. Only the sparse sweep, the
 * search and the walk heed a pinned cell. */
bool orbits_pin(Job *job, Field *field, bool may_pin_cell, Group *group, uint64_t *factor);

#endif
