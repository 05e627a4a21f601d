/// For the failures that the platform itself finds.
#pragma once

/// Writes the line to standard error and tells the listener. The caller ends the program.
void crash_announce(const char *line);
