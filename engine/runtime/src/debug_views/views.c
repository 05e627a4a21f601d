// Decides what the views draw in a frame.
#include "views.h"

#include <reed/atmosphere.h>
#include <reed/camera.h>
#include <reed/visuals.h>

enum {
    EDGES_PER_FRAME = 65536
};

static const struct Painter {
    ReedDebugView view;
    const ReedType *type;
    Paint *paint;
    bool describes; ///< Whether reed_debug_describe uses it.
} painters[] = {
    {REED_DEBUG_VIEW_BOUNDS, REED_TYPE(ReedMesh), paint_bounds, false},
    {REED_DEBUG_VIEW_COLLIDERS, REED_TYPE(ReedCollider), paint_collider, true},
    {REED_DEBUG_VIEW_COLLIDERS, REED_TYPE(ReedCharacter), paint_character, true},
    {REED_DEBUG_VIEW_CAMERAS, REED_TYPE(ReedCamera), paint_camera, true},
    {REED_DEBUG_VIEW_LIGHTS, REED_TYPE(ReedLight), paint_light, true},
    {REED_DEBUG_VIEW_PROBES, REED_TYPE(ReedReflectionProbe), paint_reflection_probe, true},
    {REED_DEBUG_VIEW_PROBES, REED_TYPE(ReedLightProbeVolume), paint_probe_volume, true},
    {REED_DEBUG_VIEW_SKELETONS, REED_TYPE(ReedAnimator), paint_skeleton, false},
    {REED_DEBUG_VIEW_BONE_NAMES, REED_TYPE(ReedAnimator), paint_bone_names, false},
};

void reed_debug_show(ReedDebugViews *views, ReedDebugView view, bool shown) {
    REED_ASSERT(view < REED_DEBUG_VIEW_COUNT);
    views->is_shown[view] = shown;
}

bool reed_debug_is_shown(const ReedDebugViews *views, ReedDebugView view) {
    return view < REED_DEBUG_VIEW_COUNT && views->is_shown[view];
}

void reed_debug_describe(ReedDebugViews *views, ReedEntity entity) {
    REED_ARRAY_PUSH(&views->described, entity);
}

ReedDebugDraw *reed_debug_next_frame(ReedDebugViews *views) {
    return views->frame;
}

bool reed_debug_is_behind(const ReedDebugViews *views) {
    return views->is_behind;
}

static void paint_entity(ReedDebugViews *views, const struct Painter *painter,
                         const ReedColumn *column, ReedEntity entity) {
    const void *component =
        reed_column_has(column, entity) ? reed_column_get_active(column, entity.index) : NULL;
    if (component) {
        ReedAffine place = reed_game_drawn_transform(views->game, entity);
        painter->paint(views, entity, component, &place);
    }
}

/// The nearest come first, since they are the ones to have when a limit is reached.
static void paint_nearest(ReedDebugViews *views, const struct Painter *painter, ReedNearby *nearby,
                          bool was_behind) {
    const ReedColumn *column = reed_world_column(views->world, painter->type);
    if (!was_behind || !reed_nearby_is_current(nearby, views->camera->position)) {
        reed_nearby_update(nearby, views->world, column, views->camera->position);
    }
    views->is_behind |= nearby->is_behind;

    for (uint32_t i = nearby->found.count; i-- > 0;) {
        paint_entity(views, painter, column, nearby->found.items[i].entity);
    }
}

void debug_views_draw(ReedDebugViews *views, const ReedRenderCamera *camera) {
    REED_ARRAY_EXTEND(&views->searches, REED_COUNT(painters));
    views->camera = camera;
    views->edges_left = EDGES_PER_FRAME;
    bool was_behind = views->is_behind;
    views->is_behind = false;

    for (size_t i = 0; i < REED_COUNT(painters); i++) {
        const struct Painter *painter = &painters[i];
        views->is_describing = !views->is_shown[painter->view];
        if (views->is_shown[painter->view]) {
            paint_nearest(views, painter, &views->searches.items[i], was_behind);
        } else if (painter->describes) {
            REED_ARRAY_EACH(entity, &views->described) {
                paint_entity(views, painter, reed_world_column(views->world, painter->type),
                             *entity);
            }
        }
    }

    if (views->is_shown[REED_DEBUG_VIEW_CONTACTS]) {
        paint_contacts(views);
    }
    views->described.count = 0;
}

void debug_views_free(ReedDebugViews *views) {
    REED_ARRAY_EACH(search, &views->searches) {
        reed_nearby_free(search);
    }
    REED_ARRAY_FREE(&views->searches);
    REED_ARRAY_FREE(&views->described);
    REED_ARRAY_FREE(&views->bones);
    model_outlines_free(views);
}
