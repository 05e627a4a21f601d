// Writes LuaLS annotations from reflection, after those of lua/annotations.lua.
#include "internal.h"

#include <reed/json_reflect.h>
#include <reed/physics.h>
#include <reed/script_api.h>

#include <ctype.h>

typedef struct Struct {
    const ReedType *type;
    bool is_argument; ///< Its fields may be left out.
} Struct;

typedef struct Writer {
    ReedText *text;
    ReedTypeList types;
    ReedFunctionList functions;
    bool is_library;            ///< Its functions are not under `reed`.
    REED_ARRAY(Struct) structs; ///< Every one that has been mentioned.
} Writer;

/// "rigid_body" gives "RigidBody".
static void write_class_name(ReedText *text, ReedString name) {
    for (size_t i = 0; i < name.length; i++) {
        bool starts_word = i == 0 || name.text[i - 1] == '_';
        if (name.text[i] != '_') {
            reed_text_format(text, "%c", starts_word ? toupper(name.text[i]) : name.text[i]);
        }
    }
}

static void write_class(ReedText *text, const char *before, ReedString name, const char *after) {
    reed_text_format(text, "%sreed.", before);
    write_class_name(text, name);
    reed_text_add(text, after);
}

static void mention(Writer *writer, const ReedType *type, bool is_argument) {
    if (reed_type_is_component(type)) {
        return;
    }
    REED_ARRAY_EACH(known, &writer->structs) {
        if (known->type == type) {
            return;
        }
    }
    REED_ARRAY_PUSH(&writer->structs, (Struct){type, is_argument});
}

static void write_type(Writer *writer, const ReedField *field, bool is_argument) {
    static const char *const names[] = {
        [REED_KIND_BOOL] = "boolean",      [REED_KIND_INT32] = "integer",
        [REED_KIND_UINT32] = "integer",    [REED_KIND_FLOAT] = "number",
        [REED_KIND_DOUBLE] = "number",     [REED_KIND_NAME] = "string",
        [REED_KIND_VEC2] = "reed.Vec2",    [REED_KIND_VEC3] = "reed.Vec3",
        [REED_KIND_QUAT] = "reed.Quat",    [REED_KIND_COLOR] = "reed.Color",
        [REED_KIND_ENTITY] = "reed.Entity"};
    ReedText *text = writer->text;

    if (field->kind == REED_KIND_LIST) {
        ReedField item = reed_field_item(field);
        write_type(writer, &item, false);
        reed_text_add(text, is_argument ? "[]|" : "[]");
        is_argument ? write_type(writer, &item, false) : (void)0;
    } else if (field->kind == REED_KIND_STRUCT && field->type->is_numbers) {
        reed_text_add(text, "number|boolean|reed.Vec2|reed.Vec3|reed.Color");
        reed_text_add(text, is_argument ? "|string|number[]" : "");
    } else if (field->kind == REED_KIND_STRUCT) {
        mention(writer, field->type, is_argument);
        write_class(text, "", reed_string(field->type->name), "");
    } else if (field->kind == REED_KIND_ENUM) {
        for (uint32_t i = 0; i < field->type->value_count; i++) {
            reed_text_format(text, "%s\"%s\"", i > 0 ? "|" : "(", field->type->values[i].name);
        }
        reed_text_add(text, ")");
    } else {
        reed_text_add(text, names[field->kind]);
        reed_text_add(text, is_argument && field->kind == REED_KIND_QUAT ? "|reed.Vec3" : "");
        reed_text_add(text, is_argument && is_vector_kind(field->kind) ? "|number[]" : "");
    }
}

static void write_parameter_type(Writer *writer, const ReedParameter *parameter, bool is_argument) {
    static const char *const names[REED_FORM_OBJECT] = {
        [REED_FORM_INTEGER] = "integer", [REED_FORM_TEXT] = "string", [REED_FORM_JSON] = "any"};
    if (names[parameter->form]) {
        reed_text_add(writer->text, names[parameter->form]);
    } else {
        write_type(writer, &parameter->field, is_argument);
    }
}

/// A doc comment must stay on its line.
static void write_doc(ReedText *text, const char *before, const char *doc) {
    if (*doc) {
        reed_text_format(text, "%s%.*s", before, (int)strcspn(doc, "\r\n"), doc);
    }
}

/// Zero, false and empty go without saying, and a layered field starts unset.
static void write_default(ReedText *text, const ReedField *field, const void *initial) {
    static const ReedColor zero = {0}; // No kind but a struct or a list is larger.
    if (field->layered || field->kind == REED_KIND_STRUCT || field->kind == REED_KIND_LIST ||
        (field->kind != REED_KIND_ENUM && reed_field_equal(field, initial, &zero))) {
        return;
    }

    ReedJsonWriter json = {0};
    reed_json_write_field(&json, field, initial, NULL, NULL);
    write_doc(text, " Default: `", reed_text_string(&json.text).text);
    reed_text_add(text, "`.");
    reed_text_free(&json.text);
}

static void write_fields(Writer *writer, const ReedType *type, bool is_argument) {
    ReedArena arena = {0};
    char *initial = reed_arena_allocate(&arena, type->size);
    reed_type_initialize(type, initial);

    // What only the engine fills in has no initial values, and no defaults worth naming.
    bool has_defaults = is_argument || reed_type_is_component(type);
    for (size_t i = 0; i < type->size; i++) {
        has_defaults |= initial[i] != 0;
    }

    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        if (reed_field_is_saved(field)) {
            reed_text_format(writer->text, "---@field %s%s ", field->name,
                             is_argument || field->layered ? "?" : "");
            write_type(writer, field, is_argument);
            write_doc(writer->text, " ", field->doc);
            if (has_defaults) {
                write_default(writer->text, field, initial + field->offset);
            }
            reed_text_add(writer->text, "\n");
        }
    }
    reed_arena_free(&arena);
}

static void write_component(Writer *writer, const ReedType *type) {
    ReedText *text = writer->text;
    ReedString name = reed_string(type->name);
    reed_text_format(text, "\n---@class reed.Entity\n---@field %s ", type->name);
    write_class(text, "", name, "\n");

    // Only a script's component has no C name of its own.
    bool is_script = type->c_name == type->name;
    write_doc(text, "\n---", type->doc);
    write_class(text, "\n---@class ", name, is_script ? ": reed.Component\n" : "\n");
    if (!reed_type_find_field(type, reed_string("enabled"))) {
        reed_text_add(text, "---@field enabled boolean\n");
    }
    reed_text_add(text, "---@field entity reed.Entity\n");
    write_fields(writer, type, false);
}

static const char *keyword_suffix(const char *name) {
    static const char *const keywords[] = {"end", "function", "in",   "local", "nil",
                                           "not", "repeat",   "then", "until"};
    for (size_t i = 0; i < REED_COUNT(keywords); i++) {
        if (strcmp(name, keywords[i]) == 0) {
            return "_";
        }
    }
    return "";
}

/// What comes before the last dot of the function's name; empty when it has none.
static ReedString owner_of(const ReedFunction *function) {
    const char *dot = strrchr(function->name, '.');
    return (ReedString){function->name, dot ? (size_t)(dot - function->name) : 0};
}

static const char *member_name_of(const ReedFunction *function) {
    ReedString owner = owner_of(function);
    return function->name + owner.length + (owner.length > 0);
}

static void write_owner(const Writer *writer, const ReedFunction *function) {
    ReedString owner = owner_of(function);
    if (function_is_member(function, writer->types)) {
        write_class(writer->text, "", owner, "");
    } else if (writer->is_library) {
        reed_text_append(writer->text, owner);
    } else {
        reed_text_format(writer->text, "reed%s%.*s", owner.length > 0 ? "." : "",
                         REED_STRING_ARGS(owner));
    }
}

/// The arguments that a script passes, which leave out what a method is called on.
static ReedParameterList arguments_of(const Writer *writer, const ReedFunction *function) {
    const ReedType *component = reed_component_type_find(writer->types, owner_of(function));
    uint32_t hidden = function->role == REED_ROLE_METHOD &&
                      !(component && function_takes_component(function, component));
    return (ReedParameterList){function->arguments.items + hidden,
                               function->arguments.count - hidden};
}

static void write_signature_notes(Writer *writer, const ReedFunction *function) {
    ReedText *text = writer->text;
    ReedParameterList arguments = arguments_of(writer, function);
    for (uint32_t i = 0; i < arguments.count; i++) {
        const char *name = arguments.items[i].field.name;
        reed_text_format(text, "\n---@param %s%s%s ", name, keyword_suffix(name),
                         arguments.items[i].optional ? "?" : "");
        write_parameter_type(writer, &arguments.items[i], true);
    }
    for (uint32_t i = 0; i < function->results.count; i++) {
        const ReedParameter *result = &function->results.items[i];
        reed_text_add(text, "\n---@return ");
        write_parameter_type(writer, result, false);
        bool may_be_nil = function->may_give_nothing || result->field.kind == REED_KIND_ENTITY;
        reed_text_add(text, may_be_nil ? "?" : "");
    }

    ReedKind first = arguments.count > 0 ? arguments.items[0].field.kind : REED_KIND_OPAQUE;
    if (function->role == REED_ROLE_METHOD &&
        (first == REED_KIND_VEC3 || first == REED_KIND_QUAT)) {
        reed_text_add(text, "\n---@overload fun(self, x: number, y: number, z: number, ...): any");
    }
}

static void write_function(Writer *writer, const ReedFunction *function) {
    ReedText *text = writer->text;
    write_doc(text, "\n---", function->doc);
    write_signature_notes(writer, function);

    reed_text_add(text, "\nfunction ");
    if (function->role == REED_ROLE_METHOD) {
        write_class_name(text, owner_of(function));
    } else {
        write_owner(writer, function);
    }
    reed_text_format(text, "%c%s(", function->role == REED_ROLE_METHOD ? ':' : '.',
                     member_name_of(function));

    ReedParameterList arguments = arguments_of(writer, function);
    for (uint32_t i = 0; i < arguments.count; i++) {
        const char *name = arguments.items[i].field.name;
        reed_text_format(text, "%s%s%s", i > 0 ? ", " : "", name, keyword_suffix(name));
    }
    reed_text_add(text, ") end\n");
}

static void write_property(Writer *writer, const ReedFunction *getter) {
    const ReedType *component = reed_component_type_find(writer->types, owner_of(getter));
    if (component && function_is_member(getter, writer->types) &&
        reed_type_find_field(component, reed_string(member_name_of(getter)))) {
        return;
    }

    bool has_setter = false;
    for (uint32_t i = 0; i < writer->functions.count; i++) {
        const ReedFunction *other = writer->functions.items[i];
        has_setter |= other->role == REED_ROLE_SETTER && strcmp(other->name, getter->name) == 0;
    }

    reed_text_add(writer->text, "\n---@class ");
    write_owner(writer, getter);
    reed_text_format(writer->text, "\n---@field %s ", member_name_of(getter));
    write_parameter_type(writer, &getter->results.items[0], false);
    write_doc(writer->text, " ", getter->doc);
    reed_text_add(writer->text, has_setter ? "\n" : " Read-only.\n");
}

/// Declares the table that the function is put in, unless an earlier function has.
static void declare_owner(Writer *writer, uint32_t number) {
    const ReedFunction *function = writer->functions.items[number];
    bool is_member = function_is_member(function, writer->types);
    ReedString owner = owner_of(function);
    for (uint32_t i = 0; i < number; i++) {
        const ReedFunction *earlier = writer->functions.items[i];
        if (reed_string_equal(owner_of(earlier), owner) &&
            function_is_member(earlier, writer->types) == is_member) {
            return;
        }
    }
    if (owner.length == 0 || (is_member && !reed_component_type_find(writer->types, owner))) {
        return;
    }

    reed_text_add(writer->text, "\n---@class ");
    write_owner(writer, function);
    reed_text_add(writer->text, is_member ? "\nlocal " : "\n");
    is_member ? write_class_name(writer->text, owner) : write_owner(writer, function);
    reed_text_add(writer->text, " = {}\n");
}

static bool is_declared(const ReedText *text, const ReedType *type) {
    ReedText line = {0};
    write_class(&line, "\n---@class ", reed_string(type->name), "\n");
    bool is_there = strstr(reed_text_string(text).text, line.text) != NULL;
    reed_text_free(&line);
    return is_there;
}

/// As is usual in Lua, a name that starts with an underscore is not for others to call.
static bool is_private(const ReedFunction *function) {
    return strstr(function->name, "._") != NULL;
}

/// What a private function takes and gives may still reach a script.
static void mention_types(Writer *writer, const ReedFunction *function) {
    ReedText *text = writer->text, discarded = {0};
    writer->text = &discarded;
    write_function(writer, function);
    writer->text = text;
    reed_text_free(&discarded);
}

static void write_functions_and_structs(Writer *writer) {
    for (uint32_t i = 0; i < writer->functions.count; i++) {
        const ReedFunction *function = writer->functions.items[i];
        declare_owner(writer, i);
        if (is_private(function)) {
            mention_types(writer, function);
        } else if (function->role == REED_ROLE_GETTER) {
            write_property(writer, function);
        } else if (function->role != REED_ROLE_SETTER) {
            write_function(writer, function);
        }
    }

    // Writing one may mention more.
    for (uint32_t i = 0; i < writer->structs.count; i++) {
        Struct item = writer->structs.items[i];
        if (writer->is_library && is_declared(writer->text, item.type)) {
            continue;
        }
        write_doc(writer->text, "\n---", item.type->doc);
        write_class(writer->text, "\n---@class ", reed_string(item.type->name), "\n");
        write_fields(writer, item.type, item.is_argument);
    }
    REED_ARRAY_FREE(&writer->structs);
}

void reed_script_write_annotations(const ReedHost *host, ReedTypeList types, ReedText *text) {
    Writer writer = {text, types, reed_host_functions(host)};
    reed_text_add(text, embedded_lua("annotations.lua"));
    mention(&writer, REED_TYPE(ReedContact), false);

    for (uint32_t i = 0; i < types.count; i++) {
        if (reed_component_type_is_public(types.items[i])) {
            write_component(&writer, types.items[i]);
        }
    }
    write_functions_and_structs(&writer);
}

void reed_script_write_library_annotations(ReedFunctionList functions, ReedText *text) {
    write_functions_and_structs(&(Writer){text, .functions = functions, .is_library = true});
}
