// Layers as documents of the editor, which gives them undo, the journal and saving.
#include "state.h"

#include <reed/instance_layer.h>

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

bool layer_find_placement(ReedEditor *editor, const char *name, Placement *found,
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

ReedDocument *layer_open_document(ReedEditor *editor, ReedName path, ReedError *error) {
    if (!reed_path_has_suffix(reed_name_text(path), REED_LAYER_SUFFIX)) {
        reed_error_set(error, reed_name_text(path),
                       "a layer's name must end in " REED_LAYER_SUFFIX);
        return NULL;
    }
    return reed_editor_open_file(editor, reed_name_text(path), error);
}

bool layer_open(ReedEditor *editor, const char *name, OpenLayer *layer, ReedError *error) {
    *layer = (OpenLayer){0};
    if (!layer_find_placement(editor, name, &layer->placement, error)) {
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

    layer->document = layer_open_document(editor, layer->placement.path, error);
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
