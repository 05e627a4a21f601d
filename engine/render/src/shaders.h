/// The engine's WGSL files, which the build embeds, and what most uses of them share.
#pragma once

#include <reed/render_pass.h>

extern const ReedEmbeddedFile shader_files[];

/// reed_shader_load, for one of the engine's own.
ReedShader shader_load(ReedGpu *gpu, const char *name);

/// Dispatches a shader whose workgroups are eight by eight over every texel of some layers.
void dispatch_texels(ReedGpu *gpu, uint32_t width, uint32_t height, uint32_t layer_count);

/// Filters linearly, and clamps at the edges.
static inline ReedBinding linear_sampler(ReedGpu *gpu) {
    return (ReedBinding){.sampler = reed_sampler_get(gpu, &(ReedSamplerDesc){0})};
}
