// The module, and one run of `reed edit`.
#include "state.h"

static bool report(const ReedError *error) {
    reed_log_error(REED_LOG_ERROR, LOG_CATEGORY, error);
    return false;
}

static void warn(const char *path, const char *message) {
    ReedError error;
    reed_error_set(&error, *path ? path : "untitled scene", "%s", message);
    reed_log_error(REED_LOG_WARNING, LOG_CATEGORY, &error);
}

/// Each step is taken even if one before it fails, since a window opens regardless.
static bool open_first_scene(ReedEditor *editor, const ReedEditorOptions *options,
                             ReedError *error) {
    ReedName start = REED_PROJECT_SETTINGS(editor->project, ReedProjectSettings)->start_scene;
    bool is_open =
        reed_editor_open(editor, options->scene ? options->scene : reed_name_text(start), error) ||
        report(error);

    if (options->recovers && editor->recoveries.count == 0) {
        reed_log(REED_LOG_INFO, LOG_CATEGORY, "there is nothing to recover");
    }

    // Recovering shows the scene that had the edits, unless one was asked for.
    if (options->recovers && editor->recoveries.count > 0) {
        is_open = (reed_editor_recover(editor, error) &&
                   (!options->scene || reed_editor_open(editor, options->scene, error))) ||
                  report(error);
    }

    for (uint32_t i = 0; options->headless && i < editor->recoveries.count; i++) {
        warn(reed_name_text(editor->recoveries.items[i].path),
             "the journal has unsaved edits from an earlier run; --recover takes them up");
    }
    return is_open;
}

/// What a script chose not to save is not for the next start to offer. What it recovered still is,
/// and so is all that is unsaved once a save has failed, since that ends a save of several files.
static void drop_script_edits(ReedEditor *editor) {
    bool has_failed_to_save = false;
    REED_ARRAY_EACH(item, &editor->documents) {
        has_failed_to_save |= (*item)->journal.is_wanted;
    }

    REED_ARRAY_EACH(item, &editor->documents) {
        ReedDocument *document = *item;
        if (document_is_modified(document) && document->has_recovered_edits) {
            warn(path_of(document), "the recovered edits were not saved, and stay in the journal");
        } else if (document_is_modified(document) && has_failed_to_save) {
            warn(path_of(document),
                 document->journal.file && !document->journal.is_behind
                     ? "its edits could not be saved, and stay in the journal; --recover takes "
                       "them up"
                     : "its edits could not be saved, nor all be kept in the journal");
        } else if (document_is_modified(document)) {
            warn(path_of(document), "its edits were not saved; editor.save() does that");
            journal_close(&document->journal, true);
        }
    }
}

static bool run_headless(ReedEditor *editor, const ReedEditorOptions *options) {
    ReedError error;
    bool went_well = open_first_scene(editor, options, &error) &&
                     ((options->script ? reed_editor_run_script(editor, options->script, &error)
                                       : reed_editor_save_all(editor, &error)) ||
                      report(&error));
    drop_script_edits(editor);
    return went_well;
}

static bool run_in_window(ReedEditor *editor, const ReedEditorOptions *options) {
    ReedError failure;
    bool is_open = open_first_scene(editor, options, &failure);

    ReedError error;
    if (options->script && !reed_editor_run_script(editor, options->script, &error)) {
        report(&error);
    }

    const ReedEditorWindow *window = reed_host_service(editor->host, REED_EDITOR_WINDOW_SERVICE);
    bool went_well =
        window ? window->run(editor, options, is_open ? NULL : &failure, &error)
               : reed_error_set(&error, NULL, "this editor has no window; use --headless");
    return went_well || report(&error);
}

static bool run(ReedHost *host, ReedProject *project, const ReedEditorOptions *options) {
    ReedError error;
    ReedEditor *editor = editor_create(host, project, options->headless, &error);
    if (!editor) {
        return report(&error);
    }

    bool went_well = (options->headless ? run_headless : run_in_window)(editor, options);
    reed_editor_destroy(editor);
    return went_well;
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedEditorLauncher launcher = {run, scripting_write_annotations};
    reed_host_provide(host, REED_EDITOR_LAUNCHER_SERVICE, &launcher);
    return true;
}

// Its types and functions are not the host's, since games are not to see them.
REED_MODULE(document, .dependencies = {"runtime"}, .startup = startup);
