/* The permutations that map a field's open cells, its ranges and its placements onto themselves. */
#ifndef TILING_EXACT_SYMMETRY_GROUP_H
#define TILING_EXACT_SYMMETRY_GROUP_H

#include "exact/field/field.h"

typedef struct Symmetry {
    uint32_t number;  /* by which `image` knows it */
    uint32_t *shapes; /* the image of each shape that fits somewhere */
    uint32_t *ranged; /* the image of each item from cell_count on, less cell_count */
} Symmetry;

typedef uint32_t (*ItemImage)(const void *context, uint32_t number, uint32_t item);

struct Group {
    Symmetry *members; /* the first changes nothing */
    size_t count;
    ItemImage image; /* of a cell */
    /* Optional, for a list whose members' `shapes` are not its own. */
    Placement (*placement)(const void *context, const Symmetry *symmetry, Placement placement);
    /* Numbers the cells in the order in which a sweep is likely to come to them. NULL for their own order. */
    uint32_t (*rank)(const void *context, uint32_t cell);
    const void *context;
};

uint32_t group_item(const Field *field, const Group *group, size_t member, uint32_t item);
Placement group_placement(const Field *field, const Group *group, size_t member, Placement placement);

/* Whether one member undoes the other on every placement that fits. The two then leave the same solutions
 * unchanged. */
bool group_undoes(const Field *field, const Group *group, size_t member, size_t other);

/* Drops the members that do not map these placements onto themselves. */
bool group_keep(Job *job, const Field *field, const Placements *laid, Group *group);

/* Whether the solution is the first among its images. Exactly one of each class is. */
bool group_is_canonical(Job *job, const Field *field, const Group *group, const Placements *laid,
                        bool *is_canonical);

#endif
