// Blurs a cube map of light for rough surfaces. Each entry point fills one mip.
#include "cube.wgsl"
#include "ggx_sampling.wgsl"

const SAMPLE_COUNT = 48u;

struct FilterStep {
    roughness: f32,
    first_layer: u32, // Of `faces`.
}

@group(0) @binding(0) var source: texture_cube<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var faces: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(3) var<uniform> filter_step: FilterStep;

fn direction_of(texel: vec3u) -> vec3f {
    return normalize(cube_point(texel, textureDimensions(faces).x));
}

fn store(texel: vec3u, light: vec3f) {
    if all(texel.xy < textureDimensions(faces)) {
        textureStore(faces, texel.xy, filter_step.first_layer + texel.z, vec4f(light, 1.0));
    }
}

// Averages four texels of a source twice the size, or copies one of the same size.
@compute @workgroup_size(8, 8)
fn resample(@builtin(global_invocation_id) texel: vec3u) {
    store(texel, textureSampleLevel(source, source_sampler, direction_of(texel), 0.0).rgb);
}

// Filtered importance sampling: each sample reads the mip whose texels match its share of the lobe.
@compute @workgroup_size(8, 8)
fn blur_reflection(@builtin(global_invocation_id) texel: vec3u) {
    let normal = direction_of(texel);
    let tangent = normalize(cross(select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(normal.y) > 0.99), normal));
    let frame = mat3x3f(tangent, cross(normal, tangent), normal);
    let alpha = square(filter_step.roughness);
    let texel_angle = 4.0 * PI / (6.0 * square(f32(textureDimensions(source).x)));

    var sum = vec4f(0.0);
    for (var i = 0u; i < SAMPLE_COUNT; i++) {
        let halfway = ggx_sample(i, SAMPLE_COUNT, alpha);
        let to_light = reflect(vec3f(0.0, 0.0, -1.0), halfway);
        if to_light.z > 0.0 {
            let sample_angle = 4.0 / (ggx_distribution(halfway.z, alpha) * f32(SAMPLE_COUNT));
            let mip = max(0.5 * log2(sample_angle / texel_angle) + 0.5, 0.0);
            sum += vec4f(textureSampleLevel(source, source_sampler, frame * to_light, mip).rgb, 1.0) * to_light.z;
        }
    }
    store(texel, sum.rgb / sum.a);
}

// Sums every texel of a small mip, so that a tiny bright sun is neither missed nor counted twice.
@compute @workgroup_size(8, 8)
fn gather_irradiance(@builtin(global_invocation_id) texel: vec3u) {
    let normal = direction_of(texel);
    let size = textureDimensions(faces).x;
    let mip = log2(f32(textureDimensions(source).x / size));

    var sum = vec4f(0.0);
    for (var i = 0u; i < 6u * size * size; i++) {
        // The cosine times the texel's solid angle.
        let point = cube_point(vec3u(i % size, i / size % size, i / (size * size)), size);
        let weight = max(dot(normal, point), 0.0) / square(dot(point, point));
        sum += vec4f(textureSampleLevel(source, source_sampler, point, mip).rgb, 1.0) * weight;
    }
    store(texel, sum.rgb / sum.a);
}
