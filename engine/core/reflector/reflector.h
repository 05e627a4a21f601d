/// The reflection generator: reads annotated headers and writes the tables of <reed/reflect.h>.
/// It is strict, and stops at the first thing in an annotated type that it does not understand.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum {
    ARGUMENT_LIMIT = 16,
    MEMBER_LIMIT = 256,
    TYPE_LIMIT = 1024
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

/// A struct's field or an enum's constant.
typedef struct Member {
    Span name, c_type, doc;
    bool is_pointer, is_array;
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

typedef struct Module {
    const char *name;
    char **headers;
    int header_count;
    Type *types;
    int type_count;
} Module;

_Noreturn void fail(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/// Zeroed memory that lasts until the program ends.
void *allocate(size_t size);

bool span_is(Span span, const char *text);

/// `source` is NUL-terminated and outlives the tokens.
Lexer lexer_start(const char *file, const char *source);
Token lexer_take(Lexer *lexer);

/// Adds the annotated types of one header to `module`.
void parse_header(Module *module, const char *file, const char *source);

void emit_header(FILE *out, const Module *module);
void emit_source(FILE *out, const Module *module);
