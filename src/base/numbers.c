/* Lists of numbers, and sorting them. */
#include "base/numbers.h"

bool numbers_add(Job *job, Numbers *list, uint32_t number) {
    if (!JOB_RESERVE(job, list->items, list->capacity, list->count + 1)) return false;
    list->items[list->count++] = number;
    return true;
}

uint32_t *sort_by_key(Job *job, const uint32_t *items, const uint32_t *keys, size_t count, size_t key_limit) {
    uint32_t *sorted = job_alloc(job, count, sizeof *sorted);
    uint32_t *starts = job_zalloc(job, key_limit + 1, sizeof *starts);
    if (!sorted || !starts) return NULL;
    for (size_t i = 0; i < count && job_spend(job, 2); i++) starts[keys[i] + 1]++;
    for (size_t key = 1; key < key_limit; key++) starts[key] += starts[key - 1];
    for (size_t i = 0; i < count && job_spend(job, 5); i++) {
        uint32_t item = items ? items[i] : (uint32_t)i;
        sorted[starts[keys[item]]++] = item;
    }
    job_free(job, starts);
    return job_ok(job) ? sorted : NULL;
}

static int compare_numbers(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

void sort_numbers(uint32_t *numbers, size_t count) {
    if (count > 1) qsort(numbers, count, sizeof *numbers, compare_numbers);
}
