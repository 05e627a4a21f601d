/// A project: a folder, and the settings in its reed.json.
#pragma once

#include <reed/file.h>
#include <reed/module.h>
#include <reed/pack.h>
#include <reed/problems.h>
#include <reed/resource.reflect.h>

#define REED_PROJECT_FILE "reed.json"
#define REED_PROJECT_FORMAT 1

/// What a new project's .gitignore holds.
#define REED_PROJECT_IGNORED_FILES ".reed/\ncompile_commands.json\n"

/// Each plugin is a folder in this one, the engine's too as far as paths go.
#define REED_PLUGIN_FOLDER "plugins"

/// Turns a plugin on or off.
REED_STRUCT()
typedef struct ReedPluginChoice {
    ReedName name;
    bool enabled REED_FIELD(.initial = true);
} ReedPluginChoice;

/// The top level of reed.json. Each REED_SETTINGS type adds a section beside these fields.
REED_STRUCT(.name = "project")
typedef struct ReedProjectSettings {
    /// The game's name, shown in the window's title.
    ReedName name REED_FIELD(.initial = "Reed");
    /// The scene that the game starts in.
    ReedName start_scene REED_FIELD(.initial = "scenes/main.scene.json", .asset = "scene");
    /// The game's levels, in order.
    ReedList levels REED_FIELD(.of = ReedName, .asset = "scene");
    /// Fixed ticks a second.
    uint32_t tick_rate REED_FIELD(.initial = 60, .min = 1, .max = 1000);
    /// Threads that share parallel work; 0 is one for each core.
    uint32_t threads REED_FIELD(.max = 256);
    /// Plugins to turn on or off. Those in the project's own folder are on unless they say
    /// otherwise.
    ReedList plugins REED_FIELD(.of = ReedPluginChoice);
} ReedProjectSettings;

/// What `reed export` puts in a game.
REED_SETTINGS(.name = "export")
typedef struct ReedExportSettings {
    /// Patterns of files and folders to leave out, such as "drafts/" or "*.psd".
    ReedList exclude REED_FIELD(.of = ReedName);
    /// Patterns of models and images that ship as they are, as well as cooked, for C code to read.
    ReedList keep_sources REED_FIELD(.of = ReedName);
    /// Zstandard's level: higher is smaller and slower to export, and about as quick to load.
    uint32_t compression REED_FIELD(.initial = 9, .min = 1, .max = 19);
} ReedExportSettings;

REED_API extern const ReedModule reed_module_resource;

/// Once its settings are made, any thread may use a project.
typedef struct ReedProject ReedProject;

/// Reads `folder`/reed.json, whose sections are the REED_SETTINGS types among `types`. Null when
/// it has errors, which go to `problems`.
REED_API ReedProject *reed_project_open(const char *folder, ReedTypeList types,
                                        ReedProblems *problems);

/// Whether `folder` has a reed.json.
REED_API bool reed_project_check_folder(const char *folder, ReedError *error);

/// The steps of reed_project_open, for a caller that has more to do between them: a project with
/// default settings, and reading a file in the form of reed.json over those that it has.
REED_API ReedProject *reed_project_create(const char *folder, ReedTypeList types);
REED_API bool reed_project_read_settings(ReedProject *project, const char *path,
                                         ReedProblems *problems);

/// As reed_project_create, for a shipped game, which shares `pack`. Its root is the pack's path, so
/// the absolute paths of its files are only names: nothing but this header's functions reads them.
REED_API ReedProject *reed_project_create_packed(ReedPack *pack, ReedTypeList types);

/// Null unless its files are in a pack.
REED_API const ReedPack *reed_project_pack(const ReedProject *project);

/// Lets a section by this name go unread if no type has it, as when its module is left out.
REED_API void reed_project_excuse_section(ReedProject *project, const char *name);

/// An absolute folder whose files the project has under a path of its own.
typedef struct ReedMount {
    ReedName path, folder;
} ReedMount;

/// `path` is in REED_PLUGIN_FOLDER, of which a project has only what is mounted.
REED_API void reed_project_mount(ReedProject *project, const char *path, const char *folder);

/// In the order in which they were made.
REED_API const ReedMount *reed_project_mounts(const ReedProject *project, uint32_t *count);

/// A stand-in with default settings, for looking at one file. Its root is the nearest project
/// above the file, or else the current folder if that holds it, or else the file's own folder.
/// `relative` gets the file's path from there.
REED_API ReedProject *reed_project_around(const char *file, ReedTypeList types, ReedPath *relative);

/// The same folder, with settings of its own that start as they now are, and no substitutes.
REED_API ReedProject *reed_project_copy(const ReedProject *project);

/// Releases a project, however it was made. Its settings go with it.
REED_API void reed_project_close(ReedProject *project);

/// Makes reed_project_read give a copy of `contents` for `path`, until that file is next
/// saved. Only before other threads use the project.
REED_API void reed_project_substitute(ReedProject *project, const char *path, ReedString contents);

/// Changes one setting from text such as `render.exposure=1.5`. The value is JSON, but text needs
/// no quotes.
REED_API bool reed_project_set(ReedProject *project, const char *assignment, ReedError *error);

/// Notes what the settings files now say, for reed_project_reload_settings to compare with.
REED_API void reed_project_keep_settings(ReedProject *project);

/// Whether a setting that has changed in its file may change in the project.
typedef bool ReedSettingFilter(const ReedType *section, const ReedField *field);

/// Takes in the settings that have changed in the files since then, but for those that
/// reed_project_set has given. Files with errors change nothing, and go to `problems` once. Returns
/// whether it changed any.
REED_API bool reed_project_reload_settings(ReedProject *project, ReedSettingFilter *accepts,
                                           ReedProblems *problems);

/// The values of ReedProjectSettings or of a section. `type` was among the project's types.
REED_API void *reed_project_settings(const ReedProject *project, const ReedType *type);

#define REED_PROJECT_SETTINGS(project, Type) \
    ((Type *)reed_project_settings(project, REED_TYPE(Type)))

/// The type of the section with this name, or null.
REED_API const ReedType *reed_project_section(const ReedProject *project, const char *name);

/// Both are absolute.
REED_API const char *reed_project_root(const ReedProject *project);
REED_API const char *reed_project_cache_folder(const ReedProject *project);

/// Finds a file or folder by its project-relative path, which cannot lead outside the project and
/// its mounts; see reed_path_resolve.
REED_API bool reed_project_resolve(const ReedProject *project, const char *path, ReedPath *found,
                                   ReedError *error);

/// Whether what reed_project_resolve found is a file or a folder.
REED_API ReedFileKind reed_project_kind_of(const ReedProject *project, const char *found);

/// The one project-relative spelling of what reed_project_resolve found.
REED_API ReedPath reed_project_path_of(const ReedProject *project, const char *found);

/// Calls `visit` with the project-relative path of each file under `folder`, as reed_folder_walk
/// does. For ".", the mounts' files follow the project's own.
REED_API void reed_project_walk(const ReedProject *project, const char *folder,
                                ReedFileVisitor *visit, void *user);

/// Reads a file that reed_project_resolve finds.
/// The error names `path` as given, and suggests a neighbour when the file is missing. After a
/// failure, `bytes` is empty.
REED_API bool reed_project_read(const ReedProject *project, const char *path, size_t size_limit,
                                ReedBytes *bytes, ReedError *error);

/// A file that is read in pieces, as music is. One thread at a time.
typedef struct ReedProjectStream ReedProjectStream;

/// Opens a file that reed_project_resolve finds, and never a substitute. Null on failure; otherwise
/// close it before the project.
REED_API ReedProjectStream *reed_project_stream_open(const ReedProject *project, const char *path,
                                                     ReedError *error);
REED_API void reed_project_stream_close(ReedProjectStream *stream);
REED_API uint64_t reed_project_stream_size(const ReedProjectStream *stream);

/// Returns how many bytes it read, which is fewer only at the end or at damage. Damage to a pack is
/// logged.
REED_API size_t reed_project_stream_read(ReedProjectStream *stream, uint64_t offset, void *bytes,
                                         size_t size);

/// Where to write a project-relative path, which cannot lead outside. As much of it as exists is
/// found as a read would find it, in whatever letter case.
REED_API bool reed_project_locate(const ReedProject *project, const char *path, ReedPath *target,
                                  ReedError *error);
