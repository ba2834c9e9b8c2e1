/* What the explaining functions start from: the puzzle surveyed, and one Plan through all its parts. */
#ifndef TILING_COVER_EXPLAIN_GROUND_H
#define TILING_COVER_EXPLAIN_GROUND_H

#include "cover/sparse/plan.h"
#include "cover/survey/survey.h"

typedef struct Ground {
    Survey survey;
    Plan plan; /* unless the survey has found that there is no tiling */
} Ground;

static inline bool ground_is_barren(const Ground *ground) { return verdict_is_none(&ground->survey.verdict); }

static inline bool ground_prepare(Job *job, const Puzzle *puzzle, Ground *ground) {
    Survey *survey = &ground->survey;
    return survey_puzzle(job, puzzle, survey) && (ground_is_barren(ground) || survey_arrange(job, survey)) &&
           (ground_is_barren(ground) ||
            plan_make(job, &survey->field, parts_whole(&survey->parts), &ground->plan));
}

#endif
