/// The keys of commands: their own, unless the user has chosen others.
#pragma once

#include <reed/commands.h>
#include <reed/name.h>
#include <reed/panel.h>

typedef struct Binding {
    ReedName command;
    ReedName key; ///< Empty when the user has taken the key away.
} Binding;

typedef REED_ARRAY(Binding) Keymap;

/// Empty when the command has none.
const char *keymap_key(const Keymap *keymap, const ReedCommand *command);

/// Another command of the same mode that has the key, or null.
const ReedCommand *keymap_rival(const Keymap *keymap, ReedEditor *editor,
                                const ReedCommand *command, const char *key);

/// Gives the command a key, or none if that is empty. Its rivals lose it.
void keymap_bind(Keymap *keymap, ReedEditor *editor, const ReedCommand *command, const char *key);

/// Starts the command of this frame's key, unless a widget has a use for that.
void keymap_dispatch(const Keymap *keymap, ReedWorkspace *workspace);
