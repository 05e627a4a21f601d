// The importers of other engines' projects: EDEN's maps and C++, Ogre's meshes, skeletons and
// scripts, and Piccolo's files. The source is the input's folder `source`.
#include "fuzz.h"
#include "ogre_files.h"

#include <reed/conversion.h>

#define EDEN "source/bin/Assets/"

static void seed(void) {
    static const char *const games[] = {"eden_map", "ogre_scripts", "piccolo_level",
                                        "piccolo_animation", "piccolo_world"};
    for (size_t i = 0; i < REED_COUNT(games); i++) {
        FuzzInput input =
            fuzz_split(fuzz_source(reed_arena_format(fuzz_arena(), FUZZ_SEEDS "/%s.txt", games[i])),
                       fuzz_arena());
        fuzz_seed(&input);
    }

    static const char tga[] = "\0\0\x0a\0\0\0\0\0\0\0\0\0\1\0\2\0\x18\0\x80\xff\0\0\0\0\0\xff";
    FuzzFile map = {EDEN "Scenes/Level.lua", reed_string("Entities = {}")};
    FuzzFile skeleton = {EDEN "arm.skeleton", ogre_skeleton()};
    fuzz_seed(&(FuzzInput){{{EDEN "arm.mesh", ogre_mesh("1.100", false)}, skeleton, map}, 3});
    fuzz_seed(&(FuzzInput){{skeleton, {EDEN "old.mesh", ogre_mesh("1.41", true)}, map}, 3});
    fuzz_seed(&(FuzzInput){{{EDEN "textures/a.tga", {tga, sizeof tga - 1}}, map}, 2});
}

static bool run(const FuzzInput *input) {
    (void)input;
    fuzz_need("conversion");
    fuzz_need("eden_import");
    fuzz_need("piccolo_import");

    ReedTypeList types = reed_host_types(fuzz_host());
    ReedProject *project = reed_project_create(fuzz_path("game"), types);
    ReedError error;
    ReedImport *import = reed_import_create(
        &(ReedImportDesc){fuzz_host(), project, fuzz_path("source"), types}, &error);
    bool is_good = fuzz_check(import && reed_import_run(import, &error), &error);
    if (is_good) {
        reed_problems_flush(&reed_import_result(import)->losses, "import");
    }

    if (import) {
        reed_import_destroy(import);
    }
    reed_project_close(project);
    return is_good;
}

FUZZ_TARGET(projects);
