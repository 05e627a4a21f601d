/// What this system's C compiler is told, to make a library that the engine can load.
#pragma once

#include <reed/base.h>

/// The lists end with null. A prefix and its value make one argument.
typedef struct ReedToolchain {
    const char *const *compile_flags;

    /// The library has no undefined symbol, and its own calls stay within it.
    const char *const *link_flags;
    const char *const *system_libraries;

    /// For linking a shared library by its file's name, so that its folder is not recorded.
    const char *folder_prefix, *file_prefix;

    /// Has the loader look for those, and what they need, beside the library and one folder up.
    const char *search_nearby;

    /// For the name by which the loader knows the library.
    const char *name_prefix;
} ReedToolchain;

/// Lasts as long as the process.
REED_API const ReedToolchain *reed_toolchain(void);
