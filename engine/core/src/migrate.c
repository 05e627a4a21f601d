#include <reed/hash.h>
#include <reed/memory.h>
#include <reed/migrate.h>

#include <float.h>

/// A value, and the field that describes it.
typedef struct Source {
    const ReedField *field;
    const void *value;
    bool keeps_hidden;
} Source;

static bool convert(const ReedField *field, void *value, Source old);

static bool read_number(Source old, double *number) {
    switch (old.field->kind) {
    case REED_KIND_BOOL:
        *number = *(const bool *)old.value;
        return true;
    case REED_KIND_INT32:
    case REED_KIND_ENUM:
        *number = *(const int32_t *)old.value;
        return true;
    case REED_KIND_UINT32:
        *number = *(const uint32_t *)old.value;
        return true;
    case REED_KIND_FLOAT:
        *number = *(const float *)old.value;
        return !isnan(*number);
    case REED_KIND_DOUBLE:
        *number = *(const double *)old.value;
        return !isnan(*number);
    default:
        return false;
    }
}

static double limit(const ReedField *field, double number, double lowest, double highest) {
    number = field->has_min ? fmax(number, field->min) : number;
    number = field->has_max ? fmin(number, field->max) : number;
    return fmin(fmax(number, lowest), highest);
}

static bool convert_number(const ReedField *field, void *value, Source old) {
    double number;
    if (!read_number(old, &number)) {
        return false;
    }

    if (field->kind == REED_KIND_BOOL) {
        *(bool *)value = number != 0;
    } else if (field->kind == REED_KIND_INT32) {
        *(int32_t *)value = (int32_t)limit(field, round(number), INT32_MIN, INT32_MAX);
    } else if (field->kind == REED_KIND_UINT32) {
        *(uint32_t *)value = (uint32_t)limit(field, round(number), 0, UINT32_MAX);
    } else if (field->kind == REED_KIND_FLOAT) {
        *(float *)value = (float)limit(field, number, -FLT_MAX, FLT_MAX);
    } else {
        *(double *)value = limit(field, number, -DBL_MAX, DBL_MAX);
    }
    return true;
}

/// Of an enum's value or a name; otherwise null.
static const char *read_word(Source old) {
    if (old.field->kind == REED_KIND_ENUM) {
        return reed_type_enum_name(old.field->type, *(const int32_t *)old.value);
    }
    return old.field->kind == REED_KIND_NAME ? reed_name_text(*(const ReedName *)old.value) : NULL;
}

static bool convert_enum(const ReedField *field, int32_t *value, Source old) {
    const char *word = read_word(old);
    double number = NAN;
    read_number(old, &number);

    for (uint32_t i = 0; i < field->type->value_count; i++) {
        const ReedEnumValue *option = &field->type->values[i];
        if (word ? strcmp(word, option->name) == 0 : number == option->value) {
            *value = option->value;
            return true;
        }
    }
    return false;
}

/// A name that is only borrowed stays so if the new field keeps it alive.
static bool convert_name(const ReedField *field, ReedName *value, Source old) {
    const char *word = read_word(old);
    if (word) {
        *value =
            field->changing && old.field->changing ? *(const ReedName *)old.value : reed_name(word);
    }
    return word != NULL;
}

static bool is_vector(const ReedField *field) {
    return field->kind == REED_KIND_VEC2 || field->kind == REED_KIND_VEC3 ||
           field->kind == REED_KIND_COLOR;
}

/// A number fills every part but a colour's alpha.
static bool convert_vector(const ReedField *field, float *parts, Source old) {
    if (is_vector(old.field)) {
        memcpy(parts, old.value, REED_MIN(field->size, old.field->size));
        return true;
    }

    double number;
    bool is_number = read_number(old, &number);
    for (int i = 0; is_number && i < (field->kind == REED_KIND_VEC2 ? 2 : 3); i++) {
        parts[i] = (float)limit(field, number, -FLT_MAX, FLT_MAX);
    }
    return is_number;
}

/// Describes the items of a list, or a lone value as the only one.
static const char *list_items(Source old, ReedField *item, uint32_t *count) {
    if (old.field->kind != REED_KIND_LIST) {
        *item = *old.field;
        *count = 1;
        return old.value;
    }
    *item = reed_field_item(old.field);
    return reed_list_items(*(const ReedList *)old.value, item->size, count);
}

static bool convert_list(const ReedField *field, ReedList *value, Source old) {
    ReedField old_item;
    uint32_t old_count;
    const char *old_items = list_items(old, &old_item, &old_count);

    ReedField item = reed_field_item(field);
    char *items = reed_allocate((size_t)old_count * item.size + 1);
    uint32_t count = 0;
    for (size_t i = 0; i < old_count; i++) {
        char *place = items + (size_t)count * item.size;
        if (item.kind == REED_KIND_STRUCT) {
            reed_type_initialize(item.type, place);
        }
        count += convert(&item, place,
                         (Source){&old_item, old_items + i * old_item.size, old.keeps_hidden});
    }

    bool is_converted = count > 0 || old_count == 0;
    if (is_converted) {
        *value = reed_list_intern(items, item.size, count);
    }
    reed_free(items);
    return is_converted;
}

static bool convert_first_item(const ReedField *field, void *value, Source old) {
    ReedField item;
    uint32_t count;
    const char *items = list_items(old, &item, &count);
    return count > 0 && convert(field, value, (Source){&item, items, old.keeps_hidden});
}

static bool copy_if_alike(const ReedField *field, void *value, Source old) {
    bool is_alike = field->kind == old.field->kind && field->size == old.field->size;
    if (is_alike) {
        memcpy(value, old.value, field->size);
    }
    return is_alike;
}

/// False, with `value` as it was, when the old value means nothing as the new kind.
static bool convert(const ReedField *field, void *value, Source old) {
    if (old.field->kind == REED_KIND_LIST && field->kind != REED_KIND_LIST) {
        return convert_first_item(field, value, old);
    }

    switch (field->kind) {
    case REED_KIND_POINTER:
        return false;
    case REED_KIND_OPAQUE:
        return old.keeps_hidden && strcmp(field->c_type, old.field->c_type) == 0 &&
               copy_if_alike(field, value, old);
    case REED_KIND_ENUM:
        return convert_enum(field, value, old);
    case REED_KIND_NAME:
        return convert_name(field, value, old);
    case REED_KIND_VEC2:
    case REED_KIND_VEC3:
    case REED_KIND_COLOR:
        return convert_vector(field, value, old);
    case REED_KIND_QUAT:
    case REED_KIND_ENTITY:
        return copy_if_alike(field, value, old);
    case REED_KIND_STRUCT:
        if (old.field->kind == REED_KIND_STRUCT) {
            reed_type_migrate(field->type, value, old.field->type, old.value, old.keeps_hidden);
        }
        return old.field->kind == REED_KIND_STRUCT;
    case REED_KIND_LIST:
        return convert_list(field, value, old);
    default:
        return copy_if_alike(field, value, old) || convert_number(field, value, old);
    }
}

/// An old field's own former name counts too, so that a renaming can be taken back.
static const ReedField *find_forerunner(const ReedField *field, const ReedType *old_type) {
    const ReedField *renamed = NULL;
    for (uint32_t i = 0; i < old_type->field_count; i++) {
        const ReedField *old = &old_type->fields[i];
        if (strcmp(old->name, field->name) == 0) {
            return old;
        }
        if ((field->was && reed_string_like(reed_string(field->was), old->name)) ||
            (!renamed && old->was && reed_string_like(reed_string(old->was), field->name))) {
            renamed = old;
        }
    }
    return renamed;
}

void reed_type_migrate(const ReedType *type, void *value, const ReedType *old_type,
                       const void *old_value, bool keeps_hidden) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        const ReedField *old = find_forerunner(field, old_type);
        const char *source = old ? (const char *)old_value + old->offset : NULL;
        if (old && reed_field_is_unset(old, source) && field->layered) {
            reed_field_unset(field, (char *)value + field->offset);
        } else if (old && !reed_field_is_unset(old, source)) {
            convert(field, (char *)value + field->offset, (Source){old, source, keeps_hidden});
        }
    }
}

/// The structs that a type is inside, innermost first.
typedef struct Nest {
    const ReedType *type;
    const struct Nest *outer;
} Nest;

static uint64_t hash_layout(const ReedType *type, const Nest *outer) {
    // One that holds a list of itself is known there by how far out it is.
    uint64_t steps = 1;
    for (const Nest *nest = outer; nest; nest = nest->outer, steps++) {
        if (nest->type == type) {
            return steps;
        }
    }

    uint64_t hash = type->size;
    for (uint32_t i = 0; i < type->value_count; i++) {
        hash = reed_hash_text(type->values[i].name, hash + (uint32_t)type->values[i].value);
    }

    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        uint64_t inner = field->type ? hash_layout(field->type, &(Nest){type, outer}) : 0;
        uint64_t parts[] = {field->kind, field->item_kind, field->offset,
                            field->size, field->changing,  inner};
        hash = reed_hash_bytes(parts, sizeof parts, hash);
        hash = reed_hash_text(field->name, reed_hash_text(field->c_type, hash));
    }
    return hash;
}

uint64_t reed_type_layout(const ReedType *type) {
    return hash_layout(type, NULL);
}
