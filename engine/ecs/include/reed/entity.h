/// Entities. A world and all that is in it belong to one thread at a time, apart from what
/// <reed/system.h> allows parallel systems.
///
/// Changes show at once in the functions here and in <reed/component.h>. Subscriptions hear of
/// them at the next sync, which comes before every system and after the last.
#pragma once

#include <reed/bitset.h>
#include <reed/pool.h>
#include <reed/reflect.h>

typedef struct ReedWorld ReedWorld;

/// The zero entity is null. Every function accepts a null or stale one, and does nothing with it.
REED_HANDLE(ReedEntity);

#define REED_NO_ENTITY ((ReedEntity){0, 0})

/// The most types in one list of an archetype, transmuter, aspect or system. Unused places are
/// null.
#define REED_TYPE_SET_LIMIT 16
typedef const ReedType *ReedTypeSet[REED_TYPE_SET_LIMIT];

/// These two compare handles alone, and say nothing of whether an entity is alive.
static inline bool reed_entity_is_null(ReedEntity entity) {
    return entity.generation == 0;
}

static inline bool reed_entity_equal(ReedEntity a, ReedEntity b) {
    return a.index == b.index && a.generation == b.generation;
}

/// An entity with no components, in no scene. Null when the world is full.
REED_API ReedEntity reed_entity_create(ReedWorld *world);

/// The entity stops being alive at once, but its components stay readable to the end of the next
/// sync, and only then can its index be used again.
REED_API void reed_entity_destroy(ReedWorld *world, ReedEntity entity);

/// False from the moment that it is destroyed.
REED_API bool reed_entity_is_alive(const ReedWorld *world, ReedEntity entity);

/// The entity that has `index` now, if only until the next sync; null when none has.
REED_API ReedEntity reed_entity_at(const ReedWorld *world, size_t index);

/// The indices of the entities that are alive.
REED_API const ReedBitset *reed_world_entities(const ReedWorld *world);

/// How many more entities are sure to fit.
REED_API uint32_t reed_world_room(const ReedWorld *world);

/// A kind of entity. Its entities start with the same components and get adjacent indices, which
/// makes them quick to create and to iterate. They may gain and lose components like any other.
typedef struct ReedArchetype ReedArchetype;

/// It lasts as long as the world.
REED_API ReedArchetype *reed_archetype_create(ReedWorld *world, const ReedTypeSet components);

/// Null when the world is full.
REED_API ReedEntity reed_entity_create_from(ReedArchetype *archetype);

/// Creates `count` entities, or none and returns false when they may not fit. `entities` gets
/// them, unless it is null.
REED_API bool reed_entity_create_many(ReedArchetype *archetype, uint32_t count,
                                      ReedEntity *entities);

/// A change of components that can be made to any entity.
typedef struct ReedTransmuter {
    ReedTypeSet add, remove;
} ReedTransmuter;

/// Removes, then adds. Other components, and added ones that it had, keep their values.
REED_API void reed_entity_transmute(ReedWorld *world, ReedEntity entity,
                                    const ReedTransmuter *transmuter);

/// A suspended entity leaves its subscriptions. A paused one stays in them, but systems pass over
/// it. The scene module sets both: for inactive entities, and for scenes below the top.
REED_API void reed_entity_set_suspended(ReedWorld *world, ReedEntity entity, bool suspended);
REED_API void reed_entity_set_paused(ReedWorld *world, ReedEntity entity, bool paused);
REED_API bool reed_entity_is_paused(const ReedWorld *world, ReedEntity entity);

/// Whether the entity is alive and not suspended: active in its hierarchy, and so to be drawn.
REED_API bool reed_entity_is_active(const ReedWorld *world, ReedEntity entity);

/// For a module that keeps links between entities, which cannot wait for a listener.
typedef struct ReedEntityHooks {
    void *user;

    /// Called from reed_entity_destroy, once for each entity.
    void (*destroyed)(void *user, ReedEntity entity);

    /// Called as a sync ends, just before these entities lose their components. It must not
    /// create or destroy entities, nor add or remove components.
    void (*releasing)(void *user, const ReedBitset *indices);
} ReedEntityHooks;

/// Both hooks are optional, and last as long as the world.
REED_API void reed_world_add_hooks(ReedWorld *world, const ReedEntityHooks *hooks);
