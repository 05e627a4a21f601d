// Draws meshes and flecks for the forward pipeline.
#include "draw.wgsl"
#include "forward_shading.wgsl"

@fragment
fn shaded_mesh(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return vec4f(shade_fragment(mesh_surface(in, is_front), in.position), 1.0);
}

@fragment
fn shaded_cutout(in: Fragment, @builtin(front_facing) is_front: bool) -> CutOut {
    return shade_cutout(mesh_surface(in, is_front), in.position, material.alpha_cutoff);
}

@fragment
fn shaded_fleck(in: Fleck) -> @location(0) vec4f {
    return vec4f(shade_fragment(surface_unpack(in.texel), in.position), 1.0);
}
