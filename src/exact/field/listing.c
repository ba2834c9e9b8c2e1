#include "exact/field/listing.h"

#include <string.h>

bool listing_add(Job *job, Listing *listing, const uint32_t *cells, size_t size, size_t piece,
                 size_t copies) {
    size_t first = listing->cell_count;
    if (first + size > UINT32_MAX) return job_out_of_memory(job);
    listing->items = job_grow(job, listing->items, &listing->capacity, listing->count + 1, sizeof(Listed));
    listing->cells = job_grow(job, listing->cells, &listing->cell_capacity, first + size, sizeof *cells);
    if (!listing->items || !listing->cells) return false;
    listing->items[listing->count++] =
        (Listed){(uint32_t)first, (uint16_t)piece, (uint16_t)size, (uint8_t)copies};
    memcpy(listing->cells + first, cells, size * sizeof *cells);
    listing->cell_count += size;
    return job_spend(job, 10 + size);
}

bool listing_index(Job *job, Listing *listing, Grid grid) {
    uint32_t *first = listing->first_option = job_zalloc(job, grid_cells(grid) + 2, sizeof *first);
    listing->options = job_alloc(job, listing->cell_count, sizeof *listing->options);
    if (!first || !listing->options) return false;
    for (size_t i = 0; i < listing->cell_count && job_spend(job, 2); i++) first[listing->cells[i] + 2]++;
    for (size_t cell = 0; cell < grid_cells(grid); cell++) {
        listing->most_options = MAX(listing->most_options, first[cell + 2]);
        first[cell + 2] += first[cell + 1];
    }
    for (uint32_t item = 0; item < listing->count && job_spend(job, 20); item++) {
        Listed listed = listing->items[item];
        for (size_t i = 0; i < listed.size; i++)
            listing->options[first[listing->cells[listed.first_cell + i] + 1]++] = item;
    }
    return job_ok(job);
}
