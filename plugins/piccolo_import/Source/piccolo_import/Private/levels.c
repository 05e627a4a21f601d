#include "levels.h"

#include "object.h"
#include "rendering.h"

#define NO_CHARACTER UINT32_MAX

typedef struct Level {
    Game *game;
    const char *scope; ///< For game_unique.
    ReedText entities;
} Level;

static Components components_of(Game *game, Data definition) {
    Components components = {0};
    components_add(game, &components, data_member(definition, "components"));
    components_add(game, &components, data_member(definition, "new_components"));
    return components;
}

static const char *fields_of(const Part *part, const char *name) {
    for (uint32_t i = 0; i < part->component_count; i++) {
        if (strcmp(part->components[i].name, name) == 0) {
            return part->components[i].fields;
        }
    }
    return NULL;
}

/// The JSON object that holds `fields`.
static const ReedJsonValue *parse_fields(Game *game, const char *fields) {
    return reed_json_parse("", reed_string(FORMAT(game, "{%s}", fields)), game->job->arena, NULL);
}

static const char *as_json(Game *game, const ReedJsonValue *value) {
    ReedJsonWriter writer = {0};
    reed_json_write_tree(&writer, value);
    return game_keep(game, &writer.text);
}

/// Those of `fields` that differ from `base`, so that the rest go on following the prefab.
static const char *changed_fields(Game *game, const char *fields, const char *base) {
    const ReedJsonValue *ours = parse_fields(game, fields), *theirs = parse_fields(game, base);
    ReedText changed = {0};
    for (const ReedJsonValue *field = ours->items; field < ours->items + ours->count; field++) {
        const ReedJsonValue *other = reed_json_member(theirs, field->key);
        const char *json = as_json(game, field);
        if (!other || strcmp(json, as_json(game, other)) != 0) {
            ADD_ITEM(&changed, "\"%s\": %s", field->key, json);
        }
    }
    return game_keep(game, &changed);
}

/// The components, without braces, that make `base` into `part`.
static const char *changes(Game *game, const Part *part, const Part *base) {
    ReedText items = {0};
    for (uint32_t i = 0; i < part->component_count; i++) {
        const PartComponent *component = &part->components[i];
        const char *before = fields_of(base, component->name);
        if (!before || strcmp(before, component->fields) != 0) {
            before = before ? before : component->defaults;
            ADD_ITEM(&items, "\"%s\": {%s}", component->name,
                     before ? changed_fields(game, component->fields, before) : component->fields);
        }
    }
    for (uint32_t i = 0; i < base->component_count; i++) {
        if (!fields_of(part, base->components[i].name)) {
            ADD_ITEM(&items, "\"%s\": null", base->components[i].name);
        }
    }
    return game_keep(game, &items);
}

static void add_entity(Game *game, ReedText *entities, const Part *part, const char *id,
                       const char *name, const char *more) {
    ADD_ITEM(entities, "{\"id\": %s, \"name\": %s, \"active\": %s%s, \"components\": {%s}}",
             as_string(game, id), as_string(game, name), part->is_inactive ? "false" : "true", more,
             changes(game, part, &(Part){0}));
}

/// Whether the project still has the file from the last import, which it then keeps.
static bool keep(Game *game, const char *path, Data unreadable) {
    bool is_kept = reed_import_keep(game->job, path);
    if (is_kept) {
        LOSE(game, path, "it stays as it was last imported, since %s cannot be read",
             unreadable.file->name);
    }
    return is_kept;
}

const char *definition_import(Game *game, Data definition) {
    if (!definition.file) {
        return NULL;
    }
    Memo *memo = game_memo(game, FORMAT(game, "prefab %s", definition.file->name));
    if (memo->is_done) {
        return memo->result;
    }

    const char *name = game_stem(game, definition.file->name);
    const char *path =
        reed_import_path(game->job, FORMAT(game, "prefabs/%s", game->name), name, ".prefab.json");
    *memo = (Memo){true, definition.value ? path : NULL};
    if (!definition.value) {
        keep(game, path, definition);
        return NULL;
    }

    Components components = components_of(game, definition);
    Parts parts = object_convert(game, &components, "root", false);
    ReedText entities = {0};
    REED_ARRAY_EACH(part, &parts) {
        add_entity(game, &entities, part, part->id, part == parts.items ? name : part->id, "");
    }
    REED_ARRAY_FREE(&parts);

    reed_import_write(
        game->job, memo->result,
        reed_string(FORMAT(game, "{\"entities\": [%s]}", game_keep(game, &entities))));
    return memo->result;
}

/// The child that has the id of the one at `index` in another list. It is mostly at the same place.
static const Part *find_child(const Parts *parts, const char *id, uint32_t index) {
    for (uint32_t step = 0; step + 1 < parts->count; step++) {
        const Part *part = &parts->items[1 + (index - 1 + step) % (parts->count - 1)];
        if (strcmp(part->id, id) == 0) {
            return part;
        }
    }
    return NULL;
}

static const char *list_overrides(Game *game, const Parts *parts, const Parts *base) {
    ReedText overrides = {0};
    for (uint32_t i = 1; i < base->count; i++) {
        const Part *before = &base->items[i], *after = find_child(parts, before->id, i);
        if (!after) {
            ADD_ITEM(&overrides, "\"%s\": null", before->id);
            continue;
        }

        ReedText items = {0};
        reed_text_add(&items, changes(game, after, before));
        if (after->is_inactive != before->is_inactive) {
            ADD_ITEM(&items, "\"active\": %s", after->is_inactive ? "false" : "true");
        }
        if (items.length > 0) {
            ADD_ITEM(&overrides, "\"%s\": {%s}", before->id, items.text);
        }
        reed_text_free(&items);
    }
    return game_keep(game, &overrides);
}

/// Piccolo has no ids, so one is made from the name. A slash and a number sign have meanings in it.
static const char *make_id(Level *level, const char *name) {
    char *id = reed_arena_string(level->game->job->arena, reed_string(*name ? name : "object"));
    for (char *letter = id; *letter; letter++) {
        *letter = *letter == '/' || *letter == '#' ? '_' : *letter;
    }
    return game_unique(level->game, level->scope, id);
}

static Data open_definition(Game *game, Data object) {
    return data_open(game, string_at(object, "definition"), object.file->name);
}

static Components instance_components(Game *game, Data object) {
    Components components = components_of(game, open_definition(game, object));

    // Older levels have the transform in the instance itself. Newer ones may have a stale one
    // there.
    Data transform = data_member(object, "transform");
    if (transform.value) {
        components.of[TRANSFORM] = transform;
    }
    components_add(game, &components, data_member(object, "instance_components"));
    components_add(game, &components, data_member(object, "instanced_components"));
    return components;
}

static void add_object(Level *level, Data object, bool is_controlled) {
    Game *game = level->game;
    Data definition = open_definition(game, object);
    const char *name = string_at(object, "name"), *id = make_id(level, name);
    const char *prefab = definition_import(game, definition);

    Components components = instance_components(game, object),
               defined = components_of(game, definition);
    Parts parts = object_convert(game, &components, id, is_controlled);
    Parts base = object_convert(game, &defined, id, false);
    if (prefab) {
        ADD_ITEM(
            &level->entities,
            "{\"id\": %s, \"name\": %s, \"prefab\": %s, \"components\": {%s}, \"overrides\": {%s}}",
            as_string(game, id), as_string(game, name), as_string(game, prefab),
            changes(game, parts.items, base.items), list_overrides(game, &parts, &base));
    } else {
        add_entity(game, &level->entities, parts.items, id, name, "");
    }

    for (uint32_t i = 1; i < parts.count; i++) {
        const Part *part = &parts.items[i];
        if (!find_child(&base, part->id, i)) {
            add_entity(game, &level->entities, part,
                       make_id(level, FORMAT(game, "%s %s", id, part->id)), part->id,
                       FORMAT(game, ", \"parent\": %s", as_string(game, id)));
        }
    }
    REED_ARRAY_FREE(&parts);
    REED_ARRAY_FREE(&base);
}

static uint32_t find_character(Game *game, Data level) {
    Data objects = data_member(level, "objects"), object;
    const char *name = string_at(level, "character_name");
    DATA_EACH(object, objects) {
        if (*name && strcmp(string_at(object, "name"), name) == 0) {
            return object_index;
        }
    }

    int64_t index = data_integer(data_member(level, "character_index"), -1);
    if (index >= 0 && index < data_count(objects)) {
        return (uint32_t)index;
    }

    // Piccolo's editor forgets the name when it saves.
    DATA_EACH(object, objects) {
        if (instance_components(game, object).has[MOTOR]) {
            LOSE(game, level.file->name,
                 "the level names none of its objects as its character, so the player controls "
                 "\"%s\"",
                 string_at(object, "name"));
            return object_index;
        }
    }
    return NO_CHARACTER;
}

static ReedVec3 read_gravity(Data gravity) {
    if (gravity.value && gravity.value->kind == REED_JSON_NUMBER) {
        return reed_vec3(0, -fabsf(data_number(gravity, 0)), 0);
    }

    ReedVec3 vector = data_vector(gravity);
    vector.y = number_at(gravity, "z", -9.8f);
    return vector;
}

/// What a level has besides its objects. With a character, the camera must leave the keys to that.
static void add_surroundings(Level *level, Data data, Data character) {
    Game *game = level->game;
    Data camera = character.value ? instance_components(game, character).of[CAMERA] : (Data){0};
    ADD_ITEM(&level->entities,
             "{\"id\": %s, \"name\": \"Level\", \"prefab\": %s, \"components\": {\"gravity\": "
             "{\"acceleration\": %s}}}",
             as_string(game, make_id(level, "level settings")),
             as_string(game, rendering_import(game)),
             as_vector(game, read_gravity(data_member(data, "gravity"))));
    ADD_ITEM(&level->entities, "{\"id\": %s, \"name\": \"Overview\", \"components\": {%s%s}}",
             as_string(game, make_id(level, "level overview")), overview_components(game, camera),
             character.value ? "" : ", \"camera_rig\": {\"mode\": \"free\"}");
}

/// The level itself or one of its definitions. The result has no file when all can be read.
static Data find_unreadable(Game *game, Data level) {
    if (!level.value) {
        return level;
    }

    Data objects = data_member(level, "objects"), object;
    DATA_EACH(object, objects) {
        Data definition = open_definition(game, object);
        if (definition.file && !definition.value) {
            return definition;
        }
    }
    return (Data){0};
}

const char *level_import(Game *game, Data data) {
    if (!data.file) {
        return NULL;
    }
    Level level = {game, FORMAT(game, "level %s", data.file->name)};
    Memo *memo = game_memo(game, level.scope);
    if (memo->is_done) {
        return memo->result;
    }

    const char *path = reed_import_path(game->job, FORMAT(game, "scenes/%s", game->name),
                                        game_stem(game, data.file->name), ".scene.json");
    Data unreadable = find_unreadable(game, data);
    bool is_kept = unreadable.file && keep(game, path, unreadable);
    *memo = (Memo){true, is_kept || data.value ? path : NULL};
    if (is_kept || !data.value) {
        return memo->result;
    }

    uint32_t character = find_character(game, data);
    Data objects = data_member(data, "objects"), object;
    add_surroundings(&level, data, data_item(objects, character));
    DATA_EACH(object, objects) {
        if (!game_progress(game, data.file->name, (float)object_index / (float)object_count)) {
            break;
        }
        add_object(&level, object, object_index == character);
    }

    reed_import_write(
        game->job, memo->result,
        reed_string(FORMAT(game, "{\"entities\": [%s]}", game_keep(game, &level.entities))));
    return memo->result;
}
