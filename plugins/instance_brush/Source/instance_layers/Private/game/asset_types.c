#include "asset_types.h"

#include "../store/cells.h"
#include "../store/file.h"

#include <reed/instance_layers.reflect.h>
#include <reed/json_reflect.h>
#include <reed/unicode.h>

#define SHADER_SIZE_LIMIT REED_KIB(256)
#define SHADER_FUNCTION "shade_instance"

static void *load_layer(const ReedProject *project, const char *path, ReedProblems *problems) {
    ReedBytes bytes = {0};
    ReedError error;
    ReedLayer *layer = reed_project_read(project, path, LAYER_FILE_SIZE_LIMIT, &bytes, &error)
                           ? reed_layer_read(reed_bytes_string(bytes), path, &error)
                           : NULL;
    if (!layer) {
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

/// With every line ending in LF, so that the compiler counts lines as an editor does.
static char *copy_lines(ReedString text) {
    char *copy = reed_allocate(text.length + 1);
    for (size_t i = 0, length = 0; i < text.length; i++) {
        bool is_return = text.text[i] == '\r';
        if (!is_return || i + 1 == text.length || text.text[i + 1] != '\n') {
            copy[length++] = (char)(is_return ? '\n' : text.text[i]);
        }
    }
    return copy;
}

static char *read_shader(ReedBytes bytes, const char *path, ReedError *error) {
    ReedText storage = {0};
    ReedString text = reed_unicode_decode(reed_bytes_string(bytes), &storage);
    bool is_text =
        reed_utf8_valid_length(text) == text.length && !memchr(text.text, 0, text.length);
    char *source = copy_lines(text);
    reed_text_free(&storage);
    if (is_text && strstr(source, SHADER_FUNCTION)) {
        return source;
    }

    reed_error_set(error, path,
                   is_text ? "it has no `fn " SHADER_FUNCTION "(instance: Instance) -> Instance`"
                           : "it is not text; save it as UTF-8");
    reed_free(source);
    return NULL;
}

static void *load_shader(const ReedProject *project, const char *path, ReedProblems *problems) {
    ReedBytes bytes = {0};
    ReedError error;
    char *source = reed_project_read(project, path, SHADER_SIZE_LIMIT, &bytes, &error)
                       ? read_shader(bytes, path, &error)
                       : NULL;
    if (!source) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
    }
    reed_free(bytes.data);
    return source;
}

const ReedAssetType shader_asset_type = {
    "instance_shader", {".instance.wgsl"}, load_shader, reed_free};
