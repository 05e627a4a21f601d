// Applies the difference between two versions of a file to the entities that came from the first.
// What the game has changed stays, unless the file changes the same thing.
#include "scenes.h"

#include <reed/hash.h>
#include <reed/migrate.h>

typedef struct Patch {
    Scenes *scenes;
    ReedWorld *world;
    const SceneFile *old_file, *file;
    ReedEntityArray *old_entities;
    bool is_spawned;
    uint32_t *old_numbers; ///< For each record, its old one or REED_NO_INDEX.
    ReedArena arena;
} Patch;

/// A record is known by its id, or else its name, and by how many like it come before it.
static uint64_t *make_keys(const SceneFile *file, bool is_spawned, ReedArena *arena) {
    uint64_t *keys = REED_ARENA_NEW(arena, uint64_t, file->records.count);
    ReedMap counts = {0};
    for (uint32_t i = is_spawned; i < file->records.count; i++) {
        const Record *record = &file->records.items[i];
        uint64_t parts[] = {record->instance != REED_NO_INDEX ? keys[record->instance] : 0,
                            record->id.id, record->id.id != 0 ? 0 : record->name.id};
        uint64_t key = reed_hash_bytes(parts, sizeof parts, 0);
        uint64_t count = reed_map_get(&counts, key) + 1;
        reed_map_set(&counts, key, count);
        keys[i] = reed_hash_integer(key + count);
    }
    reed_map_free(&counts);
    return keys;
}

/// One with no id that has only been renamed is still where it was.
static void match_renamed(Patch *patch, bool *is_matched) {
    uint32_t old = 0;
    for (uint32_t i = 0; i < patch->file->records.count; i++, old++) {
        const Record *record = &patch->file->records.items[i];
        if (patch->old_numbers[i] != REED_NO_INDEX) {
            old = patch->old_numbers[i];
        } else if (old < patch->old_file->records.count && !is_matched[old] && record->id.id == 0 &&
                   patch->old_file->records.items[old].id.id == 0 &&
                   patch->file->records.count == patch->old_file->records.count) {
            patch->old_numbers[i] = old;
            is_matched[old] = true;
        }
    }
}

/// Returns which of the old records live on.
static const bool *match_records(Patch *patch) {
    const uint64_t *old_keys = make_keys(patch->old_file, patch->is_spawned, &patch->arena);
    const uint64_t *keys = make_keys(patch->file, patch->is_spawned, &patch->arena);
    ReedMap by_key = {0};
    for (uint32_t i = 0; i < patch->old_file->records.count; i++) {
        reed_map_set(&by_key, old_keys[i],
                     patch->old_file->records.items[i].is_removed ? 0 : i + 1);
    }

    bool *is_matched = REED_ARENA_NEW(&patch->arena, bool, patch->old_file->records.count);
    patch->old_numbers = REED_ARENA_NEW(&patch->arena, uint32_t, patch->file->records.count);
    for (uint32_t i = 0; i < patch->file->records.count; i++) {
        uint64_t found =
            patch->file->records.items[i].is_removed ? 0 : reed_map_get(&by_key, keys[i]);
        patch->old_numbers[i] = (uint32_t)found - 1;
        if (found != 0) {
            is_matched[found - 1] = true;
        }
    }
    reed_map_free(&by_key);
    match_renamed(patch, is_matched);
    return is_matched;
}

static ReedEntity parent_of(const Patch *patch, const SceneFile *file,
                            const ReedEntityArray *entities, uint32_t number) {
    uint32_t parent =
        patch->is_spawned ? prefab_parent(file, number) : file->records.items[number].parent;
    return parent != REED_NO_INDEX ? entities->items[parent] : REED_NO_ENTITY;
}

/// A new record makes no entity below one that the file removes or the game has destroyed.
static bool is_wanted(const Patch *patch, uint32_t number) {
    while (number != REED_NO_INDEX && patch->old_numbers[number] == REED_NO_INDEX) {
        const Record *record = &patch->file->records.items[number];
        if (record->is_removed) {
            return false;
        }
        number = patch->is_spawned ? prefab_parent(patch->file, number) : record->parent;
    }
    return number == REED_NO_INDEX ||
           reed_entity_is_alive(patch->world,
                                patch->old_entities->items[patch->old_numbers[number]]);
}

static void find_entities(Patch *patch) {
    ReedEntityArray *entities = &patch->scenes->created;
    entities->count = 0;
    for (uint32_t i = 0; i < patch->file->records.count; i++) {
        uint32_t old = patch->old_numbers[i];
        REED_ARRAY_PUSH(entities, old != REED_NO_INDEX ? patch->old_entities->items[old]
                                  : is_wanted(patch, i)
                                      ? reed_entity_create_from(patch->scenes->archetype)
                                      : REED_NO_ENTITY);
    }
}

/// A script may have given the component another type since the old file was read.
static const Part *find_namesake(const Record *record, const ReedType *type) {
    const Part *part = record->parts;
    while (part && strcmp(part->type->name, type->name) != 0) {
        part = part->next;
    }
    return part;
}

/// With no part, the defaults.
static void *value_of(Patch *patch, const Part *part, const ReedType *type,
                      ReedEntityArray *entities) {
    void *value = reed_arena_allocate(&patch->arena, type->size);
    reed_type_initialize(type, value);
    if (part) {
        reed_type_migrate(type, value, part->type, part->value, false);
        map_entities(type, value, entity_of_record, entities);
    }
    return value;
}

typedef struct Target {
    ReedColumn *column;
    ReedEntity entity;
    const char *old_value, *value;
} Target;

static void patch_field(const Target *target, const ReedField *field, size_t base) {
    size_t offset = base + field->offset;
    if (field->kind == REED_KIND_STRUCT) {
        for (uint32_t i = 0; i < field->type->field_count; i++) {
            patch_field(target, &field->type->fields[i], offset);
        }
    } else if (reed_field_is_saved(field) &&
               !reed_field_equal(field, target->old_value + offset, target->value + offset)) {
        memcpy((char *)reed_column_write(target->column, target->entity) + offset,
               target->value + offset, field->size);
    }
}

/// Either part may be null.
static void patch_component(Patch *patch, ReedColumn *column, const Part *before, const Part *part,
                            ReedEntity entity) {
    const ReedType *type = column->type;
    if (!reed_column_has(column, entity)) {
        if (!before) {
            add_component(patch->scenes, part, entity);
        }
        return;
    }

    // Every entity has a transform, whether or not its file says so.
    if (!part && column != patch->scenes->transforms) {
        reed_column_remove(column, entity);
        return;
    }

    // A field that neither version states differs only if its default has changed.
    Target target = {column, entity, value_of(patch, before, type, patch->old_entities),
                     value_of(patch, part, type, &patch->scenes->created)};
    uint64_t stated = part_stated_in(before, type) | part_stated_in(part, type);
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (stated & reed_bit(i)) {
            patch_field(&target, &type->fields[i], 0);
        }
    }

    bool is_disabled = part && part->is_disabled;
    if (is_disabled != (before && before->is_disabled)) {
        reed_column_set_enabled(column, entity, !is_disabled);
    }
}

static void patch_components(Patch *patch, const Record *old, const Record *record,
                             ReedEntity entity) {
    for (const Part *part = old->parts; part; part = part->next) {
        ReedColumn *column =
            find_namesake(record, part->type)
                ? NULL
                : reed_world_find_column(patch->world, reed_string(part->type->name));
        if (column) {
            patch_component(patch, column, part, NULL, entity);
        }
    }
    for (const Part *part = record->parts; part; part = part->next) {
        patch_component(patch, reed_world_column(patch->world, part->type),
                        find_namesake(old, part->type), part, entity);
    }
}

static void patch_entity(Patch *patch, uint32_t number) {
    ReedWorld *world = patch->world;
    Scenes *scenes = patch->scenes;
    ReedEntity entity = scenes->created.items[number];
    const Record *old = &patch->old_file->records.items[patch->old_numbers[number]];
    const Record *record = &patch->file->records.items[number];
    fill_provenance(scenes, patch->file, number, patch->is_spawned);

    if (record->name.id != old->name.id) {
        reed_entity_set_name(world, entity, record->name);
    }
    if (record->is_active != old->is_active) {
        reed_entity_set_active(world, entity, record->is_active);
    }
    if (record->tag.id != old->tag.id) {
        reed_entity_set_tag(world, entity, record->tag);
    }
    if (record->groups.id != old->groups.id) {
        set_groups(world, entity, old->groups, false);
        set_groups(world, entity, record->groups, true);
    }
    patch_components(patch, old, record, entity);
}

/// All that move are detached first, so that a parent and its child can change places.
static void patch_parents(Patch *patch) {
    const ReedEntityArray *entities = &patch->scenes->created;
    for (int attaches = 0; attaches < 2; attaches++) {
        for (uint32_t i = 0; i < entities->count; i++) {
            uint32_t old = patch->old_numbers[i];
            ReedEntity parent = parent_of(patch, patch->file, entities, i);
            if (old != REED_NO_INDEX &&
                !reed_entity_equal(parent,
                                   parent_of(patch, patch->old_file, patch->old_entities, old))) {
                reed_entity_set_parent(patch->world, entities->items[i],
                                       attaches ? parent : REED_NO_ENTITY, REED_KEEP_LOCAL);
            }
        }
    }
}

void origin_patch(Scenes *scenes, Origin *origin, SceneFile *file) {
    Patch patch = {scenes, scenes->world,     origin->file,
                   file,   &origin->entities, .is_spawned = origin->scene == REED_NO_INDEX};
    const bool *lives_on = match_records(&patch);
    find_entities(&patch);

    const ReedEntity *entities = scenes->created.items;
    for (uint32_t i = 0; i < file->records.count; i++) {
        if (reed_entity_is_alive(patch.world, entities[i])) {
            patch.old_numbers[i] == REED_NO_INDEX ? fill_entity(scenes, file, i, patch.is_spawned)
                                                  : patch_entity(&patch, i);
        }
    }
    for (uint32_t i = 0; i < file->records.count; i++) {
        if (patch.old_numbers[i] == REED_NO_INDEX && !reed_entity_is_null(entities[i])) {
            node_refresh(scenes, entities[i].index, origin->scene);
        }
    }

    patch_parents(&patch);
    for (uint32_t i = 0; i < origin->entities.count; i++) {
        if (!lives_on[i]) {
            reed_entity_destroy(patch.world, origin->entities.items[i]);
        }
    }

    origin->file = file;
    origin->entities.count = 0;
    REED_ARRAY_APPEND(&origin->entities, entities, file->records.count);
    reed_arena_free(&patch.arena);
}
