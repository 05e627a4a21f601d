// Writes a scene's tree as the editor does. A vector is on one line and a list of numbers is not,
// and only their fields tell the two apart.
#include "merger.h"

#include <reed/component.h>

static void write_value(ReedJsonWriter *writer, const ReedField *field, const Value *value) {
    bool is_object = value->kind == REED_JSON_OBJECT;
    if (!field ||
        !(is_object || (value->kind == REED_JSON_ARRAY && field->kind == REED_KIND_LIST))) {
        reed_json_write_tree(writer, value);
        return;
    }

    (is_object ? reed_json_begin_object : reed_json_begin_array)(writer);
    VALUE_EACH(part, value) {
        if (is_object) {
            reed_json_write_key(writer, part->key);
        }
        ReedField item;
        write_value(writer, field_of_part(field, part, &item), part);
    }
    (is_object ? reed_json_end_object : reed_json_end_array)(writer);
}

/// For the scene and all in it, down to the components.
static void write_holder(ReedJsonWriter *writer, ReedTypeList types, const Value *value) {
    bool is_object = value->kind == REED_JSON_OBJECT;
    if (!is_object && !(value->items && value->items->kind == REED_JSON_OBJECT)) {
        reed_json_write_tree(writer, value);
        return;
    }

    (is_object ? reed_json_begin_object : reed_json_begin_array)(writer);
    VALUE_EACH(part, value) {
        ReedField component = {.kind = REED_KIND_STRUCT};
        if (is_object) {
            reed_json_write_key(writer, part->key);
            bool may_be_one = part->kind == REED_JSON_OBJECT && value->key &&
                              strcmp(value->key, "overrides") != 0;
            component.type =
                may_be_one ? reed_component_type_find(types, reed_string(part->key)) : NULL;
        }
        component.type ? write_value(writer, &component, part) : write_holder(writer, types, part);
    }
    (is_object ? reed_json_end_object : reed_json_end_array)(writer);
}

ReedText write_scene(ReedTypeList types, const Value *scene) {
    ReedJsonWriter writer = {.keeps_reals = true};
    write_holder(&writer, types, scene);
    return writer.text;
}
