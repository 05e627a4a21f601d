/// Where entities are. The world needs reed_scene_bundle.
///
/// World transforms are brought up to date at the end of each tick and by reed_scene_settle, for
/// the entities that moved and their descendants alone. To follow them, watch their column:
///
///     ReedWatch *moved = reed_watch_create(REED_COLUMN(world, ReedWorldTransform));
#pragma once

#include <reed/scene.reflect.h>
#include <reed/world.h>

/// Every entity in a scene has one, which only the scene module writes.
REED_COMPONENT(.internal = true)
typedef struct ReedWorldTransform {
    ReedAffine matrix
        REED_FIELD(.hidden = true, .initial = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}});
} ReedWorldTransform;

/// The entity's place in the world, counting changes made in this tick. The identity for an entity
/// that has no place.
REED_API ReedAffine reed_entity_world_transform(ReedWorld *world, ReedEntity entity);

/// Sets the entity's transform so that it comes to `matrix` in the world, less any shear. False,
/// with nothing changed, when a parent's scale of zero makes that impossible.
REED_API bool reed_entity_set_world_transform(ReedWorld *world, ReedEntity entity,
                                              const ReedAffine *matrix);
