#include "keymap.h"

#include <reed/editor.h>
#include <reed/gui_frame.h>

static Binding *find_binding(const Keymap *keymap, const ReedCommand *command) {
    REED_ARRAY_EACH(binding, keymap) {
        if (strcmp(reed_name_text(binding->command), command->name) == 0) {
            return binding;
        }
    }
    return NULL;
}

static const char *own_key(const ReedCommand *command) {
    return command->key ? command->key : "";
}

const char *keymap_key(const Keymap *keymap, const ReedCommand *command) {
    const Binding *binding = find_binding(keymap, command);
    return binding ? reed_name_text(binding->key) : own_key(command);
}

static void set_key(Keymap *keymap, const ReedCommand *command, const char *key) {
    Binding *binding = find_binding(keymap, command);
    if (binding) {
        REED_ARRAY_REMOVE_SWAP(keymap, binding - keymap->items);
    }
    if (!reed_string_like(reed_string(key), own_key(command))) {
        REED_ARRAY_PUSH(keymap, (Binding){reed_name(command->name), reed_name(key)});
    }
}

/// Of the commands that have the key, the first that can run, those with a mode before the others;
/// or else any; null when none has.
static const ReedCommand *command_of_key(const Keymap *keymap, ReedEditor *editor,
                                         const char *key) {
    uint32_t count;
    const ReedCommand *commands = reed_editor_commands(editor, &count);
    const ReedCommand *found = NULL;
    for (uint32_t i = 0; i < count && *key; i++) {
        if (reed_string_like(reed_string(key), keymap_key(keymap, &commands[i])) &&
            (!found || !reed_editor_can_run(editor, found) ||
             (commands[i].mode && !found->mode && reed_editor_can_run(editor, &commands[i])))) {
            found = &commands[i];
        }
    }
    return found;
}

static const char *mode_of(const ReedCommand *command) {
    return command->mode ? command->mode : "";
}

const ReedCommand *keymap_rival(const Keymap *keymap, ReedEditor *editor,
                                const ReedCommand *command, const char *key) {
    uint32_t count;
    const ReedCommand *commands = reed_editor_commands(editor, &count);
    for (const ReedCommand *other = commands; other < commands + count && *key; other++) {
        if (other != command && strcmp(mode_of(other), mode_of(command)) == 0 &&
            reed_string_like(reed_string(key), keymap_key(keymap, other))) {
            return other;
        }
    }
    return NULL;
}

void keymap_bind(Keymap *keymap, ReedEditor *editor, const ReedCommand *command, const char *key) {
    for (const ReedCommand *other; (other = keymap_rival(keymap, editor, command, key));) {
        set_key(keymap, other, "");
    }
    set_key(keymap, command, key);
}

static bool is_among(const char *word, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(word, words[i]) == 0) {
            return true;
        }
    }
    return false;
}

/// The key of a chord, without its modifiers.
static const char *bare_key(const char *chord) {
    static const char *const modifiers[] = {"Ctrl+", "Shift+", "Alt+"};
    for (size_t i = 0; i < REED_COUNT(modifiers); i++) {
        size_t length = strlen(modifiers[i]);
        chord += strncmp(chord, modifiers[i], length) == 0 ? length : 0;
    }
    return chord;
}

static bool is_function_key(const char *key) {
    return key[0] == 'F' && key[1] >= '1' && key[1] <= '9';
}

/// Whether something other than the command should have the key.
static bool is_withheld(ReedWorkspace *workspace, const char *chord, const ReedCommand *command) {
    static const char *const editing_keys[] = {"A",    "C",    "V",      "X",      "Y",
                                               "Z",    "Left", "Right",  "Up",     "Down",
                                               "Home", "End",  "Insert", "Delete", "Backspace"};
    static const char *const repeating[] = {"undo", "redo", "move_up", "move_down", "step"};

    const ReedGuiInput *input = reed_gui_input(workspace->gui);
    const char *key = bare_key(chord);
    if (input->events[0].kind == REED_EVENT_KEY_REPEAT &&
        !is_among(command->name, repeating, REED_COUNT(repeating))) {
        return true;
    }
    if (is_function_key(key)) {
        return false;
    }

    // Ctrl with Alt is how some layouts type characters.
    if (input->is_typing) {
        return !input->control || input->alt ||
               is_among(key, editing_keys, REED_COUNT(editing_keys));
    }
    if (reed_gui_keys_are_claimed(workspace->gui)) {
        return !command->menu || strcmp(command->menu, "Play") != 0;
    }
    return input->buttons[REED_MOUSE_LEFT].is_down;
}

void keymap_dispatch(const Keymap *keymap, ReedWorkspace *workspace) {
    const char *chord = reed_gui_chord(workspace->gui);
    if (!*chord || reed_gui_has_popup(workspace->gui)) {
        return;
    }

    // Windows users redo with this, and it stands until it is given to another command.
    const ReedCommand *command = command_of_key(keymap, workspace->editor, chord);
    if (!command && strcmp(chord, "Ctrl+Y") == 0) {
        command = reed_editor_find_command(workspace->editor, "redo");
    }

    if (command && !is_withheld(workspace, chord, command)) {
        reed_workspace_run(workspace, command->name);
    }
}
