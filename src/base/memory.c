/* The Job's memory: an inline block first, then blocks from the host, each on a list until it is freed. */
#include "base/job.h"
#include "base/system.h"

enum { LARGEST_INLINE = JOB_INLINE_BYTES / 2, COPY_STEP = 1 << 20 };
typedef enum Lifetime { SCOPED, LASTING } Lifetime;

typedef struct Allocation {
    _Alignas(8) struct Allocation *older; /* pads the header, so that the items after it are aligned too */
    struct Allocation **link;             /* what points to this block: the Job, or the next newer one */
    size_t bytes, serial;
} Allocation;

static void *new_block(Job *job, size_t payload, Lifetime lifetime) {
    size_t bytes = sizeof(Allocation) + payload;
    if (!job_ok(job) || !job_admit_bytes(job, bytes)) return NULL;
    Allocation *block = job->host.allocate(bytes);
    if (!block) {
        job_out_of_memory(job);
        return NULL;
    }
    system_prefer_huge_pages(block, bytes);
    job->blocks_made++;
    *block = (Allocation){job->newest[lifetime], &job->newest[lifetime], bytes, job->blocks_made};
    if (block->older) block->older->link = &block->older;
    job->newest[lifetime] = block;
    job->bytes_held += bytes;
    return block + 1;
}

static void free_block(Job *job, Allocation *block) {
    if (block->older) block->older->link = block->link;
    *block->link = block->older;
    job->bytes_held -= block->bytes;
    job->host.release(block, block->bytes);
}

void *job_alloc(Job *job, size_t count, size_t size) {
    size_t bytes = size_product(count, size), rounded = divide_up(bytes, 8) * 8;
    if (bytes > LARGEST_INLINE || job->inline_used + rounded > JOB_INLINE_BYTES)
        return new_block(job, bytes, SCOPED);
    void *items = (char *)job->inline_block + job->inline_used;
    job->inline_used += rounded;
    return items;
}

void *job_alloc_lasting(Job *job, size_t count, size_t size) {
    return new_block(job, size_product(count, size), LASTING);
}

void *job_zalloc(Job *job, size_t count, size_t size) {
    void *items = job_alloc(job, count, size);
    return items && job_fill(job, items, 0, count * size) ? items : NULL;
}

void *job_duplicate(Job *job, const void *items, size_t count, size_t size) {
    void *copy = job_alloc(job, count, size);
    return copy && job_copy(job, copy, items, count * size) ? copy : NULL;
}

void job_free(Job *job, void *items) {
    bool is_inline = (uintptr_t)items - (uintptr_t)job->inline_block < sizeof job->inline_block;
    if (items && !is_inline) free_block(job, (Allocation *)items - 1);
}

bool job_fill(Job *job, void *target, int byte, size_t bytes) {
    for (size_t at = 0; at < bytes; at += COPY_STEP) {
        size_t step = MIN(bytes - at, COPY_STEP);
        memset((char *)target + at, byte, step);
        if (!job_spend(job, step / 4)) return false;
    }
    return true;
}

bool job_copy(Job *job, void *target, const void *source, size_t bytes) {
    for (size_t at = 0; at < bytes; at += COPY_STEP) {
        size_t step = MIN(bytes - at, COPY_STEP);
        memcpy((char *)target + at, (const char *)source + at, step);
        if (!job_spend(job, step / 4)) return false;
    }
    return true;
}

bool job_grow(Job *job, void *pointer, size_t *capacity, size_t needed, size_t size, bool is_lasting) {
    void *items = NULL;
    memcpy(&items, pointer, sizeof items); /* it may be a pointer to any type */
    size_t room = MAX(MAX(needed, 16), size_product(2, *capacity));
    void *grown = is_lasting ? job_alloc_lasting(job, room, size) : job_alloc(job, room, size);
    if (!grown || !job_copy(job, grown, items, *capacity * size)) return false;
    job_free(job, items);
    memcpy(pointer, &grown, sizeof grown);
    *capacity = room;
    return true;
}

static void free_since(Job *job, JobMark mark, Lifetime lifetime) {
    ASSERT(mark.blocks_made <= job->blocks_made);
    while (job->newest[lifetime] && job->newest[lifetime]->serial > mark.blocks_made)
        free_block(job, job->newest[lifetime]);
}

bool job_rewind(Job *job, JobMark mark) {
    free_since(job, mark, SCOPED);
    job->inline_used = mark.inline_used;
    return job_ok(job);
}

void job_free_lasting(Job *job, JobMark mark) { free_since(job, mark, LASTING); }

void job_close(Job *job) {
    job_pause(job);
    job_rewind(job, (JobMark){0});
    job_free_lasting(job, (JobMark){0});
}
