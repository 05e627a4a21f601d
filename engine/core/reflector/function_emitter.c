// Writes the tables of <reed/reflect_function.h>: for each function, a frame and a thunk.
#include "reflector.h"

#include <string.h>

typedef enum Use {
    USE_NONE, ///< A `void` return value.
    USE_OBJECT,
    USE_ARGUMENT,
    USE_RESULT,
    USE_ERROR,
    USE_SUCCESS, ///< A `bool` return value that says whether there are results.
} Use;

static bool is_true(const Member *member, const char *key) {
    return span_is(find_argument(&member->annotation, key), "true");
}

static bool is_json(const Member *member) {
    return span_is(member->c_type, "ReedJsonText");
}

static bool is_c_string(const Member *member) {
    return (member->is_pointer && span_is(member->c_type, "char")) || is_json(member);
}

static bool is_text(const Member *member) {
    return is_c_string(member) || span_is(member->c_type, "ReedString");
}

static bool is_wide_integer(const Member *member) {
    return !member->is_pointer &&
           (span_is(member->c_type, "int64_t") || span_is(member->c_type, "uint64_t") ||
            span_is(member->c_type, "size_t"));
}

static Use use_of_parameter(const Function *function, int index) {
    const Member *member = &function->members[index];
    if (!member->is_pointer || is_c_string(member)) {
        return USE_ARGUMENT;
    }
    if (span_is(member->c_type, "ReedError")) {
        return USE_ERROR;
    }
    if (index == 1 || is_true(member, "wire") || span_is(member->c_type, "ReedWorld")) {
        return USE_OBJECT;
    }
    return member->is_const ? USE_ARGUMENT : USE_RESULT;
}

static int count_parameters(const Function *function, Use use) {
    int count = 0;
    for (int i = 1; i < function->member_count; i++) {
        count += use_of_parameter(function, i) == use;
    }
    return count;
}

static Use use_of(const Function *function, int index) {
    Span returned = function->members[0].c_type;
    if (index > 0) {
        return use_of_parameter(function, index);
    }
    if (span_is(returned, "void")) {
        return USE_NONE;
    }

    int outputs = count_parameters(function, USE_RESULT) + count_parameters(function, USE_ERROR);
    bool is_predicate = span_is(find_argument(&function->annotation, "predicate"), "true");
    return span_is(returned, "bool") && outputs > 0 && !is_predicate ? USE_SUCCESS : USE_RESULT;
}

static int count_uses(const Function *function, Use use) {
    return count_parameters(function, use) + (use_of(function, 0) == use);
}

static bool is_in_frame(Use use) {
    return use == USE_OBJECT || use == USE_ARGUMENT || use == USE_RESULT;
}

static bool first_argument_is_entity(const Function *function) {
    for (int i = 1; i < function->member_count; i++) {
        if (use_of(function, i) == USE_ARGUMENT) {
            return span_is(function->members[i].c_type, "ReedEntity");
        }
    }
    return false;
}

static void check_function(const Function *function) {
    const Member *returned = &function->members[0];
    int line = returned->line;
    if (!find_argument(&function->annotation, "name").text) {
        fail(function->file, line, "\"%.*s\" needs a .name", SPAN(function->name));
    }
    if (returned->is_pointer && !is_c_string(returned)) {
        fail(function->file, line, "\"%.*s\" returns a pointer; return a value or a handle",
             SPAN(function->name));
    }

    int arguments = count_uses(function, USE_ARGUMENT);
    int entities = first_argument_is_entity(function);
    if (strcmp(function->role, "METHOD") == 0 &&
        arguments + count_uses(function, USE_OBJECT) == 0) {
        fail(function->file, line, "a method takes what it is called on");
    }
    if (strcmp(function->role, "GETTER") == 0 &&
        (count_uses(function, USE_RESULT) != 1 || arguments > 1)) {
        fail(function->file, line, "a getter has one result, and takes only what it belongs to");
    }
    if (strcmp(function->role, "SETTER") == 0 && arguments != 1 && arguments != entities + 1) {
        fail(function->file, line, "a setter has one value, which may follow an entity");
    }
}

static void emit_frame(FILE *out, const Function *function) {
    fputs("typedef struct {\n    char never_empty;\n", out);
    for (int i = 0; i < function->member_count; i++) {
        const Member *member = &function->members[i];
        Use use = use_of(function, i);
        if (!is_in_frame(use)) {
            continue;
        }

        fprintf(out, "#line %d \"%s\"\n    ", member->line, function->file);
        if (use == USE_OBJECT) {
            fputs("void *", out);
        } else if (is_text(member)) {
            fputs("ReedString ", out);
        } else if (is_wide_integer(member)) {
            fputs("int64_t ", out);
        } else {
            fprintf(out, "%.*s ", SPAN(member->c_type));
        }
        fprintf(out, "value_%d;\n", i);
    }
    fprintf(out, "} frame_%.*s;\n", SPAN(function->name));
    fprintf(out, "_Static_assert(sizeof(frame_%.*s) <= REED_FRAME_LIMIT, \"too large a frame\");\n",
            SPAN(function->name));
}

static void emit_initial_frame(FILE *out, const Function *function) {
    fprintf(out, "static const frame_%.*s initial_%.*s = {.never_empty = 0,\n",
            SPAN(function->name), SPAN(function->name));
    for (int i = 0; i < function->member_count; i++) {
        Span initial = find_initial(&function->members[i]);
        if (initial.text && !is_text(&function->members[i])) {
            fprintf(out, "    .value_%d = %.*s,\n", i, SPAN(initial));
        }
    }
    fputs("};\n", out);
}

static void emit_call(FILE *out, const Function *function) {
    fprintf(out, "%.*s(", SPAN(function->name));
    for (int i = 1; i < function->member_count; i++) {
        const Member *member = &function->members[i];
        Use use = use_of(function, i);
        fputs(i > 1 ? ", " : "", out);
        if (use == USE_ERROR) {
            fputs("error", out);
        } else if (is_c_string(member)) {
            fprintf(out, "frame->value_%d.text", i);
        } else if (is_wide_integer(member)) {
            fprintf(out, "(%.*s)frame->value_%d", SPAN(member->c_type), i);
        } else {
            fprintf(out, "%sframe->value_%d", member->is_pointer && use != USE_OBJECT ? "&" : "",
                    i);
        }
    }
    fputs(");\n", out);
}

static void emit_thunk(FILE *out, const Function *function) {
    const Member *returned = &function->members[0];
    Use use = use_of(function, 0);
    fprintf(out, "static bool call_%.*s(void *memory, ReedError *error) {\n", SPAN(function->name));
    fprintf(out, "    frame_%.*s *frame = memory;\n    (void)frame, (void)error;\n    ",
            SPAN(function->name));

    if (use == USE_SUCCESS) {
        fputs("return ", out);
    } else if (is_c_string(returned)) {
        fputs("const char *text = ", out);
    } else if (use == USE_RESULT) {
        fprintf(out, "frame->value_0 = %s", is_wide_integer(returned) ? "(int64_t)" : "");
    }
    emit_call(out, function);

    if (is_c_string(returned)) {
        fputs("    frame->value_0 = (ReedString){text, text ? strlen(text) : 0};\n", out);
    }
    fputs(use == USE_SUCCESS ? "}\n" : "    return true;\n}\n", out);
}

/// Writes the field's kind, and returns what follows REED_FORM_.
static const char *emit_parameter_kind(FILE *out, const Member *member, Use use) {
    Span item = find_argument(&member->annotation, "of");
    if (use == USE_OBJECT) {
        return "OBJECT";
    }
    if (is_text(member)) {
        return is_json(member) ? "JSON" : "TEXT";
    }
    if (is_wide_integer(member)) {
        return "INTEGER";
    }
    if (!item.text) {
        emit_kind(out, "kind", member->c_type);
        return "FIELD";
    }

    fputs(" .kind = REED_KIND_LIST,", out);
    emit_kind(out, "item_kind", item);
    return span_is(member->c_type, "ReedList") ? "FIELD" : "ARRAY";
}

/// Those of the annotation's arguments that are members of ReedField.
static Annotation field_arguments(const Member *member) {
    Annotation kept = {0};
    for (int i = 0; i < member->annotation.count; i++) {
        Argument argument = member->annotation.arguments[i];
        if (!span_is(argument.key, "optional") && !span_is(argument.key, "wire")) {
            kept.arguments[kept.count++] = argument;
        }
    }
    return kept;
}

static void emit_parameter(FILE *out, const Function *function, int index) {
    const Member *member = &function->members[index];
    Use use = use_of(function, index);
    fprintf(out, "#line %d \"%s\"\n    {{.doc = \"\",", member->line, function->file);
    if (!find_argument(&member->annotation, "name").text) {
        fprintf(out, " .name = \"%.*s\",", SPAN(member->name));
    }

    const char *form = emit_parameter_kind(out, member, use);
    Annotation arguments = field_arguments(member);
    emit_arguments(out, &arguments);

    Span initial = find_argument(&member->annotation, "initial");
    if (initial.text && (is_text(member) || span_is(member->c_type, "ReedName"))) {
        fprintf(out, " .initial_text = %.*s,", SPAN(initial));
    }
    fprintf(out, " .c_type = \"%.*s\", .offset = offsetof(frame_%.*s, value_%d),",
            SPAN(member->c_type), SPAN(function->name), index);
    fprintf(out, " .size = sizeof(((frame_%.*s *)0)->value_%d)},", SPAN(function->name), index);

    bool is_options = member->is_pointer && strcmp(form, "FIELD") == 0;
    bool is_optional = initial.text || is_true(member, "optional") || is_options;
    fprintf(out, " REED_FORM_%s, %s},\n", form,
            use == USE_ARGUMENT && is_optional ? "true" : "false");
}

static void emit_parameters(FILE *out, const Function *function, const char *name, Use use) {
    if (count_uses(function, use) == 0) {
        return;
    }

    fprintf(out, "    .%s = {(const ReedParameter[]){\n", name);
    for (int i = 0; i < function->member_count; i++) {
        if (use_of(function, i) == use) {
            emit_parameter(out, function, i);
        }
    }
    fprintf(out, "    }, %d},\n", count_uses(function, use));
}

static void emit_function(FILE *out, const Function *function) {
    check_function(function);
    emit_frame(out, function);
    emit_initial_frame(out, function);
    emit_thunk(out, function);

    fprintf(out, "#line %d \"%s\"\n", function->members[0].line - 1, function->file);
    fprintf(out, "static const ReedFunction function_%.*s = {", SPAN(function->name));
    emit_arguments(out, &function->annotation);
    emit_doc(out, function->doc);
    fprintf(out, "\n    .c_name = \"%.*s\", .role = REED_ROLE_%s,\n", SPAN(function->name),
            function->role);

    emit_parameters(out, function, "objects", USE_OBJECT);
    emit_parameters(out, function, "arguments", USE_ARGUMENT);
    emit_parameters(out, function, "results", USE_RESULT);

    bool may_give_nothing =
        use_of(function, 0) == USE_SUCCESS && count_uses(function, USE_RESULT) > 0;
    fprintf(out, "    .may_give_nothing = %s,", may_give_nothing ? "true" : "false");
    fprintf(out, " .frame_size = sizeof(frame_%.*s),\n", SPAN(function->name));
    fprintf(out, "    .initial = &initial_%.*s, .call = call_%.*s};\n\n", SPAN(function->name),
            SPAN(function->name));
}

void emit_functions(FILE *out, const Module *module) {
    for (int i = 0; i < module->function_count; i++) {
        emit_function(out, &module->functions[i]);
    }

    fputs("static const ReedFunction *const functions[] = {\n", out);
    for (int i = 0; i < module->function_count; i++) {
        fprintf(out, "    &function_%.*s,\n", SPAN(module->functions[i].name));
    }
    fprintf(out, "    NULL};\nconst ReedFunctionList reed_%s_functions = {functions, %d};\n",
            module->name, module->function_count);
}
