#include "asset_types.h"

#include "../store/cells.h"
#include "../store/file.h"

#include <reed/instance_layers.reflect.h>
#include <reed/json_reflect.h>

static void warn_of_conflicts(const ReedProject *project, const char *path,
                              ReedProblems *problems) {
    ReedText list = {0};
    ReedPath found;
    reed_text_format(&list, "%s" REED_MERGE_CONFLICTS_SUFFIX, path);
    if (reed_project_resolve(project, list.text, &found, NULL)) {
        ReedError warning;
        reed_error_set(&warning, path,
                       "a merge has left conflicts here; settle them, and delete %s", list.text);
        reed_problems_add(problems, REED_LOG_WARNING, &warning);
    }
    reed_text_free(&list);
}

static void *load_layer(const ReedProject *project, const char *path, ReedProblems *problems) {
    ReedBytes bytes = {0};
    ReedError error;
    ReedLayer *layer = reed_project_read(project, path, LAYER_FILE_SIZE_LIMIT, &bytes, &error)
                           ? reed_layer_read(reed_bytes_string(bytes), path, &error)
                           : NULL;
    if (layer) {
        warn_of_conflicts(project, path, problems);
    } else {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
    }
    reed_free(bytes.data);
    return layer;
}

static void free_layer(void *layer) {
    reed_layer_destroy(layer);
}

static void write_point(ReedJsonWriter *writer, const char *key, ReedVec3 point) {
    reed_json_write_key(writer, key);
    reed_json_write_floats(writer, (float[]){point.x, point.y, point.z}, 3);
}

static void describe_layer(const void *data, ReedJsonWriter *writer) {
    const ReedLayer *layer = data;
    reed_json_write_key(writer, "instances");
    reed_json_write_number(writer, layer->table->count);
    reed_json_write_key(writer, "cells");
    reed_json_write_number(writer, layer->table->entries.count);

    ReedBounds bounds = layer->table->count > 0 ? reed_layer_bounds(layer) : (ReedBounds){0};
    reed_json_write_key(writer, "bounds");
    reed_json_begin_object(writer);
    write_point(writer, "min", bounds.min);
    write_point(writer, "max", bounds.max);
    reed_json_end_object(writer);

    reed_json_write_key(writer, "settings");
    reed_json_write_struct(writer, REED_TYPE(ReedLayerSettings), &layer->settings, NULL, NULL);
}

const ReedAssetType layer_asset_type = {
    "instances", {REED_LAYER_SUFFIX}, load_layer, free_layer, describe_layer};
