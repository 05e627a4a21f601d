/// Changing the project's files. Each acts on the disk at once, and is an undo step. Paths are
/// project-relative.
#pragma once

#include <reed/problems.h>

typedef struct ReedEditor ReedEditor;

/// Moves or renames a file or folder, and updates what refers to it: open documents, the project's
/// JSON files and glTF files. Nothing else in those files changes. Each mention that is left, as in
/// a script, is a warning in `mentions`; null logs them.
REED_API bool reed_editor_move_file(ReedEditor *editor, const char *from, const char *to,
                                    ReedProblems *mentions, ReedError *error);

/// Refuses a path that is taken.
REED_API bool reed_editor_create_file(ReedEditor *editor, const char *path, ReedString contents,
                                      ReedError *error);

/// Makes such a step of a file or folder that the caller has just made by other means.
REED_API bool reed_editor_note_new_file(ReedEditor *editor, const char *path, ReedError *error);

/// Moves a file or folder to .reed/trash. Its open documents go too, until that is undone.
REED_API bool reed_editor_delete_file(ReedEditor *editor, const char *path, ReedError *error);

/// Changes when the editor has made, moved, deleted or saved a file.
REED_API uint64_t reed_editor_files_revision(const ReedEditor *editor);
