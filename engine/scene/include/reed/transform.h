/// The component that places an entity. Few headers include this one, so changing it rebuilds
/// little.
#pragma once

#include <reed/world_transform.h>

/// Places an entity relative to its parent.
REED_COMPONENT()
typedef struct ReedTransform {
    /// Metres.
    ReedVec3 position;
    /// A quaternion, or in a file also degrees about x, y and z.
    ReedQuat rotation;
    /// Along the entity's own axes.
    ReedVec3 scale REED_FIELD(.initial = {1, 1, 1});
} ReedTransform;
