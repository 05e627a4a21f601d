/// What the Developer module "build" offers. Call it through reed_plugins_build.
#pragma once

#include <reed/plugin.h>

#define REED_BUILDER_SERVICE "builder"

typedef struct ReedBuilder {
    /// Any thread. Waits for any other build of the same project, in this process or another.
    bool (*build)(const char *folder, ReedModuleType program, ReedProblems *problems);

    /// From now on, and in place of any other project, builds this one in the background whenever
    /// its code is saved; reed_host_poll then reloads.
    void (*watch)(ReedHost *host, const char *folder, ReedModuleType program);
} ReedBuilder;
