/// The games that are made from the editor's documents.
#pragma once

#include <reed/document.h>
#include <reed/game.h>
#include <reed/timeline.h>

typedef struct ReedEditor ReedEditor;

/// A game that shows the current document. It has no scripts, nothing ticks it, and hidden entities
/// are inactive in it. Each call takes in the edits since the last, at the cost of those alone, and
/// updates world transforms. It is the same game for as long as the editor lasts.
REED_API ReedGame *reed_editor_preview(ReedEditor *editor);

/// Both are as of the last reed_editor_preview, and give null for what has no counterpart.
REED_API ReedEntity reed_editor_preview_entity(const ReedEditor *editor, ReedName id);
REED_API ReedName reed_editor_preview_id(const ReedEditor *editor, ReedEntity entity);

/// Writes the entity into the preview afresh, after something has changed it there.
REED_API void reed_editor_refresh_preview(ReedEditor *editor, ReedName id);

/// Makes the running game: the current scene, or the one that a prefab was opened from, with its
/// scripts and with every unsaved edit. The caller ticks it. Null, with the problems logged, when
/// it cannot be loaded.
REED_API ReedGame *reed_editor_start_game(ReedEditor *editor, ReedError *error);

/// Destroys the running game and its timeline, if there is one. Starting another does this too.
REED_API void reed_editor_stop_game(ReedEditor *editor);

/// The same from the start of a recording, whose file may be anywhere.
REED_API ReedGame *reed_editor_start_replay(ReedEditor *editor, const char *path, ReedError *error);

/// Both are null when none is running.
REED_API ReedGame *reed_editor_running_game(const ReedEditor *editor);
REED_API ReedTimeline *reed_editor_timeline(const ReedEditor *editor);

/// The entity of the running game that panels show. It starts as the one that was selected.
REED_API ReedEntity reed_editor_running_selection(const ReedEditor *editor);
REED_API void reed_editor_select_running(ReedEditor *editor, ReedEntity entity);
