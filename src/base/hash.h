/* A hash table from keys of a few words to counts, with linear probing. Entries lie side by side in the order
 * in which their keys first came, so it also numbers keys. */
#pragma once

#include "base/arithmetic.h"

/* Starts as `{.key_words = n}`. An entry is its key followed by the limbs of its count. */
typedef struct HashTable {
    size_t key_words, limbs;
    uint64_t *entries;
    size_t count, word_capacity;
    uint32_t *index; /* open addressing: an entry's number plus 1, or 0 */
    size_t index_capacity;
    unsigned index_bits;
    Arithmetic arithmetic; /* exact, unless it is set at the start */
    bool is_lasting;       /* its memory outlives job_rewind */
} HashTable;

/* Empties the table, with room for `most` keys and counts of `limbs` limbs. Keeps the memory it has. */
bool hash_reset(Job *job, HashTable *table, size_t most, size_t limbs);

/* Adds entries whose counts have at most the table's limbs, summing those with equal keys.
 * Widens as needed. */
bool hash_merge(Job *job, HashTable *table, const uint64_t *entries, size_t count, size_t limbs);

/* Whether that many entries can be added with no allocation, and a way to see to that. */
bool hash_has_room(const HashTable *table, size_t more);
bool hash_make_room(Job *job, HashTable *table, size_t more);

/* The number of the entry with that key, or table->count. */
size_t hash_find(const HashTable *table, const uint64_t *key);

/* The number of the entry with that key. If there is none, adds one with a count of 0, and the table grows as
 * needed. For a table that starts as `{.key_words = n, .limbs = m}`, and is never reset or merged into. */
bool hash_number(Job *job, HashTable *table, const uint64_t *key, size_t *entry);

/* The same, where the table has room. */
size_t hash_insert(HashTable *table, const uint64_t *key);

void hash_free(Job *job, HashTable *table);

static inline uint64_t *hash_key(const HashTable *table, size_t entry) {
    return table->entries + entry * (table->key_words + table->limbs);
}

static inline uint64_t *hash_value(const HashTable *table, size_t entry) {
    return hash_key(table, entry) + table->key_words;
}

static inline Limbs hash_count(const HashTable *table, size_t entry) {
    return (Limbs){hash_value(table, entry), table->limbs};
}

/* In these, `words` is the table's key_words, passed apart so that a caller can make it a constant. */
ALWAYS_INLINE size_t hash_home(const uint64_t *key, size_t words, unsigned index_bits) {
    uint64_t hash = 0;
    for (size_t i = 0; i < words; i++) {
        hash = (hash ^ key[i]) * GOLDEN_RATIO_WORD;
        hash ^= hash >> 32;
    }
    return (size_t)(hash * GOLDEN_RATIO_WORD >> (64 - index_bits));
}

ALWAYS_INLINE bool keys_equal(const uint64_t *a, const uint64_t *b, size_t words) {
    uint64_t difference = 0;
    for (size_t i = 0; i < words; i++) difference |= a[i] ^ b[i];
    return difference == 0;
}

/* hash_number for an inner loop, where the table has no counts and has room. An empty place is read as if it
 * held the key already, which spares a branch that no CPU could predict. */
ALWAYS_INLINE uint32_t hash_intern(HashTable *table, size_t words, const uint64_t *key) {
    ASSERT(table->limbs == 0 && hash_has_room(table, 1));
    size_t last = ((size_t)1 << table->index_bits) - 1;
    uint32_t fresh = (uint32_t)table->count;
    for (size_t i = 0; i < words; i++) table->entries[fresh * words + i] = key[i];
    for (size_t at = hash_home(key, words, table->index_bits);; at = (at + 1) & last) {
        uint32_t number = MIN(table->index[at] - 1, fresh);
        if (!keys_equal(table->entries + number * words, key, words)) continue;
        table->index[at] = number + 1;
        table->count += number == fresh;
        return number;
    }
}
