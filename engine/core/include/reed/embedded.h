/// Text files that the build puts into the program; see reed_embed in cmake/Modules.cmake.
#pragma once

/// A table of these ends with a null name.
typedef struct ReedEmbeddedFile {
    const char *name, *text;
} ReedEmbeddedFile;
