/// Lua for one world. Scripts see every public component and every annotated function.
///
///     ReedScript *script = reed_script_create(&(ReedScriptDesc){project, host, seed, folder});
///     reed_script_configure(script, &config);
///     ReedWorld *world = reed_world_create(&config, &error);
///     reed_script_load(script, NULL);
///     ...
///     reed_world_destroy(world);
///     reed_script_destroy(script);
///
/// All that a script can change lies in the world's components or in one block of memory, its heap.
/// It belongs to the thread that has the world, whose entity limit is at most the default.
#pragma once

#include <reed/answers.h>
#include <reed/scene.h>
#include <reed/script.reflect.h>

#define REED_SCRIPT_FOLDER "scripts"

/// When a script is taken to have run away.
REED_SETTINGS(.name = "script")
typedef struct ReedScriptSettings {
    /// Seconds of processor time that one callback, or the loading of one file, may take.
    float time_limit REED_FIELD(.initial = 2, .min = 0.05, .max = 86400);
    /// MiB that all scripts together may keep.
    uint32_t memory_limit REED_FIELD(.initial = 256, .min = 4, .max = 1024);
} ReedScriptSettings;

REED_API extern const ReedModule reed_module_script;

typedef struct ReedScript ReedScript;

/// Functions that one script has and games do not. "editor.open" is `open` in the global `editor`.
typedef struct ReedScriptLibrary {
    const ReedFunctionList *functions;
    const char *c_type; ///< Of `object`, which any library's functions may ask for.
    void *object;
} ReedScriptLibrary;

/// All that it points to outlives the script.
typedef struct ReedScriptDesc {
    const ReedProject *project;
    const ReedHost *host;    ///< Its running modules' functions are offered to scripts.
    uint64_t seed;           ///< Of `math.random`.
    const char *save_folder; ///< Null makes saving fail.
    bool is_quiet;           ///< `print` writes nothing.

    const ReedScriptLibrary *libraries;
    uint32_t library_count;
    ReedAnswers *answers; ///< Optional. Saved games are read and written through it.
} ReedScriptDesc;

/// Costs next to nothing until there is a script to load.
REED_API ReedScript *reed_script_create(const ReedScriptDesc *desc);

/// After its world, whose script components' types it owns.
REED_API void reed_script_destroy(ReedScript *script);

/// Adds the script's systems and the object "ReedScript", and lets the world read scenes and
/// prefabs written in Lua. It needs the scene and physics bundles.
REED_API void reed_script_configure(ReedScript *script, ReedWorldConfig *config);

/// Runs each Lua file under scripts/, in path order, which declares the game's components. Call it
/// once, before the first scene. Returns whether all went well; the world can run either way.
/// Null `problems` logs them instead, as is done with all later ones.
REED_API bool reed_script_load(ReedScript *script, ReedProblems *problems);

/// Compiles one of the project's Lua files without running it, unless it has been loaded already.
REED_API void reed_script_check_syntax(ReedScript *script, const char *path,
                                       ReedProblems *problems);

/// Runs Lua that is in no file of the project; errors call it `name` or, if that is null, blame its
/// caller. A script that has no world offers vectors and its libraries. With an `output`, what is
/// printed is appended to that, and `source` may also be expressions, whose values are printed.
/// Between ticks.
REED_API bool reed_script_evaluate(ReedScript *script, const char *name, ReedString source,
                                   ReedText *output, ReedError *error);

/// Sends what scripts print to the log from now on, and not to standard output.
REED_API void reed_script_log_printing(ReedScript *script);

/// While ticks are run over again, what scripts print and their errors have been seen already.
REED_API void reed_script_set_silent(ReedScript *script, bool is_silent);

/// How many script errors there have been.
REED_API uint32_t reed_script_error_count(const ReedScript *script);

/// What the game has asked the length of each tick to be multiplied by. It may be zero.
REED_API double reed_script_time_scale(const ReedScript *script);

/// Whether the game has called `reed.quit`.
REED_API bool reed_script_has_quit(const ReedScript *script);

/// Strings and lists that scripts change stay in Lua, where they cost nothing once dropped. This
/// interns them into their components, so call it before C code reads those, as a dump or an
/// inspector does. It changes neither the world's hash nor the heap.
REED_API void reed_script_publish(ReedScript *script);

/// One argument of a callback: `value` is as `field` describes, whose offset is not used.
typedef struct ReedScriptArgument {
    ReedField field;
    const void *value;
} ReedScriptArgument;

/// Calls the method `callback`, such as "on_click", of each running script component of the entity
/// that has one. An error disables that component and is reported; it does not reach the caller.
REED_API void reed_script_send(ReedScript *script, ReedEntity entity, const char *callback,
                               const ReedScriptArgument *arguments, uint32_t count);
