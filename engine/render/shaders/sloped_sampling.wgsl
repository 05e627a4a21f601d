// Reading a material's map where there are no neighbouring fragments to choose its mip by.

// How the coordinates change from one pixel to the next, across and down.
var<private> uv_slopes: mat2x4f;

fn sample_map(map: u32, image: texture_2d<f32>, filtering: sampler, uvs: vec4f) -> vec4f {
    let transform = material.transforms[map];
    let slopes = transpose(mat2x4f(transform.u, transform.v)) * uv_slopes * exp2(view.mip_bias);
    if SAMPLER_TAKES_SLOPES {
        return textureSampleGrad(image, filtering, map_uv(transform, uvs), slopes[0], slopes[1]);
    }

    let size = vec2f(textureDimensions(image));
    let texels = max(length(slopes[0] * size), length(slopes[1] * size));
    return textureSampleLevel(image, filtering, map_uv(transform, uvs), log2(texels));
}
