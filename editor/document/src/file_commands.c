// The commands of the File menu, and undoing.
#include "script_functions.h"
#include "state.h"

static bool new_scene(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument, (void)error;
    reed_editor_new_scene(editor);
    return true;
}

static bool open_file(ReedEditor *editor, void *user, const char *path, ReedError *error) {
    (void)user;
    return reed_editor_open(editor, path, error);
}

bool editor_save_shown(ReedEditor *editor, ReedError *error) {
    // Settings are worth saving even if the scene cannot be.
    bool is_saved = reed_editor_save(editor, editor->document, error);
    return editor_save_modified(editor, false, is_saved ? error : NULL) && is_saved;
}

static bool save(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    return editor_save_shown(editor, error);
}

static bool save_as(ReedEditor *editor, void *user, const char *path, ReedError *error) {
    (void)user;
    return reed_editor_save_as(editor, editor->document, path, error);
}

static bool save_all(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    return reed_editor_save_all(editor, error);
}

static bool reload(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    reed_editor_check_files(editor);
    return reed_editor_resolve(editor, editor->document, REED_RESOLVE_RELOAD, error);
}

static bool keep_edits(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    bool all_kept = true;
    REED_ARRAY_EACH(document, &editor->documents) {
        all_kept &= !reed_document_info(*document).has_conflict ||
                    reed_editor_resolve(editor, *document, REED_RESOLVE_KEEP, error);
    }
    return all_kept;
}

static bool close_file(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user;
    if (document_is_modified(editor->document) && !same_text(argument, "discard")) {
        return reed_error_set(error, path_of(editor->document),
                              "it has unsaved edits; save it, or close it with \"discard\"");
    }
    reed_editor_close(editor, editor->document);
    return true;
}

static bool undo(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    return reed_editor_undo(editor, error);
}

static bool redo(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)user, (void)argument;
    return reed_editor_redo(editor, error);
}

static bool is_idle(ReedEditor *editor, void *user) {
    (void)user;
    return !reed_editor_is_in_transaction(editor);
}

static bool has_file(ReedEditor *editor, void *user) {
    return is_idle(editor, user) && editor->document->info.path.id != 0;
}

static bool has_conflict(ReedEditor *editor, void *user) {
    bool any = false;
    REED_ARRAY_EACH(document, &editor->documents) {
        any |= reed_document_info(*document).has_conflict;
    }
    return any && is_idle(editor, user);
}

static bool can_undo(ReedEditor *editor, void *user) {
    (void)user;
    return reed_editor_undo_name(editor) != NULL;
}

static bool can_redo(ReedEditor *editor, void *user) {
    (void)user;
    return reed_editor_redo_name(editor) != NULL;
}

void add_file_commands(ReedEditor *editor) {
    static const ReedCommand commands[] = {
        {"new_scene", "New Scene", "File", "Ctrl+N", new_scene, is_idle},
        {"open", "Open", "File", "Ctrl+O", open_file, is_idle, .argument = REED_ARGUMENT_FILE},
        {"save", "Save", "File", "Ctrl+S", save, is_idle, .starts_group = true},
        {"save_as", "Save As", "File", "Ctrl+Shift+S", save_as, is_idle,
         .argument = REED_ARGUMENT_NEW_FILE, .example = "scenes/new.scene.json"},
        {"save_all", "Save All", "File", "Ctrl+Alt+S", save_all, is_idle},
        {"reload", "Reload from Disk", "File", NULL, reload, has_file, .starts_group = true},
        {"keep_edits", "Keep Edits over Changed Files", NULL, NULL, keep_edits, has_conflict},
        {"close", "Close", "File", "Ctrl+W", close_file, is_idle},
        {"undo", "Undo", "Edit", "Ctrl+Z", undo, can_undo},
        {"redo", "Redo", "Edit", "Ctrl+Shift+Z", redo, can_redo},
    };

    for (size_t i = 0; i < REED_COUNT(commands); i++) {
        reed_editor_add_command(editor, &commands[i]);
    }
}
