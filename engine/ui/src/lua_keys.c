// Finds the keys that a script names outright, from its tokens alone.
#include "translator.h"

/// How many tokens a pattern looks back over.
#define MEMORY 4

typedef struct Token {
    ReedString text; ///< Of a short string, what lies between its quotes.
    bool is_string;
} Token;

static bool starts_with(ReedString rest, const char *prefix) {
    return rest.length >= strlen(prefix) && memcmp(rest.text, prefix, strlen(prefix)) == 0;
}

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
    while (rest->length > 0 && ((uint8_t)rest->text[0] <= ' ' || starts_with(*rest, "--"))) {
        if (take(rest, starts_with(*rest, "--") ? 2 : 1).length == 2 && !skip_long_string(rest)) {
            while (rest->length > 0 && rest->text[0] != '\n' && rest->text[0] != '\r') {
                take(rest, 1);
            }
        }
    }
}

static bool is_in_word(char letter) {
    letter = reed_lower_case(letter);
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_';
}

static Token take_short_string(ReedString *rest) {
    char quote = take(rest, 1).text[0];
    size_t length = 0;
    while (length < rest->length && rest->text[length] != quote) {
        length += rest->text[length] == '\\' ? 2 : 1;
    }

    Token token = {take(rest, length), true};
    take(rest, 1);
    return token;
}

static Token next_token(ReedString *rest) {
    skip_blanks_and_comments(rest);
    if (rest->length == 0 || skip_long_string(rest)) {
        return (Token){{"", 0}};
    }
    if (rest->text[0] == '"' || rest->text[0] == '\'') {
        return take_short_string(rest);
    }

    size_t length = 0;
    while (length < rest->length && is_in_word(rest->text[length])) {
        length++;
    }
    return (Token){take(rest, starts_with(*rest, "..") ? 2 : REED_MAX(length, 1))};
}

/// Whether the tokens just before are these, nearest last, with single spaces between them.
static bool follows(const Token recent[MEMORY], const char *pattern) {
    const char *end = pattern + strlen(pattern);
    for (size_t i = 0; i < MEMORY && end > pattern; i++) {
        const char *start = end;
        while (start > pattern && start[-1] != ' ') {
            start--;
        }
        if (!reed_string_equal(recent[i].text, (ReedString){start, (size_t)(end - start)})) {
            return false;
        }
        end = start > pattern ? start - 1 : start;
    }
    return true;
}

static bool introduces_key(const Token recent[MEMORY], bool is_in_text) {
    return follows(recent, "tr (") || follows(recent, "tr") || follows(recent, ": translate (") ||
           follows(recent, "ui_text . key =") || follows(recent, "placeholder_key =") ||
           (is_in_text && follows(recent, "key ="));
}

/// A string with escapes, or one that is joined to more, is not plainly the key.
static bool is_whole(Token token, ReedString rest) {
    skip_blanks_and_comments(&rest);
    return token.text.length > 0 && !memchr(token.text.text, '\\', token.text.length) &&
           !starts_with(rest, "..");
}

void lua_visit_keys(ReedString source, KeyVisitor *visit, void *user) {
    Token recent[MEMORY] = {0};
    bool is_in_text = false; ///< Among the fields of a `ui_text = {`.
    for (ReedString rest = source; rest.length > 0;) {
        Token token = next_token(&rest);
        if (token.is_string && introduces_key(recent, is_in_text) && is_whole(token, rest)) {
            visit(user, token.text, (size_t)(token.text.text - 1 - source.text));
        }

        memmove(recent + 1, recent, (MEMORY - 1) * sizeof *recent);
        recent[0] = token;
        is_in_text = follows(recent, "ui_text = {") || follows(recent, "ui_text , {") ||
                     (is_in_text && !follows(recent, "}"));
    }
}
