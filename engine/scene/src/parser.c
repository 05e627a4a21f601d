// Streams a scene or prefab into records. Keys may come in any order.
#include "parser.h"

/// A file with fewer bytes than this for each entity gets most of them from prefabs.
#define SHORT_ENTITY_SIZE 32

/// The keys of an entity. Those before KEY_ID are also the keys of an override.
typedef enum Key {
    KEY_NAME,
    KEY_PARENT,
    KEY_ACTIVE,
    KEY_TAG,
    KEY_GROUPS,
    KEY_DISABLED,
    KEY_ID,
    KEY_COMPONENTS,
    KEY_PREFAB,
    KEY_OVERRIDES,
    KEY_COUNT
} Key;

static const ReedField keys[KEY_COUNT] = {
    [KEY_NAME] = {"name", .kind = REED_KIND_NAME, .offset = offsetof(Record, name)},
    [KEY_PARENT] = {"parent", .kind = REED_KIND_NAME},
    [KEY_ACTIVE] = {"active", .kind = REED_KIND_BOOL, .offset = offsetof(Record, is_active)},
    [KEY_TAG] = {"tag", .kind = REED_KIND_NAME, .offset = offsetof(Record, tag)},
    [KEY_GROUPS] = {"groups", .kind = REED_KIND_LIST, .item_kind = REED_KIND_NAME,
                    .offset = offsetof(Record, groups)},
    [KEY_DISABLED] = {"disabled", .kind = REED_KIND_LIST, .item_kind = REED_KIND_NAME},
    [KEY_ID] = {"id", .kind = REED_KIND_NAME, .offset = offsetof(Record, id)},
    [KEY_COMPONENTS] = {"components"},
    [KEY_PREFAB] = {"prefab", .kind = REED_KIND_NAME, .asset = "prefab"},
    [KEY_OVERRIDES] = {"overrides"},
};

/// What has been met in one entity or override.
typedef struct Given {
    size_t offsets[KEY_COUNT]; ///< Of each key's value; zero while it has not been met.
    ReedList disabled;
    ReedName prefab;
} Given;

static Record *current_record(const Parser *parser) {
    return &parser->file->records.items[parser->record];
}

/// Finds the name or id of the entity being read, which the reader may not have come to yet.
static void describe_entity(const Parser *parser, ReedText *description) {
    ReedProblems ignored = {0};
    ReedJsonReader scout;
    reed_json_open(&scout, "", parser->reader.source, &ignored);
    reed_json_seek(&scout, parser->entity_offset);

    reed_text_add(description, "this entity");
    reed_json_read_object(&scout, "");
    bool has_name = false;
    for (ReedString key, text; !has_name && reed_json_next_key(&scout, &key);) {
        has_name = reed_string_like(key, "name");
        if (!has_name && !reed_string_like(key, "id")) {
            reed_json_skip(&scout);
        } else if (reed_json_read_string(&scout, "", &text)) {
            description->length = 0;
            reed_text_format(description, "entity \"%.*s\"", REED_STRING_ARGS(text));
        }
    }

    reed_json_close(&scout);
    reed_problems_free(&ignored);
}

/// Reports a sentence whose subject is the entity being read.
static REED_PRINTF(3, 4) void report(Parser *parser, size_t offset, const char *format, ...) {
    if (parser->reader.stopped) {
        return;
    }

    ReedError predicate;
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&predicate, NULL, format, arguments);
    va_end(arguments);

    ReedText subject = {0};
    describe_entity(parser, &subject);
    reed_json_report(&parser->reader, offset, "%s %s", subject.text, predicate.message);
    reed_text_free(&subject);
}

static bool skip_null(ReedJsonReader *reader) {
    return reed_json_peek(reader) == REED_JSON_NULL && reed_json_skip(reader);
}

static bool read_reference(void *user, ReedJsonReader *reader, const ReedField *field,
                           void *entity) {
    Parser *parser = user;
    uint32_t offset = (uint32_t)reed_json_offset(reader);
    ReedString id = {0};
    if (reed_json_peek(reader) != REED_JSON_STRING && reed_json_peek(reader) != REED_JSON_NULL) {
        return reed_json_reject(reader, field->name, "an entity's id in quotes, or null");
    }
    if (!skip_null(reader) && !reed_json_read_string(reader, field->name, &id)) {
        return false;
    }

    *(ReedEntity *)entity = REED_NO_ENTITY;
    if (id.length > 0) {
        *(ReedEntity *)entity = (ReedEntity){parser->references.count, REFERS_TO_ID};
        REED_ARRAY_PUSH(&parser->references,
                        (Reference){reed_name_intern(id), offset, field->name});
    }
    return true;
}

static void note_asset(void *user, const ReedField *field, ReedName path, size_t offset) {
    Parser *parser = user;
    if (is_first_asset_use(parser, path, field->asset)) {
        REED_ARRAY_PUSH(&parser->asset_notes,
                        (AssetNote){path, field->asset, (uint32_t)offset, parser->record});
    }
}

static Part *add_part(SceneFile *file, Record *record, const ReedType *type) {
    Part *part = reed_arena_allocate(&file->arena, sizeof(Part) + type->size);
    part->type = type;
    part->next = record->parts;
    record->parts = part;
    return part;
}

static void remove_part(Record *record, const Part *part) {
    Part **link = &record->parts;
    while (*link != part) {
        link = &(*link)->next;
    }
    *link = part->next;
}

/// Reads the value of the key `name`, in the object that starts at `object_offset`.
static void read_component(Parser *parser, ReedString name, size_t object_offset) {
    ReedJsonReader *reader = &parser->reader;
    const ReedType *type = reed_component_type_find(parser->reading->types, name);
    if (!type) {
        ReedSuggestion suggestion = {name};
        report(parser, reader->key_offset, "has an unknown component \"%.*s\"%s",
               REED_STRING_ARGS(name),
               reed_component_type_hint(parser->reading->types, &suggestion));
        reed_json_skip(reader);
        return;
    }

    Record *record = current_record(parser);
    Part *part = record_find_part(record, type);
    if (part && part->given_at == object_offset) {
        report(parser, reader->key_offset, "has \"%s\" twice; remove one", type->name);
    }
    if (skip_null(reader)) {
        if (part) {
            remove_part(record, part);
        }
        return;
    }

    if (!part) {
        part = add_part(parser->file, record, type);
        if (type->size > 0) {
            reed_type_initialize(type, part->value);
        }
    }
    part->given_at = (uint32_t)object_offset;
    reed_json_read_stated(reader, type, part->value, &parser->hooks, &part->stated);
}

static void read_components(Parser *parser) {
    size_t offset = reed_json_offset(&parser->reader);
    if (reed_json_read_object(&parser->reader, "components")) {
        for (ReedString name; reed_json_next_key(&parser->reader, &name);) {
            read_component(parser, name, offset);
        }
    }
}

static ReedEntity shift_reference(void *user, ReedEntity entity) {
    entity.index += *(const uint32_t *)user;
    return entity;
}

/// Gives a record copies of the parts of one in a prefab, whose instance starts at `root`.
static void inherit_parts(SceneFile *file, Record *record, const Record *source, uint32_t root) {
    record->parts = NULL;
    for (const Part *original = source->parts; original; original = original->next) {
        Part *part = add_part(file, record, original->type);
        part->is_disabled = original->is_disabled;
        part->stated = original->stated;
        memcpy(part->value, original->value, part->type->size);
        map_entities(part->type, part->value, shift_reference, &root);
    }
}

/// The records that an entity adds besides its own, if its prefab has been read.
static uint32_t count_inner_records(const Library *library, ReedJsonReader *reader) {
    const SceneFile *prefab = NULL;
    bool is_object = reed_json_read_object(reader, "");
    for (ReedString key, path; is_object && reed_json_next_key(reader, &key);) {
        if (!reed_string_like(key, "prefab") || reed_json_peek(reader) != REED_JSON_STRING) {
            reed_json_skip(reader);
        } else if (reed_json_read_string(reader, "", &path)) {
            ReedName name = tidy_path(reed_name_text(reed_name_intern(path)));
            prefab = reed_map_get_pointer(&library->by_path, name.id);
        }
    }
    return prefab ? prefab->records.count - 1 : 0;
}

/// The least that the whole file will come to.
static uint64_t count_ahead(const Parser *parser) {
    ReedProblems unwanted = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, "", parser->reader.source, &unwanted);

    uint64_t count = 0;
    bool is_object = reed_json_read_object(&reader, "");
    for (ReedString key; is_object && reed_json_next_key(&reader, &key);) {
        if (!reed_string_like(key, "entities")) {
            reed_json_skip(&reader);
            continue;
        }
        for (bool is_list = reed_json_read_array(&reader, "");
             is_list && reed_json_next_item(&reader);) {
            count += 1 + count_inner_records(parser->reading->library, &reader);
        }
    }

    reed_json_close(&reader);
    reed_problems_free(&unwanted);
    return count;
}

/// Stops the reader when the file cannot take `count` more records.
static bool check_room(Parser *parser, uint32_t count, size_t offset) {
    uint32_t limit = parser->is_prefab ? REED_PREFAB_ENTITY_LIMIT : REED_SCENE_ENTITY_LIMIT;
    uint64_t total = (uint64_t)parser->file->records.count + count;

    // A file may fill the memory before it comes to the limit, and with prefabs even a small one.
    bool is_growing_fast = total > REED_PREFAB_ENTITY_LIMIT && total > offset / SHORT_ENTITY_SIZE;
    if (!parser->has_counted_ahead && (is_growing_fast || total > REED_SCENE_ENTITY_LIMIT / 3)) {
        parser->has_counted_ahead = true;
        uint64_t ahead = count_ahead(parser);
        total = REED_MAX(total, ahead);
    }
    if (total <= limit) {
        return true;
    }

    reed_json_report(&parser->reader, offset,
                     "this %s has more than %u entities, counting those in its prefabs, which is "
                     "the limit",
                     parser->is_prefab ? "prefab" : "scene", limit);
    return reed_json_stop(&parser->reader);
}

/// Makes the current record, which is the last, the root of an instance.
static void expand_prefab(Parser *parser, const SceneFile *prefab, const Given *given) {
    SceneFile *file = parser->file;
    uint32_t root = parser->record;
    uint32_t offset = (uint32_t)given->offsets[KEY_PREFAB];
    const Record *sources = prefab->records.items;

    Record *record = current_record(parser);
    record->prefab = prefab;
    record->name = given->offsets[KEY_NAME] ? record->name : sources->name;
    record->tag = given->offsets[KEY_TAG] ? record->tag : sources->tag;
    record->tag_offset = given->offsets[KEY_TAG] ? record->tag_offset : offset;
    record->groups = given->offsets[KEY_GROUPS] ? record->groups : sources->groups;
    record->is_active = given->offsets[KEY_ACTIVE] ? record->is_active : sources->is_active;
    inherit_parts(file, record, sources, root);

    for (uint32_t slot = 1; slot < prefab->records.count; slot++) {
        Record inner = sources[slot];
        inner.parent = root + prefab_parent(prefab, slot);
        inner.parent_id = (ReedName){0};
        inner.tag_offset = offset;
        inner.instance = root;
        inner.prefab = NULL;
        inherit_parts(file, &inner, &sources[slot], root);
        REED_ARRAY_PUSH(&file->records, inner);
    }

    if (!reed_map_set(&parser->used_prefabs, (uintptr_t)prefab, true)) {
        REED_ARRAY_PUSH(&parser->prefabs, prefab);
        file->inner_depth = REED_MAX(file->inner_depth, prefab->inner_depth + 1);
    }
}

static void read_prefab_key(Parser *parser, Given *given) {
    size_t offset = given->offsets[KEY_PREFAB];
    if (skip_null(&parser->reader) ||
        !reed_json_read_field(&parser->reader, &keys[KEY_PREFAB], &given->prefab, NULL) ||
        given->prefab.id == 0) {
        return;
    }

    ReedError cause;
    const SceneFile *prefab = read_inner_prefab(parser->reading, given->prefab, &cause);
    if (prefab && check_room(parser, prefab->records.count - 1, offset)) {
        expand_prefab(parser, prefab, given);
        return;
    }

    parser->lacks_prefab = true;
    if (!prefab && cause.message[0] != '\0') {
        report(parser, offset, "cannot use the prefab \"%s\": %s", reed_name_text(given->prefab),
               cause.message);
    }
}

static void read_parent(Parser *parser) {
    Record *record = current_record(parser);
    record->parent_id = (ReedName){0};
    record->parent_offset = (uint32_t)reed_json_offset(&parser->reader);
    if (!skip_null(&parser->reader)) {
        reed_json_read_field(&parser->reader, &keys[KEY_PARENT], &record->parent_id, NULL);
    }

    // A parent has usually just been read, so now is when it is quickest to find.
    record->parent = (uint32_t)reed_map_get(&parser->file->ids, record->parent_id.id) - 1;
}

static void read_key(Parser *parser, Key key, Given *given) {
    ReedJsonReader *reader = &parser->reader;
    if (given->offsets[key] != 0) {
        report(parser, reader->key_offset, "has \"%s\" twice; remove one", keys[key].name);
        reed_json_skip(reader);
        return;
    }

    given->offsets[key] = reed_json_offset(reader);
    if (key == KEY_TAG) {
        current_record(parser)->tag_offset = (uint32_t)given->offsets[key];
    }

    switch (key) {
    case KEY_COMPONENTS:
        read_components(parser);
        break;
    case KEY_PREFAB:
        read_prefab_key(parser, given);
        break;
    case KEY_PARENT:
        read_parent(parser);
        break;
    case KEY_OVERRIDES:
        reed_json_skip(reader);
        break;
    case KEY_DISABLED:
        reed_json_read_field(reader, &keys[key], &given->disabled, NULL);
        break;
    default:
        reed_json_read_field(reader, &keys[key], (char *)current_record(parser) + keys[key].offset,
                             NULL);
    }
}

/// Looks among the keys before `end`, and returns that when there is no match.
static Key find_key(ReedString name, Key end) {
    Key key = 0;
    while (key < end && !reed_string_like(name, keys[key].name)) {
        key++;
    }
    return key;
}

/// The list takes the place of the one that a prefab gave.
static void apply_disabled(Parser *parser, const Given *given) {
    const Record *record = current_record(parser);
    if (given->offsets[KEY_DISABLED] == 0) {
        return;
    }
    for (Part *part = record->parts; part; part = part->next) {
        part->is_disabled = false;
    }

    uint32_t count;
    const ReedName *names = reed_list_items(given->disabled, sizeof(ReedName), &count);
    for (uint32_t i = 0; i < count; i++) {
        ReedString name = reed_name_string(names[i]);
        const ReedType *type = reed_component_type_find(parser->reading->types, name);
        Part *part = record_find_part(record, type);

        // A prefab may lose a component without breaking the instances that disable it.
        bool may_be_gone = type && (record->prefab || record->instance != REED_NO_INDEX);
        if (part) {
            part->is_disabled = true;
        } else if (!parser->lacks_prefab && !may_be_gone) {
            report(parser, given->offsets[KEY_DISABLED], "has no component \"%s\" to disable",
                   name.text);
        }
    }
}

static void read_override(Parser *parser) {
    ReedJsonReader *reader = &parser->reader;
    size_t offset = reed_json_offset(reader);
    if (!reed_json_read_object(reader, "an override")) {
        return;
    }

    Given given = {0};
    for (ReedString name; reed_json_next_key(reader, &name);) {
        Key key = find_key(name, KEY_ID);
        if (key == KEY_ID || reed_component_type_find(parser->reading->types, name)) {
            read_component(parser, name, offset);
        } else {
            read_key(parser, key, &given);
        }
    }
    apply_disabled(parser, &given);
}

static void read_overrides(Parser *parser, const SceneFile *prefab) {
    ReedJsonReader *reader = &parser->reader;
    uint32_t root = parser->record;
    if (!reed_json_read_object(reader, "overrides")) {
        return;
    }

    for (ReedString id; reed_json_next_key(reader, &id);) {
        uint32_t slot = file_find(prefab, id);
        if (slot == REED_NO_INDEX) {
            ReedSuggestion suggestion = {id};
            report(parser, reader->key_offset, "overrides \"%.*s\", which is no id in %s%s",
                   REED_STRING_ARGS(id), reed_name_text(prefab->path),
                   id_hint(parser, prefab, &suggestion));
            reed_json_skip(reader);
            continue;
        }

        parser->record = root + slot;
        if (slot > 0 && skip_null(reader)) {
            current_record(parser)->is_removed = true;
        } else {
            read_override(parser);
        }
    }
    parser->record = root;
}

static void report_unknown_key(Parser *parser, ReedString name) {
    ReedSuggestion suggestion = {name};
    for (Key key = 0; key < KEY_COUNT; key++) {
        reed_suggestion_offer(&suggestion, keys[key].name);
    }

    const char *hint = reed_suggestion_hint(&suggestion);
    if (reed_component_type_find(parser->reading->types, name)) {
        hint = "; a component goes inside \"components\"";
    } else if (reed_string_like(name, "children")) {
        hint = "; list each child in \"entities\", and give it a \"parent\"";
    }
    report(parser, parser->reader.key_offset, "has an unknown key \"%.*s\"%s",
           REED_STRING_ARGS(name), hint);
    reed_json_skip(&parser->reader);
}

/// Goes back for what had to wait until the whole entity, and so its prefab, was known.
static void finish_entity(Parser *parser, const Given *given, bool is_sound) {
    ReedJsonReader *reader = &parser->reader;
    const SceneFile *prefab = current_record(parser)->prefab;
    size_t components = given->offsets[KEY_COMPONENTS];
    size_t overrides = given->offsets[KEY_OVERRIDES];
    size_t end = reed_json_offset(reader);

    // Reading faulty components again would only repeat their errors.
    if (prefab && components != 0 && components < given->offsets[KEY_PREFAB] && is_sound) {
        reed_json_seek(reader, components);
        read_components(parser);
    }
    apply_disabled(parser, given);

    if (prefab && overrides != 0) {
        reed_json_seek(reader, overrides);
        read_overrides(parser, prefab);
    } else if (overrides != 0 && given->prefab.id == 0) {
        report(parser, overrides, "has \"overrides\" but no \"prefab\"");
    }
    reed_json_seek(reader, end);
}

static void register_id(Parser *parser, size_t offset) {
    ReedName id = current_record(parser)->id;
    if (id.id != 0 && reed_map_set(&parser->file->ids, id.id, parser->record + 1) != 0) {
        report(parser, offset, "has the id \"%s\", which an earlier entity has; ids must differ",
               reed_name_text(id));
    }
}

static void read_entity(Parser *parser) {
    ReedJsonReader *reader = &parser->reader;
    parser->entity_offset = reed_json_offset(reader);
    if (!check_room(parser, 1, parser->entity_offset) ||
        !reed_json_read_object(reader, "an entity")) {
        return;
    }

    parser->record = parser->file->records.count;
    Record blank = {.parent = REED_NO_INDEX, .instance = REED_NO_INDEX, .is_active = true};
    REED_ARRAY_PUSH(&parser->file->records, blank);

    Given given = {0};
    uint32_t errors_before = reader->error_count;
    for (ReedString name; reed_json_next_key(reader, &name);) {
        Key key = find_key(name, KEY_COUNT);
        if (key == KEY_COUNT) {
            report_unknown_key(parser, name);
        } else {
            read_key(parser, key, &given);
        }
    }

    finish_entity(parser, &given, reader->error_count == errors_before);
    register_id(parser, given.offsets[KEY_ID]);
}

static void read_entities(Parser *parser) {
    ReedJsonReader *reader = &parser->reader;
    atomic_uint *progress = parser->is_prefab ? NULL : parser->reading->thousandths_read;
    if (!reed_json_read_array(reader, "entities")) {
        return;
    }

    while (reed_json_next_item(reader)) {
        read_entity(parser);
        if (progress) {
            uint32_t thousandths = (uint32_t)(parser->entity_offset * 1000 / reader->source.length);
            atomic_store_explicit(progress, thousandths, memory_order_relaxed);
        }
    }
}

/// `reed merge` lists there what it could not settle, and the file is sound all the same.
static void skip_conflicts(Parser *parser) {
    ReedError warning;
    reed_error_set(&warning, parser->reader.file,
                   "a merge has left conflicts here; settle them, and delete \"conflicts\"");
    reed_problems_add(parser->reader.problems, REED_LOG_WARNING, &warning);
    reed_json_skip(&parser->reader);
}

static void read_document(Parser *parser) {
    ReedJsonReader *reader = &parser->reader;
    const char *what = parser->is_prefab ? "a prefab" : "a scene";
    if (!reed_json_read_object(reader, what)) {
        return;
    }

    bool has_entities = false;
    for (ReedString key; reed_json_next_key(reader, &key);) {
        uint32_t format;
        if (reed_string_like(key, "format")) {
            reed_json_read_format(reader, REED_SCENE_FORMAT, &format);
        } else if (reed_string_like(key, "entities")) {
            if (has_entities) {
                reed_json_report(reader, reader->key_offset,
                                 "\"entities\" is given twice; join them");
            }
            has_entities = true;
            read_entities(parser);
        } else if (reed_string_like(key, "conflicts")) {
            skip_conflicts(parser);
        } else {
            ReedSuggestion suggestion = {key};
            reed_suggestion_offer(&suggestion, "format");
            reed_suggestion_offer(&suggestion, "entities");
            const char *hint = reed_suggestion_hint(&suggestion);
            reed_json_report(reader, reader->key_offset, "%s has no key \"%.*s\"%s", what,
                             REED_STRING_ARGS(key),
                             *hint ? hint : "; its keys are format and entities");
            reed_json_skip(reader);
        }
    }
}

bool parse_file(Reading *reading, ReedString bytes, bool is_prefab, SceneFile *file) {
    Parser parser = {.reading = reading, .file = file, .is_prefab = is_prefab};
    parser.hooks = (ReedJsonHooks){&parser, read_reference, .note_asset = note_asset};
    reed_json_open(&parser.reader, reed_name_text(file->path), bytes, reading->problems);

    read_document(&parser);
    if (!parser.reader.stopped) {
        link_records(&parser);
    }
    list_assets(&parser);

    REED_ARRAY_FREE(&parser.references);
    REED_ARRAY_FREE(&parser.asset_notes);
    REED_ARRAY_FREE(&parser.prefabs);
    reed_map_free(&parser.noted_assets);
    reed_map_free(&parser.used_prefabs);
    return reed_json_close(&parser.reader) && !parser.lacks_prefab;
}
