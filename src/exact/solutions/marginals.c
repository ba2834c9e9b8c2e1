/* The backward pass, which meets each frame of the forward one. */
#include "exact/solutions/solutions.h"

typedef struct BackwardPass {
    Job *job;
    const Plan *plan;
    Marginals *marginals;
    /* a ring: for the steps just ahead, the ways to finish the section from each frontier */
    HashTable *finishes;
    size_t ring_mask;
    Limbs section;   /* the count of the present one; none within it is longer */
    uint64_t *entry; /* room for a key and a count */
    uint64_t *next_key, *sums;
} BackwardPass;

static HashTable *finishes_at(const BackwardPass *pass, size_t step) {
    return &pass->finishes[step & pass->ring_mask];
}

/* Adds what the moves from one frontier contribute to their sums, and records its ways to finish. */
static bool sum_frontier(BackwardPass *pass, size_t step, const uint64_t *key, Limbs ways_here) {
    const Plan *plan = pass->plan;
    size_t words = plan->key_words, limbs = pass->section.length, first = plan->steps[step].first_move,
           work = 0;
    uint64_t *finishes = pass->entry + words;
    memset(finishes, 0, limbs * sizeof *finishes);
    for (size_t move = first; move < plan->steps[step + 1].first_move; move++) {
        work += 2 * words;
        if (!plan_move_fits(plan, words, key, move)) continue;
        const HashTable *later = finishes_at(pass, plan_move(plan, words, step, key, move, pass->next_key));
        size_t entry = hash_find(later, pass->next_key);
        work += 20;
        if (entry == later->count) continue;
        Limbs ways_on = limbs_trimmed(hash_count(later, entry));
        limbs_add(finishes, limbs, ways_on);
        limbs_add_product(pass->sums + (move - first) * limbs, ways_here, ways_on);
        work += ways_here.length * ways_on.length;
    }
    size_t length = limbs_trimmed((Limbs){finishes, limbs}).length;
    memcpy(pass->entry, key, words * sizeof *key);
    return job_spend(pass->job, work + limbs) &&
           (length == 0 || hash_merge(pass->job, finishes_at(pass, step), pass->entry, 1, limbs));
}

static bool sum_step(BackwardPass *pass, size_t step, const HashTable *table) {
    size_t moves = pass->plan->steps[step + 1].first_move - pass->plan->steps[step].first_move;
    size_t limbs = pass->section.length;
    pass->sums = job_zalloc(pass->job, moves, limbs * sizeof(uint64_t));
    pass->marginals->steps[step] = (Marginal){{pass->sums, limbs}, pass->section};
    if (!pass->sums || !hash_reset(pass->job, finishes_at(pass, step), table->count, limbs)) return false;
    for (size_t entry = 0; entry < table->count; entry++)
        if (!sum_frontier(pass, step, hash_key(table, entry), hash_count(table, entry))) return false;
    return true;
}

/* The section before this step ends in these frontiers, from each of which there is one way to finish it. */
static bool begin_section(BackwardPass *pass, size_t step, const HashTable *ends) {
    HashTable *table = finishes_at(pass, step);
    if (!hash_reset(pass->job, table, ends->count, 1)) return false;
    for (size_t entry = 0; entry < ends->count; entry++) {
        if (step == pass->plan->step_count && !plan_accepts(pass->plan, hash_key(ends, entry))) continue;
        memcpy(pass->entry, hash_key(ends, entry), table->key_words * sizeof(uint64_t));
        pass->entry[table->key_words] = 1;
        if (!hash_merge(pass->job, table, pass->entry, 1, 1)) return false;
    }
    return true;
}

static bool go_back(BackwardPass *pass, Checkpoints *checkpoints, Product *total) {
    Job *job = pass->job;
    const Plan *plan = pass->plan;
    for (size_t step = plan->step_count + 1; step-- > 0;) {
        const Frame *frame = checkpoints_frame(job, checkpoints, step);
        bool is_at_end = step == plan->step_count;
        if (!frame || (!is_at_end && !sum_step(pass, step, &frame->table))) return false;
        if (frame->section.length == 0) continue;
        pass->section = frame->section;
        pass->section.limb = job_duplicate(job, frame->section.limb, frame->section.length, sizeof(uint64_t));
        if (!job_ok(job) || !product_include(job, total, frame->section) ||
            !begin_section(pass, step, &frame->table))
            return false;
    }
    return true;
}

bool marginals_find(Job *job, const Plan *plan, Marginals *marginals) {
    Checkpoints checkpoints;
    *marginals = (Marginals){0};
    if (!checkpoints_open(job, plan, &checkpoints)) return false;
    if (!checkpoints.has_solution) return true;
    size_t ring = sweep_ring_size(plan);
    BackwardPass pass = {job, plan, marginals, job_alloc(job, ring, sizeof(HashTable)), ring - 1};
    pass.entry = job_alloc(job, plan->key_words + checkpoints.most_limbs, sizeof(uint64_t));
    pass.next_key = job_alloc(job, plan->key_words, sizeof(uint64_t));
    marginals->steps = job_alloc(job, plan->step_count, sizeof(Marginal));
    if (!job_ok(job)) return false;
    for (size_t i = 0; i < ring; i++) pass.finishes[i] = (HashTable){.key_words = plan->key_words};
    Product total;
    product_start(&total, EXACTLY);
    return go_back(&pass, &checkpoints, &total) && product_finish(job, &total, &marginals->total);
}
