/// Colliders: the shapes that bodies touch, that triggers watch and that rays hit.
#pragma once

#include <reed/reflect.h>

REED_ENUM()
typedef enum ReedColliderShape {
    REED_SHAPE_BOX,      ///< Uses `size`.
    REED_SHAPE_SPHERE,   ///< Uses `radius`.
    REED_SHAPE_CAPSULE,  ///< Upright. Uses `radius` and `height`.
    REED_SHAPE_CYLINDER, ///< Upright. Uses `radius` and `height`.
    REED_SHAPE_CONVEX,   ///< The convex hull of a model.
    REED_SHAPE_MESH,     ///< The triangles of a model. A dynamic body or a trigger gets its hull.
} ReedColliderShape;

/// A shape that follows its entity's position, rotation and scale. It is part of the nearest
/// `rigid_body` at or above the entity, and static when there is none.
REED_COMPONENT(.icon = REED_ICON_COLLIDER, .icon_color = 0x86c98a, .icon_order = 120)
typedef struct ReedCollider {
    /// The kind of shape.
    ReedColliderShape shape;
    /// A box's whole width, height and depth.
    ReedVec3 size REED_FIELD(.initial = {1, 1, 1}, .min = 0);
    /// Of a sphere, capsule or cylinder.
    float radius REED_FIELD(.initial = 0.5, .min = 0);
    /// Of a capsule or cylinder, from end to end.
    float height REED_FIELD(.initial = 2, .min = 0);
    /// The model of a convex or mesh shape. Empty selects that of the entity's `mesh`.
    ReedName model REED_FIELD(.asset = "model");
    /// Where the shape's centre is, in the entity's space.
    ReedVec3 offset;
    /// How the shape is turned, in the entity's space.
    ReedQuat rotation;
    /// Blocks nothing, and reports what enters and leaves.
    bool trigger;
    /// The layer that it is on, for queries and the project's collision matrix.
    ReedName layer REED_FIELD(.initial = "default");
    /// 0 is ice and 1 is rubber. Two surfaces have the geometric mean of their values.
    float friction REED_FIELD(.initial = 0.5, .min = 0, .max = 100);
    /// The share of its speed that an impact keeps. Two surfaces have the greater of their values.
    float bounce REED_FIELD(.min = 0, .max = 1);
} ReedCollider;
