// The components that every entity in a scene has, besides its transforms.
#pragma once

#include <reed/entity.h>

/// Entity indices, or REED_NO_INDEX. Apart from ReedNode so that the transform pass reads little.
REED_COMPONENT(.internal = true)
typedef struct ReedLinks {
    uint32_t parent REED_FIELD(.initial = REED_NO_INDEX);
    uint32_t first_child REED_FIELD(.initial = REED_NO_INDEX);
    uint32_t next REED_FIELD(.initial = REED_NO_INDEX);
    uint32_t previous REED_FIELD(.initial = REED_NO_INDEX); ///< For the first child, the last.
} ReedLinks;

REED_COMPONENT(.internal = true)
typedef struct ReedNode {
    ReedName name REED_FIELD(.changing = true);

    /// The editor gives one to each entity that has none, and its games must hash as others do.
    ReedName id REED_FIELD(.unhashed = true);

    uint32_t scene REED_FIELD(.initial = REED_NO_INDEX); ///< Zero when kept across scenes.
    uint32_t order;                                      ///< Rises with each new entity.
    bool active REED_FIELD(.initial = true);

    ReedEntity instance; ///< The root of the outermost prefab instance that it came with, or null.
    uint32_t slot;       ///< Its record in that prefab; zero for the root.
    bool is_spawned REED_FIELD(.hidden = true); ///< That instance is in no scene's file.
    uint32_t prefab REED_FIELD(.hidden = true); ///< That prefab's number in the world's library.
} ReedNode;
