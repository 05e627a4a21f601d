/// Hearing of changes to the files under a folder. One thread at a time, but for interrupting.
#pragma once

#include <reed/file.h>

typedef struct ReedWatcher ReedWatcher;

/// Watches all that reed_folder_walk would visit, in folders that are made later too. Null on
/// failure, as when the system will not watch that many folders. Destroying one takes the system
/// some milliseconds.
REED_API ReedWatcher *reed_watcher_create(const char *folder, ReedError *error);
REED_API void reed_watcher_destroy(ReedWatcher *watcher);

/// Calls `visit` with the relative path of each file that has been written and closed, renamed or
/// removed since the last call, perhaps more than once. A folder's path means that anything in it
/// may have changed, and "." is given when the system has lost count. With nothing to tell, it
/// first waits for at most `seconds`, which may be infinite. False once it has been interrupted.
REED_API bool reed_watcher_wait(ReedWatcher *watcher, double seconds, ReedFileVisitor *visit,
                                void *user);

/// Ends this wait and every later one. Any thread.
REED_API void reed_watcher_interrupt(ReedWatcher *watcher);
