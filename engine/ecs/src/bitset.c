#include "internal.h"

/// Batches end near these sizes, so that threads have enough of them to share.
enum {
    LONGEST_RUN = 4096,
    LONGEST_LIST = 2048,
};

#define GROUP_WORDS 8

void reed_bitset_grow(ReedBitset *set, uint32_t word) {
    if (word < set->word_count) {
        return;
    }

    size_t chunks_before = set->word_count / REED_CHUNK_WORDS;
    size_t chunks = REED_MAX(word / REED_CHUNK_WORDS + 1, chunks_before * 2);
    size_t word_count = chunks * REED_CHUNK_WORDS;

    set->words = reed_reallocate(set->words, word_count * sizeof(uint64_t));
    set->used_chunks = reed_reallocate(set->used_chunks, chunks);
    memset(set->words + set->word_count, 0, (word_count - set->word_count) * sizeof(uint64_t));
    memset(set->used_chunks + chunks_before, 0, chunks - chunks_before);
    set->word_count = (uint32_t)word_count;
}

/// The first chunk in use from `chunk` on, or REED_NO_INDEX.
static uint32_t next_chunk(const ReedBitset *set, uint32_t chunk) {
    uint32_t chunk_count = set->word_count / REED_CHUNK_WORDS;
    if (chunk >= chunk_count) {
        return REED_NO_INDEX;
    }
    if (set->used_chunks[chunk]) {
        return chunk;
    }
    if (chunk + 1 == chunk_count) {
        return REED_NO_INDEX;
    }

    const bool *found = memchr(set->used_chunks + chunk, true, chunk_count - chunk);
    return found ? (uint32_t)(found - set->used_chunks) : REED_NO_INDEX;
}

/// Most of a chunk is empty in a small world, and one test of a group of words takes as long as
/// that of one.
static inline bool group_is_empty(const uint64_t *words) {
    typedef uint64_t Half __attribute__((vector_size(GROUP_WORDS / 2 * sizeof *words), aligned(8)));
    Half any = ((const Half *)words)[0] | ((const Half *)words)[1];
    return (any[0] | any[1] | any[2] | any[3]) == 0;
}

uint32_t reed_bitset_next_word(const ReedBitset *set, uint32_t word) {
    for (uint32_t chunk; (chunk = next_chunk(set, word / REED_CHUNK_WORDS)) != REED_NO_INDEX;) {
        word = REED_MAX(word, chunk * REED_CHUNK_WORDS);
        while (word < (chunk + 1) * REED_CHUNK_WORDS) {
            if (set->words[word] != 0) {
                return word;
            }
            word = group_is_empty(set->words + word - word % GROUP_WORDS)
                       ? word - word % GROUP_WORDS + GROUP_WORDS
                       : word + 1;
        }
    }
    return REED_NO_INDEX;
}

uint32_t reed_bitset_count(const ReedBitset *set) {
    uint32_t count = 0;
    REED_BITSET_EACH_WORD(word, set) {
        count += (uint32_t)__builtin_popcountll(set->words[word]);
    }
    return count;
}

void reed_bitset_add_all(ReedBitset *set, const ReedBitset *added) {
    REED_BITSET_EACH_WORD(word, added) {
        reed_bitset_add_word(set, word, added->words[word]);
    }
}

void reed_bitset_clear(ReedBitset *set) {
    for (uint32_t chunk = 0; (chunk = next_chunk(set, chunk)) != REED_NO_INDEX; chunk++) {
        memset(set->words + chunk * REED_CHUNK_WORDS, 0, REED_CHUNK_WORDS * sizeof(uint64_t));
        set->used_chunks[chunk] = false;
    }
}

/// A bit for each of a chunk's words that is not empty.
static uint64_t used_words(const uint64_t *words) {
    uint64_t used = 0;
    for (uint32_t group = 0; group < REED_CHUNK_WORDS; group += GROUP_WORDS) {
        if (!group_is_empty(words + group)) {
            for (uint32_t i = group; i < group + GROUP_WORDS; i++) {
                used |= (uint64_t)(words[i] != 0) << i;
            }
        }
    }
    return used;
}

void bitset_drain(ReedBitset *set, WordVisitor *visit, void *user) {
    for (uint32_t chunk = 0; (chunk = next_chunk(set, chunk)) != REED_NO_INDEX; chunk++) {
        uint32_t first = chunk * REED_CHUNK_WORDS;
        for (uint64_t used = used_words(set->words + first); used != 0; used &= used - 1) {
            uint32_t word = first + (uint32_t)__builtin_ctzll(used);
            visit(user, word, set->words[word]);
            set->words[word] = 0;
        }
        set->used_chunks[chunk] = false;
    }
}

void reed_bitset_free(ReedBitset *set) {
    reed_free(set->words);
    reed_free(set->used_chunks);
    *set = (ReedBitset){0};
}

/// Until reed_batches_fill ends, a batch that lists its indices has this for `first`.
#define LISTED REED_NO_INDEX

static void append_run(ReedBatches *batches, uint32_t word) {
    ReedBatch *last = batches->count > 0 ? &batches->items[batches->count - 1] : NULL;
    uint32_t first = word * REED_WORD_BITS;
    if (last && last->first != LISTED && last->first + last->count == first &&
        last->count < LONGEST_RUN) {
        last->count += REED_WORD_BITS;
    } else {
        REED_ARRAY_PUSH(batches, (ReedBatch){.first = first, .count = REED_WORD_BITS});
    }
}

static void append_listed(ReedBatches *batches, uint32_t word, uint64_t bits) {
    const ReedBatch *last = batches->count > 0 ? &batches->items[batches->count - 1] : NULL;
    if (!last || last->first != LISTED || last->count >= LONGEST_LIST) {
        REED_ARRAY_PUSH(batches, (ReedBatch){.first = LISTED});
    }
    batches->items[batches->count - 1].count += (uint32_t)__builtin_popcountll(bits);

    ReedIndexArray *storage = &batches->storage;
    REED_ARRAY_RESERVE(storage, (size_t)storage->count + REED_WORD_BITS);
    uint32_t count = storage->count;
    for (; bits != 0; bits &= bits - 1) {
        storage->items[count++] = reed_first_index(word, bits);
    }
    storage->count = count;
}

void reed_batches_fill(ReedBatches *batches, const ReedBitset *set, const ReedBitset *skipped) {
    batches->count = 0;
    batches->storage.count = 0;
    REED_BITSET_EACH_WORD(word, set) {
        uint64_t bits = set->words[word] & ~(skipped ? reed_bitset_word(skipped, word) : 0);
        if (bits == FULL_WORD) {
            append_run(batches, word);
        } else if (bits != 0) {
            append_listed(batches, word, bits);
        }
    }

    // The storage has stopped moving.
    const uint32_t *indices = batches->storage.items;
    REED_ARRAY_EACH(batch, batches) {
        if (batch->first == LISTED) {
            *batch = (ReedBatch){indices, indices[0], batch->count};
            indices += batch->count;
        }
    }
}

void reed_batches_free(ReedBatches *batches) {
    REED_ARRAY_FREE(&batches->storage);
    REED_ARRAY_FREE(batches);
}
