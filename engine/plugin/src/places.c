// Where a project's modules are built, and where each is loaded from.
#include "finding.h"

#include <reed/hash.h>
#include <reed/library.h>

#include <inttypes.h>
#include <stdio.h>

static bool exists(const char *path) {
    return reed_file_info(path).kind != REED_FILE_MISSING;
}

static bool can_build_in(const char *root) {
    static const char *const folders[] = {".", ".reed", ".reed/build", REED_PROJECT_LIBRARY_FOLDER};
    for (size_t i = 0; i < REED_COUNT(folders); i++) {
        ReedPath folder = reed_path_join(root, folders[i]);
        if (exists(folder.text) && !reed_folder_is_writable(folder.text)) {
            return false;
        }
    }
    return true;
}

ReedPath place_builds(const char *root) {
    if (can_build_in(root)) {
        return reed_path_absolute(root);
    }

    char name[32];
    snprintf(name, sizeof name, "modules/%016" PRIx64, reed_hash_bytes(root, strlen(root), 0));
    return reed_path_join(reed_path_user_cache().text, name);
}

static void note_source(void *has_sources, const char *name) {
    *(bool *)has_sources |= reed_path_has_suffix(name, ".c");
}

static ReedPath library_in(const char *root, const char *file) {
    return reed_path_join(reed_path_join(root, REED_PROJECT_LIBRARY_FOLDER).text, file);
}

ReedPath place_library(const Finding *finding, const ReedModuleInfo *module) {
    ReedPath installed = reed_library_path(module->mention.name);
    if (module->level <= REED_LEVEL_ENGINE_PLUGIN) {
        return installed;
    }

    ReedPath own = library_in(finding->root, reed_path_name(installed.text));
    ReedPath built = library_in(finding->found.build_root, reed_path_name(installed.text));
    if (strcmp(own.text, built.text) == 0) {
        return own;
    }

    // What is not going to be built is taken as the project has it.
    bool has_sources = false;
    reed_folder_walk(module->folder, note_source, &has_sources);
    bool is_built = finding->program != REED_MODULE_RUNTIME || exists(built.text);
    return has_sources && is_built ? built : own;
}
