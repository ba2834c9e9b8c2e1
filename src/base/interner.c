#include "base/interner.h"

/* The index is at most half full. A small one is cleared sooner, so memory that is left over stays unused. */
bool interner_reserve(Job *job, Interner *interner, size_t count) {
    if (count <= interner->capacity) return true;
    if (count > UINT32_MAX / 4) return job_out_of_memory(job);
    unsigned bits = MAX(bit_length(count - 1), 4) + 1;
    size_t places = (size_t)1 << bits;
    if (bits > interner->most_index_bits) {
        Tagged *keys = job_alloc_lasting(job, places / 2 + 1, sizeof *keys);
        if (!keys || !job_copy(job, keys, interner->keys, interner->count * sizeof *keys)) return false;
        job_free(job, interner->keys);
        job_free(job, interner->index);
        *interner = (Interner){keys, job_alloc_lasting(job, places, sizeof(uint32_t)), interner->count,
                               .most_index_bits = bits};
    }
    interner->index_bits = bits;
    interner->capacity = places / 2;
    if (!interner->index || !job_fill(job, interner->index, 0, places * sizeof(uint32_t))) return false;
    size_t known = interner->count;
    for (interner->count = 0; interner->count < known && job_spend(job, 8);)
        interner_number(interner, interner->keys[interner->count]);
    return job_ok(job);
}

bool interner_reset(Job *job, Interner *interner, size_t count) {
    interner->count = interner->capacity = 0;
    return interner_reserve(job, interner, count + 1);
}

void interner_free(Job *job, Interner *interner) {
    job_free(job, interner->keys);
    job_free(job, interner->index);
    *interner = (Interner){0};
}
