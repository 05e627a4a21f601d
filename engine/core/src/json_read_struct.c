#include <reed/hash.h>
#include <reed/json_reflect.h>
#include <reed/map.h>
#include <reed/number.h>
#include <reed/path.h>

#include <float.h>

/// A quaternion this near to unit length is kept as written, so that saving it changes nothing.
#define UNIT_TOLERANCE 1e-5f

static bool report_out_of_range(ReedJsonReader *reader, size_t offset, const ReedField *field,
                                double number, bool too_small, ReedNumberText limit) {
    return reed_json_report(reader, offset, "\"%s\" must be at %s %s, not %s", field->name,
                            too_small ? "least" : "most", limit.text,
                            reed_number_format(number).text);
}

/// Reads a number within both the field's limits and the given ones.
static bool read_limited(ReedJsonReader *reader, const ReedField *field, double min, double max,
                         double *number) {
    size_t offset = reed_json_offset(reader);
    if (!reed_json_read_number(reader, field->name, number)) {
        return false;
    }

    min = field->has_min ? fmax(field->min, min) : min;
    max = field->has_max ? fmin(field->max, max) : max;
    return (*number >= min && *number <= max) ||
           report_out_of_range(reader, offset, field, *number, *number < min,
                               reed_number_format(*number < min ? min : max));
}

static bool read_float(ReedJsonReader *reader, const ReedField *field, float *value) {
    size_t offset = reed_json_offset(reader);
    double number;
    if (!reed_json_read_number(reader, field->name, &number)) {
        return false;
    }

    // Compared as doubles, 0.1 would fall short of a limit of 0.1f.
    float rounded = (float)number;
    float min = field->has_min ? (float)field->min : -FLT_MAX;
    float max = field->has_max ? (float)field->max : FLT_MAX;
    if (rounded < min || rounded > max) {
        return report_out_of_range(reader, offset, field, number, rounded < min,
                                   reed_number_format_float(rounded < min ? min : max));
    }

    *value = rounded;
    return true;
}

static bool read_boolean_as_float(ReedJsonReader *reader, const ReedField *field, float *value) {
    bool truth = false;
    bool is_read = reed_json_read_bool(reader, field->name, &truth);
    *value = truth;
    return is_read;
}

static bool read_integer(ReedJsonReader *reader, const ReedField *field, void *value) {
    bool is_signed = field->kind == REED_KIND_INT32;
    size_t offset = reed_json_offset(reader);
    double number;
    if (!read_limited(reader, field, is_signed ? INT32_MIN : 0,
                      is_signed ? (double)INT32_MAX : UINT32_MAX, &number)) {
        return false;
    }
    if (number != floor(number)) {
        return reed_json_report(reader, offset, "\"%s\" must be a whole number, not %s",
                                field->name, reed_number_format(number).text);
    }

    *(uint32_t *)value = (uint32_t)(int64_t)number;
    return true;
}

static bool read_float_item(ReedJsonReader *reader, const ReedField *field, float *value) {
    if (reed_json_peek(reader) == REED_JSON_NUMBER) {
        return read_float(reader, field, value);
    }

    ReedText subject = {0};
    reed_text_format(&subject, "each item of \"%s\"", field->name);
    reed_json_reject(reader, subject.text, "a number");
    reed_text_free(&subject);
    return false;
}

/// Reads from `least` to `most` numbers, four at most, and returns how many; zero after an error.
static uint32_t read_floats(ReedJsonReader *reader, const ReedField *field, uint32_t least,
                            uint32_t most, const char *form, float *values) {
    size_t offset = reed_json_offset(reader);
    if (reed_json_peek(reader) != REED_JSON_ARRAY) {
        return reed_json_reject(reader, field->name, form);
    }

    float numbers[4] = {0};
    uint32_t count = 0;
    bool valid = true;
    for (reed_json_read_array(reader, field->name); reed_json_next_item(reader); count++) {
        valid &= read_float_item(reader, field, &numbers[count % 4]);
    }
    if (!valid || reader->stopped) {
        return 0;
    }
    if (count < least || count > most) {
        return reed_json_report(reader, offset, "\"%s\" must be %s, but has %u number%s",
                                field->name, form, count, count == 1 ? "" : "s");
    }

    memcpy(values, numbers, count * sizeof(float));
    return count;
}

static bool read_rotation(ReedJsonReader *reader, const ReedField *field, ReedQuat *value) {
    size_t offset = reed_json_offset(reader);
    float v[4] = {0};
    uint32_t count =
        read_floats(reader, field, 3, 4, "degrees [x, y, z] or a quaternion [x, y, z, w]", v);
    if (count == 3) {
        *value = reed_quat_from_degrees(reed_vec3(v[0], v[1], v[2]));
    }
    if (count != 4) {
        return count == 3;
    }

    float square = v[0] * v[0] + v[1] * v[1] + v[2] * v[2] + v[3] * v[3];
    if (square == 0) {
        return reed_json_report(reader, offset,
                                "\"%s\" is all zeros, which is no rotation; use [0, 0, 0, 1]",
                                field->name);
    }

    ReedQuat q = {v[0], v[1], v[2], v[3]};
    *value = fabsf(square - 1) < UNIT_TOLERANCE ? q : reed_quat_normalize(q);
    return true;
}

static bool read_color(ReedJsonReader *reader, const ReedField *field, ReedColor *value) {
    static const char form[] = "[r, g, b], [r, g, b, a] or \"#rrggbb\"";
    if (reed_json_peek(reader) != REED_JSON_STRING) {
        float v[4] = {0, 0, 0, 1};
        bool valid = read_floats(reader, field, 3, 4, form, v) > 0;
        *value = valid ? (ReedColor){v[0], v[1], v[2], v[3]} : *value;
        return valid;
    }

    size_t offset = reed_json_offset(reader);
    ReedString text;
    return reed_json_read_string(reader, field->name, &text) &&
           (reed_color_parse(text, value) ||
            reed_json_report(reader, offset, "\"%s\" must be %s, not \"%.*s\"", field->name, form,
                             REED_STRING_ARGS(text)));
}

static bool read_numbers(ReedJsonReader *reader, const ReedField *field, ReedNumbers *value) {
    ReedNumbers numbers = {1};
    ReedJsonKind kind = reed_json_peek(reader);
    bool is_read;
    if (kind == REED_JSON_STRING) {
        ReedColor color = {0};
        is_read = read_color(reader, field, &color);
        numbers = (ReedNumbers){4, {color.r, color.g, color.b, color.a}};
    } else if (kind == REED_JSON_BOOL || kind == REED_JSON_NUMBER) {
        numbers.is_boolean = kind == REED_JSON_BOOL;
        is_read = (kind == REED_JSON_BOOL ? read_boolean_as_float : read_float)(reader, field,
                                                                                numbers.parts);
    } else {
        numbers.count =
            read_floats(reader, field, 1, 4, "a number, a vector or a colour", numbers.parts);
        is_read = numbers.count > 0;
    }
    *value = is_read ? numbers : *value;
    return is_read;
}

static bool read_enum(ReedJsonReader *reader, const ReedField *field, int32_t *value) {
    size_t offset = reed_json_offset(reader);
    ReedString word;
    if (!reed_json_read_string(reader, field->name, &word)) {
        return false;
    }

    const ReedType *type = field->type;
    for (uint32_t i = 0; i < type->value_count; i++) {
        if (reed_string_like(word, type->values[i].name)) {
            *value = type->values[i].value;
            return true;
        }
    }

    ReedSuggestion suggestion = {word};
    ReedText choices = {0};
    for (uint32_t i = 0; i < type->value_count; i++) {
        const char *separator = i == 0 ? "" : i + 1 < type->value_count ? ", " : " or ";
        reed_text_format(&choices, "%s\"%s\"", separator, type->values[i].name);
        reed_suggestion_offer(&suggestion, type->values[i].name);
    }
    reed_json_report(reader, offset, "\"%s\" must be %s, not \"%.*s\"%s", field->name,
                     reed_text_string(&choices).text, REED_STRING_ARGS(word),
                     reed_suggestion_hint(&suggestion));
    reed_text_free(&choices);
    return false;
}

static bool passes_check(ReedJsonReader *reader, size_t offset, const ReedField *field,
                         ReedString text) {
    if (!field->check) {
        return true;
    }

    ReedError error;
    return field->check(reed_name_text(reed_name_intern(text)), &error) ||
           reed_json_report(reader, offset, "%s", error.message);
}

/// Whether reed_path_normalize might change `path`. Few need it, and this is far cheaper.
static bool may_be_untidy(const char *path) {
    return *path == '.' || strchr(path, '\\') || strstr(path, "/.") || strstr(path, "//");
}

static bool read_name(ReedJsonReader *reader, const ReedField *field, ReedName *value,
                      const ReedJsonHooks *hooks) {
    size_t offset = reed_json_offset(reader);
    ReedString text;
    if (!reed_json_read_string(reader, field->name, &text)) {
        return false;
    }

    for (size_t i = 0; i < text.length; i++) {
        if (text.text[i] == '\0' || (field->asset && (uint8_t)text.text[i] < ' ')) {
            return reed_json_report(reader, offset,
                                    "\"%s\" holds a control character; a backslash starts an "
                                    "escape, so write \\\\ for one, or / in a path",
                                    field->name);
        }
    }
    if (field->asset && text.length >= REED_PATH_CAPACITY) {
        return reed_json_report(reader, offset, "\"%s\" must be a path of under %d bytes",
                                field->name, REED_PATH_CAPACITY);
    }
    if (!passes_check(reader, offset, field, text)) {
        return false;
    }

    *value = reed_name_intern(text);
    if (field->asset && may_be_untidy(reed_name_text(*value))) {
        *value = reed_name(reed_path_normalize(reed_name_text(*value)).text);
    }
    if (field->asset && value->id != 0 && hooks && hooks->note_asset) {
        hooks->note_asset(hooks->user, field, *value, offset);
    }
    return true;
}

static bool read_list(ReedJsonReader *reader, const ReedField *field, ReedList *value,
                      const ReedJsonHooks *hooks) {
    if (!reed_json_read_array(reader, field->name)) {
        return false;
    }

    ReedField item = reed_field_item(field);
    REED_ARRAY(char) bytes = {0};
    bool valid = true;
    while (reed_json_next_item(reader)) {
        REED_ARRAY_APPEND(&bytes, NULL, item.size);
        void *place = bytes.items + bytes.count - item.size;
        if (item.kind == REED_KIND_STRUCT) {
            reed_type_initialize(item.type, place);
        }
        valid &= reed_json_read_field(reader, &item, place, hooks);
    }

    valid &= !reader->stopped;
    if (valid) {
        *value = reed_list_intern(bytes.items, 1, bytes.count);
    }
    REED_ARRAY_FREE(&bytes);
    return valid;
}

static void read_keyed_item(ReedJsonReader *reader, const ReedType *type, ReedName key, char *item,
                            const ReedJsonHooks *hooks) {
    reed_type_initialize(type, item);
    *(ReedName *)(item + type->fields[0].offset) = key;

    ReedType rest = *type;
    rest.name = reed_name_text(key);
    rest.fields++;
    rest.field_count--;
    ReedField value = rest.field_count == 1 ? rest.fields[0]
                                            : (ReedField){.kind = REED_KIND_STRUCT, .type = &rest};
    value.name = rest.name;
    reed_json_read_field(reader, &value, item + value.offset, hooks);
}

static uint64_t hash_in_any_case(ReedString text) {
    uint64_t hash = text.length;
    for (size_t i = 0; i < text.length; i++) {
        hash = reed_hash_integer(hash) + (uint8_t)reed_lower_case(text.text[i]);
    }
    return hash;
}

static bool read_keyed_list(ReedJsonReader *reader, const ReedField *field, ReedList *value,
                            const ReedJsonHooks *hooks) {
    uint32_t errors_before = reader->error_count;
    if (!reed_json_read_object(reader, field->name)) {
        return false;
    }

    const ReedType *type = field->type;
    REED_ARRAY(char) bytes = {0};
    ReedMap seen = {0};
    for (ReedString text; reed_json_next_key(reader, &text);) {
        ReedName key = reed_name_intern(text);
        if (reed_map_set(&seen, hash_in_any_case(text), true)) {
            reed_json_report(reader, reader->key_offset, "\"%s\" is given twice; remove one",
                             reed_name_text(key));
        }
        passes_check(reader, reader->key_offset, &type->fields[0], text);

        REED_ARRAY_APPEND(&bytes, NULL, type->size);
        read_keyed_item(reader, type, key, bytes.items + bytes.count - type->size, hooks);
    }

    bool valid = reader->error_count == errors_before;
    if (valid) {
        *value = reed_list_intern(bytes.items, 1, bytes.count);
    }
    reed_map_free(&seen);
    REED_ARRAY_FREE(&bytes);
    return valid;
}

static bool read_entity(ReedJsonReader *reader, const ReedField *field, void *value,
                        const ReedJsonHooks *hooks) {
    if (hooks && hooks->read_entity) {
        return hooks->read_entity(hooks->user, reader, field, value);
    }
    if (reed_json_peek(reader) != REED_JSON_NULL) {
        return reed_json_reject(reader, field->name, "null outside a scene");
    }
    memset(value, 0, field->size);
    return reed_json_skip(reader);
}

bool reed_json_read_field(ReedJsonReader *reader, const ReedField *field, void *value,
                          const ReedJsonHooks *hooks) {
    if (field->layered && reed_json_peek(reader) == REED_JSON_NULL) {
        reed_field_unset(field, value);
        return reed_json_skip(reader);
    }

    double number;
    switch (field->kind) {
    case REED_KIND_BOOL:
        return reed_json_read_bool(reader, field->name, value);
    case REED_KIND_INT32:
    case REED_KIND_UINT32:
        return read_integer(reader, field, value);
    case REED_KIND_FLOAT:
        return field->takes_boolean && reed_json_peek(reader) == REED_JSON_BOOL
                   ? read_boolean_as_float(reader, field, value)
                   : read_float(reader, field, value);
    case REED_KIND_DOUBLE:
        return read_limited(reader, field, -INFINITY, INFINITY, &number) &&
               memcpy(value, &number, sizeof number);
    case REED_KIND_ENUM:
        return read_enum(reader, field, value);
    case REED_KIND_NAME:
        return read_name(reader, field, value, hooks);
    case REED_KIND_VEC2:
        return read_floats(reader, field, 2, 2, "[x, y]", value) > 0;
    case REED_KIND_VEC3:
        return read_floats(reader, field, 3, 3, "[x, y, z]", value) > 0;
    case REED_KIND_QUAT:
        return read_rotation(reader, field, value);
    case REED_KIND_COLOR:
        return read_color(reader, field, value);
    case REED_KIND_ENTITY:
        return read_entity(reader, field, value, hooks);
    case REED_KIND_STRUCT:
        if (field->type->is_numbers) {
            return read_numbers(reader, field, value);
        }
        return reed_json_peek(reader) == REED_JSON_OBJECT
                   ? reed_json_read_struct(reader, field->type, value, hooks)
                   : reed_json_reject(reader, field->name, "an object in braces");
    case REED_KIND_LIST:
        return field->keyed ? read_keyed_list(reader, field, value, hooks)
                            : read_list(reader, field, value, hooks);
    case REED_KIND_OPAQUE:
    case REED_KIND_POINTER:
        break;
    }
    return reed_json_reject(reader, field->name, "left out");
}

static void report_unknown_field(ReedJsonReader *reader, const ReedType *type, ReedString key) {
    ReedSuggestion suggestion = {key};
    ReedText names = {0};
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (reed_field_is_saved(&type->fields[i])) {
            reed_suggestion_offer(&suggestion, type->fields[i].name);
            reed_text_format(&names, "%s%s", names.length > 0 ? ", " : "; its fields are ",
                             type->fields[i].name);
        }
    }

    const char *hint = reed_suggestion_hint(&suggestion);
    reed_json_report(reader, reader->key_offset, "\"%s\" has no field \"%.*s\"%s", type->name,
                     REED_STRING_ARGS(key), *hint ? hint : reed_text_string(&names).text);
    reed_text_free(&names);
}

bool reed_json_read_struct(ReedJsonReader *reader, const ReedType *type, void *value,
                           const ReedJsonHooks *hooks) {
    return reed_json_read_stated(reader, type, value, hooks, &(uint64_t){0});
}

bool reed_json_read_stated(ReedJsonReader *reader, const ReedType *type, void *value,
                           const ReedJsonHooks *hooks, uint64_t *stated) {
    uint32_t errors_before = reader->error_count;
    if (!reed_json_read_object(reader, type->name)) {
        return false;
    }

    uint64_t seen[REED_FIELD_LIMIT / 64] = {0};
    for (ReedString key; reed_json_next_key(reader, &key);) {
        const ReedField *field = reed_type_find_field(type, key);
        if (!field) {
            report_unknown_field(reader, type, key);
            reed_json_skip(reader);
            continue;
        }

        size_t index = (size_t)(field - type->fields);
        if (seen[index / 64] >> index % 64 & 1) {
            reed_json_report(reader, reader->key_offset, "\"%s\" is given twice; remove one",
                             field->name);
        }
        seen[index / 64] |= (uint64_t)1 << index % 64;
        *stated |= (uint64_t)1 << index % 64;
        reed_json_read_field(reader, field, (char *)value + field->offset, hooks);
    }
    return reader->error_count == errors_before;
}
