/* Dominoes pair each dark cell with a light neighbour, so a largest matching answers for any board. */
#ifndef TILING_SQUARES_SURVEY_MATCHING_H
#define TILING_SQUARES_SURVEY_MATCHING_H

#include "grid/scene/scene.h"
#include "grid/scene/verdict.h"

/* Whether the pieces still in supply are the two dominoes, unlimited. */
bool matching_applies(const Field *field);

/* The most memory that matching_find takes, apart from `laid`. */
double matching_bytes(const Field *field);

/* Adds to `laid`, unless it is NULL, as many dominoes as the open cells can hold. If some cells stay
 * uncovered, the verdict names cells that lack partners. The result depends on the open cells alone. */
bool matching_find(Job *job, const Field *field, Placements *laid, Verdict *verdict);

#endif
