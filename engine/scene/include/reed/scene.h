/// Scenes, the stack that they form, and prefabs. This header brings in the rest of the module.
///
///     reed_config_add_object(&config, "ReedProject", NULL, project);
///     reed_config_add_bundle(&config, &reed_scene_bundle);
///     ReedWorld *world = reed_world_create(&config, &error);
///     reed_scene_change(world, "scenes/main.scene.json", NULL, &problems);
///
/// Wherever a function takes `problems`, null logs them instead.
#pragma once

#include <reed/json_writer.h>
#include <reed/lifecycle.h>
#include <reed/node.h>
#include <reed/scene_file.h>

REED_API extern const ReedModule reed_module_scene;

/// Transforms, the lifecycle and the scene stack. To read files it needs a ReedProject object.
REED_API extern const ReedBundle reed_scene_bundle;

/// One loading of a scene. Ids are never used again, and zero is null.
typedef struct ReedScene {
    uint32_t id;
} ReedScene;

/// These four change the stack: at once when called from outside the world, and at the end of the
/// tick when called from a callback. Only the top scene runs; those below it are paused.
///
/// `path` is project-relative, or the name of one of the project's levels, as "cave" is of
/// scenes/cave.scene.json. The file is read before the call returns; if it has errors the result
/// is false and the stack stays as it is. `arguments` is any text, or null, for the new scene.
REED_API bool reed_scene_change(ReedWorld *world, const char *path, const char *arguments,
                                ReedProblems *problems); ///< Takes the place of the top scene.
REED_API bool reed_scene_push(ReedWorld *world, const char *path, const char *arguments,
                              ReedProblems *problems);
REED_API void reed_scene_pop(ReedWorld *world);
REED_API void reed_scene_unload(ReedWorld *world, ReedScene scene);

typedef struct ReedSceneInfo {
    ReedScene scene;
    ReedName path;      ///< Empty for the scene that an entity created on an empty stack is given.
    ReedName arguments; ///< Borrowed: it lasts as long as the scene.
    ReedAssetUses assets; ///< Its own and its prefabs', each path once.
} ReedSceneInfo;

/// The scenes from the bottom up. Valid until the stack changes.
REED_API const ReedSceneInfo *reed_scene_stack(ReedWorld *world, uint32_t *count);

/// Null when the stack is empty.
REED_API ReedScene reed_scene_top(ReedWorld *world);

/// Null for an entity that is kept across scenes or was never in one.
REED_API ReedScene reed_entity_scene(ReedWorld *world, ReedEntity entity);

/// The project's level after the top scene; empty when that is the last, or no level.
REED_API ReedName reed_scene_next_level(ReedWorld *world);

/// Starts to read a scene on a background job. The next change or push to `path` takes the result,
/// waiting for it if need be, and reports its problems.
REED_API void reed_scene_preload(ReedWorld *world, const char *path);
REED_API void reed_scene_cancel_preload(ReedWorld *world, const char *path);

/// From 0 to 1, which means that the file is read and the asset loader has finished with all that
/// it names. It depends on the clock, so a game that is to repeat exactly treats it as input.
REED_API float reed_scene_progress(ReedWorld *world, const char *path);

/// Starts loading an asset unless it has already, and returns whether that is over, for good or
/// ill. reed_scene_progress calls it for each asset of a preloaded scene.
typedef bool ReedAssetLoader(void *user, const ReedAssetUse *use);
REED_API void reed_scene_set_asset_loader(ReedWorld *world, ReedAssetLoader *loader, void *user);

/// Where the last scene or prefab to be used that names the asset does so; null when none has.
/// Valid until another is used.
REED_API const ReedAssetUse *reed_scene_asset_use(ReedWorld *world, ReedName path);

/// Creates a prefab's entities under `parent`, or in the top scene if that is null, and returns
/// the root, or null on failure. They can be found and changed at once, and join the next wave.
/// A world reads each prefab once.
REED_API ReedEntity reed_prefab_spawn(ReedWorld *world, const char *path, ReedEntity parent,
                                      ReedProblems *problems);

/// As reed_scene_check, with the world's own project, components and translator.
REED_API bool reed_scene_check_in(ReedWorld *world, const char *path, ReedProblems *problems,
                                  ReedAssetUses *assets);

/// Makes the world read prefabs afresh from now on. Existing instances do not change.
REED_API void reed_prefab_forget_all(ReedWorld *world);

/// Does outside a tick what the end of one would: syncs, takes new components through their
/// waves, and updates world transforms. Inside a lifecycle callback or a listener it does nothing.
REED_API void reed_scene_settle(ReedWorld *world);

/// As reed_scene_settle, but with no waves, for a world that is looked at and does not run.
REED_API void reed_scene_place_entities(ReedWorld *world);

/// Writes a scene as it is now, in canonical form. Prefab instances stay instances, and a reference
/// to an entity outside the scene becomes null.
REED_API void reed_scene_write(ReedWorld *world, ReedScene scene, ReedJsonWriter *writer);

/// As reed_scene_write, atomically, to a project-relative path.
REED_API bool reed_scene_save(ReedWorld *world, ReedScene scene, const char *path,
                              ReedError *error);

/// Writes the tick count, the hash and every living entity, with every field.
REED_API void reed_scene_dump(ReedWorld *world, ReedJsonWriter *writer);
