/// A compute shader with one group of bindings that runs over the texels of a texture.
#pragma once

#include "shaders.h"

typedef struct TexelStep {
    ReedGpu *gpu;
    const char *file, *entry;
    ReedLayout layout;
    ReedPipeline pipeline;
} TexelStep;

/// A real GPU compiles it now. A software one does at its first use, where it stalls in any case,
/// so there a step that is never used costs nothing.
TexelStep texel_step_create(ReedGpu *gpu, const char *file, const char *entry, ReedLayout layout);

/// Within a compute pass, over every texel of `result`. The rest are the step's bindings.
#define TEXEL_STEP_RUN(step, result, ...) \
    texel_step_run(step, result, (const ReedBinding[REED_SLOT_LIMIT]){__VA_ARGS__})
void texel_step_run(TexelStep *step, ReedTexture result,
                    const ReedBinding resources[REED_SLOT_LIMIT]);

/// For a step that is dispatched in some other way.
ReedPipeline texel_step_pipeline(TexelStep *step);
