/* Draws solutions in batches, each of which goes back through the sweep once. */
#include "base/random.h"
#include "exact/solutions/solutions.h"

enum { LARGEST_BATCH = 4096, MOST_BATCH_BYTES = 128 << 20 };

typedef struct Draw {
    Random generator;
    uint64_t *key, *rank;
    size_t rank_limbs;
    Options path;
} Draw;

static bool make_batch(Job *job, Sampler *sampler) {
    const Plan *plan = sampler->checkpoints.plan;
    size_t words = plan->key_words + sampler->checkpoints.most_limbs;
    size_t pieces = plan->step_count / plan->smallest_piece;
    size_t draw_bytes = sizeof(Draw) + words * sizeof(uint64_t) + pieces * sizeof(Option);
    size_t most_bytes = MIN(MOST_BATCH_BYTES, job->limits.memory_bytes / 8);
    size_t size = MIN((size_t)MIN(sampler->wanted, LARGEST_BATCH), 1 + most_bytes / draw_bytes);
    sampler->batch_size = size;
    uint64_t *numbers = job_alloc(job, size * words, sizeof *numbers);
    Option *paths = job_alloc(job, size * pieces, sizeof *paths);
    sampler->batch = job_alloc(job, size, sizeof(Draw));
    sampler->earlier_key = job_alloc(job, plan->key_words, sizeof(uint64_t));
    if (!job_ok(job)) return false;
    for (size_t i = 0; i < size; i++)
        sampler->batch[i] = (Draw){.key = numbers + i * words,
                                   .rank = numbers + i * words + plan->key_words,
                                   .path = {paths + i * pieces, 0, pieces}};
    return true;
}

bool sampler_start(Job *job, const Plan *plan, uint64_t how_many, int64_t seed, Sampler *sampler) {
    *sampler = (Sampler){.seed = seed};
    if (!checkpoints_open(job, plan, &sampler->checkpoints)) return false;
    sampler->wanted = sampler->checkpoints.has_solution ? how_many : 0;
    return sampler->wanted == 0 || make_batch(job, sampler);
}

/* Whether the draw's rank is among those of the entry. If not, it goes on to the ranks after them. */
static bool takes_entry(Draw *draw, const HashTable *table, size_t entry) {
    if (limbs_compare((Limbs){draw->rank, draw->rank_limbs}, hash_count(table, entry)) >= 0) {
        limbs_subtract(draw->rank, hash_count(table, entry));
        return false;
    }
    memcpy(draw->key, hash_key(table, entry), table->key_words * sizeof(uint64_t));
    return true;
}

/* The ranks go first to the ways in which a move of this step leads to the draw's key. Those left over belong
 * to the ways in which the step's item was covered earlier. */
static void step_back(const Sampler *sampler, const HashTable *table, size_t step, Draw *draw) {
    const Plan *plan = sampler->checkpoints.plan;
    for (size_t move = plan->steps[step].first_move; move < plan->steps[step + 1].first_move; move++) {
        for (uint64_t way = 0; plan_undo_move(plan, draw->key, move, way, sampler->earlier_key); way++) {
            size_t entry = hash_find(table, sampler->earlier_key);
            if (entry == table->count || !takes_entry(draw, table, entry)) continue;
            if (!plan_move_closes(plan, move)) draw->path.items[draw->path.count++] = plan->options[move];
            return;
        }
    }
    key_flip(draw->key, plan->steps[step].slot);
}

/* With a range of supplies, solutions end in different keys. */
static void choose_last_key(Job *job, const Plan *plan, const HashTable *table, Draw *draw) {
    for (size_t entry = 0; entry < table->count && job_spend(job, 30); entry++)
        if (plan_accepts(plan, hash_key(table, entry)) && takes_entry(draw, table, entry)) return;
}

static bool draw_batch(Job *job, Sampler *sampler) {
    const Plan *plan = sampler->checkpoints.plan;
    Draw *first = sampler->batch, *end = first + MIN(sampler->batch_size, sampler->wanted - sampler->given);
    for (Draw *draw = first; draw < end; draw++) {
        draw->generator = random_seeded(sampler->seed, sampler->given + (uint64_t)(draw - first));
        draw->path.count = 0;
    }
    for (size_t step = plan->step_count + 1; step-- > 0;) {
        const Frame *frame = checkpoints_frame(job, &sampler->checkpoints, step);
        if (!frame) return false;
        size_t work = 20 + 10 * plan->most_moves + 4 * frame->table.limbs;
        for (Draw *draw = first; draw < end && job_spend(job, work); draw++) {
            if (step < plan->step_count) step_back(sampler, &frame->table, step, draw);
            if (frame->section.length == 0) continue;
            random_limbs_below(&draw->generator, frame->section, draw->rank);
            draw->rank_limbs = frame->section.length;
            if (step == plan->step_count) choose_last_key(job, plan, &frame->table, draw);
        }
    }
    return job_ok(job);
}

bool sampler_next(Job *job, Sampler *sampler) {
    if (sampler->given == sampler->wanted) return false;
    size_t place = (size_t)(sampler->given % sampler->batch_size);
    if (place == 0 && !draw_batch(job, sampler)) return false;
    sampler->given++;
    sampler->drawn.count = 0;
    return options_append(job, &sampler->drawn, &sampler->checkpoints.plan->problem->settled) &&
           options_append(job, &sampler->drawn, &sampler->batch[place].path);
}
