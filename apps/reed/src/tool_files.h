/// Checking the files that only Editor modules read.
#pragma once

#include <reed/input.h>
#include <reed/problems.h>

/// Whether a file that no game reads is named as one for a ReedFileChecker.
bool tool_file_may_be(const char *path);

/// Gives each file to its checker, and returns how many had one.
uint32_t tool_files_check(const char *folder, const ReedNameArray *paths, ReedProblems *problems);
