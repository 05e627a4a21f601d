/// Paths: UTF-8, with `/` between parts. Any thread.
#pragma once

#include <reed/error.h>

#define REED_PATH_CAPACITY 4096

/// A path held by value. One that would not fit becomes empty, which names no file.
typedef struct ReedPath {
    char text[REED_PATH_CAPACITY];
} ReedPath;

/// Turns backslashes into slashes and drops `.`, `name/..` and repeated or trailing slashes,
/// without looking at the disk. Nothing left gives ".".
REED_API ReedPath reed_path_normalize(const char *path);

/// `folder/path`, or `path` alone when it is absolute or `folder` is ".".
REED_API ReedPath reed_path_join(const char *folder, const char *path);

/// The folder that holds `path`; "." for a bare name.
REED_API ReedPath reed_path_parent(const char *path);

/// From the root, with links followed as far as the path exists.
REED_API ReedPath reed_path_absolute(const char *path);

/// The last part, as a pointer into `path`.
REED_API const char *reed_path_name(const char *path);

/// Whether `path` ends with `suffix`, in any letter case.
REED_API bool reed_path_has_suffix(const char *path, const char *suffix);

/// What follows `folder` in `path`, as a pointer into it, or null when it is not inside.
/// Both are absolute.
REED_API const char *reed_path_inside(const char *folder, const char *path);

/// Normalises a path from a user's data. Fails when it is absolute, too long, or starts with `..`.
REED_API bool reed_path_confine(const char *path, ReedPath *tidy, ReedError *error);

/// Finds the file that a user's data calls `path`, under the absolute folder `root`. Backslashes
/// and another letter case are accepted. Fails when there is no such file, when several differ
/// only by case, or when the path or a link on it leads out of `root`.
REED_API bool reed_path_resolve(const char *root, const char *path, ReedPath *found,
                                ReedError *error);

typedef void ReedFileVisitor(void *user, const char *path);

/// Files and folders that need not be on a disk.
typedef struct ReedFileTree {
    const void *files;
    bool (*has)(const void *files, const char *path);

    /// Calls `visit` once with each name in `folder` itself.
    void (*list)(const void *files, const char *folder, ReedFileVisitor *visit, void *user);
} ReedFileTree;

/// As reed_path_resolve, in a tree that has no links.
REED_API bool reed_path_resolve_in(const ReedFileTree *tree, const char *root, const char *path,
                                   ReedPath *found, ReedError *error);

/// Compares under Unicode case folding and with accents composed, which is what Windows and macOS
/// users count on. In a name that is not UTF-8, only A to Z are folded.
REED_API bool reed_path_same_but_for_case(const char *a, const char *b);

/// The folder of the running program.
REED_API ReedPath reed_path_program_folder(void);

/// The user's own folder. Empty for a user who has none.
REED_API ReedPath reed_path_user_home(void);

/// Reed's folder among the user's caches. It may not exist yet. Empty for a user with no home.
REED_API ReedPath reed_path_user_cache(void);
