/* Items that are used once become the cells, and items that any number of options may use are dropped. An
 * option that is then left with no cell gets one of its own, which a second placement covers if the option is
 * not chosen. */
#include "exact/problem/problem.h"

#include "exact/field/listing.h"
#include "exact/problem/statement.h"

static const uint32_t DROPPED = UINT32_MAX;

static size_t option_start(const Statement *statement, size_t option) {
    return option > 0 ? statement->ends[option - 1] : 0;
}

static bool is_once(Range range) { return range.least == 1 && range.most == 1; }

/* A bound that the options cannot reach costs bits, and changes nothing. */
static bool loosen_ranges(Job *job, Statement *statement) {
    int32_t *options = job_zalloc(job, statement->item_count, sizeof *options);
    if (!options) return false;
    for (size_t i = 0; i < option_start(statement, statement->option_count); i++)
        options[statement->uses[i]]++;
    for (size_t item = 0; item < statement->item_count; item++) {
        Range *range = &statement->ranges[item];
        if (range->most >= options[item] && (range->most > 1 || range->least == 0)) range->most = UNLIMITED;
        range->least = MIN(range->least, options[item] + 1);
    }
    job_free(job, options);
    return job_spend(job, 5 * (statement->item_count + option_start(statement, statement->option_count)));
}

static bool has_cell(const Statement *statement, size_t option) {
    for (size_t i = option_start(statement, option); i < statement->ends[option]; i++)
        if (is_once(statement->ranges[statement->uses[i]])) return true;
    return false;
}

/* Gives each listed item its number in the field. The options' own cells start at *own_cell. */
static uint32_t *number_items(Job *job, const Statement *statement, Field *field, uint32_t *own_cell) {
    uint32_t *numbers = job_alloc(job, statement->item_count, sizeof *numbers);
    *field = (Field){.ranges = job_alloc(job, statement->item_count, sizeof(Range))};
    if (!numbers || !field->ranges) return NULL;
    for (size_t item = 0; item < statement->item_count; item++)
        numbers[item] = is_once(statement->ranges[item]) ? field->cell_count++ : DROPPED;
    *own_cell = field->cell_count;
    for (size_t option = 0; option < statement->option_count; option++)
        field->cell_count += !has_cell(statement, option);
    field->item_count = field->cell_count;
    for (size_t item = 0; item < statement->item_count; item++) {
        Range range = statement->ranges[item];
        if (is_once(range) || range_is_free(range)) continue;
        numbers[item] = field->item_count++;
        *field_range(field, numbers[item]) = range;
    }
    field->local_count = field->item_count;
    field->open_cells = field->cell_count;
    field->is_open = job_alloc(job, field->local_count, 1);
    return field->is_open && job_fill(job, field->is_open, 1, field->local_count) ? numbers : NULL;
}

bool problem_parse(Job *job, Span items_json, Span options_json, Problem *problem) {
    Statement statement;
    Listing listing = {&problem->field};
    uint32_t first_own_cell = 0;
    if (!statement_parse(job, items_json, options_json, &statement) || !loosen_ranges(job, &statement))
        return false;
    const uint32_t *numbers = number_items(job, &statement, &problem->field, &first_own_cell);
    uint32_t *items = job_alloc(job, statement.item_count + 1, sizeof *items), own_cell = first_own_cell;
    if (!numbers || !items) return false;
    problem->option_count = statement.option_count;
    for (size_t option = 0; option < statement.option_count; option++) {
        size_t count = 0;
        for (size_t i = option_start(&statement, option); i < statement.ends[option]; i++)
            if (numbers[statement.uses[i]] != DROPPED) items[count++] = numbers[statement.uses[i]];
        if (!has_cell(&statement, option)) items[count++] = own_cell++;
        if (!listing_add(job, &listing, items, count)) return false;
    }
    for (uint32_t cell = first_own_cell; cell < own_cell; cell++)
        if (!listing_add(job, &listing, &cell, 1)) return false;
    job_free(job, statement.uses);
    return listing_finish(job, &listing);
}
