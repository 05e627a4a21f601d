// The list of layers, and the settings of the one that is painted.
#include "panel.h"

#include <reed/instance_layer.h>

#include <stdio.h>

#define ROW_HEIGHT 40.0f
#define DROP_HEIGHT 72.0f
#define POPUP_WIDTH 300.0f
#define ADD_WIDTH 92.0f
#define ROUNDING 4.0f

/// Past this many, the list scrolls.
#define ROWS_SHOWN 5.5f

#define IMPORT_FOLDER "assets"

static bool is_taken(const BrushPanel *panel, const char *name) {
    ReedName path;
    ReedPath found;
    return path_for_name(LAYER_FOLDER, name, REED_LAYER_SUFFIX, &path, NULL) &&
           reed_project_resolve(reed_editor_project(panel->editor), reed_name_text(path), &found,
                                NULL);
}

static void add_layer(BrushPanel *panel, ReedName model) {
    const char *stem = reed_name_text(layer_name_for(model));
    ReedText name = {0};
    reed_text_add(&name, stem);
    for (uint32_t number = 2; is_taken(panel, reed_text_string(&name).text); number++) {
        name.length = 0;
        reed_text_format(&name, "%s_%u", stem, number);
    }

    ReedError error;
    ReedName id;
    ReedNewLayer layer = {reed_name_intern(reed_text_string(&name)), model};
    if (reed_brush_add_layer(panel->editor, &layer, &id, &error)) {
        panel->tool->layer_id = id;
    } else {
        panel_report(&error);
    }
    reed_text_free(&name);
}

static bool is_model(const BrushPanel *panel, ReedName path) {
    return strcmp(reed_file_type_of(panel->workspace->host, reed_name_text(path)).kind, "model") ==
           0;
}

static void place_layer(BrushPanel *panel, ReedName path) {
    ReedError error;
    ReedName id = layer_place(panel->editor, layer_name_for(path), path, (ReedName){0}, &error);
    id.id != 0 ? (void)(panel->tool->layer_id = id) : panel_report(&error);
}

static void take_drop(BrushPanel *panel, ReedRect rect, const char *kind) {
    ReedGuiDrop drop = reed_gui_drop_target(panel->gui, kind, rect);
    if (!drop.text) {
        return;
    }

    bool is_welcome = false;
    ReedNameArray paths = {0};
    reed_gui_drop_names(drop.text, &paths);
    REED_ARRAY_EACH(path, &paths) {
        bool is_layer = reed_path_has_suffix(reed_name_text(*path), REED_LAYER_SUFFIX);
        bool fits = is_layer || is_model(panel, *path);
        is_welcome |= fits;
        if (!drop.is_dropped || !fits) {
            continue;
        }

        ReedError error;
        ReedName file = strcmp(kind, REED_DRAG_FILES) == 0
                            ? reed_editor_assets_import(panel->editor, reed_name_text(*path),
                                                        IMPORT_FOLDER, &error)
                            : *path;
        file.id != 0 ? (is_layer ? place_layer : add_layer)(panel, file) : panel_report(&error);
    }
    REED_ARRAY_FREE(&paths);

    if (is_welcome) {
        reed_gui_draw_rect(panel->gui, rect, REED_GUI_ACCENT, ROUNDING, 4);
    }
}

void layer_rows_take_drops(BrushPanel *panel, ReedRect rect) {
    take_drop(panel, rect, REED_DRAG_ASSETS);
    take_drop(panel, rect, REED_DRAG_FILES);
}

static void draw_add_button(BrushPanel *panel) {
    ReedGui *gui = panel->gui;
    reed_gui_align_right(gui, ADD_WIDTH);
    if (reed_gui_button(gui, "add_layer",
                        &(ReedGuiButton){"Layer", "Add a layer of a model", REED_ICON_ADD,
                                         .width = ADD_WIDTH})) {
        reed_gui_open_popup(gui, "models");
    }

    if (reed_gui_begin_popup(gui, "models", POPUP_WIDTH)) {
        ReedName model = {0};
        if (choose_file(panel, "model", &model)) {
            add_layer(panel, model);
        }
        reed_gui_end_popup(gui);
    }
}

static void draw_invitation(const BrushPanel *panel) {
    ReedGui *gui = panel->gui;
    ReedRect rect = reed_gui_room(gui);
    rect.height = DROP_HEIGHT;
    reed_gui_draw_rect(gui, rect, REED_GUI_WELL, ROUNDING, 0);
    reed_gui_draw_rect(gui, rect, REED_GUI_LINE, ROUNDING, 1);
    reed_gui_mark(gui, "layers", rect);

    ReedRect line = {rect.x, rect.y + DROP_HEIGHT / 2 - REED_GUI_ROW_HEIGHT, rect.width,
                     REED_GUI_ROW_HEIGHT};
    reed_gui_draw_text_in(gui, line, "Drop a model here,", REED_GUI_TEXT, 0.5f);

    char next[96] = "then paint";
    const char *key = panel->workspace->describe(panel->workspace, BRUSH).shortcut;
    if (key && *key && !panel->tool->is_in_hand) {
        snprintf(next, sizeof next, "then press %s and paint", key);
    }
    line.y += REED_GUI_ROW_HEIGHT;
    reed_gui_draw_text_in(gui, line, next, REED_GUI_DIM, 0.5f);
    reed_gui_space(gui, rect.width, DROP_HEIGHT);
}

static void draw_row_menu(BrushPanel *panel, const Placement *placement) {
    ReedGui *gui = panel->gui;
    if (!reed_gui_begin_context_menu(gui, "menu")) {
        return;
    }

    ReedError error;
    panel->tool->layer_id = placement->id;
    reed_workspace_menu_item(panel->workspace, "brush_drop_layer");
    reed_workspace_menu_item(panel->workspace, "brush_clear_layer");
    reed_gui_separator(gui);
    if (reed_gui_menu_item(gui, &(ReedGuiMenuItem){"Select Its Entity"})) {
        reed_editor_select(panel->editor, &placement->id, 1, REED_SELECT_REPLACE);
    }
    if (reed_gui_menu_item(gui, &(ReedGuiMenuItem){"Remove from Scene"}) &&
        !reed_edit_delete(reed_editor_document(panel->editor), &placement->id, 1, &error)) {
        panel_report(&error);
    }
    reed_gui_end_popup(gui);
}

/// The preview has every layer that is on show, so listing them opens no documents.
static void draw_row(BrushPanel *panel, Placement placement, ReedRect rect, bool is_chosen) {
    ReedGui *gui = panel->gui;
    const char *name = reed_name_text(placement.name);
    const ReedLayer *layer =
        reed_entity_layer(reed_game_world(reed_editor_preview(panel->editor)),
                          reed_editor_preview_entity(panel->editor, placement.id));
    if (reed_gui_area(gui, name, rect)) {
        panel->tool->layer_id = placement.id;
    }
    if (is_chosen || reed_gui_last_widget(gui).is_hovered) {
        reed_gui_draw_rect(gui, rect, is_chosen ? REED_GUI_SELECTED : REED_GUI_HOVER, ROUNDING, 0);
    }
    draw_row_menu(panel, &placement);

    ReedName model = layer ? reed_layer_settings(layer)->model : (ReedName){0};
    ReedRect picture = {rect.x + 2, rect.y + 2, ROW_HEIGHT - 4, ROW_HEIGHT - 4};
    if (model.id != 0) {
        reed_assets_panel_draw_thumbnail(panel->workspace, reed_name_text(model), picture);
    }

    ReedRect line = {rect.x + ROW_HEIGHT + REED_GUI_GAP, rect.y,
                     rect.width - ROW_HEIGHT - 3 * REED_GUI_GAP, ROW_HEIGHT};
    Numeral count = numeral_of(layer ? reed_layer_count(layer) : 0);
    reed_gui_draw_text_in(gui, line, count.text, REED_GUI_DIM, 1);
    line.width -= reed_gui_measure_text(gui, count.text).x + REED_GUI_GAP;
    reed_gui_draw_text_in(gui, line, name, REED_GUI_TEXT, 0);
}

void layer_rows_draw_list(BrushPanel *panel) {
    ReedGui *gui = panel->gui;
    const Placements *layers = &panel->tool->layers;
    draw_add_button(panel);
    const Placement *chosen = tool_choose_layer(panel->tool);
    if (!chosen) {
        draw_invitation(panel);
        return;
    }

    uint32_t place = (uint32_t)(chosen - layers->items);
    bool reveals = chosen->id.id != panel->revealed.id;
    panel->revealed = chosen->id;

    ReedRect whole = reed_gui_room(gui);
    whole.height = fminf((float)layers->count, ROWS_SHOWN) * ROW_HEIGHT;
    reed_gui_begin_region(gui, "layers",
                          &(ReedGuiRegion){{0, whole.height}, .background = REED_GUI_WELL});
    float width = reed_gui_room(gui).width;
    ReedGuiRows rows = reed_gui_begin_rows(gui, layers->count, ROW_HEIGHT);
    for (uint32_t i = rows.first; i < REED_MIN(rows.end, layers->count); i++) {
        ReedRect rect = {rows.origin.x, rows.origin.y + (float)i * ROW_HEIGHT, width, ROW_HEIGHT};
        reed_gui_push_index(gui, i);
        draw_row(panel, layers->items[i], rect, i == place);
        reed_gui_pop_scope(gui);
    }

    if (reveals) {
        reed_gui_reveal_row(gui, &rows, place);
    }
    reed_gui_end_rows(gui, &rows);
    layer_rows_take_drops(panel, whole);
    reed_gui_end_region(gui);
}

/// The changes of one drag are one step.
static void apply_edit(BrushPanel *panel, const OpenLayer *layer, const ReedLayerSettings *settings,
                       ReedGuiEdit edit) {
    ReedError error;
    if (edit.changed && !panel->is_editing_layer) {
        reed_editor_begin(panel->editor, "Change Layer");
        panel->is_editing_layer = true;
    }
    if (edit.changed && !layer_configure(panel->editor, layer, settings, &error)) {
        panel_report(&error);
    }
    if (edit.finished) {
        layer_rows_finish_edit(panel, !edit.cancelled);
    }
}

void layer_rows_finish_edit(BrushPanel *panel, bool is_kept) {
    if (panel->is_editing_layer && reed_editor_is_in_transaction(panel->editor)) {
        (is_kept ? reed_editor_commit : reed_editor_cancel)(panel->editor);
    }
    panel->is_editing_layer = false;
}

void layer_rows_draw_settings(BrushPanel *panel) {
    static const char *const fields[] = {"model", "material", "cap",           "shadows",
                                         "sway",  "thinning", "draw_distance", NULL};
    ReedGui *gui = panel->gui;
    OpenLayer layer;
    if (panel->tool->layers.count == 0 || !reed_gui_header(gui, "layer", REED_ICON_MESH, "Layer")) {
        return;
    }
    if (!tool_open_layer(panel->tool, &layer)) {
        reed_gui_paragraph(gui, panel->tool->fault.message, REED_GUI_ERROR);
        return;
    }

    ReedLayerSettings settings = *reed_layer_settings(layer_contents(&layer));
    if (rows_begin(gui, "layer_settings")) {
        apply_edit(panel, &layer, &settings,
                   row_fields(panel, REED_TYPE(ReedLayerSettings), &settings, fields));

        // It is no edit, so the viewport shows it only while it redraws for a tool.
        void *views =
            REED_PROJECT_SETTINGS(reed_editor_project(panel->editor), ReedInstanceSettings);
        if (row_field(panel, REED_TYPE(ReedInstanceSettings), views, "debug_view", NULL).changed) {
            reed_workspace_run(panel->workspace, action_commands[panel->tool->action]);
        }
        rows_end(gui);
    }
}
