/* Tries candidates on each component's graph, within a budget, and keeps the best. */
#include "exact/order/order.h"

/* The search takes one part in this many of what it could save. */
enum { SEARCH_SHARE = 8 };

/* It ends after this time and a few trials, so that a hopeless problem is soon refused. */
static const double MOST_SEARCH_NANOSECONDS = 3e8, TRIALS_BEYOND_THAT = 6, TRIAL_NANOSECONDS_PER_EDGE = 10;

/* An option of n items has n * n edges, but adds only one frontier. So one that is far longer than most
 * would just hide the shape of the rest. Single cells have no edges, and so no say. */
static size_t longest_to_heed(Job *job, const Problem *problem, Component component) {
    const double times_the_mean = 4, longest = problem_is_explicit(problem) ? 64 : 257;
    double occurrences = 0, options = 0;
    for (size_t i = 0; i < component.count; i++) {
        if (!job_spend(job, 4 * item_occurrences(problem, component.items[i]))) break;
        for (OptionCursor at = item_options(problem, component.items[i]); options_next(&at);) {
            size_t items = option_item_count(problem, at.option);
            if (items == 1 || option_item(problem, at.option, 1) >= problem->local_count) continue;
            occurrences++;
            options += 1 / (double)items;
        }
    }
    return (size_t)MIN(times_the_mean * occurrences / MAX(options, 1), longest);
}

bool order_open(OrderSearch *search) {
    Job *job = search->job;
    const Problem *problem = search->problem;
    Component component = search->component;
    Graph *graph = &search->graph;
    size_t most_items = longest_to_heed(job, problem, component), edges = 0, capacity = 0;
    search->began_at = job->work;
    search->best = job_alloc(job, component.count, sizeof(uint32_t));
    search->tried = job_alloc(job, component.count, sizeof(uint32_t));
    *graph = (Graph){component.count, job_alloc(job, component.count + 1, sizeof(size_t))};
    /* Per node: the last node that listed it, plus 1. */
    uint32_t *listed_for = job_zalloc(job, component.count, sizeof *listed_for);
    if (!job_ok(job)) return false;
    for (uint32_t node = 0; node < component.count; node++) {
        graph->first_edge[node] = edges;
        listed_for[node] = node + 1;
        for (OptionCursor at = item_options(problem, component.items[node]); options_next(&at);) {
            size_t items = option_item_count(problem, at.option);
            if (items > most_items) continue;
            if (!JOB_RESERVE(job, graph->edges, capacity, edges + items) || !job_spend(job, 2 * items))
                return false;
            for (size_t i = 0; i < items && option_item(problem, at.option, i) < problem->local_count; i++) {
                size_t other = component_position(component, option_item(problem, at.option, i));
                ASSERT(other < component.count);
                graph->edges[edges] = (uint32_t)other;
                edges += listed_for[other] != node + 1; /* a branch could not be predicted */
                listed_for[other] = node + 1;
            }
        }
        if (!job_spend(job, 2 + 2 * item_occurrences(problem, component.items[node]))) return false;
    }
    graph->first_edge[component.count] = edges;
    job_free(job, listed_for);
    return true;
}

static double trial_nanoseconds(const Graph *graph) {
    return TRIAL_NANOSECONDS_PER_EDGE * (double)graph->first_edge[graph->nodes];
}

bool order_is_worth_more(const OrderSearch *search) {
    /* Even to plan an order takes a bit of each key for each item on its front. */
    double budget = MAX(search->budget, (double)search->effort.steps * (double)search->effort.widest);
    double share = MIN(search->effort.nanoseconds, budget) / SEARCH_SHARE;
    double most = MOST_SEARCH_NANOSECONDS + TRIALS_BEYOND_THAT * trial_nanoseconds(&search->graph);
    double worked = (double)(search->job->work - search->began_at);
    bool has_time = search->spent < MIN(share, most) && worked < budget / SEARCH_SHARE;
    return job_ok(search->job) && (search->effort.steps == 0 || has_time);
}

void order_try(OrderSearch *search, const uint32_t *candidate, Greed greed) {
    /* Width predicts the cost of a straight front best, so a ragged or wide one has to be
     * clearly narrower. */
    const double straight_ratio = search->effort.widest <= WIDE_FRONT ? 0.99 : 0.9, ragged_ratio = 0.7;
    double to_beat = search->effort.nanoseconds * (greed == GREED_NONE ? straight_ratio : ragged_ratio);
    Effort effort;
    if (!candidate ||
        !trial_run(search->job, &search->graph, candidate, greed, to_beat, search->tried, &effort))
        return;
    search->spent += trial_nanoseconds(&search->graph);
    if (effort.nanoseconds > to_beat) return;
    SWAP(search->best, search->tried);
    search->effort = effort;
}

void order_try_branches(OrderSearch *search, size_t most_degree, uint32_t *start) {
    if (!order_is_worth_more(search)) return;
    JobMark mark = job_mark(search->job);
    const uint32_t *candidate = branches_order(search->job, &search->graph, most_degree, start);
    order_try(search, candidate, GREED_SAFE);
    if (order_is_worth_more(search)) order_try(search, candidate, GREED_FULL);
    job_rewind(search->job, mark);
}

bool order_by_graph(OrderSearch *search) {
    enum { FEW_ITEMS = 8, HUB_TIMES_THE_MEAN = 2, MOST_ITEMS_FOR_QUADRATIC_TIME = 2000 };
    Job *job = search->job;
    const Graph *graph = &search->graph;
    uint32_t count = search->component.count, start = 0;
    uint32_t *as_given = job_alloc(job, count, sizeof *as_given);
    if (!as_given) return false;
    for (uint32_t i = 0; i < count; i++) as_given[i] = i;
    if (count <= FEW_ITEMS) {
        search->best = as_given;
        search->effort = (Effort){0};
        effort_add_steps(&search->effort, count, count);
        return true;
    }
    if (!order_open(search)) return false;
    for (uint32_t node = 1; node < count; node++)
        if (graph_degree(graph, node) < graph_degree(graph, start)) start = node;
    order_try(search, as_given, GREED_SAFE);
    size_t hub_degree = HUB_TIMES_THE_MEAN * graph->first_edge[count] / count;
    for (int round = 0; round < 4; round++)
        order_try_branches(search, round < 2 ? hub_degree : SIZE_MAX, &start);
    if (order_is_worth_more(search)) order_try(search, as_given, GREED_FULL);
    if (order_is_worth_more(search) && count <= MOST_ITEMS_FOR_QUADRATIC_TIME)
        order_try(search, as_given, GREED_HUBS);
    return job_ok(job);
}

bool order_components(Job *job, const Problem *problem, const Components *components, OrderStrategy strategy,
                      double budget, Order *order) {
    *order = (Order){job_alloc(job, components_union(components).count, sizeof(uint32_t))};
    Effort *sum = &order->effort;
    for (size_t i = 0; i < components->count && order->positions; i++) {
        JobMark mark = job_mark(job);
        Components only = components_only(components, i);
        OrderSearch search = {job,
                              problem,
                              components_union(&only),
                              .effort.nanoseconds = DBL_MAX,
                              .budget = budget,
                              .began_at = job->work};
        if (!strategy(&search)) return false;
        order->is_cut_short |=
            MAX(search.spent, (double)(job->work - search.began_at)) >= budget / SEARCH_SHARE;
        uint32_t first = components->starts[i] - components->starts[0];
        for (size_t step = 0; step < search.component.count && job_spend(job, 2); step++)
            order->positions[first + step] = first + search.best[step];
        sum->steps += search.effort.steps;
        sum->nanoseconds += search.effort.nanoseconds;
        sum->widest = MAX(sum->widest, search.effort.widest);
        job_rewind(job, mark);
    }
    return job_ok(job);
}
