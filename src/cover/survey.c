#include "cover/survey.h"

#include "exact/field/forced.h"
#include "squares/survey/balance.h"

/* If one piece alone is left, and its supply matches the area, every tiling keeps within it. */
static void drop_needless_supply(Field *field) {
    size_t in_use = 0, last = 0;
    for (size_t piece = 0; piece < field->pieces->piece_count; piece++) {
        in_use += field->supply[piece] != 0;
        if (field->supply[piece] != 0) last = piece;
    }
    if (in_use == 1) field->supply[last] = SUPPLY_UNLIMITED, field->least[last] = 0;
}

bool survey_parts(Job *job, Survey *survey) {
    const Field *field = &survey->field;
    bool needs_more = false;
    for (size_t piece = 0; piece < field->pieces->piece_count; piece++) needs_more |= field->least[piece] > 0;
    survey->shares_supply = field->open_cells > 0 ? field_has_limited_supply(field) : needs_more;
    return parts_find(job, field, &survey->parts);
}

bool survey_puzzle(Job *job, const Puzzle *puzzle, Survey *survey) {
    Field *field = &survey->field;
    Verdict *verdict = &survey->verdict;
    verdict->why_none[0] = '\0';
    if (!field_open(job, puzzle, field)) return false;
    Balance balance = balance_of(field);
    balance_check_area(&balance, field, verdict);
    if (verdict_is_reached(verdict)) return true;

    drop_needless_supply(field);
    if (!field_fit(job, field) || !forced_settle(job, field, verdict)) return false;
    if (verdict_is_reached(verdict)) return true;

    if (!survey_parts(job, survey)) return false;
    balance = balance_of(field);
    for (size_t i = 0; i < survey_task_count(survey) && !verdict_is_reached(verdict); i++) {
        Parts task = survey_task(survey, i);
        Part part = parts_whole(&task);
        if (!balance_check(job, &balance, field, part.cells, part.count, verdict)) return false;
    }
    return true;
}

void survey_reject(Survey *survey, Part part) {
    if (survey->shares_supply) {
        VERDICT_NO_TILING(&survey->verdict,
                          "no arrangement of the pieces covers the board and uses up the supply");
        return;
    }
    VERDICT_NO_TILING(&survey->verdict, "no arrangement of the pieces covers the region at " CELL_FORMAT,
                      CELL_ARGUMENTS(survey->field.grid, part.cells[0]));
}
