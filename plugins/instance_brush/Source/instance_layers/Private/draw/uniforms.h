/// What the culling shaders are told of a layer and a frame.
#pragma once

#include "shape.h"

/// Farther than this from a layer's origin, the camera's cell would not fit its integers.
#define FARTHEST_EYE 1e10f

/// As layer.wgsl declares them.
typedef struct GpuLayerView {
    ReedMat4 to_clip;
    ReedVec3 right;
    float pixel_anywhere;
    ReedVec3 forward;
    float pixel_per_metre;
    ReedVec4 planes[REED_VIEW_PLANE_COUNT];
} GpuLayerView;

typedef struct GpuLayer {
    ReedAppearanceWords appearance;
    uint32_t more_offset;
    float per_top;
    ReedVec4 moved[3];
    GpuLayerView views[REED_VIEW_LIMIT];
    float level_errors[REED_MESH_LEVEL_LIMIT];
    ReedVec4 axes[3];

    Steps eye_cell;
    float stretch;
    ReedVec3 eye_offset;
    float handedness;
    ReedVec3 eye;
    float time;

    ReedVec3 center;
    float radius, top, area;
    uint32_t level_count, part_count;

    ReedVec2 wind;
    float gusts_per_metre, gusts_passed;
    float sway, shader_reach, thinning, draw_distance;

    uint32_t width, height;
    float lod_error;
    uint32_t culls, view_count, cell_count, mesh_room, fleck_room;

    uint32_t debug_view, sifts_flecks;
    float earlier_gusts_passed, padding;
} GpuLayer;

/// Starts `uniforms` afresh with what all layers share.
void uniforms_set_frame(GpuLayer *uniforms, const ReedRenderFrame *frame, const Weather *weather);

/// Sets the rest, but for the counts of a page. False when the layer's place shows nothing.
bool uniforms_set_layer(GpuLayer *uniforms, const ReedRenderFrame *frame, const ShownLayer *shown,
                        const Shape *shape, const Weather *weather);

/// After uniforms_set_layer: says how a layer has moved from `earlier`, where it was in the last
/// frame.
void uniforms_set_motion(GpuLayer *uniforms, const ReedAffine *place, const ReedAffine *earlier);
