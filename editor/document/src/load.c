// Reads a file into records. It refuses only what it could not save again; a value that is wrong or
// unknown is kept as it stands.
#include "state.h"

#include <reed/number.h>
#include <reed/unicode.h>

#include <stdlib.h>

/// Finding a line takes a pass over the file, so only this many remarks are made on one.
#define REMARK_LIMIT 20

typedef struct DraftEntry {
    Entry entry;
    size_t offset;
    bool is_default;
} DraftEntry;

/// An entity as it was read. Ids are given out only once all that the file has are known.
typedef struct Draft {
    ReedName id;
    size_t offset;
    uint32_t first_entry, entry_count;
    uint32_t slot;
} Draft;

typedef struct Loader {
    ReedDocument *document;
    ReedJsonReader reader;
    ReedLogLevel level;
    ReedMap remarks;

    REED_ARRAY(Draft) drafts;
    REED_ARRAY(DraftEntry) entries;
    ReedMap ids;       ///< Those that are taken.
    ReedMap positions; ///< The `#3` of each value that starts so, as a reference by place does.
    uint64_t slot_count;
} Loader;

static bool refuse(Loader *loader, size_t offset, const char *format, const char *subject) {
    reed_json_report(&loader->reader, offset, format, subject);
    return reed_json_stop(&loader->reader);
}

static void remark(Loader *loader, size_t offset, const ReedError *cause) {
    if (loader->reader.stopped) {
        return;
    }
    if (loader->level == REED_LOG_ERROR) {
        refuse(loader, offset, "%s", cause->message);
        return;
    }

    uint64_t hash = reed_hash_bytes(cause->message, strlen(cause->message), 0);
    if (loader->level == REED_LOG_WARNING && loader->remarks.count < REMARK_LIMIT &&
        !reed_map_set(&loader->remarks, hash, true)) {
        ReedError error;
        reed_error_set(&error, loader->reader.file, "%s (kept as it is)", cause->message);
        reed_text_locate(loader->reader.source, offset, &error.line, &error.column);
        reed_log_error(REED_LOG_WARNING, LOG_CATEGORY, &error);
    }
}

static void remark_on_name(Loader *loader, const ReedType *type, ReedString name) {
    if (loader->level != REED_LOG_DEBUG && loader->remarks.count < REMARK_LIMIT) {
        ReedError cause;
        explain_unknown_name(loader->document, type, name, &cause);
        remark(loader, loader->reader.key_offset, &cause);
    }
}

/// The text of the next value. It may end in a comment.
static ReedString take_value(Loader *loader) {
    size_t start = reed_json_offset(&loader->reader);
    reed_json_skip(&loader->reader);
    size_t end = reed_json_offset(&loader->reader);
    return loader->reader.stopped ? reed_string(REMOVED)
                                  : (ReedString){loader->reader.source.text + start, end - start};
}

static void add_entry(Loader *loader, Key key, char *value, bool is_default) {
    REED_ARRAY_PUSH(&loader->entries,
                    (DraftEntry){{key, value}, loader->reader.key_offset, is_default});

    for (const char *at = value; (at = strstr(at, "\"#")); at++) {
        ReedString position = {at + 1, 1 + strspn(at + 2, "0123456789")};
        reed_map_set(&loader->positions, reed_name_intern(position).id, true);
    }
}

static void add_verbatim(Loader *loader, Key key) {
    add_entry(loader, key, value_tidy(NULL, take_value(loader), NULL), false);
}

static void read_known_field(Loader *loader, Key key, Description known) {
    size_t offset = reed_json_offset(&loader->reader);
    ReedString source = take_value(loader);

    // Only what is given by a script, or has several spellings, needs the detour through a tree.
    bool is_plain = known.field->kind < REED_KIND_QUAT && *source.text != '{';
    char *tidy = is_plain ? NULL : value_tidy(known.field, source, NULL);
    char *defaults = value_create(known.type);
    char *value = value_create(known.type);
    size_t place = known.field->offset;

    ReedError cause;
    bool is_null_prefab = known.type == REED_TYPE(EntityLinks) && *source.text == 'n';
    if (is_null_prefab ||
        value_parse(known.field, tidy ? reed_string(tidy) : source, value + place, &cause)) {
        add_entry(loader, key,
                  value_format(known.field, value + place, defaults + place, tidy, STYLE_AS_SPELT),
                  reed_field_equal(known.field, value + place, defaults + place));
    } else {
        remark(loader, offset, &cause);
        add_entry(loader, key, value_tidy(NULL, source, NULL), false);
    }

    reed_free(tidy);
    reed_free(value);
    reed_free(defaults);
}

static void read_field(Loader *loader, Key key, ReedString name) {
    Description known = document_describe(loader->document, reed_name_string(key.component), name);
    key.field = known.field ? reed_name(known.field->name) : reed_name_intern(name);
    if (key.field.id == 0) {
        refuse(loader, loader->reader.key_offset, "%s", "a key cannot be empty");
    } else if (known.field) {
        read_known_field(loader, key, known);
    } else {
        if (known.type) {
            remark_on_name(loader, known.type, name);
        }
        add_verbatim(loader, key);
    }
}

static void read_component(Loader *loader, ReedName target, ReedString name) {
    ReedJsonReader *reader = &loader->reader;
    const ReedType *type = document_find_type(loader->document, name);
    Key key = {target, type ? reed_name(type->name) : reed_name_intern(name)};
    if (key.component.id == 0) {
        refuse(loader, reader->key_offset, "%s", "a key cannot be empty");
    } else if (!type) {
        remark_on_name(loader, NULL, name);
    }

    if (reed_json_peek(reader) == REED_JSON_OBJECT) {
        add_entry(loader, key, reed_duplicate(reed_string(PRESENT)), false);
        reed_json_read_object(reader, "");
        for (ReedString field; reed_json_next_key(reader, &field);) {
            read_field(loader, key, field);
        }
    } else if (type && reed_json_peek(reader) != REED_JSON_NULL) {
        reed_json_reject(reader, type->name, "an object in braces");
    } else {
        add_verbatim(loader, key);
    }
}

static void read_override(Loader *loader, ReedName target) {
    ReedJsonReader *reader = &loader->reader;
    if (reed_json_peek(reader) == REED_JSON_NULL) {
        add_verbatim(loader, (Key){target});
        return;
    }

    bool is_object = reed_json_read_object(reader, "an override");
    for (ReedString name; is_object && reed_json_next_key(reader, &name);) {
        bool is_own_key = document_describe(loader->document, reed_string(""), name).field &&
                          !reed_string_like(name, "prefab") &&
                          !document_find_type(loader->document, name);
        is_own_key ? read_field(loader, (Key){target}, name) : read_component(loader, target, name);
    }
}

static void read_entity_key(Loader *loader, Draft *draft, ReedString name) {
    ReedJsonReader *reader = &loader->reader;
    ReedString text;
    if (reed_string_like(name, "id")) {
        draft->offset = reed_json_offset(reader);
        draft->id = reed_json_read_string(reader, "id", &text) ? reed_name_intern(text) : NO_NAME;
    } else if (reed_string_like(name, "components")) {
        for (bool is_object = reed_json_read_object(reader, "components");
             is_object && reed_json_next_key(reader, &text);) {
            read_component(loader, NO_NAME, text);
        }
    } else if (reed_string_like(name, "overrides")) {
        for (bool is_object = reed_json_read_object(reader, "overrides");
             is_object && reed_json_next_key(reader, &text);) {
            read_override(loader, reed_name_intern(text));
        }
    } else {
        read_field(loader, (Key){0}, name);
    }
}

/// The text under one of an entity's own keys, or nothing.
static ReedName draft_name(const Loader *loader, const Draft *draft, const char *name) {
    ReedName field = reed_name(name);
    ReedName value = NO_NAME;
    for (uint32_t i = 0; i < draft->entry_count; i++) {
        const Entry *entry = &loader->entries.items[draft->first_entry + i].entry;
        if (entry->key.target.id == 0 && entry->key.component.id == 0 &&
            same_name(entry->key.field, field)) {
            value_parse(key_describe(loader->document, entry->key).field, reed_string(entry->value),
                        &value, NULL);
        }
    }
    return value;
}

/// The one spelling of an override's id, which may also be given by its place, as `#2`.
static ReedName true_target(const ReedDocument *prefab, ReedName target) {
    const Node *node = reed_map_get_pointer(&prefab->nodes, target.id);
    ReedString text = reed_name_string(target);
    double slot;
    if (!node && text.text[0] == '#' &&
        reed_number_parse((ReedString){text.text + 1, text.length - 1}, &slot) == text.length - 1) {
        for (node = prefab->first_record; node && slot > node->inner.count;
             node = node->next_record) {
            slot -= node->inner.count + 1;
        }
        node = node && slot >= 1 ? node->inner.items[(uint32_t)slot - 1] : node;
    }
    return node == prefab->root ? NO_NAME : node ? id_of(node) : target;
}

static void follow_prefab(Loader *loader, const Draft *draft, ReedName path) {
    const Prefab *prefab = prefab_get(loader->document->editor, path);
    ReedError cause;
    if (!prefab->document) {
        reed_error_set(&cause, NULL, "cannot use the prefab \"%s\": %s", reed_name_text(path),
                       prefab->error.message);
        remark(loader, draft->offset, &cause);
        return;
    }

    loader->slot_count += document_slot_count(prefab->document) - 1;
    for (uint32_t i = 0; i < draft->entry_count; i++) {
        DraftEntry *item = &loader->entries.items[draft->first_entry + i];
        ReedName *target = &item->entry.key.target;
        *target = target->id != 0 ? true_target(prefab->document, *target) : NO_NAME;
        if (target->id != 0 && !reed_map_get(&prefab->document->nodes, target->id)) {
            reed_error_set(&cause, NULL, "\"%s\" is overridden, but is no id in %s",
                           reed_name_text(*target), reed_name_text(path));
            remark(loader, item->offset, &cause);
        }
    }
}

static void read_entity(Loader *loader) {
    ReedJsonReader *reader = &loader->reader;
    Draft draft = {.offset = reed_json_offset(reader),
                   .first_entry = loader->entries.count,
                   .slot = (uint32_t)loader->slot_count++};
    bool is_object = reed_json_read_object(reader, "an entity");
    for (ReedString name; is_object && reed_json_next_key(reader, &name);) {
        read_entity_key(loader, &draft, name);
    }
    draft.entry_count = loader->entries.count - draft.first_entry;
    REED_ARRAY_PUSH(&loader->drafts, draft);

    ReedName prefab = draft_name(loader, &draft, "prefab");
    if (prefab.id != 0) {
        follow_prefab(loader, &draft, prefab);
    }
    if (draft.id.id != 0 && reed_map_set(&loader->ids, draft.id.id, true)) {
        refuse(loader, draft.offset, "an earlier entity has the id \"%s\"; ids must differ",
               reed_name_text(draft.id));
    }

    ReedError cause;
    if (!check_entity_limit(loader->document, loader->slot_count, &cause)) {
        refuse(loader, draft.offset, "%s", cause.message);
    }
}

static uint64_t count_items(ReedString source, size_t offset) {
    ReedProblems unwanted = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, "", source, &unwanted);
    reed_json_seek(&reader, offset);

    uint64_t count = 0;
    for (bool is_array = reed_json_read_array(&reader, "");
         is_array && reed_json_next_item(&reader); count++) {
        reed_json_skip(&reader);
    }

    reed_json_stop(&reader);
    reed_json_close(&reader);
    reed_problems_free(&unwanted);
    return count;
}

/// A long list is counted, since it might fill the memory before it comes to the limit.
static void read_entities(Loader *loader) {
    ReedJsonReader *reader = &loader->reader;
    size_t offset = reed_json_offset(reader);
    for (bool is_array = reed_json_read_array(reader, "entities");
         is_array && reed_json_next_item(reader);) {
        read_entity(loader);

        ReedError cause;
        if (loader->drafts.count == REED_PREFAB_ENTITY_LIMIT && !reader->stopped &&
            !check_entity_limit(loader->document, count_items(reader->source, offset), &cause)) {
            refuse(loader, offset, "%s", cause.message);
        }
    }
}

static void read_scene(Loader *loader) {
    ReedJsonReader *reader = &loader->reader;
    bool is_object = reed_json_read_object(reader, "a scene or prefab");
    for (ReedString key; is_object && reed_json_next_key(reader, &key);) {
        if (reed_string_like(key, "format")) {
            reed_json_read_format(reader, REED_SCENE_FORMAT, &(uint32_t){0});
        } else if (reed_string_like(key, "entities")) {
            read_entities(loader);
        } else {
            ReedError cause;
            if (reed_string_like(key, "conflicts")) {
                reed_error_set(
                    &cause, NULL,
                    "a merge has left conflicts here; settle them, and delete this list");
            } else {
                reed_error_set(&cause, NULL, "a scene has no key \"%.*s\"", REED_STRING_ARGS(key));
            }
            remark(loader, reader->key_offset, &cause);

            Entry extra = {.key.field = reed_name_intern(key)};
            extra.value = value_tidy(NULL, take_value(loader), NULL);
            REED_ARRAY_PUSH(&loader->document->extras, extra);
        }
    }

    if (loader->document->info.kind == REED_DOCUMENT_PREFAB && loader->drafts.count == 0) {
        refuse(loader, 0, "%s", "a prefab needs at least one entity, its root");
    }
}

static void read_data(Loader *loader) {
    ReedJsonReader *reader = &loader->reader;
    bool is_object = reed_json_read_object(reader, "the file");
    for (ReedString key; is_object && reed_json_next_key(reader, &key);) {
        if (reed_string_like(key, "format")) {
            add_verbatim(loader, (Key){.field = reed_name("format")});
        } else if (document_find_type(loader->document, key)) {
            read_component(loader, NO_NAME, key);
        } else {
            read_field(loader, (Key){0}, key);
        }
    }
    REED_ARRAY_PUSH(&loader->drafts,
                    (Draft){REED_DOCUMENT_DATA, .entry_count = loader->entries.count});
}

/// An entity that other files may know by its place keeps that as its id. Any other gets one that
/// follows from its name, so that a journal, or another person's copy, has the same.
static ReedName invent_id(Loader *loader, const Draft *draft, ReedMap *name_counts) {
    ReedText text = {0};
    reed_text_format(&text, "#%u", draft->slot);
    ReedName id = reed_name_find(reed_text_string(&text));
    bool is_known_by_place = loader->document->info.kind == REED_DOCUMENT_PREFAB ||
                             (id.id != 0 && reed_map_get(&loader->positions, id.id));
    id = is_known_by_place ? reed_name(text.text) : NO_NAME;
    reed_text_free(&text);

    ReedName name = draft_name(loader, draft, "name");
    while (id.id == 0 || reed_map_set(&loader->ids, id.id, true)) {
        uint64_t count = reed_map_get(name_counts, name.id) + 1;
        reed_map_set(name_counts, name.id, count);
        ReedString letters = reed_name_string(name);
        id = id_from_bits(reed_hash_bytes(letters.text, letters.length, reed_hash_integer(count)));
    }
    return id;
}

static int compare_entries(const void *left, const void *right) {
    const DraftEntry *a = left;
    const DraftEntry *b = right;
    int order = key_precedes(b->entry.key, a->entry.key) - key_precedes(a->entry.key, b->entry.key);
    return order != 0 ? order : (a->offset > b->offset) - (a->offset < b->offset);
}

static void add_record(Loader *loader, const Draft *draft, ReedName id) {
    ReedDocument *document = loader->document;
    Node *record = record_create(document, id, document->last_record);
    bool drops_defaults = holds_entities(document) && draft_name(loader, draft, "prefab").id == 0;
    REED_ARRAY_RESERVE(&record->entries, draft->entry_count);

    // In any other order, each of an instance's many overrides would move the rest.
    if (draft->entry_count > 1) {
        qsort(&loader->entries.items[draft->first_entry], draft->entry_count, sizeof(DraftEntry),
              compare_entries);
    }

    for (uint32_t i = 0; i < draft->entry_count; i++) {
        const DraftEntry *item = &loader->entries.items[draft->first_entry + i];
        Key key = item->entry.key;
        const char *earlier = entry_get(record, key);
        if (earlier && !same_text(earlier, item->entry.value)) {
            refuse(loader, item->offset, "\"%s\" is given twice; remove one",
                   reed_name_text(key.field.id != 0 ? key.field : key.component));
        }
        if (!item->is_default || !drops_defaults || key.target.id != 0) {
            entry_set(record, key, item->entry.value);
        }
    }

    Key transform = {.component = reed_name(REED_TYPE(ReedTransform)->name)};
    if (entries_of(record, transform.component).count == 1) {
        entry_set(record, transform, NULL);
    }
}

void warn_of_orphans(const ReedDocument *document) {
    for (uint32_t i = 0; i < REED_MIN(document->orphans.count, REMARK_LIMIT); i++) {
        const Node *node = document->orphans.items[i];
        ReedError error;
        reed_error_set(
            &error, path_of(document),
            "the parent of entity \"%s\", \"%s\", is missing or is its descendant; give it another",
            node_label(node), reed_name_text(node_parent_id(node)));
        reed_log_error(REED_LOG_WARNING, LOG_CATEGORY, &error);
    }
}

static void add_records(Loader *loader) {
    ReedMap name_counts = {0};
    reed_map_reserve(&loader->document->nodes, loader->drafts.count);
    REED_ARRAY_EACH(draft, &loader->drafts) {
        add_record(loader, draft,
                   draft->id.id != 0 ? draft->id : invent_id(loader, draft, &name_counts));
    }
    reed_map_free(&name_counts);

    document_settle(loader->document);
    if (loader->level == REED_LOG_WARNING) {
        warn_of_orphans(loader->document);
    }
}

static bool load_custom(ReedDocument *document, ReedString bytes, ReedError *error) {
    document->info.custom = document->type->load(document->editor, path_of(document), bytes, error);
    document->hash = reed_hash_bytes(bytes.text, bytes.length, 0);
    return document->info.custom != NULL;
}

bool document_load(ReedDocument *document, ReedString bytes, ReedLogLevel level, ReedError *error) {
    if (document->type) {
        return load_custom(document, bytes, error);
    }

    ReedProblems problems = {0};
    Loader loader = {document, .level = level};
    reed_json_open(&loader.reader, path_of(document), bytes, &problems);
    (holds_entities(document) ? read_scene : read_data)(&loader);
    if (loader.reader.error_count == 0) {
        add_records(&loader);
    }

    bool is_loaded = reed_json_close(&loader.reader);
    if (!is_loaded && error) {
        *error = problems.list.items[0].error;
    }

    REED_ARRAY_EACH(item, &loader.entries) {
        reed_free(item->entry.value);
    }
    REED_ARRAY_FREE(&loader.entries);
    REED_ARRAY_FREE(&loader.drafts);
    reed_map_free(&loader.ids);
    reed_map_free(&loader.positions);
    reed_map_free(&loader.remarks);
    reed_problems_free(&problems);
    return is_loaded;
}

ReedDocument *document_load_like(const ReedDocument *document, ReedString bytes, ReedLogLevel level,
                                 ReedError *error) {
    ReedDocument *loaded = document_create(document->editor, document->info.kind);
    loaded->info.path = document->info.path;
    loaded->info.form = document->info.form;
    loaded->type = document->type;
    loaded->is_project = document->is_project;

    if (bytes.text && !document_load(loaded, bytes, level, error)) {
        document_free(loaded);
        return NULL;
    }
    return loaded;
}
