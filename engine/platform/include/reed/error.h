/// Why something failed, in words for the user. A function that takes a ReedError fills it only
/// when it fails, and accepts null.
#pragma once

#include <reed/base.h>

#include <stdarg.h>

typedef struct ReedError {
    char file[512];  ///< The input at fault, or empty.
    uint32_t line;   ///< From one; zero when the fault has no place in the file.
    uint32_t column; ///< From one, in characters.
    char message[1024];
} ReedError;

/// Fills `error` and returns false, so that a caller can `return reed_error_set(...)`.
/// `file` may be null. The arguments may point into `error` itself, to add to its message. Text
/// that does not fit is cut short.
REED_API bool reed_error_set(ReedError *error, const char *file, const char *format, ...)
    REED_PRINTF(3, 4);

/// The same, with a list of arguments.
REED_API bool reed_error_set_list(ReedError *error, const char *file, const char *format,
                                  va_list arguments) REED_PRINTF(3, 0);

/// Gives a filled `error` another file, such as the name that the user wrote for one that was
/// found. The message, line and column stay. Returns false.
REED_API bool reed_error_blame(ReedError *error, const char *file);

// The analyzer cannot see that the result is false, and would follow failures as if they had
// worked.
#ifdef __clang_analyzer__
static inline bool reed_error_result(bool result) {
    (void)result;
    return false;
}
#define reed_error_set(...) reed_error_result(reed_error_set(__VA_ARGS__))
#define reed_error_blame(...) reed_error_result(reed_error_blame(__VA_ARGS__))
#endif
