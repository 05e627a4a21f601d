/// All of the editor that needs no window: its documents, selection and scripts. This header brings
/// in the rest of the module. One thread at a time.
#pragma once

#include <reed/commands.h>
#include <reed/edit.h>
#include <reed/editor_extension.h>
#include <reed/editor_files.h>
#include <reed/editor_launch.h>
#include <reed/history.h>
#include <reed/preview.h>

REED_API extern const ReedModule reed_module_document;

/// Both outlive the editor, which starts with a new, empty scene. Runs the project's scripts once,
/// to learn their components. Its games are headless. Null on failure.
REED_API ReedEditor *reed_editor_create(ReedHost *host, ReedProject *project, ReedError *error);

/// Unsaved edits stay in the journal.
REED_API void reed_editor_destroy(ReedEditor *editor);

/// Makes the ids of new entities the same in every run. Otherwise they differ, so that two people's
/// work can be merged.
REED_API void reed_editor_seed_ids(ReedEditor *editor, uint64_t seed);

/// Those that it was created with.
REED_API ReedHost *reed_editor_host(const ReedEditor *editor);
REED_API ReedProject *reed_editor_project(const ReedEditor *editor);

/// The absolute form of a path that the user gives, and that may lead out of the project. A
/// relative one starts from the project's folder, and `~` is the user's.
REED_API ReedPath reed_editor_whole_path(const ReedEditor *editor, const char *path);

/// The components that entities can have, in C or in Lua, by name. Those in Lua last until the next
/// reed_editor_check_files or reed_editor_start_game, which follow changes to the scripts.
REED_API ReedTypeList reed_editor_components(const ReedEditor *editor);

/// Changes with anything that a panel may show: documents, selection, history or commands.
REED_API uint64_t reed_editor_revision(const ReedEditor *editor);

// Documents. Opening one never loses edits: another that has some stays open behind it. One with
// no edits and no history is closed once it is out of sight, so ask for documents each frame.

/// The scene or prefab on show. Never null.
REED_API ReedDocument *reed_editor_document(const ReedEditor *editor);

/// Every open document. Valid until one is opened or closed.
REED_API ReedDocument *const *reed_editor_documents(const ReedEditor *editor, uint32_t *count);

/// The open document whose ReedDocumentInfo has exactly this path, or null.
REED_API ReedDocument *reed_editor_find_document(const ReedEditor *editor, ReedName path);

/// Shows a scene or a prefab, by its project-relative path. Values that are wrong or unknown are
/// kept, with a warning. After a failure, what was on show still is.
REED_API bool reed_editor_open(ReedEditor *editor, const char *path, ReedError *error);

/// `document` is an open scene or prefab. Showing another empties the selection.
REED_API void reed_editor_show(ReedEditor *editor, ReedDocument *document);

/// Shows a new scene, with a camera and a sun.
REED_API void reed_editor_new_scene(ReedEditor *editor);

/// Shows the prefab of the instance that `id` is, or is inside; and returns to where that was done.
REED_API bool reed_editor_open_prefab(ReedEditor *editor, ReedName id, ReedError *error);
REED_API bool reed_editor_go_back(ReedEditor *editor, ReedError *error);

/// Opens any file that the editor can edit without showing it, or finds it if it is open:
/// reed.json, a JSON asset, or one of a ReedDocumentType. Those stay open until closed or deleted.
/// Null on failure.
REED_API ReedDocument *reed_editor_open_file(ReedEditor *editor, const char *path,
                                             ReedError *error);

/// Frees the document, and drops its edits and their history. If it was on show, another is.
/// reed.json stays open, and goes back to what is saved.
REED_API void reed_editor_close(ReedEditor *editor, ReedDocument *document);

/// Writes a document atomically if it is modified. After a failure it still is. Fails in a
/// transaction, and for a document that is read-only, has no path or has a conflict.
REED_API bool reed_editor_save(ReedEditor *editor, ReedDocument *document, ReedError *error);

/// The document is that file from then on. One that is there is replaced. A path with no suffix
/// gets that of the document's kind.
REED_API bool reed_editor_save_as(ReedEditor *editor, ReedDocument *document, const char *path,
                                  ReedError *error);

/// Saves as many as it can; `error` is about the first that it cannot.
REED_API bool reed_editor_save_all(ReedEditor *editor, ReedError *error);

/// Whether any document is modified.
REED_API bool reed_editor_is_modified(const ReedEditor *editor);

/// Removes this editor's journal, for a user who leaves without saving.
REED_API void reed_editor_discard_edits(ReedEditor *editor);

/// Looks at the files of open documents, their prefabs and the scripts, at the cost of one `stat`
/// each. A changed one is reloaded, as an undo step, or has a conflict if it has edits here. In a
/// transaction it does nothing.
REED_API void reed_editor_check_files(ReedEditor *editor);

/// Takes in modules that have started, and C code that has been rebuilt, unless a transaction is
/// open. It is quick, and is to be called as reed_host_poll is.
REED_API void reed_editor_poll(ReedEditor *editor);

typedef enum ReedResolution {
    REED_RESOLVE_KEEP,   ///< The next save replaces the file.
    REED_RESOLVE_RELOAD, ///< Undoing brings the edits back.
} ReedResolution;

/// Ends a conflict between a document and its file. Fails in a transaction, for a scene that has no
/// file, and when a file that is to be reloaded cannot be.
REED_API bool reed_editor_resolve(ReedEditor *editor, ReedDocument *document,
                                  ReedResolution resolution, ReedError *error);

// The selection, which is of the document on show. Deleted entities leave it, and undoing a step
// that changed it restores it.

typedef enum ReedSelectMode {
    REED_SELECT_REPLACE,
    REED_SELECT_ADD,
    REED_SELECT_REMOVE,
    REED_SELECT_TOGGLE,
} ReedSelectMode;

/// Ids that no entity has are passed over. `ids` may be the selection's own.
REED_API void reed_editor_select(ReedEditor *editor, const ReedName *ids, uint32_t count,
                                 ReedSelectMode mode);

/// In the order of selecting, so the last is the one that was picked last. Valid until it changes.
REED_API const ReedName *reed_editor_selection(const ReedEditor *editor, uint32_t *count);
REED_API bool reed_editor_is_selected(const ReedEditor *editor, ReedName id);
REED_API uint64_t reed_editor_selection_revision(const ReedEditor *editor);

/// Neither is an edit: they are remembered under .reed/, and only panels heed a lock.
REED_API void reed_editor_set_hidden(ReedEditor *editor, ReedName id, bool is_hidden);
REED_API void reed_editor_set_locked(ReedEditor *editor, ReedName id, bool is_locked);

/// Where in the world the Create commands put things. A viewport keeps it in front of its camera.
REED_API void reed_editor_set_spawn_point(ReedEditor *editor, ReedVec3 point);
REED_API ReedVec3 reed_editor_spawn_point(const ReedEditor *editor);

/// The system's clipboard, for the Copy and Paste commands. Without one they use the editor's own.
typedef struct ReedEditorClipboard {
    void *user;
    void (*write)(void *user, const char *text);
    void (*read)(void *user, ReedText *text); ///< Appends.
} ReedEditorClipboard;

/// Copies `clipboard`.
REED_API void reed_editor_set_clipboard(ReedEditor *editor, const ReedEditorClipboard *clipboard);

/// Runs a Lua file, which need not be in the project, with the `editor` table.
REED_API bool reed_editor_run_script(ReedEditor *editor, const char *path, ReedError *error);

/// Runs a line of Lua likewise, and appends to `output` what it prints and, if it is an expression,
/// its values. Globals last from one line to the next.
REED_API bool reed_editor_evaluate(ReedEditor *editor, const char *line, ReedText *output,
                                   ReedError *error);
