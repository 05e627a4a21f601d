#include "wgsl_tokens.h"

static bool starts_name(char letter) {
    char small = reed_lower_case(letter);
    return (small >= 'a' && small <= 'z') || letter == '_' || (uint8_t)letter >= 0x80;
}

/// Block comments nest. Null when this one never ends.
static const char *skip_block_comment(const char *at) {
    for (uint32_t depth = 0; *at;) {
        bool opens = at[0] == '/' && at[1] == '*';
        bool closes = at[0] == '*' && at[1] == '/';
        depth += opens - closes;
        at += opens || closes ? 2 : 1;
        if (depth == 0) {
            return at;
        }
    }
    return NULL;
}

static size_t token_length(const char *start) {
    bool is_number = reed_is_digit(start[0]) || (start[0] == '.' && reed_is_digit(start[1]));
    if (!is_number && !starts_name(*start)) {
        return 1;
    }

    const char *at = start + 1;
    while (starts_name(*at) || reed_is_digit(*at) ||
           (is_number &&
            (*at == '.' || ((*at == '-' || *at == '+') && reed_lower_case(at[-1]) == 'e')))) {
        at++;
    }
    return (size_t)(at - start);
}

const char *wgsl_tokenize(const char *text, Tokens *tokens) {
    const char *at = text;
    while (*(at += strspn(at, " \t\n\v\f"))) {
        if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = skip_block_comment(at);
            if (!end) {
                return at;
            }
            at = end;
        } else {
            Token token = {{at, token_length(at)}, starts_name(*at)};
            REED_ARRAY_PUSH(tokens, token);
            at += token.text.length;
        }
    }
    REED_ARRAY_PUSH(tokens, (Token){{at, 0}});
    return NULL;
}

bool token_is_among(const Token *token, const char *words) {
    for (const char *word = words; *word; word += *word == ' ') {
        ReedString candidate = {word, strcspn(word, " ")};
        if (reed_string_equal(candidate, token->text)) {
            return true;
        }
        word += candidate.length;
    }
    return false;
}
