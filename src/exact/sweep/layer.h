/* A Layer is a hash table from keys to counts. In a sweep, it holds the frontiers that stand at one step. */
#ifndef TILING_EXACT_SWEEP_LAYER_H
#define TILING_EXACT_SWEEP_LAYER_H

#include "base/arithmetic.h"

/* Starts as `{.key_words = n}`. An entry is its key followed by the limbs of its count. */
typedef struct Layer {
    size_t key_words, limbs;
    uint64_t *entries;
    size_t count, word_capacity;
    uint32_t *index; /* open addressing: an entry's number plus 1, or 0 */
    size_t index_capacity;
    unsigned index_bits;
    Arithmetic arithmetic; /* exact, unless it is set at the start */
} Layer;

/* Empties the layer, with room for `most` keys and counts of `limbs` limbs. Keeps the memory it has. */
bool layer_reset(Job *job, Layer *layer, size_t most, size_t limbs);

/* Adds entries whose counts have at most the layer's limbs, summing those with equal keys.
 * Widens as needed. */
bool layer_merge(Job *job, Layer *layer, const uint64_t *entries, size_t count, size_t limbs);

/* Whether that many entries can be merged with no allocation, and a way to see to that. */
bool layer_has_room(const Layer *layer, size_t more);
bool layer_make_room(Job *job, Layer *layer, size_t more);

/* The number of the entry with that key, or layer->count. */
size_t layer_find(const Layer *layer, const uint64_t *key);

/* The number of the entry with that key. If there is none, adds one with a count of 0, and the layer grows as
 * needed. For a layer that starts as `{.key_words = n, .limbs = m}`, and is never reset or merged into. */
bool layer_number(Job *job, Layer *layer, const uint64_t *key, size_t *entry);

void layer_free(Job *job, Layer *layer);

static inline uint64_t *layer_key(const Layer *layer, size_t entry) {
    return layer->entries + entry * (layer->key_words + layer->limbs);
}

static inline Limbs layer_count(const Layer *layer, size_t entry) {
    return (Limbs){layer_key(layer, entry) + layer->key_words, layer->limbs};
}

#endif
