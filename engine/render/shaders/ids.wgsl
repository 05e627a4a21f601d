// Meshes drawn as the ids that they are given. One pipeline serves every winding, and every material that has no shader.
#include "mesh.wgsl"

struct IdItem {
    @location(6) id: u32,
    @location(7) is_one_sided: u32,
}

// An id is passed on in place of the flash, below these.
const ID_MASK = (1u << 30u) - 1u;
const HIDES_FRONT = 1u << 30u;
const HIDES_BACK = 1u << 31u;

// What is more transparent than this cannot be seen well enough to be meant.
const LEAST_BLENDED_ALPHA = 0.02;

@vertex
fn id_vertex(vertex: Vertex, item: IdItem) -> Fragment {
    let object = objects[vertex.object];
    let is_mirrored = dot(object.x, cross(object.y, object.z)) < 0.0;
    var out = mesh_fragment(vertex);
    out.flash = item.id;
    if item.is_one_sided != 0u {
        out.flash |= select(HIDES_BACK, HIDES_FRONT, is_mirrored);
    }
    return out;
}

@fragment
fn id_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) u32 {
    let least_alpha = select(material.alpha_cutoff, LEAST_BLENDED_ALPHA, material.is_blended != 0u);
    if material_surface(in, is_front).alpha < least_alpha || (in.flash & select(HIDES_BACK, HIDES_FRONT, is_front)) != 0u {
        discard;
    }
    return in.flash & ID_MASK;
}
