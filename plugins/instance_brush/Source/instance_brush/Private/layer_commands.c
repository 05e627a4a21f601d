// Adding layers to the scene, and reading and changing one as a whole.
#include "state.h"

#include <reed/instance_layer.h>
#include <reed/json_reflect.h>

static bool check_model(ReedEditor *editor, ReedName model, ReedError *error) {
    if (model.id == 0) {
        return reed_error_set(error, NULL, "a layer needs a \"model\"");
    }

    ReedAssets *assets = reed_game_assets(reed_editor_preview(editor));
    ReedAsset asset = reed_asset_load(assets, REED_ASSET_MODEL, model);
    reed_asset_wait(assets, asset);
    const ReedError *cause = reed_asset_error(assets, asset);
    bool is_sound = !cause || reed_error_set(error, cause->file, "%s", cause->message);
    reed_asset_release(assets, asset);
    return is_sound;
}

/// What is wrong inside a material is reported when it is drawn.
static bool check_file(ReedEditor *editor, ReedName path, ReedName before, ReedError *error) {
    ReedPath found;
    return path.id == 0 || path.id == before.id ||
           reed_project_resolve(reed_editor_project(editor), reed_name_text(path), &found, error);
}

ReedName layer_name_for(ReedName model) {
    const char *name = reed_path_name(reed_name_text(model));
    name = strchr(name, ':') ? strchr(name, ':') + 1 : name;
    return reed_name_intern((ReedString){name, strcspn(name, ".")});
}

/// Makes the file, unless there is one for the same model.
static bool provide_file(ReedEditor *editor, ReedName path, const ReedNewLayer *wanted,
                         ReedError *error) {
    ReedPath found;
    if (reed_project_resolve(reed_editor_project(editor), reed_name_text(path), &found, NULL)) {
        const ReedDocument *document = layer_open_document(editor, path, error);
        if (!document) {
            return false;
        }

        ReedName model = reed_layer_settings(reed_document_info(document).custom)->model;
        return model.id == wanted->model.id ||
               reed_error_set(error, reed_name_text(path),
                              "there is a layer of that name already, with the model \"%s\"",
                              reed_name_text(model));
    }

    ReedLayerSettings settings;
    reed_type_initialize(REED_TYPE(ReedLayerSettings), &settings);
    settings.model = wanted->model;
    settings.material = wanted->material;
    settings.cap = wanted->cap;

    ReedLayer *layer = reed_layer_create(&settings);
    ReedText bytes = {0};
    reed_layer_write(layer, &bytes);
    bool is_made =
        reed_editor_create_file(editor, reed_name_text(path), reed_text_string(&bytes), error);
    reed_text_free(&bytes);
    reed_layer_destroy(layer);
    return is_made;
}

static ReedName create_entity(ReedEditor *editor, ReedName name, ReedName path, ReedName parent,
                              ReedError *error) {
    ReedJsonWriter writer = {0};
    reed_json_begin_object(&writer);
    reed_json_write_key(&writer, "name");
    reed_json_write_string(&writer, reed_string(reed_path_name(reed_name_text(name))));
    if (parent.id != 0) {
        reed_json_write_key(&writer, "parent");
        reed_json_write_string(&writer, reed_name_string(parent));
    }

    reed_json_write_key(&writer, "components");
    reed_json_begin_object(&writer);
    reed_json_write_key(&writer, REED_TYPE(ReedInstanceLayer)->name);
    reed_json_write_struct(&writer, REED_TYPE(ReedInstanceLayer),
                           &(ReedInstanceLayer){path, reed_name("default")}, NULL, NULL);
    reed_json_end_object(&writer);
    reed_json_end_object(&writer);

    ReedName id = reed_edit_create(reed_editor_document(editor), writer.text.text, error);
    reed_text_free(&writer.text);
    return id;
}

ReedName layer_place(ReedEditor *editor, ReedName name, ReedName path, ReedName parent,
                     ReedError *error) {
    Placement placed;
    return layer_find_placement(editor, reed_name_text(path), &placed, NULL)
               ? placed.id
               : create_entity(editor, name, path, parent, error);
}

bool reed_brush_add_layer(ReedEditor *editor, const ReedNewLayer *layer, ReedName *id,
                          ReedError *error) {
    ReedName name = layer->name.id != 0 ? layer->name : layer_name_for(layer->model);
    ReedPath file = reed_path_join(layer->folder.id != 0 ? reed_name_text(layer->folder) : ".",
                                   reed_name_text(name));
    ReedName path;
    if (!check_model(editor, layer->model, error) ||
        !check_file(editor, layer->material, (ReedName){0}, error) ||
        !path_for_name(LAYER_FOLDER, file.text, REED_LAYER_SUFFIX, &path, error)) {
        return false;
    }

    reed_editor_begin(editor, "Add Layer");
    *id = provide_file(editor, path, layer, error)
              ? layer_place(editor, name, path, layer->parent, error)
              : (ReedName){0};
    (id->id != 0 ? reed_editor_commit : reed_editor_cancel)(editor);
    return id->id != 0;
}

void reed_brush_layers(ReedEditor *editor, ReedNameArray *names) {
    Placements placements = {0};
    layers_list(editor, &placements);
    REED_ARRAY_EACH(placement, &placements) {
        REED_ARRAY_PUSH(names, placement->name);
    }
    REED_ARRAY_FREE(&placements);
}

bool reed_brush_layer_settings(ReedEditor *editor, const char *layer, ReedLayerSettings *settings,
                               ReedError *error) {
    OpenLayer open;
    if (!layer_open(editor, layer, &open, error)) {
        return false;
    }
    *settings = *reed_layer_settings(layer_contents(&open));
    return true;
}

bool layer_configure(ReedEditor *editor, const OpenLayer *layer, const ReedLayerSettings *settings,
                     ReedError *error) {
    const ReedType *type = REED_TYPE(ReedLayerSettings);
    const ReedLayerSettings *before = reed_layer_settings(layer_contents(layer));
    if (reed_type_hash(type, settings, 0) == reed_type_hash(type, before, 0)) {
        return true;
    }
    return (settings->model.id == before->model.id ||
            check_model(editor, settings->model, error)) &&
           check_file(editor, settings->material, before->material, error) &&
           layer_edit(layer, "Change Layer", &(ReedLayerEdit){.settings = settings}, NULL, error);
}

bool reed_brush_configure_layer(ReedEditor *editor, const char *layer, ReedJsonText settings,
                                ReedError *error) {
    OpenLayer open;
    if (!layer_open(editor, layer, &open, error)) {
        return false;
    }

    ReedLayerSettings changed = *reed_layer_settings(layer_contents(&open));
    return settings_read_struct(settings, REED_TYPE(ReedLayerSettings), &changed, error) &&
           layer_configure(editor, &open, &changed, error);
}

bool reed_brush_count(ReedEditor *editor, const char *layer, uint32_t *count, ReedError *error) {
    OpenLayer open;
    if (!layer_open(editor, layer, &open, error)) {
        return false;
    }
    *count = reed_layer_count(layer_contents(&open));
    return true;
}

bool reed_brush_instances(ReedEditor *editor, const char *layer, ReedInstanceArray *instances,
                          ReedError *error) {
    OpenLayer open;
    if (!layer_open(editor, layer, &open, error)) {
        return false;
    }

    instances->count = 0;
    layer_find_all(&open, instances);
    REED_ARRAY_EACH(instance, instances) {
        *instance = layer_to_world(&open, *instance);
    }
    return true;
}

bool reed_brush_clear(ReedEditor *editor, const char *layer, ReedError *error) {
    OpenLayer open;
    if (!layer_open(editor, layer, &open, error)) {
        return false;
    }

    ReedInstanceArray all = {0};
    layer_find_all(&open, &all);
    bool is_cleared =
        layer_edit(&open, "Clear Layer", &(ReedLayerEdit){all.items, all.count}, NULL, error);
    REED_ARRAY_FREE(&all);
    return is_cleared;
}
