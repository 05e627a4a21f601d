/// From the lit picture to the window: tone mapping, anti-aliasing and presenting.
#pragma once

#include "targets.h"

#include <reed/gpu_pipeline.h>
#include <reed/render_settings.h>

typedef struct Post {
    ReedGpu *gpu;
    ReedLayout layout, present_layout;
    ReedPipeline tone_curves[REED_TONE_MAPPING_NONE + 1], fxaa;
    ReedPipeline present; ///< Null when the device has no window.
    ReedBindings lit_to_picture, lit_to_aliased, aliased_to_picture, picture;
} Post;

void post_create(Post *post, ReedGpu *gpu);
void post_set_targets(Post *post, const Targets *targets);

/// Fills `targets->picture`.
void post_run(const Post *post, const Targets *targets, const ReedRenderSettings *settings);
void post_present(const Post *post, ReedTexture window_image);
