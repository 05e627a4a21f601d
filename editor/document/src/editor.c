// The editor's life.
#include "state.h"

#include <reed/clock.h>
#include <reed/swap.h>

#include <time.h>

#define ID_LENGTH 8

ReedName id_from_bits(uint64_t bits) {
    static const char letters[] = "0123456789abcdefghijklmnopqrstuvwxyz";
    char id[ID_LENGTH];
    for (size_t i = 0; i < sizeof id; i++, bits /= sizeof letters - 1) {
        id[i] = letters[bits % (sizeof letters - 1)];
    }
    return reed_name_intern((ReedString){id, sizeof id});
}

ReedName fresh_id(const ReedDocument *document) {
    ReedName id;
    do {
        id = id_from_bits(reed_random_next(&document->editor->id_random));
    } while (reed_map_get(&document->nodes, id.id));
    return id;
}

/// The mount of one of the engine's plugins that a path lies in; null for the project's own files.
static const ReedMount *find_foreign_mount(const ReedEditor *editor, const char *path) {
    uint32_t count;
    const ReedMount *mounts = reed_project_mounts(editor->project, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (reed_path_inside(reed_name_text(mounts[i].path), path) &&
            !reed_path_inside(reed_project_root(editor->project),
                              reed_name_text(mounts[i].folder))) {
            return &mounts[i];
        }
    }
    return NULL;
}

bool editor_owns(const ReedEditor *editor, const char *path, ReedError *error) {
    return !find_foreign_mount(editor, path) ||
           reed_error_set(error, path,
                          "it belongs to a plugin outside the project, and is left alone");
}

bool editor_locate(const ReedEditor *editor, const char *path, ReedName *located,
                   ReedError *error) {
    ReedPath target;
    if (!reed_project_resolve(editor->project, path, &target, NULL) &&
        !reed_project_locate(editor->project, path, &target, error)) {
        return false;
    }

    ReedPath inside = reed_project_path_of(editor->project, target.text);
    *located = reed_name(strcmp(inside.text, ".") != 0 ? inside.text : "");
    return located->id != 0 || reed_error_set(error, path, "name a file inside the project");
}

ReedPath editor_absolute(const ReedEditor *editor, ReedName path) {
    const char *text = reed_name_text(path);
    const ReedMount *mount = find_foreign_mount(editor, text);
    return mount ? reed_path_join(reed_name_text(mount->folder),
                                  reed_path_inside(reed_name_text(mount->path), text))
                 : reed_path_join(reed_project_root(editor->project), text);
}

ReedPath reed_editor_whole_path(const ReedEditor *editor, const char *path) {
    ReedPath home = reed_path_user_home();
    ReedPath tidy = reed_path_normalize(path);
    const char *from_home = home.text[0] ? reed_path_inside("~", tidy.text) : NULL;
    ReedPath whole = from_home ? reed_path_join(home.text, from_home)
                               : reed_path_join(reed_project_root(editor->project), tidy.text);
    return reed_path_absolute(whole.text);
}

/// Ids that two people make must differ, so this is the one seed that is not to repeat.
static uint64_t fresh_seed(const ReedEditor *editor) {
    double now = reed_clock_seconds();
    return reed_hash_bytes(&now, sizeof now, (uintptr_t)editor ^ (uint64_t)time(NULL) << 32);
}

ReedEditor *reed_editor_create(ReedHost *host, ReedProject *project, ReedError *error) {
    return editor_create(host, project, true, error);
}

ReedEditor *editor_create(ReedHost *host, ReedProject *project, bool is_headless,
                          ReedError *error) {
    ReedEditor *editor = REED_NEW(ReedEditor);
    editor->is_headless = is_headless;
    editor->host = host;
    editor->project = project;
    editor->random.state = fresh_seed(editor);
    editor->id_random.state = reed_random_next(&editor->random);

    ReedGameDesc preview = {host, project, .headless = is_headless};
    if (!components_declare(editor, error) ||
        !(editor->preview.game = reed_game_create(&preview, error))) {
        components_free(editor);
        reed_free(editor);
        return NULL;
    }

    add_file_commands(editor);
    add_selection_commands(editor);
    reed_editor_new_scene(editor);
    recoveries_find(editor);

    // It stays open, so that the settings follow its file and the files that it names.
    reed_editor_open_file(editor, REED_PROJECT_FILE, NULL);

    editor_follow_host(editor);
    extensions_create(editor);
    return editor;
}

void reed_editor_destroy(ReedEditor *editor) {
    reed_host_unfollow(editor->host, editor);
    while (editor->extensions.count > 0) {
        Extension extension = editor->extensions.items[editor->extensions.count - 1];
        if (extension.service->destroy) {
            extension.service->destroy(extension.state);
        }
        editor->extensions.count--;
    }
    while (reed_editor_is_in_transaction(editor)) {
        reed_editor_cancel(editor);
    }

    reed_editor_stop_game(editor);
    scripting_free(editor);
    preview_free(&editor->preview);
    journals_finish_flush(editor);
    recoveries_free(editor);
    history_free(&editor->history);
    documents_free(editor);
    prefabs_free(editor);
    components_free(editor);

    REED_ARRAY_FREE(&editor->extensions);
    REED_ARRAY_FREE(&editor->commands);
    REED_ARRAY_FREE(&editor->selection.ids);
    reed_map_free(&editor->selection.members);
    reed_text_free(&editor->own_clipboard);
    reed_free(editor);
}

void reed_editor_seed_ids(ReedEditor *editor, uint64_t seed) {
    editor->id_random.state = seed;
}

ReedHost *reed_editor_host(const ReedEditor *editor) {
    return editor->host;
}

ReedProject *reed_editor_project(const ReedEditor *editor) {
    return editor->project;
}

uint64_t reed_editor_revision(const ReedEditor *editor) {
    return editor->revision;
}

void *reed_editor_extension(const ReedEditor *editor, const ReedEditorExtension *extension) {
    REED_ARRAY_EACH(known, &editor->extensions) {
        if (known->service == extension) {
            return known->state;
        }
    }
    return NULL;
}
