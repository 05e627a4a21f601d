// References from one entity to another, and an index of them, so that deleting one costs no
// search.
#include "state.h"

static bool field_holds_entities(const ReedField *field) {
    ReedKind kind = field->kind == REED_KIND_LIST ? field->item_kind : field->kind;
    for (uint32_t i = 0; kind == REED_KIND_STRUCT && i < field->type->field_count; i++) {
        const ReedField *member = &field->type->fields[i];
        if (member->type != field->type && field_holds_entities(member)) {
            return true;
        }
    }
    return kind == REED_KIND_ENTITY;
}

/// Reads an entry and maps its references. Gives its struct, on the heap, or null if it can hold
/// none or cannot be read.
static char *map_entry(Description known, const char *json, ReedEntityMapping *mapping,
                       void *user) {
    if (!known.field || !field_holds_entities(known.field)) {
        return NULL;
    }

    char *value = value_create(known.type);
    if (!value_parse(known.field, reed_string(json), value + known.field->offset, NULL)) {
        reed_free(value);
        return NULL;
    }
    reed_field_map_entities(known.field, value + known.field->offset, mapping, user);
    return value;
}

/// A list may name a record that no longer refers to the entity.
static ReedEntity note_referrer(void *user, ReedEntity reference) {
    Node *record = user;
    ReedDocument *document = record->document;
    uint64_t number = reed_map_get(&document->referrer_lists, reed_reference_id(reference).id);
    if (number == 0) {
        REED_ARRAY_PUSH(&document->referrers, (Nodes){0});
        number = document->referrers.count;
        reed_map_set(&document->referrer_lists, reed_reference_id(reference).id, number);
    }

    Nodes *list = &document->referrers.items[number - 1];
    if (list->count == 0 || list->items[list->count - 1] != record) {
        REED_ARRAY_PUSH(list, record);
    }
    return reference;
}

void references_note(Node *record, const Entry *entry) {
    if (entry->key.component.id != 0 && strchr(entry->value, '"')) {
        Description known = key_describe(record->document, entry->key);
        reed_free(map_entry(known, entry->value, note_referrer, record));
    }
}

ReedName renaming_apply(Renaming *renaming, ReedName id) {
    uint64_t renamed = reed_map_get(&renaming->ids, id.id);
    if (renamed != 0) {
        return (ReedName){(uint32_t)(renamed - 1)};
    }
    bool stays =
        renaming->keeping ? node_find(renaming->keeping, id) != NULL : !renaming->keeps_none;
    if (id.id == 0 || stays) {
        return id;
    }

    renaming->missing = id;
    return NO_NAME;
}

ReedEntity rename_reference(void *renaming, ReedEntity reference) {
    return reed_reference_to(renaming_apply(renaming, reed_reference_id(reference)));
}

char *references_rename(const ReedDocument *document, Key key, const char *json,
                        Renaming *renaming) {
    Description known = key_describe(document, key);
    char *value = map_entry(known, json, rename_reference, renaming);
    if (!value) {
        return reed_duplicate(reed_string(json));
    }

    char *defaults = value_create(known.type);
    size_t offset = known.field->offset;
    char *text = value_format(known.field, value + offset, defaults + offset, json, STYLE_AS_SPELT);
    reed_free(defaults);
    reed_free(value);
    return text;
}

static void retarget_record(Node *record, Renaming *renaming) {
    Entries changed = {0};
    REED_ARRAY_EACH(entry, &record->entries) {
        char *json = entry->key.component.id != 0
                         ? references_rename(record->document, entry->key, entry->value, renaming)
                         : NULL;
        if (json && !same_text(json, entry->value)) {
            REED_ARRAY_PUSH(&changed, (Entry){entry->key, json});
        } else {
            reed_free(json);
        }
    }

    REED_ARRAY_EACH(entry, &changed) {
        Node *node = node_find(record->document, join_ids(id_of(record), entry->key.target));
        node ? node_put_json(node, entry->key, entry->value)
             : entry_set(record, entry->key, entry->value);
        reed_free(entry->value);
    }
    REED_ARRAY_FREE(&changed);
}

void references_retarget(ReedDocument *document, Renaming *renaming) {
    Nodes records = {0};
    ReedMap listed = {0};
    for (uint32_t i = 0; i < renaming->ids.capacity; i++) {
        ReedMapSlot slot = renaming->ids.slots[i];
        uint64_t number = slot.value != 0 ? reed_map_get(&document->referrer_lists, slot.key) : 0;
        const Nodes *list = number != 0 ? &document->referrers.items[number - 1] : &(Nodes){0};
        REED_ARRAY_EACH(record, list) {
            if (!reed_map_set(&listed, id_of(*record).id, true)) {
                REED_ARRAY_PUSH(&records, *record);
            }
        }
    }

    REED_ARRAY_EACH(record, &records) {
        retarget_record(*record, renaming);
    }
    REED_ARRAY_FREE(&records);
    reed_map_free(&listed);
}
