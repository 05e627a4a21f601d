/// What the Plugins panel shows and does, for scripts and other panels.
#pragma once

#include <reed/editor.h>

/// A module of a plugin.
REED_STRUCT(.name = "module_status")
typedef struct ReedModuleStatus {
    ReedName name;
    /// "Runtime", "Developer" or "Editor".
    ReedName type;
    /// Such as "Default".
    ReedName phase;
    /// Whether this editor has its code.
    bool loaded;
    /// Why the next start will leave it out, or empty.
    ReedName left_out;
} ReedModuleStatus;

/// A plugin, as reed.json with its unsaved edits has it.
REED_STRUCT(.name = "plugin_status")
typedef struct ReedPluginStatus {
    ReedName name;
    /// Its friendly name, or else its name.
    ReedName title;
    ReedName description;
    ReedName version;
    ReedName author;
    ReedName category;
    /// The descriptor's `created_by_url`.
    ReedName author_url;
    ReedName docs_url;
    ReedName marketplace_url;
    ReedName support_url;
    /// Absolute.
    ReedName folder;
    /// Whether it comes with the engine.
    bool built_in;
    /// By the project, by default, or by a plugin that needs it.
    bool enabled;
    /// Whether this editor started with it, or has since loaded its code.
    bool loaded;
    /// Whether the next start will differ in that.
    bool needs_restart;
    /// Why the next start will leave it out, or empty.
    ReedName left_out;
    ReedList modules REED_FIELD(.of = ReedModuleStatus);
} ReedPluginStatus;

typedef REED_ARRAY(ReedPluginStatus) ReedPluginStatuses;

/// Every plugin that the project can see: its own by name, and then the engine's.
REED_FUNCTION(.name = "editor.plugins.list")
REED_API void reed_editor_list_plugins(ReedEditor *editor, ReedPluginStatuses *plugins
                                       REED_PARAMETER(.of = ReedPluginStatus));

/// Turns a plugin on or off in reed.json, as one undo step. Once that is saved, it takes effect at
/// the next start.
REED_FUNCTION(.name = "editor.plugins.enable")
REED_API bool reed_editor_enable_plugin(ReedEditor *editor, const char *name,
                                        bool enabled REED_PARAMETER(.initial = true),
                                        ReedError *error);
