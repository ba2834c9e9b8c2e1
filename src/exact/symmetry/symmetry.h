/* The symmetries of an exact cover problem: the permutations that map its open cells, its ranges and its
 * options onto themselves. The problem's maker finds them. Here they act on options and solutions, and make a
 * problem smaller. */
#pragma once

#include "exact/problem/problem.h"

typedef struct Symmetry {
    uint32_t number;  /* by which `image` knows it */
    bool is_mirror;   /* these come after all the turns */
    uint32_t *shapes; /* the image of each shape that fits somewhere */
    uint32_t *ranged; /* the image of each item from primary_count on, less primary_count */
} Symmetry;

/* The images of cells are computed and not stored: a torus has several members for each cell. */
struct Group {
    Symmetry *members; /* the first changes nothing */
    size_t count;
    uint32_t (*image)(const void *context, uint32_t number, uint32_t cell);
    /* The image of an option. NULL where `shapes` goes by the problem's own shapes, and so tells it. */
    Option (*option)(const void *context, const Symmetry *symmetry, Option option);
    /* Numbers the cells in the order in which a sweep is likely to come to them. */
    uint32_t (*rank)(const void *context, uint32_t cell);
    const void *context;
};

/* The images under one member. */
uint32_t group_item(const Problem *problem, const Group *group, size_t member, uint32_t item);
Option group_option(const Problem *problem, const Group *group, size_t member, Option option);

/* Drops the members that do not map these options onto themselves. */
bool group_keep(Job *job, const Problem *problem, const Options *laid, Group *group);

/* Whether the solution is the first among its images. Exactly one of each class is. */
bool group_is_canonical(Job *job, const Problem *problem, const Group *group, const Options *laid,
                        bool *is_canonical);

/* An orbit is an option, or an item, with all its images. */

/* Makes an explicit problem whose solutions are those that the member leaves unchanged, for Burnside's lemma.
 * It has one item of each orbit of items, and its options are the orbits whose images do not overlap. The
 * items that are no cells must be shared, and their ranges free or bounded. */
bool orbits_fold(Job *job, const Problem *problem, const Group *group, size_t member, Problem *folded);

/* Symmetry breaking. If the problem has symmetries, pins an item that is used exactly once: a shared one, or
 * else a cell if that is allowed. It keeps one option of each of that item's orbits, and sets problem->pin
 * and the group. The solutions, with their repeats and times the pin's factor, are then as many as before.
 * Only the sparse sweep, the search and the walk heed a pinned cell. */
bool orbits_pin(Job *job, Problem *problem, bool may_pin_cell, Group *group);
