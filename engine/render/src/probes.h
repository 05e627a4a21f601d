/// Boxes of probes, which give ambient light and reflections to what is in them.
///
/// A probe looks at the scene once, and keeps a cube of surfels: the depth, normal, colour and
/// glow of what it saw. Whenever the light changes, compute shaders light those again and gather
/// them, for several bounces, with nothing drawn but one map of the sun. A reflection probe is a
/// box with one probe, whose finer surfels also become a cube map.
#pragma once

#include "cube_filter.h"

#include <reed/ranges.h>
#include <reed/render_pass.h>

/// As probe_grid.wgsl has them.
#define NO_REFLECTION UINT32_MAX
enum {
    PROBE_LIGHT_SIZE = 112,
    SURFEL_SIZE = 12
};

/// As probe_grid.wgsl declares it.
typedef struct GpuProbeBox {
    ReedVec4 axes[3];
    ReedVec3 center;
    float blend_distance;
    ReedVec3 extent;
    float intensity;
    uint32_t counts[3], side;
    uint32_t first_surfel, first_light, reflection, projects;
} GpuProbeBox;

typedef struct ProbeBox {
    ReedProbeChange source;
    bool has_warned;

    /// It has room in the buffers when it has any lights.
    ReedRange surfels, lights;
    uint32_t side, reflection;

    bool wants_capture;
    uint32_t next_face;      ///< Of the capture in progress, over all of its probes.
    uint32_t capture_serial; ///< Of its last, among those of all boxes; zero before its first.
    uint32_t unquiet_frames; ///< Counts down to a capture, after meshes have changed.
    uint64_t casters_hash;

    bool may_be_stale;   ///< Some light has changed, though perhaps not in it.
    uint64_t light_hash; ///< Of all that it was last lit by.
    bool is_lit;         ///< Only then do shaders see it.
} ProbeBox;

/// The lighting of one box, which may take several frames.
typedef struct Relight {
    bool is_running;
    uint32_t box; ///< Its id.
    uint32_t round, next_probe;
    ReedMat4 sun_to_clip;
    float sun_texel;
} Relight;

typedef struct Probes {
    ReedGpu *gpu;
    REED_ARRAY(ProbeBox) boxes; ///< Where they overlap, the first counts.
    ReedRanges surfel_ranges, light_ranges;
    uint32_t taken_reflections; ///< A bit for each.

    /// What shading binds.
    ReedBuffer uniforms, lights, surfels;
    Cube reflections;
    uint32_t reflection_capacity, shown_count;

    ReedLayout capture_layout, relight_layout;
    ReedPipeline keep_face, gather, light_reflection;
    ReedBuffer capture_uniforms, relight_uniforms, relight_view;
    ReedBuffer bounces[2]; ///< The lights of the box being lit: the last round's, and this one's.
    ReedTexture sun_map;
    uint64_t sun_map_hash; ///< Of the box and the sun that it holds.
    Cube lit_faces;

    uint32_t capture_count;
    Relight relight;
    uint32_t next_to_check;
    uint64_t scene_light_hash;
    uint32_t drawn_faces; ///< In the last frame.
} Probes;

void probes_create(Probes *probes, ReedGpu *gpu, const ReedRenderLayouts *layouts);
void probes_destroy(Probes *probes);
void probes_change(Probes *probes, const ReedProbeChange *change);

ProbeBox *probes_find(const Probes *probes, uint32_t id);
GpuProbeBox probe_box_describe(const ProbeBox *box);

/// Of a sphere around it.
static inline float probe_box_radius(const ProbeBox *box) {
    return reed_vec3_length(box->source.extent);
}

/// Makes the pipelines, and what else only scenes with probes need.
void probe_capture_start(Probes *probes, const ReedRenderLayouts *layouts);
void probe_relight_start(Probes *probes, const ReedRenderLayouts *layouts);

/// Both do as much as `budget` allows, and return whether more is left. It counts faces
/// drawn, or work that takes about as long.
bool probes_capture(ReedRenderer *renderer, uint32_t budget);
bool probes_relight(ReedRenderer *renderer, uint32_t budget);
