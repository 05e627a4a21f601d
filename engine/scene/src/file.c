#include "file.h"

#include <reed/hash.h>
#include <reed/number.h>

void file_free(SceneFile *file) {
    if (!file) {
        return;
    }
    if (file->extra_users > 0) {
        file->extra_users--;
        return;
    }

    REED_ARRAY_FREE(&file->records);
    REED_ARRAY_FREE(&file->assets);
    reed_map_free(&file->ids);
    reed_arena_free(&file->arena);
    reed_free(file);
}

/// Looks among the records that are in no instance. One with no id is `#` and its index.
static uint32_t find_own(const SceneFile *file, ReedString id) {
    uint64_t found = reed_map_get(&file->ids, reed_name_find(id).id);
    if (found != 0) {
        return (uint32_t)found - 1;
    }
    if (id.length < 2 || id.text[0] != '#') {
        return REED_NO_INDEX;
    }

    double number;
    ReedString digits = {id.text + 1, id.length - 1};
    bool is_index = reed_number_parse(digits, &number) == digits.length && number >= 0 &&
                    number < file->records.count && number == floor(number);
    return is_index ? (uint32_t)number : REED_NO_INDEX;
}

uint32_t file_find(const SceneFile *file, ReedString id) {
    uint32_t found = find_own(file, id);

    // An id may itself hold slashes, so the longest that is an instance's wins.
    for (size_t length = id.length; found == REED_NO_INDEX && length-- > 0;) {
        uint32_t root =
            id.text[length] == '/' ? find_own(file, (ReedString){id.text, length}) : REED_NO_INDEX;
        if (root != REED_NO_INDEX && file->records.items[root].prefab) {
            ReedString rest = {id.text + length + 1, id.length - length - 1};
            uint32_t slot = file_find(file->records.items[root].prefab, rest);
            return slot == REED_NO_INDEX ? slot : root + slot;
        }
    }
    return found;
}

void file_append_id(const SceneFile *file, uint32_t record, ReedText *id) {
    uint32_t root = file->records.items[record].instance;
    if (root != REED_NO_INDEX) {
        file_append_id(file, root, id);
        reed_text_add(id, "/");
        file_append_id(file->records.items[root].prefab, record - root, id);
    } else if (file->records.items[record].id.id != 0) {
        reed_text_append(id, reed_name_string(file->records.items[record].id));
    } else {
        reed_text_format(id, "#%u", record);
    }
}

uint32_t prefab_parent(const SceneFile *prefab, uint32_t record) {
    uint32_t parent = prefab->records.items[record].parent;
    return parent == REED_NO_INDEX && record > 0 ? 0 : parent;
}

uint64_t file_hash_bytes(ReedBytes bytes) {
    return reed_hash_bytes(bytes.data, bytes.size, 0);
}

uint64_t part_stated_in(const Part *part, const ReedType *type) {
    if (!part || part->type == type) {
        return part ? part->stated : 0;
    }

    uint64_t stated = 0;
    for (uint32_t i = 0; i < part->type->field_count; i++) {
        const ReedField *field =
            reed_type_find_field(type, reed_string(part->type->fields[i].name));
        if (field && (part->stated & reed_bit(i))) {
            stated |= reed_bit((uint32_t)(field - type->fields));
        }
    }
    return stated;
}

Part *record_find_part(const Record *record, const ReedType *type) {
    Part *part = record->parts;
    while (part && part->type != type) {
        part = part->next;
    }
    return part;
}

/// The new list is interned, unless there is a `world` to borrow it.
static void map_list(const ReedField *field, ReedList *list, ReedEntityMapping *mapping, void *user,
                     ReedWorld *world) {
    uint32_t count;
    ReedField item = reed_field_item(field);
    const void *items = reed_list_items(*list, item.size, &count);

    REED_ARRAY(char) copy = {0};
    REED_ARRAY_APPEND(&copy, items, (size_t)count * item.size);
    for (size_t i = 0; i < count; i++) {
        reed_field_map_entities(&item, copy.items + i * item.size, mapping, user);
    }

    ReedString bytes = {copy.items, copy.count};
    list->id = (world ? reed_world_changing_name(world, bytes) : reed_name_intern(bytes)).id;
    REED_ARRAY_FREE(&copy);
}

void reed_field_map_entities(const ReedField *field, void *value, ReedEntityMapping *mapping,
                             void *user) {
    if (field->kind == REED_KIND_ENTITY && !reed_entity_is_null(*(ReedEntity *)value)) {
        *(ReedEntity *)value = mapping(user, *(ReedEntity *)value);
    } else if (field->kind == REED_KIND_STRUCT) {
        map_entities(field->type, value, mapping, user);
    } else if (field->kind == REED_KIND_LIST &&
               (field->item_kind == REED_KIND_ENTITY || field->item_kind == REED_KIND_STRUCT)) {
        map_list(field, value, mapping, user, NULL);
    }
}

void map_entities(const ReedType *type, void *value, ReedEntityMapping *mapping, void *user) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        reed_field_map_entities(&type->fields[i], (char *)value + type->fields[i].offset, mapping,
                                user);
    }
}

void map_component_entities(ReedWorld *world, const ReedType *type, void *component,
                            ReedEntityMapping *mapping, void *user) {
    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        void *value = (char *)component + field->offset;
        if (field->changing && field->kind == REED_KIND_LIST &&
            field->item_kind == REED_KIND_ENTITY) {
            map_list(field, value, mapping, user, world);
        } else {
            reed_field_map_entities(field, value, mapping, user);
        }
    }
}

ReedName tidy_path(const char *path) {
    ReedPath tidy = reed_path_normalize(path);
    return reed_name(tidy.text[0] != '\0' ? tidy.text : path);
}
