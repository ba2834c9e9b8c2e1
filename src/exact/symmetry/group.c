/* How a group acts on items, options and solutions. */
#include "exact/symmetry/symmetry.h"

uint32_t group_item(const Problem *problem, const Group *group, size_t member, uint32_t item) {
    const Symmetry *symmetry = &group->members[member];
    if (item < problem->primary_count) return group->image(group->context, symmetry->number, item);
    return problem->primary_count + symmetry->ranged[item - problem->primary_count];
}

Option group_option(const Problem *problem, const Group *group, size_t member, Option option) {
    if (group->option) return group->option(group->context, &group->members[member], option);
    Option image = {0, group->members[member].shapes[option.shape]};
    uint32_t first_cell = UINT32_MAX;
    for (size_t i = 0; i < option_size(problem, option); i++) {
        uint32_t cell = group_item(problem, group, member, option_primary(problem, option, i));
        first_cell = MIN(first_cell, cell);
    }
    image.anchor = first_cell - option_primary(problem, image, 0);
    return image;
}

/* Writes the shape, plus 1, of each option's image at its first cell. */
static bool draw_image(Job *job, const Problem *problem, const Group *group, size_t member,
                       const Options *laid, uint32_t *shape_at) {
    if (!job_fill(job, shape_at, 0, problem->primary_count * sizeof *shape_at)) return false;
    for (size_t i = 0; i < laid->count && job_spend(job, 40); i++) {
        Option image = group_option(problem, group, member, laid->items[i]);
        shape_at[option_primary(problem, image, 0)] = image.shape + 1;
    }
    return job_ok(job);
}

/* Per member: -1 if its image of the options comes before them, 0 if it is the same, and otherwise 1. */
static int8_t *compare_images(Job *job, const Problem *problem, const Group *group, const Options *laid) {
    size_t cells = problem->primary_count;
    int8_t *orders = job_zalloc(job, group->count, 1);
    uint32_t *own = job_alloc(job, 2 * cells, sizeof *own);
    if (!orders || !own || !draw_image(job, problem, group, 0, laid, own)) return NULL;
    for (size_t member = 1; member < group->count; member++) {
        uint32_t *image = own + cells;
        if (!draw_image(job, problem, group, member, laid, image)) return NULL;
        size_t cell = 0;
        while (cell < cells && image[cell] == own[cell]) cell++;
        if (cell < cells) orders[member] = image[cell] < own[cell] ? -1 : 1;
    }
    return orders;
}

bool group_keep(Job *job, const Problem *problem, const Options *laid, Group *group) {
    if (laid->count == 0) return job_ok(job);
    JobMark mark = job_mark(job);
    const int8_t *orders = compare_images(job, problem, group, laid);
    if (!orders) return false;
    size_t kept = 0;
    for (size_t member = 0; member < group->count; member++)
        if (orders[member] == 0) group->members[kept++] = group->members[member];
    group->count = kept;
    return job_rewind(job, mark);
}

bool group_is_canonical(Job *job, const Problem *problem, const Group *group, const Options *laid,
                        bool *is_canonical) {
    const int8_t *orders = compare_images(job, problem, group, laid);
    *is_canonical = orders && !memchr(orders, -1, group->count);
    return orders != NULL;
}
