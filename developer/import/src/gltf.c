#include "gltf.h"

#include <reed/unicode.h>

typedef struct GlbHeader {
    char magic[4];
    uint32_t version, length;
} GlbHeader;

typedef struct ChunkHeader {
    uint32_t length;
    char type[4];
} ChunkHeader;

bool gltf_fail(Gltf *gltf, Json place, const char *format, ...) {
    ReedError *error = gltf->draft->error;
    if (!gltf->failed) {
        va_list arguments;
        va_start(arguments, format);
        reed_error_set_list(error, gltf->draft->path, format, arguments);
        va_end(arguments);

        if (error && place && !gltf->is_binary) {
            reed_text_locate(gltf->text, place->offset, &error->line, &error->column);
        }
    }
    gltf->failed = true;
    return false;
}

Json gltf_list(Gltf *gltf, Json object, const char *key) {
    static const ReedJsonValue empty = {REED_JSON_ARRAY};
    Json list = reed_json_member(object, key);
    if (list && list->kind != REED_JSON_ARRAY) {
        gltf_fail(gltf, list, "\"%s\" must be an array", key);
        return &empty;
    }
    return list ? list : &empty;
}

static bool is_whole(Json value) {
    return value->kind == REED_JSON_NUMBER && value->number >= 0 && value->number <= UINT32_MAX &&
           value->number == floor(value->number);
}

Json gltf_follow(Gltf *gltf, const char *list, Json reference) {
    if (!reference) {
        return NULL;
    }
    if (!is_whole(reference)) {
        gltf_fail(gltf, reference, "an index into \"%s\" must be a whole number", list);
        return NULL;
    }

    Json item = reed_json_item(gltf_list(gltf, gltf->root, list), (size_t)reference->number);
    if (!item || item->kind != REED_JSON_OBJECT) {
        gltf_fail(gltf, reference, "\"%s\" has no object at index %u", list,
                  (uint32_t)reference->number);
        return NULL;
    }
    return item;
}

Json gltf_require(Gltf *gltf, const char *list, Json object, const char *key) {
    Json reference = reed_json_member(object, key);
    if (!reference) {
        gltf_fail(gltf, object, "\"%s\" is missing", key);
    }
    return gltf_follow(gltf, list, reference);
}

uint32_t gltf_whole(Gltf *gltf, Json object, const char *key, uint32_t fallback) {
    Json value = reed_json_member(object, key);
    if (value && !is_whole(value)) {
        gltf_fail(gltf, value, "\"%s\" must be a whole number from 0 to %u", key, UINT32_MAX);
        return fallback;
    }
    return value ? (uint32_t)value->number : fallback;
}

bool gltf_numbers(Gltf *gltf, Json object, const char *key, float *values, uint32_t count) {
    Json value = reed_json_member(object, key);
    for (uint32_t i = 0; value && i < count; i++) {
        Json item = count == 1 ? value : reed_json_item(value, i);
        float number = (float)reed_json_number_or(item, NAN);
        if (!isfinite(number) || value->count > count) {
            return count == 1
                       ? gltf_fail(gltf, value, "\"%s\" must be a finite number", key)
                       : gltf_fail(gltf, value, "\"%s\" must be %u finite numbers", key, count);
        }
        values[i] = number;
    }
    return value != NULL;
}

uint32_t gltf_choose(Json object, const char *key, const char *fallback, const char *const *names,
                     uint32_t count) {
    Json value = reed_json_member(object, key);
    ReedString name = value ? value->string : reed_string(fallback);
    uint32_t index = 0;
    while (index < count && !reed_string_like(name, names[index])) {
        index++;
    }
    return index;
}

ReedVec3 gltf_color(Gltf *gltf, Json object, const char *key, float fallback) {
    float color[] = {fallback, fallback, fallback};
    gltf_numbers(gltf, object, key, color, 3);
    return reed_vec3(color[0], color[1], color[2]);
}

Json gltf_extension(Json object, const char *name) {
    return reed_json_member(reed_json_member(object, "extensions"), name);
}

const char *gltf_name(Json object) {
    return reed_json_string_or(reed_json_member(object, "name"), "");
}

/// Finds the JSON and the binary chunk of a GLB file.
static bool split_chunks(Gltf *gltf, ReedString source) {
    GlbHeader header = {.length = UINT32_MAX};
    memcpy(&header, source.text, REED_MIN(source.length, sizeof header));
    if (source.length < sizeof header || header.length > source.length) {
        return gltf_fail(gltf, NULL, "the file is cut short, after %zu bytes", source.length);
    }
    if (header.version != 2) {
        return gltf_fail(gltf, NULL, "this is version %u of GLB; export it as glTF 2.0",
                         header.version);
    }

    gltf->text = (ReedString){0};
    for (size_t offset = sizeof header; offset + sizeof(ChunkHeader) <= header.length;) {
        ChunkHeader chunk;
        memcpy(&chunk, source.text + offset, sizeof chunk);
        offset += sizeof chunk;
        if (chunk.length > header.length - offset) {
            return gltf_fail(gltf, NULL, "the model is damaged: a chunk runs past its end");
        }

        ReedString bytes = {source.text + offset, chunk.length};
        if (memcmp(chunk.type, "JSON", sizeof chunk.type) == 0) {
            // Some writers pad with NUL where the format asks for spaces.
            const char *end = memchr(bytes.text, '\0', bytes.length);
            gltf->text = (ReedString){bytes.text, end ? (size_t)(end - bytes.text) : bytes.length};
        } else if (memcmp(chunk.type, "BIN", sizeof chunk.type) == 0) {
            gltf->binary_chunk = bytes;
        }
        offset += chunk.length;
    }
    return gltf->text.text || gltf_fail(gltf, NULL, "the model is damaged: it has no JSON chunk");
}

static void check_extension(Gltf *gltf, Json required) {
    static const char *const supported[] = {"EXT_mesh_gpu_instancing",
                                            "KHR_lights_punctual",
                                            "KHR_materials_anisotropy",
                                            "KHR_materials_clearcoat",
                                            "KHR_materials_emissive_strength",
                                            "KHR_materials_ior",
                                            "KHR_materials_sheen",
                                            "KHR_materials_specular",
                                            "KHR_materials_transmission",
                                            "KHR_materials_unlit",
                                            "KHR_materials_volume",
                                            "KHR_mesh_quantization",
                                            "KHR_texture_transform"};

    const char *name = reed_json_string_or(required, "");
    for (size_t i = 0; i < REED_COUNT(supported); i++) {
        if (strcmp(name, supported[i]) == 0) {
            return;
        }
    }

    const char *cure = strstr(name, "compression") ? "without mesh compression"
                       : strstr(name, "_texture_") ? "with PNG or JPEG textures"
                                                   : "without that extension";
    gltf_fail(gltf, required, "it requires %s, which Reed does not read; export it again %s", name,
              cure);
}

static bool check_version(Gltf *gltf) {
    Json asset = reed_json_member(gltf->root, "asset");
    Json version = reed_json_member(asset, "version");
    if (!version) {
        return gltf_fail(gltf, gltf->root, "this is not glTF: it has no \"asset\" with a version");
    }
    if (strncmp(reed_json_string_or(version, ""), "2.", 2) != 0) {
        return gltf_fail(gltf, version, "the version is not \"2.0\"; export it as glTF 2.0");
    }

    // A later minor version reads as 2.0, unless it says that it cannot.
    Json least = reed_json_member(asset, "minVersion");
    const char *needed = reed_json_string_or(least, "2.0");
    if (strcmp(needed, "2.0") > 0) {
        return gltf_fail(gltf, least, "it needs glTF %s; export it as glTF 2.0", needed);
    }

    Json required = gltf_list(gltf, gltf->root, "extensionsRequired");
    for (uint32_t i = 0; i < required->count; i++) {
        check_extension(gltf, &required->items[i]);
    }
    return !gltf->failed;
}

static void count_joints(Gltf *gltf) {
    ReedMap seen = {0};
    Json skins = gltf_list(gltf, gltf->root, "skins");
    for (uint32_t i = 0; i < skins->count; i++) {
        Json joints = gltf_list(gltf, &skins->items[i], "joints");
        for (uint32_t j = 0; j < joints->count; j++) {
            reed_map_set(&seen, (uintptr_t)gltf_follow(gltf, "nodes", &joints->items[j]), 1);
        }
    }
    gltf->draft->rig.bone_count = seen.count;
    reed_map_free(&seen);
}

static bool read_document(Gltf *gltf) {
    Draft *draft = gltf->draft;
    if (!gltf_survey_text(gltf)) {
        return false;
    }

    gltf->root = reed_json_parse(draft->path, gltf->text, draft->arena, draft->error);
    if (!gltf->root || !check_version(gltf)) {
        return false;
    }

    uint32_t buffer_count = gltf_list(gltf, gltf->root, "buffers")->count;
    gltf->buffers = REED_ARENA_NEW(draft->arena, ReedString, buffer_count);
    gltf_add_materials(gltf);
    count_joints(gltf);
    gltf_add_scene(gltf);
    gltf_add_clips(gltf);
    return !gltf->failed;
}

static void free_gltf(Gltf *gltf) {
    REED_ARRAY_EACH(numbers, &gltf->unpacked) {
        reed_free(*numbers);
    }
    REED_ARRAY_FREE(&gltf->unpacked);
    reed_map_free(&gltf->numbers);
    reed_map_free(&gltf->indices);
    reed_map_free(&gltf->parents);
    reed_map_free(&gltf->nodes);
}

bool gltf_read(Draft *draft, ReedString source) {
    Gltf gltf = {draft, source, .loaded_size = source.length};
    gltf.is_binary = source.length >= 4 && memcmp(source.text, "glTF", 4) == 0;
    if (gltf.is_binary && !split_chunks(&gltf, source)) {
        return false;
    }

    ReedText storage = {0};
    gltf.text = reed_unicode_decode(gltf.text, &storage);
    bool done = read_document(&gltf);
    reed_text_free(&storage);
    free_gltf(&gltf);
    return done;
}
