#include "squares/matrix/compiler.h"

/* A frontier at its first uncovered step, and the values whose sum is its count. */
struct Node {
    double weight;
    uint32_t terms[3];
    uint32_t older; /* the next node of its step, plus 1 */
};

bool compiler_start_pass(Compiler *compiler, size_t first_step, size_t end_step, uint64_t resting) {
    Job *job = compiler->job;
    const Plan *plan = compiler->plan;
    size_t steps = end_step - first_step;
    compiler->first_step = first_step;
    compiler->end_step = end_step;
    compiler->heaviest = 1;
    compiler->waiting = job_zalloc(job, steps + 1, sizeof *compiler->waiting);
    compiler->pockets =
        plan->sites && plan->smallest_piece > 1 ? job_alloc(job, steps, sizeof(Matcher)) : NULL;
    for (size_t i = 0; compiler->pockets && i < steps && job_spend(job, MATCHER_MAKING_WORK); i++) {
        Pattern pockets[MATCHER_MOST_PATTERNS];
        size_t count = pockets_list(job, plan, first_step + i, 4, &compiler->holders, pockets), visible = 0;
        for (size_t j = 0; j < count; j++)
            if (!((pockets[j].set | pockets[j].clear) & resting)) pockets[visible++] = pockets[j];
        matcher_make(&compiler->pockets[i], pockets, visible);
    }
    return job_ok(job);
}

/* Makes room for that many more terms. */
static bool reserve_terms(Compiler *compiler, size_t terms) {
    Job *job = compiler->job;
    size_t nodes = compiler->frontiers.count + terms, additions = compiler->addition_count + terms + 1;
    if (nodes <= MIN(compiler->frontiers.capacity, compiler->node_capacity) &&
        additions <= compiler->addition_capacity)
        return true;
    if (additions > UINT32_MAX / 4) return job_out_of_memory(job);
    Node *more_nodes = job_grow_lasting(job, compiler->nodes, &compiler->node_capacity, nodes, sizeof(Node));
    Addition *more =
        job_grow_lasting(job, compiler->additions, &compiler->addition_capacity, additions, sizeof *more);
    if (more_nodes) compiler->nodes = more_nodes;
    if (more) compiler->additions = more;
    return job_ok(job) && interner_reserve(job, &compiler->frontiers, nodes);
}

/* Adds up the node's terms, which leaves it one. */
ALWAYS_INLINE uint32_t sum_terms(Compiler *compiler, Node *node) {
    if (node->terms[1] == 0) return node->terms[0];
    uint32_t sum = compiler->values++;
    compiler->additions[compiler->addition_count++] =
        (Addition){sum, {node->terms[0], node->terms[1], node->terms[2]}};
    node->terms[1] = node->terms[2] = 0;
    node->terms[0] = sum;
    return sum;
}

/* Passes over the cells that are covered, from `step` on, and gives the value to that frontier. */
ALWAYS_INLINE void add_term(Compiler *compiler, size_t step, uint64_t key, uint32_t value, double weight) {
    const Step *steps = compiler->plan->steps;
    for (; step < compiler->end_step && key >> steps[step].slot & 1; step++)
        key ^= (uint64_t)1 << steps[step].slot;
    size_t known = compiler->frontiers.count;
    uint32_t tag = (uint32_t)(step - compiler->first_step),
             number = interner_number(&compiler->frontiers, (Tagged){key, tag});
    Node *node = &compiler->nodes[number];
    if (number == known) {
        *node = (Node){weight, {value}, compiler->waiting[tag]};
        compiler->waiting[tag] = number + 1;
        return;
    }
    if (node->terms[2] != 0) sum_terms(compiler, node);
    node->terms[node->terms[1] == 0 ? 1 : 2] = value;
    node->weight += weight;
}

static bool run_step(Compiler *compiler, size_t step) {
    const Plan *plan = compiler->plan;
    size_t first = plan->steps[step].first_move, end = plan->steps[step + 1].first_move,
           tag = step - compiler->first_step;
    const Matcher *pockets = compiler->pockets ? &compiler->pockets[tag] : NULL;
    for (uint32_t at = compiler->waiting[tag]; at != 0; at = compiler->nodes[at - 1].older) {
        if (!reserve_terms(compiler, end - first) || !job_spend(compiler->job, 30 + 4 * (end - first)))
            return false;
        uint64_t key = compiler->frontiers.keys[at - 1].word;
        uint32_t value = sum_terms(compiler, &compiler->nodes[at - 1]);
        double weight = compiler->nodes[at - 1].weight;
        for (size_t group = first; group < end; group += 64) {
            /* Listing the moves first spares a branch on each, which no CPU could predict. */
            uint64_t fitting = 0;
            for (size_t move = MIN(group + 64, end); move-- > group;)
                fitting = fitting << 1 | plan_move_fits(plan, 1, &key, move);
            for (; fitting; fitting &= fitting - 1) {
                uint64_t next = key + plan->moves[group + (size_t)__builtin_ctzll(fitting)];
                if (!pockets || !matcher_matches(pockets, next, 8))
                    add_term(compiler, step + 1, next, value, weight);
            }
        }
    }
    compiler->waiting[tag] = 0;
    return true;
}

static bool list_outputs(Compiler *compiler, Program *program, uint64_t **output_keys) {
    Job *job = compiler->job;
    uint32_t *newest = &compiler->waiting[compiler->end_step - compiler->first_step];
    size_t count = 0;
    for (uint32_t at = *newest; at != 0 && job_spend(job, 5); at = compiler->nodes[at - 1].older) count++;
    program->output_count = count;
    program->outputs = job_alloc(job, count, sizeof(Row));
    *output_keys = job_alloc(job, count, sizeof **output_keys);
    for (uint32_t at = *newest; at != 0; at = compiler->nodes[at - 1].older) {
        if (!job_spend(job, 10) || !reserve_terms(compiler, 0)) return false;
        program->outputs[--count] = (Row){.slot = sum_terms(compiler, &compiler->nodes[at - 1])};
        (*output_keys)[count] = compiler->frontiers.keys[at - 1].word;
        compiler->heaviest = MAX(compiler->heaviest, compiler->nodes[at - 1].weight);
    }
    *newest = 0;
    return job_ok(job);
}

bool compiler_run(Compiler *compiler, const uint64_t *input_keys, Program *program, uint64_t **output_keys) {
    Job *job = compiler->job;
    compiler->addition_count = 0;
    compiler->values = 1;
    if (!interner_reset(job, &compiler->frontiers, 4 * program->input_count) ||
        !reserve_terms(compiler, program->input_count))
        return false;
    for (size_t i = 0; i < program->input_count && job_spend(job, 20); i++) {
        program->inputs[i].slot = compiler->values++;
        add_term(compiler, compiler->first_step, input_keys[i], program->inputs[i].slot, 1);
    }
    for (size_t step = compiler->first_step; step < compiler->end_step && job_ok(job); step++)
        run_step(compiler, step);
    if (!job_ok(job) || !list_outputs(compiler, program, output_keys)) return false;
    program->additions = compiler->additions;
    program->addition_count = compiler->addition_count;
    if (!program_assign_slots(job, program, compiler->values)) return false;
    program->additions = job_duplicate(job, program->additions, program->addition_count, sizeof(Addition));
    return program->additions != NULL;
}

void compiler_close(Compiler *compiler) {
    interner_free(compiler->job, &compiler->frontiers);
    job_free(compiler->job, compiler->nodes);
    job_free(compiler->job, compiler->additions);
}
