/// A project's plugins and modules: finding them, choosing and ordering them, and loading them.
#pragma once

#include <reed/arena.h>
#include <reed/project.h>

#define REED_PLUGIN_FORMAT 1
#define REED_PLUGIN_SUFFIX ".plugin.json"
#define REED_MODULE_FILE_SUFFIX ".module.json"

/// In a plugin's folder: its defaults for reed.json.
#define REED_PLUGIN_DEFAULTS_FILE "Config/settings.json"

/// The project's own modules are each a folder in this one.
#define REED_SOURCE_FOLDER_NAME "source"

/// Where a project's modules are built to, each as a shared library, in ReedPlugins.build_root.
#define REED_PROJECT_LIBRARY_FOLDER ".reed/lib"

/// The most plugins, and the most modules, that one project can see; and the longest name of
/// either.
#define REED_PLUGIN_LIMIT 1024
#define REED_PLUGIN_NAME_LIMIT 64

#define REED_DESCRIPTOR_SIZE_LIMIT REED_MIB(1)

/// Each may depend only on its own type and those before it. As a program's type, the last that it
/// loads: a shipped game is Runtime, `reed play` is Developer, and `reed edit` is Editor.
typedef enum ReedModuleType {
    REED_MODULE_RUNTIME,
    REED_MODULE_DEVELOPER,
    REED_MODULE_EDITOR,
    REED_MODULE_TYPE_COUNT,
} ReedModuleType;

/// Each may depend only on its own level and those before it.
typedef enum ReedLevel {
    REED_LEVEL_ENGINE,
    REED_LEVEL_ENGINE_PLUGIN,
    REED_LEVEL_PROJECT_PLUGIN,
    REED_LEVEL_PROJECT,
} ReedLevel;

typedef struct ReedPlugin ReedPlugin;
typedef struct ReedModuleInfo ReedModuleInfo;

/// A name in a file, and where it stands.
typedef struct ReedMention {
    const char *name, *file;
    uint32_t line, column;
} ReedMention;

typedef struct ReedDependency {
    ReedMention mention;
    bool is_public;               ///< Its headers are seen by this module's users too.
    bool is_optional;             ///< This module does without it when it is absent.
    const ReedModuleInfo *module; ///< Null when it is absent.
} ReedDependency;

typedef REED_ARRAY(ReedMention) ReedMentions;

struct ReedModuleInfo {
    ReedMention mention;
    ReedModuleType type;
    ReedPhase phase;
    ReedLevel level;
    const ReedPlugin *plugin; ///< Null for the engine's and the project's own.

    /// Both are absolute, may not exist, and are null for the engine's own.
    const char *folder, *library;

    REED_ARRAY(ReedDependency) dependencies;

    /// As its build file gives them. Paths start from its folder.
    ReedMentions defines, include_folders, libraries;

    const char *left_out; ///< Why, or null.
};

typedef struct ReedRequirement {
    ReedMention mention;
    const char *versions; ///< A range; empty allows any.
    bool is_optional;
} ReedRequirement;

/// Text that the descriptor leaves out is empty.
struct ReedPlugin {
    ReedMention mention; ///< Its file is the descriptor, as messages show it.
    const char *folder;  ///< Absolute.
    ReedLevel level;

    uint32_t version;
    const char *version_name, *engine_version;
    const char *friendly_name, *description, *category, *created_by;
    const char *created_by_url, *docs_url, *marketplace_url, *support_url;
    bool can_contain_content, installed, enabled_by_default;

    REED_ARRAY(ReedRequirement) requirements;
    REED_ARRAY(ReedModuleInfo *) modules;
    bool is_enabled;      ///< By the project, by default, or by a plugin that needs it.
    const char *left_out; ///< Why, or null.
};

/// Those that load come first, in the order in which they do.
typedef struct ReedPlugins {
    REED_ARRAY(ReedPlugin *) plugins;
    REED_ARRAY(ReedModuleInfo *) modules; ///< Of plugins and of the project.
    REED_ARRAY(ReedModuleInfo *) engine_modules;

    /// Absolute: the project's folder or, if that cannot be written, one in the user's cache.
    const char *build_root;
    ReedArena arena;
} ReedPlugins;

/// Reads the descriptors and build files that the project in `folder` can see, and runs no code.
/// What is wrong goes to `problems`, and leaves out whatever it touches. Release with
/// reed_plugins_free.
REED_API ReedPlugins reed_plugins_find(const char *folder, ReedModuleType program,
                                       ReedProblems *problems);

/// The same, as if reed.json held `settings`.
REED_API ReedPlugins reed_plugins_find_with(const char *folder, ReedString settings,
                                            ReedModuleType program, ReedProblems *problems);
REED_API void reed_plugins_free(ReedPlugins *plugins);

/// Each ignores letter case, and is null when there is none. Those left out are found too.
REED_API const ReedPlugin *reed_plugin_named(const ReedPlugins *plugins, const char *name);
REED_API const ReedModuleInfo *reed_module_named(const ReedPlugins *plugins, const char *name);

/// Compiles what is stale of the modules that `program` loads, into REED_PROJECT_LIBRARY_FOLDER,
/// and runs none of their code. The compiler's errors and warnings go to `problems`; those of
/// descriptors and build files are reed_plugins_find's to report. Not in a shipped game.
REED_API bool reed_plugins_build(ReedHost *host, const char *folder, ReedModuleType program,
                                 ReedProblems *problems);

/// Opens the project as reed_project_open does, with its plugins' folders mounted and its modules
/// built and watched (unless `program` is Runtime) and loaded into `host`, and starts those of the
/// earliest phase. Null when that fails or reed.json has errors. A plugin or module that cannot be
/// loaded only adds to `problems`.
/// But for the editor, `folder` may be an exported game's.
REED_API ReedProject *reed_plugins_open_project(ReedHost *host, const char *folder,
                                                ReedModuleType program, ReedProblems *problems);

/// Brings the host's modules up to date with the project's files and built libraries, through
/// reed_host_swap. False when the old ones run on.
REED_API bool reed_plugins_reload(ReedHost *host, const char *folder, ReedModuleType program,
                                  ReedProblems *problems);

/// Whether a module can have this name, which C code must be able to spell.
REED_API bool reed_module_check_name(const char *name, ReedError *error);

/// As descriptors spell them: "Runtime", "PostConfigInit". And "engine plugin".
REED_API const char *reed_module_type_name(ReedModuleType type);
REED_API const char *reed_phase_name(ReedPhase phase);
REED_API const char *reed_level_name(ReedLevel level);

/// Each ignores letter case and underscores. Unreal's other types give the nearest.
REED_API bool reed_module_type_parse(const char *text, ReedModuleType *type, ReedError *error);
REED_API bool reed_phase_parse(const char *text, ReedPhase *phase, ReedError *error);

/// Whether `version` meets each term of a range such as ">=1.2 <2". A bare version means that or
/// later; `^` stops before the next major version, and `~` before the next minor one. A range that
/// cannot be read fills `error`, and nothing is in it.
REED_API bool reed_version_in_range(const char *version, const char *range, ReedError *error);
