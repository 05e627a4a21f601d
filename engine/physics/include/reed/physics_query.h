/// Asking what is where. Queries see every change made so far, this tick's too, in the scene that
/// is running. Results come in an order that depends only on the world's state.
///
/// A direction need not have unit length; a zero one hits nothing. `options` and `hit` may be null.
/// An array is refilled, and is the caller's to release with REED_ARRAY_FREE.
#pragma once

#include <reed/node.h>
#include <reed/reflect_function.h>

/// What a query looks at.
REED_STRUCT()
typedef struct ReedQueryOptions {
    /// Only colliders on these layers. Empty is every layer.
    ReedList layers REED_FIELD(.of = ReedName);
    /// Passes through these entities and their descendants.
    ReedList ignore REED_FIELD(.of = ReedEntity, .changing = true);
    /// Finds triggers too.
    bool triggers;
} ReedQueryOptions;

/// Where a ray or a moving shape met something.
REED_STRUCT()
typedef struct ReedHit {
    /// The body, character, trigger or static collider.
    ReedEntity entity;
    /// The entity with the collider: `entity`, or a descendant that is part of its body.
    ReedEntity collider;
    /// On the surface that was hit.
    ReedVec3 point;
    /// Out of that surface.
    ReedVec3 normal;
    /// How far the ray or shape had travelled.
    float distance;
} ReedHit;

typedef REED_ARRAY(ReedHit) ReedHitArray;

/// The first thing that a ray hits. It does not hit a shape that it starts inside, nor the back of
/// a triangle.
REED_FUNCTION(.name = "physics.raycast")
REED_API bool reed_physics_raycast(ReedWorld *world, ReedVec3 origin, ReedVec3 direction,
                                   float distance REED_PARAMETER(.initial = 1000000, .min = 0),
                                   const ReedQueryOptions *options, ReedHit *hit);

/// Everything that a ray hits, each entity once, nearest first.
REED_FUNCTION(.name = "physics.raycast_all")
REED_API void reed_physics_raycast_all(ReedWorld *world, ReedVec3 origin, ReedVec3 direction,
                                       float distance REED_PARAMETER(.initial = 1000000, .min = 0),
                                       const ReedQueryOptions *options,
                                       ReedHitArray *hits REED_PARAMETER(.of = ReedHit));

/// The first thing that a moving sphere hits. What it starts in and moves further into is hit at
/// distance 0.
REED_FUNCTION(.name = "physics.sphere_cast")
REED_API bool reed_physics_sphere_cast(ReedWorld *world, ReedVec3 center, float radius,
                                       ReedVec3 direction, float distance REED_PARAMETER(.min = 0),
                                       const ReedQueryOptions *options, ReedHit *hit);

/// As sphere_cast, for a box of the whole `size`.
REED_FUNCTION(.name = "physics.box_cast")
REED_API bool reed_physics_box_cast(ReedWorld *world, ReedVec3 center, ReedVec3 size,
                                    ReedQuat rotation, ReedVec3 direction,
                                    float distance REED_PARAMETER(.min = 0),
                                    const ReedQueryOptions *options, ReedHit *hit);

/// As sphere_cast, for a capsule whose end spheres are centred on `from` and `to`.
REED_FUNCTION(.name = "physics.capsule_cast")
REED_API bool reed_physics_capsule_cast(ReedWorld *world, ReedVec3 from, ReedVec3 to, float radius,
                                        ReedVec3 direction, float distance REED_PARAMETER(.min = 0),
                                        const ReedQueryOptions *options, ReedHit *hit);

/// The entities that reach into a sphere, each once, those whose positions are nearest first.
REED_FUNCTION(.name = "physics.overlap_sphere")
REED_API void reed_physics_overlap_sphere(ReedWorld *world, ReedVec3 center, float radius,
                                          const ReedQueryOptions *options,
                                          ReedEntityArray *found REED_PARAMETER(.of = ReedEntity));

/// As overlap_sphere, for a box of the whole `size`.
REED_FUNCTION(.name = "physics.overlap_box")
REED_API void reed_physics_overlap_box(ReedWorld *world, ReedVec3 center, ReedVec3 size,
                                       ReedQuat rotation REED_PARAMETER(.optional = true),
                                       const ReedQueryOptions *options,
                                       ReedEntityArray *found REED_PARAMETER(.of = ReedEntity));

/// As overlap_sphere, for a capsule whose end spheres are centred on `from` and `to`.
REED_FUNCTION(.name = "physics.overlap_capsule")
REED_API void reed_physics_overlap_capsule(ReedWorld *world, ReedVec3 from, ReedVec3 to,
                                           float radius, const ReedQueryOptions *options,
                                           ReedEntityArray *found REED_PARAMETER(.of = ReedEntity));

/// A sphere cast for code that runs between ticks, such as a camera's. It changes nothing, and so
/// sees the world as the last tick left it. It passes through triggers, and through `ignored` and
/// its descendants, and hits triangles from both sides. `layers` is as in ReedQueryOptions.
REED_API bool reed_physics_peek_sphere(const ReedWorld *world, ReedVec3 center, float radius,
                                       ReedVec3 direction, float distance, ReedEntity ignored,
                                       ReedList layers, ReedHit *hit);
