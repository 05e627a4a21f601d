// How a fragment shader reaches `shade`, with no G-buffer between.
#include "shading.wgsl"

override SAMPLE_COUNT: u32 = 1u;

// With several samples, the middle of a pixel may be off the triangle, and what is interpolated
// there may be out of range.
fn shade_fragment(drawn: Surface, position: vec4f) -> vec3f {
    var surface = drawn;
    surface.base_color = saturate(drawn.base_color);
    surface.normal = normalize(drawn.normal);
    surface.face_normal = normalize(drawn.face_normal);
    return expose(shade(surface, position.xy, view_distance(saturate(position.z))));
}

struct CutOut {
    @location(0) color: vec4f,
    @builtin(sample_mask) samples: u32,
}

// The edge of a cut-out covers as many samples as the edge of a triangle would.
fn shade_cutout(surface: Surface, position: vec4f, cutoff: f32) -> CutOut {
    let pixels_inside = (surface.alpha - cutoff + 1e-6) / max(fwidth(surface.alpha), 1e-6);
    let count = u32(saturate(pixels_inside + 0.5) * f32(SAMPLE_COUNT) + 0.5);
    if count == 0u || (SAMPLE_COUNT == 1u && surface.alpha < cutoff) {
        discard;
    }
    return CutOut(vec4f(shade_fragment(surface, position), 1.0), (1u << count) - 1u);
}
