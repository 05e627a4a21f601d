/// Temporal anti-aliasing: what the rest of the renderer needs to know of it.
#pragma once

#include <reed/render_pass.h>

/// Where in its pixels the frame samples the scene, from their middles.
ReedVec2 temporal_jitter(const ReedRenderFrame *frame);
