/// The reflection generator: reads annotated headers and writes the tables of <reed/reflect.h>.
/// It is strict, and stops at the first thing in an annotated type that it does not understand.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum {
    ARGUMENT_LIMIT = 16,
    MEMBER_LIMIT = 256,
    PARAMETER_LIMIT = 32,
    TYPE_LIMIT = 1024,
    FUNCTION_LIMIT = 4096
};

typedef struct Span {
    const char *text;
    int length;
} Span;

#define SPAN(span) (span).length, (span).text

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_STRING,
    TOKEN_SYMBOL,
} TokenKind;

typedef struct Token {
    TokenKind kind;
    Span span;
    int line;
    Span doc;          ///< The `///` lines before it, markers included.
    Span trailing_doc; ///< The `///<` lines before it, which describe what came earlier.
} Token;

typedef struct Lexer {
    const char *file;
    const char *cursor;
    int line;
    Token token; ///< The next one to be taken.
} Lexer;

/// `.key = value` in an annotation.
typedef struct Argument {
    Span key, value;
} Argument;

typedef struct Annotation {
    Argument arguments[ARGUMENT_LIMIT];
    int count;
} Annotation;

/// A struct's field, an enum's constant or a function's parameter.
typedef struct Member {
    Span name, c_type, doc;
    bool is_pointer, is_array, is_const;
    int line;
    Annotation annotation;
} Member;

typedef struct Type {
    const char *file;
    const char *role; ///< What follows REED_ROLE_.
    Span name, doc;
    Annotation annotation;
    Member *members;
    int member_count;
} Type;

/// A function has the parts of a type. Its first member is the return value.
typedef Type Function;

typedef struct Module {
    const char *name;
    char **headers;
    int header_count;
    Type *types;
    int type_count;
    Function *functions;
    int function_count;
} Module;

_Noreturn void fail(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/// Zeroed memory that lasts until the program ends.
void *allocate(size_t size);

bool span_is(Span span, const char *text);

/// `source` is NUL-terminated and outlives the tokens.
Lexer lexer_start(const char *file, const char *source);
Token lexer_take(Lexer *lexer);

/// Adds the annotated types and functions of one header to `module`.
void parse_header(Module *module, const char *file, const char *source);

/// The value of an argument; its `text` is null when there is none.
Span find_argument(const Annotation *annotation, const char *key);

/// The default of a field or parameter as a C initialiser; its `text` is null when that is zero.
Span find_initial(const Member *member);

/// These three write members of an initialiser.
void emit_doc(FILE *out, Span doc);
void emit_kind(FILE *out, const char *member, Span c_type);
void emit_arguments(FILE *out, const Annotation *annotation);

void emit_functions(FILE *out, const Module *module);
void emit_header(FILE *out, const Module *module);
void emit_source(FILE *out, const Module *module);
