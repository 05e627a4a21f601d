/// The pass that draws layers. Every renderer that takes the host's passes has it.
#pragma once

#include <reed/render_pass.h>

REED_API extern const ReedRenderPass reed_layer_pass;

typedef struct ReedLayerMemory {
    uint64_t uploaded; ///< Bytes of instances and cells that were sent to the GPU so far.
    uint64_t stored;   ///< Bytes that the GPU now has for them.
    uint64_t working;  ///< Bytes that it has for what a frame draws, which all layers share.
} ReedLayerMemory;

/// `state` is what reed_renderer_add_pass gave for reed_layer_pass.
REED_API ReedLayerMemory reed_layer_pass_memory(const void *state);
