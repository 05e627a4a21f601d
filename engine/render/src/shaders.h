/// The engine's WGSL files, which the build embeds.
#pragma once

#include <reed/gpu_commands.h>

typedef struct EmbeddedFile {
    const char *name, *text;
} EmbeddedFile;

extern const EmbeddedFile shader_files[];

/// Compiles a file, with each that it names in a line `#include "name.wgsl"`, once.
ReedShader shader_load(ReedGpu *gpu, const char *name);

/// Dispatches a shader whose workgroups are eight by eight over every texel of some layers.
void dispatch_texels(ReedGpu *gpu, uint32_t width, uint32_t height, uint32_t layer_count);
