// The registry of commands.
#include "state.h"

const ReedCommand *reed_editor_commands(const ReedEditor *editor, uint32_t *count) {
    *count = editor->commands.count;
    return editor->commands.items;
}

const ReedCommand *reed_editor_find_command(const ReedEditor *editor, const char *name) {
    REED_ARRAY_EACH(command, &editor->commands) {
        if (strcmp(command->name, name) == 0) {
            return command;
        }
    }
    return NULL;
}

void reed_editor_add_command(ReedEditor *editor, const ReedCommand *command) {
    REED_ASSERT(command->name && command->title && command->run);
    const ReedCommand *earlier = reed_editor_find_command(editor, command->name);
    if (earlier) {
        editor->commands.items[earlier - editor->commands.items] = *command;
    } else {
        REED_ARRAY_PUSH(&editor->commands, *command);
    }
    next_revision(editor);
}

bool reed_editor_can_run(ReedEditor *editor, const ReedCommand *command) {
    const ReedCommand *mode =
        command->mode ? reed_editor_find_command(editor, command->mode) : NULL;
    if (command->mode && !(mode && mode->is_checked && mode->is_checked(editor, mode->user))) {
        return false;
    }
    return !command->is_enabled || command->is_enabled(editor, command->user);
}

bool reed_editor_run(ReedEditor *editor, const char *name, const char *argument, ReedError *error) {
    const ReedCommand *command = reed_editor_find_command(editor, name);
    if (!command) {
        ReedSuggestion suggestion = {reed_string(name)};
        REED_ARRAY_EACH(known, &editor->commands) {
            reed_suggestion_offer(&suggestion, known->name);
        }
        return reed_error_set(error, NULL, "there is no command \"%s\"%s", name,
                              reed_suggestion_hint(&suggestion));
    }

    if (!reed_editor_can_run(editor, command)) {
        return reed_error_set(error, NULL, "%s is not available now%s", command->title,
                              editor->selection.ids.count == 0 ? "; it may need a selected entity"
                                                               : "");
    }
    if (command->argument != REED_ARGUMENT_NONE && !argument) {
        return reed_error_set(error, NULL, "%s needs the path of a file", command->title);
    }

    ReedError unwanted;
    return command->run(editor, command->user, argument, error ? error : &unwanted);
}
