#include "support/listed.h"

#include "exact/field/listing.h"
#include "exact/symmetry/group.h"

static Grid grid;

static size_t neighbours(const Field *field, uint32_t cell, uint32_t beside[MOST_NEIGHBOURS]) {
    (void)field;
    return grid_neighbours(grid, cell, beside);
}

/* Only a square board can be turned by a quarter. The pieces stay as they are. */
static uint32_t image(const void *context, uint32_t orientation, uint32_t item) {
    (void)context;
    if (item >= grid_cells(grid)) return item;
    uint32_t row = item / grid.width, column = item % grid.width;
    if (orientation & 1) row = grid.height - 1 - row;
    if (orientation & 2) column = grid.width - 1 - column;
    return orientation & 4 ? column * grid.width + row : row * grid.width + column;
}

static bool symmetries(Job *job, const Field *field, Group *group) {
    *group = (Group){.image = image};
    return group_of_permutations(job, field, grid.height == grid.width ? 8 : 4, group);
}

bool listed_replace(Job *job, Field *field) {
    const Field plain = *field;
    Listing listing = {field};
    grid = plain.scene->grid;
    field->scene = NULL;
    field->geometry = (Geometry){neighbours, symmetries};
    for (Placement at = {0, 0}; at.anchor < plain.anchor_count; at.anchor++) {
        for (at.shape = 0; at.shape < plain.shape_count; at.shape++) {
            uint32_t items[PIECE_MOST_CELLS + 1];
            size_t count = field_item_count(&plain, at);
            for (size_t i = 0; i < count; i++) items[i] = field_item(&plain, at, count - 1 - i);
            if (field_fits(&plain, at) && !listing_add(job, &listing, items, count)) return false;
        }
    }
    return listing_finish(job, &listing);
}
