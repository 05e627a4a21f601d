// Writes a scene from the world. Each entity is written as its differences from a base: its record
// in a prefab, or else the defaults.
#include "scenes.h"

#include <stdio.h>

typedef struct Saver {
    const Scenes *scenes;
    ReedWorld *world;
    ReedScene scene;
    ReedJsonWriter *writer;
    ReedJsonHooks hooks;
    ColumnArray columns;
    ReedEntityArray entities;

    ReedMap inner_entities; ///< From an instance's root and a slot to an entity index plus one.
    ReedMap ids;            ///< From an entity index to the name that it is saved under.
    ReedMap taken_ids;
    uint32_t invented_id_count;

    ReedEntity instance; ///< The root of the one being written.
    ReedText text;
    ReedArena scratch;
} Saver;

static const ReedNode *saved_node(const Saver *saver, ReedEntity entity) {
    const ReedNode *node = reed_column_get(saver->scenes->nodes, entity);
    bool is_saved = node && node->scene == saver->scene.id;
    return is_saved && reed_entity_is_alive(saver->world, entity) ? node : NULL;
}

/// An entity that has outlived the root of its instance, or left its scene, stands alone.
static bool is_inner(const Saver *saver, const ReedNode *node) {
    return node->slot > 0 && saved_node(saver, node->instance);
}

static uint64_t slot_key(ReedEntity root, uint32_t slot) {
    return (uint64_t)root.index << 32 | slot;
}

static ReedEntity entity_in_slot(const Saver *saver, uint32_t slot) {
    if (slot == 0) {
        return saver->instance;
    }

    uint64_t found = reed_map_get(&saver->inner_entities, slot_key(saver->instance, slot));
    return found != 0 ? reed_entity_at(saver->world, found - 1) : REED_NO_ENTITY;
}

static bool claim_id(Saver *saver, ReedEntity entity, ReedName id) {
    if (id.id == 0 || reed_map_set(&saver->taken_ids, id.id, true)) {
        return false;
    }
    reed_map_set(&saver->ids, entity.index, id.id);
    return true;
}

static void survey(Saver *saver) {
    list_in_order(saver->scenes, &saver->scenes->nodes->present, &saver->entities);

    uint32_t count = 0;
    REED_ARRAY_EACH(entity, &saver->entities) {
        const ReedNode *node = saved_node(saver, *entity);
        if (node && is_inner(saver, node)) {
            reed_map_set(&saver->inner_entities, slot_key(node->instance, node->slot),
                         entity->index + 1);
        } else if (node) {
            claim_id(saver, *entity, node->id);
            saver->entities.items[count++] = *entity;
        }
    }
    saver->entities.count = count;
}

/// An entity gets an id as soon as something refers to it.
static ReedName demand_id(Saver *saver, ReedEntity entity) {
    while (reed_map_get(&saver->ids, entity.index) == 0) {
        char id[32];
        snprintf(id, sizeof id, "entity-%u", ++saver->invented_id_count);
        claim_id(saver, entity, reed_name(id));
    }
    return (ReedName){(uint32_t)reed_map_get(&saver->ids, entity.index)};
}

static void write_reference(void *user, ReedJsonWriter *writer, const void *value) {
    Saver *saver = user;
    ReedEntity entity = *(const ReedEntity *)value;
    const ReedNode *node = saved_node(saver, entity);
    if (!node) {
        reed_json_write_null(writer);
        return;
    }

    saver->text.length = 0;
    if (is_inner(saver, node)) {
        reed_text_format(&saver->text, "%s/", reed_name_text(demand_id(saver, node->instance)));
        file_append_id(prefab_of(saver->scenes, node), node->slot, &saver->text);
    } else {
        reed_text_append(&saver->text, reed_name_string(demand_id(saver, entity)));
    }
    reed_json_write_string(writer, reed_text_string(&saver->text));
}

static ReedEntity map_slot(void *user, ReedEntity reference) {
    return entity_in_slot(user, reference.index);
}

static ReedEntity map_unsaved_to_null(void *user, ReedEntity entity) {
    return saved_node(user, entity) ? entity : REED_NO_ENTITY;
}

/// An object that is left out, with its key, if nothing comes to be written in it.
typedef struct OptionalObject {
    ReedJsonWriter before;
    size_t empty_length;
} OptionalObject;

static OptionalObject begin_optional(ReedJsonWriter *writer, const char *key) {
    OptionalObject object = {*writer};
    reed_json_write_key(writer, key);
    reed_json_begin_object(writer);
    object.empty_length = writer->text.length;
    return object;
}

static void end_optional(ReedJsonWriter *writer, const OptionalObject *object) {
    if (writer->text.length > object->empty_length) {
        reed_json_end_object(writer);
    } else {
        reed_json_rewind(writer, &object->before);
    }
}

static void write_component(Saver *saver, const ReedType *type, const void *current,
                            const Part *part) {
    void *value = reed_arena_copy(&saver->scratch, current, type->size);
    map_entities(type, value, map_unsaved_to_null, saver);

    void *base = reed_arena_allocate(&saver->scratch, type->size);
    if (part) {
        memcpy(base, part->value, type->size);
        map_entities(type, base, map_slot, saver);
    } else if (type->size > 0) {
        reed_type_initialize(type, base);
    }

    bool would_be_there = part || type == REED_TYPE(ReedTransform);
    if (!would_be_there || !reed_type_equal(type, value, base)) {
        reed_json_write_key(saver->writer, type->name);
        reed_json_write_struct(saver->writer, type, value, base, &saver->hooks);
    }
}

static void write_components(Saver *saver, ReedEntity entity, const Record *base) {
    reed_arena_reset(&saver->scratch);
    REED_ARRAY_EACH(column, &saver->columns) {
        const ReedType *type = (*column)->type;
        const Part *part = base ? record_find_part(base, type) : NULL;
        if (reed_column_has(*column, entity)) {
            write_component(saver, type, reed_column_get(*column, entity), part);
        } else if (part) {
            reed_json_write_key(saver->writer, type->name);
            reed_json_write_null(saver->writer);
        }
    }
}

static void write_properties(Saver *saver, ReedEntity entity, const Record *base,
                             ReedEntity base_parent) {
    ReedJsonWriter *writer = saver->writer;
    const ReedNode *node = node_at(saver->scenes, entity.index);
    ReedEntity parent = reed_entity_parent(saver->world, entity);

    if (node->name.id != (base ? base->name.id : 0)) {
        reed_json_write_key(writer, "name");
        reed_json_write_string(writer, reed_name_string(node->name));
    }

    // An inner entity always has a parent in its prefab, even if that has since been destroyed.
    bool has_lost_parent = base && node->slot > 0 && reed_entity_is_null(base_parent);
    if (has_lost_parent || !reed_entity_equal(parent, base_parent)) {
        reed_json_write_key(writer, "parent");
        write_reference(saver, writer, &parent);
    }
    if (node->active != (!base || base->is_active)) {
        reed_json_write_key(writer, "active");
        reed_json_write_bool(writer, node->active);
    }
    write_labels(saver->world, &saver->columns, entity, base, writer);
}

static void write_override(Saver *saver, const SceneFile *prefab, uint32_t slot) {
    const Record *base = &prefab->records.items[slot];
    ReedEntity entity = entity_in_slot(saver, slot);
    ReedEntity base_parent = entity_in_slot(saver, prefab_parent(prefab, slot));
    saver->text.length = 0;
    file_append_id(prefab, slot, &saver->text);

    if (!reed_entity_is_null(entity)) {
        OptionalObject override = begin_optional(saver->writer, saver->text.text);
        write_properties(saver, entity, base, base_parent);
        write_components(saver, entity, base);
        end_optional(saver->writer, &override);
    } else if (!base->is_removed && !reed_entity_is_null(base_parent)) {
        reed_json_write_key(saver->writer, saver->text.text);
        reed_json_write_null(saver->writer);
    }
}

static void write_entity(Saver *saver, ReedEntity entity) {
    ReedJsonWriter *writer = saver->writer;
    const ReedNode *node = node_at(saver->scenes, entity.index);
    bool is_instance = reed_entity_equal(node->instance, entity);
    const SceneFile *prefab = is_instance ? prefab_of(saver->scenes, node) : NULL;
    const Record *base = prefab ? prefab->records.items : NULL;
    saver->instance = entity;

    reed_json_begin_object(writer);
    if (reed_map_get(&saver->ids, entity.index) != 0) {
        reed_json_write_key(writer, "id");
        write_reference(saver, writer, &entity);
    }
    write_properties(saver, entity, base, REED_NO_ENTITY);
    if (prefab) {
        reed_json_write_key(writer, "prefab");
        reed_json_write_string(writer, reed_name_string(prefab->path));
    }

    OptionalObject components = begin_optional(writer, "components");
    write_components(saver, entity, base);
    end_optional(writer, &components);

    OptionalObject overrides = begin_optional(writer, "overrides");
    for (uint32_t slot = 1; prefab && slot < prefab->records.count; slot++) {
        write_override(saver, prefab, slot);
    }
    end_optional(writer, &overrides);
    reed_json_end_object(writer);
}

static void write_document(Saver *saver) {
    ReedJsonWriter *writer = saver->writer;
    reed_json_begin_object(writer);
    reed_json_write_key(writer, "format");
    reed_json_write_number(writer, REED_SCENE_FORMAT);

    reed_json_write_key(writer, "entities");
    reed_json_begin_array(writer);
    REED_ARRAY_EACH(entity, &saver->entities) {
        write_entity(saver, *entity);
    }
    reed_json_end_array(writer);
    reed_json_end_object(writer);
}

void reed_scene_write(ReedWorld *world, ReedScene scene, ReedJsonWriter *writer) {
    Scenes *scenes = scenes_of(world);
    transforms_update(scenes);

    Saver saver = {scenes, world, scene, writer, {&saver, .write_entity = write_reference}};
    saver.columns = list_public_columns(scenes);
    survey(&saver);

    // An id may be invented for an entity that is written already.
    ReedJsonWriter before = *writer;
    write_document(&saver);
    if (saver.invented_id_count > 0) {
        reed_json_rewind(writer, &before);
        write_document(&saver);
    }

    REED_ARRAY_FREE(&saver.columns);
    REED_ARRAY_FREE(&saver.entities);
    reed_map_free(&saver.inner_entities);
    reed_map_free(&saver.ids);
    reed_map_free(&saver.taken_ids);
    reed_text_free(&saver.text);
    reed_arena_free(&saver.scratch);
}

bool reed_scene_save(ReedWorld *world, ReedScene scene, const char *path, ReedError *error) {
    const Scenes *scenes = scenes_of(world);
    bool is_loaded = false;
    REED_ARRAY_EACH(info, &scenes->stack) {
        is_loaded |= info->scene.id == scene.id;
    }
    if (!is_loaded) {
        return reed_error_set(error, path, "the scene to be saved is not loaded");
    }

    if (!scenes->project) {
        return reed_error_set(error, path, "this world has no project to save in");
    }

    ReedPath target;
    if (!reed_project_locate(scenes->project, path, &target, error)) {
        return false;
    }

    ReedJsonWriter writer = {0};
    reed_scene_write(world, scene, &writer);
    bool is_saved = reed_file_write(target.text, reed_text_string(&writer.text), error);
    reed_text_free(&writer.text);

    reed_prefab_forget_all(world);
    return is_saved;
}
