/// What the Assets panel does, for scripts and other panels. Each that changes the disk is one undo
/// step, and none replaces a file. Those that give a path give the empty one on failure.
#pragma once

#include <reed/editor.h>

/// The paths of the files and folders whose path or kind holds each of the words.
REED_FUNCTION(.name = "editor.assets.search")
REED_API void reed_editor_assets_search(ReedEditor *editor, const char *words,
                                        ReedNameArray *paths REED_PARAMETER(.of = ReedName));

/// Makes a "folder", "scene", "script", "material", "shader", "machine" or "target", and gives its
/// path, which gets the suffix of its kind if it lacks it.
REED_FUNCTION(.name = "editor.assets.create")
REED_API ReedName reed_editor_assets_create(ReedEditor *editor, const char *kind, const char *path,
                                            ReedError *error);

/// Copies a file or folder beside itself, and gives the copy's path.
REED_FUNCTION(.name = "editor.assets.duplicate")
REED_API ReedName reed_editor_assets_duplicate(ReedEditor *editor, const char *path,
                                               ReedError *error);

/// Copies a file or folder from anywhere into a folder of the project, and gives the copy's path,
/// which is numbered if the name is taken. A relative `source` starts from the project's folder.
REED_FUNCTION(.name = "editor.assets.import")
REED_API ReedName reed_editor_assets_import(ReedEditor *editor, const char *source,
                                            const char *folder, ReedError *error);

/// Selects a file or folder, which the inspector then shows.
REED_FUNCTION(.name = "editor.assets.select")
REED_API bool reed_editor_assets_select(ReedEditor *editor, const char *path, ReedError *error);

/// Does what a double click does: shows a scene or a prefab, starts a text editor on a script, and
/// selects anything else.
REED_FUNCTION(.name = "editor.assets.open")
REED_API bool reed_editor_assets_open(ReedEditor *editor, const char *path, ReedError *error);

/// Plays a sound once, in place of the last. With no path, it only stops that.
REED_FUNCTION(.name = "editor.assets.listen")
REED_API bool reed_editor_assets_listen(ReedEditor *editor,
                                        ReedName sound REED_PARAMETER(.optional = true),
                                        ReedError *error);

/// The sound that is being listened to, or the empty name.
REED_API ReedName reed_editor_assets_heard(ReedEditor *editor);
