#include <reed/json_reflect.h>

static void write_list(ReedJsonWriter *writer, const ReedField *field, ReedList list,
                       const ReedJsonHooks *hooks) {
    uint32_t count;
    ReedField item = reed_field_item(field);
    const char *items = reed_list_items(list, item.size, &count);

    reed_json_begin_array(writer);
    for (uint32_t i = 0; i < count; i++) {
        reed_json_write_field(writer, &item, items + (size_t)i * item.size, NULL, hooks);
    }
    reed_json_end_array(writer);
}

static void write_keyed_list(ReedJsonWriter *writer, const ReedType *type, ReedList list,
                             const ReedJsonHooks *hooks) {
    uint32_t count;
    const char *item = reed_list_items(list, type->size, &count);
    ReedType rest = *type;
    rest.fields++;
    rest.field_count--;

    reed_json_begin_object(writer);
    for (uint32_t i = 0; i < count; i++, item += type->size) {
        const ReedName *key = (const ReedName *)(item + type->fields[0].offset);
        reed_json_write_key(writer, reed_name_text(*key));
        if (rest.field_count == 1) {
            reed_json_write_field(writer, rest.fields, item + rest.fields->offset, NULL, hooks);
        } else {
            reed_json_write_struct(writer, &rest, item, NULL, hooks);
        }
    }
    reed_json_end_object(writer);
}

static void write_enum(ReedJsonWriter *writer, const ReedType *type, int32_t value) {
    const char *name = reed_type_enum_name(type, value);
    if (name) {
        reed_json_write_string(writer, reed_string(name));
    } else {
        reed_json_write_number(writer, value);
    }
}

static void write_numbers(ReedJsonWriter *writer, const ReedNumbers *numbers) {
    if (numbers->is_boolean) {
        reed_json_write_bool(writer, numbers->parts[0] != 0);
    } else if (numbers->count == 1) {
        reed_json_write_float(writer, numbers->parts[0]);
    } else {
        reed_json_write_floats(writer, numbers->parts, numbers->count);
    }
}

void reed_json_write_field(ReedJsonWriter *writer, const ReedField *field, const void *value,
                           const void *base, const ReedJsonHooks *hooks) {
    if (reed_field_is_unset(field, value)) {
        reed_json_write_null(writer);
        return;
    }

    switch (field->kind) {
    case REED_KIND_BOOL:
        reed_json_write_bool(writer, *(const bool *)value);
        break;
    case REED_KIND_INT32:
        reed_json_write_number(writer, *(const int32_t *)value);
        break;
    case REED_KIND_UINT32:
        reed_json_write_number(writer, *(const uint32_t *)value);
        break;
    case REED_KIND_FLOAT:
        reed_json_write_float(writer, *(const float *)value);
        break;
    case REED_KIND_DOUBLE:
        reed_json_write_number(writer, *(const double *)value);
        break;
    case REED_KIND_ENUM:
        write_enum(writer, field->type, *(const int32_t *)value);
        break;
    case REED_KIND_NAME:
        reed_json_write_string(writer, reed_name_string(*(const ReedName *)value));
        break;
    case REED_KIND_VEC2:
    case REED_KIND_VEC3:
    case REED_KIND_QUAT:
        reed_json_write_floats(writer, value, field->size / sizeof(float));
        break;
    case REED_KIND_COLOR:
        reed_json_write_floats(writer, value, ((const ReedColor *)value)->a == 1 ? 3 : 4);
        break;
    case REED_KIND_STRUCT:
        if (field->type->is_numbers) {
            write_numbers(writer, value);
        } else {
            reed_json_write_struct(writer, field->type, value, base, hooks);
        }
        break;
    case REED_KIND_LIST:
        if (field->keyed) {
            write_keyed_list(writer, field->type, *(const ReedList *)value, hooks);
        } else {
            write_list(writer, field, *(const ReedList *)value, hooks);
        }
        break;
    case REED_KIND_ENTITY:
    case REED_KIND_OPAQUE:
    case REED_KIND_POINTER:
        if (field->kind == REED_KIND_ENTITY && hooks && hooks->write_entity) {
            hooks->write_entity(hooks->user, writer, value);
        } else {
            reed_json_write_null(writer);
        }
        break;
    }
}

void reed_json_write_struct(ReedJsonWriter *writer, const ReedType *type, const void *value,
                            const void *base, const ReedJsonHooks *hooks) {
    reed_json_begin_object(writer);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        const void *own = (const char *)value + field->offset;
        const void *inherited = base ? (const char *)base + field->offset : NULL;

        if (reed_field_is_saved(field) && !(base && reed_field_equal(field, own, inherited))) {
            reed_json_write_key(writer, field->name);
            reed_json_write_field(writer, field, own, inherited, hooks);
        }
    }
    reed_json_end_object(writer);
}
