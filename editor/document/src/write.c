// Writes records in canonical form. That is reed_scene_write's, but for overrides, which go by id
// so that reordering a prefab changes no line of its users.
#include "state.h"

#include <stdlib.h>

/// Of what nothing knows, which comes after the rest, by name.
#define UNKNOWN_RANK UINT32_MAX

typedef struct Line {
    Entry entry; ///< For play, its value is the line's own.
    uint32_t component_rank, field_rank;
} Line;

typedef struct Writer {
    const ReedDocument *document;
    ReedJsonWriter json;
    bool is_for_play;
    REED_ARRAY(Line) lines;
} Writer;

static uint32_t rank_field(const ReedDocument *document, Key key) {
    static const char *const own_keys[] = {"format", "name",   "parent",   "active",
                                           "tag",    "groups", "disabled", "prefab"};
    size_t own_count = key.component.id != 0      ? 0
                       : holds_entities(document) ? REED_COUNT(own_keys)
                                                  : 1;
    for (uint32_t i = 0; i < own_count; i++) {
        if (strcmp(reed_name_text(key.field), own_keys[i]) == 0) {
            return i;
        }
    }

    Description known = key_describe(document, key);
    return key.field.id == 0 ? 0
           : known.field     ? (uint32_t)(known.field - known.type->fields) + 1
                             : UNKNOWN_RANK;
}

static int compare_parts(uint32_t rank_a, uint32_t rank_b, ReedName a, ReedName b) {
    return rank_a != rank_b  ? (rank_a > rank_b) - (rank_a < rank_b)
           : same_name(a, b) ? 0
                             : strcmp(reed_name_text(a), reed_name_text(b));
}

static int compare_lines(const void *left, const void *right) {
    const Line *a = left;
    const Line *b = right;
    Key x = a->entry.key;
    Key y = b->entry.key;
    int order = compare_parts(0, 0, x.target, y.target);
    order = order ? order
                  : compare_parts(a->component_rank, b->component_rank, x.component, y.component);
    return order ? order : compare_parts(a->field_rank, b->field_rank, x.field, y.field);
}

static char *playable_disabled(const Node *node) {
    ReedDocumentComponents components = {0};
    reed_document_components(node->document, id_of(node), &components);

    ReedJsonWriter list = {0};
    reed_json_begin_inline_array(&list);
    REED_ARRAY_EACH(component, &components) {
        if (component->type && !component->is_enabled) {
            reed_json_write_string(&list, reed_name_string(component->name));
        }
    }
    reed_json_end_array(&list);
    REED_ARRAY_FREE(&components);
    return list.text.text;
}

/// The entry's value as a game can load it, on the heap; null when it cannot.
static char *playable_value(const Node *node, const Entry *entry) {
    Key key = entry->key;
    Description known = key_describe(node->document, key);
    const char *own_key = key.component.id == 0 ? reed_name_text(key.field) : "";
    if (key.field.id == 0) {
        return known.type ? reed_duplicate(reed_string(entry->value)) : NULL;
    }
    if (!known.field || !node->exists ||
        (strcmp(own_key, "prefab") == 0 && node->shown.lacks_prefab)) {
        return NULL;
    }
    if (strcmp(own_key, "disabled") == 0) {
        return playable_disabled(node);
    }

    char *value = value_create(known.type);
    bool is_valid =
        value_parse(known.field, reed_string(entry->value), value + known.field->offset, NULL);
    reed_free(value);
    Renaming clearing = {.keeping = node->document};
    return is_valid ? references_rename(node->document, key, entry->value, &clearing) : NULL;
}

/// Null for a target that the prefab does not have.
static const Node *find_target(const Node *record, ReedName target) {
    const Node *node =
        reed_map_get_pointer(&record->document->nodes, join_ids(id_of(record), target).id);
    return node == record || (node && node->record == record && node->base) ? node : NULL;
}

static void add_line(Writer *writer, const Node *record, const Entry *entry) {
    Key key = entry->key;
    bool is_transform = strcmp(reed_name_text(key.component), REED_TYPE(ReedTransform)->name) == 0;
    Line line = {*entry, key.component.id == 0 ? 0 : 2 - is_transform,
                 rank_field(writer->document, key)};
    if (writer->is_for_play) {
        const Node *node = find_target(record, key.target);
        line.entry.value = node ? playable_value(node, entry) : NULL;
    }
    if (line.entry.value) {
        REED_ARRAY_PUSH(&writer->lines, line);
    }
}

static void list_lines(Writer *writer, const Node *record) {
    REED_ARRAY_EACH(line, &writer->lines) {
        reed_free(writer->is_for_play ? line->entry.value : NULL);
    }
    writer->lines.count = 0;

    if (record) {
        REED_ARRAY_EACH(entry, &record->entries) {
            add_line(writer, record, entry);
        }
    }
    if (writer->lines.count > 1) {
        qsort(writer->lines.items, writer->lines.count, sizeof(Line), compare_lines);
    }
}

/// The key of a line; null past the last.
static const Key *key_at(const Writer *writer, uint32_t place) {
    return place < writer->lines.count ? &writer->lines.items[place].entry.key : NULL;
}

/// Each of these writes the lines from `place` that belong together, and returns the next place.
static uint32_t write_fields(Writer *writer, uint32_t place, Key group) {
    for (const Key *key; (key = key_at(writer, place)) && same_name(key->target, group.target) &&
                         same_name(key->component, group.component);
         place++) {
        if (key->field.id != 0) {
            reed_json_write_key(&writer->json, reed_name_text(key->field));
            reed_json_write_text(&writer->json, writer->lines.items[place].entry.value);
        }
    }
    return place;
}

static uint32_t write_components(Writer *writer, uint32_t place, ReedName target) {
    for (const Key *key; (key = key_at(writer, place)) && same_name(key->target, target);) {
        const char *value = writer->lines.items[place].entry.value;
        reed_json_write_key(&writer->json, reed_name_text(key->component));
        if (key->field.id == 0 && strcmp(value, PRESENT) != 0) {
            reed_json_write_text(&writer->json, value);
            place++;
        } else {
            reed_json_begin_object(&writer->json);
            place = write_fields(writer, place, *key);
            reed_json_end_object(&writer->json);
        }
    }
    return place;
}

static uint32_t write_override(Writer *writer, uint32_t place) {
    Key first = *key_at(writer, place);
    reed_json_write_key(&writer->json, reed_name_text(first.target));
    if (first.component.id != 0 || first.field.id != 0) {
        reed_json_begin_object(&writer->json);
        place = write_fields(writer, place, (Key){first.target});
        place = write_components(writer, place, first.target);
        reed_json_end_object(&writer->json);
        return place;
    }

    reed_json_write_null(&writer->json);
    while (key_at(writer, place) && same_name(key_at(writer, place)->target, first.target)) {
        place++;
    }
    return place;
}

static void write_entity(Writer *writer, const Node *record) {
    ReedJsonWriter *json = &writer->json;
    list_lines(writer, record);
    reed_json_begin_object(json);
    reed_json_write_key(json, "id");
    reed_json_write_string(json, reed_name_string(id_of(record)));

    uint32_t place = write_fields(writer, 0, (Key){0});
    if (key_at(writer, place) && key_at(writer, place)->target.id == 0) {
        reed_json_write_key(json, "components");
        reed_json_begin_object(json);
        place = write_components(writer, place, NO_NAME);
        reed_json_end_object(json);
    }

    if (key_at(writer, place)) {
        reed_json_write_key(json, "overrides");
        reed_json_begin_object(json);
        while (key_at(writer, place)) {
            place = write_override(writer, place);
        }
        reed_json_end_object(json);
    }
    reed_json_end_object(json);
}

static void write_scene(Writer *writer) {
    ReedJsonWriter *json = &writer->json;
    reed_json_write_key(json, "format");
    reed_json_write_number(json, REED_SCENE_FORMAT);
    for (uint32_t i = 0; !writer->is_for_play && i < writer->document->extras.count; i++) {
        reed_json_write_key(json, reed_name_text(writer->document->extras.items[i].key.field));
        reed_json_write_text(json, writer->document->extras.items[i].value);
    }

    reed_json_write_key(json, "entities");
    reed_json_begin_array(json);
    for (const Node *record = writer->document->first_record; record;
         record = record->next_record) {
        write_entity(writer, record);
    }
    reed_json_end_array(json);
}

static void write_document(const ReedDocument *document, bool is_for_play, ReedText *text) {
    Writer writer = {document, {*text}, is_for_play};
    reed_json_begin_object(&writer.json);
    if (holds_entities(document)) {
        write_scene(&writer);
    } else {
        list_lines(&writer, document->first_record);
        write_components(&writer, write_fields(&writer, 0, (Key){0}), NO_NAME);
    }
    reed_json_end_object(&writer.json);

    list_lines(&writer, NULL);
    REED_ARRAY_FREE(&writer.lines);
    *text = writer.json.text;
}

void document_write_canonical(const ReedDocument *document, ReedText *text) {
    document->type ? document->type->write(document->info.custom, text)
                   : write_document(document, false, text);
}

void reed_document_write(const ReedDocument *document, ReedText *text) {
    if (document->saved.bytes.data && document->hash == document->saved.hash) {
        reed_text_append(text, reed_bytes_string(document->saved.bytes));
    } else if (document->original.bytes.data && document->hash == document->original.hash) {
        reed_text_append(text, reed_bytes_string(document->original.bytes));
    } else {
        document_write_canonical(document, text);
    }
}

void document_write_for_play(const ReedDocument *document, ReedText *text) {
    holds_entities(document) ? write_document(document, true, text)
                             : reed_document_write(document, text);
}
