// Decides which of the project's and its plugins' files ship.
#include "exporting.h"

#include <reed/color_table.h>
#include <reed/library.h>
#include <reed/recording.h>
#include <reed/target.h>

typedef struct Folder {
    Export *export;
    const char *path; ///< Project-relative.
    const char *real; ///< Absolute, with no link on it.
    bool is_behind_link;
} Folder;

/// What games are made from, but never read. A pattern with `!` can bring them back.
static bool is_for_makers(const char *path) {
    static const char *const suffixes[] = {
        ".c",     ".h",      ".cc", ".cpp",         ".hpp",
        ".inl",   ".inc",    ".a",  ".py",          ".pyc",
        ".blend", ".blend1", "~",   ".import.json", REED_MODULE_FILE_SUFFIX};
    for (size_t i = 0; i < REED_COUNT(suffixes); i++) {
        if (reed_path_has_suffix(path, suffixes[i])) {
            return true;
        }
    }
    return strcmp(path, "compile_commands.json") == 0 || reed_path_is_for_tests(path) ||
           reed_library_is_shared(path);
}

static void add_file(const Folder *folder, const char *path) {
    Export *export = folder->export;
    ReedAssetKind kind;
    bool is_cooked_only = reed_asset_kind_of(export->host, path, &kind) &&
                          !reed_path_has_suffix(path, REED_TARGET_SUFFIX) &&
                          !patterns_select(export->settings->keep_sources, path, false) &&
                          !reed_color_table_is_strip(export->project, path);

    // A walk of the project does not follow links to folders, so one of the pack must not.
    ExportFile file = {reed_arena_string(&export->arena, reed_string(path)),
                       (folder->is_behind_link ? REED_PACK_UNLISTED : 0) |
                           (is_cooked_only ? REED_PACK_COOKED_ONLY : 0)};
    REED_ARRAY_PUSH(&export->files, file);
}

static void look_at(void *user, const char *name);

static void look_inside(const Folder *parent, const char *path, const char *found) {
    ReedPath real = reed_path_absolute(found);
    bool is_link = strcmp(real.text, found) != 0;
    bool may_loop = parent->is_behind_link || reed_path_inside(real.text, parent->real);
    if (!(is_link && may_loop) && !destination_is_export(real.text)) {
        Folder folder = {parent->export, path, real.text, parent->is_behind_link || is_link};
        reed_folder_list(real.text, look_at, &folder);
    }
}

static void look_at(void *user, const char *name) {
    const Folder *folder = user;
    ReedPath path = reed_path_join(folder->path, name);
    ReedPath found = reed_path_join(folder->real, name);
    ReedFileKind kind = reed_file_info(found.text).kind;
    if (kind == REED_FILE_MISSING || kind == REED_FILE_OTHER ||
        reed_string_like(reed_string(path.text), REED_PLUGIN_FOLDER)) {
        return;
    }

    // What no path can reach is out of the game's reach in the editor too.
    ReedError error;
    ReedPath reached;
    if (strchr(name, '\\') ||
        !reed_project_resolve(folder->export->project, path.text, &reached, &error)) {
        reed_error_set(&error, path.text, "it is left out: %s",
                       strchr(name, '\\') ? "its name has a backslash" : error.message);
        if (!patterns_select(folder->export->settings->exclude, path.text, false)) {
            reed_log_error(REED_LOG_WARNING, REED_EXPORT_LOG_CATEGORY, &error);
        }
    } else if (kind == REED_FILE_FOLDER) {
        look_inside(folder, path.text, found.text);
    } else {
        add_file(folder, path.text);
    }
}

static bool matches_any_file(const Export *export, const char *pattern) {
    REED_ARRAY_EACH(file, &export->files) {
        if (pattern_matches(pattern, file->path)) {
            return true;
        }
    }
    return false;
}

/// A misspelt pattern would ship what was meant to stay behind.
static void warn_of_idle_patterns(const Export *export, const char *key, ReedList patterns) {
    uint32_t count;
    const ReedName *items = reed_list_items(patterns, sizeof *items, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!matches_any_file(export, reed_name_text(items[i]))) {
            ReedError warning;
            reed_error_set(&warning, REED_PROJECT_FILE, "\"%s\" in \"export.%s\" matches no file",
                           reed_name_text(items[i]), key);
            reed_log_error(REED_LOG_WARNING, REED_EXPORT_LOG_CATEGORY, &warning);
        }
    }
}

static bool is_excluded(const Export *export, const char *path) {
    return !reed_string_like(reed_string(path), REED_PROJECT_FILE) &&
           patterns_select(export->settings->exclude, path, is_for_makers(path));
}

void survey_files(Export *export) {
    Folder root = {export, ".", reed_project_root(export->project)};
    reed_folder_list(root.real, look_at, &root);

    uint32_t count;
    const ReedMount *mounts = reed_project_mounts(export->project, &count);
    for (uint32_t i = 0; i < count; i++) {
        Folder mount = {export, reed_name_text(mounts[i].path), reed_name_text(mounts[i].folder)};
        reed_folder_list(mount.real, look_at, &mount);
    }

    warn_of_idle_patterns(export, "exclude", export->settings->exclude);
    warn_of_idle_patterns(export, "keep_sources", export->settings->keep_sources);
    REED_ARRAY_REMOVE_IF(file, &export->files, is_excluded(export, file->path));
}
