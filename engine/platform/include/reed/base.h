/// What every other header needs: export markers, assertions and a string view.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define REED_API __attribute__((visibility("default")))
#define REED_PRINTF(format_index, first_index) \
    __attribute__((format(printf, format_index, first_index)))

#define REED_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/// These three evaluate their arguments more than once. A NaN `value` is clamped to `low`.
#define REED_MIN(a, b) ((a) < (b) ? (a) : (b))
#define REED_MAX(a, b) ((a) > (b) ? (a) : (b))
#define REED_CLAMP(value, low, high) REED_MIN(REED_MAX(value, low), high)

#define REED_KIB(count) ((size_t)(count) << 10)
#define REED_MIB(count) ((size_t)(count) << 20)

/// Stops the program on a programmer's mistake, in every build. Bad input returns an error instead.
#define REED_ASSERT(condition) \
    (__builtin_expect(!!(condition), 1) ? (void)0 \
                                        : reed_assert_fail(#condition, __FILE__, __LINE__))

REED_API __attribute__((noreturn)) void reed_assert_fail(const char *condition, const char *file,
                                                         int line);

/// Bytes that belong to someone else. Not NUL-terminated unless a function says so.
typedef struct ReedString {
    const char *text;
    size_t length;
} ReedString;

/// The two arguments of `%.*s`.
#define REED_STRING_ARGS(string) (int)(string).length, (string).text

/// A view of NUL-terminated text, which is not null.
static inline ReedString reed_string(const char *text) {
    ReedString string = {text, strlen(text)};
    return string;
}

/// These two compare bytes.
static inline bool reed_string_equal(ReedString a, ReedString b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.text, b.text, a.length) == 0);
}

static inline bool reed_string_starts_with(ReedString string, const char *prefix) {
    size_t length = strlen(prefix);
    return length == 0 || (string.length >= length && memcmp(string.text, prefix, length) == 0);
}

/// 0 to 9 alone, whatever the locale.
static inline bool reed_is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Folds A to Z alone, whatever the locale.
static inline char reed_lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char)(letter + ('a' - 'A')) : letter;
}

/// Compares like reed_string_equal, but takes upper and lower case ASCII letters as the same.
static inline bool reed_string_like(ReedString a, const char *b) {
    for (size_t i = 0; i < a.length; i++) {
        if (b[i] == '\0' || reed_lower_case(a.text[i]) != reed_lower_case(b[i])) {
            return false;
        }
    }
    return b[a.length] == '\0';
}

/// `alignment` is a power of two.
static inline size_t reed_align(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}
