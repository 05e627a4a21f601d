// Reads a scene or a prefab only to find what is wrong with it.
#include "scenes.h"

static bool check(Reading reading, const char *path, ReedAssetUses *assets) {
    ReedProblems unwanted = {0};
    reading.problems = reading.problems ? reading.problems : &unwanted;

    Library library = {0};
    reading.library = &library;
    reading.faulty_file_assets = assets;
    bool is_prefab =
        strstr(reed_path_name(path), ".prefab.") || reed_path_has_suffix(path, ".prefab.json");
    uint32_t errors_before = reading.problems->error_count;
    SceneFile *file = (is_prefab ? read_prefab : read_scene)(&reading, tidy_path(path));
    bool is_sound = file && reading.problems->error_count == errors_before;

    if (file && assets) {
        REED_ARRAY_APPEND(assets, file->assets.items, file->assets.count);
    }
    file_free(is_prefab ? NULL : file);
    library_free(&library);
    log_problems(&unwanted);
    return is_sound;
}

bool reed_scene_check(const ReedProject *project, ReedTypeList types, const char *path,
                      ReedProblems *problems, ReedAssetUses *assets) {
    return check((Reading){project, types, .problems = problems}, path, assets);
}

bool reed_scene_check_in(ReedWorld *world, const char *path, ReedProblems *problems,
                         ReedAssetUses *assets) {
    return check((Reading){reed_world_object(world, "ReedProject"), reed_world_types(world),
                           .problems = problems, .translator = translator_of(world),
                           .reviewed_in = world},
                 path, assets);
}
