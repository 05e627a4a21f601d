// Tabulates how much of an even sky a surface reflects, by viewing cosine (across) and roughness
// (down): the factor of its head-on reflectance in red, and of its grazing one in green.
#include "ggx_sampling.wgsl"

const SAMPLE_COUNT = 256u;

@group(0) @binding(0) var table: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn tabulate(@builtin(global_invocation_id) texel: vec3u) {
    let uv = (vec2f(texel.xy) + 0.5) / vec2f(textureDimensions(table));
    let to_eye = vec3f(sqrt(1.0 - uv.x * uv.x), 0.0, uv.x);
    let alpha = square(uv.y);

    var sum = vec2f(0.0);
    for (var i = 0u; i < SAMPLE_COUNT; i++) {
        let halfway = ggx_sample(i, SAMPLE_COUNT, alpha);
        let to_light = reflect(-to_eye, halfway);
        if to_light.z > 0.0 {
            let cosine = dot(to_eye, halfway);
            let weight = 4.0 * ggx_visibility(to_eye.z, to_light.z, alpha) * to_light.z * cosine / halfway.z;
            sum += vec2f(1.0 - grazing_weight(cosine), grazing_weight(cosine)) * weight;
        }
    }
    textureStore(table, texel.xy, vec4f(sum / f32(SAMPLE_COUNT), 0.0, 1.0));
}
