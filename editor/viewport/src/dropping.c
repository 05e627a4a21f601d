// Assets that are dragged over the picture stand in the scene at once, and follow the pointer.
#include "panel.h"

#include <reed/log.h>

#define MATERIAL_SUFFIX ".material.json"

/// A model is lifted onto the surface when its origin is at least this share of the way up it. One
/// whose origin is lower, as a tree's with its roots is, was made to stand on that.
#define CENTRED_SHARE 0.25f

/// The ground is used out to this many times the camera's distance from its pivot.
#define GROUND_REACH 10.0f

#define STEPS_PER_METRE 1000.0f

static bool is_not_dropped(void *user, uint32_t instance) {
    const Panel *panel = user;
    ReedEntity root = reed_entity_at(panel->world, instance);
    for (; !reed_entity_is_null(root); root = reed_entity_parent(panel->world, root)) {
        ReedName id = reed_editor_preview_id(panel->viewport->editor, root);
        if (reed_name_array_has(&panel->drop.ids, id)) {
            return false;
        }
    }
    return true;
}

/// On a mesh, or else on the ground, or else in the air at the pivot's distance.
static ReedPickHit find_landing(Panel *panel) {
    const ReedLens *lens = &panel->frame.lens;
    ReedVec2 pointer = panel->frame.pointer;
    float pivot_depth = reed_lens_depth(lens, panel->shown.pivot);

    ReedPickHit hit = {.normal = {0, 1, 0}};
    if (!stage_pick(panel, pointer, (ReedPickFilter){is_not_dropped, panel}, &hit) &&
        (!reed_lens_meet_plane(lens, pointer, reed_vec3(0, 0, 0), hit.normal, &hit.point) ||
         reed_lens_depth(lens, hit.point) > pivot_depth * GROUND_REACH)) {
        hit.point = reed_lens_point(lens, pointer, pivot_depth);
    }
    return hit;
}

/// How far along the normal the origin must be for a centred model to rest on the surface.
static float clearance(ReedBounds bounds, ReedVec3 origin, ReedVec3 normal) {
    if (reed_bounds_is_empty(bounds) ||
        origin.y - bounds.min.y < (bounds.max.y - bounds.min.y) * CENTRED_SHARE) {
        return 0;
    }

    ReedVec3 center = reed_bounds_center(bounds);
    ReedVec3 half = reed_vec3_subtract(bounds.max, center);
    ReedVec3 reach = {fabsf(normal.x), fabsf(normal.y), fabsf(normal.z)};
    return reed_vec3_dot(half, reach) - reed_vec3_dot(reed_vec3_subtract(center, origin), normal);
}

static float round_to(float value, float steps_per_metre) {
    return roundf(value * steps_per_metre) / steps_per_metre + 0.0f;
}

static void follow_pointer(Panel *panel) {
    ReedEditor *editor = panel->viewport->editor;
    const ViewportSettings *settings = &panel->viewport->settings;
    ReedPickHit hit = find_landing(panel);
    panel->drop.pointer = panel->frame.pointer;

    // Snapping across a floor keeps things on it.
    bool snaps = settings->snaps != panel->input->control && hit.normal.y > 0.99f;
    float across = snaps ? 1 / settings->move_step : STEPS_PER_METRE;

    REED_ARRAY_EACH(id, &panel->drop.ids) {
        ReedWorld *world = reed_game_world(reed_editor_preview(editor));
        ReedEntity entity = reed_editor_preview_entity(editor, *id);
        ReedAffine place = reed_entity_world_transform(world, entity);
        ReedVec3 point =
            reed_vec3_add_scaled(hit.point, hit.normal,
                                 clearance(models_bounds(world, entity), place.origin, hit.normal));

        place.origin = reed_vec3(round_to(point.x, across), round_to(point.y, STEPS_PER_METRE),
                                 round_to(point.z, across));
        reed_edit_set_world_transform(reed_editor_document(editor), *id, &place, NULL);
    }
}

static void place_asset(Panel *panel, const char *path) {
    ReedDocument *document = reed_editor_document(panel->viewport->editor);
    if (!reed_edit_can_place(document, path)) {
        return;
    }

    ReedError error;
    ReedName id = reed_edit_place(document, path, (ReedName){0}, reed_vec3(0, 0, 0), &error);
    if (id.id != 0) {
        REED_ARRAY_PUSH(&panel->drop.ids, id);
    } else {
        reed_log_error(REED_LOG_ERROR, "viewport", &error);
    }
}

static void enter(Panel *panel, const char *text) {
    reed_editor_begin(panel->viewport->editor, "Place");
    ReedNameArray paths = {0};
    reed_gui_drop_names(text, &paths);
    REED_ARRAY_EACH(path, &paths) {
        place_asset(panel, reed_name_text(*path));
    }
    REED_ARRAY_FREE(&paths);

    panel->drop.was_refused = panel->drop.ids.count == 0;
    if (panel->drop.was_refused) {
        reed_editor_cancel(panel->viewport->editor);
    } else {
        follow_pointer(panel);
    }
}

/// A material goes to the mesh that it is let go on.
static void drop_material(Panel *panel, ReedGuiDrop dragged) {
    ReedEditor *editor = panel->viewport->editor;
    ReedDocument *document = reed_editor_document(editor);
    ReedViewportHit hit;
    if (!reed_viewport_surface_at(&panel->frame, panel->frame.pointer, &hit) ||
        reed_document_is_locked(document, hit.id)) {
        reed_gui_set_cursor(panel->frame.gui, REED_CURSOR_FORBIDDEN);
        return;
    }

    ReedJsonWriter path = {0};
    ReedError error;
    reed_json_write_string(&path, reed_string(dragged.text));
    if (dragged.is_dropped &&
        !reed_edit_set_json(document, hit.id, "mesh", "material", path.text.text, &error)) {
        reed_log_error(REED_LOG_ERROR, "viewport", &error);
    }
    reed_text_free(&path.text);
}

void dropping_cancel(Panel *panel) {
    if (panel->drop.ids.count > 0) {
        panel_cancel_edits(panel);
    }
    panel->drop.ids.count = 0;
    panel->drop.was_refused = false;
}

void dropping_update(Panel *panel) {
    ReedGui *gui = panel->frame.gui;
    Drop *drop = &panel->drop;
    ReedGuiDrop dragged = reed_gui_drop_target(gui, REED_DRAG_ASSETS, panel->frame.rect);
    if (!dragged.text) {
        dropping_cancel(panel);
        return;
    }

    if (reed_path_has_suffix(dragged.text, MATERIAL_SUFFIX) && !strchr(dragged.text, '\n') &&
        !panel_is_running(panel)) {
        drop_material(panel, dragged);
        return;
    }

    if (drop->ids.count == 0 && !drop->was_refused && !panel_is_running(panel)) {
        enter(panel, dragged.text);
    }
    if (drop->ids.count == 0) {
        reed_gui_set_cursor(gui, REED_CURSOR_FORBIDDEN);
        return;
    }

    reed_gui_take_chord(gui, reed_gui_chord(gui));
    if (dragged.is_dropped || point_distance(drop->pointer, panel->frame.pointer) > 0) {
        follow_pointer(panel);
    }
    if (dragged.is_dropped) {
        ReedEditor *editor = panel->viewport->editor;
        reed_editor_select(editor, drop->ids.items, drop->ids.count, REED_SELECT_REPLACE);
        reed_editor_commit(editor);
        reed_gui_take_focus(gui);
        drop->ids.count = 0;
    }
}
