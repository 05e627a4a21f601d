/// The engine's WGSL files, which the build embeds.
#pragma once

#include <reed/render_pass.h>

extern const ReedEmbeddedFile shader_files[];

/// reed_shader_load, for one of the engine's own.
ReedShader shader_load(ReedGpu *gpu, const char *name);

/// Dispatches a shader whose workgroups are eight by eight over every texel of some layers.
void dispatch_texels(ReedGpu *gpu, uint32_t width, uint32_t height, uint32_t layer_count);
