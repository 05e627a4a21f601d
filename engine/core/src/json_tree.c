#include <reed/json_tree.h>

typedef struct Builder {
    ReedJsonReader *reader;
    ReedArena *arena;
    REED_ARRAY(ReedJsonValue) stack; ///< The members of containers that are still open.
} Builder;

static ReedJsonValue read_value(Builder *builder);

static void read_members(Builder *builder, ReedJsonValue *container) {
    ReedJsonReader *reader = builder->reader;
    uint32_t first = builder->stack.count;

    if (container->kind == REED_JSON_ARRAY) {
        for (reed_json_read_array(reader, ""); reed_json_next_item(reader);) {
            ReedJsonValue item = read_value(builder);
            REED_ARRAY_PUSH(&builder->stack, item);
        }
    } else {
        ReedString key;
        for (reed_json_read_object(reader, ""); reed_json_next_key(reader, &key);) {
            const char *name = reed_arena_string(builder->arena, key);
            ReedJsonValue member = read_value(builder);
            member.key = name;
            REED_ARRAY_PUSH(&builder->stack, member);
        }
    }

    container->count = builder->stack.count - first;
    if (container->count > 0) {
        container->items = reed_arena_copy(builder->arena, builder->stack.items + first,
                                           container->count * sizeof(ReedJsonValue));
    }
    builder->stack.count = first;
}

static ReedJsonValue read_value(Builder *builder) {
    ReedJsonReader *reader = builder->reader;
    ReedJsonValue value = {.kind = reed_json_peek(reader)};
    value.offset = reed_json_offset(reader);

    switch (value.kind) {
    case REED_JSON_INVALID:
    case REED_JSON_NULL:
        reed_json_skip(reader);
        break;
    case REED_JSON_BOOL:
        reed_json_read_bool(reader, "", &value.boolean);
        break;
    case REED_JSON_NUMBER:
        reed_json_read_number(reader, "", &value.number);
        for (size_t i = value.offset, end = reed_json_end_offset(reader); i < end; i++) {
            char letter = reed_lower_case(reader->source.text[i]);
            value.is_real |= letter == '.' || letter == 'e';
        }
        break;
    case REED_JSON_STRING:
        reed_json_read_string(reader, "", &value.string);
        value.string.text = reed_arena_string(builder->arena, value.string);
        break;
    case REED_JSON_ARRAY:
    case REED_JSON_OBJECT:
        read_members(builder, &value);
        break;
    }
    return value;
}

ReedJsonValue *reed_json_read_tree(ReedJsonReader *reader, ReedArena *arena) {
    Builder builder = {reader, arena};
    ReedJsonValue value = read_value(&builder);
    REED_ARRAY_FREE(&builder.stack);
    return reader->stopped ? NULL : reed_arena_copy(arena, &value, sizeof value);
}

ReedJsonValue *reed_json_parse(const char *file, ReedString bytes, ReedArena *arena,
                               ReedError *error) {
    ReedProblems problems = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, file, bytes, &problems);
    ReedJsonValue *value = reed_json_read_tree(&reader, arena);

    bool valid = reed_json_close(&reader);
    if (!valid && error) {
        *error = problems.list.items[0].error;
    }
    reed_problems_free(&problems);
    return valid ? value : NULL;
}

static void write_array(ReedJsonWriter *writer, const ReedJsonValue *array) {
    bool all_numbers = true;
    for (uint32_t i = 0; i < array->count; i++) {
        all_numbers = all_numbers && array->items[i].kind == REED_JSON_NUMBER;
    }

    (all_numbers ? reed_json_begin_inline_array : reed_json_begin_array)(writer);
    for (uint32_t i = 0; i < array->count; i++) {
        reed_json_write_tree(writer, &array->items[i]);
    }
    reed_json_end_array(writer);
}

void reed_json_write_tree(ReedJsonWriter *writer, const ReedJsonValue *value) {
    switch (value->kind) {
    case REED_JSON_INVALID:
    case REED_JSON_NULL:
        reed_json_write_null(writer);
        break;
    case REED_JSON_BOOL:
        reed_json_write_bool(writer, value->boolean);
        break;
    case REED_JSON_NUMBER:
        (value->is_real && writer->keeps_reals ? reed_json_write_real
                                               : reed_json_write_number)(writer, value->number);
        break;
    case REED_JSON_STRING:
        reed_json_write_string(writer, value->string);
        break;
    case REED_JSON_ARRAY:
        write_array(writer, value);
        break;
    case REED_JSON_OBJECT:
        reed_json_begin_object(writer);
        for (uint32_t i = 0; i < value->count; i++) {
            reed_json_write_key(writer, value->items[i].key);
            reed_json_write_tree(writer, &value->items[i]);
        }
        reed_json_end_object(writer);
        break;
    }
}

ReedJsonValue *reed_json_member(const ReedJsonValue *object, const char *key) {
    if (object && object->kind == REED_JSON_OBJECT) {
        for (uint32_t i = object->count; i-- > 0;) {
            if (strcmp(object->items[i].key, key) == 0) {
                return &object->items[i];
            }
        }
    }
    return NULL;
}

ReedJsonValue *reed_json_member_like(const ReedJsonValue *object, const char *key) {
    ReedJsonValue *found = reed_json_member(object, key);
    if (object && object->kind == REED_JSON_OBJECT) {
        for (uint32_t i = object->count; !found && i-- > 0;) {
            found =
                reed_string_like(reed_string(key), object->items[i].key) ? &object->items[i] : NULL;
        }
    }
    return found;
}

ReedJsonValue *reed_json_item(const ReedJsonValue *array, size_t index) {
    bool present = array && array->kind == REED_JSON_ARRAY && index < array->count;
    return present ? &array->items[index] : NULL;
}

double reed_json_number_or(const ReedJsonValue *value, double fallback) {
    return value && value->kind == REED_JSON_NUMBER ? value->number : fallback;
}

const char *reed_json_string_or(const ReedJsonValue *value, const char *fallback) {
    return value && value->kind == REED_JSON_STRING ? value->string.text : fallback;
}

/// A comment starts with a slash that is in no string.
bool reed_json_has_comments(ReedString json) {
    bool is_in_string = false;
    for (size_t i = 0; i < json.length; i++) {
        if (json.text[i] == '/' && !is_in_string) {
            return true;
        }
        is_in_string ^= json.text[i] == '"';
        i += json.text[i] == '\\';
    }
    return false;
}
