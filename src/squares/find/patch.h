/* Covers a patch of a field by backtracking from the cell with the fewest options. Cells where it keeps
 * failing gain weight, and it restarts now and then, so that an early mistake does not cost it the search. */
#ifndef TILING_SQUARES_FIND_PATCH_H
#define TILING_SQUARES_FIND_PATCH_H

#include "base/random.h"
#include "grid/scene/part_layout.h"

/* A patch has its own numbers for cells, row * PATCH_SIDE + column, from the corner of its box. */
enum { PATCH_SIDE = 128 };

typedef enum Outcome { OUTCOME_UNKNOWN, OUTCOME_FOUND, OUTCOME_NONE } Outcome;

/* A spare cell may be covered, and a wanted one must be. */
typedef enum Role { ROLE_BARRED, ROLE_SPARE, ROLE_WANTED } Role;

typedef struct Choice {
    uint64_t print; /* its cells, folded into 8x8: choices whose prints do not meet do not overlap */
    uint16_t anchor, shape, piece;
} Choice;

typedef struct Patch {
    const Field *field;
    Random random;
    struct Outline *outlines; /* per shape */
    Range *supplies;          /* per piece; the caller sets them, and a search leaves them as they were */
    uint32_t reach;
    Box box;
    uint8_t *role; /* per cell of the box */
    bool is_last;  /* no other patch follows, so the least supplies must be laid here */
    int64_t work_left;
    Choice *laid; /* after OUTCOME_FOUND */
    size_t laid_count;
    struct PatchSearch *search;
} Patch;

bool patch_open(Job *job, const Field *field, Random random, Patch *patch);

/* 0 for pieces too long to be laid in patches. */
static inline uint32_t patch_most_radius(const Field *field) {
    uint32_t most = PATCH_SIDE / 2 - 1;
    return most - MIN(pieces_reach(field->scene->pieces), most);
}

/* Of the `open_cells` that `is_open` marks, those within the radius are wanted, and pieces may hang over the
 * rest. */
void patch_frame(Patch *patch, uint32_t centre, uint32_t radius, const uint8_t *is_open, size_t open_cells);

/* Takes its nanoseconds from work_left, and gives up when there are none. */
bool patch_cover(Job *job, Patch *patch, Outcome *outcome);

static inline void patch_change_supply(Patch *patch, size_t piece, int32_t change) {
    patch->supplies[piece].least += change;
    patch->supplies[piece].most += change;
}

static inline uint32_t patch_field_cell(const Patch *patch, size_t cell) {
    return (uint32_t)((patch->box.top + cell / PATCH_SIDE) * patch->field->scene->grid.width +
                      patch->box.left + cell % PATCH_SIDE);
}

#endif
