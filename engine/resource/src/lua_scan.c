#include <reed/lua_scan.h>

static ReedString take(ReedString *rest, size_t length) {
    ReedString taken = {rest->text, REED_MIN(length, rest->length)};
    *rest = (ReedString){rest->text + taken.length, rest->length - taken.length};
    return taken;
}

/// The length of a bracket such as `[==[` at the start of `rest`, or zero.
static size_t long_bracket_length(ReedString rest, char bracket) {
    size_t length = 1;
    while (length < rest.length && rest.text[0] == bracket && rest.text[length] == '=') {
        length++;
    }
    return length < rest.length && rest.text[0] == bracket && rest.text[length] == bracket
               ? length + 1
               : 0;
}

static bool skip_long_string(ReedString *rest) {
    size_t length = long_bracket_length(*rest, '[');
    while (length > 0 && rest->length > 0 && long_bracket_length(*rest, ']') != length) {
        take(rest, 1);
    }
    take(rest, length);
    return length > 0;
}

static void skip_blanks_and_comments(ReedString *rest) {
    while (rest->length > 0 &&
           ((uint8_t)rest->text[0] <= ' ' || reed_string_starts_with(*rest, "--"))) {
        if (take(rest, reed_string_starts_with(*rest, "--") ? 2 : 1).length == 2 &&
            !skip_long_string(rest)) {
            while (rest->length > 0 && rest->text[0] != '\n' && rest->text[0] != '\r') {
                take(rest, 1);
            }
        }
    }
}

static bool is_in_word(char letter) {
    letter = reed_lower_case(letter);
    return (letter >= 'a' && letter <= 'z') || reed_is_digit(letter) || letter == '_';
}

static ReedString take_short_string(ReedString *rest) {
    char quote = take(rest, 1).text[0];
    size_t length = 0;
    while (length < rest->length && rest->text[length] != quote) {
        length += rest->text[length] == '\\' ? 2 : 1;
    }

    ReedString text = take(rest, length);
    take(rest, 1);
    return text;
}

static ReedString take_word_or_sign(ReedString *rest) {
    size_t length = 0;
    while (length < rest->length && is_in_word(rest->text[length])) {
        length++;
    }
    return take(rest, reed_string_starts_with(*rest, "..") ? 2 : REED_MAX(length, 1));
}

static bool is_whole(ReedString string, ReedString rest) {
    skip_blanks_and_comments(&rest);
    return string.length > 0 && !memchr(string.text, '\\', string.length) &&
           !reed_string_starts_with(rest, "..");
}

bool reed_lua_next(ReedLuaScan *scan) {
    ReedString *rest = &scan->rest;
    skip_blanks_and_comments(rest);
    if (rest->length == 0) {
        return false;
    }

    memmove(scan->before + 1, scan->before, sizeof scan->before - sizeof *scan->before);
    scan->before[0] = scan->token;
    scan->offset = (size_t)(rest->text - scan->source.text);

    bool is_string = rest->text[0] == '"' || rest->text[0] == '\'';
    scan->token = is_string                ? take_short_string(rest)
                  : skip_long_string(rest) ? reed_string("")
                                           : take_word_or_sign(rest);
    scan->is_whole_string = is_string && is_whole(scan->token, *rest);
    return true;
}

bool reed_lua_follows(const ReedLuaScan *scan, const char *pattern) {
    const char *end = pattern + strlen(pattern);
    for (size_t i = 0; i < REED_LUA_SCAN_MEMORY && end > pattern; i++) {
        const char *start = end;
        while (start > pattern && start[-1] != ' ') {
            start--;
        }
        if (*start != '?' &&
            !reed_string_equal(scan->before[i], (ReedString){start, (size_t)(end - start)})) {
            return false;
        }
        end = start > pattern ? start - 1 : start;
    }
    return end == pattern;
}
