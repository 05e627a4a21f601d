#include "reflector.h"

#include <ctype.h>
#include <string.h>

bool span_is(Span span, const char *text) {
    return strlen(text) == (size_t)span.length && strncmp(span.text, text, strlen(text)) == 0;
}

static bool starts_with(const Lexer *lexer, const char *text) {
    return strncmp(lexer->cursor, text, strlen(text)) == 0;
}

static void step(Lexer *lexer) {
    lexer->line += *lexer->cursor == '\n';
    lexer->cursor += *lexer->cursor != '\0';
}

/// Stops at the line's end, following backslashes that continue it.
static void skip_line(Lexer *lexer) {
    while (*lexer->cursor && *lexer->cursor != '\n') {
        if (starts_with(lexer, "\\\n") || starts_with(lexer, "\\\r\n")) {
            lexer->cursor = strchr(lexer->cursor, '\n');
        }
        step(lexer);
    }
}

static void skip_block_comment(Lexer *lexer) {
    int line = lexer->line;
    for (lexer->cursor += 2; !starts_with(lexer, "*/"); step(lexer)) {
        if (!*lexer->cursor) {
            fail(lexer->file, line, "this comment is never closed");
        }
    }
    lexer->cursor += 2;
}

static void take_doc_line(Lexer *lexer, Span *doc) {
    doc->text = doc->text ? doc->text : lexer->cursor;
    skip_line(lexer);
    doc->length = (int)(lexer->cursor - doc->text);
}

/// Skips space, comments and preprocessor lines, gathering doc comments into `token`.
static void skip_to_token(Lexer *lexer, Token *token) {
    for (int line_ends = 0;;) {
        if (isspace((unsigned char)*lexer->cursor)) {
            // A blank line parts a comment from what follows it.
            line_ends += *lexer->cursor == '\n';
            token->doc = line_ends > 1 ? (Span){0} : token->doc;
            step(lexer);
            continue;
        }

        line_ends = 0;
        if (starts_with(lexer, "///")) {
            take_doc_line(lexer, starts_with(lexer, "///<") ? &token->trailing_doc : &token->doc);
        } else if (starts_with(lexer, "//") || starts_with(lexer, "#")) {
            token->doc = (Span){0};
            skip_line(lexer);
        } else if (starts_with(lexer, "/*")) {
            skip_block_comment(lexer);
        } else {
            return;
        }
    }
}

static void skip_quoted(Lexer *lexer) {
    char quote = *lexer->cursor;
    for (step(lexer); *lexer->cursor != quote; step(lexer)) {
        if (*lexer->cursor == '\0' || *lexer->cursor == '\n') {
            fail(lexer->file, lexer->line, "this text has no closing quote");
        }
        if (*lexer->cursor == '\\') {
            step(lexer);
        }
    }
    step(lexer);
}

static bool is_word_letter(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

static Token scan(Lexer *lexer) {
    Token token = {0};
    skip_to_token(lexer, &token);
    token.span.text = lexer->cursor;
    token.line = lexer->line;

    if (is_word_letter(*lexer->cursor)) {
        token.kind = TOKEN_WORD;
        while (is_word_letter(*lexer->cursor)) {
            step(lexer);
        }
    } else if (*lexer->cursor == '"' || *lexer->cursor == '\'') {
        token.kind = TOKEN_STRING;
        skip_quoted(lexer);
    } else if (*lexer->cursor) {
        token.kind = TOKEN_SYMBOL;
        step(lexer);
    }

    token.span.length = (int)(lexer->cursor - token.span.text);
    return token;
}

Lexer lexer_start(const char *file, const char *source) {
    Lexer lexer = {file, source, .line = 1};
    lexer.cursor += starts_with(&lexer, "\xef\xbb\xbf") ? 3 : 0;
    lexer.token = scan(&lexer);
    return lexer;
}

Token lexer_take(Lexer *lexer) {
    Token token = lexer->token;
    lexer->token = scan(lexer);
    return token;
}
