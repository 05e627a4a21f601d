/// This process and those that it starts. Any thread, but one at a time for each child.
#pragma once

#include <reed/file.h>

/// Null when the variable is not set. The text lasts as long as the process.
REED_API const char *reed_environment_get(const char *name);

/// A null `value` removes the variable. Other threads may be in getenv meanwhile, so each change
/// keeps a copy of the list for as long as the process lasts.
REED_API void reed_environment_set(const char *name, const char *value);

/// Whether standard error is a terminal, where a line can be redrawn.
REED_API bool reed_process_has_terminal(void);

/// Whether a user has logged in to run it, as opposed to a service or a container.
REED_API bool reed_process_has_session(void);

/// Turns the first interrupt or termination request into a flag for reed_process_interrupted, so
/// that a run ends in good order. A second one ends the process at once.
REED_API void reed_process_catch_interrupts(void);
REED_API bool reed_process_interrupted(void);

/// Lets the next such request end the process at once, for a long wait that cannot look at the
/// flag. Returns whether it would have been caught.
REED_API bool reed_process_release_interrupts(void);

typedef struct ReedProcess ReedProcess;

typedef struct ReedProcessResult {
    int status;               ///< The exit status, or minus the signal that ended it.
    ReedBytes output;         ///< Standard output.
    ReedBytes log;            ///< Standard error.
    size_t peak_memory;       ///< Bytes resident at most.
    double processor_seconds; ///< Its own, and those of the processes that it waited for.
} ReedProcessResult;

/// Starts `arguments[0]`, found on the PATH, with no shell and no input. The list ends with null.
/// Null on failure; otherwise reed_process_finish must follow.
REED_API ReedProcess *reed_process_start(const char *const *arguments, ReedError *error);

/// The same, with `folder` for its temporary files, so that the caller can remove what it leaves.
REED_API ReedProcess *reed_process_start_with_temporary(const char *const *arguments,
                                                        const char *folder, ReedError *error);

/// Asks the process to end, with SIGTERM. reed_process_finish must still follow.
REED_API void reed_process_interrupt(ReedProcess *process);

/// Whether reed_process_finish would return at once.
REED_API bool reed_process_has_ended(const ReedProcess *process);

/// What it has written to standard error so far. Release `data` with reed_free.
REED_API ReedBytes reed_process_log(const ReedProcess *process);

/// Waits for the process to end and releases it. Release the result with reed_process_result_free.
REED_API ReedProcessResult reed_process_finish(ReedProcess *process);
REED_API void reed_process_result_free(ReedProcessResult *result);

/// "Linux", "Mac" or "Win64", as plugins' descriptors name them.
REED_API const char *reed_platform_name(void);
