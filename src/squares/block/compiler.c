/* Compiles a pass of the block sweep. Like the sparse sweep, each step gathers its queue and then expands it.
 *
 * Whether a frontier is new, or a move is dead, no CPU could predict. So the inner loops have no branch on
 * that: they always write, and add the truth value, 0 or 1, to the count of what is written. */
#include "squares/block/block.h"

/* A value that is part of a frontier's count. */
typedef struct Term {
    uint64_t key;
    uint32_t value;
} Term;

/* The terms that wait at one step. */
typedef struct TermQueue {
    Term *terms;
    size_t count, capacity;
} TermQueue;

/* A frontier's count is the sum of these values. Those that are 0 come last. */
typedef struct PendingSum {
    uint32_t values[3];
} PendingSum;

bool compiler_start_pass(Compiler *compiler, size_t first_step, size_t end_step, uint64_t resting) {
    Job *job = compiler->job;
    const Plan *plan = compiler->plan;
    size_t steps = end_step - first_step, made = compiler->queue_count;
    compiler->first_step = first_step;
    compiler->end_step = end_step;
    compiler->frontiers.key_words = 1;
    compiler->frontiers.is_lasting = true;
    if (!JOB_RESERVE_LASTING(job, compiler->queues, compiler->queue_count, steps + 1)) return false;
    memset(compiler->queues + made, 0, (compiler->queue_count - made) * sizeof(TermQueue));
    if (!plan->sites) return true;
    compiler->matchers = job_alloc(job, steps, sizeof(Matchers));
    for (size_t step = first_step; step < end_step && compiler->matchers; step++) {
        Matchers *own = &compiler->matchers[step - first_step];
        pockets_matcher_make(job, plan, step, MOST_POCKET_CELLS, resting, compiler->holders, &own->pockets);
        moves_matcher_make(&own->moves, plan, step, plan->steps[step].first_move);
        if (!job_spend(job, (uint64_t)2 * MATCHER_MAKING_WORK)) return false;
    }
    return compiler->matchers != NULL;
}

/* Passes over the cells that are covered from that step on, and queues the term at the first that is not. */
ALWAYS_INLINE bool queue_term(Compiler *compiler, size_t step, Term term, bool is_live) {
    const Step *steps = compiler->plan->steps;
    for (; step < compiler->end_step && term.key >> steps[step].slot & 1; step++)
        term.key ^= (uint64_t)1 << steps[step].slot;
    TermQueue *queue = &compiler->queues[step - compiler->first_step];
    if (!JOB_RESERVE_LASTING(compiler->job, queue->terms, queue->capacity, queue->count + 1)) return false;
    queue->terms[queue->count] = term;
    queue->count += is_live;
    return true;
}

static bool make_room_for_terms(Compiler *compiler, size_t terms) {
    enum { SPARSE_INDEX = 3 }; /* so that few probes miss */
    Job *job = compiler->job;
    Program *program = &compiler->program;
    size_t additions = program->addition_count + terms + 1;
    if (additions > UINT32_MAX / 4) return job_out_of_memory(job);
    return JOB_RESERVE_LASTING(job, compiler->pending, compiler->pending_capacity, terms) &&
           JOB_RESERVE_LASTING(job, program->additions, compiler->addition_capacity, additions) &&
           job_fill(job, compiler->pending, 0, terms * sizeof(PendingSum)) &&
           hash_reset(job, &compiler->frontiers, SPARSE_INDEX * terms, 0) &&
           hash_make_room(job, &compiler->frontiers, terms);
}

ALWAYS_INLINE uint32_t add_pending(Program *program, PendingSum sum, bool is_wanted) {
    return program_add(program, sum.values[0], sum.values[1], sum.values[2], is_wanted);
}

ALWAYS_INLINE uint32_t either(bool is_first, uint32_t first, uint32_t second) {
    return second ^ ((first ^ second) & (0 - (uint32_t)is_first));
}

/* Empties the step's queue into `frontiers`. The count of each is then its first pending value. */
static bool gather_terms(Compiler *compiler, size_t step) {
    TermQueue *queue = &compiler->queues[step - compiler->first_step];
    size_t count = queue->count;
    queue->count = compiler->frontiers.count = 0;
    if (count == 0) return true;
    if (!make_room_for_terms(compiler, count)) return false;
    HashTable frontiers = compiler->frontiers; /* copies stay in registers */
    Program program = compiler->program;
    PendingSum *pending = compiler->pending;
    for (const Term *term = queue->terms, *end = term + count; term < end; term++) {
        if (!job_spend(compiler->job, 12)) return false;
        PendingSum *own = &pending[hash_intern(&frontiers, 1, &term->key)];
        PendingSum before = *own;
        bool is_full = before.values[2] != 0;
        own->values[0] = term->value;
        own->values[1] = either(is_full, add_pending(&program, before, is_full), before.values[0]);
        own->values[2] = either(is_full, 0, before.values[1]);
    }
    for (PendingSum *own = pending; own < pending + frontiers.count; own++) {
        bool has_many = own->values[1] != 0;
        own->values[0] = either(has_many, add_pending(&program, *own, has_many), own->values[0]);
    }
    compiler->frontiers.count = frontiers.count;
    compiler->program.addition_count = program.addition_count;
    return true;
}

static Term gathered_term(const Compiler *compiler, size_t frontier) {
    return (Term){compiler->frontiers.entries[frontier], compiler->pending[frontier].values[0]};
}

/* The step's first moves, as many as a Matcher holds. */
static bool expand_terms_by_matchers(Compiler *compiler, size_t step) {
    const Plan *plan = compiler->plan;
    const Matchers *matchers = &compiler->matchers[step - compiler->first_step];
    const uint64_t *moves = plan->moves + plan->steps[step].first_move;
    const uint64_t overdrawn = plan->overdrawn[0];
    for (size_t i = 0; i < compiler->frontiers.count; i++) {
        Term term = gathered_term(compiler, i);
        uint64_t work = 8;
        uint64_t fitting = matcher_matches(&matchers->moves, term.key, 8);
        for (; fitting; fitting &= fitting - 1) {
            uint64_t next = term.key + moves[__builtin_ctzll(fitting)];
            uint64_t is_dead = (next & overdrawn) | matcher_matches(&matchers->pockets, next, 8);
            if (!queue_term(compiler, step + 1, (Term){next, term.value}, !is_dead)) return false;
            work += 5;
        }
        if (!job_spend(compiler->job, work)) return false;
    }
    return true;
}

static bool expand_terms(Compiler *compiler, size_t step) {
    const Plan *plan = compiler->plan;
    size_t first = plan->steps[step].first_move, end = plan->steps[step + 1].first_move;
    if (compiler->matchers) {
        first += MATCHER_MOST_PATTERNS;
        if (!expand_terms_by_matchers(compiler, step)) return false;
    }
    if (first >= end) return true;
    for (size_t i = 0; i < compiler->frontiers.count && job_spend(compiler->job, 4 * (end - first)); i++) {
        Term term = gathered_term(compiler, i);
        for (size_t move = first; move < end; move++) {
            bool fits = plan_move_fits(plan, 1, &term.key, move);
            if (!queue_term(compiler, step + 1, (Term){term.key + plan->moves[move], term.value}, fits))
                return false;
        }
    }
    return job_ok(compiler->job);
}

bool compiler_run(Compiler *compiler, const uint64_t *input_keys, Program *program, uint64_t **output_keys) {
    Job *job = compiler->job;
    compiler->program.input_count = program->input_count;
    compiler->program.addition_count = 0;
    for (uint32_t i = 0; i < program->input_count; i++)
        if (!job_spend(job, 5) ||
            !queue_term(compiler, compiler->first_step, (Term){input_keys[i], i + 1}, true))
            return false;
    for (size_t step = compiler->first_step; step < compiler->end_step; step++)
        if (!gather_terms(compiler, step) || !expand_terms(compiler, step)) return false;
    if (!gather_terms(compiler, compiler->end_step)) return false;
    program->output_count = compiler->frontiers.count;
    program->outputs = job_alloc(job, program->output_count, sizeof(Row));
    *output_keys = job_duplicate(job, compiler->frontiers.entries, program->output_count, sizeof(uint64_t));
    if (!job_ok(job)) return false;
    for (size_t i = 0; i < program->output_count; i++)
        program->outputs[i] = (Row){.slot = compiler->pending[i].values[0]};
    program->additions = compiler->program.additions;
    program->addition_count = compiler->program.addition_count;
    if (!job_spend(job, program->output_count) || !program_finish(job, program)) return false;
    program->additions = job_duplicate(job, program->additions, program->addition_count, sizeof(Addition));
    return program->additions != NULL;
}
