/// For going past the limits in docs/limits.md with the real program, which gets 1 GiB of memory.
#pragma once

#include "program.h"

/// Runs `reed`, and fails the test if that runs out of memory or crashes.
#define CAPPED(...) capped_run((const char *const[]){REED_PROGRAM, __VA_ARGS__, NULL})
ReedProcessResult capped_run(const char *const *arguments);

/// Each checks the exit status, and gives the log.
#define REFUSED(...) assert_status(CAPPED(__VA_ARGS__), 1).log.data
#define TOLERATED(...) assert_status(CAPPED(__VA_ARGS__), 0).log.data

#define PLAY "play", "--headless", "--ticks=2", "--set=script.time_limit=600"
#define EDIT "edit", "--headless", "--script=edit.lua"

#define BYTES(text) (ReedString){text, sizeof(text) - 1}

/// Text that goes one past a limit: `item` comes `count` times, with its number for each `$` and
/// the next number for each `^`. Quotes are as for json().
typedef struct Excess {
    const char *path, *head, *item;
    uint32_t count;
    const char *tail, *message;
} Excess;

void write_excess(const Excess *excess);

/// Adds to the end of the file.
void append_excess(const Excess *excess);

/// One byte more than `limit`. It takes no room on the disk.
void write_sparse(const char *path, size_t limit);

/// Fails unless one line of the log has both.
void assert_says(const char *log, const char *subject, const char *message);
void assert_too_large(const char *log, const char *path, size_t limit);

/// Plays the current folder's project with one script, which must have no error.
ReedProcessResult play_script(const char *script);
