/// The shapes that colliders come to, for drawing them. None of this needs a world, and any thread
/// may call it.
#pragma once

#include <reed/array.h>
#include <reed/collider.h>
#include <reed/model.h>

/// Half the width, height and depth of a collider at this scale, which keeps round shapes round.
/// One that takes its shape from a model counts as a box.
REED_API ReedVec3 reed_collider_half_size(const ReedCollider *collider, ReedVec3 scale);

typedef struct ReedEdge {
    ReedVec3 from, to;
} ReedEdge;

typedef REED_ARRAY(ReedEdge) ReedEdges;

/// Appends the edges of a model's hull or of its triangles; none when it cannot be such a shape.
REED_API void reed_collider_model_edges(const ReedModelData *model, bool as_hull, ReedEdges *edges);
