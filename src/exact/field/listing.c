#include "exact/field/listing.h"

#include "base/sort.h"

static bool add_footprint(Job *job, Listing *listing, Footprint footprint) {
    if (listing->count == UINT32_MAX - 1) return job_out_of_memory(job);
    listing->footprints =
        job_grow(job, listing->footprints, &listing->capacity, listing->count + 1, sizeof footprint);
    if (listing->footprints) listing->footprints[listing->count++] = footprint;
    return listing->footprints != NULL;
}

bool listing_add(Job *job, Listing *listing, const uint32_t *items, size_t count) {
    size_t first = listing->item_count;
    if (count >= UINT32_MAX - first) return job_out_of_memory(job);
    listing->items = job_grow(job, listing->items, &listing->item_capacity, first + count, sizeof *items);
    if (!listing->items) return false;
    uint32_t *own = memcpy(listing->items + first, items, count * sizeof *items), size = 0;
    sort_numbers(own, count);
    while (size < count && own[size] < listing->field->cell_count) size++;
    ASSERT(size > 0);
    listing->item_count += count;
    return add_footprint(job, listing, (Footprint){(uint32_t)first, size, (uint32_t)count}) &&
           job_spend(job, 10 + 20 * count);
}

bool listing_skip(Job *job, Listing *listing) {
    return add_footprint(job, listing, (Footprint){0}) && job_spend(job, 20);
}

static bool index_options(Job *job, Field *field, size_t uses) {
    uint32_t *first = job_zalloc(job, (size_t)field->local_count + 2, sizeof *first);
    Option *options = job_alloc(job, uses, sizeof *options);
    if (!first || !options) return false;
    for (size_t i = 0; i < uses && job_spend(job, 2); i++)
        if (field->offsets[i] < field->local_count) first[field->offsets[i] + 2]++;
    field->most_options = 0;
    for (size_t item = 0; item < field->local_count; item++) {
        field->most_options = MAX(field->most_options, first[item + 2]);
        first[item + 2] += first[item + 1];
    }
    for (Placement at = {0, 0}; at.shape < field->shape_count && job_spend(job, 20); at.shape++) {
        for (size_t i = 0; i < field_item_count(field, at); i++) {
            uint32_t item = field_item(field, at, i);
            if (item < field->local_count) options[first[item + 1]++] = (Option){item, at.shape};
        }
    }
    field->options = options;
    field->first_option = first;
    field->option_count = first[field->local_count];
    return job_ok(job);
}

bool listing_finish(Job *job, Listing *listing) {
    Field *field = listing->field;
    size_t planes = divide_up(listing->count, 8);
    field->anchor_count = 1;
    field->shape_count = (uint32_t)listing->count;
    field->fits = job_alloc(job, planes, 1);
    if (!field->fits || !job_fill(job, field->fits, 0xFF, planes) ||
        !add_footprint(job, listing, (Footprint){0}))
        return false;
    field->footprints = listing->footprints;
    field->offsets = listing->items;
    for (Placement at = {0, 0}; at.shape < field->shape_count; at.shape++)
        if (field_size(field, at) == 0) field_drop(field, at);
    return index_options(job, field, listing->item_count);
}
