// Scenes and prefabs, in JSON and in Lua: loading, reloading, and the three-way merge.
#include "fuzz.h"

#include <reed/merge.h>
#include <reed/scene.h>

#define LATER "later"
#define STORED_PROJECT FUZZ_STORED "/project"

/// With the components that it needs in order to do anything.
static void seed_component(const ReedType *type) {
    const char *name = type->name;
    const char *company = strncmp(name, "ui_", 3) == 0 ? "\"ui_panel\": {}"
                          : strstr(name, "joint")      ? "\"collider\": {}, \"rigid_body\": {}"
                          : strstr(name, "body")       ? "\"collider\": {}"
                          : strstr(name, "camera")     ? "\"camera\": {}"
                                                       : "\"mesh\": {\"model\": \"builtin:cube\"}";
    fuzz_seed_text(reed_arena_format(fuzz_arena(), "%s.scene.json", name),
                   reed_arena_format(fuzz_arena(), "{\"entities\": [{\"components\": {%s, %s}}]}",
                                     fuzz_every_field(type),
                                     strstr(company, name) ? "\"light\": {}" : company));
}

/// Each file under LATER takes the place of its namesake while the game runs.
static void seed_reload(void) {
    FuzzInput input = {0};
    fuzz_add(&input, LATER "/nested.scene.json",
             fuzz_edit(fuzz_source(FUZZ_SEEDS "/nested.scene.json"), "asleep", "awake"));
    fuzz_add(&input, LATER "/inner.prefab.json",
             fuzz_edit(fuzz_source(FUZZ_SEEDS "/inner.prefab.json"), "point", "spot"));
    FUZZ_ADD_FILES(&input, FUZZ_SEEDS, "nested.scene.json", "outer.prefab.json",
                   "inner.prefab.json");
    fuzz_seed(&input);
}

static void seed(void) {
    seed_reload();
    fuzz_need("instance_layers");
    ReedTypeList types = reed_host_types(fuzz_host());
    for (uint32_t i = 0; i < types.count; i++) {
        if (reed_type_is_component(types.items[i]) && !types.items[i]->internal) {
            seed_component(types.items[i]);
        }
    }

    ReedString scene = fuzz_edit(fuzz_source(STORED_PROJECT "/scenes/main.scene.json"),
                                 ", \"clock\": {\"rate\": 2}", "");
    FuzzInput whole = {{{"scenes/main.scene.json", scene}}, 1};
    FUZZ_ADD_FILES(&whole, STORED_PROJECT, "prefabs/lamp.prefab.json", "scripts/keeper.lua",
                   "assets/arm.machine.json", "assets/arm.gltf", "assets/brass.material.json",
                   "assets/mirror.target.json", "assets/lawn.instances", "assets/limb.gltf",
                   "assets/limb.bones.json");
    fuzz_seed(&whole);
    fuzz_seed_each(STORED_PROJECT, ".prefab.json");
    fuzz_seed_each(STORED_PROJECT, ".scene.lua");
    FUZZ_SEED_FILES(FUZZ_SEEDS, "nested.scene.json", "outer.prefab.json", "inner.prefab.json");

    const char *const bases[] = {STORED_PROJECT "/scenes/main.scene.json",
                                 FUZZ_SEEDS "/nested.scene.json"};
    for (size_t i = 0; i < REED_COUNT(bases); i++) {
        ReedString base = fuzz_source(bases[i]);
        ReedString ours =
            fuzz_edit(fuzz_edit(base, "\"Eye\"", "\"Ear\""), "[1, 2, 3]", "[1, 5, 3]");
        ReedString theirs =
            fuzz_edit(fuzz_edit(base, "\"Eye\"", "\"Nose\""), "\"asleep\"", "\"new\"");
        fuzz_seed(&(FuzzInput){{{"ours", ours}, {"theirs", theirs}, {"base", base}}, 3});
    }
}

/// What a merge leaves must be fit to be merged again.
static bool merge(void) {
    ReedTypeList types = reed_host_types(fuzz_host());
    ReedMergeDesc desc = {fuzz_host(),
                          {fuzz_path("base"), fuzz_path("ours"), fuzz_path("theirs")},
                          fuzz_path("main.scene.json"),
                          types,
                          types};
    ReedError error;
    uint32_t conflict_count;
    if (!fuzz_check(reed_merge_files(&desc, &conflict_count, &error), &error)) {
        return false;
    }

    REED_ASSERT(reed_json_parse("ours", fuzz_read("ours"), fuzz_arena(), NULL));
    reed_merge_files(&desc, &conflict_count, NULL);
    return true;
}

static bool reload(ReedProject *project, const char *scene, const FuzzInput *input) {
    ReedGame *game = fuzz_game((ReedGameDesc){.project = project, .reloads = true});
    bool is_good = reed_scene_change(reed_game_world(game), scene, NULL, NULL);
    fuzz_play(game, 1);
    for (const FuzzFile *file = input->files; file < input->files + input->count; file++) {
        if (reed_path_inside(LATER, file->path)) {
            fuzz_write(reed_path_name(file->path), file->bytes);
        }
    }

    is_good = reed_game_reload(game) && is_good;
    fuzz_play(game, 1);
    reed_game_destroy(game);
    return is_good;
}

static bool run(const FuzzInput *input) {
    fuzz_need("instance_layers");
    fuzz_need("conversion");
    if (fuzz_is(input, "ours")) {
        return merge();
    }

    ReedProject *project = fuzz_project();
    const char *path = input->files[0].path, *reloaded = reed_path_inside(LATER, path);
    bool is_good = reloaded ? reload(project, reloaded, input) : fuzz_play_scene(project, path);
    reed_project_close(project);
    return is_good;
}

FUZZ_TARGET(scenes);
