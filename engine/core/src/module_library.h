/// Opening the library that holds a module.
#pragma once

#include <reed/file.h>
#include <reed/library.h>
#include <reed/module.h>

/// Null on failure, with nothing left open.
const ReedModule *module_library_open(const char *name, const char *path, ReedLibrary **library,
                                      ReedError *error);

/// Fails, with nothing to release, unless the file was built for this version of the engine.
bool module_library_read(const char *name, const char *path, ReedBytes *bytes, ReedError *error);

/// Of the file's bytes; zero when it cannot be read.
uint64_t module_library_hash(const char *path);

/// The system takes a path that is loaded already to mean the old library, so each later version is
/// opened from a file of its own. Gives that file's path, on the heap, or null.
char *module_library_copy(const char *path, ReedBytes bytes, ReedError *error);

/// The types that the module registers or, if it registers none, those of its headers.
ReedTypeList module_library_types(const ReedModule *module, ReedLibrary *library);
