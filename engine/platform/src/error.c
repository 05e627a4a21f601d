#include <reed/error.h>

#include <stdio.h>
#include <stdlib.h>

void reed_assert_fail(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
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

bool reed_error_set(ReedError *error, const char *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(error, file, format, arguments);
    va_end(arguments);
    return false;
}
