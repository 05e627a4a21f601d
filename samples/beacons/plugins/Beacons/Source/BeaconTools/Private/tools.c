// The editor's hooks: commands with their menu items, a viewport tool, an inspector and a panel.
#include <beacon.h>
#include <reed/Beacons.reflect.h>
#include <reed/catalog.h>
#include <reed/inspector.h>
#include <reed/viewport.h>

#define HEIGHT 1.0f

/// Edits go through the document, which is what gives them undo. The transaction makes one step.
static bool add_beacon_at(ReedEditor *editor, ReedVec3 ground, ReedError *error) {
    static const char entity[] = "{\"name\": \"Beacon\", \"components\": "
                                 "{\"light\": {\"type\": \"point\"}, \"beacon\": {}}}";
    ReedDocument *document = reed_editor_document(editor);
    ReedAffine place = REED_AFFINE_IDENTITY;
    place.origin = reed_vec3(ground.x, ground.y + HEIGHT, ground.z);

    reed_editor_begin(editor, "Add Beacon");
    ReedName id = reed_edit_create(document, entity, error);
    if (id.id == 0 || !reed_edit_set_world_transform(document, id, &place, error)) {
        reed_editor_cancel(editor);
        return false;
    }
    reed_editor_select(editor, &id, 1, REED_SELECT_REPLACE);
    reed_editor_commit(editor);
    return true;
}

static bool add_beacon(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    return add_beacon_at(editor, reed_vec3(0, 0, 0), error);
}

static bool is_signal_selected(ReedEditor *editor, void *user) {
    (void)user;
    uint32_t count;
    const ReedName *paths = reed_catalog_selection(reed_editor_catalog(editor), &count);
    return count == 1 && reed_path_has_suffix(reed_name_text(paths[0]), ".signal");
}

static bool send_signal(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    uint32_t count;
    const ReedName *path = reed_catalog_selection(reed_editor_catalog(editor), &count);
    const ReedType *type = REED_TYPE(BeaconSettings);
    ReedDocument *settings = reed_editor_open_file(editor, "reed.json", error);
    return settings &&
           reed_edit_set(settings, REED_DOCUMENT_DATA, type,
                         reed_type_find_field(type, reed_string("signal")), path, error);
}

static void use_tool(void *user, const ReedViewportFrame *frame) {
    (void)user;
    ReedVec3 up = {0, 1, 0};
    ReedVec3 point;
    if (!frame->is_hovered ||
        !reed_lens_meet_plane(&frame->lens, frame->pointer, reed_vec3(0, 0, 0), up, &point)) {
        return;
    }

    ReedError error;
    reed_debug_circle(frame->lines, point, up, 0.5f, &(ReedDebugStyle){.on_top = true});
    if (reed_gui_input(frame->gui)->buttons[REED_MOUSE_LEFT].was_pressed &&
        !add_beacon_at(frame->editor, point, &error)) {
        reed_log_error(REED_LOG_ERROR, "BeaconTools", &error);
    }
}

static void *extend(ReedEditor *editor) {
    reed_editor_add_command(
        editor, &(ReedCommand){"add_beacon", "Add Beacon", "Beacons", .run = add_beacon});
    reed_editor_add_command(editor,
                            &(ReedCommand){"send_signal", "Send This Signal", "Assets",
                                           .run = send_signal, .is_enabled = is_signal_selected});
    reed_viewport_add_tool(editor, &(ReedViewportTool){"place_beacons", "Place Beacons",
                                                       .icon = REED_ICON_LIGHT, .use = use_tool});
    return NULL;
}

static void draw_inspector(ReedSheet *sheet, void *value) {
    Beacon *beacon = value;
    reed_sheet_fields(sheet);
    reed_sheet_row(sheet, "Lamp", "Makes the beacon twice as bright.");
    if (reed_gui_button(reed_sheet_gui(sheet), "brighter", &(ReedGuiButton){"Brighter"})) {
        beacon->brightness *= 2;
        reed_sheet_touch(sheet, &beacon->brightness, sizeof beacon->brightness, REED_EDIT_AT_ONCE);
    }
}

static void draw_panel(void *workspace, ReedGui *gui) {
    ReedEditor *editor = ((ReedWorkspace *)workspace)->editor;
    const ReedDocument *document = reed_editor_document(editor);
    for (const ReedDocumentEntity *entity = reed_document_first(document); entity;
         entity = reed_document_next(entity, NULL)) {
        Beacon beacon;
        ReedGuiRow row = {entity->id.id, reed_name_text(entity->name), .icon = REED_ICON_LIGHT,
                          .is_selected = reed_editor_is_selected(editor, entity->id)};
        if (reed_document_read(document, entity->id, REED_TYPE(Beacon), &beacon) &&
            reed_gui_row(gui, &row)) {
            reed_editor_select(editor, &entity->id, 1, REED_SELECT_REPLACE);
        }
    }
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedEditorExtension extension = {.create = extend};
    static const ReedInspector inspector = {"Beacon", .draw = draw_inspector};
    static const ReedPanel panel = {"beacon_list", "Beacon List", REED_ICON_LIGHT, REED_AREA_LEFT,
                                    .draw = draw_panel};
    reed_host_provide(host, REED_EDITOR_EXTENSION_SERVICE, &extension);
    reed_host_provide(host, REED_INSPECTOR_SERVICE, &inspector);
    reed_host_provide(host, REED_PANEL_SERVICE, &panel);
    return true;
}

REED_MODULE(BeaconTools, .startup = startup);
