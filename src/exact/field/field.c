#include "exact/field/field.h"

bool placements_add(Job *job, Placements *list, Placement placement) {
    Placement *items = job_grow(job, list->items, &list->capacity, list->count + 1, sizeof *items);
    if (!items) return false;
    list->items = items;
    items[list->count++] = placement;
    return true;
}

bool field_duplicate(Job *job, const Field *field, Field *copy) {
    *copy = *field;
    copy->is_open = job_duplicate(job, field->is_open, field->local_count, 1);
    copy->ranges = job_duplicate(job, field->ranges, field->item_count - field->cell_count, sizeof(Range));
    copy->fits = job_duplicate(job, field->fits, field->anchor_count, divide_up(field->shape_count, 8));
    copy->settled.items = job_duplicate(job, field->settled.items, field->settled.count, sizeof(Placement));
    copy->settled.capacity = field->settled.count;
    return job_ok(job);
}

void field_set_open(Field *field, Placement placement, bool is_open) {
    for (size_t i = 0; i < field_size(field, placement); i++)
        field->is_open[field_cell(field, placement, i)] = is_open;
}

bool field_is_vacant(const Field *field, Placement placement) {
    for (size_t i = 0; i < field_size(field, placement); i++)
        if (!field->is_open[field_cell(field, placement, i)]) return false;
    return true;
}

size_t field_count_vacant(const Field *field, uint32_t cell, size_t most, size_t *work) {
    size_t options = 0;
    for (size_t option = 0; option < field_option_count(field, cell) && options < most;
         option++, *work += 6) {
        Placement placement;
        options += field_option(field, cell, option, &placement) && field_is_vacant(field, placement);
    }
    return options;
}

bool field_can_afford(const Field *field, Placement placement) {
    int32_t copies = 0;
    for (size_t first = field_size(field, placement), i = first; i < field_item_count(field, placement);
         i++) {
        uint32_t item = field_item(field, placement, i);
        copies = i > first && item == field_item(field, placement, i - 1) ? copies + 1 : 1;
        int32_t most = field_range(field, item)->most;
        if (most != UNLIMITED && most < copies) return false;
    }
    return true;
}

bool field_settle(Job *job, Field *field, Placement placement) {
    size_t size = field_size(field, placement), items = field_item_count(field, placement);
    ASSERT(field_is_vacant(field, placement) && field_can_afford(field, placement));
    field_set_open(field, placement, false);
    field->open_cells -= size;
    for (size_t i = size; i < items; i++) {
        Range *range = field_range(field, field_item(field, placement, i));
        range->least -= range->least > 0;
        range->most -= range->most > 0;
    }
    return placements_add(job, &field->settled, placement) && job_spend(job, 4 * items);
}

bool field_has_limited_supply(const Field *field) {
    for (uint32_t item = field->local_count; item < field->item_count; item++)
        if (field_range(field, item)->most != 0 && !range_is_free(*field_range(field, item))) return true;
    return false;
}
