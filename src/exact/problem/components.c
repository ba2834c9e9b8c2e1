/* Connected components by union-find. */
#include "exact/problem/problem.h"

static bool link_items(Job *job, const Problem *problem, uint32_t *parent) {
    for (uint32_t item = 0; item < problem->local_count; item++) parent[item] = item;
    for (Option at = BEFORE_FIRST_OPTION; problem_next_option(job, problem, &at);) {
        size_t items = option_item_count(problem, at);
        for (size_t i = 1; i < items && option_item(problem, at, i) < problem->local_count; i++) {
            uint32_t first = option_primary(problem, at, 0), other = option_item(problem, at, i);
            if (parent[first] != parent[other]) disjoint_unite(parent, first, other);
        }
        job_spend(job, 3 * items);
    }
    return job_ok(job);
}

bool components_find(Job *job, const Problem *problem, Components *components) {
    uint32_t items = problem->local_count, count = 0;
    uint32_t *parent = job_alloc(job, items, sizeof *parent);
    if (!parent || !link_items(job, problem, parent)) return false;
    /* A parent comes before its child, so one pass turns each parent into the number of its component. */
    uint32_t *component_of = parent;
    for (uint32_t item = 0; item < items && job_spend(job, 2); item++)
        if (problem->is_open[item])
            component_of[item] = parent[item] == item ? count++ : component_of[parent[item]];
    uint32_t *listed = job_alloc(job, problem->open_count + (items - problem->primary_count), sizeof *listed);
    uint32_t *starts = job_zalloc(job, (size_t)count + 2, sizeof *starts);
    uint32_t *index_of = component_of;
    if (!listed || !starts || !job_ok(job)) return false;
    for (size_t item = 0; item < items && job_spend(job, 2); item++)
        if (problem->is_open[item]) starts[component_of[item] + 2]++;
    for (size_t i = 0; i < count; i++) starts[i + 2] += starts[i + 1];
    for (uint32_t item = 0; item < items && job_spend(job, 3); item++) {
        index_of[item] = problem->is_open[item] ? starts[component_of[item] + 1]++ : UINT32_MAX;
        if (problem->is_open[item]) listed[index_of[item]] = item;
    }
    *components = (Components){listed, index_of, starts, count};
    return job_ok(job);
}
