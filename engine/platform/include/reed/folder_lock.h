/// Taking turns at a folder, for programs that read its files and then replace them. Any thread.
#pragma once

#include <reed/base.h>

typedef struct ReedFolderLock {
    int descriptor; ///< Private.
} ReedFolderLock;

/// Waits until nobody else, in this process or another, has the lock, so locks do not nest. It
/// writes nothing, and ends with the process. Where the file system has no locks, it does nothing.
REED_API ReedFolderLock reed_folder_lock(const char *folder);
REED_API void reed_folder_unlock(ReedFolderLock lock);
