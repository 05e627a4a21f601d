// Collision layers. Each of EDEN's scenes has its own, and a project has one set.
#include "components.h"

#include <reed/collider.h>
#include <reed/physics.reflect.h>

/// Besides "default".
#define LAYER_LIMIT 63

const char *layer_named(Game *game, const char *name) {
    const char *key = in_lower_case(game->arena, name);
    const char *known = game_recall(game, TOPIC_LAYER, key);
    if (known || !*name || same(key, "default")) {
        return known ? known : "default";
    }
    if (game->layers.count == LAYER_LIMIT) {
        reed_import_lose(game->job, NULL,
                         "the layer \"%s\" becomes \"default\": Reed has %d layers", name,
                         LAYER_LIMIT + 1);
        return "default";
    }

    *LIST_ADD(game->arena, &game->layers) = key;
    game_note(game, TOPIC_LAYER, key, key);
    return key;
}

void layers_check(Game *game, const Listing *scene, const Entity *entity) {
    const ReedCollider *collider = entity_part(entity, REED_TYPE(ReedCollider));
    const char *name = collider ? reed_name_text(collider->layer) : "default";
    bool is_defined = same(name, "default") || same(name, "raycast");
    const ReedJsonValue *layers = scene->layers;
    for (uint32_t i = 0; layers && layers->kind == REED_JSON_OBJECT && i < layers->count; i++) {
        is_defined |= alike(layers->items[i].key, name);
    }

    if (!is_defined) {
        reed_import_lose(game->job, scene->label,
                         "its CollisionLayers lack \"%s\", which it uses; the project has that "
                         "layer all the same",
                         name);
    }
}

/// Bit zero is "default", and the game's layers follow.
typedef struct Matrix {
    uint64_t declared, ignored[LAYER_LIMIT + 1];
} Matrix;

static uint32_t place_of(Game *game, const char *name) {
    name = layer_named(game, name);
    uint32_t place = game->layers.count;
    while (place > 0 && game->layers.items[place - 1] != name) {
        place--;
    }
    return place;
}

static const char *name_at(const Game *game, uint32_t place) {
    return place > 0 ? game->layers.items[place - 1] : "default";
}

static void read_matrix(Game *game, const ReedJsonValue *layers, Matrix *matrix) {
    matrix->declared = 1;
    for (uint32_t i = 0; layers && layers->kind == REED_JSON_OBJECT && i < layers->count; i++) {
        uint32_t first = place_of(game, layers->items[i].key);
        matrix->declared |= (uint64_t)1 << first;

        Words others = value_parts(game->arena, reed_json_string_or(&layers->items[i], ""));
        REED_ARRAY_EACH(other, &others) {
            if (**other) {
                uint32_t second = place_of(game, *other);
                matrix->ignored[REED_MAX(first, second)] |= (uint64_t)1 << REED_MIN(first, second);
            }
        }
    }
}

static void report_differences(Game *game, const Matrix *own, const Matrix *all, const char *file) {
    for (uint32_t i = 0; i <= game->layers.count; i++) {
        uint64_t lost =
            own->declared >> i & 1 ? all->ignored[i] & ~own->ignored[i] & own->declared : 0;
        for (uint32_t j = 0; j <= i; j++) {
            if (lost >> j & 1) {
                reed_import_lose(game->job, file,
                                 "\"%s\" and \"%s\" no longer collide, as another scene has it",
                                 name_at(game, i), name_at(game, j));
            }
        }
    }
}

static void write_names(Game *game, ReedJsonWriter *writer, const char *key, uint64_t set) {
    reed_json_write_key(writer, key);
    reed_json_begin_array(writer);
    for (uint32_t i = 0; i <= game->layers.count; i++) {
        if (set >> i & 1) {
            reed_json_write_string(writer, reed_string(name_at(game, i)));
        }
    }
    reed_json_end_array(writer);
}

void layers_write(Game *game, const Listing *scenes, uint32_t count, ReedJsonWriter *writer) {
    Matrix all = {0}, *each = REED_ARENA_NEW(game->arena, Matrix, count);
    for (uint32_t i = 0; i < count; i++) {
        read_matrix(game, scenes[i].layers, &each[i]);
        read_matrix(game, scenes[i].layers, &all);
    }
    for (uint32_t i = 0; i < count; i++) {
        report_differences(game, &each[i], &all, scenes[i].label);
    }

    write_names(game, writer, "layers", ~(uint64_t)1);
    reed_json_write_key(writer, "ignore");
    reed_json_begin_object(writer);
    for (uint32_t i = 0; i <= game->layers.count; i++) {
        if (all.ignored[i]) {
            write_names(game, writer, name_at(game, i), all.ignored[i]);
        }
    }
    reed_json_end_object(writer);
}
