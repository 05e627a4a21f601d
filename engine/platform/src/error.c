#include "crash_internal.h"

#include <reed/error.h>

#include <stdio.h>
#include <stdlib.h>

void reed_assert_fail(const char *condition, const char *file, int line) {
    char text[1024];
    snprintf(text, sizeof text, "%.400s:%d: assertion failed: %.500s\n", file, line, condition);
    crash_announce(text);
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

bool(reed_error_blame)(ReedError *error, const char *file) {
    if (error) {
        size_t length = strnlen(file, sizeof error->file - 1);
        memmove(error->file, file, length);
        error->file[length] = '\0';
    }
    return false;
}
