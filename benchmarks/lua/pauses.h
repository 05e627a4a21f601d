// A stopwatch for scripts, which have no clock of their own.
#pragma once

#include <reed/reflect_function.h>

/// Ends one lap and begins the next.
REED_FUNCTION(.name = "lap")
void laps_mark(void);
