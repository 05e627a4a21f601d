// Finds how large things are, and puts the camera where they can be seen.
#include "viewport.h"

#include <reed/physics.h>
#include <reed/transform.h>
#include <reed/visuals.h>

/// A scene is first seen from behind its camera, a little above and beside it.
#define FIRST_PIVOT_DISTANCE 8.0f
#define FIRST_DISTANCE 15.0f
#define FIRST_YAW_OFFSET 20.0f
#define FIRST_PITCH (-22.0f)

ReedGame *viewport_game(const Viewport *viewport) {
    ReedGame *running = reed_editor_running_game(viewport->editor);
    return running ? running : reed_editor_preview(viewport->editor);
}

static ReedBounds include_model(ReedBounds bounds, ReedWorld *world, ReedEntity entity) {
    const ReedMesh *mesh = REED_GET(world, entity, ReedMesh);
    if (!mesh) {
        return bounds;
    }

    ReedDebugViews *views = reed_world_object(world, "ReedDebugViews");
    ReedAffine place = reed_entity_world_transform(world, entity);
    return reed_bounds_join(
        bounds, reed_bounds_transform(reed_debug_model_bounds(views, mesh->model), &place));
}

ReedBounds models_bounds(ReedWorld *world, ReedEntity root) {
    ReedEntityArray tree = {0};
    reed_entity_list_tree(world, root, &tree);

    ReedBounds bounds = REED_BOUNDS_EMPTY;
    REED_ARRAY_EACH(entity, &tree) {
        bounds = include_model(bounds, world, *entity);
    }
    REED_ARRAY_FREE(&tree);
    return bounds;
}

/// In the world, around its models, or else its collider, or else its origin.
static ReedBounds extent_of(ReedWorld *world, ReedEntity entity) {
    ReedBounds bounds = models_bounds(world, entity);
    if (!reed_bounds_is_empty(bounds)) {
        return bounds;
    }

    ReedAffine place = reed_entity_world_transform(world, entity);
    const ReedCollider *collider = REED_GET(world, entity, ReedCollider);
    if (!collider) {
        return (ReedBounds){place.origin, place.origin};
    }

    ReedVec3 half = reed_collider_half_size(collider, reed_vec3(1, 1, 1));
    ReedBounds box = {reed_vec3_subtract(collider->offset, half),
                      reed_vec3_add(collider->offset, half)};
    return reed_bounds_transform(box, &place);
}

void viewport_find_selected(const Viewport *viewport, ReedEntityArray *selected) {
    ReedEditor *editor = viewport->editor;
    ReedWorld *world = reed_game_world(viewport_game(viewport));
    selected->count = 0;

    if (reed_editor_running_game(editor)) {
        ReedEntity entity = reed_editor_running_selection(editor);
        if (reed_entity_is_alive(world, entity)) {
            REED_ARRAY_PUSH(selected, entity);
        }
        return;
    }

    uint32_t count;
    const ReedName *ids = reed_editor_selection(editor, &count);
    for (uint32_t i = 0; i < count; i++) {
        ReedEntity entity = reed_editor_preview_entity(editor, ids[i]);
        if (!reed_entity_is_null(entity)) {
            REED_ARRAY_PUSH(selected, entity);
        }
    }
}

static void frame(Viewport *viewport, ReedBounds bounds) {
    if (!reed_bounds_is_empty(bounds)) {
        viewpoint_frame(viewport_view(viewport), bounds, viewport->aspect);
        viewport->glides = true;
        viewport->play.uses_editor_camera = true;
    }
}

void viewport_frame_selection(Viewport *viewport) {
    ReedWorld *world = reed_game_world(viewport_game(viewport));
    ReedEntityArray selected = {0};
    viewport_find_selected(viewport, &selected);

    ReedBounds bounds = REED_BOUNDS_EMPTY;
    REED_ARRAY_EACH(entity, &selected) {
        ReedBounds own = extent_of(world, *entity);
        bounds = reed_bounds_join(bounds, own);
    }
    frame(viewport, bounds);
    REED_ARRAY_FREE(&selected);
}

static ReedBounds visible_bounds(ReedWorld *world) {
    const ReedColumn *meshes = REED_COLUMN(world, ReedMesh);
    ReedBounds bounds = REED_BOUNDS_EMPTY;
    REED_BITSET_EACH(index, &meshes->present) {
        if (reed_column_get_active(meshes, index)) {
            bounds = include_model(bounds, world, reed_entity_at(world, index));
        }
    }
    return bounds;
}

void viewport_frame_everything(Viewport *viewport) {
    frame(viewport, visible_bounds(reed_game_world(viewport_game(viewport))));
}

static bool stand_at_camera(ReedWorld *world, float distance, ReedViewpoint *view) {
    ReedEntity camera = reed_camera_current(world);
    ReedAffine place = reed_entity_world_transform(world, camera);
    ReedTransform parts;
    reed_affine_decompose(&place, &parts.position, &parts.rotation, &parts.scale);
    if (reed_entity_is_null(camera) || !isfinite(reed_vec3_length(parts.position))) {
        return false;
    }

    *view = viewpoint_from_camera(parts.position, parts.rotation, distance);
    return true;
}

bool viewport_view_from_camera(Viewport *viewport) {
    ReedViewpoint *view = viewport_view(viewport);
    viewport->glides = true;
    return stand_at_camera(reed_game_world(viewport_game(viewport)), FIRST_PIVOT_DISTANCE, view);
}

ReedViewpoint viewport_first_view(const Viewport *viewport) {
    ReedWorld *world = reed_game_world(reed_editor_preview(viewport->editor));
    bool is_prefab =
        reed_document_info(reed_editor_document(viewport->editor)).kind == REED_DOCUMENT_PREFAB;

    ReedViewpoint view;
    reed_type_initialize(REED_TYPE(ReedViewpoint), &view);
    if (!is_prefab && stand_at_camera(world, FIRST_PIVOT_DISTANCE, &view)) {
        view.distance = FIRST_DISTANCE;
        viewpoint_orbit(&view, FIRST_YAW_OFFSET, fminf(FIRST_PITCH - view.pitch, 0));
    } else {
        viewpoint_frame(&view, visible_bounds(world), viewport->aspect);
    }
    return view;
}
