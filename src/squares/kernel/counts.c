/* Holds the Counts, and shares the batches of a pass among threads. */
#include "squares/kernel/kernel.h"

enum { LINE_WORDS = 8, PAGE_WORDS = 512, WORK_PER_PAGE = 500 }; /* a cache line, and a page of memory */

/* An item of a parallel loop takes a millisecond at most, where it can be that small. */
enum { WORK_PER_ITEM = 1000000, MOST_BATCHES_PER_ITEM = 16 };

static uint64_t *on_cache_line(uint64_t *words) {
    return words + (LINE_WORDS - (uintptr_t)words / sizeof *words % LINE_WORDS);
}

/* The words to allocate for an array that is too small: with some to spare for later passes, where memory is
 * plentiful. The factors are guesses. */
static size_t array_capacity(const Job *job, const KernelPass *pass, size_t limbs) {
    double words = (double)pass->words;
    double roomy = MIN(MAX(1.25 * pass->later_words, 1.125 * words), 16 * words);
    bool is_plentiful = job_has_room(job, 4 * roomy * (double)limbs * sizeof(uint64_t));
    return pass->later_words > 0 && is_plentiful ? size_from_real(roomy) : pass->words;
}

static bool make_arrays(Job *job, Counts *counts, size_t limbs, const KernelPass *pass) {
    size_t made = counts->array_count;
    if (!JOB_RESERVE_LASTING(job, counts->arrays, counts->array_count, limbs)) return false;
    LimbArray *arrays = counts->arrays;
    memset(arrays + made, 0, (counts->array_count - made) * sizeof *arrays);
    size_t capacity = array_capacity(job, pass, limbs);
    for (LimbArray *array = arrays; array < arrays + limbs; array++) {
        if (!array->allocation || array->capacity < pass->words) {
            job_free(job, array->allocation);
            *array = (LimbArray){.capacity = capacity};
            array->allocation = job_alloc_lasting(job, capacity + LINE_WORDS, sizeof(uint64_t));
            if (!array->allocation) return false;
            array->words = on_cache_line(array->allocation);
        }
        /* One batch writes all over an array, and could not be stopped while the system supplied
         * its pages. */
        for (; array->touched < pass->words && job_spend(job, WORK_PER_PAGE); array->touched += PAGE_WORDS)
            array->words[array->touched] = 0;
    }
    return job_ok(job);
}

bool counts_start(Job *job, Counts *counts, Arithmetic arithmetic, size_t words) {
    *counts = (Counts){.limbs = 1, .bits = 1, .arithmetic = arithmetic};
    return make_arrays(job, counts, 1, &(KernelPass){.words = words});
}

/* A pass as a parallel loop. An item is a few neighbouring batches of one task, which share cache lines. */
typedef struct PassLoop {
    const KernelPass *pass;
    Batch common;       /* what all the batches share */
    size_t *first_item; /* per task, and one more */
    uint64_t *scratch;  /* per worker: a cache line for the OR of its top limbs, then its slots */
    size_t words_per_worker;
} PassLoop;

/* About its nanoseconds. */
static uint64_t batch_work(const Program *program, size_t limbs) {
    uint64_t rows = program->input_count + program->output_count;
    return 50 + limbs * (2 * program->addition_count + 3 * rows);
}

static size_t lanes_per_item(const KernelTask *task, size_t limbs) {
    size_t batches = task->tile_stride ? 1 : (size_t)(WORK_PER_ITEM / batch_work(&task->program, limbs));
    return TILE * MIN(MAX(batches, 1), MOST_BATCHES_PER_ITEM);
}

static void place_batch(Batch *batch, const KernelTask *task, size_t first_lane) {
    size_t tile = first_lane / TILE * task->tile_stride;
    size_t lane = task->tile_stride ? 0 : first_lane;
    size_t run = lane / task->run_length, place = lane % task->run_length;
    batch->lanes = MIN(TILE, task->lanes - first_lane);
    batch->written_at = tile + lane;
    for (size_t i = 0; i < TILE; i++) {
        batch->run[i] = run;
        batch->place[i] = tile + place;
        if (i + 1 < batch->lanes) place++;
        if (place < task->run_length) continue;
        run++;
        place = 0;
    }
}

static void run_batches(void *context, size_t item, size_t worker) {
    const PassLoop *work = context;
    size_t index = 0; /* of the item's task, by a binary search */
    for (size_t left = work->pass->task_count; left > 1; left -= left / 2)
        if (work->first_item[index + left / 2] <= item) index += left / 2;
    const KernelTask *task = &work->pass->tasks[index];
    Batch batch = work->common;
    batch.program = &task->program;
    uint64_t *own = work->scratch + worker * work->words_per_worker;
    size_t lanes = lanes_per_item(task, batch.limbs_out);
    size_t first = (item - work->first_item[index]) * lanes;
    for (size_t lane = first; lane < MIN(first + lanes, task->lanes); lane += TILE) {
        place_batch(&batch, task, lane);
        own[0] |= work->pass->kernel(&batch, own + LINE_WORDS);
    }
}

bool counts_run_pass(Job *job, const KernelPass *pass, const Counts *from, Counts *to) {
    size_t growth_bits = 0, slots = 0;
    for (size_t i = 0; i < pass->task_count; i++) {
        growth_bits = MAX(growth_bits, pass->tasks[i].program.growth_bits);
        slots = MAX(slots, pass->tasks[i].program.slot_count);
    }
    bool is_exact = arithmetic_is_exact(from->arithmetic);
    size_t limbs = is_exact ? divide_up(from->bits + growth_bits, LIMB_BITS) : 1;
    if (!make_arrays(job, to, limbs, pass)) return false;
    JobMark mark = job_mark(job);
    Batch common = {.from = from->arrays, .to = to->arrays, .limbs_in = from->limbs, .limbs_out = limbs};
    common.arithmetic = from->arithmetic;
    PassLoop work = {pass, common, job_zalloc(job, pass->task_count + 1, sizeof(size_t))};
    if (!work.first_item) return false;
    Loop loop = {.run = run_batches, .context = &work};
    uint64_t all_work = 0, top_limbs = 0;
    for (size_t i = 0; i < pass->task_count; i++) {
        const KernelTask *task = &pass->tasks[i];
        size_t lanes = task->program.output_count > 0 ? task->lanes : 0;
        loop.items += divide_up(lanes, lanes_per_item(task, limbs));
        work.first_item[i + 1] = loop.items;
        all_work += divide_up(lanes, TILE) * batch_work(&task->program, limbs);
    }
    loop.work_per_item = all_work / MAX(loop.items, 1);
    size_t workers = parallel_workers(job, &loop);
    work.words_per_worker = LINE_WORDS + size_product(slots, limbs * TILE);
    work.scratch =
        job_alloc(job, size_product(workers, work.words_per_worker) + LINE_WORDS, sizeof(uint64_t));
    if (!work.scratch) return false;
    work.scratch = on_cache_line(work.scratch);
    for (size_t i = 0; i < workers; i++) work.scratch[i * work.words_per_worker] = 0;
    if (!parallel_for(job, &loop)) return false;
    if (is_exact)
        for (size_t i = 0; i < workers; i++) top_limbs |= work.scratch[i * work.words_per_worker];
    ASSERT(top_limbs >> LIMB_BITS == 0);
    to->arithmetic = from->arithmetic;
    to->bits = MAX((limbs - 1) * LIMB_BITS + bit_length(top_limbs), 1);
    to->limbs = divide_up(to->bits, LIMB_BITS);
    return job_rewind(job, mark);
}

double counts_progress(const Counts *counts, double done) {
    /* Exact counts get longer, so this share of the time goes with the square of the passes. A guess. */
    double slowing = arithmetic_is_exact(counts->arithmetic) ? 0.6 : 0;
    return done * (1 - slowing + slowing * done);
}

void accumulators_add(Accumulator *sums, const Counts *counts, size_t at) {
    for (size_t limb = 0; limb < counts->limbs; limb++)
        arithmetic_accumulate(counts->arithmetic, sums[limb].word, COUNT_OF(sums->word),
                              (Limbs){&counts->arrays[limb].words[at], 1});
}

bool accumulators_include(Job *job, const Accumulator *sums, size_t count, size_t lists, Product *product) {
    size_t length = count + COUNT_OF(sums->word) + 2; /* with a word for the shift, and one for carries */
    uint64_t *total = job_zalloc(job, length, sizeof *total);
    if (!total) return false;
    for (size_t i = 0; i < count * lists; i++) {
        size_t bit = i % count * LIMB_BITS;
        uint64_t shift = (uint64_t)1 << bit % 64;
        limbs_add_product(total + bit / 64, (Limbs){&shift, 1}, (Limbs){sums[i].word, COUNT_OF(sums->word)});
    }
    return product_include(job, product, (Limbs){total, length});
}
