/// Copying, for tools. Any thread.
#pragma once

#include <reed/file.h>

/// Copies a file, or a folder with what it holds but for names that start with a dot and links to
/// folders. Fails when `to` exists; otherwise the copy appears whole or not at all. Permissions
/// are not copied.
REED_API bool reed_file_copy(const char *from, const char *to, ReedError *error);
