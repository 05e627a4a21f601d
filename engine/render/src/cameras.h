/// Draws each camera of a frame, and takes its picture where it goes.
#pragma once

#include <reed/gpu_pipeline.h>
#include <reed/render_changes.h>
#include <reed/renderer.h>

typedef struct Cameras {
    REED_ARRAY(ReedExtraCamera) extras;
    ReedLayout halving_layout;
    ReedPipeline halving; ///< Makes a mip of a camera's texture.
} Cameras;

void cameras_create(Cameras *cameras, ReedGpu *gpu);

/// Those that draw to textures come first, so that the others see this frame's pictures.
void cameras_draw(ReedRenderer *renderer);

/// Where a camera's picture goes on the screen.
ReedRegion cameras_region(const ReedRenderer *renderer, const ReedRenderCamera *camera);
