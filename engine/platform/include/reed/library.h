/// Shared libraries, loaded while the program runs. Any thread.
#pragma once

#include <reed/path.h>

typedef struct ReedLibrary ReedLibrary;

/// The file of the engine's own library `name`, which lies beside the engine library.
REED_API ReedPath reed_library_path(const char *name);

/// The file of the engine library itself.
REED_API ReedPath reed_library_engine_path(void);

/// Whether it names a library to load, and not one to link in. Goes by the path's form alone.
REED_API bool reed_library_is_shared(const char *path);

/// Null on failure. Release with reed_library_close.
REED_API ReedLibrary *reed_library_open(const char *path, ReedError *error);

/// Null when the library has no such symbol.
REED_API void *reed_library_find(ReedLibrary *library, const char *symbol);

/// Whether the address is of the library's own code or data.
REED_API bool reed_library_contains(ReedLibrary *library, const void *address);

/// Its code and data may go with it.
REED_API void reed_library_close(ReedLibrary *library);

/// A file or folder that is installed with the engine, such as "templates".
REED_API ReedPath reed_path_installed(const char *path);

/// The `reed` program that is installed with the engine.
REED_API ReedPath reed_path_of_reed(void);

/// Bytes that differ from one build of the engine to another; empty if the linker left none.
REED_API ReedString reed_library_build_id(void);
