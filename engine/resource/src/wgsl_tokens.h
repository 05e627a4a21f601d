/// Cuts WGSL into words and marks, passing over comments.
#pragma once

#include <reed/array.h>

typedef struct Token {
    ReedString text; ///< A name, a number, or any other one character. Empty at the end.
    bool is_name;
    bool is_dropped; ///< The rest is for whoever rewrites the text.
} Token;

typedef REED_ARRAY(Token) Tokens;

/// Appends the tokens of NUL-terminated `text`, and then an empty one. Returns where a comment
/// starts that never ends, or null.
const char *wgsl_tokenize(const char *text, Tokens *tokens);

static inline bool token_is(const Token *token, const char *text) {
    return reed_string_equal(token->text, reed_string(text));
}

/// `words` has a space between each two.
bool token_is_among(const Token *token, const char *words);
