#include <reed/error.h>

#include <reed/crash.h>

#include <stdio.h>
#include <stdlib.h>

void reed_assert_fail(const char *condition, const char *file, int line) {
    char text[1024];
    snprintf(text, sizeof text, "%.400s:%d: assertion failed: %.500s\n", file, line, condition);
    reed_crash_announce(text);
    abort();
}

bool reed_error_set_list(ReedError *error, const char *file, const char *format,
                         va_list arguments) {
    if (error) {
        ReedError fresh = {0};
        snprintf(fresh.file, sizeof fresh.file, "%s", file ? file : "");
        vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
        *error = fresh;
    }
    return false;
}

bool(reed_error_set)(ReedError *error, const char *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(error, file, format, arguments);
    va_end(arguments);
    return false;
}
