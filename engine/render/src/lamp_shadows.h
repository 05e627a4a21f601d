/// The shadows of point and spot lights. The lamps that are largest in the picture each have a
/// block of one atlas, whose maps are kept until something moves in them.
#pragma once

#include "lamp_views.h"

/// As lamps.wgsl has it.
enum {
    LAMP_SHADOW_LIMIT = 64
};

typedef struct LampBlock {
    bool is_taken;
    uint32_t lamp; ///< Its id.
    float importance;
    bool is_wanted, is_in_view;

    /// As its maps were drawn. With no side, they never were.
    GpuLampShadow shadow;
    uint64_t casters_hash;
    uint32_t stale_maps; ///< A bit for each.
    uint32_t frames_waited;
} LampBlock;

typedef struct LampRank {
    float importance;
    uint32_t place; ///< Among the lights.
    bool is_in_view;
} LampRank;

typedef struct LampShadows {
    ReedPipeline eraser;
    ReedBuffer uniforms;
    ReedTexture atlas; ///< Null until a lamp needs it.
    uint32_t side, capacity, columns;

    LampBlock blocks[LAMP_SHADOW_LIMIT];
    REED_ARRAY(Views) watchers; ///< Of each camera that this frame will draw.
    REED_ARRAY(LampRank) ranks;
    uint32_t drawn_maps; ///< In the last frame.
    bool lacked_casters; ///< Then, since their pipelines were still compiling.
    bool is_behind;      ///< The budget has left work for the next frame.
} LampShadows;

void lamp_shadows_create(LampShadows *shadows, ReedGpu *gpu);
void lamp_shadows_destroy(LampShadows *shadows);
