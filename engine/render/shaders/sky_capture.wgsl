// Draws the sky into a cube map, for cube_filter.wgsl to turn into light.
#include "cube.wgsl"
#include "sky.wgsl"

@group(0) @binding(0) var faces: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn capture(@builtin(global_invocation_id) texel: vec3u) {
    let size = textureDimensions(faces).x;
    let light = sky_light(normalize(cube_point(texel, size)), 2.0 / f32(size));
    textureStore(faces, texel.xy, texel.z, vec4f(light * (sky.brightest / max(largest(light), sky.brightest)), 1.0));
}
