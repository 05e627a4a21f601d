/// Scene and prefab files, apart from any world. Any thread.
#pragma once

#include <reed/entity.h>
#include <reed/project.h>
#include <reed/text.h>

#define REED_SCENE_FORMAT 1

/// The most entities in a scene and in a prefab, counting those of the prefabs inside them.
#define REED_SCENE_ENTITY_LIMIT 4000000u
#define REED_PREFAB_ENTITY_LIMIT 250000u

/// How deep prefabs may be inside one another.
#define REED_PREFAB_DEPTH_LIMIT 64

/// The first place where a file names an asset as one kind.
typedef struct ReedAssetUse {
    ReedName path;
    const char *kind; ///< The field's `.asset`.
    ReedName file;    ///< The scene or prefab.
    uint32_t line, column;
    ReedName entity; ///< Its name, or else its id.
} ReedAssetUse;

typedef REED_ARRAY(ReedAssetUse) ReedAssetUses;

/// Whether a path names Lua that is neither a scene nor a prefab.
static inline bool reed_path_is_script(const char *path) {
    return reed_path_has_suffix(path, ".lua") && !reed_path_has_suffix(path, ".scene.lua") &&
           !reed_path_has_suffix(path, ".prefab.lua");
}

/// A file in another language as the JSON that it stands for.
typedef struct ReedTranslation {
    ReedText json;
    ReedIndexArray lines; ///< For each line of `json`, the line of the file that gave it.
} ReedTranslation;

/// As a world's object of this C type, it lets the world read scenes and prefabs whose names end in
/// `suffix`. `translate` may be called on several threads at once; it fills a zeroed translation,
/// which the caller frees either way.
typedef struct ReedSceneTranslator {
    const char *suffix;
    void *user;
    bool (*translate)(void *user, const char *path, ReedString bytes, ReedTranslation *translation,
                      ReedProblems *problems);
} ReedSceneTranslator;

/// Reads a scene or a prefab, with the prefabs that it uses, and returns whether it has no errors.
/// Its components are those among `types`. The assets that they name are added to `assets`, unless
/// that is null, but are not opened. A file with errors still gives those that were read. Null
/// `problems` are logged.
REED_API bool reed_scene_check(const ReedProject *project, ReedTypeList types, const char *path,
                               ReedProblems *problems, ReedAssetUses *assets);

/// Fills `error` with `entity "Name": cause`, placed at the use.
REED_API void reed_asset_use_blame(const ReedAssetUse *use, const char *cause, ReedError *error);

typedef ReedEntity ReedEntityMapping(void *user, ReedEntity entity);

/// Replaces each entity in a field's value that is not null, in lists and nested structs too.
REED_API void reed_field_map_entities(const ReedField *field, void *value,
                                      ReedEntityMapping *mapping, void *user);
