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
    fail(lexer->file, lexer->token.line,
         "expected %s in an annotated declaration, but found \"%.*s\"", expected, SPAN(found));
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

/// A parameter or the return value, up to where its name would be.
static Member *parse_parameter_type(Lexer *lexer, Function *function) {
    if (function->member_count == PARAMETER_LIMIT) {
        fail(lexer->file, lexer->token.line, "more than %d parameters", PARAMETER_LIMIT - 1);
    }

    Member *member = add_member(lexer, function, (Span){0});
    member->is_const = accept(lexer, "const");
    accept(lexer, "struct");
    member->c_type = expect_word(lexer, "a type");
    member->is_pointer = accept(lexer, "*");
    return member;
}

static void parse_function(Lexer *lexer, Function *function) {
    function->members = allocate(PARAMETER_LIMIT * sizeof(Member));
    parse_annotation(lexer, &function->annotation);
    while (accept(lexer, "REED_API") || accept(lexer, "static") || accept(lexer, "inline")) {
    }

    parse_parameter_type(lexer, function)->name = (Span){"result", (int)strlen("result")};
    function->name = expect_word(lexer, "the function's name");
    expect(lexer, "(");
    if (!accept(lexer, "void")) {
        do {
            Member *parameter = parse_parameter_type(lexer, function);
            parameter->name = expect_word(lexer, "a parameter's name");
            if (accept(lexer, "REED_PARAMETER")) {
                parse_annotation(lexer, &parameter->annotation);
            }
        } while (accept(lexer, ","));
    }
    expect(lexer, ")");
}

/// What follows REED_ in the token, if that is among the four `roles`; otherwise null.
static const char *find_role(Token token, const char *const roles[4]) {
    int prefix = (int)strlen("REED_");
    if (strncmp(token.span.text, "REED_", (size_t)prefix) != 0) {
        return NULL;
    }

    for (int i = 0; i < 4; i++) {
        if (span_is((Span){token.span.text + prefix, token.span.length - prefix}, roles[i])) {
            return roles[i];
        }
    }
    return NULL;
}

void parse_header(Module *module, const char *file, const char *source) {
    static const char *const type_roles[] = {"STRUCT", "COMPONENT", "SETTINGS", "ENUM"};
    static const char *const function_roles[] = {"FUNCTION", "METHOD", "GETTER", "SETTER"};

    for (Lexer lexer = lexer_start(file, source); lexer.token.kind != TOKEN_END;) {
        Token token = lexer_take(&lexer);
        if (span_is(token.span, "REED_FIELD")) {
            fail(file, token.line, "REED_FIELD is in a struct with no annotation of its own");
        }
        if (module->type_count == TYPE_LIMIT || module->function_count == FUNCTION_LIMIT) {
            fail(file, token.line, "one module holds fewer than %d types and %d functions",
                 TYPE_LIMIT, FUNCTION_LIMIT);
        }

        const char *role = find_role(token, type_roles);
        if (role) {
            Type *type = &module->types[module->type_count++];
            *type = (Type){file, role, .doc = token.doc};
            parse_type(&lexer, type);
        }

        role = find_role(token, function_roles);
        if (role) {
            Function *function = &module->functions[module->function_count++];
            *function = (Function){file, role, .doc = token.doc};
            parse_function(&lexer, function);
        }
    }
}
