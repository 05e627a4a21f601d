/// Opening the library that holds a module.
#pragma once

#include <reed/library.h>
#include <reed/module.h>

/// Null on failure, with nothing left open.
const ReedModule *module_library_open(const char *name, const char *path, ReedLibrary **library,
                                      ReedError *error);

/// Whether the file was built for this version of the engine.
bool module_library_check(const char *name, const char *path, ReedError *error);
