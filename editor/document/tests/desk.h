// An editor on a project in the test's folder.
#pragma once

#include <program.h>
#include <reed/editor.h>

#define MAIN "scenes/main.scene.json"
#define LAMP "prefabs/lamp.prefab.json"
#define STREET "prefabs/street.prefab.json"

typedef struct Desk {
    ReedHost *host;
    ReedProject *project;
    ReedEditor *editor;
} Desk;

/// Writes a project whose start scene has `entities`, written as for json().
///
/// Its Lua component "follower" has `target` and `others`, which are entities, and `speed`, `label`
/// and `icon`. LAMP has the ids lamp, bulb (a light), glow (under the bulb) and an entity with
/// none; its root follows the bulb. STREET has the ids street, left and right, the last two being
/// lamps.
void write_desk_project(const char *entities);

/// Opens the project and its start scene. `module` is started too, unless it is null.
Desk desk_open_with(const ReedModule *module);

/// Writes a project as above, and opens it.
Desk desk_open(const char *entities);

/// Leaves the journal, as a crash would.
void desk_close(Desk *desk);

/// Runs Lua, which must succeed, and gives what it printed.
#define LUA(desk, source) desk_run(desk, source, NULL, __FILE__, __LINE__)

/// Runs Lua, which must fail with such a message.
#define LUA_FAILS(desk, source, message) desk_run(desk, source, message, __FILE__, __LINE__)
const char *desk_run(const Desk *desk, const char *source, const char *failure, const char *file,
                     int line);

/// As the document would be saved. It lasts until the test ends.
const char *text_of(const ReedDocument *document);

/// Where two texts differ, as lines that start with - or +.
const char *changed_lines(const char *before, const char *after);

/// What has been logged since the last call, or since the desk was opened.
const char *take_log(void);

/// Fails the test, with the error's message, unless `call`, which may use `&error`, gives true.
#define MUST(call) \
    do { \
        ReedError error = {0}; \
        if (!(call)) { \
            fail_msg("%s: %s", #call, error.message); \
        } \
    } while (0)
