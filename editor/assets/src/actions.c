#include "catalog.h"

#include <reed/asset_actions.h>
#include <reed/audio.h>
#include <reed/file_copy.h>
#include <reed/launch.h>
#include <reed/process.h>

#include <stdio.h>

#define TEXT_EDITOR_VARIABLE "REED_TEXT_EDITOR"

#define NO_PATH ((ReedName){0})

/// The path as the disk spells it, or false when there is nothing there.
static bool find(const ReedEditor *editor, const char *path, ReedPath *found, ReedError *error) {
    const ReedProject *project = reed_editor_project(editor);
    ReedPath absolute;
    if (strcmp(reed_path_normalize(path).text, ".") == 0) {
        found->text[0] = '\0';
        return true;
    }

    // Of the folder of plugins, the project knows only what is mounted.
    bool is_resolved = reed_project_resolve(project, path, &absolute, NULL);
    if (!is_resolved && !reed_path_resolve(reed_project_root(project), path, &absolute, error)) {
        return false;
    }
    *found = reed_project_path_of(project, absolute.text);
    return true;
}

static ReedPath on_disk(const ReedEditor *editor, const char *path) {
    const ReedProject *project = reed_editor_project(editor);
    ReedPath absolute;
    return reed_project_resolve(project, path, &absolute, NULL)
               ? absolute
               : reed_path_join(reed_project_root(project), path);
}

void reed_editor_assets_search(ReedEditor *editor, const char *words, ReedNameArray *paths) {
    ReedCatalog *catalog = reed_editor_catalog(editor);
    ReedIndexArray found = {0};
    reed_catalog_refresh(catalog);
    reed_catalog_search(catalog, words, NULL, &found);
    REED_ARRAY_EACH(index, &found) {
        REED_ARRAY_PUSH(paths, reed_name(catalog->shown.entries.items[*index].path));
    }
    REED_ARRAY_FREE(&found);
}

/// In any letter case, since a game would not tell the two apart.
static bool is_taken(const ReedEditor *editor, const char *path) {
    ReedPath found;
    return find(editor, path, &found, NULL);
}

/// The length of `stem` without a number that free_path has put at its end.
static size_t unnumbered_length(const char *stem, size_t length) {
    size_t end = length;
    while (end > 0 && reed_is_digit(stem[end - 1])) {
        end--;
    }
    return end < length && end > 1 && stem[end - 1] == ' ' ? end - 1 : length;
}

ReedPath free_path(const ReedEditor *editor, const char *path) {
    bool is_folder = reed_file_info(on_disk(editor, path).text).kind == REED_FILE_FOLDER;
    size_t suffix = is_folder ? 0 : reed_file_type_of(reed_editor_host(editor), path).suffix_length;
    size_t stem = strlen(path) - suffix;

    ReedPath candidate = reed_path_normalize(path);
    for (uint32_t number = 2; is_taken(editor, candidate.text); number++) {
        snprintf(candidate.text, sizeof candidate.text, "%.*s %u%s",
                 (int)unnumbered_length(path, stem), path, number, path + stem);
    }
    return candidate;
}

static ReedName copy_in(ReedEditor *editor, const char *source, const char *wanted,
                        ReedError *error) {
    ReedPath path = free_path(editor, wanted);
    ReedPath target;
    bool is_copied = reed_project_locate(reed_editor_project(editor), path.text, &target, error) &&
                     reed_file_copy(source, target.text, error) &&
                     reed_editor_note_new_file(editor, path.text, error);
    return is_copied ? reed_name(path.text) : NO_PATH;
}

ReedName reed_editor_assets_duplicate(ReedEditor *editor, const char *path, ReedError *error) {
    ReedPath found;
    if (!find(editor, path, &found, error)) {
        return NO_PATH;
    }
    if (found.text[0] == '\0') {
        reed_error_set(error, NULL, "the project's own folder cannot be duplicated");
        return NO_PATH;
    }
    return copy_in(editor, on_disk(editor, found.text).text, found.text, error);
}

ReedName reed_editor_assets_import(ReedEditor *editor, const char *source, const char *folder,
                                   ReedError *error) {
    ReedPath tidy = reed_path_normalize(source);
    const char *name = reed_path_name(tidy.text);
    if (*name == '.' || *name == '\0') {
        reed_error_set(error, source, "a name that starts with a dot would be hidden");
        return NO_PATH;
    }

    ReedPath whole = reed_editor_whole_path(editor, source);
    if (reed_path_inside(whole.text, reed_project_root(reed_editor_project(editor)))) {
        reed_error_set(error, source, "this folder holds the project itself");
        return NO_PATH;
    }
    return copy_in(editor, whole.text, path_in(folder, name).text, error);
}

bool reed_editor_assets_select(ReedEditor *editor, const char *path, ReedError *error) {
    ReedPath found;
    if (!find(editor, path, &found, error)) {
        return false;
    }

    ReedName name = reed_name(found.text);
    reed_catalog_select(reed_editor_catalog(editor), &name, name.id != 0);
    return true;
}

bool reed_editor_assets_open(ReedEditor *editor, const char *path, ReedError *error) {
    ReedPath found;
    if (!find(editor, path, &found, error)) {
        return false;
    }

    const char *kind = reed_file_type_of(reed_editor_host(editor), found.text).kind;
    if (strcmp(kind, "scene") == 0 || strcmp(kind, "prefab") == 0) {
        return reed_editor_open(editor, found.text, error);
    }
    if (strcmp(kind, "script") != 0) {
        return reed_editor_assets_select(editor, found.text, error);
    }

    const char *program = reed_environment_get(TEXT_EDITOR_VARIABLE);
    return reed_launch(program && *program ? program : NULL, on_disk(editor, found.text).text,
                       error) ||
           (error && reed_error_set(error, found.text, "%s; set %s to your text editor",
                                    error->message, TEXT_EDITOR_VARIABLE));
}

static ReedAudio *audio_of(const ReedGame *game) {
    return reed_world_object(reed_game_world(game), "ReedAudio");
}

bool reed_editor_assets_listen(ReedEditor *editor, ReedName sound, ReedError *error) {
    ReedCatalog *catalog = reed_editor_catalog(editor);
    const ReedGame *studio = catalog_studio(catalog, error);
    catalog->heard = sound;
    return studio &&
           reed_audio_preview(audio_of(studio), sound.id ? reed_name_text(sound) : NULL, error);
}

ReedName reed_editor_assets_heard(ReedEditor *editor) {
    const ReedCatalog *catalog = reed_editor_catalog(editor);
    return catalog->studio && reed_audio_is_previewing(audio_of(catalog->studio)) ? catalog->heard
                                                                                  : NO_PATH;
}
