// Puts the player on the stage, with its libraries, fonts and licences, and the game's modules.
// All but the project's own come ready from the kit that cmake/PlayerKit.cmake makes.
#include "exporting.h"

#include <reed/file_copy.h>
#include <reed/library.h>
#include <reed/memory.h>
#include <reed/process.h>

#define KIT_FOLDER "player"
#define KIT_PROGRAM "player"
#define KIT_MODULES "modules"
#define LICENSE_FOLDER "licenses"
#define LIBRARY_SIZE_LIMIT REED_MIB(1024)

static const char *const kit_folders[] = {REED_SHIPPED_LIBRARY_FOLDER, LICENSE_FOLDER, "share"};

static bool is_taken(const char *name) {
    for (size_t i = 0; i < REED_COUNT(kit_folders); i++) {
        if (reed_string_like(reed_string(name), kit_folders[i])) {
            return true;
        }
    }
    return reed_string_like(reed_string(name), REED_PACK_FILE) ||
           reed_string_like(reed_string(name), REED_PROJECT_FILE);
}

const char *program_name(Export *export) {
    ReedName game = REED_PROJECT_SETTINGS(export->project, ReedProjectSettings)->name;
    char *name = reed_arena_string(&export->arena, reed_name_string(game));
    for (char *letter = name; *letter; letter++) {
        if (*letter == '/' || *letter == '\\' || (uint8_t)*letter < ' ') {
            *letter = '_';
        }
    }

    if (*name == '.') {
        *name = '_';
    }
    return *name == '\0' || is_taken(name) ? reed_arena_format(&export->arena, "%s_game", name)
                                           : name;
}

static bool copy_kit(const Export *export, const char *kit, ReedError *error) {
    ReedPath player = reed_path_join(kit, KIT_PROGRAM);
    if (reed_file_info(player.text).kind != REED_FILE_REGULAR) {
        return reed_error_set(error, player.text, "the player is missing from this copy of Reed");
    }

    for (size_t i = 0; i < REED_COUNT(kit_folders); i++) {
        if (!reed_file_copy(reed_path_join(kit, kit_folders[i]).text,
                            reed_path_join(export->stage.text, kit_folders[i]).text, error)) {
            return false;
        }
    }

    ReedPath program = reed_path_join(export->stage.text, export->program);
    return reed_file_copy(player.text, program.text, error) &&
           reed_file_make_runnable(program.text, error);
}

/// Debugging information is large, and tells of the maker's computer. The game works with it too,
/// so a machine with no `strip` only gets a warning.
static void strip(const char *library, const char *name) {
    ReedProcess *process =
        reed_process_start((const char *const[]){"strip", "--strip-unneeded", library, NULL}, NULL);
    ReedProcessResult result = process ? reed_process_finish(process) : (ReedProcessResult){1};
    if (result.status != 0) {
        reed_log(REED_LOG_WARNING, REED_EXPORT_LOG_CATEGORY,
                 "cannot run `strip`, so %s keeps its debugging information", name);
    }
    reed_process_result_free(&result);
}

static bool copy_module(const Export *export, const char *kit, const ReedModuleInfo *module,
                        ReedError *error) {
    const char *file = reed_path_name(module->library);
    ReedPath ready = reed_path_join(reed_path_join(kit, KIT_MODULES).text, file);
    ReedPath target =
        reed_path_join(reed_path_join(export->stage.text, REED_SHIPPED_LIBRARY_FOLDER).text, file);
    if (module->level == REED_LEVEL_ENGINE_PLUGIN &&
        reed_file_info(ready.text).kind == REED_FILE_REGULAR) {
        return reed_file_copy(ready.text, target.text, error);
    }

    if (!reed_file_copy(module->library, target.text, error)) {
        return false;
    }
    strip(target.text, module->mention.name);
    return true;
}

typedef struct Notices {
    Export *export;
    const char *from;
    ReedPath to;
} Notices;

static void copy_notice(void *user, const char *name) {
    static const char *const patterns[] = {"licen?e*", "copying*", "notice*"};
    Notices *notices = user;
    for (size_t i = 0; i < REED_COUNT(patterns); i++) {
        ReedError error;
        ReedPath found;
        if (pattern_matches(patterns[i], name) &&
            reed_file_info(reed_path_join(notices->to.text, name).text).kind == REED_FILE_MISSING &&
            reed_path_resolve(notices->from, name, &found, NULL) &&
            !reed_file_copy(found.text, reed_path_join(notices->to.text, name).text, &error)) {
            export_fail(notices->export, &error);
        }
    }
}

/// Copies what looks like a licence at the top of `folder`, to `owner` among the game's licences.
static void copy_notices(Export *export, const char *folder, const char *owner) {
    ReedPath licenses = reed_path_join(export->stage.text, LICENSE_FOLDER);
    Notices notices = {export, folder, reed_path_join(licenses.text, owner)};
    reed_folder_list(folder, copy_notice, &notices);
}

/// Two modules may bring the same library, but not different ones of one name.
static bool copy_shared_library(const Export *export, const char *path, const ReedMention *mention,
                                ReedError *error) {
    ReedPath folder = reed_path_join(export->stage.text, REED_SHIPPED_LIBRARY_FOLDER);
    ReedPath target = reed_path_join(folder.text, reed_path_name(path));
    if (reed_file_info(target.text).kind == REED_FILE_MISSING) {
        return reed_file_copy(path, target.text, error);
    }

    ReedBytes ours = {0};
    ReedBytes theirs = {0};
    bool is_same = reed_file_read(path, LIBRARY_SIZE_LIMIT, &ours, NULL) &&
                   reed_file_read(target.text, LIBRARY_SIZE_LIMIT, &theirs, NULL) &&
                   ours.size == theirs.size && memcmp(ours.data, theirs.data, ours.size) == 0;
    reed_free(ours.data);
    reed_free(theirs.data);
    return is_same ||
           reed_error_set(error, mention->file,
                          "the game has another library called %s, and can load only one",
                          reed_path_name(path));
}

/// The module's own shared libraries, and the licences that lie beside any of its libraries.
static void copy_libraries(Export *export, const ReedModuleInfo *module) {
    REED_ARRAY_EACH(library, &module->libraries) {
        ReedError error;
        ReedPath path;
        if (!reed_path_resolve(module->folder, library->name, &path, &error) ||
            (reed_library_is_shared(path.text) &&
             !copy_shared_library(export, path.text, library, &error))) {
            export_fail(export, &error);
        } else {
            copy_notices(export, reed_path_parent(path.text).text,
                         reed_path_join("libraries", reed_path_name(path.text)).text);
        }
    }
}

bool program_write(Export *export) {
    ReedError error;
    ReedPath kit = reed_path_installed(KIT_FOLDER);
    if (!copy_kit(export, kit.text, &error)) {
        return export_fail(export, &error);
    }

    REED_ARRAY_EACH(module, &export->plugins.modules) {
        if ((*module)->left_out) {
            continue;
        }
        if (!copy_module(export, kit.text, *module, &error)) {
            return export_fail(export, &error);
        }
        copy_libraries(export, *module);
    }

    copy_notices(export, reed_project_root(export->project), "game");
    REED_ARRAY_EACH(plugin, &export->plugins.plugins) {
        if (!(*plugin)->left_out) {
            copy_notices(export, (*plugin)->folder,
                         reed_path_join(REED_PLUGIN_FOLDER, (*plugin)->mention.name).text);
        }
    }
    return export->error_count == 0;
}
