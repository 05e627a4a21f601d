// The editor makes an import's changes itself, so that they can be undone.
#include "importing.h"

#include <reed/importer.h>
#include <reed/log.h>
#include <reed/thread.h>

#include <stdio.h>

struct Importing {
    ReedEditor *editor;
    ReedProject *project; ///< A copy, whose files have the edits that are not saved yet.
    ReedImport *import;
    ReedThread *thread;
    bool has_succeeded;
    ReedError failure;

    ReedMutex *mutex; ///< Guards the rest.
    ImportingProgress progress;
    bool is_stopped;
};

static bool note_progress(void *user, const char *task, float fraction) {
    Importing *importing = user;
    reed_mutex_lock(importing->mutex);
    snprintf(importing->progress.task, sizeof importing->progress.task, "%s", task);
    importing->progress.fraction = fraction;
    bool goes_on = !importing->is_stopped;
    reed_mutex_unlock(importing->mutex);
    return goes_on;
}

static void run(void *user) {
    Importing *importing = user;
    importing->has_succeeded = reed_import_run(importing->import, &importing->failure);

    reed_mutex_lock(importing->mutex);
    importing->progress.has_ended = true;
    reed_mutex_unlock(importing->mutex);
}

static ReedProject *copy_with_edits(const ReedEditor *editor) {
    ReedProject *project = reed_project_copy(reed_editor_project(editor));
    uint32_t count;
    ReedDocument *const *documents = reed_editor_documents(editor, &count);
    for (uint32_t i = 0; i < count; i++) {
        ReedDocumentInfo info = reed_document_info(documents[i]);
        if (info.is_modified && info.path.id != 0) {
            ReedText text = {0};
            reed_document_write(documents[i], &text);
            reed_project_substitute(project, reed_name_text(info.path), reed_text_string(&text));
            reed_text_free(&text);
        }
    }
    return project;
}

Importing *importing_start(ReedEditor *editor, const char *source, const ReedImportOptions *options,
                           ReedError *error) {
    ReedPath whole = reed_editor_whole_path(editor, source);
    Importing *importing = REED_NEW(Importing);
    importing->editor = editor;
    importing->project = copy_with_edits(editor);
    importing->import = reed_import_create(
        &(ReedImportDesc){reed_editor_host(editor), importing->project, whole.text,
                          reed_editor_components(editor), options->replace,
                          .keeps_start_scene = true, note_progress, importing},
        error);
    if (!importing->import) {
        reed_project_close(importing->project);
        reed_free(importing);
        return NULL;
    }

    // In a transaction no module is swapped and no script loaded, so the importer's types last.
    reed_editor_begin(editor, "Import");
    importing->mutex = reed_mutex_create();
    importing->thread = reed_thread_start("import", run, importing);
    if (!importing->thread) {
        run(importing);
    }
    return importing;
}

ImportingProgress importing_progress(Importing *importing) {
    reed_mutex_lock(importing->mutex);
    ImportingProgress progress = importing->progress;
    reed_mutex_unlock(importing->mutex);
    return progress;
}

void importing_stop(Importing *importing) {
    reed_mutex_lock(importing->mutex);
    importing->is_stopped = true;
    reed_mutex_unlock(importing->mutex);
}

static const char *text_of(const ReedJsonValue *value, ReedArena *arena) {
    ReedJsonWriter writer = {0};
    value ? reed_json_write_tree(&writer, value) : (void)0;
    const char *text = reed_arena_string(arena, reed_text_string(&writer.text));
    reed_text_free(&writer.text);
    return text;
}

/// The project's file cannot be moved away, so it is edited.
static bool change_settings(ReedEditor *editor, ReedString contents, ReedError *error) {
    ReedDocument *document = reed_editor_open_file(editor, REED_PROJECT_FILE, error);
    if (!document) {
        return false;
    }

    ReedArena arena = {0};
    ReedText text = {0};
    reed_document_write(document, &text);
    const ReedJsonValue *present = reed_json_parse("", reed_text_string(&text), &arena, NULL);
    const ReedJsonValue *wanted = reed_json_parse(REED_PROJECT_FILE, contents, &arena, error);

    const ReedType *top = REED_TYPE(ReedProjectSettings);
    bool is_done = wanted != NULL;
    for (uint32_t i = 0; is_done && i < wanted->count; i++) {
        const char *key = wanted->items[i].key;
        const char *json = text_of(&wanted->items[i], &arena);
        bool is_section = !reed_type_find_field(top, reed_string(key));
        is_done = strcmp(json, text_of(reed_json_member(present, key), &arena)) == 0 ||
                  reed_edit_set_json(document, REED_DOCUMENT_DATA, is_section ? key : top->name,
                                     is_section ? NULL : key, json, error);
    }

    reed_text_free(&text);
    reed_arena_free(&arena);
    return is_done;
}

static bool is_settings(const char *path) {
    return strcmp(path, REED_PROJECT_FILE) == 0;
}

static bool replace_file(ReedEditor *editor, const ReedImportChange *change, ReedString contents,
                         ReedError *error) {
    return reed_editor_delete_file(editor, change->path, error) &&
           (!change->staged || reed_editor_create_file(editor, change->path, contents, error));
}

/// Each is part of the step, so that an undo leaves none behind.
static bool add_folders(ReedEditor *editor, const char *path, const char *target,
                        ReedError *error) {
    ReedPath folder = reed_path_parent(path), absolute = reed_path_parent(target);
    return reed_file_info(absolute.text).kind != REED_FILE_MISSING ||
           (add_folders(editor, folder.text, absolute.text, error) &&
            reed_folder_create(absolute.text, error) &&
            reed_editor_note_new_file(editor, folder.text, error));
}

/// There may be thousands, and each can be made again, so this does not wait for the disk.
static bool add_file(ReedEditor *editor, const ReedImportChange *change, ReedString contents,
                     ReedError *error) {
    if (reed_file_info(change->target).kind != REED_FILE_MISSING) {
        return reed_error_set(error, change->path, "it was made while the import ran");
    }
    if (!add_folders(editor, change->path, change->target, error) ||
        !reed_file_write_cache(change->target, contents, error)) {
        return false;
    }

    bool is_noted = reed_editor_note_new_file(editor, change->path, error);
    if (!is_noted) {
        reed_file_remove(change->target, NULL);
    }
    return is_noted;
}

static bool make_change(ReedEditor *editor, const ReedImportChange *change, ReedError *error) {
    ReedBytes bytes = {0};
    if (change->staged && !reed_file_read(change->staged, REED_SOURCE_SIZE_LIMIT, &bytes, error)) {
        return false;
    }

    ReedString contents = reed_bytes_string(bytes);
    bool is_made = is_settings(change->path) ? change_settings(editor, contents, error)
                   : change->exists          ? replace_file(editor, change, contents, error)
                                             : add_file(editor, change, contents, error);
    reed_free(bytes.data);
    return is_made;
}

static void show_result(ReedEditor *editor, ReedImportResult *result, ReedNameArray *paths) {
    ReedError warning;
    REED_ARRAY_EACH(change, &result->changes) {
        if (paths && !reed_path_has_suffix(change->path, REED_IMPORT_RECORD_SUFFIX)) {
            REED_ARRAY_PUSH(paths, reed_name(change->path));
        }
        if (!change->staged || change->comes_back) {
            reed_log(REED_LOG_INFO, "import", "%s %s", change->path,
                     change->staged ? "was missing, and is written again"
                                    : "is no longer given by the source, and is in .reed/trash");
        }

        ReedDocument *settings =
            is_settings(change->path) ? reed_editor_open_file(editor, change->path, NULL) : NULL;
        if (settings && !reed_editor_save(editor, settings, &warning)) {
            reed_problems_add(&result->losses, REED_LOG_WARNING, &warning);
        }
    }

    // The scene may use components whose scripts have just arrived.
    reed_editor_check_files(editor);
    if (result->scene.id && !reed_editor_open(editor, reed_name_text(result->scene), &warning)) {
        reed_problems_add(&result->losses, REED_LOG_WARNING, &warning);
    }
}

bool importing_finish(Importing *importing, ReedNameArray *paths, ReedProblems *losses,
                      ReedError *error) {
    if (importing->thread) {
        reed_thread_join(importing->thread);
    }

    ReedEditor *editor = importing->editor;
    ReedImportResult *result = reed_import_result(importing->import);
    bool is_done = importing->has_succeeded &&
                   (!importing->is_stopped ||
                    reed_error_set(&importing->failure, NULL, "the import was stopped"));
    REED_ARRAY_EACH(change, &result->changes) {
        is_done = is_done && make_change(editor, change, &importing->failure);
    }

    // A window that closes has ended the transaction already.
    if (reed_editor_is_in_transaction(editor)) {
        (is_done ? reed_editor_commit : reed_editor_cancel)(editor);
    }
    if (is_done) {
        show_result(editor, result, paths);
        *losses = result->losses;
        result->losses = (ReedProblems){0};
    } else if (error) {
        *error = importing->failure;
    }

    reed_import_destroy(importing->import);
    reed_project_close(importing->project);
    reed_mutex_destroy(importing->mutex);
    reed_free(importing);
    return is_done;
}

bool reed_editor_import(ReedEditor *editor, const char *source, const ReedImportOptions *options,
                        ReedNameArray *paths, ReedError *error) {
    ReedProblems losses = {0};
    Importing *importing = importing_start(editor, source, options, error);
    bool is_done = importing && importing_finish(importing, paths, &losses, error);
    reed_problems_flush(&losses, "import");
    reed_problems_free(&losses);
    return is_done;
}
