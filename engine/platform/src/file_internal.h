/// What the ways of writing a file share.
#pragma once

#include <reed/file.h>

/// Says "cannot", the action, and what errno tells. Returns false.
bool fail_with_errno(ReedError *error, const char *path, const char *action);

/// On failure, errno says why.
bool write_all(int descriptor, ReedString bytes);
