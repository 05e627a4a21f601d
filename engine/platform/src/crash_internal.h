/// For the failures that the platform itself finds.
#pragma once

#include <stdbool.h>

/// Writes the line to standard error and tells the listener. The caller ends the program.
void crash_announce(const char *line);

/// As reed_crash_try, but false if `call` touched a page that its mapped file no longer has.
bool crash_try_mapped(void (*call)(void *user), void *user);
