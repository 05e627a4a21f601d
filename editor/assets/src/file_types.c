#include <reed/asset_type.h>
#include <reed/catalog.h>
#include <reed/target.h>

static const ReedFileType types[] = {
    {"folder", "Folder", REED_ICON_FOLDER, 0xd9b96effu},
    {"scene", "Scene", REED_ICON_SCENE, REED_GUI_SUCCESS},
    {"prefab", "Prefab", REED_ICON_PREFAB, REED_GUI_PREFAB},
    {"script", "Script", REED_ICON_SCRIPT, 0xc3a6f0ffu},
    {"model", "Model", REED_ICON_MESH, 0xa9bccfffu},
    {"texture", "Image", REED_ICON_IMAGE, 0x8ccf9fffu},
    {"target", "Camera Target", REED_ICON_CAMERA, 0x8ccf9fffu},
    {"material", "Material", REED_ICON_MATERIAL, 0xf0a674ffu},
    {"shader", "Shader", REED_ICON_SCRIPT, 0xf0a674ffu},
    {"color_table", "Colour Table", REED_ICON_IMAGE, 0xe39ac4ffu},
    {"sound", "Sound", REED_ICON_SOUND, 0x74cfc4ffu},
    {"machine", "State Machine", REED_ICON_STATES, REED_GUI_WARNING},
    {"bone_map", "Bone Map", REED_ICON_CHARACTER, REED_GUI_WARNING},
    {"font", "Font", REED_ICON_FONT, 0xe39ac4ffu},
    {"theme", "Theme", REED_ICON_INTERFACE, 0xe39ac4ffu},
    {"settings", "Project Settings", REED_ICON_SETTINGS, REED_GUI_ACCENT},
    {"file", "File", REED_ICON_FILE, REED_GUI_DIM},
};

/// The kinds that no ReedAssetType stands for. The first that fits is taken.
static const struct {
    const char *suffix, *kind;
} suffixes[] = {
    {".scene.json", "scene"},  {".scene.lua", "scene"}, {".prefab.json", "prefab"},
    {".prefab.lua", "prefab"}, {".lua", "script"},
};

ReedFileType reed_file_type_named(const char *kind) {
    for (size_t i = 0; i < REED_COUNT(types); i++) {
        if (strcmp(types[i].kind, kind) == 0) {
            return types[i];
        }
    }
    return (ReedFileType){kind, kind, REED_ICON_FILE, REED_GUI_TEXT};
}

static ReedFileType type_with_suffix(const char *kind, const char *suffix) {
    ReedFileType type = reed_file_type_named(kind);
    type.suffix_length = suffix ? strlen(suffix) : 0;
    return type;
}

static ReedFileType type_of_asset(const ReedHost *host, const char *kind, const char *suffix) {
    REED_SERVICE_EACH(ReedFileType, type, host, REED_FILE_TYPE_SERVICE) {
        if (strcmp(type->kind, kind) == 0) {
            return (ReedFileType){kind, type->title, type->icon, type->color, strlen(suffix)};
        }
    }
    return type_with_suffix(kind, suffix);
}

ReedFileType reed_file_type_of(const ReedHost *host, const char *path) {
    const char *extension = strrchr(reed_path_name(path), '.');
    if (reed_path_has_suffix(path, REED_TARGET_SUFFIX)) {
        ReedFileType type = type_with_suffix("target", REED_TARGET_SUFFIX);
        type.kind = "texture"; // It goes wherever an image does.
        return type;
    }

    ReedAssetKind kind;
    if (reed_asset_kind_of(host, path, &kind)) {
        return type_with_suffix(kind == REED_ASSET_MODEL ? "model" : "texture", extension);
    }
    for (size_t i = 0; i < REED_COUNT(suffixes); i++) {
        if (reed_path_has_suffix(path, suffixes[i].suffix)) {
            return type_with_suffix(suffixes[i].kind, suffixes[i].suffix);
        }
    }

    const ReedAssetType *asset = reed_asset_type_of(host, path);
    for (size_t i = 0; asset && i < REED_ASSET_SUFFIX_LIMIT && asset->suffixes[i]; i++) {
        if (reed_path_has_suffix(path, asset->suffixes[i])) {
            return type_of_asset(host, asset->kind, asset->suffixes[i]);
        }
    }
    return type_with_suffix(strcmp(path, REED_PROJECT_FILE) == 0 ? "settings" : "file", extension);
}

ReedString reed_file_short_name(const ReedHost *host, const char *path) {
    ReedString name = reed_string(reed_path_name(path));
    size_t suffix_length = reed_file_type_of(host, path).suffix_length;
    if (suffix_length > 0 && strchr(name.text + name.length - suffix_length + 1, '.')) {
        name.length -= suffix_length;
    }
    return name;
}
