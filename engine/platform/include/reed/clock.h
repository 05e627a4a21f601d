/// Real time, for pacing and measuring. Gameplay counts ticks instead.
#pragma once

#include <reed/base.h>

/// Seconds since an arbitrary moment; never goes back.
REED_API double reed_clock_seconds(void);

REED_API void reed_clock_sleep(double seconds);
