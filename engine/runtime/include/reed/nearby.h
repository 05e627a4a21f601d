/// Finds the entities with some component that are nearest to a point, at a cost for each frame
/// that does not grow with the world: a great many are looked through over several frames.
#pragma once

#include <reed/world.h>

/// The most that are found.
#define REED_NEARBY_LIMIT 512

typedef struct ReedNearEntity {
    ReedEntity entity;
    float distance;
} ReedNearEntity;

typedef REED_ARRAY(ReedNearEntity) ReedNearEntities;

/// Zeroed, it is ready.
typedef struct ReedNearby {
    /// From far to near. Any may have lost the component since.
    ReedNearEntities found;
    bool is_behind; ///< More updates may change `found`, though nothing else changes.

    // The rest is private.
    ReedNearEntities candidates;
    uint32_t next_index;
    ReedVec3 start; ///< The point, when this search began.
    float reach;    ///< Nothing farther can still be among the nearest.
} ReedNearby;

/// Goes on with the search, among active entities. The world needs reed_scene_bundle.
REED_API void reed_nearby_update(ReedNearby *nearby, ReedWorld *world, const ReedColumn *column,
                                 ReedVec3 point);

/// Whether the last search is finished, and was for this point. Whoever has several searches passes
/// over those while any other is behind; else they may never all be finished at once.
REED_API bool reed_nearby_is_current(const ReedNearby *nearby, ReedVec3 point);

/// Leaves it zeroed and ready.
REED_API void reed_nearby_free(ReedNearby *nearby);
