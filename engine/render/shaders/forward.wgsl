// Meshes that are shaded as they are drawn: blended ones, and in the forward pipeline all of them.
#include "forward_shading.wgsl"
#include "mesh.wgsl"

@fragment
fn opaque_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return vec4f(shade_fragment(material_surface(in, is_front), in.position), 1.0);
}

@fragment
fn cutout_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> CutOut {
    return shade_cutout(material_surface(in, is_front), in.position, material.alpha_cutoff);
}

@fragment
fn blended_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let surface = material_surface(in, is_front);
    return vec4f(shade_fragment(surface, in.position), 1.0) * saturate(surface.alpha);
}
