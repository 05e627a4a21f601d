#include "merge.h"
#include "window/panel.h"

#include <reed/catalog.h>
#include <reed/inspector.h>
#include <reed/instance_layer.h>

static const ReedFileType layer_file = {"instances", "Instance Layer", REED_ICON_FOLIAGE,
                                        REED_GUI_SUCCESS};

static void list_materials(ReedWorld *world, ReedEntity entity, ReedNameArray *paths) {
    const ReedLayer *layer = reed_entity_layer(world, entity);
    if (layer) {
        REED_ARRAY_PUSH(paths, reed_layer_settings(layer)->material);
    }
}

static const ReedInspector layer_inspector = {"ReedInstanceLayer",
                                              .list_materials = list_materials};

static void *create(ReedEditor *editor) {
    Brush *brush = REED_NEW(Brush);
    *brush = (Brush){editor, settings_default(), .surfaces = {editor}};
    brush->tool = tool_create(brush);
    return brush;
}

void brush_rest(Brush *brush) {
    ReedAssets *assets = reed_game_assets(reed_editor_preview(brush->editor));
    REED_ARRAY_EACH(picture, &brush->pictures) {
        reed_asset_release(assets, picture->asset);
    }
    REED_ARRAY_FREE(&brush->pictures);
    surfaces_free(&brush->surfaces);
}

static void destroy(void *state) {
    Brush *brush = state;
    tool_destroy(brush->tool);
    brush_rest(brush);
    REED_ARRAY_FREE(&brush->shown);
    REED_ARRAY_FREE(&brush->spare_shown);
    reed_free(brush);
}

static const ReedEditorExtension extension = {create, destroy, &reed_instance_brush_functions};

Brush *brush_of(ReedEditor *editor) {
    return reed_editor_extension(editor, &extension);
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    reed_host_provide(host, REED_EDITOR_EXTENSION_SERVICE, &extension);
    reed_host_provide(host, REED_DOCUMENT_TYPE_SERVICE, &layer_document_type);
    reed_host_provide(host, REED_PANEL_SERVICE, &brush_panel);
    reed_host_provide(host, REED_FILE_TYPE_SERVICE, &layer_file);
    reed_host_provide(host, REED_FILE_MERGER_SERVICE, &layer_merger);
    reed_host_provide(host, REED_INSPECTOR_SERVICE, &layer_inspector);
    reed_host_provide(host, REED_FILE_CHECKER_SERVICE, &profile_checker);
    shapes_provide(host);
    modifiers_provide(host);
    return true;
}

REED_MODULE(instance_brush, .startup = startup, .log_category = "brush");
