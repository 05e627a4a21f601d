#include "header_names.h"

#include "testing.h"

#include <reed/text.h>

#include <ctype.h>

static bool starts_with(const char *word, const char *start) {
    return strncmp(word, start, strlen(start)) == 0;
}

static bool is(const char *token, const char *text) {
    return strcmp(token, text) == 0;
}

static bool is_word(const char *token) {
    return isalpha((unsigned char)*token) || *token == '_';
}

static size_t token_length(const char *at) {
    size_t length = 0;
    if (*at == '"') {
        for (length = 1; at[length] != '"'; length++) {
            length += at[length] == '\\';
        }
        return length + 1;
    }
    while (isalnum((unsigned char)at[length]) || at[length] == '_') {
        length++;
    }
    return REED_MAX(length, 1);
}

/// To the end of the line, and of those that a backslash joins to it.
static const char *skip_directive(const char *at) {
    while (*at && (*at != '\n' || at[-1] == '\\')) {
        at++;
    }
    return at;
}

/// Leaves out comments and directives, of which macros go to `names`. The last token is empty.
static Lines split(const char *at, Lines *names) {
    Lines tokens = {0};
    while (*(at += strspn(at, " \r\n"))) {
        if (starts_with(at, "#define ")) {
            const char *name = at + strlen("#define ");
            REED_ARRAY_PUSH(names, test_format("%.*s", (int)token_length(name), name));
        }
        if (*at == '#' || starts_with(at, "//")) {
            at = skip_directive(at);
        } else {
            REED_ARRAY_PUSH(&tokens, test_format("%.*s", (int)token_length(at), at));
            at += token_length(at);
        }
    }
    REED_ARRAY_PUSH(&tokens, "");
    return tokens;
}

/// From an opening bracket to the one that closes it.
static const char **closing(const char **token) {
    for (int depth = 0; **token; token++) {
        depth += is(*token, "(") + is(*token, "{") - is(*token, ")") - is(*token, "}");
        if (depth == 0) {
            break;
        }
    }
    return token;
}

static bool is_annotation(const char *token) {
    return is(token, "REED_PARAMETER") || is(token, "REED_PRINTF") || is(token, "REED_FIELD") ||
           is(token, "__attribute__");
}

/// Unlike a parameter's name, which may change freely.
static bool is_type_word(const char *word) {
    const char *keywords =
        " bool char const double enum float int long struct unsigned va_list void ";
    size_t length = strlen(word);
    return isupper((unsigned char)*word) || (length > 2 && is(word + length - 2, "_t")) ||
           strstr(keywords, test_format(" %s ", word));
}

/// Starts after REED_API or `inline`, and gives the last token of the declaration's head.
static const char **read_declaration(const char **token, Lines *names, const char **name) {
    ReedText type = {0};
    *name = NULL;
    for (; **token && !is(*token, ";") && !is(*token, "{"); token++) {
        if (is_annotation(*token)) {
            token = closing(token + 1);
        } else if (!*name && starts_with(*token, "reed_")) {
            *name = *token;
        } else if (!is_word(*token) || is_type_word(*token)) {
            bool is_close = strchr(",)[].", **token) || strchr("([*", token[-1][0]);
            reed_text_format(&type, "%s%s", is_close && type.length ? "" : " ", *token);
        }
    }

    assert_non_null(*name);
    REED_ARRAY_PUSH(names, test_format("%s:%s", *name, type.text));
    reed_text_free(&type);
    return token;
}

/// Starts at the opening brace.
static void read_members(const char **token, const char *type, Lines *names) {
    for (const char **end = closing(token); ++token < end;) {
        if (is(*token, "(") && is(token[1], "*")) {
            REED_ARRAY_PUSH(names, test_format("%s.%s", type, token[2]));
        }
        if (is(*token, "(")) {
            token = closing(token);
        } else if (is_word(*token) && !is_annotation(*token) &&
                   (strchr(";,[", token[1][0]) || is_annotation(token[1]))) {
            REED_ARRAY_PUSH(names, test_format("%s.%s", type, *token));
        }
    }
}

void header_list_names(const char *text, Lines *names, Lines *exported) {
    Lines tokens = split(text, names);
    for (const char **token = tokens.items; **token; token++) {
        const char *name;
        if (is(*token, "REED_API")) {
            token = read_declaration(token + 1, names, &name);
            REED_ARRAY_PUSH(exported, name);
        } else if (is(*token, "inline")) {
            token = closing(read_declaration(token + 1, names, &name));
        } else if (starts_with(*token, "Reed") || starts_with(*token, "REED_")) {
            REED_ARRAY_PUSH(names, *token);
        } else if (is(*token, "struct") && is(token[2], "{")) {
            read_members(token + 2, token[1], names);
        }
    }
    REED_ARRAY_FREE(&tokens);
}
