#include <reed/memory.h>
#include <reed/text.h>

#include <stdarg.h>
#include <stdio.h>

enum {
    LONGEST_WORD = sizeof((ReedSuggestion){0}.best) - 1
};

/// Makes room for `added` more bytes and a NUL, and returns where they go.
static char *make_room(ReedText *text, size_t added) {
    if (!text->text || text->length + added >= text->capacity) {
        text->capacity = REED_MAX(2 * text->capacity, text->length + added + 64);
        text->text = reed_reallocate(text->text, text->capacity);
    }
    return text->text + text->length;
}

void reed_text_append(ReedText *text, ReedString string) {
    char *end = make_room(text, string.length);
    if (string.length > 0) {
        memcpy(end, string.text, string.length);
    }
    end[string.length] = '\0';
    text->length += string.length;
}

void reed_text_format(ReedText *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    va_start(arguments, format);
    vsnprintf(make_room(text, length), length + 1, format, arguments);
    va_end(arguments);
    text->length += length;
}

void reed_text_free(ReedText *text) {
    reed_free(text->text);
    *text = (ReedText){0};
}

ReedString reed_string_take_line(ReedString *text) {
    ReedString line = {text->text, 0};
    while (line.length < text->length && line.text[line.length] != '\n' &&
           line.text[line.length] != '\r') {
        line.length++;
    }

    ReedString rest = {line.text + line.length, text->length - line.length};
    size_t end_length = reed_string_starts_with(rest, "\r\n") ? 2 : rest.length > 0;
    *text = (ReedString){rest.text + end_length, rest.length - end_length};
    return line;
}

static bool same_letter(char a, char b) {
    return reed_lower_case(a) == reed_lower_case(b);
}

/// The insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
static uint32_t edit_distance(ReedString a, ReedString b) {
    uint32_t rows[3][LONGEST_WORD + 1] = {0};
    for (uint32_t i = 0; i <= a.length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3];
        const uint32_t *two_above = rows[(i + 1) % 3];

        for (uint32_t j = 0; j <= b.length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }

            uint32_t replaced = above[j - 1] + !same_letter(a.text[i - 1], b.text[j - 1]);
            row[j] = REED_MIN(replaced, REED_MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a.text[i - 1], b.text[j - 2]) &&
                same_letter(a.text[i - 2], b.text[j - 1])) {
                row[j] = REED_MIN(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a.length % 3][b.length];
}

void reed_suggestion_offer(ReedSuggestion *suggestion, const char *candidate) {
    ReedString word = suggestion->word;
    ReedString other = reed_string(candidate);
    size_t longer = REED_MAX(word.length, other.length);
    size_t shorter = REED_MIN(word.length, other.length);
    if (longer > LONGEST_WORD || shorter == 0) {
        return;
    }

    // An abbreviation, such as "pos", is as good a guess as the worst typo that is accepted.
    uint32_t tolerance = (uint32_t)REED_CLAMP(longer / 3, 1, 3);
    bool abbreviates = shorter >= 3 && memcmp(word.text, other.text, shorter) == 0;
    if (longer - shorter > tolerance && !abbreviates) {
        return;
    }

    uint32_t distance = edit_distance(word, other);
    distance = abbreviates ? REED_MIN(distance, tolerance) : distance;
    if (distance <= tolerance && (suggestion->best[0] == '\0' || distance < suggestion->distance)) {
        memcpy(suggestion->best, candidate, other.length + 1);
        suggestion->distance = distance;
    }
}

const char *reed_suggestion_hint(ReedSuggestion *suggestion) {
    if (suggestion->best[0] == '\0') {
        return "";
    }
    snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean \"%s\"?", suggestion->best);
    return suggestion->hint;
}

bool reed_string_loosely_like(ReedString a, const char *b) {
    for (size_t i = 0; i < a.length; i++) {
        b += strspn(b, "_");
        if (a.text[i] == '_') {
            continue;
        }
        if (*b == '\0' || reed_lower_case(a.text[i]) != reed_lower_case(*b)) {
            return false;
        }
        b++;
    }
    return b[strspn(b, "_")] == '\0';
}
