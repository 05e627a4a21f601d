#include "scale.h"
#include "measuring.h"

#include <reed/json_tree.h>
#include <reed/process.h>

#include <stdio.h>

#define MEADOW REED_SOURCE_FOLDER "/samples/meadow"
#define LEVEL "scenes/morning.scene.json"
#define VALLEY_METRES 200

typedef struct Copy {
    const char *folder;
    uint32_t number;
    ReedArena *arena;
} Copy;

static bool is_content(const char *path) {
    return reed_path_inside("assets", path) || reed_path_inside("prefabs", path) ||
           reed_path_inside("scenes", path);
}

static const char *path_in(const Copy *copy, const char *path) {
    return copy->number > 0 ? reed_arena_format(copy->arena, "copy%u/%s", copy->number, path)
                            : path;
}

static void redirect_paths(const Copy *copy, ReedJsonValue *value) {
    if (value->kind == REED_JSON_STRING && is_content(value->string.text)) {
        value->string = reed_string(path_in(copy, value->string.text));
    }
    for (uint32_t i = 0; i < value->count; i++) {
        redirect_paths(copy, &value->items[i]);
    }
}

static ReedJsonValue *read_json(const Copy *copy, const char *path) {
    ReedBytes bytes;
    require(reed_file_read(reed_path_join(MEADOW, path).text, SIZE_MAX, &bytes, NULL), path);
    ReedJsonValue *value = reed_json_parse(path, reed_bytes_string(bytes), copy->arena, NULL);
    require(value, path);
    reed_free(bytes.data);
    redirect_paths(copy, value);
    return value;
}

static void write_file(const Copy *copy, const char *path, ReedString bytes) {
    require(reed_file_write_cache(reed_path_join(copy->folder, path).text, bytes, NULL), path);
}

static void copy_file(void *user, const char *path) {
    const Copy *copy = user;
    if (reed_path_inside("art", path) || (copy->number > 0 && !is_content(path))) {
        return;
    }

    if (reed_path_has_suffix(path, ".json")) {
        ReedJsonWriter writer = {0};
        reed_json_write_tree(&writer, read_json(copy, path));
        write_file(copy, path_in(copy, path), reed_text_string(&writer.text));
        reed_text_free(&writer.text);
    } else {
        ReedBytes bytes;
        require(reed_file_read(reed_path_join(MEADOW, path).text, SIZE_MAX, &bytes, NULL), path);
        write_file(copy, path_in(copy, path), reed_bytes_string(bytes));
        reed_free(bytes.data);
    }
}

static void number_id(ReedJsonValue *id, uint32_t valley, ReedArena *arena) {
    if (id) {
        id->string = reed_string(reed_arena_format(arena, "%s%u", id->string.text, valley));
    }
}

/// A level has one of each of these, whatever its size.
static bool is_single(const ReedJsonValue *entity) {
    const char *name = reed_json_string_or(reed_json_member(entity, "name"), "");
    return strstr("Level Hero Camera Sun Sky", name) && *name;
}

static void move_to_valley(ReedJsonValue *entity, uint32_t valley, ReedArena *arena) {
    ReedJsonValue *gate = reed_json_member(reed_json_member(entity, "components"), "gate");
    number_id(reed_json_item(reed_json_member(gate, "plates"), 0), valley, arena);
    number_id(reed_json_member(entity, "id"), valley, arena);
    number_id(reed_json_member(entity, "tag"), valley, arena);
    number_id(reed_json_member(entity, "parent"), valley, arena);
}

static void write_valley(ReedJsonWriter *writer, const Copy *copy, uint32_t valley) {
    const char *text = reed_arena_format(copy->arena, "{\"transform\": {\"position\": [%u, 0, 0]}}",
                                         valley * VALLEY_METRES);
    const ReedJsonValue *place = reed_json_parse("", reed_string(text), copy->arena, NULL);
    const ReedJsonValue *entities = reed_json_member(read_json(copy, LEVEL), "entities");

    for (ReedJsonValue *entity = entities->items; entity < entities->items + entities->count;
         entity++) {
        if (valley > 0 && is_single(entity)) {
            continue;
        }
        if (valley > 0) {
            move_to_valley(entity, valley, copy->arena);
        }

        reed_json_begin_object(writer);
        for (uint32_t i = 0; i < entity->count; i++) {
            reed_json_write_key(writer, entity->items[i].key);
            reed_json_write_tree(writer, &entity->items[i]);
        }
        if (!reed_json_member(entity, "parent") && !is_single(entity)) {
            reed_json_write_key(writer, "components");
            reed_json_write_tree(writer, place);
        }
        reed_json_end_object(writer);
    }
}

void scale_write_project(const char *folder, uint32_t valleys, uint32_t copies) {
    REED_ASSERT(copies > 0);
    ReedArena arena = {0};
    for (uint32_t i = 0; i < copies; i++) {
        reed_folder_walk(MEADOW, copy_file, &(Copy){folder, i, &arena});
    }

    ReedJsonWriter writer = {0};
    reed_json_begin_object(&writer);
    reed_json_write_key(&writer, "entities");
    reed_json_begin_array(&writer);
    for (uint32_t i = 0; i < valleys; i++) {
        write_valley(&writer, &(Copy){folder, i % copies, &arena}, i);
        reed_arena_reset(&arena);
    }
    reed_json_end_array(&writer);
    reed_json_end_object(&writer);

    write_file(&(Copy){folder}, LEVEL, reed_text_string(&writer.text));
    write_file(&(Copy){folder}, "edit.lua", reed_string("editor.create{} editor.save()"));
    reed_text_free(&writer.text);
    reed_arena_free(&arena);
}

ScaleCost scale_measure(const char *folder, ScaleJob job) {
    const char *reed = REED_BUILD_FOLDER "/bin/reed";
    ReedPath script = reed_path_join(folder, "edit.lua");
    ReedPath out = reed_path_join(folder, ".export");
    const char *const commands[SCALE_JOB_COUNT][8] = {
        [SCALE_COOK] = {reed, "check", folder},
        [SCALE_CHECK] = {reed, "check", folder},
        [SCALE_LOAD] = {reed, "play", folder, "--headless", "--scene=" LEVEL, "--ticks=1"},
        [SCALE_PLAY] = {reed, "play", folder, "--headless", "--scene=" LEVEL, "--ticks=3600"},
        [SCALE_EDIT] = {reed, "edit", folder, "--headless", "--scene=" LEVEL, "--script",
                        script.text},
        [SCALE_EXPORT] = {reed, "export", folder, "--out", out.text},
    };

    ReedProcess *process = reed_process_start(commands[job], NULL);
    require(process, "reed does not start");
    ReedProcessResult result = reed_process_finish(process);
    require(result.status == 0, result.log.data);

    ScaleCost cost = {result.processor_seconds, result.peak_memory};
    reed_process_result_free(&result);
    return cost;
}
