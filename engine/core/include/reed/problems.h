/// A list of what is wrong with a user's files, so that one run reports all of it.
#pragma once

#include <reed/array.h>
#include <reed/log.h>

/// Problems past this many are counted but not kept.
#define REED_PROBLEM_LIMIT 1000

typedef struct ReedProblem {
    ReedLogLevel level;
    ReedError error;
} ReedProblem;

/// Zeroed, it is empty and ready. One thread at a time.
typedef struct ReedProblems {
    REED_ARRAY(ReedProblem) list;
    uint32_t error_count, warning_count;
} ReedProblems;

/// `level` is REED_LOG_WARNING or REED_LOG_ERROR.
REED_API void reed_problems_add(ReedProblems *problems, ReedLogLevel level, const ReedError *error);

/// Logs the list and empties it, keeping the counts.
REED_API void reed_problems_flush(ReedProblems *problems, const char *category);

/// Leaves it empty and ready, with nothing counted.
REED_API void reed_problems_free(ReedProblems *problems);
