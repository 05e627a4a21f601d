/// What reading, writing and copying files share.
#pragma once

#include <reed/file.h>

#include <errno.h>

/// Says "cannot", the action, and what errno tells. Returns false.
static inline bool fail_with_errno(ReedError *error, const char *path, const char *action) {
    char buffer[128];
    reed_error_set(error, path, "cannot %s: %s", action, strerror_r(errno, buffer, sizeof buffer));
    return false;
}

/// On failure, errno says why.
bool write_all(int descriptor, ReedString bytes);

/// A path that starts with a dot, and that this process has not given before.
ReedPath temporary_name_in(const char *folder);
