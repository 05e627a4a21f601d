// Lights the G-buffer, and draws the sky where it is empty.
#include "backdrop.wgsl"

@group(2) @binding(0) var gbuffer: texture_2d<u32>;
@group(2) @binding(1) var depth_buffer: texture_depth_2d;
@group(2) @binding(2) var lit: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn light_pixels(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(lit)) {
        return;
    }

    let pixel = vec2f(id.xy) + 0.5;
    let depth = textureLoad(depth_buffer, id.xy, 0);
    var light: vec3f;
    if depth > 0.0 {
        light = shade(surface_unpack(textureLoad(gbuffer, id.xy, 0)), pixel, view_distance(depth));
    } else {
        light = sky_at(pixel);
    }
    textureStore(lit, id.xy, vec4f(expose(light), 0.0));
}
