// Tests against the depth pyramid. The file that includes this binds it as `pyramid: array<f32>`.
#include "pyramid_layout.wgsl"

const WIDEST_TEST = 8u; // Squares of the pyramid.

// Whether all of a box, which is measured from the eye, is behind what has been drawn.
fn is_occluded(center: vec3f, half_edges: mat3x3f, to_clip: mat4x4f, picture_size: vec2u) -> bool {
    var low = vec2f(1.0);
    var high = vec3f(-1.0);
    for (var i = 0u; i < 8u; i++) {
        let signs = vec3f(vec3u(i, i >> 1u, i >> 2u) & vec3u(1u)) * 2.0 - 1.0;
        let clip = to_clip * vec4f(center + half_edges * signs, 1.0);
        if clip.z >= clip.w {
            return false;
        }
        let place = vec3f(clip.x, -clip.y, clip.z) / clip.w;
        low = min(low, place.xy);
        high = max(high, place);
    }

    // Half a pixel more covers points and lines; a little nearer, a flat mesh's own depth.
    let size = vec2f(picture_size);
    let first = vec2u(clamp((low * 0.5 + 0.5) * size - 0.5, vec2f(0.0), size - 1.0));
    let last = vec2u(clamp((high.xy * 0.5 + 0.5) * size + 0.5, vec2f(0.0), size - 1.0));
    let nearest = high.z * 1.0001;

    let span = max(last, first) - first;
    let level = firstLeadingBit(max(span.x, span.y) / WIDEST_TEST | 1u);
    if level >= PYRAMID_LEVELS {
        return false;
    }

    for (var y = first.y >> (level + 1u); y <= last.y >> (level + 1u); y++) {
        for (var x = first.x >> (level + 1u); x <= last.x >> (level + 1u); x++) {
            if pyramid[pyramid_index(picture_size, level, vec2u(x, y))] <= nearest {
                return false;
            }
        }
    }
    return true;
}
