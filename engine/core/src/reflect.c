#include <reed/hash.h>
#include <reed/reflect.h>

void reed_type_initialize_base(const ReedType *type, void *value) {
    memcpy(value, type->initial, type->size);

    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        void *place = (char *)value + field->offset;
        if (field->kind == REED_KIND_STRUCT) {
            reed_type_initialize(field->type, place);
        } else if (field->initial_text) {
            *(ReedName *)place = reed_name(field->initial_text);
        }
    }
}

void reed_type_initialize(const ReedType *type, void *value) {
    reed_type_initialize_base(type, value);
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].layered) {
            reed_field_unset(&type->fields[i], (char *)value + type->fields[i].offset);
        }
    }
}

/// With every bit set, a float is not a number, and no boolean or enum has that value.
static uint8_t unset_byte(const ReedField *field) {
    return field->kind == REED_KIND_NAME || field->kind == REED_KIND_LIST ? 0 : UINT8_MAX;
}

bool reed_field_is_unset(const ReedField *field, const void *value) {
    bool is_unset = field->layered;
    for (uint32_t i = 0; is_unset && i < field->size; i++) {
        is_unset = ((const uint8_t *)value)[i] == unset_byte(field);
    }
    return is_unset;
}

void reed_field_unset(const ReedField *field, void *value) {
    REED_ASSERT(field->layered && field->kind != REED_KIND_STRUCT);
    memset(value, unset_byte(field), field->size);
}

void reed_type_lay_over(const ReedType *type, void *value, const void *layer) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        const char *given = (const char *)layer + field->offset;
        if (!reed_field_is_unset(field, given)) {
            memcpy((char *)value + field->offset, given, field->size);
        }
    }
}

bool reed_type_is_called(const ReedType *type, ReedString name) {
    return reed_string_like(name, type->name) || (type->was && reed_string_like(name, type->was));
}

const ReedField *reed_type_find_field(const ReedType *type, ReedString name) {
    const ReedField *renamed = NULL;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        if (!reed_field_is_saved(field)) {
            continue;
        }
        if (reed_string_like(name, field->name)) {
            return field;
        }
        if (field->was && reed_string_like(name, field->was)) {
            renamed = field;
        }
    }
    return renamed;
}

const char *reed_type_enum_name(const ReedType *type, int32_t value) {
    for (uint32_t i = 0; i < type->value_count; i++) {
        if (type->values[i].value == value) {
            return type->values[i].name;
        }
    }
    return NULL;
}

ReedField reed_field_item(const ReedField *list) {
    static const uint32_t sizes[REED_KIND_POINTER + 1] = {
        [REED_KIND_BOOL] = sizeof(bool),       [REED_KIND_INT32] = sizeof(int32_t),
        [REED_KIND_UINT32] = sizeof(uint32_t), [REED_KIND_FLOAT] = sizeof(float),
        [REED_KIND_DOUBLE] = sizeof(double),   [REED_KIND_ENUM] = sizeof(int32_t),
        [REED_KIND_NAME] = sizeof(ReedName),   [REED_KIND_VEC2] = sizeof(ReedVec2),
        [REED_KIND_VEC3] = sizeof(ReedVec3),   [REED_KIND_QUAT] = sizeof(ReedQuat),
        [REED_KIND_COLOR] = sizeof(ReedColor), [REED_KIND_ENTITY] = 2 * sizeof(uint32_t),
    };

    ReedField item = *list;
    item.kind = list->item_kind;
    item.offset = 0;
    item.layered = false;
    item.size = item.kind == REED_KIND_STRUCT ? item.type->size : sizes[item.kind];
    return item;
}

bool reed_field_equal(const ReedField *field, const void *a, const void *b) {
    return field->kind == REED_KIND_STRUCT ? reed_type_equal(field->type, a, b)
                                           : memcmp(a, b, field->size) == 0;
}

bool reed_type_equal(const ReedType *type, const void *a, const void *b) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *inner = &type->fields[i];
        if (reed_field_is_saved(inner) && !reed_field_equal(inner, (const char *)a + inner->offset,
                                                            (const char *)b + inner->offset)) {
            return false;
        }
    }
    return true;
}

static uint64_t hash_field(const ReedField *field, const void *value, uint64_t seed) {
    switch (field->kind) {
    case REED_KIND_OPAQUE:
    case REED_KIND_POINTER:
        return seed;
    case REED_KIND_STRUCT:
        return reed_type_hash(field->type, value, seed);
    case REED_KIND_NAME: {
        ReedString text = reed_name_string(*(const ReedName *)value);
        return reed_hash_bytes(text.text, text.length, seed);
    }
    case REED_KIND_LIST: {
        uint32_t count;
        ReedField item = reed_field_item(field);
        const char *items = reed_list_items(*(const ReedList *)value, item.size, &count);
        for (uint32_t i = 0; i < count; i++) {
            seed = hash_field(&item, items + (size_t)i * item.size, seed);
        }
        return reed_hash_bytes(&count, sizeof count, seed);
    }
    default:
        return reed_hash_bytes(value, field->size, seed);
    }
}

uint64_t reed_type_hash(const ReedType *type, const void *value, uint64_t seed) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        if (!field->unhashed) {
            seed = hash_field(field, (const char *)value + field->offset, seed);
        }
    }
    return seed;
}
