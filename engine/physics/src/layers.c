// Layers get their numbers as their names are first met. Nothing that a game sees depends on them.
#include "simulation.h"

_Static_assert(REED_PHYSICS_LAYER_LIMIT == JOLT_LAYER_COUNT, "a layer is one bit of a mask");

#define DEFAULT_LAYER 0

/// The number of layers when there is none of that name.
static uint32_t find_layer(const Layers *layers, ReedName name) {
    uint32_t layer = DEFAULT_LAYER;
    while (name.id != 0 && layer < layers->count && layers->names[layer].id != name.id) {
        layer++;
    }
    return layer;
}

/// A project that lists its layers has asked to hear of misspelt ones.
static void check_listed(Simulation *simulation, uint32_t layer, ReedName name, ReedEntity user) {
    const Layers *layers = &simulation->layers;
    if (layers->listed_count == 0 || layer < layers->listed_count) {
        return;
    }

    ReedSuggestion suggestion = {.word = reed_name_string(name)};
    for (uint32_t i = 0; i < layers->listed_count; i++) {
        reed_suggestion_offer(&suggestion, reed_name_text(layers->names[i]));
    }
    complain(simulation, user,
             "the layer \"%s\" is not among physics.layers in " REED_PROJECT_FILE "%s",
             reed_name_text(name), reed_suggestion_hint(&suggestion));
}

uint32_t layer_number(Simulation *simulation, ReedName name, ReedEntity user) {
    Layers *layers = &simulation->layers;
    uint32_t layer = find_layer(layers, name);
    if (layer == REED_PHYSICS_LAYER_LIMIT) {
        complain(simulation, user, "there can be only %d layers, so \"%s\" is taken as \"default\"",
                 REED_PHYSICS_LAYER_LIMIT, reed_name_text(name));
        return DEFAULT_LAYER;
    }

    check_listed(simulation, layer, name, user);
    if (layer == layers->count) {
        layers->names[layers->count++] = name;
    }
    return layer;
}

uint64_t layer_mask(Simulation *simulation, ReedList list) {
    uint32_t count;
    const ReedName *names = reed_list_items(list, sizeof *names, &count);
    uint64_t mask = count == 0 ? UINT64_MAX : 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t layer = find_layer(&simulation->layers, names[i]);
        check_listed(simulation, layer, names[i], REED_NO_ENTITY);
        mask |= layer < simulation->layers.count ? reed_bit(layer) : 0;
    }
    return mask;
}

static void read_matrix_row(Simulation *simulation, const ReedIgnoredLayers *row) {
    uint32_t layer = layer_number(simulation, row->name, REED_NO_ENTITY);
    uint32_t count;
    const ReedName *others = reed_list_items(row->others, sizeof *others, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = layer_number(simulation, others[i], REED_NO_ENTITY);
        simulation->layers.collides[layer] &= ~reed_bit(other);
        simulation->layers.collides[other] &= ~reed_bit(layer);
    }
}

void layers_follow_settings(Simulation *simulation) {
    Layers *layers = &simulation->layers;
    layers->names[DEFAULT_LAYER] = reed_name("default");
    layers->count = REED_MAX(layers->count, 1);
    layers->listed_count = 0;
    memset(layers->collides, 0xff, sizeof layers->collides);

    uint32_t count;
    const ReedName *names = reed_list_items(simulation->settings.layers, sizeof *names, &count);
    for (uint32_t i = 0; i < count; i++) {
        layer_number(simulation, names[i], REED_NO_ENTITY);
    }
    layers->listed_count = count > 0 ? layers->count : 0;

    const ReedIgnoredLayers *rows =
        reed_list_items(simulation->settings.ignore, sizeof *rows, &count);
    for (uint32_t i = 0; i < count; i++) {
        read_matrix_row(simulation, &rows[i]);
    }
}
