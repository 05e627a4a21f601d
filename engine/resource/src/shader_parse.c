// Reads what a shader declares, and rewrites it as WGSL that can stand beside the engine's.
#include "shader_source.h"
#include "wgsl_tokens.h"

#include <reed/hash.h>
#include <reed/map.h>
#include <reed/number.h>
#include <reed/unicode.h>

#define REACH_LIMIT 1e6f

/// What only a fragment shader can do, besides textureSample, for which flecks have a stand-in.
#define PIXEL_WORDS \
    "discard dpdx dpdy dpdxFine dpdyFine dpdxCoarse dpdyCoarse fwidth fwidthFine fwidthCoarse " \
    "textureSampleBias"

enum {
    DEPTH_LIMIT = 64
};

typedef struct Parser {
    ReedShaderData *shader;
    ReedString text;
    Token *at;
    ReedMap names; ///< Hashes of those that the shader declares outside functions.
    ReedError *error;
} Parser;

static bool REED_PRINTF(3, 4) fail(const Parser *parser, const char *place, const char *format,
                                   ...) {
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(parser->error, NULL, format, arguments);
    va_end(arguments);

    reed_text_locate(parser->text, (size_t)(place - parser->text.text), &parser->error->line,
                     &parser->error->column);
    shader_place(parser->shader, parser->error);
    return false;
}

static bool is_end(const Token *token) {
    return token->text.length == 0;
}

static bool take(Parser *parser, const char *text) {
    bool is_there = token_is(parser->at, text);
    parser->at += is_there;
    return is_there;
}

static bool expect(Parser *parser, const char *text) {
    return take(parser, text) || fail(parser, parser->at->text.text, "expected `%s`", text);
}

static uint64_t hash_of(const Token *token) {
    return reed_hash_bytes(token->text.text, token->text.length, 0);
}

/// An unclosed bracket would otherwise be found somewhere in the engine's code.
static bool check_brackets(const Parser *parser) {
    static const char pairs[] = "(){}[]";
    const char *open[DEPTH_LIMIT];
    uint32_t depth = 0;
    for (const Token *token = parser->at; !is_end(token); token++) {
        const char *place = token->text.text;
        const char *kind = strchr(pairs, *place);
        if (kind && (kind - pairs) % 2 == 0) {
            if (depth == DEPTH_LIMIT) {
                return fail(parser, place, "brackets are nested more than %d deep", DEPTH_LIMIT);
            }
            open[depth++] = place;
        } else if (kind && depth == 0) {
            return fail(parser, place, "this `%c` closes nothing", *place);
        } else if (kind && *open[--depth] != kind[-1]) {
            return fail(parser, open[depth], "this `%c` is never closed", *open[depth]);
        }
    }
    return depth == 0 ||
           fail(parser, open[depth - 1], "this `%c` is never closed", *open[depth - 1]);
}

static bool read_number(Parser *parser, float *value) {
    if (token_is_among(parser->at, "true false")) {
        *value = token_is(parser->at++, "true");
        return true;
    }

    float sign = take(parser, "-") ? -1 : 1;
    ReedString text = parser->at->text;
    double number = 0;
    size_t length = reed_number_parse(text, &number);
    length += length > 0 && length < text.length && strchr("fiu", text.text[length]);
    *value = sign * (float)number;
    parser->at += length > 0;
    return (length > 0 && length == text.length && isfinite(*value)) ||
           fail(parser, text.text, "expected a plain number, such as 0.5");
}

static bool skip_scalar_type(Parser *parser) {
    return !take(parser, "<") || (expect(parser, "f32") && expect(parser, ">"));
}

static bool read_type(Parser *parser, ReedShaderParameter *parameter) {
    static const char *const spellings[] = {
        [REED_SHADER_BOOL] = "bool",         [REED_SHADER_INTEGER] = "i32",
        [REED_SHADER_FLOAT] = "f32",         [REED_SHADER_VEC2] = "vec2f vec2",
        [REED_SHADER_VEC3] = "vec3f vec3",   [REED_SHADER_VEC4] = "vec4f vec4",
        [REED_SHADER_TEXTURE] = "texture_2d"};

    for (size_t type = 0; type < REED_COUNT(spellings); type++) {
        if (token_is_among(parser->at, spellings[type])) {
            parameter->type = (ReedShaderType)type;
            parser->at++;
            return skip_scalar_type(parser);
        }
    }
    return fail(parser, parser->at->text.text,
                "a parameter must be a bool, i32, f32, vec2f, vec3f, vec4f or texture_2d<f32>");
}

static bool read_default(Parser *parser, ReedShaderParameter *parameter) {
    const char *place = parser->at->text.text;
    uint32_t wanted = reed_shader_part_count(parameter);
    if (parameter->type == REED_SHADER_TEXTURE) {
        return fail(parser, place, "a texture has no default; a material gives it an image");
    }

    float parts[4] = {0};
    uint32_t count = 0;
    bool is_vector = token_is_among(parser->at, "vec2f vec2 vec3f vec3 vec4f vec4");
    parser->at += is_vector;
    if (is_vector && !(skip_scalar_type(parser) && expect(parser, "("))) {
        return false;
    }
    do {
        if (!read_number(parser, &parts[count++])) {
            return false;
        }
    } while (is_vector && take(parser, ",") && count < REED_COUNT(parts) &&
             !token_is(parser->at, ")"));

    parameter->initial =
        reed_shader_value_spread((ReedShaderValue){count, parts[0], parts[1], parts[2], parts[3]});
    if (token_is_among(parser->at, "+ - * /")) {
        return fail(parser, place,
                    "a default must be plain numbers, such as 0.5, with no arithmetic");
    }
    return (!is_vector || expect(parser, ")")) &&
           (count == 1 || count == wanted ||
            fail(parser, place, "the default has %u numbers, but needs %u", count, wanted));
}

/// The comments that stand on the lines just above `place`.
static ReedName read_doc(const Parser *parser, const char *place) {
    const char *first = place;
    for (const char *line = place; line > parser->text.text; line--) {
        const char *above = line - 1;
        if (above > parser->text.text && above[-1] != '\n') {
            continue;
        }
        const char *words = above + strspn(above, " \t");
        if (words != place && strncmp(words, "///", 3) != 0) {
            break;
        }
        first = words;
    }

    ReedText doc = {0};
    for (const char *line = first; line < place; line += strspn(line, " \t\n")) {
        line += strspn(line, "/ ");
        ReedString words = {line, strcspn(line, "\n")};
        reed_text_add(&doc, doc.length > 0 ? " " : "");
        reed_text_append(&doc, words);
        line += words.length;
    }
    ReedName name = reed_name_intern(reed_text_string(&doc));
    reed_text_free(&doc);
    return name;
}

static bool add_parameter(Parser *parser, const Token *name, ReedShaderParameter parameter) {
    ReedShaderData *shader = parser->shader;
    bool is_texture = parameter.type == REED_SHADER_TEXTURE;
    ReedShaderParameter *list = is_texture ? shader->textures : shader->values;
    uint32_t *count = is_texture ? &shader->texture_count : &shader->value_count;
    uint32_t limit = is_texture ? REED_SHADER_TEXTURE_LIMIT : REED_SHADER_VALUE_LIMIT;
    if (*count == limit) {
        return fail(parser, name->text.text, "a shader can have %u %s at most", limit,
                    is_texture ? "textures" : "parameters besides textures");
    }
    if (parameter.is_color && parameter.type < REED_SHADER_VEC3) {
        return fail(parser, name->text.text, "@color is for a vec3f, a vec4f or a texture");
    }

    for (uint32_t i = 0; i < *count; i++) {
        if (reed_shader_key(reed_name_string(list[i].name)) == reed_shader_key(name->text)) {
            return fail(parser, name->text.text, "there is a parameter \"%s\" already",
                        reed_name_text(list[i].name));
        }
    }
    parameter.name = reed_name_intern(name->text);
    list[(*count)++] = parameter;
    reed_map_set(&parser->names, hash_of(name), true);
    return true;
}

static bool read_parameter(Parser *parser, ReedShaderParameter parameter) {
    if (!expect(parser, "var")) {
        return false;
    }
    const Token *name = parser->at;
    if (!name->is_name) {
        return fail(parser, name->text.text, "expected the parameter's name");
    }

    parser->at++;
    if (!take(parser, ":")) {
        return fail(parser, name->text.text, "a parameter needs a type, as in `%.*s: f32`",
                    REED_STRING_ARGS(name->text));
    }
    return read_type(parser, &parameter) &&
           (!take(parser, "=") || read_default(parser, &parameter)) && expect(parser, ";") &&
           add_parameter(parser, name, parameter);
}

static bool read_range(Parser *parser, ReedShaderParameter *parameter) {
    const char *place = parser->at->text.text;
    parameter->has_range = true;
    return expect(parser, "(") && read_number(parser, &parameter->min) && expect(parser, ",") &&
           read_number(parser, &parameter->max) && expect(parser, ")") &&
           (parameter->min < parameter->max ||
            fail(parser, place, "a range goes from the least to the greatest"));
}

static bool read_reach(Parser *parser) {
    const char *place = parser->at->text.text;
    float *reach = &parser->shader->reach;
    parser->shader->traits |= REED_SHADER_HAS_REACH;
    return expect(parser, "(") && read_number(parser, reach) && expect(parser, ")") &&
           ((*reach >= 0 && *reach <= REACH_LIMIT) ||
            fail(parser, place, "the reach must be from 0 to a million metres"));
}

/// Reads the engine's own attributes, and the parameter that they may introduce.
static bool read_attributes(Parser *parser) {
    Token *first = parser->at;
    ReedShaderParameter parameter = {0};
    bool is_parameter = false;
    bool is_read = true;
    while (is_read && take(parser, "@")) {
        const Token *word = parser->at;
        if (take(parser, "range")) {
            is_read = read_range(parser, &parameter);
        } else if (take(parser, "reach")) {
            is_read = read_reach(parser);
        } else if (take(parser, "color")) {
            parameter.is_color = true;
        } else {
            is_read = take(parser, "parameter") ||
                      fail(parser, word->text.text,
                           "a shader has no @%.*s; it takes @parameter, @range, @color and "
                           "@reach, and the engine declares its bindings and entry points",
                           REED_STRING_ARGS(word->text));
        }
        is_parameter |= !token_is(word, "reach");
    }

    if (is_read && is_parameter) {
        parameter.doc = read_doc(parser, first->text.text);
        is_read = read_parameter(parser, parameter);
    }
    for (; first < parser->at; first++) {
        first->is_dropped = true;
    }
    return is_read;
}

static void note_function(Parser *parser, const Token *name) {
    for (size_t i = 0; i < REED_COUNT(shader_functions); i++) {
        if (token_is(name, shader_functions[i])) {
            uint32_t column;
            parser->shader->traits |= 1u << i;
            reed_text_locate(parser->text, (size_t)(name->text.text - parser->text.text),
                             &parser->shader->function_lines[i], &column);
        }
    }
}

/// Whether the tokens are `.position`, or a part of it, and then an assignment.
static bool assigns_position(const Token *token) {
    if (!token_is(token, ".") || !token_is(token + 1, "position")) {
        return false;
    }
    token += token_is(token + 2, ".") && token[3].is_name ? 4 : 2;
    token += token_is_among(token, "+ - * /");
    return token_is(token, "=") && !token_is(token + 1, "=");
}

/// The name of the function's parameter that is a Point, if it has one.
static const Token *find_point(const Parser *parser, const Token *name) {
    for (const Token *token = name; token + 2 < parser->at && !token_is(token, "{"); token++) {
        if (token_is(token + 1, ":") && token_is(token + 2, "Point")) {
            return token;
        }
    }
    return NULL;
}

static bool reads_axes(const Token *token, const Token *point) {
    return point && hash_of(token) == hash_of(point) && !token_is(token - 1, ".") &&
           token_is(token + 1, ".") && token_is(token + 2, "axes");
}

/// Notes whether it moves vertices, and finds what the compiler would refuse without a place.
static bool review_function(const Parser *parser, const Token *name) {
    const Token *point = token_is(name, "surface") ? find_point(parser, name) : NULL;
    for (const Token *token = name; token < parser->at; token++) {
        if (reads_axes(token, point)) {
            return fail(parser, token->text.text,
                        "only a vertex function gets `axes`; pass on what you need in `extra`");
        }
        if (token_is(name, "vertex") && assigns_position(token)) {
            parser->shader->traits |= REED_SHADER_MOVES;
        }
        if (token_is_among(name, "vertex effect") &&
            token_is_among(token, PIXEL_WORDS " textureSample") && !token_is(token - 1, ".")) {
            return fail(parser, token->text.text, "only a surface function can use `%.*s`%s",
                        REED_STRING_ARGS(token->text),
                        token_is_among(token, "textureSample textureSampleBias")
                            ? "; here, use `textureSampleLevel`"
                            : "");
        }
    }
    return true;
}

/// Passes over one declaration, noting its name. A struct's members stop counting as names.
static bool read_declaration(Parser *parser) {
    const Token *keyword = parser->at++;
    if (!token_is_among(keyword, "fn struct const alias var const_assert")) {
        return fail(parser, keyword->text.text,
                    "expected fn, struct, const, alias, var or @parameter");
    }
    if (token_is(keyword, "var") &&
        !(take(parser, "<") && take(parser, "private") && take(parser, ">"))) {
        return fail(parser, keyword->text.text,
                    "outside a function, write `@parameter var` or `var<private>`");
    }
    if (!token_is(keyword, "const_assert")) {
        reed_map_set(&parser->names, hash_of(parser->at), true);
    }
    if (token_is(keyword, "fn")) {
        note_function(parser, parser->at);
    }

    bool has_body = token_is_among(keyword, "fn struct");
    for (uint32_t depth = 0; !is_end(parser->at); parser->at++) {
        depth += token_is(parser->at, "{") - token_is(parser->at, "}");
        parser->at->is_name &= !(token_is(keyword, "struct") && token_is(parser->at + 1, ":"));
        if (depth == 0 && take(parser, has_body ? "}" : ";")) {
            return !token_is(keyword, "fn") || review_function(parser, keyword + 1);
        }
    }
    return fail(parser, keyword->text.text, "this %s",
                has_body ? "has no body" : "needs a `;` at its end");
}

static bool read_declarations(Parser *parser) {
    bool is_read = true;
    while (is_read && !is_end(parser->at)) {
        is_read = token_is(parser->at, "@") ? read_attributes(parser)
                                            : take(parser, ";") || read_declaration(parser);
    }
    return is_read;
}

static uint32_t traits_of(const Token *token, bool is_member) {
    if (!is_member) {
        return (token_is_among(token, PIXEL_WORDS) ? REED_SHADER_NEEDS_PIXELS : 0) |
               (token_is(token, "discard") ? REED_SHADER_DISCARDS : 0);
    }
    if (token_is(token, "emissive")) {
        return REED_SHADER_GLOWS;
    }
    return token_is(token, "transmission") ? REED_SHADER_LOBES | REED_SHADER_TRANSMISSION
           : token_is_among(token, "specular specular_color ior clear_coat sheen anisotropy")
               ? REED_SHADER_LOBES
               : 0;
}

/// Whatever is dropped leaves spaces, so that nothing but a prefix changes any place.
static void rewrite(const Parser *parser, const Tokens *tokens) {
    ReedText source = {0};
    const char *copied = parser->text.text;
    REED_ARRAY_EACH(token, tokens) {
        bool is_member = token > tokens->items && token_is_among(token - 1, ". @");
        reed_text_append(&source, (ReedString){copied, (size_t)(token->text.text - copied)});
        copied = token->text.text + token->text.length;
        if (token->is_dropped) {
            reed_text_format(&source, "%*s", (int)token->text.length, "");
            continue;
        }

        if (token->is_name && !is_member && reed_map_get(&parser->names, hash_of(token))) {
            reed_text_add(&source, REED_SHADER_PREFIX);
        }
        reed_text_append(&source, token->text);
        parser->shader->traits |= token->is_name ? traits_of(token, is_member) : 0;
    }
    parser->shader->source = reed_name_intern(reed_text_string(&source));
    reed_text_free(&source);
}

static bool parse(Parser *parser) {
    Tokens tokens = {0};
    const char *open_comment = wgsl_tokenize(parser->text.text, &tokens);
    parser->at = tokens.items;
    bool is_read = open_comment ? fail(parser, open_comment, "this comment never ends")
                                : check_brackets(parser) && read_declarations(parser);
    if (is_read) {
        rewrite(parser, &tokens);
    }
    REED_ARRAY_FREE(&tokens);
    reed_map_free(&parser->names);
    return is_read;
}

bool reed_shader_parse(const ReedProject *project, const char *path, ReedString text,
                       ReedShaderData *shader, ReedError *error) {
    ReedError ignored;
    error = error ? error : &ignored;
    memset(shader, 0, sizeof *shader);

    ReedText joined = {0};
    bool is_read = shader_join(project, path, text, shader, &joined, error) &&
                   parse(&(Parser){shader, reed_text_string(&joined), .error = error});
    reed_text_free(&joined);
    return is_read;
}
