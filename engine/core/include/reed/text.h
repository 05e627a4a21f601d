/// Building and comparing text. Nothing here depends on the locale.
#pragma once

#include <reed/base.h>

/// A growing string, NUL-terminated once anything has been added. Zeroed, it is empty and ready.
/// Adding may move it, so what is added does not point into it.
typedef struct ReedText {
    char *text;
    size_t length, capacity;
} ReedText;

/// Both copy to the end of `text`, which may move.
REED_API void reed_text_append(ReedText *text, ReedString string);

/// `%f` and its kin follow the locale; stored numbers go through <reed/number.h>.
REED_API void reed_text_format(ReedText *text, const char *format, ...) REED_PRINTF(2, 3);

/// Leaves it empty and ready.
REED_API void reed_text_free(ReedText *text);

static inline void reed_text_add(ReedText *text, const char *string) {
    reed_text_append(text, reed_string(string));
}

/// NUL-terminated, and valid until the text changes.
static inline ReedString reed_text_string(const ReedText *text) {
    ReedString string = {text->length > 0 ? text->text : "", text->length};
    return string;
}

/// Takes the first line off `text`, and gives it without its LF, CRLF or CR.
REED_API ReedString reed_string_take_line(ReedString *text);

/// Compares like reed_string_like, and passes over underscores too.
REED_API bool reed_string_loosely_like(ReedString a, const char *b);

/// Finds what a misspelt word was meant to be: set `word`, offer each known one, ask for the hint.
typedef struct ReedSuggestion {
    ReedString word;
    uint32_t distance;
    char best[256];
    char hint[288];
} ReedSuggestion;

/// `candidate` is not retained.
REED_API void reed_suggestion_offer(ReedSuggestion *suggestion, const char *candidate);

/// `; did you mean "best"?`, or "" when nothing came close. It lies in `suggestion`.
REED_API const char *reed_suggestion_hint(ReedSuggestion *suggestion);
