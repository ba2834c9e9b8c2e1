/* Prices an order by the width of its front at each step, and improves it greedily on the way. */
#include "exact/order/order.h"

/* Greed looks at the whole front for each step. No sweep can finish at the width where that gets slow. */
enum { WIDEST_FOR_GREED = 160 };

/* Of the sparse sweep with L-trominoes: for a step, and for each pattern of its front. */
static const double STEP_WORK = 68, PATTERN_WORK = 2.4;

void effort_add_steps(Effort *effort, size_t width, size_t steps) {
    effort->steps += steps;
    effort->widest = MAX(effort->widest, width);
    effort->nanoseconds += (double)steps * (STEP_WORK + PATTERN_WORK * power_of_two(width));
}

typedef enum State { UNTOUCHED, ON_FRONT, SWEPT } State;

typedef struct TrialNode {
    uint32_t rank;  /* in the candidate */
    uint32_t fresh; /* neighbours that are untouched */
    uint8_t state;
} TrialNode;

typedef struct OrderTrial {
    const Graph *graph;
    Greed greed;
    TrialNode *nodes;
    size_t width;
    uint32_t front[WIDEST_FOR_GREED]; /* kept while there is greed */
} OrderTrial;

static void touch(OrderTrial *trial, uint32_t node) {
    trial->nodes[node].state = ON_FRONT;
    if (trial->width == WIDEST_FOR_GREED) trial->greed = GREED_NONE;
    if (trial->greed != GREED_NONE) {
        trial->front[trial->width] = node;
        for (size_t i = 0; i < graph_degree(trial->graph, node); i++)
            trial->nodes[graph_neighbours(trial->graph, node)[i]].fresh--;
    }
    trial->width++;
}

static void sweep_node(OrderTrial *trial, uint32_t node) {
    if (trial->nodes[node].state == UNTOUCHED) touch(trial, node);
    trial->nodes[node].state = SWEPT;
    trial->width--;
    for (size_t i = 0; trial->greed != GREED_NONE && i < trial->width; i++)
        if (trial->front[i] == node) trial->front[i] = trial->front[trial->width];
    for (size_t i = 0; i < graph_degree(trial->graph, node); i++) {
        uint32_t other = graph_neighbours(trial->graph, node)[i];
        if (trial->nodes[other].state == UNTOUCHED) touch(trial, other);
    }
}

/* The least is the best: by the nodes that it would bring onto the front, and then by rank. */
static uint64_t greedy_key(const TrialNode *node) {
    return (uint64_t)(node->fresh + (node->state == UNTOUCHED)) << 32 | node->rank;
}

/* A hub has at least the mean degree. */
static uint64_t best_hub(const OrderTrial *trial) {
    const Graph *graph = trial->graph;
    uint64_t best = UINT64_MAX;
    for (size_t i = 0; i < graph->nodes; i++)
        if (trial->nodes[i].state != SWEPT &&
            graph_degree(graph, i) * graph->nodes >= graph->first_edge[graph->nodes])
            best = MIN(best, greedy_key(&trial->nodes[i]));
    return best;
}

static uint32_t choose(const OrderTrial *trial, const uint32_t *candidate, uint32_t proposed) {
    uint64_t best = UINT64_MAX;
    for (size_t i = 0; trial->greed != GREED_NONE && i < trial->width; i++)
        best = MIN(best, greedy_key(&trial->nodes[trial->front[i]]));
    if (trial->greed == GREED_HUBS && best >> 32 > 0) best = best_hub(trial);
    uint64_t most_fresh = trial->greed == GREED_SAFE ? 1 : UINT32_MAX - 1;
    return best >> 32 <= most_fresh ? candidate[(uint32_t)best] : proposed;
}

bool trial_run(Job *job, const Graph *graph, const uint32_t *candidate, Greed greed, double to_beat,
               uint32_t *order, Effort *effort) {
    JobMark mark = job_mark(job);
    OrderTrial trial = {graph, greed, job_alloc(job, graph->nodes, sizeof(TrialNode))};
    if (!trial.nodes) return false;
    for (uint32_t rank = 0; rank < graph->nodes; rank++) {
        trial.nodes[candidate[rank]] =
            (TrialNode){rank, (uint32_t)graph_degree(graph, candidate[rank]), UNTOUCHED};
        if (!job_spend(job, 5)) return false;
    }
    *effort = (Effort){0};
    for (size_t step = 0, proposed = 0; step < graph->nodes && effort->nanoseconds <= to_beat; step++) {
        while (trial.nodes[candidate[proposed]].state == SWEPT) proposed++;
        order[step] = choose(&trial, candidate, candidate[proposed]);
        sweep_node(&trial, order[step]);
        effort_add_steps(effort, trial.width, 1);
        size_t compared = greed == GREED_HUBS ? graph->nodes : MIN(trial.width, WIDEST_FOR_GREED);
        if (!job_spend(job, 8 * graph_degree(graph, order[step]) + 2 * compared)) return false;
    }
    return job_rewind(job, mark);
}
