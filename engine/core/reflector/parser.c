#include "reflector.h"

#include <string.h>

static bool next_is(const Lexer *lexer, const char *text) {
    return span_is(lexer->token.span, text);
}

static bool accept(Lexer *lexer, const char *text) {
    bool found = next_is(lexer, text);
    if (found) {
        lexer_take(lexer);
    }
    return found;
}

static _Noreturn void fail_expecting(const Lexer *lexer, const char *expected) {
    Span found = lexer->token.span;
    fail(lexer->file, lexer->token.line, "expected %s in an annotated type, but found \"%.*s\"",
         expected, SPAN(found));
}

static void expect(Lexer *lexer, const char *text) {
    if (!accept(lexer, text)) {
        fail_expecting(lexer, text);
    }
}

static Span expect_word(Lexer *lexer, const char *meaning) {
    if (lexer->token.kind != TOKEN_WORD) {
        fail_expecting(lexer, meaning);
    }
    return lexer_take(lexer).span;
}

/// Takes everything up to a comma or a closing bracket that is not nested.
static Span parse_expression(Lexer *lexer) {
    Span expression = {lexer->token.span.text};
    for (int depth = 0;; lexer_take(lexer)) {
        Token token = lexer->token;
        const char *symbol = token.kind == TOKEN_SYMBOL ? token.span.text : " ";
        bool ends = depth == 0 && strchr(",)]}", *symbol);
        if (token.kind == TOKEN_END || (ends && expression.length == 0)) {
            fail_expecting(lexer, "a value");
        }
        if (ends) {
            return expression;
        }

        depth += (strchr("([{", *symbol) != NULL) - (strchr(")]}", *symbol) != NULL);
        expression.length = (int)(token.span.text + token.span.length - expression.text);
    }
}

static void parse_annotation(Lexer *lexer, Annotation *annotation) {
    expect(lexer, "(");
    while (!accept(lexer, ")")) {
        if (annotation->count == ARGUMENT_LIMIT) {
            fail(lexer->file, lexer->token.line, "more than %d arguments", ARGUMENT_LIMIT);
        }

        Argument *argument = &annotation->arguments[annotation->count++];
        expect(lexer, ".");
        argument->key = expect_word(lexer, "an argument's name");
        expect(lexer, "=");
        argument->value = parse_expression(lexer);
        if (!next_is(lexer, ")")) {
            expect(lexer, ",");
        }
    }
}

static Member *add_member(const Lexer *lexer, Type *type, Span doc) {
    if (type->member_count == MEMBER_LIMIT) {
        fail(lexer->file, lexer->token.line, "more than %d members", MEMBER_LIMIT);
    }

    Member *member = &type->members[type->member_count++];
    member->line = lexer->token.line;
    member->doc = doc;
    return member;
}

/// Gives a `///<` comment to the members from `first` on.
static void take_trailing_doc(const Lexer *lexer, Type *type, int first) {
    for (int i = first; i < type->member_count && lexer->token.trailing_doc.text; i++) {
        type->members[i].doc = lexer->token.trailing_doc;
    }
}

/// One declaration, such as `float x, y REED_FIELD(.initial = 1);`.
static void parse_fields(Lexer *lexer, Type *type) {
    int first = type->member_count;
    Span doc = lexer->token.doc;
    accept(lexer, "const");
    accept(lexer, "struct");
    Span c_type = expect_word(lexer, "a field's type");

    do {
        Member *member = add_member(lexer, type, doc);
        member->c_type = c_type;
        while (accept(lexer, "*")) {
            member->is_pointer = true;
        }

        member->name = expect_word(lexer, "a field's name");
        while (accept(lexer, "[")) {
            member->is_array = true;
            parse_expression(lexer);
            expect(lexer, "]");
        }
        if (accept(lexer, "REED_FIELD")) {
            parse_annotation(lexer, &member->annotation);
        }
    } while (accept(lexer, ","));

    expect(lexer, ";");
    take_trailing_doc(lexer, type, first);
}

static void parse_constant(Lexer *lexer, Type *type) {
    Member *member = add_member(lexer, type, lexer->token.doc);
    member->name = expect_word(lexer, "a constant");
    if (accept(lexer, "=")) {
        parse_expression(lexer);
    }
    if (!next_is(lexer, "}")) {
        expect(lexer, ",");
    }
    take_trailing_doc(lexer, type, type->member_count - 1);
}

static void parse_type(Lexer *lexer, Type *type) {
    bool is_enum = strcmp(type->role, "ENUM") == 0;
    type->members = allocate(MEMBER_LIMIT * sizeof(Member));
    parse_annotation(lexer, &type->annotation);

    expect(lexer, "typedef");
    expect(lexer, is_enum ? "enum" : "struct");
    if (lexer->token.kind == TOKEN_WORD) {
        lexer_take(lexer);
    }

    expect(lexer, "{");
    do {
        (is_enum ? parse_constant : parse_fields)(lexer, type);
    } while (!accept(lexer, "}"));

    type->name = expect_word(lexer, "the type's name");
    expect(lexer, ";");
}

void parse_header(Module *module, const char *file, const char *source) {
    static const char *const annotations[] = {"REED_STRUCT", "REED_COMPONENT", "REED_SETTINGS",
                                              "REED_ENUM"};

    for (Lexer lexer = lexer_start(file, source); lexer.token.kind != TOKEN_END;) {
        Token token = lexer_take(&lexer);
        if (span_is(token.span, "REED_FIELD")) {
            fail(file, token.line, "REED_FIELD is in a struct with no annotation of its own");
        }

        for (size_t i = 0; i < sizeof annotations / sizeof *annotations; i++) {
            if (!span_is(token.span, annotations[i])) {
                continue;
            }
            if (module->type_count == TYPE_LIMIT) {
                fail(file, token.line, "more than %d types in one module", TYPE_LIMIT);
            }

            Type *type = &module->types[module->type_count++];
            *type = (Type){file, .role = annotations[i] + strlen("REED_"), .doc = token.doc};
            parse_type(&lexer, type);
        }
    }
}
