// Opaque and cut-out meshes, drawn into the G-buffer. Discarding costs the early depth test, so
// cut-outs have an entry point of their own.
#include "mesh.wgsl"

@fragment
fn opaque_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4u {
    return surface_pack(material_surface(in, is_front));
}

@fragment
fn cutout_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4u {
    let surface = material_surface(in, is_front);
    if surface.alpha < material.alpha_cutoff {
        discard;
    }
    return surface_pack(surface);
}
