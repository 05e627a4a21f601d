// Puts a document in the form that the editor saves, so that equal contents are equal trees.
#include "canonical.h"

#include "import.h"

#include <reed/component.h>
#include <reed/json_reflect.h>
#include <reed/material.h>
#include <reed/scene_file.h>
#include <reed/transform.h>

#include <inttypes.h>
#include <stdlib.h>

typedef struct Tidier {
    ReedImport *import; ///< Null in a merge of two people's files, which takes nothing away.
    ReedArena *arena;
    const char *path;
    bool is_imported;
    ReedTypeList types, engine_types;

    const char *entity; ///< The name of the one at hand, or null.
    ReedMap places;     ///< From an id's key to its entity's place, plus one.
} Tidier;

static void lose(const Tidier *tidier, const char *what, const char *cause) {
    ReedImportJob *job = &tidier->import->job;
    if (tidier->entity) {
        reed_import_lose(job, tidier->path, "entity \"%s\" goes without its \"%s\": %s",
                         tidier->entity, what, cause);
    } else {
        reed_import_lose(job, tidier->path, "\"%s\" is left out: %s", what, cause);
    }
}

/// The place, plus one, of the entity that `id` is or is inside. Zero when there is none.
static uint32_t find_place(const Tidier *tidier, const char *id) {
    uint64_t place = reed_map_get(&tidier->places, key_of(id));
    return (
        uint32_t)(place ? place
                        : reed_map_get(&tidier->places, reed_hash_bytes(id, strcspn(id, "/"), 0)));
}

/// While a field is tidied, an entity holds the name of its id.
static bool read_reference(void *user, ReedJsonReader *reader, const ReedField *field,
                           void *entity) {
    const Tidier *tidier = user;
    *(ReedEntity *)entity = REED_NO_ENTITY;
    if (reed_json_peek(reader) == REED_JSON_NULL) {
        return reed_json_skip(reader);
    }

    ReedString text;
    if (!reed_json_read_string(reader, field->name, &text)) {
        return false;
    }

    ReedName id = reed_name_intern(text);
    if (tidier->import && *reed_name_text(id) != '#' && !find_place(tidier, reed_name_text(id))) {
        lose(tidier, field->name, "the entity that it refers to is not there");
    } else {
        ((ReedEntity *)entity)->index = id.id;
    }
    return true;
}

static void write_reference(void *user, ReedJsonWriter *writer, const void *entity) {
    (void)user;
    ReedName id = {((const ReedEntity *)entity)->index};
    id.id ? reed_json_write_string(writer, reed_name_string(id)) : reed_json_write_null(writer);
}

static bool read_value(const ReedField *field, ReedString json, void *value,
                       const ReedJsonHooks *hooks, ReedError *error) {
    ReedProblems problems = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, "", json, &problems);
    reed_json_read_field(&reader, field, value, hooks);

    bool is_valid = reed_json_close(&reader) ||
                    reed_error_set(error, NULL, "%s", problems.list.items[0].error.message);
    reed_problems_free(&problems);
    return is_valid;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const Value *)a)->key, ((const Value *)b)->key);
}

static void sort_by_key(Values *members) {
    if (members->count > 1) {
        qsort(members->items, members->count, sizeof(Value), compare_keys);
    }
}

/// The structs in a list are written in full. One that uses a field's former name stays so.
static void drop_unspelt_members(Value *value, const Value *given) {
    VALUE_EACH(member, given) {
        if (!reed_json_member_like(value, member->key)) {
            return;
        }
    }
    REED_ARRAY_REMOVE_IF(member, value, !reed_json_member_like(given, member->key));
}

/// The editor leaves a rotation in degrees and a colour in hexadecimal as they were given.
static void keep_spellings(Value *value, const Value *given) {
    bool is_vector = value->kind == REED_JSON_ARRAY && value->count > 0 &&
                     value->items[0].kind == REED_JSON_NUMBER;
    if (is_vector && value_is(given, REED_JSON_STRING)) {
        *value = (Value){REED_JSON_STRING, .string = given->string, .key = value->key};
    } else if (is_vector && value->count == 4 && value_is(given, REED_JSON_ARRAY) &&
               given->count == 3) {
        value->count = given->count;
        for (uint32_t i = 0; i < given->count; i++) {
            value->items[i] = value_of_number(given->items[i].number);
        }
    } else {
        if (value->kind == REED_JSON_OBJECT && value_is(given, REED_JSON_OBJECT)) {
            drop_unspelt_members(value, given);
        }
        for (uint32_t i = 0; i < value->count; i++) {
            Value *item = &value->items[i];
            keep_spellings(item, item->key ? reed_json_member_like(given, item->key)
                                           : reed_json_item(given, i));
        }
    }
}

/// `initial` is the field's default. With `keeps_defaults`, a default is a value like any other,
/// and a struct stays as it is given, since what it leaves out comes from elsewhere.
static void tidy_field(Tidier *tidier, const ReedField *field, const void *initial,
                       const Value *given, bool keeps_defaults, Values *members) {
    ReedJsonHooks hooks = {tidier, read_reference, write_reference};
    void *value = reed_arena_copy(tidier->arena, initial, field->size);
    ReedError error;
    bool is_valid = read_value(field, value_text(tidier->arena, given), value, &hooks, &error);

    if (!is_valid && !tidier->import && tidier->path) {
        reed_error_set(&error, tidier->path, "entity \"%s\" will not load: %s",
                       tidier->entity ? tidier->entity : "", error.message);
        reed_log_error(REED_LOG_WARNING, "merge", &error);
    }

    if (!is_valid && tidier->is_imported) {
        lose(tidier, field->name, error.message);
    } else if (!is_valid || (keeps_defaults && field->kind == REED_KIND_STRUCT)) {
        values_add(members, field->name, *given);
    } else if (keeps_defaults || !reed_field_equal(field, value, initial)) {
        ReedJsonWriter writer = {0};
        reed_json_write_field(&writer, field, value, initial, &hooks);
        Value *tidy = reed_json_parse("", reed_text_string(&writer.text), tidier->arena, NULL);
        if (!tidier->import) {
            keep_spellings(tidy, given);
        }
        values_add(members, field->name, *tidy);
        reed_text_free(&writer.text);
    }
}

static Value tidy_struct(Tidier *tidier, const ReedType *type, const Value *given,
                         bool keeps_defaults) {
    if (!value_is(given, REED_JSON_OBJECT)) {
        return *given;
    }

    // A project's own component may have other defaults on the other side of a merge.
    bool is_settled = tidier->import || reed_component_type_find(tidier->engine_types,
                                                                 reed_string(type->name)) == type;
    char *initial = reed_arena_allocate(tidier->arena, type->size);
    if (type->size > 0) {
        reed_type_initialize(type, initial);
    }

    const Value *values[REED_FIELD_LIMIT] = {0};
    Values unknown = {0};
    VALUE_EACH(member, given) {
        const ReedField *field = reed_type_find_field(type, reed_string(member->key));
        if (field && (tidier->import || !values[field - type->fields])) {
            values[field - type->fields] = member;
        } else if (tidier->is_imported) {
            lose(tidier, member->key,
                 reed_arena_format(tidier->arena, "\"%s\" has no such field", type->name));
        } else {
            REED_ARRAY_PUSH(&unknown, *member);
        }
    }

    Values members = {0};
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        if (values[i] && !is_settled) {
            values_add(&members, field->name, *values[i]);
        } else if (values[i]) {
            tidy_field(tidier, field, initial + field->offset, values[i], keeps_defaults, &members);
        }
    }
    sort_by_key(&unknown);
    REED_ARRAY_APPEND(&members, unknown.items, unknown.count);
    REED_ARRAY_FREE(&unknown);
    return value_gather(tidier->arena, REED_JSON_OBJECT, &members);
}

static int compare_components(const void *left, const void *right) {
    const char *a = ((const Value *)left)->key;
    const char *b = ((const Value *)right)->key;
    const char *first = REED_TYPE(ReedTransform)->name;
    int rank = (strcmp(b, first) == 0) - (strcmp(a, first) == 0);
    return rank != 0 ? rank : strcmp(a, b);
}

static const char *const own_keys[] = {"id",  "name",   "parent",   "active",
                                       "tag", "groups", "disabled", "prefab"};

static bool is_own_key(const char *key) {
    for (size_t i = 0; i < REED_COUNT(own_keys); i++) {
        if (reed_string_like(reed_string(key), own_keys[i])) {
            return true;
        }
    }
    return false;
}

static void add_own_keys(const Value *given, Values *members) {
    for (size_t i = 0; i < REED_COUNT(own_keys); i++) {
        const Value *value = reed_json_member_like(given, own_keys[i]);
        if (value) {
            values_add(members, own_keys[i], *value);
        }
    }
}

static Value tidy_unknown(Tidier *tidier, const Value *given) {
    if (tidier->import || given->kind != REED_JSON_OBJECT) {
        return *given;
    }

    Values fields = {0};
    REED_ARRAY_APPEND(&fields, given->items, given->count);
    sort_by_key(&fields);
    return value_gather(tidier->arena, REED_JSON_OBJECT, &fields);
}

/// One that nothing knows is kept: the import may bring the script that declares it.
static void add_components(Tidier *tidier, const Value *given, bool has_prefab, Values *members) {
    uint32_t first = members->count;
    VALUE_EACH(member, given) {
        const ReedType *type = reed_component_type_find(tidier->types, reed_string(member->key));
        if (type) {
            Value fields = tidy_struct(tidier, type, member, has_prefab);
            if (type != REED_TYPE(ReedTransform) || fields.count > 0) {
                values_add(members, type->name, fields);
            }
        } else if (!is_own_key(member->key) || member->kind == REED_JSON_OBJECT) {
            values_add(members, member->key, tidy_unknown(tidier, member));
        }
    }

    if (members->count > first) {
        qsort(members->items + first, members->count - first, sizeof(Value), compare_components);
    }
}

static Value tidy_overrides(Tidier *tidier, const Value *given) {
    Values overrides = {0};
    VALUE_EACH(override, given) {
        Value tidy = *override;
        if (override->kind == REED_JSON_OBJECT) {
            Values members = {0};
            add_own_keys(override, &members);
            add_components(tidier, override, true, &members);
            tidy = value_gather(tidier->arena, REED_JSON_OBJECT, &members);
        }
        if (tidy.kind != REED_JSON_OBJECT || tidy.count > 0) {
            values_add(&overrides, override->key, tidy);
        }
    }

    sort_by_key(&overrides);
    return value_gather(tidier->arena, REED_JSON_OBJECT, &overrides);
}

static const char *text_of(const Value *entity, const char *key) {
    return reed_json_string_or(reed_json_member_like(entity, key), NULL);
}

static void focus_on(Tidier *tidier, const Value *entity) {
    tidier->entity = text_of(entity, "name") ? text_of(entity, "name") : text_of(entity, "id");
}

/// For an entity's own keys, when it has no prefab.
static bool is_default(const Value *value) {
    return value->kind == REED_JSON_NULL || value->boolean ||
           (value->kind == REED_JSON_STRING && value->string.length == 0) ||
           (value->kind == REED_JSON_ARRAY && value->count == 0);
}

static Value tidy_entity(Tidier *tidier, const Value *given) {
    if (given->kind != REED_JSON_OBJECT) {
        return *given;
    }

    focus_on(tidier, given);
    bool has_prefab = text_of(given, "prefab") != NULL;
    Values members = {0};
    add_own_keys(given, &members);
    REED_ARRAY_REMOVE_IF(member, &members, !has_prefab && is_default(member));

    const Value *given_components = reed_json_member_like(given, "components");
    Values components = {0};
    if (value_is(given_components, REED_JSON_OBJECT)) {
        add_components(tidier, given_components, has_prefab, &components);
    }
    if (components.count > 0) {
        values_add(&members, "components",
                   value_gather(tidier->arena, REED_JSON_OBJECT, &components));
    }

    const Value *overrides = reed_json_member_like(given, "overrides");
    Value tidy = tidy_overrides(tidier, value_is(overrides, REED_JSON_OBJECT) ? overrides : NULL);
    if (tidy.count > 0) {
        values_add(&members, "overrides", tidy);
    }

    VALUE_EACH(member, given) {
        if (member != given_components && member != overrides && !is_own_key(member->key)) {
            REED_ARRAY_PUSH(&members, *member);
        }
    }
    return value_gather(tidier->arena, REED_JSON_OBJECT, &members);
}

/// Gives each imported entity an id of its own. Namesakes are told apart by their order.
static void list_ids(Tidier *tidier, Values *entities) {
    ReedMap namesakes = {0};
    for (uint32_t i = 0; i < entities->count; i++) {
        Value *entity = &entities->items[i];
        const char *id = text_of(entity, "id");
        if (tidier->is_imported && (!id || reed_map_get(&tidier->places, key_of(id)))) {
            uint64_t name = key_of(reed_json_string_or(reed_json_member_like(entity, "name"), ""));
            uint64_t number = reed_map_set(&namesakes, name, reed_map_get(&namesakes, name) + 1);
            id = reed_arena_format(tidier->arena, "%016" PRIx64, reed_hash_integer(name + number));
            Value text = value_of_text(id);
            *entity = value_with(tidier->arena, entity, "id", &text);
        }
        if (id) {
            reed_map_set(&tidier->places, key_of(id), i + 1);
        }
    }
    reed_map_free(&namesakes);
}

/// Takes away the parents that are missing or that close a loop, as a merge can leave them.
static void check_parents(Tidier *tidier, Values *entities) {
    uint32_t *walks = REED_ARENA_NEW(tidier->arena, uint32_t, entities->count + 1);
    for (uint32_t walk = 1; walk <= entities->count; walk++) {
        for (uint32_t place = walk; place != 0 && walks[place] == 0;) {
            walks[place] = walk;
            Value *entity = &entities->items[place - 1];
            const char *parent = text_of(entity, "parent");
            place = parent ? find_place(tidier, parent) : 0;

            if (parent && (place == 0 || walks[place] == walk)) {
                focus_on(tidier, entity);
                lose(tidier, "parent", place ? "it would be inside itself" : "it is not there");
                *entity = value_with(tidier->arena, entity, "parent", NULL);
            }
        }
    }
}

static Value tidy_scene(Tidier *tidier, const Value *given) {
    const Value *list = reed_json_member_like(given, "entities");
    Values entities = {0};
    if (value_is(list, REED_JSON_ARRAY)) {
        REED_ARRAY_APPEND(&entities, list->items, list->count);
    }

    if (tidier->import) {
        list_ids(tidier, &entities);
        check_parents(tidier, &entities);
    }
    REED_ARRAY_EACH(entity, &entities) {
        *entity = tidy_entity(tidier, entity);
    }

    const Value *format = reed_json_member_like(given, "format");
    Values members = {0};
    values_add(&members, "format", format ? *format : value_of_number(REED_SCENE_FORMAT));
    VALUE_EACH(member, given) {
        if (member != list && member != format) {
            REED_ARRAY_PUSH(&members, *member);
        }
    }
    values_add(&members, "entities", value_gather(tidier->arena, REED_JSON_ARRAY, &entities));
    return value_gather(tidier->arena, REED_JSON_OBJECT, &members);
}

static Value tidy_material(Tidier *tidier, const Value *given) {
    Value fields = tidy_struct(tidier, REED_TYPE(ReedMaterial), given, false);
    Values members = {0};
    if (!reed_json_member_like(&fields, "format")) {
        values_add(&members, "format", value_of_number(REED_MATERIAL_FORMAT));
    }
    REED_ARRAY_APPEND(&members, fields.items, fields.count);
    return value_gather(tidier->arena, REED_JSON_OBJECT, &members);
}

static const ReedType *find_section(const ReedImport *import, const char *name) {
    ReedTypeList types = import->settings;
    for (uint32_t i = 0; i < types.count; i++) {
        if (reed_type_is_called(types.items[i], reed_string(name))) {
            return types.items[i];
        }
    }
    return NULL;
}

/// The user's own reed.json stays in the order in which they wrote it.
static Value tidy_settings(Tidier *tidier, const Value *given) {
    if (!tidier->is_imported) {
        return *given;
    }

    Values sections = {0}, rest = {0};
    VALUE_EACH(member, given) {
        const ReedType *type = find_section(tidier->import, member->key);
        if (type) {
            values_add(&sections, type->name, tidy_struct(tidier, type, member, true));
        } else if (!reed_string_like(reed_string(member->key), "format")) {
            REED_ARRAY_PUSH(&rest, *member);
        }
    }

    Value top = value_gather(tidier->arena, REED_JSON_OBJECT, &rest);
    top = tidy_struct(tidier, REED_TYPE(ReedProjectSettings), &top, true);
    Values members = {0};
    REED_ARRAY_APPEND(&members, top.items, top.count);
    REED_ARRAY_APPEND(&members, sections.items, sections.count);
    REED_ARRAY_FREE(&sections);
    return value_gather(tidier->arena, REED_JSON_OBJECT, &members);
}

Value canonical_scene(ReedArena *arena, ReedTypeList types, ReedTypeList engine_types,
                      const Value *document, const char *path) {
    return tidy_scene(
        &(Tidier){.arena = arena, .path = path, .types = types, .engine_types = engine_types},
        document);
}

Value canonical_form(ReedImport *import, const char *path, const Value *document,
                     bool is_imported) {
    Tidier tidier = {import, &import->arena, path, is_imported, import->job.components};
    FileKind kind = file_kind_of(path);
    Value tidy = kind == FILE_ENTITIES   ? tidy_scene(&tidier, document)
                 : kind == FILE_MATERIAL ? tidy_material(&tidier, document)
                                         : tidy_settings(&tidier, document);
    reed_map_free(&tidier.places);
    return tidy;
}
