/// Exporting the game from the editor.
#pragma once

#include <reed/editor.h>

/// Saves every edit, and does what `reed export` does, waiting until that is over. A relative
/// `folder` starts from the project's.
REED_FUNCTION(.name = "editor.export")
REED_API bool reed_editor_export(ReedEditor *editor, const char *folder, ReedError *error);
