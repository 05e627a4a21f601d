/// The steps of reed_plugins_find: read the files, choose the plugins, order the modules.
#pragma once

#include <reed/plugin.h>

typedef struct EngineModule {
    const char *name;
    ReedModuleType type;
    const char *uses; ///< Names, each followed by a space.
} EngineModule;

/// Made by the build. It ends with a null name.
extern const EngineModule engine_modules[];

/// An entry of reed.json's "plugins".
typedef struct Choice {
    ReedMention mention;
    bool enabled;
} Choice;

typedef struct Finding {
    ReedPlugins found;
    const char *root; ///< The project's, absolute.
    ReedModuleType program;
    ReedProblems *problems;
    REED_ARRAY(Choice) choices;
} Finding;

/// What ReedPlugins calls `build_root`, for the project in `root`.
ReedPath place_builds(const char *root);

/// The module has its name, level and folder.
ReedPath place_library(const Finding *finding, const ReedModuleInfo *module);

void read_choices(Finding *finding, ReedString settings);

/// In these, `path` is absolute, and `shown` is what messages call the file and lasts as long as
/// the arena. Each notes in its subject why that is left out, if the file says so or has errors.
void read_descriptor(Finding *finding, ReedPlugin *plugin, const char *path, const char *shown);
void read_build_file(Finding *finding, ReedModuleInfo *module, const char *path, const char *shown);

/// Leaves out the plugins that cannot load, and puts the rest first, each after those it needs.
void choose_plugins(Finding *finding);

/// Likewise for the modules.
void order_modules(Finding *finding);

/// Reports an error at the mention, and returns its message, which lasts as long as the arena.
const char *finding_error(Finding *finding, const ReedMention *place, const char *format, ...)
    REED_PRINTF(3, 4);

/// What is being followed through dependencies, innermost first.
typedef struct Trail {
    const char *name;
    const struct Trail *before;
} Trail;

/// "A -> B -> C", in the arena.
const char *trail_text(Finding *finding, const Trail *trail);
bool trail_repeats(const Trail *trail);
