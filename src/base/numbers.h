/* Collections of numbers, such as those of cells: lists, sorting and disjoint sets. */
#pragma once

#include "base/job.h"

/* Starts as `{0}`. */
typedef struct Numbers {
    uint32_t *items;
    size_t count, capacity;
} Numbers;

bool numbers_add(Job *job, Numbers *list, uint32_t number);

/* A counting sort, which can be stopped. Lists the numbers below `count` by their keys, which are below
 * key_limit. Ties keep the order of `items`, or of the numbers if that is NULL. */
uint32_t *sort_by_key(Job *job, const uint32_t *items, const uint32_t *keys, size_t count, size_t key_limit);

/* Into rising order, in place. For the few numbers of one piece or option. */
void sort_numbers(uint32_t *numbers, size_t count);

/* Union-find with path halving, over an array of parents. A set's root is its smallest member, and is its own
 * parent. */

static inline uint32_t disjoint_root(uint32_t *parent, uint32_t member) {
    for (; parent[member] != member; member = parent[member]) parent[member] = parent[parent[member]];
    return member;
}

/* Returns the root of the united set. */
static inline uint32_t disjoint_unite(uint32_t *parent, uint32_t a, uint32_t b) {
    a = disjoint_root(parent, a);
    b = disjoint_root(parent, b);
    parent[MAX(a, b)] = MIN(a, b);
    return MIN(a, b);
}
