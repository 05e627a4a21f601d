// The editor's own Lua state, for scripts and for the console's prompt.
#include "scripting.h"

#include "state.h"

#include <reed/script_api.h>

#define SCRIPT_SIZE_LIMIT REED_MIB(64)

/// A script may work through a whole project, but while it runs the window stands still.
#define HEADLESS_SECONDS 86400
#define WINDOW_SECONDS 30

static const char transaction_annotation[] = "\n---Calls `body` and makes one step of all that it "
                                             "does. An error in it takes all that back.\n"
                                             "---@param name string\n"
                                             "---@param body function\n"
                                             "---@return any\n"
                                             "function editor.transaction(name, body, ...) end\n";

static bool open_script(ReedEditor *editor, ReedError *error) {
    REED_ARRAY_PUSH(&editor->libraries,
                    (ReedScriptLibrary){&reed_document_functions, "ReedEditor", editor});
    REED_ARRAY_EACH(extension, &editor->extensions) {
        const ReedEditorExtension *service = extension->service;
        if (service->functions) {
            REED_ARRAY_PUSH(
                &editor->libraries,
                (ReedScriptLibrary){service->functions, service->c_type, extension->state});
        }
    }

    editor->script_project = reed_project_copy(editor->project);
    REED_PROJECT_SETTINGS(editor->script_project, ReedScriptSettings)->time_limit =
        editor->is_headless ? HEADLESS_SECONDS : WINDOW_SECONDS;
    editor->script = reed_script_create(&(ReedScriptDesc){
        editor->script_project, editor->host, .libraries = editor->libraries.items,
        .library_count = editor->libraries.count});
    return reed_script_evaluate(editor->script, NULL, reed_string(editor_lua_files[0].text), NULL,
                                error);
}

static bool evaluate(ReedEditor *editor, const char *name, ReedString source, ReedText *output,
                     ReedError *error) {
    if (editor->is_in_script) {
        return reed_error_set(error, name, "an editor script cannot start another");
    }
    if (!editor->script && !open_script(editor, error)) {
        return false;
    }

    editor->is_in_script = true;
    editor->script_depth = editor->history.starts.count;
    bool went_well = reed_script_evaluate(editor->script, name, source, output, error);
    editor->is_in_script = false;

    if (went_well && editor->history.starts.count > editor->script_depth) {
        went_well = reed_error_set(
            error, name, "editor.begin has no editor.commit, so its edits were taken back");
    }
    while (editor->history.starts.count > editor->script_depth) {
        reed_editor_cancel(editor);
    }
    return went_well;
}

bool reed_editor_run_script(ReedEditor *editor, const char *path, ReedError *error) {
    ReedBytes bytes;
    bool went_well = reed_file_read(path, SCRIPT_SIZE_LIMIT, &bytes, error) &&
                     evaluate(editor, path, reed_bytes_string(bytes), NULL, error);
    reed_free(bytes.data);
    return went_well;
}

bool reed_editor_evaluate(ReedEditor *editor, const char *line, ReedText *output,
                          ReedError *error) {
    return evaluate(editor, "prompt", reed_string(line), output, error);
}

void scripting_free(ReedEditor *editor) {
    if (editor->script) {
        reed_script_destroy(editor->script);
        reed_project_close(editor->script_project);
    }
    REED_ARRAY_FREE(&editor->libraries);
    reed_free(editor->reply);
    editor->script = NULL;
    editor->reply = NULL;
}

void scripting_write_annotations(const ReedHost *host, ReedText *text) {
    REED_ARRAY(const ReedFunction *) functions = {0};
    REED_ARRAY_APPEND(&functions, reed_document_functions.items, reed_document_functions.count);
    REED_SERVICE_EACH(ReedEditorExtension, extension, host, REED_EDITOR_EXTENSION_SERVICE) {
        if (extension->functions) {
            REED_ARRAY_APPEND(&functions, extension->functions->items, extension->functions->count);
        }
    }

    reed_text_add(text,
                  "\n---Only in editor scripts and at the editor's prompt.\n---@class editor\n");
    reed_script_write_library_annotations((ReedFunctionList){functions.items, functions.count},
                                          text);
    reed_text_add(text, transaction_annotation);
    REED_ARRAY_FREE(&functions);
}
