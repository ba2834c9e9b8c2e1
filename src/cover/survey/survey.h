/* All that is cheap to learn of a puzzle: area, colours, forced pieces, and its independent parts. */
#ifndef TILING_COVER_SURVEY_SURVEY_H
#define TILING_COVER_SURVEY_SURVEY_H

#include "cover/field/parts.h"
#include "cover/field/verdict.h"

typedef struct Survey {
    Verdict verdict; /* if it says "none", the rest is incomplete */
    Field field;
    Parts parts;
    bool shares_supply;
} Survey;

bool survey_puzzle(Job *job, const Puzzle *puzzle, Survey *survey);

/* Makes the survey ready for one sparse sweep over all its parts: orders them, and looks at their corners. */
bool survey_arrange(Job *job, Survey *survey);

/* Records that a sweep of the part found no tiling. */
void survey_reject(Survey *survey, Part part);

#endif
