// Layers as documents of the editor, which gives them undo, the journal and saving.
#include "state.h"

#include <reed/instance_layer.h>
#include <reed/json_reflect.h>

#include <stdlib.h>

#define EVERYWHERE ((ReedBounds){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}})

static void *load_layer(ReedEditor *editor, const char *path, ReedString bytes, ReedError *error) {
    (void)editor;
    return reed_layer_read(bytes, path, error);
}

static void free_layer(void *layer) {
    reed_layer_destroy(layer);
}

static void write_layer(const void *layer, ReedText *bytes) {
    reed_layer_write(layer, bytes);
}

static bool apply_change(void *layer, ReedString change, bool is_undo, ReedError *error) {
    return reed_layer_apply(layer, change, is_undo, error);
}

const ReedDocumentType layer_document_type = {REED_LAYER_SUFFIX, load_layer, free_layer,
                                              write_layer, apply_change};

static int compare_placements(const void *a, const void *b) {
    const Placement *first = a;
    const Placement *second = b;
    int order = strcmp(reed_name_text(first->name), reed_name_text(second->name));
    return order != 0 ? order : strcmp(reed_name_text(first->id), reed_name_text(second->id));
}

void layers_list(ReedEditor *editor, Placements *placements) {
    ReedWorld *world = reed_game_world(reed_editor_preview(editor));
    const ReedColumn *column = REED_COLUMN(world, ReedInstanceLayer);
    placements->count = 0;
    REED_BITSET_EACH(index, &column->present) {
        ReedEntity entity = reed_entity_at(world, index);
        const ReedInstanceLayer *component = reed_column_get(column, entity);
        ReedName id = reed_editor_preview_id(editor, entity);
        if (component && id.id != 0 && component->layer.id != 0) {
            ReedName name = reed_entity_name(world, entity);
            REED_ARRAY_PUSH(placements, (Placement){id, name.id != 0 ? name : component->layer,
                                                    component->layer});
        }
    }

    if (placements->count > 1) {
        qsort(placements->items, placements->count, sizeof(Placement), compare_placements);
    }
}

static bool find_placement(ReedEditor *editor, const char *name, Placement *found,
                           ReedError *error) {
    Placements placements = {0};
    layers_list(editor, &placements);
    ReedName path = {0};
    path_for_name(LAYER_FOLDER, name, REED_LAYER_SUFFIX, &path, NULL);

    ReedSuggestion suggestion = {reed_string(name)};
    int best = 0;
    REED_ARRAY_EACH(placement, &placements) {
        ReedString file = reed_name_string(placement->path);
        int fit =
            strcmp(reed_name_text(placement->id), name) == 0 ? 3
            : strcmp(reed_name_text(placement->name), name) == 0
                ? 2
                : reed_string_like(file, name) || reed_string_like(file, reed_name_text(path));
        if (fit > best) {
            best = fit;
            *found = *placement;
        }
        reed_suggestion_offer(&suggestion, reed_name_text(placement->name));
    }
    REED_ARRAY_FREE(&placements);

    const char *hint = reed_suggestion_hint(&suggestion);
    return best > 0 || reed_error_set(error, NULL, "the scene has no layer \"%.100s\"%s", name,
                                      *hint ? hint : "; editor.brush.add_layer makes one");
}

/// Null on failure.
static ReedDocument *open_document(ReedEditor *editor, ReedName path, ReedError *error) {
    if (!reed_path_has_suffix(reed_name_text(path), REED_LAYER_SUFFIX)) {
        reed_error_set(error, reed_name_text(path),
                       "a layer's name must end in " REED_LAYER_SUFFIX);
        return NULL;
    }
    return reed_editor_open_file(editor, reed_name_text(path), error);
}

bool layer_open(ReedEditor *editor, const char *name, OpenLayer *layer, ReedError *error) {
    *layer = (OpenLayer){0};
    if (!find_placement(editor, name, &layer->placement, error)) {
        return false;
    }

    ReedVec3 position;
    layer->to_world =
        reed_document_world_transform(reed_editor_document(editor), layer->placement.id);
    reed_affine_decompose(&layer->to_world, &position, &layer->rotation, &layer->scale);
    if (!reed_affine_invert(&layer->to_world, &layer->to_layer)) {
        return reed_error_set(error, NULL, "the layer \"%s\" has a scale of zero",
                              reed_name_text(layer->placement.name));
    }

    layer->document = open_document(editor, layer->placement.path, error);
    return layer->document != NULL;
}

static const ShownLayer *find_shown(const ShownLayers *shown, ReedName path) {
    REED_ARRAY_EACH(layer, shown) {
        if (layer->path.id == path.id) {
            return layer;
        }
    }
    return NULL;
}

void layers_show(Brush *brush) {
    ReedWorld *world = reed_game_world(reed_editor_preview(brush->editor));
    ShownLayers before = brush->shown;
    brush->shown = brush->spare_shown;
    brush->shown.count = 0;

    uint32_t count;
    ReedDocument *const *documents = reed_editor_documents(brush->editor, &count);
    for (uint32_t i = 0; i < count; i++) {
        ReedDocumentInfo info = reed_document_info(documents[i]);
        if (!info.custom || !reed_path_has_suffix(reed_name_text(info.path), REED_LAYER_SUFFIX)) {
            continue;
        }

        const ShownLayer *known = find_shown(&before, info.path);
        if (!known || known->revision != info.revision) {
            reed_world_substitute_layer(world, info.path, info.custom);
        }
        REED_ARRAY_PUSH(&brush->shown, (ShownLayer){info.path, info.revision});
    }

    REED_ARRAY_EACH(layer, &before) {
        if (!find_shown(&brush->shown, layer->path)) {
            reed_world_substitute_layer(world, layer->path, NULL);
        }
    }
    brush->spare_shown = before;
}

bool layer_edit(const OpenLayer *layer, const char *step, const ReedLayerEdit *edit,
                uint32_t *added, ReedError *error) {
    ReedText change = {0};
    uint32_t count = reed_layer_record(layer_contents(layer), edit, &change);
    bool is_idle = count == 0 && edit->removed_count == 0 && !edit->settings;
    bool is_made =
        is_idle || reed_edit_custom(layer->document, step, reed_text_string(&change), error);
    reed_text_free(&change);

    if (added) {
        *added = count;
    }
    return is_made;
}

void layer_find(const OpenLayer *layer, ReedBounds region, ReedInstanceArray *found) {
    reed_layer_find(layer_contents(layer), reed_bounds_transform(region, &layer->to_layer), found);
}

void layer_find_all(const OpenLayer *layer, ReedInstanceArray *found) {
    reed_layer_find(layer_contents(layer), EVERYWHERE, found);
}

ReedInstance layer_to_world(const OpenLayer *layer, ReedInstance instance) {
    ReedVec3 scale = layer->scale;
    instance.position = reed_affine_point(&layer->to_world, instance.position);
    instance.rotation = reed_quat_multiply(layer->rotation, instance.rotation);
    instance.scale =
        reed_vec3_multiply(instance.scale, reed_vec3(fabsf(scale.x), scale.y, scale.z));
    return instance;
}

ReedInstance layer_from_world(const OpenLayer *layer, ReedInstance instance) {
    ReedVec3 shrink = {1 / fabsf(layer->scale.x), 1 / layer->scale.y, 1 / layer->scale.z};
    instance.position = reed_affine_point(&layer->to_layer, instance.position);
    instance.rotation = reed_quat_multiply(reed_quat_inverse(layer->rotation), instance.rotation);
    instance.scale = reed_vec3_multiply(instance.scale, shrink);
    return instance;
}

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
        const ReedDocument *document = open_document(editor, path, error);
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
    return find_placement(editor, reed_name_text(path), &placed, NULL)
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
