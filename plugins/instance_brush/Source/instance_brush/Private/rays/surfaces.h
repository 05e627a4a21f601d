/// What the brush's rays can hit in the editor's preview: its colliders, and its visible meshes.
#pragma once

#include "triangles.h"

#include <reed/editor.h>
#include <reed/map.h>
#include <reed/physics_query.h>

typedef struct SurfaceModel {
    ReedAsset asset;
    const ReedModelData *data; ///< Null when it cannot be loaded.
    Triangles triangles;       ///< Made when a ray first comes near.
    bool has_triangles;
} SurfaceModel;

typedef struct SurfaceMesh {
    ReedEntity entity;
    uint32_t model;
    ReedAffine to_model;
} SurfaceMesh;

/// With its editor set and the rest zeroed, it is ready for surfaces_update.
typedef struct Surfaces {
    ReedEditor *editor;
    ReedWorld *world;
    ReedAssets *assets;
    uint64_t hash; ///< Of all that the rest follows from.

    ReedBrushSurfaces kinds;
    ReedQueryOptions options;
    REED_ARRAY(SurfaceModel) models;
    ReedMap model_by_path; ///< One more than its place.
    REED_ARRAY(SurfaceMesh) meshes;
    BoxTree tree;
} Surfaces;

typedef struct SurfaceHit {
    ReedEntity entity;
    ReedVec3 point, normal;
} SurfaceHit;

/// Follows the scene, its models and the settings. Call it before casting, whenever any may have
/// changed.
void surfaces_update(Surfaces *surfaces, const ReedBrushSettings *settings);
void surfaces_free(Surfaces *surfaces);

/// The probe's direction has length one. Both leave `hit` alone when there is none.
bool surfaces_cast(Surfaces *surfaces, Probe probe, SurfaceHit *hit);

/// The surface that a point lies on, whichever way it faces, or else one within `height` above or
/// below it.
bool surfaces_find_near(Surfaces *surfaces, ReedVec3 point, float height, SurfaceHit *hit);

/// Says why a probe hits nothing.
void surfaces_explain(Surfaces *surfaces, Probe probe, ReedError *reason);

/// Whether the entity is `root` or below it. A null root holds everything.
bool surfaces_is_within(const Surfaces *surfaces, ReedEntity entity, ReedEntity root);

/// Around the colliders and visible meshes of an entity and its descendants.
ReedBounds surfaces_bounds(Surfaces *surfaces, ReedEntity root);
