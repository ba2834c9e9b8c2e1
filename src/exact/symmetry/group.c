#include "exact/symmetry/group.h"

#include "base/sort.h"

uint32_t group_item(const Field *field, const Group *group, size_t member, uint32_t item) {
    const Symmetry *symmetry = &group->members[member];
    return item < field->cell_count ? group->image(group->context, symmetry->number, item)
                                    : field->cell_count + symmetry->ranged[item - field->cell_count];
}

Placement group_placement(const Field *field, const Group *group, size_t member, Placement placement) {
    Placement image = {0, group->members[member].shapes[placement.shape]};
    uint32_t first_cell = UINT32_MAX;
    for (size_t i = 0; i < field_size(field, placement); i++) {
        uint32_t cell = group_item(field, group, member, field_cell(field, placement, i));
        first_cell = MIN(first_cell, cell);
    }
    image.anchor = first_cell - field_cell(field, image, 0);
    return image;
}

static bool is_live(const Field *field, uint32_t item) {
    return item >= field->cell_count || field->is_open[item];
}

bool group_undoes(const Field *field, const Group *group, size_t member, size_t other) {
    for (uint32_t item = 0; item < field->item_count; item++)
        if (is_live(field, item) &&
            group_item(field, group, other, group_item(field, group, member, item)) != item)
            return false;
    return true;
}

static bool keeps_items(Job *job, const Field *field, const Group *group, Symmetry *symmetry) {
    for (uint32_t item = 0; item < field->item_count && job_spend(job, 10); item++) {
        if (!is_live(field, item)) continue;
        uint32_t image = group->image(group->context, symmetry->number, item);
        if (!is_live(field, image) || (item < field->cell_count) != (image < field->cell_count)) return false;
        if (item < field->cell_count) continue;
        if (!ranges_equal(*field_range(field, item), *field_range(field, image))) return false;
        symmetry->ranged[item - field->cell_count] = image - field->cell_count;
    }
    return job_ok(job);
}

/* Equal placements pair off in their order, so that images compose as the permutations do. */
static bool find_image(Job *job, const Field *field, const uint32_t *items, size_t count, uint8_t *is_taken,
                       uint32_t *shape) {
    for (size_t option = 0; option < field_option_count(field, items[0]) && job_spend(job, 6); option++) {
        Placement image;
        if (!field_option(field, items[0], option, &image) || is_taken[image.shape] ||
            field_item_count(field, image) != count ||
            memcmp(field->offsets + field->footprints[image.shape].first, items, count * sizeof *items) != 0)
            continue;
        is_taken[image.shape] = true;
        *shape = image.shape;
        return true;
    }
    return false;
}

static bool keeps_placements(Job *job, const Field *field, const Group *group, Symmetry *symmetry) {
    JobMark mark = job_mark(job);
    uint8_t *is_taken = job_zalloc(job, field->shape_count, 1);
    uint32_t *items = NULL;
    size_t capacity = 0;
    bool is_kept = is_taken != NULL;
    for (Placement at = {0, 0}; is_kept && at.shape < field->shape_count; at.shape++) {
        if (!field_fits(field, at)) continue;
        size_t count = field_item_count(field, at);
        items = job_grow(job, items, &capacity, count, sizeof *items);
        if (!items) return false;
        for (size_t i = 0; i < count; i++)
            items[i] = group->image(group->context, symmetry->number, field_item(field, at, i));
        sort_numbers(items, count);
        is_kept = find_image(job, field, items, count, is_taken, &symmetry->shapes[at.shape]);
    }
    job_rewind(job, mark);
    return is_kept;
}

bool group_of_permutations(Job *job, const Field *field, uint32_t count, Group *group) {
    ASSERT(field_is_listed(field));
    group->members = job_alloc(job, count, sizeof(Symmetry));
    group->count = 0;
    for (uint32_t number = 0; number < count && job_ok(job); number++) {
        JobMark mark = job_mark(job);
        Symmetry symmetry = {number, job_alloc(job, field->shape_count, sizeof(uint32_t)),
                             job_alloc(job, field->item_count - field->cell_count, sizeof(uint32_t))};
        if (job_ok(job) && keeps_items(job, field, group, &symmetry) &&
            keeps_placements(job, field, group, &symmetry)) {
            group->members[group->count++] = symmetry;
        } else {
            job_rewind(job, mark);
        }
    }
    return job_ok(job);
}

/* Writes the shape, plus 1, of each placement's image at its first cell. */
static bool draw_image(Job *job, const Field *field, const Group *group, size_t member,
                       const Placements *laid, uint32_t *shape_at) {
    if (!job_fill(job, shape_at, 0, field->cell_count * sizeof *shape_at)) return false;
    for (size_t i = 0; i < laid->count && job_spend(job, 40); i++) {
        Placement image = group_placement(field, group, member, laid->items[i]);
        shape_at[field_cell(field, image, 0)] = image.shape + 1;
    }
    return job_ok(job);
}

/* Per member: less than 0 if its image of the placements comes before them, and 0 if it is the same. */
static int8_t *compare_images(Job *job, const Field *field, const Group *group, const Placements *laid) {
    size_t cells = field->cell_count;
    int8_t *orders = job_zalloc(job, group->count, 1);
    uint32_t *own = job_alloc(job, 2 * cells, sizeof *own);
    if (!orders || !own || !draw_image(job, field, group, 0, laid, own)) return NULL;
    for (size_t member = 1; member < group->count; member++) {
        uint32_t *image = own + cells;
        if (!draw_image(job, field, group, member, laid, image)) return NULL;
        size_t cell = 0;
        while (cell < cells && image[cell] == own[cell]) cell++;
        if (cell < cells) orders[member] = image[cell] < own[cell] ? -1 : 1;
    }
    return orders;
}

bool group_keep(Job *job, const Field *field, const Placements *laid, Group *group) {
    JobMark mark = job_mark(job);
    const int8_t *orders = laid->count > 0 ? compare_images(job, field, group, laid) : NULL;
    if (!orders) return job_ok(job);
    size_t kept = 0;
    for (size_t member = 0; member < group->count; member++)
        if (orders[member] == 0) group->members[kept++] = group->members[member];
    group->count = kept;
    job_rewind(job, mark);
    return true;
}

bool group_is_canonical(Job *job, const Field *field, const Group *group, const Placements *laid,
                        bool *is_canonical) {
    JobMark mark = job_mark(job);
    const int8_t *orders = compare_images(job, field, group, laid);
    *is_canonical = orders && !memchr(orders, -1, group->count);
    job_rewind(job, mark);
    return orders != NULL;
}
