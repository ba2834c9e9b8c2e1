/* Closes a BlockIndex: sorts a pass's outputs into the next blocks.
 *
 * Each output has a head, which is its class behind and the pattern that now comes to rest, and a tail, which
 * is its other active bits and its class ahead. Heads with the same list of tails make one new class, as
 * equivalent states do when an automaton is minimised. */
#include "base/numbers.h"
#include "squares/block/internal.h"

/* A key of the tables here: a pattern or a hash, and a class or a number that tells equal hashes apart. */
enum { BITS, TAG, TAGGED_WORDS };

typedef struct Regrouping {
    Job *job;
    HashTable heads, tails, lists;
    size_t outputs;
    Row **rows; /* per output */
    uint32_t *head, *tail;
    uint32_t *by_head;  /* the outputs; those of one head are in the order of their tails */
    uint32_t *first;    /* per head, and one more: its place in by_head */
    uint32_t *class_of; /* per head */
    uint32_t *example;  /* per class: its first head */
    size_t block_count;
} Regrouping;

static bool number_outputs(Regrouping *work, const BlockGroups *groups, uint64_t bits) {
    enum { KEYS_PER_POLL = 1024 };
    Job *job = work->job;
    for (size_t i = 0; i < groups->count; i++) work->outputs += groups->tasks[i].program.output_count;
    if (work->outputs > UINT32_MAX / 4) return job_out_of_memory(job);
    work->rows = job_alloc(job, work->outputs, sizeof(Row *));
    work->head = job_alloc(job, work->outputs, sizeof *work->head);
    work->tail = job_alloc(job, work->outputs, sizeof *work->tail);
    if (!job_ok(job)) return false;
    for (size_t i = 0, output = 0; i < groups->count; i++) {
        const Program *program = &groups->tasks[i].program;
        BlockGroup group = groups->groups[i];
        for (size_t row = 0; row < program->output_count; row++, output++) {
            size_t keys = MIN(work->outputs - output, KEYS_PER_POLL);
            if (output % KEYS_PER_POLL == 0 &&
                !(job_spend(job, 12 * keys) && hash_make_room(job, &work->heads, keys) &&
                  hash_make_room(job, &work->tails, keys)))
                return false;
            uint64_t key = group.keys[row];
            work->head[output] =
                hash_intern(&work->heads, TAGGED_WORDS, (uint64_t[]){key & bits, group.behind});
            work->tail[output] =
                hash_intern(&work->tails, TAGGED_WORDS, (uint64_t[]){key & ~bits, group.ahead});
            work->rows[output] = &program->outputs[row];
        }
    }
    return true;
}

static bool sort_outputs(Regrouping *work) {
    Job *job = work->job;
    work->first = job_zalloc(job, work->heads.count + 1, sizeof *work->first);
    if (!job_ok(job)) return false;
    for (size_t i = 0; i < work->outputs && job_spend(job, 3); i++) work->first[work->head[i] + 1]++;
    for (size_t head = 0; head < work->heads.count; head++) work->first[head + 1] += work->first[head];
    const uint32_t *sorted = sort_by_key(job, NULL, work->tail, work->outputs, work->tails.count);
    if (sorted) work->by_head = sort_by_key(job, sorted, work->head, work->outputs, work->heads.count);
    return work->by_head != NULL;
}

static size_t tail_count(const Regrouping *work, size_t head) {
    return work->first[head + 1] - work->first[head];
}

static uint32_t output_of(const Regrouping *work, size_t head, size_t i) {
    return work->by_head[work->first[head] + i];
}

static uint32_t tail_of(const Regrouping *work, size_t head, size_t i) {
    return work->tail[output_of(work, head, i)];
}

static bool have_same_tails(const Regrouping *work, size_t head, size_t other) {
    if (tail_count(work, head) != tail_count(work, other)) return false;
    for (size_t i = 0; i < tail_count(work, head); i++)
        if (tail_of(work, head, i) != tail_of(work, other, i)) return false;
    return true;
}

/* A list is known by its hash. The tag tells apart the lists that share one. */
static bool classify_heads(Regrouping *work) {
    Job *job = work->job;
    work->class_of = job_alloc(job, work->heads.count, sizeof *work->class_of);
    work->example = job_alloc(job, work->heads.count, sizeof *work->example);
    if (!job_ok(job)) return false;
    for (uint32_t head = 0; head < work->heads.count; head++) {
        size_t known = work->lists.count;
        if (!job_spend(job, 20 + 6 * tail_count(work, head)) || !hash_make_room(job, &work->lists, 1))
            return false;
        uint64_t list[TAGGED_WORDS] = {0};
        for (size_t i = 0; i < tail_count(work, head); i++)
            list[BITS] = (list[BITS] ^ list[BITS] >> 29) * GOLDEN_RATIO_WORD + tail_of(work, head, i) + 1;
        uint32_t class = hash_intern(&work->lists, TAGGED_WORDS, list);
        while (class < known && !have_same_tails(work, head, work->example[class])) {
            list[TAG]++;
            class = hash_intern(&work->lists, TAGGED_WORDS, list);
        }
        work->class_of[head] = class;
        if (class < known) continue;
        work->example[class] = head;
        work->block_count += tail_count(work, head);
    }
    return job_ok(job);
}

/* Gives the class a block for each of its heads' tails. */
static void add_blocks(const Regrouping *work, BlockIndex *index, Class *class, size_t example) {
    const Class *ahead = stack_top(&index->ahead)->classes;
    for (size_t i = 0; i < tail_count(work, example); i++) {
        const uint64_t *tail = hash_key(&work->tails, tail_of(work, example, i));
        index->blocks[index->block_count++] = (Block){tail[BITS], index->frontiers, (uint32_t)tail[TAG]};
        index->frontiers = size_sum(index->frontiers, size_product(class->members, ahead[tail[TAG]].members));
    }
    class[1].first_block = (uint32_t)index->block_count;
}

/* Makes the top level behind, with an edge for each head, and its blocks. Then every output has its place. */
static bool make_level(const Regrouping *work, BlockIndex *index) {
    Job *job = work->job;
    Level *level = stack_top(&index->behind);
    const Class *ahead = stack_top(&index->ahead)->classes;
    level->class_count = work->lists.count;
    level->classes = job_alloc_lasting(job, level->class_count + 1, sizeof(Class));
    level->edges = job_alloc_lasting(job, work->heads.count, sizeof(Edge));
    job_free(job, index->blocks);
    index->blocks = job_alloc_lasting(job, work->block_count, sizeof(Block));
    index->block_count = index->frontiers = 0;
    const uint32_t *heads = sort_by_key(job, NULL, work->class_of, work->heads.count, level->class_count);
    if (!job_ok(job)) return false;
    memset(level->classes, 0, (level->class_count + 1) * sizeof(Class));
    for (uint32_t edge = 0; edge < work->heads.count; edge++) {
        const uint64_t *head = hash_key(&work->heads, heads[edge]);
        Class *class = &level->classes[work->class_of[heads[edge]]];
        level->edges[edge] = (Edge){head[BITS], class->members, (uint32_t)head[TAG]};
        class->members = size_sum(class->members, level[-1].classes[head[TAG]].members);
        class[1].first_edge = edge + 1;
        if (class->members > UINT32_MAX) return job_out_of_memory(job); /* a Row's stride has 32 bits */
        if (!job_spend(job, 10)) return false;
    }
    for (uint32_t edge = 0; edge < work->heads.count; edge++) {
        Class *class = &level->classes[work->class_of[heads[edge]]];
        if (edge == class->first_edge) add_blocks(work, index, class, heads[edge]);
        const Block *blocks = index->blocks + class->first_block;
        size_t count = tail_count(work, heads[edge]), member = level->edges[edge].first_member;
        for (size_t i = 0; i < count; i++)
            work->rows[output_of(work, heads[edge], i)]->offset =
                blocks[i].offset + member * ahead[blocks[i].ahead].members;
        if (!job_spend(job, 8 * count)) return false;
    }
    return true;
}

bool block_index_close(Job *job, BlockIndex *index, uint64_t bits, BlockGroups *groups) {
    JobMark mark = job_mark(job);
    HashTable empty = {.key_words = TAGGED_WORDS};
    Regrouping work = {job, .heads = empty, .tails = empty, .lists = empty};
    index->behind.top++;
    *stack_top(&index->behind) = (Level){.bits = bits};
    bool is_done = number_outputs(&work, groups, bits) && sort_outputs(&work) && classify_heads(&work) &&
                   make_level(&work, index);
    return job_rewind(job, mark) && is_done;
}
