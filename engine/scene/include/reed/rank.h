/// What decides between entities of which only one can be in front. The world needs
/// reed_scene_bundle.
#pragma once

#include <reed/entity.h>

/// Where the entity's scene is in the stack, from one at the bottom. An entity that is kept across
/// scenes runs with the top scene, and ranks with it.
REED_API uint32_t reed_entity_scene_height(ReedWorld *world, ReedEntity entity);

/// Rises with each entity that joins a scene, and so follows the order of a file, as indices do
/// not.
REED_API uint32_t reed_entity_order(ReedWorld *world, ReedEntity entity);
