/// Sets of entity indices, and the batches in which systems receive them.
#pragma once

#include <reed/array.h>

#define REED_NO_INDEX UINT32_MAX

/// The indices in one word of a set, and the words in one chunk.
#define REED_WORD_BITS 64u
#define REED_CHUNK_WORDS 64u

/// A zeroed set is empty and ready. Searches pass over chunks that have not been added to since
/// the set was cleared, so a nearly empty set costs nearly nothing.
typedef struct ReedBitset {
    uint64_t *words;
    bool *used_chunks;
    uint32_t word_count; ///< A whole number of chunks.
} ReedBitset;

/// Makes room for the word numbered `word`.
REED_API void reed_bitset_grow(ReedBitset *set, uint32_t word);

/// The number of the first word from `word` on that is not empty, or REED_NO_INDEX.
REED_API uint32_t reed_bitset_next_word(const ReedBitset *set, uint32_t word);

/// It counts them each time.
REED_API uint32_t reed_bitset_count(const ReedBitset *set);
REED_API void reed_bitset_add_all(ReedBitset *set, const ReedBitset *added);

/// Both leave it empty and ready; the first keeps its memory.
REED_API void reed_bitset_clear(ReedBitset *set);
REED_API void reed_bitset_free(ReedBitset *set);

/// The bit that stands for `index` in its word.
static inline uint64_t reed_bit(uint32_t index) {
    return (uint64_t)1 << index % REED_WORD_BITS;
}

/// The least index among `bits`, which are not all zero, of the word numbered `word`.
static inline uint32_t reed_first_index(uint32_t word, uint64_t bits) {
    return word * REED_WORD_BITS + (uint32_t)__builtin_ctzll(bits);
}

/// Zero past the set's end.
static inline uint64_t reed_bitset_word(const ReedBitset *set, uint32_t word) {
    return word < set->word_count ? set->words[word] : 0;
}

/// Both take the number of a word, and bits of it. Adding grows the set.
static inline void reed_bitset_add_word(ReedBitset *set, uint32_t word, uint64_t bits) {
    if (__builtin_expect(word >= set->word_count, 0)) {
        reed_bitset_grow(set, word);
    }
    set->words[word] |= bits;

    // Threads that add to different words of a chunk already in use then share no writes.
    if (__builtin_expect(!set->used_chunks[word / REED_CHUNK_WORDS], 0)) {
        set->used_chunks[word / REED_CHUNK_WORDS] = true;
    }
}

static inline void reed_bitset_remove_word(ReedBitset *set, uint32_t word, uint64_t bits) {
    if (word < set->word_count) {
        set->words[word] &= ~bits;
    }
}

/// These three take any index. Adding grows the set.
static inline bool reed_bitset_has(const ReedBitset *set, uint32_t index) {
    return reed_bitset_word(set, index / REED_WORD_BITS) >> index % REED_WORD_BITS & 1;
}

static inline void reed_bitset_add(ReedBitset *set, uint32_t index) {
    reed_bitset_add_word(set, index / REED_WORD_BITS, reed_bit(index));
}

static inline void reed_bitset_remove(ReedBitset *set, uint32_t index) {
    reed_bitset_remove_word(set, index / REED_WORD_BITS, reed_bit(index));
}

/// Adds or removes `index`, and returns whether that changed the set.
static inline bool reed_bitset_put(ReedBitset *set, uint32_t index, bool is_member) {
    if (reed_bitset_has(set, index) == is_member) {
        return false;
    }
    (is_member ? reed_bitset_add : reed_bitset_remove)(set, index);
    return true;
}

/// It searches each time.
static inline bool reed_bitset_is_empty(const ReedBitset *set) {
    return reed_bitset_next_word(set, 0) == REED_NO_INDEX;
}

/// The first member from `index` on, or REED_NO_INDEX.
static inline uint32_t reed_bitset_next(const ReedBitset *set, uint32_t index) {
    uint32_t word = index / REED_WORD_BITS;
    uint64_t bits = reed_bitset_word(set, word) & ~(reed_bit(index) - 1);
    if (bits != 0) {
        return reed_first_index(word, bits);
    }

    word = reed_bitset_next_word(set, word + 1);
    return word == REED_NO_INDEX ? word : reed_first_index(word, set->words[word]);
}

/// These two declare their first argument and count upwards. The set may change meanwhile.
#define REED_BITSET_EACH(index, set) \
    for (uint32_t index = reed_bitset_next(set, 0); index != REED_NO_INDEX; \
         index = reed_bitset_next(set, index + 1))
#define REED_BITSET_EACH_WORD(word, set) \
    for (uint32_t word = reed_bitset_next_word(set, 0); word != REED_NO_INDEX; \
         word = reed_bitset_next_word(set, word + 1))

/// Some entity indices, in rising order: the `count` from `first` on, unless `indices` lists them.
typedef struct ReedBatch {
    const uint32_t *indices;
    uint32_t first, count;
} ReedBatch;

/// The entity index at `place`, which is below the batch's count.
static inline size_t reed_batch_index(ReedBatch batch, size_t place) {
    return batch.indices ? batch.indices[place] : batch.first + place;
}

/// Declares `index` and sets it to each of the batch's indices. An optimising compiler makes two
/// loops of it, and the one for adjacent entities is a loop over plain arrays.
#define REED_BATCH_EACH(index, batch) \
    for (size_t index##_place = 0, index = 0; \
         index##_place < (batch).count && (index = reed_batch_index(batch, index##_place), true); \
         index##_place++)

/// A set cut into batches, no two of which share a word. Zeroed, it is empty and ready. Go through
/// it with REED_ARRAY_EACH.
typedef struct ReedBatches {
    ReedBatch *items;
    uint32_t count, capacity;
    ReedIndexArray storage; ///< Private.
} ReedBatches;

/// Refills `batches` with the members of `set` that are not in `skipped`, which may be null.
REED_API void reed_batches_fill(ReedBatches *batches, const ReedBitset *set,
                                const ReedBitset *skipped);
REED_API void reed_batches_free(ReedBatches *batches);
