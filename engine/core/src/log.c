#include "spin_lock.h"

#include <reed/clock.h>
#include <reed/hash.h>
#include <reed/log.h>
#include <reed/process.h>

#include <stdio.h>

#define PROGRESS_INTERVAL_SECONDS 1.0
#define CLEAR_LINE "\r\033[K"

static const char *const level_names[] = {"debug", "info", "warning", "error"};

/// There is one standard error, so there is one log.
static struct {
    atomic_bool lock;
    ReedLogSink *sink;
    void *user;
    char levels[256];
    bool has_levels;
    bool progress_showing;
    double progress_time;
    uint64_t progress_hash; ///< Of the last line of progress that was not redrawn in place.
} state;

static ReedString trim(const char *start, const char *end) {
    while (start < end && *start == ' ') {
        start++;
    }
    while (start < end && end[-1] == ' ') {
        end--;
    }
    return (ReedString){start, (size_t)(end - start)};
}

/// Looks through a list such as "warning,gpu=debug", where a category outranks the overall level.
static ReedLogLevel least_level(const char *category) {
    const char *list = state.has_levels ? state.levels : reed_environment_get("REED_LOG");
    ReedLogLevel overall = REED_LOG_INFO;

    while (list && *list) {
        size_t length = strcspn(list, ",");
        const char *equals = memchr(list, '=', length);
        ReedString name = trim(equals ? equals + 1 : list, list + length);

        for (ReedLogLevel level = REED_LOG_DEBUG; level <= REED_LOG_ERROR; level++) {
            if (!reed_string_like(name, level_names[level])) {
                continue;
            }
            if (!equals) {
                overall = level;
            } else if (reed_string_like(trim(list, equals), category)) {
                return level;
            }
        }
        list += length + (list[length] == ',');
    }
    return overall;
}

/// Text from users' files must not steer the terminal.
static void remove_controls(char *line) {
    for (; *line; line++) {
        if (*line == '\t') {
            *line = ' ';
        } else if (((uint8_t)*line < ' ' && *line != '\n') || *line == '\x7f') {
            *line = '?';
        }
    }
}

static void emit(ReedLogLevel level, const char *category, char *line) {
    remove_controls(line);
    if (state.sink) {
        state.sink(state.user, level, category, line);
    } else {
        fprintf(stderr, "%s%s\n", state.progress_showing ? CLEAR_LINE : "", line);
        state.progress_showing = false;
    }
}

void reed_log_error(ReedLogLevel level, const char *category, const ReedError *error) {
    char place[32] = "";
    if (error->line > 0 && error->column > 0) {
        snprintf(place, sizeof place, ":%u:%u", error->line, error->column);
    } else if (error->line > 0) {
        snprintf(place, sizeof place, ":%u", error->line);
    }

    char line[sizeof *error + 64];
    snprintf(line, sizeof line, "%s%s: %s: %s", *error->file ? error->file : category, place,
             level_names[level], error->message);

    spin_lock(&state.lock);
    if (level >= least_level(category)) {
        emit(level, category, line);
    }
    spin_unlock(&state.lock);
}

void reed_log(ReedLogLevel level, const char *category, const char *format, ...) {
    ReedError error;
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&error, NULL, format, arguments);
    va_end(arguments);
    reed_log_error(level, category, &error);
}

void reed_log_once(ReedMap *told, ReedLogLevel level, const char *category,
                   const ReedError *error) {
    uint64_t place = reed_hash_text(error->file, (uint64_t)error->line << 32 | error->column);
    if (!reed_map_set(told, reed_hash_text(error->message, place), true)) {
        reed_log_error(level, category, error);
    }
}

void reed_log_progress(const char *category, const char *task, float fraction) {
    char line[512];
    snprintf(line, sizeof line, "%s: %3d%% %s", category, (int)(fraction * 100), task);
    double now = reed_clock_seconds();
    uint64_t hash = reed_hash_bytes(line, strlen(line), 0);

    spin_lock(&state.lock);
    bool shown = least_level(category) <= REED_LOG_INFO;
    if (shown && !state.sink && reed_process_has_terminal()) {
        remove_controls(line);
        state.progress_showing = fraction < 1;
        fprintf(stderr, CLEAR_LINE "%.79s", state.progress_showing ? line : "");
    } else if (shown && fraction >= 1) {
        state.progress_hash = 0;
    } else if (shown && hash != state.progress_hash &&
               now - state.progress_time >= PROGRESS_INTERVAL_SECONDS) {
        state.progress_hash = hash;
        state.progress_time = now;
        emit(REED_LOG_INFO, category, line);
    }
    spin_unlock(&state.lock);
}

void reed_log_set_sink(ReedLogSink *sink, void *user) {
    spin_lock(&state.lock);
    state.sink = sink;
    state.user = user;
    spin_unlock(&state.lock);
}

void reed_log_set_levels(const char *levels) {
    spin_lock(&state.lock);
    snprintf(state.levels, sizeof state.levels, "%s", levels);
    state.has_levels = true;
    spin_unlock(&state.lock);
}
