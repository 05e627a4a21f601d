/// Undo, and the journal that outlasts a crash. An editor has one history for all its documents.
///
///     reed_editor_begin(editor, "Move");      // as a drag starts
///     reed_edit_set(...);                     // in each frame
///     reed_editor_commit(editor);             // or reed_editor_cancel
#pragma once

#include <reed/document.h>

typedef struct ReedEditor ReedEditor;

/// Edits show at once, and become one step with the outermost commit, which writes them to the
/// journal. A transaction that changed nothing leaves no step. Until it ends, saving and undoing
/// fail. Transactions nest, and the outermost gives the step its `name`, which is copied.
REED_API void reed_editor_begin(ReedEditor *editor, const char *name);
REED_API void reed_editor_commit(ReedEditor *editor);

/// Takes back all since the matching reed_editor_begin.
REED_API void reed_editor_cancel(ReedEditor *editor);

/// Whether a reed_editor_begin has yet to be committed or cancelled.
REED_API bool reed_editor_is_in_transaction(const ReedEditor *editor);

/// The name of the step that would be taken; null when none can be.
REED_API const char *reed_editor_undo_name(const ReedEditor *editor);
REED_API const char *reed_editor_redo_name(const ReedEditor *editor);

/// Each also shows the scene or prefab that the step concerns. Fails when there is no step, and
/// when a file cannot be moved or loaded; the next try passes over that file.
REED_API bool reed_editor_undo(ReedEditor *editor, ReedError *error);
REED_API bool reed_editor_redo(ReedEditor *editor, ReedError *error);

/// Edits to one file that an editor left unsaved when it ended.
REED_STRUCT(.name = "recovery")
typedef struct ReedRecovery {
    /// Empty for a scene that was never saved.
    ReedName path;
    /// How many steps there are.
    uint32_t steps;
    /// The file is no longer the one that they were made on.
    bool file_changed;
} ReedRecovery;

/// Those found as the editor started, oldest first. They stay on disk until one of the next two.
REED_API const ReedRecovery *reed_editor_recoveries(const ReedEditor *editor, uint32_t *count);

/// Opens each file and makes its edits again, as steps that can be undone. Nothing is saved.
REED_API bool reed_editor_recover(ReedEditor *editor, ReedError *error);
REED_API void reed_editor_discard_recoveries(ReedEditor *editor);
