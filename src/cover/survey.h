/* All that is cheap to learn of a problem: forced placements, independent parts, and on a board its area and
 * colours. */
#ifndef TILING_COVER_SURVEY_H
#define TILING_COVER_SURVEY_H

#include "exact/field/parts.h"
#include "grid/scene/verdict.h"

typedef struct Survey {
    Verdict verdict; /* if it says "none", the rest is incomplete */
    Field field;
    Parts parts;
    bool shares_supply;
} Survey;

/* Takes the field over, and changes what it points to. A plain one need not be fitted yet. */
bool survey_field(Job *job, const Field *field, Survey *survey);

/* Finds the parts of the field as it is now. */
bool survey_parts(Job *job, Survey *survey);

/* What must be counted in one go: each part by itself, or all together if they share a supply. */
static inline size_t survey_task_count(const Survey *survey) {
    return survey->shares_supply ? 1 : survey->parts.count;
}

static inline Parts survey_task(const Survey *survey, size_t index) {
    return survey->shares_supply ? survey->parts : parts_only(&survey->parts, index);
}

/* Records that a sweep of the part found no tiling. */
void survey_reject(Survey *survey, Part part);

#endif
