// Turns errors into reports that name the game's own file and line.
#include "internal.h"

#include <stdio.h>
#include <stdlib.h>

#define TRACEBACK_FRAMES 8
#define SEARCHED_FRAMES 32

/// The engine's own Lua files are loaded under this name, which reports leave out.
#define PRELUDE_PREFIX "reed:"

static bool read_game_frame(lua_State *lua, lua_Debug *frame) {
    return lua_getinfo(lua, "Sln", frame) && frame->source[0] == '@' && frame->currentline > 0;
}

bool find_caller(lua_State *lua, lua_Debug *frame) {
    for (int level = 0; level < SEARCHED_FRAMES && lua_getstack(lua, level, frame); level++) {
        if (read_game_frame(lua, frame)) {
            return true;
        }
    }
    return false;
}

static void write_traceback(lua_State *lua, char *text, size_t capacity) {
    size_t length = 0;
    int shown = 0;
    lua_Debug frame;
    for (int level = 0; level < SEARCHED_FRAMES && lua_getstack(lua, level, &frame); level++) {
        if (!read_game_frame(lua, &frame)) {
            continue;
        }

        char name[64];
        if (frame.name) {
            snprintf(name, sizeof name, "function '%s'", frame.name);
        } else if (frame.linedefined > 0) {
            snprintf(name, sizeof name, "the function from line %d", frame.linedefined);
        } else {
            snprintf(name, sizeof name, "the file's top level");
        }

        length += (size_t)snprintf(text + length, capacity - length, "%s\n    %s:%d: in %s",
                                   shown == 0 ? "\n  stack traceback:" : "", frame.source + 1,
                                   frame.currentline, name);
        if (length >= capacity || ++shown == TRACEBACK_FRAMES) {
            return;
        }
    }
}

/// Where ":12: " ends, and its number; null when `text` does not start so.
static const char *read_line_number(const char *text, uint32_t *line) {
    size_t digits = *text == ':' ? strspn(text + 1, "0123456789") : 0;
    if (digits == 0 || strncmp(text + 1 + digits, ": ", 2) != 0) {
        return NULL;
    }
    *line = (uint32_t)strtoul(text + 1, NULL, 10);
    return text + digits + 3;
}

/// Moves a leading "file:line: " into `error`, and returns the rest. Lua cuts a long path short.
static const char *take_place(const ReedScript *script, const char *message, ReedError *error) {
    uint32_t line;
    if (strncmp(message, PRELUDE_PREFIX, strlen(PRELUDE_PREFIX)) == 0) {
        const char *rest = read_line_number(strchr(message, ':'), &line);
        return rest ? rest : message;
    }

    bool is_cut = strncmp(message, "...", 3) == 0;
    REED_ARRAY_EACH(file, &script->files) {
        size_t length = strlen(*file);
        size_t shown = is_cut ? REED_MIN(length, (size_t)LUA_IDSIZE - 4) : length;
        const char *name = message + (is_cut ? 3 : 0);
        const char *rest = strncmp(name, *file + length - shown, shown) == 0
                               ? read_line_number(name + shown, &line)
                               : NULL;
        if (rest) {
            snprintf(error->file, sizeof error->file, "%s", *file);
            error->line = line;
            return rest;
        }
    }
    return message;
}

void failure_describe(ReedScript *script, lua_State *thread, const char *message) {
    Failure *failure = &script->failure;
    reed_error_set(&failure->error, NULL, "%s", "");
    failure->traceback[0] = '\0';

    lua_Debug frame;
    if (thread && find_caller(thread, &frame)) {
        reed_error_set(&failure->error, frame.source + 1, "%s", "");
        failure->error.line = (uint32_t)frame.currentline;
        write_traceback(thread, failure->traceback, sizeof failure->traceback);
    }

    // Short enough to leave room for the culprit and some of the traceback.
    message = take_place(script, message, &failure->error);
    snprintf(failure->error.message, sizeof failure->error.message, "%.600s", message);
}

const char *error_text(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    if (lua_isstring(lua, index)) {
        return lua_tostring(lua, index);
    }
    if (luaL_callmeta(lua, index, "__tostring") && lua_isstring(lua, -1)) {
        return lua_tostring(lua, -1);
    }
    return lua_pushfstring(lua, "an error was raised with %s", describe_value(lua, index));
}

void report_problem(ReedScript *script, ReedLogLevel level, const ReedError *error) {
    script->error_count += level == REED_LOG_ERROR;
    if (script->problems) {
        reed_problems_add(script->problems, level, error);
    } else if (!script->is_silent) {
        reed_log_error(level, "script", error);
    }
}

static void disable_component(ReedScript *script, const Culprit *culprit, ReedText *text) {
    const Owner *owner = culprit->owner;
    InstanceState *state = reed_column_write(owner->column, culprit->entity);
    if (state) {
        state->has_failed = true;
        reed_column_set_enabled(owner->column, culprit->entity, false);
    }

    reed_text_format(text, "\n  in %s%scomponent \"%s\" on %s, which is now disabled",
                     culprit->callback ? culprit->callback : "", culprit->callback ? " of " : "",
                     owner->name, describe_entity(script, culprit->entity));
}

void failure_report(ReedScript *script, const Culprit *culprit) {
    ReedError error = script->failure.error;
    ReedText text = {0};
    reed_text_add(&text, error.message[0] ? error.message : "not enough memory");
    if (culprit->owner) {
        disable_component(script, culprit, &text);
    } else if (culprit->system) {
        reed_text_format(&text, "\n  in %s of system \"%s\", which is now disabled",
                         culprit->callback, culprit->system);
    }

    const char *file = culprit->owner ? culprit->owner->file : culprit->file;
    if (!error.file[0] && file) {
        snprintf(error.file, sizeof error.file, "%s", file);
        error.line = culprit->owner ? culprit->owner->line : culprit->line;
    }

    // An error in reading the file starts with its name, which the report has already.
    size_t length = strlen(error.file);
    bool repeats_file = length > 0 && strncmp(text.text, error.file, length) == 0 &&
                        strncmp(text.text + length, ": ", 2) == 0;

    reed_text_add(&text, script->failure.traceback);
    snprintf(error.message, sizeof error.message, "%s",
             text.text + (repeats_file ? length + 2 : 0));
    reed_text_free(&text);
    script->failure = (Failure){0};
    report_problem(script, REED_LOG_ERROR, &error);
}

bool refuse(lua_State *lua, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&script_of(lua)->complaint, NULL, format, arguments);
    va_end(arguments);
    return false;
}

/// A script that catches an error sees its place as it was raised.
static int first_level_outside_prelude(lua_State *lua) {
    int level = 1;
    lua_Debug frame;
    while (lua_getstack(lua, level, &frame) && lua_getinfo(lua, "S", &frame) &&
           strcmp(frame.source, "=reed") == 0) {
        level++;
    }
    return level;
}

void raise_complaint(lua_State *lua, const char *context) {
    const ReedError *complaint = &script_of(lua)->complaint;
    char line[16] = "";
    if (complaint->file[0] && complaint->line > 0) {
        snprintf(line, sizeof line, ":%u", complaint->line);
    }

    luaL_where(lua, first_level_outside_prelude(lua));
    lua_pushfstring(lua, "%s%s%s%s%s%s", context ? context : "", context ? ": " : "",
                    complaint->file, line, complaint->file[0] ? ": " : "", complaint->message);
    lua_concat(lua, 2);
    lua_error(lua);
    __builtin_unreachable();
}

void raise_error(lua_State *lua, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&script_of(lua)->complaint, NULL, format, arguments);
    va_end(arguments);
    raise_complaint(lua, NULL);
}
