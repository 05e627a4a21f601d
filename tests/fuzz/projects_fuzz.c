// The importers of other engines' projects: EDEN's maps and C++, Ogre's meshes, skeletons and
// scripts, and Piccolo's files. The source is the input's folder `source`.
#include "fuzz.h"
#include "ogre_files.h"

#include <reed/conversion.h>

#define EDEN "source/bin/Assets/"

static void seed_with_image(const char *name, const char *image) {
    FuzzInput input = fuzz_stored_seed(name);
    fuzz_add(&input, image, fuzz_source(FUZZ_SEEDS "/dots.png"));
    fuzz_seed(&input);
}

/// Nothing is written to the project unless it `commits`.
static bool import_source(bool commits) {
    fuzz_need("conversion");
    fuzz_need("eden_import");
    fuzz_need("piccolo_import");

    ReedTypeList types = reed_host_types(fuzz_host());
    ReedProject *project = reed_project_create(fuzz_path("game"), types);
    ReedImportDesc desc = {fuzz_host(), project, fuzz_path("source"), types};
    ReedError error;
    ReedImport *import = reed_import_create(&desc, &error);
    bool is_good = fuzz_check(import && reed_import_run(import, &error) &&
                                  (!commits || reed_import_commit(import, &error)),
                              &error);
    if (is_good) {
        ReedImportResult *result = reed_import_result(import);
        reed_problems_flush(&result->losses, "import");
        REED_ARRAY_EACH(change, &result->changes) {
            REED_ASSERT(reed_path_inside(reed_project_root(project), change->target));
        }
    }

    if (import) {
        reed_import_destroy(import);
    }
    reed_project_close(project);
    return is_good;
}

static void add_imported(void *input, const char *name) {
    const char *path = reed_arena_format(fuzz_arena(), "game/%s", name);
    if (reed_path_has_suffix(name, ".json")) {
        ReedString text = fuzz_read(path);
        fuzz_add(input, path,
                 strstr(name, ".scene.") ? fuzz_edit(text, "\"Hero\"", "\"Me\"") : text);
    }
}

/// A game that has been imported, and has since been changed on both sides.
static void seed_second_import(void) {
    FuzzInput input = fuzz_stored_seed("piccolo_level");
    for (uint32_t i = 0; i < input.count; i++) {
        fuzz_write(input.files[i].path, input.files[i].bytes);
    }
    REED_ASSERT(import_source(true));

    input.files[0].bytes = fuzz_edit(input.files[0].bytes, "-16", "-3");
    reed_folder_walk(fuzz_path("game"), add_imported, &input);
    fuzz_seed(&input);
}

static void seed(void) {
    seed_with_image("eden_map", EDEN "a.png");
    seed_with_image("ogre_scripts", EDEN "a.png");
    seed_with_image("piccolo_level", "source/asset/a.png");
    seed_with_image("piccolo_animation", "source/asset/a.png");
    seed_with_image("piccolo_world", "source/asset/a.png");
    seed_second_import();

    static const char tga[] = "\0\0\x0a\0\0\0\0\0\0\0\0\0\1\0\2\0\x18\0\x80\xff\0\0\0\0\0\xff";
    FuzzFile map = {EDEN "Scenes/Level.lua", reed_string("Entities = {}")};
    FuzzFile skeleton = {EDEN "arm.skeleton", ogre_skeleton()};
    fuzz_seed(&(FuzzInput){{{EDEN "arm.mesh", ogre_mesh("1.100", false)}, skeleton, map}, 3});
    fuzz_seed(&(FuzzInput){{skeleton, {EDEN "old.mesh", ogre_mesh("1.41", true)}, map}, 3});
    fuzz_seed(&(FuzzInput){{{EDEN "textures/a.tga", {tga, sizeof tga - 1}}, map}, 2});
}

static bool run(const FuzzInput *input) {
    (void)input;
    return import_source(false);
}

FUZZ_TARGET(projects);
