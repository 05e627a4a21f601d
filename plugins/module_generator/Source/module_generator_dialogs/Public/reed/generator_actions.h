/// What the generator's dialogs do, for scripts. Neither is an undo step. Each gives the new
/// folder.
#pragma once

#include <reed/editor.h>

/// How to make a plugin.
REED_STRUCT(.name = "plugin_options")
typedef struct ReedPluginOptions {
    /// Of its module: "Runtime", "Developer" or "Editor".
    ReedName type REED_FIELD(.initial = "Runtime");
    /// When its module starts.
    ReedName phase REED_FIELD(.initial = "Default");
    /// Gives it a script in place of a module.
    bool lua;
} ReedPluginOptions;

/// How to make a module.
REED_STRUCT(.name = "module_options")
typedef struct ReedModuleOptions {
    /// "Runtime", "Developer" or "Editor".
    ReedName type REED_FIELD(.initial = "Runtime");
    /// When it starts.
    ReedName phase REED_FIELD(.initial = "Default");
    /// One of the project's plugins; empty for the project itself.
    ReedName owner;
} ReedModuleOptions;

/// Writes a plugin into the project's plugins/.
REED_FUNCTION(.name = "editor.create_plugin")
REED_API ReedName reed_editor_create_plugin(ReedEditor *editor, const char *name,
                                            const ReedPluginOptions *options, ReedError *error);

/// Writes a module into the project's source/, or into one of its plugins.
REED_FUNCTION(.name = "editor.create_module")
REED_API ReedName reed_editor_create_module(ReedEditor *editor, const char *name,
                                            const ReedModuleOptions *options, ReedError *error);
