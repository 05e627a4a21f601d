/// Messages for the user, on standard error. Any thread.
///
/// The variable REED_LOG sets the least level shown, overall and by category, as in
/// `REED_LOG=warning,gpu=debug`. The default is `info`.
#pragma once

#include <reed/error.h>
#include <reed/map.h>

typedef enum ReedLogLevel {
    REED_LOG_DEBUG,
    REED_LOG_INFO,
    REED_LOG_WARNING,
    REED_LOG_ERROR,
} ReedLogLevel;

/// Prints `category: level: message`.
REED_API void reed_log(ReedLogLevel level, const char *category, const char *format, ...)
    REED_PRINTF(3, 4);

/// Prints `file:line:column: level: message`, with as much of the place as is known.
REED_API void reed_log_error(ReedLogLevel level, const char *category, const ReedError *error);

/// The same, unless `told` has met this message at this place before. It starts zeroed, is for one
/// thread at a time, and is released with reed_map_free.
REED_API void reed_log_once(ReedMap *told, ReedLogLevel level, const char *category,
                            const ReedError *error);

/// Shows how far a long task has come, from 0 to 1. A terminal gets one line that is redrawn and
/// that reaching 1 clears; anything else gets a line a second at most, and none twice running.
REED_API void reed_log_progress(const char *category, const char *task, float fraction);

typedef void ReedLogSink(void *user, ReedLogLevel level, const char *category, const char *line);

/// Sends every line shown to `sink` instead, one call at a time; null restores standard error.
/// A sink must not log.
REED_API void reed_log_set_sink(ReedLogSink *sink, void *user);

/// Replaces the levels that REED_LOG gave, in the same form.
REED_API void reed_log_set_levels(const char *levels);
