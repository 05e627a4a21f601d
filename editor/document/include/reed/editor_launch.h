/// How `reed edit` reaches the editor's library, and how that reaches its window.
#pragma once

#include <reed/project.h>
#include <reed/text.h>

typedef struct ReedEditor ReedEditor;

typedef struct ReedEditorOptions {
    const char *scene;      ///< Null selects the start scene.
    const char *script;     ///< A Lua file to run first, or null.
    const char *recording;  ///< For the window to replay, or null.
    const char *screenshot; ///< Where to save a picture of the window, or null.
    uint32_t width, height; ///< Of the window; zero leaves the choice to it.
    bool headless;
    bool recovers; ///< Takes up the journal's edits without asking.
} ReedEditorOptions;

#define REED_EDITOR_LAUNCHER_SERVICE "editor launcher"

typedef struct ReedEditorLauncher {
    /// Runs an editor to its end, logging whatever goes wrong.
    bool (*run)(ReedHost *host, ReedProject *project, const ReedEditorOptions *options);

    /// Appends the Lua language server's annotations for the `editor` table.
    void (*write_annotations)(const ReedHost *host, ReedText *text);
} ReedEditorLauncher;

#define REED_EDITOR_WINDOW_SERVICE "editor window"

typedef struct ReedEditorWindow {
    /// Shows the editor until the user closes it. The scene is open, and the script has run.
    /// Unsaved edits stay in the journal, unless reed_editor_discard_edits is called.
    /// `failure` tells why the scene did not open, and is null if it did.
    bool (*run)(ReedEditor *editor, const ReedEditorOptions *options, const ReedError *failure,
                ReedError *error);
} ReedEditorWindow;
