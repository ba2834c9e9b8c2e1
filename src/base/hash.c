/* The hash table. Its loops take the sizes of an entry apart, so that the usual ones can be constants. */
#include "base/hash.h"

/* A large table misses the cache twice per entry, in the index and then in the entries. Both are fetched
 * ahead. */
enum { PREFETCH_FROM_BITS = 16, AHEAD = 12 };

/* From this size a table has left the caches, and each entry takes more work. */
enum { BEYOND_CACHE_BITS = 19 };

/* The place in the index that holds the key, or the empty one where it belongs. */
ALWAYS_INLINE uint32_t *place_of(const HashTable *table, size_t words, size_t stride, const uint64_t *key) {
    size_t at = hash_home(key, words, table->index_bits), last = ((size_t)1 << table->index_bits) - 1;
    while (table->index[at] != 0 && !keys_equal(table->entries + (table->index[at] - 1) * stride, key, words))
        at = (at + 1) & last;
    return &table->index[at];
}

size_t hash_find(const HashTable *table, const uint64_t *key) {
    if (table->count == 0) return 0;
    size_t stride = table->key_words + table->limbs;
    uint32_t found = table->key_words == 1 ? *place_of(table, 1, stride, key)
                                           : *place_of(table, table->key_words, stride, key);
    return found == 0 ? table->count : found - 1;
}

static bool clear_index(Job *job, HashTable *table, size_t most) {
    if (most >= UINT32_MAX) return job_out_of_memory(job);
    table->index_bits = MAX(bit_length(most + most / 2), 2);
    size_t places = (size_t)1 << table->index_bits;
    if (places > table->index_capacity) {
        job_free(job, table->index);
        table->index = (table->is_lasting ? job_alloc_lasting : job_alloc)(job, places, sizeof *table->index);
        table->index_capacity = places;
    }
    return table->index && job_fill(job, table->index, 0, places * sizeof *table->index);
}

bool hash_reset(Job *job, HashTable *table, size_t most, size_t limbs) {
    table->count = 0;
    table->limbs = limbs;
    return clear_index(job, table, most);
}

static bool reserve_words(Job *job, HashTable *table, size_t words) {
    return job_reserve(job, &table->entries, &table->word_capacity, words, sizeof(uint64_t),
                       table->is_lasting);
}

static bool enlarge_index(Job *job, HashTable *table, size_t most) {
    size_t words = table->key_words, stride = words + table->limbs;
    if (!clear_index(job, table, most)) return false;
    for (size_t i = 0; i < table->count && job_spend(job, 40 + words); i++)
        *place_of(table, words, stride, hash_key(table, i)) = (uint32_t)i + 1;
    return job_ok(job);
}

static bool index_has_room(const HashTable *table, size_t most) {
    return most + most / 2 < (size_t)1 << table->index_bits;
}

bool hash_has_room(const HashTable *table, size_t more) {
    size_t most = table->count + more;
    return index_has_room(table, most) && most * (table->key_words + table->limbs) <= table->word_capacity;
}

bool hash_make_room(Job *job, HashTable *table, size_t more) {
    size_t most = table->count + more;
    return (index_has_room(table, most) || enlarge_index(job, table, 2 * most)) &&
           reserve_words(job, table, size_product(most, table->key_words + table->limbs));
}

size_t hash_insert(HashTable *table, const uint64_t *key) {
    size_t words = table->key_words;
    uint32_t *place = place_of(table, words, words + table->limbs, key);
    if (*place == 0) {
        uint64_t *added = memcpy(hash_key(table, table->count), key, words * sizeof *key);
        memset(added + words, 0, table->limbs * sizeof *added);
        *place = (uint32_t)++table->count;
    }
    return *place - 1;
}

bool hash_number(Job *job, HashTable *table, const uint64_t *key, size_t *entry) {
    if (!hash_make_room(job, table, 1)) return false;
    *entry = hash_insert(table, key);
    return true;
}

/* Gives every count one more limb, in place. */
static bool widen(Job *job, HashTable *table) {
    size_t stride = table->key_words + table->limbs;
    table->limbs++;
    if (!reserve_words(job, table, table->count * (stride + 1))) return false;
    for (size_t entry = table->count; entry-- > 0 && job_spend(job, 4 + stride);) {
        memmove(hash_key(table, entry), table->entries + entry * stride, stride * sizeof(uint64_t));
        hash_key(table, entry)[stride] = 0;
    }
    return job_ok(job);
}

ALWAYS_INLINE void prefetch(const HashTable *table, size_t words, size_t stride, const uint64_t *near,
                            const uint64_t *far) {
    __builtin_prefetch(&table->index[hash_home(far, words, table->index_bits)]);
    size_t entry = table->index[hash_home(near, words, table->index_bits)];
    __builtin_prefetch(table->entries + (MAX(entry, 1) - 1) * stride);
}

/* Merges until a sum carries out of its limbs. Returns how many it took, and that sum's entry plus 1,
 * or 0. */
ALWAYS_INLINE size_t merge_run(HashTable *shared, size_t words, size_t limbs, const uint64_t *from,
                               size_t count, size_t from_limbs, bool is_exact, size_t *carried) {
    HashTable table = *shared; /* a copy stays in registers */
    size_t stride = words + limbs, from_stride = words + from_limbs, taken = 0, carrier = 0;
    for (; taken < count && carrier == 0; taken++, from += from_stride) {
        if (table.index_bits >= PREFETCH_FROM_BITS && taken + (size_t)2 * AHEAD < count)
            prefetch(&table, words, stride, from + AHEAD * from_stride, from + from_stride * 2 * AHEAD);
        uint32_t *place = place_of(&table, words, stride, from);
        if (*place == 0) {
            uint64_t *entry = table.entries + table.count * stride;
            for (size_t i = 0; i < from_stride; i++) entry[i] = from[i];
            for (size_t i = from_stride; i < stride; i++) entry[i] = 0;
            *place = (uint32_t)++table.count;
        } else if (!is_exact) {
            uint64_t *sum = table.entries + (*place - 1) * stride + words;
            *sum = arithmetic_add(table.arithmetic, *sum, from[words]);
        } else if (limbs_add(table.entries + (*place - 1) * stride + words, limbs,
                             (Limbs){from + words, from_limbs})) {
            carrier = *place;
        }
    }
    shared->count = table.count;
    *carried = carrier;
    return taken;
}

static size_t merge_specialised(HashTable *table, const uint64_t *from, size_t count, size_t limbs,
                                size_t *carried) {
    if (!arithmetic_is_exact(table->arithmetic))
        return table->key_words == 1 ? merge_run(table, 1, 1, from, count, 1, false, carried)
                                     : merge_run(table, table->key_words, 1, from, count, 1, false, carried);
    bool is_usual = table->key_words == 1 && table->limbs == limbs;
    if (is_usual && limbs == 1) return merge_run(table, 1, 1, from, count, 1, true, carried);
    if (is_usual && limbs == 2) return merge_run(table, 1, 2, from, count, 2, true, carried);
    if (is_usual && limbs == 3) return merge_run(table, 1, 3, from, count, 3, true, carried);
    return merge_run(table, table->key_words, table->limbs, from, count, limbs, true, carried);
}

bool hash_merge(Job *job, HashTable *table, const uint64_t *entries, size_t count, size_t limbs) {
    ASSERT(limbs <= table->limbs);
    while (count > 0) {
        size_t carried = 0, stride = table->key_words + table->limbs;
        if (!reserve_words(job, table, size_product(table->count + count, stride))) return false;
        size_t taken = merge_specialised(table, entries, count, limbs, &carried);
        if (!job_spend(job,
                       taken * (table->index_bits < BEYOND_CACHE_BITS ? 10 + stride : 16 + 4 * stride)) ||
            (carried && !widen(job, table)))
            return false;
        if (carried) hash_key(table, carried - 1)[stride] = 1;
        entries += taken * (table->key_words + limbs);
        count -= taken;
    }
    return true;
}

void hash_free(Job *job, HashTable *table) {
    job_free(job, table->entries);
    job_free(job, table->index);
    *table = (HashTable){
        .key_words = table->key_words, .arithmetic = table->arithmetic, .is_lasting = table->is_lasting};
}
