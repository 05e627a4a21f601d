/// What the views share.
#pragma once

#include <reed/animation.h>
#include <reed/debug_views.h>
#include <reed/map.h>
#include <reed/nearby.h>
#include <reed/physics.h>
#include <reed/subsystem.h>

/// What has been learnt of a model, without keeping it loaded.
typedef struct ModelOutline {
    ReedName path;
    ReedBounds bounds;
    ReedEdges edges[2]; ///< Of its triangles, and of its hull.
    bool has_bounds, has_edges[2];
} ModelOutline;

struct ReedDebugViews {
    ReedGame *game;
    ReedWorld *world;
    ReedDebugDraw *frame;           ///< Emptied after each frame.
    const ReedRenderCamera *camera; ///< Of the frame that is being drawn.

    bool is_shown[REED_DEBUG_VIEW_COUNT];
    bool is_behind;
    bool is_describing; ///< One entity is meant, so its collider shows through its mesh.
    REED_ARRAY(ReedNearby) searches; ///< One for each painter.
    ReedEntityArray described;

    ReedMap outline_by_path;
    REED_ARRAY(ModelOutline *) outlines;
    ReedPosedBones bones;
    uint32_t edges_left; ///< How many more of models' edges this frame may draw.
};

/// Draws the views that are on into `frame`. Only within a hand-over.
void debug_views_draw(ReedDebugViews *views, const ReedRenderCamera *camera);
void debug_views_free(ReedDebugViews *views);

/// Empty when the model has no such shape. The first call for a model waits for it to load.
const ReedEdges *model_edges(ReedDebugViews *views, ReedName path, bool as_hull);
void model_outlines_reload(ReedDebugViews *views);
void model_outlines_free(ReedDebugViews *views);

/// Each draws one component of an entity that is at `place`.
typedef void Paint(ReedDebugViews *views, ReedEntity entity, const void *component,
                   const ReedAffine *place);
Paint paint_skeleton, paint_bone_names, paint_bounds, paint_camera, paint_light;
Paint paint_reflection_probe, paint_probe_volume;
Paint paint_collider, paint_character;

void paint_contacts(ReedDebugViews *views);
