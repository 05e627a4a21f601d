/// What an entity has by being in a scene: a name, an id, a place in the hierarchy and a transform.
/// The world needs reed_scene_bundle.
///
/// An entity from reed_entity_create is in no scene. It joins the top one when a function here
/// changes it, or at the end of the tick in which it is given a transform.
#pragma once

#include <reed/scene.reflect.h>
#include <reed/world.h>

typedef struct ReedEntityDesc {
    const char *name, *id;    ///< Optional. Not retained.
    ReedEntity parent;        ///< Null puts it at the top level of the top scene.
    ReedArchetype *archetype; ///< Optional.
} ReedEntityDesc;

/// An entity with a transform. Null when the world is full, or `parent` is neither null nor alive.
REED_API ReedEntity reed_scene_create_entity(ReedWorld *world, const ReedEntityDesc *desc);

/// The zero name when it has none. Names need not be unique.
REED_API ReedName reed_entity_name(ReedWorld *world, ReedEntity entity);

/// As reed_entity_name, but the name may be forgotten once a tick ends with no entity having it.
REED_API ReedName reed_entity_peek_name(ReedWorld *world, ReedEntity entity);

/// `name` may come from reed_world_changing_name.
REED_API void reed_entity_set_name(ReedWorld *world, ReedEntity entity, ReedName name);

/// As its own file gives it; empty when it has none.
REED_API ReedName reed_entity_id(ReedWorld *world, ReedEntity entity);

/// Each is null when there is none. Children are in the order in which they were attached.
/// Destroying an entity destroys its descendants.
REED_API ReedEntity reed_entity_parent(ReedWorld *world, ReedEntity entity);
REED_API ReedEntity reed_entity_first_child(ReedWorld *world, ReedEntity entity);
REED_API ReedEntity reed_entity_next_sibling(ReedWorld *world, ReedEntity entity);

/// The entity's place in the world, counting changes made in this tick. The identity for an entity
/// that has no place.
REED_API ReedAffine reed_entity_world_transform(ReedWorld *world, ReedEntity entity);

/// Sets the entity's transform so that it comes to `matrix` in the world, less any shear. False,
/// with nothing changed, when a parent's scale of zero makes that impossible.
REED_API bool reed_entity_set_world_transform(ReedWorld *world, ReedEntity entity,
                                              const ReedAffine *matrix);

typedef enum ReedKeep {
    REED_KEEP_LOCAL, ///< Its transform stays, so it moves with its new parent.
    REED_KEEP_WORLD, ///< Its transform changes so that it stays where it is.
} ReedKeep;

/// A null `parent` detaches the entity; otherwise it also moves to the parent's scene. False, with
/// nothing changed, when either is destroyed or the entity would be its own ancestor.
REED_API bool reed_entity_set_parent(ReedWorld *world, ReedEntity entity, ReedEntity parent,
                                     ReedKeep keep);

/// Puts a child just before its sibling, or last if that is null or not its sibling.
REED_API void reed_entity_move_before(ReedWorld *world, ReedEntity entity, ReedEntity sibling);

/// An entity is active, as reed_entity_is_active tells, when it and all its ancestors are set so.
REED_API void reed_entity_set_active(ReedWorld *world, ReedEntity entity, bool active);
REED_API bool reed_entity_is_set_active(ReedWorld *world, ReedEntity entity);

/// Detaches the entity, where it is, and takes it and its descendants out of their scene. They
/// then run whichever scene is on top, until they are destroyed.
REED_API void reed_entity_keep_across_scenes(ReedWorld *world, ReedEntity entity);

/// The oldest living entity, active or not, with this id or else this name. Paused scenes are
/// searched last. An entity inside a prefab instance answers to `instance/id`, and to its bare id.
REED_API ReedEntity reed_scene_find(ReedWorld *world, const char *id_or_name);

/// The first child with this name or id, or else the first such descendant.
REED_API ReedEntity reed_entity_find_child(ReedWorld *world, ReedEntity entity,
                                           const char *id_or_name);

typedef REED_ARRAY(ReedEntity) ReedEntityArray;

/// Appends a living entity and its descendants to `found`, each before its children.
REED_API void reed_entity_list_tree(ReedWorld *world, ReedEntity root, ReedEntityArray *found);

/// Refills `found` with the living entities that have the component and are not paused, active or
/// not, oldest first. Release it with REED_ARRAY_FREE.
REED_API void reed_scene_find_all(ReedWorld *world, const ReedType *type, ReedEntityArray *found);
