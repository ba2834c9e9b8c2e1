/* The turns and flips that map a field's open cells, and its pieces with their supplies, onto themselves. */
#ifndef TILING_EXACT_SYMMETRY_GROUP_H
#define TILING_EXACT_SYMMETRY_GROUP_H

#include "exact/field/field.h"

typedef struct Group {
    Grid grid;
    const PieceSet *pieces;
    Box box;                           /* around the open cells */
    unsigned members;                  /* a bit for each orientation; bit 0 is always set */
    uint16_t *shapes[TURNS_AND_FLIPS]; /* per member: the image of each shape that has a supply */
} Group;

bool group_of_field(Job *job, const Field *field, Group *group);

/* Of the whole board and the full supplies, but only the members that keep the placed pieces. */
bool group_of_puzzle(Job *job, const Puzzle *puzzle, Group *group);

static inline bool group_has(const Group *group, unsigned orientation) {
    return group->members >> orientation & 1;
}

uint32_t group_cell(const Group *group, unsigned member, uint32_t cell);
Placement group_placement(const Group *group, unsigned member, Placement placement);

/* Cells in the order in which a sweep of the box is likely to come to them: across its shorter side. */
uint32_t group_rank(const Group *group, uint32_t cell);

/* Whether the tiling is the first among its images. Exactly one of each class is. */
bool group_is_canonical(Job *job, const Group *group, const Placements *laid, bool *is_canonical);

#endif
