// Reading a material's map in a fragment shader. Compute shaders and decals get sloped_sampling.wgsl instead.

fn sample_map(map: u32, image: texture_2d<f32>, filtering: sampler, uvs: vec4f) -> vec4f {
    return textureSampleBias(image, filtering, map_uv(material.transforms[map], uvs), view.mip_bias);
}
