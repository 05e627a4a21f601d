// The whole state of a world as JSON, for people and for tests.
#include "scenes.h"

#include <reed/world_transform.h>

#include <inttypes.h>

typedef struct Dump {
    const Scenes *scenes;
    ReedJsonWriter *writer;
    ReedJsonHooks hooks;
    ColumnArray columns;
    ReedText text;
} Dump;

/// An entity with no id is `#` and its index.
static void append_id(Dump *dump, ReedEntity entity) {
    const Scenes *scenes = dump->scenes;
    const ReedNode *node = reed_column_get(scenes->nodes, entity);

    if (node && node->slot > 0 && reed_entity_is_alive(scenes->world, node->instance)) {
        append_id(dump, node->instance);
        reed_text_add(&dump->text, "/");
        file_append_id(prefab_of(scenes, node), node->slot, &dump->text);
    } else if (node && node->slot == 0 && node->id.id != 0) {
        reed_text_append(&dump->text, reed_name_string(node->id));
    } else {
        reed_text_format(&dump->text, "#%u", entity.index);
    }
}

static void write_reference(void *user, ReedJsonWriter *writer, const void *value) {
    Dump *dump = user;
    ReedEntity entity = *(const ReedEntity *)value;
    if (!reed_entity_is_alive(dump->scenes->world, entity)) {
        reed_json_write_null(writer);
        return;
    }

    dump->text.length = 0;
    append_id(dump, entity);
    reed_json_write_string(writer, reed_text_string(&dump->text));
}

static void write_components(Dump *dump, ReedEntity entity) {
    reed_json_begin_object(dump->writer);
    REED_ARRAY_EACH(column, &dump->columns) {
        if (reed_column_has(*column, entity)) {
            reed_json_write_key(dump->writer, (*column)->type->name);
            reed_json_write_struct(dump->writer, (*column)->type, reed_column_get(*column, entity),
                                   NULL, &dump->hooks);
        }
    }
    reed_json_end_object(dump->writer);
}

static void write_entity(Dump *dump, ReedEntity entity) {
    ReedWorld *world = dump->scenes->world;
    ReedJsonWriter *writer = dump->writer;
    ReedEntity parent = reed_entity_parent(world, entity);
    const ReedWorldTransform *place = reed_column_get(dump->scenes->world_transforms, entity);
    ReedVec3 position = place ? place->matrix.origin : reed_vec3(0, 0, 0);

    reed_json_begin_object(writer);
    reed_json_write_key(writer, "id");
    write_reference(dump, writer, &entity);
    reed_json_write_key(writer, "name");
    reed_json_write_string(writer, reed_name_string(reed_entity_name(world, entity)));
    reed_json_write_key(writer, "parent");
    write_reference(dump, writer, &parent);
    reed_json_write_key(writer, "active");
    reed_json_write_bool(writer, reed_entity_is_active(world, entity));
    write_labels(world, &dump->columns, entity, NULL, writer);

    reed_json_write_key(writer, "world_position");
    reed_json_write_floats(writer, (const float[]){position.x, position.y, position.z}, 3);
    reed_json_write_key(writer, "components");
    write_components(dump, entity);
    reed_json_end_object(writer);
}

void reed_scene_dump(ReedWorld *world, ReedJsonWriter *writer) {
    Scenes *scenes = scenes_of(world);
    transforms_update(scenes);

    Dump dump = {
        scenes, writer, {&dump, .write_entity = write_reference}, list_public_columns(scenes)};
    reed_json_begin_object(writer);
    reed_json_write_key(writer, "tick");
    reed_json_write_number(writer, (double)reed_world_tick_count(world));

    // As text, because many readers of JSON keep only 53 bits of a number.
    reed_text_format(&dump.text, "%016" PRIx64, reed_world_hash(world));
    reed_json_write_key(writer, "hash");
    reed_json_write_string(writer, reed_text_string(&dump.text));

    ReedEntityArray entities = {0};
    list_in_order(scenes, reed_world_entities(world), &entities);
    reed_json_write_key(writer, "entities");
    reed_json_begin_array(writer);
    REED_ARRAY_EACH(entity, &entities) {
        write_entity(&dump, *entity);
    }
    reed_json_end_array(writer);
    reed_json_end_object(writer);

    REED_ARRAY_FREE(&entities);
    REED_ARRAY_FREE(&dump.columns);
    reed_text_free(&dump.text);
}
