/// A project: a folder, and the settings in its reed.json.
#pragma once

#include <reed/file.h>
#include <reed/module.h>
#include <reed/problems.h>
#include <reed/resource.reflect.h>

#define REED_PROJECT_FILE "reed.json"
#define REED_PROJECT_FORMAT 1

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
} ReedProjectSettings;

REED_API extern const ReedModule reed_module_resource;

/// Once its settings are made, any thread may use a project.
typedef struct ReedProject ReedProject;

/// Reads `folder`/reed.json, whose sections are the REED_SETTINGS types among `types`. Null when
/// it has errors, which go to `problems`.
REED_API ReedProject *reed_project_open(const char *folder, ReedTypeList types,
                                        ReedProblems *problems);

/// A stand-in with default settings, for looking at one file. Its root is the nearest project
/// above the file, or else the current folder if that holds it, or else the file's own folder.
/// `relative` gets the file's path from there.
REED_API ReedProject *reed_project_around(const char *file, ReedTypeList types, ReedPath *relative);

/// The same folder, with settings of its own that start as they now are, and no substitutes.
REED_API ReedProject *reed_project_copy(const ReedProject *project);

REED_API void reed_project_close(ReedProject *project);

/// Makes reed_project_read give a copy of `contents` for `path`, whatever is on the disk. Only
/// before other threads use the project.
REED_API void reed_project_substitute(ReedProject *project, const char *path, ReedString contents);

/// Changes one setting from text such as `render.exposure=1.5`. The value is JSON, but text needs
/// no quotes.
REED_API bool reed_project_set(ReedProject *project, const char *assignment, ReedError *error);

/// The values of ReedProjectSettings or of a section. `type` was among the project's types.
REED_API void *reed_project_settings(const ReedProject *project, const ReedType *type);

#define REED_PROJECT_SETTINGS(project, Type) \
    ((Type *)reed_project_settings(project, REED_TYPE(Type)))

/// Both are absolute.
REED_API const char *reed_project_root(const ReedProject *project);
REED_API const char *reed_project_cache_folder(const ReedProject *project);

/// Reads a file by its project-relative path, which cannot lead outside; see reed_path_resolve.
/// The error names `path` as given, and suggests a neighbour when the file is missing.
REED_API bool reed_project_read(const ReedProject *project, const char *path, size_t size_limit,
                                ReedBytes *bytes, ReedError *error);

/// Where to write a project-relative path, which cannot lead outside. As much of it as exists is
/// found as a read would find it, in whatever letter case.
REED_API bool reed_project_locate(const ReedProject *project, const char *path, ReedPath *target,
                                  ReedError *error);
