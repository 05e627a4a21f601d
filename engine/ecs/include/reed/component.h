/// Components. Each type has a column: one array, indexed by entity index, in which nothing ever
/// moves. A pointer to a component is good for as long as the entity has it.
#pragma once

#include <reed/entity.h>
#include <reed/text.h>

/// Each of these finds the column first; a loop does better to keep the column and use it directly.
#define REED_COLUMN(world, Type) reed_world_column(world, REED_TYPE(Type))
#define REED_HAS(world, entity, Type) reed_column_has(REED_COLUMN(world, Type), entity)
#define REED_GET(world, entity, Type) \
    ((const Type *)reed_column_get(REED_COLUMN(world, Type), entity))
#define REED_WRITE(world, entity, Type) \
    ((Type *)reed_column_write(REED_COLUMN(world, Type), entity))
#define REED_ADD(world, entity, Type) ((Type *)reed_column_add(REED_COLUMN(world, Type), entity))
#define REED_REMOVE(world, entity, Type) reed_column_remove(REED_COLUMN(world, Type), entity)

typedef struct ReedWatch ReedWatch;
typedef void ReedReplaceHook(void *user, ReedEntity entity);

/// Private. Until one of them is destroyed, the entities of a word share one generation, and asking
/// the small table for that spares a random access its second cache miss.
typedef struct ReedGenerations {
    uint32_t *of_index; ///< Odd while the index is in use.
    uint32_t *of_word;  ///< Even, and not zero, where they may differ.
} ReedGenerations;

/// Private. The entity's index is in use.
static inline bool reed_generation_is_current(ReedGenerations generations, ReedEntity entity) {
    return generations.of_word[entity.index / REED_WORD_BITS] == entity.generation ||
           generations.of_index[entity.index] == entity.generation;
}

typedef struct ReedColumn {
    const ReedType *type;
    ReedBitset present; ///< Includes destroyed entities until the next sync.

    // The rest is private.
    char *items;
    size_t stride;
    ReedGenerations generations;
    ReedWorld *world;
    ReedBitset disabled, lingering, written;
    REED_ARRAY(ReedWatch *) watches;
    char *defaults;        ///< A word's worth of components.
    size_t large_page_end; ///< Where the last commit of large pages ended.
    uint32_t committed_chunks;
    bool delays_removal, is_declared_written;
    ReedReplaceHook *replace_hook;
    void *replace_user;
} ReedColumn;

/// The column of a component type, made on first use. `type` outlives the world, and may have been
/// put together at run time.
REED_API ReedColumn *reed_world_column(ReedWorld *world, const ReedType *type);

/// The column whose type files call `name`. Null when there is none, or it is internal.
REED_API ReedColumn *reed_world_find_column(const ReedWorld *world, ReedString name);

/// The types that have columns, in the order in which they got them. Valid until another does.
REED_API ReedTypeList reed_world_types(const ReedWorld *world);

/// Whether files and tools may put the type on an entity.
static inline bool reed_component_type_is_public(const ReedType *type) {
    return reed_type_is_component(type) && !type->internal;
}

/// The public component among `types` that files call `name`, or null.
REED_API const ReedType *reed_component_type_find(ReedTypeList types, ReedString name);

/// Offers each public component among `types` to `suggestion`, and returns its hint.
REED_API const char *reed_component_type_hint(ReedTypeList types, ReedSuggestion *suggestion);

/// Gives the entity the component, with its defaults, or returns the one that it has. Null for a
/// null or stale entity.
REED_API void *reed_column_add(ReedColumn *column, ReedEntity entity);

/// Does nothing when the entity lacks the component.
REED_API void reed_column_remove(ReedColumn *column, ReedEntity entity);

/// Enabled or not. False for a stale handle.
static inline bool reed_column_has(const ReedColumn *column, ReedEntity entity) {
    return reed_bitset_has(&column->present, entity.index) &&
           reed_generation_is_current(column->generations, entity);
}

/// Null when the entity lacks the component. One whose removal is delayed is still returned.
static inline const void *reed_column_get(const ReedColumn *column, ReedEntity entity) {
    bool is_held = __builtin_expect(reed_bitset_has(&column->present, entity.index), 1) ||
                   reed_bitset_has(&column->lingering, entity.index);
    if (__builtin_expect(!is_held || !reed_generation_is_current(column->generations, entity), 0)) {
        return NULL;
    }
    return column->items + entity.index * column->stride;
}

/// As reed_column_get, and tells watches. Ask again for each change instead of keeping the result.
static inline void *reed_column_write(ReedColumn *column, ReedEntity entity) {
    void *component = (void *)reed_column_get(column, entity);
    if (component && column->watches.count > 0) {
        reed_bitset_add(&column->written, entity.index);
    }
    return component;
}

/// As reed_column_write, for an index that is known to have the component.
static inline void *reed_column_write_at(ReedColumn *column, size_t index) {
    if (column->watches.count > 0) {
        reed_bitset_add(&column->written, (uint32_t)index);
    }
    return column->items + index * column->stride;
}

/// The whole array. Only the places of entities that have the component may be read; until one
/// has had it, the array is null.
static inline const void *reed_column_items(const ReedColumn *column) {
    return column->items;
}

/// The whole array, in order to change the components of the batch, which watches then hear of.
REED_API void *reed_column_write_batch(ReedColumn *column, ReedBatch batch);

/// As reed_column_write_batch, for the members of a set.
REED_API void *reed_column_write_set(ReedColumn *column, const ReedBitset *indices);

/// A disabled component keeps its value, but aspects take it to be absent.
REED_API void reed_column_set_enabled(ReedColumn *column, ReedEntity entity, bool enabled);
REED_API bool reed_column_is_enabled(const ReedColumn *column, ReedEntity entity);

/// The component at `index` if it is enabled and its entity is active; otherwise null.
REED_API const void *reed_column_get_active(const ReedColumn *column, size_t index);

/// Which entities of a set's word numbered `word` are to be updated now: those that are active and
/// not paused, and have the component enabled.
REED_API uint64_t reed_column_running(const ReedColumn *column, uint32_t word);

/// Delays removal in this column, and calls `hook` just before a new component takes the place of
/// one whose removal no listener has yet heard of. A column has one such hook at most.
REED_API void reed_column_on_replace(ReedColumn *column, ReedReplaceHook *hook, void *user);

/// A watch gathers the indices at which a column changed, for one reader: the component was added,
/// written, removed, enabled or disabled, or its entity was destroyed, activated, deactivated,
/// paused or resumed. Changes to the entity arrive with the next sync, the others at once.
/// A new watch holds every present component, and lasts as long as the world.
REED_API ReedWatch *reed_watch_create(ReedColumn *column);

/// The indices that changed since the last call. The set is the caller's, to read or change, until
/// the next. An index may have passed to another entity meanwhile; compare with reed_entity_at.
REED_API ReedBitset *reed_watch_take(ReedWatch *watch);

/// Whether the next reed_watch_take would give `index`.
REED_API bool reed_watch_has(const ReedWatch *watch, uint32_t index);
