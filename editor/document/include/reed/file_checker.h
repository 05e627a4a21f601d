/// Lets `reed check` look at files that only an Editor module reads, such as a tool's presets. The
/// module provides a ReedFileChecker as the service REED_FILE_CHECKER_SERVICE.
#pragma once

#include <reed/module.h>
#include <reed/project.h>

#define REED_FILE_CHECKER_SERVICE "file checker"

typedef struct ReedFileChecker {
    /// Of the form ".KIND.json". `reed check` loads Editor modules only for a project that has such
    /// a file of a kind that nothing else reads.
    const char *suffix;

    /// Adds all that is wrong with the file at a project-relative path. There is no editor.
    void (*check)(const ReedHost *host, const ReedProject *project, const char *path,
                  ReedProblems *problems);
} ReedFileChecker;
