// What a pixel shows where nothing is drawn.
#include "shading.wgsl"
#include "sky.wgsl"

fn sky_at(pixel: vec2f) -> vec3f {
    let texel_angle = 2.0 * select(length(view.up), 1.0, view.is_orthographic != 0u) / view.size.y;
    return add_fog_to_sky(sky_background(view_direction(pixel), texel_angle), pixel);
}
