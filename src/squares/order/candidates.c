#include "squares/order/candidates.h"

#include "base/disjoint.h"
#include "base/sort.h"

static const uint32_t NO_NODE = UINT32_MAX;

uint32_t *candidate_lines(Job *job, Part part, Box bounds, Lines lines) {
    uint32_t *keys = job_alloc(job, part.count, sizeof *keys);
    if (!keys) return NULL;
    for (size_t i = 0; i < part.count; i++) {
        uint32_t row = part.cells[i] / part.grid.width - bounds.top,
                 column = part.cells[i] % part.grid.width - bounds.left;
        const uint32_t line_of[] = {row, column, row + column, row + (bounds.size.width - 1 - column)};
        keys[i] = line_of[lines];
        if (!job_spend(job, 5)) return NULL;
    }
    uint32_t *order =
        sort_by_key(job, NULL, keys, part.count, (size_t)bounds.size.height + bounds.size.width);
    job_free(job, keys);
    return order;
}

/* Breadth-first search. Fills `queue` with all the nodes, nearest first,
 * and `distance` with theirs plus 1. */
static bool search_from(Job *job, const Graph *graph, uint32_t start, uint32_t *queue, uint32_t *distance) {
    queue[0] = start;
    distance[start] = 1;
    for (size_t next = 0, found = 1; next < found; next++) {
        uint32_t node = queue[next];
        for (size_t i = 0; i < graph_degree(graph, node); i++) {
            uint32_t other = graph_neighbours(graph, node)[i];
            if (distance[other] > 0) continue;
            distance[other] = distance[node] + 1;
            queue[found++] = other;
        }
        if (!job_spend(job, 4 * graph_degree(graph, node))) return false;
    }
    return true;
}

/* The connected sets of nodes beyond some distance, each with its nodes as a linked list in sweep order. */
typedef struct Branches {
    uint32_t *parent, *size, *head, *tail; /* the last three hold for roots */
    uint32_t *next;
} Branches;

static void join_branches(Branches *branches, uint32_t a, uint32_t b) {
    a = disjoint_root(branches->parent, a);
    b = disjoint_root(branches->parent, b);
    if (a == b) return;
    uint32_t small = branches->size[a] < branches->size[b] ? a : b, large = a + b - small;
    uint32_t head = branches->head[large], tail = branches->tail[large],
             root = disjoint_unite(branches->parent, a, b);
    if (branches->size[small] > 0) {
        branches->next[branches->tail[small]] = head;
        head = branches->head[small];
    }
    branches->size[root] = branches->size[a] + branches->size[b];
    branches->head[root] = head;
    branches->tail[root] = tail;
}

static void prepend(Branches *branches, uint32_t node) {
    uint32_t root = disjoint_root(branches->parent, node);
    branches->next[node] = branches->head[root];
    branches->head[root] = node;
    if (branches->size[root]++ == 0) branches->tail[root] = node;
}

uint32_t *candidate_branches(Job *job, const Graph *graph, uint32_t start, uint32_t *furthest) {
    size_t count = graph->nodes;
    uint32_t *order = job_zalloc(job, count, sizeof *order),
             *distance = job_zalloc(job, 6 * count, sizeof *distance);
    if (!order || !distance || !search_from(job, graph, start, order, distance)) return NULL;
    *furthest = order[count - 1];
    Branches branches = {distance + count, distance + 2 * count, distance + 3 * count, distance + 4 * count,
                         distance + 5 * count};
    for (uint32_t node = 0; node < count; node++) branches.parent[node] = node;
    /* From the far end inwards: each ring of nodes joins the branches behind it,
     * then goes in front of them. */
    for (size_t end = count, first = count; end > 0; end = first) {
        for (; first > 0 && distance[order[first - 1]] == distance[order[end - 1]]; first--) {
            uint32_t node = order[first - 1];
            for (size_t i = 0; i < graph_degree(graph, node); i++) {
                uint32_t other = graph_neighbours(graph, node)[i];
                if (distance[other] >= distance[node]) join_branches(&branches, node, other);
            }
            if (!job_spend(job, 10 * graph_degree(graph, node))) return NULL;
        }
        for (size_t i = end; i-- > first;) prepend(&branches, order[i]);
    }
    uint32_t node = start;
    for (size_t i = 0; i < count && job_spend(job, 5); i++, node = branches.next[node]) order[i] = node;
    job_free(job, distance);
    return job_ok(job) ? order : NULL;
}

/* Whether each cell lies in some square of that side. A square's corner hands its reach up,
 * then to the left. */
static uint8_t *cells_in_squares(Job *job, Part part, const uint8_t *squares, unsigned side) {
    uint8_t *reach = job_zalloc(job, part.count + 1, 1);
    if (!reach) return NULL;
    for (int leftwards = 0; leftwards < 2; leftwards++) {
        for (size_t i = 0; i < part.count; i++)
            reach[i] = (leftwards ? reach[i] > 0 : squares[i] >= side) ? (uint8_t)side : 0;
        for (size_t i = part.count; i-- > 0 && job_spend(job, 5);) {
            size_t before = leftwards ? part_left(part, i) : part_above(part, i);
            if (reach[i] > reach[before]) reach[before] = reach[i] - 1;
        }
    }
    return job_ok(job) ? reach : NULL;
}

uint32_t *candidate_rooms(Job *job, Part part, const uint8_t *squares, unsigned side, const uint32_t *lines) {
    const uint8_t *in_room = cells_in_squares(job, part, squares, side);
    uint32_t *parent = job_alloc(job, 2 * part.count, sizeof *parent);
    if (!in_room || !parent) return NULL;
    uint32_t *keys = parent + part.count, rooms = 0;
    for (uint32_t i = 0; i < part.count; i++) {
        parent[i] = i;
        keys[i] = NO_NODE;
        const size_t beside[] = {part_above(part, i), part_left(part, i)};
        for (size_t j = 0; j < COUNT_OF(beside); j++)
            if (beside[j] < part.count && !in_room[beside[j]] == !in_room[i])
                disjoint_unite(parent, i, (uint32_t)beside[j]);
        if (!job_spend(job, 15)) return NULL;
    }
    for (size_t i = 0; i < part.count && job_spend(job, 8); i++) {
        uint32_t root = disjoint_root(parent, lines[i]);
        if (keys[root] == NO_NODE) keys[root] = in_room[root] ? ++rooms : 0;
    }
    /* A passage goes with the last room that it leads to, so only its mouth waits on the frontier. */
    for (uint32_t i = 0; i < part.count && job_spend(job, 15); i++) {
        const size_t beside[] = {part_above(part, i), part_left(part, i)};
        for (size_t j = 0; j < COUNT_OF(beside); j++) {
            if (beside[j] == part.count || !in_room[beside[j]] == !in_room[i]) continue;
            uint32_t passage = disjoint_root(parent, in_room[i] ? (uint32_t)beside[j] : i),
                     room = disjoint_root(parent, in_room[i] ? i : (uint32_t)beside[j]);
            keys[passage] = MAX(keys[passage], keys[room]);
        }
    }
    for (uint32_t i = 0; i < part.count && job_spend(job, 4); i++) keys[i] = keys[disjoint_root(parent, i)];
    if (!job_ok(job)) return NULL;
    return sort_by_key(job, lines, keys, part.count, rooms + 1);
}
