#include "internal.h"

/// A column counts as dense where at least one entity in this many has the component.
#define DENSE_SHARE 4

static ReedColumn *create_column(ReedWorld *world, const ReedType *type) {
    REED_ASSERT(reed_type_is_component(type));
    if (world->is_frozen) {
        stop_for_broken_promise(world, type, "list in `reads` or `writes` each type that it uses");
    }

    ComponentManager *components = &world->components;

    ReedColumn *column = REED_ARENA_NEW(&world->arena, ReedColumn, 1);
    *column = (ReedColumn){
        .type = type,
        .stride = REED_MAX(type->size, 1),
        .generations = world->entities.generations,
        .world = world,
        .delays_removal = type->delay_removal || components->delay_removal,
    };

    REED_ARRAY_PUSH(&components->types, type);
    REED_ARRAY_PUSH(&components->columns, column);
    reed_map_set_pointer(&components->by_type, (uintptr_t)type, column);
    return column;
}

ReedColumn *reed_world_column(ReedWorld *world, const ReedType *type) {
    ReedColumn *column = reed_map_get_pointer(&world->components.by_type, (uintptr_t)type);
    return column ? column : create_column(world, type);
}

ReedColumn *reed_world_find_column(const ReedWorld *world, ReedString name) {
    const ReedType *type = reed_component_type_find(reed_world_types(world), name);
    return reed_map_get_pointer(&world->components.by_type, (uintptr_t)type);
}

const ReedType *reed_component_type_find(ReedTypeList types, ReedString name) {
    const ReedType *renamed = NULL;
    for (uint32_t i = 0; i < types.count; i++) {
        const ReedType *type = types.items[i];
        if (reed_component_type_is_public(type) && reed_type_is_called(type, name)) {
            if (reed_string_like(name, type->name)) {
                return type;
            }
            renamed = type;
        }
    }
    return renamed;
}

const char *reed_component_type_hint(ReedTypeList types, ReedSuggestion *suggestion) {
    for (uint32_t i = 0; i < types.count; i++) {
        if (reed_component_type_is_public(types.items[i])) {
            reed_suggestion_offer(suggestion, types.items[i]->name);
        }
    }
    return reed_suggestion_hint(suggestion);
}

ReedTypeList reed_world_types(const ReedWorld *world) {
    return (ReedTypeList){world->components.types.items, world->components.types.count};
}

void components_dispose(ReedContext context) {
    ComponentManager *components = context.self;
    REED_ARRAY_EACH(item, &components->columns) {
        ReedColumn *column = *item;
        pages_release(context.world, column->items, column->stride);
        watches_free(column);
        reed_free(column->defaults);
        reed_bitset_free(&column->present);
        reed_bitset_free(&column->disabled);
        reed_bitset_free(&column->lingering);
        reed_bitset_free(&column->written);
    }

    REED_ARRAY_FREE(&components->types);
    REED_ARRAY_FREE(&components->columns);
    reed_map_free(&components->by_type);
}

/// Put off until a component is first added, so that a type that is never used costs nothing.
void column_open(ReedColumn *column) {
    column->items = pages_reserve(column->world, column->stride);
    column_make_defaults(column);
}

void column_make_defaults(ReedColumn *column) {
    reed_free(column->defaults);
    column->defaults = reed_allocate(column->stride * REED_WORD_BITS);
    if (column->type->size > 0) {
        reed_type_initialize(column->type, column->defaults);
    }
    for (size_t i = 1; i < REED_WORD_BITS; i++) {
        memcpy(column->defaults + i * column->stride, column->defaults, column->stride);
    }
}

/// Judges by the chunk below whether the column is filling up from its start.
static uint32_t dense_count_below(const ReedColumn *column, uint32_t chunk) {
    uint32_t count = 0;
    for (uint32_t i = 1; chunk > 0 && i <= REED_CHUNK_WORDS; i++) {
        uint64_t bits = reed_bitset_word(&column->present, chunk * REED_CHUNK_WORDS - i);
        count += (uint32_t)__builtin_popcountll(bits);
    }
    return count >= CHUNK_SIZE / DENSE_SHARE ? column->committed_chunks * count : 0;
}

static __attribute__((noinline)) void commit_chunk(ReedColumn *column, uint32_t chunk,
                                                   uint32_t dense_count) {
    if (!column->items) {
        column_open(column);
    }

    uint32_t dense_below = dense_count_below(column, chunk);
    pages_commit_chunk(column->items, column->stride, chunk, REED_MAX(dense_count, dense_below),
                       &column->large_page_end);
    column->committed_chunks++;
    reed_bitset_add_word(&column->present, chunk * REED_CHUNK_WORDS, 0);
}

/// `present` is never cleared, so its chunks in use are those whose memory is committed.
static inline void mark_present(ReedColumn *column, uint32_t word, uint64_t bits,
                                uint32_t dense_count) {
    ReedBitset *present = &column->present;
    if (word >= present->word_count || !present->used_chunks[word / REED_CHUNK_WORDS]) {
        commit_chunk(column, word / REED_CHUNK_WORDS, dense_count);
    }
    present->words[word] |= bits;
    mark_written(column, word, bits);
}

/// Most components are so small that calling memcpy would cost more than the copy.
static inline void *write_defaults(ReedColumn *column, uint32_t index) {
    size_t size = column->stride;
    const char *source = column->defaults;
    char *target = column->items + index * size;

    if (size >= 8 && size <= 16) {
        memcpy(target, source, 8);
        memcpy(target + size - 8, source + size - 8, 8);
    } else if (size == 4) {
        memcpy(target, source, 4);
    } else {
        memcpy(target, source, size);
    }
    return target;
}

void column_add_new(ReedColumn *column, uint32_t index) {
    mark_present(column, index / REED_WORD_BITS, reed_bit(index), 0);
    write_defaults(column, index);
}

void column_prime(ReedColumn *column, uint32_t word) {
    size_t size = column->stride * REED_WORD_BITS;
    mark_present(column, word, 0, 0);
    memcpy(column->items + word * size, column->defaults, size);
}

void column_add_word(ReedColumn *column, uint32_t word, uint64_t bits, uint32_t dense_count) {
    mark_present(column, word, bits, dense_count);
    if (bits == FULL_WORD) {
        size_t size = column->stride * REED_WORD_BITS;
        memcpy(column->items + word * size, column->defaults, size);
        return;
    }

    for (; bits != 0; bits &= bits - 1) {
        write_defaults(column, reed_first_index(word, bits));
    }
}

void *reed_column_add(ReedColumn *column, ReedEntity entity) {
    if (!entity_exists(column->world, entity)) {
        return NULL;
    }
    if (reed_bitset_has(&column->lingering, entity.index)) {
        if (column->replace_hook) {
            column->replace_hook(column->replace_user, entity);
        }
        reed_bitset_remove(&column->lingering, entity.index);
    }
    if (reed_bitset_has(&column->present, entity.index)) {
        return reed_column_write(column, entity);
    }

    uint32_t word = entity.index / REED_WORD_BITS;
    mark_changed(column->world, word, reed_bit(entity.index));
    mark_present(column, word, reed_bit(entity.index), 0);
    return write_defaults(column, entity.index);
}

void reed_column_remove(ReedColumn *column, ReedEntity entity) {
    if (!reed_column_has(column, entity)) {
        return;
    }

    uint32_t word = entity.index / REED_WORD_BITS;
    uint64_t bit = reed_bit(entity.index);
    column->present.words[word] &= ~bit;
    reed_bitset_remove_word(&column->disabled, word, bit);
    mark_changed(column->world, word, bit);
    mark_written(column, word, bit);
    if (column->delays_removal) {
        reed_bitset_add_word(&column->lingering, word, bit);
    }
}

static void check_writable(const ReedColumn *column) {
    if (column->world->is_frozen && !column->is_declared_written) {
        stop_for_broken_promise(column->world, column->type,
                                "list in `writes` each type that it changes");
    }
}

void *reed_column_write_batch(ReedColumn *column, ReedBatch batch) {
    check_writable(column);
    if (column->watches.count == 0) {
        return column->items;
    }

    for (uint32_t place = 0; place < batch.count;) {
        uint32_t index = (uint32_t)reed_batch_index(batch, place);
        bool is_whole_word =
            !batch.indices && index % REED_WORD_BITS == 0 && batch.count - place >= REED_WORD_BITS;
        reed_bitset_add_word(&column->written, index / REED_WORD_BITS,
                             is_whole_word ? FULL_WORD : reed_bit(index));
        place += is_whole_word ? REED_WORD_BITS : 1;
    }
    return column->items;
}

void *reed_column_write_set(ReedColumn *column, const ReedBitset *indices) {
    check_not_frozen(column->world);
    if (column->watches.count > 0) {
        reed_bitset_add_all(&column->written, indices);
    }
    return column->items;
}

void reed_column_set_enabled(ReedColumn *column, ReedEntity entity, bool enabled) {
    if (reed_column_has(column, entity) &&
        reed_bitset_put(&column->disabled, entity.index, !enabled)) {
        mark_changed(column->world, entity.index / REED_WORD_BITS, reed_bit(entity.index));
        mark_written(column, entity.index / REED_WORD_BITS, reed_bit(entity.index));
    }
}

bool reed_column_is_enabled(const ReedColumn *column, ReedEntity entity) {
    return reed_column_has(column, entity) && !reed_bitset_has(&column->disabled, entity.index);
}

static uint64_t active_bits(const ReedColumn *column, uint32_t word) {
    const EntityManager *entities = &column->world->entities;
    return reed_bitset_word(&column->present, word) & ~reed_bitset_word(&column->disabled, word) &
           reed_bitset_word(&entities->alive, word) & ~reed_bitset_word(&entities->suspended, word);
}

const void *reed_column_get_active(const ReedColumn *column, size_t index) {
    bool is_active = active_bits(column, (uint32_t)index / REED_WORD_BITS) & reed_bit(index);
    return is_active ? column->items + index * column->stride : NULL;
}

uint64_t reed_column_running(const ReedColumn *column, uint32_t word) {
    return active_bits(column, word) & ~reed_bitset_word(&column->world->entities.paused, word);
}

void reed_column_on_replace(ReedColumn *column, ReedReplaceHook *hook, void *user) {
    REED_ASSERT(!column->replace_hook);
    column->delays_removal = true;
    column->replace_hook = hook;
    column->replace_user = user;
}

void components_end_sync(ReedWorld *world) {
    const EntityManager *entities = &world->entities;
    const ComponentManager *components = &world->components;

    REED_BITSET_EACH_WORD(word, &entities->toggled) {
        REED_ARRAY_EACH(column, &components->columns) {
            uint64_t present = reed_bitset_word(&(*column)->present, word);
            mark_written(*column, word, present & entities->toggled.words[word]);
        }
    }

    REED_BITSET_EACH_WORD(word, &entities->dying) {
        REED_ARRAY_EACH(column, &components->columns) {
            uint64_t lost =
                reed_bitset_word(&(*column)->present, word) & entities->dying.words[word];
            if (lost != 0) {
                reed_bitset_remove_word(&(*column)->present, word, lost);
                reed_bitset_remove_word(&(*column)->disabled, word, lost);
                mark_written(*column, word, lost);
            }
        }
    }

    REED_ARRAY_EACH(column, &components->columns) {
        reed_bitset_clear(&(*column)->lingering);
    }
}
