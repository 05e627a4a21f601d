/// The passes that every renderer has. Where their names leave the order open, this list settles
/// it.
#pragma once

#include <reed/render_pass.h>

#define ENGINE_PASSES(PASS) \
    PASS(posing_pass) \
    PASS(sky_pass) \
    PASS(lamp_shadow_pass) \
    PASS(probe_pass) \
    PASS(culling_pass) \
    PASS(early_rasterizer_pass) \
    PASS(shadow_pass) \
    PASS(early_surface_pass) \
    PASS(late_culling_pass) \
    PASS(late_surface_pass) \
    PASS(late_rasterizer_pass) \
    PASS(ambient_occlusion_pass) \
    PASS(lighting_pass) \
    PASS(deferred_pass) \
    PASS(forward_pass) \
    PASS(resolve_pass) \
    PASS(lobe_pass) \
    PASS(decal_pass) \
    PASS(refraction_pass) \
    PASS(blending_pass) \
    PASS(motion_pass) \
    PASS(light_effects_pass) \
    PASS(exposure_pass) \
    PASS(temporal_pass) \
    PASS(bloom_pass) \
    PASS(post_pass) \
    PASS(screen_pass)

#define DECLARE_PASS(name) extern const ReedRenderPass name;
ENGINE_PASSES(DECLARE_PASS)
#undef DECLARE_PASS

/// The `is_on` of the forward pipeline's passes.
bool forward_is_on(void *state, const ReedRenderFrame *frame);
