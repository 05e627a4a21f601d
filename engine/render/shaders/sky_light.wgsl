// The sky as a source of light, from the cube maps that sky.c bakes.

@group(0) @binding(6) var sky_reflection: texture_cube<f32>; // Rougher in each mip.
@group(0) @binding(7) var sky_irradiance: texture_cube<f32>; // Divided by pi.
@group(0) @binding(9) var linear_sampler: sampler;

const ROUGHEST_MIP = 5.0;

// Smooth surfaces get most of the mips; cube_filter.c inverts this.
fn reflection_mip(roughness: f32) -> f32 {
    return sqrt(roughness) * ROUGHEST_MIP;
}

fn sky_radiance(direction: vec3f, roughness: f32) -> vec3f {
    return textureSampleLevel(sky_reflection, linear_sampler, direction, reflection_mip(roughness)).rgb;
}
