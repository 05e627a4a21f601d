/// What menus, keys and the palette can do. Scripts run each with `editor.run(name)`.
#pragma once

#include <reed/error.h>

typedef struct ReedEditor ReedEditor;

/// What a command's argument is. The window asks the user for it.
typedef enum ReedCommandArgument {
    REED_ARGUMENT_NONE,
    REED_ARGUMENT_FILE,     ///< An existing file that ends with `example`; or a scene or prefab.
    REED_ARGUMENT_NEW_FILE, ///< A project-relative path to write to.
} ReedCommandArgument;

/// Strings and `user` outlive the editor.
typedef struct ReedCommand {
    const char *name;  ///< Such as "save_as".
    const char *title; ///< Such as "Save As".
    const char *menu;  ///< Such as "File" or "Create/Light"; null for the palette alone.
    const char *key;   ///< The default, such as "Ctrl+Shift+S", with SDL's names; or null.

    /// `argument` is null when none was given.
    bool (*run)(ReedEditor *editor, void *user, const char *argument, ReedError *error);

    /// Both are optional.
    bool (*is_enabled)(ReedEditor *editor, void *user);
    bool (*is_checked)(ReedEditor *editor, void *user);
    void *user;

    ReedCommandArgument argument;
    const char *example; ///< Of an argument, to start from.
    bool starts_group;   ///< A menu has a line above it.

    /// Optional: the name of another command, such as a tool's. This one can run only while that is
    /// checked, and then has its key before any command that has no mode.
    const char *mode;
} ReedCommand;

/// Copies `command`, in the place of any that has its name.
REED_API void reed_editor_add_command(ReedEditor *editor, const ReedCommand *command);

/// In the order in which they were added. Both results are valid until another is, or a module is
/// swapped. The second is null for an unknown name.
REED_API const ReedCommand *reed_editor_commands(const ReedEditor *editor, uint32_t *count);
REED_API const ReedCommand *reed_editor_find_command(const ReedEditor *editor, const char *name);

/// Whether the command is enabled as things stand.
REED_API bool reed_editor_can_run(ReedEditor *editor, const ReedCommand *command);

/// Fails too when there is no such command, it is not enabled, or its argument is missing.
REED_API bool reed_editor_run(ReedEditor *editor, const char *name, const char *argument,
                              ReedError *error);
