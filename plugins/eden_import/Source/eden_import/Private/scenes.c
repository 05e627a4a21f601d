#include "scenes.h"

#include "components.h"
#include "stubs.h"

#include <reed/json_reflect.h>

typedef struct Blueprint {
    const Record *record;
    Entity entity;
    const char *path;

    const Listing *last_user;
    uint32_t instance_count; ///< In that scene.
} Blueprint;

/// An entity of a scene or a prefab.
typedef struct Placed {
    Entity entity;
    const Record *record; ///< With its own components only. Null for a child.
    const Blueprint *blueprint;
} Placed;

static void write_parts(const Entity *entity, const Entity *base, ReedJsonWriter *writer) {
    REED_ARRAY_EACH(part, &entity->parts) {
        const void *inherited = base ? entity_part(base, part->type) : NULL;
        if (inherited && memcmp(inherited, part->value, part->type->size) == 0) {
            continue;
        }

        void *defaults = reed_allocate(part->type->size);
        reed_type_initialize(part->type, defaults);
        reed_json_write_key(writer, part->type->name);
        reed_json_write_struct(writer, part->type, part->value, inherited ? inherited : defaults,
                               NULL);
        reed_free(defaults);
    }

    for (uint32_t i = 0; base && i < base->parts.count; i++) {
        if (!entity_part(entity, base->parts.items[i].type)) {
            reed_json_write_key(writer, base->parts.items[i].type->name);
            reed_json_write_null(writer);
        }
    }
}

static void write_stubs(Game *game, const Placed *placed, ReedJsonWriter *writer) {
    REED_ARRAY_EACH(component, &placed->record->components) {
        const Stub *stub = stub_of(game, component);
        if (stub) {
            reed_json_write_key(writer, stub->name);
            stub_write_values(game, stub, component, writer);
        }

        // A BEHAVIOUR replaces the blueprint's, whose script may be another.
        const Component *old =
            placed->blueprint ? record_component(placed->blueprint->record, component->name) : NULL;
        const Stub *replaced = old ? stub_of(game, old) : NULL;
        if (replaced && replaced != stub) {
            reed_json_write_key(writer, replaced->name);
            reed_json_write_null(writer);
        }
    }
}

static bool keeps_children(const Placed *placed) {
    static const char *const makers[] = {
        "PARTICLE_EMITTER", "BUTTON", "IMAGE", "BAR", "TEXT", "CURSOR"};
    bool keeps = placed->blueprint != NULL;
    for (size_t i = 0; keeps && i < REED_COUNT(makers); i++) {
        keeps = !record_component(placed->record, makers[i]);
    }
    return keeps;
}

static void write_link(const Placed *placed, ReedJsonWriter *writer) {
    const Entity *base = &placed->blueprint->entity;
    write_member(writer, "prefab", placed->blueprint->path);
    if (base->children.count > 0 && !keeps_children(placed)) {
        reed_json_write_key(writer, "overrides");
        reed_json_begin_object(writer);
        REED_ARRAY_EACH(child, &base->children) {
            reed_json_write_key(writer, child->name);
            reed_json_write_null(writer);
        }
        reed_json_end_object(writer);
    }
}

/// Ids come from names, so that they last from one import to the next.
static const char *make_id(Game *game, const char *path, const char *name) {
    char *stem = reed_arena_string(game->arena, reed_string(*name ? name : "entity"));
    for (char *letter = stem; *letter; letter++) {
        *letter = (char)(strchr("/#", *letter) ? '_' : *letter);
    }

    const char *id = stem;
    for (uint32_t number = 2;; id = reed_arena_format(game->arena, "%s-%u", stem, number++)) {
        const char *key = reed_arena_format(game->arena, "%s/%s", path, id);
        if (!game_recall(game, TOPIC_ID, key)) {
            game_note(game, TOPIC_ID, key, id);
            return id;
        }
    }
}

static void write_entity(Game *game, const Placed *placed, const char *path, const char *id,
                         const char *parent, ReedJsonWriter *writer) {
    reed_json_begin_object(writer);
    write_member(writer, "id", id);
    write_member(writer, "name", placed->entity.name);
    if (parent) {
        write_member(writer, "parent", parent);
    }
    if (placed->blueprint) {
        write_link(placed, writer);
    }

    reed_json_write_key(writer, "components");
    reed_json_begin_object(writer);
    write_parts(&placed->entity, placed->blueprint ? &placed->blueprint->entity : NULL, writer);
    if (placed->record) {
        write_stubs(game, placed, writer);
    }
    reed_json_end_object(writer);
    reed_json_end_object(writer);

    bool is_prefab = reed_path_has_suffix(path, ".prefab.json");
    for (uint32_t i = 0; i < placed->entity.children.count && !keeps_children(placed); i++) {
        const Entity *child = &placed->entity.children.items[i];
        const char *name = reed_arena_format(game->arena, "%s.%s", id, child->name);
        write_entity(game, &(Placed){*child}, path,
                     is_prefab ? child->name : make_id(game, path, name), id, writer);
    }
}

static void write_file(Game *game, const char *path, const Placed *entities, uint32_t count) {
    bool is_prefab = reed_path_has_suffix(path, ".prefab.json");
    ReedJsonWriter writer = {0};
    reed_json_begin_object(&writer);
    reed_json_write_key(&writer, "entities");
    reed_json_begin_array(&writer);
    for (uint32_t i = 0; i < count; i++) {
        const char *id = is_prefab ? "root" : make_id(game, path, entities[i].entity.name);
        write_entity(game, &entities[i], path, id, NULL, &writer);
    }
    reed_json_end_array(&writer);
    reed_json_end_object(&writer);
    reed_import_write(game->job, path, reed_text_string(&writer.text));
    reed_text_free(&writer.text);
}

void blueprints_write(Game *game, const Listing *listing) {
    REED_ARRAY_EACH(record, &listing->records) {
        if (game_recall(game, TOPIC_BLUEPRINT, record->name)) {
            reed_import_lose(game->job, listing->label, "only the first \"%s\" is kept",
                             record->name);
            continue;
        }

        Blueprint *blueprint = REED_ARENA_NEW(game->arena, Blueprint, 1);
        *blueprint =
            (Blueprint){record, entity_convert(game, record, listing->label),
                        reed_import_path(game->job, "prefabs", record->name, ".prefab.json")};
        game_note(game, TOPIC_BLUEPRINT, record->name, blueprint);
        write_file(game, blueprint->path, &(Placed){blueprint->entity, record}, 1);
    }
}

void particle_systems_write(Game *game) {
    REED_ARRAY_EACH(node, &game->particle_systems) {
        Placed root = {{ogre_word(*node, 1)}};
        Emitters emitters =
            particles_convert(game, ogre_definition(game, "particle_system", root.entity.name));
        REED_ARRAY_EACH(emitter, &emitters) {
            entity_add_emitter(game, &root.entity, emitter);
        }
        write_file(
            game,
            reed_import_path(game->job, "prefabs/particles", root.entity.name, ".prefab.json"),
            &root, 1);
    }
}

/// The instance's components replace the blueprint's whole.
static Placed instantiate(Game *game, const Listing *listing, const Record *record,
                          Blueprint *blueprint) {
    uint32_t number = blueprint->last_user == listing ? blueprint->instance_count : 0;
    blueprint->last_user = listing;
    blueprint->instance_count = number + 1;

    Record whole = {record->name};
    REED_ARRAY_EACH(component, &record->components) {
        *LIST_ADD(game->arena, &whole.components) = *component;
    }
    REED_ARRAY_EACH(component, &blueprint->record->components) {
        if (!record_component(record, component->name)) {
            *LIST_ADD(game->arena, &whole.components) = *component;
        }
    }

    Placed placed = {entity_convert(game, &whole, listing->label), record, blueprint};
    placed.entity.name = reed_arena_format(game->arena, "%s_%u", record->name, number);
    return placed;
}

void scene_write(Game *game, const Listing *listing, const char *path) {
    Placed *entities = REED_ARENA_NEW(game->arena, Placed, listing->records.count);
    uint32_t count = 0;
    REED_ARRAY_EACH(record, &listing->records) {
        Blueprint *blueprint = game_recall(game, TOPIC_BLUEPRINT, record->name);
        const char *key = reed_arena_format(game->arena, "%s/%s", path, record->name);
        if (blueprint) {
            entities[count++] = instantiate(game, listing, record, blueprint);
        } else if (game_recall(game, TOPIC_ENTITY, key)) {
            reed_import_lose(game->job, listing->label, "only the first \"%s\" is kept, as in EDEN",
                             record->name);
        } else {
            game_note(game, TOPIC_ENTITY, key, record);
            entities[count++] = (Placed){entity_convert(game, record, listing->label), record};
        }
    }

    for (uint32_t i = 0; i < count; i++) {
        layers_check(game, listing, &entities[i].entity);
    }
    write_file(game, path, entities, count);
}
