/* Turns a puzzle on a board into a bare list, which knows only its cells' neighbours and some
 * permutations. */
#pragma once

#include "grid/puzzle/puzzle.h"

/* The problem must be fitted. Items keep their numbers. One such list can be in use at a time. */
bool listed_replace(Job *job, Problem *problem);
