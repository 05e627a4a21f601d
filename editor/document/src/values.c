// The values of fields as canonical JSON text, and back.
#include "store.h"

#include <reed/json_reflect.h>

/// From here on, a double does not hold every whole number.
#define EXACT_INTEGER_LIMIT 0x1p53

static bool read_reference(void *user, ReedJsonReader *reader, const ReedField *field,
                           void *entity) {
    (void)user;
    ReedJsonKind kind = reed_json_peek(reader);
    if (kind != REED_JSON_STRING && kind != REED_JSON_NULL) {
        return reed_json_reject(reader, field->name, "an entity's id in quotes, or null");
    }

    ReedString id = {""};
    bool is_read = kind == REED_JSON_NULL ? reed_json_skip(reader)
                                          : reed_json_read_string(reader, field->name, &id);
    *(ReedEntity *)entity = reed_reference_to(reed_name_intern(id));
    return is_read;
}

static void write_reference(void *user, ReedJsonWriter *writer, const void *entity) {
    (void)user;
    ReedName id = reed_reference_id(*(const ReedEntity *)entity);
    id.id != 0 ? reed_json_write_string(writer, reed_name_string(id))
               : reed_json_write_null(writer);
}

static const ReedJsonHooks hooks = {.read_entity = read_reference, .write_entity = write_reference};

bool value_parse(const ReedField *field, ReedString json, void *value, ReedError *error) {
    ReedProblems problems = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, "", json, &problems);
    reed_json_read_field(&reader, field, value, &hooks);

    bool is_valid = reed_json_close(&reader);
    if (!is_valid) {
        reed_error_set(error, NULL, "%s", problems.list.items[0].error.message);
    }
    reed_problems_free(&problems);
    return is_valid;
}

void *value_create(const ReedType *type) {
    void *value = reed_allocate(REED_MAX(type->size, 1));
    if (type->size > 0) {
        reed_type_initialize(type, value);
    }
    return value;
}

ReedField value_part(const ReedField *field, const char *key) {
    const ReedField *member = NULL;
    if (field && field->kind == REED_KIND_STRUCT && key) {
        member = reed_type_find_field(field->type, reed_string(key));
    } else if (field && field->keyed && field->type->field_count == 2) {
        member = &field->type->fields[1];
    } else if (field && field->kind == REED_KIND_LIST) {
        ReedField item = reed_field_item(field);
        item.keyed = false;
        return item;
    }
    return member ? *member : (ReedField){.kind = REED_KIND_OPAQUE};
}

static char *take_text(ReedJsonWriter *writer) {
    writer->text.text[writer->text.length - 1] = '\0';
    return writer->text.text;
}

static const char *vector_tag(ReedKind kind) {
    static const char *const tags[REED_KIND_POINTER + 1] = {[REED_KIND_VEC2] = "$vec2",
                                                            [REED_KIND_VEC3] = "$vec3",
                                                            [REED_KIND_QUAT] = "$quat",
                                                            [REED_KIND_COLOR] = "$color"};
    return tags[kind];
}

static bool is_tagged_vector(const ReedJsonValue *tree) {
    for (ReedKind kind = REED_KIND_VEC2; tree->count == 1 && kind <= REED_KIND_COLOR; kind++) {
        if (reed_json_member(tree, vector_tag(kind))) {
            return true;
        }
    }
    return false;
}

static void write_number_as_it_stands(ReedJsonWriter *writer, const char *source) {
    char *digits = reed_duplicate((ReedString){source, strspn(source, "+-.0123456789eE")});
    reed_json_write_text(writer, digits);
    reed_free(digits);
}

static void write_plain(ReedJsonWriter *writer, const ReedField *field, const ReedJsonValue *tree,
                        ReedString source) {
    bool is_list = field && field->kind == REED_KIND_LIST && !field->keyed;
    if (tree->kind == REED_JSON_NUMBER && !(fabs(tree->number) < EXACT_INTEGER_LIMIT)) {
        write_number_as_it_stands(writer, source.text + tree->offset);
    } else if (field && field->kind != REED_KIND_OPAQUE && is_tagged_vector(tree)) {
        reed_json_write_tree(writer, &tree->items[0]);
    } else if (tree->kind < REED_JSON_ARRAY) {
        reed_json_write_tree(writer, tree);
    } else {
        bool is_object = tree->kind == REED_JSON_OBJECT && (tree->count > 0 || !is_list);
        bool has_only_numbers = !is_object;
        for (uint32_t i = 0; i < tree->count; i++) {
            has_only_numbers &= tree->items[i].kind == REED_JSON_NUMBER;
        }

        (is_object          ? reed_json_begin_object
         : has_only_numbers ? reed_json_begin_inline_array
                            : reed_json_begin_array)(writer);
        for (uint32_t i = 0; i < tree->count; i++) {
            ReedField part = value_part(field, tree->items[i].key);
            if (is_object) {
                reed_json_write_key(writer, tree->items[i].key);
            }
            write_plain(writer, &part, &tree->items[i], source);
        }
        (is_object ? reed_json_end_object : reed_json_end_array)(writer);
    }
}

char *value_tidy_tree(const ReedField *field, const ReedJsonValue *tree, ReedString source) {
    ReedJsonWriter writer = {.keeps_reals = true};
    write_plain(&writer, field, tree, source);
    return take_text(&writer);
}

char *value_tidy(const ReedField *field, ReedString json, ReedError *error) {
    ReedArena arena = {0};
    const ReedJsonValue *tree = reed_json_parse("", json, &arena, error);
    char *text = tree ? value_tidy_tree(field, tree, json) : NULL;
    reed_arena_free(&arena);
    return text;
}

char *reed_editor_plain_json(const ReedType *type, const char *json, ReedError *error) {
    ReedField field = whole_field(type);
    return value_tidy(&field, reed_string(json), error);
}

typedef struct Formatter {
    ReedJsonWriter writer;
    ValueStyle style;
    ReedString spelling;
} Formatter;

static void format_value(Formatter *formatter, const ReedField *field, const void *value,
                         const void *base, const ReedJsonValue *spelt);

/// Whether `spelt` is degrees or a hex colour that reads as exactly `value`.
static bool is_other_spelling(const ReedField *field, const void *value,
                              const ReedJsonValue *spelt) {
    if (spelt && field->kind == REED_KIND_QUAT && spelt->count == 3) {
        ReedQuat rotation = reed_quat_from_degrees(reed_vec3((float)spelt->items[0].number,
                                                             (float)spelt->items[1].number,
                                                             (float)spelt->items[2].number));
        return spelt->kind == REED_JSON_ARRAY && reed_field_equal(field, &rotation, value);
    }

    ReedColor color;
    return spelt && field->kind == REED_KIND_COLOR && spelt->kind == REED_JSON_STRING &&
           reed_color_parse(spelt->string, &color) && reed_field_equal(field, &color, value);
}

static const ReedJsonValue *find_spelt_field(const ReedJsonValue *spelt, const ReedType *type,
                                             const ReedField *field) {
    for (uint32_t i = 0; spelt && spelt->kind == REED_JSON_OBJECT && i < spelt->count; i++) {
        if (reed_type_find_field(type, reed_string(spelt->items[i].key)) == field) {
            return &spelt->items[i];
        }
    }
    return NULL;
}

/// `first` passes over the key of a keyed item.
static void format_struct(Formatter *formatter, const ReedType *type, uint32_t first,
                          const char *value, const char *base, const ReedJsonValue *spelt) {
    ReedJsonWriter *writer = &formatter->writer;
    reed_json_begin_object(writer);
    for (const ReedField *field = type->fields + first; field < type->fields + type->field_count;
         field++) {
        const ReedJsonValue *member = find_spelt_field(spelt, type, field);
        const void *inherited = base ? base + field->offset : NULL;
        bool is_wanted = !base || (member && formatter->style == STYLE_AS_SPELT) ||
                         !reed_field_equal(field, value + field->offset, inherited);
        if (reed_field_is_saved(field) && is_wanted) {
            reed_json_write_key(writer, field->name);
            format_value(formatter, field, value + field->offset, inherited, member);
        }
    }

    for (uint32_t i = 0; spelt && spelt->kind == REED_JSON_OBJECT && i < spelt->count; i++) {
        if (!reed_type_find_field(type, reed_string(spelt->items[i].key))) {
            reed_json_write_key(writer, spelt->items[i].key);
            write_plain(writer, NULL, &spelt->items[i], formatter->spelling);
        }
    }
    reed_json_end_object(writer);
}

static void format_keyed_item(Formatter *formatter, const ReedType *type, const char *item,
                              const char *defaults, const ReedJsonValue *spelt) {
    const char *key = reed_name_text(*(const ReedName *)(item + type->fields[0].offset));
    const ReedJsonValue *member = reed_json_member(spelt, key);
    reed_json_write_key(&formatter->writer, key);

    if (type->field_count == 2) {
        size_t offset = type->fields[1].offset;
        format_value(formatter, &type->fields[1], item + offset,
                     defaults ? defaults + offset : NULL, member);
    } else {
        format_struct(formatter, type, 1, item, defaults, member);
    }
}

/// An entity's own lists stand on one line, as reed_scene_write has them.
static bool is_label_list(const ReedField *field) {
    return field == reed_type_find_field(REED_TYPE(ReedEntityProperties), reed_string("groups")) ||
           field == reed_type_find_field(REED_TYPE(EntityLinks), reed_string("disabled"));
}

static void format_list(Formatter *formatter, const ReedField *field, ReedList list,
                        const ReedJsonValue *spelt) {
    uint32_t count;
    ReedField item = reed_field_item(field);
    const char *items = reed_list_items(list, item.size, &count);
    bool is_thinned = item.kind == REED_KIND_STRUCT && formatter->style != STYLE_FOR_SCRIPT;
    char *defaults = is_thinned ? value_create(item.type) : NULL;

    (field->keyed           ? reed_json_begin_object
     : is_label_list(field) ? reed_json_begin_inline_array
                            : reed_json_begin_array)(&formatter->writer);
    for (uint32_t i = 0; i < count; i++, items += item.size) {
        if (field->keyed) {
            format_keyed_item(formatter, item.type, items, defaults, spelt);
        } else {
            format_value(formatter, &item, items, defaults, reed_json_item(spelt, i));
        }
    }
    (field->keyed ? reed_json_end_object : reed_json_end_array)(&formatter->writer);
    reed_free(defaults);
}

static void format_value(Formatter *formatter, const ReedField *field, const void *value,
                         const void *base, const ReedJsonValue *spelt) {
    ReedJsonWriter *writer = &formatter->writer;
    if (reed_field_is_unset(field, value)) {
        reed_json_write_null(writer);
    } else if (field->kind == REED_KIND_STRUCT && !field->type->is_numbers) {
        format_struct(formatter, field->type, 0, value, base, spelt);
    } else if (field->kind == REED_KIND_LIST) {
        format_list(formatter, field, *(const ReedList *)value, spelt);
    } else if (formatter->style == STYLE_FOR_SCRIPT && vector_tag(field->kind)) {
        reed_json_begin_object(writer);
        reed_json_write_key(writer, vector_tag(field->kind));
        reed_json_write_floats(writer, value, field->size / sizeof(float));
        reed_json_end_object(writer);
    } else if (is_other_spelling(field, value, spelt)) {
        reed_json_write_tree(writer, spelt);
    } else {
        reed_json_write_field(writer, field, value, NULL, &hooks);
    }
}

char *value_format(const ReedField *field, const void *value, const void *base,
                   const char *spelling, ValueStyle style) {
    bool has_spellings = field->kind >= REED_KIND_QUAT && field->kind != REED_KIND_ENTITY;
    Formatter formatter = {.style = style, .spelling = reed_string(spelling ? spelling : "")};
    ReedArena arena = {0};
    const ReedJsonValue *spelt =
        spelling && has_spellings ? reed_json_parse("", formatter.spelling, &arena, NULL) : NULL;

    format_value(&formatter, field, value, base, spelt);
    reed_arena_free(&arena);
    return take_text(&formatter.writer);
}
