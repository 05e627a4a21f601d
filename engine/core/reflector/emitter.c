#include "reflector.h"

#include <ctype.h>
#include <string.h>

typedef struct Builtin {
    const char *c_type, *kind, *initial;
} Builtin;

static const Builtin builtins[] = {
    {"bool", "BOOL"},
    {"int", "INT32"},
    {"int32_t", "INT32"},
    {"uint32_t", "UINT32"},
    {"float", "FLOAT"},
    {"double", "DOUBLE"},
    {"ReedName", "NAME"},
    {"ReedVec2", "VEC2"},
    {"ReedVec3", "VEC3"},
    {"ReedQuat", "QUAT", "{0, 0, 0, 1}"},
    {"ReedColor", "COLOR", "{1, 1, 1, 1}"},
    {"ReedEntity", "ENTITY"},
    {"ReedList", "LIST"},
};

static const Builtin *find_builtin(Span c_type) {
    for (size_t i = 0; i < sizeof builtins / sizeof *builtins; i++) {
        if (span_is(c_type, builtins[i].c_type)) {
            return &builtins[i];
        }
    }
    return NULL;
}

Span find_argument(const Annotation *annotation, const char *key) {
    for (int i = 0; i < annotation->count; i++) {
        if (span_is(annotation->arguments[i].key, key)) {
            return annotation->arguments[i].value;
        }
    }
    return (Span){0};
}

Span find_initial(const Member *member) {
    const Builtin *builtin = find_builtin(member->c_type);
    Span initial = find_argument(&member->annotation, "initial");
    if (!initial.text && builtin && builtin->initial) {
        return (Span){builtin->initial, (int)strlen(builtin->initial)};
    }
    return span_is(member->c_type, "ReedName") ? (Span){0} : initial;
}

/// Passes the arguments on as initialisers, so that the compiler refuses a misspelt one.
void emit_arguments(FILE *out, const Annotation *annotation) {
    for (int i = 0; i < annotation->count; i++) {
        Argument argument = annotation->arguments[i];
        if (!span_is(argument.key, "initial") && !span_is(argument.key, "of")) {
            fprintf(out, " .%.*s = %.*s,", SPAN(argument.key), SPAN(argument.value));
        }
        if (span_is(argument.key, "min") || span_is(argument.key, "max")) {
            fprintf(out, " .has_%.*s = true,", SPAN(argument.key));
        }
    }
}

/// Joins the lines of a doc comment into one string literal.
void emit_doc(FILE *out, Span doc) {
    fputs(" .doc = \"", out);
    bool has_text = false;
    for (int i = 0; i < doc.length;) {
        i += (int)strspn(doc.text + i, " \t\r\n");
        i += (int)strspn(doc.text + i, "/");
        i += doc.text[i] == '<';
        i += (int)strspn(doc.text + i, " \t");
        fputs(has_text && i < doc.length && !strchr("\r\n", doc.text[i]) ? " " : "", out);

        for (; i < doc.length && doc.text[i] != '\r' && doc.text[i] != '\n'; i++) {
            fprintf(out, strchr("\"\\?", doc.text[i]) ? "\\%c" : "%c", doc.text[i]);
            has_text = true;
        }
    }
    fputs("\",", out);
}

/// "ReedRigidBody" gives "rigid_body", "UIPanel" gives "ui_panel", and "Body2D" gives "body2d".
static void emit_default_name(FILE *out, Span c_name) {
    const unsigned char *letters = (const unsigned char *)c_name.text;
    int start = strncmp(c_name.text, "Reed", 4) == 0 && isupper(letters[4]) ? 4 : 0;

    fputs(" .name = \"", out);
    for (int i = start; i < c_name.length; i++) {
        bool starts_word = i > start && isupper(letters[i]) && letters[i - 1] != '_' &&
                           (islower(letters[i - 1]) || islower(letters[i + 1]));
        fprintf(out, "%s%c", starts_word ? "_" : "", tolower(letters[i]));
    }
    fputs("\",", out);
}

/// The length of the prefix, ending in an underscore, that all of an enum's constants share.
static int shared_prefix(const Type *type) {
    Span first = type->members[0].name;
    int length = first.length - 1;
    for (int i = 1; i < type->member_count; i++) {
        Span other = type->members[i].name;
        while (length >= other.length || strncmp(first.text, other.text, (size_t)length) != 0) {
            length--;
        }
    }
    while (length > 0 && first.text[length - 1] != '_') {
        length--;
    }
    return length;
}

static void emit_enum_values(FILE *out, const Type *type) {
    fprintf(out, "_Static_assert(sizeof(%.*s) == 4, \"an enum has four bytes\");\n",
            SPAN(type->name));
    fprintf(out, "static const ReedEnumValue values_%.*s[] = {\n", SPAN(type->name));

    int prefix = shared_prefix(type);
    for (int i = 0; i < type->member_count; i++) {
        const Member *member = &type->members[i];
        fputs("    {.name = \"", out);
        for (int j = prefix; j < member->name.length; j++) {
            fputc(tolower((unsigned char)member->name.text[j]), out);
        }
        fputs("\",", out);
        emit_doc(out, member->doc);
        fprintf(out, " .value = %.*s},\n", SPAN(member->name));
    }
    fputs("};\n", out);
}

/// An annotated type may come from another module, whose generated header names its kind.
void emit_kind(FILE *out, const char *member, Span c_type) {
    const Builtin *builtin = find_builtin(c_type);
    if (builtin) {
        fprintf(out, " .%s = REED_KIND_%s,", member, builtin->kind);
    } else {
        fprintf(out, " .%s = REED_KIND_OF_%.*s, .type = REED_TYPE(%.*s),", member, SPAN(c_type),
                SPAN(c_type));
    }
}

static void emit_field_kind(FILE *out, const Type *type, const Member *field) {
    bool is_hidden = span_is(find_argument(&field->annotation, "hidden"), "true");
    Span item = find_argument(&field->annotation, "of");

    if (field->is_pointer && strcmp(type->role, "STRUCT") != 0) {
        fail(type->file, field->line,
             "\"%.*s\" is a pointer, which a copy or a save would break; use a ReedName, a "
             "ReedList or a handle",
             SPAN(field->name));
    }
    if (is_hidden) {
        return;
    }
    if (field->is_array) {
        fail(type->file, field->line,
             "\"%.*s\" is a C array; use a ReedList, or mark it REED_FIELD(.hidden = true)",
             SPAN(field->name));
    }
    if (field->is_pointer) {
        fputs(" .kind = REED_KIND_POINTER,", out);
        return;
    }
    if (span_is(field->c_type, "ReedList") != (item.text && !span_is(item, "ReedList"))) {
        fail(type->file, field->line,
             "a ReedList, and nothing else, names the type of its items with .of = Type");
    }

    Span initial = find_argument(&field->annotation, "initial");
    if (initial.text && (item.text || (*initial.text == '{' && !find_builtin(field->c_type)))) {
        fail(type->file, field->line,
             "\"%.*s\" cannot have an .initial: a list starts empty, and a struct with the "
             "defaults of its own fields",
             SPAN(field->name));
    }

    emit_kind(out, "kind", field->c_type);
    if (item.text) {
        emit_kind(out, "item_kind", item);
    }
}

static void emit_fields(FILE *out, const Type *type) {
    fprintf(out, "static const ReedField fields_%.*s[] = {\n", SPAN(type->name));
    for (int i = 0; i < type->member_count; i++) {
        const Member *field = &type->members[i];
        fprintf(out, "#line %d \"%s\"\n    {", field->line, type->file);
        if (!find_argument(&field->annotation, "name").text) {
            fprintf(out, ".name = \"%.*s\",", SPAN(field->name));
        }

        emit_doc(out, field->doc);
        emit_field_kind(out, type, field);
        emit_arguments(out, &field->annotation);
        if (span_is(find_argument(&type->annotation, "layered"), "true")) {
            fputs(" .layered = true,", out);
        }

        Span initial = find_argument(&field->annotation, "initial");
        if (initial.text && span_is(field->c_type, "ReedName")) {
            fprintf(out, " .initial_text = %.*s,", SPAN(initial));
        }
        fprintf(out, " .c_type = \"%.*s\", .offset = offsetof(%.*s, %.*s),", SPAN(field->c_type),
                SPAN(type->name), SPAN(field->name));
        fprintf(out, " .size = sizeof(((%.*s *)0)->%.*s)},\n", SPAN(type->name), SPAN(field->name));
    }
    fputs("};\n", out);
}

static void emit_initial(FILE *out, const Type *type) {
    fprintf(out, "static const %.*s initial_%.*s", SPAN(type->name), SPAN(type->name));

    const char *opener = " = {\n";
    for (int i = 0; i < type->member_count; i++) {
        const Member *field = &type->members[i];
        Span initial = find_initial(field);
        bool is_explicit = find_argument(&field->annotation, "initial").text;
        if (initial.text && (is_explicit || (!field->is_pointer && !field->is_array))) {
            fprintf(out, "%s#line %d \"%s\"\n    .%.*s = %.*s,\n", opener, field->line, type->file,
                    SPAN(field->name), SPAN(initial));
            opener = "";
        }
    }
    fputs(*opener ? ";\n" : "};\n", out);
}

static void emit_type(FILE *out, const Type *type) {
    bool is_enum = strcmp(type->role, "ENUM") == 0;
    if (is_enum) {
        emit_enum_values(out, type);
    } else {
        emit_fields(out, type);
        emit_initial(out, type);
    }

    Span icon = find_argument(&type->annotation, "icon");
    if (icon.length > 2 && icon.text[0] == '"' &&
        !(strchr("MPROA", icon.text[1]) && strchr("0123456789.- ", icon.text[2]))) {
        fail(type->file, type->members[0].line - 1,
             "the icon %.*s is no drawing; name one of <reed/icons.h>, such as REED_ICON_LIGHT",
             SPAN(icon));
    }

    fprintf(out, "#line %d \"%s\"\n", type->members[0].line - 1, type->file);
    fprintf(out, "const ReedType reed_type_%.*s = {", SPAN(type->name));
    if (!find_argument(&type->annotation, "name").text) {
        emit_default_name(out, type->name);
    }
    emit_arguments(out, &type->annotation);
    emit_doc(out, type->doc);
    fprintf(out, "\n    .c_name = \"%.*s\", .role = REED_ROLE_%s,", SPAN(type->name), type->role);
    fprintf(out, " .size = sizeof(%.*s), .alignment = _Alignof(%.*s),\n", SPAN(type->name),
            SPAN(type->name));

    if (is_enum) {
        fprintf(out, "    .values = values_%.*s, .value_count = %d};\n\n", SPAN(type->name),
                type->member_count);
    } else {
        fprintf(out, "    .fields = fields_%.*s, .field_count = %d, .initial = &initial_%.*s};\n\n",
                SPAN(type->name), type->member_count, SPAN(type->name));
    }
}

void emit_header(FILE *out, const Module *module) {
    fputs("// Written by the reflection generator.\n#pragma once\n\n", out);
    fputs("#include <reed/reflect_function.h>\n\n", out);

    for (int i = 0; i < module->type_count; i++) {
        const Type *type = &module->types[i];
        fprintf(out, "REED_API extern const ReedType reed_type_%.*s;\n", SPAN(type->name));
        fprintf(out, "#define REED_KIND_OF_%.*s REED_KIND_%s\n", SPAN(type->name),
                strcmp(type->role, "ENUM") == 0 ? "ENUM" : "STRUCT");
    }
    fprintf(out, "\nREED_API extern const ReedTypeList reed_%s_types;\n", module->name);
    fprintf(out, "REED_API extern const ReedFunctionList reed_%s_functions;\n", module->name);
}

void emit_source(FILE *out, const Module *module) {
    fprintf(out,
            "// Written by the reflection generator.\n#include <reed/icons.h>\n#include "
            "<reed/%s.reflect.h>\n\n",
            module->name);
    for (int i = 0; i < module->header_count; i++) {
        fprintf(out, "#include \"%s\"\n", module->headers[i]);
    }

    fputs("\nstatic const ReedType *const types[] = {\n", out);
    for (int i = 0; i < module->type_count; i++) {
        fprintf(out, "    REED_TYPE(%.*s),\n", SPAN(module->types[i].name));
    }
    fprintf(out, "    NULL};\nconst ReedTypeList reed_%s_types = {types, %d};\n\n", module->name,
            module->type_count);

    for (int i = 0; i < module->type_count; i++) {
        emit_type(out, &module->types[i]);
    }
    emit_functions(out, module);
}
