#include "shadow.h"

#include <reed/hash.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

static void add_part(Shadow *shadow, const ReedField *field, uint32_t offset) {
    REED_ASSERT(field->kind == REED_KIND_BOOL || offset % sizeof(uint32_t) == 0);
    Part *part = &shadow->parts[offset];
    part->trait = (uint16_t)(shadow->traits.count - 1);
    part->size = field->kind == REED_KIND_BOOL ? sizeof(bool) : sizeof(uint32_t);
    if (field->kind == REED_KIND_NAME || field->kind == REED_KIND_LIST) {
        REED_ARRAY_PUSH(&shadow->interned, *field);
        part->interned = (uint16_t)shadow->interned.count;
    }
}

static void add_parts(Shadow *shadow, ReedField field) {
    if (field.unhashed || field.kind == REED_KIND_OPAQUE) {
        return;
    }
    if (field.kind != REED_KIND_STRUCT) {
        for (uint32_t at = 0; at < field.size; at += sizeof(uint32_t)) {
            add_part(shadow, &field, field.offset + at);
        }
        return;
    }

    for (uint32_t i = 0; i < field.type->field_count; i++) {
        ReedField inner = field.type->fields[i];
        inner.offset += field.offset;
        add_parts(shadow, inner);
    }
}

/// The last block overlaps the one before, so as to end with the component.
static void add_blocks(Shadow *shadow) {
    uint32_t size = (uint32_t)shadow->column->stride;
    for (uint32_t start = 0; start < size; start += BLOCK_SIZE) {
        uint32_t end = REED_MIN(start + BLOCK_SIZE, size);
        Block block = {end > BLOCK_SIZE ? end - BLOCK_SIZE : 0};
        for (uint32_t at = start; at < end; at++) {
            block.hashed |= ((1u << shadow->parts[at].size) - 1) << (at - block.offset);
        }
        if (block.hashed != 0) {
            REED_ARRAY_PUSH(&shadow->blocks, block);
        }
    }
}

Shadow shadow_make(ReedColumn *column) {
    const ReedType *type = column->type;
    Shadow shadow = {column, reed_watch_create(column), type};
    shadow.parts = REED_NEW_ARRAY(Part, column->stride + 1);
    uint64_t key = reed_hash_bytes(type->name, strlen(type->name), 0);
    REED_ARRAY_PUSH(&shadow.traits, (Trait){NULL, key});

    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        REED_ARRAY_PUSH(
            &shadow.traits,
            (Trait){field->name, reed_hash_bytes(field->name, strlen(field->name), key)});
        add_parts(&shadow, *field);
    }
    add_blocks(&shadow);
    return shadow;
}

void shadow_free(Shadow *shadow) {
    REED_ARRAY_FREE(&shadow->traits);
    REED_ARRAY_FREE(&shadow->blocks);
    REED_ARRAY_FREE(&shadow->interned);
    REED_ARRAY_FREE(&shadow->standings);
    reed_free(shadow->values);
    reed_free(shadow->parts);
    watch_destroy(shadow->watch);
}

/// Copies a block over `old`, and returns a bit for each byte that differed.
static inline uint32_t exchange(char *old, const char *block) {
    uint32_t differences = 0;
#ifdef __SSE2__
    __m128i same = _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)old),
                                  _mm_loadu_si128((const __m128i *)block));
    differences = ~(uint32_t)_mm_movemask_epi8(same);
#else
    for (uint32_t i = 0; i < BLOCK_SIZE; i++) {
        differences |= (uint32_t)(old[i] != block[i]) << i;
    }
#endif
    memcpy(old, block, BLOCK_SIZE);
    return differences;
}

static inline uint64_t hash_part(const Shadow *shadow, const char *component, uint32_t offset,
                                 uint64_t seed) {
    Part part = shadow->parts[offset];
    uint64_t salt = seed + ((uint64_t)offset << 32);
    if (part.interned != 0) {
        const ReedField *field = &shadow->interned.items[part.interned - 1];
        return reed_type_hash(&(ReedType){.fields = field, .field_count = 1}, component, salt);
    }

    uint32_t value = (uint8_t)component[offset];
    if (part.size == sizeof value) {
        memcpy(&value, component + offset, sizeof value);
    }
    return reed_hash_integer(salt + value);
}

/// Returns the hash of the parts that have the bytes `changed`, which count from `start`.
static uint64_t take_parts(Shadow *shadow, const char *component, uint32_t start, uint32_t changed,
                           uint64_t seed) {
    uint64_t sum = 0;
    while (changed != 0) {
        uint32_t offset = start + (uint32_t)__builtin_ctz(changed);
        offset -= shadow->parts[offset].size == 0 ? offset % sizeof(uint32_t) : 0;
        Part part = shadow->parts[offset];
        changed &= UINT32_MAX << (offset - start + part.size);

        uint64_t hash = hash_part(shadow, component, offset, seed);
        shadow->traits.items[part.trait].sum += hash;
        shadow->changed_traits |= reed_bit(part.trait);
        sum += hash;
    }
    return sum;
}

/// Returns the hash of what has changed in one component's fields.
static uint64_t update_fields(Shadow *shadow, size_t index, uint64_t seed, bool is_new) {
    size_t stride = shadow->column->stride;
    const char *component = shadow->column->items + index * stride;
    char padded[BLOCK_SIZE] = {0};
    if (stride < BLOCK_SIZE) {
        component = memcpy(padded, component, stride);
    }

    char *old = shadow->values + index * shadow->blocks.count * BLOCK_SIZE;
    if (is_new) {
        memset(old, 0, (size_t)shadow->blocks.count * BLOCK_SIZE);
    }

    uint64_t sum = 0;
    uint32_t forced = is_new ? UINT32_MAX : 0;
    REED_ARRAY_EACH(block, &shadow->blocks) {
        uint32_t changed = (exchange(old, component + block->offset) | forced) & block->hashed;
        old += BLOCK_SIZE;
        if (changed != 0) {
            sum += take_parts(shadow, component, block->offset, changed, seed);
        }
    }
    return sum;
}

static void make_room(Shadow *shadow, EntitySums *sums, uint32_t word_count) {
    uint32_t capacity = shadow->standings.capacity;
    REED_ARRAY_EXTEND(&sums->by_index, word_count * REED_WORD_BITS);
    REED_ARRAY_EXTEND(&shadow->standings, word_count);
    if (shadow->standings.capacity > capacity && shadow->blocks.count > 0) {
        size_t count = (size_t)shadow->standings.capacity * REED_WORD_BITS * shadow->blocks.count;
        shadow->values = reed_reallocate(shadow->values, count * BLOCK_SIZE);
    }
}

typedef struct Update {
    Shadow *shadow;
    EntitySums *sums;
} Update;

static void update_word(void *user, uint32_t word, uint64_t written) {
    Shadow *shadow = ((Update *)user)->shadow;
    EntitySums *sums = ((Update *)user)->sums;
    if (word >= shadow->standings.count) {
        make_room(shadow, sums, word + 1);
    }

    Standing was = shadow->standings.items[word];
    Standing is = {reed_bitset_word(&shadow->column->present, word),
                   reed_column_running(shadow->column, word)};
    Standing flipped = {(was.present ^ is.present) & written, (was.running ^ is.running) & written};
    shadow->standings.items[word] =
        (Standing){was.present ^ flipped.present, was.running ^ flipped.running};

    Trait *presence = shadow->traits.items;
    uint64_t changed = 0;
    for (; written != 0; written &= written - 1) {
        uint32_t index = reed_first_index(word, written);
        uint64_t bit = reed_bit(index);
        uint64_t seed = reed_hash_integer(presence->key + index);
        uint64_t sum = 0;
        if ((flipped.present | flipped.running) & bit) {
            sum = reed_hash_integer(~seed + !(is.present & bit) + !(is.running & bit));
            presence->sum += sum;
            shadow->changed_traits |= 1;
        }
        if ((is.present & bit) && shadow->blocks.count > 0) {
            sum += update_fields(shadow, index, seed, flipped.present & bit);
        }
        sums->by_index.items[index] += sum;
        changed |= sum != 0 ? bit : 0;
    }
    reed_bitset_add_word(&sums->changed, word, changed);
}

void shadow_update(Shadow *shadow, EntitySums *sums) {
    watch_drain(shadow->watch, update_word, &(Update){shadow, sums});
}
