// Turns what wgpu says of a user's shader into an error with a place. A report looks like this:
//
//     Shader validation error: Function [0] 'surface' is invalid
//       ┌─ wgsl:1:1
//     1 │ ╭ fn surface(given: Surface, point: Point) -> Surface {
//     3 │ │     it.base_color *= point.color;
//       │ │     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ naga::ir::Expression [6]
//       = Expression [6] is invalid
#include "internal.h"

#include <reed/text.h>

#include <stdlib.h>

#define PLACE_MARK "┌─ " USER_SHADER_LABEL ":"
#define CAUSE_MARK "error: "
#define VALIDATOR_MARK "Shader validation " CAUSE_MARK
#define DIGITS "0123456789"

typedef struct Wording {
    const char *theirs, *ours;
} Wording;

/// The validator speaks of its own tables, by index. These stand for whole notes.
static const Wording sentences[] = {
    {"Expression [", ""},
    {"Call to [", ""},
    {"The type of [", "the two sides of this assignment differ in type"},
    {"The `return` expression None", "it can end without returning a value"},
    {"The `return` expression", "this is not of the type that the function returns"},
    {"Argument ", "an argument of this call is of the wrong type"},
    {"Uses operations forbidden",
     "only a surface function can discard, take derivatives or call textureSample"},
};

static const Wording phrases[] = {
    {"(of type ", "a value (of type "},
    {"Vector { size: Bi, scalar: ", "vec2<"},
    {"Vector { size: Tri, scalar: ", "vec3<"},
    {"Vector { size: Quad, scalar: ", "vec4<"},
    {"Scalar { kind: Float, width: 4 } }", "f32>"},
    {"Scalar { kind: Sint, width: 4 } }", "i32>"},
    {"Scalar { kind: Uint, width: 4 } }", "u32>"},
    {"Scalar { kind: Bool, width: 1 } }", "bool>"},
    {"Scalar(Scalar { kind: Float, width: 4 })", "f32"},
    {"Scalar(Scalar { kind: Sint, width: 4 })", "i32"},
    {"Scalar(Scalar { kind: Uint, width: 4 })", "u32"},
    {"Scalar(Scalar { kind: Bool, width: 1 })", "bool"},
};

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

/// The first that `text` starts with, or null.
static const Wording *find_wording(const Wording *list, size_t count, const char *text) {
    for (size_t i = 0; i < count; i++) {
        if (strncmp(text, list[i].theirs, strlen(list[i].theirs)) == 0) {
            return &list[i];
        }
    }
    return NULL;
}

/// Of an index such as " [12]" at the start of `text`, or zero.
static size_t index_length(const char *text) {
    size_t digits = strncmp(text, " [", 2) == 0 ? strspn(text + 2, DIGITS) : 0;
    return digits > 0 && text[2 + digits] == ']' ? digits + 3 : 0;
}

static void add_line(ReedText *words, const char *line) {
    const Wording *sentence = find_wording(sentences, REED_COUNT(sentences), line);
    const char *at = sentence ? sentence->ours : line;
    const char *end = at + strcspn(at, "\n");
    reed_text_add(words, at < end && words->length > 0 ? "; " : "");

    while (at < end) {
        const Wording *phrase = find_wording(phrases, REED_COUNT(phrases), at);
        if (phrase) {
            reed_text_add(words, phrase->ours);
            at += strlen(phrase->theirs);
        } else if (index_length(at) > 0) {
            at += index_length(at);
        } else {
            reed_text_append(words, (ReedString){at++, 1});
        }
    }
}

/// Keeps the cause and its notes, and drops the quoted source. A report with no place, which comes
/// from the pipeline, ends with its cause.
static void find_words(const char *report, ReedText *words) {
    const char *cause = strstr(report, CAUSE_MARK);
    if (cause) {
        add_line(words, cause + strlen(CAUSE_MARK));
    }

    const char *last_line = report;
    for (const char *line = report; *line; line = next_line(line)) {
        const char *start = line + strspn(line, " ");
        last_line = *start != '\n' ? start : last_line;
        if (strncmp(start, "= ", 2) == 0) {
            add_line(words, start + 2);
        }
    }
    if (words->length == 0) {
        add_line(words, last_line);
    }
}

/// In bytes. Zero unless `text` starts with a character that may stand before a quoted line.
static size_t margin_letter_length(const char *text) {
    static const char *const bars[] = {"│", "╭"};
    for (size_t i = 0; i < REED_COUNT(bars); i++) {
        if (strncmp(text, bars[i], strlen(bars[i])) == 0) {
            return strlen(bars[i]);
        }
    }
    return *text != '\0' && strchr(DIGITS " ", *text) ? 1 : 0;
}

/// Passes over the margin, and gives its width in characters.
static uint32_t skip_margin(const char **text) {
    uint32_t width = 0;
    for (size_t length; (length = margin_letter_length(*text)) > 0; *text += length) {
        width++;
    }
    return width;
}

/// The validator's own place is the start of the function. What is wrong is underlined, after
/// whatever earlier lines it depends on.
static void find_underlined(const char *report, const char *source, ReedError *error) {
    for (const char *line = report; *line; line = next_line(line)) {
        const char *below = next_line(line);
        uint32_t underline_start = skip_margin(&below);
        uint32_t number = (uint32_t)strtoul(line, NULL, 10);
        if (number == 0 || *below != '^') {
            continue;
        }

        // The quote has spaces for tabs, so the indent is taken from the source.
        const char *original = source;
        for (uint32_t i = 1; i < number && *original; i++) {
            original = next_line(original);
        }
        const char *quote = line;
        uint32_t quote_start = skip_margin(&quote);
        uint32_t inset = REED_MAX(underline_start, quote_start) - quote_start;
        error->line = number;
        error->column = 1 + (uint32_t)strspn(original, " \t") + inset;
    }
}

void report_explain(const char *report, const char *source, ReedError *error) {
    ReedText words = {0};
    find_words(report, &words);
    reed_error_set(error, NULL, "%s", reed_text_string(&words).text);
    reed_text_free(&words);

    const char *place = strstr(report, PLACE_MARK);
    if (error && place) {
        char *end;
        error->line = (uint32_t)strtoul(place + strlen(PLACE_MARK), &end, 10);
        error->column = *end == ':' ? (uint32_t)strtoul(end + 1, NULL, 10) : 0;
        if (strstr(report, VALIDATOR_MARK)) {
            find_underlined(place, source, error);
        }
    }
}
