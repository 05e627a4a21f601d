#include <reed/json_reader.h>
#include <reed/number.h>
#include <reed/unicode.h>

#include <math.h>

static size_t offset_of(const ReedJsonReader *reader, const char *place) {
    return (size_t)(place - reader->source.text);
}

/// The byte at the cursor, or NUL at the end.
static char current(const ReedJsonReader *reader) {
    return reader->cursor < reader->end ? *reader->cursor : '\0';
}

static bool looking_at(const ReedJsonReader *reader, const char *word) {
    size_t length = strlen(word);
    return (size_t)(reader->end - reader->cursor) >= length &&
           reed_string_like((ReedString){reader->cursor, length}, word);
}

bool reed_json_stop(ReedJsonReader *reader) {
    reader->stopped = true;
    reader->cursor = reader->end;
    return false;
}

bool reed_json_report(ReedJsonReader *reader, size_t offset, const char *format, ...) {
    if (reader->stopped) {
        return false;
    }

    ReedError error;
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&error, reader->file, format, arguments);
    va_end(arguments);

    reed_text_locate(reader->source, offset, &error.line, &error.column);
    reed_problems_add(reader->problems, REED_LOG_ERROR, &error);

    if (++reader->error_count == REED_JSON_ERROR_LIMIT) {
        reed_error_set(&error, reader->file, "stopped after %d errors", REED_JSON_ERROR_LIMIT);
        reed_problems_add(reader->problems, REED_LOG_WARNING, &error);
        reed_json_stop(reader);
    }
    return false;
}

static bool fail_at(ReedJsonReader *reader, const char *place, const char *message) {
    reed_json_report(reader, offset_of(reader, place), "%s", message);
    return reed_json_stop(reader);
}

/// Whether all that is left is the start of a word, a number, an escape or a character. A failure
/// there is far more likely a file cut short than a typing mistake.
static bool at_last_fragment(const ReedJsonReader *reader) {
    const char *cursor = reader->cursor;
    while (cursor < reader->end && !strchr(" \t\r\n\"',:[]{}", *cursor)) {
        cursor++;
    }
    return cursor == reader->end;
}

static bool fail_cut_short(ReedJsonReader *reader) {
    return fail_at(reader, reader->end, "the file ends inside a value; is it cut short?");
}

/// Stops at something that is not `expected`, naming the usual causes.
static bool fail_expecting(ReedJsonReader *reader, const char *expected) {
    size_t offset = offset_of(reader, reader->cursor);
    size_t length =
        reed_utf8_length((ReedString){reader->cursor, (size_t)(reader->end - reader->cursor)});
    char letter = current(reader);

    if (reader->cursor == reader->end) {
        reed_json_report(reader, offset, "the file ends where %s should be; is it %s?", expected,
                         reader->depth > 0 ? "cut short" : "empty");
    } else if (reader->depth > 0 && at_last_fragment(reader)) {
        fail_cut_short(reader);
    } else if (letter == '\'' || looking_at(reader, "“") || looking_at(reader, "”")) {
        reed_json_report(reader, offset, "expected %s; text goes in plain double quotes", expected);
    } else if (looking_at(reader, "<<<<<<<")) {
        reed_json_report(reader, offset, "the file has an unresolved merge conflict");
    } else if (letter >= '0' && letter <= '9' && offset > 0 && reader->cursor[-1] == ',') {
        reed_json_report(reader, offset, "expected %s; write decimals with a point, as in 1.5",
                         expected);
    } else if (length == 0 || (uint8_t)letter < ' ') {
        reed_json_report(reader, offset, "expected %s, but found the byte 0x%02x; is this text?",
                         expected, (uint8_t)letter);
    } else {
        reed_json_report(reader, offset, "expected %s, but found '%.*s'", expected, (int)length,
                         reader->cursor);
    }
    return reed_json_stop(reader);
}

/// Passes a comment or a no-break space, and returns whether there was one.
static bool skip_unusual_space(ReedJsonReader *reader) {
    const char *start = reader->cursor;
    if (looking_at(reader, "//")) {
        while (reader->cursor < reader->end && *reader->cursor != '\n' && *reader->cursor != '\r') {
            reader->cursor++;
        }
    } else if (looking_at(reader, "/*")) {
        for (reader->cursor += 2; !looking_at(reader, "*/"); reader->cursor++) {
            if (reader->cursor == reader->end) {
                return fail_at(reader, start,
                               "this comment is never closed; is the file cut short?");
            }
        }
        reader->cursor += 2;
    } else if (looking_at(reader, "\xc2\xa0")) {
        reader->cursor += 2;
    }
    return reader->cursor != start;
}

static __attribute__((noinline)) char skip_any_space(ReedJsonReader *reader) {
    for (;;) {
        const char *cursor = reader->cursor;
        while (cursor < reader->end &&
               (*cursor == ' ' || *cursor == '\n' || *cursor == '\t' || *cursor == '\r')) {
            cursor++;
        }
        reader->cursor = cursor;

        char letter = current(reader);
        if (letter != '/' && letter != '\xc2') {
            return letter;
        }
        if (!skip_unusual_space(reader)) {
            return current(reader);
        }
    }
}

/// Moves to the next byte that means something, and returns it as current does. Nearly always that
/// is the byte at the cursor or the one after a single space.
static inline char skip_space(ReedJsonReader *reader) {
    if (reader->end - reader->cursor >= 2) {
        reader->cursor += *reader->cursor == ' ';
        signed char letter = (signed char)*reader->cursor;
        if (letter > ' ' && letter != '/') {
            return (char)letter;
        }
    }
    return skip_any_space(reader);
}

static bool scan_code_unit(ReedJsonReader *reader, uint32_t *unit) {
    if (!looking_at(reader, "\\u") || reader->end - reader->cursor < 6) {
        return false;
    }

    *unit = 0;
    for (int i = 2; i < 6; i++) {
        char digit = reed_lower_case(reader->cursor[i]);
        if (!(digit >= '0' && digit <= '9') && !(digit >= 'a' && digit <= 'f')) {
            return false;
        }
        *unit = *unit * 16 + (uint32_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
    }
    reader->cursor += 6;
    return true;
}

static bool scan_escape(ReedJsonReader *reader, ReedText *storage) {
    static const char escapes[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";

    uint32_t code;
    if (scan_code_unit(reader, &code)) {
        const char *after_first = reader->cursor;
        uint32_t low;
        if ((code & 0xfc00) == 0xd800 && scan_code_unit(reader, &low) && (low & 0xfc00) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
        } else {
            reader->cursor = after_first;
        }
        reed_utf8_append(storage, code);
        return true;
    }

    const char *backslash = reader->cursor++;
    const char *escape = memchr(escapes, current(reader), sizeof escapes - 1);
    if (!escape && at_last_fragment(reader)) {
        return fail_cut_short(reader);
    }
    if (!escape) {
        return fail_at(
            reader, backslash,
            "this backslash starts no escape; write \\\\ for a backslash, or / in a path");
    }
    reed_text_append(storage, (ReedString){&meanings[escape - escapes], 1});
    reader->cursor++;
    return true;
}

/// Moves over text that stands for itself.
static void scan_plain_text(ReedJsonReader *reader) {
    const char *cursor = reader->cursor;
    while (cursor < reader->end && *cursor != '"' && *cursor != '\\' && (uint8_t)*cursor >= ' ') {
        size_t length =
            (uint8_t)*cursor < 0x80
                ? 1
                : reed_utf8_length((ReedString){cursor, (size_t)(reader->end - cursor)});
        if (length == 0) {
            break;
        }
        cursor += length;
    }
    reader->cursor = cursor;
}

/// The cursor is on the opening quote. Only text with escapes is copied.
static bool scan_string(ReedJsonReader *reader, ReedText *storage, ReedString *value) {
    const char *quote = reader->cursor++;
    storage->length = 0;

    for (;;) {
        const char *start = reader->cursor;
        scan_plain_text(reader);
        *value = (ReedString){start, (size_t)(reader->cursor - start)};

        char letter = current(reader);
        if (letter == '"') {
            if (storage->length > 0) {
                reed_text_append(storage, *value);
                *value = reed_text_string(storage);
            }
            reader->cursor++;
            return true;
        }

        if (letter != '\\' && at_last_fragment(reader)) {
            return fail_at(reader, quote, "the file ends inside this text; is it cut short?");
        }
        if (letter == '\n' || letter == '\r') {
            return fail_at(reader, quote, "this text has no closing quote on its line");
        }
        if (letter != '\\') {
            return fail_at(reader, reader->cursor,
                           (uint8_t)letter < ' '
                               ? "a control character must be written as an escape"
                               : "this text is not UTF-8; save the file as UTF-8");
        }

        reed_text_append(storage, *value);
        if (!scan_escape(reader, storage)) {
            return false;
        }
    }
}

void reed_json_open(ReedJsonReader *reader, const char *file, ReedString bytes,
                    ReedProblems *problems) {
    *reader = (ReedJsonReader){.file = file, .problems = problems};
    reader->source = reed_unicode_decode(bytes, &reader->decoded);
    reader->cursor = reader->source.text;
    reader->end = reader->source.text + reader->source.length;
}

bool reed_json_close(ReedJsonReader *reader) {
    skip_space(reader);
    if (reader->cursor != reader->end) {
        fail_expecting(reader, "the end of the file");
    }

    reed_text_free(&reader->decoded);
    reed_text_free(&reader->key_storage);
    reed_text_free(&reader->string_storage);
    return reader->error_count == 0;
}

ReedJsonKind reed_json_peek(ReedJsonReader *reader) {
    char letter = skip_space(reader);
    if ((letter >= '0' && letter <= '9') || letter == '-' || letter == '+' || letter == '.') {
        return REED_JSON_NUMBER;
    }
    if (letter == '"' || letter == '{' || letter == '[') {
        return letter == '"'   ? REED_JSON_STRING
               : letter == '{' ? REED_JSON_OBJECT
                               : REED_JSON_ARRAY;
    }
    if (looking_at(reader, "true") || looking_at(reader, "false")) {
        return REED_JSON_BOOL;
    }
    if (looking_at(reader, "null")) {
        return REED_JSON_NULL;
    }

    fail_expecting(reader, "a value");
    return REED_JSON_INVALID;
}

size_t reed_json_offset(ReedJsonReader *reader) {
    skip_space(reader);
    return offset_of(reader, reader->cursor);
}

size_t reed_json_end_offset(const ReedJsonReader *reader) {
    return offset_of(reader, reader->cursor);
}

void reed_json_seek(ReedJsonReader *reader, size_t offset) {
    REED_ASSERT(offset <= reader->source.length);
    reader->cursor = reader->stopped ? reader->end : reader->source.text + offset;
}

bool reed_json_reject(ReedJsonReader *reader, const char *what, const char *expected) {
    static const char *const kinds[] = {"nothing", "null",   "true or false", "a number",
                                        "text",    "a list", "an object"};
    const char *found = kinds[reed_json_peek(reader)];
    const char *quote = strchr(what, ' ') ? "" : "\"";
    reed_json_report(reader, reed_json_offset(reader), "%s%s%s must be %s, not %s", quote, what,
                     quote, expected, found);
    reed_json_skip(reader);
    return false;
}

bool reed_json_read_bool(ReedJsonReader *reader, const char *what, bool *value) {
    if (reed_json_peek(reader) != REED_JSON_BOOL) {
        return reed_json_reject(reader, what, "true or false");
    }

    *value = looking_at(reader, "true");
    reader->cursor += *value ? strlen("true") : strlen("false");
    return true;
}

bool reed_json_read_number(ReedJsonReader *reader, const char *what, double *value) {
    if (reed_json_peek(reader) != REED_JSON_NUMBER) {
        return reed_json_reject(reader, what, "a number");
    }

    const char *start = reader->cursor;
    size_t length = reed_number_parse((ReedString){start, (size_t)(reader->end - start)}, value);
    if (length == 0) {
        return at_last_fragment(reader) ? fail_cut_short(reader)
                                        : fail_at(reader, start, "this number has no digits");
    }

    reader->cursor += length;
    return isfinite(*value) || fail_at(reader, start, "this number is too large");
}

bool reed_json_read_string(ReedJsonReader *reader, const char *what, ReedString *value) {
    if (skip_space(reader) != '"') {
        return reed_json_reject(reader, what, "text in quotes");
    }
    return scan_string(reader, &reader->string_storage, value);
}

static bool enter(ReedJsonReader *reader) {
    if (reader->depth == REED_JSON_DEPTH_LIMIT) {
        reed_json_report(reader, reed_json_offset(reader),
                         "values are nested more than %d deep, which is the limit",
                         REED_JSON_DEPTH_LIMIT);
        return reed_json_stop(reader);
    }

    reader->cursor++;
    reader->depth++;
    reader->at_first = true;
    return true;
}

/// Moves to the next member of a container, or past its end.
static inline bool advance(ReedJsonReader *reader, char closer, const char *expected) {
    char letter = skip_space(reader);
    if (!reader->at_first && letter != closer) {
        if (letter != ',') {
            return fail_expecting(reader, expected);
        }
        reader->cursor++;
        letter = skip_space(reader);
    }

    reader->at_first = false;
    if (letter == closer) {
        reader->cursor++;
        reader->depth--;
        return false;
    }
    return !reader->stopped;
}

bool reed_json_read_object(ReedJsonReader *reader, const char *what) {
    return skip_space(reader) == '{' ? enter(reader)
                                     : reed_json_reject(reader, what, "an object in braces");
}

bool reed_json_read_array(ReedJsonReader *reader, const char *what) {
    return skip_space(reader) == '[' ? enter(reader)
                                     : reed_json_reject(reader, what, "a list in brackets");
}

bool reed_json_next_item(ReedJsonReader *reader) {
    return advance(reader, ']', "',' or ']'");
}

bool reed_json_next_key(ReedJsonReader *reader, ReedString *key) {
    if (!advance(reader, '}', "',' or '}'")) {
        return false;
    }
    if (current(reader) != '"') {
        return fail_expecting(reader, "a key in quotes");
    }

    reader->key_offset = offset_of(reader, reader->cursor);
    if (!scan_string(reader, &reader->key_storage, key)) {
        return false;
    }
    if (skip_space(reader) != ':') {
        return fail_expecting(reader, "':'");
    }
    reader->cursor++;
    return true;
}

bool reed_json_skip(ReedJsonReader *reader) {
    ReedString text;
    double number;
    bool flag;

    switch (reed_json_peek(reader)) {
    case REED_JSON_INVALID:
        break;
    case REED_JSON_NULL:
        reader->cursor += strlen("null");
        break;
    case REED_JSON_BOOL:
        return reed_json_read_bool(reader, "", &flag);
    case REED_JSON_NUMBER:
        return reed_json_read_number(reader, "", &number);
    case REED_JSON_STRING:
        return reed_json_read_string(reader, "", &text);
    case REED_JSON_ARRAY:
        for (enter(reader); reed_json_next_item(reader);) {
            reed_json_skip(reader);
        }
        break;
    case REED_JSON_OBJECT:
        for (enter(reader); reed_json_next_key(reader, &text);) {
            reed_json_skip(reader);
        }
        break;
    }
    return !reader->stopped;
}

bool reed_json_read_format(ReedJsonReader *reader, uint32_t newest, uint32_t *format) {
    size_t offset = reed_json_offset(reader);
    double number = 0;
    if (!reed_json_read_number(reader, "format", &number)) {
        return false;
    }
    if (number < 1 || number != floor(number)) {
        return reed_json_report(reader, offset, "\"format\" must be a whole number from 1");
    }
    if (number > newest) {
        reed_json_report(reader, offset,
                         "this file has format %s, and this Reed reads up to %u; use a newer Reed",
                         reed_number_format(number).text, newest);
        return reed_json_stop(reader);
    }

    *format = (uint32_t)number;
    return true;
}
