// Copies of the opaque scene, for materials that transmit light to look through.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var clamped: sampler;
@group(0) @binding(2) var result: texture_storage_2d<rgba16float, write>;

// A smaller one is a tent filter, two of its own texels wide.
@compute @workgroup_size(8, 8)
fn copy_backdrop(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(result);
    if any(id.xy >= size) {
        return;
    }
    if all(size == textureDimensions(source)) {
        textureStore(result, id.xy, textureLoad(source, id.xy, 0));
        return;
    }

    var sum = vec4f(0.0);
    for (var i = 0u; i < 16u; i++) {
        let offset = vec2f(vec2u(i % 4u, i / 4u)) * 0.5 - 0.75;
        let weight = (1.25 - abs(offset.x)) * (1.25 - abs(offset.y));
        sum += vec4f(textureSampleLevel(source, clamped, (vec2f(id.xy) + 0.5 + offset) / vec2f(size), 0.0).rgb, 1.0) * weight;
    }
    textureStore(result, id.xy, sum / sum.a);
}
