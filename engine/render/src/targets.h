/// The textures that a frame is drawn through, all of the picture's size.
#pragma once

#include <reed/render_pass.h>

/// Zeroed, it is ready.
typedef struct Targets {
    uint32_t width, height;
    ReedTexture gbuffer; ///< surface.wgsl has its layout.
    ReedTexture depth;
    ReedTexture lit;     ///< Linear light, times the exposure.
    ReedTexture aliased; ///< Tone mapped, before anti-aliasing.
    ReedTexture picture; ///< Finished, and encoded as sRGB.
} Targets;

/// True when they were made anew, so that bindings of them must be too.
bool targets_resize(Targets *targets, ReedGpu *gpu, uint32_t width, uint32_t height);
