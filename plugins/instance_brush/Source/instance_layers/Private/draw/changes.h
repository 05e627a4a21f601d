/// What a game sends to the pass that draws its layers. Each frame lists all that are shown, and
/// the pass finds out for itself what is new. All of it lasts until the list has been applied.
#pragma once

#include "../store/cells.h"

#include <reed/instance_layer.h>
#include <reed/render_materials.h>

/// What a layer's instances are made of.
typedef struct Look {
    uint64_t serial; ///< Changes with any of the rest.
    const ReedModelData *model;

    bool has_material; ///< Which replaces or changes the model's own.
    ReedCookedMaterial material;
} Look;

static inline bool look_replaces_materials(const Look *look) {
    return look->has_material && !(look->material.data.flags & REED_MATERIAL_SHADER_ONLY);
}

typedef struct ShownLayer {
    uint64_t serial; ///< Never that of another layer of its game.
    ReedLayer layer;
    ReedAffine place;
    Look look;
    uint32_t appearance; ///< For reed_render_appearance.
    ReedName render_layer;
} ShownLayer;

/// The pattern of gusts repeats after this many, as wind.wgsl has it.
#define GUST_PERIOD 256

typedef struct Weather {
    ReedInstanceWind wind;
    float gusts_passed; ///< Below GUST_PERIOD.
    float time;
} Weather;

typedef struct LayerChanges {
    ShownLayer *layers;
    uint32_t layer_count;
    ReedVec3 eye; ///< What is nearest to it is uploaded first.
    Weather weather;
    ReedInstanceView debug_view;
} LayerChanges;

extern const ReedEmbeddedFile layer_shaders[];
