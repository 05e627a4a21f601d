// Reads machines and bone maps. What their names mean is settled later, against a model.
#include "rig.h"

#include <reed/json_reflect.h>

#define FILE_SIZE_LIMIT REED_MIB(16)

static void free_file(void *data) {
    DataFile *file = data;
    reed_text_free(&file->source);
    reed_free(file);
}

static void *load(const ReedProject *project, const char *path, const ReedType *type,
                  uint32_t newest, ReedProblems *problems) {
    ReedBytes bytes;
    ReedError error;
    if (!reed_project_read(project, path, FILE_SIZE_LIMIT, &bytes, &error)) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        return NULL;
    }

    DataFile *file = REED_NEW(DataFile);
    void *value = &file->machine;
    file->path = reed_name(path);
    reed_type_initialize(type, value);

    ReedJsonReader reader;
    reed_json_open(&reader, path, reed_bytes_string(bytes), problems);
    reed_text_append(&file->source, reader.source);
    if (reed_json_check_format(&reader, newest)) {
        reed_json_read_struct(&reader, type, value, NULL);
    }

    bool is_sound = reed_json_close(&reader);
    reed_free(bytes.data);
    if (!is_sound) {
        free_file(file);
    }
    return is_sound ? file : NULL;
}

static void *load_machine(const ReedProject *project, const char *path, ReedProblems *problems) {
    return load(project, path, REED_TYPE(ReedMachine), REED_MACHINE_FORMAT, problems);
}

static void *load_bone_map(const ReedProject *project, const char *path, ReedProblems *problems) {
    return load(project, path, REED_TYPE(ReedBoneMap), REED_BONE_MAP_FORMAT, problems);
}

/// Writes the keys of a keyed list, whose items start with their names.
static void write_keys(ReedJsonWriter *writer, const char *key, ReedList list, size_t item_size) {
    uint32_t count;
    const char *items = reed_list_items(list, item_size, &count);
    reed_json_write_key(writer, key);
    reed_json_begin_inline_array(writer);
    for (uint32_t i = 0; i < count; i++) {
        reed_json_write_string(writer,
                               reed_name_string(*(const ReedName *)(items + i * item_size)));
    }
    reed_json_end_array(writer);
}

static void describe_machine(const void *data, ReedJsonWriter *writer) {
    const ReedMachine *machine = &((const DataFile *)data)->machine;
    write_keys(writer, "parameters", machine->parameters, sizeof(ReedMachineParameter));
    write_keys(writer, "states", machine->states, sizeof(ReedMachineState));
    write_keys(writer, "layers", machine->layers, sizeof(ReedMachineLayer));
}

static void describe_bone_map(const void *data, ReedJsonWriter *writer) {
    write_keys(writer, "bones", ((const DataFile *)data)->bone_map.bones, sizeof(ReedBonePair));
}

const ReedAssetType machine_asset_type = {
    .kind = "machine",
    .suffixes = {".machine.json"},
    .load = load_machine,
    .free = free_file,
    .describe = describe_machine,
    .form = REED_TYPE(ReedMachine),
};

const ReedAssetType bone_map_asset_type = {
    .kind = "bone_map",
    .suffixes = {".bones.json"},
    .load = load_bone_map,
    .free = free_file,
    .describe = describe_bone_map,
    .form = REED_TYPE(ReedBoneMap),
};
