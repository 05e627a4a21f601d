// Making, moving and deleting the project's files. All three are moves, to or from the trash, so
// undoing one never destroys what has been written since.
#include "state.h"

#include <stdio.h>

uint64_t reed_editor_files_revision(const ReedEditor *editor) {
    return editor->files_revision;
}

static bool exists(const ReedEditor *editor, ReedName path) {
    return reed_file_info(editor_absolute(editor, path).text).kind != REED_FILE_MISSING;
}

bool move_on_disk(const ReedEditor *editor, ReedName from, ReedName to, ReedError *error) {
    if (!exists(editor, from)) {
        return reed_error_set(error, reed_name_text(from), "there is no such file");
    }
    if (exists(editor, to)) {
        return reed_error_set(error, reed_name_text(to), "there is a file of that name already");
    }

    ReedPath target = editor_absolute(editor, to);
    ReedError cause;
    return (reed_folder_create(reed_path_parent(target.text).text, &cause) &&
            reed_file_move(editor_absolute(editor, from).text, target.text, &cause)) ||
           reed_error_set(error, reed_name_text(from), "%s", cause.message);
}

static bool move(ReedEditor *editor, ReedName from, ReedName to, bool relinks,
                 ReedProblems *mentions, ReedError *error) {
    bool is_moved = relinks ? relink_move(editor, from, to, mentions, error)
                            : move_on_disk(editor, from, to, error);
    if (is_moved && !relinks) {
        documents_trash(editor, from, to);
        documents_restore(editor, from);
    }
    if (is_moved) {
        editor->files_revision = next_revision(editor);

        // Half of a step may leave nodes that are yet to be derived.
        REED_ARRAY_EACH(document, &editor->documents) {
            document_settle(*document);
        }
        prefabs_refresh(editor, relinks ? CHECK_NOTHING_IS_CURRENT : CHECK_FILES);
    }
    return is_moved;
}

bool files_apply(ReedEditor *editor, const Operation *operation, bool is_undo, ReedError *error) {
    ReedProblems mentions = {0};
    bool is_moved =
        move(editor, is_undo ? operation->to : operation->from,
             is_undo ? operation->from : operation->to, operation->relinks, &mentions, error);
    reed_problems_free(&mentions);
    return is_moved;
}

static bool perform(ReedEditor *editor, const char *name, Operation operation,
                    ReedProblems *mentions, ReedError *error) {
    reed_editor_begin(editor, name);
    bool is_moved = move(editor, operation.from, operation.to, operation.relinks, mentions, error);
    if (is_moved) {
        REED_ARRAY_PUSH(&editor->history.open.operations, operation);
    }
    reed_editor_commit(editor);
    return is_moved;
}

/// Hidden folders belong to tools, and the project's file has its one name.
static bool locate_movable(const ReedEditor *editor, const char *path, ReedName *located,
                           ReedError *error) {
    if (!editor_locate(editor, path, located, error) ||
        !editor_owns(editor, reed_name_text(*located), error)) {
        return false;
    }

    const char *text = reed_name_text(*located);
    if (*text == '.' || strstr(text, "/.")) {
        return reed_error_set(error, path, "the editor leaves names that start with a dot alone");
    }
    return !reed_string_like(reed_string(text), REED_PROJECT_FILE) ||
           reed_error_set(error, path, "the project's file must stay where it is");
}

bool reed_editor_move_file(ReedEditor *editor, const char *from, const char *to,
                           ReedProblems *mentions, ReedError *error) {
    Operation operation = {OPERATION_MOVE, .relinks = true};
    if (!locate_movable(editor, from, &operation.from, error) ||
        !locate_movable(editor, to, &operation.to, error)) {
        return false;
    }

    // A name that differs only by case is found as the old one.
    if (same_name(operation.from, operation.to)) {
        ReedPath folder = reed_path_parent(reed_name_text(operation.from));
        operation.to = reed_name(
            reed_path_join(folder.text, reed_path_name(reed_path_normalize(to).text)).text);
    }
    if (same_name(operation.from, operation.to)) {
        return true;
    }
    if (reed_path_inside(reed_name_text(operation.from), reed_name_text(operation.to))) {
        return reed_error_set(error, from, "a folder cannot be moved into itself");
    }

    ReedProblems unwanted = {0};
    bool is_moved = perform(editor, "Move File", operation, mentions ? mentions : &unwanted, error);
    reed_problems_flush(&unwanted, LOG_CATEGORY);
    reed_problems_free(&unwanted);
    return is_moved;
}

ReedName place_in_trash(ReedEditor *editor, ReedName path) {
    char folder[64];
    snprintf(folder, sizeof folder, STATE_FOLDER "/trash/%s",
             reed_name_text(id_from_bits(reed_random_next(&editor->random))));
    return reed_name(reed_path_join(folder, reed_path_name(reed_name_text(path))).text);
}

bool reed_editor_note_new_file(ReedEditor *editor, const char *path, ReedError *error) {
    Operation operation = {OPERATION_MOVE};
    if (!locate_movable(editor, path, &operation.to, error)) {
        return false;
    }

    reed_editor_begin(editor, "Create File");
    operation.from = place_in_trash(editor, operation.to);
    REED_ARRAY_PUSH(&editor->history.open.operations, operation);
    editor->files_revision = next_revision(editor);
    prefabs_refresh(editor, CHECK_FILES);
    reed_editor_commit(editor);
    return true;
}

bool reed_editor_create_file(ReedEditor *editor, const char *path, ReedString contents,
                             ReedError *error) {
    ReedName located;
    if (!locate_movable(editor, path, &located, error)) {
        return false;
    }
    if (exists(editor, located) || reed_editor_find_document(editor, located)) {
        return reed_error_set(error, path, "there is a file of that name already");
    }

    ReedError cause;
    return reed_file_write(editor_absolute(editor, located).text, contents, &cause)
               ? reed_editor_note_new_file(editor, path, error)
               : reed_error_set(error, path, "%s", cause.message);
}

bool reed_editor_delete_file(ReedEditor *editor, const char *path, ReedError *error) {
    Operation operation = {OPERATION_MOVE};
    if (!locate_movable(editor, path, &operation.from, error)) {
        return false;
    }

    operation.to = place_in_trash(editor, operation.from);
    return perform(editor, "Delete File", operation, NULL, error);
}
