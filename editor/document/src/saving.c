// Keeping documents and their files in step: saving, and noticing what others have saved.
#include "state.h"

#include <reed/file_copy.h>
#include <reed/folder_lock.h>
#include <reed/json_tree.h>
#include <reed/unicode.h>

void version_set(Version *version, ReedBytes bytes, uint64_t hash) {
    reed_free(version->bytes.data);
    *version = (Version){bytes, hash};
}

static bool is_saved_version(const ReedDocument *document, ReedBytes bytes) {
    ReedBytes saved = document->saved.bytes;
    return bytes.data && saved.data
               ? reed_string_equal(reed_bytes_string(bytes), reed_bytes_string(saved))
               : bytes.data == saved.data;
}

/// Gives no bytes for a file that is gone.
static bool read_current(ReedDocument *document, ReedBytes *bytes, ReedError *error) {
    *bytes = (ReedBytes){0};
    document->stamp = reed_file_info(editor_absolute(document->editor, document->info.path).text);
    return document->stamp.kind == REED_FILE_MISSING ||
           editor_read_file(document->editor, document->info.path, bytes, error);
}

/// Takes the bytes as those that the document is compared with from now on.
static void rebase(ReedDocument *document, ReedBytes bytes, uint64_t hash) {
    version_set(&document->saved, bytes, hash);
    document->is_outdated = document->is_unreadable = document->overrules = false;
    document->journal.is_behind = true;
    document->info.revision = next_revision(document->editor);
    journals_catch_up(document->editor);
}

static bool reload(ReedDocument *document, ReedError *error) {
    ReedBytes bytes;
    if (!read_current(document, &bytes, error)) {
        return false;
    }
    if (!bytes.data) {
        return reed_error_set(error, path_of(document), "the file is gone");
    }

    ReedDocument *loaded =
        document_load_like(document, reed_bytes_string(bytes), REED_LOG_WARNING, error);
    if (!loaded) {
        reed_free(bytes.data);
        return false;
    }

    // The journal is to hear of the result, and not of the way there.
    ReedEditor *editor = document->editor;
    reed_editor_begin(editor, "Reload");
    document->type ? (void)custom_replace(document, reed_bytes_string(bytes), NULL)
                   : document_become(document, loaded);
    rebase(document, bytes, document->hash);
    reed_editor_commit(editor);

    if (document->info.is_read_only) {
        history_forget(editor, document);
    }
    document_free(loaded);
    return true;
}

static void keep_edits(ReedDocument *document) {
    ReedBytes bytes;
    ReedDocument *loaded =
        read_current(document, &bytes, NULL)
            ? document_load_like(document, reed_bytes_string(bytes), REED_LOG_DEBUG, NULL)
            : NULL;

    // No document is the same as a file that cannot be loaded.
    rebase(document, bytes, loaded ? loaded->hash : ~document->hash);
    document_free(loaded);
}

bool reed_editor_resolve(ReedEditor *editor, ReedDocument *document, ReedResolution resolution,
                         ReedError *error) {
    if (!history_check_idle(editor, "reload", error)) {
        return false;
    }
    if (document->info.path.id == 0) {
        return reed_error_set(error, NULL, "the scene has no file yet");
    }

    if (resolution == REED_RESOLVE_RELOAD) {
        return reload(document, error);
    }

    bool overrules = document->overrules || document->is_outdated;
    keep_edits(document);
    document->overrules = overrules;
    return true;
}

/// Whether the file has come to hold just what the document does.
static bool has_caught_up(const ReedDocument *document, ReedBytes bytes) {
    ReedDocument *loaded =
        document_load_like(document, reed_bytes_string(bytes), REED_LOG_DEBUG, NULL);
    bool is_same = loaded && loaded->hash == document->hash;
    document_free(loaded);
    return is_same;
}

static void compare_with_file(ReedDocument *document) {
    ReedBytes bytes;
    ReedError error;
    bool is_read = read_current(document, &bytes, &error);
    bool was_outdated = document->is_outdated;
    document->is_outdated = !is_read || !is_saved_version(document, bytes);
    document->is_unreadable = !is_read;

    // With its file gone, the document is all that is left, and so counts as edits.
    if (is_read && document->is_outdated &&
        (!bytes.data || (document_is_modified(document) && has_caught_up(document, bytes)))) {
        keep_edits(document);
    } else if (is_read && document->is_outdated && !document_is_modified(document)) {
        document->is_unreadable = !reload(document, &error);
    }

    if (document->is_unreadable) {
        reed_log_error(REED_LOG_ERROR, LOG_CATEGORY, &error);
    }
    if (document->is_outdated != was_outdated) {
        document->info.revision = next_revision(document->editor);
    }
    reed_free(bytes.data);
}

bool stamps_differ(ReedFileInfo a, ReedFileInfo b) {
    return a.kind != b.kind || a.size != b.size || a.modified != b.modified;
}

void document_check_file(ReedDocument *document) {
    if (document->info.path.id == 0 || reed_editor_is_in_transaction(document->editor)) {
        return;
    }

    ReedFileInfo now = reed_file_info(editor_absolute(document->editor, document->info.path).text);
    bool can_reload_now =
        document->is_outdated && !document->is_unreadable && !document_is_modified(document);
    if (can_reload_now || stamps_differ(now, document->stamp)) {
        compare_with_file(document);
    }
}

void reed_editor_check_files(ReedEditor *editor) {
    if (reed_editor_is_in_transaction(editor)) {
        return;
    }

    ReedError error;
    if (!components_follow_scripts(editor, &error)) {
        reed_log_error(REED_LOG_ERROR, LOG_CATEGORY, &error);
    }

    prefabs_refresh(editor, CHECK_FILES);
    REED_ARRAY_EACH(document, &editor->documents) {
        document_check_file(*document);
        marks_save(*document);
    }
    journals_catch_up(editor);
    journals_start_flush(editor);
}

/// What a file that holds `old` has that a save does not bring along, or null.
static const char *lost_by_saving(const ReedDocument *document, ReedName path, ReedBytes old,
                                  ReedString contents) {
    if (!old.data || reed_string_equal(reed_bytes_string(old), contents)) {
        return NULL;
    }
    if (!same_name(path, document->info.path)) {
        return "its old contents";
    }
    if (document->overrules || !is_saved_version(document, old)) {
        return "the changes that were made on the disk";
    }

    // The canonical form has no place for comments.
    ReedText storage = {0};
    ReedString saved = reed_bytes_string(document->saved.bytes);
    bool loses_comments =
        !document->type && reed_json_has_comments(reed_unicode_decode(saved, &storage));
    reed_text_free(&storage);
    return loses_comments ? "its comments" : NULL;
}

/// What would be `lost` is someone's work too, so the old file goes to the trash first.
static bool replace_file(ReedEditor *editor, ReedName path, ReedString contents, const char *lost,
                         ReedError *error) {
    ReedPath target = editor_absolute(editor, path);
    if (!lost) {
        return reed_file_write(target.text, contents, error);
    }

    ReedName kept = place_in_trash(editor, path);
    ReedPath copy = editor_absolute(editor, kept);
    if (!reed_file_copy(target.text, copy.text, error) ||
        !reed_file_write(target.text, contents, error)) {
        reed_file_remove(copy.text, NULL);
        return false;
    }

    ReedError note;
    reed_error_set(&note, reed_name_text(path), "it is saved without %s; %s has them", lost,
                   reed_name_text(kept));
    reed_log_error(REED_LOG_WARNING, LOG_CATEGORY, &note);
    return true;
}

/// Takes the text. `old` is what the file holds now.
static bool write_to(ReedDocument *document, ReedName path, ReedBytes old, ReedText text,
                     ReedError *error) {
    ReedEditor *editor = document->editor;
    ReedPath target = editor_absolute(editor, path);
    if (same_name(path, document->info.path)) {
        journal_note_saving(document, reed_text_string(&text));
    }

    ReedError cause;
    const char *lost = lost_by_saving(document, path, old, reed_text_string(&text));
    if (!replace_file(editor, path, reed_text_string(&text), lost, &cause)) {
        reed_text_free(&text);
        document->journal.is_wanted = true;
        return reed_error_set(error, reed_name_text(path), "not saved: %s", cause.message);
    }

    document->has_unsaved_marks |= !same_name(path, document->info.path);
    document->info.path = path;
    document->stamp = reed_file_info(target.text);
    document->has_recovered_edits = false;
    rebase(document, bytes_copy(reed_text_string(&text)), document->hash);
    reed_text_free(&text);

    editor->files_revision = next_revision(editor);
    prefabs_refresh(editor, CHECK_FILES);
    return true;
}

static bool save_if_current(ReedDocument *document, ReedError *error) {
    // A file's time is too coarse to be trusted with another person's work.
    compare_with_file(document);
    if (!document_is_modified(document)) {
        return true;
    }
    if (document->is_outdated) {
        document->journal.is_wanted = true;
        return reed_error_set(error, path_of(document),
                              "not saved: the file has changed since it was opened; reload it, or "
                              "choose to keep the edits here");
    }

    ReedText text = {0};
    reed_document_write(document, &text);
    return write_to(document, document->info.path, document->saved.bytes, text, error);
}

static bool save_over(ReedDocument *document, ReedName path, ReedError *error) {
    ReedEditor *editor = document->editor;
    ReedBytes old = {0};
    if (reed_file_info(editor_absolute(editor, path).text).kind == REED_FILE_REGULAR &&
        !editor_read_file(editor, path, &old, error)) {
        return false;
    }

    ReedText text = {0};
    document_write_canonical(document, &text);
    bool is_saved = write_to(document, path, old, text, error);
    reed_free(old.data);
    return is_saved;
}

bool reed_editor_save(ReedEditor *editor, ReedDocument *document, ReedError *error) {
    if (!history_check_idle(editor, "save", error) ||
        !editor_owns(editor, path_of(document), error)) {
        return false;
    }
    if (document->info.path.id == 0 || document->info.is_read_only) {
        return reed_error_set(error, path_of(document), "%s; save it as a JSON file with Save As",
                              document->info.is_read_only ? "the editor cannot write Lua"
                                                          : "the scene has no file yet");
    }

    ReedFolderLock lock = reed_folder_lock(reed_project_root(editor->project));
    bool is_saved = save_if_current(document, error);
    reed_folder_unlock(lock);
    return is_saved;
}

bool editor_locate_new(const ReedEditor *editor, const char *path, ReedDocumentKind kind,
                       ReedName *located, ReedError *error) {
    const char *suffix = kind == REED_DOCUMENT_SCENE    ? ".scene.json"
                         : kind == REED_DOCUMENT_PREFAB ? ".prefab.json"
                                                        : "";
    const char *name = reed_path_name(path);
    if (*name == '\0' || (strchr(name, '.') && !reed_path_has_suffix(name, suffix))) {
        return reed_error_set(error, path, "give the file a name that ends in %s", suffix);
    }

    ReedText whole = {0};
    reed_text_format(&whole, "%s%s", path, strchr(name, '.') ? "" : suffix);
    bool is_located = editor_locate(editor, whole.text, located, error) &&
                      editor_owns(editor, reed_name_text(*located), error);
    reed_text_free(&whole);
    return is_located;
}

bool reed_editor_save_as(ReedEditor *editor, ReedDocument *document, const char *path,
                         ReedError *error) {
    ReedName located = NO_NAME;
    if (!history_check_idle(editor, "save", error) ||
        !editor_locate_new(editor, path, document->info.kind, &located, error)) {
        return false;
    }

    ReedDocument *other = reed_editor_find_document(editor, located);
    other = other == document ? NULL : other;
    if (document->is_project || (other && document_is_modified(other))) {
        return reed_error_set(error, path, "%s",
                              document->is_project ? "the project's file cannot have another name"
                                                   : "that file has unsaved edits; close it first");
    }

    ReedFolderLock lock = reed_folder_lock(reed_project_root(editor->project));
    bool is_saved = save_over(document, located, error);
    reed_folder_unlock(lock);
    if (!is_saved) {
        return false;
    }

    version_set(&document->original, (ReedBytes){0}, 0);
    document->info.is_read_only = false;
    if (other) {
        reed_editor_close(editor, other);
    }
    return true;
}

bool editor_save_modified(ReedEditor *editor, bool includes_scenes, ReedError *error) {
    bool all_saved = true;
    REED_ARRAY_EACH(document, &editor->documents) {
        bool is_wanted = includes_scenes || (*document)->follows_prefab ||
                         (*document)->info.kind != REED_DOCUMENT_SCENE;
        if (is_wanted && document_is_modified(*document)) {
            all_saved &= reed_editor_save(editor, *document, all_saved ? error : NULL);
        }
    }
    return all_saved;
}

bool reed_editor_save_all(ReedEditor *editor, ReedError *error) {
    return editor_save_modified(editor, true, error);
}
