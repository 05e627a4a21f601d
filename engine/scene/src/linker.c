// Joins the records of a file to one another, once all are read.
#include "parser.h"

/// Comparing a word with every id of a huge file is too slow to do for every error.
#define HINTED_ERROR_LIMIT 10

/// The most entities that a message about a cycle names.
#define CYCLE_NAME_LIMIT 8

const char *id_hint(const Parser *parser, const SceneFile *file, ReedSuggestion *suggestion) {
    if (parser->reader.error_count >= HINTED_ERROR_LIMIT) {
        return "";
    }

    ReedName word = reed_name_find(suggestion->word);
    bool is_path = memchr(suggestion->word.text, '/', suggestion->word.length);
    bool is_name = false;
    ReedText id = {0};
    for (uint32_t i = 0; i < file->records.count; i++) {
        const Record *record = &file->records.items[i];
        is_name |= word.id != 0 && record->name.id == word.id;
        if (record->id.id != 0 && (is_path || record->instance == REED_NO_INDEX)) {
            id.length = 0;
            file_append_id(file, i, &id);
            reed_suggestion_offer(suggestion, id.text);
        }
    }

    reed_text_free(&id);
    const char *hint = reed_suggestion_hint(suggestion);
    return !*hint && is_name ? "; an entity has that name, so give it an \"id\" and use that"
                             : hint;
}

static uint32_t find_or_report(Parser *parser, const char *key, ReedName id, size_t offset) {
    uint64_t own = reed_map_get(&parser->file->ids, id.id);
    ReedString text = own != 0 ? (ReedString){0} : reed_name_string(id);
    uint32_t record = own != 0 ? (uint32_t)own - 1 : file_find(parser->file, text);

    bool may_be_in_missing_prefab = parser->lacks_prefab && own == 0 && strchr(text.text, '/');
    if (record == REED_NO_INDEX && !may_be_in_missing_prefab) {
        ReedSuggestion suggestion = {text};
        reed_json_report(&parser->reader, offset, "\"%s\" is \"%s\", but no entity has that id%s",
                         key, text.text, id_hint(parser, parser->file, &suggestion));
    }
    return record;
}

static void link_parents(Parser *parser) {
    REED_ARRAY_EACH(record, &parser->file->records) {
        if (record->parent_id.id != 0 && record->parent == REED_NO_INDEX) {
            record->parent =
                find_or_report(parser, "parent", record->parent_id, record->parent_offset);
        }
    }
}

static ReedEntity link_reference(void *user, ReedEntity entity) {
    Parser *parser = user;
    if (entity.generation != REFERS_TO_ID) {
        return entity;
    }

    const Reference *reference = &parser->references.items[entity.index];
    uint32_t record = find_or_report(parser, reference->field, reference->id, reference->offset);
    return record == REED_NO_INDEX ? REED_NO_ENTITY : (ReedEntity){record, REFERS_TO_RECORD};
}

static void link_references(Parser *parser) {
    if (parser->references.count == 0) {
        return;
    }

    REED_ARRAY_EACH(record, &parser->file->records) {
        for (Part *part = record->parts; part; part = part->next) {
            map_entities(part->type, part->value, link_reference, parser);
        }
    }
}

static void report_cycle(Parser *parser, uint32_t first) {
    // A prefab has no cycle of its own, so one of the links was written in this file.
    const Record *records = parser->file->records.items;
    while (records[first].parent_id.id == 0) {
        first = records[first].parent;
    }

    ReedText chain = {0};
    uint32_t record = first;
    for (uint32_t count = 0; count == 0 || record != first; count++) {
        if (count < CYCLE_NAME_LIMIT) {
            file_append_id(parser->file, record, &chain);
            reed_text_add(&chain, " -> ");
        } else if (count == CYCLE_NAME_LIMIT) {
            reed_text_add(&chain, "... -> ");
        }
        record = records[record].parent;
    }

    file_append_id(parser->file, first, &chain);
    reed_json_report(&parser->reader, records[first].parent_offset,
                     "entity \"%s\" is its own ancestor; its parents form a cycle: %s",
                     reed_name_text(record_label(&records[first])), chain.text);
    reed_text_free(&chain);
}

/// Climbs from each record until it meets one that was seen before; if on this climb, a cycle.
static void refuse_cycles(Parser *parser) {
    const SceneFile *file = parser->file;
    uint32_t *seen_on = REED_NEW_ARRAY(uint32_t, file->records.count);

    for (uint32_t climb = 1; climb <= file->records.count; climb++) {
        uint32_t record = climb - 1;
        for (; record != REED_NO_INDEX && seen_on[record] == 0;
             record = file->records.items[record].parent) {
            seen_on[record] = climb;
        }
        if (record != REED_NO_INDEX && seen_on[record] == climb) {
            report_cycle(parser, record);
        }
    }
    reed_free(seen_on);
}

typedef enum Fate {
    FATE_UNKNOWN,
    FATE_KEPT,
    FATE_REMOVED
} Fate;

/// Whether an override removes the record or an ancestor. `fates` saves climbing any path twice.
static bool is_removed(const Record *records, Fate *fates, uint32_t record) {
    uint32_t top = record;
    for (; top != REED_NO_INDEX && fates[top] == FATE_UNKNOWN && !records[top].is_removed;
         top = records[top].parent) {
        fates[top] = FATE_KEPT;
    }
    if (top == REED_NO_INDEX || fates[top] == FATE_KEPT) {
        return false;
    }

    for (; record != top; record = records[record].parent) {
        fates[record] = FATE_REMOVED;
    }
    return true;
}

static void report_shared_tag(Parser *parser, uint32_t earlier, uint32_t later) {
    const Record *record = &parser->file->records.items[later];
    ReedText ids = {0};
    file_append_id(parser->file, earlier, &ids);
    reed_text_add(&ids, "\" and \"");
    file_append_id(parser->file, later, &ids);

    reed_json_report(&parser->reader, record->tag_offset,
                     "entities \"%s\" both have the tag \"%s\"; a tag names one entity, so use "
                     "\"groups\" for several",
                     ids.text, reed_name_text(record->tag));
    reed_text_free(&ids);
}

/// Also takes the tags from removed records, which must not claim them from those that stay.
static void refuse_shared_tags(Parser *parser) {
    Record *records = parser->file->records.items;
    uint32_t count = parser->file->records.count;
    Fate *fates = REED_NEW_ARRAY(Fate, count);
    ReedMap holders = {0};

    for (uint32_t i = 0; i < count; i++) {
        if (records[i].tag.id == 0 || is_removed(records, fates, i)) {
            records[i].tag = (ReedName){0};
            continue;
        }

        uint64_t holder = reed_map_set(&holders, records[i].tag.id, i + 1);
        if (holder != 0) {
            report_shared_tag(parser, (uint32_t)holder - 1, i);
        }
    }

    reed_map_free(&holders);
    reed_free(fates);
}

static void check_root(Parser *parser) {
    const Record *root = parser->file->records.items;
    if (!root && parser->reader.error_count == 0) {
        reed_json_report(&parser->reader, 0, "a prefab needs at least one entity, its root");
    } else if (root && root->parent_id.id != 0) {
        reed_json_report(&parser->reader, root->parent_offset,
                         "the first entity of a prefab is its root, and cannot have a parent");
    }
}

void link_records(Parser *parser) {
    link_parents(parser);
    link_references(parser);
    refuse_cycles(parser);
    if (parser->is_prefab) {
        check_root(parser);
    }
    refuse_shared_tags(parser);
}
