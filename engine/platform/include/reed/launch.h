/// Handing a file to another program.
#pragma once

#include <reed/error.h>

/// Starts `program`, found on the PATH, with the file's absolute path as its one argument and with
/// no shell, and leaves it running. A null `program` is the one that the desktop has for the file.
REED_API bool reed_launch(const char *program, const char *path, ReedError *error);
