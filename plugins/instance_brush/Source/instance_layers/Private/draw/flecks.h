/// The triangles that stand in for thinned instances; thinning.wgsl says how.
#pragma once

#include "merged.h"

enum {
    FLECK_SAMPLE_COUNT = 256,
    FLECK_BATCH = 64,
};

/// As layer.wgsl declares it.
typedef struct FleckSample {
    ReedVec4 corners[3];
    ReedVec3 base_color;
    float metallic;
    ReedVec3 normal;
    float roughness;
    ReedVec3 emissive;
    float occlusion;
    float area;
    uint32_t is_two_sided, is_unlit, padding;
} FleckSample;

/// Picks points evenly over the model's faces, but not in their holes. Returns the area that they
/// are picked from; with none, the samples are left alone.
float flecks_sample(const Merged *merged, FleckSample samples[FLECK_SAMPLE_COUNT]);
