/// The last words of a program that cannot go on.
#pragma once

#include <reed/base.h>

/// Called on the failing thread, perhaps in a signal handler, so it must neither allocate nor lock.
/// `line` ends in a newline.
typedef void ReedCrashListener(void *user, const char *line);

/// Tells `listener` of a failed assertion, of running out of memory, and of a fault such as a bad
/// pointer. The program then ends as it would have. There is one for the process; null removes it.
/// Of overflows of a stack, it hears only that of the calling thread.
REED_API void reed_crash_listen(ReedCrashListener *listener, void *user);

/// For a library that aborts where it should return an error. False if `call` aborted, and so never
/// finished: whatever it held is lost. Calls do not nest.
REED_API bool reed_crash_try(void (*call)(void *user), void *user);
