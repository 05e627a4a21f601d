// Reflection as JSON, for tools that are not written in C.
#include <reed/json_reflect.h>
#include <reed/memory.h>

static const char *kind_name(const ReedField *field) {
    static const char *const names[] = {
        [REED_KIND_BOOL] = "bool",      [REED_KIND_INT32] = "integer",
        [REED_KIND_UINT32] = "integer", [REED_KIND_FLOAT] = "number",
        [REED_KIND_DOUBLE] = "number",  [REED_KIND_ENUM] = "enum",
        [REED_KIND_NAME] = "text",      [REED_KIND_VEC2] = "vec2",
        [REED_KIND_VEC3] = "vec3",      [REED_KIND_QUAT] = "rotation",
        [REED_KIND_COLOR] = "color",    [REED_KIND_ENTITY] = "entity",
        [REED_KIND_STRUCT] = "struct",  [REED_KIND_LIST] = "list"};
    return field->keyed ? "map" : names[field->kind];
}

static void write_text(ReedJsonWriter *writer, const char *key, const char *text) {
    if (text && *text) {
        reed_json_write_key(writer, key);
        reed_json_write_string(writer, reed_string(text));
    }
}

static void write_limits(ReedJsonWriter *writer, const ReedField *field) {
    if (field->has_min || field->kind == REED_KIND_UINT32) {
        reed_json_write_key(writer, "min");
        reed_json_write_number(writer, field->has_min ? field->min : 0);
    }
    if (field->has_max) {
        reed_json_write_key(writer, "max");
        reed_json_write_number(writer, field->max);
    }
}

static void write_choices(ReedJsonWriter *writer, const ReedType *type) {
    reed_json_write_key(writer, "choices");
    reed_json_begin_object(writer);
    for (const ReedEnumValue *value = type->values; value < type->values + type->value_count;
         value++) {
        reed_json_write_key(writer, value->name);
        reed_json_write_string(writer, reed_string(value->doc ? value->doc : ""));
    }
    reed_json_end_object(writer);
}

/// The structs that a description is inside. One that holds a list of itself is not gone into.
typedef struct Nest {
    const ReedType *type;
    const struct Nest *outer;
} Nest;

static void write_fields(ReedJsonWriter *writer, const Nest *nest);

/// `initial` may be null.
static void write_field(ReedJsonWriter *writer, const ReedField *field, const void *initial,
                        const Nest *nest) {
    reed_json_begin_object(writer);
    write_text(writer, "kind", kind_name(field));
    write_text(writer, "doc", field->doc);
    write_text(writer, "was", field->was);
    write_text(writer, "asset", field->asset);
    write_limits(writer, field);

    if (field->kind == REED_KIND_ENUM) {
        write_choices(writer, field->type);
    } else if (field->kind == REED_KIND_STRUCT) {
        write_fields(writer, &(Nest){field->type, nest});
    } else if (field->kind == REED_KIND_LIST && !field->keyed) {
        ReedField item = reed_field_item(field);
        reed_json_write_key(writer, "item");
        write_field(writer, &item, NULL, nest);
    }

    if (initial) {
        reed_json_write_key(writer, "default");
        reed_json_write_field(writer, field, initial, NULL, NULL);
    }
    reed_json_end_object(writer);
}

static void write_fields(ReedJsonWriter *writer, const Nest *nest) {
    const ReedType *type = nest->type;
    for (const Nest *outer = nest->outer; outer; outer = outer->outer) {
        if (outer->type == type) {
            return;
        }
    }

    char *initial = reed_allocate(type->size + 1);
    if (type->size > 0) {
        (type->layered ? reed_type_initialize_base : reed_type_initialize)(type, initial);
    }

    reed_json_write_key(writer, "fields");
    reed_json_begin_object(writer);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        if (reed_field_is_saved(field)) {
            reed_json_write_key(writer, field->name);
            write_field(writer, field, initial + field->offset, nest);
        }
    }
    reed_json_end_object(writer);
    reed_free(initial);
}

void reed_json_describe_types(ReedJsonWriter *writer, ReedTypeList types) {
    reed_json_begin_object(writer);
    for (uint32_t i = 0; i < types.count; i++) {
        reed_json_write_key(writer, types.items[i]->name);
        reed_json_begin_object(writer);
        write_text(writer, "doc", types.items[i]->doc);
        write_text(writer, "was", types.items[i]->was);
        write_fields(writer, &(Nest){types.items[i]});
        reed_json_end_object(writer);
    }
    reed_json_end_object(writer);
}
