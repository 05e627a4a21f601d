// The commands of the View and Debug menus. A command's `user` says which of its kind it is.
#include "viewport.h"

#include <reed/transform.h>

/// The `user` of the tool that only selects; those with a gizmo have its mode.
#define NO_GIZMO GIZMO_MODE_COUNT

#define NUMBER(value) ((void *)(uintptr_t)(value))
#define SETTING(member) NUMBER(offsetof(ViewportSettings, member))

static bool choose_gizmo(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)argument, (void)error;
    Viewport *viewport = viewport_of(editor);
    viewport->tool = NULL;
    viewport->has_gizmo = (uintptr_t)user != NO_GIZMO;
    viewport->mode = viewport->has_gizmo ? (GizmoMode)(uintptr_t)user : viewport->mode;
    return true;
}

static bool is_gizmo_chosen(ReedEditor *editor, void *user) {
    const Viewport *viewport = viewport_of(editor);
    return !viewport->tool && (uintptr_t)user == (viewport->has_gizmo ? viewport->mode : NO_GIZMO);
}

static bool is_tool_chosen(ReedEditor *editor, void *user) {
    return viewport_of(editor)->tool == user;
}

static bool choose_tool(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)argument, (void)error;
    viewport_of(editor)->tool = is_tool_chosen(editor, user) ? NULL : user;
    return true;
}

void reed_viewport_add_tool(ReedEditor *editor, const ReedViewportTool *tool) {
    Viewport *viewport = viewport_of(editor);
    ReedViewportTool *kept = REED_NEW(ReedViewportTool);
    *kept = *tool;
    REED_ARRAY_PUSH(&viewport->tools, kept);
    if (reed_name(tool->name).id == viewport->awaited_tool.id) {
        viewport->tool = kept;
        viewport->awaited_tool = (ReedName){0};
    }
    reed_editor_add_command(editor, &(ReedCommand){tool->name, tool->title, "View/Tools", tool->key,
                                                   choose_tool, .is_checked = is_tool_chosen,
                                                   .user = kept});
}

bool *viewport_is_local(Viewport *viewport) {
    ViewportSettings *settings = &viewport->settings;
    return viewport->mode == GIZMO_SCALE ? &settings->scales_locally : &settings->is_local;
}

static bool is_local(ReedEditor *editor, void *user) {
    (void)user;
    return *viewport_is_local(viewport_of(editor));
}

static bool toggle_local(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)argument, (void)error;
    *viewport_is_local(viewport_of(editor)) = !is_local(editor, user);
    return true;
}

static bool *setting(ReedEditor *editor, void *offset) {
    return (bool *)((char *)&viewport_of(editor)->settings + (uintptr_t)offset);
}

static bool is_set(ReedEditor *editor, void *user) {
    return *setting(editor, user);
}

static bool toggle_setting(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)argument, (void)error;
    *setting(editor, user) = !is_set(editor, user);
    return true;
}

static bool frame_selection(ReedEditor *editor, void *user, const char *argument,
                            ReedError *error) {
    (void)user, (void)argument, (void)error;
    viewport_frame_selection(viewport_of(editor));
    return true;
}

static bool frame_everything(ReedEditor *editor, void *user, const char *argument,
                             ReedError *error) {
    (void)user, (void)argument, (void)error;
    viewport_frame_everything(viewport_of(editor));
    return true;
}

void viewport_look_along(Viewport *viewport, unsigned side) {
    static const ReedVec2 yaws_and_pitches[] = {{90, 0},  {0, -90}, {0, 0},
                                                {-90, 0}, {0, 90},  {180, 0}};
    ReedViewpoint *view = viewport_view(viewport);
    viewport->is_axis_view |= !view->orthographic;
    viewport->glides = true;

    view->yaw = yaws_and_pitches[side].x;
    view->pitch = yaws_and_pitches[side].y;
    view->orthographic = true;
}

static bool look_along(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)argument, (void)error;
    viewport_look_along(viewport_of(editor), (unsigned)(uintptr_t)user);
    return true;
}

static bool is_orthographic(ReedEditor *editor, void *user) {
    (void)user;
    return reed_viewport_view(editor).orthographic;
}

static bool toggle_orthographic(ReedEditor *editor, void *user, const char *argument,
                                ReedError *error) {
    (void)argument, (void)error;
    Viewport *viewport = viewport_of(editor);
    viewport_view(viewport)->orthographic = !is_orthographic(editor, user);
    viewport->is_axis_view = false;
    return true;
}

static bool view_from_camera(ReedEditor *editor, void *user, const char *argument,
                             ReedError *error) {
    (void)user, (void)argument;
    return viewport_view_from_camera(viewport_of(editor)) ||
           reed_error_set(error, NULL, "the scene has no active camera to look through");
}

static bool can_move_to_view(ReedEditor *editor, void *user) {
    (void)user;
    uint32_t count;
    reed_editor_selection(editor, &count);
    return count == 1 && !reed_editor_running_game(editor);
}

static bool move_to_view(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    uint32_t count;
    ReedName id = *reed_editor_selection(editor, &count);
    ReedDocument *document = reed_editor_document(editor);
    ReedViewpoint view = reed_viewport_view(editor);

    ReedAffine place = reed_document_world_transform(document, id);
    ReedTransform parts;
    reed_affine_decompose(&place, &parts.position, &parts.rotation, &parts.scale);
    place = reed_affine_compose(viewpoint_eye(&view), viewpoint_rotation(&view), parts.scale);
    return reed_edit_set_world_transform(document, id, &place, error);
}

static ReedDebugViews *debug_views_of(const ReedGame *game) {
    return reed_world_object(reed_game_world(game), "ReedDebugViews");
}

/// The running game may have switched a view itself.
static bool is_debug_view_shown(ReedEditor *editor, void *user) {
    const ReedGame *running = reed_editor_running_game(editor);
    ReedDebugView view = (ReedDebugView)(uintptr_t)user;
    return running ? reed_debug_is_shown(debug_views_of(running), view)
                   : viewport_of(editor)->debug_views[view];
}

static bool toggle_debug_view(ReedEditor *editor, void *user, const char *argument,
                              ReedError *error) {
    (void)argument, (void)error;
    const ReedGame *running = reed_editor_running_game(editor);
    ReedDebugView view = (ReedDebugView)(uintptr_t)user;
    bool is_shown = !is_debug_view_shown(editor, user);

    viewport_of(editor)->debug_views[view] = is_shown;
    reed_debug_show(debug_views_of(reed_editor_preview(editor)), view, is_shown);
    if (running) {
        reed_debug_show(debug_views_of(running), view, is_shown);
    }
    return true;
}

#define GIZMO(name, title, key, mode) \
    {name, title, "View/Tools", key, choose_gizmo, NULL, is_gizmo_chosen, NUMBER(mode)}
#define AXIS_VIEW(name, title, key, side) \
    {name, title, "View/Look From", key, look_along, .user = NUMBER(side)}
#define TOGGLE(name, title, key, member, ...) \
    {name, title, "View", key, toggle_setting, NULL, is_set, SETTING(member), __VA_ARGS__}
#define DEBUG_VIEW(name, title, view, ...) \
    {name,         title,      "Debug", NULL, toggle_debug_view, NULL, is_debug_view_shown, \
     NUMBER(view), __VA_ARGS__}

static const ReedCommand commands[] = {
    GIZMO("select_tool", "Select", "Q", NO_GIZMO),
    GIZMO("move_tool", "Move", "T", GIZMO_MOVE),
    GIZMO("rotate_tool", "Rotate", "R", GIZMO_ROTATE),
    GIZMO("scale_tool", "Scale", "C", GIZMO_SCALE),
    {"local_axes", "Local Axes", "View", "X", toggle_local, NULL, is_local},
    TOGGLE("snap", "Snap", "Y", snaps),

    {"frame_selection", "Frame Selection", "View", "F", frame_selection, .starts_group = true},
    {"frame_everything", "Frame Everything", "View", "Home", frame_everything},
    AXIS_VIEW("view_front", "Front", "Keypad 1", 2),
    AXIS_VIEW("view_back", "Back", "Ctrl+Keypad 1", 5),
    AXIS_VIEW("view_right", "Right", "Keypad 3", 0),
    AXIS_VIEW("view_left", "Left", "Ctrl+Keypad 3", 3),
    AXIS_VIEW("view_top", "Top", "Keypad 7", 1),
    AXIS_VIEW("view_bottom", "Bottom", "Ctrl+Keypad 7", 4),
    {"view_camera", "The Scene's Camera", "View/Look From", "Keypad 0", view_from_camera},
    {"orthographic", "Orthographic", "View", "Keypad 5", toggle_orthographic, NULL,
     is_orthographic},
    {"move_to_view", "Move Selection to View", "View", "Ctrl+Shift+F", move_to_view,
     can_move_to_view},

    TOGGLE("show_grid", "Grid", "G", shows_grid, .starts_group = true),
    TOGGLE("show_icons", "Icons", NULL, shows_icons),
    TOGGLE("show_game_ui", "Game UI", "U", shows_game_ui),
    TOGGLE("preview_selection", "Preview Selection", NULL, previews_selection,
           .starts_group = true),
    TOGGLE("preview_everything", "Preview Everything", NULL, previews_everything),

    DEBUG_VIEW("show_skeletons", "Skeletons", REED_DEBUG_VIEW_SKELETONS),
    DEBUG_VIEW("show_bone_names", "Bone Names", REED_DEBUG_VIEW_BONE_NAMES),
    DEBUG_VIEW("show_colliders", "Colliders", REED_DEBUG_VIEW_COLLIDERS, .starts_group = true),
    DEBUG_VIEW("show_contacts", "Contacts", REED_DEBUG_VIEW_CONTACTS),
    DEBUG_VIEW("show_bounds", "Bounds", REED_DEBUG_VIEW_BOUNDS, .starts_group = true),
    DEBUG_VIEW("show_cameras", "Cameras", REED_DEBUG_VIEW_CAMERAS),
    DEBUG_VIEW("show_lights", "Light Ranges", REED_DEBUG_VIEW_LIGHTS),
    DEBUG_VIEW("show_probes", "Probes", REED_DEBUG_VIEW_PROBES),
};

void viewport_add_commands(Viewport *viewport) {
    for (size_t i = 0; i < REED_COUNT(commands); i++) {
        reed_editor_add_command(viewport->editor, &commands[i]);
    }
}
