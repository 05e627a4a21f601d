// Lets editor scripts look into the running game, and change it.
#include "viewport.h"

#include <reed/json_reflect.h>

#include <inttypes.h>
#include <stdio.h>

typedef struct Target {
    ReedWorld *world;
    ReedEntity entity;
    ReedColumn *column;
    const ReedField *field;
} Target;

/// Its `field` is null on failure.
static Target find_target(ReedEditor *editor, const char *entity, const char *component,
                          const char *field, ReedError *error) {
    ReedGame *game = reed_editor_running_game(editor);
    if (!game) {
        reed_error_set(error, NULL, "no game is running; call editor.play() first");
        return (Target){0};
    }
    reed_script_publish(reed_game_script(game));

    ReedWorld *world = reed_game_world(game);
    Target target = {world, reed_scene_find(world, entity),
                     reed_world_find_column(world, reed_string(component))};

    if (reed_entity_is_null(target.entity)) {
        reed_error_set(error, NULL, "the running game has no entity \"%s\"", entity);
    } else if (!target.column || !reed_column_has(target.column, target.entity)) {
        reed_error_set(error, NULL, "entity \"%s\" has no component \"%s\"", entity, component);
    } else if (!(target.field = reed_type_find_field(target.column->type, reed_string(field)))) {
        reed_error_set(error, NULL, "component \"%s\" has no field \"%s\"", component, field);
    }
    return target;
}

static bool read_entity(void *user, ReedJsonReader *reader, const ReedField *field, void *entity) {
    if (reed_json_peek(reader) == REED_JSON_NULL) {
        *(ReedEntity *)entity = REED_NO_ENTITY;
        return reed_json_skip(reader);
    }

    ReedString name;
    size_t offset = reed_json_offset(reader);
    if (!reed_json_read_string(reader, field->name, &name)) {
        return false;
    }

    ReedEntity found = reed_scene_find(user, reed_name_text(reed_name_intern(name)));
    if (reed_entity_is_null(found)) {
        return reed_json_report(reader, offset, "the running game has no entity \"%.*s\"",
                                REED_STRING_ARGS(name));
    }
    *(ReedEntity *)entity = found;
    return true;
}

static void write_entity(void *user, ReedJsonWriter *writer, const void *value) {
    ReedEntity entity = *(const ReedEntity *)value;
    if (!reed_entity_is_alive(user, entity)) {
        reed_json_write_null(writer);
        return;
    }

    ReedName id = reed_entity_id(user, entity);
    reed_json_write_string(writer, reed_name_string(id.id ? id : reed_entity_name(user, entity)));
}

int64_t reed_editor_game_tick(ReedEditor *editor) {
    const ReedGame *game = reed_editor_running_game(editor);
    return game ? (int64_t)reed_world_tick_count(reed_game_world(game)) : 0;
}

ReedName reed_editor_game_hash(ReedEditor *editor) {
    const ReedGame *game = reed_editor_running_game(editor);
    char digits[2 * sizeof(uint64_t) + 1] = "";
    if (game) {
        snprintf(digits, sizeof digits, "%016" PRIx64, reed_world_hash(reed_game_world(game)));
    }
    return reed_name(digits);
}

ReedJsonText reed_editor_game_get(ReedEditor *editor, const char *entity, const char *component,
                                  const char *field, ReedError *error) {
    Target target = find_target(editor, entity, component, field, error);
    if (!target.field) {
        return NULL;
    }

    const char *value = reed_column_get(target.column, target.entity);
    ReedJsonWriter writer = {0};
    reed_json_write_field(&writer, target.field, value + target.field->offset, NULL,
                          &(ReedJsonHooks){target.world, .write_entity = write_entity});

    ReedText *answer = &viewport_of(editor)->play.answer;
    reed_text_free(answer);
    *answer = writer.text;
    return answer->text;
}

bool reed_editor_game_set(ReedEditor *editor, const char *entity, const char *component,
                          const char *field, ReedJsonText value, ReedError *error) {
    Target target = find_target(editor, entity, component, field, error);
    if (!target.field) {
        return false;
    }

    char *place = (char *)reed_column_write(target.column, target.entity) + target.field->offset;
    ReedProblems problems = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, "the value", reed_string(value ? value : "null"), &problems);
    reed_json_read_field(&reader, target.field, place, &(ReedJsonHooks){target.world, read_entity});

    bool succeeded = reed_json_close(&reader) ||
                     reed_error_set(error, NULL, "%s", problems.list.items[0].error.message);
    reed_problems_free(&problems);
    return succeeded;
}
