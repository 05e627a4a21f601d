/// Gives each render layer that objects are on a bit, for the masks that culling tests.
#pragma once

#include <reed/render_changes.h>

/// Zeroed, it is ready.
typedef struct RenderLayers {
    ReedName names[REED_RENDER_LAYER_LIMIT];
    uint32_t count;
    bool has_warned;
} RenderLayers;

/// Past the limit, a new name gets a warning and the bit of "default".
uint32_t render_layers_bit(RenderLayers *layers, ReedName name);
uint32_t render_layers_seen(const RenderLayers *layers, const ReedRenderCamera *camera);
