/// Colliders that stand in many places, such as at every tree of a forest. The places come in
/// patches, and a patch has a body only while a character, a moving body or a query is near it.
/// Hits and contacts name the one entity. Such a collider is static, and part of no rigid body.
#pragma once

#include <reed/world.h>

typedef struct ReedScatterPatch {
    uint64_t key;
    ReedBounds bounds;
} ReedScatterPatch;

typedef REED_ARRAY(ReedScatterPatch) ReedScatterPatches;
typedef REED_ARRAY(ReedAffine) ReedScatterPlaces;

/// Where an entity's collider stands, in the entity's space. The answers, and their order, must
/// depend only on the world's state. None of these may use physics.
typedef struct ReedScatter {
    const ReedType *component; ///< It speaks for the entities that have this.

    /// Changes whenever any patch does.
    uint64_t (*revision)(ReedWorld *world, ReedEntity entity);

    /// Appends at least the patches that reach into `region`, when the collider reaches `radius`
    /// from each place's origin before it is scaled.
    void (*find)(ReedWorld *world, ReedEntity entity, ReedBounds region, float radius,
                 ReedScatterPatches *patches);

    /// Changes whenever this patch does, or is gone.
    uint64_t (*stamp)(ReedWorld *world, ReedEntity entity, uint64_t key);

    /// Appends the places of a patch that has just been found.
    void (*list)(ReedWorld *world, ReedEntity entity, uint64_t key, ReedScatterPlaces *places);

    /// What a convex or mesh collider takes its shape from when it names nothing. It is asked again
    /// whenever `component` is written.
    ReedName (*model)(ReedWorld *world, ReedEntity entity);
} ReedScatter;

/// `scatter` outlives the world.
REED_API void reed_physics_add_scatter(ReedWorld *world, const ReedScatter *scatter);

/// How many of the entity's patches have a body now.
REED_API uint32_t reed_physics_patch_count(ReedWorld *world, ReedEntity entity);
