/// Real time, for pacing and measuring. Gameplay counts ticks instead. Any thread.
#pragma once

#include <reed/base.h>

/// Seconds since an arbitrary moment; never goes back.
REED_API double reed_clock_seconds(void);

/// The processor time that the calling thread has used, in seconds.
REED_API double reed_clock_thread_seconds(void);

/// For at least that long.
REED_API void reed_clock_sleep(double seconds);
