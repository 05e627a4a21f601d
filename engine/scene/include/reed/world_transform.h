/// Where entities are. The world needs reed_scene_bundle.
///
/// World transforms are brought up to date at the end of each tick and by reed_scene_settle, for
/// the entities that moved and their descendants alone. To follow them, watch their column:
///
///     ReedWatch *moved = reed_watch_create(REED_COLUMN(world, ReedWorldTransform));
#pragma once

#include <reed/node.h>

/// Every entity in a scene has one, which only the scene module writes.
REED_COMPONENT(.internal = true)
typedef struct ReedWorldTransform {
    ReedAffine matrix
        REED_FIELD(.hidden = true, .initial = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}});
} ReedWorldTransform;
